"""Random legal skills, as cells, drawn from the vocabulary."""

from asobiba.games.bbqp.cards.model import MAX_SKILLS, Area, Measure, Moment
from asobiba.games.bbqp.cards.vocabulary import COUNTS, EFFECTS

AREAS = [area.name.lower() for area in Area]
NUMBERS = {Measure.SIDES: (4, 6, 8, 12), Measure.PLACED: (0, 1, 1), Measure.TAKEN: (0, 1, 1)}


def random_skills(rng, count, suits, words):
    """The cells of up to `count` skills for one card. `words` are what X may be."""
    skills, uses = [], []
    while len(skills) < min(count, MAX_SKILLS):
        effect = rng.choice(list(EFFECTS))
        term = EFFECTS[effect]
        if term.changes_die and any(each.changes_die for each in uses):
            continue
        chains = uses and Moment.USE in term.moments and rng.random() < 0.6
        when = Moment.USE if chains else rng.choice(term.moments)
        cells = {"effect": effect}
        if term.amounts:
            small = [n for n in term.amounts if -3 <= n <= 5]
            cells["amount"] = str(rng.choice(small if rng.random() < 0.9 else term.amounts))
        targets = {"area": AREAS[:-1], "suit": suits, "rivals": ["", "", "rivals"], None: [""]}
        cells["target"] = rng.choice(targets[term.target])
        if not term.is_short:
            cells |= _clauses(rng, term, when, words, follows=when == Moment.USE and bool(uses))
        uses += [term] * (when == Moment.USE)
        skills.append({key: text for key, text in cells.items() if text})
    return skills


def _clauses(rng, term, when, words, follows):
    cells = {}
    if when != term.moments[0] or rng.random() < 0.3:
        cells["skill_when"] = when.name.lower()
    if term.takes_per and rng.random() < 0.4:
        cells["skill_per"] = _count(rng, when, words)[1] + rng.choice(["", "", "/2", "/3"])
        if term.takes_ladder and rng.random() < 0.6:
            cells["amount"] = " ".join(str(rng.randint(-2, 9)) for _ in range(rng.randint(2, 8)))
    if not follows:
        conditions = (
            _condition(rng, when, words) for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 3]))
        )
        cells["skill_if"] = " ".join(conditions)
        limits = {Moment.ALWAYS: [""], Moment.JUDGING: ["", "once"]}
        cells["skill_limit"] = rng.choice(
            limits.get(when, ["", "", "1/round", "2/round", "3/game"])
        )
    return cells


def _condition(rng, when, words):
    measure, count = _count(rng, when, words)
    numbers = range(-2, 2) if count.startswith("lead:") else NUMBERS.get(measure, range(4))
    return f"{count}{rng.choice(['>=', '>=', '<=', '<=', '='])}{rng.choice(numbers)}"


def _count(rng, when, words):
    measure = rng.choice([key for key, term in COUNTS.items() if when in term.moments])
    term = COUNTS[measure]
    prefix = rng.choice(["", "", "rivals:", "lead:"]) if term.takes_prefix else ""
    after = f":{rng.choice(words if term.of == 'cards' else AREAS)}" if term.of else ""
    return measure, f"{prefix}{measure.name.lower()}{after}"
