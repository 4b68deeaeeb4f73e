"""A bot's working memory."""

from typing import Annotated

from asobiba.core.jit import large_rule, rule
from asobiba.core.rng import Rng
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.board import (
    CONTESTED,
    MARKET_ROOM,
    Roll,
    Shelf,
    Turn,
)
from asobiba.games.bbqp.bots.network import Units
from asobiba.games.bbqp.bots.offers import Pick, Taker
from asobiba.games.bbqp.bots.prospects import (
    Plan,
    Prospects,
    Supply,
    plan_plate,
    read_prospects,
)
from asobiba.games.bbqp.bots.situation import Setting, Situation, read_situation
from asobiba.games.bbqp.bots.uses import Trick
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import MAX_SEATS, Rules
from asobiba.games.bbqp.rules.state import MAX_HELD, State

MAX_MOVES = MAX_HELD + len(Area) + 1
MOST_TRICKS = 6
"""Any further `use` is weighed in the last one's place, and not learned from."""


class Sheet(Struct):
    """One decision as the networks saw it, and for each legal move what came of that."""

    setting: Setting
    situation: Situation
    turn: Turn
    roll: Roll
    taker: Taker
    offers: Annotated[Array[Pick], MARKET_ROOM + 1]
    tricks: Annotated[Array[Trick], MOST_TRICKS]
    plain_moves: int
    """How many of the moves are not uses."""
    outputs: Annotated[Array[int], MAX_MOVES]
    estimates: Annotated[Array[float], MAX_MOVES]
    worths: Annotated[Array[float], MAX_MOVES]


class Opinion(Struct):
    """What a seat makes of the markets, which holds for as long as workers are being placed."""

    round: int
    shelves: Annotated[Array[Shelf], CONTESTED]
    situation: Situation
    hidden: Units


class Notes(Struct):
    """Working memory. It may be kept between decisions within one game."""

    trial: State
    plan: Plan
    prospects: Prospects
    sheet: Sheet
    opinions: Annotated[Array[Opinion], MAX_SEATS]


@rule
def forget(notes: Notes) -> None:
    """Before another game, or another position of the same one."""
    for seat in range(MAX_SEATS):
        notes.opinions[seat].round = 0


@large_rule
def size_up(state: State, rules: Rules, seat: int, supply: Supply, rng: Rng, notes: Notes) -> None:
    """Fill in the plan, the prospects and the situation."""
    plan_plate(state, rules, seat, supply, 0.0, rng, notes.plan)
    read_prospects(state, rules, seat, supply, notes.plan, notes.prospects)
    read_situation(state, rules, seat, supply, notes.plan, notes.prospects, notes.sheet.situation)
