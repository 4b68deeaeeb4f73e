"""What a game must offer to be played through `Match`."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from asobiba.core.advice import Advice, Appraisal, Contrast
from asobiba.core.language import current_language
from asobiba.core.levels import Level
from asobiba.core.options import Options
from asobiba.core.presets import Preset

Logged = bytes
"""An event as the compiled rules logged it. Only its game can read it."""


class Character(NamedTuple):
    """Who a seat plays as, such as its pitmaster in BBQP. Everyone at the table knows."""

    name_ja: str
    name_en: str
    image: str
    """The path of its portrait, as its card has it."""

    @property
    def name(self) -> str:
        ja, en = self.name_ja, self.name_en
        return (ja or en) if current_language() == "ja" else (en or ja)


class Game(Protocol):
    """One match of one game, with moves as numbers."""

    seat_counts: ClassVar[range]
    default_seats: ClassVar[int]
    options_model: ClassVar[type[Options]]
    presets: ClassVar[Mapping[str, Preset]]
    chance: ClassVar[int]
    """Chance's number among the movers, past every seat's."""

    def __init__(self, seats: int, rules: object, cards: object) -> None:
        """Check the rules and cards, or raise `InvalidSetup`, and lay out the table."""

    @property
    def options(self) -> Options: ...

    @property
    def cards(self) -> object:
        """The card set, in a game that has one."""

    @property
    def scores(self) -> list[int]: ...

    @property
    def winners(self) -> list[int]:
        """Empty until the match is over."""

    @property
    def characters(self) -> Mapping[int, Character]:
        """By seat, for the seats that have one."""

    def card_rows(self) -> list[dict[str, str]] | None:
        """The card set as a record holds it, in a game that has one."""

    def copy(self) -> Self: ...

    def movers(self) -> list[int]:
        """The seats that may move now, or `[chance]`, or nobody once the match is over."""

    def legal(self, mover: int) -> list[int]:
        """What `mover` may play. Each of chance's entries is equally likely, so some repeat."""

    def apply(self, move: int) -> None:
        """Play a legal move, and whatever follows from it without a move."""

    def logged(self) -> list[Logged]:
        """What the last move, or else the set-up, made happen."""

    def notation(self, move: int) -> str:
        """A move's text, without its mover: `hit`, `7S`."""

    def refusal(self, mover: int, words: Sequence[str]) -> str:
        """Why a mover whose turn it is may not play these words."""

    def view(self) -> Mapping[str, Any]:
        """What a spectator sees."""

    def previews(self, seat: int | None, draft: Sequence[str]) -> Mapping[str, Any]:
        """What the choices before `seat` would lead to, as far as it may know.

        With no seat, what anyone could work out from the table.
        """

    def event(self, logged: Logged) -> Mapping[str, Any]: ...

    def bot_move(self, level: Level, seat: int, seed: int) -> int:
        """The move that a bot makes for `seat`, whose turn it is."""

    def advise(
        self, seat: int, seed: int, *, quick: bool = False, including: Sequence[int] = ()
    ) -> Advice:
        """The choices of `seat`, whose turn it is, appraised. `quick` gives up some precision.

        Where choices are too many to list, as plates are, it has the best and `including`.
        """

    def explain(
        self, seat: int, seed: int, advice: Advice, worse: Appraisal | None
    ) -> Contrast | None:
        """Why the first choice beats `worse`, or None if a closer look finds that it does not.

        With no `worse`, why the choices are all alike.
        """

    # Secrets. No layer above decides what is one: each asks these, through `Match`.

    @property
    def is_choosing_in_secret(self) -> bool:
        """Whether the moves now due stay hidden until every seat has chosen."""

    @property
    def holds_secret(self) -> bool:
        """Whether a move has been made, by a seat or by chance, that someone may not know yet."""

    def is_unseen(self, words: Sequence[str]) -> bool:
        """Whether the others may not even know that a move with these words was made."""

    def may_know(self, seat: int | None, logged: Logged) -> bool:
        """Whether `seat`, or a spectator, is ever told of this event."""

    def seen_from(self, seat: int, public: Any) -> Mapping[str, Any]:
        """The spectator's view `public`, with what only `seat` knows added to a copy."""

    def known_to(self, seat: int) -> Self:
        """A copy in which all that `seat` may not know is blank, or is a fixed stand-in."""
