"""The rules in brief, with a table's own numbers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from asobiba.core.language import _
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.render.bbqp.card_text import area_name
from asobiba.render.setup_text import option_value

Rules = Mapping[str, Any]

SEAT_MARKS = "●▲■◆"


class AreaText(NamedTuple):
    order: int
    key: str
    name: str
    rule: str
    market: int | None
    slots: int | None


def areas(rules: Rules) -> list[AreaText]:
    effects = [
        _("Take an empty pit."),
        _("Take a main, and put it on an empty pit."),
        _("Take a side. One with a flame needs an empty pit."),
        _("Take one item."),
        _(
            "One die tends all your food: {bad} or less, quality −1; {good} or more, +1. "
            "Food that no die tends: −{penalty}.",
            bad=rules["bad_up_to"],
            good=rules["good_from"],
            penalty=rules["untended_penalty"],
        ),
        _("Gain 1 appeal. The die grows: d4 → d6 → d8 → d12.")
        if rules["growth"] == "appeal"
        else _("Gain 1 appeal."),
    ]
    return [
        AreaText(
            area + 1,
            area.name.lower(),
            area_name(area),
            effects[area],
            rules.get(f"{area.name.lower()}_market"),
            rules["slots"][area] if area < len(rules["slots"]) else None,
        )
        for area in Area
    ]


def round_steps(rules: Rules) -> list[str]:
    return [
        _(
            "Turn up the markets: mains of this round ×{mains}, sides ×{sides}, items ×{items}.",
            mains=rules["main_market"],
            sides=rules["side_market"],
            items=rules["item_market"],
        ),
        _("Take turns from the start player: roll one worker, then place it on an area.")
        if rules["roll"] == "before"
        else _("Take turns from the start player: place one worker on an area, then roll it."),
        _(
            "Resolve the areas in order, highest first; ties go to the seat nearer the start "
            "player. Any die may go to Appeal instead."
        ),
        _("Take the workers back, and discard the markets.")
        if rules["start_player"] == "fixed"
        else _(
            "Take the workers back, and discard the markets. "
            "Before a new round, pass the start player clockwise."
        ),
    ]


def judging_steps(rules: Rules) -> list[str]:
    return [
        _(
            "In secret, make a plate: mains up to {mains}, sides up to {sides}.",
            mains=rules["plate_mains"],
            sides=rules["plate_sides"],
        ),
        _("Plates are judged by most appeal, then from the start player."),
        _("Score the cards' points and skills, quality, and each combo once.")
        if rules["combo"] == "once"
        else _("Score the cards' points and skills, quality, and each combo for each main."),
        _("Lose {n} for each suit shared with each earlier plate.", n=rules["clash_penalty"])
        if rules["clash"] == "suit"
        else _(
            "Each main loses {n} for each earlier plate with its suit.", n=rules["clash_penalty"]
        ),
        _("The highest score wins. A tie goes to the plate judged first.")
        if rules["tie_break"] == "appeal"
        else _("The highest score wins. A tie goes to the seat furthest from the start player."),
    ]


def ideas(rules: Rules) -> list[tuple[str, str]]:
    """The title, with its value, and the rule of each of the designer's other ideas that is on."""
    return [
        (
            _(
                "{title}: {value}",
                title=_(option.about.title),
                value=option_value(option, rules[key]),
            ),
            _(option.about.help),
        )
        for key, option in BbqpOptions.described().items()
        if option.about.idea and rules[key] != option.default
    ]
