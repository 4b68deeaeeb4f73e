"""From a match to what each viewer may be shown of it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from asobiba.core.language import current_language
from asobiba.match import Match
from asobiba.web.board import Nameplate, Scene

_MOST_VERSIONS = 8


class Stage:
    """Makes one match's scenes as it goes on. What its viewers share is worked out once."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._events: dict[int | None, list[Mapping[str, Any]]] = {}
        self._common: dict[object, Scene] = {}

    def scene(
        self,
        match: Match,
        players: tuple[Nameplate, ...],
        seat: int | None,
        shown: int | None = None,
    ) -> Scene:
        """`shown` is how many events the viewer has been shown already, if it has a page."""
        common = self._common_scene(match, players)
        if seat is None:
            view, events = common.view, common.events
        else:
            view = match.seen_from(seat, common.view)
            events = self._events_of(seat)
        return replace(
            common,
            common=common,
            seat=seat,
            view=view,
            events=events,
            fresh=0 if shown is None else len(events) - shown,
            legal=match.legal_moves(seat) if seat in common.to_move else (),
            foresee=partial(match.previews, seat),
        )

    def _common_scene(self, match: Match, players: tuple[Nameplate, ...]) -> Scene:
        if match is not self._match:
            self._match, self._common = match, {}
        key = current_language(), players
        if key not in self._common:
            if len(self._common) == _MOST_VERSIONS:  # names can change between moves
                self._common.clear()
            self._common[key] = Scene(
                game=match.game,
                options=match.options,
                cards=match.cards,
                players=players,
                seat=None,
                view=match.view(None),
                events=self._events_of(None),
                fresh=0,
                legal=(),
                to_move=match.to_move,
                over=match.is_over,
                scores=match.scores,
                winners=match.winners,
                foresee=partial(match.previews, None),
            )
        return self._common[key]

    def _events_of(self, seat: int | None) -> list[Mapping[str, Any]]:
        known = self._events.get(seat, [])
        self._events[seat] = known + self._match.events(seat, since=len(known))
        return self._events[seat]
