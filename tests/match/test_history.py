import pickle

import pytest

from asobiba import Match
from asobiba.match.history import History


def test_two_futures_of_one_past_leave_it_and_each_other_alone():
    past = History().plus("a").plus("b")
    one, other = past.plus("c").plus("d"), past.plus("e")
    assert [list(each) for each in (past, one, other)] == [[*"ab"], [*"abcd"], [*"abe"]]
    assert (past[-1], past[1:], past[::-1], list(reversed(past))) == ("b", ["b"], [*"ba"], [*"ba"])
    with pytest.raises(IndexError):
        past[2]


def test_a_pickled_match_holds_nothing_that_its_copy_played():
    match = Match("jack", 2, {"mode": "duel"})
    match.play("0 start 6")
    match.copy().play("1 start 8")
    assert b"1 start 8" not in pickle.dumps(match)
    assert pickle.loads(pickle.dumps(match)).record() == match.record()
