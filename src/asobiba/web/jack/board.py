"""The board of Black Company Jack."""

from collections.abc import Mapping, Sequence

from asobiba.core.language import _
from asobiba.render.jack import narration
from asobiba.render.lines import LogLine
from asobiba.web.jack import JackScene, choices, desks, results
from asobiba.web.jack.drawing import HELPERS, office_drawing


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
        office = scene.shared(desks.office_of, scene.fresh)
        return {
            **HELPERS,
            "view": scene.view,
            "previews": scene.previews if scene.legal else {},
            "drawing": None if scene.over else office_drawing(scene),
            "cues": office.cues,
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
