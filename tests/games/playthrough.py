"""Stored playthroughs: whole matches, with all that each seat was shown after every move.

    python -m tests.games.playthrough            write them again, after a field has been added
    python -m tests.games.playthrough bbqp-40    add one, from a random set-up

A file's first line is the set-up. Each other line has a move, the events that it caused, and what
it changed in the spectator's view. `seats` has the same for any seat that was told something else.
"""

import json
import random
import re
import sys
from pathlib import Path

from asobiba import Match, bot
from tests.games.setups import random_match

FOLDER = Path(__file__).with_name("playthroughs")


def stored(path):
    setup, *steps = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return setup, steps


def played(setup, moves):
    """The steps of a playthrough. The first move is None, for the position before any move."""
    match = Match.from_record(setup | {"moves": []})
    viewers = [None, *range(match.seats)]
    views, told = dict.fromkeys(viewers), dict.fromkeys(viewers, 0)
    for move in moves:
        if move:
            match.play(move)
        news, common = {}, match.view()
        for viewer in viewers:
            view = common if viewer is None else match.seen_from(viewer, common)
            events = match.events(viewer, since=told[viewer])
            news[viewer] = {"events": events, "view": dict(changes(views[viewer], view))}
            views[viewer], told[viewer] = view, told[viewer] + len(events)
        public = news.pop(None)
        seats = {str(seat): own for seat, own in news.items() if own != public}
        yield {"move": move, **public} | ({"seats": seats} if seats else {})


def changes(old, new, path=""):
    """Each part of `new` that differs from `old`, by its path."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        parts = new.keys()
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = range(len(new))
    else:
        yield path, new
        return
    for part in parts:
        yield from changes(old[part], new[part], f"{path}/{part}")


def field_names(value):
    if isinstance(value, dict):
        own = {part for key in value for part in key.split("/")}
        return own.union(*map(field_names, value.values()))
    return set().union(*map(field_names, value)) if isinstance(value, list) else set()


def without(gained, value):
    """`value` as it would be if it had none of the `gained` fields."""
    if isinstance(value, dict):
        kept = (key for key in value if gained.isdisjoint(key.split("/")))
        return {key: without(gained, value[key]) for key in kept}
    return [without(gained, each) for each in value] if isinstance(value, list) else value


def write(path, setup, steps):
    lines = (
        json.dumps(line, separators=(",", ":"), ensure_ascii=False) for line in [setup, *steps]
    )
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def rewrite(path):
    """Programs rely on what is stored, so a playthrough may gain fields and nothing else."""
    setup, old = stored(path)
    new = list(played(setup, [step["move"] for step in old]))
    gained = {name for name in field_names(new) - field_names(old) if not name.isdigit()}
    for before, after in zip(old, without(gained, new), strict=True):
        if before != after:
            sys.exit(f"{path.name} has changed.\nwas: {before}\nnow: {after}")
    write(path, setup, new)


def add(name):
    """Numbers under 3 have the standard rules and cards. From 20 on, the seats go for items.

    From 30 on, any card may have skills.
    """
    game, number = name.split("-")[0], int(name.split("-")[1])
    rng, normal = random.Random(name), bot("normal", seed=number)
    match = (
        Match(game, 3 + number % 2) if number < 3 else random_match(game, rng, plain=number < 30)
    )
    if 20 <= number < 30:
        rules = match.rules | {"rounds": 4, "item_market": 8, "workers": [4, 6, 8], "start_pits": 2}
        match = Match(game, match.seats, rules | {"pit_cards": 12})
    while not match.is_over:
        if not match.play_chance(rng):
            seat = rng.choice(match.to_move)
            legal = match.legal_moves(seat)
            if number >= 20:
                legal = [m for m in legal if re.search("item|take I|use", m)]
            by_lot = legal and rng.random() < 0.5
            match.play(rng.choice(legal) if by_lot else normal.choose(match, seat))
    setup = dict(match.record())
    moves = setup.pop("moves")
    write(FOLDER / f"{name}.jsonl", setup, played(setup, [None, *moves]))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        add(name)
    for path in [] if sys.argv[1:] else sorted(FOLDER.glob("*.jsonl")):
        rewrite(path)
