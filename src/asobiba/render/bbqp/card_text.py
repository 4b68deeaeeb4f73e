"""What a card says, as plain text in the current language.

Its rule is built from its data, so it cannot disagree with the game. Names, suits, tags, flavour
and a card's own text are the designer's words. A skill may name another card by its id: pass the
set as `cards`, and that card is called by its name.
"""

from functools import lru_cache

from asobiba.core.language import N_, Language, _, current_language, ngettext, pgettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Area, Card, CardSet, Kind, Moment, Skill
from asobiba.games.bbqp.cards.vocabulary import EFFECTS
from asobiba.games.bbqp.cards.words import AREAS, KINDS, SUITS, names_a_picture
from asobiba.render.bbqp.skill_text import Wording, cause_wording, skill_wording
from asobiba.render.numbers import signed

KIND_ICONS = {Kind.MAIN: "🍖", Kind.SIDE: "🥗", Kind.ITEM: "🧰", Kind.PITMASTER: "🤠"}
FLAG_MARKS = {
    "dominant": N_("▲ Dominant"),
    "dead": N_("▼ Dead"),
    "trap": N_("▼ Trap"),
    "misjudged": N_("? Misjudged"),
}
"""For a card that the lab has flagged."""


def card_name(card: Card) -> str:
    return _in_language(card.name_ja, card.name_en)


def owned_name(card: Card, owner: str) -> str:
    """What follows "{owner}'s". A bot that is named for its pitmaster does not own itself."""
    name = card_name(card)
    return pgettext("a pitmaster's own", "skill") if name == owner else name


def flavor_text(card: Card) -> str:
    return _in_language(card.flavor_ja, card.flavor_en)


def own_text(card: Card) -> str:
    """The designer's wording of the card's skills, if there is one."""
    return _in_language(card.text_ja, card.text_en)


def card_icon(card: Card) -> str:
    """The card's emoji, or its kind's when it has none."""
    return card.icon if card.icon and not names_a_picture(card.icon) else KIND_ICONS[card.kind]


def kind_name(kind: Kind | str) -> str:
    return KINDS[Kind[kind.upper()] if isinstance(kind, str) else kind].shown


def area_name(area: Area | str) -> str:
    return AREAS[Area[area.upper()] if isinstance(area, str) else area].shown


def effect_name(effect: str) -> str:
    return EFFECTS[effect].name.shown


def suit_name(suit: str) -> str:
    return SUITS[suit].shown if suit in SUITS else suit.capitalize()


def skill_text(card: Card, skill: Skill, cards: CardSet | None = None) -> Wording:
    """One skill's `whole` sentence and its `short` form. A card's `use` skills read as one."""
    return skill_wording(card, skill, named_cards(card, cards))


def skill_cause(card: Card, skill: Skill, cards: CardSet | None = None) -> str:
    """Why a skill fired, such as `for rolling a 1`. Empty when it needs no reason."""
    return cause_wording(card, skill, named_cards(card, cards))


def skill_texts(card: Card, cards: CardSet | None = None) -> tuple[Wording, ...]:
    """The card's skills in order, with its `use` skills as one."""
    return _skill_texts(card, tuple(named_cards(card, cards).items()), current_language())


def short_text(card: Card, cards: CardSet | None = None) -> str:
    """A few words for a list of cards, which shows the points itself."""
    # No-break spaces, so that a narrow column never parts a suit from its bonus.
    combo = " ".join(
        pgettext("combo", "{suit}\u00a0{bonus}", suit=suit_name(suit), bonus=signed(bonus))
        for suit, bonus in card.combo
    )
    parts = [suit_name(card.suit), combo, *(each.short for each in skill_texts(card, cards))]
    if card.is_paper:
        parts.append(_("Text only"))
    return " · ".join(filter(None, parts))


def rule_text(card: Card, cards: CardSet | None = None) -> str:
    """All that the card does in play, but for its suit and points, in whole sentences."""
    sentences = [*food_rules(card), *(each.whole for each in skill_texts(card, cards))]
    if card.is_paper:
        sentences.append(paper_note())
    return ("" if current_language() == "ja" else " ").join(sentences)


def food_rules(card: Card) -> list[str]:
    """The sentences for a combo, and for pits that differ from the usual for the card's kind."""
    sentences = []
    if card.combo:
        bonuses = listed(
            _("{bonus} with {suit}", bonus=signed(bonus), suit=suit_name(suit))
            for suit, bonus in card.combo
        )
        sentences.append(_("Combo with the mains on your plate: {bonuses}.", bonuses=bonuses))
    if card.pits != int(card.kind == Kind.MAIN):
        sentences.append(pits_text(card))
    return sentences


def pits_text(card: Card) -> str:
    needs = ngettext("Needs {n} empty pit.", "Needs {n} empty pits.", card.pits)
    return needs if card.pits else _("Needs no pit.")


def paper_note() -> str:
    return _("This text does nothing in the app's games.")


def named_cards(card: Card, cards: CardSet | None) -> dict[str, str]:
    """The name of each card that this one's skills name by its id."""
    groups = [count.cards for skill in card.skills for count in skill.counts]
    ids = {group.word for group in groups if group and group.by == "id"}
    if not ids:
        return {}
    names = {each.row_id: card_name(each) for each in (*(cards.cards if cards else ()), card)}
    for row in cards.rows if cards else ():  # only here is a card with no copies
        names.setdefault(row["id"], _in_language(row.get("name_ja", ""), row.get("name_en", "")))
    return {id_: names.get(id_, id_) for id_ in sorted(ids)}


@lru_cache(maxsize=4096)
def _skill_texts(
    card: Card, names: tuple[tuple[str, str], ...], _language: Language
) -> tuple[Wording, ...]:
    uses = [index for index, skill in enumerate(card.skills) if skill.when == Moment.USE]
    return tuple(
        skill_wording(card, skill, dict(names))
        for index, skill in enumerate(card.skills)
        if index not in uses[1:]
    )


def _in_language(ja: str, en: str) -> str:
    return (ja or en) if current_language() == "ja" else (en or ja)
