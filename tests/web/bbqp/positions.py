"""Positions of BBQP for the table's tests, reached by seeded play."""

import random

from asobiba import Match, bot
from tests.games.bbqp.cookoff import Cookoff, skill
from tests.games.setups import keen_move, random_match

IDEAS = {
    "guts_die": 8,
    "priority": "total",
    "slots": [2, 3, 4, 3],
    "first_pick_good": 2,
    "quality_everywhere": True,
    "growth": "success",
    "hot_bonus": 2,
    "combo_appeal": 1,
}
BLIND = {"roll": "after", "guts_die": 6}
CROWDED = {"workers": [4, 4, 6, 6, 8, 12], "main_market": 6, "side_market": 8, "item_market": 0}
LONG_NAMES = [
    "Wolfeschlegelsteinhausen",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末",
    "Maximiliana von Habsburg",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
]


def positions(rules=None, *, seed=0, seats=4, level="normal"):
    """One match at every position, those where chance is due included. It is played in place."""
    match, rng, player = Match("bbqp", seats, rules), random.Random(seed), bot(level, seed)
    yield match
    while not match.is_over:
        if match.to_move:
            match.play(player.choose(match, match.to_move[0]))
        else:
            match.play(rng.choice(match.legal_moves()))
        yield match


def position(rules=None, *, seed=0, seats=4, **wanted):
    """The first position whose view has these fields, and the seat to move there (or seat 0)."""
    for tried in range(seed, seed + 20):
        for match in positions(rules, seed=tried, seats=seats):
            view = match.view()
            if all(view[key] == value for key, value in wanted.items()):
                return match, (match.to_move or [0])[0]
    raise AssertionError(f"no position has {wanted}")


def random_positions(seed):
    """Each position of a short game with random skills, and the move that is then played."""
    rng = random.Random(seed)
    fixed = {"rounds": 2, "workers": [4, 8, 12], "pitmasters": True, "start_pits": 3}
    match = random_match("bbqp", rng, **fixed, main_market=3, side_market=3, item_market=3)
    while not match.is_over:
        cooking = [move for move in match.legal_moves() if move.endswith(("main", "place pit"))]
        move = rng.choice(cooking) if cooking and rng.random() < 0.4 else keen_move(match, rng)
        yield match, move
        match.play(move)
    yield match, None


def chef(*skills, rival=None, cards=(), **rules):
    """Seat 0's pitmaster is Chef, with these skills. Seat 1's is Rival, with that one."""
    idle = [{"id": name, "kind": "pitmaster", "name_en": name, "text_en": "Hums."} for name in "AB"]
    first, *more = skills or [idle[0]]
    own = first | {"id": "Chef", "kind": "pitmaster", "name_en": "Chef"}
    other = (rival or idle[0]) | {"id": "Rival", "kind": "pitmaster", "name_en": "Rival"}
    return Cookoff(own, *more, other, idle[1], *cards, pitmasters=True, **rules)


def does(effect, amount="", **clauses):
    return skill("Chef", effect, amount, **clauses)
