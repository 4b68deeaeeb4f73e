"""Seconds from starting `asobiba serve` until /healthz answers 200.

python -m benchmarks.startup [--runs 5] [--cold]
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.serving import ServerProcess, running


def seconds_to_start(folder):
    began = time.perf_counter()
    with running(ServerProcess(folder / "tables.db")):
        return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cold", action="store_true", help="also time a start with no cache")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.cold:
            os.environ["ASOBIBA_CACHE"] = str(folder / "cache")
        first = seconds_to_start(folder)
        if options.cold:
            print(f"first start, compiling: {first:.1f} s (the target is under 60)")
        times = [seconds_to_start(folder) for _run in range(options.runs)]
    print(
        f"warm start: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s "
        "(the target is under 3)"
    )


if __name__ == "__main__":
    main()
