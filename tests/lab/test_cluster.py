import shutil
import socket
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

import asobiba
from asobiba import InvalidSetup
from asobiba.lab import cluster
from asobiba.lab.bbqp import adapting
from asobiba.lab.playtest import playtest
from asobiba.lab.running import Control
from tests.lab.plans import figures, plan

QUICK_START = "from asobiba.core.garbage import collect_seldom; collect_seldom()"


def on_loopback(preload=QUICK_START, **options):
    return LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        protocol="tcp://",
        threads_per_worker=1,
        silence_logs=50,
        preload=[preload],
        **options,
    )


def test_a_cluster_gives_the_report_of_one_machine():
    asked = plan("bbqp", games=16, rounds=2)
    with on_loopback(n_workers=2, processes=False) as machines:
        together = playtest(asked, Control(cluster=machines.scheduler_address), details=True)
    assert figures(together) == figures(playtest(asked, details=True))


def test_a_lost_workers_batch_is_played_again_or_else_the_games_that_are_done_are_kept(caplog):
    """One test, as each worker takes seconds to start."""

    def losing_the_worker(asked):
        victim, killed_at = psutil.Process(machines.workers[0].pid), []

        def kill_once(progress):
            if progress.fraction and not killed_at:
                killed_at.append(progress.fraction)
                victim.kill()

        result = playtest(asked, Control(cluster=machines.scheduler_address, progress=kill_once))
        assert killed_at[0] < 0.7
        return result

    asked = plan("jack", "normal", games=40_000)  # more batches than a worker is given at once
    with on_loopback(n_workers=1) as machines:
        assert figures(losing_the_worker(asked)) == figures(playtest(asked))
        machines.scheduler.allowed_failures = 0
        result = losing_the_worker(plan("jack", games=10**8))
    assert result.cancelled
    assert result.games > 0
    assert "workers were lost" in caplog.text


def test_losing_the_scheduler_keeps_the_games_that_are_done(caplog):
    with on_loopback(n_workers=1, processes=False) as machines:

        def pull_the_plug(progress):
            if progress.fraction:
                machines.close()

        control = Control(cluster=machines.scheduler_address, progress=pull_the_plug)
        result = playtest(plan("bbqp", games=10**7), control)
    assert result.cancelled
    assert result.games > 0
    assert "scheduler was lost" in caplog.text


def test_a_worker_with_other_sources_is_refused_even_once_its_files_are_updated(tmp_path):
    copy = tmp_path / "asobiba"
    shutil.copytree(Path(asobiba.__file__).parent, copy)
    edited = copy / "lab" / "plan.py"
    ours = edited.read_bytes()
    edited.write_bytes(ours + b"MAX_GAMES = 5\n")
    with on_loopback(n_workers=1, preload=f"import sys; sys.path.insert(0, r'{tmp_path}')") as it:
        for _attempt in ("edited", "updated, but still running"):
            with pytest.raises(InvalidSetup, match=r"worker tcp://127\S+ runs other code"):
                playtest(plan("jack"), Control(cluster=it.scheduler_address))
            edited.write_bytes(ours)


def test_no_batch_counts_from_a_worker_whose_code_turns_out_to_differ(monkeypatch, caplog):
    def change_the_code(progress):
        if progress.fraction:
            monkeypatch.setattr(cluster, "_loaded_digest", lambda: "other")

    with on_loopback(n_workers=1, processes=False) as machines:
        control = Control(cluster=machines.scheduler_address, progress=change_the_code)
        result = playtest(plan("jack", games=10**8), control)
    assert result.cancelled
    assert "other code has joined" in caplog.text


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(InvalidSetup, match="No Dask scheduler answers"):
            playtest(plan("jack"), Control(cluster=address))


def test_bots_adapt_on_a_cluster_as_they_do_on_one_machine(monkeypatch, tmp_path):
    def adapted(cache, control):
        monkeypatch.setattr(adapting, "folder_for", lambda _module: tmp_path / cache)
        return adapting.adapt(plan("bbqp", rounds=2).setup, 240, control)

    with on_loopback(n_workers=2, processes=False) as machines:
        together = adapted("together", Control(cluster=machines.scheduler_address))
    assert any(together.leanings)
    assert together == adapted("alone", Control(jobs=1))
