"""A set's own colours, as styles that follow the cards' usual ones."""

from collections.abc import Iterator

from asobiba.games.bbqp.cards.look import Colours
from asobiba.render.bbqp.card_face import suit_colour

_LIGHTEST_UNDER_WHITE = 0.2
"""A luminance. Dark letters stand out better than white ones on anything lighter."""


def colours_css(colours: Colours) -> str:
    return "".join(_rules(colours))


def _rules(colours: Colours) -> Iterator[str]:
    for suit, colour in colours.suits.items():
        letters, ink = _legible(colour)
        yield (
            f':root [data-suit="{suit_colour(suit)}"] '
            f"{{ --suit: {colour}; --on-suit: {letters}; --suit-ink: {ink}; }}\n"
        )
    for deck, colour in colours.backs.items():
        letters, ink = _legible(colour)
        yield (
            f':root .back[data-kind="{deck}"] '
            f"{{ --back: {colour}; --on-back: {letters}; --back-ink: {ink}; }}\n"
        )


def _legible(colour: str) -> tuple[str, str]:
    """The colour of letters on `colour`, and a shade of it that can be read on paper."""
    channels = bytes.fromhex(colour[1:])
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    if luminance <= _LIGHTEST_UNDER_WHITE:
        return "#fff", colour
    darker = (0.14 / luminance) ** (1 / 2.2)
    return "#140b06", "#" + bytes(round(channel * darker) for channel in channels).hex()
