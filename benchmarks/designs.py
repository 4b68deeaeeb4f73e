"""How fast a design's pages open with 2, 200 and 1,000 versions, and how long its zip takes.

    python -m benchmarks.designs [--times 40]

Each version is the cook-off with other points on two cards, and has a playtest's figures. The
designs share one database and are opened in turn. A time is the median, from request to last byte.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import httpx

from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Control
from asobiba.match import Match
from asobiba.workshop.job import Job, Result
from asobiba.workshop.runs import Order
from asobiba.workshop.starts import starts
from asobiba.workshop.tasks import MEASURES, Outcome, Playtesting
from tests.serving import PATIENCE, ServerThread, running

SIZES = (2, 200, 1000)


def design_with(lab, count, cookoff, task):
    """Its latest version."""
    version = lab.designs.create("bbqp", f"{count} versions", cookoff)
    for number in range(1, count + 1):
        if number > 1:
            first, second, *rest = cookoff.rows
            tens, ones = divmod(number, 40)
            rows = [first | {"points": str(ones - 20)}, second | {"points": str(tens - 20)}, *rest]
            blueprint = cookoff.but(cards=cookoff.cards.but(rows=rows))
            version = lab.designs.save(version.design, blueprint, f"Try {number}")
        typed = {"kind": "playtest", "seats": str(cookoff.seats), "bot": "easy"}
        lab.runs.add(Order(task, version, "", typed, task.plan.games))
        while lab.runs.jobs:
            time.sleep(0.001)
    return version


def seconds(request):
    start = time.perf_counter()
    answer = request().raise_for_status()
    return time.perf_counter() - start, answer


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--times", type=int, default=40)
    times = parser.parse_args().times
    cookoff = starts("bbqp")["cookoff"].blueprint
    setup = Setup.of(Match("bbqp", cookoff.seats, cookoff.rules, cookoff.rows))
    task = Playtesting(Plan(setup, ("easy",), games=100), deep=False)
    figures = {MEASURES: task.perform(Control(), "", []).files[MEASURES]}
    with (
        tempfile.TemporaryDirectory() as folder,
        running(ServerThread(Path(folder) / "tables.db")) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as http,
        patch.object(Job, "perform", lambda _job: Result("done", Outcome(figures, False))),
    ):
        http.get(server.app.state.lab_link.path)
        http.follow_redirects = True
        latest = [design_with(server.app.state.workshop, n, cookoff, task) for n in SIZES]
        pages = {
            "the design": [each.design.path for each in latest],
            "its latest version": [each.path for each in latest],
            "what changed": [f"{each.path}/changes" for each in latest],
        }
        print("versions", *SIZES, sep=" | ")
        for name, paths in pages.items():
            taken = {path: [] for path in paths}
            for path in random.Random(0).sample(paths * times, len(paths) * times):
                taken[path].append(seconds(lambda: http.get(path))[0])  # noqa: B023
            print(
                name, *(f"{statistics.median(t) * 1000:.0f} ms" for t in taken.values()), sep=" | "
            )
        out, file = seconds(lambda: http.get(f"{latest[1].design.path}/design.zip"))
        form = {"data": {"game": "bbqp"}, "files": {"file": file.content}}
        back, _page = seconds(lambda: http.post("/lab/upload", **form))
        print(
            f"{SIZES[1]} versions export in {out:.1f} s, as {len(file.content) / 1e6:.1f} MB, "
            f"and import in {back:.1f} s"
        )


if __name__ == "__main__":
    main()
