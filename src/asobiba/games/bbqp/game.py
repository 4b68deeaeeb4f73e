"""BBQP behind the `Game` protocol."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Self

from asobiba.core.advice import Advice, Appraisal, Contrast
from asobiba.core.compiled_game import CompiledGame, Referee, wait_for_the_coach
from asobiba.core.game import Character, Logged
from asobiba.core.jit import is_being_compiled
from asobiba.core.levels import Level, Strength
from asobiba.core.moves import Moves, any_of
from asobiba.core.options import Options
from asobiba.core.presets import Preset
from asobiba.core.rng import Rng
from asobiba.core.structs import clear, dtype_of
from asobiba.games.bbqp.bots import coach, reasons
from asobiba.games.bbqp.bots.notes import Notes
from asobiba.games.bbqp.bots.policy import Knowledge, best_move, study, style_of
from asobiba.games.bbqp.bots.rollouts import try_move
from asobiba.games.bbqp.bots.search import Searcher
from asobiba.games.bbqp.bots.tracing import trace_move
from asobiba.games.bbqp.bots.weights import shipped
from asobiba.games.bbqp.bots.yields import watch_games
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.presets import PRESETS
from asobiba.games.bbqp.rules import referee
from asobiba.games.bbqp.rules.facts import MAX_SEATS, NO_CARD, Rules
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Happening, Line, Log
from asobiba.games.bbqp.rules.setup import log_room, rules_for
from asobiba.games.bbqp.rules.state import Phase, State
from asobiba.games.bbqp.shown import events, notation, previews
from asobiba.games.bbqp.shown.outlook import outlook
from asobiba.games.bbqp.shown.view import BbqpView, public_view, served

_LINE_SIZE = dtype_of(Line).itemsize


class Bbqp(CompiledGame[State, Rules]):
    referee: ClassVar[Referee] = referee
    log_type = Log
    seat_counts: ClassVar[range] = range(3, MAX_SEATS + 1)
    default_seats: ClassVar[int] = 4
    options_model: ClassVar[type[Options]] = BbqpOptions
    presets: ClassVar[Mapping[str, Preset]] = PRESETS

    def __init__(self, seats: int, rules: object = None, cards: object = None) -> None:
        self.options = BbqpOptions.parse(rules, seats)
        if cards is None:
            cards = default_cards()
        self.cards = cards if isinstance(cards, CardSet) else from_rows(cards)
        self.ids = [card.id for card in self.cards.cards]
        shared = _rules_of(seats, self.options, self.cards)
        super().__init__(State(), shared, log_room(shared))

    @property
    def knowledge(self) -> Knowledge:
        """What the bots know of this set-up. It takes a moment to work out, so only they ask."""
        return _knowledge_of(self.rules.seats, self.options, self.cards, watching=True)

    @property
    def scores(self) -> list[int]:
        return [each.score.total for each in self.state.holdings[: self.rules.seats]]

    @property
    def winners(self) -> list[int]:
        return [winner(self.state, self.rules)] if self.state.phase == Phase.OVER else []

    @property
    def characters(self) -> Mapping[int, Character]:
        dealt = (held.pitmaster for held in self.state.holdings[: self.rules.seats])
        cards = {seat: self.cards.cards[card] for seat, card in enumerate(dealt) if card != NO_CARD}
        return {seat: Character(it.name_ja, it.name_en, it.image) for seat, it in cards.items()}

    def card_rows(self) -> list[dict[str, str]]:
        return to_rows(self.cards)

    def notation(self, move: int) -> str:
        return notation.notation(move, self.ids)

    def refusal(self, mover: int, words: Sequence[str]) -> str:
        return notation.refusal(self.state, self.rules, mover, words, self.ids)

    def view(self) -> BbqpView:
        return public_view(self.state, self.rules, self.ids)

    def previews(self, seat: int | None, draft: Sequence[str]) -> Mapping[str, object]:
        if seat is None:
            return outlook(self.state, self.rules, self.ids)
        return previews.previews(self.state, self.rules, seat, self.ids, draft)

    def event(self, logged: Logged) -> events.BbqpEvent:
        lines = [Line.from_buffer_copy(logged[at:]) for at in range(0, len(logged), _LINE_SIZE)]
        return events.event(lines, self.rules, self.ids)

    def _by_event(self, lines: list[Any]) -> list[Logged]:
        return [b"".join(each) for each in events.by_event(lines, self.rules)]  # type: ignore[arg-type]

    def bot_move(self, level: Level, seat: int, seed: int) -> int:
        rng = Rng(state=seed)
        if level.strength == Strength.HARD and not is_being_compiled(try_move):
            return Searcher(self.rules, self.knowledge, level.budget).choose(self.state, seat, rng)
        legal = Moves()
        referee.list_moves(self.state, self.rules, seat, legal)
        if level.strength == Strength.RANDOM or legal.count == 1:
            return any_of(legal, rng)
        # A move does not wait for the compiler. The coach does, as its answers must not change.
        watching = not is_being_compiled(watch_games)
        knowledge = _knowledge_of(self.rules.seats, self.options, self.cards, watching=watching)
        style = style_of(level.strength)
        return best_move(self.state, self.rules, seat, legal, knowledge, style, rng, Notes())

    def advise(
        self, seat: int, seed: int, *, quick: bool = False, including: Sequence[int] = ()
    ) -> Advice:
        wait_for_the_coach(try_move, trace_move)
        count = coach.QUICK_ROLLOUTS if quick else coach.ROLLOUTS
        return coach.advise(self.state, self.rules, self.knowledge, seat, seed, count, including)

    def explain(
        self, seat: int, seed: int, advice: Advice, worse: Appraisal | None
    ) -> Contrast | None:
        decision = reasons.Decision(self.state, self.rules, self.knowledge, self.ids, seat, seed)
        return reasons.explain(decision, advice.appraisals[0], worse)

    # The only secret is a plate: its cards, and how many there are, until all have served.

    @property
    def is_choosing_in_secret(self) -> bool:
        return self.state.phase == Phase.PLATING

    @property
    def holds_secret(self) -> bool:
        # A serve counts too: a record that showed it would show how many cards came before it.
        return self.is_choosing_in_secret and any(
            each.served or each.plate.mains or each.plate.sides for each in self.state.holdings
        )

    def is_unseen(self, words: Sequence[str]) -> bool:
        return len(words) > 1 and words[0] == "plate"

    def may_know(self, seat: int | None, logged: Logged) -> bool:
        line = Line.from_buffer_copy(logged)
        return line.kind != Happening.PLATED or line.seat == seat

    def seen_from(self, seat: int, public: BbqpView) -> BbqpView:
        held, has_plate = self.state.holdings[seat], public["phase"] in ("plating", "over")
        return {**public, "seat": seat, "plate": served(held, self.ids) if has_plate else []}

    def known_to(self, seat: int) -> Self:
        twin = self.copy()
        twin._logged = []
        for other, held in enumerate(twin.state.holdings):
            if other != seat and self.is_choosing_in_secret:
                clear(held.plate)
        return twin


_rules_of = lru_cache(maxsize=32)(rules_for)
"""They take half a megabyte and never change, so matches that are set up alike share them."""


@lru_cache(maxsize=32)
def _knowledge_of(seats: int, options: BbqpOptions, cards: CardSet, *, watching: bool) -> Knowledge:
    game = Bbqp(seats, options.model_dump(mode="json"), cards)
    return study(game.state, game.rules, cards, shipped(), watching=watching)
