"""A page's HTML, told as changes to the HTML before it. `patches.js` reads what this writes."""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne

Patch = list[str | list[int]]
"""In order: a new piece, or `[start, stop]` for a run of the old pieces."""


def patch(old: Sequence[str], new: Sequence[str]) -> Patch:
    """Most pieces are the very same string in the same place, and only the rest are looked at."""
    # Those that have been pushed along are found by id, as hashing a long string takes a while.
    places = dict(zip(map(id, old), count())) if len(old) != len(new) else {}
    parts: Patch = []
    done = 0
    for at in (*compress(count(), map(ne, old, new)), *range(len(old), len(new))):
        if done < at:
            parts.append([done, at])
        place = places.get(id(new[at]))
        parts.append(new[at] if place is None else [place, place + 1])
        done = at + 1
    return [*parts, [done, len(new)]] if done < len(new) else parts
