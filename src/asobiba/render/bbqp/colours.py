"""A set's own colours, as styles that override the cards' usual ones."""

import re
from collections.abc import Iterable
from pathlib import Path

from asobiba.games.bbqp.cards.look import DECKS, Colours
from asobiba.render.bbqp.card_face import card_css, suit_colour

_LIGHTEST_UNDER_WHITE = 0.2
"""A luminance. Dark letters stand out better than white ones on anything lighter."""


def colours_css(colours: Colours, within: str = ":root") -> str:
    """For the cards inside what the selector `within` finds."""
    rules = [
        *(
            (f'[data-suit="{suit_colour(suit)}"]', _variables("suit", colour))
            for suit, colour in colours.suits.items()
        ),
        *(
            (f'[data-deck="{deck}"]', _variables("back", colour))
            for deck, colour in colours.backs.items()
        ),
    ]
    return "".join(f"{within} {selector} {{ {variables} }}\n" for selector, variables in rules)


def usual_colours(suits: Iterable[str]) -> Colours:
    """As the style sheets have them."""
    backs = Path(__file__).with_name("card_back.css").read_text(encoding="utf-8")
    usual = dict(re.findall(r'="(\w+)"\] \{ --(?:suit|back): (#\w{6});', card_css() + backs))
    return Colours(
        {suit: usual[suit_colour(suit).partition("-")[0]] for suit in suits},
        {deck: usual[deck] for deck in DECKS},
    )


def _variables(name: str, colour: str) -> str:
    """The colour, that of letters on it, and a shade of it that can be read on paper."""
    channels = bytes.fromhex(colour[1:])
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    letters, ink = "#fff", colour
    if luminance > _LIGHTEST_UNDER_WHITE:
        darker = (0.14 / luminance) ** (1 / 2.2)
        letters, ink = "#140b06", "#" + bytes(round(each * darker) for each in channels).hex()
    return f"--{name}: {colour}; --on-{name}: {letters}; --{name}-ink: {ink};"
