"""The sets of options that BBQP's findings support."""

from asobiba.core.language import N_
from asobiba.core.presets import Preset

PRESETS = {
    "fair-start": Preset(
        N_("Fair start"),
        N_("The start player rotates, which narrows the gap between the first seat and the last."),
        {"start_player": "rotate"},
        finding="rotation",
    ),
    "combos": Preset(
        N_("Tempting combos"),
        N_("Combos bring appeal: fairer seats, at no clear cost to skill or close finishes."),
        {"combo_appeal": 1},
        finding="ideas",
    ),
    "scramble": Preset(
        N_("Scramble"),
        N_("Smaller markets: a sharper contest for cards and fairer seats, but more luck."),
        {"main_market": 3, "side_market": 3, "item_market": 3},
        finding="markets",
    ),
}
