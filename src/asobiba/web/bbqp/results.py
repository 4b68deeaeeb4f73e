"""How the cook-off ended, and why."""

from dataclasses import dataclass

from asobiba.core.language import _, ngettext
from asobiba.games.bbqp.shown.view import ScoreSheet
from asobiba.render.bbqp.score_text import by_source, source_name
from asobiba.web.bbqp import BbqpScene


@dataclass(frozen=True)
class Results:
    podium: list[ScoreSheet]
    """The winner first."""
    reasons: list[str]
    """What parted the winner from the viewer, or else from the runner-up; and any tie-break."""


def results(scene: BbqpScene) -> Results | None:
    if not scene.over:
        return None
    seats, start = len(scene.players), scene.view["start_player"]
    podium = sorted(
        scene.view["judging"],
        key=lambda sheet: (sheet["total"], (sheet["seat"] - start) % seats),
        reverse=True,
    )
    beaten = next((sheet for sheet in podium[1:] if sheet["seat"] == scene.seat), podium[1])
    reasons = _reasons(podium[0], beaten, scene)
    if podium[0]["total"] == podium[1]["total"] != beaten["total"]:
        reasons = _reasons(podium[0], podium[1], scene) + reasons
    return Results(podium, reasons)


def _reasons(winner: ScoreSheet, beaten: ScoreSheet, scene: BbqpScene) -> list[str]:
    names = {"winner": scene.names[winner["seat"]], "other": scene.names[beaten["seat"]]}
    lead = winner["total"] - beaten["total"]
    if not lead:
        return [_("{winner} and {other} are level, and the later seat wins a tie.", **names)]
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
