from pathlib import Path

import pytest

from asobiba import IllegalMove
from asobiba.games.bbqp import rules
from tests.games.bbqp.cookoff import Cookoff, holding, item, main, side

REST = "appeal 1, appeal 1"


def test_among_the_rules_only_the_hooks_and_the_scorer_read_the_ideas():
    files = Path(rules.__file__).parent.rglob("*.py")
    readers = {file.name for file in files if "rules.ideas." in file.read_text(encoding="utf-8")}
    assert readers == {"ideas.py", "scoring.py"}


def test_guts_are_offered_in_seat_order_after_the_other_workers_and_kept_by_passing():
    game = Cookoff(guts_die=8, rounds=2).place(f"appeal 1, {REST}")
    assert game.legal == ["0 guts", "0 pass"]
    assert len(game.play("0 guts").legal) == 8
    game.play("chance 8, 0 place appeal, 1 pass, 2 pass")
    assert (game.each("appeal"), game.workers(0), game.workers(1)) == ([2, 1, 1], [12], [12, 8])
    assert game.place(f"appeal 1, {REST}").legal == ["1 guts", "1 pass"]


@pytest.mark.parametrize("growth", ["appeal", "success"])
def test_the_guts_die_never_grows(growth):
    game = Cookoff(item("I", "upgrade_die", 1), guts_die=4, growth=growth)
    game.place(f"item 1, {REST}").play("0 pass, 1 guts, chance 1, 1 place appeal, 2 guts")
    game.play("chance 1, 2 place stock, 2 take pit, 0 take I")
    assert (game.happened("grew", "seat"), game.workers(0)) == ([], [12, 4])


def test_rolling_after_places_first_and_does_not_roll_on_appeal():
    game = Cookoff(roll="after").play("0 roll d12, 0 place appeal, 1 roll d12, 1 place main")
    assert game.play("chance 5").legal == ["2 roll d12"]


def test_rolling_after_adds_one_for_each_other_die_of_the_owner_even_on_the_pit():
    game = Cookoff(roll="after", workers=[12] * 3)
    for _ in range(3):
        game.play("0 roll d12, 0 place item, chance 2, 1 roll d12, 1 place pit, chance 1")
        game.play("2 roll d12, 2 place appeal")
    assert (game.ranking("item"), game.ranking("pit")) == ([(0, 4)] * 3, [(1, 3)] * 3)


def test_rolling_after_asks_to_keep_only_while_a_reroll_or_nudge_is_left():
    game = Cookoff(item("R", "reroll", 1), roll="after", rounds=2)
    game.play("0 roll d12, 0 place item, chance 1, 1 roll d12, 1 place appeal, 2 roll d12")
    game.play("2 place appeal, 0 take R").play("0 roll d12")
    assert "0 use R" not in game.legal
    assert game.play("0 place stock, chance 1").legal == ["0 keep", "0 use R"]
    kept = game.match.copy()
    kept.play("0 keep")
    assert kept.to_move == [1]
    assert game.play("0 use R, chance 2").due == 1


def test_priority_by_total_ranks_seats_and_each_uses_all_its_dice():
    game = Cookoff(priority="total", workers=[12, 12])
    game.place("stock 7, stock 3, stock 4, appeal 1, stock 5, stock 4")
    assert game.ranking("stock") == [(1, 5), (1, 3), (2, 4), (2, 4), (0, 7)]


def test_a_full_area_takes_only_a_higher_die_which_pushes_out_the_latest_lowest():
    game = Cookoff(slots=[1, 2, 1, 1], workers=[12, 12]).place("main 3, main 3")
    game.play("2 roll d12, chance 3")
    with pytest.raises(IllegalMove, match="main area is full"):
        game.play("2 place main")
    game.play("2 place pit").place("main 4")
    assert game.happened("to_appeal", "seat", "why") == [(1, "pushed_out")]
    assert len(game.view["areas"]["main"]) == 2


def test_nudges_count_for_pushing_and_bonuses_do_not():
    cards = item("B", "die_bonus", 9, "stock"), item("N", "nudge", 1)
    game = Cookoff(*cards, slots=[1, 1, 1, 2], workers=[12, 12], rounds=2)
    game.place("appeal 1, item 1, appeal 1, appeal 1, item 1, appeal 1").play("1 take B, 1 take N")
    game.place("stock 5").play("1 roll d12, chance 5")
    assert "1 place stock" not in game.legal
    assert "1 place stock" in game.play("1 use N").legal


def test_the_first_mains_taken_each_round_bring_quality():
    game = Cookoff(main("A"), main("B"), first_pick_good=2, untended_penalty=0, rounds=2, seats=4)
    game.place("main 1, main 2, main 3, main 4").play("3 appeal, 2 take A, 1 take B, 0 take spare1")
    assert game.each("quality") == [0, 1, 2, 0]
    game.place(f"main 1, appeal 1, {REST}").play("0 take spare2")
    assert game.each("quality")[0] == 2


def test_quality_everywhere_reads_a_taking_die_on_the_pits_scale_but_does_not_tend():
    game = Cookoff(side("S"), quality_everywhere=True).place("stock 3, main 6, side 4")
    assert game.play("0 take pit, 1 take spare1, 2 take S").each("quality") == [-1, 1 - 2, 0]


@pytest.mark.parametrize(("face", "tender"), [(3, 6), (4, 8)])
def test_growth_by_success_comes_from_taking_and_tending_well_and_not_from_appeal(face, tender):
    game = Cookoff(growth="success", workers=[4, 6]).place(f"main 1, {REST}, pit {face}, {REST}")
    game.play("0 take spare1, 0 tend")
    assert (game.workers(0), game.workers(1)) == ([6, tender], [4, 6])


def test_a_hot_plate_scores_for_each_plate_after_it():
    assert holding([], [], [], appeal_dice=(0, 1), hot_bonus=2).serve().match.scores == [2, 4, 0]


def test_only_sides_whose_combos_pay_bring_appeal_before_the_order_is_fixed():
    hand = [main("B"), main("C", "pork"), side("S", "beef+1"), side("T", "beef+1 pork-1")]
    game = holding([main("A")], hand, appeal_dice=(1,), combo_appeal=2).serve("A", "B C S T")
    assert (game.each("appeal"), game.match.scores[0]) == ([1, 2, 0], -1)
