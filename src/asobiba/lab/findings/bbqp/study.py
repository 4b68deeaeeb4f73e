"""BBQP's questions, in the order of its page."""

from functools import partial

from asobiba.core.language import N_
from asobiba.lab.findings.answers import Question
from asobiba.lab.findings.bbqp import cookoff, dice, experiments, plates, seats, variants
from asobiba.lab.findings.study import Study

_QUESTIONS = [
    Question("seats", N_("Is any seat favoured?"), seats.favoured),
    Question("tie-break", N_("Does the tie-break make up for sitting last?"), seats.tie_break),
    Question("rotation", N_("Is it fairer if the start player rotates?"), seats.rotation),
    Question("late-meat", N_("Is it pointless to take meat in the last round?"), plates.late_meat),
    Question("early-meat", N_("Is first-round meat worth tending all game?"), plates.early_meat),
    Question("no-main", N_("How often does someone end with no main?"), plates.no_main),
    Question("high-rolls", N_("Do high rolls matter?"), dice.high_rolls),
    Question("growth", N_("Is it worth sending a die to Appeal to make it grow?"), dice.growth),
    Question(
        "placing-order",
        N_("Does it matter which of your dice you place first?"),
        dice.placing_order,
    ),
    Question("pit-stock", N_("Is Pit stock ever needed?"), dice.pit_stock),
    Question("areas", N_("Is any area best avoided, and is any essential?"), dice.areas),
    Question("markets", N_("Do smaller markets sharpen the competition?"), variants.markets),
    Question("workers", N_("Is four the right number of workers?"), variants.workers),
    Question("rounds", N_("Would the game work with fewer rounds?"), variants.rounds),
    Question(
        "three-seats",
        N_("Is the game as good with three players as with four?"),
        variants.three_seats,
    ),
    Question(
        "counters", N_("Do good and bad counters just cancel each other out?"), plates.counters
    ),
    Question("judging", N_("How often do appeal and clashes change the winner?"), plates.judging),
    Question("ideas", N_("What do the designer's other ideas do?"), variants.ideas),
]
_ON_RULES = ("rotation", "markets", "workers", "rounds", "three-seats", "ideas")
"""The questions that compare one set-up with another."""

STUDY = Study(
    game="bbqp",
    caveat=N_(
        "These are bots' results on our Starter cards, as the designer's draft has no card list, "
        "and in the last two answers on our cook-off. They measure balance, not fun, and people "
        "may play differently."
    ),
    questions=[
        *_QUESTIONS,
        Question(
            "cards",
            N_("Which answers change with the cards?"),
            partial(cookoff.other_cards, [each for each in _QUESTIONS if each.id not in _ON_RULES]),
        ),
        Question("plans", N_("Does the cook-off have different ways to win?"), cookoff.plans),
    ],
    second_bot=experiments.HARD,
    experiments=experiments.experiments,
    measured_on=experiments.measured_on,
    measure=experiments.measure,
)
