"""What a seat may know of BBQP: all that is on the table, and its own plate."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from asobiba.core.log import lines_of, with_room
from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import NO_CARD, Market, Rules, has
from asobiba.games.bbqp.rules.ideas import is_guts
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Line, Log
from asobiba.games.bbqp.rules.plate_search import room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.referee import is_due
from asobiba.games.bbqp.rules.scoring import judged_at, score_plate
from asobiba.games.bbqp.rules.setup import log_room
from asobiba.games.bbqp.rules.skills.counts import age_of
from asobiba.games.bbqp.rules.skills.run import times_left
from asobiba.games.bbqp.rules.state import (
    DICE_A_SEAT,
    NO_DIE,
    Cards,
    Die,
    Due,
    Holdings,
    Phase,
    Plate,
    Source,
    State,
    first_die,
)
from asobiba.games.bbqp.shown.events import AreaWord, Firing, SourceWord, firings

_AREAS = {int(area): word_for(Area, area) for area in Area}
_MARKETS = {int(market): word_for(Market, market) for market in Market}


class DieView(TypedDict):
    """`shows` is the roll after any `use`. `value` adds every bonus, once the area is ranked."""

    die: int
    seat: int
    sides: int
    guts: bool
    area: AreaWord | None
    shows: int | None
    value: int | None


class ScoreLine(TypedDict):
    """`card` is the card that scores, and `against` the earlier seat in a clash.

    The source `items` is one skill, on a card of any kind. `skills` names it, or those that shield.
    """

    source: SourceWord
    points: int
    card: str | None
    against: int | None
    skills: list[Firing]


class ScoreSheet(TypedDict):
    """The lines add up to `total`. Every card on the plate has a `food` line, even for 0."""

    seat: int
    plate: list[str]
    lines: list[ScoreLine]
    total: int


class HoldingsView(TypedDict):
    """`food` is what lies on the pits, and `uses` how often each card can still be used, if at all.

    `limits` has what is left of each limit, this round or this game: for a card with any, an entry
    for each of its skills. `ages` is by card, and `growth_due` counts the steps by which cards will
    grow workers at this round's end.
    """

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
    pitmaster: str | None
    empty_pits: int
    room_for_mains: int
    limits: dict[str, list[int | None]]
    ages: dict[str, int]
    growth_due: dict[str, int]


class BbqpView(TypedDict):
    """`areas` lists dice as they were placed, or by rank from the area's step on.

    `die` is the one in play, `step` the area being resolved, and `plate` the viewer's own.
    `judging` is empty until the game is over, and then in the order judged.
    """

    game: Literal["bbqp"]
    seat: int | None
    phase: Literal["dealing", "markets", "placing", "resolving", "plating", "over"]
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


def public_view(state: State, rules: Rules, ids: Sequence[str]) -> BbqpView:
    seats = range(rules.seats)
    over = state.phase == Phase.OVER
    judged = [judged_at(state, rules, place) for place in seats] if over else []
    return BbqpView(
        game="bbqp",
        seat=None,
        phase=word_for(Phase, state.phase),
        due=word_for(Due, state.due),
        to_move=[each for each in seats if is_due(state, rules, each)],
        round=state.round,
        rounds=rules.rounds,
        start_player=state.start_player,
        die=None if state.die == NO_DIE else state.die,
        step=word_for(Area, state.step) if state.phase == Phase.RESOLVING else None,
        stock=state.stock,
        markets={
            word: [ids[card] for card in _numbers(state.markets[n])] for n, word in _MARKETS.items()
        },
        areas={word: _dice_in(state, area) for area, word in _AREAS.items()},
        pitmasters=[_holdings(state, rules, each, ids) for each in seats],
        plate=None,
        judging=[score_sheet(state, rules, each, ids) for each in judged],
        scores=[state.holdings[each].score.total for each in seats],
        winners=[winner(state, rules)] if over else [],
    )


def _holdings(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> HoldingsView:
    held, facts = state.holdings[seat], rules.cards
    mains, sides, items = _numbers(held.mains), _numbers(held.sides), _numbers(held.items)
    pitmaster = [] if held.pitmaster == NO_CARD else [held.pitmaster]
    dice = enumerate(state.dice[first_die(seat) : first_die(seat) + DICE_A_SEAT], first_die(seat))
    limits: dict[str, list[int | None]] = {}
    growth_due: dict[str, int] = {}
    for number in held.skills[: held.skill_count]:
        skill, due = rules.skills[number], state.growth_due[number]
        if skill.limit:
            card = facts[skill.card]
            left = limits.setdefault(ids[skill.card], [None] * card.skill_count)
            left[number - card.first_skill] = times_left(state, rules, number)
        if due:
            growth_due[ids[skill.card]] = growth_due.get(ids[skill.card], 0) + due
    usable = _numbers(held.usable)
    return {
        "workers": [_die(die, number) for number, die in dice if die.sides],
        "pits": held.pits,
        "food": [ids[card] for card in mains + sides if facts[card].pits],
        "mains": [ids[card] for card in mains],
        "sides": [ids[card] for card in sides],
        "items": [ids[card] for card in items],
        "uses": {ids[c]: n for c in usable if (n := times_left(state, rules, facts[c].use))},
        "quality": held.quality,
        "appeal": held.appeal,
        "room_for_sides": room_for_sides(state, rules, seat),
        "served": held.served,
        "pitmaster": ids[held.pitmaster] if pitmaster else None,
        "empty_pits": held.pits - held.food,
        "room_for_mains": room_for_mains(state, rules, seat),
        "limits": limits,
        "ages": {ids[card]: age_of(state, card) for card in mains + sides + items + pitmaster},
        "growth_due": growth_due,
    }


def _cards_of(held: Holdings) -> list[int]:
    cards = _numbers(held.mains) + _numbers(held.sides) + _numbers(held.items)
    return cards if held.pitmaster == NO_CARD else [*cards, held.pitmaster]


def served(held: Holdings, ids: Sequence[str], plate: Plate | None = None) -> list[str]:
    """The dishes on a seat's plate, or on one that it might make: mains first, each as taken."""
    chosen = (plate or held.plate).cards
    return [ids[dish] for dish in _numbers(held.mains) + _numbers(held.sides) if has(chosen, dish)]


def score_sheet(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> ScoreSheet:
    """The sheet of a seat in a `state` that has been judged."""
    held, log = state.holdings[seat], with_room(Log, log_room(rules))
    score_plate(state.copy(), rules, log, seat)
    scored = [line for line in lines_of(log) if line.amount or line.cause == Source.FOOD]
    groups = [[line] for line in scored if line.cause != Source.SHIELD]
    groups.append([line for line in scored if line.cause == Source.SHIELD])
    groups = sorted(filter(None, groups), key=lambda group: group[0].cause)
    lines = [_score_line(group, rules, ids) for group in groups]
    cards = [*(ids[card] for card in _cards_of(held)), None]
    lines.sort(key=lambda line: cards.index(line["card"]))
    return ScoreSheet(seat=seat, plate=served(held, ids), lines=lines, total=held.score.total)


def _score_line(lines: Sequence[Line], rules: Rules, ids: Sequence[str]) -> ScoreLine:
    first = lines[0]
    card = rules.skills[first.skill].card if first.cause == Source.ITEMS else first.card
    return ScoreLine(
        source=word_for(Source, first.cause),
        points=sum(line.amount for line in lines),
        card=None if card == NO_CARD else ids[card],
        against=first.seat if first.cause == Source.CLASHES else None,
        skills=firings(lines, rules, ids),
    )


def _die(die: Die, number: int) -> DieView:
    return {
        "die": number,
        "seat": die.seat,
        "sides": die.sides,
        "guts": is_guts(number),
        "area": _AREAS.get(die.area),
        "shows": die.shows or None,
        "value": die.value or None,
    }


def _dice_in(state: State, area: int) -> list[int]:
    there = state.areas[area]
    return [die for die in there.dice[: there.count] if state.dice[die].area == area]


def _numbers(cards: Cards) -> list[int]:
    return cards.cards[: cards.count]
