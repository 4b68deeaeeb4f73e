"""BBQP's questions, in the order of its page."""

from asobiba.core.language import N_
from asobiba.lab.findings.answers import Question
from asobiba.lab.findings.bbqp import dice, experiments, plates, seats, variants
from asobiba.lab.findings.study import Study

STUDY = Study(
    game="bbqp",
    caveat=N_(
        "These are bots' results on our card set: the designer's draft has no card list, and other "
        "cards may give other answers. They measure balance, not fun, and people may play "
        "differently."
    ),
    questions=[
        Question("seats", N_("Is any seat favoured?"), seats.favoured),
        Question("tie-break", N_("Does the tie-break make up for sitting last?"), seats.tie_break),
        Question("rotation", N_("Does rotating the start player help?"), seats.rotation),
        Question("late-meat", N_("Is late meat pointless?"), plates.late_meat),
        Question("early-meat", N_("Does early meat repay its tending?"), plates.early_meat),
        Question("no-main", N_("How often does someone end with no main?"), plates.no_main),
        Question("high-rolls", N_("Do high rolls matter?"), dice.high_rolls),
        Question("growth", N_("Is growing a die worth a worker?"), dice.growth),
        Question("placing-order", N_("Does the order of placing matter?"), dice.placing_order),
        Question("pit-stock", N_("Is Pit stock ever needed?"), dice.pit_stock),
        Question("areas", N_("Is any area a trap, or a must?"), dice.areas),
        Question("markets", N_("Do smaller markets sharpen the competition?"), variants.markets),
        Question("workers", N_("Are four workers right?"), variants.workers),
        Question("rounds", N_("Would fewer rounds do?"), variants.rounds),
        Question("three-seats", N_("Do three seats play as well as four?"), variants.three_seats),
        Question("counters", N_("Do good and bad counters cancel into nothing?"), plates.counters),
        Question(
            "judging", N_("How often do appeal and clashes change the winner?"), plates.judging
        ),
        Question("ideas", N_("What do the designer's other ideas do?"), variants.ideas),
    ],
    second_bot=experiments.HARD,
    experiments=experiments.experiments,
    measured_on=experiments.measured_on,
    measure=experiments.measure,
)
