"""The office as one viewer sees it: a desk for each seat, and the ranking on the wall."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from asobiba.core.language import _, pgettext
from asobiba.core.wording import listed
from asobiba.games.jack.shown.previews import Ending, ranking
from asobiba.games.jack.shown.view import HandView
from asobiba.render.jack.drawing import BACK
from asobiba.render.jack.words import card_text, cards_text, hour_text, score_text
from asobiba.web.board import Nameplate
from asobiba.web.jack import JackScene

EARLIEST_RUNG = 15
"""The ranking's last rung stands for this hour and all before it."""

Cues = dict[str, float]
"""The animation delay of each card, `joker` and `settled`, in beats, so that they play in order."""

_BEATS = {"dealt": 0.35, "dealt_face_down": 0.35, "turned_up": 1.2, "drew": 1.2, "joker": 4}


class Hand(NamedTuple):
    cards: tuple[str, ...]
    total: int
    white: bool
    status: str
    bet: int | None


class Desk(NamedTuple):
    """All that a desk's HTML depends on."""

    round: int
    mode: str
    player: Nameplate
    hand: Hand
    cards: tuple[str, ...]
    """As they lie, with `BACK` for one that is face down."""
    spare: tuple[str, ...]
    """In a duel, the start cards still to be used."""
    score: int
    is_boss: bool
    outcome: str | None
    """For a viewer who is the boss and choosing: how this employee fares if the round ends now."""
    delays: tuple[float, ...]
    """Each card's animation delay."""

    @property
    def summary(self) -> str:
        """The whole desk in words."""
        hand = self.hand
        facts = [self.player.name, score_text(self.score, self.mode)]
        if self.is_boss:
            facts.insert(1, pgettext("jack", "Boss"))
        if hand.bet:
            facts.append(_("a bet of {chips}", chips=hand.bet))
        facts += [_("a face-down card") if card == BACK else card_text(card) for card in self.cards]
        if self.spare:
            facts.append(_("Start cards left: {cards}", cards=cards_text(self.spare)))
        if hand.cards:
            facts.append(hour_text(hand.total))
        if hand.white:
            facts.append(_("White Company"))
        if hand.status != "working":
            facts.append(_("Gone home") if hand.status == "home" else _("Missed the train"))
        return listed(facts)


class Rung(NamedTuple):
    name: str
    """An hour, `white` or `bust`."""
    seats: tuple[tuple[int, float], ...]
    """The seats on it, each with the animation delay of its last card."""


class Office(NamedTuple):
    """What every viewer sees. The desks are the boss's, and then the others' in order of play."""

    desks: list[Desk]
    ladder: tuple[Rung, ...]
    cues: Mapping[int, Cues]


def office_of(scene: JackScene, fresh: int) -> Office:
    """`scene` is a spectator's, to whom the last `fresh` events are new."""
    played, seats = scene.view["round"], len(scene.players)
    found = cues(scene, fresh)
    cued = found[played["number"]]
    seated = [_desk(scene, (played["boss"] + step) % seats, cued) for step in range(seats)]
    return Office(seated, ladder(scene, cued), found)


def as_seen_by(scene: JackScene, desk: Desk) -> Desk:
    """The desk with what only this viewer sees: its own pick or, for a boss, who is ahead."""
    seat, duel = desk.player.seat, scene.view["duel"]
    if scene.legal and (payday := scene.previews.get("payday")):
        desk = desk._replace(outcome=payday["outcomes"][seat])
    if seat == scene.seat and duel and duel["pick"]:
        desk = desk._replace(cards=(duel["pick"],))
    return desk


def ladder(scene: JackScene, cued: Cues) -> tuple[Rung, ...]:
    """The round's ranking, best first, with each seat whose hand is all face up on its rung."""
    played = scene.view["round"]
    rungs: dict[str, list[tuple[int, float]]] = {n: [] for n in rung_names(played["overtime"])}
    for seat, hand in enumerate(played["hands"]):
        if len(hand["cards"]) > 1:
            name = "bust" if hand["status"] == "bust" else _rung_name(hand)
            rungs[name].append((seat, cued.get(hand["cards"][-1], 0.0)))
    return tuple(Rung(name, tuple(seats)) for name, seats in rungs.items())


def rung_names(overtime: bool) -> list[str]:
    return [*map(_rung_name, ranking(overtime, EARLIEST_RUNG)), "bust"]


def cues(scene: JackScene, fresh: int) -> defaultdict[int, Cues]:
    """For each round with something new in it, when each new thing is to be shown."""
    new = scene.latest(fresh)
    number = scene.view["round"]["number"] - sum(event["type"] == "round_started" for event in new)
    found: defaultdict[int, Cues] = defaultdict(Cues)
    beats = 0.0
    for event in new:
        match event["type"]:
            case "round_started":
                number, beats = event["round"], 0.0
            case "dealt" | "drew" | "turned_up":
                found[number][event["card"]] = beats
            case "dealt_face_down":
                found[number][BACK] = beats
            case "joker" | "settled":
                found[number][event["type"]] = beats
        beats = round(beats + _BEATS.get(event["type"], 0), 2)
    return found


def _rung_name(hand: HandView | Ending) -> str:
    return "white" if hand["white"] else str(max(hand["total"], EARLIEST_RUNG))


def _desk(scene: JackScene, seat: int, cued: Cues) -> Desk:
    view = scene.view
    hand, duel = view["round"]["hands"][seat], view["duel"]
    is_boss = seat == view["round"]["boss"]
    cards = (*hand["cards"], *[BACK] * (is_boss and view["face_down"]))
    spare: tuple[str, ...] = ()
    if duel and view["phase"] == "picking":
        cards, spare = (BACK,) * duel["picked"][seat], tuple(duel["cards"][seat])
    return Desk(
        round=view["round"]["number"],
        mode=view["mode"],
        player=scene.players[seat],
        hand=Hand(tuple(hand["cards"]), hand["total"], hand["white"], hand["status"], hand["bet"]),
        cards=cards,
        spare=spare,
        score=scene.scores[seat],
        is_boss=is_boss,
        outcome=None,
        delays=tuple(cued.get(card, 0.0) for card in cards),
    )
