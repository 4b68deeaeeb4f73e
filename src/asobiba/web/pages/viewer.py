"""What one browser is shown of one live table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from time import time
from typing import NamedTuple
from weakref import WeakValueDictionary

import orjson
from markupsafe import Markup

from asobiba.render.setup_text import house_rules
from asobiba.tables import Key, LiveTable, Snapshot
from asobiba.tables.seating import may_start, sizes
from asobiba.web.board import Memory, Nameplate, Pieces, Scene
from asobiba.web.games import BOARDS
from asobiba.web.pages import labels
from asobiba.web.pages.patches import patch
from asobiba.web.pages.scenes import SceneMaker, render_log, render_page, scene_parts
from asobiba.web.pages.templating import Outline, joined, render
from asobiba.web.site import to_share

_BEAT_MS = {"slow": 480, "normal": 360, "fast": 200, "instant": 0}
_NOTICE_SECONDS = 120
"""How long a seat's handover stays in the dock, unless it is put away. The menu keeps it."""
_scene_makers: WeakValueDictionary[LiveTable, SceneMaker] = WeakValueDictionary()
"""A table's, with all that it remembers, goes with its last viewer."""


class Update(NamedTuple):
    """What `screen.js` shows."""

    stage: str
    pieces: Pieces
    log: Markup
    whole: bool
    """The log replaces the one on the page, and does not add to it."""


class Seating(NamedTuple):
    """Who sits where, as one device's lobby, dock and menu show it. Few moves change it."""

    players: tuple[Nameplate, ...]
    mine: list[int]
    unattended: list[int]
    """The other people's seats that this device may hand over."""
    host_seat: int | None
    is_host: bool
    is_member: bool
    is_removed: bool


class _SceneInBrief(NamedTuple):
    """All that the frame reads of a scene."""

    players: tuple[Nameplate, ...]
    seat: int | None
    legal: bool
    over: bool
    winners: Sequence[int]
    replay: bool = False


class Viewer:
    """Remembers what its page has, so that an update holds only what is new.

    A device may hold several seats. It is shown the one whose turn it is, and while choices are
    secret, none until that seat's player has lifted the cover. A seat that has changed devices
    since its secret choice is shown what a spectator is.
    """

    def __init__(
        self, table: LiveTable, device: Key, *, shared_url: str | None, guided: bool, name: str
    ) -> None:
        self._table = table
        self._device = device
        self._here = f"/t/{table.id}"
        self._link = shared_url and to_share(shared_url + self._here)
        self._guided = guided
        self._name = name
        self._board = BOARDS[table.state.match.game]
        self._shown: dict[int | None, int] = {}
        self._seat: int | None = None
        self._ever_held: set[int] = set()
        self._uncovered: int | None = None
        self._draft: tuple[str, Sequence[str]] = ("", ())
        self._log_of: object = None
        self._logged = 0
        self._seated: tuple[object, Seating] | None = None
        self._menu_of: object = None
        self._sent: Pieces = ()
        self._memory = Memory()

    def page(self) -> Markup:
        state = self._table.state
        scene, update = self._look(state)
        return render_page(
            state.match.game,
            scene,
            joined(update.pieces),
            update.log,
            script="live.js",
            address=self._here,
        )

    def frame(self, state: Snapshot) -> bytes | None:
        """The socket's next message, unless the page is up to date. Text would be encoded twice."""
        stage, pieces, log, whole = self._look(state)[1]
        if pieces == self._sent and not log and not whole:
            return None
        changes, self._sent = patch(self._sent, pieces), pieces
        return orjson.dumps({"stage": stage, "patch": changes, "log": log, "whole": whole})

    def uncover(self, seat: int) -> None:
        if seat in self._table.state.due:
            self._uncovered = seat

    def preview(self, moves: Sequence[str], turn: str) -> None:
        self._draft = turn, moves

    @cached_property
    def _scene_maker(self) -> SceneMaker:
        """Made when play has started, as the lobby can still replace the match."""
        table, state = self._table, self._table.state
        maker = _scene_makers[table] = _scene_makers.get(table) or SceneMaker(
            state.match, state.album
        )
        return maker

    @cached_property
    def _sizes(self) -> list[int]:
        return list(sizes(self._table.state.match))

    def _look(self, state: Snapshot) -> tuple[Scene | None, Update]:
        seating = self._seating(state)
        return self._play(state, seating) if state.started else (None, self._lobby(state, seating))

    def _lobby(self, state: Snapshot, seating: Seating) -> Update:
        awaited = [n for n, seat in enumerate(state.seats) if seat.is_person and not seat.is_ready]
        people = sum(seat.is_person for seat in state.seats)
        sized = self._sizes if seating.is_host else ()
        html = render(
            "table/lobby.html",
            title=self._board.title,
            my_name=self._name,
            is_rematch=state.last_game is not None,
            seat_counts={count: count for count in sized if count >= people},
            changes=_house_rules(state),
            awaited=[state.name_of(seat) for seat in awaited],
            may_start=may_start(state, self._device, self._table.absent),
            **self._arrangement(state, seating),
        )
        return Update("lobby", [html], Markup(), whole=False)

    def _play(self, state: Snapshot, seating: Seating) -> tuple[Scene, Update]:
        players, mine, is_member = seating.players, seating.mine, seating.is_member
        # A shared device's log is a spectator's, as everyone reads it. So is a sealed seat's.
        is_private = len(mine) == 1 and not state.is_sealed(mine[0])
        common = self._scene(state, mine[0] if is_private else None, players)
        is_shared = len(mine) > 1 and not common.over
        scene, covered = self._share(state, common, mine) if is_shared else (common, None)
        turn = "" if scene.seat is None else f"{scene.seat}/{state.turn(scene.seat)}"
        drafted_at, draft = self._draft
        if scene.seat is not None and players[scene.seat].bot:
            scene = replace(scene, legal=())
        elif drafted_at == turn:
            scene = replace(scene, draft=[move for move in scene.legal if move in draft])
        self._ever_held.update(mine)
        is_due = bool(scene.legal)
        frame = {
            "scene": _SceneInBrief(scene.players, scene.seat, is_due, scene.over, scene.winners),
            "title": self._board.title,
            "here": self._here,
            "table_id": self._table.id,
            "beat": _BEAT_MS[state.settings.pace],
            "settings": state.settings,
            "seconds": self._seconds_left(state, mine) if state.settings.timer else None,
            "own_seats": mine,
            "shared": len(mine) > 1,
            "seat_moved": bool(self._ever_held) and not mine,
            "covered": covered,
            "learning": self._guided and bool(mine),
            "handed_over": [players[seat] for seat in mine if players[seat].bot],
            "sealed": len(mine) == 1 and not is_private,
            "missing": [players[s] for s in state.due if is_member and _holds_up(players[s])],
            "unattended": seating.unattended,
            "is_removed": seating.is_removed,
            "notices": self._notices(state, mine),
            "may_have_played": not is_member and any(seat.is_person for seat in state.seats),
            "can_rematch": is_member,
            "rematch": state.rematch,
            "asks_feedback": scene.over and bool(state.seats_played_by(self._device)),
            "menu": self._menu(state, seating, scene.players),
        }
        parts = {**scene_parts(scene), "turn": [turn]}
        outline = self._memory.keep(is_due, Outline, "table/live.html", tuple(parts), frame)
        pieces = outline.filled(parts)
        return scene, Update("play", pieces, *self._log(common))

    def _seating(self, state: Snapshot) -> Seating:
        device, connected, absent = self._device, self._table.connected, self._table.absent
        facts = state.seats, state.hosts, state.removed, state.characters, connected, absent
        if self._seated and self._seated[0] == facts:
            return self._seated[1]
        mine, is_member = state.seats_of(device), device in state.members
        present = self._table.present.union(mine)
        players = tuple(
            Nameplate(n, name, bool(seat.bot), seat.is_person and n not in present, seat.bot or "")
            for n, (name, seat) in enumerate(zip(state.names(), state.seats, strict=True))
        )
        others = absent - {device} if is_member else set()
        seating = Seating(
            players=players,
            mine=mine,
            unattended=[n for n, seat in enumerate(state.seats) if seat.holder in others],
            host_seat=state.host_seat,
            is_host=state.is_host(device),
            is_member=is_member,
            is_removed=state.was_removed(device),
        )
        self._seated = facts, seating
        return seating

    def _scene(self, state: Snapshot, seat: int | None, players: tuple[Nameplate, ...]) -> Scene:
        shown = self._shown.get(seat)
        scene = self._scene_maker.scene(state.match, players, seat, shown, guided=self._guided)
        self._shown[seat] = len(scene.events)
        return scene

    def _share(
        self, state: Snapshot, common: Scene, mine: list[int]
    ) -> tuple[Scene, Nameplate | None]:
        """What a device with several seats shows, and for whom it is covered."""
        due = state.next_at(self._device)
        if due is not None:
            self._seat = due
        elif self._seat is None or self._seat not in mine:
            self._seat = mine[0]
        is_secret = state.match.is_choosing_in_secret
        if not (is_secret and due is not None and self._uncovered == due):
            self._uncovered = None
            if is_secret:
                return common, None if due is None else common.players[due]
        scene = self._scene(state, self._seat, common.players)
        # Animate only what is new to the screen, which has shown other seats' turns meanwhile.
        return replace(scene, fresh=min(common.fresh, len(scene.events))), None

    def _notices(self, state: Snapshot, mine: Sequence[int]) -> dict[str, str]:
        """The recent handovers that this device did not make itself, by an id for each."""
        return {
            f"notice-{number}-{notice.at:.3f}": labels.notice(notice, number, state.names())
            for number, seat in enumerate(state.seats)
            if (notice := seat.notice) and time() - notice.at < _NOTICE_SECONDS
            if (number not in self._ever_held if notice.by is None else notice.by not in mine)
            if number not in mine or notice.kind == "link"
        }

    def _seconds_left(self, state: Snapshot, mine: Sequence[int]) -> int | None:
        for seat in sorted(state.due, key=lambda seat: seat not in mine):
            if (seconds := self._table.seconds_left(seat)) is not None:
                return round(seconds)
        return None

    def _log(self, scene: Scene) -> tuple[Markup, bool]:
        whole = self._log_of != (scene.seat, scene.names)
        lines = render_log(scene, since=0 if whole else self._logged)
        self._log_of, self._logged = (scene.seat, scene.names), len(scene.events)
        return lines, whole

    def _menu(
        self, state: Snapshot, seating: Seating, players: tuple[Nameplate, ...]
    ) -> Markup | None:
        """The menu, unless the page has it as it is. It is large, and seldom changes."""
        facts = seating, players, state.seats, state.settings, state.is_over
        if facts == self._menu_of:
            return None
        self._menu_of = facts
        return render(
            "table/menu.html",
            game=state.match.game,
            changes=_house_rules(state),
            over=state.is_over,
            guided=self._guided,
            **self._arrangement(state, seating._replace(players=players)),
        )

    def _arrangement(self, state: Snapshot, seating: Seating) -> Mapping[str, object]:
        return {
            **seating._asdict(),
            "here": self._here,
            "link_to_table": self._link,
            "seats": state.seats,
            "settings": state.settings,
            "labels": labels,
            "origin": state.origin,
        }


def _house_rules(state: Snapshot) -> list[tuple[str, str]]:
    return house_rules(state.match.game, state.match.seats, state.match.rules)


def _holds_up(player: Nameplate) -> bool:
    return player.away and not player.bot
