import pytest

from tests.games.bbqp.cookoff import Cookoff, item, main, side


def test_dice_rank_by_value_then_seat_order_then_the_earlier_placed():
    game = Cookoff(workers=[6, 8]).place("stock 3, stock 3, stock 6, stock 3, stock 5, stock 1")
    ranked = [(2, 6), (1, 8), (0, 6), (0, 8), (1, 6), (2, 8)]
    assert game.happened("ranked", "seat", "sides") == ranked


def test_areas_resolve_in_order_so_a_new_pit_can_hold_this_rounds_main():
    game = Cookoff(main("A"), workers=[12, 12], start_pits=0)
    game.place("main 1, main 9, appeal 1, stock 1, appeal 1, appeal 1")
    assert game.legal == ["0 take pit", "0 appeal"]
    game.play("0 take pit, 0 take A")
    assert game.each("food") == [["A"], [], []]
    assert game.happened("to_appeal", "seat", "why") == [(1, "no_empty_pit")]


def test_a_die_goes_to_appeal_with_no_move_when_nothing_is_left():
    game = Cookoff(pit_cards=7).place("stock 2, stock 9, item 5").play("1 take pit")
    assert game.happened("to_appeal", "seat", "why") == [(0, "nothing_left"), (2, "nothing_left")]
    assert (game.each("pits"), game.each("appeal")) == ([2, 3, 2], [1, 0, 1])


def test_a_grill_side_needs_an_empty_pit_and_fills_it():
    cards = side("corn", grill="yes"), side("slaw")
    assert Cookoff(*cards, start_pits=0).place("side 5, appeal 1, appeal 1").legal == [
        "0 take slaw",
        "0 appeal",
    ]
    game = Cookoff(*cards).place("side 5, side 4, appeal 1").play("0 take corn, 1 take slaw")
    assert game.each("food") == [["corn"], [], []]


def test_an_effect_can_be_given_up_for_appeal():
    game = Cookoff(item("I", "nudge", 1), workers=[4]).place("item 4, item 3, appeal 1")
    game.play("0 appeal, 1 take I")
    assert game.each("appeal") == [1, 0, 1]
    assert [game.workers(seat) for seat in range(3)] == [[6], [4], [6]]


def test_dice_on_appeal_grow_one_size_and_a_d12_stays():
    game = Cookoff(workers=[4, 6, 8, 12]).place(", ".join(["appeal 1"] * 12))
    assert (game.workers(0), game.each("appeal")) == ([6, 8, 12, 12], [4, 4, 4])


def cooking(*pit_dice, **rules):
    """Seat 0 has two mains on its pits, and these dice on the Pit."""
    game = Cookoff(main("A"), main("B"), workers=[12] * (2 + len(pit_dice)), **rules)
    for turn in ["main 1", "main 1", *(f"pit {face}" for face in pit_dice)]:
        game.place(f"{turn}, appeal 1, appeal 1")
    return game.play("0 take A, 0 take B")


@pytest.mark.parametrize(("face", "quality"), [(1, -1), (3, -1), (4, 0), (5, 0), (6, 1), (12, 1)])
def test_one_die_tends_all_the_pits_once(face, quality):
    assert cooking(face).play("0 tend").each("quality") == [quality, 0, 0]


@pytest.mark.parametrize(("face", "quality"), [(1, -1), (2, 0), (8, 0), (9, 1)])
def test_the_pits_scale_is_an_option(face, quality):
    assert cooking(face, bad_up_to=1, good_from=9).play("0 tend").each("quality")[0] == quality


def test_untended_food_costs_two_quality_or_what_the_option_says():
    assert cooking().each("quality") == [-2, 0, 0]
    assert cooking(untended_penalty=5).each("quality") == [-5, 0, 0]


def test_moving_the_only_die_away_leaves_the_food_untended():
    game = cooking(2).play("0 appeal")
    assert (game.each("quality")[0], game.each("appeal")[0]) == (-2, 1)


def test_once_a_die_has_tended_the_rest_go_to_appeal():
    game = cooking(2, 9, 4).play("0 appeal, 0 tend")
    assert game.happened("tended", "value") == [(4,)]
    assert game.happened("to_appeal", "why") == [("gave_up",), ("already_tended",)]


def test_with_no_food_a_pit_die_goes_to_appeal_and_nothing_else_happens():
    game = Cookoff().place("pit 1, pit 9, appeal 1")
    assert (game.each("quality"), game.each("appeal")) == ([0, 0, 0], [1, 1, 1])


def test_pits_resolve_in_seat_order_and_food_stays_for_later_rounds():
    game = Cookoff(main("A"), main("B"), rounds=2).place("main 2, main 1, appeal 1")
    game.play("0 take A, 1 take B").place("pit 1, pit 12, appeal 1").play("0 tend, 1 tend")
    assert game.each("quality") == [-3, -1, 0]
