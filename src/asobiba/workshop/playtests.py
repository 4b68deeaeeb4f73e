"""People's games on each version. A game is copied here as it ends, so it outlives its table."""

import json
import secrets
import sqlite3
import time
from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

from asobiba.core.language import _
from asobiba.match.record import Record, checked
from asobiba.store import Database, contents
from asobiba.store.writer import Write
from asobiba.tables import Conflict, Key, Origin, Snapshot, TooMany
from asobiba.workshop.bbqp import played_cards as bbqp
from asobiba.workshop.designs import Designs, Version
from asobiba.workshop.errors import NotKept
from asobiba.workshop.jack import played_cards as jack
from asobiba.workshop.played_games import (
    Feedback,
    GameResult,
    PlayedGame,
    PlayedSeat,
    checked_feedback,
)
from asobiba.workshop.playtest_links import PlaytestLinks

MOST_A_VERSION = 1000
MOST_GAMES = 50_000

CARD_NAMES = {"bbqp": bbqp.card_names, "jack": jack.card_names}
"""For each game, from a blueprint to the name of each card that players can mark, by its id."""
_PLAYED_CARDS = {"bbqp": bbqp.played_cards, "jack": jack.played_cards}

_COUNT = "SELECT count(*) FILTER (WHERE version_id = ?), count(*) FROM played_games"
_INSERT = """
    INSERT INTO played_games SELECT :id, id, :table, :ended, :result, :record
    FROM versions WHERE id = :version
"""


class FinishedTable(NamedTuple):
    """What was kept of a table's game."""

    game_id: str
    version: Version
    result: GameResult


class Playtests:
    """It is the tables' `Recorder`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._designs = Designs(database)
        self.links = PlaytestLinks(database)

    def admit(self, origin: Origin) -> None:
        if origin.link:
            self.links.version(origin.link)
        _check_room(*self._database.read(_COUNT, origin.version)[0])

    def keeping(self, table_id: str, state: Snapshot) -> Write:
        """The write refuses nothing, as the last move goes with it. So no limit loses a game."""
        assert state.origin
        result = _result_of(state)
        record = {key: value for key, value in state.match.record().items() if key != "cards"}
        row = _row(secrets.token_hex(16), state.origin.version, result)
        row |= {"table": table_id, "record": json.dumps(record)}

        def write(db: sqlite3.Connection) -> None:
            if any(seat.decisions for seat in result.seats):
                db.execute(_INSERT, row)

        return write

    def add_real_table(self, version: Version, result: GameResult) -> None:
        """The same hands of cards, saved again, are the same game, and only its length changes.

        Scores alone can well come twice, so a result with no cards is always a new game.
        """
        game_id = secrets.token_hex(16)
        if result.cards_seen:
            hands = version.id + result.model_dump_json(include={"seats"})
            game_id = contents.hash_of(hands.encode())[:32]
        row = _row(game_id, version.id, result)
        with self._database.transaction() as db:
            again = "UPDATE played_games SET result = :result WHERE id = :id"
            if not db.execute(again, row).rowcount:
                _check_room(*db.execute(_COUNT, (version.id,)).fetchone())
                db.execute(_INSERT, row)

    def games(self, version: Version) -> list[PlayedGame]:
        """Newest first."""
        query = """
            SELECT game_id, seat, fun, best, worst, comment
            FROM played_games JOIN feedback ON game_id = id WHERE version_id = ?
        """
        feedback = defaultdict[str, dict[int, Feedback]](dict)
        for game_id, seat, *said in self._database.read(query, version.id):
            feedback[game_id][seat] = Feedback(*said)
        query = "SELECT id, ended, result FROM played_games WHERE version_id=? ORDER BY ended DESC"
        return [
            PlayedGame(
                game_id,
                datetime.fromtimestamp(ended, UTC),
                GameResult.model_validate_json(result),
                feedback[game_id],
            )
            for game_id, ended, result in self._database.read(query, version.id)
        ]

    def record(self, game_id: str) -> tuple[Version, Record]:
        """With its version's cards, and its seats' names in the current language."""
        query = "SELECT version_id, result, record FROM played_games WHERE id=? AND record NOTNULL"
        for version_id, result, record in self._database.read(query, game_id):
            version = self._designs.version(version_id)
            seats = GameResult.model_validate_json(result).seats
            names = [each.called(seat) for seat, each in enumerate(seats)]
            cards = self._designs.blueprint(version).rows
            return version, checked({**json.loads(record), "cards": cards, "names": names})
        raise _not_kept()

    def delete(self, version: Version, game_id: str) -> None:
        with self._database.transaction() as db:
            delete = "DELETE FROM played_games WHERE id = ? AND version_id = ?"
            db.execute(delete, (game_id, version.id))

    def finished(self, table_id: str) -> FinishedTable:
        query = """
            SELECT played_games.id, version_id, result FROM played_games
            JOIN versions ON versions.id = version_id JOIN designs ON designs.id = design_id
            WHERE table_id = ? AND deleted IS NULL
        """
        for game_id, version_id, result in self._database.read(query, table_id):
            version = self._designs.version(version_id)
            return FinishedTable(game_id, version, GameResult.model_validate_json(result))
        raise _not_kept()

    def feedback_by(self, author: Key, game_id: str) -> dict[int, Feedback]:
        """By seat. Whoever is handed a seat after the game does not get to read its comment."""
        query = "SELECT seat, fun, best, worst, comment FROM feedback WHERE game_id=? AND author=?"
        rows = self._database.read(query, game_id, author)
        return {seat: Feedback(*said) for seat, *said in rows}

    def give(self, author: Key, table: FinishedTable, seat: int, feedback: Feedback) -> None:
        """It replaces what `author` said for that seat before. Saying nothing takes that back."""
        feedback, where = checked_feedback(feedback, table.result), (table.game_id, seat)
        with self._database.transaction() as db:
            query = "SELECT 1 FROM feedback WHERE game_id = ? AND seat = ? AND author != ?"
            if db.execute(query, (*where, author)).fetchone():
                raise Conflict(_("This seat's feedback has been sent from another device."))
            db.execute("DELETE FROM feedback WHERE game_id = ? AND seat = ?", where)
            if any(feedback):
                insert = "INSERT INTO feedback VALUES (?, ?, ?, ?, ?, ?, ?)"
                db.execute(insert, (*where, author, *feedback))


def _result_of(state: Snapshot) -> GameResult:
    match = state.match
    cards = _PLAYED_CARDS[match.game](match)
    seats = [
        PlayedSeat(
            name=seat.name,
            played_by="person"
            if seat.is_person and not timing.had_a_bot
            else "both"
            if timing.decisions
            else "bot",
            bot="" if seat.is_person else seat.bot or "",
            character=state.characters.get(number),
            score=state.scores[number],
            won=number in match.winners,
            decisions=timing.decisions,
            seconds=timing.seconds,
            cards=cards.taken[number],
        )
        for number, (seat, timing) in enumerate(zip(state.seats, state.timing.seats, strict=True))
    ]
    return GameResult(
        seats=seats,
        seconds=state.timing.seconds,
        moves=len(state.moves),
        offered=cards.offered,
        dealt=cards.dealt,
    )


def _row(game_id: str, version_id: str, result: GameResult) -> dict[str, object]:
    row = {"id": game_id, "version": version_id, "ended": time.time(), "table": None}
    return {**row, "result": result.model_dump_json(), "record": None}


def _check_room(of_the_version: int, in_all: int) -> None:
    if of_the_version >= MOST_A_VERSION:
        raise TooMany(
            _(
                "This version has its limit of {limit} people's games. Its designer can delete "
                "some, or save a new version.",
                limit=f"{MOST_A_VERSION:,}",
            )
        )
    if in_all >= MOST_GAMES:
        raise TooMany(
            _(
                "The Lab has its limit of {limit} people's games. Its owner can delete some, or "
                "delete a design for good.",
                limit=f"{MOST_GAMES:,}",
            )
        )


def _not_kept() -> NotKept:
    return NotKept(_("The designer no longer has this game."))
