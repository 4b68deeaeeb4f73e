"""A bot's working memory."""

from typing import Annotated

from asobiba.core.jit import large_rule, rule
from asobiba.core.rng import Rng
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.board import (
    Roll,
    Turn,
)
from asobiba.games.bbqp.bots.contest import CONTESTED, MARKET_ROOM, Wants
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


class Appraisal(Struct):
    """One card or pit on offer, as any seat could work it out for this one."""

    worth: float
    at_first_sight: float
    second_of_suit: bool


class Opinion(Struct):
    """What a seat makes of the markets, which holds for as long as workers are being placed."""

    appraisals: Annotated[Array[Appraisal], CONTESTED * MARKET_ROOM]
    situation: Situation
    hidden: Units
    has_own: bool
    own: Wants
    """What it wants once its style has had its say."""


class Notes(Struct):
    """Working memory. It may be kept between decisions within one game."""

    trial: State
    plan: Plan
    prospects: Prospects
    sheet: Sheet
    round: int
    """That of the opinions."""
    opinions: Annotated[Array[Opinion], MAX_SEATS]
    wants: Annotated[Array[Wants], MAX_SEATS]
    """What `normal` would want in each seat, which is what the others expect of it."""


@rule
def forget(notes: Notes) -> None:
    """Before another game, or another position of the same one."""
    notes.round = 0


@large_rule
def size_up(state: State, rules: Rules, seat: int, supply: Supply, rng: Rng, notes: Notes) -> None:
    """Fill in the plan, the prospects and the situation."""
    plan_plate(state, rules, seat, supply, 0.0, rng, notes.plan)
    read_prospects(state, rules, seat, supply, notes.plan, notes.prospects)
    read_situation(state, rules, seat, supply, notes.plan, notes.prospects, notes.sheet.situation)
