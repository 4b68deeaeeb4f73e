"""A preview's numbers are what then happens."""

import random
from itertools import takewhile

import pytest

from asobiba.games.bbqp.cards.model import Moment
from tests.games.bbqp.cookoff import holding, main, side
from tests.games.setups import keen_move, random_match
from tests.web.bbqp.positions import BLIND, IDEAS, position, positions

GAMES = pytest.mark.parametrize(
    "rules", [{}, IDEAS, BLIND, {"clash": "card", "combo": "per_main", "start_player": "rotate"}]
)


def turns(rules, due, seeds=(1, 2)):
    for seed in seeds:
        for match in positions(rules, seed=seed, level="random"):
            if match.to_move and match.view()["due"] == due:
                yield match, match.to_move[0]


def after(match, *moves):
    """The match after these moves, and the events that they caused."""
    twin, known = match.copy(), match.event_count(None)
    for move in moves:
        twin.play(move)
    return twin, twin.events(since=known)


def of_type(events, kind, **fields):
    return [e for e in events if e["type"] == kind and fields.items() <= e.items()]


def rest_to_appeal(match):
    """Play the round out with no further die in the queues, and nothing taken."""
    round_now, known = match.view()["round"], match.event_count(None)
    while match._game.state.round == round_now and not match.is_choosing_in_secret:
        legal = match.legal_moves()
        match.play(next((m for m in legal if m.endswith(("appeal", "pass", "keep"))), legal[0]))
    return match.events(since=known)


@GAMES
def test_a_die_ranks_where_its_placement_said(rules):
    checked = 0
    for match, seat in turns(rules | {"rounds": 2}, "area", seeds=[1]):
        die = match.view()["die"]
        areas = match.previews(seat)["placements"]
        assert [f"{seat} place {a}" for a in areas] == [
            move for move in match.legal_moves() if " place " in move
        ]
        area = list(areas)[checked % len(areas)]
        checked += 1
        if area == "appeal":
            continue
        placement = areas[area][checked % len(areas[area])]
        roll = [f"chance {placement['shows']}"] if len(areas[area]) > 1 else []
        twin, events = after(match, f"{seat} place {area}", *roll)
        pushed = of_type(events, "to_appeal", why="pushed_out")
        assert placement["pushes"] == (pushed[0]["die"] if pushed else None)
        ranked = of_type(events + rest_to_appeal(twin), "ranked", area=area)
        rivals = [e for e in ranked if area != "pit" or e["seat"] == seat]
        assert rivals[placement["ahead"]]["die"] == die
        assert rivals[placement["ahead"]]["value"] == placement["value"]
    assert checked >= 32


@GAMES
def test_taking_and_tending_bring_what_was_previewed(rules):
    kinds = set()
    for match, seat in turns(rules, "effect", seeds=[1]):
        before, die = match.previews(seat), match.view()["die"]
        for words, outcome in before["effects"].items():
            if words == "appeal":
                continue
            twin, events = after(match, f"{seat} {words}")
            own_work = events[: next((at for at, e in enumerate(events) if ends_work(e)), None)]
            quality = of_type(own_work, "quality", seat=seat)
            assert sum(e["change"] for e in quality) == outcome["quality"]
            grown = of_type(own_work, "grew", die=die, cause="success")
            assert outcome["grows_to"] == (grown[0]["to"] if grown else None)
            assert cards_points(twin, seat) - cards_points(match, seat) == outcome["plate"]
            if offer := before["offers"].get(words.removeprefix("take ")):
                from_item = sum(e["change"] for e in quality if e["cause"] == "item")
                assert offer == {"adds": outcome["plate"] + from_item, "fits": True}
            kinds.add(events[0]["type"])
    assert kinds == {"took", "took_pit", "tended"}


def ends_work(event):
    return event["type"] == "ranked" or event.get("cause") in ("untended", "auto_tend", "dice")


def ends_round(match, event):
    skills = (
        match.cards.by_id[each["card"]].skills[each["skill"]] for each in event.get("skills", ())
    )
    return (event["type"] == "grew" and event["cause"] == "item") or any(
        s.when == Moment.ROUND_END for s in skills
    )


def cards_points(match, seat):
    quality = match.view()["pitmasters"][seat]["quality"]
    return match.previews(None)["seats"][seat]["points"] - quality


def test_a_card_fits_exactly_when_it_may_be_taken():
    misfits = 0
    for match, seat in turns({"start_pits": 1}, "effect"):
        view, offers = match.view(), match.previews(seat)["offers"]
        for card in view["markets"].get(view["step"], []):
            assert offers[card]["fits"] == (f"{seat} take {card}" in match.legal_moves())
            misfits += not offers[card]["fits"]
    assert misfits


def test_untended_food_loses_what_was_previewed():
    match, _seat = position({"untended_penalty": 5}, round=2, due="worker")
    standings, held = match.previews(None)["seats"], match.view()["pitmasters"]
    lost = {e["seat"]: e["change"] for e in of_type(rest_to_appeal(match), "quality")}
    assert lost
    assert lost == {
        seat: standing["untended"]
        for seat, standing in enumerate(standings)
        if held[seat]["food"] and standing["untended"]
    }


@GAMES
def test_a_plate_scores_its_preview_less_clashes_within_the_risk(rules):
    match, _seat = position(rules | {"combo_appeal": 0}, due="plates")
    standings = match.previews(None)["seats"]
    drafts = [[f"{seat} plate {c}" for c in each["plate"]] for seat, each in enumerate(standings)]
    plates = [match.previews(seat, draft)["plate"] for seat, draft in enumerate(drafts)]
    hot = match.previews(None)["hot"]
    for seat, draft in enumerate(drafts):
        for move in [*draft, f"{seat} serve"]:
            match.play(move)
    for place, sheet in enumerate(match.view()["judging"]):
        plate, standing = plates[sheet["seat"]], standings[sheet["seat"]]
        assert plate["place"] == standing["place"] == place
        assert plate["sheet"]["total"] == standing["points"] + hot[place]
        kept = [line for line in sheet["lines"] if line["source"] not in ("clashes", "shield")]
        assert plate["sheet"]["lines"] == kept
        assert 0 <= plate["sheet"]["total"] - sheet["total"] <= plate["risk"]
        for card in sheet["plate"]:
            assert plate["worth"][card] == sum(x["points"] for x in kept if x["card"] == card)


def test_a_rival_whose_combos_could_carry_it_ahead_counts_towards_the_risk():
    hands = [main("A", "beef")], [main("B", "beef"), side("S", "beef+1")]
    game = holding(*hands, combo_appeal=1, hot_bonus=2)
    plate = game.match.previews(0, ["0 plate A"])["plate"]
    assert (plate["sheet"]["total"], plate["clashes"], plate["risk"]) == (4, 1, 3)
    assert game.serve("A", "B S").match.scores[0] == 1


def check_the_move_does_as_previewed(match, move):
    seat, words = int(move[0]), move[2:]
    previews = match.previews(seat)
    twin, events = after(match, move)
    if words.startswith("place") and len(faces := previews["placements"][words[6:]]) == 1:
        pushed = of_type(events, "to_appeal", why="pushed_out")
        assert faces[0]["pushes"] == (pushed[0]["die"] if pushed else None)
    if words != "appeal" and (outcome := previews["effects"].get(words)):
        own_work = list(takewhile(lambda e: not (ends_work(e) or ends_round(match, e)), events))
        assert (
            sum(e["change"] for e in of_type(own_work, "quality", seat=seat)) == outcome["quality"]
        )
        grown = of_type(own_work, "grew", die=match.view()["die"], cause="success")
        assert outcome["grows_to"] == (grown[0]["to"] if grown else None)
        assert outcome["fires"] == [event for event in own_work if event.get("skills")]
        if twin.to_move and not of_type(events, "round_ended") and own_work == events:
            assert cards_points(twin, seat) - cards_points(match, seat) == outcome["plate"]


@pytest.mark.parametrize("seed", range(40))
def test_under_any_options_and_cards_no_previews_promise_is_broken(seed):
    rng = random.Random(seed)
    match = random_match("bbqp", rng, combo_appeal=seed % 4, plate_mains=2 + seed % 2)
    while not match.is_choosing_in_secret:
        if not match.play_chance(rng):
            check_the_move_does_as_previewed(match, move := keen_move(match, rng))
            match.play(move)
    for _ in range(8):
        twin, promised = match.copy(), {}
        while not twin.is_over:
            move = keen_move(twin, rng)
            if move.endswith("serve"):
                promised[int(move[0])] = twin.previews(int(move[0]))["plate"]
            twin.play(move)
        for sheet in twin.view()["judging"]:
            plate = promised[sheet["seat"]]
            assert sheet["total"] >= plate["sheet"]["total"] - plate["risk"]
            clashes = (x["points"] for x in sheet["lines"] if x["source"] in ("clashes", "shield"))
            assert -sum(clashes) <= plate["clashes"]


def test_previews_tell_nothing_of_another_plate_and_change_nothing():
    match, _seat = position(IDEAS, due="plates")
    draft = match.legal_moves(0)[:1]
    before = [match.previews(0, draft), match.previews(None)]
    for seat in (1, 2, 3):
        for card in match.previews(None)["seats"][seat]["plate"]:
            match.play(f"{seat} plate {card}")
    view = match.view(0)
    assert [match.previews(0, draft), match.previews(None)] == before
    assert match.view(0) == view


def test_a_draft_that_is_not_legal_is_left_off_the_plate():
    match = holding([main("A"), main("B")], [main("C")], plate_mains=1).match
    draft = ["0 plate A", "0 plate B", "0 serve", "nonsense", *match.legal_moves(1)]
    assert match.previews(0, draft)["plate"]["sheet"]["plate"] == ["A"]
