"""What a seat is told as it chooses: the prompt, the dock's words, and the guide's lessons."""

from collections.abc import Sequence

from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.games.jack.rules.cards import ON_TIME
from asobiba.games.jack.shown.events import JackEvent
from asobiba.games.jack.shown.previews import Contest, Stake
from asobiba.render.jack.narration import start_of_round
from asobiba.render.jack.words import hour_text
from asobiba.web.jack import JackScene

_QUICK_BETS = 5
_ALL_PRACTICE = {"employee", "boss", "overtime"}


def prompt(scene: JackScene) -> str:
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


def usual_bet(scene: JackScene, stakes: Sequence[Stake]) -> Stake:
    """What the picker starts on: the seat's last bet, or else a middling one."""
    quick = quick_bets(stakes)
    bets = (event for event in reversed(scene.events) if event["type"] == "bet")
    chips = next(
        (bet["chips"] for bet in bets if bet["seat"] == scene.seat), quick[len(quick) // 2]
    )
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


def lessons(scene: JackScene) -> list[str]:
    """The guide's lessons for this position. The page shows the first that is not dismissed."""
    if not scene.guided or scene.seat is None or scene.over:
        return []
    played, phase = scene.view["round"], scene.view["phase"]
    hand, is_boss = played["hands"][scene.seat], played["boss"] == scene.seat
    choosing = phase == "choosing" and bool(scene.legal)
    earlier = scene.events[: start_of_round(scene.events, len(scene.events) - 1) + 1]
    practised = scene.memory.keep(scene.seat, _practised, earlier, scene.seat)
    beginner = not practised & {"employee", "boss"}
    new_employee = not is_boss and "employee" not in practised
    new_boss = is_boss and "boss" not in practised
    # With an ace as 11, a later hand can still come round to 18:00.
    cannot_improve = hand["total"] == ON_TIME or (hand["total"] > ON_TIME and not hand["soft"])
    due = {
        "goal": beginner,
        "bet": new_employee and phase == "betting" and len(scene.legal) > 1,
        "pick": beginner and phase == "picking" and bool(scene.legal),
        "boss": new_boss,
        "joker": played["overtime"] and "overtime" not in practised,
        "hand": new_employee and choosing,
        "ranking": beginner and choosing and not played["overtime"],
        "white": choosing and hand["white"] and not played["overtime"],
        "ace": choosing and hand["soft"],
        "home": new_employee and choosing and cannot_improve and not played["overtime"],
        "boss-choice": new_boss and choosing,
    }
    return [lesson for lesson, is_due in due.items() if is_due]


def _practised(events: Sequence[JackEvent], seat: int) -> set[str]:
    """The roles, and the overtime, in which the viewer has finished a turn in an earlier round."""
    practised: set[str] = set()
    this_round: set[str] = set()
    for event in events:
        if event["type"] == "round_started":
            practised |= this_round
            if practised == _ALL_PRACTICE:
                break
            is_boss, overtime = event["boss"] == seat, False
        elif event["type"] == "joker":
            overtime = True
        elif (event["type"] == "stood" or event["type"] == "bust") and event["seat"] == seat:
            if not is_boss:
                this_round.add("employee")
            elif event["type"] == "stood":  # a boss can go bust without having had a choice
                this_round.add("boss")
            if overtime:
                this_round.add("overtime")
    return practised
