"""The lab's targets for time, threads and memory, measured on the real command.

python -m benchmarks.lab [--games 10000] [--times 100]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import targets

SECONDS = {"": 20, "cookoff": 40}
"""By preset. The cook-off is full of skills."""
SPEED_UP = 1.8
MEMORY_GROWTH = 1.2


class Run(NamedTuple):
    wall_seconds: float
    peak_megabytes: float
    result: dict


def simulate(game, games, bots, *options):
    command = [sys.executable, "-c", "from asobiba.cli import main; main()", "simulate", game]
    command += ["--seats", "4", "--games", str(games), "--bots", bots, "--json", *options]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - started, megabytes, json.loads(output))


def measure(games, times, report):
    """Each figure: its name, its value, its target, and whether it meets that."""
    simulate("bbqp", 1, "normal", *report)  # compiling is not what is measured
    for preset, most in SECONDS.items():
        options = ["--preset", preset] if preset else []
        seconds = simulate("bbqp", games, "normal", "--jobs", "2", *options, *report).wall_seconds
        name = f"{games:,} normal games of BBQP with the report, {preset or 'starter'}"
        yield name, f"{seconds:.1f} s", f"under {most} s", seconds < most

    for game, many in (("bbqp", 20 * games), ("jack", 100 * games)):
        one, two = (simulate(game, many, "random", "--jobs", jobs).result for jobs in "12")
        speed, speed_up = one["steps"] / one["seconds"], one["seconds"] / two["seconds"]
        yield f"{game}: random steps a second, one thread", f"{speed / 1e6:.1f} million", "", True
        yield (
            f"{game}: two threads against one",
            f"{speed_up:.2f}×",
            f"{SPEED_UP}×",
            speed_up >= SPEED_UP,
        )

    few, many = (
        simulate("bbqp", n, "random", *report).peak_megabytes for n in (games, times * games)
    )
    figure = f"{many / few:.2f}× ({few:.0f} MB, {many:.0f} MB)"
    name = f"peak memory for {times} times as many random games, with the report"
    yield name, figure, f"at most {MEMORY_GROWTH}×", many / few <= MEMORY_GROWTH


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--times", type=int, default=100, help="how much longer the long run is")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        option = ["--report", str(Path(folder) / "report.html")]
        rows = measure(arguments.games, arguments.times, option)
        targets.report(["figure", "measured", "target"], rows)


if __name__ == "__main__":
    main()
