import io
import sys
import zipfile

import psutil

from asobiba.web.lab import runs
from tests.serving import PATIENCE, wait_until

LONG = {"games": "1000000", "rule-rounds": "50"}


def start(designer, lab):
    designer.post("/lab/jack/runs", data=LONG).raise_for_status()
    return lab.runs.all[-1]


def test_a_cancelled_run_reports_what_was_done(designer, lab, monkeypatch):
    monkeypatch.setattr(runs, "NICENESS", 0)  # or a busy machine would starve it
    run = start(designer, lab)
    wait_until(lambda: run.fraction > 0.006 or run.is_over, PATIENCE)  # past the ladder's games
    assert "% done, about" in designer.get(f"{run.path}/progress").json()["text"]
    designer.post(f"{run.path}/cancel")
    wait_until(lambda: run.is_over, PATIENCE)
    assert "This run was cancelled" in designer.get(run.path).text
    assert "This run was cancelled" in designer.get(f"{run.path}/files/report.html").text
    tables = zipfile.ZipFile(io.BytesIO(designer.get(f"{run.path}/files/tables.zip").content))
    assert "seat-wins.csv" in tables.namelist()


def test_runs_wait_their_turn_up_to_a_cap_and_end_with_the_server(designer, lab, own_server):
    first, second, *_rest = (start(designer, lab) for _each in range(runs.MOST_UNFINISHED))
    assert "Waiting for 1 earlier run." in designer.get(second.path).text
    refused = designer.post("/lab/jack/runs", data={"games": "77"})
    assert refused.status_code == 429
    assert 'value="77"' in refused.text
    assert "before there was anything" in designer.post(f"{first.path}/cancel").text
    worker = wait_until(lambda: second.process)
    if sys.platform != "win32":
        assert psutil.Process(worker.pid).nice() >= runs.NICENESS
    own_server.stop()
    assert worker.poll() is not None
    assert [run.state for run in lab.runs.all] == ["cancelled"] * runs.MOST_UNFINISHED


def test_a_worker_that_dies_fails_its_run_and_frees_the_queue(designer, lab):
    first, second = start(designer, lab), start(designer, lab)
    wait_until(lambda: first.process).kill()
    wait_until(lambda: second.process)
    assert "The run failed" in designer.get(first.path).text


def test_a_worker_stops_by_itself_when_its_server_vanishes(designer, lab, monkeypatch):
    monkeypatch.setattr(runs, "NICENESS", 0)
    run = start(designer, lab)
    wait_until(lambda: run.state == "playing", PATIENCE)
    run.process.stdin.close()  # all that it would see of a kill -9
    wait_until(lambda: run.is_over)
    assert run.outcome is None
