"""Hints and verdicts: a game's advice on one decision, as text moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from asobiba.core.advice import Advice, Contrast
from asobiba.core.errors import IllegalMove
from asobiba.core.language import _
from asobiba.match.match import Match

Choice = tuple[str, ...]
"""A move, or the moves that make and serve a plate."""


@dataclass(frozen=True)
class Weighing:
    """One decision's choices, best first. It depends only on what the seat may know."""

    position: Match
    seat: int
    advice: Advice
    choices: list[Choice]
    """The text of each of the advice's appraisals."""

    @cached_property
    def chances(self) -> list[float]:
        return [each.value for each in self.advice.in_chances().appraisals]

    def place_of(self, choice: Choice) -> int:
        return [set(each) for each in self.choices].index(set(choice))

    def against(self, place: int) -> Contrast | None:
        """Why the first choice beats the one at `place`. None if that is about as good."""
        other = self.advice.appraisals[place]
        if not other.shortfall:
            return None
        return self.position._game.explain(
            self.seat, _seed(self.position, self.seat), self.advice, other
        )


@dataclass(frozen=True)
class Hint:
    weighing: Weighing
    equals: list[Choice]
    """Those found to be about as good as the first."""
    runner_up: Choice | None
    """One that is worse, if any is: the next in the ranking, or else a later one."""
    contrast: Contrast


@dataclass(frozen=True)
class Verdict:
    """On a choice that was made."""

    weighing: Weighing
    place: int
    contrast: Contrast | None
    """Why the coach's choice is better. None if it is not."""

    @property
    def choice(self) -> Choice:
        return self.weighing.choices[self.place]


def hint(match: Match, seat: int) -> Hint:
    """Asking twice gives the same answer, and no verdict goes against it."""
    return hint_from(weigh(match, seat))


def hint_from(weighing: Weighing) -> Hint:
    appraisals, choices = weighing.advice.appraisals, weighing.choices
    equals = [place for place, each in enumerate(appraisals) if place and not each.shortfall]
    behind = [place for place, each in enumerate(appraisals) if each.shortfall]
    # Each comparison takes a while. If the closest proves as good, the farthest is the surest.
    for place in (*behind[:1], *reversed(behind[1:])):
        if contrast := weighing.against(place):
            return Hint(weighing, [choices[at] for at in sorted(equals)], choices[place], contrast)
        equals.append(place)
    alike = weighing.position._game.explain(weighing.seat, 0, weighing.advice, None)
    assert alike is not None
    return Hint(weighing, choices[1:], None, alike)


def judge(match: Match, seat: int, choice: Choice) -> Verdict:
    weighing = weigh(match, seat, including=choice)
    place = weighing.place_of(choice)
    return Verdict(weighing, place, weighing.against(place))


def weigh(match: Match, seat: int, *, quick: bool = False, including: Choice = ()) -> Weighing:
    if not match.legal_moves(seat):
        raise IllegalMove(_("Seat {seat} has no move to make now.", seat=seat))
    numbers = _numbers(match, seat, including)
    advice = match._game.advise(seat, _seed(match, seat), quick=quick, including=numbers)
    choices = [
        tuple(match._text(seat, move) for move in (each.move, *each.then))
        for each in advice.appraisals
    ]
    return Weighing(match, seat, advice, choices)


def rehearse(match: Match, seat: int) -> None:
    """Run a little of all the compiled code that a hint needs."""
    advice = weigh(match, seat, quick=True).advice
    if not match.moves_by(seat):
        match._game.explain(seat, 0, advice, advice.appraisals[-1])


def first_choice(match: Match, seat: int, moves: Sequence[str]) -> Choice:
    """The seat's first move among `moves`, and those that follow it before anyone sees a thing."""
    choice = []
    for move in (move for move in moves if move.startswith(f"{seat} ")):
        choice.append(move)
        if not match.is_unseen(move):
            return tuple(choice)
    raise IllegalMove(_("Those moves do not finish a turn."))


def _numbers(match: Match, seat: int, choice: Choice) -> list[int]:
    """Raises `IllegalMove` unless the moves can be played in turn."""
    trial, numbers = match.copy(), []
    for move in choice:
        legal = trial._legal(seat)
        trial.play(move)
        numbers.append(legal[" ".join(move.split())])
    return numbers


def _seed(match: Match, seat: int) -> int:
    return len(match.events(seat))
