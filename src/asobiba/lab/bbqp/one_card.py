"""One card's worth, soon: the report's trials, in games that are all made to offer that card."""

import time
from typing import Literal

from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.games.bbqp.cards.model import Area, Kind
from asobiba.games.bbqp.rules.referee import list_moves
from asobiba.games.bbqp.rules.resolving import market_of
from asobiba.games.bbqp.rules.state import Due, Verb
from asobiba.lab.bbqp.cards import DOMINANT_LEAD
from asobiba.lab.bbqp.loop import Pause
from asobiba.lab.bbqp.staging import Stage
from asobiba.lab.estimates import FEWEST_GAMES, Estimate, mean
from asobiba.lab.plan import Plan
from asobiba.lab.sums import Ratio, count

Verdict = Literal["strong", "maybe strong", "fair", "maybe weak", "weak", "unclear"]

SHARP = 0.3
"""Points. Once the interval reaches no further than this each way, more trials tell little."""
MOST_GAMES = 10_000

_MARKETS = {Kind.MAIN: Area.MAIN, Kind.SIDE: Area.SIDE, Kind.ITEM: Area.ITEM}


class Appraisal(Stage):
    """The card must be one that the plan's rules put into the game."""

    def __init__(self, plan: Plan, card_id: str) -> None:
        super().__init__(plan, stop=lambda: False)
        self._card = plan.setup.cards.by_id[card_id]
        self._number = plan.setup.cards.cards.index(self._card)
        self._worth, self._lead = Ratio(), Ratio()
        self.games = 0

    @property
    def worth(self) -> Estimate | None:
        """As in a report."""
        return mean(self._worth) if self._worth.games >= FEWEST_GAMES else None

    @property
    def lead(self) -> Estimate | None:
        """Over the other cards of its market, or the other pitmasters at the table."""
        return mean(self._lead) if self._lead.games >= FEWEST_GAMES else None

    @property
    def is_finished(self) -> bool:
        figure = self.lead or self.worth
        is_sharp = (
            figure and figure.games >= 10 * FEWEST_GAMES and figure.high - figure.value <= SHARP
        )
        return bool(is_sharp) or self.games >= MOST_GAMES

    @property
    def verdict(self) -> Verdict:
        """By the line at which a report calls a card dominant."""
        if not (lead := self.lead):
            return "unclear"
        if lead.value > DOMINANT_LEAD:
            return "strong" if lead.low > DOMINANT_LEAD else "maybe strong"
        if lead.value < -DOMINANT_LEAD:
            return "weak" if lead.high < -DOMINANT_LEAD else "maybe weak"
        return "fair" if max(lead.high, -lead.low) <= DOMINANT_LEAD else "unclear"

    def try_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end and not self.is_finished:
            self.try_once()

    def try_once(self) -> None:
        (self._try_dealt if self._card.kind == Kind.PITMASTER else self._try_taken)(self.games)
        self.games += 1

    def _try_dealt(self, game: int) -> None:
        seat = game % self.rules.seats
        dealt = [card for card in self.pitmasters(game) if card != self._number]
        dealt.insert(seat, self._number)
        self.deal(dealt)
        self.play(range(game, game + 1))
        for ratio in (self._worth, self._lead):
            count(ratio, game, self.ending(seat).margin, self.rivals)

    def _try_taken(self, game: int) -> None:
        moves = self._choices_with_it(game, self._card.round or game % self.rules.rounds + 1)
        takes = {argument_of(move): move for move in moves if verb_of(move) == Verb.TAKE}
        if self._number not in takes:
            return
        declining = next(move for move in moves if verb_of(move) == Verb.APPEAL)
        cards = self.rules.cards
        others = [move for card, move in takes.items() if cards[card].original != self._number]
        endings = self.endings_after([declining, takes[self._number], *others], again=declining)
        by_margin = any(skill.for_rivals for skill in self._card.skills)
        without, own, *rest = (each.margin if by_margin else each.score for each in endings)
        unit = self.rivals if by_margin else 1
        count(self._worth, game, own - without, unit)
        if rest:
            count(self._lead, game, len(rest) * own - sum(rest), len(rest) * unit)

    def _choices_with_it(self, game: int, number: int) -> list[int]:
        """Keep the card out until that round, and play on to the first pick from its market."""
        area, state = _MARKETS[self._card.kind], self.state
        self.choices_at(game, Pause(round=1, due=Due.WORKER))
        market = market_of(state, area)
        if number > 1 or self._number not in market.cards[: market.count]:
            self._withdraw(self._number)
            if number > 1:
                self.pause_at(Pause(round=number, due=Due.WORKER))
                if not self.carry_on():
                    return []
            market.cards[0], market.count = self._number, max(market.count, 1)
        self.pause_at(Pause(round=number, due=Due.EFFECT, at=area))
        if not self.carry_on():
            return []
        legal = Moves()
        list_moves(state, self.rules, state.turn, legal)
        return legal.moves[: legal.count]
