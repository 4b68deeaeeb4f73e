"""Whether the cook-off is as fair and as varied as it means to be, among bots.

python -m benchmarks.cookoff [--seats 4 3] [--games N] [--plan-games N] [--hard-games N] [--jobs N]
"""

import argparse
from dataclasses import replace

from asobiba import Match
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.lab.bbqp.strategies import RestrictedPlay, strategies_of
from asobiba.lab.estimates import rate
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.playtest import playtest
from asobiba.lab.running import Control, completed
from benchmarks.targets import report

UNTUNED_SEED = 2_216
"""The cards' numbers were chosen on other seeds. Change this if you tune on it."""
HARD = "hard:32"


def percent(share):
    return f"{share:.1%}"


def span(shares):
    return f"{percent(min(shares))} to {percent(max(shares))}"


def fairness(result):
    fair, found = 1 / len(result.seats), result.details.measures
    flags = [" ".join([each["flag"], *each["cards"]]) for each in found.flags]
    yield "flags of any kind", ", ".join(flags) or "none", "none", not flags
    pitmasters = {card: each["win_rate"] for card, each in found.pitmasters.items()}
    seats = {f"seat {n}": each.win_rate.value for n, each in enumerate(result.seats, 1)}
    for name, shares, points in (("a pitmaster wins", pitmasters, 3), ("a seat wins", seats, 2)):
        outside = [
            f"{who} {percent(share)}"
            for who, share in shares.items()
            if abs(share - fair) > points / 100
        ]
        figure = ", ".join([span(shares.values()), *outside])
        yield name, figure, f"{percent(fair)} ± {points}", not outside


def tension(result):
    found, tied = result.details.measures, result.details.spread.tied.value
    for number in (4, 5):
        taken = found.mains_by_round[number].taken.value
        yield f"mains of round {number} taken", percent(taken), "35% or more", taken >= 0.35
    crowded = found.tension.crowded_out.value
    yield (
        "dice in Pit stock or a market crowded out",
        percent(crowded),
        "8% or more",
        crowded >= 0.08,
    )
    yield "games with a tie for the best score", percent(tied), "under 10%", tied < 0.1


def plans(plan, games, control):
    """A report plays too few games of each plan to tell 22% from 25%."""
    names = [strategy.name for strategy in strategies_of(plan.setup)]
    committed = replace(plan, games=games * len(names))
    won = completed(RestrictedPlay.rehearsed(committed, control), control).won
    shares = {name: rate(won[at]).value for at, name in enumerate(names)}
    fair = 1 / plan.setup.seats
    low, high = fair - 0.03, fair + 0.07
    sound = [name for name, share in shares.items() if low <= share <= high]
    title = f"plans that win {percent(low)} to {percent(high)}"
    yield title, f"{len(sound)} of {len(names)}: {', '.join(sound)}", "4 or more", len(sound) >= 4
    yield (
        "a plan wins",
        span(shares.values()),
        f"{percent(high)} at most",
        max(shares.values()) <= high,
    )


def skill(plan, hard_games, control):
    fair = 1 / plan.setup.seats
    for bot, rest, games in (("normal", "easy", 2_000), (HARD, "normal", hard_games)):
        won = playtest(plan.one_against_the_rest(bot, rest, games), control).bots[bot].win_rate
        figure = f"{percent(won.value)} ({span([won.low, won.high])})"
        yield (
            f"`{bot}` among `{rest}` wins",
            figure,
            f"clearly over {percent(fair)}",
            won.low > fair,
        )


def figures(seats, arguments):
    control = Control(jobs=arguments.jobs)
    setup = Setup.of(Match("bbqp", seats, COOKOFF.rules, COOKOFF.cards))
    plan = Plan(setup, games=arguments.games, seed=arguments.seed)
    result = playtest(plan, control, details=True)
    yield from fairness(result)
    yield from tension(result)
    yield from plans(result.plan, arguments.plan_games, control)
    yield from skill(result.plan, arguments.hard_games, control)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seats", type=int, nargs="+", default=[4, 3])
    parser.add_argument("--games", type=int, default=20_000, help="of free play")
    parser.add_argument("--plan-games", type=int, default=800, help="of each plan")
    parser.add_argument("--hard-games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=UNTUNED_SEED)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    rows = ((seats, *row) for seats in arguments.seats for row in figures(seats, arguments))
    report(["seats", "figure", "measured", "target"], rows)


if __name__ == "__main__":
    main()
