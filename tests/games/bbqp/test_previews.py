"""A preview's numbers are what then happens."""

import pytest

from tests.web.bbqp.positions import BLIND, IDEAS, position, positions

GAMES = pytest.mark.parametrize(
    "rules", [{}, IDEAS, BLIND, {"clash": "card", "combo": "per_main", "start_player": "rotate"}]
)


def turns(rules, due, seeds=(1, 2)):
    for seed in seeds:
        for match in positions(rules, seed=seed, level="random"):
            if match.view()["due"] == due:
                yield match, match.to_move[0]


def after(match, *moves):
    """The match after these moves, and the events that they caused."""
    twin, known = match.copy(), len(match.events())
    for move in moves:
        twin.play(move)
    return twin, twin.events(since=known)


def of_type(events, kind, **fields):
    return [e for e in events if e["type"] == kind and fields.items() <= e.items()]


def rest_to_appeal(match):
    """Play the round out with no further die in the queues, and nothing taken."""
    round_now, known = match.view()["round"], len(match.events())
    while match.view()["round"] == round_now and match.view()["phase"] != "plating":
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
    match, _seat = position({"plate_mains": 1}, due="plates")
    mains = [held["mains"] for held in match.view()["pitmasters"]]
    seat = max(range(4), key=lambda each: len(mains[each]))
    first, second, *_rest = mains[seat]
    draft = [f"{seat} plate {first}", f"{seat} plate {second}", f"{seat} serve", "nonsense"]
    draft += match.legal_moves((seat + 1) % 4)
    assert match.previews(seat, draft)["plate"]["sheet"]["plate"] == [first]
