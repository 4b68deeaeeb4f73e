"""The board of Black Company Jack."""

from collections.abc import Mapping, Sequence

from asobiba.core.language import _
from asobiba.render.lines import Line
from asobiba.web.board import Scene


class JackBoard:
    @property
    def title(self) -> str:
        return _("Black Company Jack")

    @property
    def tagline(self) -> str:
        return _("Blackjack at the office: your total is the hour you go home.")

    def context(self, scene: Scene) -> Mapping[str, object]:
        return {}

    def narrate(self, scene: Scene, since: int) -> Sequence[Line]:
        return [Line(event["type"], event.get("seat")) for event in scene.events[since:]]

    def prompt(self, scene: Scene) -> str:
        return ", ".join(scene.names[seat] for seat in scene.to_move)

    def is_secret(self, scene: Scene) -> bool:
        return any(move in str(scene.view.get("phase")) for move in ("pick", "plat"))
