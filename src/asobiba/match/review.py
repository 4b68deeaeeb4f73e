"""A finished match, gone through for one seat: its chance at each decision, and its slips."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from asobiba.core.language import N_
from asobiba.core.slices import Progress, pause
from asobiba.match.coach import Choice, Verdict, Weighing, first_choice, judge, weigh
from asobiba.match.match import Match, positions

MOST_SLIPS = 5
_MOST_JUDGED = 8
_LEAST_SLIP = 0.01
_QUICK_ESTIMATES_A_VERDICT = 10
"""In time, roughly."""
_REVIEWING = N_("Going over your decisions…")


@dataclass(frozen=True)
class Decision:
    """A position in which the seat had a choice, judged by what it knew at the time."""

    position: Match
    moves_before: int
    played: Choice
    chance: float = 0.0
    """Of winning, after the choice that was played."""
    cost: float = 0.0
    """The chance that it gave away. A choice that is about as good as the best costs nothing."""
    shortfall: float = 0.0
    slip: Verdict | None = None


@dataclass(frozen=True)
class Review:
    """`start`, less what the decisions cost, plus luck, is the `result`."""

    seat: int
    decisions: list[Decision]
    start: float
    """An even share."""
    result: float
    """The seat's share of the win."""

    @property
    def slips(self) -> list[Decision]:
        """The costliest decisions, in the order of the game."""
        return [decision for decision in self.decisions if decision.slip]

    @property
    def cost(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """All that the seat did not decide: cards, dice and the other seats' moves."""
        return self.result - self.start + self.cost


def review(match: Match, seat: int) -> Review:
    """The worst of many quick estimates is mostly bad luck in the estimate, so the likeliest slips
    are judged again in full, as a hint is. One is a slip only if the coach can say why.
    """
    decisions, found = list(_decisions(match, seat)), {}
    whole = len(decisions) + _QUICK_ESTIMATES_A_VERDICT * _MOST_JUDGED
    for done, each in enumerate(decisions):
        pause(Progress(_REVIEWING, done / whole))
        estimate = weigh(each.position, seat, quick=True, including=each.played)
        found[each.moves_before] = _weighed(each, estimate)
    slips = 0
    for done, each in enumerate(_worst(list(found.values()))[:_MOST_JUDGED]):
        pause(Progress(_REVIEWING, (len(decisions) + _QUICK_ESTIMATES_A_VERDICT * done) / whole))
        verdict = judge(each.position, seat, each.played)
        again = _weighed(each, verdict.weighing)
        if not verdict.contrast:
            again = replace(again, cost=0.0, shortfall=0.0)
        elif again.shortfall >= _LEAST_SLIP:
            again, slips = replace(again, slip=verdict), slips + 1
        found[each.moves_before] = again
        if slips == MOST_SLIPS:
            break
    result = (seat in match.winners) / len(match.winners)
    return Review(seat, list(found.values()), 1 / match.seats, result)


def _decisions(match: Match, seat: int) -> Iterator[Decision]:
    moves, is_mid_choice = match.moves, False
    for number, (position, move) in enumerate(
        zip(positions(match.record(), Match), moves, strict=False)
    ):
        if move.startswith(f"{seat} "):
            if not is_mid_choice and len(position.legal_moves(seat)) > 1:
                yield Decision(position.copy(), number, first_choice(match, seat, moves[number:]))
            is_mid_choice = match.is_unseen(move)


def _weighed(decision: Decision, weighing: Weighing) -> Decision:
    place = weighing.place_of(decision.played)
    chance, shortfall = weighing.chances[place], weighing.advice.appraisals[place].shortfall
    cost = max(weighing.chances[0] - chance, 0.0) if shortfall else 0.0
    return replace(decision, chance=chance, cost=cost, shortfall=shortfall)


def _worst(decisions: list[Decision]) -> list[Decision]:
    costly = (each for each in decisions if each.shortfall >= _LEAST_SLIP)
    return sorted(costly, key=lambda each: -each.shortfall)
