"""BBQP as a `Voice`: its moves in words, and its table in a terminal."""

from collections.abc import Iterable, Sequence
from typing import cast

from rich.console import Group, RenderableType
from rich.text import Text

from asobiba.core.language import N_, _, pgettext
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.view import BbqpView, DieView, HoldingsView
from asobiba.match import Match
from asobiba.render.bbqp import narration
from asobiba.render.bbqp.card_text import area_name, card_name, short_text
from asobiba.render.lines import Line
from asobiba.render.numbers import signed
from asobiba.render.terminal import grid, round_title, seat_text

_WITH_A_CARD = {"use": N_("Use {card}"), "take": N_("Take {card}"), "plate": N_("Plate {card}")}
_PLAIN = {
    "take": N_("Take a pit"),
    "tend": N_("Tend the fire"),
    "appeal": N_("Move the die to Appeal"),
    "serve": N_("Serve the plate"),
    "guts": N_("Play the guts die"),
    "pass": N_("Save the guts die"),
    "keep": N_("Keep the roll"),
}


def narrate(match: Match, seat: int | None, names: Sequence[str], since: int) -> list[Line]:
    events = cast(list[BbqpEvent], match.events(seat))
    return narration.narrate(events, names, match.cards, since)


def move_text(match: Match, move: str) -> str:
    match move.split()[1:]:
        case ["roll", die]:
            return _("Pick the d{sides}", sides=die[1:])
        case ["place", area]:
            return _("Place it on {area}", area=area_name(area))
        case [verb, card] if card != "pit":
            return _(_WITH_A_CARD[verb], card=card_name(match.cards.by_id[card]))
    return _(_PLAIN[move.split()[1]])


def situation(match: Match, seat: int) -> str:
    view = cast(BbqpView, match.view(seat))
    number = view["round"]
    if view["due"] == "plates":
        return _("Judging: your plate")
    if view["die"] is None:
        return _("Round {round}: picking a worker", round=number)
    (die,) = (die for die in view["pitmasters"][seat]["workers"] if die["die"] == view["die"])
    if view["step"]:
        area = area_name(view["step"])
        return _(
            "Round {round}: your {value} in {area}", round=number, value=die["value"], area=area
        )
    if die["shows"] is None:
        return _("Round {round}: placing a d{sides}", round=number, sides=die["sides"])
    return _("Round {round}: you rolled a {value}", round=number, value=die["shows"])


def draw(match: Match, seat: int, names: Sequence[str]) -> RenderableType:
    view = cast(BbqpView, match.view(seat))
    seats = _seats(view, names, match.cards)
    if view["phase"] == "plating":
        plate = grid(
            "", [pgettext("terminal", "Your plate")], [[_cards(view["plate"] or [], match.cards)]]
        )
        return Group(seats, plate)
    return Group(seats, _areas(view, match.cards))


def _seats(view: BbqpView, names: Sequence[str], cards: CardSet) -> RenderableType:
    headings = ["", pgettext("terminal", "Workers"), pgettext("terminal", "Cards")]
    rows: list[list[Text | str]] = [
        [
            seat_text(seat, names[seat]) + "\n" + _counters(each),
            " ".join(_die(die) for die in each["workers"] if not die["area"]),
            _cards(each["mains"] + each["sides"] + each["items"], cards),
        ]
        for seat, each in enumerate(view["pitmasters"])
    ]
    table = grid(round_title(view["round"], view["rounds"]), headings, rows)
    table.show_lines = True
    return table


def _counters(pitmaster: HoldingsView) -> str:
    return _(
        "pits {used}/{pits}\nquality {quality}, appeal {appeal}",
        used=len(pitmaster["food"]),
        pits=pitmaster["pits"],
        quality=signed(pitmaster["quality"]),
        appeal=pitmaster["appeal"],
    )


def _areas(view: BbqpView, cards: CardSet) -> RenderableType:
    dice = {die["die"]: die for each in view["pitmasters"] for die in each["workers"]}
    offers: dict[str, str] = {
        area: _cards(market, cards) for area, market in view["markets"].items()
    }
    offers["stock"] = _("Pits left: {count}", count=view["stock"])
    rows: list[list[Text | str]] = [
        [
            Text(area_name(area), style="reverse" if area == view["step"] else "bold"),
            Text(" ").join(seat_text(dice[die]["seat"], _die(dice[die])) for die in there),
            offers.get(area, ""),
        ]
        for area, there in view["areas"].items()
    ]
    return grid("", ["", pgettext("terminal", "Dice"), pgettext("terminal", "On offer")], rows)


def _die(die: DieView) -> str:
    value = die["value"] or die["shows"]
    return f"d{die['sides']}{'*' * die['guts']}" + (f"={value}" if value else "")


def _cards(ids: Iterable[str], cards: CardSet) -> str:
    return "\n".join(_card(cards.by_id[card], cards) for card in ids)


def _card(card: Card, cards: CardSet) -> str:
    facts = [
        pgettext("terminal", "{n} pt", n=card.points)
        if card.points or card.kind == Kind.MAIN
        else "",
        short_text(card, cards),
        pgettext("terminal", "needs a pit") if card.grill else "",
    ]
    return f"{card_name(card)} [{' '.join(filter(None, facts))}]"
