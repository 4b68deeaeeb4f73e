"""What a preview promises is what then happens."""

from collections import Counter
from fractions import Fraction

import pytest

from asobiba.games.jack.shown.previews import ranking
from tests.games.jack.office import office
from tests.web.jack.positions import at_random

SETUPS = [
    (2, {"rounds": 12}),
    (4, {"rounds": 6, "kings": True, "start_five": True, "white_payout": 2}),
    (6, {"mode": "wins", "target_wins": 3, "boss_min": 13}),
]


def choices_at_random(seats, rules):
    for match in at_random(seats, 5, **rules):
        if match.view()["phase"] == "choosing":
            yield match, match.to_move[0]


def after(match, *moves):
    match = match.copy()
    for move in moves:
        match.play(move)
    return match


def gains_of(before, later):
    return [new - old for old, new in zip(before.scores, later.scores, strict=True)]


def value_of(card):
    return "10" if card[0] in "JQK" else card[:-1]


@pytest.mark.parametrize(("seats", "rules"), SETUPS)
def test_each_card_takes_the_hand_where_the_preview_says(seats, rules):
    seen = Counter()
    for match, seat in choices_at_random(seats, rules):
        draws = {draw["rank"]: draw for draw in match.previews(seat)["work"]["draws"]}
        hit, known = after(match, f"{seat} hit"), len(match.events())
        cards = [move.split()[1] for move in hit.legal_moves() if "JOKER" not in move]
        for rank, card in {value_of(card): card for card in cards}.items():
            then, draw = after(hit, f"chance {card}"), draws[rank]
            events = then.events(since=known)
            assert events[0]["total"] == draw["total"]
            assert any(event["type"] == "bust" for event in events) == (draw["hand"] == "bust")
            if draw["gain"] is not None:
                settled = then if draw["hand"] == "bust" else after(then, f"{seat} stand")
                assert gains_of(match, settled)[seat] == draw["gain"]
            elif seat == match.view()["round"]["boss"]:
                assert then.view()["phase"] == "drawing"
            seen[draw["hand"]] += 1
    assert {"better", "worse", "bust"} <= set(seen)


@pytest.mark.parametrize(("seats", "rules"), SETUPS)
def test_a_boss_who_goes_home_settles_as_previewed(seats, rules):
    checked = 0
    for match, seat in choices_at_random(seats, rules):
        if payday := match.previews(seat).get("payday"):
            settled = after(match, f"{seat} stand")
            assert payday["gains"] == gains_of(match, settled)
            hands = settled.view()["previous"]["hands"]
            assert payday["outcomes"] == [hand["outcome"] for hand in hands]
            checked += 1
    assert checked


def test_the_chance_of_missing_the_train_is_over_every_face_down_card_and_every_draw():
    deal = "1 bet 2, 7S 8H, 9D"
    chances, previewed = [], set()
    for down in office(deal, jokers=0).legal_moves():
        match = after(office(deal, jokers=0), down)
        previewed.add(repr(match.previews(1)))
        hit = after(match, "1 hit")
        totals = [
            after(hit, card).events(since=len(hit.events()))[0]["total"]
            for card in hit.legal_moves()
        ]
        chances.append(Fraction(sum(total > 23 for total in totals), len(totals)))
    assert match.previews(1)["work"]["bust"] == pytest.approx(float(sum(chances) / len(chances)))
    assert len(previewed) == 1, "a preview betrays the face-down card"


@pytest.mark.parametrize("joker", ["", "JOKER"])
@pytest.mark.parametrize("second", ["7D", "9D", "QH", "AH"])
def test_an_employee_fares_against_each_ending_as_previewed(joker, second):
    endings = {
        (16, False): "8S, 1 stand",
        (17, False): "9S, 1 stand",
        (18, True): "JS, 1 stand",
        (18, False): "4S, 1 stand, 6D",
        (19, False): "AS, 1 stand",
        **{(15 + n, False): f"7H, 1 stand, {n}H" for n in (5, 6)},
        (22, False): "5S, 1 stand, 9C",
        (23, False): "5S, 1 stand, JC",
    }
    deal = f"1 bet 2, 8D 8H, {joker} {second}"
    contests = office(f"{deal} 2C").previews(1)["contests"]
    assert len(contests) == len(endings)
    for contest in contests:
        ending = endings[contest["boss"]["total"], contest["boss"]["white"]]
        settled = office(f"{deal} {ending}, 0 stand").view()["previous"]
        assert settled["hands"][0]["total"] == contest["boss"]["total"]
        assert settled["hands"][1]["outcome"] == contest["outcome"]


def test_a_boss_who_did_not_come_in_at_eight_cannot_have_white_company():
    contests = office("1 bet 2, 8D 7S, 9D JS").previews(1)["contests"]
    assert not any(contest["boss"]["white"] for contest in contests)


@pytest.mark.parametrize("payout", [1, 1.5, 2])
@pytest.mark.parametrize(("key", "second"), [("white", "QH"), ("won", "AH"), ("lost", "2H")])
def test_a_bet_pays_as_previewed(payout, key, second):
    stakes = office(white_payout=payout).previews(1)["stakes"]
    assert [stake["chips"] for stake in stakes] == list(range(2, 21, 2))
    match = office(f"1 bet 14, 8D 7S, {second} 9S, 1 stand, 0 stand", white_payout=payout)
    assert match.scores[1] - 100 == stakes[6][key]


def test_a_duel_s_picks_show_the_share_of_second_cards_that_make_eighteen():
    picks = office("0 start 7", mode="duel").previews(1)["picks"]
    assert [pick["card"] for pick in picks] == ["6C", "7C", "8H"]
    for pick in picks:
        match = office(f"0 start 7, 1 start {pick['hour']}", mode="duel", jokers=0)
        hands = [after(match, card).view()["round"]["hands"][1] for card in match.legal_moves()]
        assert pick["on_time"] == sum(hand["total"] == 18 for hand in hands) / len(hands)
        assert pick["white"] == sum(hand["white"] for hand in hands) / len(hands)


def test_a_seat_with_no_choice_has_no_previews():
    assert office("1 bet 2", 3).previews(0) == office("1 bet 2", 3).previews(1) == {}


@pytest.mark.parametrize(
    ("overtime", "order"),
    [(False, "W 18 19 20 21 22 23 17 16"), (True, "23 22 21 20 19 W 18 17 16")],
)
def test_the_ranking_is_the_rulebook_s(overtime, order):
    names = ["W" if each["white"] else str(each["total"]) for each in ranking(overtime, 16)]
    assert names == order.split()
