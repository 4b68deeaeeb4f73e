"""A page's HTML, told as changes to the HTML before it. `patches.js` reads what this writes."""

from collections.abc import Sequence

Patch = list[str | list[int]]
"""In order: a new piece, or `[start, stop]` for a run of the old pieces."""


def patch(old: Sequence[str], new: Sequence[str]) -> Patch:
    """The pieces are a template's, so one that has not changed is mostly the very same string."""
    places = dict(zip(old, range(len(old)), strict=True))
    parts: Patch = []
    run: list[int] | None = None
    place, count = 0, len(old)
    for piece in new:
        if place >= count or old[place] != piece:
            run, place = None, places.get(piece, place)
        if piece not in places:
            parts.append(piece)
        elif run:
            run[1] += 1
        else:
            parts.append(run := [place, place + 1])
        place += 1
    return parts
