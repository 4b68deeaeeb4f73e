"""The bench of BBQP, which can pause a game, and play it out in several ways."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asobiba.core.levels import Strength
from asobiba.core.moves import Moves
from asobiba.core.structs import array_of, copy_into
from asobiba.games.bbqp.bots.policy import BEGINNER, Style, best_move
from asobiba.games.bbqp.bots.search import Searcher
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.gains import grow
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import list_moves
from asobiba.games.bbqp.rules.state import Cause, Due, State, first_die
from asobiba.lab.batches import Bench, Games, HardPlayer, Scale
from asobiba.lab.bbqp.counting import Sums, card_effects
from asobiba.lab.bbqp.loop import BOTS_LUCK, Pause, Workspace, play_on
from asobiba.lab.loop import NO_MOVE
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Stop

_GAMES_A_BATCH = {
    Strength.RANDOM: 4_000,
    Strength.EASY: 200,
    Strength.NORMAL: 200,
    Strength.HARD: 1,
}
SCALE = Scale(start=0, close_margin=2, bin_width=1)

Leanings = NDArray[np.float64]
"""Points that a seat adds for each area, for a second main of a suit, and then for each card."""
SAME_SUIT = len(Area)
FIRST_CARD = SAME_SUIT + 1


class BbqpBench(Bench):
    def __init__(self, plan: Plan, *, measuring: bool, stop: Stop) -> None:
        game: Bbqp = plan.setup.opening
        self.rules, self._start = game.rules, game.state
        self._space, self._knowledge = Workspace(beginner=BEGINNER), game.knowledge
        self._log = game.new_log() if measuring else Log()
        self._space.effects = card_effects(game.cards)
        self.sums = Sums()
        self.leanings = np.zeros(FIRST_CARD + self.rules.card_count)
        if plan.adaptation:
            self.leanings += plan.adaptation.leanings
        self.lean(slice(None), self.leanings)
        self._seat_bots(plan, self._space.batch, measuring, stop)

    @staticmethod
    def batch_size(setup: Setup, strength: Strength) -> int:
        return _GAMES_A_BATCH[strength]

    @staticmethod
    def scale(setup: Setup) -> Scale:
        return SCALE

    def lean(self, seats: int | slice, leanings: Leanings) -> None:
        """Give `normal` these leanings in these seats: the same in all, or a row for each."""
        styles = array_of(self._space.styles)
        styles["areas"][seats] = leanings[..., :SAME_SUIT]
        styles["same_suit"][seats] = leanings[..., SAME_SUIT]
        styles["cards"][seats, : self.rules.card_count] = leanings[..., FIRST_CARD:]

    @property
    def state(self) -> State:
        """Of the game under way, or of the last one played."""
        return self._space.state

    def pause_at(self, pause: Pause) -> None:
        copy_into(self._space.pause, pause)

    def style_of(self, seat: int) -> Style:
        """Changing it changes how the seat plays on."""
        return self._space.styles[seat]

    def rounds_of(self, game: int) -> Iterator[int]:
        """Play a game, pausing to give each round's number before its first decision."""
        self.pause_at(Pause(round=1, due=Due.WORKER))
        paused = self.play(range(game, game + 1))
        while paused:
            number = self.state.round
            yield number
            self.pause_at(Pause(round=number + 1, due=Due.WORKER))
            paused = self.carry_on()
        self.pause_at(Pause())

    def opinions_in(self, game: int, seat: int) -> Iterator[list[float]]:
        """Play a game of `normal`, pausing to give what one seat thinks its moves are worth."""
        space, rules = self._space, self.rules
        state, legal, notes, style = space.state, space.legal, space.bots_notes, space.styles[seat]
        next(self.rounds_of(game))
        self.pause_at(Pause())
        self.batch.strengths[seat] = Strength.HARD  # so that the loop leaves its moves to Python
        move, luck = NO_MOVE, self.batch.luck[BOTS_LUCK + seat]
        while self._play_on(move) == seat:
            list_moves(state, rules, seat, legal)
            move = legal.moves[0]
            if legal.count > 1:
                move = best_move(state, rules, seat, legal, self._knowledge, style, luck, notes)
                yield notes.sheet.worths[: legal.count]

    def choices_at(self, game: int, pause: Pause) -> list[int]:
        """Play a game up to a decision, and give its legal moves: none, if it never came."""
        self.pause_at(pause)
        if not self.play(range(game, game + 1)):
            return []
        legal = Moves()
        list_moves(self._space.state, self.rules, self._space.state.turn, legal)
        return legal.moves[: legal.count]

    def scores_after(self, moves: Sequence[int], again: int = NO_MOVE) -> list[int]:
        """The deciding seat's final score after each of these moves, all with the same luck.

        If the seat comes to the same decision once more, it plays `again`, or else as it likes.
        """
        paused = self._space.copy()
        paused.pause.passed_over = -1 if again == NO_MOVE else ~(1 << paused.state.turn)
        scores = []
        for move in moves:
            copy_into(self._space, paused)
            while self.carry_on(move):
                move = again
            scores.append(self.batch.scores[paused.state.turn])
        return scores

    def worth_of_growth(self) -> int:
        """What the deciding seat gains by the end if its smallest worker grows now, for nothing."""
        paused = self._space.copy()
        [as_it_was] = self.scores_after([NO_MOVE])
        copy_into(self._space, paused)
        state = self._space.state
        workers = range(first_die(state.turn), first_die(state.turn) + self.rules.worker_count)
        grow(state, Log(), min(workers, key=lambda die: state.dice[die].sides), Cause.ITEM)
        [grown] = self.scores_after([NO_MOVE])
        return grown - as_it_was

    def _play_on(self, move: int) -> int:
        return play_on(
            self._space,
            self._start,
            self.rules,
            self._knowledge,
            self._log,
            self.sums,
            self.trails,
            move,
        )

    def _player(self, budget: int | None) -> Searcher:
        return Searcher(self.rules, self._knowledge, budget, self._space.styles[0])

    def _hard_move(self, player: HardPlayer, seat: int) -> int:
        return player.choose(self._space.state, seat, self.batch.luck[BOTS_LUCK + seat])


@dataclass(frozen=True)
class BbqpWork:
    """What every experiment on a plan's games shares."""

    plan: Plan

    @property
    def games(self) -> int:
        return self.plan.games

    def warm(self) -> None:
        Games(BbqpBench, self.plan).warm()
