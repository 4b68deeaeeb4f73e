"""What the findings need of a game."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.lab.findings.answers import Question
from asobiba.lab.findings.store import Experiment, Figures
from asobiba.lab.running import Control

FIGURES = Path(__file__).parent / "figures"
"""The folder of the figures that the package ships."""
FIRST_BOT = "normal"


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
