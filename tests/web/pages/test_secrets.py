"""Two tables that differ only in a secret send everyone else the same bytes."""

import pytest

from tests.web.pages.positions import jack, plating
from tests.web.pages.visitors import link_for, table_at


@pytest.fixture
def sent(visitor):
    """All that each seat, and last a spectator, is sent while seat 0 makes `moves`."""

    def listen(match, *moves):
        everyone = [visitor() for _seat in range(match.seats + 1)]
        table = table_at(match, everyone[:-1])
        pages = [person.watch(table) for person in everyone]
        for page in pages:
            page.catch_up().frames[:-1] = []  # these only tell who has arrived
        for move in moves:
            pages[0].send("draft", moves=[move], turn=pages[0].turn)
            pages[0].play(move)
        table_id = table.removeprefix("/t/")
        return [
            [
                text.replace(table_id, "ID")
                for text in (
                    *page.catch_up().frames,
                    person.http.get(table).text,
                    person.http.get(f"{table}/record").text,
                    person.http.get(f"/replays/{table_id}").text,
                )
            ]
            for person, page in zip(everyone, pages, strict=True)
        ]

    return listen


def test_the_face_down_card_reaches_nobody(sent):
    def dealt(hidden, own="3D"):
        return jack("chance 7S", "chance 8D", f"chance {own}", f"chance {hidden}", mode="wins")

    assert sent(dealt("10C")) == sent(dealt("2H"))
    assert sent(dealt("10C"))[-1] != sent(dealt("10C", own="4D"))[-1]


def test_a_duel_pick_reaches_only_its_picker(sent):
    picker, *others = sent(jack(mode="duel"), "0 start 6")
    other_picker, *others_again = sent(jack(mode="duel"), "0 start 8")
    assert others == others_again
    assert picker != other_picker


def test_a_plate_reaches_nobody_else_and_nor_does_its_size(sent):
    match = plating()
    first, second, *_rest = (move for move in match.legal_moves(0) if "plate" in move)
    cook, *others = sent(match, first, "0 serve")
    assert sent(match, second, "0 serve")[1:] == others
    assert sent(match, "0 serve")[1:] == others
    assert sent(match, "0 serve")[0] != cook


def test_a_covered_device_is_sent_nothing_of_the_pick_before(visitor):
    def covered_after(pick):
        device = visitor()
        table = table_at(jack(mode="duel"), [device, device])
        page = device.watch(table)
        page.send("uncover", seat=0)
        before = len(page.frames)
        page.play(pick)
        assert "Pass the device to Player 2" in page.html
        page.send("uncover", seat=1)
        return [
            text.replace(table[3:], "ID") for text in (*page.frames[before:], device.read(table))
        ]

    assert covered_after("0 start 6") == covered_after("0 start 7")


def test_a_cover_cannot_be_lifted_for_another_device_s_seat(visitor):
    family, stranger = visitor(), visitor()
    page = family.watch(table_at(plating(), [stranger, family, family]))
    page.send("uncover", seat=0)
    assert "data-cover" in page.html
    assert page.turn == ""


@pytest.mark.parametrize("position", [lambda: jack(mode="duel"), plating])
def test_a_seat_that_has_moved_is_sent_nothing_of_its_secret_choice(
    visitor, public_server, position
):
    match = position()

    def sent_after(choice):
        old, new, *others = (visitor(public_server) for _device in range(match.seats + 1))
        table = table_at(match, [old, *others])
        old.watch(table).play(choice, *(["0 serve"] if match.game == "bbqp" else []))
        new.ask(f"{table}/claim?seat=0", link=link_for(0, table, old)[1])
        assert "Your choice is made" in new.read(table)
        texts = *new.watch(table).frames, new.read(table)
        return [text.replace(table[3:], "ID") for text in texts]

    first, second, *_rest = match.legal_moves(0)
    assert sent_after(first) == sent_after(second)
