"""An area's ranking in words, with the cards whose skills changed it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Area, Card, CardSet, Effect, Skill
from asobiba.games.bbqp.shown.events import BbqpEvent, DieInArea
from asobiba.render.bbqp.card_text import area_name, owned_name
from asobiba.render.lines import LogLine


@dataclass(frozen=True)
class Ranking:
    """Events hold no word of a skill that is always on, so a card is named only where the dice
    leave no doubt that it counted.
    """

    dice: Sequence[DieInArea]
    """In the order in which they act."""
    before: Sequence[BbqpEvent]
    names: Sequence[str]
    cards: CardSet
    by_total: bool
    """Seats are ranked by their dice together."""

    def lines(self) -> Iterator[LogLine]:
        dice = listed(
            _("{name} with {value}", name=self.names[die["seat"]], value=die["value"])
            for die in self.dice
        )
        yield LogLine(_("{area} resolves: {dice}.", area=area_name(self._area), dice=dice))
        for seat in dict.fromkeys(die["seat"] for die in self.dice):
            name = self.names[seat]
            for card in self._raisers(seat):
                text = _("{name}'s {card} makes the dice count more here.")
                yield LogLine(text.format(name=name, card=owned_name(card, name)), seat)
            for card in self._tie_winners(seat):
                text = _("{name}'s {card} wins the tie.")
                yield LogLine(text.format(name=name, card=owned_name(card, name)), seat)

    @property
    def _area(self) -> Area:
        return Area[self.dice[0]["area"].upper()]

    def _skills(self, seat: int, effect: Effect) -> list[tuple[Card, Skill]]:
        held = (
            self.cards.by_id[event["card"]]
            for event in self.before
            if (event["type"] == "took" or event["type"] == "dealt") and event["seat"] == seat
        )
        found = ((card, skill) for card in held for skill in card.skills)
        return [(c, s) for c, s in found if s.effect == effect and s.area in (None, self._area)]

    def _raisers(self, seat: int) -> list[Card]:
        skills = self._skills(seat, Effect.DIE_BONUS)
        sure = [(card, skill) for card, skill in skills if not skill.counts]
        unsure = {card for card, skill in skills if skill.counts}
        raisers = [card for card, _skill in sure]
        if len(unsure) == 1 and self._bonus(seat) > sum(skill.amount for _card, skill in sure):
            raisers += unsure
        return list(dict.fromkeys(raisers))

    def _bonus(self, seat: int) -> int:
        """What the seat's first die gained since it was placed. 0 if it was placed unrolled."""
        die = next(die for die in self.dice if die["seat"] == seat)
        placed = (
            e for e in reversed(self.before) if e["type"] == "placed" and e["die"] == die["die"]
        )
        shown = next((event["value"] for event in placed), None)
        return (die["value"] or 0) - shown if shown else 0

    def _tie_winners(self, seat: int) -> list[Card]:
        skills = self._skills(seat, Effect.WIN_TIES)
        if not skills or self._area == Area.PIT or not self._jumps_a_tie(seat):
            return []
        sure = [card for card, skill in skills if not skill.conditions]
        return sure[:1] or ([skills[0][0]] if len(skills) == 1 else [])

    def _jumps_a_tie(self, seat: int) -> bool:
        """Whether a die of the seat's acts before an equal one that seat order would put first."""
        start = next(
            e["start_player"] for e in reversed(self.before) if e["type"] == "round_started"
        )
        seats = len(self.names)
        return any(
            self._priority(die) == self._priority(later)
            and (later["seat"] - start) % seats < (seat - start) % seats
            for at, die in enumerate(self.dice)
            if die["seat"] == seat
            for later in self.dice[at + 1 :]
        )

    def _priority(self, die: DieInArea) -> int:
        together = [d for d in self.dice if d["seat"] == die["seat"]] if self.by_total else [die]
        return sum(each["value"] or 0 for each in together)
