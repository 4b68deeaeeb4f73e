import pytest

from tests.games.bbqp.cookoff import Cookoff, holding, item, main, side


def judged(*plates, **rules):
    """Each plate is its mains' suits."""
    hands = [
        [main(f"{suit}{seat}{n}", suit) for n, suit in enumerate(plate.split())]
        for seat, plate in enumerate(plates)
    ]
    return holding(*hands, **rules).serve(*(" ".join(c["id"] for c in hand) for hand in hands))


@pytest.mark.parametrize(
    ("plates", "rules", "scores"),
    [
        (["beef beef", "beef pork", "beef chicken"], {}, [0, -1, -2]),
        (["beef beef", "beef pork", "beef pork"], {}, [0, -1, -3]),
        (["beef pork", "beef beef", "gator"], {}, [0, -1, 0]),
        (["beef pork", "beef beef", "gator"], {"clash": "card"}, [0, -2, 0]),
        (["beef beef", "beef pork", "beef pork"], {"clash_penalty": 3}, [0, -3, -9]),
    ],
)
def test_a_plate_clashes_with_each_earlier_plate(plates, rules, scores):
    assert judged(*plates, **rules).match.scores == scores


def test_plates_are_judged_by_most_appeal_then_seat_order():
    game = judged("beef", "beef", "beef", appeal_dice=(0, 0, 1))
    assert [sheet["seat"] for sheet in game.view["judging"]] == [2, 0, 1]
    assert game.match.scores == [-1, -2, 0]


def test_among_equals_the_last_seat_wins():
    assert judged("beef", "pork", "beef").match.winners == [1]


@pytest.mark.parametrize(("combo", "points"), [("once", 2), ("per_main", 4)])
def test_a_combo_pays_for_the_suits_on_the_plate(combo, points):
    hand = [main("A"), main("B"), main("C", "pork"), side("S", "beef+2 pork+5")]
    assert holding(hand, combo=combo).serve("A B S").points(0, "combos") == points


def test_a_score_adds_cards_combos_items_and_quality():
    hand = [
        main("A", "beef", 7),
        main("B", "pork", -1),
        side("S", "beef+3 pork-1", points=1),
        item("I", "variety_bonus", 4),
    ]
    game = holding(hand, untended_penalty=2).serve("A B S")
    assert game.happened("scored", "source", "points") == [
        ("food", 7),
        ("combos", 2),
        ("items", 4),
        ("quality", -2),
    ]
    assert game.match.scores == [11, 0, 0]


def test_a_plate_holds_two_mains_and_three_sides():
    game = holding([main("A"), main("B"), main("C")], [side(name) for name in "STUV"])
    game.play("0 plate A, 1 plate S, 1 plate T, 0 plate B, 1 plate U")
    assert game.legal == ["0 serve", "1 serve", "2 serve"]


def test_the_size_of_a_plate_is_an_option():
    game = holding([main("A"), main("B"), side("S")], plate_mains=1, plate_sides=0)
    assert game.play("0 plate B").match.legal_moves(0) == ["0 serve"]


def test_a_plate_is_secret_and_every_score_is_zero_until_all_have_served():
    game = holding([main("A", points=5)])
    match = game.match
    before = match.view(1), match.events(1), match.record(public=True)
    game.play("0 plate A")
    assert (match.view(1), match.events(1), match.record(public=True)) == before
    assert match.view(0)["plate"] == ["A"]
    game.play("0 serve, 2 serve")
    assert (game.each("served"), match.scores) == ([True, False, True], [0, 0, 0])
    assert match.record(public=True) == before[2]
    assert game.play("1 serve").happened("shown", "seat", "card") == [(0, "A")]
    assert match.record(public=True) == match.record()


def test_a_public_record_does_not_show_that_a_plate_was_served_empty():
    game = Cookoff().place("appeal 1, appeal 1, appeal 1").play("1 serve")
    assert "1 serve" not in game.match.record(public=True)["moves"]
