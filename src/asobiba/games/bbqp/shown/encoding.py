"""BBQP as fixed-length numbers, for learning agents. It reads only a seat's view."""

from collections.abc import Iterator, Mapping
from typing import Any

from asobiba.games.bbqp.cards.model import Area, Card, CardSet, Effect, Kind, Measure, Moment
from asobiba.games.bbqp.shown.view import BbqpView, DieView, HoldingsView

_AREAS = [area.name.lower() for area in Area]
_DUES = ("worker", "area", "effect", "plates", "guts", "keep")
_NUMBERS_A_DIE = 5 + len(_AREAS)


def actions(rules: Mapping[str, Any], cards: CardSet) -> list[str]:
    """Every move that a seat could ever make, without its seat number."""
    return [
        *(f"roll d{sides}" for sides in (4, 6, 8, 12)),
        *(f"place {area}" for area in _AREAS),
        *("take pit", "tend", "appeal", "serve", "guts", "pass", "keep"),
        *(f"take {card.id}" for card in cards.cards if card.kind != Kind.PITMASTER),
        *(f"plate {card.id}" for card in cards.cards if card.kind in (Kind.MAIN, Kind.SIDE)),
        *(
            f"use {card.id}"
            for card in cards.cards
            if any(skill.when == Moment.USE for skill in card.skills)
        ),
    ]


def observation(view: BbqpView, rules: Mapping[str, Any], cards: CardSet) -> list[float]:
    """The table, then each seat clockwise from the viewer. Most numbers are between -1 and 1."""
    seats = len(view["pitmasters"])
    on_offer = {card for market in view["markets"].values() for card in market}
    numbers = [
        view["round"] / view["rounds"],
        view["stock"] / 16,
        *(view["due"] == due for due in _DUES),
        *(view["step"] == area for area in _AREAS),
        *(card in on_offer for card in cards.by_id),
        *(card in (view["plate"] or ()) for card in cards.by_id),
    ]
    for step in range(seats):
        numbers += _seat(view, rules, cards, ((view["seat"] or 0) + step) % seats)
    return numbers


def _seat(view: BbqpView, rules: Mapping[str, Any], cards: CardSet, seat: int) -> list[float]:
    each = view["pitmasters"][seat]
    held = {*each["mains"], *each["sides"], *each["items"], each["pitmaster"]}
    dice = [number for die in each["workers"] for number in _die(view, die)]
    room = (len(rules["workers"]) + bool(rules["guts_die"])) * _NUMBERS_A_DIE
    return [
        seat == view["start_player"],
        each["pits"] / 8,
        (each["pits"] - each["empty_pits"]) / 8,
        each["quality"] / 10,
        each["appeal"] / 20,
        *dice,
        *[0] * (room - len(dice)),  # a guts die that is spent
        *(card in held for card in cards.by_id),
        *(each["uses"].get(card.id, 0) / 4 for card in cards.cards if card.kind == Kind.ITEM),
        *(number for card in cards.cards if card.skills for number in _skills(each, card)),
    ]


def _skills(each: HoldingsView, card: Card) -> Iterator[float]:
    """What is left of each limit, the card's age and the growth due, where those can vary.

    An item's uses are told above, and growth that comes with taking an item never varies.
    """
    left = each["limits"].get(card.id, [])
    for nth, skill in enumerate(card.skills):
        if skill.limit and (skill.when != Moment.USE or card.kind != Kind.ITEM):
            yield ((left and left[nth]) or 0) / 4
    if any(count.measure == Measure.AGE for skill in card.skills for count in skill.counts):
        yield each["ages"].get(card.id, 0) / 8
    growing = [skill for skill in card.skills if skill.effect == Effect.UPGRADE_DIE]
    if any(skill.when != Moment.TAKE or skill.counts for skill in growing):
        yield each["growth_due"].get(card.id, 0) / 4


def _die(view: BbqpView, die: DieView) -> list[float]:
    place = view["areas"][die["area"]].index(die["die"]) + 1 if die["area"] else 0
    return [
        die["sides"] / 12,
        (die["shows"] or 0) / 12,
        (die["value"] or 0) / 12,
        place / 8,
        die["die"] == view["die"],
        *(die["area"] == area for area in _AREAS),
    ]
