"""All that a real table needs to play BBQP, but the dice."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.pictures.bitmaps import bitmap_type
from asobiba.core.pictures.model import large_copies
from asobiba.core.slices import with_progress
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards import look
from asobiba.games.bbqp.cards.built_in import built_in_pictures
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.match import Match
from asobiba.render.bbqp import card_text
from asobiba.render.bbqp.card_back import card_back
from asobiba.render.bbqp.card_face import card_face
from asobiba.render.bbqp.colours import colours_css
from asobiba.render.bbqp.printing import counters, summary
from asobiba.render.bbqp.score_text import source_name
from asobiba.render.printing.document import Kit, Piece, Printing, style_sheets, template
from asobiba.render.rulebook import rulebook_for

TITLE = "BBQP"


def kit(match: Match, printing: Printing) -> Kit:
    cards, note = chosen(match.cards, printing)
    pieces = [
        piece(card, match.cards, printing)
        for card in with_progress(N_("Laying out the cards…"), cards)
    ]
    if printing.since is not None:
        return Kit(TITLE, css(printing), pieces, note=note)
    rules, seats = match.rules, range(match.seats)
    areas = [area_mat(area) for area in summary.areas(rules)]
    sources = ["food", "combos", "items", "quality", "clashes", "shield"]
    sources += ["hot"] * bool(rules["hot_bonus"])
    return Kit(
        TITLE,
        css(printing),
        pieces=[*pieces, *[pit()] * rules["pit_cards"]],
        sheets=[
            round_track(match) + Markup().join(areas[:3]),
            Markup().join(areas[3:]),
            *(seat_mat(match, seat) + rules_in_brief(match) for seat in seats),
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


def css(printing: Printing) -> str:
    usual = style_sheets("bbqp/card_face.css", "bbqp/card_back.css", "bbqp/printing/sheets.css")
    return usual + colours_css(look.colours_among(printing.pictures)) + _no_backdrops(printing)


def chosen(cards: CardSet, printing: Printing) -> tuple[Sequence[Card], str]:
    """The cards to print, and a note on those to take out of the earlier set.

    Each copy goes by itself. A card also changes when one that it names is renamed.
    """
    if (since := printing.since) is None:
        return cards.cards, ""
    earlier = since if isinstance(since, CardSet) else from_rows(since)
    recoloured, new_backs = _restyled(printing)
    changed = [
        card
        for card in cards.cards
        if card != earlier.by_id.get(card.id)
        or card_text.named_cards(card, cards) != card_text.named_cards(card, earlier)
        or printing.is_repainted(card.image)
        or not recoloured.isdisjoint([card.suit, *dict(card.combo)])
        or (printing.backs and card.kind.name.lower() in new_backs)
    ]
    gone = [card.id for card in earlier.cards if card.id not in cards.by_id]
    note = _("Take these out of your set: {cards}.", cards=listed(gone)) if gone else ""
    if not changed:
        nothing = _("No card is new or changed, so there is nothing to print.")
        raise InvalidSetup(f"{nothing} {note}".strip())
    return changed, note


def piece(card: Card, cards: CardSet, printing: Printing) -> Piece:
    on_its_back = look.back_among(printing.pictures, card.kind.name.lower())
    return Piece(
        card_face(card, cards, picture=printing.picture_address(card.image)),
        card_back(card.kind, card.round, printing.picture_address(on_its_back)),
    )


def pit() -> Piece:
    grate = template("bbqp/printing/pit.html")
    return Piece(grate, grate)


def area_mat(area: summary.AreaText) -> Markup:
    return template("bbqp/printing/area.html", area=area)


def round_track(match: Match) -> Markup:
    return template("bbqp/printing/rounds.html", rounds=match.rules["rounds"])


def seat_mat(match: Match, seat: int) -> Markup:
    tracking = counters.reminders(match.cards)
    return template(
        "bbqp/printing/mat.html", seat=seat, rules=match.rules, summary=summary, tracking=tracking
    )


def rules_in_brief(match: Match) -> Markup:
    return template("bbqp/printing/summary.html", rules=match.rules, summary=summary)


def _no_backdrops(printing: Printing) -> str:
    """Behind pictures that hide them. A PDF would hold each card's as bitmaps all the same."""
    drawn = large_copies(built_in_pictures())
    opaque = ", ".join(
        f'[src="{printing.picture_address(path)}"]'
        for path, copy in printing.pictures.items()
        if bitmap_type(copy) == "image/jpeg" or copy == drawn.get(path)
    )
    art = f".face .face-art:has(> img:is({opaque}))"
    return f"{art} {{ background: none; }}\n{art}::before {{ display: none; }}\n"


def _note(match: Match) -> str:
    notes = [_("You also need d4, d6, d8 and d12 dice, in a colour for each player.")]
    if not match.rules["pitmasters"] and any(c.kind == Kind.PITMASTER for c in match.cards.cards):
        notes.append(_("The pitmasters are printed, but these rules do not deal them."))
    return " ".join(notes)


def _restyled(printing: Printing) -> tuple[set[str], set[str]]:
    """The suits whose colours differ from the earlier set's, and the decks whose backs do."""

    def back(pictures: Mapping[str, bytes], colours: look.Colours, deck: str) -> object:
        return colours.backs.get(deck), pictures.get(look.back_among(pictures, deck))

    sets = printing.pictures, printing.earlier_pictures
    now, before = map(look.colours_among, sets)
    suits = {suit for suit, _colour in now.suits.items() ^ before.suits.items()}
    decks = {it for it in look.DECKS if back(sets[0], now, it) != back(sets[1], before, it)}
    return suits, decks
