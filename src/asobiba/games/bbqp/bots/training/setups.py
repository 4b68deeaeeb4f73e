"""Random options and card sets, from small edits of ours to ones that no designer would write."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import (
    MAX_ROUNDS,
    Area,
    Card,
    CardSet,
    Condition,
    Count,
    Effect,
    Group,
    Kind,
    Limit,
    Measure,
    Moment,
    Skill,
    Whose,
)
from asobiba.games.bbqp.cards.skills import plain_skill, skill_cells
from asobiba.games.bbqp.cards.vocabulary import COUNTS, EFFECTS
from asobiba.games.bbqp.options import BbqpOptions

_EFFECTS = (
    *("die_bonus", "auto_tend", "appeal_each_round", "gain_appeal", "gain_good", "gain_pit"),
    *("upgrade_die", "reroll", "nudge", "extra_side", "suit_bonus", "variety_bonus"),
    *("matching_bonus", "clash_shield"),
)
_COOKOFF_SHARE = 0.2
_TAGS = ("spicy", "sweet")
_OFTEN = {Effect.POINTS: 8, Effect.GAIN_GOOD: 6, Effect.GAIN_APPEAL: 4}
_LARGE = {Measure.ROUND: 3, Measure.APPEAL: 4, Measure.PITS: 2, Measure.VALUE: 4, Measure.SIDES: 6}
"""The counts that are seldom 0 or 1, each with a usual value."""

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

FEATURE_OF = {
    "roll": "roll_after",
    "clash": "clash_per_card",
    "start_player": "rotates",
    "slots": "slots",
}
"""The options that can be learned on their own, each with the feature that tells of it."""


def setup_with(rng: random.Random, option: str) -> tuple[int, BbqpOptions, CardSet]:
    """Our cards or an edit of them, with this one option changed; or a cook-off that has it."""
    seats = rng.choice((3, 4, 4, 4))
    if option in COOKOFF.rules and rng.random() < _COOKOFF_SHARE:
        return seats, *_cookoff(rng, seats, 0)
    value = _random_slots(rng) if option == "slots" else rng.choice(_CHANGES[option])
    cards = rng.choice((_default_cards, _edited_cards))(rng)
    return seats, BbqpOptions.parse({option: value}, seats), cards


def _random_slots(rng: random.Random) -> list[int]:
    return [rng.choice((1, 2, 2, 3, 3, 4, 4, 8)) for _ in range(4)]


def random_setup(rng: random.Random, change: float) -> tuple[int, BbqpOptions, CardSet]:
    """A set-up in which each option has the chance `change` of not being the default."""
    seats = rng.choice((3, 4, 4, 4))
    if rng.random() < _COOKOFF_SHARE:
        return seats, *_cookoff(rng, seats, change)
    options = BbqpOptions.parse(_random_options(rng, seats, change), seats)
    make = rng.choice(
        (_default_cards, _default_cards, _default_cards, _edited_cards, _invented_cards)
    )
    cards = _invented_cards(rng) if options.rounds > 5 else make(rng)
    if rng.random() < 0.25:
        cards = _with_skills(rng, cards)
        options = options.model_copy(update={"pitmasters": rng.random() < 0.7})
    return seats, options, cards


def _cookoff(rng: random.Random, seats: int, change: float) -> tuple[BbqpOptions, CardSet]:
    """Mostly under its preset, or else under the final rules or changes to them."""
    chosen = dict(COOKOFF.rules)
    if change:
        chosen = _random_options(rng, seats, change) | {"pitmasters": rng.random() < 0.7}
        chosen.pop("rounds", None)
    return BbqpOptions.parse(chosen, seats), COOKOFF.cards


def _random_options(rng: random.Random, seats: int, change: float) -> dict[str, Any]:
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
        chosen["slots"] = _random_slots(rng)
    return chosen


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


def _with_skills(rng: random.Random, cards: CardSet) -> CardSet:
    """Tags, pitmasters, and new skills on most items and on some dishes."""
    pitmasters = [Card(f"P{number}", Kind.PITMASTER) for number in range(8)]
    share = {Kind.MAIN: rng.uniform(0, 0.4), Kind.SIDE: rng.uniform(0, 0.5), Kind.ITEM: 0.7}
    groups = [Group("tag", tag) for tag in _TAGS] + [
        Group("suit", suit) for suit in cards.suits[:4]
    ]
    groups += [Group("kind", kind) for kind in ("main", "side", "item")]

    def dressed(card: Card) -> Card:
        card = replace(card, tags=tuple(tag for tag in _TAGS if rng.random() < 0.15))
        if card.kind == Kind.MAIN and rng.random() < 0.08:
            card = replace(card, pits=rng.choice((0, 2)))
        if rng.random() >= share.get(card.kind, 1):
            return card
        points = card.points - (card.kind == Kind.MAIN)
        return replace(card, points=points, skills=_random_skills(rng, groups))

    return CardSet(tuple(map(dressed, [*cards.cards, *pitmasters])))


def _random_skills(rng: random.Random, groups: Sequence[Group]) -> tuple[Skill, ...]:
    """One skill, or two, of about the size that a designer would give them."""
    terms = [term for term in EFFECTS.values() if not term.is_short]
    term = rng.choices(terms, [_OFTEN.get(each.effect, 1) for each in terms])[0]
    when = rng.choice(term.moments)
    skill = Skill(term.effect, when, amount=rng.choice((1, 1, 2, 2, 3)) if term.amounts else 0)
    if term.effect in (Effect.SET_DIE, Effect.AUTO_TEND):
        skill = replace(skill, amount=rng.randint(3, 8))
    if term.target == "area":
        skill = replace(skill, area=Area(rng.randrange(Area.APPEAL)))
    elif term.target == "rivals" and rng.random() < 0.2:
        skill = replace(skill, amount=rng.choice((-1, -1, -2, 1)), for_rivals=True)
    if term.takes_per and rng.random() < (0.5 if term.takes_ladder else 0.15):
        count = _random_count(rng, when, groups)
        divisor = rng.choice((2, 3, 4)) if count.measure in _LARGE else 1
        skill = replace(skill, per=count, divisor=divisor, amount=1 if skill.amount > 0 else -1)
        if term.takes_ladder and rng.random() < 0.3:
            skill = replace(skill, ladder=rng.choice(((1, 3, 6), (0, 4), (1, 4, 9), (4, 2, 1))))
    repeats = when not in (Moment.TAKE, Moment.JUDGING, Moment.ALWAYS)
    if rng.random() < (0.7 if repeats or term.takes_ladder else 0.15):
        count = _random_count(rng, when, groups)
        usual = _LARGE.get(count.measure, 1) * (count.whose != Whose.LEAD)
        number = usual + rng.choice((0, 0, 1)) * (
            count.measure not in (Measure.PLACED, Measure.TAKEN)
        )
        condition = Condition(count, rng.choice((">=", ">=", ">=", "<=", "=")), number)
        skill = replace(skill, conditions=(condition,))
    if when == Moment.USE or (repeats and (not skill.conditions or rng.random() < 0.6)):
        skill = replace(
            skill, limit=rng.choice((Limit(1, "round"), Limit(rng.randint(1, 3), "game")))
        )
    if rng.random() > 0.2:
        return (skill,)
    cost = Skill(
        rng.choice((Effect.GAIN_APPEAL, Effect.GAIN_GOOD)), Moment.TAKE, -rng.randint(1, 2)
    )
    return skill, replace(cost, when=when) if when == Moment.USE else cost


def _random_count(rng: random.Random, when: Moment, groups: Sequence[Group]) -> Count:
    measures = [measure for measure, term in COUNTS.items() if when in term.moments]
    is_general = [len(COUNTS[measure].moments) == len(Moment) for measure in measures]
    measure = rng.choices(measures, [1 if general else 4 for general in is_general])[0]
    term = COUNTS[measure]
    return Count(
        measure,
        whose=rng.choices(list(Whose), (8, 1, 1))[0] if term.takes_prefix else Whose.OWN,
        cards=rng.choice(groups) if term.of == "cards" else None,
        area=rng.choice(list(Area)) if term.of == "area" else None,
    )
