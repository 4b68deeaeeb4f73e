"""What the last round brought each seat. Its end takes no move, so it passes in an instant."""

from dataclasses import dataclass, field

from asobiba.core.language import N_, _
from asobiba.web.bbqp.layout import Event, Layout, last_index

_CAUSES = {
    "auto_tend": N_("Tended by an item"),
    "untended": N_("Untended"),
    "first_pick": N_("Freshest cut"),
    "workmanship": N_("Quality everywhere"),
    "item": N_("From items"),
}


@dataclass
class Harvest:
    seat: int
    cards: list[str] = field(default_factory=list)
    pits: int = 0
    quality: dict[str, int] = field(default_factory=dict)
    """Each change, by its cause in words."""
    appeal: int = 0
    growth: list[tuple[int, int]] = field(default_factory=list)


@dataclass(frozen=True)
class Recap:
    round: int
    harvests: list[Harvest]
    fresh: bool
    """The viewer has yet to get on with what comes next."""


def recap(layout: Layout) -> Recap | None:
    scene, events = layout.scene, layout.scene.events
    end = last_index(events, "round_ended")
    if end is None:
        return None
    harvests = [Harvest(player.seat) for player in scene.players]
    for event in events[last_index(events, "round_started", end) : end]:
        if "seat" in event:
            _gather(harvests[event["seat"]], event)
    moved = [event["seat"] for event in events[end:] if event["type"] in ("placed", "served")]
    if scene.seat is not None:
        fresh = scene.seat not in moved
    else:  # nobody taps a shared screen, so there it leaves by itself
        fresh = len(moved) < (1 if scene.replay else len(scene.players))
    return Recap(events[end]["round"], harvests, fresh and not scene.over)


def _gather(harvest: Harvest, event: Event) -> None:
    match event["type"]:
        case "took":
            harvest.cards.append(event["card"])
        case "took_pit" | "pits":
            harvest.pits += event.get("change", 1)
        case "tended":
            harvest.quality[_("Tended with {n}", n=event["value"])] = 0
        case "quality":
            is_tending = event["cause"] == "tending"  # it follows its `tended`
            cause = list(harvest.quality)[-1] if is_tending else _(_CAUSES[event["cause"]])
            harvest.quality[cause] = harvest.quality.get(cause, 0) + event["change"]
        case "appeal":
            harvest.appeal += event["change"]
        case "grew":
            harvest.growth.append((event["sides"], event["to"]))
