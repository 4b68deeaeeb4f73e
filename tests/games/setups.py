"""Random set-ups of both games, for property tests."""

import random

from asobiba import InvalidSetup, Match
from asobiba.games import game_class
from tests.games.bbqp.cookoff import item, main, side
from tests.games.bbqp.random_skills import random_skills

SUITS = ["beef", "pork", "chicken", "gator"]
TAGS = ["spicy", "sweet", "smoky"]
PLAIN_EFFECTS = (
    *("die_bonus", "auto_tend", "appeal_each_round", "gain_appeal", "gain_good", "gain_pit"),
    *("upgrade_die", "reroll", "nudge", "extra_side", "suit_bonus", "variety_bonus"),
    *("matching_bonus", "clash_shield"),
)
LONG = {"rounds": 4, "target_wins": 3}
"""Options kept small, so that a match is quick."""


def random_match(game, rng: random.Random, *, plain=False, **fixed):
    kind = game_class(game)
    while True:
        options = kind.options_model.described().values()
        rules = {
            o.key: random_value(o, rng) for o in options if o.key in LONG or rng.random() < 0.4
        }
        cards = (plain_cards if plain else random_cards)(rng) if game == "bbqp" else None
        seats = 2 if rules.get("mode") == "duel" else rng.choice(kind.seat_counts)
        try:
            return Match(game, seats, rules | fixed, cards)
        except InvalidSetup:  # options that do not go together
            continue


def keen_move(match, rng):
    """A random move, but seldom one that takes or serves less, so that plates are full."""
    legal = match.legal_moves()
    keen = [move for move in legal if not move.endswith(("appeal", "serve", "stock"))]
    return rng.choice(keen if keen and rng.random() < 0.85 else legal)


def random_value(option, rng):
    def one():
        high = LONG.get(option.key, option.high)
        return rng.choice(option.choices or range(option.low, high + 1, option.step))

    if option.kind == "list":
        return [one() for _ in range(rng.randint(option.shortest, option.longest))]
    return rng.random() < 0.5 if option.kind == "flag" else one()


def random_cards(rng):
    """A set with skills on every kind of card, copies, tags, pits, pitmasters and paper cards."""
    cards = [row for row in plain_cards(rng) if row["kind"] != "item"]
    for kind, count in ("item", rng.randint(0, 16)), ("pitmaster", rng.randint(6, 8)):
        names = (f"{kind[0].upper()}{n}" for n in range(count))
        cards += [{"id": name, "kind": kind, "name_en": name} for name in names]
    for place, card in enumerate(cards):
        is_needed = place < 5 or card["kind"] == "pitmaster"  # a main a round, a pitmaster a seat
        if rng.random() < 0.25:
            card["copies"] = str(rng.randint(int(is_needed), 3))
        if rng.random() < 0.3:
            card["tags"] = " ".join(rng.sample(TAGS, rng.randint(1, 2)))
        if card["kind"] in ("main", "side") and rng.random() < 0.2:
            card["pits"] = str(rng.choice([0, 0, 1, 2, 2, 4]))
    tags = sorted({tag for card in cards for tag in card.get("tags", "").split()})
    words = ["main", "side", "item", "pitmaster", *SUITS, *tags]
    rows, later = [], []
    for card in cards:
        counts = (
            [0, 0, 0, 1, 1, 2] if card["kind"] in ("main", "side") else [0, 1, 1, 1, 2, 2, 3, 4]
        )
        named = [*words, card["id"], rng.choice(cards)["id"]]
        first, *more = random_skills(rng, rng.choice(counts), SUITS, named) or [{}]
        if rng.random() < 0.1 or (not first and card["kind"] in ("item", "pitmaster")):
            card["text_en"] = "In the designer's own words."
        rows.append(card | first)
        skill_rows = [{"id": card["id"], "kind": "skill"} | cells for cells in more]
        (rows if rng.random() < 0.8 else later).extend(skill_rows)
    return rows + later


def plain_cards(rng):
    """A set in which only items have skills: one each, with no `skill_` column."""
    mains = [main(f"M{n}", SUITS[n % 4], rng.randint(-2, 7), n % 5 + 1) for n in range(20)]
    sides = [
        side(
            f"S{n}",
            " ".join(f"{suit}{rng.choice([-1, 1, 3]):+}" for suit in rng.sample(SUITS, n % 3)),
            rng.randint(-1, 2),
            rng.choice(["", "", "yes"]),
        )
        for n in range(rng.randint(0, 20))
    ]
    targets = {"die_bonus": ["stock", "main", "side", "item", "pit"], "suit_bonus": SUITS}
    items = [
        item(f"I{n}", effect, rng.randint(1, 7), rng.choice(targets.get(effect, [""])))
        for n, effect in enumerate(rng.choices(PLAIN_EFFECTS, k=rng.randint(0, 20)))
    ]
    return mains + sides + items
