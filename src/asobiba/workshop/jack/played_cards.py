"""Jack's cards as players speak of them: by rank, as a suit changes nothing."""

from asobiba.core.language import _
from asobiba.games.jack.rules.cards import JOKER, NAMES, RANKS, SUITS
from asobiba.match import Match
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.played_games import PlayedCards


def card_names(_blueprint: Blueprint) -> dict[str, str]:
    return {**{rank: rank for rank in RANKS}, NAMES[JOKER]: _("Joker")}


def played_cards(match: Match) -> PlayedCards:
    """Nothing is on offer in Jack. What a seat takes is what it draws."""
    cards = PlayedCards([], [[] for _seat in range(match.seats)], [])
    for event in match.events():
        if "card" in event:
            rank = event["card"].rstrip(SUITS)
            is_drawn = event["type"] == "drew"
            (cards.taken[event["seat"]] if is_drawn else cards.dealt).append(rank)
        elif event["type"] == "joker":
            cards.dealt.append(NAMES[JOKER])
    return cards
