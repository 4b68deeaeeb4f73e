"""A game's questions and experiments, and running them: all for the pages, or some as a check."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import Check, Question, checks
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.store import Experiment, Figures, Store, is_figures
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Control
from asobiba.match import Match

FIGURES = Path(__file__).parent / "figures"
"""The folder of the figures that the package ships."""
FIRST_BOT = "normal"

SEED = 0
"""Of the stored figures."""


class Study(NamedTuple):
    game: str
    caveat: str
    """What the figures are, and are not. Marked with `N_`."""
    questions: Sequence[Question]
    second_bot: str
    experiments: Callable[[], Iterable[Experiment]]
    """The quick ones first."""
    measured_on: Callable[[], str]
    measure: Callable[[Experiment, int, Control], Figures]

    def file(self, folder: Path = FIGURES) -> Path:
        return folder / f"{self.game}.json"

    def question(self, name: str) -> Question:
        known = {question.id: question for question in self.questions}
        if name not in known:
            raise InvalidSetup(
                _("There is no question {name}.", name=quoted(name))
                + did_you_mean(name, known)
                + _(" The questions are: {names}.", names=listed(known))
            )
        return known[name]


def regenerate(
    study: Study, file: Path, control: Control, *, resume: bool = False
) -> Iterator[Experiment]:
    """Run each experiment, save it, and yield it. `resume` keeps those that are up to date."""
    wanted = list(study.experiments())
    store = Store(study.measured_on())
    can_resume = resume and file.exists() and is_figures(file.read_bytes())
    if can_resume and (old := Store.load(file)).measured_on == store.measured_on:
        store.results = {each.id: old.results[each.id] for each in wanted if old.has(each)}
        store.save(file)
    for experiment in wanted:
        if not store.has(experiment):
            store.add(experiment, study.measure(experiment, SEED, control))
            store.save(file)
            yield experiment


def repeat(
    study: Study, stored: Store, names: Sequence[str], seed: int, control: Control
) -> dict[str, Sequence[Check]]:
    """Play the first bot's games behind these questions again, and compare their claims."""
    questions = [study.question(name) for name in names]
    before, fresh = Evidence(stored, FIRST_BOT), Store(study.measured_on())
    answers = [question.answer(before) for question in questions]
    for experiment in before.read.values():
        fresh.add(experiment, study.measure(experiment, seed, control))
    return {
        question.id: checks(answer, question.answer(Evidence(fresh, FIRST_BOT)))
        for question, answer in zip(questions, answers, strict=True)
    }


def plan_for(game: str, experiment: Experiment, seed: int, cards: Any = None) -> Plan:
    """Each experiment has luck of its own, so any two figures of different ones are independent."""
    setup = Setup.of(Match(game, experiment.seats, experiment.rules, cards))
    return Plan(setup, (experiment.bot,), experiment.games, seed).reseeded(experiment.id)


def counted(figures: Mapping[str, Estimate | None]) -> Figures:
    return {key: estimate for key, estimate in figures.items() if estimate}


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]
