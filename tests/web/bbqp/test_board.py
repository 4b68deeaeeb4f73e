"""The board's HTML, with no browser."""

import random
import re
from collections import Counter
from html import unescape

import pytest

from asobiba import Match
from asobiba.core.language import speaking
from asobiba.web.bbqp.board import BbqpBoard
from asobiba.web.bbqp.choices import choices
from asobiba.web.bbqp.field import Layout
from asobiba.web.bbqp.results import results
from asobiba.web.pages.scenes import render_scene
from tests.games.bbqp.cookoff import Cookoff, item, side
from tests.games.setups import random_match
from tests.web.bbqp.positions import BLIND, IDEAS, position, positions
from tests.web.screens import scene_of, table_page

SHORT = {"rounds": 2, "workers": [4, 8]}


def html_of(match, seat, **changes):
    return str(render_scene("table/frame.html", scene_of(match, seat, **changes)))


def offered(html):
    moves = re.findall(r'(?:data-moves|name="move" value|data-confirm value)="([^"]+)"', html)
    return sorted(moves + re.findall(r'value="(\d serve)"', html))


def scripted(rules, *moves):
    """Three seats, with the first cards of each deck turned up."""
    match = Match("bbqp", 3, rules)
    for move in [*moves, None]:
        while match.view()["due"] == "card":
            match.play(match.legal_moves()[0])
        if move:
            match.play(move)
    return match


def placed(*turns):
    return [
        move
        for seat, sides, face, area in turns
        for move in (f"{seat} roll d{sides}", f"chance {face}", f"{seat} place {area}")
    ]


def said(match, seat, move):
    return " ".join(r.text for r in choices(Layout(scene_of(match, seat)))[move].remarks)


@pytest.mark.parametrize("rules", [SHORT, SHORT | IDEAS, SHORT | BLIND])
def test_exactly_the_legal_moves_are_offered_at_every_position(rules):
    for match in positions(rules, seats=3, level="random"):
        seat = (match.to_move or [0])[0]
        html = html_of(match, seat, guided=True)
        assert offered(html) == sorted(match.legal_moves(seat))
        assert max(Counter(re.findall(r' id="([^"]+)"', html)).values()) == 1
        assert offered(html_of(match, None, replay=True)) == []


@pytest.mark.parametrize("seed", range(6))
def test_any_options_and_cards_make_a_table_whose_every_zoom_opens(seed):
    rng = random.Random(seed)
    match = random_match("bbqp", rng)
    while True:
        if match.is_over or rng.random() < 0.03:
            seat = (match.to_move or [0])[0]
            page = table_page(match, seat, language=rng.choice(["en", "ja"]), guided=True)
            assert offered(page) == sorted(match.legal_moves(seat))
            zooms = set(re.findall(r'data-zoom="([^"]+)"', page))
            assert zooms <= set(re.findall(r'<template id="([^"]+)"', page))
        if match.is_over:
            break
        match.play(rng.choice(match.legal_moves()))


def test_a_die_is_told_its_rank_and_what_it_would_push_out():
    first = placed((0, 6, 5, "main"), (1, 4, 2, "main"))
    match = scripted({"slots": [1, 2, 1, 1]}, *first, "2 roll d6", "chance 3")
    assert said(match, 2, "place main") == (
        "It picks 2nd for now, from 4 on offer. It pushes Ben's 2 out."
    )
    assert said(match, 2, "place appeal") == "Appeal +1, and the die grows to a d8."


def test_a_main_with_no_pit_for_it_is_warned_of():
    match = scripted({"start_pits": 0}, "0 roll d6", "chance 6")
    assert said(match, 0, "place main").endswith("you have too few empty pits for these cards.")


def test_the_last_worker_is_warned_away_from_untended_food():
    first = placed((0, 6, 6, "main"), (1, 6, 1, "appeal"), (2, 6, 1, "appeal"))
    match = scripted({"workers": [6, 6]}, *first, "0 roll d6", "chance 6")
    assert said(match, 0, "place side").endswith("die on your pit: quality −2 as things stand.")
    assert said(match, 0, "place pit") == (
        "If you take food this round, it tends with 6 as things stand: quality +1."
    )


def test_the_pit_promises_no_tending_to_a_seat_with_no_food():
    match = scripted({}, "0 roll d6", "chance 6")
    assert said(match, 0, "place pit") == (
        "Your pits hold no food yet. Unless they get some, the die will go to Appeal."
    )


@pytest.mark.parametrize(("grill", "is_food"), [("yes", True), ("", False)])
def test_a_grilled_side_that_is_about_to_be_taken_counts_as_food(grill, is_food):
    game = Cookoff(side("S", grill=grill), workers=[6, 6]).place("side 6, appeal 1, appeal 1")
    match = game.play("0 roll d6, chance 6").match
    assert said(match, 0, "place pit").startswith("If you take food") == is_food
    assert ("without a die on your pit" in said(match, 0, "place appeal")) == is_food


def test_a_reroll_warns_of_the_nudges_that_it_throws_away():
    game = Cookoff(item("R", "reroll", 2), item("N", "nudge", 4), workers=[6, 6], rounds=2)
    game.place("item 6, appeal 1, appeal 1, item 5, appeal 1, appeal 1").play("0 take R, 0 take N")
    match = game.play("0 roll d6, chance 1").match
    assert "lost" not in said(match, 0, "use R")
    match.play("0 use N")
    assert said(match, 0, "use R").startswith("The +4 already used on it will be lost.")


def test_a_die_placed_before_its_roll_is_told_the_roll_that_it_needs():
    match = scripted({"roll": "after"}, "0 roll d6", "0 place side", "chance 4", "1 roll d6")
    assert said(match, 1, "place side") == "On 5–6 it picks 1st for now, and at worst 2nd."


def test_a_tie_is_explained_and_the_last_seat_tops_the_podium():
    first = placed((0, 4, 1, "appeal"), (1, 4, 1, "appeal"), (2, 4, 1, "appeal"))
    match = scripted({"rounds": 1, "workers": [4]}, *first, "0 serve", "1 serve", "2 serve")
    result = results(scene_of(match, 0))
    assert [sheet["seat"] for sheet in result.podium] == [*match.winners, 1, 0]
    assert result.reasons == ["Chika and Aoi are level, and the later seat wins a tie."]


def test_a_tie_for_first_is_explained_to_a_player_who_came_lower():
    first = placed((0, 4, 1, "appeal"), (1, 4, 1, "appeal"), (2, 4, 1, "appeal"))
    match = scripted({"rounds": 1, "workers": [4]}, *first, "0 serve", "1 serve", "2 serve")
    scene = scene_of(match, 0)
    next(sheet for sheet in scene.view["judging"] if sheet["seat"] == 0)["total"] -= 2
    tie, lead, _source = results(scene).reasons
    assert tie.endswith("are level, and the later seat wins a tie.")
    assert lead == "Chika beat Aoi by 2 points."


def test_a_plate_changes_nothing_on_any_other_screen():
    match, _seat = position(IDEAS, due="plates")
    before = [table_page(match, viewer) for viewer in (1, None)]
    match.play(match.legal_moves(0)[0])
    assert [table_page(match, viewer) for viewer in (1, None)] == before
    assert match.is_choosing_in_secret


@pytest.mark.parametrize(("rules", "count"), [({}, 0), (IDEAS, 8), (BLIND, 2)])
def test_each_idea_in_play_is_on_the_table_and_in_the_log(rules, count):
    match, seat = position(rules, due="worker")
    with speaking("en"):
        log = [line.text for line in BbqpBoard().narrate(scene_of(match, seat), 0)]
    titles = [re.split(r": |\.| \(", text)[1] for text in log if text.startswith("In play")]
    assert len(titles) == count
    assert all(f"<dt>{title}" in unescape(html_of(match, seat)) for title in titles)


def test_an_idea_s_rule_is_given_with_its_numbers():
    match, seat = position({"slots": [1, 2, 3, 4], "hot_bonus": 2, "combo_appeal": 3}, due="worker")
    with speaking("en"):
        log = " ".join(line.text for line in BbqpBoard().narrate(scene_of(match, seat), 0))
    assert "Pit stock has room for 1 die, Main 2, Side 3 and Item 4." in log
    assert "scores 2 points for each plate" in log
    assert "(3). Before judging" in log


def proposals(match, seat, **changes):
    return choices(Layout(scene_of(match, seat, **changes)))


def test_a_move_with_a_catch_and_a_move_of_the_guided_round_wait_for_a_tap():
    match, seat = position(due="area")
    counts_down = {words for words, it in proposals(match, seat).items() if it.countdown}
    assert {"place main", "place appeal"} <= counts_down
    assert "place pit" not in counts_down  # there is no food to tend
    assert not any(it.countdown for it in proposals(match, seat, guided=True).values())


def test_only_the_card_that_adds_most_is_selected_and_no_item_is_taken_by_a_countdown():
    selected = 0
    for match in positions(seed=3):
        if match.view()["due"] != "effect" or match.view()["step"] not in ("main", "side", "item"):
            continue
        [seat] = match.to_move
        takes = {words: it for words, it in proposals(match, seat).items() if words != "appeal"}
        adds = {words: match.previews(seat)["effects"][words]["plate"] for words in takes}
        for words, it in takes.items():
            assert not it.ticked or all(adds[words] > adds[o] for o in adds.keys() - {words})
            assert not it.countdown or not match.cards.by_id[words.split()[1]].skills
            selected += it.ticked
    assert selected


def test_a_recap_names_the_cards_and_leaves_a_spectator_s_screen_by_itself():
    match, seat = position(round=2, due="worker")
    taken = [match.cards.by_id[e["card"]].name_en for e in match.events() if e["type"] == "took"]
    own, shared = (table_page(match, each).partition('id="recap-1"')[2] for each in (seat, None))
    own, shared = (unescape(page.partition("</section>")[0]) for page in (own, shared))
    assert taken
    assert all(f">{name}</button>" in own for name in taken)
    assert ("data-passing" in own, "data-passing" in shared) == (False, True)
