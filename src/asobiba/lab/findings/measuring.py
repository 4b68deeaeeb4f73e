"""Running the experiments: all of them, for the pages, or a question's again, as a check."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from asobiba.lab.findings.checking import Check, checks
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.store import Experiment, Store, is_figures
from asobiba.lab.findings.study import FIRST_BOT, Study
from asobiba.lab.running import Control

SEED = 0
"""Of the stored figures."""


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
