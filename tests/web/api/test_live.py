"""The JSON socket."""

import json

import pytest
from websockets import ConnectionClosed, InvalidStatus

from tests.tables.setups import jack_deal, new_game
from tests.web.api.remote import Remote, frame


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(timeout=20)
    return closed.value.rcvd.code


def test_a_spectator_s_state_comes_at_once_and_a_token_switches_it(client):
    table = Remote(client, jack_deal())
    with table.socket() as socket:
        socket.send(json.dumps({"token": table.tokens[1]}))
        assert frame(socket) == table.state()
        assert frame(socket) == table.state(1)
        assert table.play(1, "1 stand").json() == frame(socket)


def test_frames_are_not_compressed(client):
    with Remote(client, jack_deal()).listening() as socket:
        assert "deflate" in socket.request.headers["Sec-WebSocket-Extensions"]
        assert "Sec-WebSocket-Extensions" not in socket.response.headers


def test_no_frame_comes_while_the_state_stays_the_same(client):
    table = Remote(client, new_game("jack", 3))
    with table.listening() as socket:
        with table.listening(1):
            table.call("PATCH", "/settings", table.host, json={"pace": "slow"})
            table.play(1, "1 bet 3")
        table.play(1, "1 bet 2")
        assert frame(socket)["view"]["to_move"] == [2]


def test_a_token_is_answered_even_when_it_changes_nothing(client):
    table = Remote(client, jack_deal())
    with table.listening() as socket:
        socket.send(json.dumps({"token": table.host}))
        assert frame(socket) == table.state()


def test_a_socket_whose_token_was_reissued_sees_what_a_spectator_does(client):
    table = Remote(client, jack_deal())
    with table.listening(1) as socket:
        table.call("POST", "/seats/1/token", table.tokens[1])
        assert frame(socket) == table.state()


@pytest.mark.parametrize(
    ("message", "code"), [('{"token": "x"}', 4401), ("{}", 4400), ("hi", 4400), (b"\xff", 4400)]
)
def test_a_bad_message_is_explained_and_ends_the_socket(client, message, code):
    with Remote(client, jack_deal()).listening() as socket:
        socket.send(message)
        assert "token" in frame(socket)["message"]
        assert close_code(socket) == code


def test_deleting_a_table_closes_its_sockets_and_refuses_new_ones(client):
    table = Remote(client, jack_deal())
    with table.listening() as socket:
        table.call("DELETE", token=table.host)
        assert close_code(socket) == 4404
    with pytest.raises(InvalidStatus, match="404"), table.socket():
        pass
