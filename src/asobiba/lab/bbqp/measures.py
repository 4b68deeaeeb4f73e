"""From BBQP's sums to its results."""

from collections.abc import Callable, Iterable

from asobiba.core.structs import Array
from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.state import Source
from asobiba.lab.bbqp import counting
from asobiba.lab.bbqp.cards import card_results
from asobiba.lab.bbqp.counting import Sums, effects_named
from asobiba.lab.bbqp.results import (
    Areas,
    BbqpMeasures,
    ByArea,
    Dice,
    MainsOfRound,
    Plates,
    Quality,
)
from asobiba.lab.bbqp.trials import Worths
from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.plan import Setup
from asobiba.lab.sums import Ratio

Estimator = Callable[[Ratio], Estimate | None]


def measures(setup: Setup, sums: Sums, of_cards: Worths, of_areas: Worths) -> BbqpMeasures:
    rounds = range(1, setup.rules["rounds"] + 1)
    effects = effects_named(setup.cards)
    return BbqpMeasures(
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
        cards=card_results(setup, sums, of_cards),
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


def _by_area(sums: counting.ByArea, estimator: Estimator, areas: Iterable[int] = Area) -> ByArea:
    return {word_for(Area, area): estimator(sums.areas[area]) for area in areas}


def _counted(
    ratios: Array[Ratio], estimator: Estimator, first: int = 0
) -> dict[int, Estimate | None]:
    return {key: estimator(ratio) for key, ratio in enumerate(ratios, first) if ratio.games}
