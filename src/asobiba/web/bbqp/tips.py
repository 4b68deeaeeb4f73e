"""The guide's tips. They say how things work, and leave advice to the coach."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asobiba.core.language import _, ngettext
from asobiba.render.bbqp.card_text import card_name, skill_texts
from asobiba.web.bbqp.field import Layout, last_index
from asobiba.web.bbqp.guide import tending_rule

_QUALITY = "#mine [data-counter=quality]"


class Tip(NamedTuple):
    id: str
    about: str
    """A CSS selector for what it describes."""
    sentences: list[str]
    once: bool = False
    """It is shown without the guide too, until the device has seen it."""


def tips(layout: Layout) -> list[Tip]:
    """The page shows the first that is not dismissed."""
    scene = layout.scene
    is_dealt = scene.options.pitmasters and layout.view["round"] == 1
    if not scene.legal or scene.replay or not (scene.guided or is_dealt):
        return []
    done = [event["type"] for event in scene.events if event.get("seat") == scene.seat]
    lesson = _lesson(layout, done) if scene.guided else None
    news = _introductions(layout, done.count("placed")) if is_dealt else ()
    return [*([lesson] if lesson else []), *news]


def _introductions(layout: Layout, placed: int) -> Iterator[Tip]:
    """What a cook-off has that a device's first game had not."""
    pitmaster = layout.mine and layout.mine.held.pitmaster
    if pitmaster and not placed:
        yours = _(
            "Your pitmaster, {name}, has a skill for the whole game.", name=card_name(pitmaster)
        )
        skills = [skill.whole for skill in skill_texts(pitmaster, layout.cards)]
        others = _("Tap a rival to read theirs.")
        if skills:
            yield Tip("tip-pitmaster", "#mine", [yours, skills[0], others], once=True)
    elif placed == 1 and layout.view["due"] == "area":
        text = _(
            "Blue words on a card are its skill: tap the card to read it in full. "
            "A ✦ marks a move that would set a skill off, and a card whose skill has just fired."
        )
        yield Tip("tip-skills", ".market", [text], once=True)


def _lesson(layout: Layout, done: Sequence[str]) -> Tip | None:
    view = layout.view
    if view["due"] == "plates":
        text = _(
            "Time to serve! Tap cards to put them on your plate. “Best plate” picks the most "
            "points, but does not allow for meat that an earlier plate also has, which costs you "
            "some."
        )
        return Tip("tip-plate", ".line-up, #best-plate", [text])
    if view["step"] == "pit" and "tended" not in done:
        sentences = [_("Now your die can tend the fire."), tending_rule(layout.scene.options)]
        return Tip("tip-tend", f"#area-pit, {_QUALITY}", sentences)
    if view["step"] in layout.markets and "took" not in done:
        text = _(
            "All dice are placed, and yours picks now. Choose a card, then confirm. "
            "A green number is what the card adds to your best plate."
        )
        return Tip("tip-take", f"#area-{view['step']}", [text])
    if view["due"] == "worker" and "placed" not in done:
        goal = ngettext(
            "Welcome to the contest! Gather meat and sides: the best plate after {n} round wins.",
            "Welcome to the contest! Gather meat and sides: the best plate after {n} rounds wins.",
            view["rounds"],
        )
        return Tip(
            "tip-goal", ".actions > .roll", [goal, _("Your workers are dice. Tap one below.")]
        )
    if view["due"] != "area":
        return None
    if view["round"] == 2 and not _has_placed_this_round(layout):
        text = _(
            "From now on, a move that you tap confirms itself after a moment. Tap “Wait” to think "
            "again. A move with a catch always waits for you."
        )
        return Tip("tip-countdown", ".tile", [text])
    return _placing(layout, done.count("placed") - (view["round"] > 1))


def _has_placed_this_round(layout: Layout) -> bool:
    events, seat = layout.scene.events, layout.scene.seat
    this_round = events[last_index(events, "round_started") :]
    return any(event["type"] == "placed" and event["seat"] == seat for event in this_round)


def _placing(layout: Layout, nth: int) -> Tip | None:
    areas = _(
        "Tap an area to see what this die would do, then confirm. Higher dice pick first. "
        "Main has the meat, Side what goes with it, and Item the gear."
    )
    fire = _("Quality is points. Each round, a die on the Pit can tend your food.")
    stock = _(
        "Each main fills one of your pits to the end of the game, and so does a side with a flame. "
        "A die on Pit stock brings you another pit."
    )
    appeal = _(
        "No die is wasted: one that takes nothing goes to Appeal. With more appeal your "
        "plate is judged earlier, before the judges tire of your meat."
    )
    score = _(
        "“Best plate” is what you would score now: dishes, sides that match your meat, and "
        "quality. Tap any seat or card to read it."
    )
    lessons = [
        ("#area-main .tile, #area-side .tile, #area-item .tile", [areas]),
        (f"#area-pit, {_QUALITY}", [fire, tending_rule(layout.scene.options)]),
        ("#area-stock, #mine .grills", [stock]),
        ("#area-appeal, #mine [data-counter=appeal]", [appeal]),
        ("#mine [data-counter=plate]", [score]),
    ]
    return Tip(f"tip-place-{nth}", *lessons[nth]) if nth < len(lessons) else None
