"""Kill the server at random moments during uploads and runs: nothing acknowledged may be lost.

    python -m benchmarks.lab_crashes [--kills 20]

One browser begins and deletes designs, saves versions, uploads and deletes saved games and starts
runs, all at once. After each `kill -9` and restart it must still be admitted, every file and report
must come back byte for byte, what it deleted must be gone, and each run must be done or cut off.
"""

import argparse
import json
import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import httpx

from tests.serving import PATIENCE, ServerProcess, running, wait_until

KEPT_AT_ONCE = 10


class Designer:
    """A browser that notes what the server has acknowledged."""

    def __init__(self, server):
        self.http = httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE)
        self.http.get(wait_until(lambda: re.search(r"/lab/open/\S+", server.output))[0])
        self.cards = self.http.get(self._post("/lab/new/bbqp/starter") + "/cards.csv").content
        self.jack = self._post("/lab/new/jack/standard")
        self.sets, self.games, self.reports = {}, {}, {}
        """Each maps an address to the bytes that it must give."""
        self.rules, self.runs, self.deleted = {}, [], []
        self._numbers = count()

    def upload_a_set(self):
        data = self.cards.replace(b"M01", b"X%d" % next(self._numbers), 1)
        version = self._post("/lab/upload", data={"game": "bbqp"}, files={"file": ("a.csv", data)})
        self.sets[f"{version}/cards.csv"] = data
        self._delete_the_oldest(self.sets)

    def upload_a_game(self):
        names = ["A", f"B{next(self._numbers)}"]
        record = {"format": 1, "game": "jack", "seats": 2, "names": names, "moves": []}
        path = self._post("/replays", files={"record": ("a.json", json.dumps(record))})
        self.games[f"{path}/record"] = f'"{names[1]}"'.encode()
        self._delete_the_oldest(self.games)

    def save_rules(self):
        number = next(self._numbers)
        form = {"seats": "2", "rule-rounds": 1 + number % 50, "note": f"Try {number}."}
        with suppress(httpx.HTTPStatusError):  # a long benchmark reaches the limit
            if "?same" not in (path := self._post(f"{self.jack}/rules", data=form)):
                self.rules[path] = form["note"]

    def do_a_run(self):
        path = self._post(f"{self.jack}/runs", data={"seats": "2", "games": "20", "bot": "easy"})
        self.runs.append(path)
        while not self.http.get(f"{path}/progress").json()["over"]:
            time.sleep(0.05)
        report = f"{path}/files/report.html"
        self.reports[report] = self.http.get(report).raise_for_status().content

    def check(self):
        for path, data in (self.sets | self.games | self.reports).items():
            assert data in self.http.get(path).content, f"{path} was lost"
        for path in self.deleted:
            assert self.http.get(path).status_code == 404, f"{path} came back"
        for path, note in self.rules.items():
            assert note in self.http.get(path).text, f"{path} was lost"
        for path in self.runs:
            said = self.http.get(f"{path}/progress").raise_for_status().json()["text"]
            assert said.startswith(("Report ready", "Cut off")), said

    def _post(self, path, **body):
        answer = self.http.post(path, headers={"Accept": "application/json"}, **body)
        return answer.raise_for_status().json()["go"]

    def _delete_the_oldest(self, kept):
        if len(kept) > KEPT_AT_ONCE:
            del kept[path := next(iter(kept))]  # until the answer, it may be there or not
            page = path.rpartition("/")[0]
            if kept is self.sets:
                page = re.search(r"/lab/designs/\w+", self.http.get(page).text)[0]
            self._post(f"{page}/delete")
            self.deleted.append(path)


def _until_it_dies(work):
    with suppress(httpx.TransportError):
        while True:
            work()


def survive(server, designer, kills, seconds):
    """Each life begins with a run, and the uploads join it after a time of up to `seconds`."""
    for _kill in range(kills):
        with ThreadPoolExecutor(4) as threads:
            doing = [threads.submit(_until_it_dies, designer.do_a_run)]
            try:
                wait_until(lambda: designer.reports or doing[0].done(), PATIENCE)  # noqa: B023
                time.sleep(random.uniform(0, seconds))
                for work in (designer.upload_a_set, designer.upload_a_game, designer.save_rules):
                    doing.append(threads.submit(_until_it_dies, work))
                wait_until(lambda: designer.sets and designer.games and designer.rules)
                time.sleep(random.uniform(0, min(seconds, 1)))
            finally:
                server.kill()
        for each in doing:
            each.result()
        server.start()
        designer.check()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=20)
    kills = parser.parse_args().kills
    with (
        tempfile.TemporaryDirectory() as folder,
        running(ServerProcess(Path(folder) / "tables.db")) as server,
    ):
        designer = Designer(server)
        survive(server, designer, kills, seconds=4)
    uploads = sum(map(len, [designer.sets, designer.games, designer.rules, designer.deleted]))
    print(
        f"{kills} kills lost none of {uploads} uploads, {len(designer.deleted)} deletions, "
        f"{len(designer.runs)} runs and {len(designer.reports)} reports"
    )


if __name__ == "__main__":
    main()
