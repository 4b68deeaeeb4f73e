"""What a seat may know of BBQP: all that is on the table, and its own plate."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.log import lines_of, with_room
from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.ideas import is_guts
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import room_for_sides
from asobiba.games.bbqp.rules.referee import is_due
from asobiba.games.bbqp.rules.scoring import judged_at, score_plate
from asobiba.games.bbqp.rules.setup import log_room
from asobiba.games.bbqp.rules.state import (
    DICE_A_SEAT,
    NO_CARD,
    NO_DIE,
    UNPLACED,
    Cards,
    Due,
    Holdings,
    Market,
    Phase,
    Plate,
    Rules,
    Source,
    State,
    first_die,
    has,
)
from asobiba.games.bbqp.shown.events import AreaWord, SourceWord


class DieView(TypedDict):
    """`shows` is the roll with its nudges. `value` adds every bonus, once the area is ranked."""

    die: int
    seat: int
    sides: int
    guts: bool
    area: AreaWord | None
    shows: int | None
    value: int | None


class ScoreLine(TypedDict):
    """`card` is the card that scores, and `against` the earlier seat in a clash."""

    source: SourceWord
    points: int
    card: str | None
    against: int | None


class ScoreSheet(TypedDict):
    """The lines add up to `total`. Every card on the plate has a `food` line, even for 0."""

    seat: int
    plate: list[str]
    lines: list[ScoreLine]
    total: int


class HoldingsView(TypedDict):
    """`food` is what lies on the pits, and `uses` the rerolls and nudges left, by item."""

    workers: list[DieView]
    pits: int
    food: list[str]
    mains: list[str]
    sides: list[str]
    items: list[str]
    uses: dict[str, int]
    quality: int
    appeal: int
    room_for_sides: int
    served: bool


class BbqpView(TypedDict):
    """`areas` lists dice as they were placed, or by rank from the area's step on.

    `die` is the one in play, `step` the area being resolved, and `plate` the viewer's own.
    `judging` is empty until the game is over, and then in the order judged.
    """

    game: Literal["bbqp"]
    seat: int | None
    phase: Literal["markets", "placing", "resolving", "plating", "over"]
    due: Literal["nothing", "card", "worker", "roll", "area", "effect", "plates", "guts", "keep"]
    to_move: list[int]
    round: int
    rounds: int
    start_player: int
    die: int | None
    step: AreaWord | None
    stock: int
    markets: dict[Literal["main", "side", "item"], list[str]]
    areas: dict[AreaWord, list[int]]
    pitmasters: list[HoldingsView]
    plate: list[str] | None
    judging: list[ScoreSheet]
    scores: list[int]
    winners: list[int]


def view(state: State, rules: Rules, seat: int | None, ids: Sequence[str]) -> BbqpView:
    seats = range(rules.seats)
    over = state.phase == Phase.OVER
    judged = [judged_at(state, rules, place) for place in seats] if over else []
    return BbqpView(
        game="bbqp",
        seat=seat,
        phase=word_for(Phase, state.phase),
        due=word_for(Due, state.due),
        to_move=[each for each in seats if is_due(state, rules, each)],
        round=state.round,
        rounds=rules.rounds,
        start_player=state.start_player,
        die=None if state.die == NO_DIE else state.die,
        step=word_for(Area, state.step) if state.phase == Phase.RESOLVING else None,
        stock=state.stock,
        markets={word_for(Market, each): _ids(state.markets[each], ids) for each in Market},
        areas={word_for(Area, area): _dice_in(state, area) for area in Area},
        pitmasters=[_holdings(state, rules, each, ids) for each in seats],
        plate=None if seat is None else served(state.holdings[seat], ids),
        judging=[score_sheet(state, rules, each, ids) for each in judged],
        scores=[state.holdings[each].score.total for each in seats],
        winners=[winner(state, rules)] if over else [],
    )


def _holdings(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> HoldingsView:
    held = state.holdings[seat]
    dice = range(first_die(seat), first_die(seat) + DICE_A_SEAT)
    mains, sides = held.mains, held.sides
    dishes = mains.cards[: mains.count] + sides.cards[: sides.count]
    items = _ids(held.items, ids)
    return HoldingsView(
        workers=[_die(state, die) for die in dice if state.dice[die].sides],
        pits=held.pits,
        food=[ids[card] for card in dishes if rules.cards[card].needs_pit],
        mains=_ids(mains, ids),
        sides=_ids(sides, ids),
        items=items,
        uses={item: uses for item, uses in zip(items, held.uses, strict=False) if uses},
        quality=held.quality,
        appeal=held.appeal,
        room_for_sides=room_for_sides(rules, held),
        served=held.served,
    )


def served(held: Holdings, ids: Sequence[str], plate: Plate | None = None) -> list[str]:
    """The dishes on a seat's plate, or on one that it might make: mains first, each as taken."""
    dishes = held.mains.cards[: held.mains.count] + held.sides.cards[: held.sides.count]
    return [ids[dish] for dish in dishes if has((plate or held.plate).cards, dish)]


def score_sheet(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> ScoreSheet:
    """The sheet of a seat in a `state` that has been judged."""
    held, log = state.holdings[seat], with_room(Log, log_room(rules) + rules.card_count)
    score_plate(state.copy(), rules, log, seat)
    cards = served(held, ids) + _ids(held.items, ids)
    lines = [
        ScoreLine(
            source=word_for(Source, line.cause),
            points=line.amount,
            card=None if line.card == NO_CARD else ids[line.card],
            against=line.seat if line.cause == Source.CLASHES else None,
        )
        for line in sorted(lines_of(log), key=lambda line: line.cause)
        if line.amount or line.cause == Source.FOOD
    ]
    lines.sort(key=lambda line: cards.index(line["card"]) if line["card"] else len(cards))
    return ScoreSheet(seat=seat, plate=served(held, ids), lines=lines, total=held.score.total)


def _die(state: State, number: int) -> DieView:
    die = state.dice[number]
    return DieView(
        die=number,
        seat=die.seat,
        sides=die.sides,
        guts=is_guts(number),
        area=None if die.area == UNPLACED else word_for(Area, die.area),
        shows=die.shows or None,
        value=die.value or None,
    )


def _dice_in(state: State, area: int) -> list[int]:
    there = state.areas[area]
    return [die for die in there.dice[: there.count] if state.dice[die].area == area]


def _ids(cards: Cards, ids: Sequence[str]) -> list[str]:
    return [ids[card] for card in cards.cards[: cards.count]]
