"""What holds of every match of every game, checked over seeded random options and moves."""

import json
import random
from collections import Counter

import pytest
from pydantic import TypeAdapter

from asobiba import IllegalMove, Match
from asobiba.games import GAME_IDS
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.view import BbqpView
from asobiba.games.jack.shown.events import JackEvent
from asobiba.games.jack.shown.view import JackView
from tests.games.setups import random_match

SHAPES = {
    "jack": TypeAdapter(tuple[JackView, list[JackEvent]]),
    "bbqp": TypeAdapter(tuple[BbqpView, list[BbqpEvent]]),
}


def conserves_jack(match):
    view, rules = match.view(), match.rules
    if rules["mode"] == "chips":
        assert sum(match.scores) == match.seats * rules["chips"]
    hands = [hand["cards"] for hand in view["round"]["hands"]]
    shown = [card for hand in hands for card in hand]
    assert len(shown) == len(set(shown))
    pile = 42 + 4 * rules["kings"] - 2 * rules["start_five"] - 2 * rules["start_nine"]
    out = sum(len(hand[1:]) for hand in hands) + view["face_down"] + view["round"]["jokers"]
    assert view["pile"] + out == pile + rules["jokers"]


def conserves_bbqp(match):
    view = match.view()
    seats = view["pitmasters"]
    assert view["stock"] + sum(seat["pits"] for seat in seats) == match.rules["pit_cards"]
    for seat in seats:
        filled = sum(match.cards.by_id[card].pits for card in seat["food"])
        assert 0 <= seat["empty_pits"] == seat["pits"] - filled
        assert seat["appeal"] >= 0
    cards = [card for seat in seats for kind in ("mains", "sides", "items") for card in seat[kind]]
    cards += [card for market in view["markets"].values() for card in market]
    assert len(cards) == len(set(cards))
    placed = [die["die"] for seat in seats for die in seat["workers"] if die["area"]]
    assert sorted(die for dice in view["areas"].values() for die in dice) == sorted(placed)


def adds_up_jack(match):
    gains = Counter()
    for event in match.events():
        if "gain" in event:
            gains[event.get("seat", event.get("boss"))] += event["gain"]
    start = match.rules["chips"] if match.rules["mode"] == "chips" else 0
    assert [start + gains[seat] for seat in range(match.seats)] == match.scores


def adds_up_bbqp(match):
    view, events = match.view(), match.events()
    for sheet in view["judging"]:
        seat = sheet["seat"]
        assert sum(line["points"] for line in sheet["lines"]) == match.scores[seat]
        for kind in ("quality", "appeal"):
            changes = [e["change"] for e in events if e["type"] == kind and e["seat"] == seat]
            assert sum(changes) == view["pitmasters"][seat][kind]
    turned_up = [event["card"] for event in events if event["type"] == "turned_up"]
    assert len(turned_up) == len(set(turned_up))


CONSERVES = {"jack": conserves_jack, "bbqp": conserves_bbqp}
ADDS_UP = {"jack": adds_up_jack, "bbqp": adds_up_bbqp}


def all_that_is_known(match, seat):
    return match.view(seat), match.events(seat), seat is None or match.legal_moves(seat)


def after(match, move):
    twin = match.copy()
    twin.play(move)
    return twin


def check_a_swapped_secret_shows_to_nobody(match, move, rng):
    mover, verb = move.split()[:2]
    played = after(match, move)
    if verb in ("start", "plate") and played.view()["phase"] in ("picking", "plating"):
        secrets = [m for m in match.legal_moves(int(mover)) if m.split()[1] == verb]
    elif not match.view().get("face_down", True) and played.view()["face_down"]:
        secrets = [m for m in match.legal_moves() if m != "chance JOKER"]
    else:
        return
    swapped = after(match, rng.choice(secrets))
    assert swapped.record(public=True) == played.record(public=True)
    for seat in [None, *range(match.seats)]:
        if str(seat) != mover:
            assert all_that_is_known(swapped, seat) == all_that_is_known(played, seat)


def check_a_refusal_changes_nothing(match, move):
    before = bytes(match._game.state), match.record(), match.events()
    with pytest.raises(IllegalMove, match="is not allowed"):
        match.play(move)
    assert (bytes(match._game.state), match.record(), match.events()) == before


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("game", GAME_IDS)
def test_a_random_match_keeps_every_promise(game, seed):
    rng = random.Random(seed)
    match = random_match(game, rng)
    seen = []
    while legal := match.legal_moves():
        assert len(legal) == len(set(legal))
        assert len(seen) < 20_000
        if seen and rng.random() < 0.1 and (stale := rng.choice(seen)) not in legal:
            check_a_refusal_changes_nothing(match, stale)
        seen.append(move := rng.choice(legal))
        check_a_swapped_secret_shows_to_nobody(match, move, rng)
        match.play(move)
        CONSERVES[game](match)

    assert match.is_over
    assert {match.scores[seat] for seat in match.winners} == {max(match.scores)}
    ADDS_UP[game](match)
    known = match.view(0), match.events(0)
    assert SHAPES[game].validate_json(json.dumps(known), strict=True) == known
    again = Match.from_record(json.loads(json.dumps(match.record())))
    assert again.record() == match.record()
    assert all_that_is_known(again, 0) == all_that_is_known(match, 0)
