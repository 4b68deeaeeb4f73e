"""The bots that `serve --bot` offers. A request can pick one of these, and never loads code."""

from collections.abc import Iterable
from pathlib import PurePath
from threading import Lock

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.slices import aside, pause
from asobiba.core.wording import quoted
from asobiba.match import Match
from asobiba.match.own_bots import BotFailure, OwnBot

_offered: dict[str, tuple[OwnBot, Lock]] = {}
"""By name without the file's folder, which is no guest's business."""


def offer(bots: Iterable[OwnBot]) -> None:
    """Make these this process's own bots, in place of any before."""
    _offered.clear()
    for bot in bots:
        name = PurePath(bot.name).name
        if name in _offered:
            raise InvalidSetup(_("Two bots are called {name}. Rename one.", name=name))
        _offered[name] = bot, Lock()


def offered() -> list[str]:
    return list(_offered)


def checked_name(name: str) -> str:
    """The name under which a table keeps the bot, from that or from the one that `--bot` gave."""
    for short, (bot, _lock) in _offered.items():
        if name in (short, bot.name):
            return short
    raise InvalidSetup(_not_offered(name))


def choose(name: str, match: Match, seat: int) -> str:
    """One object plays at every table, so it is asked for one move at a time."""
    if name not in _offered:  # the table is from an earlier start
        raise BotFailure(_not_offered(name))
    bot, lock = _offered[name]
    with aside(), lock:  # it thinks on a thread of its own, and cannot be made to take turns
        pause()  # which ends here if the move is no longer wanted
        return bot.choose(match, seat)


def _not_offered(name: str) -> str:
    return _("This server was not started with --bot {name}.", name=quoted(name))
