import pytest

from tests.games.bbqp.cookoff import Cookoff, holding, item, main, side

REST = "appeal 1, appeal 1"


def owning(*items, others=(), **rules):
    """Seat 0 takes these items in the first of two rounds, with a d12 for each."""
    game = Cookoff(*items, *others, **{"rounds": 2, "workers": [12] * len(items)} | rules)
    for _ in items:
        game.place(f"item 1, {REST}")
    return game.play(", ".join(f"0 take {card['id']}" for card in items))


@pytest.mark.parametrize("area", ["stock", "main", "side", "item", "pit"])
def test_die_bonuses_add_up_in_their_area(area):
    game = owning(item("I", "die_bonus", 2, area), item("J", "die_bonus", 1, area))
    game.place(f"{area} 4, {area} 6, appeal 1, appeal 1, {REST}")
    assert game.ranking(area)[-2:] == [(0, 7), (1, 6)]


def test_a_die_bonus_counts_only_in_steps_that_begin_after_it_is_taken():
    cards = item("I", "die_bonus", 5, "item"), item("J", "die_bonus", 5, "pit"), main("A")
    game = Cookoff(*cards, item("K", "nudge", 1), workers=[12] * 4)
    game.place(f"item 9, item 3, appeal 1, item 1, {REST}, main 1, {REST}, pit 1, {REST}")
    game.play("0 take A, 0 take I, 1 take K, 0 take J, 0 tend")
    assert game.each("quality")[0] == 1


@pytest.mark.parametrize(("amounts", "quality"), [((3, 1), -1), ((2, 4), 0), ((6, 2), 1)])
def test_auto_tend_counts_the_highest_item_for_better_or_worse(amounts, quality):
    items = [item(f"I{n}", "auto_tend", amount) for n, amount in enumerate(amounts)]
    game = owning(*items, item("J", "die_bonus", 9, "pit"))
    assert game.each("quality")[0] == 0
    game.place(f"main 1, {REST}, appeal 1, {REST}, appeal 1, {REST}").play("0 take spare2")
    assert game.each("quality")[0] == quality


def test_auto_tend_does_nothing_when_a_die_tends():
    game = owning(item("I", "auto_tend", 6), item("J", "extra_side", 1))
    game.place(f"main 1, {REST}, pit 1, {REST}").play("0 take spare2, 0 tend")
    assert game.each("quality")[0] == -1


def test_appeal_each_round_pays_from_the_round_it_is_taken():
    game = owning(item("I", "appeal_each_round", 3))
    assert game.each("appeal")[0] == 3
    assert game.place(f"appeal 1, {REST}").each("appeal")[0] == 7


@pytest.mark.parametrize(
    ("effect", "key", "value"),
    [("gain_appeal", "appeal", 3), ("gain_good", "quality", 3), ("gain_pit", "pits", 5)],
)
def test_a_gain_comes_at_once_and_only_once(effect, key, value):
    game = owning(item("I", effect, 3)).place(f"main 1, {REST}")
    assert game.each(key)[0] == value


def test_gain_pit_goes_only_as_far_as_the_stock():
    game = owning(item("I", "gain_pit", 3), pit_cards=7)
    assert (game.each("pits")[0], game.view["stock"]) == (3, 0)


def test_upgrade_die_grows_the_smallest_worker_after_appeal_has_grown_its_own():
    game = Cookoff(item("I", "upgrade_die", 2), workers=[4, 8], rounds=2)
    game.place(f"appeal 1, {REST}, item 1, {REST}").play("0 take I")
    assert sorted(game.workers(0)) == [8, 12]


def test_a_reroll_can_be_used_as_often_as_it_says():
    game = owning(item("I", "reroll", 2)).play("0 roll d12, chance 1, 0 use I")
    assert len(game.legal) == 12
    game.play("chance 2, 0 use I, chance 3")
    assert "0 use I" not in game.legal


def test_a_nudge_raises_a_die_past_its_faces_once():
    game = owning(item("I", "nudge", 3)).play("0 roll d12, chance 12, 0 use I")
    assert "0 use I" not in game.legal
    assert game.play("0 place stock").place(REST).ranking("stock") == [(0, 15)]


def test_a_reroll_loses_the_nudge_which_stays_spent():
    game = owning(item("N", "nudge", 3), item("R", "reroll", 2))
    game.play("0 roll d12, chance 1, 0 use N, 0 use R, chance 2")
    assert (game.each("workers")[0][0]["shows"], game.each("uses")[0]) == (2, {"R": 1})


def test_extra_sides_add_up():
    hand = [item("I", "extra_side", 1), item("J", "extra_side", 1), *map(side, "STUV")]
    game = holding(hand, plate_sides=1).play("0 plate S, 0 plate T, 0 plate U")
    assert game.match.legal_moves(0) == ["0 serve"]


@pytest.mark.parametrize(
    ("effect", "target", "plate", "points"),
    [
        ("suit_bonus", "beef", "A B", 6),
        ("suit_bonus", "beef", "C", 0),
        ("variety_bonus", "", "A C", 3),
        ("variety_bonus", "", "A B", 0),
        ("matching_bonus", "", "A B", 3),
        ("matching_bonus", "", "A C", 0),
    ],
)
def test_a_scoring_item_reads_the_plates_mains(effect, target, plate, points):
    hand = [main("A"), main("B"), main("C", "pork"), item("I", effect, 3, target)]
    assert holding(hand).serve(plate).match.scores[0] == points


@pytest.mark.parametrize(("shield", "score"), [(1, -2), (3, 0), (9, 0)])
def test_a_clash_shield_gives_back_no_more_than_was_lost(shield, score):
    game = holding([main("A")], [main("B"), item("I", "clash_shield", shield)], clash_penalty=3)
    assert game.serve("A", "B").match.scores[1] == score
