"""Rates, as token buckets."""

from time import monotonic

from asobiba.core.language import _
from asobiba.tables import TooMany

_MAX_ADDRESSES = 10_000


class Allowance:
    def __init__(self, at_once: int, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._when = float(at_once), monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._when) * self._rate)
        self._when = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Allowances:
    """How many tables each address may still open."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._by_address: dict[str, Allowance] = {}

    def spend(self, address: str) -> None:
        allowance = self._by_address.pop(address, None) or Allowance(self._at_once, self._a_second)
        self._by_address[address] = allowance
        if len(self._by_address) > _MAX_ADDRESSES:
            del self._by_address[next(iter(self._by_address))]
        if not allowance.take():
            raise TooMany(
                _(
                    "This address has opened {limit} tables in a short time. Wait a moment.",
                    limit=f"{self._at_once:,}",
                )
            )
