"""A match on a terminal: told as it goes, and played by one person against bots."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress

from rich.columns import Columns
from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text

from asobiba.cli.common import noting_compiles
from asobiba.core.language import _, pgettext
from asobiba.core.wording import quoted
from asobiba.match import Match, coach
from asobiba.match.own_bots import Chooser
from asobiba.render import advice
from asobiba.render.games import VOICES, names_of
from asobiba.render.rulebook import rulebook_markdown
from asobiba.render.terminal import grid, line_text, seat_text


class Story:
    """Prints what has happened, as one seat or a spectator knows it."""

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


class TerminalGame:
    def __init__(
        self, match: Match, seat: int, rival: Chooser, before_asking: Callable[[], None]
    ) -> None:
        self._match = match
        self._before_asking = before_asking
        self._seat = seat
        self._bot = rival
        self._voice = VOICES[match.game]
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._story = Story(match, seat, self._console)

    def play(self) -> None:
        """Play to the end, or until the person quits, presses Ctrl-C or runs out of input."""
        match, seat = self._match, self._seat
        self._console.print(seat_text(seat, _("You are {name}.", name=names_of(match)[seat])))
        with noting_compiles(), suppress(EOFError, KeyboardInterrupt):
            match.play_chance()
            while due := match.to_move:
                other = next((each for each in due if each != seat), None)
                match.play(self._ask() if other is None else self._bot.choose(match, other))
                match.play_chance()
            self._story.catch_up()
            self._story.sum_up()
        self._console.print()

    def _ask(self) -> str:
        match = self._match
        legal = match.legal_moves(self._seat)
        if len(legal) == 1:
            return legal[0]
        choices = {str(number): move for number, move in enumerate(legal, start=1)}
        self._before_asking()
        self._story.catch_up()
        self._show(choices)
        while True:
            self._console.print(
                _(
                    "1-{last}, h for a hint, r for the rules, q to save and quit > ",
                    last=len(legal),
                ),
                end="",
            )
            typed = unicodedata.normalize("NFKC", input()).strip().lower()
            if typed in choices:
                return choices[typed]
            if typed in ("q", "quit"):
                raise EOFError
            if typed in ("h", "hint"):
                self._hint()
            elif typed in ("r", "rules", "?"):
                self._console.print(Markdown(rulebook_markdown(match)))
                self._show(choices)
            elif typed:
                self._console.print(_("{text} is not one of the choices.", text=quoted(typed)))

    def _show(self, choices: dict[str, str]) -> None:
        match = self._match
        self._console.print()
        self._console.print(self._voice.draw(match, self._seat, names_of(match)))
        self._console.print(self._voice.situation(match, self._seat), style="bold")
        labels = [
            Text.assemble((f"[{number}] ", "bold"), self._voice.move_text(match, move))
            for number, move in choices.items()
        ]
        self._console.print(Columns(labels, padding=(0, 3)))

    def _hint(self) -> None:
        said = coach.hint(self._match, self._seat)
        weighing, contrast, say = said.weighing, said.contrast, self._console.print
        best = advice.choice_text(weighing, weighing.choices[0])
        say(Text(_("The coach would play: {move}", move=best), style="bold"))
        say(Text(str(advice.ground_text(weighing, contrast.merit))))
        for equal in said.equals:
            say(Text(_("Just as good: {move}", move=advice.choice_text(weighing, equal))))
        if said.runner_up and contrast.flaw:
            say(Text(_("Not as good: {move}", move=advice.choice_text(weighing, said.runner_up))))
            say(Text(str(advice.ground_text(weighing, contrast.flaw))))
        rows = [
            ["\n".join(filter(None, (str(each.choice), each.risk))), *each.cells]
            for each in advice.figures(weighing)
        ]
        say(grid("", [_("Choice"), *advice.headings(weighing.advice)], rows))
        say(advice.certainty_text(weighing.advice), style="dim")
