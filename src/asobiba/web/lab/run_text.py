"""A run in words: its kind, its size, and how it is getting on."""

from math import ceil

from asobiba.core.language import N_, _, ngettext
from asobiba.render.setup_text import bot_name
from asobiba.workshop.runs import Run

KINDS = {"playtest": N_("Playtest"), "compare": N_("Compare"), "tune": N_("Tune cards")}
_WORDS = {
    "starting": N_("Getting ready. The very first run of a game takes a minute or two longer."),
    "stopping": N_("Stopping, and writing up what is done."),
    "done": N_("Report ready"),
    "partly done": N_("Cancelled. What was done has a report."),
    "cut off": N_("Cut off: asobiba stopped before this run was done."),
    "cancelled": N_("Cancelled before there was anything to report."),
    "failed": N_("The run failed. The server's terminal says why."),
}


def kind_of(run: Run) -> str:
    return _(KINDS[run.kind])


def size(games: int, seats: int | str, bot: str) -> str:
    return ngettext(
        "{games} game, {seats} players, bots: {level}",
        "{games} games, {seats} players, bots: {level}",
        games,
        games=f"{games:,}",
        seats=seats,
        level=bot_name(bot),
    )


def status(run: Run) -> str:
    state, left = run.state, run.seconds_left
    if state == "waiting" and run.ahead:
        return ngettext("Waiting for {n} earlier run.", "Waiting for {n} earlier runs.", run.ahead)
    if state != "playing":
        return run.refusal or _(_WORDS.get(state, _WORDS["starting"]))
    percent = int(run.fraction * 100)
    if left is None:
        return _("{percent}% done.", percent=percent)
    if left < 100:
        return _("{percent}% done, about {seconds} s left.", percent=percent, seconds=ceil(left))
    return _(
        "{percent}% done, about {minutes} min left.", percent=percent, minutes=round(left / 60)
    )
