"""The board of Black Company Jack."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from asobiba.core.language import _
from asobiba.games.jack.options import JackOptions
from asobiba.render.jack import narration
from asobiba.render.lines import LogLine
from asobiba.web.board import Drawing
from asobiba.web.jack import JackScene, choices, drawing
from asobiba.web.pages.templating import render


class JackBoard:
    @property
    def title(self) -> str:
        return _("Black Company Jack")

    @property
    def tagline(self) -> str:
        return _("Blackjack at the office: your total is the hour you go home.")

    def illustrated(self, cards: None, addresses: Mapping[str, str]) -> None:
        return None

    def draw(self, scene: JackScene) -> Drawing:
        return drawing.draw(scene)

    def once(self, options: JackOptions, cards: None, pictures: Mapping[str, str]) -> Markup:
        return render("jack/once.html", **drawing.HELPERS, options=options)

    def narrate(self, scene: JackScene, since: int) -> Sequence[LogLine]:
        return narration.narrate(scene.events, scene.names, scene.options.mode, since)

    def prompt(self, scene: JackScene) -> str:
        return choices.prompt(scene)
