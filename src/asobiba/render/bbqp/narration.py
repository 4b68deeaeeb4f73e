"""Every event of BBQP in plain words, for the log, `asobiba replay` and the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from asobiba.core.language import N_, _, ngettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.render.bbqp.card_text import area_name, card_name, kind_name
from asobiba.render.bbqp.score_text import ordinal, source_name
from asobiba.render.lines import Line
from asobiba.render.numbers import number, signed

Event = Mapping[str, Any]

_DETOURS = {
    "gave_up": N_("{name} moves a d{sides} from {area} to Appeal."),
    "nothing_left": N_("Nothing is left in {area}, so {name}'s d{sides} goes to Appeal."),
    "no_empty_pit": N_("{name} has no empty pit, so a d{sides} goes from {area} to Appeal."),
    "no_food": N_("{name} has no food to tend, so a d{sides} goes from the {area} to Appeal."),
    "already_tended": N_(
        "{name} has tended already, so a d{sides} goes from the {area} to Appeal."
    ),
    "pushed_out": N_("{name}'s d{sides} is pushed out of {area}, to Appeal."),
}
_QUALITY = {
    "tending": N_("{name}'s tending: quality {change}."),
    "auto_tend": N_("An item tends {name}'s food: quality {change}."),
    "untended": N_("Nobody tends {name}'s food: quality {change}."),
    "first_pick": N_("{name} gets a fresh cut: quality {change}."),
    "workmanship": N_("The die's value changes {name}'s quality by {change}."),
    "item": N_("An item changes {name}'s quality by {change}."),
}
_APPEAL = {
    "dice": N_("{name} gains {n} appeal."),
    "item": N_("{name} gains {n} appeal from items."),
    "combos": N_("{name} gains {n} appeal for tempting combos."),
}
_OF_A_SEAT = {
    "guts": N_("{name} calls on the guts die."),
    "passed": N_("{name} saves the guts die for later."),
    "served": N_("{name} serves a plate."),
    "over": N_("{name} wins the cook-off!"),
}
_JUDGING = {"shown", "scored", "judged"}


def narrate(
    events: Sequence[Event], names: Sequence[str], cards: CardSet, since: int = 0
) -> list[Line]:
    """The lines for `events[since:]`, in the current language. Events that belong together, such
    as a market's cards or an area's ranking, share a line."""
    narrator = _Narrator(names, cards)
    runs = groupby(enumerate(events[since:], since), lambda each: narrator.run_of(*each))
    return [line for _key, run in runs for line in narrator.tell([event for _at, event in run])]


@dataclass(frozen=True)
class _Narrator:
    names: Sequence[str]
    cards: CardSet

    def run_of(self, index: int, event: Event) -> object:
        """A key that is the same for neighbouring events that are told together."""
        kind = event["type"]
        if kind == "turned_up":
            return kind, self.cards.by_id[event["card"]].kind
        if kind == "ranked":
            return kind, event["area"]
        if kind in _JUDGING:
            return "plate", event["seat"]
        return "appeal" if event.get("cause") == "dice" else index

    def tell(self, run: Sequence[Event]) -> Iterator[Line]:
        first = run[0]
        if first["type"] == "round_started":
            yield Line(_("Round {n}", n=first["round"]), heading=True)
            starter = first["start_player"]
            yield Line(_("{name} is the start player.", name=self.names[starter]), starter)
        elif first["type"] == "round_ended":
            yield Line(_("Round {n} is over, and the workers come back.", n=first["round"]))
        elif first["type"] == "turned_up":
            kind = kind_name(self.cards.by_id[first["card"]].kind)
            yield Line(_("{kind} market: {cards}.", kind=kind, cards=self._cards(run)))
        elif first["type"] == "ranked":
            dice = listed(
                _("{name} with {value}", name=self.names[die["seat"]], value=die["value"])
                for die in run
            )
            yield Line(_("{area} resolves: {dice}.", area=area_name(first["area"]), dice=dice))
        elif first["type"] in _JUDGING:
            yield from self._plate(run)
        elif first.get("cause") == "dice":
            yield from self._appeal_step(run)
        else:
            yield Line(self._sentence(first), first["seat"])

    def _cards(self, events: Sequence[Event]) -> str:
        return listed(card_name(self.cards.by_id[event["card"]]) for event in events)

    def _appeal_step(self, run: Sequence[Event]) -> Iterator[Line]:
        for seat in sorted({event["seat"] for event in run}):
            own = [event for event in run if event["seat"] == seat]
            if gained := sum(event["change"] for event in own if event["type"] == "appeal"):
                yield Line(_(_APPEAL["dice"], name=self.names[seat], n=gained), seat)
            if grown := [event for event in own if event["type"] == "grew"]:
                yield Line(self._growth(grown), seat)

    def _growth(self, grown: Sequence[Event]) -> str:
        return ngettext(
            "{name}'s worker grows: {dice}.",
            "{name}'s workers grow: {dice}.",
            len(grown),
            name=self.names[grown[0]["seat"]],
            dice=listed(f"d{event['sides']} → d{event['to']}" for event in grown),
        )

    def _plate(self, run: Sequence[Event]) -> Iterator[Line]:
        seat = run[0]["seat"]
        name = self.names[seat]
        judged = run[-1] if run[-1]["type"] == "judged" else None
        if judged:
            yield Line(_("The {nth} plate", nth=ordinal(judged["place"] + 1)), heading=True)
        if shown := [event for event in run if event["type"] == "shown"]:
            yield Line(_("{name}'s plate: {cards}.", name=name, cards=self._cards(shown)), seat)
        for event in run:
            if event["type"] == "scored":
                source, points = source_name(event["source"]), signed(event["points"])
                yield Line(_("{source}: {points}", source=source, points=points), seat)
        if judged:
            yield Line(_("{name} scores {total}.", name=name, total=number(judged["total"])), seat)

    def _sentence(self, event: Event) -> str:
        name = self.names[event["seat"]]
        card = self._cards([event]) if event.get("card") else ""
        area = area_name(event["area"]) if "area" in event else ""
        sides, value = event.get("sides"), event.get("value")
        match event["type"]:
            case "rolled":
                return _("{name} rolls a d{sides}: {value}.", name=name, sides=sides, value=value)
            case "placed" if value is None:
                return _("{name} puts a d{sides} on {area}.", name=name, sides=sides, area=area)
            case "placed":
                return _("{name} puts the {value} on {area}.", name=name, value=value, area=area)
            case "used" if value is None:
                return _("{name} uses {card} to roll again.", name=name, card=card)
            case "used":
                return _("{name} uses {card}: the die is now {n}.", name=name, card=card, n=value)
            case "took_pit":
                return _("{name} takes a pit.", name=name)
            case "took":
                return _("{name} takes {card}.", name=name, card=card)
            case "to_appeal":
                return _(_DETOURS[event["why"]], name=name, sides=sides, area=area)
            case "tended":
                return _("{name} tends the fire with {value}.", name=name, value=value)
            case "quality":
                return _(_QUALITY[event["cause"]], name=name, change=signed(event["change"]))
            case "appeal":
                return _(_APPEAL[event["cause"]], name=name, n=event["change"])
            case "pits":
                return ngettext(
                    "{name} gets {n} pit.", "{name} gets {n} pits.", event["change"], name=name
                )
            case "grew":
                return self._growth([event])
            case "plated":
                return _("{name} puts {card} on the plate, in secret.", name=name, card=card)
        return _(_OF_A_SEAT[event["type"]], name=name)
