"""The lobby, the menu and the socket of a live table."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from asobiba.web.sockets import TABLE_DELETED
from tests.web.bbqp.positions import position
from tests.web.pages.positions import jack
from tests.web.pages.visitors import JSON, link_for, table_at

DEALT = ("chance 7S", "chance 8D", "chance 3D", "chance 10C")


def test_a_host_whom_nobody_can_reach_is_told_how_and_given_no_link(visitor):
    host = visitor()
    table = host.open_table("jack", "here", "human")
    assert "asobiba --lan" in host.read(table)
    assert "table-link" not in host.read(table)
    assert host.http.get(f"{table}/qr.svg").status_code == 404


def test_the_link_uses_the_address_that_friends_can_reach(visitor, public_server):
    host = visitor(public_server)
    table = host.open_table("jack", "here", "human")
    assert f'value="https://games.example{table}?openExternalBrowser=1"' in host.read(table)
    assert host.http.get(f"{table}/qr.svg").headers["content-type"] == "image/svg+xml"


def test_the_lobby_shows_arrivals_and_starts_with_bots_in_the_empty_seats(visitor):
    host, guest = visitor(), visitor()
    table = host.open_table("jack", "here", "human", "human", "human", **{"rule-jokers": 0})
    page = host.watch(table)
    guest.ask(f"{table}/sit", name="Ben")
    host.ask(f"{table}/seat", seat=2, player="easy")
    assert "Ben" in page.catch_up().html
    assert "1 seat is still open" in page.html
    assert "<dt>Jokers</dt><dd>0</dd>" in page.html
    host.ask(f"{table}/start")
    assert 'data-stage="play"' in page.catch_up().html
    assert host.record(table)["names"] == ["Player 1", "Ben", "Bot 3", "Bot 4"]


@pytest.mark.parametrize(
    "action", ["start", "shuffle", "seat", "settings", "delete", "rename", "leave", "link"]
)
def test_a_guest_cannot_do_the_hosts_work_or_touch_another_seat(visitor, action):
    host, guest = visitor(), visitor()
    table = host.open_table("jack", "here", "human", "human")
    guest.ask(f"{table}/sit", name="Ben")
    fields = {"seat": 0, "player": "easy", "pace": "fast", "name": "Mine"}
    assert guest.http.post(f"{table}/{action}", data=fields, headers=JSON).status_code == 403


def test_a_name_stays_text(visitor):
    person = visitor()
    table = person.open_table("jack", "normal", "here", name1="<img src=x>{0}")
    for text in (
        person.http.get(table).text,
        person.http.get("/").text,
        *person.watch(table).frames,
    ):
        assert "&lt;img src=x&gt;{0}" in text
        assert "<img src=x>" not in text


def test_a_move_sent_twice_applies_once(visitor):
    boss, employee = visitor(), visitor()
    table = table_at(jack(*DEALT, mode="wins", jokers=0), [boss, employee])
    page = employee.watch(table)
    turn = page.turn
    page.play("1 hit")
    assert page.send("moves", moves=["1 hit"], turn=turn) == "That move has already been made."
    assert page.turn == "1/1"


def test_a_refused_or_garbled_message_is_answered_and_the_socket_lives(visitor):
    boss, employee = visitor(), visitor()
    page = employee.watch(table_at(jack(*DEALT, mode="wins"), [boss, employee]))
    assert "not allowed" in page.send("moves", moves=["1 bet 2"], turn=page.turn)
    assert "not your seat" in page.send("moves", moves=["0 hit"], turn=page.turn)
    assert "Reload" in page.send("dance")
    page.play("1 stand")


def test_an_update_holds_only_the_new_lines_and_no_unchanged_menu(visitor):
    boss, employee = visitor(), visitor()
    table = table_at(jack(*DEALT, mode="wins"), [boss, employee])
    page = employee.watch(table)
    page.play("1 stand")
    first, *later = map(json.loads, page.frames)
    assert [first["whole"], later[-1]["whole"]] == [True, False]
    assert "Chime" in page.frames[0]
    assert "Chime" not in page.html
    log = "".join(update["log"] for update in (first, *later))
    assert log.split() == json.loads(employee.watch(table).frames[0])["log"].split()


def test_a_player_is_offered_a_bot_for_whoever_has_held_the_table_up_for_a_minute(
    visitor, wait_a_minute
):
    host, guest = visitor(), visitor()
    table = table_at(jack(*DEALT, mode="wins"), [host, guest])
    assert "Away: Player 2." in host.read(table)
    assert 'id="missing-1"' not in host.read(table)
    wait_a_minute()
    assert 'id="missing-1"' in host.read(table)
    assert 'id="missing-1"' not in visitor().read(table)
    host.ask(f"{table}/settings", pace="slow")
    host.ask(f"{table}/hand-over", seat=1)
    assert "Player 1 let a bot play for Player 2." in visitor().read(table)
    page = guest.watch(table)
    assert "A bot is playing for Player 2." in page.html
    assert "data-yours" not in page.html
    guest.ask(f"{table}/take-back", seat=1)
    assert "A bot is playing" not in page.catch_up().html


def test_a_personal_link_moves_the_seat_once(visitor, public_server):
    old, new, late = visitor(public_server), visitor(public_server), visitor(public_server)
    table = old.open_table("jack", "normal", "here")
    path, link = link_for(1, table, old)
    assert "Player 2's seat will move" in new.read(path)
    assert "data-yours" in old.read(table)
    new.ask(path, link=link)
    assert "data-yours" in new.read(table)
    assert "data-yours" not in old.read(table)
    assert new.ask(path, link=link) == {"go": f"{table}#"}
    assert "has been used" in late.read(path)
    assert late.http.post(path, data={"link": link}).status_code == 403


def test_a_late_friend_whose_name_is_refused_can_try_again(visitor, public_server):
    host, late = visitor(public_server), visitor(public_server)
    table = host.open_table("jack", "normal", "here")
    path, link = link_for(0, table, host)
    refused = late.http.post(path, data={"link": link, "name": "a\tb"})
    assert (refused.status_code, 'id="my-name"' in refused.text) == (422, True)
    late.ask(path, link=link, name="Cho")
    assert late.record(table)["names"] == ["Cho", "Player 2"]


@pytest.mark.parametrize("seat", ["-1", "9"])
def test_a_link_that_names_no_seat_of_the_table_still_opens(visitor, seat):
    table = visitor().open_table("jack", "normal", "here")
    assert "This is a personal link" in visitor().read(f"{table}/claim?seat={seat}")


def test_the_host_s_seat_on_a_shared_device_is_the_one_under_its_owner_s_name(visitor):
    host = visitor()
    host.open_table("jack", "normal", "here", name1="Aoi")
    table = host.open_table("jack", "here", "here", name0="Ben", name1="Aoi")
    assert re.search(r'>(\w+)</bdi></span><span class="badge">Host<', host.read(table))[1] == "Aoi"


def test_a_page_learns_that_its_table_is_gone_even_if_it_was_offline(visitor):
    host = visitor()
    table = host.open_table("jack", "normal", "here")
    page = host.watch(table)
    host.ask(f"{table}/delete")
    for look in (lambda: page.socket.recv(timeout=20), lambda: host.watch(table)):
        with pytest.raises(ConnectionClosed) as closed:
            look()
        assert closed.value.rcvd.code == TABLE_DELETED


def test_viewers_in_two_languages_share_a_table_and_each_keeps_its_own(visitor):
    boss, employee = visitor(), visitor()
    employee.ask("/language", language="ja")
    table = table_at(jack(*DEALT, mode="wins", jokers=0), [boss, employee])
    english, japanese = boss.watch(table), employee.watch(table)
    japanese.play("1 hit")
    assert "Player 2" in english.catch_up().html
    assert "Player 2" not in japanese.html


def test_a_move_sends_a_fraction_of_the_page_and_leaves_it_as_a_reload_would(visitor):
    everyone = [visitor() for _seat in range(4)]
    match, seat = position(due="area", round=2)
    table = table_at(match, everyone)
    pages = [person.watch(table) for person in everyone]
    pages[seat].play(f"{seat} place appeal")
    other = (seat + 2) % 4
    page, again = pages[other].catch_up(), everyone[other].watch(table)
    assert len(page.frames[-1]) < len(page.html) / 4
    assert (
        page.html.partition('<dialog id="menu"')[0] == again.html.partition('<dialog id="menu"')[0]
    )


def test_a_guest_sees_the_timer_and_the_host_only_sizes_that_seat_everyone(visitor):
    host, guest = visitor(), visitor()
    table = host.open_table("jack", "here", "here", "human", "human", timer=30)
    guest.ask(f"{table}/sit")
    assert re.findall(r'name="seats" value="(\d)"', host.read(table)) == ["3", "4", "5", "6"]
    timer = "<dt>Turn timer</dt><dd>30 seconds a move</dd>"
    assert timer in guest.read(table)
    host.ask(f"{table}/start")
    assert timer in guest.read(table)


def test_a_guest_is_told_of_being_removed_but_not_of_leaving(visitor):
    host, guest, told = visitor(), visitor(), "The host has removed you"
    table = host.open_table("jack", "here", "human")
    page = guest.watch(table)
    for who, is_told in ((host, True), (guest, False), (host, True)):
        guest.ask(f"{table}/sit")
        assert told not in page.catch_up().html
        who.ask(f"{table}/leave", seat=1)
        assert (told in page.catch_up().html) == is_told
    host.ask(f"{table}/start")
    assert [told in person.read(table) for person in (guest, visitor())] == [True, False]


def test_a_personal_link_asks_line_for_the_usual_browser(visitor, public_server):
    host = visitor(public_server)
    table = host.open_table("jack", "here", "easy")
    assert link_for(1, table, host)[0] == f"{table}/claim?seat=1&openExternalBrowser=1"
