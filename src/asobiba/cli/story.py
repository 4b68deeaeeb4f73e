"""A match told on a terminal as it goes, from one seat or from none."""

from rich.console import Console
from rich.text import Text

from asobiba.core.language import _, pgettext
from asobiba.match import Match
from asobiba.render.games import VOICES, names_of
from asobiba.render.terminal import grid, line_text, seat_text


class Story:
    def __init__(self, match: Match, seat: int | None, console: Console) -> None:
        self._match = match
        self._seat = seat
        self._console = console
        self._names = names_of(match)
        self._told = 0

    def catch_up(self) -> None:
        match = self._match
        for line in VOICES[match.game].narrate(match, self._seat, self._names, self._told):
            self._console.print(line_text(line), soft_wrap=True)
        self._told = len(match.events(self._seat))

    def sum_up(self) -> None:
        match = self._match
        won = Text(pgettext("terminal", "Winner"), style="bold")
        rows = [
            [seat_text(seat, name), str(match.scores[seat]), won if seat in match.winners else ""]
            for seat, name in enumerate(self._names)
        ]
        self._console.print()
        self._console.print(grid("", ["", pgettext("terminal", "Score"), ""], rows))
        if not match.is_over:
            self._console.print(Text(_("The game is not over yet.")))
