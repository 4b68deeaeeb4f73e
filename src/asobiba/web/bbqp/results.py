"""How the cook-off ended and why, and what the last round brought each seat."""

from collections.abc import Sequence
from typing import NamedTuple

from asobiba.core.language import N_, _, ngettext
from asobiba.games.bbqp.cards.model import Card, CardSet
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.view import ScoreSheet
from asobiba.render.bbqp.card_text import own_text, rule_text
from asobiba.render.bbqp.score_text import by_source, source_name, tie_text
from asobiba.web.bbqp import BbqpScene, SharedScene
from asobiba.web.bbqp.field import Spark, last_index, sparks
from asobiba.web.board import Nameplate

_CAUSES = {
    "untended": N_("Untended"),
    "first_pick": N_("Freshest cut"),
    "workmanship": N_("Quality everywhere"),
}


class Finale(NamedTuple):
    podium: list[ScoreSheet]
    """The winner first."""
    reasons: list[str]
    """What parted the winner from the viewer, or else from the runner-up; and any tie-break."""


def results(scene: BbqpScene) -> Finale | None:
    if not scene.over:
        return None
    seats, start = len(scene.players), scene.view["start_player"]
    podium = list(scene.view["judging"])  # those who would win a tie come first
    if scene.options.tie_break == "last_seat":
        podium.sort(key=lambda sheet: -((sheet["seat"] - start) % seats))
    podium.sort(key=lambda sheet: -sheet["total"])
    beaten = next((sheet for sheet in podium[1:] if sheet["seat"] == scene.seat), podium[1])
    reasons = _reasons(podium[0], beaten, scene)
    if podium[0]["total"] == podium[1]["total"] != beaten["total"]:
        reasons = _reasons(podium[0], podium[1], scene) + reasons
    return Finale(podium, reasons)


def _reasons(winner: ScoreSheet, beaten: ScoreSheet, scene: BbqpScene) -> list[str]:
    names = {"winner": scene.names[winner["seat"]], "other": scene.names[beaten["seat"]]}
    lead = winner["total"] - beaten["total"]
    if not lead:
        return [tie_text(**names, tie_break=scene.options.tie_break)]
    won, lost = by_source(winner["lines"]), by_source(beaten["lines"])
    source = max(won, key=lambda each: won[each] - lost[each])
    return [
        ngettext(
            "{winner} beat {other} by {n} point.",
            "{winner} beat {other} by {n} points.",
            lead,
            **names,
        ),
        _(
            "Biggest difference: {source} (+{n}).",
            source=source_name(source),
            n=won[source] - lost[source],
        ),
    ]


class Harvest(NamedTuple):
    """What a seat gained. All that skills did is in `sparks`, and in no other field."""

    player: Nameplate
    cards: tuple[Card, ...]
    pits: int
    quality: tuple[tuple[str, int], ...]
    """Each change, after its cause in words."""
    appeal: int
    growth: tuple[tuple[int, int], ...]
    sparks: tuple[Spark, ...]
    pitmaster: tuple[Card, str] | None
    """The one that it was dealt, with its rule."""


class Recap(NamedTuple):
    """A round's end takes no move, so players would otherwise never see it. Round 0 is the deal."""

    round: int
    harvests: tuple[Harvest, ...]
    fresh: bool
    """It is still shown over the table, as the viewer has not placed a die or served since."""
    passing: bool
    """It is on a spectator's screen, which nobody taps, and so leaves by itself."""


def recap(scene: BbqpScene) -> Recap | None:
    found = scene.shared(_last_round)
    if found is None:
        return None
    number, harvests, moved = found
    fresh = not moved if scene.seat is None else scene.seat not in moved
    passing = scene.seat is None and not scene.replay
    return Recap(number, harvests, fresh and not scene.over, passing)


def _last_round(scene: SharedScene) -> tuple[int, tuple[Harvest, ...], list[int]] | None:
    """Its number, its harvests, and the seat of each die placed or plate served since."""
    events = scene.events
    end = last_index(events, "round_ended")
    if end is None and scene.options.pitmasters:
        end = last_index(events, "round_started")
    if end is None:
        return None
    number, harvests = scene.memory.keep(
        None, _harvests, events[: end + 1], scene.players, scene.cards
    )
    moved = [e["seat"] for e in events[end:] if e["type"] == "placed" or e["type"] == "served"]
    return number, harvests, moved


def _harvests(
    events: Sequence[BbqpEvent], players: Sequence[Nameplate], cards: CardSet
) -> tuple[int, tuple[Harvest, ...]]:
    """The number of the round that `events` end with, and what it brought."""
    of_round = events[last_index(events, "round_started", len(events) - 1) : -1]
    held_by = {e["card"]: e["seat"] for e in events if e["type"] == "took" or e["type"] == "dealt"}
    harvests = tuple(
        _harvest(player, of_round, sparks(of_round, player.seat, held_by, players, cards), cards)
        for player in players
    )
    return sum(event["type"] == "round_ended" for event in events), harvests


def _harvest(
    player: Nameplate, events: Sequence[BbqpEvent], lit: Sequence[Spark], card_set: CardSet
) -> Harvest:
    cards, growth, pits, appeal, pitmaster = [], [], 0, 0, None
    quality: dict[str, int] = {}
    for event in (e for e in events if e.get("seat") == player.seat and not e.get("skills")):
        match event["type"]:
            case "dealt":
                card = card_set.by_id[event["card"]]
                rule = " ".join([own_text(card) * card.is_paper, rule_text(card, card_set)])
                pitmaster = card, rule.strip()
            case "took":
                cards.append(card_set.by_id[event["card"]])
            case "took_pit":
                pits += 1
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
    fired = tuple(spark for spark in lit if spark.changes)
    return Harvest(
        player, tuple(cards), pits, tuple(quality.items()), appeal, tuple(growth), fired, pitmaster
    )
