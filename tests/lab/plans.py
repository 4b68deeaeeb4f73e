"""Short ways to make what the lab's tests play."""

from dataclasses import replace

from asobiba import Match
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.lab.plan import Plan, Setup


def setup(game, seats=None, cards=None, **rules):
    return Setup.of(Match(game, seats, rules, cards))


def plan(game, bots="random", games=200, seed=1, **table):
    return Plan(setup(game, **table), tuple(bots.split(",")), games, seed)


def figures(result):
    """A playtest less its clock time, which is all that may differ between two runs."""
    return replace(result, seconds=0)


def edited(**changes):
    """The default cards, with fields changed by id."""
    return CardSet(tuple(replace(c, **changes.get(c.id, {})) for c in default_cards().cards))
