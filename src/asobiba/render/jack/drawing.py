"""Playing cards and the office clock, as SVG that needs no style sheet.

Put `symbols()` on a page once; `card`, `corner` and `clock` refer to it.
"""

import math
from functools import cache

from markupsafe import Markup

from asobiba.games.jack.rules.cards import LAST_TRAIN, ON_TIME, RANKS, SUITS

BACK = "BACK"
"""A name for `card`, beside `7S`, `10H` and `JOKER`."""

_BLACK, _RED, _PAPER, _GOLD, _NAVY = "#1b1d29", "#c8202f", "#fffdf7", "#f2b632", "#24325f"
_LETTERS = 'font-family="Helvetica Neue,Arial,sans-serif" font-weight="700" text-anchor="middle"'
_HOURS_ON_THE_DIAL = 24

_SUIT_SHAPES = {
    "S": "M0-11C4-5 10-2 10 3c0 5-6 7-9 2 0 3 1 5 3 6h-8c2-1 3-3 3-6-3 5-9 3-9-2 0-5 6-8 10-14z",
    "H": "M0 11C-3 5-10 1-10-5c0-7 9-7 10-1 1-6 10-6 10 1C10 1 3 5 0 11z",
    "D": "M0-11Q4-5 9 0 4 5 0 11-4 5-9 0-4-5 0-11z",
    "C": "M-2-2a5 5 0 1 1 4 0 5 5 0 1 1-1 7q0 4 3 6h-8q3-2 3-6a5 5 0 1 1-1-7z",
}

# Measured from the card's middle: the pips that repeat upside down, and those that do not.
_Pips = tuple[tuple[int, int], ...]
_CORNERS: _Pips = ((-12, -36), (12, -36))
_PIPS: dict[str, tuple[_Pips, _Pips]] = {
    "2": (((0, -36),), ()),
    "3": (((0, -36),), ((0, 0),)),
    "4": (_CORNERS, ()),
    "5": (_CORNERS, ((0, 0),)),
    "6": (_CORNERS, ((-12, 0), (12, 0))),
    "7": (_CORNERS, ((-12, 0), (12, 0), (0, -18))),
    "8": ((*_CORNERS, (0, -18)), ((-12, 0), (12, 0))),
    "9": (((-13, -42), (13, -42), (-13, -14), (13, -14)), ((0, 0),)),
    "10": (((-13, -42), (13, -42), (-13, -14), (13, -14), (0, -28)), ()),
}

# The court is the office's: a junior in a tie, a manager with a bob, a grey-haired chairman.
_BUST = (
    f'<path d="M-21 0v-9q0-10 13-12H8q13 2 13 12v9z"/><path d="M-7-21H7L0-3z" fill="{_PAPER}"/>'
    '<ellipse cy="-33" rx="10" ry="12" fill="#f3c9a2"/>'
    f'<path d="M-4-33v2M4-33v2M-2-26h4" stroke="{_BLACK}" stroke-width="1.6"/>'
)
_TIE = f'<path d="M-2-20h4l1 12-3 5-3-5z" fill="{_GOLD}"/>'
_COURT = {
    "J": f'{_TIE}<path d="M-11-32q-3-16 11-16t11 16q-2-8-7-9-6 5-15 9z" fill="{_BLACK}"/>',
    "Q": f'<circle cy="-16" r="3" fill="{_GOLD}"/>'
    '<path d="M-8-22h-6q-4-26 14-26t14 26H8q3-12-2-18-5 4-14 5z" fill="#6b3b24"/>',
    "K": f'{_TIE}<path d="M-6-26q6-6 12 0zM-12-40h4v10h-4zM8-40h4v10H8z" fill="#8d93a3"/>'
    f'<path d="M-11-39v-12l6 5 5-7 5 7 6-5v12z" fill="{_GOLD}"/>',
}

_JOKER = (
    '<path d="M-20-12q-6-16-15-10 6-24 27-8Q-8-44 0-50q8 6 8 20 21-16 27 8-9-6-15 10z"'
    f' fill="#7b3fc4"/><g fill="{_GOLD}"><circle cx="-35" cy="-20" r="5"/><circle cy="-52" r="5"/>'
    '<circle cx="35" cy="-20" r="5"/><path d="M-26 30l12-14h28l12 14-16-3L0 37l-10-10z"/></g>'
    '<path d="M-20-12h40v12a20 22 0 0 1-40 0z" fill="#f3c9a2"/>'
    f'<path d="M-13-1q4-6 8 0M5-1q4-6 8 0" fill="none" stroke="{_BLACK}" stroke-width="2.5"/>'
    f'<path d="M-11 7h22a11 9 0 0 1-22 0z" fill="{_RED}"/>'
    f'<text y="59" font-size="23" fill="#5a2a99" {_LETTERS}>JOKER</text>'
)

_BACK = (
    f'<rect x="-44" y="-64" width="88" height="128" rx="5" fill="{_NAVY}"/>'
    '<circle cx="22" cy="-42" r="10" fill="#f7ecc3"/>'
    '<path d="M-38 58V6h14v-34H8v26h16v18h14v42z" fill="#101733"/>'
    f'<path d="M-16-20v70M-8-20v40M0-20v70M16 6v44M-31 14v22M31 24v26" stroke="{_GOLD}"'
    ' stroke-width="4" stroke-dasharray="5 6"/>'
    f'<rect x="-39" y="-59" width="78" height="118" rx="3" fill="none" stroke="{_GOLD}"/>'
)


@cache
def symbols() -> Markup:
    """Every card and the clock's dial, in an SVG that takes no room."""
    parts = [
        f'<rect id="jack-blank" x="-49" y="-69" width="98" height="138" rx="9" fill="{_PAPER}"'
        ' stroke="#b9b4a6" stroke-width="1.5"/>',
        *(f'<path id="jack-{suit}" d="{shape}"/>' for suit, shape in _SUIT_SHAPES.items()),
        *(f'<g id="jack-court-{rank}">{_BUST}{look}</g>' for rank, look in _COURT.items()),
        *(_face(rank, suit) for rank in RANKS for suit in SUITS),
        f'<g id="jack-JOKER"><use href="#jack-blank"/>{_JOKER}</g>',
        f'<g id="jack-{BACK}"><use href="#jack-blank"/>{_BACK}</g>',
        _dial(),
    ]
    hidden = 'width="0" height="0" aria-hidden="true"'
    return Markup(f"<svg {hidden}><defs>{''.join(parts)}</defs></svg>")


@cache
def card(name: str) -> Markup:
    """A whole card, 5 wide by 7 high."""
    return _svg("jack-card", "-50 -70 100 140", f'<use href="#jack-{name}"/>')


@cache
def corner(name: str) -> Markup:
    """A card as its rank and suit alone, to be read at a very small size."""
    rank, suit = name[:-1], name[-1]
    return _svg(
        "jack-card",
        "-50 -70 100 140",
        f'<use href="#jack-blank"/><g fill="{_ink(suit)}"><text y="-4" font-size="72" {_LETTERS}>'
        f'{rank}</text><use href="#jack-{suit}" transform="translate(0 34)scale(2.3)"/></g>',
    )


@cache
def clock(total: int) -> Markup:
    """A 24-hour clock whose hand is at `total`. Past the last train, it stops at midnight."""
    angle = min(total, _HOURS_ON_THE_DIAL) * 360 // _HOURS_ON_THE_DIAL
    return _svg(
        "jack-clock",
        "-50 -50 100 100",
        f'<use href="#jack-dial"/><path class="jack-clock-hand" d="M-4 9-2-39h4L4 9z"'
        f' fill="{_BLACK}" transform="rotate({angle})"/><circle r="6" fill="{_BLACK}"/>'
        f'<circle r="2" fill="{_GOLD}"/>',
    )


def _svg(kind: str, box: str, content: str) -> Markup:
    return Markup(f'<svg class="{kind}" viewBox="{box}" aria-hidden="true">{content}</svg>')


def _ink(suit: str) -> str:
    return _RED if suit in "HD" else _BLACK


def _face(rank: str, suit: str) -> str:
    def pips(places: _Pips) -> str:
        return "".join(f'<use href="#jack-{suit}" x="{x}" y="{y}"/>' for x, y in places)

    narrow = ' textLength="29" lengthAdjust="spacingAndGlyphs"' if rank in ("10", "Q") else ""
    half = f'<text x="-34" y="-37" font-size="37"{narrow} {_LETTERS}>{rank}</text>'
    half += pips(((-35, -21),))
    if rank in _PIPS:
        repeated, single = _PIPS[rank]
        half += f'<g transform="scale(.82 .9)">{pips(repeated)}</g>'
        middle = f'<g transform="scale(.82 .9)">{pips(single)}</g>'
    elif rank in _COURT:
        half += f'<use href="#jack-court-{rank}"/>'
        middle = '<rect x="-21" y="-56" width="42" height="112" rx="4" fill="#f6e7bd"/>'
    else:
        middle = f'<use href="#jack-{suit}" transform="scale(2.2)"/>'
    name = f"jack-{rank}{suit}"
    return (
        f'<g id="{name}" fill="{_ink(suit)}"><use href="#jack-blank"/>{middle}'
        f'<g id="{name}-half">{half}</g><use href="#{name}-half" transform="rotate(180)"/></g>'
    )


def _dial() -> str:
    ticks = "".join(f"M{_at(hour, 43)}L{_at(hour, 38)}" for hour in range(_HOURS_ON_THE_DIAL))
    figures = "".join(
        f'<text transform="translate({_at(hour, 25)})" y="5">{hour}</text>' for hour in (6, 12)
    )
    return (
        f'<g id="jack-dial"><circle r="47" fill="{_PAPER}" stroke="#8d96b3" stroke-width="5"/>'
        f"{_slice(ON_TIME, LAST_TRAIN, '#8fdcaa')}"
        f"{_slice(LAST_TRAIN, _HOURS_ON_THE_DIAL + 1, '#f0626b')}"
        f'<path d="{ticks}" stroke="{_BLACK}" stroke-width="1.6"/>'
        f'<path d="M0 0L{_at(ON_TIME, 45)}" stroke="#0c7a3d" stroke-width="4"/>'
        f'<g font-size="15" fill="#555b70" {_LETTERS}>{figures}'
        f'<text x="-24" y="17" fill="#0c7a3d" font-size="17">{ON_TIME}</text></g></g>'
    )


def _slice(start: int, end: int, colour: str) -> str:
    return f'<path d="M0 0L{_at(start, 44.5)}A44.5 44.5 0 0 1 {_at(end, 44.5)}z" fill="{colour}"/>'


def _at(hour: int, radius: float) -> str:
    angle = hour / _HOURS_ON_THE_DIAL * math.tau
    return f"{radius * math.sin(angle):.1f} {-radius * math.cos(angle):.1f}"
