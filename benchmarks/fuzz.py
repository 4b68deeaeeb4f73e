"""Feed spoilt input to each reader, and list whatever breaks a promise of tests/fuzz/.

python -m benchmarks.fuzz [TARGET ...] [--seconds 60] [--first 0] [--explain]

A case is its target and its seed. `--first SEED --explain` stops at that one's traceback.
"""

import argparse
import json
import resource
import sys
import tempfile
import traceback
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from time import process_time

from asobiba import InvalidSetup
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_SUITS
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import MAX_ROWS, from_rows
from asobiba.match.record import read_record
from asobiba.store import Database
from asobiba.workshop.workshop import Workshop
from benchmarks.targets import report
from tests.fuzz.targets import TARGETS, attempt

SLOWEST_SECONDS = 3
MOST_MEGABYTES = 800
"""The process has about 270, and a picture of the most pixels allowed takes as much again."""


def large_inputs():
    """Files within the limits of size, each made to set off a search for every row or key."""

    def sheet(headings, rows):
        data = "\n".join([f"id,kind,name_en,copies,{headings}", *rows]).encode()
        return lambda: read_sheet(data, "large.csv").notes

    ids, skill = [f"card{n:08}" for n in range(MAX_ROWS)], "effect,amount,skill_per,tags"
    item = "{},item,a,0,points,1,{}".format
    yield "unknown ids", sheet(skill, [item(it, f"held:{it[1:]}x") for it in ids])
    yield "ids in capitals", sheet(skill, [item(it, f"held:{it.upper()}") for it in ids])
    yield "many tags", sheet(skill, [item(it, f"held:x,{it}a {it}b {it}c") for it in ids])
    orphans = [f"{it[1:]}x,skill,,,flip" for it in ids[MAX_CARDS:]]
    yield "stray skill rows", sheet(skill, [*(item(it, "") for it in ids[:MAX_CARDS]), *orphans])
    combo = " ".join(f"suit{n}+1" for n in range(20))
    mains = [f"{it},main,a,0,,1,{it}" for it in ids[:MAX_SUITS]]
    sides = [f"{it},side,a,0,{combo}" for it in ids[MAX_SUITS:]]
    yield "unknown suits", sheet("combo,round,suit", [*mains, *sides])
    yield "many columns", lambda: from_rows([{f"{it}{n}": "" for n in range(50)} for it in ids])
    record = json.dumps({f"{n:x}ule": 0 for n in range(140_000)}).encode()
    yield "a record of unknown keys", lambda: read_record(record, "large.json")


def timed(name, seconds):
    return name, f"{seconds:.2f} s", f"{SLOWEST_SECONDS} s", seconds < SLOWEST_SECONDS


def fuzz(target, lab, arguments):
    faults, accepted, slowest = {}, 0, 0
    for seed in range(-20, 0):  # compiling and imports are not what is measured
        with suppress(Exception):
            attempt(target, seed, lab)
    end = process_time() + arguments.seconds
    for seed in count(arguments.first):
        if (began := process_time()) > end:
            break
        try:
            accepted += attempt(target, seed, lab)
        except Exception as error:
            if arguments.explain:
                raise
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            faults.setdefault(kind, []).append((seed, str(error)))
        slowest = max(slowest, process_time() - began)
    for kind, cases in faults.items():
        print(f"{target.__name__}: {kind}, {len(cases)} times", file=sys.stderr)
        for seed, message in cases[:4]:
            print(f"  seed {seed}: {message[:240]!r}", file=sys.stderr)
    cases = f"{seed - arguments.first:,}, {accepted:,} accepted"
    yield f"{target.__name__}: faults in {cases}", sum(map(len, faults.values())), 0, not faults
    yield timed(f"{target.__name__}: slowest case", slowest)


def figures(targets, arguments):
    for name, read in () if arguments.targets else large_inputs():
        began = process_time()
        with suppress(InvalidSetup):
            read()
        yield timed(name, process_time() - began)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database.for_a_server(Path(folder) / "tables.db")) as database,
    ):
        for target in targets:
            yield from fuzz(target, Workshop(database), arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    yield "peak memory", f"{megabytes:.0f} MB", f"{MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES


def main():
    by_name = {target.__name__: target for target in TARGETS}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(by_name)}")
    parser.add_argument("--seconds", type=float, default=60, help="of processor time, for each")
    parser.add_argument("--first", type=int, default=0, help="the seed to begin at")
    parser.add_argument("--explain", action="store_true", help="stop at the first fault")
    arguments = parser.parse_args()
    targets = [by_name[name] for name in arguments.targets or by_name]
    report(["figure", "measured", "limit"], figures(targets, arguments))


if __name__ == "__main__":
    main()
