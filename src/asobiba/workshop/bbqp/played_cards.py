"""BBQP's cards as players speak of them: a card's copies are one card."""

from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.match import Match
from asobiba.render.bbqp.card_text import card_name
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.played_games import PlayedCards


def card_names(blueprint: Blueprint) -> dict[str, str]:
    return {card.row_id: card_name(card) for card in from_rows(blueprint.rows).cards}


def played_cards(match: Match) -> PlayedCards:
    cards = PlayedCards([], [[] for _seat in range(match.seats)], [])
    for event in match.events():
        if event["type"] in ("turned_up", "took", "dealt"):
            card = match.cards.by_id[event["card"]].row_id
            if event["type"] == "took":
                cards.taken[event["seat"]].append(card)
            else:
                (cards.dealt if event["type"] == "dealt" else cards.offered).append(card)
    return cards
