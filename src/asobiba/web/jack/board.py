"""The board of Black Company Jack."""

from collections.abc import Mapping, Sequence

from asobiba.core.language import _
from asobiba.render.jack import drawing, narration, words
from asobiba.render.lines import LogLine
from asobiba.web.jack import JackScene, choices, desks, results
from asobiba.web.pages.templating import with_fragments

_HELPERS = with_fragments(
    "jack",
    ["pieces", "office", "recap", "controls"],
    draw=drawing,
    words=words,
    choices=choices,
    rung_names=desks.rung_names,
)


class JackBoard:
    @property
    def title(self) -> str:
        return _("Black Company Jack")

    @property
    def tagline(self) -> str:
        return _("Blackjack at the office: your total is the hour you go home.")

    def illustrated(self, cards: None, addresses: Mapping[str, str]) -> None:
        return None

    def context(self, scene: JackScene) -> Mapping[str, object]:
        common = scene.shared(desks.office_of, scene.fresh)
        seated = [desks.as_seen_by(scene, desk) for desk in common.desks]
        return {
            **_HELPERS,
            "view": scene.view,
            "previews": scene.previews if scene.legal else {},
            "desks": seated,
            "mine": next((desk for desk in seated[1:] if desk.is_mine), None),
            "staff": [desk for desk in seated[1:] if not desk.is_mine],
            "ladder": common.ladder,
            "cues": common.cues,
            "lessons": choices.lessons(scene),
            "reader": results.Reader(scene.players, scene.seat, scene.replay),
            "last_round": scene.shared(results.settled_round, 0),
            "unread": results.unread(scene),
            "standings": results.standings(scene) if scene.over else [],
        }

    def narrate(self, scene: JackScene, since: int) -> Sequence[LogLine]:
        return narration.narrate(scene.events, scene.names, scene.options.mode, since)

    def prompt(self, scene: JackScene) -> str:
        return choices.prompt(scene)
