"""Black Company Jack behind the `Game` protocol."""

import copy
from collections.abc import Mapping, Sequence
from typing import ClassVar, NoReturn, Self

from asobiba.core.advice import Advice
from asobiba.core.errors import InvalidSetup
from asobiba.core.game import CHANCE, Entry
from asobiba.core.language import _
from asobiba.core.levels import Level, Skill
from asobiba.core.log import entries
from asobiba.core.moves import Moves
from asobiba.core.options import Options
from asobiba.core.rng import Rng
from asobiba.games.jack import events, notation, previews, view
from asobiba.games.jack.bots.quick import choose
from asobiba.games.jack.cards import NO_CARD
from asobiba.games.jack.options import JackOptions
from asobiba.games.jack.rules import (
    apply,
    has_won,
    is_due,
    list_chances,
    list_moves,
    next_mover,
    start,
)
from asobiba.games.jack.setup import rules_for
from asobiba.games.jack.state import MAX_SEATS, State


def no_card_set() -> InvalidSetup:
    return InvalidSetup(_("Black Company Jack uses an ordinary deck, and takes no card set."))


class Jack:
    seat_counts: ClassVar[range] = range(2, MAX_SEATS + 1)
    default_seats: ClassVar[int] = 4
    options_model: ClassVar[type[Options]] = JackOptions

    def __init__(self, seats: int, rules: object = None, cards: object = None) -> None:
        if cards is not None:
            raise no_card_set()
        self.cards = None
        self.options = JackOptions.parse(rules, seats)
        self.rules = rules_for(seats, self.options)
        self.state = State()
        self.state.log.on = True
        start(self.state, self.rules)

    @staticmethod
    def read_cards(data: bytes, name: str) -> NoReturn:
        raise no_card_set()

    @property
    def scores(self) -> list[int]:
        return self.state.scores[: self.rules.seats]

    @property
    def winners(self) -> list[int]:
        return [seat for seat in range(self.rules.seats) if has_won(self.state, self.rules, seat)]

    @property
    def holds_secret(self) -> bool:
        return any(card != NO_CARD for card in (self.state.face_down, *self.state.picks))

    def card_rows(self) -> None:
        return None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state = self.state.copy()
        return twin

    def movers(self) -> list[int]:
        if next_mover(self.state, self.rules) == CHANCE:
            return [CHANCE]
        return [seat for seat in range(self.rules.seats) if is_due(self.state, seat)]

    def legal(self, mover: int) -> list[int]:
        if mover not in self.movers():
            return []
        legal = Moves()
        if mover == CHANCE:
            list_chances(self.state, self.rules, legal)
        else:
            list_moves(self.state, self.rules, mover, legal)
        return legal.moves[: legal.count]

    def apply(self, move: int) -> None:
        apply(self.state, self.rules, move)

    def logged(self) -> list[Entry]:
        return entries(self.state.log)

    def notation(self, move: int) -> str:
        return notation.notation(move)

    def refusal(self, mover: int, words: Sequence[str]) -> str:
        return notation.refusal(self.state, self.rules, words)

    def view(self, seat: int | None) -> view.JackView:
        return view.view(self.state, self.rules, seat)

    def previews(self, seat: int | None, draft: Sequence[str]) -> Mapping[str, object]:
        return {} if seat is None else previews.previews(self.state, self.rules, seat)

    def may_know(self, seat: int | None, entry: Entry) -> bool:
        return True

    def event(self, entry: Entry) -> events.JackEvent:
        return events.event(entry)

    def bot_move(self, level: Level, seat: int, seed: int) -> int:
        rng = Rng(state=seed)
        if level.skill != Skill.HARD:
            return choose(self.state, self.rules, seat, int(level.skill), rng, Moves())
        from asobiba.games.jack.bots.hard import Player  # only a hard bot pays for the solver

        return Player(self.rules, level.budget).choose(self.state, seat, rng)

    def advise(self, seat: int, seed: int, *, quick: bool = False) -> Advice:
        from asobiba.games.jack.coach import advise

        return advise(self.state, self.rules, seat, seed, quick=quick)
