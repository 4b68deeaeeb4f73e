"""Time `asobiba solve jack` as a user runs it, warm, against its targets of 5 s and 1 GB.

python benchmarks/solver.py [--rule KEY=VALUE ...]
"""

import json
import resource
import subprocess
import sys
import time

COMMAND = [sys.executable, "-c", "from asobiba.cli import main; main()", "solve", "jack", "--json"]
MOST_SECONDS = 5
MOST_MEGABYTES = 1024


def main():
    subprocess.run([*COMMAND, "--rule", "jokers=0"], check=True, capture_output=True)
    began = time.perf_counter()
    run = subprocess.run([*COMMAND, *sys.argv[1:]], check=True, stdout=subprocess.PIPE)
    seconds = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / (1024**2 if sys.platform == "darwin" else 1024)
    value = json.loads(run.stdout)["employee_value"]
    print(f"value {value:+.6f} in {seconds:.2f} s, with a peak of {megabytes:.0f} MB")
    return 0 if seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
