"""The rules as the table explains them: the variants in play, and the rule behind each word."""

from typing import NamedTuple

from asobiba.core.language import _, ngettext
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.render.bbqp.card_text import area_name

_MARKET_IDEAS = ("roll", "priority", "slots", "quality_everywhere", "growth")
_IDEAS_OF_A_TERM = {
    "stock": _MARKET_IDEAS,
    "main": (*_MARKET_IDEAS, "first_pick_good"),
    "side": _MARKET_IDEAS,
    "item": _MARKET_IDEAS,
    "pit": ("roll", "growth"),
    "appeal": ("growth", "hot_bonus", "combo_appeal"),
    "quality": ("first_pick_good", "quality_everywhere"),
    "workers": ("guts_die", "roll", "growth"),
    "plate": ("hot_bonus",),
    "combos": ("combo_appeal",),
}


class Variant(NamedTuple):
    """An option that is not at its standard value. `setting` is empty where `help` says it all."""

    title: str
    setting: str
    help: str

    @property
    def label(self) -> str:
        return f"{self.title} ({self.setting})" if self.setting else self.title


class Explanation(NamedTuple):
    title: str
    paragraphs: list[str]
    ideas: tuple[Variant, ...]


def ideas_in_play(rules: BbqpOptions) -> dict[str, Variant]:
    """Those of the variants that are among the designer's other ideas."""
    options = BbqpOptions.described()
    return {key: each for key, each in variants_in_play(rules).items() if options[key].about.idea}


def variants_in_play(rules: BbqpOptions) -> dict[str, Variant]:
    found, values = {}, rules.model_dump(mode="json")
    for key, option in BbqpOptions.described().items():
        value, about = values[key], option.about
        if value == option.default:
            continue
        if option.kind == "list":
            setting = "·".join(map(str, value))
        else:
            setting = "" if option.kind == "flag" else _(about.labels.get(value, str(value)))
        spelt_out = _with_its_numbers(key, rules)
        found[key] = Variant(
            _(about.title), "" if spelt_out else setting, spelt_out or _(about.help)
        )
    return found


def _with_its_numbers(key: str, rules: BbqpOptions) -> str:
    """The rule of a variant whose help, written for a form, leaves the numbers to the field."""
    if key == "slots":
        return _(
            "Pit stock has room for {stock}, Main {main}, Side {side} and Item {item}. In a full "
            "area, a higher die pushes the lowest out to Appeal.",
            stock=ngettext("{n} die", "{n} dice", rules.slots[0]),
            main=rules.slots[1],
            side=rules.slots[2],
            item=rules.slots[3],
        )
    if key == "hot_bonus":
        return ngettext(
            "Your plate scores {n} point for each plate judged after it.",
            "Your plate scores {n} points for each plate judged after it.",
            rules.hot_bonus,
        )
    return ""


def terms(rules: BbqpOptions) -> dict[str, Explanation]:
    ideas = ideas_in_play(rules)
    return {
        key: Explanation(
            title, texts, tuple(ideas[i] for i in _IDEAS_OF_A_TERM.get(key, ()) if i in ideas)
        )
        for key, (title, *texts) in (_areas(rules) | _words(rules)).items()
    }


def tending_rule(rules: BbqpOptions) -> str:
    return _(
        "Tending with {good} or more gains 1 quality, and {bad} or less costs 1. "
        "Food that no die tends costs {penalty}.",
        good=rules.good_from,
        bad=rules.bad_up_to,
        penalty=rules.untended_penalty,
    )


def _areas(rules: BbqpOptions) -> dict[str, list[str]]:
    order = _(
        "The highest die picks first, and ties go in seat order unless a skill says otherwise. "
        "A die that takes nothing goes to Appeal."
    )
    texts = {
        "stock": [
            _(
                "Each die takes an empty pit. A main needs one, as does a side with a flame, "
                "unless a number in the flame says how many."
            ),
            order,
        ],
        "main": [
            _(
                "Each die takes a main and puts it on an empty pit of yours, where it stays to the "
                "end. Mains of the early rounds are worth most, but need tending for longer."
            ),
            order,
        ],
        "side": [
            _(
                "Each die takes a side. Most sides score by combos with your mains. "
                "One with a flame needs an empty pit."
            ),
            order,
        ],
        "item": [_("Each die takes an item, which works from that moment."), order],
        "pit": [
            _("Each round, one die here tends all your food. Spare dice go to Appeal."),
            tending_rule(rules),
        ],
        "appeal": [
            _("Each die here brings 1 appeal, whatever it shows, and grows: d4, d6, d8, d12.")
            if rules.growth == "appeal"
            else _("Each die here brings 1 appeal, whatever it shows."),
            _("The plate of the seat with most appeal is judged first, so it suffers no clash."),
        ],
    }
    return {area: [area_name(area), *paragraphs] for area, paragraphs in texts.items()}


def _words(rules: BbqpOptions) -> dict[str, list[str]]:
    return {
        "quality": [
            _("Quality"),
            _("How well your food is cooked. It is added to your score, even below zero."),
            tending_rule(rules),
        ],
        "workers": [
            _("Workers"),
            _(
                "Your workers are dice. In turn, each seat puts one on an area. When all are "
                "placed, the areas resolve from 1 to 6, and the workers come back."
            ),
        ],
        "plate": [
            _("Best plate"),
            _(
                "After the last round you serve one plate, with mains up to {mains} and sides up "
                "to {sides}. Skills can make room for more.",
                mains=rules.plate_mains,
                sides=rules.plate_sides,
            ),
            _("The highest score wins, and the plate judged first wins a tie.")
            if rules.tie_break == "appeal"
            else _("The highest score wins, and the later seat wins a tie."),
            _(
                "Your best plate is the most that you could score now from dishes, combos, skills "
                "and quality, if the other plates were empty. The number on the corner of a card "
                "is what it would add."
            ),
        ],
        "skills": [
            _("Skills"),
            _(
                "Any card may have skills, which work from the moment you take it. A main or a "
                "side scores by its skills only if it is on your plate."
            ),
            _(
                "A card shows ✦ when one of its skills has just fired, and the log says why. "
                "Tap a seat to see what is left of its cards' limits."
            ),
        ],
        "combos": [
            _("Combos"),
            _("Each bonus on a side pays once if your plate has a main of that suit.")
            if rules.combo == "once"
            else _("Each bonus on a side pays for every main of that suit on your plate."),
        ],
        "clashes": [
            _("Clashes"),
            _("The judges tire of the same meat. Plates are judged in order of appeal."),
            _(
                "For each earlier plate, you lose {n} for each suit that it shares with yours.",
                n=rules.clash_penalty,
            )
            if rules.clash == "suit"
            else _(
                "For each earlier plate, you lose {n} for each of your mains whose suit it has.",
                n=rules.clash_penalty,
            ),
        ],
    }
