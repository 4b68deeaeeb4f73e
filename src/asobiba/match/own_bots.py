"""Bots that users write: what one is handed, how it is loaded, and what happens when it fails."""

import ctypes
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import TIMEOUT_MAX, Thread
from types import ModuleType
from typing import Any, NoReturn, Protocol

from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import few, quoted
from asobiba.match.history import History
from asobiba.match.match import Match

SECONDS_A_MOVE = 10.0

_FILE_AND_NAME = re.compile(r"(.+\.py):(\w+)")


class Chooser(Protocol):
    def choose(self, match: Match, seat: int) -> str: ...


class BotFailure(IllegalMove):
    """A user's bot raised, stalled or chose a move that is not allowed."""


class SeatMatch(Match):
    """A match as one seat knows it. It holds no moves, and nobody else's secret."""

    def __init__(self, match: Match, seat: int) -> None:
        self._seat = seat
        self._id, self._seats, self._names = match.game, match.seats, match._names
        self._game = match._game.known_to(seat)
        # Copies, as a history shares its list with others, which may hold secrets further on.
        known = {each: match._entries_for(each)[:] for each in (None, seat)}
        self._entries = {each: History(items, len(items)) for each, items in known.items()}
        self._moves, self._moves_by, self._public_moves = History(), [], 0
        self._movers, self._legal_now = self._game.movers(), {}

    def legal_moves(self, seat: int | None = None) -> list[str]:
        self._check_own(seat)
        return super().legal_moves(self._seat)

    def view(self, seat: int | None = None) -> Mapping[str, Any]:
        self._check_own(seat)
        return super().view(seat)

    def events(self, seat: int | None = None, since: int = 0) -> list[Mapping[str, Any]]:
        self._check_own(seat)
        return super().events(seat, since)

    def _refuse(self, *_given: object, **_named: object) -> NoReturn:
        raise InvalidSetup(_("Only the referee may play moves or read the record."))

    play = play_chance = record = _refuse

    def _check_own(self, seat: int | None) -> None:
        if seat not in (None, self._seat):
            raise InvalidSetup(_("A bot is shown only its own seat, {seat}.", seat=self._seat))


@dataclass(frozen=True)
class OwnBot:
    """A user's object with `choose(match, seat)`, kept from secrets and held to the rules."""

    name: str
    player: Chooser

    def __post_init__(self) -> None:
        if isinstance(self.player, type) or not callable(getattr(self.player, "choose", None)):
            raise InvalidSetup(
                _("{name} is not a bot, an object with choose(match, seat).", name=self.name)
            )
        if not (isinstance(self._seconds, int | float) and self._seconds > 0):
            message = _("{name}'s seconds_a_move must be a number above 0.", name=self.name)
            raise InvalidSetup(message)

    @property
    def _seconds(self) -> float:
        return getattr(self.player, "seconds_a_move", SECONDS_A_MOVE)

    def choose(self, match: Match, seat: int) -> str:
        """A legal move, or else `BotFailure`."""
        seconds = min(self._seconds, TIMEOUT_MAX)
        answer = _within(seconds, partial(self.player.choose, SeatMatch(match, seat), seat))
        if answer is None:
            fault = _("It took more than {seconds} s.", seconds=f"{seconds:g}")
            raise self._failure(match, seat, fault)
        if error := answer.exception():
            raise self._failure(match, seat, _raised(error)) from error
        move = answer.result()
        if isinstance(move, str) and (text := " ".join(move.split())) in match.legal_moves(seat):
            return text
        fault = _("It chose {move}, which is not allowed.", move=quoted(move))
        raise self._failure(match, seat, fault)

    def _failure(self, match: Match, seat: int, fault: str) -> BotFailure:
        """It tells nothing that is still secret, as the person who reads it may be playing."""
        public = match.public_moves
        return BotFailure(
            _(
                "The bot {name} failed in seat {seat}, after move {number}. {fault} "
                "It could play: {moves}.",
                name=self.name,
                seat=seat,
                number=public + len(match.seen_since(public)),
                fault=fault,
                moves=_("(secret)") if match.secret_moves(seat) else few(match.legal_moves(seat)),
            )
        )


def is_own(name: object) -> bool:
    """Whether `name` is written as a user's bot is: `mine.py:Name`."""
    return isinstance(name, str) and _FILE_AND_NAME.fullmatch(name) is not None


def load_bot(name: str) -> OwnBot:
    """Run the file of `mine.py:Name`, and make its bot. Only the command line may call this."""
    if not is_own(name):
        raise InvalidSetup(_("Name your own bot as FILE.py:Name, not {name}.", name=quoted(name)))
    path, _colon, attribute = name.rpartition(":")
    file = Path(path).expanduser().resolve()
    if not file.is_file():
        raise InvalidSetup(_("The bot's file {name} is not there.", name=path))
    try:
        members = vars(_module_in(file))
        found: Any = members.get(attribute)
        player = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        problem = _("The bot {name} cannot be loaded. {fault}", name=name, fault=_raised(error))
        raise InvalidSetup(problem) from error
    if attribute not in members:
        raise InvalidSetup(_("{file} defines no {name}.", file=path, name=attribute))
    return OwnBot(name, player)


@cache
def _module_in(file: Path) -> ModuleType:
    """Like a script, it can import the files beside it. Its own name hides no other module."""
    spec = spec_from_file_location(f"own_bot_{len(sys.modules)}", file)
    assert spec is not None
    assert spec.loader is not None
    sys.path.append(str(file.parent))
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _within(seconds: float, work: Callable[[], object]) -> Future[object] | None:
    """What `work` returned or raised, or None if it had to be stopped."""
    answer: Future[object] = Future()

    def run() -> None:
        try:
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)

    thread = Thread(target=run, name="own bot", daemon=True)
    thread.start()
    if wait([answer], seconds).done:
        return answer
    # An endless loop would otherwise slow a server for as long as it runs.
    stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
    stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
    return None


def _raised(error: BaseException) -> str:
    """The error, with the last line that it passed in the bot's own file."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [it for it in frames if it.filename != __file__ and not it.filename.startswith("<")]
    own = [it for it in theirs if it.filename == theirs[0].filename]
    where = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
    what = f"{type(error).__name__}: {error}".rstrip(": ")
    return _("It raised {error}.", error=what + where)
