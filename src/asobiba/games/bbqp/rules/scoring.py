"""What a plate scores. Judging, previews, the search for a plate and the bots all come here.

Each function that takes a log writes a line for each thing that scores: the plate's score sheet.
"""

from asobiba.core.jit import rule
from asobiba.core.moves import NOBODY
from asobiba.games.bbqp.cards.model import Effect, Moment
from asobiba.games.bbqp.rules.facts import NO_CARD, Rules, SkillFacts, has, next_card
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.skills.counts import amount_of, holds
from asobiba.games.bbqp.rules.state import Plate, Source, State, mains_of


@rule
def score_plate(state: State, rules: Rules, log: Log, seat: int) -> None:
    """Fill in a seat's score, once every seat has its place in the judging."""
    held = state.holdings[seat]
    plate, score = held.plate, held.score
    lost = 0
    for place in range(score.place):
        earlier = judged_at(state, rules, place)
        clashes = clash_points(rules, plate.suits, state.holdings[earlier].plate.suits)
        note(log, Happening.SCORED, earlier, amount=-clashes, cause=Source.CLASHES)
        lost += clashes
    food, combos, skills, shield = score_cards(state, rules, log, seat, plate, lost)
    parts = score.parts
    parts[Source.FOOD], parts[Source.COMBOS], parts[Source.ITEMS] = food, combos, skills
    parts[Source.QUALITY] = held.quality
    parts[Source.CLASHES], parts[Source.SHIELD] = -lost, shield
    parts[Source.HOT] = hot_points(rules, score.place)
    for source in (Source.QUALITY, Source.HOT):
        note(log, Happening.SCORED, seat, amount=parts[source], cause=source)
    score.total = 0
    for part in range(len(parts)):
        score.total += parts[part]


@rule
def score_cards(
    state: State, rules: Rules, log: Log, seat: int, plate: Plate, lost: int
) -> tuple[int, int, int, int]:
    """The points of dishes, combos and skills, and how much of what is `lost` is shielded."""
    held = state.holdings[seat]
    food = combos = skills = shield = 0
    dish = next_card(plate.cards, NO_CARD)
    while dish != NO_CARD:
        points, bonus = rules.cards[dish].points, combo_points(rules, dish, plate.suits)
        note(log, Happening.SCORED, seat, card=dish, amount=points, cause=Source.FOOD)
        note(log, Happening.SCORED, seat, card=dish, amount=bonus, cause=Source.COMBOS)
        food, combos = food + points, combos + bonus
        dish = next_card(plate.cards, dish)
    for index in range(held.skill_count if held.moments >> Moment.JUDGING.value & 1 else 0):
        number = held.skills[index]
        skill = rules.skills[number]
        if skill.when == Moment.JUDGING and _scores(state, rules, seat, plate, index):
            amount = amount_of(state, rules, seat, plate, skill)
            if skill.effect == Effect.POINTS:
                source = Source.ITEMS
                skills += amount
            else:
                source, amount = Source.SHIELD, min(amount, lost - shield)
                shield += amount
            note(log, Happening.SCORED, seat, amount=amount, cause=source, skill=number)
    return food, combos, skills, shield


@rule
def _scores(state: State, rules: Rules, seat: int, plate: Plate, index: int) -> bool:
    """Whether the seat's `index`th skill holds, and for a `once`, is the first copy that does."""
    skills = state.holdings[seat].skills
    skill = rules.skills[skills[index]]
    for each in range(0 if skill.once else index, index + 1):
        copy = rules.skills[skills[each]]
        is_alike = copy.original == skill.original and counts_in_judging(plate, copy)
        if is_alike and holds(state, rules, seat, plate, copy):
            return each == index
    return False


@rule
def counts_in_judging(plate: Plate, skill: SkillFacts) -> bool:
    return not skill.on_a_dish or has(plate.cards, skill.card)


@rule
def dish_points(rules: Rules, dish: int, suits: int) -> int:
    """What is printed on a dish comes to this, beside mains of these suits."""
    return rules.cards[dish].points + combo_points(rules, dish, suits)


@rule
def combo_points(rules: Rules, side: int, suits: int) -> int:
    card = rules.cards[side]
    points = 0
    for index in range(card.combo_count):
        mains = mains_of(suits, card.combos[index].suit)
        points += card.combos[index].bonus * (mains if rules.combo_per_main else min(mains, 1))
    return points


@rule
def clash_points(rules: Rules, suits: int, earlier: int) -> int:
    """The clash rule: what one plate judged earlier costs this one."""
    clashes = 0
    for suit in range(rules.suit_count):
        if mains_of(earlier, suit) > 0:
            mains = mains_of(suits, suit)
            clashes += mains if rules.clash_per_card else min(mains, 1)
    return clashes * rules.clash_penalty


@rule
def hot_points(rules: Rules, place: int) -> int:
    """The idea `hot_bonus`."""
    return rules.ideas.hot_bonus * (rules.seats - 1 - place)


@rule
def appeal_of_combos(rules: Rules, plate: Plate) -> int:
    """The idea `combo_appeal`: appeal for each side whose combos pay."""
    paying = 0
    dish = next_card(plate.cards, NO_CARD) if rules.ideas.combo_appeal else NO_CARD
    while dish != NO_CARD:
        paying += combo_points(rules, dish, plate.suits) > 0
        dish = next_card(plate.cards, dish)
    return paying * rules.ideas.combo_appeal


@rule
def judged_at(state: State, rules: Rules, place: int) -> int:
    for seat in range(rules.seats):
        if state.holdings[seat].score.place == place:
            return seat
    return NOBODY
