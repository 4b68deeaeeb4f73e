"""A bench on which a trial can arrange the game: deal, withdraw and give cards, and go back."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from asobiba.core.levels import Strength
from asobiba.core.moves import CHANCE, Moves, move_of
from asobiba.core.structs import copy_into
from asobiba.games.bbqp.bots.policy import Style, best_move
from asobiba.games.bbqp.rules.facts import PITMASTER_DECK
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import apply, list_moves
from asobiba.games.bbqp.rules.resolving import market_of
from asobiba.games.bbqp.rules.skills.run import receive
from asobiba.games.bbqp.rules.state import Due, Verb, remove
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.loop import BOTS_LUCK, Pause, Workspace
from asobiba.lab.loop import NO_MOVE
from asobiba.lab.plan import Plan
from asobiba.lab.running import Stop


class Ending(NamedTuple):
    """How a game ended for one seat."""

    score: int
    margin: int
    """Its lead over each rival, summed. Unlike its score, this sees what it does to them."""


class Stage(BbqpBench):
    def __init__(self, plan: Plan, stop: Stop) -> None:
        super().__init__(plan, measuring=False, stop=stop)
        self.rivals = self.rules.seats - 1
        self._undealt = self._start

    @property
    def styles(self) -> list[Style]:
        return self._space.styles[: self.rules.seats]

    def pitmasters(self, game: int) -> list[int]:
        """Their deck, shuffled for this game. It is empty if none are dealt."""
        deck = self.rules.decks[PITMASTER_DECK]
        cards = deck.cards[: deck.count] if self.rules.deals_pitmasters else []
        return random.Random(f"{self.batch.seed} {game}").sample(cards, len(cards))

    def deal(self, pitmasters: Sequence[int]) -> None:
        """From now on, games begin with the first of these dealt, one to each seat."""
        self._start = self._undealt.copy()
        for card in pitmasters[: self.rules.seats]:
            apply(self._start, self.rules, Log(), move_of(CHANCE, Verb.TURN_UP, card))

    def play_without(self, game: int, cards: Iterable[int], until_round: int) -> None:
        """Play a game that these cards are no part of, and pause before a round's first roll."""
        self.choices_at(game, Pause(round=1, due=Due.WORKER))
        for card in cards:
            self._withdraw(card)
        self._space.pause.round = until_round
        self.carry_on()

    def _withdraw(self, card: int) -> None:
        state = self._space.state
        for market in state.markets:
            if card in market.cards[: market.count]:
                remove(market, card)
        for number, deck in enumerate(self.rules.decks):
            if not state.drawn[card] and card in deck.cards[: deck.count]:
                state.drawn[card] = True
                state.left[number] -= 1

    def make_room(self, seat: int, cards: Iterable[int]) -> None:
        """Add any pits that the seat lacks for these cards."""
        held = self._space.state.holdings[seat]
        held.pits = max(held.pits, held.food + sum(self.rules.cards[card].pits for card in cards))

    def give(self, seat: int, card: int) -> None:
        receive(self._space.state, self.rules, Log(), seat, card)

    def saved(self) -> Workspace:
        return self._space.copy()

    def restore(self, saved: Workspace) -> None:
        copy_into(self._space, saved)

    def endings_after(self, moves: Sequence[int], again: int = NO_MOVE) -> list[Ending]:
        """As `scores_after`, with each margin too."""
        paused, endings = self.saved(), []
        for move in moves:
            self.restore(paused)
            self.scores_after([move], again)
            endings.append(self.ending(paused.state.turn))
        return endings

    def ending(self, seat: int) -> Ending:
        """Of the game that was played last."""
        scores = self.batch.scores[: self.rules.seats]
        return Ending(scores[seat], len(scores) * scores[seat] - sum(scores))

    def own_choice(self) -> int:
        """What the deciding seat would play, or `NO_MOVE` if it plays at random."""
        space, legal = self.saved(), Moves()
        seat = space.state.turn
        strength = self.batch.strengths[seat]
        if strength == Strength.RANDOM:
            return NO_MOVE
        luck = space.batch.luck[BOTS_LUCK + seat]
        if strength == Strength.HARD:
            return self._players[self.batch.bots[seat]].choose(space.state, seat, luck)
        style = space.beginner if strength == Strength.EASY else space.styles[seat]
        list_moves(space.state, self.rules, seat, legal)
        return best_move(
            space.state, self.rules, seat, legal, self._knowledge, style, luck, space.bots_notes
        )

    def market(self) -> list[int]:
        """The cards that the deciding seat sees, whether or not it has the pits for them."""
        market = market_of(self._space.state, self._space.state.step)
        return market.cards[: market.count]
