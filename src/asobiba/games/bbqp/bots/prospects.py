"""The plate that a seat would serve today, and how it may yet turn out."""

from statistics import fmean
from typing import Annotated

from asobiba.core.jit import large_rule, rule
from asobiba.core.rng import Rng
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.gains import Gains
from asobiba.games.bbqp.bots.race import Heading, Race, chance_ahead, read_heading
from asobiba.games.bbqp.bots.yields import Yields, add_gains_to_come, yield_of
from asobiba.games.bbqp.cards.model import (
    MAX_PRODUCT,
    MAX_ROUNDS,
    MAX_SUITS,
    Area,
    CardSet,
    Kind,
    Measure,
    Moment,
)
from asobiba.games.bbqp.rules.facts import SIDE_DECK, CardBits, Market, Rules, has, toggle
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import (
    Guess,
    complete_plate,
    room_for_mains,
    room_for_sides,
)
from asobiba.games.bbqp.rules.scoring import score_cards
from asobiba.games.bbqp.rules.state import (
    MAX_HELD,
    Phase,
    Plate,
    State,
    mains_of,
    place_of,
    put_on_or_off,
)


class Plan(Struct):
    plate: Plate
    worth: float
    """The plate's points, less the clashes to be expected."""
    ahead: float
    """How many rivals are likely to be judged later."""
    race: Race
    guess: Guess
    to_come: Gains
    """What the seat's skills have yet to bring in play."""


class Supply(Struct):
    """What the decks hold, and what those cards tend to bring."""

    share: Annotated[Array[float], MAX_SUITS]
    """Of all mains."""
    affinity: Annotated[Array[float], MAX_SUITS]
    """The bonus that the average side pays."""
    side_points: float
    main_points: Annotated[Array[float], MAX_ROUNDS + 1]
    """The average of each deck."""
    later_mains: Annotated[Array[float], MAX_ROUNDS + 1]
    """The average of each deck and those after it."""
    sample: Annotated[Array[int], MAX_SUITS]
    """A main of each suit."""
    counted: CardBits
    """The cards that some skill counts in a seat's hand."""
    yields: Yields


class Prospects(Struct):
    """How a seat's plate may yet turn out."""

    pull: Annotated[Array[float], MAX_SUITS]
    """What its sides and skills would pay for one more main of each suit."""
    coming: Annotated[Array[float], MAX_SUITS]
    """How many more mains of each suit it can be expected to serve."""
    lean: Annotated[Array[float], MAX_SUITS]
    """How many times a combo with each suit can be expected to pay."""
    skill_points: float
    shield: float
    """What its judging skills come to, on the planned plate."""
    bar: float
    """What a new side must beat."""
    sides: Annotated[Array[float], MAX_HELD]
    """What each side can be expected to score, highest first."""


class _Suits(Struct):
    """The chance that a seat serves each suit."""

    chances: Annotated[Array[float], MAX_SUITS]


@rule
def rounds_left(state: State, rules: Rules) -> int:
    """This one included."""
    return rules.rounds - state.round + (state.phase != Phase.PLATING)


@rule
def plan_plate(
    state: State, rules: Rules, seat: int, supply: Supply, noise: float, rng: Rng, plan: Plan
) -> None:
    """Find the best plate that includes what is already on the seat's."""
    clear(plan)
    add_gains_to_come(state, rules, supply.yields, seat, plan.to_come)
    _size_up_rivals(state, rules, seat, supply, plan)
    copy_into(plan.plate, state.holdings[seat].plate)
    plan.guess.doubt, plan.guess.rng.state = noise, rng.state
    plan.worth = complete_plate(state, rules, seat, plan.guess, plan.plate, True)
    rng.state = plan.guess.rng.state


@rule
def _size_up_rivals(state: State, rules: Rules, seat: int, supply: Supply, plan: Plan) -> None:
    heading, theirs, own_suits, their_suits = Heading(), Gains(), _Suits(), _Suits()
    read_heading(state, rules, heading)
    _guess_suits(state, rules, seat, supply, own_suits)
    appeal = state.holdings[seat].appeal + heading.appeal[seat]
    appeal += plan.to_come.appeal - plan.to_come.rivals_appeal
    for other in range(rules.seats):
        if other == seat:
            continue
        clear(theirs)
        add_gains_to_come(state, rules, supply.yields, other, theirs)
        rivalry = plan.race.rivalries[other]
        rivalry.lead = 0.5 if place_of(state, rules, seat) < place_of(state, rules, other) else -0.5
        rivalry.lead += appeal - state.holdings[other].appeal - heading.appeal[other]
        rivalry.lead -= theirs.appeal - theirs.rivals_appeal
        rivalry.doubt = heading.doubt[seat] + heading.doubt[other] + rules.ideas.combo_appeal**2
        rivalry.stake = rules.ideas.hot_bonus
        ahead = chance_ahead(rivalry, 0.0)
        plan.ahead += ahead
        _guess_suits(state, rules, other, supply, their_suits)
        for suit in range(rules.suit_count):
            cost = rules.clash_penalty * their_suits.chances[suit]
            plan.guess.risk[suit] += (1 - ahead) * cost
            plan.guess.spite[suit] += ahead * cost / (rules.seats - 1)
            rivalry.stake += cost * own_suits.chances[suit]


@rule
def _guess_suits(state: State, rules: Rules, seat: int, supply: Supply, suits: _Suits) -> None:
    mains = state.holdings[seat].mains
    to_come = max(rules.plate_mains - mains.count, 0) * _may_take_mains(state, rules)
    for suit in range(rules.suit_count):
        suits.chances[suit] = min(to_come * supply.share[suit], 0.8)
    served = rules.plate_mains / max(mains.count, rules.plate_mains)
    for index in range(mains.count):
        suits.chances[rules.cards[mains.cards[index]].suit] = served


@rule
def _may_take_mains(state: State, rules: Rules) -> bool:
    is_before = state.phase <= Phase.PLACING or state.step <= Area.MAIN
    return state.round < rules.rounds or is_before


def read_supply(rules: Rules, cards: CardSet, supply: Supply) -> None:
    """All but the yields."""
    counts = [count for card in cards.cards for skill in card.skills for count in skill.counts]
    groups = {count.cards for count in counts if count.measure == Measure.HELD and count.cards}
    counts_pits = any(count.measure == Measure.EMPTY_PITS for count in counts)
    for number, each in enumerate(cards.cards):
        if (counts_pits and each.pits) or any(each in group for group in groups):
            toggle(supply.counted, number)
        if each.kind == Kind.MAIN:
            supply.sample[rules.cards[number].suit] = number
    for number in range(rules.rounds):
        deck = rules.decks[number]
        part = 1 / deck.count
        for index in range(deck.count):
            card = rules.cards[deck.cards[index]]
            supply.share[card.suit] += part / rules.rounds
            supply.main_points[number] += card.points * part
    for number in range(rules.rounds):
        supply.later_mains[number] = fmean(supply.main_points[number : rules.rounds])
    deck = rules.decks[SIDE_DECK]
    part = 1 / max(deck.count, 1)
    for index in range(deck.count):
        card = rules.cards[deck.cards[index]]
        supply.side_points += card.points * part
        for combo in card.combos[: card.combo_count]:
            supply.affinity[combo.suit] += max(combo.bonus, 0) * part


@rule
def side_expected(rules: Rules, supply: Supply, prospects: Prospects, side: int) -> float:
    card = rules.cards[side]
    worth = float(card.points)
    if card.skill_count:
        worth += yield_of(rules, supply.yields, side).points
    for index in range(card.combo_count):
        worth += card.combos[index].bonus * prospects.lean[card.combos[index].suit]
    return worth


@rule
def read_prospects(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, prospects: Prospects
) -> None:
    clear(prospects)
    held = state.holdings[seat]
    _read_pull(state, rules, seat, supply, plan, prospects)
    _read_leanings(state, rules, seat, supply, plan, prospects)
    for index in range(held.sides.count):
        worth = max(side_expected(rules, supply, prospects, held.sides.cards[index]), 0.0)
        place = index
        while place > 0 and prospects.sides[place - 1] < worth:
            prospects.sides[place] = prospects.sides[place - 1]
            place -= 1
        prospects.sides[place] = worth
    room = min(room_for_sides(state, rules, seat), MAX_HELD - 1)
    prospects.bar = prospects.sides[room - 1] if room else 1e3


@rule
def _read_pull(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, prospects: Prospects
) -> None:
    held = state.holdings[seat]
    for index in range(held.sides.count):
        card = rules.cards[held.sides.cards[index]]
        for each in range(card.combo_count):
            combo = card.combos[each]
            if rules.combo_per_main or not mains_of(plan.plate.suits, combo.suit):
                prospects.pull[combo.suit] += combo.bonus
    if held.moments >> Moment.JUDGING.value & 1:
        plate = Plate()
        copy_into(plate, plan.plate)
        prospects.skill_points, prospects.shield = _skills_on(state, rules, seat, plate)
        for suit in range(rules.suit_count):
            copy_into(plate, plan.plate)
            if not has(plate.cards, supply.sample[suit]):
                put_on_or_off(rules, plate, supply.sample[suit])
                points, _shield = _skills_on(state, rules, seat, plate)
                prospects.pull[suit] += points - prospects.skill_points


@large_rule
def _skills_on(state: State, rules: Rules, seat: int, plate: Plate) -> tuple[int, int]:
    _food, _combos, points, shield = score_cards(state, rules, Log(), seat, plate, MAX_PRODUCT)
    return points, shield


@rule
def _read_leanings(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, prospects: Prospects
) -> None:
    """A seat goes for the suits that are on offer, and the more so the more its cards pull."""
    later = rules.rounds - state.round + (state.phase == Phase.MARKETS)
    market = state.markets[Market.MAIN]
    if state.phase == Phase.PLACING or state.step <= Area.MAIN:
        for index in range(market.count):
            prospects.coming[rules.cards[market.cards[index]].suit] += 1 / market.count
    total = 1e-9
    for suit in range(rules.suit_count):
        prospects.coming[suit] += later * supply.share[suit]
        prospects.coming[suit] *= 1 + max(prospects.pull[suit], 0.0) / 2
        total += prospects.coming[suit]
    open_mains = max(room_for_mains(state, rules, seat) - plan.plate.mains, 0)
    scale = (0.8 * open_mains + 0.1) * (rules.market_sizes[Market.MAIN] > 0) / total
    for suit in range(rules.suit_count):
        prospects.coming[suit] *= scale
        held = mains_of(plan.plate.suits, suit)
        if rules.combo_per_main:
            prospects.lean[suit] = held + prospects.coming[suit]
        else:
            prospects.lean[suit] = 1.0 if held else min(prospects.coming[suit], 0.9)
