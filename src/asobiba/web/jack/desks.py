"""The office as one viewer sees it: a desk for each seat, and the ranking on the wall."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from asobiba.core.language import _, pgettext
from asobiba.core.wording import listed
from asobiba.games.jack.previews import ranking
from asobiba.render.jack.drawing import BACK
from asobiba.render.jack.words import card_text, cards_text, hour_text, score_text
from asobiba.web.board import Player, Scene

EARLIEST_RUNG = 15
"""The ranking's last rung stands for this hour and all before it."""

_BEATS_A_CARD = {"dealt": 0.35, "dealt_face_down": 0.35, "turned_up": 1.2, "drew": 1.2, "joker": 3}


@dataclass(frozen=True)
class Desk:
    player: Player
    hand: Mapping[str, Any]
    cards: list[str]
    """As they lie, with `BACK` for one that is face down."""
    spare: list[str]
    """In a duel, the start cards still to be used."""
    score: int
    is_boss: bool
    is_mine: bool
    is_due: bool
    summary: str
    """The whole desk in words, for a screen reader."""


@dataclass(frozen=True)
class Rung:
    name: str
    """An hour, `white` or `bust`."""
    seats: list[int]


def desks(scene: Scene) -> list[Desk]:
    """The boss's desk, and then the employees' in the order of play."""
    boss, seats = scene.view["round"]["boss"], len(scene.players)
    return [_desk(scene, (boss + step) % seats) for step in range(seats)]


def ladder(scene: Scene) -> list[Rung]:
    """The round's ranking, best first, with each seat whose hand is all face up on its rung."""
    played = scene.view["round"]
    rungs = {name: Rung(name, []) for name in rung_names(played["overtime"])}
    for seat, hand in enumerate(played["hands"]):
        if hand["status"] == "bust":
            rungs["bust"].seats.append(seat)
        elif len(hand["cards"]) > 1:
            rungs[_rung_name(hand)].seats.append(seat)
    return list(rungs.values())


def rung_names(overtime: bool) -> list[str]:
    return [*map(_rung_name, ranking(overtime, EARLIEST_RUNG)), "bust"]


def cues(scene: Scene) -> dict[str, float]:
    """How many beats each new thing waits, so that one update plays in the order it happened.

    The keys are `ROUND-CARD`; `ROUND-TYPE` and `ROUND-SEAT-TYPE`, for the last event of a type; and
    `ROUND-SEAT-card`, for a seat's last card.
    """
    new = scene.new_events
    number = scene.view["round"]["number"] - sum(event["type"] == "round_started" for event in new)
    found, beats = {}, 0.0
    for event in new:
        if event["type"] == "round_started":
            number, beats = event["round"], 0.0
        kind, seat = event["type"], event.get("seat")
        found[f"{number}-{kind}"] = found[f"{number}-{seat}-{kind}"] = beats
        if "card" in event:
            found[f"{number}-{event['card']}"] = found[f"{number}-{seat}-card"] = beats
        beats = round(beats + _BEATS_A_CARD.get(kind, 0.25), 2)
    return found


def _rung_name(hand: Mapping[str, Any]) -> str:
    return "white" if hand["white"] else str(max(hand["total"], EARLIEST_RUNG))


def _desk(scene: Scene, seat: int) -> Desk:
    view = scene.view
    hand, duel = view["round"]["hands"][seat], view["duel"]
    is_boss, is_mine = seat == view["round"]["boss"], seat == scene.seat
    cards = hand["cards"] + [BACK] * (is_boss and view["face_down"])
    spare = []
    if duel and view["phase"] == "picking":
        spare = duel["cards"][seat]
        if duel["picked"][seat]:
            cards = [duel["pick"] if is_mine else BACK]
    return Desk(
        player=scene.players[seat],
        hand=hand,
        cards=cards,
        spare=spare,
        score=scene.scores[seat],
        is_boss=is_boss,
        is_mine=is_mine,
        is_due=seat in scene.to_move,
        summary=listed(_facts(scene, seat, cards, spare)),
    )


def _facts(scene: Scene, seat: int, cards: list[str], spare: list[str]) -> list[str]:
    played = scene.view["round"]
    hand = played["hands"][seat]
    facts = [scene.names[seat], score_text(scene.scores[seat], scene.view["mode"])]
    if seat == played["boss"]:
        facts.insert(1, pgettext("jack", "Boss"))
    if hand["bet"]:
        facts.append(_("a bet of {chips}", chips=hand["bet"]))
    facts += [_("a face-down card") if card == BACK else card_text(card) for card in cards]
    if spare:
        facts.append(_("Start cards left: {cards}", cards=cards_text(spare)))
    if hand["cards"]:
        facts.append(hour_text(hand["total"]))
    if hand["white"]:
        facts.append(_("White Company"))
    if hand["status"] != "working":
        facts.append(_("Gone home") if hand["status"] == "home" else _("Missed the train"))
    return facts
