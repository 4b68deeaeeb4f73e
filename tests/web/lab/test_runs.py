import io
import signal
import sys
import zipfile

import psutil
import pytest

from asobiba.workshop import job, runs
from tests.serving import PATIENCE, wait_until

LONG = {"games": "1000000"}


@pytest.fixture
def start(designer, lab, jack):
    def start():
        designer.post(f"{jack.path}/runs", data=LONG).raise_for_status()
        return lab.runs.of_version(jack)[0]

    return start


def worker_of(lab, run):
    return wait_until(lambda: lab.runs.jobs[run.id].process)


def end_of(lab, run):
    wait_until(lambda: lab.runs.get(run.id).is_over, PATIENCE)
    return lab.runs.get(run.id)


def test_a_cancelled_run_reports_what_was_done_and_keeps_it(
    designer, lab, start, jack, monkeypatch, restart
):
    monkeypatch.setattr(job, "NICENESS", 0)  # or a busy machine would starve it
    run = start()
    wait_until(lambda: lab.runs.jobs[run.id].fraction > 0.006, PATIENCE)  # past the ladder's games
    assert "% done, about" in designer.get(f"{run.path}/progress").json()["text"]
    designer.post(f"{run.path}/cancel")
    end_of(lab, run)
    lab = restart()
    page = designer.get(run.path).text
    assert "This run was cancelled" in page
    assert "This run was cancelled" in designer.get(f"{run.path}/files/report.html").text
    played = lab.runs.get(run.id).games
    assert (played < 1_000_000, f"{played:,} games, 4 players" in page) == (True, True)
    assert lab.runs.measures(jack).games == played
    tables = zipfile.ZipFile(io.BytesIO(designer.get(f"{run.path}/files/tables.zip").content))
    assert "seat-wins.csv" in tables.namelist()

    odd_game = run.path + page.split(f'href="{run.path}')[-1].partition('"')[0]
    viewer = designer.get(odd_game)
    assert "Normal 2" in viewer.text
    assert "ふつう 2" in designer.get(odd_game, headers={"Accept-Language": "ja"}).text
    designer.post(f"{run.path}/delete")
    assert [designer.get(gone).status_code for gone in (run.path, viewer.url)] == [404, 404]


def test_runs_wait_their_turn_up_to_a_cap_and_are_cut_off_with_the_server(
    designer, lab, start, jack, restart
):
    first, second, *_rest = (start() for _each in range(runs.MOST_UNFINISHED))
    assert "Waiting for 1 earlier run." in designer.get(second.path).text
    refused = designer.post(f"{jack.path}/runs", data={"games": "77"})
    assert refused.status_code == 429
    assert 'value="77"' in refused.text
    assert "before there was anything" in designer.post(f"{first.path}/cancel").text
    worker = worker_of(lab, second)
    if sys.platform != "win32":
        assert psutil.Process(worker.pid).nice() >= job.NICENESS
    lab = restart()
    assert worker.poll() is not None
    assert [run.state for run in lab.runs.of_version(jack)] == ["cut off"] * 3 + ["cancelled"]
    assert "Cut off: asobiba stopped" in designer.get(second.path).text

    for _double_tap in range(2):
        assert 'id="progress"' in designer.post(f"{second.path}/again").text
    assert (list(lab.runs.jobs), lab.runs.get(second.id).games) == ([second.id], 1_000_000)


def test_at_its_limit_the_lab_refuses_a_run_until_one_is_deleted(
    designer, lab, start, jack, monkeypatch
):
    monkeypatch.setattr(runs, "MOST_RUNS", 1)
    first = start()
    assert "limit of 1 runs" in designer.post(f"{jack.path}/runs", data=LONG).text
    worker = worker_of(lab, first)
    designer.post(f"{first.path}/delete")
    wait_until(lambda: worker.returncode)
    assert [start().id] == [run.id for run in lab.runs.of_version(jack)]


def test_deleting_a_design_stops_its_runs(designer, lab, start, jack):
    worker = worker_of(lab, start())
    designer.post(f"{jack.design.path}/delete")
    wait_until(lambda: worker.returncode)
    assert not lab.runs.jobs


def test_a_worker_that_dies_fails_its_run_and_frees_the_queue(designer, lab, start):
    first, second = start(), start()
    worker_of(lab, first).kill()
    worker_of(lab, second)
    assert "The run failed" in designer.get(first.path).text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
def test_a_worker_that_the_servers_signal_reaches_first_is_cut_off_too(designer, lab, start):
    run = start()
    worker_of(lab, run).send_signal(signal.SIGTERM)
    assert end_of(lab, run).state == "cut off"


def test_a_report_that_the_disk_cannot_hold_says_so(designer, lab, start, own_server, monkeypatch):
    def fill_the_disk(_job):
        with own_server.tables.database.transaction() as db:
            db.execute("PRAGMA max_page_count = 1")  # no smaller than it is now
        return job.Result("done", job.Outcome({"report.html": bytes(100_000)}, cancelled=False))

    monkeypatch.setattr(job.Job, "perform", fill_the_disk)
    run = end_of(lab, start())
    assert (run.state, "disk is full" in run.refusal) == ("failed", True)


def test_a_worker_stops_by_itself_when_its_server_vanishes(designer, lab, start, monkeypatch):
    monkeypatch.setattr(job, "NICENESS", 0)
    run = start()
    wait_until(lambda: lab.runs.get(run.id).state == "playing", PATIENCE)
    worker_of(lab, run).stdin.close()  # all that it would see of a kill -9
    assert not end_of(lab, run).has_report
