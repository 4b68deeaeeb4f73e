"""Random set-ups of both games, for property tests."""

import random

from asobiba import InvalidSetup, Match
from asobiba.games import game_class
from asobiba.games.bbqp.cards.model import ItemEffect
from tests.games.bbqp.cookoff import item, main, side

LONG = {"rounds": 4, "target_wins": 3}
"""Options kept small, so that a match is quick."""


def random_match(game, rng: random.Random, **fixed):
    kind = game_class(game)
    while True:
        options = kind.options_model.described().values()
        rules = {
            o.key: random_value(o, rng) for o in options if o.key in LONG or rng.random() < 0.4
        }
        cards = random_cards(rng) if game == "bbqp" else None
        seats = 2 if rules.get("mode") == "duel" else rng.choice(kind.seat_counts)
        try:
            return Match(game, seats, rules | fixed, cards)
        except InvalidSetup:  # options that do not go together
            continue


def random_value(option, rng):
    def one():
        high = LONG.get(option.key, option.high)
        return rng.choice(option.choices or range(option.low, high + 1, option.step))

    if option.kind == "list":
        return [one() for _ in range(rng.randint(option.shortest, option.longest))]
    return rng.random() < 0.5 if option.kind == "flag" else one()


def random_cards(rng):
    suits = ["beef", "pork", "chicken", "gator"]
    mains = [main(f"M{n}", suits[n % 4], rng.randint(-2, 7), n % 5 + 1) for n in range(20)]
    sides = [
        side(
            f"S{n}",
            " ".join(f"{suit}{rng.choice([-1, 1, 3]):+}" for suit in rng.sample(suits, n % 3)),
            rng.randint(-1, 2),
            rng.choice(["", "", "yes"]),
        )
        for n in range(rng.randint(0, 20))
    ]
    targets = {
        ItemEffect.DIE_BONUS: ["stock", "main", "side", "item", "pit"],
        ItemEffect.SUIT_BONUS: suits,
    }
    items = [
        item(f"I{n}", effect.name.lower(), rng.randint(1, 7), rng.choice(targets.get(effect, [""])))
        for n, effect in enumerate(rng.choices(list(ItemEffect), k=rng.randint(0, 20)))
    ]
    return mains + sides + items
