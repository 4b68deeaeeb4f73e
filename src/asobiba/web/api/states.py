"""A table's state, as the API gives it."""

from typing import cast

import orjson
from starlette.responses import Response

from asobiba.tables import Key, State
from asobiba.web.api.games import View
from asobiba.web.api.models import TableState
from asobiba.web.api.tokens import seat_of


def state_json(state: State, key: Key | None) -> bytes:
    seat, match = seat_of(state, key), state.match
    return orjson.dumps(
        TableState(
            game=match.game,
            seat=seat,
            players=[
                {"name": name if each.is_person else None, "bot": each.bot}
                for name, each in zip(state.names(), state.seats, strict=True)
            ],
            notices=[
                {"seat": number, "kind": each.notice.kind, "by": each.notice.by}
                for number, each in enumerate(state.seats)
                if each.notice
            ],
            started=state.started,
            view=cast(View, state.view(seat)),
            legal=state.legal(seat),
            turn=None if seat is None else state.turn(seat),
            over=state.is_over,
            scores=state.scores,
            winners=match.winners if state.is_over else [],
            rematch=state.rematch,
        )
    )


def state_response(state: State, key: Key | None) -> Response:
    return Response(state_json(state, key), media_type="application/json")
