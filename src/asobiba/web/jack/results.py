"""Looking back: the round results that a viewer has not read yet, and the final standings."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from asobiba.render.jack.narration import RoundSoFar, latest_first, round_of, start_of_round
from asobiba.web.board import Nameplate
from asobiba.web.jack import JackScene

_CHART_WIDTH, _CHART_HEIGHT = 300, 90


class Reader(NamedTuple):
    """Whom a round's result is told to."""

    players: tuple[Nameplate, ...]
    seat: int | None
    replay: bool


@dataclass(frozen=True)
class FinalResult:
    """One seat's match. `outcomes` counts its rounds as an employee."""

    seat: int
    place: int
    score: int
    outcomes: Counter[str]
    missed_trains: int
    as_employee: int
    as_boss: int
    line: list[tuple[float, float]]
    """Its score after each round, as points on the chart."""


def settled_round(scene: JackScene, back: int) -> RoundSoFar | None:
    """The last round that was settled, or the one `back` rounds before that."""
    events = scene.events
    end = len(events) if scene.over else start_of_round(events, len(events) - 1)
    for _round in range(back):
        end = end and start_of_round(events, end - 1)
    if not end:
        return None
    of_round = events[start_of_round(events, end - 1) : end]
    return scene.memory.keep(back, round_of, of_round, len(scene.players))


def unread(scene: JackScene) -> list[RoundSoFar]:
    """Which of the last two settled rounds to put before the viewer, in order.

    A boss may have no choice to make in a round, and so may still be reading the result of the
    round before. That earlier result therefore stays, and comes first.
    """
    last = scene.shared(settled_round, 0)
    if last is None or (not scene.over and _has_moved_on(scene)):
        return []
    before = scene.shared(settled_round, 1) if last.boss == scene.seat else None
    return [before, last] if before else [last]


def _has_moved_on(scene: JackScene) -> bool:
    """Whether the viewer, or for a spectator anyone, has played in the present round."""
    played = scene.view["round"]
    hands = played["hands"]
    if scene.replay:
        just_settled = any(event["type"] == "settled" for event in scene.latest(scene.fresh))
        return not just_settled and any(hand["cards"] or hand["bet"] for hand in hands)
    if scene.seat == played["boss"]:
        return False
    if scene.seat is not None:
        hands = [hands[scene.seat]]
        if hands[0]["bet"] and scene.options.max_bet > 2:  # a forced bet is played automatically
            return True
    return any(len(hand["cards"]) > 2 or hand["status"] != "working" for hand in hands)


def standings(scene: JackScene) -> list[FinalResult]:
    """The finished match, from first place to last."""
    seats = range(len(scene.players))
    rounds = list(latest_first(scene.events, len(seats)))[::-1]
    paths = [list(accumulate((each.days[s].gain for each in rounds), initial=0)) for s in seats]
    top = max(map(max, paths))
    span = top - min(map(min, paths)) or 1

    def standing(seat: int) -> FinalResult:
        worked = [each.days[seat] for each in rounds if each.boss != seat]
        as_employee = sum(day.gain for day in worked)
        return FinalResult(
            seat=seat,
            place=1 + sum(score > scene.scores[seat] for score in scene.scores),
            score=scene.scores[seat],
            outcomes=Counter(day.outcome for day in worked),
            missed_trains=sum(each.days[seat].bust for each in rounds),
            as_employee=as_employee,
            as_boss=paths[seat][-1] - as_employee,
            line=[
                (
                    round(_CHART_WIDTH * at / len(rounds), 1),
                    round(_CHART_HEIGHT * (top - y) / span, 1),
                )
                for at, y in enumerate(paths[seat])
            ],
        )

    return sorted(map(standing, seats), key=lambda each: each.place)
