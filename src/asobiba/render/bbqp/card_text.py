"""What a card says. All of it is made from the card's data, so it cannot disagree with the rules.

Everything here is plain text in the current language. Names and suits are a designer's own words.
"""

from asobiba.core.language import N_, _, current_language, ngettext, pgettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Area, Card, ItemEffect, Kind
from asobiba.games.bbqp.cards.words import AREAS, EFFECTS, KINDS, SUITS, names_a_picture
from asobiba.render.numbers import number, signed

_KIND_ICONS = {Kind.MAIN: "🍖", Kind.SIDE: "🥗", Kind.ITEM: "🧰"}

_SHORT = {
    ItemEffect.DIE_BONUS: N_("{target} dice +{n}"),
    ItemEffect.AUTO_TEND: N_("Auto-tend at {n}"),
    ItemEffect.APPEAL_EACH_ROUND: N_("Appeal +{n} a round"),
    ItemEffect.GAIN_APPEAL: N_("Appeal +{n} now"),
    ItemEffect.GAIN_GOOD: N_("Quality +{n} now"),
    ItemEffect.GAIN_PIT: N_("Pits +{n} now"),
    ItemEffect.UPGRADE_DIE: N_("Grow a die ×{n}"),
    ItemEffect.REROLL: N_("Reroll ×{n}"),
    ItemEffect.NUDGE: N_("One roll +{n}"),
    ItemEffect.EXTRA_SIDE: N_("Plate sides +{n}"),
    ItemEffect.SUIT_BONUS: N_("+{n} per {target}"),
    ItemEffect.VARIETY_BONUS: N_("Mixed suits +{n}"),
    ItemEffect.MATCHING_BONUS: N_("Same suit +{n}"),
    ItemEffect.CLASH_SHIELD: N_("Clash shield {n}"),
}


def card_name(card: Card) -> str:
    if current_language() == "ja":
        return card.name_ja or card.name_en
    return card.name_en or card.name_ja


def card_icon(card: Card) -> str:
    """The card's emoji, or its kind's when it has none."""
    return card.icon if card.icon and not names_a_picture(card.icon) else _KIND_ICONS[card.kind]


def kind_name(kind: Kind | str) -> str:
    return KINDS[Kind[kind.upper()] if isinstance(kind, str) else kind].shown


def area_name(area: Area | str) -> str:
    return AREAS[Area[area.upper()] if isinstance(area, str) else area].shown


def effect_name(effect: ItemEffect | str) -> str:
    return EFFECTS[ItemEffect[effect.upper()] if isinstance(effect, str) else effect].shown


def suit_name(suit: str) -> str:
    return SUITS[suit].shown if suit in SUITS else suit.capitalize()


def short_text(card: Card) -> str:
    """A few words for a small card's face, which shows the points and the grill mark itself."""
    if card.effect is not None:
        return _(_SHORT[card.effect], n=card.amount, target=_target_name(card))
    if card.kind == Kind.MAIN:
        return suit_name(card.suit)
    # No-break spaces, so that a narrow card never parts a suit from its bonus.
    return " ".join(
        pgettext("combo", "{suit}\u00a0{bonus}", suit=suit_name(suit), bonus=signed(bonus))
        for suit, bonus in card.combo
    )


def rule_text(card: Card) -> str:
    """All that the card does, in whole sentences."""
    if card.effect is not None:
        return _item_rule(card.effect, card.amount, _target_name(card))
    sentences = []
    if card.kind == Kind.MAIN:
        sentences.append(_("A main of the suit {suit}.", suit=suit_name(card.suit)))
    if card.points or not card.combo:
        sentences.append(
            ngettext(
                "Worth {n} point on your plate.",
                "Worth {n} points on your plate.",
                card.points,
                n=number(card.points),
            )
        )
    if card.combo:
        bonuses = listed(
            _("{bonus} with {suit}", bonus=signed(bonus), suit=suit_name(suit))
            for suit, bonus in card.combo
        )
        sentences.append(_("Combo with the mains on your plate: {bonuses}.", bonuses=bonuses))
    if card.kind == Kind.MAIN or card.grill:
        sentences.append(_("It needs an empty pit, and stays there."))
    return ("" if current_language() == "ja" else " ").join(sentences)


def _target_name(card: Card) -> str:
    return area_name(card.target) if card.effect == ItemEffect.DIE_BONUS else suit_name(card.target)


def _item_rule(effect: ItemEffect, n: int, target: str) -> str:
    match effect:
        case ItemEffect.DIE_BONUS:
            return _("Your dice in the {area} area count {n} more.", area=target, n=n)
        case ItemEffect.AUTO_TEND:
            return _("When no die tends your food, it counts as tended with a {n}.", n=n)
        case ItemEffect.APPEAL_EACH_ROUND:
            return _("Gain {n} appeal in every Appeal step.", n=n)
        case ItemEffect.GAIN_APPEAL:
            return _("Gain {n} appeal at once.", n=n)
        case ItemEffect.GAIN_GOOD:
            return _("Gain {n} quality at once.", n=n)
        case ItemEffect.GAIN_PIT:
            return ngettext(
                "Take {n} pit at once, if the stock has one.",
                "Take {n} pits at once, as far as the stock goes.",
                n,
            )
        case ItemEffect.UPGRADE_DIE:
            return ngettext(
                "After this round's Appeal step, your smallest worker grows.",
                "After this round's Appeal step, your smallest worker grows, {n} times over.",
                n,
            )
        case ItemEffect.REROLL:
            return ngettext(
                "Once in the game, you may roll again the die that you have just rolled.",
                "{n} times in the game, you may roll again the die that you have just rolled.",
                n,
            )
        case ItemEffect.NUDGE:
            return _("Once in the game, you may add {n} to the die that you have just rolled.", n=n)
        case ItemEffect.EXTRA_SIDE:
            return ngettext(
                "Your plate holds {n} more side.", "Your plate holds {n} more sides.", n
            )
        case ItemEffect.SUIT_BONUS:
            return _("Score +{n} for each {suit} main on your plate.", n=n, suit=target)
        case ItemEffect.VARIETY_BONUS:
            return _("Score +{n} if the mains on your plate have two or more suits.", n=n)
        case ItemEffect.MATCHING_BONUS:
            return _("Score +{n} if two mains on your plate share a suit.", n=n)
        case ItemEffect.CLASH_SHIELD:
            return ngettext(
                "You lose up to {n} point less to clashes.",
                "You lose up to {n} points fewer to clashes.",
                n,
            )
