"""Everything that the Lab holds, around one database."""

from asobiba.store import Database
from asobiba.store.albums import Albums
from asobiba.workshop.access import Access
from asobiba.workshop.bbqp.appraiser import Appraiser
from asobiba.workshop.bbqp.drafts import Drafts
from asobiba.workshop.bbqp.uploads import WaitingWorkbook
from asobiba.workshop.designs import Design, Designs
from asobiba.workshop.exports import Exports
from asobiba.workshop.playtests import Playtests
from asobiba.workshop.runs import Runs
from asobiba.workshop.saved_games import SavedGames


class Workshop:
    def __init__(self, database: Database) -> None:
        self.access = Access(database)
        self.albums = Albums(database)
        self.appraiser = Appraiser()
        self.designs = Designs(database)
        self.drafts = Drafts(database, self.designs, self.albums)
        self.exports = Exports()
        self.playtests = Playtests(database)
        self.runs = Runs(database)
        self.saved_games = SavedGames(database)
        self.waiting_workbook = WaitingWorkbook(self.albums)

    def close(self) -> None:
        self.appraiser.close()
        self.exports.close()
        self.runs.close()

    def delete_design(self, design: Design) -> None:
        """Its unfinished runs are cancelled, as no page would be left from which to stop them."""
        for run in self.runs.unfinished():
            if run.version.design.id == design.id:
                self.runs.cancel(run.id)
        self.designs.delete(design)
