"""Black Company Jack as fixed-length numbers, for learning agents. It reads only a seat's view."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from asobiba.games.jack.rules.cards import LAST_TRAIN, card_named, hours_of
from asobiba.games.jack.shown.view import JackView


def actions(rules: Mapping[str, Any], cards: object) -> list[str]:
    """Every move that a seat could ever make, without its seat number."""
    bets = [f"bet {chips}" for chips in range(2, rules["max_bet"] + 1, 2)]
    starts = ["start 6", "start 7", "start 8"]
    return ["hit", "stand", *{"chips": bets, "wins": [], "duel": starts}[rules["mode"]]]


def observation(view: JackView, rules: Mapping[str, Any], cards: object) -> list[float]:
    """The round, then each seat clockwise from the viewer. Most numbers are between -1 and 1."""
    played, seats, viewer = view["round"], len(view["scores"]), view["seat"] or 0
    pick = view["duel"]["pick"] if view["duel"] else None
    numbers = [
        *(view["phase"] == phase for phase in ("betting", "picking", "choosing")),
        played["number"] / (view["rounds"] or 200),
        played["overtime"],
        played["jokers"] / 2,
        view["face_down"],
        *(pick is not None and pick[0] == hour for hour in "678"),
    ]
    for step in range(seats):
        numbers += _seat(view, rules, (viewer + step) % seats)
    return numbers


def _seat(view: JackView, rules: Mapping[str, Any], seat: int) -> list[float]:
    hand, score = view["round"]["hands"][seat], view["scores"][seat]
    held = Counter(hours_of(card_named(card)) for card in hand["cards"])
    starts_left = [card[0] for card in view["duel"]["cards"][seat]] if view["duel"] else []
    length = view["rounds"] or rules["target_wins"]
    in_chips = view["mode"] == "chips"
    progress = (
        (score - rules["chips"]) / (rules["max_bet"] * length) if in_chips else score / length
    )
    return [
        seat == view["round"]["boss"],
        progress,
        (hand["bet"] or 0) / rules["max_bet"],
        hand["total"] / LAST_TRAIN,
        hand["soft"],
        hand["white"],
        *(hand["status"] == status for status in ("working", "home", "bust")),
        *(held[hours] / 4 for hours in range(1, 11)),
        *(hour in starts_left for hour in "678"),
    ]
