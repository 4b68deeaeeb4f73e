"""BBQP's box: its cards, and the whole game laid out on a table.

Pit stock   rounds, pits   | Pit      |
Main        market  decks  | Appeal   |
Side        market  deck   | rules in brief
Item        market  deck   |
counters
a seat's pits, mat and spare dice, for each seat
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from asobiba.core.language import _, pgettext
from asobiba.exports.box import (
    CARD_SQUARES,
    BoxCard,
    Counters,
    Deck,
    Dice,
    Drawing,
    Layout,
    Mat,
    Place,
)
from asobiba.games.bbqp.cards.model import Area, Card, CardSet, Kind
from asobiba.match import Match
from asobiba.render.bbqp import card_text
from asobiba.render.bbqp import printing as paper
from asobiba.render.bbqp.printing import counters, summary
from asobiba.render.printing.document import Printing, template
from asobiba.render.templating import templates_in

_HERE = Path(__file__).parent
_templates = templates_in(_HERE)

_MM_A_SQUARE = 20
"""At which a mat is drawn. Dice on a screen are larger than real ones, so mats are too."""
_MAT = (9, 4)
_EDGE, _ROW, _CARD_STEP, _SMALL_STEP, _SEAT_WIDTH = 0.5, 4.25, 2.25, 1.4, 10
_MIDDLE = _EDGE + _MAT[0] + 0.25
_COUNTERS_TOP = _EDGE + 4 * _ROW + 0.25
_SEATS_TOP = _COUNTERS_TOP + 2
_MAT_TOP = _SEATS_TOP + 3
_HEIGHT = 32
_DICE = (4, 6, 8, 12)
_SEAT_COLOURS = ("#ff8a70", "#6cbcff", "#f5d652", "#62d6a8")
_MARKETS = {Kind.MAIN: Area.MAIN, Kind.SIDE: Area.SIDE, Kind.ITEM: Area.ITEM}


def css(printing: Printing) -> str:
    return paper.css(printing) + (_HERE / "box.css").read_text(encoding="utf-8")


def cards(match: Match, printing: Printing) -> list[BoxCard]:
    chosen, _note = paper.chosen(match.cards, replace(printing, backs=True))
    pits = [_pit()] * (match.rules["pit_cards"] if printing.since is None else 0)
    return [*(_boxed(card, match.cards, printing) for card in chosen), *pits]


def layout(match: Match, printing: Printing) -> Layout:
    decks = [*_decks(match, printing), *_pits(match)]
    right = max(_MIDDLE + 14, *(deck.place.x + _CARD_STEP for deck in decks if _is_shared(deck)))
    width = max(round(right + _MAT[0] + 1), match.seats * _SEAT_WIDTH)
    note = [_("Shuffle each deck, and turn up the markets. Take a larger die as a worker grows.")]
    if match.rules["pitmasters"]:
        note.append(
            _("Before round 1, deal each player a pitmaster, face up, from the start player.")
        )
    return Layout(
        width,
        _HEIGHT,
        list(_mats(match, right)),
        decks,
        [dice for seat in range(match.seats) for dice in _dice(match, seat)],
        list(_counters(match)),
        " ".join(note),
    )


def _is_shared(deck: Deck) -> bool:
    return deck.place.y < _SEATS_TOP


def _boxed(card: Card, cards: CardSet, printing: Printing) -> BoxCard:
    """As its first copy, whose face has no copy's number."""
    card = cards.by_id.get(card.row_id, card)
    deck = card.kind.name.lower() + (f"-{card.round}" if card.kind == Kind.MAIN else "")
    name, text = card_text.card_name(card), card_text.rule_text(card, cards)
    return BoxCard(card.id, name, text, paper.piece(card, cards, printing), deck)


def _pit() -> BoxCard:
    return BoxCard("pit", pgettext("a pit card", "Pit"), "", paper.pit(), "pit")


def _card_place(column: float, row: int) -> Place:
    """In the middle of the table, beside an area."""
    return Place(_MIDDLE + 0.2 + column * _CARD_STEP, _EDGE + row * _ROW + 0.6, *CARD_SQUARES)


def _decks(match: Match, printing: Printing) -> Iterator[Deck]:
    by_deck: dict[tuple[Kind, int], list[BoxCard]] = {}
    for card in match.cards.cards:
        deck = card.kind, card.round if card.kind == Kind.MAIN else 0
        by_deck.setdefault(deck, []).append(_boxed(card, match.cards, printing))
    for (kind, number), boxed in sorted(by_deck.items()):
        name = card_text.kind_name(kind)
        if kind in _MARKETS:
            market = match.rules[f"{kind.name.lower()}_market"]
            place = _card_place(market + 0.25 + max(number - 1, 0), _MARKETS[kind])
        else:
            place = _card_place(1, Area.STOCK)
        yield Deck(f"{name} · {_('Round {n}', n=number)}" if number else name, boxed, place)


def _pits(match: Match) -> Iterator[Deck]:
    pit, each = _pit(), match.rules["start_pits"]
    if stock := match.rules["pit_cards"] - match.seats * each:
        name = card_text.area_name(Area.STOCK)
        yield Deck(name, [pit] * stock, _card_place(0, Area.STOCK), face_up=True)
    for seat in range(match.seats):
        for number in range(each):
            place = Place(_seat_left(seat) + number * _CARD_STEP, _SEATS_TOP, *CARD_SQUARES)
            yield Deck(pit.name, [pit], place, face_up=True)


def _mats(match: Match, right: float) -> Iterator[Mat]:
    def mat(name: str, html: Markup, *where: float) -> Mat:
        place = Place(*where)
        drawn = Markup('<div class="table-mat">{}</div>').format(html)
        size = place.width * _MM_A_SQUARE, place.height * _MM_A_SQUARE
        return Mat(name, Drawing(drawn, *size), place)

    for number, area in enumerate(summary.areas(match.rules)):
        column, row = divmod(number, 4)
        top = _EDGE + row * _ROW
        yield mat(area.name, paper.area_mat(area), right if column else _EDGE, top, *_MAT)
        if area.market:
            spaces = _drawn("market.html", area=area)
            yield mat(area.name, spaces, _MIDDLE, top + 0.4, area.market * _CARD_STEP + 0.15, 3.2)
    yield mat(pgettext("on a card's back", "Round"), paper.round_track(match), *_round_track(match))
    brief = paper.rules_in_brief(match)
    yield mat(_("Rules"), brief, right, _EDGE + 2 * _ROW, _MAT[0], 2 * _ROW - 0.25)
    for seat in range(match.seats):
        yield mat(_seat_name(seat), paper.seat_mat(match, seat), _seat_left(seat), _MAT_TOP, *_MAT)


def _round_track(match: Match) -> Place:
    return Place(_MIDDLE + 5, _EDGE + 1.3, 1.4 + match.rules["rounds"], 1.4)


def _counters(match: Match) -> Iterator[Counters]:
    needed = counters.needed(match.cards, match.rules["rounds"])
    for number, (counter, count) in enumerate(needed.items()):
        drawing = Drawing(template("bbqp/printing/counter.html", counter=counter), 20, 20)
        place = Place(_EDGE + number * 2, _COUNTERS_TOP, 1, 1)
        yield Counters(f"{counter.name} {counter.sign}", drawing, count, place)


def _dice(match: Match, seat: int) -> Iterator[Dice]:
    """Its workers on its mat, and below that all the larger dice that they could grow into."""

    def dice(sides: int, count: int, x: float, y: float, name: str = "") -> Dice:
        mark, colour = summary.SEAT_MARKS[seat], _SEAT_COLOURS[seat]
        faces = [
            Drawing(_drawn("die.html", sides=sides, face=face, mark=mark, colour=colour), 20, 20)
            for face in range(1, sides + 1)
        ]
        place = Place(_seat_left(seat) + x, _MAT_TOP + y, 1, 1)
        return Dice(f"{mark} d{sides} {name}".strip(), faces, colour, count, place)

    workers = match.rules["workers"]
    for number, sides in enumerate(workers):
        row, column = divmod(number, 3 if len(workers) > 4 else 2)
        yield dice(sides, 1, 0.4 + column * _SMALL_STEP, 1.3 + row * 1.2)
    spares = Counter(larger for sides in workers for larger in _DICE if larger > sides)
    for number, (sides, count) in enumerate(sorted(spares.items())):
        yield dice(sides, count, 4.8 + number * _SMALL_STEP, _MAT[1] + 0.4)
    if guts := match.rules["guts_die"]:
        yield dice(guts, 1, 0.4, _MAT[1] + 0.4, _("Guts die"))


def _seat_left(seat: int) -> float:
    return _EDGE + seat * _SEAT_WIDTH


def _seat_name(seat: int) -> str:
    return _("Player {number}", number=seat + 1)


def _drawn(name: str, /, **context: object) -> Markup:
    return Markup(_templates.get_template(name).render(context))
