"""`asobiba solve`: a game's exact value and strategy."""

import os
from typing import Annotated

import typer

from asobiba.cli.common import JsonOption, LangOption, language_of, noting_compiles, print_json
from asobiba.cli.setup import PresetOption, RuleOption, RulesOption, read_setup
from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _, speaking

_MOST_THREADS = 5
"""The default rules are solved in as many parts."""


def solve(
    game: Annotated[str, typer.Argument(metavar="GAME", help="jack.")],
    seats: Annotated[int, typer.Option("--seats", help="Only 2 can be solved.")] = 2,
    rule: RuleOption = None,
    rules: RulesOption = None,
    preset: PresetOption = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Solve Black Company Jack for two seats: who is ahead, and when to hit."""
    from asobiba.games.jack.solver.solution import solve as solve_jack
    from asobiba.render.jack.solution import solution_document, solution_report

    with speaking(language_of(lang)):
        if game != "jack" or seats != 2:
            raise InvalidSetup(_("Only jack with 2 seats can be solved exactly."))
        setup = read_setup(game, seats, rule, rules, preset=preset)
        with noting_compiles():
            solution = solve_jack(setup.rules, threads=min(os.cpu_count() or 1, _MOST_THREADS))
        if as_json:
            print_json(solution_document(solution))
        else:
            from rich.console import Console

            Console(highlight=False, markup=False).print(solution_report(solution))
