"""Everything that the Lab holds, around one database."""

import json
from collections.abc import Mapping

from asobiba.core.language import N_
from asobiba.store import Database
from asobiba.store.albums import Albums
from asobiba.workshop.access import Access
from asobiba.workshop.runs import Runs
from asobiba.workshop.saved_games import SavedGames
from asobiba.workshop.uploads import Uploads

_SETS_FULL = N_("The Lab holds its limit of {limit} card sets. Delete one to make room.")
_RULES_FULL = N_("The Lab holds its limit of {limit} rules files. Delete one to make room.")


class Workshop:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.access = Access(database)
        self.albums = Albums(database)
        self.sets = Uploads(database, "set", _SETS_FULL)
        self.refused = Uploads(database, "refused", _SETS_FULL)
        """A workbook with faults, while another of its sheets may yet be chosen."""
        self.rules = Uploads(database, "rules", _RULES_FULL)
        self.runs = Runs(database)
        self.saved_games = SavedGames(database)

    def close(self) -> None:
        self.runs.close()

    def form(self, game: str) -> dict[str, str]:
        """A game's form, as it was last left."""
        rows = self._database.read("SELECT form FROM lab_forms WHERE game = ?", game)
        return json.loads(rows[0][0]) if rows else {}

    def keep_form(self, game: str, typed: Mapping[str, str]) -> None:
        with self._database.transaction() as db:
            db.execute("REPLACE INTO lab_forms VALUES (?, ?)", (game, json.dumps(typed)))
