"""Random options and card sets, from small edits of ours to ones that no designer would write."""

import random
from dataclasses import replace
from typing import Any

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, Area, Card, CardSet, Kind
from asobiba.games.bbqp.cards.skills import plain_skill, skill_cells
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.setup import rules_for

_EFFECTS = (
    *("die_bonus", "auto_tend", "appeal_each_round", "gain_appeal", "gain_good", "gain_pit"),
    *("upgrade_die", "reroll", "nudge", "extra_side", "suit_bonus", "variety_bonus"),
    *("matching_bonus", "clash_shield"),
)
_CHANGES: dict[str, tuple[object, ...]] = {
    "rounds": (1, 2, 3, 3, 4, 4, 6, 6, 7, 8),
    "main_market": (0, 1, 2, 2, 3, 3, 5, 6, 8),
    "side_market": (0, 1, 2, 2, 3, 3, 5, 6, 8),
    "item_market": (0, 1, 2, 2, 3, 3, 5, 6, 8),
    "start_pits": (0, 1, 1, 3, 4),
    "plate_mains": (1, 3, 3, 4),
    "plate_sides": (0, 1, 2, 4, 5, 20),
    "bad_up_to": (0, 1, 2, 2, 4, 5, 8),
    "untended_penalty": (0, 1, 1, 3, 4, 6, 9),
    "clash_penalty": (0, 2, 2, 3, 5, 9),
    "clash": ("card",),
    "combo": ("per_main",),
    "start_player": ("rotate",),
    "guts_die": (4, 6, 8, 12),
    "roll": ("after",),
    "priority": ("total",),
    "first_pick_good": (1, 2, 3),
    "quality_everywhere": (True,),
    "growth": ("success",),
    "hot_bonus": (1, 1, 2, 3, 5),
    "combo_appeal": (1, 2, 3, 5),
}


def random_rules(rng: random.Random, change: float) -> Rules:
    return rules_for(*random_setup(rng, change))


def random_setup(rng: random.Random, change: float) -> tuple[int, BbqpOptions, CardSet]:
    """A set-up in which each option has the chance `change` of not being the default."""
    seats = rng.choice((3, 4, 4, 4))
    options = _random_options(rng, seats, change)
    cards = rng.choice((_default_cards, _edited_cards, _edited_cards, _invented_cards))
    if options.rounds > 5:
        cards = _invented_cards
    return seats, options, cards(rng)


def _random_options(rng: random.Random, seats: int, change: float) -> BbqpOptions:
    chosen: dict[str, Any] = {
        key: rng.choice(values) for key, values in _CHANGES.items() if rng.random() < change
    }
    if rng.random() < 2 * change:
        count = rng.choice((1, 2, 3, 3, 4, 4, 5, 5, 6))
        chosen["workers"] = rng.choices((4, 6, 8, 12), (4, 4, 2, 1), k=count)
    if rng.random() < change or "bad_up_to" in chosen:
        chosen["good_from"] = chosen.get("bad_up_to", 3) + rng.randint(1, 5)
    if rng.random() < change:
        chosen["pit_cards"] = seats * chosen.get("start_pits", 2) + rng.choice((0, 1, 2, 4, 16))
    if rng.random() < change and "roll" not in chosen:
        chosen["slots"] = [rng.choice((1, 2, 2, 3, 3, 4, 4, 8)) for _ in range(4)]
    return BbqpOptions.parse(chosen, seats)


def _default_cards(_rng: random.Random) -> CardSet:
    return default_cards()


def _edited_cards(rng: random.Random) -> CardSet:
    """Ours, as a round of balancing might leave it."""

    def nudge() -> int:
        return rng.choice((-2, -1, -1, 0, 0, 0, 0, 0, 1, 1, 2)) + 4 * (rng.random() < 0.02)

    def edited(card: Card) -> Card:
        if card.kind == Kind.ITEM:
            cells = skill_cells(card.skills[0])
            amount = min(max(int(cells["amount"]) + nudge(), 1), 12)
            return replace(
                card, skills=(plain_skill(cells["effect"], amount, cells.get("target", "")),)
            )
        if card.kind == Kind.MAIN:
            return replace(card, points=card.points + nudge())
        combo = tuple((suit, bonus + int(nudge() / 2)) for suit, bonus in card.combo)
        return replace(card, points=card.points + int(nudge() / 2), combo=combo)

    return CardSet(tuple(map(edited, default_cards().cards)))


def _invented_cards(rng: random.Random) -> CardSet:
    names = [f"suit{number}" for number in range(rng.choice((1, 2, 3, 4, 4, 4, 5, 6, 9, 16)))]
    shares = [rng.uniform(0.2, 1) for _ in names]
    main_scale, side_scale, item_scale = rng.choices((0.5, 1, 1.5, 2.5), (2, 6, 2, 1), k=3)
    first, fall, grills = rng.uniform(3, 8), rng.choice((0, 0.5, 1, 1)), rng.uniform(0, 0.5)

    def points(mean: float, spread: float, scale: float) -> int:
        return min(max(round(rng.gauss(mean, spread) * scale), -20), 20)

    cards = [
        Card(
            f"M{number}-{each}",
            Kind.MAIN,
            pits=1,
            round=number + 1,
            suit=rng.choices(names, shares)[0],
            points=points(max(first - fall * number, 1), 1.2, main_scale),
        )
        for number in range(MAX_ROUNDS)
        for each in range(rng.choice((2, 4, 6, 6, 6, 8)))
    ]
    suits = CardSet(tuple(cards)).suits
    for number in range(rng.choice((0, 12, 30, 30, 30, 30, 40, 40))):
        listed = rng.sample(suits, min(rng.choice((0, 1, 1, 2, 2, 3)), len(suits)))
        cards.append(
            Card(
                f"S{number}",
                Kind.SIDE,
                points=points(0.3 if listed else 2, 0.8, side_scale),
                grill=(grill := rng.random() < grills),
                pits=int(grill),
                combo=tuple((suit, points(1.6, 1.3, side_scale)) for suit in listed),
            )
        )
    for number in range(rng.choice((0, 12, 30, 30, 30, 30, 40, 40))):
        effect = rng.choice((*_EFFECTS, "die_bonus", "die_bonus", "suit_bonus"))
        targets = {
            "die_bonus": Area(rng.randrange(Area.APPEAL)).name.lower(),
            "suit_bonus": rng.choice(suits),
        }
        mean = 4.5 if effect in ("auto_tend", "nudge") else 2
        amount = min(max(points(mean, mean / 2, item_scale), 1), 12)
        skill = plain_skill(effect, amount, targets.get(effect, ""))
        cards.append(Card(f"I{number}", Kind.ITEM, skills=(skill,)))
    return CardSet(tuple(cards))
