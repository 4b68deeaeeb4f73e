"""Black Company Jack's questions, in the order of its page."""

from asobiba.core.language import N_
from asobiba.lab.findings.answers import Question
from asobiba.lab.findings.jack import balance, experiments, start_cards
from asobiba.lab.findings.study import Study

_SOLVED = [
    ("boss-choice", N_("How much is the boss's free choice worth?"), balance.boss_choice),
    ("kings", N_("Does taking out the kings balance it?"), balance.kings),
    ("five-and-nine", N_("What does adding 5 or 9 to the start cards do?"), balance.five_and_nine),
    ("jokers", N_("What do the jokers do?"), balance.jokers),
    ("payout", N_("What does White Company's extra payout do?"), balance.payout),
    ("most-even", N_("Which rules are the most even?"), balance.most_even),
    ("start-card", N_("How unfair is the start card?"), start_cards.unfairness),
    ("duel", N_("What is the best order in a duel?"), start_cards.duel),
]

STUDY = Study(
    game="jack",
    caveat=N_(
        "Exact figures are for two seats that both play perfectly. The rest are bots' results. A "
        "gain is the employee's, in chips for each chip bet, so below zero the boss is ahead. They "
        "measure balance, not fun."
    ),
    questions=[
        Question("favoured", N_("Who is favoured, and by how much?"), balance.favoured, False),
        Question("seats", N_("How does that change with more seats?"), balance.seats),
        *(Question(*each, is_checked=False) for each in _SOLVED),
    ],
    second_bot=experiments.HARD,
    experiments=experiments.experiments,
    measured_on=experiments.measured_on,
    measure=experiments.measure,
)
