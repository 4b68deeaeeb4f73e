"""A bot's working memory."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.rng import Rng
from asobiba.core.structs import Array, Struct, on_stack
from asobiba.games.bbqp.bots.board import (
    CONTESTED,
    MARKET_ROOM,
    Roll,
    Shelf,
    Turn,
)
from asobiba.games.bbqp.bots.hopes import Hopes, Supply, read_hopes, read_supply
from asobiba.games.bbqp.bots.network import Row
from asobiba.games.bbqp.bots.offers import Moment, Offer
from asobiba.games.bbqp.bots.plates import Plan, plan_plate
from asobiba.games.bbqp.bots.setting import Setting
from asobiba.games.bbqp.bots.standing import Standing, read_standing
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.state import MAX_HELD, MAX_SEATS, Rules, State

MAX_MOVES = MAX_HELD + len(Area) + 1


class Sheet(Struct):
    """One decision as the networks saw it, and for each legal move what came of that."""

    setting: Setting
    standing: Standing
    turn: Turn
    roll: Roll
    moment: Moment
    offers: Annotated[Array[Offer], MARKET_ROOM + 1]
    outputs: Annotated[Array[int], MAX_MOVES]
    estimates: Annotated[Array[float], MAX_MOVES]
    worths: Annotated[Array[float], MAX_MOVES]


class Opinion(Struct):
    """What a seat makes of the markets, which holds for as long as workers are being placed."""

    round: int
    shelves: Annotated[Array[Shelf], CONTESTED]
    standing: Standing
    hidden: Row


@on_stack
class Notes(Struct):
    """Working memory. It may be kept between decisions within one game."""

    supply: Supply
    plan: Plan
    hopes: Hopes
    sheet: Sheet
    opinions: Annotated[Array[Opinion], MAX_SEATS]


@rule
def size_up(state: State, rules: Rules, seat: int, rng: Rng, notes: Notes) -> None:
    """Fill in the plan, the hopes and the standing."""
    if not notes.supply.known:
        read_supply(rules, notes.supply)
    plan_plate(state, rules, seat, 0.0, rng, notes.plan)
    read_hopes(state, rules, seat, notes.supply, notes.plan, notes.hopes)
    read_standing(state, rules, seat, notes.supply, notes.plan, notes.hopes, notes.sheet.standing)
