"""No secret reaches another client before its time.

Two tables differ only in a secret. Every byte that the others can get from them must be the same.
"""

import re
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from asobiba import Match
from asobiba.web.visitor import DEVICE_COOKIE
from tests.tables.setups import bbqp_plating, jack_deal, new_game, plate_moves
from tests.web.api.remote import Remote

_PING = '{"type": "ping"}'


def overheard(client, record, moves, others):
    """All that `others` and a spectator get, from the API and the pages, as `moves` are made."""
    table, heard = Remote(client, record), []
    page = f"/t/{table.id}"
    with ExitStack() as stack:
        sockets = {}
        for seat in (*others, None):
            url = str(client.base_url.copy_with(scheme="ws", path=f"{page}/live"))
            cookie = {"Cookie": f"{DEVICE_COOKIE}={table.tokens.get(seat, 'x' * 32)}"}
            sockets[seat] = (
                stack.enter_context(table.listening(seat)),
                stack.enter_context(connect(url, additional_headers=cookie, proxy=None)),
                cookie,
            )

        def page_frames(socket):
            socket.send(_PING)
            return list(iter(lambda: socket.recv(timeout=20).decode(), "{}"))

        for _api, browser, _cookie in sockets.values():
            page_frames(browser)
        for move in moves:
            assert table.play(int(move[0]), move).status_code == 200
        for seat, (api, browser, cookie) in sockets.items():
            heard += page_frames(browser)
            token = table.tokens.get(seat)
            heard += [table.call("GET", path, token).text for path in ("", "/events", "/record")]
            for path in (page, f"{page}/record", f"/replays/{table.id}"):
                heard.append(client.get(path, headers=cookie).text)
            for tries in (["0 plate X"], ["0 start 7"], [f"{seat} x"], ["1 stand", "1 x"]):
                body = {"moves": tries, "turn": table.state(seat)["turn"]}
                heard.append(table.call("POST", "/moves", token, json=body).text)
            api.send("goodbye")  # its refusal comes after every frame
            heard += iter(lambda api=api: re.sub('{"message".*', "", api.recv(timeout=20)), "")
    return [text.replace(table.id, "ID").replace(table.id[:6], "ID") for text in heard]


def test_the_boss_s_face_down_card_is_hidden_from_all(client):
    ten, two = (overheard(client, jack_deal(card), [], [0, 1]) for card in ("10C", "2C"))
    assert ten == two


def test_a_duel_s_pick_is_hidden_from_the_other_seat(client):
    duel = new_game("jack", 2, mode="duel")
    assert overheard(client, duel, ["0 start 6"], [1]) == overheard(
        client, duel, ["0 start 8"], [1]
    )


@pytest.mark.parametrize("last", [[], ["0 serve"]], ids=["unserved", "served"])
def test_a_plate_s_cards_and_their_number_are_hidden(client, last):
    record = bbqp_plating()
    cards = plate_moves(Match.from_record(record), 0)[:2]
    assert overheard(client, record, last, [1]) == overheard(client, record, cards + last, [1])


def test_these_comparisons_would_notice_a_difference(client):
    record = new_game("jack", 3)
    assert overheard(client, record, ["2 bet 2"], [0]) != overheard(
        client, record, ["2 bet 4"], [0]
    )


def test_a_secret_is_told_when_its_time_comes(client):
    table = Remote(client, jack_deal("10C"))
    assert table.call("GET", "/record").json()["moves"] == jack_deal()["moves"][:4]
    assert "10C" in table.play(1, "1 stand").text
    assert "chance 10C" in table.call("GET", "/record").json()["moves"]
