"""The board of Black Company Jack."""

from collections.abc import Mapping, Sequence
from itertools import islice

from asobiba.core.language import _
from asobiba.render.jack import drawing, narration, words
from asobiba.render.jack.rounds import latest_first
from asobiba.render.lines import Line
from asobiba.web.board import Scene
from asobiba.web.fragments import remembered
from asobiba.web.jack import choices, desks, guide, results


class JackBoard:
    @property
    def title(self) -> str:
        return _("Black Company Jack")

    @property
    def tagline(self) -> str:
        return _("Blackjack at the office: your total is the hour you go home.")

    def context(self, scene: Scene) -> Mapping[str, object]:
        rounds = latest_first(scene.events, len(scene.players))
        settled = list(islice((each for each in rounds if each.settled), 2))
        cues = desks.cues(scene)
        cued = cues[scene.view["round"]["number"]]
        seated = desks.desks(scene, cued)
        return {
            "remembered": remembered,
            "draw": drawing,
            "words": words,
            "choices": choices,
            "rung_names": desks.rung_names,
            "view": scene.view,
            "previews": scene.previews if scene.legal else {},
            "desks": seated,
            "mine": next((desk for desk in seated[1:] if desk.is_mine), None),
            "staff": [desk for desk in seated[1:] if not desk.is_mine],
            "ladder": desks.ladder(scene, cued),
            "cues": cues,
            "lessons": guide.lessons(scene),
            "last_round": settled[0] if settled else None,
            "unread": results.unread(scene, settled),
            "standings": results.standings(scene) if scene.over else [],
        }

    def narrate(self, scene: Scene, since: int) -> Sequence[Line]:
        return narration.narrate(scene.events, scene.names, scene.rules, since)

    def prompt(self, scene: Scene) -> str:
        return choices.prompt(scene)

    def is_secret(self, scene: Scene) -> bool:
        return bool(scene.view["phase"] == "picking")
