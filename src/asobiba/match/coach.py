"""Hints and reviews: a game's advice, as text moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from asobiba.core.advice import Advice
from asobiba.core.errors import IllegalMove
from asobiba.core.language import _
from asobiba.match.match import Match, positions

SLIPS_IN_A_REVIEW = 3
_LEAST_COST = 0.0005
"""Any less would be shown as 0.0 points of winning chance."""


@dataclass(frozen=True)
class Hint:
    advice: Advice
    moves: list[str]
    """The text of each of the advice's appraisals, best first."""
    then: list[str]
    """What follows the best move before anyone sees anything: the rest of a plate."""


@dataclass(frozen=True)
class Slip:
    """A decision at which the coach would have played something else."""

    position: Match
    moves_before: int
    hint: Hint
    """Always in chances of winning the match."""
    played: int
    """The place of the move made, among the hint's."""
    chips_lost: float | None
    """What the move gave away in its round, on average, where the coach counts in chips."""

    @property
    def cost(self) -> float:
        appraisals = self.hint.advice.appraisals
        return appraisals[0].value - appraisals[self.played].value


def hint(match: Match, seat: int) -> Hint:
    """Asking twice gives the same answer, and it depends only on what `seat` may know."""
    if not match.legal_moves(seat):
        raise IllegalMove(_("Seat {seat} has no move to make now.", seat=seat))
    said = appraise(match, seat, quick=False)
    ahead, seen = match.copy(), len(match.events())
    ahead.play(said.moves[0])
    while seat in ahead.to_move and len(ahead.events()) == seen:
        said.then.append(appraise(ahead, seat, quick=True).moves[0])
        ahead.play(said.then[-1])
    return said


def appraise(match: Match, seat: int, *, quick: bool) -> Hint:
    """One decision, without what would follow it."""
    advice = match._game.advise(seat, len(match.events(seat)), quick=quick)
    return Hint(advice, [match._text(seat, each.move) for each in advice.appraisals], then=[])


def decisions(match: Match, seat: int) -> Iterator[tuple[Match, int, str]]:
    """Each position in which `seat` had a choice, the moves before it, and the move made."""
    steps = zip(positions(match.record(), Match), match.moves, strict=False)
    for number, (position, move) in enumerate(steps):
        if move.startswith(f"{seat} ") and len(position.legal_moves(seat)) > 1:
            yield position.copy(), number, move


def review(match: Match, seat: int) -> list[Slip]:
    """The decisions that cost `seat` most winning chance, judged by what it knew at the time.

    The worst of many quick estimates is mostly bad luck in the estimate, so the likeliest slips
    are appraised again in full, and only those figures are given.
    """
    quick = [_slip(seat, *each, quick=True) for each in decisions(match, seat)]
    again = [
        _slip(seat, slip.position, slip.moves_before, slip.hint.moves[slip.played], quick=False)
        for slip in _worst(quick, 2 * SLIPS_IN_A_REVIEW)
    ]
    return _worst(again, SLIPS_IN_A_REVIEW)


def _slip(seat: int, position: Match, moves_before: int, move: str, *, quick: bool) -> Slip:
    said = appraise(position, seat, quick=quick)
    advice, played = said.advice, said.moves.index(move)
    loss = advice.appraisals[0].value - advice.appraisals[played].value
    in_chances = replace(said, advice=advice.in_chances())
    return Slip(
        position, moves_before, in_chances, played, loss if advice.unit == "chips" else None
    )


def _worst(slips: list[Slip], count: int) -> list[Slip]:
    costly = (slip for slip in slips if slip.cost >= _LEAST_COST)
    return sorted(costly, key=lambda slip: -slip.cost)[:count]
