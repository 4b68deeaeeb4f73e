"""What a server does to look after its database, and what it tells its owner."""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from time import monotonic
from typing import Literal, NamedTuple

from asobiba.core.files import MEGABYTE
from asobiba.core.language import N_, _, current_language, speaking
from asobiba.store import Database, StoreError, room
from asobiba.store.albums import Albums
from asobiba.tables import expiry, store
from asobiba.tables.table import LiveTable

ROUND_SECONDS = 10.0
CHECK_LASTS_SECONDS = 1.0
"""Anyone may ask for the server's health, and finding it out can take a write."""
LITTLE_ROOM = 100 * MEGABYTE
NEARLY_FULL = 0.9
_WORTH_GIVING_BACK = 4 * MEGABYTE

TroubleCode = Literal["cannot_write", "disk_nearly_full", "tables_full", "tables_nearly_full"]

_MESSAGES: Mapping[TroubleCode, str] = {
    "cannot_write": N_(
        "Nothing can be saved, so moves are refused: {detail}. Free some disk space, or run "
        "`asobiba prune`. Play then goes on by itself."
    ),
    "disk_nearly_full": N_(
        "The database's disk has under {detail} MB free. Free some space, or run `asobiba prune`."
    ),
    "tables_full": N_(
        "The database holds its limit of {detail} tables. A new table is refused unless an "
        "abandoned one can make way. Make room with `asobiba prune`."
    ),
    "tables_nearly_full": N_(
        "The database is near its limit of {detail} tables. Make room with `asobiba prune`."
    ),
}

log = logging.getLogger(__name__)


class Trouble(NamedTuple):
    code: TroubleCode
    detail: str

    @property
    def message(self) -> str:
        return _(_MESSAGES[self.code], detail=self.detail)


class Upkeep:
    def __init__(self, database: Database, in_memory: Mapping[str, LiveTable]) -> None:
        self._database = database
        self._in_memory = in_memory
        self._owners_language = current_language()
        self._visited: set[str] = set()
        """Unplayed tables whose last visit is not on disk yet."""
        self._troubles: list[Trouble] = []
        self._checked = -CHECK_LASTS_SECONDS
        self._checking = asyncio.Lock()

    async def run(self) -> None:
        while True:
            try:
                await self.do_a_round()
            except (StoreError, OSError) as error:
                if not self._database.write_fault:  # which is told once, and not every round
                    log.error("%s", error)
            await asyncio.sleep(ROUND_SECONDS)

    def note_visit(self, table: LiveTable) -> None:
        if table.state.can_expire:
            self._visited.add(table.id)

    async def do_a_round(self) -> None:
        await self.troubles()
        await asyncio.to_thread(room.fill_reserve, self._database.path)

        for table in list(self._in_memory.values()):
            if table.is_watched:
                self.note_visit(table)
        visited = self._visited.copy()
        await asyncio.to_thread(expiry.note_visits, self._database, visited)
        self._visited -= visited

        expired = 0
        while count := await asyncio.to_thread(expiry.expire_some, self._database, self._in_memory):
            expired += count
            await asyncio.sleep(0.02)  # for the tables' moves
        if expired or any(each.code == "tables_full" for each in self._troubles):
            await asyncio.to_thread(Albums(self._database).sweep)
        await asyncio.to_thread(self._database.give_back_space, _WORTH_GIVING_BACK)

    async def troubles(self) -> list[Trouble]:
        """What needs the owner, the gravest first. The log tells of each as it comes and goes."""
        async with self._checking:
            knows_of_a_fault = any(each.code == "cannot_write" for each in self._troubles)
            is_news = self._database.write_fault and not knows_of_a_fault
            if is_news or monotonic() - self._checked >= CHECK_LASTS_SECONDS:
                self._tell(await asyncio.to_thread(lambda: list(self._found())))
                if knows_of_a_fault and await asyncio.to_thread(self._database.try_writing):
                    self._tell([each for each in self._troubles if each.code != "cannot_write"])
                self._checked = monotonic()
            return self._troubles

    def _found(self) -> Iterator[Trouble]:
        if fault := self._database.write_fault:
            yield Trouble("cannot_write", fault)
        if room.free_bytes(self._database.path) < LITTLE_ROOM:
            yield Trouble("disk_nearly_full", f"{LITTLE_ROOM // MEGABYTE:,}")
        [(tables,)] = self._database.read(store.COUNT_TABLES)
        if tables >= store.MAX_TABLES:
            yield Trouble("tables_full", f"{store.MAX_TABLES:,}")
        elif tables >= NEARLY_FULL * store.MAX_TABLES:
            yield Trouble("tables_nearly_full", f"{store.MAX_TABLES:,}")

    def _tell(self, troubles: list[Trouble]) -> None:
        before, now = ({each.code for each in found} for found in (self._troubles, troubles))
        self._troubles = troubles
        with speaking(self._owners_language):
            for trouble in troubles:
                if trouble.code not in before:
                    log.warning("%s", trouble.message)
            if "cannot_write" in before - now:
                log.warning("%s", _("Moves can be saved again."))
            elif before and not now:
                log.warning("%s", _("The database has room again."))
