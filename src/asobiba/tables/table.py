"""A live table. Every change takes one path: check, save, swap, announce."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from functools import partial
from time import monotonic

from asobiba.core.jit import is_loading
from asobiba.match.own_bots import BotFailure
from asobiba.store import StoreError
from asobiba.tables import handover, playing, seating
from asobiba.tables.clock import Clock
from asobiba.tables.errors import NoSuchTable
from asobiba.tables.keys import Key, key_of, new_secret
from asobiba.tables.presence import Presence, Watch
from asobiba.tables.scheduler import Scheduler, Weight
from asobiba.tables.seating import DEFAULT_BOT
from asobiba.tables.state import Snapshot
from asobiba.tables.store import TableStore

Edit = Callable[[Snapshot], Snapshot]

RETRY_SECONDS = 5.0
PATIENCE_SECONDS = 0.25
"""How late other work may make a bot's move, before the bot stops thinking."""

log = logging.getLogger(__name__)


class LiveTable:
    """Commands take the `key` of whoever asks, and return once the change is on disk.

    They raise `TableError`, `StoreError`, `InvalidSetup` or `IllegalMove`, and change nothing.
    """

    def __init__(
        self, table_id: str, state: Snapshot, store: TableStore, scheduler: Scheduler
    ) -> None:
        self.id = table_id
        self.state = state
        self.is_deleted = False
        self._store = store
        self._scheduler = scheduler
        self._lock = asyncio.Lock()
        self._clock = Clock(state)
        self._presence = Presence(state.members)
        self._chore: asyncio.Task[None] | None = None
        self._plan()

    async def play(self, key: Key, moves: Sequence[str], turn: str) -> Snapshot:
        return await self.change(lambda state: playing.play(state, key, moves, turn))

    async def sit(self, key: Key, name: str, seat: int | None = None) -> int:
        """Take `seat`, or the first open one, and return its number. A device may take several."""
        taken = []

        def take(state: Snapshot) -> Snapshot:
            taken.append(seating.open_seat(state, seat))
            return seating.sit(state, key, name, taken[0])

        await self.change(take)
        return taken[0]

    async def rename(self, key: Key, seat: int, name: str) -> Snapshot:
        return await self.change(lambda state: seating.rename(state, key, seat, name))

    async def attend(self, key: Key) -> None:
        """`key` has asked for something: it is not absent, and no rematch need wait for it."""
        self._presence.hear_from(key)
        if any(seat.is_awaited and seat.holder == key for seat in self.state.seats):
            await self.change(lambda state: seating.arrive(state, key))

    async def leave(self, key: Key, seat: int) -> Snapshot:
        """Before play the seat opens again. In play a bot stands in."""

        def vacate(state: Snapshot) -> Snapshot:
            if state.started:
                return handover.stand_in(state, key, self.absent, seat, DEFAULT_BOT)
            return seating.free(state, key, seat)

        return await self.change(vacate)

    async def set_seat(self, key: Key, seat: int, player: str) -> Snapshot:
        return await self.change(lambda state: seating.set_seat(state, key, seat, player))

    async def resize(self, key: Key, count: int) -> Snapshot:
        return await self.change(lambda state: seating.resize(state, key, count))

    async def shuffle(self, key: Key) -> Snapshot:
        return await self.change(lambda state: seating.shuffle(state, key))

    async def fill(self, key: Key, level: str = DEFAULT_BOT) -> Snapshot:
        return await self.change(lambda state: seating.fill(state, key, level))

    async def start(self, key: Key) -> Snapshot:
        return await self.change(lambda state: seating.start(state, key, self.absent))

    async def hand_over(self, key: Key, seat: int, level: str = DEFAULT_BOT) -> Snapshot:
        return await self.change(
            lambda state: handover.stand_in(state, key, self.absent, seat, level)
        )

    async def take_back(self, key: Key, seat: int) -> Snapshot:
        return await self.change(lambda state: handover.take_back(state, key, self.absent, seat))

    async def configure(self, key: Key, changes: Mapping[str, object]) -> Snapshot:
        return await self.change(lambda state: seating.configure(state, key, changes))

    async def issue_link(self, key: Key, seat: int) -> str:
        """The secret of a new personal link for `seat`. The one before stops working."""
        secret = new_secret()
        link = key_of(secret)
        await self.change(lambda state: handover.set_link(state, key, self.absent, seat, link))
        return secret

    async def delete(self, key: Key) -> None:
        seating.check_host(self.state, key)
        await asyncio.shield(self._delete())

    @contextmanager
    def watch(self, key: Key | None) -> Iterator[Watch]:
        """Follow the table as `key`, whose seats count as present meanwhile."""
        watch = Watch(key, lambda: None if self.is_deleted else self.state)
        with self._presence.keeping(watch):
            yield watch

    def switch(self, watch: Watch, key: Key) -> None:
        """Let a watch follow the table as someone else."""
        self._presence.switch(watch, key)

    def set_reading(self, watch: Watch, is_reading: bool) -> None:
        """Bots and forced moves wait for a player whose board is hidden by a round's result."""
        self._presence.set_reading(watch, is_reading)

    @property
    def connected(self) -> Set[Key]:
        """The players and hosts who have a page or a socket open."""
        return self._presence.connected

    @property
    def is_watched(self) -> bool:
        """Whether anyone has a page or a socket open, if only a spectator."""
        return bool(self._presence.watches)

    @property
    def present(self) -> set[int]:
        """The seats whose holders are connected."""
        connected = self.connected
        return {number for number, seat in enumerate(self.state.seats) if seat.holder in connected}

    @property
    def absent(self) -> Set[Key]:
        """The players and hosts who have been away for a minute."""
        return self._presence.absent

    def seconds_left(self, seat: int) -> float | None:
        """How long until the timer hands `seat` to a bot; `None` if it is not running."""
        deadline = self._clock.deadlines.get(seat)
        return None if deadline is None else max(0.0, deadline - monotonic())

    async def change(self, edit: Edit) -> Snapshot:
        # A cancelled request must not leave a change on disk that is not in memory.
        return await asyncio.shield(self._change(edit))

    def stop(self) -> None:
        """Drop what the table was about to do by itself."""
        if self._chore:
            self._chore.cancel()
            self._chore = None

    async def _change(self, edit: Edit) -> Snapshot:
        async with self._lock:
            if self.is_deleted:
                raise NoSuchTable
            before = self.state
            after = edit(before)
            if after is before:
                return before
            after = playing.carry_on(after)
            try:
                await self._store.save(self.id, before, after)
            except NoSuchTable:  # it has been pruned
                self._vanish()
                raise
            self.state = after
            self._announce(before, after)
            return after

    async def _delete(self) -> None:
        async with self._lock:
            await self._store.delete(self.id)
            self._vanish()
        if self.state.album.id:
            await self._store.sweep_albums()

    def _vanish(self) -> None:
        self.is_deleted = True
        self.stop()
        self._presence.wake_all()

    def _announce(self, before: Snapshot, after: Snapshot) -> None:
        moves = after.moves[len(before.moves) :]
        if moves and all(map(after.match.is_unseen, moves)) and after.seats == before.seats:
            # Only the mover hears of these: a message to the others would give them away.
            holder = after.seats[int(moves[0].split()[0])].holder
            for watch in self._presence.watches:
                if watch.key == holder:
                    watch.wake()
            return
        self._clock.note(before, after)
        self._presence.set_members(after.members)
        self._presence.wake_all()
        self._plan()

    def _plan(self) -> None:
        """Replace the table's chore: the one thing that it will do next unless someone acts."""
        self.stop()
        seat = playing.next_automatic(self.state)
        if seat is not None:
            self._chore = asyncio.create_task(self._move_for(seat))
        elif self._clock.deadlines:
            self._chore = asyncio.create_task(self._run_timer())

    async def _move_for(self, seat: int) -> None:
        think = partial(playing.automatic_moves, self.state, seat)
        try:
            slow = is_loading() or playing.thinks_long(self.state, seat)
            moves = await self._in_turn(think) if slow else think()
        except BotFailure as failure:
            log.error("Table %s…: %s", self.id[:6], failure)
            await self._finish_chore(lambda state: handover.without_failed_bot(state, seat))
            return
        except Exception:
            log.exception("A bot failed, and a random move is played for it.")
            fallback = handover.with_stand_in(self.state, seat, "random")
            moves = playing.automatic_moves(fallback, seat)
        await asyncio.sleep(self._clock.ready_at - monotonic())
        players = {each.holder for each in self.state.seats if each.holder and not each.bot}
        await self._presence.wait_for_readers(players or self.state.members)
        await self._finish_chore(lambda state: playing.apply(state, moves))

    async def _in_turn(self, think: Callable[[], list[str]]) -> list[str]:
        """A player on the HTTP API may have no socket open, and is waiting all the same."""
        people = {seat.holder for seat in self.state.seats if seat.holder and not seat.bot}
        weight = Weight.STEADY if self.is_watched or people - self.absent else Weight.SPARE
        patience = max(PATIENCE_SECONDS, self._clock.ready_at - monotonic())
        return await self._scheduler.run(think, self.id, weight, patience)

    async def _run_timer(self) -> None:
        seat, deadline = min(self._clock.deadlines.items(), key=lambda entry: entry[1])
        await asyncio.sleep(deadline - monotonic())
        await self._finish_chore(lambda state: handover.with_stand_in(state, seat, DEFAULT_BOT))

    async def _finish_chore(self, edit: Edit) -> None:
        chore, has_told = asyncio.current_task(), False
        while True:
            try:
                # A change that got the lock first has replaced this chore, whose edit is stale.
                await self.change(lambda state: edit(state) if self._chore is chore else state)
            except StoreError as error:
                if not has_told:  # a disk can stay full for days
                    log.error("%s", error)
                    has_told = True
                await asyncio.sleep(RETRY_SECONDS)
            except NoSuchTable:
                return
            else:
                return
