"""Opening a table and playing at it, over HTTP."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from asobiba import Match
from asobiba.web.api.models import Events, TableState
from tests.tables.setups import jack_deal, new_game
from tests.web.api.remote import Remote

JACK = {"game": "jack", "players": ["human", "normal"]}


@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_a_whole_game_fits_the_published_models_and_its_record_replays(client, game):
    table = Remote(client, new_game(game, 3, rounds=1), ["normal", "human", "random"])
    state = table.state(1)
    while not state["over"]:
        assert TypeAdapter(TableState).validate_python(state) == state
        state = table.play(1, state["legal"][0]).json()
    match = Match.from_record(table.call("GET", "/record").json())
    assert (match.scores, match.winners) == (state["scores"], state["winners"])
    assert match.names == ["Bot 1", "Aki", "Bot 3"]
    events = table.call("GET", "/events?since=2", table.tokens[1]).json()
    assert TypeAdapter(Events).validate_python(events) == events
    assert events == {"events": match.events(1, since=2), "next": len(match.events(1))}


def test_play_starts_when_every_human_seat_is_taken(client):
    table = Remote(client, new_game("jack", 3), ["normal", "human", "human"], sitters=1)
    assert table.state(1)["legal"] == []
    assert table.play(1, "1 bet 2").status_code == 409
    assert table.call("POST", "/seats", json={"name": "Ben"}).json()["seat"] == 2
    assert "1 bet 2" in table.state(1)["legal"]
    assert table.call("POST", "/seats", json={"name": "Cho"}).status_code == 409


def test_a_spectator_and_the_host_have_no_moves(client):
    table = Remote(client, jack_deal())
    assert table.state() == table.call("GET", token=table.host).json()
    assert (table.state()["legal"], table.state()["turn"]) == ([], None)


def test_a_table_keeps_the_cards_that_it_was_given(client):
    cards = [{"id": "A", "kind": "main", "name_en": "<b>Rib</b>", "round": "1", "suit": "pork"}]
    table = Remote(client, new_game("bbqp", 3, rounds=1), cards=cards)
    assert table.call("GET", "/record").json()["cards"] == cards


def test_the_same_move_sent_twice_at_once_applies_once(client):
    table = Remote(client, jack_deal())
    body = {"moves": ["1 hit"], "turn": table.state(1)["turn"]}
    with ThreadPoolExecutor() as pool:
        taps = [pool.submit(table.call, "POST", "/moves", table.tokens[1], json=body) for _ in "ab"]
    assert sorted(tap.result().status_code for tap in taps) == [200, 409]


@pytest.mark.parametrize(
    ("who", "body", "status", "cause"),
    [
        ("nobody", {}, 401, "Authorization"),
        ("stranger", {}, 401, "not one of this table's"),
        ("host", {}, 403, "no seat"),
        ("other", {}, 403, "not your seat"),
        ("own", {"turn": "yesterday"}, 409, "stale"),
        ("own", {"moves": ["1 dance"]}, 422, "1 hit, 1 stand"),
        ("own", {"moves": ["chance AS"]}, 422, "not a move of yours"),
        ("own", {"moves": []}, 422, "moves"),
        ("own", {"moves": "1 hit"}, 422, "moves"),
        ("own", {"moves": ["1 hit"] * 65}, 422, "64"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(client, who, body, status, cause):
    table = Remote(client, jack_deal())
    tokens = {"stranger": "x", "host": table.host, "other": table.tokens[0], "own": table.tokens[1]}
    before = table.state(1)
    body = {"moves": ["1 hit"], "turn": before["turn"], **body}
    answer = table.call("POST", "/moves", tokens.get(who), json=body)
    assert answer.status_code == status
    assert cause in answer.json()["message"]
    assert table.state(1) == before


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"players": ["human"]}, "2 to 6 seats"),
        ({"players": []}, "2 to 6 seats"),
        ({"players": ["human", "clever"]}, "no bot 'clever'"),
        ({"players": 2}, "players"),
        ({"rules": {"jokers": 9}}, "jokers"),
        ({"rule": {"jokers": 1}}, "no 'rule'"),
        ({"settings": {"pace": "warp"}}, "settings.pace"),
        ({"moves": ["1 hit"]}, "Move 1"),
        ({"game": "bbqp", "players": ["human"] * 3, "cards": [{"id": "A"}]}, "kind"),
    ],
)
def test_a_bad_set_up_is_422_and_names_its_cause(client, setup, cause):
    answer = client.post("/api/tables", json={**JACK, **setup})
    assert answer.status_code == 422
    assert cause in answer.json()["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe{",
        b"[" * 100_000,
        b'{"game": "\\ud800", "players": ["\\ud800"], "rules": {"\\ud800": 1}}',
        b'{"game": "jack", "players": ["human", "human"], "rules": {"chips": NaN}}',
        b'{"game": "jack", "players": ["human", "human"], "rules": {"chips": %s}}' % (b"9" * 5000),
    ],
    ids=range(8),
)
def test_a_malformed_body_gets_a_message(client, body):
    answer = client.post("/api/tables", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code in (400, 422)
    assert answer.json()["message"]


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 41, "a\nb", None, 7])
def test_a_bad_name_takes_no_seat(client, name):
    table = Remote(client, jack_deal(), sitters=0)
    answer = table.call("POST", "/seats", json={"name": name})
    assert (answer.status_code, "name" in answer.json()["message"]) == (422, True)
    assert table.state()["players"][0] == {"name": None, "bot": None}


@pytest.mark.parametrize(
    ("path", "status"),
    [("/api/tables/none", 404), ("/api/tables/%00'", 404), ("/api", 404), ("/api/tables", 405)],
)
def test_a_wrong_address_gets_a_message_even_in_a_browser(client, path, status):
    answer = client.get(path, headers={"Accept": "text/html"})
    assert answer.status_code == status
    assert answer.json()["message"]


def test_messages_come_in_the_language_that_the_client_likes_better(client):
    answer = client.get(
        "/api/tables/none", headers={"Accept-Language": "fr, en;q=0.5, ja-JP;q=0.8"}
    )
    assert "卓" in answer.json()["message"]


def test_the_api_describes_itself_without_a_cdn(client):
    document = client.get("/openapi.json").json()
    assert all(path.startswith(("/api/", "/healthz")) for path in document["paths"])
    assert {"TableState", "JackView", "BbqpView"} <= document["components"]["schemas"].keys()
    assert "HTTPValidationError" not in document["components"]["schemas"]
    assert client.get("/docs").status_code == client.get("/redoc").status_code == 404


def test_the_client_in_the_docs_plays_a_game(server):
    page = (Path(__file__).parents[3] / "docs" / "program" / "http-api.md").read_text(
        encoding="utf-8"
    )
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(source.splitlines()) <= 30
    command, env = [sys.executable, "-c", source, server.url], {**os.environ, "no_proxy": "*"}
    output = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout
    assert re.fullmatch(r"Scores: \[-?\d+, -?\d+, -?\d+\]\n", output)
