"""The balance of a card set: the trials that it takes, and the verdicts that they support."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from asobiba.games.bbqp.cards.model import Kind
from asobiba.lab.bbqp.cards import CardResult, Flag, card_results
from asobiba.lab.bbqp.counting import Sums
from asobiba.lab.bbqp.habits import HabitChange, habit_trials
from asobiba.lab.bbqp.links import Link, links
from asobiba.lab.bbqp.pairs import pair_trials
from asobiba.lab.bbqp.trials import CardTrials, PitmasterTrials, Worths
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Work
from asobiba.lab.sifting import Sifted, best_first
from asobiba.lab.sums import added

PITMASTER_TRIALS = 400
"""The most for a report, which is what its time allows."""


@dataclass(frozen=True)
class Balance:
    cards: list[CardResult]
    """In the set's order, less the mains of rounds that are not played."""
    pairs: list[Sifted[Link]]
    """Those that were tried, the best first."""
    candidates: int
    """How many pairs the combos and skills link."""
    habits: list[Sifted[HabitChange]]

    def flagged(self, flag: Flag) -> list[str]:
        return [each.card.id for each in self.cards if flag in each.flags]

    @property
    def broken_pairs(self) -> list[Sifted[Link]]:
        return [each for each in self.pairs if each.is_past]

    @property
    def better_habits(self) -> list[Sifted[HabitChange]]:
        return [each for each in self.habits if each.is_past]

    @property
    def is_checked(self) -> bool:
        """Whether the self-check could have found anything."""
        return bool(self.habits) or any(each.is_checked for each in self.cards)

    @property
    def flags(self) -> list[dict[str, Any]]:
        """For `--json`."""
        return [
            *({"flag": flag, "cards": [it.card.id]} for it in self.cards for flag in it.flags),
            *({"flag": "pair", "cards": it.suspect.ids} for it in self.broken_pairs),
            *(
                {"flag": "misjudged", "cards": [], "habit": vars(it.suspect)}
                for it in self.better_habits
            ),
        ]

    @property
    def pitmasters(self) -> dict[str, dict[str, float]]:
        """For `--json`. They are dealt at random, so their holders' wins are their own doing."""
        return {
            it.card.id: {"win_rate": it.won.value, "low": it.won.low, "high": it.won.high}
            for it in self.cards
            if it.card.kind == Kind.PITMASTER and it.won
        }


def self_check(plan: Plan, card_trials: int, times: int = 1) -> list[Work[Any]]:
    """The trials that show where the bots go wrong."""
    return [CardTrials(replace(plan, games=times * card_trials)), habit_trials(plan, times)]


def balance_trials(plan: Plan, card_trials: int, times: int = 1) -> list[Work[Any]]:
    trials = [*self_check(plan, card_trials, times), pair_trials(plan, times)]
    if plan.setup.rules["pitmasters"]:
        games = times * min(plan.games, PITMASTER_TRIALS)
        trials.append(PitmasterTrials(replace(plan, games=games)))
    return trials


def balance(setup: Setup, sums: Sums, totals: Sequence[Any] = ()) -> Balance:
    """From what `balance_trials` or `self_check` gave, with None for any that was never begun."""
    of_cards, of_habits, of_pairs, of_pitmasters, *_none = (*totals, None, None, None, None)
    worths = added(of_cards or Worths(), of_pitmasters or Worths())
    habits: list[Sifted[HabitChange]] = best_first(of_habits)
    pairs: list[Sifted[Link]] = best_first(of_pairs)
    better = [each.suspect for each in habits if each.is_past]
    shunned = [kind for kind in Kind if any(habit.favours(kind) for habit in better)]
    return Balance(card_results(setup, sums, worths, shunned), pairs, len(links(setup)), habits)
