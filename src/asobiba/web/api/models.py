"""What the API takes and gives."""

from typing import Annotated, Any, Literal, cast

import orjson
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    RootModel,
    StringConstraints,
    with_config,
)
from pydantic_core import PydanticCustomError
from starlette.responses import Response
from typing_extensions import TypedDict

from asobiba.core.language import _
from asobiba.tables import DEFAULT_BOT, MAX_NAME, Key, Pace, Snapshot
from asobiba.tables.names import is_visible
from asobiba.tables.playing import MAX_MOVES_AT_ONCE
from asobiba.tables.settings import Seconds
from asobiba.tables.state import Actor, NoticeKind
from asobiba.web.api.games import Event, View
from asobiba.web.api.tokens import seat_of


def _visible(name: str) -> str:
    if not is_visible(name):
        raise PydanticCustomError("invisible", _("it has no character that can be seen"))
    return name


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME),
    AfterValidator(_visible),
]
Players = Annotated[
    list[str], Field(max_length=100, description="A seat each: `human`, or a bot's level.")
]
_DOCUMENTED = ConfigDict(use_attribute_docstrings=True)


class _Documented(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class _NoOtherKeys(_Documented):
    """A request with optional keys, where a misspelt one would otherwise be lost."""

    model_config = ConfigDict(extra="forbid")


class SettingsChange(_NoOtherKeys):
    """A setting that is left out stays as it is."""

    pace: Pace = "instant"
    timer: Seconds | None = None
    coach: bool = True


class NewTable(_NoOtherKeys):
    game: str
    players: Players
    rules: dict[str, Any] | None = None
    cards: list[dict[str, Any]] | None = None
    """Rows, as in a record."""
    moves: list[str] = []
    """Moves already made, as in a record, to play on from."""
    settings: SettingsChange = SettingsChange()


class CreatedTable(_Documented):
    id: str
    host_token: str


class Sitter(_Documented):
    name: Name


class TakenSeat(_Documented):
    seat: int
    token: str


class Moves(_Documented):
    moves: Annotated[list[str], Field(min_length=1, max_length=MAX_MOVES_AT_ONCE)]
    turn: JsonValue
    """The `turn` of the state in which these moves were chosen."""


class BotLevel(_NoOtherKeys):
    level: str = DEFAULT_BOT


class SeatPlayer(_NoOtherKeys):
    player: str
    """`human`, or a bot's level."""


class Rematch(_Documented):
    id: str


class HealthWarning(_Documented):
    code: Literal["disk_nearly_full", "tables_full", "tables_nearly_full"]
    message: str


class Health(_Documented):
    status: Literal["ok"]
    warnings: list[HealthWarning] = []
    """What needs the server's owner. It is left out if nothing does."""


class Problem(_Documented):
    message: str


@with_config(_DOCUMENTED)
class SeatOccupant(TypedDict):
    name: str | None
    """Null for an open seat, or a bot's. No two at a table look alike."""
    bot: str | None
    """The level of the bot that plays the seat now, for itself or for an absent person."""


@with_config(_DOCUMENTED)
class SeatNotice(TypedDict):
    """The latest handover of a seat."""

    seat: int
    kind: NoticeKind
    by: Actor
    """The seat whose player did it, or `host`. Null for the seat's own player, and the timer."""


@with_config(_DOCUMENTED)
class TableState(TypedDict):
    """A table, as far as one seat, or a spectator, may know."""

    game: str
    seat: int | None
    players: list[SeatOccupant]
    notices: list[SeatNotice]
    started: bool
    view: View
    legal: list[str]
    """This seat's moves. Empty when it is not due, and for a spectator."""
    turn: str | None
    """Opaque. It changes exactly when this seat moves."""
    over: bool
    scores: list[int]
    winners: list[int]
    rematch: str | None
    """The id of the table where these players went on."""


@with_config(_DOCUMENTED)
class Events(TypedDict):
    events: list[Event]
    next: int
    """The `since` that asks for what follows these."""


class StateAnswer(RootModel[TableState]):
    """A table's state."""  # as a model, its large schema is built once, and not for each route


def state_json(state: Snapshot, key: Key | None) -> bytes:
    seat, match = seat_of(state, key), state.match
    answer: TableState = {
        "game": match.game,
        "seat": seat,
        "players": [
            {"name": name if each.holder else None, "bot": each.bot}
            for name, each in zip(state.names(), state.seats, strict=True)
        ],
        "notices": [
            {"seat": number, "kind": each.notice.kind, "by": each.notice.by}
            for number, each in enumerate(state.seats)
            if each.notice
        ],
        "started": state.started,
        "view": cast(View, state.view(seat)),
        "legal": state.legal(seat),
        "turn": None if seat is None else state.turn(seat),
        "over": state.is_over,
        "scores": state.scores,
        "winners": match.winners if state.is_over else [],
        "rematch": state.rematch,
    }
    return orjson.dumps(answer)


def state_response(state: Snapshot, key: Key | None) -> Response:
    return Response(state_json(state, key), media_type="application/json")
