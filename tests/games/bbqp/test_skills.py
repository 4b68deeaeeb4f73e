"""A test for each moment, effect, count and limit that a skill can have."""

import random

import pytest

from asobiba import IllegalMove, InvalidSetup, Match
from tests.games.bbqp.cookoff import IDLE, Cookoff, chef, does, holding, item, main, side, skill

REST = "appeal 1, appeal 1"


def good(**clauses):
    return does("gain_good", 1, **clauses)


def quality(game):
    return game.each("quality")[0]


def shows(game):
    return next(die["shows"] for die in game.each("workers")[0] if die["die"] == game.view["die"])


# Moments


def test_a_pitmaster_is_taken_before_the_next_is_dealt_and_sets_off_only_its_own_take():
    game = chef(good(when="take"), good(when="rival_takes"), good(when="take_other"))
    assert [event["type"] for event in game.match.events()[:5]] == [
        *("dealt", "quality", "dealt", "dealt", "round_started")
    ]
    assert game.each("pitmaster") == ["P", "idle0", "idle1"]
    assert quality(game) == 1


def test_take_comes_once_the_card_is_on_its_pits_and_the_first_pick_is_paid():
    more = skill("A", "gain_good", 5, only_if="quality=2 empty_pits=1 held:A=1")
    game = Cookoff(main("A"), more, first_pick_good=2, untended_penalty=0)
    assert quality(game.place(f"main 5, {REST}").play("0 take A")) == 7


def test_take_other_comes_for_another_copy_but_not_for_the_card_itself_or_a_pit():
    rows = side("S") | {"copies": "2"}, skill("S", "gain_good", 1, when="take_other")
    game = Cookoff(*rows, workers=[12] * 3, rounds=2, side_market=1)
    game.place(f"side 5, {REST}, appeal 1, {REST}, appeal 1, {REST}").play("0 take S")
    game.place(f"stock 5, {REST}, side 5, {REST}, appeal 1, {REST}").play("0 take pit")
    assert quality(game) == 0
    assert quality(game.play("0 take S.2")) == 1


def test_rival_takes_comes_after_the_takers_own_skills_and_knows_the_card():
    cards = main("A", "beef"), skill("A", "gain_appeal", 1), main("B", "pork")
    game = chef(does("gain_appeal", 2, when="rival_takes", only_if="taken:beef=1"), cards=cards)
    game.place("item 1, main 5, main 4").play("1 take A, 2 take B")
    assert game.happened("appeal", "seat", "card")[:3] == [(1, "A"), (0, "P"), (0, None)]


def test_roll_comes_each_time_a_die_lands_and_before_any_use():
    game = chef(good(when="roll", only_if="value=1"), does("reroll", 2))
    assert quality(game.play("0 roll d12, chance 1, 0 use P, chance 2, 0 use P, chance 1")) == 2


def test_place_comes_after_a_push_and_not_for_a_die_that_moves_on_to_appeal():
    game = chef(good(when="place", per="dice:appeal"), workers=[12, 12], slots=[1, 1, 1, 1])
    game.place(f"main 2, {REST}, main 3, {REST}").play("0 appeal")
    assert quality(game) == 1


def test_with_a_roll_after_place_comes_as_the_turn_ends_with_no_value_on_appeal():
    skills = good(when="place", per="value"), does("nudge", 2)
    game = chef(*skills, roll="after", workers=[12, 12]).play("0 roll d12, 0 place main, chance 3")
    assert (quality(game), game.legal) == (0, ["0 keep", "0 use P"])
    game.play("0 use P, 1 roll d12, 1 place appeal, 2 roll d12, 2 place appeal")
    assert quality(game.play("0 roll d12, 0 place appeal")) == 5


def test_with_a_roll_after_nobody_is_asked_to_keep_unless_a_use_is_legal():
    game = chef(does("flip", only_if="value<=2"), roll="after")
    assert game.play("0 roll d12, 0 place main, chance 3").due == 1


def test_tend_comes_after_the_dies_own_change_and_not_for_auto_tend():
    skills = good(when="tend", per="quality"), does("auto_tend", 6)
    game = chef(*skills, cards=[main("A")], workers=[12, 12], rounds=2)
    game.place(f"main 5, {REST}, pit 6, {REST}").play("0 take A, 0 tend")
    assert quality(game) == 2
    assert quality(game.place(f"appeal 1, {REST}, appeal 1, {REST}")) == 3


def test_round_end_comes_after_the_dice_have_given_appeal_and_before_the_upgrades():
    skills = does("upgrade_die", 1, when="round_end", per="appeal"), good(when="round_end")
    game = chef(*skills, workers=[4]).place(f"appeal 1, {REST}")
    assert (game.workers(0), quality(game)) == ([8], 1)


def test_a_dishs_judging_skills_count_only_on_the_plate_and_its_others_anywhere():
    rows = side("S"), skill("S", "points", 4), skill("S", "gain_good", 1)
    for plate, score in ("S", 5), ("", 1):
        game = Cookoff(*rows).place(f"side 5, {REST}").play("0 take S").serve(plate)
        assert game.match.scores[0] == score


def test_an_always_skill_is_worked_out_afresh_each_time():
    game = chef(does("die_bonus", 1, target="stock", per="round"), rounds=2)
    game.place(f"stock 1, {REST}").play("0 take pit").place(f"stock 1, {REST}")
    assert game.ranking("stock") == [(0, 2), (0, 3)]


def test_skills_go_in_row_order_whatever_the_order_of_taking():
    double = skill("I", "gain_good", 1, kind="item", when="round_end", per="quality")
    add = skill("J", "gain_good", 3, kind="item", when="round_end")
    game = Cookoff(double, add, workers=[12, 12]).place(f"item 5, {REST}, item 4, {REST}")
    assert quality(game.play("0 take J, 0 take I")) == 3


# Effects


def test_a_gain_for_rivals_is_worked_out_once_and_appeal_stops_at_0():
    smoke = does("gain_appeal", -1, target="rivals", when="round_end", per="rivals:appeal")
    game = chef(smoke, workers=[12, 12]).place("stock 1, stock 1, appeal 1")
    game.place("appeal 1, appeal 1, appeal 1").play("0 take pit, 1 take pit")
    assert game.each("appeal") == [1, 0, 0]
    assert game.happened("appeal", "seat", "change")[-2:] == [(1, -1), (2, -2)]


def test_gain_pit_can_come_at_any_moment():
    game = chef(does("gain_pit", 2, when="roll"), pit_cards=7).play("0 roll d12, chance 1")
    assert (game.each("pits")[0], game.view["stock"]) == (3, 0)


def test_before_the_first_round_a_worker_grows_at_once():
    assert chef(does("upgrade_die", 3), workers=[4, 6]).workers(0) == [8, 8]


@pytest.mark.parametrize(
    ("effect", "amount", "face", "after"),
    [
        ("nudge", 12, 6, 18),
        ("nudge", -3, 2, 1),
        ("flip", "", 2, 5),
        ("set_die", 11, 2, 11),
    ],
)
def test_a_use_changes_what_the_die_shows(effect, amount, face, after):
    game = chef(does(effect, amount), workers=[6]).play(f"0 roll d6, chance {face}")
    assert game.match.previews(0)["uses"]["P"]["shows"] == after
    assert shows(game.play("0 use P")) == after


def test_a_flip_of_a_die_past_its_faces_leaves_1_and_a_reroll_loses_it():
    cards = item("N", "nudge", 9), item("R", "reroll", 1)
    game = chef(does("flip"), cards=cards, workers=[6, 6], rounds=2)
    game.place(f"item 5, {REST}, item 4, {REST}").play("0 take N, 0 take R")
    assert shows(game.play("0 roll d6, chance 4, 0 use N, 0 use P")) == 1
    assert shows(game.play("0 use R, chance 3")) == 3


def test_auto_tend_is_read_as_the_seats_turn_in_the_pit_ends():
    game = chef(does("auto_tend", 6, only_if="held:main>=1"), cards=[main("A")])
    assert quality(game.place(f"main 5, {REST}").play("0 take A")) == 1


@pytest.mark.parametrize(
    ("effect", "amount", "key", "room"),
    [
        ("extra_side", 9, "room_for_sides", 12),
        ("extra_main", 1, "room_for_mains", 3),
        ("extra_main", 9, "room_for_mains", 4),
    ],
)
def test_a_plate_gains_room(effect, amount, key, room):
    assert chef(does(effect, amount)).each(key)[0] == room


def test_a_third_main_can_be_served_with_extra_main():
    mains = [main(name, points=1) for name in "ABC"]
    assert holding([*mains, item("I", "extra_main", 1)]).serve("A B C").match.scores[0] == 3
    with pytest.raises(IllegalMove, match="no room"):
        holding(mains).serve("A B C")


def test_win_ties_comes_before_seat_order_but_not_before_a_higher_die_or_in_the_pit():
    ties = skill("I", "win_ties", kind="item")
    game = Cookoff(ties, workers=[12, 12], rounds=2).place("appeal 1, appeal 1, item 1")
    game.place(f"appeal 1, {REST}").play("2 take I")
    game.place("stock 3, stock 4, stock 3, pit 3, pit 3, pit 3")
    game.play("1 appeal, 2 appeal, 0 appeal")
    assert [seat for seat, _value in game.ranking("stock")] == [1, 2, 0]
    assert [seat for seat, _value in game.ranking("pit")] == [0, 1, 2]


@pytest.mark.parametrize(("served", "points"), [(0, 0), (1, 1), (2, 4), (3, 9), (4, 9)])
def test_a_ladder_pays_its_step_and_past_its_end_the_last(served, points):
    sides = [side(f"S{n}") for n in range(4)]
    ladder = skill("I", "points", "1 4 9", kind="item", per="plate:side")
    game = holding([*sides, ladder], plate_sides=4)
    assert game.serve(" ".join(f"S{n}" for n in range(served))).match.scores[0] == points


def test_a_shield_is_itemised_skill_by_skill_up_to_what_was_lost():
    shields = [item("I", "clash_shield", 2), item("J", "clash_shield", 5)]
    game = holding([main("A")], [main("B"), *shields], clash_penalty=3).serve("A", "B")
    [line] = (x for x in game.view["judging"][1]["lines"] if x["source"] == "shield")
    assert [(each["card"], each["amount"]) for each in line["skills"]] == [("I", 2), ("J", 1)]


# Counts


@pytest.mark.parametrize(
    ("count", "found"),
    [
        *[("round", 1), ("age", 1), ("quality", 2), ("appeal", 1), ("pits", 4), ("empty_pits", 1)],
        *[("held:main", 3), ("held:beef", 2), ("held:hot", 1), ("held:I", 1), ("plate:main", 2)],
        *[("plate:beef", 2), ("suits", 1), ("same_suit", 2), ("judged", 2)],
        *[("rivals:appeal", 2), ("rivals:held:pork", 1), ("rivals:plate:main", 2)],
        *[("rivals:suits", 2), ("lead:appeal", -1), ("lead:held:beef", 1), ("lead:same_suit", 1)],
    ],
)
def test_a_count_at_the_judging(count, found):
    mains = [main("A", "beef"), main("B", "beef") | {"tags": "hot"}, main("C", "pork")]
    counter = skill("I", "points", 7, kind="item", only_if=f"{count}={found}")
    own, rival = (
        [*mains, item("G", "gain_good", 2), counter],
        [main("D", "beef"), main("E", "pork")],
    )
    game = holding(own, rival, appeal_dice=(1, 2)).serve("A B", "D E")
    assert game.points(0, "items") == 7


def test_before_the_first_round_round_age_and_value_are_0():
    assert quality(chef(good(only_if="round=0 age=0 value=0"))) == 1


def test_age_counts_the_rounds_in_which_a_card_was_held():
    aged = main("A", in_round=2), skill("A", "points", 1, per="age")
    game = Cookoff(*aged, rounds=3, untended_penalty=0).place(f"appeal 1, {REST}")
    game.place(f"main 1, {REST}").play("0 take A").place(f"appeal 1, {REST}")
    assert game.serve("A").match.scores[0] == 2


def test_value_has_the_bonus_when_a_die_takes_and_not_when_it_is_placed():
    skills = does("die_bonus", 3, target="side"), good(when="place", per="value")
    game = chef(*skills, does("gain_appeal", 1, when="take_other", per="value"), cards=[side("S")])
    game.place(f"side 2, {REST}").play("0 take S")
    assert (quality(game), game.each("appeal")[0]) == (2, 5)


@pytest.mark.parametrize(("area", "gain"), [("appeal", 8), ("stock", 0)])
def test_placed_and_sides_tell_of_the_die_in_play(area, gain):
    game = chef(good(when="place", only_if="placed:appeal=1", per="sides"), workers=[8])
    assert quality(game.place(f"{area} 1")) == gain


def test_a_die_that_moved_on_to_appeal_counts_only_there():
    skills = [does("gain_good", n, when="round_end", per=f"dice:{area}") for n, area in AREAS]
    game = chef(*skills, workers=[12] * 3).place(f"stock 2, {REST}, stock 1, {REST}, pit 1, {REST}")
    assert quality(game.play("0 take pit, 0 appeal")) == 1 + 2 * 10


AREAS = (1, "stock"), (5, "pit"), (10, "appeal")


@pytest.mark.parametrize(
    ("amount", "per", "points"),
    [(2, "pits/3", 2), (20, "pits", 50), (-20, "pits", -50), (5, "lead:appeal", 0)],
)
def test_per_is_rounded_down_never_below_0_and_its_product_kept_within_50(amount, per, points):
    game = holding([skill("I", "points", amount, kind="item", per=per)], appeal_dice=(5, 6))
    assert game.serve().match.scores[0] == points


def test_no_preview_counts_a_rivals_secret_plate():
    most = skill("I", "points", 5, kind="item", only_if="lead:plate:side>=0")
    game = holding([most], [side("S")])
    before = game.match.previews(0), game.match.previews(None)
    assert (before[0]["plate"]["sheet"]["total"], before[0]["plate"]["risk"]) == (5, 5)
    game.play("1 plate S")
    assert (game.match.previews(0), game.match.previews(None)) == before


# Limits


@pytest.mark.parametrize(("limit", "times"), [("1/round", 2), ("3/game", 3), ("", 4)])
def test_a_limit_is_for_a_round_or_for_the_game(limit, times):
    game = chef(good(when="roll", limit=limit), workers=[12, 12], rounds=2)
    assert quality(game.place(", ".join([f"appeal 1, {REST}"] * 4))) == times


def test_a_limit_is_spent_even_on_an_amount_of_0_but_not_when_a_condition_fails():
    game = chef(
        good(when="roll", only_if="value<=9", per="value/5", limit="1/game"), workers=[12] * 3
    )
    assert game.place(f"appeal 12, {REST}").each("limits")[0] == {"P": [1]}
    assert quality(game.place(f"appeal 4, {REST}, appeal 9, {REST}")) == 0


def test_each_copy_has_its_own_limit_and_once_scores_for_the_first_that_holds():
    rows = side("S") | {"copies": "3"}, skill("S", "gain_good", 1, when="round_end", limit="1/game")
    game = Cookoff(*rows, skill("S", "points", 4, limit="once"), workers=[12] * 3)
    game.place(", ".join([f"side 1, {REST}"] * 3)).play("0 take S.3, 0 take S.2, 0 take S")
    [sheet] = (s for s in game.serve("S.3 S.2").view["judging"] if s["seat"] == 0)
    assert [(x["card"], x["points"]) for x in sheet["lines"] if x["points"]] == [
        ("S.2", 4),
        (None, 3),
    ]


def test_a_cards_uses_are_one_move_which_the_first_allows():
    pay = does("gain_appeal", -2, when="use", only_if="appeal>=2", limit="2/round")
    game = chef(does("gain_appeal", 3), pay, does("reroll"), good(when="use", per="value"))
    game.play("0 roll d12, chance 7, 0 use P, chance 2")
    assert (game.each("appeal")[0], quality(game), game.each("uses")[0]) == (1, 7, {"P": 1})
    with pytest.raises(IllegalMove, match="conditions for using P do not hold"):
        game.play("0 use P")


# Columns and options


@pytest.mark.parametrize(
    ("pits", "fits", "has_food"), [(0, True, False), (2, True, True), (3, False, False)]
)
def test_a_dish_needs_and_fills_its_pits(pits, fits, has_food):
    game = Cookoff(main("A") | {"pits": str(pits)}).place(f"main 5, {REST}")
    assert ("0 take A" in game.legal) == fits
    game.play("0 take A" if fits else "0 appeal")
    assert (game.each("empty_pits")[0], quality(game)) == (2 - pits * fits, -2 * has_food)


@pytest.mark.parametrize(("tie_break", "winner"), [("last_seat", 2), ("appeal", 1)])
def test_a_tie_goes_by_tie_break(tie_break, winner):
    assert holding(appeal_dice=(1, 2), tie_break=tie_break).serve().match.winners == [winner]


def test_pitmasters_need_a_card_for_each_seat():
    with pytest.raises(InvalidSetup, match="each of 4 seats, and the card set has 3"):
        Cookoff(*IDLE, seats=4, pitmasters=True)


def test_a_market_cards_plus_counts_its_skills():
    rows = side("S"), skill("S", "points", 2, per="held:item"), skill("S", "gain_good", 1)
    game = Cookoff(*rows, item("I", "gain_appeal", 1), rounds=2, workers=[12, 12])
    game.place(f"item 1, {REST}, appeal 1, {REST}")
    assert game.match.previews(0)["offers"]["S"]["adds"] == 1


@pytest.mark.parametrize("when", ["round_end", "rival_takes", "roll", "use", "judging"])
def test_the_largest_set_with_every_skill_firing_overflows_nothing(when):
    def rows(name, kind, **cells):
        effect = (
            {"effect": "points"}
            if when == "judging"
            else {"effect": "gain_good", "target": "rivals"}
        )
        each = effect | {"amount": "12", "skill_when": when, "skill_per": "round"}
        card = {"id": name, "kind": kind, "name_en": name} | cells | each
        return [card, *[{"id": name, "kind": "skill"} | each] * 3]

    decks = [
        rows(f"M{n}", "main", round=str(n), suit="beef", pits="0", copies="8") for n in range(1, 9)
    ]
    decks += [rows(f"{kind}{n}", kind, copies="18") for kind in ("side", "item") for n in range(5)]
    cards = [row for deck in [*decks, rows("P", "pitmaster", copies="6")] for row in deck]
    rules = dict.fromkeys(("rounds", "main_market", "side_market", "item_market"), 8)
    rules |= {
        "workers": [4] * 6,
        "guts_die": 4,
        "pitmasters": True,
        "plate_mains": 4,
        "plate_sides": 20,
    }
    match, rng = Match("bbqp", 4, rules, cards), random.Random(0)
    assert len(match.cards.cards) == 250
    while legal := match.legal_moves():
        taking = [
            move for move in legal if not move.endswith(("appeal", "serve", "stock", "pit", "pass"))
        ]
        match.play(rng.choice(taking or legal))
    assert sum(len(held["ages"]) for held in match.view()["pitmasters"]) > 150
    assert [sheet["total"] for sheet in match.view()["judging"]] == [
        sum(line["points"] for line in sheet["lines"]) for sheet in match.view()["judging"]
    ]
    assert min(match.scores) > 1000
    assert match.previews(None)["seats"][0]["points"] > 1000
