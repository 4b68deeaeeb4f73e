"""All of a server's tables: making them, finding them, and letting idle ones leave memory."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence, Set
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.match import Match
from asobiba.match.record import checked
from asobiba.store import Database, StoreError
from asobiba.store.albums import Album
from asobiba.tables import handover, playing, seating
from asobiba.tables.errors import Conflict, Damaged, NoSuchTable, NotAllowed, TableError
from asobiba.tables.history import FinishedGame
from asobiba.tables.keys import Key, key_of, new_table_id
from asobiba.tables.scheduler import Scheduler
from asobiba.tables.settings import Settings
from asobiba.tables.state import Origin, Snapshot
from asobiba.tables.store import Recorder, TableStore, TableSummary
from asobiba.tables.table import Edit, LiveTable
from asobiba.tables.upkeep import Upkeep
from asobiba.tables.warming import Warming

IDLE_SECONDS = 600.0
MAX_IDLE_TABLES = 1000

log = logging.getLogger(__name__)


class Tables:
    """Opens the database, or raises `StoreError`. Use it inside `running()`."""

    def __init__(self, path: Path) -> None:
        self.database = Database.for_a_server(path)
        self.scheduler = Scheduler()
        self.warming = Warming()
        # A table stays in memory while anything refers to it: a watcher, its own chore, or
        # `_recent`. So there are never two objects for one table.
        self._live: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: dict[LiveTable, float] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._store = TableStore(self.database, self.scheduler, in_memory=self._live)
        self.upkeep = Upkeep(self.database, in_memory=self._live)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.warming.begin()
        housekeeping = asyncio.create_task(self._keep_house())
        upkeep = asyncio.create_task(self.upkeep.run())
        try:
            yield
        finally:
            housekeeping.cancel()
            upkeep.cancel()
            for table in list(self._live.values()):
                table.stop()
            self.close()

    def close(self) -> None:
        self.warming.stop()
        self.scheduler.close()
        self.database.close()

    def record_with(self, recorder: Recorder) -> None:
        self._store.recorder = recorder

    async def create(
        self,
        game: str,
        players: Sequence[str],
        *,
        host: Key,
        rules: Mapping[str, object] | None = None,
        cards: object = None,
        album: str = "",
        settings: Settings | None = None,
        sit: Mapping[int, str] | None = None,
        starts_when_full: bool = False,
        origin: Origin | None = None,
    ) -> LiveTable:
        """Open a table. Each of `players` is `human` or a bot's level.

        `sit` gives the seats that the host's device takes, and a name, or "", for each. The
        first is the host's own. `album` is the id of the cards' pictures.
        """
        match = await self.scheduler.run(partial(Match, game, len(players), rules, cards), host)
        state = _first_state(match, album, players, host, settings, sit, starts_when_full)
        return await self._add(replace(state, origin=origin))

    async def create_from(
        self,
        record: Mapping[str, Any],
        players: Sequence[str],
        *,
        host: Key,
        moves: int | None = None,
        album: str = "",
        settings: Settings | None = None,
        sit: Mapping[int, str] | None = None,
        starts_when_full: bool = True,
    ) -> LiveTable:
        """Open a table that plays on from the first `moves` of `record`, or from its end."""
        whole = checked(record)
        part = {**whole, "names": None, "moves": whole["moves"][:moves]}
        match = await self.scheduler.run(partial(Match.from_record, part), host)
        state = _first_state(match, album, players, host, settings, sit, starts_when_full)
        return await self._add(state)

    async def rematch(self, table: LiveTable, key: Key) -> LiveTable:
        """The next game for a finished table's players. Whoever asks later gets the same one."""
        async with self._rematch_lock(table):
            state = table.state
            if key not in state.members:
                raise NotAllowed(_("You have no seat at this table."))
            if not state.match.is_over:
                raise Conflict(_("The game is not over yet."))
            if again := await self._next_game(table):
                await again.attend(key)
                return again
            added = await self._add(seating.arrive(seating.next_game(state, table.id), key))
            await table.change(lambda state: replace(state, rematch=added.id))
            return added

    async def claim(self, table: LiveTable, key: Key, link: str, name: str = "") -> None:
        """Move the seat of a personal link to the device `key`. `name` is for a late friend."""
        await self._move_seat(
            table, lambda state: handover.claim(state, key, self._absent(table), key_of(link), name)
        )

    async def transfer(self, table: LiveTable, key: Key, seat: int, holder: Key) -> None:
        await self._move_seat(
            table, lambda state: handover.transfer(state, key, self._absent(table), seat, holder)
        )

    async def get(self, table_id: str) -> LiveTable:
        table = self._live.get(table_id) or await self._load(table_id)
        if table.is_deleted:
            raise NoSuchTable
        self.upkeep.note_visit(table)
        return self._kept(table)

    async def unfinished(self, key: Key) -> list[TableSummary]:
        """The unfinished tables that `key` hosts or sits at, the last played first."""
        return await self._store.unfinished(key)

    async def has_finished(self, key: Key) -> bool:
        return await self._store.has_finished(key)

    async def finished(self, key: Key) -> list[FinishedGame]:
        """The finished games that `key` hosted or sat at, the latest first."""
        for table_id in await self._store.lacking_outcomes(key):
            with suppress(Damaged):
                await self._store.add_outcome(table_id)
        return await self._store.finished(key)

    async def _move_seat(self, table: LiveTable, move: Edit) -> None:
        """Move a seat at this table, and in the games that its players have gone on to."""
        async with self._rematch_lock(table):
            before = table.state.seats
            after = (await table.change(move)).seats
            again = await self._next_game(table)
        for number, (old, new) in enumerate(zip(before, after, strict=False)):
            if again and old.holder != new.holder:
                follow = partial(
                    handover.follow, absent=again.absent, number=number, before=old, after=new
                )
                await self._move_seat(again, follow)

    def _absent(self, table: LiveTable) -> Set[Key]:
        """Those whose seats others may move. Someone still reading the last result is present."""
        last = self._live.get(table.state.last_game or "")
        return table.absent - last.connected if last else table.absent

    async def _next_game(self, table: LiveTable) -> LiveTable | None:
        try:
            return await self.get(table.state.rematch) if table.state.rematch else None
        except NoSuchTable:
            return None

    def _rematch_lock(self, table: LiveTable) -> asyncio.Lock:
        """Held while the next game's seats are copied from this table's, or must follow them."""
        return self._lock(f"rematch {table.id}")

    async def _add(self, state: Snapshot) -> LiveTable:
        # The moves of a position that it begins from may well be people's.
        state = replace(state, is_unplayed=not state.moves)
        table_id, state = new_table_id(), playing.carry_on(state)
        await self._store.add(table_id, state)
        if state.album.id:  # read only now, when nothing can delete it any more
            state = replace(state, album=await self._store.album_of(table_id))
        return self._kept(LiveTable(table_id, state, self._store, self.scheduler))

    async def _load(self, table_id: str) -> LiveTable:
        async with self._lock(table_id):
            if table := self._live.get(table_id):
                return table
            state = await self._store.load(table_id)
            return self._kept(LiveTable(table_id, state, self._store, self.scheduler))

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    def _kept(self, table: LiveTable) -> LiveTable:
        self._live[table.id] = table
        self._recent.pop(table, None)
        self._recent[table] = monotonic()
        if len(self._recent) > MAX_IDLE_TABLES:
            del self._recent[next(iter(self._recent))]
        return table

    async def _keep_house(self) -> None:
        await self._resume_chores()
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            since = monotonic() - IDLE_SECONDS
            self._recent = {table: used for table, used in self._recent.items() if used > since}

    async def _resume_chores(self) -> None:
        for table_id in await self._store.with_chores():
            try:
                await self.get(table_id)
            except (TableError, StoreError) as error:
                log.error("Table %s…: %s", table_id[:6], error)


def _first_state(
    match: Match,
    album: str,
    players: Sequence[str],
    host: Key,
    settings: Settings | None,
    sit: Mapping[int, str] | None,
    starts_when_full: bool,
) -> Snapshot:
    if len(players) != match.seats:
        raise InvalidSetup(_("The players must be {seats}, one a seat.", seats=match.seats))
    state = Snapshot(
        match=match,
        album=Album(album),
        seats=tuple(seating.seat_for(player) for player in players),
        hosts=(host,),
        settings=settings or Settings(),
        starts_when_full=starts_when_full,
        is_from_position=bool(match.moves),
    )
    for seat, name in (sit or {}).items():
        state = seating.sit(state, host, name, seat)
    return state
