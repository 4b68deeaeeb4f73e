import copy
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import asobiba
from asobiba import IllegalMove, InvalidSetup, Match, bot
from asobiba.core.language import speaking
from asobiba.games import GAME_IDS
from tests.games.jack.office import office

STORED = sorted((Path(__file__).parent / "records").glob("*.json"))
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=5,
)
fuzz = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("jak",), "Did you mean jack"),
        (("jack", 7), "2 to 6 seats, not 7"),
        (("bbqp", "4"), "3 to 4 seats, not '4'"),
        (("jack", 2, {"joker": 1}), "Did you mean jokers"),
        (("jack", 2, {"jokers": 3}), "jokers cannot be 3. Allowed: a whole number from 0 to 2"),
        (("jack", 2, {"jokers": True}), "jokers cannot be True"),
        (("jack", 2, {"kings": 1}), "true or false"),
        (("jack", 2, {"max_bet": 5}), "an even number from 2 to 100"),
        (("jack", 2, {"white_payout": 3}), "1, 1.5, 2"),
        (("jack", 2, {"mode": "duel", "max_bet": 0}), "max_bet cannot be 0"),
        (("jack", 3, {"mode": "duel"}), "duel is for 2 seats"),
        (("jack", 2, {"mode": "duel", "start_five": True}), "start_five"),
        (("jack", 2, None, []), "takes no card set"),
        (("jack", 2, None, None, ["Aoi"]), "2 strings"),
        (("bbqp", 4, {"workers": [4, 10]}), r"1 to 6 numbers \(4, 6, 8, 12\)"),
        (("bbqp", 4, {"pit_cards": 7}), "need 8 to 32"),
        (("bbqp", 4, {"good_from": 3}), "above bad_up_to"),
        (("bbqp", 4, {"rounds": 6}), "no main for round 6"),
        (("bbqp", 4, {"slots": [1, 2]}), "an empty list, or 4 numbers"),
        (("bbqp", 4, {"slots": [1, 1, 1, 1], "roll": "after"}), "slots cannot go with roll"),
    ],
)
def test_a_bad_set_up_says_what_is_wrong_and_what_is_allowed(arguments, message):
    with pytest.raises(InvalidSetup, match=message):
        Match(*arguments)


@pytest.mark.parametrize(
    ("before", "move", "message"),
    [
        ("", "1 bet 3", "even number from 2 to 20. Allowed now: 1 bet 2, 1 bet 4"),
        ("", "0 bet 2", "turn of seat 1"),
        ("", "hit", "is not a move"),
        ("", "2 hit", r"mover \(chance, 0, 1\)"),
        ("1 bet 2", "1 hit", "chance move comes first"),
        ("1 bet 2, 7S", "chance 7S", "not among the start cards left"),
        ("1 bet 2, 7S 6S", "chance KS", "KS is not in the pile"),
    ],
)
def test_an_illegal_move_says_what_is_wrong_and_what_is_allowed(before, move, message):
    with pytest.raises(IllegalMove, match=message):
        office(before).play(move)


def test_errors_speak_the_current_language():
    with speaking("ja"), pytest.raises(IllegalMove, match="偶数"):
        office("1 bet 3")


def test_a_written_record_lists_every_option():
    record = Match("jack", seats=3, names=["葵", "Ben", ""]).record()
    assert (record["rules"]["rounds"], len(record["rules"])) == (6, 13)
    assert Match.from_record(record).names == ["葵", "Ben", ""]
    assert len(Match("bbqp").record()["cards"]) == 90


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"moves": ["1 bet 2", "1 hit"]}, IllegalMove, "Move 2 of the record"),
        ({"format": 2}, InvalidSetup, "format 2"),
        ({"moves": ["1 bet 2"] * 20_001}, InvalidSetup, "at most 20,000 moves"),
        ({"moves": "1 bet 2"}, InvalidSetup, '"moves" to be a list of strings'),
        ({"rule": {}}, InvalidSetup, "Did you mean rules"),
    ],
)
def test_a_bad_record_names_its_fault(change, error, message):
    with pytest.raises(error, match=message):
        Match.from_record({"format": 1, "game": "jack", "seats": 2, "moves": []} | change)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_record_replays_to_its_result(path):
    """The BBQP record knows nothing of the designer's other ideas."""
    stored = json.loads(path.read_text(encoding="utf-8"))
    match = Match.from_record(stored["record"])
    assert (match.scores, match.winners) == (stored["scores"], stored["winners"])


def test_events_since_a_count_are_those_not_yet_seen():
    match = office("1 bet 2")
    seen = len(match.events(1))
    match.play("chance 7S")
    assert match.events(1, since=seen) == [{"type": "dealt", "seat": 1, "card": "7S", "total": 7}]


def test_the_same_generator_deals_the_same_cards():
    deals = [Match("bbqp").play_chance(random.Random(seed)) for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]


def test_a_copy_is_played_on_its_own():
    match = office()
    copy.deepcopy(match).play("1 bet 2")
    assert (match.to_move, match.record()["moves"]) == ([1], [])


@pytest.mark.parametrize("seat", [-1, 2, "0", True])
def test_a_seat_that_is_not_there_has_no_view(seat):
    with pytest.raises(InvalidSetup, match="seats are 0 to 1"):
        office().view(seat)


def test_importing_the_package_does_not_import_numba():
    code = "import sys, asobiba; asobiba.InvalidSetup; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert all(getattr(asobiba, name) for name in asobiba.__all__)


@fuzz
@given(game=st.sampled_from(GAME_IDS), data=st.data(), junk=JUNK)
def test_junk_in_a_record_or_an_option_raises_only_our_errors(game, data, junk):
    record = Match(game).record()
    part = data.draw(st.sampled_from([record, record["rules"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = junk
    try:
        match = Match.from_record(record)
    except (InvalidSetup, IllegalMove):
        return
    assert Match.from_record(match.record()).view() == match.view()


@fuzz
@given(
    game=st.sampled_from(GAME_IDS),
    move=JUNK | st.builds("{} {}".format, st.sampled_from(["0", "1", "chance"]), st.text()),
)
def test_junk_is_an_illegal_move(game, move):
    match = Match(game)
    with pytest.raises(IllegalMove):
        match.play(move)


@pytest.mark.parametrize(
    ("game", "seats", "rules"), [("jack", 2, {"mode": "duel"}), ("bbqp", 3, {})]
)
def test_what_a_match_calls_secret_is_what_a_spectator_is_not_shown(game, seats, rules):
    match, rng, player, secrets = Match(game, seats, rules), random.Random(1), bot("normal", 1), 0
    match.play_chance(rng)
    while due := match.to_move:
        move, before = player.choose(match, due[0]), (match.view(), match.events())
        was_secret = match.is_choosing_in_secret
        match.play(move)
        assert match.is_unseen(move) == ((match.view(), match.events()) == before)
        if was_secret and match.is_choosing_in_secret:
            assert match.secret_moves(due[0])[-1] == move
            assert match.public_moves < len(match.moves)
            secrets += 1
        else:
            assert not any(match.secret_moves(seat) for seat in range(seats))
        match.play_chance(rng)
    assert secrets > 1
