"""The web layer's limits, each set well above real use, and the rates that enforce some."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Network, ip_address
from time import monotonic

from starlette.types import Scope

from asobiba.core.language import _
from asobiba.tables import TooMany

_MAX_NETWORKS = 10_000
_SHARES_A_48 = 4
"""One customer may hold a whole IPv6 /48, which is 65,536 networks. So may a phone company."""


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
    """From one address. Loopback gets no more: behind an unnamed proxy, it is everyone's."""
    new_tables_a_second: float = 1
    sockets: int = 4000
    sockets_an_address: int = 1000
    """Only behind a named proxy. Elsewhere one address may well be everyone's."""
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
        if self.seconds_to_wait():
            return False
        self._left -= 1
        return True

    def seconds_to_wait(self) -> float:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._when) * self._rate)
        self._when = now
        return max(1 - self._left, 0) / self._rate


def network_of(address: str, ipv6_prefix: int = 64) -> str:
    """What counts as one visitor. An IPv6 machine may use any address of its /64."""
    try:
        parsed = ip_address(address)
    except ValueError:  # a proxy may forward any text, which must not buy an allowance of its own
        return ""
    if isinstance(parsed, IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), ipv6_prefix), strict=False))


def client_network(scope: Scope) -> str:
    return network_of(scope["client"][0] if scope.get("client") else "")


class Allowances:
    """How many tables each visitor may still open."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._by_network: dict[str, Allowance] = {}

    def spend(self, address: str) -> None:
        own, wider = network_of(address), network_of(address, ipv6_prefix=48)
        allowances = [self._allowance(own, shares=1)]
        if wider != own:
            allowances.append(self._allowance(wider, _SHARES_A_48))
        if wait := max(each.seconds_to_wait() for each in allowances):
            raise TooMany(
                _(
                    "This address has opened {limit} tables in a short time. Wait a moment.",
                    limit=f"{self._at_once:,}",
                ),
                seconds=wait,
            )
        for each in allowances:
            each.take()

    def _allowance(self, network: str, shares: int) -> Allowance:
        fresh = Allowance(self._at_once * shares, self._a_second * shares)
        allowance = self._by_network[network] = self._by_network.pop(network, fresh)
        if len(self._by_network) > _MAX_NETWORKS:
            del self._by_network[next(iter(self._by_network))]
        return allowance
