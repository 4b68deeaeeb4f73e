"""What a playtest of BBQP found, worked out from its sums.

Rounds count from 1. An estimate is None where nothing was counted.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from asobiba.core.structs import Array
from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.state import Source
from asobiba.games.bbqp.shown.events import AreaWord, SourceWord
from asobiba.lab.bbqp.balance import Balance, balance
from asobiba.lab.bbqp.counting import AreaSums, Sums, effects_named
from asobiba.lab.bbqp.strategies import Commitments, StrategyResult, strategy_results
from asobiba.lab.bbqp.tension import Tension, Watched, tension
from asobiba.lab.bbqp.trials import Worths
from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.plan import Setup
from asobiba.lab.sums import Ratio

ByArea = dict[AreaWord, Estimate | None]

Estimator = Callable[[Ratio], Estimate | None]


@dataclass(frozen=True)
class MainsOfRound:
    taken: Estimate | None
    served: Estimate | None
    worth: Estimate | None


@dataclass(frozen=True)
class Areas:
    use: ByArea
    """Each area's share of the dice placed."""
    use_by_round: dict[int, ByArea]
    use_by_value: dict[int, ByArea]
    """By what the die showed, with 12 for more. Empty if dice are placed before they are rolled."""
    shut_out: ByArea
    """The dice there that others crowded out. Only stock, main, side and item."""
    worth: ByArea
    """The points that a seat gains when one die is made to go there, against its bot's choice."""
    worth_by_round: dict[int, ByArea]
    took_pit: Estimate | None
    """Seats that took a pit from the stock."""
    winner_took_pit: Estimate | None


@dataclass(frozen=True)
class Dice:
    sides_by_round: dict[int, Estimate | None]
    """The mean size of the dice placed."""
    growths: Estimate | None
    """For a seat in a game."""
    pip_worth: Estimate | None
    """What one pip more on one roll adds to a seat's lead over the others' mean score."""
    success_by_value: dict[int, Estimate | None]
    """Dice in stock, main, side or item that took something, by value, with 12 for more."""
    success_by_turn: dict[int, Estimate | None]
    """The same, for a seat's first die of a round (1), its second, and so on."""


@dataclass(frozen=True)
class Quality:
    good: Estimate | None
    """Counters gained by a seat in a game, as is the next."""
    bad: Estimate | None
    cancelled: Estimate | None
    """The share of all counters that cancel each other."""
    untended: Estimate | None
    """Rounds in a game in which a seat paid the untended penalty."""


@dataclass(frozen=True)
class Plates:
    sources: dict[SourceWord, Estimate | None]
    """Where a seat's points come from."""
    source_decides: dict[SourceWord, Estimate | None]
    """Games whose plates would have another winner without that part of the score."""
    appeal_decides: Estimate | None
    """Games whose plates would have another winner if the rounds had given nobody any appeal."""
    no_main: Estimate | None
    clashed: Estimate | None
    """Plates with a clash that cost points, before any shield."""
    clashes_by_place: list[Estimate | None]
    """Points lost, by place in the judging."""


@dataclass(frozen=True)
class BbqpMeasures(Balance):
    plates: Plates
    areas: Areas
    dice: Dice
    quality: Quality
    mains_by_round: dict[int, MainsOfRound]
    winning_suits: dict[str, Estimate | None]
    """Winners who served that suit."""
    winning_effects: dict[str, Estimate | None]
    """Winners who held a card with that effect, for the effects that the set has."""
    strategies: list[StrategyResult]
    tension: Tension


def measures(
    setup: Setup,
    sums: Sums,
    of_cards: Worths,
    of_areas: Worths,
    of_balance: Sequence[Any] = (),
    committed: Commitments | None = None,
    watched: Watched | None = None,
) -> BbqpMeasures:
    """`of_balance` is what the `balance_trials` after the cards' own gave."""
    rounds = range(1, setup.rules["rounds"] + 1)
    effects, watched = effects_named(setup.cards), watched or Watched()
    return BbqpMeasures(
        **vars(balance(setup, sums, [of_cards, *of_balance])),
        plates=_plates(sums, setup.seats),
        areas=_areas(sums, of_areas, rounds),
        dice=Dice(
            sides_by_round=_counted(sums.sides_by_round, mean),
            growths=mean(sums.growths),
            pip_worth=mean(sums.pip_worth),
            success_by_value=_counted(sums.success_by_value, rate),
            success_by_turn=_counted(sums.success_by_turn, rate, first=1),
        ),
        quality=Quality(mean(sums.good), mean(sums.bad), rate(sums.cancelled), mean(sums.untended)),
        mains_by_round={
            number: MainsOfRound(
                taken=rate(sums.mains_by_round[number].taken),
                served=rate(sums.mains_by_round[number].served),
                worth=mean(of_cards.mains_by_round[number]),
            )
            for number in rounds
        },
        winning_suits=dict(zip(setup.cards.suits, map(rate, sums.winning_suits), strict=False)),
        winning_effects={
            effect: rate(sums.winning_effects[at]) for at, effect in enumerate(effects)
        },
        strategies=strategy_results(setup, committed or Commitments(), watched.winners_followed),
        tension=tension(watched, sums.shut_out_anywhere, len(rounds)),
    )


def _plates(sums: Sums, seats: int) -> Plates:
    return Plates(
        sources={word_for(Source, each): mean(sums.sources[each]) for each in Source},
        source_decides={word_for(Source, each): rate(sums.source_decides[each]) for each in Source},
        appeal_decides=rate(sums.appeal_decides),
        no_main=rate(sums.no_main),
        clashed=rate(sums.clashed),
        clashes_by_place=[mean(each) for each in sums.clashes_by_place[:seats]],
    )


def _areas(sums: Sums, worths: Worths, rounds: range) -> Areas:
    return Areas(
        use=_by_area(sums.use, rate),
        use_by_round={number: _by_area(sums.use_by_round[number], rate) for number in rounds},
        use_by_value={
            value: _by_area(each, rate)
            for value, each in enumerate(sums.use_by_value)
            if each.areas[0].games
        },
        shut_out=_by_area(sums.shut_out, rate, range(Area.PIT)),
        worth=_by_area(worths.areas, mean),
        worth_by_round={number: _by_area(worths.areas_by_round[number], mean) for number in rounds},
        took_pit=rate(sums.took_pit),
        winner_took_pit=rate(sums.winner_took_pit),
    )


def _by_area(sums: AreaSums, estimator: Estimator, areas: Iterable[int] = Area) -> ByArea:
    return {word_for(Area, area): estimator(sums.areas[area]) for area in areas}


def _counted(
    ratios: Array[Ratio], estimator: Estimator, first: int = 0
) -> dict[int, Estimate | None]:
    return {key: estimator(ratio) for key, ratio in enumerate(ratios, first) if ratio.games}
