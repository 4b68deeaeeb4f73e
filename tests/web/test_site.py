"""Which address a link for friends gets."""

import ifaddr
import pytest

from asobiba import InvalidSetup
from asobiba.web.site import Site, checked_public_url


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth0": "169.254.3.4",
        "wlan0": "10.0.0.7",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("site", "local", "shared"),
    [
        (Site("127.0.0.1", 80), "http://127.0.0.1:80", None),
        (Site("localhost", 80), "http://localhost:80", None),
        (Site("::1", 80), "http://[::1]:80", None),
        (Site("0.0.0.0", 80), "http://127.0.0.1:80", "http://10.0.0.7:80"),
        (Site("192.168.0.9", 80), "http://192.168.0.9:80", "http://192.168.0.9:80"),
        (Site("127.0.0.1", 80, "https://a.example"), "http://127.0.0.1:80", "https://a.example"),
    ],
)
def test_a_link_is_offered_only_where_it_can_work(site, local, shared):
    assert (site.local_url, site.shared_url) == (local, shared)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Games.Example:443/", "https://games.example"),
        ("http://games.example:8080", "http://games.example:8080"),
        ("https://例え.example", "https://xn--r8jz45g.example"),
    ],
)
def test_a_public_url_is_written_as_browsers_write_an_origin(typed, origin):
    assert checked_public_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["", "games.example", "ftp://a.example", "https://a.example/games", "http://a:port"]
)
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(InvalidSetup, match="--public-url"):
        checked_public_url(typed)
