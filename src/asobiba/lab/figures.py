"""The figures on which set-ups are compared."""

from typing import Any

from asobiba.core.language import _
from asobiba.core.levels import LEVEL_NAMES, Strength, parse_level
from asobiba.lab.games import Figure, lab_of
from asobiba.lab.plan import Plan
from asobiba.render.setup_text import bot_name


def skill_plan(plan: Plan) -> Plan:
    """The plan's best bot, alone at a table of the level below. How it fares is skill's weight."""
    best = max([*plan.bots, "easy"], key=lambda name: parse_level(name).strength)
    below = LEVEL_NAMES[max(parse_level(best).strength - 1, Strength.RANDOM)]
    return plan.one_against_the_rest(best, below, plan.games)


def figures_of(plan: Plan, sums: Any, of_skill: Any, *, same_seats: bool) -> dict[str, Figure]:
    """Between tables of different sizes, win rates are compared by how far they are from even."""
    lab, outcomes = lab_of(plan.setup), sums.outcomes
    start = lab.scale(plan.setup).start
    one, rest = map(bot_name, skill_plan(plan).names)
    skill = of_skill.outcomes.bots[0].wins
    seats = [each.wins for each in outcomes.seats[: plan.setup.seats]]
    if same_seats:
        wins = {
            f"seat_{seat}": (_("Wins of seat {seat}", seat=seat + 1), ratio)
            for seat, ratio in enumerate(seats)
        }
        wins["skill"] = (
            _("Wins of one “{bot}” bot among “{others}” bots", bot=one, others=rest),
            skill,
        )
        if len(plan.names) > 1:
            for name, bot in zip(plan.names, outcomes.bots, strict=False):
                wins[f"bot_{name}"] = _("Wins of “{bot}” bots", bot=bot_name(name)), bot.wins
    else:
        wins = {
            "first_seat": (_("First seat's wins above even"), seats[0]),
            "last_seat": (_("Last seat's wins above even"), seats[-1]),
            "skill": (
                _("Wins above even of one “{bot}” bot among “{others}” bots", bot=one, others=rest),
                skill,
            ),
        }
    even = 0 if same_seats else 1 / plan.setup.seats
    return {
        **{key: Figure(*each, is_rate=True, offset=-even) for key, each in wins.items()},
        "score": Figure(_("Mean score"), outcomes.score, is_rate=False, offset=start),
        "margin": Figure(_("Winning margin"), outcomes.margin, is_rate=False),
        "close": Figure(_("Close finishes"), outcomes.close, is_rate=True),
        "tied": Figure(_("Ties for the best score"), outcomes.tied, is_rate=True),
        **lab.figures(plan.setup, sums),
    }
