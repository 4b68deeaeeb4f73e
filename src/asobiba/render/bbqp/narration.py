"""Every event of BBQP in plain words, for the log, `asobiba replay` and the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from asobiba.core.language import N_, _, ngettext, pgettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import CardSet, Moment
from asobiba.games.bbqp.shown.events import BbqpEvent, Change, DieAndCard, Grew
from asobiba.games.bbqp.shown.previews import Gain
from asobiba.games.bbqp.shown.view import ScoreSheet
from asobiba.render.bbqp.card_text import (
    area_name,
    card_name,
    kind_name,
    owned_name,
    rule_text,
    skill_cause,
)
from asobiba.render.bbqp.firing_text import gains_in, gains_text
from asobiba.render.bbqp.ranking_text import Ranking
from asobiba.render.bbqp.score_text import ordinal, source_name, tally, tie_text
from asobiba.render.lines import LogLine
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
    "untended": N_("Nobody tends {name}'s food: quality {change}."),
    "first_pick": N_("{name} gets a fresh cut: quality {change}."),
    "workmanship": N_("The die's value changes {name}'s quality by {change}."),
}
_APPEAL = {
    "dice": N_("{name} gains {n} appeal."),
    "combos": N_("{name} gains {n} appeal for tempting combos."),
}
_OF_A_SEAT = {
    "guts": N_("{name} calls on the guts die."),
    "passed": N_("{name} saves the guts die for later."),
    "served": N_("{name} serves a plate."),
    "over": N_("{name} wins the cook-off!"),
}


def narrate(
    events: Sequence[BbqpEvent],
    names: Sequence[str],
    cards: CardSet,
    since: int = 0,
    *,
    judging: Sequence[ScoreSheet] = (),
    tie_break: str = "last_seat",
    priority: str = "die",
) -> list[LogLine]:
    """The lines for `events[since:]`, in the current language. Events that belong together, such
    as a market's cards or an area's ranking, share a line. `judging` is the view's, and names
    the skills that score."""
    narrator = _Narrator(events, names, cards, judging, tie_break, priority == "total")
    runs = groupby(enumerate(events[since:], since), lambda each: narrator.run_of(*each))
    return [line for _key, run in runs for line in narrator.tell([event for _at, event in run])]


@dataclass(frozen=True)
class _Narrator:
    events: Sequence[BbqpEvent]
    names: Sequence[str]
    cards: CardSet
    judging: Sequence[ScoreSheet]
    tie_break: str
    by_total: bool

    @cached_property
    def _holders(self) -> dict[str, int]:
        events = self.events
        return {e["card"]: e["seat"] for e in events if e["type"] == "took" or e["type"] == "dealt"}

    def run_of(self, index: int, event: BbqpEvent) -> object:
        """A key that is the same for neighbouring events that are told together."""
        match event["type"]:
            case "turned_up":
                return "market", self.cards.by_id[event["card"]].kind
            case "ranked":
                return "ranking", event["area"]
            case "shown" | "scored" | "judged":
                return "plate", event["seat"]
            case "quality" | "appeal" | "pits" | "grew" if len(event["skills"]) == 1:
                (firing,) = event["skills"]
                is_used = (
                    self.cards.by_id[firing["card"]].skills[firing["skill"]].when == Moment.USE
                )
                return firing["card"], "use" if is_used else firing["skill"]
        return "appeal" if event.get("cause") == "dice" else index

    def tell(self, run: Sequence[BbqpEvent]) -> Iterator[LogLine]:
        first = run[0]
        match first["type"]:
            case "round_started":
                yield LogLine(_("Round {n}", n=first["round"]), heading=True)
                starter = first["start_player"]
                yield LogLine(_("{name} is the start player.", name=self.names[starter]), starter)
            case "round_ended":
                yield LogLine(_("Round {n} is over, and the workers come back.", n=first["round"]))
            case "turned_up":
                kind = kind_name(self.cards.by_id[first["card"]].kind)
                cards = self._named(e["card"] for e in run if e["type"] == "turned_up")
                yield LogLine(_("{kind} market: {cards}.", kind=kind, cards=cards))
            case "ranked":
                dice = [die for die in run if die["type"] == "ranked"]
                before = list(takewhile(lambda event: event is not first, self.events))
                yield from Ranking(dice, before, self.names, self.cards, self.by_total).lines()
            case "shown" | "scored" | "judged":
                yield from self._plate(first["seat"], run)
            case "dealt":
                yield from self._dealing(first["seat"], first["card"])
            case "quality" | "appeal" | "pits" | "grew" if first["skills"]:
                yield from self._firings(first, run)
            case "used":
                yield LogLine(self._using(first), first["seat"])
            case "over":
                yield from self._ties(first["seat"])
                yield LogLine(self._sentence(self.names[first["seat"]], first), first["seat"])
            case _ if first.get("cause") == "dice":
                yield from self._appeal_step(run)
            case _:
                yield LogLine(self._sentence(self.names[first["seat"]], first), first["seat"])

    def _named(self, cards: Iterable[str]) -> str:
        return listed(card_name(self.cards.by_id[card]) for card in cards)

    def _dealing(self, seat: int, card_id: str) -> Iterator[LogLine]:
        if seat == 0:
            yield LogLine(_("The pitmasters"), heading=True)
        card = self.cards.by_id[card_id]
        name, rule = card_name(card), rule_text(card, self.cards)
        if name == (player := self.names[seat]):
            text = _("{name} enters the cook-off: “{rule}”", name=name, rule=rule)
        else:
            text = _("{name} is dealt {card}: “{rule}”", name=player, card=name, rule=rule)
        yield LogLine(text, seat)

    def _firings(self, first: Change | Grew, run: Sequence[BbqpEvent]) -> Iterator[LogLine]:
        """A run is what one skill did, or else one event that pools several."""
        gains = gains_in(run)
        for at, firing in enumerate(first["skills"]):
            card, owner = self.cards.by_id[firing["card"]], self._holders[firing["card"]]
            skill, its = (
                card.skills[firing["skill"]],
                gains[at : at + 1] if first["skills"][1:] else gains,
            )
            words = {"name": self.names[owner], "card": owned_name(card, self.names[owner])}
            words["changes"] = self._changes(its, owner, run)
            if first["cause"] == "auto_tend":
                yield LogLine(_("{name}'s {card} tends the food: {changes}.", **words), owner)
            elif skill.when == Moment.USE:
                yield LogLine(_("{name}'s {card}: {changes}.", **words), owner)
            else:
                words["cause"] = skill_cause(card, skill, self.cards)
                yield LogLine(_("{name}'s {card}, {cause}: {changes}.", **words), owner)

    def _changes(self, gains: Sequence[Gain], owner: int, run: Sequence[BbqpEvent]) -> str:
        if grown := [event for event in run if event["type"] == "grew"]:
            return _steps(grown)
        return gains_text(gains, owner, self.names) or _("no change")

    def _using(self, event: DieAndCard) -> str:
        name, shows = self.names[event["seat"]], event["value"]
        card = self._named([event["card"]])
        if card == name:
            card = pgettext("a pitmaster's own", "their skill")
        if shows is None:
            return _("{name} uses {card} to roll again.", name=name, card=card)
        earlier = takewhile(lambda each: each is not event, self.events)
        *_older, before = (
            e["value"] for e in earlier if e["type"] == "rolled" or e["type"] == "used"
        )
        if shows == before:
            return _("{name} uses {card}.", name=name, card=card)
        return _("{name} uses {card}: the die is now {n}.", name=name, card=card, n=shows)

    def _ties(self, winner: int) -> Iterator[LogLine]:
        totals = {sheet["seat"]: sheet["total"] for sheet in self.judging}
        for seat, total in totals.items():
            if seat != winner and total == totals[winner]:
                yield LogLine(tie_text(self.names[winner], self.names[seat], self.tie_break))

    def _appeal_step(self, run: Sequence[BbqpEvent]) -> Iterator[LogLine]:
        for seat, name in enumerate(self.names):
            own = [event for event in run if event.get("seat") == seat]
            if gained := sum(event["change"] for event in own if event["type"] == "appeal"):
                yield LogLine(_(_APPEAL["dice"], name=name, n=gained), seat)
            if grown := [event for event in own if event["type"] == "grew"]:
                yield LogLine(self._growth(grown), seat)

    def _growth(self, grown: Sequence[Grew]) -> str:
        return ngettext(
            "{name}'s worker grows: {dice}.",
            "{name}'s workers grow: {dice}.",
            len(grown),
            name=self.names[grown[0]["seat"]],
            dice=_steps(grown),
        )

    def _plate(self, seat: int, run: Sequence[BbqpEvent]) -> Iterator[LogLine]:
        name, last = self.names[seat], run[-1]
        if last["type"] == "judged":
            yield LogLine(_("The {nth} plate", nth=ordinal(last["place"] + 1)), heading=True)
        if shown := self._named(event["card"] for event in run if event["type"] == "shown"):
            yield LogLine(_("{name}'s plate: {cards}.", name=name, cards=shown), seat)
        sheets = (sheet for sheet in self.judging if sheet["seat"] == seat)
        skills = [it for sheet in sheets for it in tally(sheet, self.names, self.cards) if it.skill]
        itemised = {it.source for it in skills}
        scores = [
            (source_name(event["source"]), event["points"])
            for event in run
            if event["type"] == "scored" and event["source"] not in itemised
        ]
        scores += [
            (_("{card} [{skill}]", card=it.label, skill=it.skill), it.points) for it in skills
        ]
        for source, points in scores:
            yield LogLine(_("{source}: {points}", source=source, points=signed(points)), seat)
        if last["type"] == "judged":
            yield LogLine(_("{name} scores {total}.", name=name, total=number(last["total"])), seat)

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
            case "grew":
                return self._growth([event])
            case "plated":
                card = self._named([event["card"]])
                return _("{name} puts {card} on the plate, in secret.", name=name, card=card)
        return _(_OF_A_SEAT[event["type"]], name=name)


def _steps(grown: Iterable[Grew]) -> str:
    return listed(f"d{event['sides']} → d{event['to']}" for event in grown)
