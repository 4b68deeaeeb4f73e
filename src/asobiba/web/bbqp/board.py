"""The board of BBQP."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.render.bbqp import card_text
from asobiba.render.bbqp.narration import narrate
from asobiba.render.lines import LogLine
from asobiba.web.bbqp import BbqpScene, drawing
from asobiba.web.bbqp.guide import ideas_in_play, terms
from asobiba.web.bbqp.look import look_address
from asobiba.web.board import Drawing
from asobiba.web.pages.templating import render

_TO_DECIDE = {
    "worker": N_("Pick a worker."),
    "area": N_("Place the die."),
    "keep": N_("Keep the roll, or use a card."),
    "guts": N_("Play your guts die now?"),
    "plates": N_("Make your plate."),
    "stock": N_("Take a pit?"),
    "main": N_("Take a main."),
    "side": N_("Take a side."),
    "item": N_("Take an item."),
    "pit": N_("Tend the fire?"),
}


class BbqpBoard:
    @property
    def title(self) -> str:
        return "BBQP"

    @property
    def tagline(self) -> str:
        return _("A barbecue contest in which your workers are dice.")

    def illustrated(self, cards: CardSet, addresses: Mapping[str, str]) -> CardSet:
        if not any(card.image for card in cards.cards):
            return cards
        return _illustrated(cards, frozenset(addresses.items()))

    def draw(self, scene: BbqpScene) -> Drawing:
        return drawing.draw(scene)

    def once(self, options: BbqpOptions, cards: CardSet, pictures: Mapping[str, str]) -> Markup:
        words, look = terms(options), look_address(pictures)
        return render("bbqp/once.html", **drawing.HELPERS, cards=cards, terms=words, look=look)

    def narrate(self, scene: BbqpScene, since: int) -> Sequence[LogLine]:
        lines = narrate(
            scene.events,
            scene.names,
            scene.cards,
            since,
            judging=scene.view["judging"],
            tie_break=scene.options.tie_break,
            priority=scene.options.priority,
        )
        if since > 0:
            return lines
        ideas = ideas_in_play(scene.options).values()
        rules = [_("In play: {idea}. {rule}", idea=idea.label, rule=idea.help) for idea in ideas]
        return [*map(LogLine, rules), *lines]

    def prompt(self, scene: BbqpScene) -> str:
        view = scene.view
        if scene.legal:
            return _(_TO_DECIDE[view["step"] or view["due"]])
        names = listed(scene.names[seat] for seat in scene.to_move)
        if view["phase"] == "dealing":
            return _("The pitmasters are being dealt.")
        if view["phase"] == "markets":
            return _("The markets are being filled.")
        if view["phase"] == "plating":
            return _("Waiting for plates from {names}.", names=names)
        if view["step"]:
            area = card_text.area_name(view["step"])
            return _("{area} is resolving: {name} decides.", area=area, name=names)
        if view["due"] == "roll":
            return _("The die is rolling.")
        return _("{name} is placing a worker.", name=names)


@lru_cache(maxsize=32)  # tables that share their cards find each other's fragments quickly
def _illustrated(cards: CardSet, addresses: frozenset[tuple[str, str]]) -> CardSet:
    """Each card's `image` becomes its picture's address, or nothing if the table has none."""
    by_path = dict(addresses)
    shown = (replace(card, image=by_path.get(card.image, "")) for card in cards.cards)
    return replace(cards, cards=tuple(shown))
