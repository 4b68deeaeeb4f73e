"""Black Company Jack behind the `Game` protocol."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from asobiba.core.advice import Advice, Appraisal, Contrast
from asobiba.core.compiled_game import CompiledGame, Referee, wait_for_the_coach
from asobiba.core.errors import InvalidSetup
from asobiba.core.game import Logged
from asobiba.core.jit import is_being_compiled
from asobiba.core.language import _
from asobiba.core.levels import Level, Strength
from asobiba.core.moves import Moves
from asobiba.core.options import Options
from asobiba.core.presets import Preset
from asobiba.core.rng import Rng
from asobiba.games.jack.bots.counting import estimate
from asobiba.games.jack.bots.quick import choose
from asobiba.games.jack.bots.reasons import explain
from asobiba.games.jack.options import JackOptions, rules_for
from asobiba.games.jack.presets import PRESETS
from asobiba.games.jack.rules import referee
from asobiba.games.jack.rules.cards import NAMES, NO_CARD, holds
from asobiba.games.jack.rules.log import LOG_ROOM, Line, Log
from asobiba.games.jack.rules.referee import has_won
from asobiba.games.jack.rules.state import MAX_SEATS, Phase, Rules, State
from asobiba.games.jack.shown import events, notation, previews
from asobiba.games.jack.shown.view import JackView, public_view


def no_card_set() -> InvalidSetup:
    return InvalidSetup(_("Black Company Jack uses an ordinary deck, and takes no card set."))


class Jack(CompiledGame[State, Rules]):
    referee: ClassVar[Referee] = referee
    log_type = Log
    seat_counts: ClassVar[range] = range(2, MAX_SEATS + 1)
    default_seats: ClassVar[int] = 4
    options_model: ClassVar[type[Options]] = JackOptions
    presets: ClassVar[Mapping[str, Preset]] = PRESETS

    def __init__(self, seats: int, rules: object = None, cards: object = None) -> None:
        if cards is not None:
            raise no_card_set()
        self.cards = None
        self.options = JackOptions.parse(rules, seats)
        super().__init__(State(), rules_for(seats, self.options), LOG_ROOM)

    @property
    def scores(self) -> list[int]:
        return self.state.scores[: self.rules.seats]

    @property
    def winners(self) -> list[int]:
        return [seat for seat in range(self.rules.seats) if has_won(self.state, self.rules, seat)]

    def card_rows(self) -> None:
        return None

    def notation(self, move: int) -> str:
        return notation.notation(move)

    def refusal(self, mover: int, words: Sequence[str]) -> str:
        return notation.refusal(self.state, self.rules, words)

    def view(self) -> JackView:
        return public_view(self.state, self.rules)

    def previews(self, seat: int | None, draft: Sequence[str]) -> previews.Previews:
        return previews.previews(self.state, self.rules, seat)

    def event(self, logged: Logged) -> events.JackEvent:
        return events.event(Line.from_buffer_copy(logged))

    def bot_move(self, level: Level, seat: int, seed: int) -> int:
        rng = Rng(state=seed)
        # Until its search is compiled, `hard` plays as `normal`, so that no table waits.
        if level.strength != Strength.HARD or is_being_compiled(estimate):
            strength = int(min(level.strength, Strength.NORMAL))
            return choose(self.state, self.rules, seat, strength, rng, Moves())
        from asobiba.games.jack.bots.hard import HardBot  # only a hard bot pays for the solver

        return HardBot(self.rules, level.budget).choose(self.state, seat, rng)

    def advise(
        self, seat: int, seed: int, *, quick: bool = False, including: Sequence[int] = ()
    ) -> Advice:
        from asobiba.games.jack.bots.coach import advise

        wait_for_the_coach(estimate)
        return advise(self.state, self.rules, seat, seed, quick=quick)

    def explain(self, seat: int, seed: int, advice: Advice, worse: Appraisal | None) -> Contrast:
        return explain(self.state, self.rules, seat, advice, worse)

    # The secrets are the card dealt face down, which nobody knows, and a duel's picks.

    @property
    def is_choosing_in_secret(self) -> bool:
        return self.state.phase == Phase.PICKING

    @property
    def holds_secret(self) -> bool:
        return any(card != NO_CARD for card in (self.state.face_down, *self.state.picks))

    def is_unseen(self, words: Sequence[str]) -> bool:
        """Everyone sees that a pick has been made."""
        return False

    def may_know(self, seat: int | None, logged: Logged) -> bool:
        """No event names a card before it is turned up."""
        return True

    def seen_from(self, seat: int, public: JackView) -> JackView:
        duel = public["duel"]
        if duel and duel["picked"][seat]:
            duel = {**duel, "pick": NAMES[self.state.picks[seat]]}
        return {**public, "seat": seat, "duel": duel}

    def known_to(self, seat: int) -> Self:
        """Each hidden card becomes the first that it could be."""
        twin = self.copy()
        state = twin.state
        if state.face_down != NO_CARD:
            state.face_down = (state.unseen & -state.unseen).bit_length() - 1
        for other, pick in enumerate(state.picks):
            if other != seat and pick != NO_CARD:
                held = self.rules.start_cards[3 * other : 3 * other + 3]
                state.picks[other] = next(c for c in held if not holds(state.starts_gone, c))
        return twin
