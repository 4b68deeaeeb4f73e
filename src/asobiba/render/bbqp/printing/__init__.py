"""All that a real table needs to play BBQP, but the dice."""

from collections.abc import Iterable

from markupsafe import Markup

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.match import Match
from asobiba.render.bbqp import card_text
from asobiba.render.bbqp.card_face import card_face
from asobiba.render.bbqp.printing import counters, summary
from asobiba.render.bbqp.score_text import source_name
from asobiba.render.printing.document import Kit, Piece, Printing, template
from asobiba.render.rulebook import rulebook_for

_TITLE = "BBQP"
_STYLES = ("bbqp/card_face.css", "bbqp/printing/sheets.css")


def kit(match: Match, printing: Printing) -> Kit:
    if (since := printing.since) is not None:
        return _changes(
            match.cards, since if isinstance(since, CardSet) else from_rows(since), printing
        )
    rules, seats = match.rules, range(match.seats)
    areas = summary.areas(rules)
    sources = ["food", "combos", "items", "quality", "clashes", "shield"]
    sources += ["hot"] * bool(rules["hot_bonus"])
    pit = template("bbqp/printing/pit.html")
    return Kit(
        _TITLE,
        _STYLES,
        pieces=[
            *_pieces(match.cards.cards, match.cards, printing),
            *[Piece(pit, pit)] * rules["pit_cards"],
        ],
        sheets=[
            template("bbqp/printing/areas.html", areas=areas[:3], rounds=rules["rounds"]),
            template("bbqp/printing/areas.html", areas=areas[3:], rounds=0),
            *(
                template(
                    "bbqp/printing/mat.html",
                    seat=seat,
                    rules=rules,
                    summary=summary,
                    tracking=counters.reminders(match.cards),
                )
                for seat in seats
            ),
            *(
                template("bbqp/printing/counters.html", counters=page)
                for page in counters.pages(match.cards, rules["rounds"])
            ),
            template(
                "bbqp/printing/scores.html", seats=seats, sources=[*map(source_name, sources)]
            ),
        ],
        text=template("bbqp/printing/rulebook.html", book=rulebook_for(match)),
        note=_note(match),
    )


def _note(match: Match) -> str:
    notes = [_("You also need d4, d6, d8 and d12 dice, in a colour for each player.")]
    if not match.rules["pitmasters"] and any(c.kind == Kind.PITMASTER for c in match.cards.cards):
        notes.append(_("The pitmasters are printed, but these rules do not deal them."))
    return " ".join(notes)


def _changes(cards: CardSet, earlier: CardSet, printing: Printing) -> Kit:
    """Each copy goes by itself. A card also changes when one that it names is renamed."""
    changed = [
        card
        for card in cards.cards
        if card != earlier.by_id.get(card.id)
        or card_text.named_cards(card, cards) != card_text.named_cards(card, earlier)
        or printing.is_repainted(card.image)
    ]
    gone = [card.id for card in earlier.cards if card.id not in cards.by_id]
    note = _("Take these out of your set: {cards}.", cards=listed(gone)) if gone else ""
    if not changed:
        nothing = _("No card is new or changed, so there is nothing to print.")
        raise InvalidSetup(f"{nothing} {note}".strip())
    return Kit(_TITLE, _STYLES, pieces=_pieces(changed, cards, printing), note=note)


def _pieces(chosen: Iterable[Card], cards: CardSet, printing: Printing) -> list[Piece]:
    return [
        Piece(card_face(card, cards, picture=printing.picture_address(card.image)), _back(card))
        for card in chosen
    ]


def _back(card: Card) -> Markup:
    return template(
        "bbqp/printing/back.html",
        kind=card.kind.name.lower(),
        name=card_text.kind_name(card.kind),
        icon=card_text.KIND_ICONS[card.kind],
        number=card.round if card.kind == Kind.MAIN else None,
    )
