"""People's games on a version, laid out beside the bots' for its page, or as a spreadsheet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from asobiba.core.language import N_, _, pgettext
from asobiba.lab.estimates import Estimate
from asobiba.render.charts import NUMBER, PERCENT, Unit
from asobiba.render.spreadsheets import separated_values
from asobiba.web.lab.responses import date
from asobiba.workshop import people_figures
from asobiba.workshop.designs import Version
from asobiba.workshop.measures import Measures
from asobiba.workshop.people_figures import FEWEST_GAMES
from asobiba.workshop.played_games import Feedback, PlayedGame
from asobiba.workshop.playtests import CARD_NAMES
from asobiba.workshop.workshop import Workshop

_WHOLE = Unit(digits=0)
_FIGURES = {
    "fun": (N_("Fun, out of 5"), NUMBER),
    "minutes": (N_("Length in minutes"), NUMBER),
    "minutes_with_bots": (N_("Length in minutes, with bots at the table"), NUMBER),
    "moves": (N_("Length in moves"), _WHOLE),
    "thinking": (N_("Seconds for a decision"), NUMBER),
    "cards": (N_("Cards that a player takes"), NUMBER),
    "score": (N_("A player's score"), NUMBER),
    "winning_score": (N_("Winner's score"), NUMBER),
    "margin": (N_("Winning margin"), NUMBER),
    "first_seat": (N_("Wins of the first seat"), PERCENT),
}
_PLAYED_BY = {"person": N_("A person"), "bot": N_("Bot"), "both": N_("A person and a bot")}


class ShownFigure(NamedTuple):
    text: str
    interval: str
    """Empty if there are too few games for one, or it has no width."""
    games: int

    @property
    def is_too_few(self) -> bool:
        return self.games < FEWEST_GAMES


class Comparison(NamedTuple):
    """The games of one number of players."""

    seats: int
    bots: Measures | None
    columns: list[str]
    rows: dict[str, list[ShownFigure | None]]


class CardLine(NamedTuple):
    id: str
    name: str
    best: int
    worst: int
    taken: int
    offered_to_people: int
    taken_when_offered: int
    bots_rate: str


@dataclass(frozen=True)
class PeoplesGames:
    lab: Workshop
    version: Version
    games: list[PlayedGame]
    """Newest first."""

    fewest = FEWEST_GAMES

    @classmethod
    def of(cls, lab: Workshop, version: Version) -> Self:
        return cls(lab, version, lab.playtests.games(version))

    @cached_property
    def card_names(self) -> Mapping[str, str]:
        return CARD_NAMES[self.version.game](self.lab.designs.blueprint(self.version))

    @cached_property
    def bots(self) -> Measures | None:
        """The playtest whose rates stand beside people's in the table of cards."""
        return self.lab.runs.measures(self.version)

    def comparisons(self) -> list[Comparison]:
        counts = sorted({len(game.result.seats) for game in self.games})
        return [self._comparison(seats) for seats in counts]

    def card_lines(self) -> list[CardLine]:
        """The cards that people saw, with those that they marked first."""
        counts = people_figures.card_counts(self.games)
        seen = {card for game in self.games if game.result.moves for card in game.result.cards_seen}
        measured = self.bots.cards if self.bots else {}
        rates = {
            card: PERCENT.text(each.taken.value) for card, each in measured.items() if each.taken
        }
        lines = [
            CardLine(
                card,
                name,
                counts.best[card],
                counts.worst[card],
                counts.taken[card],
                counts.offered_to_people[card],
                counts.taken_when_offered[card],
                rates.get(card, ""),
            )
            for card, name in self.card_names.items()
            if card in seen
        ]
        return sorted(lines, key=lambda line: (-line.best - line.worst, -line.taken))

    def played_by(self, kind: str) -> str:
        return _(_PLAYED_BY[kind])

    def csv(self) -> bytes:
        """A row for each seat of each game, oldest first."""
        rows = [row for game in reversed(self.games) for row in self._csv_rows(game)]
        return separated_values([*rows[:1], *(row.values() for row in rows)])

    def _csv_rows(self, game: PlayedGame) -> Iterator[dict[str, object]]:
        result = game.result
        for number, seat in enumerate(result.seats):
            said = game.feedback.get(number, Feedback())
            yield {
                _("Version"): self.version.label,
                _("Game id"): f"g{game.id[:8]}",  # or a spreadsheet could read 12e45678 as a number
                _("Ended"): date(game.ended),
                _("Played at"): _("A screen") if result.is_on_screen else _("A real table"),
                _("Number of players"): len(result.seats),
                _("Length in minutes"): result.seconds and round(result.seconds / 60, 1),
                _("Length in moves"): result.moves,
                _("Seat"): number + 1,
                _("Name"): seat.called(number),
                _("Played by"): self.played_by(seat.played_by),
                _("Score"): seat.score,
                pgettext("a column of 1 and 0", "Won"): int(seat.won),
                _("Decisions by a person"): seat.decisions or None,
                _("Seconds for a decision"): (
                    round(seat.seconds / seat.decisions, 1) if seat.decisions else None
                ),
                _("Cards taken"): " ".join(seat.cards),
                _("Fun, out of 5"): said.fun,
                _("Best card"): self._id_and_name(said.best),
                _("Worst card"): self._id_and_name(said.worst),
                _("Comment"): said.comment,
            }

    def _id_and_name(self, card: str) -> str:
        name = self.card_names.get(card, card)
        return card if name == card else f"{card} {name}"

    def _comparison(self, seats: int) -> Comparison:
        games = [game for game in self.games if len(game.result.seats) == seats]
        places = {
            _("People, on a screen"): [game for game in games if game.result.is_on_screen],
            _("People, at a real table"): [game for game in games if not game.result.is_on_screen],
        }
        columns = {title: people_figures.figures(some) for title, some in places.items() if some}
        bots = self.lab.runs.measures(self.version, seats)
        bots = bots if bots and bots.seats == seats else None
        columns[_("Bots")] = (
            {key: Estimate(*each, bots.games) for key, each in bots.figures.items()} if bots else {}
        )
        rows = {
            _(title): [_shown(column.get(key), unit) for column in columns.values()]
            for key, (title, unit) in _FIGURES.items()
            if any(key in column for column in columns.values())
        }
        return Comparison(seats, bots, list(columns), rows)


def _shown(found: Estimate | None, unit: Unit) -> ShownFigure | None:
    if not (found and (reading := unit.of(found))):
        return None
    has_interval = found.games >= FEWEST_GAMES and found.low < found.high
    return ShownFigure(reading.text, reading.interval if has_interval else "", found.games)
