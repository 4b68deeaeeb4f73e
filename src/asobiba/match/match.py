"""A match of any game."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Self, TypeVar

from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.game import Character, Game, Logged
from asobiba.core.language import _
from asobiba.core.options import Options
from asobiba.core.slices import pause
from asobiba.core.wording import few, listed, quoted
from asobiba.games import game_class
from asobiba.match.history import History
from asobiba.match.record import FORMAT, Record, checked

M = TypeVar("M", bound="Match")

_SYSTEM_RANDOM = random.SystemRandom()
_MOVES_IN_A_MESSAGE = 12


class Match:
    """A match, from its set-up to its last move. Chance moves like any other mover.

    `legal_moves()` with no seat and `record()` are the referee's, and know every secret.
    """

    def __init__(
        self,
        game: str,
        seats: int | None = None,
        rules: Mapping[str, object] | None = None,
        cards: object = None,
        names: Sequence[str] | None = None,
    ) -> None:
        kind = game_class(game)
        self._id = game
        self._seats = _checked_seats(game, kind, seats)
        self._names = _checked_names(names, self._seats)
        self._game = kind(self._seats, rules, cards)
        self._moves: History[str] = History()
        self._moves_by = [0] * (self._game.chance + 1)
        self._entries: dict[int | None, History[Logged]] = {None: History()}
        """The log as everyone knows it, and as each seat does that knows more."""
        self._public_moves = 0
        self._movers = self._game.movers()
        self._legal_now: dict[int, dict[str, int]] = {}
        """The legal moves that have been listed in this position, by mover."""
        self._read_log()

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        *_earlier, match = positions(record, cls)
        return match

    @property
    def game(self) -> str:
        return self._id

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def names(self) -> list[str] | None:
        return None if self._names is None else list(self._names)

    @property
    def rules(self) -> dict[str, Any]:
        """Every option, with its value in this match."""
        return self._game.options.model_dump(mode="json")

    @property
    def cards(self) -> Any:
        """The `CardSet`, in a game that has one."""
        return self._game.cards

    @property
    def to_move(self) -> list[int]:
        """The seats that may move now. Empty while chance is due, and once the match is over."""
        return [mover for mover in self._movers if mover != self._game.chance]

    @property
    def is_over(self) -> bool:
        return not self._movers

    @property
    def scores(self) -> list[int]:
        return self._game.scores

    @property
    def winners(self) -> list[int]:
        return self._game.winners

    def legal_moves(self, seat: int | None = None) -> list[str]:
        """Every move allowed now, each once, or only those of `seat`."""
        movers = self._movers if seat is None else [checked_seat(seat, self._seats)]
        return [text for mover in movers for text in self._legal(mover)]

    def play(self, move: str) -> None:
        """Play a move, or raise `IllegalMove` and change nothing."""
        words = move.split() if isinstance(move, str) else []
        mover = self._mover(move, words)
        legal = self._legal(mover)
        number = legal.get(" ".join(words))
        if number is None:
            raise IllegalMove(self._refusal(move, mover, words, list(legal)))
        self._apply(mover, number)

    def play_chance(self, rng: random.Random | None = None) -> list[str]:
        """Play every chance move now due, with the true odds, and return them."""
        before = len(self._moves)
        chance = self._game.chance
        while self._movers == [chance]:
            self._apply(chance, (rng or _SYSTEM_RANDOM).choice(self._game.legal(chance)))
        return self._moves[before:]

    def view(self, seat: int | None = None) -> Mapping[str, Any]:
        """What `seat`, or a spectator, may know of the present."""
        public = self._game.view()
        return public if seat is None else self.seen_from(seat, public)

    def events(self, seat: int | None = None, since: int = 0) -> list[Mapping[str, Any]]:
        """What has happened, as far as `seat` may know, less the first `since` of those events."""
        return [self._game.event(entry) for entry in self._entries_for(seat)[since:]]

    def record(self, *, public: bool = False) -> Record:
        """The set-up and the moves. A `public` record stops before the first secret move."""
        cards, names = self._game.card_rows(), self.names
        record: dict[str, Any] = {
            "format": FORMAT,
            "game": self._id,
            "seats": self._seats,
            "rules": self.rules,
            "cards": cards,
            "names": names,
            "moves": self._moves[: self._public_moves if public else None],
        }
        return checked(record)

    def copy(self) -> Self:
        """A match in the same position, to be played on without touching this one."""
        twin = object.__new__(type(self))  # `copy.copy` takes five times as long
        vars(twin).update(vars(self))
        twin._game = self._game.copy()
        twin._moves_by, twin._legal_now = self._moves_by.copy(), self._legal_now.copy()
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return f"<Match of {self._id}, {self._seats} seats, {len(self._moves)} moves>"

    # The rest is for our own tables, and is no part of the public API.

    @property
    def options(self) -> Options:
        return self._game.options

    @property
    def characters(self) -> Mapping[int, Character]:
        """Who each seat plays as, for the seats that have been dealt someone."""
        return self._game.characters

    @property
    def moves(self) -> Sequence[str]:
        """Every move, the secret ones too."""
        return self._moves

    @property
    def public_moves(self) -> int:
        """How many moves a public record has."""
        return self._public_moves

    @property
    def is_choosing_in_secret(self) -> bool:
        """Whether the moves now due stay hidden until every seat has chosen."""
        return self._game.is_choosing_in_secret

    def secret_moves(self, seat: int) -> list[str]:
        """What `seat` has chosen in secret, while that is yet to be revealed."""
        hidden = self._moves[self._public_moves :] if self.is_choosing_in_secret else []
        return [move for move in hidden if move.startswith(f"{seat} ")]

    def is_unseen(self, move: str) -> bool:
        """Whether the others may not even know that `move` was made."""
        return self._game.is_unseen(move.split()[1:])

    def seen_since(self, count: int) -> list[str]:
        """The moves after the first `count` that everyone knows to have been made."""
        return [move for move in self._moves[count:] if not self.is_unseen(move)]

    def seen_from(self, seat: int, public: Mapping[str, Any]) -> Mapping[str, Any]:
        """`view(seat)`, for a caller that has `view()` already."""
        return self._game.seen_from(checked_seat(seat, self._seats), public)

    def event_count(self, seat: int | None) -> int:
        return len(self._entries_for(seat))

    def moves_by(self, seat: int) -> int:
        return self._moves_by[seat]

    def previews(self, seat: int | None, draft: Sequence[str] = ()) -> Mapping[str, Any]:
        """What `seat`'s choices, and the `draft` of moves it has picked, would lead to.

        With no seat, what anyone could work out.
        """
        return self._game.previews(None if seat is None else checked_seat(seat, self._seats), draft)

    def _apply(self, mover: int, move: int) -> None:
        self._game.apply(move)
        self._moves = self._moves.plus(self._text(mover, move))
        self._moves_by[mover] += 1
        self._movers, self._legal_now = self._game.movers(), {}
        self._read_log()
        if not self._game.holds_secret:
            self._public_moves = len(self._moves)

    def _read_log(self) -> None:
        self._entries = known = self._entries.copy()  # the match's copies keep the one before
        for entry in self._game.logged():
            if self._game.may_know(None, entry):
                told = list(known)
            else:
                told = [seat for seat in range(self._seats) if self._game.may_know(seat, entry)]
            for seat in told:
                known[seat] = known.get(seat, known[None]).plus(entry)

    def _entries_for(self, seat: int | None) -> History[Logged]:
        if seat is not None:
            checked_seat(seat, self._seats)
        return self._entries.get(seat, self._entries[None])

    def _legal(self, mover: int) -> dict[str, int]:
        if mover not in self._legal_now:
            moves = self._game.legal(mover)
            self._legal_now[mover] = {self._text(mover, move): move for move in moves}
        return self._legal_now[mover]

    def _text(self, mover: int, move: int) -> str:
        return f"{'chance' if mover == self._game.chance else mover} {self._game.notation(move)}"

    def _mover(self, move: object, words: list[str]) -> int:
        movers = _movers_by_word(self._game.chance, self._seats)
        if len(words) < 2 or words[0] not in movers:
            raise IllegalMove(
                _(
                    "{move} is not a move. A move is its mover ({movers}), a space, and what the "
                    "mover does.",
                    move=quoted(move),
                    movers=listed(movers),
                )
            )
        return movers[words[0]]

    def _refusal(self, move: str, mover: int, words: list[str], legal: list[str]) -> str:
        due = self._movers
        if not due:
            reason = _("The match is over.")
        elif due == [self._game.chance] and mover not in due:
            reason = _("A chance move comes first.")
        elif mover not in due:
            reason = _("It is the turn of seat {seats}.", seats=listed(due))
        else:
            allowed = _(" Allowed now: {moves}.", moves=few(legal, _MOVES_IN_A_MESSAGE))
            reason = self._game.refusal(mover, words[1:]) + allowed
        return _("{move} is not allowed. {reason}", move=quoted(move), reason=reason)


def positions(record: Mapping[str, Any], kind: type[M]) -> Iterator[M]:
    """One match, played in place: before the record's first move, and after each."""
    r = checked(record)
    match = kind(r["game"], r["seats"], r.get("rules"), r.get("cards"), r.get("names"))
    yield match
    for number, move in enumerate(r["moves"], start=1):
        try:
            match.play(move)
        except IllegalMove as error:
            where = _("Move {number} of the record: ", number=number)
            raise IllegalMove(where + str(error)) from None
        pause()
        yield match


@cache
def _movers_by_word(chance: int, seats: int) -> Mapping[str, int]:
    return {"chance": chance} | {str(seat): seat for seat in range(seats)}


def _checked_seats(game: str, kind: type[Game], seats: object) -> int:
    if seats is None:
        return kind.default_seats
    if not isinstance(seats, int) or seats not in kind.seat_counts:
        raise InvalidSetup(
            _(
                "{game} is for {low} to {high} seats, not {seats}.",
                game=game,
                low=kind.seat_counts[0],
                high=kind.seat_counts[-1],
                seats=quoted(seats),
            )
        )
    return seats


def _checked_names(names: object, seats: int) -> tuple[str, ...] | None:
    if names is None:
        return None
    if (
        not isinstance(names, list | tuple)
        or len(names) != seats
        or not all(isinstance(name, str) for name in names)
    ):
        raise InvalidSetup(_("The names must be {seats} strings, one a seat.", seats=seats))
    return tuple(names)


def checked_seat(seat: object, seats: int) -> int:
    """`seat` as a plain int, if it is one of that many."""
    if type(seat) is int and 0 <= seat < seats:
        return seat
    if isinstance(seat, bool) or seat not in range(seats):
        raise InvalidSetup(
            _(
                "There is no seat {seat}. The seats are 0 to {last}.",
                seat=quoted(seat),
                last=seats - 1,
            )
        )
    return range(seats).index(seat)  # type: ignore[arg-type]
