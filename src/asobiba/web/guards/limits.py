"""The web layer's limits, each set well above real use, and the rates that enforce some."""

from dataclasses import dataclass
from time import monotonic

from asobiba.core.language import _
from asobiba.tables import TooMany

_MAX_ADDRESSES = 10_000


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 3 * 1024 * 1024
    """Room for a 2 MB record or card set, and the form around it."""
    upload_bytes: int = 203 * 1024 * 1024
    """Room for a 200 MB zip of cards as well, from a browser that the Lab has admitted."""
    head_bytes: int = 64 * 1024
    message_bytes: int = 16 * 1024
    messages_at_once: int = 200
    messages_a_second: float = 50
    new_tables_at_once: int = 1000
    """From one address. Loopback gets no more: behind a tunnel, it is everyone's."""
    new_tables_a_second: float = 1
    sockets: int = 4000
    connections: int = 8000
    patience_seconds: float = 20
    """How long a client may stall, in sending a request or in reading an answer."""
    ping_seconds: float = 20
    """Between a socket's pings, and how long it has to answer one."""


class Allowance:
    """A rate, as a token bucket."""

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
