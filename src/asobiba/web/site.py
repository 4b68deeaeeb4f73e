"""Where a server can be reached."""

import ipaddress
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

import ifaddr

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8765

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun")
_VIRTUAL_WORDS = ("virtual", "vpn", "tailscale", "wireguard")


def to_share(url: str) -> str:
    """`url`, asking LINE for the phone's usual browser.

    LINE's own keeps other cookies, so a seat that is taken there is lost outside it.
    """
    address, mark, fragment = url.partition("#")
    return f"{address}{'&' if '?' in address else '?'}openExternalBrowser=1{mark}{fragment}"


@dataclass(frozen=True)
class Site:
    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    public_url: str | None = None
    """As `checked_public_url` returns it."""
    proxies: tuple[str, ...] = ()
    """The networks that are believed when they say whose request they are passing on."""

    @property
    def local_url(self) -> str:
        """The address for a browser on the server's own machine."""
        return self._url({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.host, self.host))

    @property
    def shared_urls(self) -> list[str]:
        """The addresses that may work from another device, the likeliest first."""
        if self.public_url:
            return [self.public_url]
        if self.host in (EVERYWHERE, "::"):
            return [self._url(address) for address in lan_addresses()]
        address = _as_address(self.host)
        is_loopback = address.is_loopback if address else self.host == "localhost"
        return [] if is_loopback else [self._url(self.host)]

    @property
    def shared_url(self) -> str | None:
        """What to put before a path in a link for friends; `None` if no link could work."""
        return next(iter(self.shared_urls), None)

    def answers_to(self, host_header: str) -> bool:
        """A strange name may be another site's, rebound to this machine. An IP address cannot."""
        try:
            name = (urlsplit(f"//{host_header}").hostname or "").removesuffix(".")
        except ValueError:
            return False
        return name in self._names or _as_address(name) is not None

    @cached_property
    def _names(self) -> set[str | None]:
        machine = socket.gethostname().lower()
        public = urlsplit(self.public_url or "").hostname
        return {"localhost", self.host.lower(), machine, f"{machine.split('.')[0]}.local", public}

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def checked_public_url(url: str) -> str:
    """`url` as a browser writes an origin: lower case, with no default port and no last slash."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if (
        not name
        or parts.scheme not in ("http", "https")
        or any((parts.path.strip("/"), parts.query, parts.fragment, parts.username))
    ):
        raise InvalidSetup(
            _(
                "--public-url cannot be {url}. Give a scheme and a host with no path, such as "
                "https://games.example.com",
                url=quoted(url),
            )
        )
    host = f"[{name}]" if ":" in name else name
    is_default = port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{host}" if is_default else f"{parts.scheme}://{host}:{port}"


def checked_proxies(addresses: Iterable[str]) -> tuple[str, ...]:
    """uvicorn would ignore a typing mistake, and with `*` it would believe anyone."""
    networks = []
    for address in addresses:
        try:
            network = ipaddress.ip_network(address.strip())
        except ValueError:
            network = None
        if network is None or network.prefixlen == 0:
            raise InvalidSetup(
                _(
                    "--trusted-proxy cannot be {address}. Give the IP address that the proxy "
                    "connects from, such as 127.0.0.1, or its network, such as 172.17.0.0/16.",
                    address=quoted(address),
                )
            )
        networks.append(str(network))
        if network.version == 4:  # as a server that listens on `::` sees it
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return tuple(networks)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with a home network's before a container's or a VPN's."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL_ADAPTERS) or any(w in name for w in _VIRTUAL_WORDS)
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                is_home = text.startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_home, text))
    return [text for *_rank, text in sorted(ranked)]


def _as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
