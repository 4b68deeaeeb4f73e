"""What is counted of BBQP, from the rules' events and the judged plates."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.log import line_at
from asobiba.core.structs import Array, Struct, copy_into
from asobiba.games.bbqp.cards.model import (
    MAX_CARDS,
    MAX_ROUNDS,
    MAX_SUITS,
    Area,
    CardSet,
    Kind,
)
from asobiba.games.bbqp.rules.facts import MAX_SEATS, NO_CARD, Rules, bit_count, next_card
from asobiba.games.bbqp.rules.judging import judge, winner
from asobiba.games.bbqp.rules.log import Happening, Line, Log
from asobiba.games.bbqp.rules.state import (
    DICE_A_SEAT,
    MAX_DICE,
    UNROLLED,
    Cause,
    Detour,
    Holdings,
    Source,
    State,
    mains_of,
)
from asobiba.lab.loop import Outcomes
from asobiba.lab.sums import Ratio, count, count_if

AREAS, SOURCES = len(Area), len(Source)
EFFECTS = 63
"""Room for the effects that a set's rows name, a bit each."""
TOP_VALUE = 12
"""A die that is nudged past this is counted here."""


class AreaSums(Struct):
    areas: Annotated[Array[Ratio], AREAS]


class CardSums(Struct):
    taken: Ratio
    served: Ratio
    won: Ratio


class Sums(Struct):
    """`measures.py` says what each of these measures."""

    outcomes: Outcomes
    sources: Annotated[Array[Ratio], SOURCES]
    source_decides: Annotated[Array[Ratio], SOURCES]
    appeal_decides: Ratio
    use: AreaSums
    use_by_round: Annotated[Array[AreaSums], MAX_ROUNDS + 1]
    use_by_value: Annotated[Array[AreaSums], TOP_VALUE + 1]
    shut_out: AreaSums
    shut_out_anywhere: Ratio
    success_by_value: Annotated[Array[Ratio], TOP_VALUE + 1]
    success_by_turn: Annotated[Array[Ratio], DICE_A_SEAT]
    pip_worth: Ratio
    sides_by_round: Annotated[Array[Ratio], MAX_ROUNDS + 1]
    growths: Ratio
    took_pit: Ratio
    winner_took_pit: Ratio
    no_main: Ratio
    clashed: Ratio
    clashes_by_place: Annotated[Array[Ratio], MAX_SEATS]
    good: Ratio
    bad: Ratio
    cancelled: Ratio
    untended: Ratio
    cards: Annotated[Array[CardSums], MAX_CARDS]
    mains_by_round: Annotated[Array[CardSums], MAX_ROUNDS + 1]
    winning_suits: Annotated[Array[Ratio], MAX_SUITS]
    winning_effects: Annotated[Array[Ratio], EFFECTS]


class SeatNotes(Struct):
    placed: int
    """So far this round."""
    half_pips: int
    """How far its rolls were above their dice's averages."""
    growths: int
    pits_taken: int
    good: int
    bad: int


class CardEffects(Struct):
    """For each card, a bit for each of `effects_named` that its rows have."""

    bits: Annotated[Array[int], MAX_CARDS]
    all: int


def effects_named(cards: CardSet) -> list[str]:
    """As the designer wrote them, so a short form is told from the effect that it stands for."""
    return list(dict.fromkeys(row["effect"] for row in cards.rows if "effect" in row))


def card_effects(cards: CardSet) -> CardEffects:
    bit_of = {effect: 1 << at for at, effect in enumerate(effects_named(cards))}
    by_id: dict[str, int] = {}
    for row in cards.rows:
        by_id[row["id"]] = by_id.get(row["id"], 0) | bit_of.get(row.get("effect", ""), 0)
    bits = tuple(by_id.get(card.row_id, 0) for card in cards.cards)
    return CardEffects(bits=bits, all=sum(bit_of.values()))


class Notes(Struct):
    """What must be remembered during one game."""

    seats: Annotated[Array[SeatNotes], MAX_SEATS]
    turn_of: Annotated[Array[int], MAX_DICE]
    round_of: Annotated[Array[int], MAX_CARDS]


@rule
def measure_move(sums: Sums, notes: Notes, log: Log, rules: Rules, game: int, number: int) -> None:
    """Count the events of a move that was made in round `number`."""
    for index in range(log.count):
        line = line_at(log, index)
        if line.kind == Happening.ROUND_ENDED:
            for seat in range(rules.seats):
                notes.seats[seat].placed = 0
        elif line.kind == Happening.PLACED:
            _placed(sums, notes, line, game, number)
        else:
            _of_a_die(sums, notes, line, game)
            _of_a_card(sums, notes, rules, line, game, number)
            _of_the_pit(sums, notes, line, game)


@rule
def _placed(sums: Sums, notes: Notes, line: Line, game: int, number: int) -> None:
    die, sides, shows, placed_in = line.die, line.sides, line.value, line.area
    notes.turn_of[die] = notes.seats[line.seat].placed
    notes.seats[line.seat].placed += 1
    count(sums.sides_by_round[number], game, sides, 1)
    for area in range(AREAS):
        count_if(sums.use.areas[area], game, area == placed_in)
        count_if(sums.use_by_round[number].areas[area], game, area == placed_in)
        if shows != UNROLLED:
            count_if(sums.use_by_value[min(shows, TOP_VALUE)].areas[area], game, area == placed_in)
    if placed_in < Area.PIT:
        count(sums.success_by_turn[notes.turn_of[die]], game, 0, 1)
        count(sums.shut_out.areas[placed_in], game, 0, 1)
        count(sums.shut_out_anywhere, game, 0, 1)


@rule
def _of_a_die(sums: Sums, notes: Notes, line: Line, game: int) -> None:
    seat = notes.seats[line.seat]
    if line.kind == Happening.ROLLED:
        seat.half_pips += 2 * line.value - (line.sides + 1)
    elif line.kind == Happening.GREW:
        seat.growths += 1
    elif line.kind == Happening.RANKED and line.area < Area.PIT:
        count(sums.success_by_value[min(line.value, TOP_VALUE)], game, 0, 1)
    elif line.kind == Happening.TOOK or line.kind == Happening.TOOK_PIT:
        seat.pits_taken += line.kind == Happening.TOOK_PIT
        count(sums.success_by_value[min(line.value, TOP_VALUE)], game, 1, 0)
        count(sums.success_by_turn[notes.turn_of[line.die]], game, 1, 0)
    elif line.kind == Happening.TO_APPEAL and _was_crowded_out(line.cause):
        count(sums.shut_out.areas[line.area], game, 1, 0)
        count(sums.shut_out_anywhere, game, 1, 0)


@rule
def _was_crowded_out(detour: int) -> bool:
    return detour == Detour.NOTHING_LEFT or detour == Detour.PUSHED_OUT


@rule
def _of_a_card(sums: Sums, notes: Notes, rules: Rules, line: Line, game: int, number: int) -> None:
    if line.kind not in (Happening.TURNED_UP.value, Happening.TOOK.value, Happening.SHOWN.value):
        return
    card = rules.cards[line.card].original
    if line.kind == Happening.TURNED_UP:
        notes.round_of[line.card] = number
    _count_card(sums.cards[card], line.kind, game)
    if rules.cards[card].kind == Kind.MAIN:
        _count_card(sums.mains_by_round[notes.round_of[line.card]], line.kind, game)


@rule
def _count_card(card: CardSums, happening: int, game: int) -> None:
    if happening == Happening.TURNED_UP:
        count(card.taken, game, 0, 1)
    elif happening == Happening.TOOK:
        count(card.taken, game, 1, 0)
        count(card.served, game, 0, 1)
    else:
        count(card.served, game, 1, 0)


@rule
def _of_the_pit(sums: Sums, notes: Notes, line: Line, game: int) -> None:
    if line.kind == Happening.QUALITY:
        notes.seats[line.seat].good += max(line.amount, 0)
        notes.seats[line.seat].bad += max(-line.amount, 0)
        if line.cause == Cause.UNTENDED:
            count(sums.untended, game, 1, 0)


@rule
def measure_game(
    sums: Sums, notes: Notes, effects: CardEffects, state: State, rules: Rules, game: int
) -> None:
    first = winner(state, rules)
    all_points = 0
    for seat in range(rules.seats):
        all_points += state.holdings[seat].score.total
    for seat in range(rules.seats):
        held, noted = state.holdings[seat], notes.seats[seat]
        _measure_plate(sums, rules, held, game, seat == first)
        count(sums.growths, game, noted.growths, 1)
        count_if(sums.took_pit, game, noted.pits_taken > 0)
        count(sums.good, game, noted.good, 1)
        count(sums.bad, game, noted.bad, 1)
        count(sums.cancelled, game, 2 * min(noted.good, noted.bad), noted.good + noted.bad)
        count(sums.untended, game, 0, 1)
        # The slope of a seat's lead on its luck, which the dice assign at random.
        lead = rules.seats * held.score.total - all_points
        count(
            sums.pip_worth, game, 2 * noted.half_pips * lead, noted.half_pips**2 * (rules.seats - 1)
        )
    count_if(sums.winner_took_pit, game, notes.seats[first].pits_taken > 0)
    _measure_winner(sums, effects, rules, state.holdings[first], game)


@rule
def _measure_plate(sums: Sums, rules: Rules, held: Holdings, game: int, won: bool) -> None:
    parts = held.score.parts
    for source in range(SOURCES):
        count(sums.sources[source], game, parts[source], 1)
    count_if(sums.no_main, game, held.plate.mains == 0)
    count_if(sums.clashed, game, parts[Source.CLASHES] < 0)
    count(sums.clashes_by_place[held.score.place], game, -parts[Source.CLASHES], 1)
    card = next_card(held.cards, NO_CARD)
    while card != NO_CARD:
        count_if(sums.cards[rules.cards[card].original].won, game, won)
        card = next_card(held.cards, card)


@rule
def _measure_winner(
    sums: Sums, effects: CardEffects, rules: Rules, held: Holdings, game: int
) -> None:
    suits = held.plate.suits
    for suit in range(rules.suit_count):
        count_if(sums.winning_suits[suit], game, mains_of(suits, suit) > 0)
    named, card = 0, next_card(held.cards, NO_CARD)
    while card != NO_CARD:
        named |= effects.bits[card]
        card = next_card(held.cards, card)
    for effect in range(bit_count(effects.all)):
        count_if(sums.winning_effects[effect], game, named >> effect & 1 == 1)


@rule
def measure_what_decided(sums: Sums, state: State, spare: State, rules: Rules, game: int) -> None:
    """Judge the same plates again: without each part of the score, and without appeal."""
    first = winner(state, rules)
    copy_into(spare, state)
    for source in range(SOURCES):
        for seat in range(rules.seats):
            score = state.holdings[seat].score
            spare.holdings[seat].score.total = score.total - score.parts[source]
            if source == Source.CLASHES:  # with no clash there is nothing to shield
                spare.holdings[seat].score.total -= score.parts[Source.SHIELD]
        count_if(sums.source_decides[source], game, winner(spare, rules) != first)
    for seat in range(rules.seats):
        spare.holdings[seat].appeal = 0
    judge(spare, rules, Log())
    count_if(sums.appeal_decides, game, winner(spare, rules) != first)
