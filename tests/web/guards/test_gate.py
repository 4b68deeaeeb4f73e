"""Host, Origin, headers and cookies."""

import httpx
import pytest
from websockets import InvalidStatus

from asobiba.web.visitor import DEVICE_COOKIE
from tests.serving import ServerThread, running
from tests.tables.setups import jack_deal
from tests.web.api.remote import Remote

JACK = {"game": "jack", "players": ["human", "human"]}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("192.168.1.20:8765", 200),
        ("[::1]:8765", 200),
        ("rebound.example", 400),
        ("127.0.0.1.rebound.example", 400),
        ("[", 400),
    ],
)
def test_the_server_answers_only_to_its_own_names(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null"])
def test_another_site_s_page_can_neither_act_nor_listen(client, origin):
    answer = client.post("/api/tables", json=JACK, headers={"Origin": origin})
    assert (answer.status_code, origin in answer.json()["message"]) == (403, True)
    with (
        pytest.raises(InvalidStatus, match="403"),
        Remote(client, jack_deal()).socket(origin=origin),
    ):
        pass


def test_our_own_page_can(server, client):
    assert client.post("/api/tables", json=JACK, headers={"Origin": server.url}).status_code == 201


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/tables/none"])
def test_every_answer_carries_a_strict_policy(client, path):
    headers = client.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")


def test_a_browser_gets_one_cookie_that_no_script_or_other_site_can_use(client):
    cookie = client.get("/").headers["set-cookie"]
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert "Secure" not in cookie  # a phone on the Wi-Fi has only plain HTTP
    assert client.get("/").headers["set-cookie"] == cookie


def test_a_cookie_too_short_to_be_ours_is_replaced(client):
    cookie = client.get("/", headers={"Cookie": f"{DEVICE_COOKIE}=1"}).cookies[DEVICE_COOKIE]
    assert len(cookie) == 32


def test_the_api_neither_sets_a_cookie_nor_goes_by_one(client):
    table = Remote(client, jack_deal())
    answer = client.get(table.path, headers={"Cookie": f"{DEVICE_COOKIE}={table.tokens[1]}"})
    assert answer.json()["seat"] is None
    assert "set-cookie" not in answer.headers


@pytest.mark.parametrize(
    ("asked", "led_to"),
    [
        ("/rules/jack/?a=%E3%81%82", "/rules/jack?a=%E3%81%82"),
        ("//other.example/", "/other.example"),
        ("/%5Cother.example/", "/%5Cother.example"),
    ],
)
def test_a_last_slash_is_dropped_with_no_guess_at_the_scheme_or_host(client, asked, led_to):
    answer = client.get(client.base_url.copy_with(raw_path=asked.encode()), follow_redirects=False)
    assert (answer.status_code, answer.headers["location"]) == (307, led_to)


def test_a_public_url_works_whether_or_not_its_proxy_rewrites_the_host(tmp_path):
    public = "https://games.example"
    with (
        running(ServerThread(tmp_path / "tables.db", public_url=public)) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=300) as client,
    ):
        for host in ({"Host": "games.example"}, {}):
            answer = client.post("/api/tables", json=JACK, headers={"Origin": public, **host})
            assert answer.status_code == 201
        cookie = client.get("/", headers={"Host": "games.example"}).headers["set-cookie"]
        assert cookie.endswith("; Secure")
