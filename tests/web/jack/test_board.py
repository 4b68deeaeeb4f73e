import re
from collections import Counter

import pytest
from markupsafe import Markup

from asobiba.web.jack import choices, desks, results
from asobiba.web.pages.scenes import render_scene
from tests.games.jack.office import office
from tests.web.jack.positions import POSITIONS, at_random, finished
from tests.web.screens import scene_of, table_page

FIRST_ROUND = "1 bet 4, 7S 8H, JD 9C, 1 stand, 0 stand"


def sheets(match, seat, **how):
    return re.findall(r'id="round-(\d+)" class="sheet"', table_page(match, seat, **how))


@pytest.mark.parametrize(("seats", "mode"), [(3, "chips"), (2, "wins"), (2, "duel")])
def test_every_position_renders_for_a_seat_and_in_a_replay_with_no_id_twice(seats, mode):
    for match in at_random(seats, 3, mode=mode, rounds=3, target_wins=2):
        for seat, how in [(1, {"guided": True, "fresh": 1}), (None, {"replay": True})]:
            html = render_scene("table/frame.html", scene_of(match, seat, **how))
            assert max(Counter(re.findall(r' id="([^"]+)"', html)).values()) == 1


@pytest.mark.parametrize("name", POSITIONS)
def test_whatever_can_be_tapped_open_has_something_to_show(name):
    html = table_page(*POSITIONS[name]())
    opened = set(re.findall(r'data-zoom="([^"]+)"', html))
    assert opened
    assert opened <= set(re.findall(r'<template id="([^"]+)"', html))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_the_page_is_the_same_whatever_the_face_down_card(seat):
    pages = {table_page(office(f"1 bet 4, 7S 8H, 9D {card}"), seat) for card in ("JC", "2H")}
    assert len(pages) == 1


@pytest.mark.parametrize(("seat", "pages"), [(0, 2), (1, 1), (None, 1)])
def test_a_duel_s_pick_shows_only_to_the_seat_that_made_it(seat, pages):
    seen = {table_page(office(f"0 start {hour}", mode="duel"), seat) for hour in (6, 8)}
    assert len(seen) == pages


def test_a_name_stays_text():
    assert "<i>x" not in table_page(finished(2, rounds=2), 1, names=["<i>x", '"><i>x'])


def test_a_result_waits_until_its_reader_plays_on():
    assert sheets(office(FIRST_ROUND), 0) == ["1"]
    assert sheets(office(f"{FIRST_ROUND}, 0 bet 2"), 0) == []
    assert sheets(office(f"{FIRST_ROUND}, 0 bet 2, 7S 8H, JD 9C, 0 stand"), 1) == ["1"]


def test_a_bet_that_is_made_for_you_does_not_put_the_result_away():
    script = f"{FIRST_ROUND.replace('bet 4', 'bet 2')}, 0 bet 2"
    assert sheets(office(script, max_bet=2), 0) == ["1"]


def test_a_boss_who_had_no_choice_to_make_still_gets_both_results_in_order():
    match = office(f"{FIRST_ROUND}, 0 bet 2, 7S 8H, JD 7D, 0 stand, QS")
    assert sheets(match, 1) == ["1", "2"]


def test_a_spectator_s_result_goes_once_the_next_round_is_under_way():
    dealt = f"{FIRST_ROUND}, 0 bet 2, 7S 8H, JD 9C"
    assert sheets(office(dealt), None) == ["1"]
    assert sheets(office(f"{dealt}, 0 stand"), None) == []
    assert sheets(office(dealt), None, replay=True) == []


@pytest.mark.parametrize(
    ("cards", "outlook"),
    [
        ("7S 7C, 2D", "Wins only if the boss misses the train"),
        ("7S 7C, 9D", "Loses to 17:00–23:00"),
        ("7S 7C, JD", "Loses to 18:00–23:00"),
        ("7S 7C, AD", "No hand beats it"),
        ("7S 8H, AD", "Loses only to White Company"),
        ("8D 8H, AD", "Loses only to 18:00"),
        ("8D 8H, JOKER JD", "Loses to 19:00–23:00"),
        ("7S 8H, JOKER AD", "Loses to White Company and 19:00–23:00"),
    ],
)
def test_going_home_says_what_would_beat_the_hand(cards, outlook):
    match = office(f"1 bet 2, {cards} 5C")
    assert choices.outlook(match.previews(1)["contests"]) == outlook


@pytest.mark.parametrize("most", range(2, 101, 2))
def test_the_quick_bets_are_few_and_legal_and_span_the_range(most):
    match = office(max_bet=most)
    quick = choices.quick_bets(match.previews(1)["stakes"])
    assert (quick[0], quick[-1], len(quick)) == (2, most, min(5, most // 2))
    assert {f"1 bet {chips}" for chips in quick} <= set(match.legal_moves(1))


def test_only_the_impossible_reads_0_percent_and_only_the_certain_100():
    assert list(map(choices.percent, [0, 0.001, 0.414, 0.999, 1])) == [0, 1, 41, 99, 100]


def test_the_ladder_puts_each_open_hand_on_its_rung():
    rungs = desks.ladder(scene_of(*POSITIONS["six"]()), {})
    taken = {rung.name: [seat for seat, _ in rung.seats] for rung in rungs if rung.seats}
    assert taken == {"white": [2], "20": [4], "21": [1], "15": [5], "bust": [3]}


def test_new_cards_are_cued_in_the_order_they_came():
    cues = desks.cues(scene_of(office("1 bet 2, 7S 8H, JOKER 9D 5C"), None), 5)[1]
    assert 0 == cues["7S"] < cues["8H"] < cues["joker"] < cues["9D"]


@pytest.mark.parametrize("mode", ["chips", "wins"])
def test_the_standings_account_for_every_score(mode):
    match = finished(5, mode=mode)
    standings = results.standings(scene_of(match, 0))
    assert [each.seat for each in standings if each.place == 1] == match.winners
    for each in standings:
        start = 100 if mode == "chips" else 0
        assert start + each.as_employee + each.as_boss == match.scores[each.seat]


@pytest.mark.parametrize(
    ("script", "lessons"),
    [
        ("", ["goal", "bet"]),
        ("1 bet 4, 7S 8H, 9D 9C", ["goal", "hand", "ranking"]),
        ("1 bet 4, 7S 8H, AD 9C", ["goal", "hand", "ranking", "ace", "home"]),
        (FIRST_ROUND, ["boss"]),
        (f"{FIRST_ROUND}, 0 bet 2, 7S 8H, JOKER JD 9C, 0 stand", ["boss", "joker", "boss-choice"]),
        (f"{FIRST_ROUND}, 0 bet 2, 7S 8H, JD 9C, 0 stand, 1 stand", []),
    ],
)
def test_the_guide_teaches_each_thing_when_it_first_comes_up(script, lessons):
    assert choices.lessons(scene_of(office(script), 1, guided=True)) == lessons
    assert choices.lessons(scene_of(office(script), 1)) == []


def lesson(name, script, seat=1, **rules):
    """The words of a lesson, or None if it is not offered."""
    html = table_page(office(script, **rules), seat, guided=True)
    found = re.search(rf'id="tip-{name}".*?class="tip-body">(.*?)</div>', html, re.DOTALL)
    return found and Markup(found[1]).striptags()


def test_the_guide_sends_you_home_at_the_hour_that_it_is():
    script = "1 bet 4, 7S 8H, 9D 9C, 1 hit, 5S"
    assert "It is 21:00" in lesson("home", script)
    assert "joker" in lesson("home", script)
    assert "joker" not in lesson("home", script, jokers=0)


def test_the_guide_does_not_send_home_a_hand_that_a_card_could_improve():
    assert lesson("home", "1 bet 4, 8D 8H, AD 9C") is None  # a 9 would make 18:00


def test_the_guide_invites_no_card_on_a_perfect_18_and_calls_none_safe():
    assert lesson("ace", "1 bet 4, 7S 8H, AD 9C").endswith("no card would give you a better hour.")
    assert lesson("ace", "1 bet 4, 7S 8H, JOKER AD 9C").endswith("at a worse hour.")


def test_the_guide_does_not_call_18_best_in_a_round_that_starts_in_overtime():
    assert "On an ordinary day 18:00 is best" in lesson("goal", "1 bet 4, 7S 8H, JOKER 9D 9C")


def test_the_guide_offers_no_choice_that_the_options_have_taken_away():
    assert lesson("bet", "", max_bet=2) is None
    bound = lesson("boss", "", seat=0, boss_chooses=False, boss_min=17)
    assert bound.endswith("at least 17:00. The boss then goes home, with no choice.")


@pytest.mark.parametrize("rules", [{}, {"start_five": True, "start_nine": True, "kings": True}])
def test_what_the_guide_says_of_the_next_card_is_what_the_rules_would_do(rules):
    checked = Counter()
    for seed in range(40):
        for match in at_random(3, seed, rounds=1, **rules):
            for seat in match.to_move:
                work = match.previews(seat).get("work", {"draws": []})
                hands = {draw["hand"] for draw in work["draws"]}
                due = choices.lessons(scene_of(match, seat, guided=True))
                assert "better" not in hands or not {"home", "white"} & set(due)
                assert "bust" not in hands or "ace" not in due
                checked.update(due)
    assert all(checked[name] for name in ("home", "white", "ace"))
