"""BBQP as fixed-length numbers, for learning agents."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import compiled, inner_rule, rule
from asobiba.core.moves import move_of
from asobiba.games.bbqp.cards.model import Area, CardSet, Effect, Kind, Measure, Moment
from asobiba.games.bbqp.rules.facts import (
    NO_CARD,
    NO_SKILL,
    CardBits,
    Market,
    Rules,
    has,
    next_card,
    toggle,
)
from asobiba.games.bbqp.rules.skills.counts import age_of
from asobiba.games.bbqp.rules.skills.run import times_left
from asobiba.games.bbqp.rules.state import (
    DICE_A_SEAT,
    NO_DIE,
    UNPLACED,
    Due,
    Phase,
    State,
    Verb,
    add,
    first_die,
    put,
)

Numbers = NDArray[np.float32]
Gauges = NDArray[np.int64]
"""A row for each of a seat's last numbers: its `Gauge`, its card and its skill."""

_AREAS = [area.name.lower() for area in Area]
_DUES = tuple(map(int, (Due.WORKER, Due.AREA, Due.EFFECT, Due.PLATES, Due.GUTS, Due.KEEP)))
_TABLE = (
    *("round", "stock"),
    *(f"due.{Due(due).name.lower()}" for due in _DUES),
    *(f"step.{area}" for area in _AREAS),
)
_SEAT = ("start_player", "pits", "food", "quality", "appeal")
_DIE = ("sides", "shows", "value", "place", "in_play", *(f"area.{area}" for area in _AREAS))
_TABLE_SIZE, _SEAT_SIZE, _DIE_SIZE = len(_TABLE), len(_SEAT), len(_DIE)


class Gauge(IntEnum):
    """What can vary about a card that is held."""

    LEFT = 0
    AGE = 1
    GROWTH = 2


class BbqpEncoding:
    def __init__(self, rules: Rules, cards: CardSet) -> None:
        self._rules, self._cards = rules, cards.cards
        self._number_of = {card.id: number for number, card in enumerate(cards.cards)}
        gauges = dict(self._gauges())
        self._gauge_names = list(gauges)
        self.gauges: Gauges = np.array(list(gauges.values()), np.int64).reshape(-1, 3)

    def moves(self) -> Iterator[int]:
        plain = Verb.TAKE_PIT, Verb.TEND, Verb.APPEAL, Verb.SERVE, Verb.GUTS, Verb.PASS, Verb.KEEP
        cards = list(enumerate(self._rules.cards[: self._rules.card_count]))
        arguments = {
            Verb.ROLL: [4, 6, 8, 12],
            Verb.PLACE: list(range(len(Area))),
            **{verb: [0] for verb in plain},
            Verb.TAKE: [n for n, card in cards if card.kind != Kind.PITMASTER],
            Verb.PLATE: [n for n, card in cards if card.kind in (Kind.MAIN, Kind.SIDE)],
            Verb.USE: [n for n, card in cards if card.use != NO_SKILL],
        }
        return (move_of(0, verb, it) for verb, each in arguments.items() for it in each)

    def names(self) -> tuple[list[str], list[str]]:
        ids = list(self._number_of)
        dice = [f"die{n}.{name}" for n in range(_most_dice(self._rules)) for name in _DIE]
        return (
            [*_TABLE, *(f"{place}.{card}" for place in ("market", "plate") for card in ids)],
            [*_SEAT, *dice, *(f"holds.{card}" for card in ids), *self._gauge_names],
        )

    def write(self, view: Any, numbers: Numbers) -> None:
        encode(self._as_viewed(view), self._rules, view["seat"] or 0, self.gauges, numbers)

    def _gauges(self) -> Iterator[tuple[str, tuple[Gauge, int, int]]]:
        """Every item's uses. Then each other limit, age and growth that can vary."""
        for number, card in enumerate(self._cards):
            if card.kind == Kind.ITEM:
                yield f"uses.{card.id}", (Gauge.LEFT, number, self._rules.cards[number].use)
        for number, card in enumerate(self._cards):
            first = self._rules.cards[number].first_skill
            for nth, skill in enumerate(card.skills):
                if skill.limit and (skill.when != Moment.USE or card.kind != Kind.ITEM):
                    yield f"limit.{card.id}.{nth}", (Gauge.LEFT, number, first + nth)
            if any(count.measure == Measure.AGE for skill in card.skills for count in skill.counts):
                yield f"age.{card.id}", (Gauge.AGE, number, first)
            growing = [skill for skill in card.skills if skill.effect == Effect.UPGRADE_DIE]
            if any(skill.when != Moment.TAKE or skill.counts for skill in growing):
                yield f"growth_due.{card.id}", (Gauge.GROWTH, number, first)

    def _as_viewed(self, view: Any) -> State:
        """A state with all that `encode` reads, from a `BbqpView`."""
        state = State(phase=Phase[view["phase"].upper()], due=Due[view["due"].upper()])
        state.round, state.stock = view["round"], view["stock"]
        state.start_player = view["start_player"]
        state.die = NO_DIE if view["die"] is None else view["die"]
        state.step = _AREAS.index(view["step"]) if view["step"] else 0
        for market, cards in view["markets"].items():
            for card in cards:
                add(state.markets[Market[market.upper()]], self._number_of[card])
        for card in view["plate"] or ():
            toggle(state.holdings[view["seat"]].plate.cards, self._number_of[card])
        for seat, shown in enumerate(view["pitmasters"]):
            self._hold(state, seat, shown)
        for area, dice in view["areas"].items():
            for die in dice:
                put(state, die, _AREAS.index(area))
        return state

    def _hold(self, state: State, seat: int, shown: Any) -> None:
        held, rules = state.holdings[seat], self._rules
        held.pits, held.food = shown["pits"], shown["pits"] - shown["empty_pits"]
        held.quality, held.appeal = shown["quality"], shown["appeal"]
        for worker in shown["workers"]:
            die = state.dice[worker["die"]]
            die.sides, die.area = worker["sides"], UNPLACED
            die.shows, die.value = worker["shows"] or 0, worker["value"] or 0
        for card, age in shown["ages"].items():
            number = self._number_of[card]
            toggle(held.cards, number)
            state.taken_in[number] = state.round - age + 1
            first = rules.cards[number].first_skill
            for skill, left in enumerate(shown["limits"].get(card, ()), first):
                state.spent[skill] = rules.skills[skill].limit - (left or 0)
            if card in shown["growth_due"]:
                state.growth_due[first] = shown["growth_due"][card]


@compiled
def encode(state: State, rules: Rules, viewer: int, gauges: Gauges, numbers: Numbers) -> None:
    """Write what `viewer` may know: the table, then each seat clockwise from its own."""
    for at in range(len(numbers)):
        numbers[at] = 0
    numbers[0] = state.round / rules.rounds
    numbers[1] = state.stock / 16
    for index in range(len(_DUES)):
        numbers[2 + index] = state.due == _DUES[index]
    if state.phase == Phase.RESOLVING:
        numbers[2 + len(_DUES) + state.step] = 1
    for market in range(len(state.markets)):
        for index in range(state.markets[market].count):
            numbers[_TABLE_SIZE + state.markets[market].cards[index]] = 1
    _mark(state.holdings[viewer].plate.cards, numbers, _TABLE_SIZE + rules.card_count)
    at = _TABLE_SIZE + 2 * rules.card_count
    for step in range(rules.seats):
        at = _seat(state, rules, (viewer + step) % rules.seats, gauges, numbers, at)


@inner_rule
def _seat(state: State, rules: Rules, seat: int, gauges: Gauges, numbers: Numbers, at: int) -> int:
    """Write a seat's numbers from `at`, and say where they end."""
    held = state.holdings[seat]
    numbers[at] = seat == state.start_player
    numbers[at + 1] = held.pits / 8
    numbers[at + 2] = held.food / 8
    numbers[at + 3] = held.quality / 10
    numbers[at + 4] = held.appeal / 20
    at += _SEAT_SIZE
    cards = at + _most_dice(rules) * _DIE_SIZE
    for die in range(first_die(seat), first_die(seat) + DICE_A_SEAT):
        if state.dice[die].sides:
            _die(state, die, numbers, at)
            at += _DIE_SIZE
    _mark(held.cards, numbers, cards)
    at = cards + rules.card_count
    for row in range(len(gauges)):
        gauge, card, skill = gauges[row, 0], gauges[row, 1], gauges[row, 2]
        if skill != NO_SKILL and has(held.cards, card):
            numbers[at + row] = _reading(state, rules, gauge, card, skill)
    return at + len(gauges)


@inner_rule
def _die(state: State, number: int, numbers: Numbers, at: int) -> None:
    die = state.dice[number]
    numbers[at] = die.sides / 12
    numbers[at + 1] = die.shows / 12
    numbers[at + 2] = die.value / 12
    numbers[at + 4] = number == state.die
    if die.area != UNPLACED:
        numbers[at + 5 + die.area] = 1
        there = state.areas[die.area]
        for index in range(there.count):
            if state.dice[there.dice[index]].area == die.area:  # it has not moved on to Appeal
                numbers[at + 3] += 1 / 8
            if there.dice[index] == number:
                break


@inner_rule
def _mark(cards: CardBits, numbers: Numbers, at: int) -> None:
    card = next_card(cards, NO_CARD)
    while card != NO_CARD:
        numbers[at + card] = 1
        card = next_card(cards, card)


@rule
def _reading(state: State, rules: Rules, gauge: int, card: int, skill: int) -> float:
    if gauge == Gauge.LEFT:
        return times_left(state, rules, skill) / 4
    if gauge == Gauge.AGE:
        return age_of(state, card) / 8
    growth = 0
    for number in range(skill, skill + rules.cards[card].skill_count):
        growth += state.growth_due[number]
    return growth / 4


@rule
def _most_dice(rules: Rules) -> int:
    return rules.worker_count + (rules.ideas.guts_die > 0)
