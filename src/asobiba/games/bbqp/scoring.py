"""What each card on a plate is worth, and the best plate that a seat can make.

A plate's suits are one number, a *tally*, in which each suit has four bits for its count.
"""

from asobiba.core.jit import compiled, rule
from asobiba.games.bbqp.cards.model import Effect
from asobiba.games.bbqp.state import Pitmaster, Rules


@rule
def is_on(chosen: int, index: int) -> bool:
    return chosen >> index & 1 == 1


@rule
def how_many(chosen: int) -> int:
    count = 0
    while chosen:
        chosen &= chosen - 1
        count += 1
    return count


@rule
def one_of(suit: int) -> int:
    """The tally of one main. Tallies add."""
    return 1 << 4 * suit


@rule
def mains_of(tally: int, suit: int) -> int:
    return tally >> 4 * suit & 15


@rule
def tally_of(rules: Rules, pitmaster: Pitmaster, mains: int) -> int:
    tally = 0
    for index in range(pitmaster.mains.count):
        if is_on(mains, index):
            tally += one_of(rules.cards[pitmaster.mains.cards[index]].suit)
    return tally


@rule
def combo_points(rules: Rules, side: int, tally: int) -> int:
    card = rules.cards[side]
    points = 0
    for index in range(card.combo_count):
        mains = mains_of(tally, card.combos[index].suit)
        points += card.combos[index].bonus * (mains if rules.combo_per_main else min(mains, 1))
    return points


@rule
def item_points(rules: Rules, item: int, tally: int) -> int:
    card = rules.cards[item]
    if card.effect == Effect.SUIT_BONUS:
        return card.amount * mains_of(tally, card.target)
    if card.effect != Effect.VARIETY_BONUS and card.effect != Effect.MATCHING_BONUS:
        return 0
    suits = most = 0
    for suit in range(rules.suit_count):
        suits += mains_of(tally, suit) > 0
        most = max(most, mains_of(tally, suit))
    return card.amount if (suits if card.effect == Effect.VARIETY_BONUS else most) >= 2 else 0


@rule
def clash_points(rules: Rules, tally: int, earlier: int) -> int:
    """What one plate judged earlier costs this one."""
    clashes = 0
    for suit in range(rules.suit_count):
        if mains_of(earlier, suit) > 0:
            mains = mains_of(tally, suit)
            clashes += mains if rules.clash_per_card else min(mains, 1)
    return clashes * rules.clash_penalty


@rule
def room_for_sides(rules: Rules, pitmaster: Pitmaster) -> int:
    return rules.plate_sides + pitmaster.extra_sides


@rule
def next_choice(chosen: int, most: int) -> int:
    """The next set after `chosen` with at most `most` members, to go through them all from 0."""
    chosen += 1
    while how_many(chosen) > most:
        chosen += chosen & -chosen
    return chosen


@rule
def best_with(rules: Rules, pitmaster: Pitmaster, mains: int) -> tuple[int, int]:
    """The most that cards can score around these mains, and the sides that do it."""
    tally = tally_of(rules, pitmaster, mains)
    points = sides = 0
    for index in range(pitmaster.mains.count):
        if is_on(mains, index):
            points += rules.cards[pitmaster.mains.cards[index]].points
    for index in range(pitmaster.items.count):
        points += item_points(rules, pitmaster.items.cards[index], tally)
    for _ in range(min(room_for_sides(rules, pitmaster), pitmaster.sides.count)):
        best = best_index = 0
        for index in range(pitmaster.sides.count):
            side = pitmaster.sides.cards[index]
            worth = rules.cards[side].points + combo_points(rules, side, tally)
            if worth > best and not is_on(sides, index):
                best, best_index = worth, index
        if best == 0:
            break
        points += best
        sides |= 1 << best_index
    return points, sides


@compiled
def best_plate(rules: Rules, pitmaster: Pitmaster) -> tuple[int, int, int]:
    """The points, mains and sides of the plate whose cards score most, clashes aside."""
    best = best_mains = best_sides = mains = 0
    while mains < 1 << pitmaster.mains.count:
        points, sides = best_with(rules, pitmaster, mains)
        if mains == 0 or points >= best:
            best, best_mains, best_sides = points, mains, sides
        mains = next_choice(mains, rules.plate_mains)
    return best, best_mains, best_sides
