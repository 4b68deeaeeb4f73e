"""Time `asobiba solve jack` as a user runs it, with nothing cached but compiled code.

python benchmarks/solver.py [--rule KEY=VALUE ...]

It deletes Jack's solutions from the cache. The targets are 2.5 s and 1 GB.
"""

import json
import resource
import shutil
import subprocess
import sys
import time

from asobiba.core.cache import folder_for

COMMAND = [sys.executable, "-m", "asobiba", "solve", "jack", "--json"]
MOST_SECONDS = 2.5
MOST_MEGABYTES = 1024


def timed(*options):
    began = time.perf_counter()
    run = subprocess.run([*COMMAND, *options], check=True, stdout=subprocess.PIPE)
    return json.loads(run.stdout)["employee_value"], time.perf_counter() - began


def forget_solutions():
    shutil.rmtree(folder_for("asobiba.games.jack.solver.solution"), ignore_errors=True)


def main():
    forget_solutions()
    timed("--rule", "jokers=0")  # compiles, if need be
    forget_solutions()
    value, seconds = timed(*sys.argv[1:])
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / (1024**2 if sys.platform == "darwin" else 1024)
    print(f"value {value:+.6f} in {seconds:.2f} s, with a peak of {megabytes:.0f} MB")
    print(f"again, from the cache, in {timed(*sys.argv[1:])[1]:.2f} s")
    return 0 if seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
