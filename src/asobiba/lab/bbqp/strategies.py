"""Ways to win, measured by restricted play (Jaffe and others, 2012).

One seat commits to a strategy, and the others play freely. The committed seat is `normal` with a
price on its aim: it gives up that many points for a step towards it, and otherwise plays its best.
A flat ban would do worse than a person with the same aim, who takes another main rather than none.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from typing import Annotated, NamedTuple, Self

import numpy as np

from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.board import SIZES, quality_expected
from asobiba.games.bbqp.cards.model import MAX_SUITS, Area, Card, Effect, Kind
from asobiba.games.bbqp.rules.facts import Market, Rules, has
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.ideas import grows_on_appeal, guts_of
from asobiba.games.bbqp.rules.resolving import die_bonus, quality_untended
from asobiba.games.bbqp.rules.scoring import combo_points
from asobiba.games.bbqp.rules.state import (
    UNROLLED,
    Die,
    Due,
    State,
    first_die,
    mains_of,
    one_of,
    place_of,
)
from asobiba.lab.batches import Games
from asobiba.lab.bbqp.bench import FIRST_CARD, SAME_SUIT, BbqpBench, BbqpWork, Leanings
from asobiba.lab.bbqp.loop import Pause
from asobiba.lab.estimates import Estimate, rate
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Control, Stop, completed
from asobiba.lab.sums import Ratio, added, count_if

MOST_TAGS = 12
"""The commonest are tried, as all the strategies share a fixed number of games."""
MOST_STRATEGIES = MAX_SUITS + MOST_TAGS + 5
_GAMES_A_BATCH = 100

AIM = 2 / 3
"""The share of its games in which a committed seat should end up following its strategy."""
_REHEARSALS = 3
_FIRST_STEP = 1.8
"""Each later step is the root of the last, so prices end within a factor of three."""
_GAMES_A_REHEARSED_GAME = 5
_FEWEST_REHEARSED = 8
"""Games of each strategy in a rehearsal. With fewer, the prices stay as they are."""

# The points that a committed seat will give up for each step towards its aim, before rehearsal.
_FOR_A_MAIN = 0.9
_FOR_A_SIDE = 0.2
_FOR_A_CARD = 0.6
_FOR_AN_ITEM = 0.4
_FOR_A_COUNTER = 1.0
_FOR_A_DIE = 0.5

_SAFE_APPEAL = 2
"""With this lead, a seat that means to be judged first need not add to it."""

_Amount = Callable[[State, Rules, int], int]
Urge = Callable[[State, Rules], dict[Area, float]]
"""The points to add for placing the die in hand, in the areas where that serves the aim."""


class Strategy(NamedTuple):
    name: str
    """`suit:beef`, `tag:smoked`, `variety`, `quality`, `appeal`, `growth` or `items`."""
    followed: Callable[[State, Rules, int], bool]
    """Whether a seat ended a game as one that has this aim would wish to."""
    leanings: Leanings
    urge: Urge | None = None


def strategies_of(setup: Setup) -> list[Strategy]:
    """Those that the set-up has the cards for."""
    rules: Rules = setup.opening.rules
    cards = dict(_on_offer(setup))
    mains = [card for card in cards.values() if card.kind == Kind.MAIN]
    suits = [suit for suit in setup.cards.suits if any(main.suit == suit for main in mains)]

    def paying(price: Callable[[Card], float]) -> Leanings:
        leanings = np.zeros(FIRST_CARD + rules.card_count)
        for number, card in cards.items():
            leanings[FIRST_CARD + number] = price(card)
        return leanings

    def of_suit(suit: str) -> Strategy:
        followed = partial(_is_built_on, setup.cards.suits.index(suit))
        return Strategy(f"suit:{suit}", followed, paying(partial(_price_for_suit, suit)))

    def collecting(name: str, wanted: Callable[[Card], bool], price: float) -> Strategy:
        held = partial(_cards_held, [number for number, card in cards.items() if wanted(card)])
        return Strategy(name, partial(_has_most, held), paying(wanted) * price)

    def of_tag(tag: str) -> Strategy:
        return collecting(f"tag:{tag}", lambda card: tag in card.tags, _FOR_A_CARD)

    def gaining(name: str, amount: _Amount, urge: Urge, *effects: Effect) -> Strategy:
        leanings = paying(partial(_gives, effects)) * _FOR_AN_ITEM
        return Strategy(name, partial(_has_most, amount), leanings, urge)

    tags = Counter(tag for card in cards.values() for tag in card.tags)
    found = [*map(of_suit, suits), *(of_tag(tag) for tag, _ in tags.most_common(MOST_TAGS))]
    more_mains = any(_gives((Effect.EXTRA_MAIN,), card) for card in cards.values())
    if len(suits) > 1 and (rules.plate_mains > 1 or more_mains):
        varied = paying(partial(_gives, (Effect.EXTRA_MAIN,))) * _FOR_A_CARD
        varied[SAME_SUIT] = -_FOR_A_MAIN
        found.append(Strategy("variety", _is_varied, varied))
    found += [
        gaining("quality", _quality, _to_tend, Effect.GAIN_GOOD, Effect.AUTO_TEND),
        gaining("appeal", _appeal, _to_lead_in_appeal, Effect.GAIN_APPEAL),
        gaining("growth", _sides_of_workers, _to_grow_early, Effect.UPGRADE_DIE),
    ]
    if any(card.kind == Kind.ITEM for card in cards.values()):
        found.append(collecting("items", lambda card: card.kind == Kind.ITEM, _FOR_AN_ITEM))
    return found


def _on_offer(setup: Setup) -> Iterator[tuple[int, Card]]:
    """The cards that a market can show, with their numbers."""
    rules: Rules = setup.opening.rules
    for number, card in enumerate(setup.cards.cards):
        is_dealt = card.kind == Kind.PITMASTER
        if not is_dealt and card.round <= rules.rounds and rules.market_sizes[Market(card.kind)]:
            yield number, card


def _price_for_suit(suit: str, card: Card) -> float:
    if card.kind == Kind.MAIN:
        return _FOR_A_MAIN * (card.suit == suit)
    return _FOR_A_SIDE * (dict(card.combo).get(suit, 0) > 0)


def _gives(effects: tuple[Effect, ...], card: Card) -> bool:
    """Whether it brings its owner one of these, and not as a cost."""
    return any(
        skill.effect in effects and not skill.for_rivals and min((skill.amount, *skill.ladder)) >= 0
        for skill in card.skills
    )


def _is_built_on(suit: int, state: State, rules: Rules, seat: int) -> bool:
    """At least half of the plate is mains of the suit, and sides that pay a combo for them."""
    held = state.holdings[seat]
    plate = held.plate
    if not (mains := mains_of(plate.suits, suit)):
        return False
    sides = sum(
        has(plate.cards, side) and combo_points(rules, side, one_of(suit)) > 0
        for side in held.sides.cards[: held.sides.count]
    )
    return 2 * (mains + sides) >= plate.mains + plate.sides


def _is_varied(state: State, rules: Rules, seat: int) -> bool:
    plate = state.holdings[seat].plate
    suits = sum(mains_of(plate.suits, suit) > 0 for suit in range(rules.suit_count))
    return suits == plate.mains > 1


def _has_most(amount: _Amount, state: State, rules: Rules, seat: int) -> bool:
    """Alone, or with one other seat."""
    amounts = [amount(state, rules, each) for each in range(rules.seats)]
    return amounts[seat] == max(amounts) and amounts.count(amounts[seat]) <= 2


def _cards_held(cards: list[int], state: State, rules: Rules, seat: int) -> int:
    held = state.holdings[seat].cards
    return sum(has(held, card) for card in cards)


def _quality(state: State, rules: Rules, seat: int) -> int:
    return state.holdings[seat].quality


def _appeal(state: State, rules: Rules, seat: int) -> int:
    return state.holdings[seat].appeal


def _sides_of_workers(state: State, rules: Rules, seat: int) -> int:
    first = first_die(seat)
    return sum(die.sides for die in state.dice[first : first + rules.worker_count])


def _to_tend(state: State, rules: Rules) -> dict[Area, float]:
    """For a good counter that the seat has not made sure of yet. It avoids bad ones anyway."""
    seat = state.turn
    bonus = die_bonus(state, rules, seat, Area.PIT)

    def counters(die: Die) -> float:
        if die.shows == UNROLLED:
            return quality_expected(rules, die.sides, bonus)
        return quality_for(rules, die.shows + bonus)

    dice = state.dice[first_die(seat) : first_die(seat) + rules.worker_count]
    if not state.holdings[seat].food and all(die.area != Area.MAIN for die in dice):
        return {Area.MAIN: _FOR_A_COUNTER / 2}  # there is nothing to tend yet
    tending = [counters(die) for die in dice if die.area == Area.PIT]
    so_far = max(0, quality_untended(state, rules, seat), *tending)
    return {Area.PIT: _FOR_A_COUNTER * max(counters(state.dice[state.die]) - so_far, 0)}


def _to_lead_in_appeal(state: State, rules: Rules) -> dict[Area, float]:
    appeal = [held.appeal for held in state.holdings[: rules.seats]]
    there = state.areas[Area.APPEAL]
    for die in there.dice[: there.count]:
        appeal[state.dice[die].seat] += 1
    lead = appeal.pop(state.turn) - max(appeal)
    return {Area.APPEAL: _FOR_A_DIE * (lead < _SAFE_APPEAL)}


def _to_grow_early(state: State, rules: Rules) -> dict[Area, float]:
    """A larger die is of use only in the rounds that are left."""
    price = _FOR_A_DIE * (rules.rounds - state.round) / max(rules.rounds - 1, 1)
    die = state.dice[state.die]
    if die.sides == SIZES[-1]:
        return {}
    if grows_on_appeal(rules, state.die):
        return {Area.APPEAL: price}
    may_succeed = die.shows == UNROLLED or die.shows > rules.bad_up_to
    return dict.fromkeys((Area.SIDE, Area.ITEM), price * may_succeed)


class Commitments(Struct):
    """By strategy, the games that the committed seat won, and those in which it followed it."""

    won: Annotated[Array[Ratio], MOST_STRATEGIES]
    followed: Annotated[Array[Ratio], MOST_STRATEGIES]


@dataclass(frozen=True)
class RestrictedPlay(BbqpWork):
    """The strategies take turns at the plan's games. They share luck, and each tries every seat."""

    firmness: tuple[float, ...]
    """By strategy, what its prices are multiplied by."""

    batch_size = _GAMES_A_BATCH

    @classmethod
    def rehearsed(cls, plan: Plan, control: Control) -> Self:
        """With each strategy just firm enough to be followed `AIM` of the time, if it can be.

        Too soft a seat has not committed, and too firm a one throws points away for nothing.
        """
        count = len(strategies_of(plan.setup))
        firmness, step = np.ones(count), _FIRST_STEP
        games = plan.games // _GAMES_A_REHEARSED_GAME // _REHEARSALS
        for number in range(_REHEARSALS if games >= count * _FEWEST_REHEARSED else 0):
            its_plan = replace(plan, games=games).reseeded(f"rehearsal {number}")
            followed = completed(cls(its_plan, tuple(firmness)), control).followed[:count]
            firmness *= [step if each.top < AIM * each.bottom else 1 / step for each in followed]
            step = sqrt(step)
        return cls(plan, tuple(firmness))

    def warm(self) -> None:
        Games(BbqpBench, replace(self.plan, bots=("normal",))).warm()

    def play(self, games: range, stop: Stop) -> Commitments:
        strategies, sums = strategies_of(self.plan.setup), Commitments()
        bench = BbqpBench(replace(self.plan, bots=("normal",)), measuring=False, stop=stop)
        for turn in games:
            game, at = divmod(turn, len(strategies))
            seat, strategy = game % bench.rules.seats, strategies[at]
            _play_committed(bench, game, seat, strategy, self.firmness[at])
            count_if(sums.won[at], game, bool(bench.batch.won[seat]))
            count_if(sums.followed[at], game, strategy.followed(bench.state, bench.rules, seat))
        return sums

    def merged(self, one: Commitments, other: Commitments) -> Commitments:
        return added(one, other)


def _play_committed(
    bench: BbqpBench, game: int, seat: int, strategy: Strategy, firmness: float
) -> None:
    state, rules = bench.state, bench.rules
    leanings = bench.leanings + firmness * strategy.leanings
    bench.lean(slice(None), bench.leanings)
    bench.lean(seat, leanings)
    if strategy.urge is None:
        bench.play(range(game, game + 1))
        return
    areas = bench.style_of(seat).areas
    usual = areas[:]
    for _ in bench.rounds_of(game):
        for worker in range(rules.worker_count):
            turn = place_of(state, rules, seat) + worker * rules.seats
            bench.pause_at(Pause(round=state.round, due=Due.AREA, at=turn))
            bench.carry_on()
            prices = strategy.urge(state, rules)
            for area in Area:
                areas[area] = usual[area] + firmness * prices.get(area, 0)
        if state.dice[guts_of(seat)].sides:  # it is no worker, so it has no part in the aim
            bench.pause_at(Pause(round=state.round, due=Due.GUTS, at=turn + rules.seats))
            bench.carry_on()
            bench.lean(seat, leanings)


@dataclass(frozen=True)
class StrategyResult:
    name: str
    win_rate: Estimate | None
    """Of a seat that commits to it, whether or not it then manages to follow it."""
    followed: Estimate | None
    """The games in which that seat does."""
    share: Estimate | None
    """Winners of free games who follow it. One may follow several."""


def strategy_results(
    setup: Setup, committed: Commitments, winners_followed: Array[Ratio]
) -> list[StrategyResult]:
    columns = committed.won, committed.followed, winners_followed
    return [
        StrategyResult(strategy.name, *(rate(column[at]) for column in columns))
        for at, strategy in enumerate(strategies_of(setup))
    ]
