"""An immutable sequence that is cheap to extend, for a match's moves and events."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar, overload

T = TypeVar("T")


class History(Sequence[T]):
    """The first `length` items of a list, which it shares with the histories made from it.

    A table copies its match at every move. The list is copied only where two histories part.
    """

    __slots__ = ("_items", "_length")

    def __init__(self, items: list[T] | None = None, length: int = 0) -> None:
        self._items = [] if items is None else items
        self._length = length

    def plus(self, item: T) -> "History[T]":
        items, length = self._items, self._length
        if len(items) == length:
            items.append(item)
        if items[length] is not item:  # another history extended the list first, on any thread
            items = [*items[:length], item]
        return History(items, length + 1)

    def __reduce__(self) -> tuple[type["History[T]"], tuple[list[T], int]]:
        return History, (self[:], self._length)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        places = range(self._length)[index]
        if isinstance(places, int):
            return self._items[places]
        if places.step == 1:
            return self._items[places.start : places.stop]
        return [self._items[at] for at in places]
