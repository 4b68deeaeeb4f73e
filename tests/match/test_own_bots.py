import pickle
import threading

import pytest

from asobiba import InvalidSetup, Match, bot
from asobiba.match.own_bots import BotFailure, OwnBot, SeatMatch, load_bot
from tests.tables.setups import bbqp_plating, jack_deal, plate_moves


def after(match, *moves):
    match = match.copy()
    for move in moves:
        match.play(move)
    return match


def twins(secret):
    """Two matches that differ only in a secret that seat 1, which is due, may not know."""
    if secret == "face-down card":
        return [Match.from_record(jack_deal(card)) for card in ("10C", "2H")]
    if secret == "pick":
        duel = Match("jack", 2, {"mode": "duel"})
        return [after(duel, f"0 start {hour}") for hour in (7, 8)]
    match = Match.from_record(bbqp_plating())
    return [after(match, *plate, "0 serve") for plate in ([], plate_moves(match, 0)[:1])]


class Doing:
    def __init__(self, choose):
        self.choose = choose


@pytest.mark.parametrize("secret", ["face-down card", "pick", "plate"])
def test_no_byte_of_what_a_bot_is_handed_depends_on_a_secret(secret):
    handed = []

    def keep(match, seat):
        handed.append(pickle.dumps(match))
        return match.legal_moves(seat)[0]

    for match in twins(secret):
        OwnBot("mine", Doing(keep)).choose(match, 1)
    assert handed[0] == handed[1]


@pytest.mark.parametrize("secret", ["face-down card", "pick", "plate"])
def test_a_bot_is_shown_all_that_its_seat_knows_and_can_ask_ours(secret):
    match = twins(secret)[1]
    for seat in range(match.seats):
        known = SeatMatch(match, seat)
        assert (known.view(seat), known.view()) == (match.view(seat), match.view())
        assert (known.events(seat), known.events()) == (match.events(seat), match.events())
        assert known.legal_moves() == known.legal_moves(seat) == match.legal_moves(seat)
    assert OwnBot("mine", bot("normal", 1)).choose(match, 1) == bot("normal", 1).choose(match, 1)


@pytest.mark.parametrize(
    ("choose", "fault"),
    [
        (lambda match, seat: 1 / 0, r"ZeroDivisionError: division by zero \(test_own_bots.py:\d+"),
        (lambda match, seat: exit(3), "SystemExit: 3"),
        (lambda match, seat: "1 fold", "'1 fold', which is not allowed"),
        (lambda match, seat: None, "None, which is not allowed"),
        (lambda match, seat: match.view(0), "only its own seat"),
        (lambda match, seat: match.events(0), "only its own seat"),
        (lambda match, seat: match.legal_moves(0), "only its own seat"),
        (lambda match, seat: match.record(), "Only the referee"),
        (lambda match, seat: match.copy().play("1 stand"), "Only the referee"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_position(choose, fault):
    said = f"mine failed in seat 1, after move 5. .*{fault}.* could play: 1 hit, 1 stand"
    with pytest.raises(BotFailure, match=said):
        OwnBot("mine", Doing(choose)).choose(Match.from_record(jack_deal()), 1)


def test_a_bot_that_stalls_is_named_and_its_loop_is_ended():
    ended = threading.Event()

    class Endless:
        seconds_a_move = 0.2

        def choose(self, match, seat):
            try:
                while True:
                    ended.wait(0.01)
            finally:
                ended.set()

    with pytest.raises(BotFailure, match=r"more than 0\.2 s"):
        OwnBot("mine", Endless()).choose(Match.from_record(jack_deal()), 1)
    assert ended.wait(20)


@pytest.mark.parametrize(
    ("source", "name", "fault"),
    [
        ("", "mine.py", "FILE.py:Name"),
        ("", "other.py:Mine", "is not there"),
        ("class Mine: ...", "mine.py:Mien", "defines no Mien"),
        ("class Mine: ...", "mine.py:Mine", r"not a bot, an object with choose"),
        ("\nimport no_such_library", "mine.py:Mine", r"no_such_library' \(mine.py:2\)"),
        ("def (", "mine.py:Mine", r"SyntaxError.*line 1"),
        ("class Mine:\n def __init__(self, size): ...", "mine.py:Mine", "TypeError.*size"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(source, name, fault, tmp_path):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(InvalidSetup, match=fault):
        load_bot(str(tmp_path / name))


def test_a_bot_may_have_no_time_limit_but_not_a_senseless_one():
    class Patient:
        seconds_a_move = float("inf")

        def choose(self, match, seat):
            threading.Event().wait(0.02)
            return match.legal_moves(seat)[0]

    match = Match.from_record(jack_deal())
    assert OwnBot("mine", Patient()).choose(match, 1) == match.legal_moves(1)[0]
    Patient.seconds_a_move = "60"
    with pytest.raises(InvalidSetup, match="a number above 0"):
        OwnBot("mine", Patient())
