"""A real table's result, from the fields of a form."""

import re
from collections.abc import Mapping, Sequence

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.text import plain
from asobiba.render.lines import printable
from asobiba.tables import MAX_NAME
from asobiba.workshop.played_games import LONGEST_MINUTES, GameResult, PlayedSeat


def real_result(
    typed: Mapping[str, str],
    scores: Sequence[int],
    winners: Sequence[int],
    cards: Sequence[list[str]] = (),
) -> GameResult:
    """The fields give the names, and the length in `minutes`, which may be left empty."""
    minutes = plain(typed.get("minutes", "")).strip()
    if minutes and not (
        re.fullmatch("[0-9]{1,4}", minutes) and 0 < int(minutes) <= LONGEST_MINUTES
    ):
        raise InvalidSetup(
            _("Give the length in minutes, from 1 to {most}.", most=f"{LONGEST_MINUTES:,}")
        )
    seats = [
        PlayedSeat(
            name=printable(typed.get(f"name{seat}", "")).strip()[:MAX_NAME],
            played_by="person",
            score=score,
            won=seat in winners,
            cards=cards[seat] if cards else [],
        )
        for seat, score in enumerate(scores)
    ]
    return GameResult(seats=seats, seconds=60 * int(minutes) if minutes else None)
