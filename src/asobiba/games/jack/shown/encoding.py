"""Black Company Jack as fixed-length numbers, for learning agents. It reads only a seat's view."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from asobiba.games.jack.rules.cards import LAST_TRAIN, card_named, hours_of


def actions(rules: Mapping[str, Any], cards: object) -> list[str]:
    """Every move that a seat could ever make, without its seat number."""
    bets = [f"bet {chips}" for chips in range(2, rules["max_bet"] + 1, 2)]
    starts = ["start 6", "start 7", "start 8"]
    return ["hit", "stand", *{"chips": bets, "wins": [], "duel": starts}[rules["mode"]]]


def observation(view: Mapping[str, Any], rules: Mapping[str, Any], cards: object) -> list[float]:
    """The round, then each seat clockwise from the viewer. Most numbers are between -1 and 1."""
    played, seats = view["round"], len(view["scores"])
    pick = view["duel"] and view["duel"]["pick"]
    numbers = [
        *(view["phase"] == phase for phase in ("betting", "picking", "choosing")),
        played["number"] / (view["rounds"] or 200),
        played["overtime"],
        played["jokers"] / 2,
        view["face_down"],
        *(bool(pick) and pick[0] == hour for hour in "678"),
    ]
    for step in range(seats):
        numbers += _seat(view, rules, (view["seat"] + step) % seats)
    return numbers


def _seat(view: Mapping[str, Any], rules: Mapping[str, Any], seat: int) -> list[float]:
    hand, score = view["round"]["hands"][seat], view["scores"][seat]
    held = Counter(hours_of(card_named(card)) for card in hand["cards"])
    starts_left = [card[0] for card in view["duel"]["cards"][seat]] if view["duel"] else []
    if view["mode"] == "chips":
        standing = (score - rules["chips"]) / (rules["max_bet"] * view["rounds"])
    else:
        standing = score / (view["rounds"] or rules["target_wins"])
    return [
        seat == view["round"]["boss"],
        standing,
        (hand["bet"] or 0) / rules["max_bet"],
        hand["total"] / LAST_TRAIN,
        hand["soft"],
        hand["white"],
        *(hand["status"] == status for status in ("working", "home", "bust")),
        *(held[hours] / 4 for hours in range(1, 11)),
        *(hour in starts_left for hour in "678"),
    ]
