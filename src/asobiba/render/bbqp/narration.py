"""Every event of BBQP in plain words, for the log, `asobiba replay` and the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from asobiba.core.language import N_, _, ngettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.shown.events import BbqpEvent, Grew
from asobiba.render.bbqp.card_text import area_name, card_name, kind_name
from asobiba.render.bbqp.score_text import ordinal, source_name
from asobiba.render.lines import Line
from asobiba.render.numbers import number, signed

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


def narrate(
    events: Sequence[BbqpEvent], names: Sequence[str], cards: CardSet, since: int = 0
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

    def run_of(self, index: int, event: BbqpEvent) -> object:
        """A key that is the same for neighbouring events that are told together."""
        match event["type"]:
            case "turned_up":
                return "market", self.cards.by_id[event["card"]].kind
            case "ranked":
                return "ranking", event["area"]
            case "shown" | "scored" | "judged":
                return "plate", event["seat"]
        return "appeal" if event.get("cause") == "dice" else index

    def tell(self, run: Sequence[BbqpEvent]) -> Iterator[Line]:
        first = run[0]
        match first["type"]:
            case "round_started":
                yield Line(_("Round {n}", n=first["round"]), heading=True)
                starter = first["start_player"]
                yield Line(_("{name} is the start player.", name=self.names[starter]), starter)
            case "round_ended":
                yield Line(_("Round {n} is over, and the workers come back.", n=first["round"]))
            case "turned_up":
                kind = kind_name(self.cards.by_id[first["card"]].kind)
                cards = self._named(e["card"] for e in run if e["type"] == "turned_up")
                yield Line(_("{kind} market: {cards}.", kind=kind, cards=cards))
            case "ranked":
                dice = listed(
                    _("{name} with {value}", name=self.names[die["seat"]], value=die["value"])
                    for die in run
                    if die["type"] == "ranked"
                )
                yield Line(_("{area} resolves: {dice}.", area=area_name(first["area"]), dice=dice))
            case "shown" | "scored" | "judged":
                yield from self._plate(first["seat"], run)
            case _ if first.get("cause") == "dice":
                yield from self._appeal_step(run)
            case _:
                yield Line(self._sentence(self.names[first["seat"]], first), first["seat"])

    def _named(self, cards: Iterable[str]) -> str:
        return listed(card_name(self.cards.by_id[card]) for card in cards)

    def _appeal_step(self, run: Sequence[BbqpEvent]) -> Iterator[Line]:
        for seat, name in enumerate(self.names):
            own = [event for event in run if event.get("seat") == seat]
            if gained := sum(event["change"] for event in own if event["type"] == "appeal"):
                yield Line(_(_APPEAL["dice"], name=name, n=gained), seat)
            if grown := [event for event in own if event["type"] == "grew"]:
                yield Line(self._growth(grown), seat)

    def _growth(self, grown: Sequence[Grew]) -> str:
        return ngettext(
            "{name}'s worker grows: {dice}.",
            "{name}'s workers grow: {dice}.",
            len(grown),
            name=self.names[grown[0]["seat"]],
            dice=listed(f"d{event['sides']} → d{event['to']}" for event in grown),
        )

    def _plate(self, seat: int, run: Sequence[BbqpEvent]) -> Iterator[Line]:
        name, last = self.names[seat], run[-1]
        if last["type"] == "judged":
            yield Line(_("The {nth} plate", nth=ordinal(last["place"] + 1)), heading=True)
        if shown := self._named(event["card"] for event in run if event["type"] == "shown"):
            yield Line(_("{name}'s plate: {cards}.", name=name, cards=shown), seat)
        for event in run:
            if event["type"] == "scored":
                source, points = source_name(event["source"]), signed(event["points"])
                yield Line(_("{source}: {points}", source=source, points=points), seat)
        if last["type"] == "judged":
            yield Line(_("{name} scores {total}.", name=name, total=number(last["total"])), seat)

    def _sentence(self, name: str, event: BbqpEvent) -> str:
        match event["type"]:
            case "rolled":
                sides, value = event["sides"], event["value"]
                return _("{name} rolls a d{sides}: {value}.", name=name, sides=sides, value=value)
            case "placed":
                area, sides, shows = area_name(event["area"]), event["sides"], event["value"]
                if shows is None:
                    return _("{name} puts a d{sides} on {area}.", name=name, sides=sides, area=area)
                return _("{name} puts the {value} on {area}.", name=name, value=shows, area=area)
            case "used":
                card, shows = self._named([event["card"]]), event["value"]
                if shows is None:
                    return _("{name} uses {card} to roll again.", name=name, card=card)
                return _("{name} uses {card}: the die is now {n}.", name=name, card=card, n=shows)
            case "took_pit":
                return _("{name} takes a pit.", name=name)
            case "took":
                return _("{name} takes {card}.", name=name, card=self._named([event["card"]]))
            case "to_appeal":
                area = area_name(event["area"])
                return _(_DETOURS[event["why"]], name=name, sides=event["sides"], area=area)
            case "tended":
                return _("{name} tends the fire with {value}.", name=name, value=event["value"])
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
                card = self._named([event["card"]])
                return _("{name} puts {card} on the plate, in secret.", name=name, card=card)
        return _(_OF_A_SEAT[event["type"]], name=name)
