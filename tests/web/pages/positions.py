"""Matches that the pages' tests start from."""

import random

from asobiba import Match, bot


def played(game, seats, rules, until=lambda match: False, seed=1):
    match, rng, player = Match(game, seats, rules), random.Random(seed), bot("normal", seed)
    match.play_chance(rng)
    while not (match.is_over or until(match)):
        match.play(player.choose(match, match.to_move[0]))
        match.play_chance(rng)
    return match


def plating():
    """Three seats about to make their plates. Seat 0 has two cards or more to choose from."""
    matches = (
        played("bbqp", 3, {"rounds": 3}, lambda match: "0 serve" in match.legal_moves(), seed)
        for seed in range(50)
    )
    return next(match for match in matches if len(match.legal_moves(0)) > 2)


def jack(*moves, seats=2, **rules):
    match = Match("jack", seats, rules)
    for move in moves:
        match.play(move)
    return match
