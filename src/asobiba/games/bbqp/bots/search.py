"""`hard`, which tries moves by rollouts on shared luck."""

import math

from asobiba.core.rng import Rng, below
from asobiba.core.slices import in_slices, is_pressed
from asobiba.games.bbqp.bots.notes import forget
from asobiba.games.bbqp.bots.policy import Knowledge, Style, best_move
from asobiba.games.bbqp.bots.rollouts import Scratch, Trial, try_move
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.referee import list_moves
from asobiba.games.bbqp.rules.state import State

DEFAULT_BUDGET = 3000
"""Rollouts a move."""

_POINTS_A_WIN = 12.0
"""About the rate in an open game. It puts rollouts on the scale of `normal`'s worths."""
_MARGIN_SHARE = 0.15
"""Points count a little for themselves, so that a game as good as won or lost is played well."""
_TRUST = 20
"""How many rollouts the opinion of `normal` counts for. It keeps a small budget from harm."""
_MOST_BEHIND = 3.0
_FEWEST_ROLLOUTS = 4
ROLLOUTS_A_SLICE = 150


class Searcher:
    """Keeps its working memory between moves, so each thread needs its own."""

    def __init__(
        self,
        rules: Rules,
        knowledge: Knowledge,
        budget: int | None = None,
        style: Style | None = None,
    ) -> None:
        """`style` is how `normal` plays, both in the first opinion and in the rollouts."""
        self._rules = rules
        self._budget = budget or DEFAULT_BUDGET
        self._knowledge = knowledge
        self._style = style.copy() if style else Style()
        self._scratch = Scratch(style=self._style)

    def choose(self, state: State, seat: int, rng: Rng) -> int:
        """Sequential halving: each stage drops the worse half of the moves.

        The moves are tried side by side, so that a bot that is pressed can stop after any slice.
        """
        behind = self.first_impressions(state, seat)
        trials = [Trial(move=move) for move in behind][: max(self._budget // _FEWEST_ROLLOUTS, 1)]
        seed = below(rng, 1 << 30)

        def merit(trial: Trial) -> float:
            found = _POINTS_A_WIN * trial.chance + _MARGIN_SHARE * trial.margin
            return found - _TRUST * min(behind[trial.move], _MOST_BEHIND)

        stages = math.ceil(math.log2(len(trials)))
        for _ in range(stages):
            each = self._budget // (stages * len(trials))
            for rollouts in in_slices(each, ROLLOUTS_A_SLICE // len(trials) + 1):
                if is_pressed():
                    return max(trials, key=merit).move
                for trial in trials:
                    self.try_move(state, seat, trial, seed, rollouts)
            trials = sorted(trials, key=merit, reverse=True)[: (len(trials) + 1) // 2]
        return trials[0].move

    def first_impressions(self, state: State, seat: int) -> dict[int, float]:
        """Start on a position: its moves, best first, and how far `normal` puts each behind."""
        rules, legal, notes = self._rules, self._scratch.legal, self._scratch.notes
        forget(notes)
        list_moves(state, rules, seat, legal)
        best_move(state, rules, seat, legal, self._knowledge, self._style, self._scratch.rng, notes)
        moves = legal.moves[: legal.count]
        worths = dict(zip(moves, notes.sheet.worths, strict=False))
        moves.sort(key=worths.__getitem__, reverse=True)
        return {move: worths[moves[0]] - worths[move] for move in moves}

    def try_move(self, state: State, seat: int, trial: Trial, seed: int, rollouts: int) -> None:
        """Add rollouts to a trial, in the position last started on."""
        try_move(state, self._rules, seat, self._knowledge, seed, rollouts, trial, self._scratch)
