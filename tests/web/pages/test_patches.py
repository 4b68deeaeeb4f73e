from hypothesis import given, settings
from hypothesis import strategies as st

from asobiba.web.pages.patches import patch
from tests.web.pages.visitors import patched

PIECES = st.lists(st.sampled_from(["", "a", "b", "c", "<p>", "</p>"]), max_size=12)


@settings(derandomize=True, max_examples=300)
@given(PIECES, PIECES)
def test_a_patch_makes_the_new_pieces(old, new):
    assert patched(old, patch(old, new)) == new


def test_pieces_that_a_new_one_has_pushed_along_are_not_sent_again():
    assert patch([*"abc"], [*"aXbc"]) == [[0, 1], "X", [1, 2], [2, 3]]


def test_one_changed_piece_leaves_two_runs():
    assert patch([*"abcab"], [*"abXab"]) == [[0, 2], "X", [3, 5]]
