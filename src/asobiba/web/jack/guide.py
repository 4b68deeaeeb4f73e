"""The guided first game: which lessons the position calls for."""

from asobiba.games.jack.hands import ON_TIME
from asobiba.web.board import Scene

_ALL_PRACTICE = {"employee", "boss", "overtime"}


def lessons(scene: Scene) -> list[str]:
    """The lessons to offer, in order. The page shows the first that has not been put away."""
    if not scene.guided or scene.seat is None or scene.over:
        return []
    played, phase = scene.view["round"], scene.view["phase"]
    hand, is_boss = played["hands"][scene.seat], played["boss"] == scene.seat
    choosing = phase == "choosing" and bool(scene.legal)
    practised = _practised(scene)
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


def _practised(scene: Scene) -> set[str]:
    """The roles, and the overtime, in which the viewer has finished a turn in an earlier round."""
    practised: set[str] = set()
    this_round: set[str] = set()
    for event in scene.events:
        kind = event["type"]
        if kind == "round_started":
            practised |= this_round
            if practised == _ALL_PRACTICE:
                break
            is_boss, overtime = event["boss"] == scene.seat, False
        elif kind == "joker":
            overtime = True
        elif kind in ("stood", "bust") and event["seat"] == scene.seat:
            if not is_boss:
                this_round.add("employee")
            elif kind == "stood":  # a boss may miss the train without ever having had a choice
                this_round.add("boss")
            if overtime:
                this_round.add("overtime")
    return practised
