"""`asobiba findings`: the figures behind the findings pages."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.cli.lab_common import ClusterOption, JobsOption, controlled, print_table
from asobiba.cli.outputs import ForceOption, Output
from asobiba.cli.setup import GameArgument
from asobiba.core.language import _, speaking
from asobiba.games import GAME_IDS

if TYPE_CHECKING:
    from asobiba.lab.findings.answers import Check, Claim

app = typer.Typer(
    help="The figures behind the answers to the authors' questions.", no_args_is_help=True
)


@app.command()
def regenerate(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="Default: both games.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Keep the experiments that are done and up to date.")
    ] = False,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--folder",
            exists=True,
            file_okay=False,
            help="Where to write. Default: the package's own figures, which the pages show.",
        ),
    ] = None,
    force: ForceOption = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    lang: LangOption = None,
) -> None:
    """Measure every figure on the findings pages. Each experiment is saved as it ends."""
    from asobiba.lab.findings.games import study_of
    from asobiba.lab.findings.store import is_figures
    from asobiba.lab.findings.study import FIGURES
    from asobiba.lab.findings.study import regenerate as regenerate_study

    with speaking(language_of(lang)):
        studies = [study_of(game) for game in games or GAME_IDS]
        files = [Output(each.file(folder or FIGURES), force, is_figures).path for each in studies]
        with controlled(jobs, cluster) as control:
            for study, file in zip(studies, files, strict=True):
                for experiment in regenerate_study(study, file, control, resume=resume):
                    print(study.game, experiment.id, file=sys.stderr)
        for file in files:
            print(_("Wrote the figures to {name}.", name=file))


@app.command()
def repeat(
    game: GameArgument,
    questions: Annotated[
        list[str],
        typer.Argument(metavar="QUESTION...", help="As named on the page, such as seats."),
    ],
    seed: Annotated[int, typer.Option("--seed", help="0 gives the page's own figures.")] = 1,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Play the games behind some findings on new seeds, and compare with the page's intervals."""
    from asobiba.lab.findings.games import study_of
    from asobiba.lab.findings.store import Store
    from asobiba.lab.findings.study import repeat as repeat_questions

    with speaking(language_of(lang)):
        study = study_of(game)
        with controlled(jobs, cluster) as control:
            found = repeat_questions(study, Store.load(study.file()), questions, seed, control)
        if as_json:
            print_json({name: list(map(_document, checks)) for name, checks in found.items()})
        else:
            _print({_(study.question(name).title): checks for name, checks in found.items()})


def _document(check: "Check") -> dict[str, object]:
    stored, repeated = (
        each and asdict(each) for each in (check.first.estimate, check.second.estimate)
    )
    return {
        "title": check.first.title,
        "stored": stored,
        "repeated": repeated,
        "inside": check.is_inside,
        "differs": check.differs,
    }


def _print(found: Mapping[str, Sequence["Check"]]) -> None:
    for question, checks in found.items():
        rows = [
            [each.first.title, _claim_text(each.first), _claim_text(each.second), _outcome(each)]
            for each in checks
        ]
        print(question)
        print_table(["", _("On the page"), _("Repeated"), ""], rows)
    print(_("A repeat has luck of its own, so about one figure in six falls outside by chance."))


def _claim_text(claim: "Claim") -> str:
    if claim.reading is None:
        return claim.text
    return _("{figure} ({interval})", figure=claim.text, interval=claim.reading.interval)


def _outcome(check: "Check") -> str:
    if check.is_inside:
        return _("inside the interval")
    return _("clearly different") if check.differs else _("outside, but within chance")
