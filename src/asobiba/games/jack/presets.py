"""Black Company Jack's named sets of options, each described as the findings measured it."""

from asobiba.core.language import N_
from asobiba.core.presets import Preset

PRESETS = {
    "even": Preset(
        N_("Nearly even"),
        N_("White Company pays double, which takes away most of the boss's edge."),
        {"white_payout": 2},
        finding="most-even",
    ),
    "no-overtime": Preset(
        N_("No overtime"),
        N_("With no jokers there is one ranking to learn, and the boss's edge is smaller."),
        {"jokers": 0},
        finding="jokers",
    ),
    "kind-boss": Preset(
        N_("Kind boss"),
        N_("The boss goes home as soon as allowed, which puts the employees ahead."),
        {"boss_chooses": False},
        finding="boss-choice",
    ),
}
