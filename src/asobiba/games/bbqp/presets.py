"""BBQP's named sets of options, each described as the findings measured it."""

from asobiba.core.language import N_
from asobiba.core.presets import Preset

PRESETS = {
    "cookoff": Preset(
        N_("Cook-off"),
        N_("Our own cards and pitmasters. High dice push low ones out, and the fire is fiercer."),
        {
            "pitmasters": True,
            "start_player": "rotate",
            "slots": [2, 3, 3, 3],
            "untended_penalty": 3,
            "hot_bonus": 1,
        },
        finding="plans",
        cards="cookoff",
    ),
    "fair-start": Preset(
        N_("Fair start"),
        N_("The start player rotates, which narrows the gap between the first seat and the last."),
        {"start_player": "rotate"},
        finding="rotation",
    ),
    "combos": Preset(
        N_("Tempting combos"),
        N_("Combos bring appeal, at no clear cost to seat fairness, skill or close finishes."),
        {"combo_appeal": 1},
        finding="ideas",
    ),
    "scramble": Preset(
        N_("Scramble"),
        N_("Smaller markets: a sharper contest for cards and closer finishes, but more luck."),
        {"main_market": 3, "side_market": 3, "item_market": 3},
        finding="markets",
    ),
}
