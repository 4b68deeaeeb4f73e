"""The answer to "Is this card fair?", from a process that stays ready between questions.

Each asking buys a moment of trials, which add to the earlier ones for the same question. So the
answer sharpens while someone looks at it, and no work goes on when nobody does.
"""

import pickle
import signal
import subprocess
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from asobiba.core.garbage import collect_seldom
from asobiba.lab.plan import Plan
from asobiba.workshop.job import start_worker
from asobiba.workshop.measures import Measure
from asobiba.workshop.worker import private_pipes

if TYPE_CHECKING:
    from asobiba.lab.bbqp.one_card import Appraisal

NICENESS = 5
"""Behind the tables, and ahead of a run, as someone is waiting."""
PATIENCE = 1.0
"""Seconds. A server that is stopping gives its requests only a little longer."""
_SECONDS = 0.6
_IDLE_SECONDS = 1800
_QUESTIONS_KEPT = 32


class Question(NamedTuple):
    plan: Plan
    card_id: str
    key: str
    """The same for questions whose games would be the same."""


class Answer(NamedTuple):
    worth: Measure | None
    lead: Measure | None
    verdict: str
    games: int
    is_finished: bool


class Appraiser:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None
        self._key, self._answer = "", Future[Answer | None]()
        """Of the question that was last put to the process."""
        self._answer.set_result(None)
        self._lock = threading.Lock()

    def ask(self, question: Question) -> Answer | None:
        """None if the process ended instead. The next question starts another.

        It raises `TimeoutError` rather than wait long, as the process may be compiling.
        """
        with self._lock:
            if self._answer.done():
                self._key, self._answer = question.key, Future()
                self._process = self._process or start_worker(__name__, NICENESS)
                self._rest_later()
                arguments = self._process, question, self._answer
                threading.Thread(target=self._put, args=arguments, daemon=True).start()
            key, answer = self._key, self._answer
        found = answer.result(PATIENCE)
        if key != question.key:
            raise TimeoutError
        return found

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if self._idle:
                self._idle.cancel()
        if process:
            with suppress(OSError), process:
                process.kill()

    def _put(
        self, process: subprocess.Popen[bytes], question: Question, answer: Future[Answer | None]
    ) -> None:
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(tuple(question), process.stdin)
            process.stdin.flush()
            answer.set_result(Answer(*pickle.load(process.stdout)))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.close()
            answer.set_result(None)

    def _rest_later(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = threading.Timer(_IDLE_SECONDS, self.close)
        self._idle.daemon = True
        self._idle.start()


def _serve() -> None:
    """Until the input ends, which it does when the server is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    questions, answers = private_pipes()
    from asobiba.lab.bbqp.one_card import Appraisal

    kept: dict[str, Appraisal] = {}
    with suppress(EOFError, BrokenPipeError):
        while True:
            plan, card_id, key = pickle.load(questions)
            appraisal = kept[key] = kept.pop(key) if key in kept else Appraisal(plan, card_id)
            if len(kept) > _QUESTIONS_KEPT:
                del kept[next(iter(kept))]
            appraisal.try_for(_SECONDS)
            pickle.dump(tuple(_answer_of(appraisal)), answers)
            answers.flush()


def _answer_of(it: "Appraisal") -> Answer:
    worth, lead = (
        Measure(each.value, each.low, each.high) if each else None for each in (it.worth, it.lead)
    )
    return Answer(worth, lead, it.verdict, it.games, it.is_finished)


if __name__ == "__main__":
    _serve()
