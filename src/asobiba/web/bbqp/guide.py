"""The guided first round: one tip for each thing, when it first comes up."""

from typing import NamedTuple

from asobiba.core.language import _, ngettext
from asobiba.web.bbqp.layout import Layout
from asobiba.web.bbqp.terms import tending_rule


class Tip(NamedTuple):
    id: str
    sentences: list[str]


def tip(layout: Layout) -> Tip | None:
    scene, view = layout.scene, layout.view
    if not scene.guided or not scene.legal:
        return None
    done = [event["type"] for event in scene.events if event.get("seat") == scene.seat]
    if view["due"] == "plates":
        text = _(
            "Time to serve! Tap cards to put them on your plate, or let “Best plate” choose. "
            "Meat that an earlier plate also has will cost you points."
        )
        return Tip("tip-plate", [text])
    if view["step"] == "pit":
        text = _("Now your die can tend the fire.")
        return None if "tended" in done else Tip("tip-tend", [text, tending_rule(scene.options)])
    if view["due"] == "effect" and view["step"] != "stock" and "took" not in done:
        text = _(
            "All dice are placed, and yours picks now. Tap a card, then confirm. "
            "A green number is what the card adds to your best plate."
        )
        return Tip("tip-take", [text])
    if view["round"] > 1:
        return None
    if view["due"] == "worker" and "placed" not in done:
        goal = ngettext(
            "Welcome to the cook-off! Gather meat and sides: the best plate after {n} round wins.",
            "Welcome to the cook-off! Gather meat and sides: the best plate after {n} rounds wins.",
            view["rounds"],
        )
        return Tip("tip-goal", [goal, _("Your workers are dice. Tap one below.")])
    return _placing_tip(layout, done.count("placed")) if view["due"] == "area" else None


def _placing_tip(layout: Layout, placed: int) -> Tip | None:
    tips = [
        [
            _(
                "Tap an area to see what this die would do there, then confirm. "
                "Higher dice pick first. Meat comes from Main, and is best early on."
            )
        ],
        [
            _("Meat needs a die on the Pit every round, this one too."),
            tending_rule(layout.scene.options),
        ],
        [
            _(
                "Sides score when they match your meat, and items help in many ways. "
                "Tap any card to read it."
            )
        ],
        [
            _(
                "No die is wasted: one that takes nothing goes to Appeal. With more appeal your "
                "plate is judged earlier, before the judges tire of your meat."
            )
        ],
    ]
    return Tip(f"tip-place-{placed}", tips[placed]) if placed < len(tips) else None
