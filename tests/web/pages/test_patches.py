from hypothesis import given, settings
from hypothesis import strategies as st

from asobiba.web.pages.patches import patch
from tests.web.pages.visitors import patched

PIECES = st.lists(st.sampled_from(["", "a", "b", "c", "<p>", "</p>"]), max_size=12)


@settings(derandomize=True, max_examples=300)
@given(PIECES, PIECES)
def test_a_patch_makes_the_new_pieces_and_repeats_no_old_one(old, new):
    changes = patch(old, new)
    assert patched(old, changes) == new
    assert not any(part in old for part in changes)


def test_one_changed_piece_leaves_two_runs():
    assert patch([*"abcab"], [*"abXab"]) == [[0, 2], "X", [3, 5]]
