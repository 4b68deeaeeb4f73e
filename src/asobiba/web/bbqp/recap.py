"""What the last round brought each seat. Its end takes no move, so it passes in an instant."""

from collections.abc import Sequence
from typing import NamedTuple

from asobiba.core.language import N_, _
from asobiba.games.bbqp.cards.model import Card
from asobiba.web.bbqp.field import Event, last_index
from asobiba.web.board import Nameplate, Scene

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


def recap(scene: Scene) -> Recap | None:
    found = scene.shared(_last_round)
    if found is None:
        return None
    number, harvests, moved = found
    if scene.seat is not None:
        fresh = scene.seat not in moved
    else:  # nobody taps a shared screen, so there it leaves by itself
        fresh = len(moved) < (1 if scene.replay else len(scene.players))
    return Recap(number, harvests, fresh and not scene.over)


def _last_round(scene: Scene) -> tuple[int, tuple[Harvest, ...], list[int]] | None:
    """Its number, its harvests, and the seat of each die placed or plate served since."""
    events = scene.events
    end = last_index(events, "round_ended")
    if end is None:
        return None
    of_seats: list[list[Event]] = [[] for _player in scene.players]
    for event in events[last_index(events, "round_started", end) : end]:
        if "seat" in event:
            of_seats[event["seat"]].append(event)
    harvests = tuple(_harvest(scene, player, of_seats[player.seat]) for player in scene.players)
    moved = [event["seat"] for event in events[end:] if event["type"] in ("placed", "served")]
    return events[end]["round"], harvests, moved


def _harvest(scene: Scene, player: Nameplate, events: Sequence[Event]) -> Harvest:
    cards, growth, pits, appeal = [], [], 0, 0
    quality: dict[str, int] = {}
    for event in events:
        match event["type"]:
            case "took":
                cards.append(scene.cards.by_id[event["card"]])
            case "took_pit" | "pits":
                pits += event.get("change", 1)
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
