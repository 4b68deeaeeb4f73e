"""The board of BBQP."""

from collections.abc import Mapping, Sequence

from asobiba.core.language import _
from asobiba.render.lines import Line
from asobiba.web.board import Scene


class BbqpBoard:
    @property
    def title(self) -> str:
        return "BBQP"

    @property
    def tagline(self) -> str:
        return _("A barbecue contest in which your workers are dice.")

    def context(self, scene: Scene) -> Mapping[str, object]:
        return {}

    def narrate(self, scene: Scene, since: int) -> Sequence[Line]:
        return [Line(event["type"], event.get("seat")) for event in scene.events[since:]]

    def prompt(self, scene: Scene) -> str:
        return ", ".join(scene.names[seat] for seat in scene.to_move)

    def is_secret(self, scene: Scene) -> bool:
        return any(move in str(scene.view.get("phase")) for move in ("pick", "plat"))
