"""The words for bots, speeds, timers, handovers, places and ages, in the current language."""

from collections.abc import Sequence
from datetime import UTC, datetime

from asobiba.core.language import N_, _, ngettext, pgettext
from asobiba.core.levels import LEVEL_NAMES
from asobiba.render.setup_text import level
from asobiba.tables import Pace, Settings, own_bots
from asobiba.tables.state import Notice

_TIMERS = (15, 30, 60, 120, 300)
_BOTS = {
    "random": N_("Bot: random"),
    "easy": N_("Bot: easy"),
    "normal": N_("Bot: normal"),
    "hard": N_("Bot: hard"),
}


def bots() -> dict[str, str]:
    own = {name: _("Bot: {name}", name=level(name)) for name in own_bots.offered()}
    return {name: _(_BOTS[name]) for name in LEVEL_NAMES} | own


def paces() -> dict[Pace, str]:
    return {
        "slow": pgettext("the bots' speed", "Slow"),
        "normal": pgettext("the bots' speed", "Normal"),
        "fast": pgettext("the bots' speed", "Fast"),
        "instant": pgettext("the bots' speed", "Instant"),
    }


def timers(present: int | None) -> dict[int | str, str]:
    """The usual timers, and the table's own, which the API may have set to anything."""
    offered: dict[int | str, str] = {"": _("No timer")}
    for seconds in sorted({*_TIMERS, present or _TIMERS[0]}):
        if seconds % 60:
            offered[seconds] = ngettext("{n} second a move", "{n} seconds a move", seconds)
        else:
            offered[seconds] = ngettext("{n} minute a move", "{n} minutes a move", seconds // 60)
    return offered


def settings(chosen: Settings) -> list[tuple[str, str]]:
    """The title and value of each, for those who cannot change them."""
    coach = pgettext("the coach", "On") if chosen.coach else pgettext("the coach", "Off")
    return [
        (_("Turn timer"), timers(chosen.timer)[chosen.timer or ""]),
        (_("Bots' speed"), paces()[chosen.pace]),
        (_("Coach: hints and a review"), coach),
    ]


def notice(told: Notice, seat: int, names: Sequence[str]) -> str:
    name = names[seat]
    if told.kind == "joined":
        return _("{name} has taken a bot's seat.", name=name)
    if told.kind == "bot_failed":
        return _("{name} could not move, so a normal bot has taken over.", name=name)
    if told.by is None and told.kind == "stand_in":
        return _("A bot is playing for {name}.", name=name)
    if told.by is None:
        return _("{name}'s seat has moved to another device.", name=name)
    by = _("The host") if told.by == "host" else names[told.by]
    if told.kind == "stand_in":
        return _("{by} let a bot play for {name}.", by=by, name=name)
    if told.kind == "link":
        return _("{by} made a link to bring {name} back.", by=by, name=name)
    return _("{by} moved {name}'s seat to another device.", by=by, name=name)


def place(number: int) -> str:
    """In a game that was not won."""
    return {2: _("2nd"), 3: _("3rd")}.get(number) or _("{number}th", number=number)


def age(since: datetime) -> str:
    past = datetime.now(UTC) - since
    if past.days > 0:
        return ngettext("{n} day ago", "{n} days ago", past.days)
    hours, minutes = divmod(max(0, int(past.total_seconds())) // 60, 60)
    if hours:
        return ngettext("{n} hour ago", "{n} hours ago", hours)
    return ngettext("{n} minute ago", "{n} minutes ago", minutes) if minutes else _("Just now")
