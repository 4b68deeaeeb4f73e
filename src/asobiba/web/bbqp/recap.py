"""What the last round brought each seat. Its end takes no move, so it passes in an instant."""

from collections.abc import Sequence
from typing import NamedTuple

from asobiba.core.language import N_, _
from asobiba.games.bbqp.cards.model import Card
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.web.bbqp import BbqpScene, SharedScene
from asobiba.web.bbqp.field import last_index
from asobiba.web.board import Nameplate

_CAUSES = {
    "auto_tend": N_("Tended by an item"),
    "untended": N_("Untended"),
    "first_pick": N_("Freshest cut"),
    "workmanship": N_("Quality everywhere"),
    "item": N_("From items"),
}


class Harvest(NamedTuple):
    player: Nameplate
    cards: tuple[Card, ...]
    pits: int
    quality: tuple[tuple[str, int], ...]
    """Each change, after its cause in words."""
    appeal: int
    growth: tuple[tuple[int, int], ...]


class Recap(NamedTuple):
    round: int
    harvests: tuple[Harvest, ...]
    fresh: bool
    """The viewer has yet to get on with what comes next."""


def recap(scene: BbqpScene) -> Recap | None:
    found = scene.shared(_last_round)
    if found is None:
        return None
    number, harvests, moved = found
    if scene.seat is not None:
        fresh = scene.seat not in moved
    else:  # nobody taps a shared screen, so there it leaves by itself
        fresh = len(moved) < (1 if scene.replay else len(scene.players))
    return Recap(number, harvests, fresh and not scene.over)


def _last_round(scene: SharedScene) -> tuple[int, tuple[Harvest, ...], list[int]] | None:
    """Its number, its harvests, and the seat of each die placed or plate served since."""
    events = scene.events
    end = last_index(events, "round_ended")
    if end is None:
        return None
    of_round = events[last_index(events, "round_started", end) : end]
    harvests = tuple(_harvest(scene, player, of_round) for player in scene.players)
    moved = [e["seat"] for e in events[end:] if e["type"] == "placed" or e["type"] == "served"]
    return sum(event["type"] == "round_ended" for event in events), harvests, moved


def _harvest(scene: SharedScene, player: Nameplate, events: Sequence[BbqpEvent]) -> Harvest:
    cards, growth, pits, appeal = [], [], 0, 0
    quality: dict[str, int] = {}
    for event in (event for event in events if event.get("seat") == player.seat):
        match event["type"]:
            case "took":
                cards.append(scene.cards.by_id[event["card"]])
            case "took_pit":
                pits += 1
            case "pits":
                pits += event["change"]
            case "tended":
                quality[_("Tended with {n}", n=event["value"])] = 0
            case "quality":
                is_tending = event["cause"] == "tending"  # it follows its `tended`
                cause = list(quality)[-1] if is_tending else _(_CAUSES[event["cause"]])
                quality[cause] = quality.get(cause, 0) + event["change"]
            case "appeal":
                appeal += event["change"]
            case "grew":
                growth.append((event["sides"], event["to"]))
    return Harvest(player, tuple(cards), pits, tuple(quality.items()), appeal, tuple(growth))
