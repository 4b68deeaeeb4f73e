"""From options and a card set to the `Rules` that compiled code reads."""

from functools import lru_cache

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Area, Card, CardSet, ItemEffect, Kind
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.rules.state import ITEM_DECK, SIDE_DECK, CardFacts, Combo, Ideas, Rules

_EVENTS_A_DIE = 7
"""It is placed and ranked, moves on, gives appeal, and grows up to three times."""
_EVENTS_A_SEAT = 12


@lru_cache(maxsize=32)  # tables with the same set-up share one, as it is some 100 KB
def rules_for(seats: int, options: BbqpOptions, cards: CardSet) -> Rules:
    rules = Rules(
        seats=seats,
        rounds=options.rounds,
        worker_count=len(options.workers),
        workers=options.workers,
        market_sizes=(options.main_market, options.side_market, options.item_market),
        start_pits=options.start_pits,
        pit_cards=options.pit_cards,
        plate_mains=options.plate_mains,
        plate_sides=options.plate_sides,
        bad_up_to=options.bad_up_to,
        good_from=options.good_from,
        untended_penalty=options.untended_penalty,
        clash_penalty=options.clash_penalty,
        clash_per_card=options.clash == "card",
        combo_per_main=options.combo == "per_main",
        start_player_rotates=options.start_player == "rotate",
        ideas=Ideas(
            guts_die=options.guts_die,
            roll_after=options.roll == "after",
            priority_by_total=options.priority == "total",
            slots=options.slots,
            first_pick_good=options.first_pick_good,
            quality_everywhere=options.quality_everywhere,
            growth_by_success=options.growth == "success",
            hot_bonus=options.hot_bonus,
            combo_appeal=options.combo_appeal,
        ),
        suit_count=len(cards.suits),
        card_count=len(cards.cards),
        cards=tuple(_facts(card, cards.suits) for card in cards.cards),
    )
    for number, card in enumerate(cards.cards):
        decks = {Kind.MAIN: card.round - 1, Kind.SIDE: SIDE_DECK, Kind.ITEM: ITEM_DECK}
        deck = rules.decks[decks[card.kind]]
        deck.cards[deck.count] = number
        deck.count += 1
    if bare := [n + 1 for n in range(options.rounds) if not rules.decks[n].count]:
        raise InvalidSetup(
            _(
                "The card set has no main for round {missing}, and rounds is {rounds}.",
                missing=listed(bare),
                rounds=options.rounds,
            )
        )
    return rules


def log_room(rules: Rules) -> int:
    """Above the events of any one move: a whole round resolving with no choice, or the judging."""
    dice = rules.seats * (rules.worker_count + 1)
    return _EVENTS_A_DIE * dice + _EVENTS_A_SEAT * rules.seats + rules.card_count


def _facts(card: Card, suits: tuple[str, ...]) -> CardFacts:
    facts = CardFacts(
        kind=card.kind,
        suit=suits.index(card.suit) if card.kind == Kind.MAIN else -1,
        points=card.points,
        needs_pit=card.kind == Kind.MAIN or card.grill,
        effect=-1 if card.effect is None else card.effect,
        amount=card.amount,
        combo_count=len(card.combo),
        combos=tuple(Combo(suit=suits.index(suit), bonus=bonus) for suit, bonus in card.combo),
    )
    if card.effect == ItemEffect.DIE_BONUS:
        facts.target = Area[card.target.upper()]
    elif card.effect == ItemEffect.SUIT_BONUS:
        facts.target = suits.index(card.target)
    return facts
