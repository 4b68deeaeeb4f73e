"""Black Company Jack's questions, in the order of its page."""

from asobiba.core.language import N_
from asobiba.lab.findings.answers import Question
from asobiba.lab.findings.jack import balance, experiments, start_cards
from asobiba.lab.findings.study import Study

STUDY = Study(
    game="jack",
    caveat=N_(
        "Gains are the employee's: −5% means losing 5 chips to the boss for every 100 bet, on "
        "average. Figures marked “exact” are worked out for two players who both play perfectly, "
        "and the rest are bots' results. They measure balance, not fun."
    ),
    questions=[
        Question("favoured", N_("Who is favoured, the boss or the employee?"), balance.favoured),
        Question("seats", N_("How does that change with more seats?"), balance.seats),
        Question("seat-order", N_("Is any seat favoured?"), balance.where_to_sit),
        Question(
            "boss-choice",
            N_("How much does it help the boss to be free to work on?"),
            balance.boss_choice,
        ),
        Question("kings", N_("Does taking out the kings balance the game?"), balance.kings),
        Question(
            "five-and-nine",
            N_("What does adding 5 or 9 to the start cards do?"),
            balance.five_and_nine,
        ),
        Question("jokers", N_("What do the jokers do?"), balance.jokers),
        Question("payout", N_("What does White Company's extra payout do?"), balance.payout),
        Question("most-even", N_("Which rules are the most even?"), balance.most_even),
        Question("start-card", N_("How much does the start card matter?"), start_cards.unfairness),
        Question(
            "duel",
            N_("In a duel, in what order should you play your start cards?"),
            start_cards.duel,
        ),
    ],
    second_bot=experiments.HARD,
    experiments=experiments.experiments,
    measured_on=experiments.measured_on,
    measure=experiments.measure,
)
