"""The lines under a report's title, which say what was played."""

from collections.abc import Sequence

from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.lab.plan import Plan
from asobiba.render.setup_text import bot_name, house_rules


def run_facts(games: int, bots: Sequence[str], seed: int) -> list[tuple[str, str]]:
    return [
        (_("Games played"), f"{games:,}"),
        (_("Bots"), listed(map(bot_name, bots))),
        (_("Seed"), str(seed)),
    ]


def plan_facts(plan: Plan, games: int) -> list[tuple[str, str]]:
    setup = plan.setup
    changes = house_rules(setup.game, setup.seats, setup.rules)
    return [
        (_("Number of players"), str(setup.seats)),
        *run_facts(games, plan.bots, plan.seed),
        *(changes or [(_("Rules"), _("No option changed"))]),
    ]
