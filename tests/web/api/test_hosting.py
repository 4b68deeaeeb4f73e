"""The host's calls."""

import pytest

from tests.tables.setups import bbqp_plating, jack_deal, new_game
from tests.web.api.remote import Remote


def test_the_host_arranges_the_seats_and_filling_them_starts_play(client):
    table = Remote(client, new_game("jack", 4), sitters=2)
    table.call("PUT", "/seats/3", table.host, json={"player": "easy"}).raise_for_status()
    table.call("DELETE", "/seats/1", table.tokens[1]).raise_for_status()
    table.call("POST", "/shuffle", table.host).raise_for_status()
    table.call("POST", "/fill", table.host).raise_for_status()
    state = table.state(0)
    assert state["started"]
    assert state["players"].pop(state["seat"]) == {"name": "Aki", "bot": None}
    assert sorted(player["bot"] for player in state["players"]) == ["easy", "normal", "normal"]


def test_a_seat_is_handed_to_a_bot_and_taken_back(client):
    table = Remote(client, new_game("jack", 3))
    state = table.call("PUT", "/seats/1/bot", table.tokens[1], json={"level": "easy"}).json()
    assert state["players"][1] == {"name": "Aki (2)", "bot": "easy"}
    assert state["view"]["to_move"] == [2]
    assert table.call("DELETE", "/seats/1/bot", table.tokens[1]).json()["players"][1]["bot"] is None


def test_a_reissued_token_replaces_the_old_one(client):
    table = Remote(client, jack_deal())
    old = table.tokens[1]
    table.tokens[1] = table.call("POST", "/seats/1/token", old).json()["token"]
    assert table.call("GET", token=old).status_code == 401
    assert table.play(1, "1 stand").status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "kind"),
    [("PUT", "/bot", "stand_in"), ("DELETE", "", "stand_in"), ("POST", "/token", "moved")],
)
def test_another_s_seat_is_handed_over_only_after_a_minute_with_no_request(
    client, wait_a_minute, method, path, kind
):
    table = Remote(client, new_game("jack", 3))
    wait_a_minute()
    table.state(1)
    for token in (table.host, table.tokens[2]):
        refused = table.call(method, f"/seats/1{path}", token)
        assert (refused.status_code, "away for a minute" in refused.text) == (403, True)
    wait_a_minute()
    table.call(method, f"/seats/1{path}", table.tokens[2]).raise_for_status()
    assert table.state()["notices"] == [{"seat": 1, "kind": kind, "by": 2}]


def test_a_program_that_keeps_its_socket_open_is_never_away(client, wait_a_minute):
    table = Remote(client, jack_deal())
    with table.listening(1):
        wait_a_minute()
        assert table.call("POST", "/seats/1/token", table.host).status_code == 403


def test_a_new_token_learns_nothing_of_the_plate_that_was_served(client, wait_a_minute):
    def shown_after(cards):
        table = Remote(client, bbqp_plating())
        table.play(0, *table.state(0)["legal"][:cards], "0 serve").raise_for_status()
        wait_a_minute()
        token = table.tokens[0] = table.call("POST", "/seats/0/token", table.host).json()["token"]
        return table.state(0), table.call("GET", "/events", token).json()

    assert shown_after(cards=0) == shown_after(cards=1)


def test_a_setting_that_is_left_out_stays_as_it_is(client):
    table = Remote(client, jack_deal(), settings={"pace": "slow"})
    table.call("PATCH", "/settings", table.host, json={"timer": 90}).raise_for_status()
    assert table.call("GET", "/settings").json() == {"pace": "slow", "timer": 90, "coach": True}


def test_a_rematch_starts_once_every_seat_has_used_its_token_there(client):
    table = Remote(client, jack_deal(rounds=1, boss_chooses=False))
    table.play(1, "1 stand")
    again = table.call("POST", "/rematch", table.tokens[0]).json()["id"]
    assert table.state()["rematch"] == again
    table.path = f"/api/tables/{again}"
    assert not table.state(0)["started"]
    assert table.state(1)["started"]
    assert table.play(1, "1 bet 2").status_code == 200


def test_a_deleted_table_is_404(client):
    table = Remote(client, jack_deal())
    assert table.call("DELETE", token=table.host).status_code == 204
    assert table.call("GET").status_code == 404


@pytest.mark.parametrize(
    ("method", "path"),
    [("DELETE", ""), ("POST", "/fill")],
)
def test_a_host_s_call_needs_the_host_s_token(client, method, path):
    table = Remote(client, jack_deal())
    assert table.call(method, path).status_code == 401
    assert table.call(method, path, table.tokens[0]).status_code == 403


@pytest.mark.parametrize("seat", ["-1", "2", "one"])
def test_a_seat_that_does_not_exist_is_422(client, seat):
    table = Remote(client, jack_deal())
    assert table.call("PUT", f"/seats/{seat}/bot", table.host).status_code == 422
