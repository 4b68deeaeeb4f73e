"""What a seat may know of BBQP: all that is on the table, and its own plate."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area, Kind
from asobiba.games.bbqp.events import AreaWord
from asobiba.games.bbqp.ideas import is_guts
from asobiba.games.bbqp.judging import judged_at, winner
from asobiba.games.bbqp.rules import is_due
from asobiba.games.bbqp.score_sheet import ScoreSheet, cards_on_plate, score_sheet
from asobiba.games.bbqp.scoring import room_for_sides
from asobiba.games.bbqp.state import (
    DICE_A_SEAT,
    NO_DIE,
    UNPLACED,
    Cards,
    Due,
    Phase,
    Rules,
    State,
    first_die,
)


class DieView(TypedDict):
    """`shows` is the roll with its nudges. `value` adds every bonus, once the area is ranked."""

    die: int
    seat: int
    sides: int
    guts: bool
    area: AreaWord | None
    shows: int | None
    value: int | None


class PitmasterView(TypedDict):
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
    pitmasters: list[PitmasterView]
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
        markets={word_for(Kind, kind): _ids(state.markets[kind], ids) for kind in Kind},
        areas={word_for(Area, area): _dice_in(state, area) for area in Area},
        pitmasters=[_pitmaster(state, rules, each, ids) for each in seats],
        plate=None if seat is None else [ids[c] for c in cards_on_plate(state.pitmasters[seat])],
        judging=[score_sheet(state, rules, each, ids) for each in judged],
        scores=[state.pitmasters[each].score.total for each in seats],
        winners=[winner(state, rules)] if over else [],
    )


def _pitmaster(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> PitmasterView:
    pitmaster = state.pitmasters[seat]
    dice = range(first_die(seat), first_die(seat) + DICE_A_SEAT)
    mains, sides = pitmaster.mains, pitmaster.sides
    dishes = mains.cards[: mains.count] + sides.cards[: sides.count]
    items = _ids(pitmaster.items, ids)
    return PitmasterView(
        workers=[_die(state, die) for die in dice if state.dice[die].sides],
        pits=pitmaster.pits,
        food=[ids[card] for card in dishes if rules.cards[card].needs_pit],
        mains=_ids(mains, ids),
        sides=_ids(sides, ids),
        items=items,
        uses={item: uses for item, uses in zip(items, pitmaster.uses, strict=False) if uses},
        quality=pitmaster.quality,
        appeal=pitmaster.appeal,
        room_for_sides=room_for_sides(rules, pitmaster),
        served=pitmaster.served,
    )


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
