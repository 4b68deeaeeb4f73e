from asobiba import Match
from tests.games.bbqp.cookoff import Cookoff, item, main, side


def test_a_game_starts_with_four_workers_two_pits_and_three_markets_of_four():
    match = Match("bbqp", seats=4)
    kinds = [match.cards.by_id[move.split()[1]].kind.name for move in match.play_chance()]
    assert kinds == ["MAIN"] * 4 + ["SIDE"] * 4 + ["ITEM"] * 4
    view = match.view()
    assert view["stock"] == 8
    assert [die["sides"] for die in view["pitmasters"][3]["workers"]] == [4, 4, 6, 6]
    assert match.legal_moves() == ["0 roll d4", "0 roll d6"]


def test_mains_come_from_the_rounds_own_deck_and_leftovers_leave_the_game():
    cards = main("A"), main("B", in_round=2), side("S"), side("T"), item("I", "nudge", 1)
    game = Cookoff(*cards, rounds=2, side_market=1)
    assert game.view["markets"] == {"main": ["A", "spare1"], "side": ["S"], "item": ["I"]}
    game.place("appeal 1, appeal 1, appeal 1")
    assert game.view["markets"] == {"main": ["B", "spare2"], "side": ["T"], "item": []}


def test_a_game_with_no_markets_starts_with_a_roll():
    match = Match("bbqp", rules={"main_market": 0, "side_market": 0, "item_market": 0})
    assert match.to_move == [0]


def test_a_roll_shows_one_of_the_dies_faces_and_may_go_anywhere():
    game = Cookoff(workers=[4]).play("0 roll d4")
    assert game.legal == ["chance 1", "chance 2", "chance 3", "chance 4"]
    areas = ["stock", "main", "side", "item", "pit", "appeal"]
    assert game.play("chance 2").legal == [f"0 place {area}" for area in areas]


def test_turns_go_round_and_round_with_the_workers_not_yet_placed():
    game = Cookoff(workers=[4, 6]).place("main 1, main 1, main 1")
    assert game.legal == ["0 roll d6"]


def test_the_start_player_stays():
    assert Cookoff(rounds=2).place("appeal 1, appeal 1, appeal 1").due == 0


def test_a_rotating_start_player_passes_after_each_round_but_the_last():
    game = Cookoff(rounds=2, start_player="rotate").place("appeal 1, appeal 1, appeal 1")
    assert game.due == 1
    game.place("stock 4, stock 4, stock 4")
    assert game.ranking("stock") == [(1, 4), (2, 4), (0, 4)]
    assert game.play("1 appeal, 2 appeal, 0 appeal").serve().match.winners == [0]
