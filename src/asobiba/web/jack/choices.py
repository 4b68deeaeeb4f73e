"""The words and short lists that go with a choice. Their numbers come from the previews."""

from collections.abc import Sequence

from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.games.jack.previews import Contest, Stake
from asobiba.render.jack.words import hour_text
from asobiba.web.board import Scene

_QUICK_BETS = 5


def prompt(scene: Scene) -> str:
    """What the viewer must decide, or whom the table waits for."""
    phase, played = scene.view["phase"], scene.view["round"]
    if not scene.to_move:
        return _("Dealing the cards…")
    if scene.legal and scene.seat is not None:
        if phase == "betting":
            return _("How much will you bet?")
        if phase == "picking":
            return _("Pick a secret start card.")
        time = hour_text(played["hands"][scene.seat]["total"])
        return _("It is {time}. Work, or go home?", time=time)
    names = listed(scene.names[seat] for seat in scene.to_move)
    if phase == "betting":
        return _("Waiting for bets: {names}", names=names)
    if phase == "picking":
        return _("Picking a start card: {names}", names=names)
    return _("Will {name} work, or go home?", name=names)


def quick_bets(stakes: Sequence[Stake]) -> list[int]:
    """The least and the most, with round numbers between them."""
    bets = [stake["chips"] for stake in stakes]
    if len(bets) <= _QUICK_BETS:
        return bets
    step = 10 if bets[-1] >= 50 else 2
    between = (round(bets[-1] * quarter / 4 / step + 0.01) * step for quarter in (1, 2, 3))
    return sorted({bets[0], *between, bets[-1]})


def usual_bet(scene: Scene, stakes: Sequence[Stake]) -> Stake:
    """What the picker starts on: the seat's last bet, or else a middling one."""
    quick = quick_bets(stakes)
    own = (e for e in reversed(scene.events) if e["type"] == "bet" and e["seat"] == scene.seat)
    chips = next((event["chips"] for event in own), quick[len(quick) // 2])
    return next(stake for stake in stakes if stake["chips"] == chips)


def outlook(contests: Sequence[Contest]) -> str:
    """What going home now means to an employee, in a few words."""
    better = [contest["boss"] for contest in contests if contest["outcome"] == "lost"]
    if not better:
        return _("No hand beats it")
    if len(better) == len(contests):
        return _("Wins only if the boss misses the train")
    hours = [ending["total"] for ending in better if not ending["white"]]
    if not hours:
        return _("Loses only to White Company")
    first, last = min(hours), max(hours)
    if any(ending["total"] < first for ending in better):
        return _("Loses to White Company and {first}:00–{last}:00", first=first, last=last)
    if first == last:
        return _("Loses only to {time}", time=hour_text(first))
    return _("Loses to {first}:00–{last}:00", first=first, last=last)


def percent(chance: float) -> int:
    """Rounded, except that only the impossible is 0 and only the certain is 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
