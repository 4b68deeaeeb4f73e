"""Short ways to write a match of Black Company Jack."""

from asobiba import Match


def office(moves="", seats=2, **rules):
    return play(Match("jack", seats=seats, rules=rules), moves)


def play(match, moves):
    """Play moves separated by commas. Bare cards, separated by spaces, are chance's."""
    for move in filter(None, map(str.strip, moves.split(","))):
        is_cards = move == move.upper()
        for text in [f"chance {card}" for card in move.split()] if is_cards else [move]:
            match.play(text)
    return match


def hand(match, seat):
    return match.view()["round"]["hands"][seat]


def last_result(match, seat=1):
    return match.view()["previous"]["hands"][seat]


def happened(match, kind):
    return [event for event in match.events() if event["type"] == kind]
