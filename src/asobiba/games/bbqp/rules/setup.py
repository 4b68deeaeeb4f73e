"""From options and a card set to the `Rules` that compiled code reads."""

from functools import lru_cache

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.rules.facts import (
    ITEM_DECK,
    PITMASTER_DECK,
    SIDE_DECK,
    CardFacts,
    Combo,
    Ideas,
    Rules,
)
from asobiba.games.bbqp.rules.skills.compile import compile_skills

_DECKS = {Kind.SIDE: SIDE_DECK, Kind.ITEM: ITEM_DECK, Kind.PITMASTER: PITMASTER_DECK}

_EVENTS_A_DIE = 7
"""It is placed and ranked, moves on, gives appeal, and grows up to three times."""
_EVENTS_A_SEAT = 12


@lru_cache(maxsize=32)  # tables with the same set-up share one, as it is some 600 KB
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
        deals_pitmasters=options.pitmasters,
        ties_go_to_appeal=options.tie_break == "appeal",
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
    originals: dict[str, int] = {}
    for number, card in enumerate(cards.cards):
        rules.cards[number].original = originals.setdefault(card.row_id, number)
        deck = rules.decks[_DECKS.get(card.kind, card.round - 1)]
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
    if options.pitmasters and rules.decks[PITMASTER_DECK].count < seats:
        raise InvalidSetup(
            _(
                "pitmasters needs a pitmaster card for each of {seats} seats, and the card set "
                "has {count}.",
                seats=seats,
                count=rules.decks[PITMASTER_DECK].count,
            )
        )
    compile_skills(rules, cards)
    return rules


def log_room(rules: Rules) -> int:
    """Above the events of any one move: a whole round resolving with no choice, or the judging.

    In one move a skill happens at most once, though it may do so to each rival.
    """
    dice = rules.seats * (rules.worker_count + 1)
    by_cards = 2 * rules.card_count + (rules.seats - 1) * rules.skill_count
    return _EVENTS_A_DIE * dice + _EVENTS_A_SEAT * rules.seats + by_cards


def _facts(card: Card, suits: tuple[str, ...]) -> CardFacts:
    combos = [
        Combo(suit=suits.index(suit), bonus=bonus) for suit, bonus in card.combo if suit in suits
    ]
    return CardFacts(
        kind=card.kind,
        suit=suits.index(card.suit) if card.kind == Kind.MAIN else -1,
        points=card.points,
        pits=card.pits,
        combo_count=len(combos),
        combos=tuple(combos),
    )
