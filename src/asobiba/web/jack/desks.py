"""The office as one viewer sees it: a desk for each seat, and the ranking on the wall."""

from collections import defaultdict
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

Cues = dict[str, float]
"""How many beats a card, `joker` or `settled` waits, so that an update plays in its true order."""

_BEATS = {"dealt": 0.35, "dealt_face_down": 0.35, "turned_up": 1.2, "drew": 1.2, "joker": 4}


@dataclass(frozen=True)
class Desk:
    """All that a desk's HTML depends on."""

    round: int
    mode: str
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
    outcome: str | None
    """For a viewer who is the boss and choosing: how this employee fares if the round ends now."""
    delays: list[float]
    """Each card's cue."""

    @property
    def summary(self) -> str:
        """The whole desk in words."""
        hand = self.hand
        facts = [self.player.name, score_text(self.score, self.mode)]
        if self.is_boss:
            facts.insert(1, pgettext("jack", "Boss"))
        if hand["bet"]:
            facts.append(_("a bet of {chips}", chips=hand["bet"]))
        facts += [_("a face-down card") if card == BACK else card_text(card) for card in self.cards]
        if self.spare:
            facts.append(_("Start cards left: {cards}", cards=cards_text(self.spare)))
        if hand["cards"]:
            facts.append(hour_text(hand["total"]))
        if hand["white"]:
            facts.append(_("White Company"))
        if hand["status"] != "working":
            facts.append(_("Gone home") if hand["status"] == "home" else _("Missed the train"))
        return listed(facts)


@dataclass(frozen=True)
class Rung:
    name: str
    """An hour, `white` or `bust`."""
    seats: dict[int, float]
    """The seats on it, each with the cue of its last card."""


def desks(scene: Scene, cued: Cues) -> list[Desk]:
    """The boss's desk, and then the employees' in the order of play."""
    boss, seats = scene.view["round"]["boss"], len(scene.players)
    return [_desk(scene, (boss + step) % seats, cued) for step in range(seats)]


def ladder(scene: Scene, cued: Cues) -> list[Rung]:
    """The round's ranking, best first, with each seat whose hand is all face up on its rung."""
    played = scene.view["round"]
    rungs = {name: Rung(name, {}) for name in rung_names(played["overtime"])}
    for seat, hand in enumerate(played["hands"]):
        if len(hand["cards"]) > 1:
            name = "bust" if hand["status"] == "bust" else _rung_name(hand)
            rungs[name].seats[seat] = cued.get(hand["cards"][-1], 0)
    return list(rungs.values())


def rung_names(overtime: bool) -> list[str]:
    return [*map(_rung_name, ranking(overtime, EARLIEST_RUNG)), "bust"]


def cues(scene: Scene) -> defaultdict[int, Cues]:
    """For each round with something new in it, when each new thing is to be shown."""
    new = scene.new_events
    number = scene.view["round"]["number"] - sum(event["type"] == "round_started" for event in new)
    found: defaultdict[int, Cues] = defaultdict(Cues)
    beats = 0.0
    for event in new:
        kind = event["type"]
        if kind == "round_started":
            number, beats = event["round"], 0.0
        elif "card" in event:
            found[number][event["card"]] = beats
        elif kind in ("dealt_face_down", "joker", "settled"):
            found[number][BACK if kind == "dealt_face_down" else kind] = beats
        beats = round(beats + _BEATS.get(kind, 0), 2)
    return found


def _rung_name(hand: Mapping[str, Any]) -> str:
    return "white" if hand["white"] else str(max(hand["total"], EARLIEST_RUNG))


def _desk(scene: Scene, seat: int, cued: Cues) -> Desk:
    view = scene.view
    hand, duel = view["round"]["hands"][seat], view["duel"]
    is_boss, is_mine = seat == view["round"]["boss"], seat == scene.seat
    cards = hand["cards"] + [BACK] * (is_boss and view["face_down"])
    spare = []
    if duel and view["phase"] == "picking":
        spare = duel["cards"][seat]
        if duel["picked"][seat]:
            cards = [duel["pick"] if is_mine else BACK]
    payday = scene.previews.get("payday") if scene.legal else None
    return Desk(
        round=view["round"]["number"],
        mode=view["mode"],
        player=scene.players[seat],
        hand=hand,
        cards=cards,
        spare=spare,
        score=scene.scores[seat],
        is_boss=is_boss,
        is_mine=is_mine,
        is_due=seat in scene.to_move,
        outcome=payday["outcomes"][seat] if payday else None,
        delays=[cued.get(card, 0) for card in cards],
    )
