import socket

import psutil
import pytest
from distributed import LocalCluster

from asobiba import InvalidSetup
from asobiba.lab import cluster
from asobiba.lab.playtest import playtest
from asobiba.lab.running import Control
from tests.lab.plans import figures, plan


def on_loopback(**options):
    return LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        protocol="tcp://",
        threads_per_worker=1,
        silence_logs=50,
        **options,
    )


def test_a_cluster_that_loses_a_worker_gives_the_numbers_of_one_machine():
    asked = plan("bbqp", games=16, rounds=2)
    alone = playtest(asked, details=True)
    with on_loopback(n_workers=2) as machines:
        victim = psutil.Process(machines.workers[0].pid)
        killed_at = []

        def kill_midway(progress):
            if progress.fraction > 0.3 and not killed_at:
                killed_at.append(progress.fraction)
                victim.kill()

        control = Control(cluster=machines.scheduler_address, progress=kill_midway)
        together = playtest(asked, control, details=True)
    assert killed_at[0] < 0.7
    assert figures(together) == figures(alone)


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


def test_a_batch_that_the_scheduler_gives_up_keeps_the_games_that_are_done(caplog):
    with on_loopback(n_workers=1) as machines:
        machines.scheduler.allowed_failures = 0
        victims = [psutil.Process(machines.workers[0].pid)]

        def kill_once(progress):
            if progress.fraction and victims:
                victims.pop().kill()

        control = Control(cluster=machines.scheduler_address, progress=kill_once)
        result = playtest(plan("bbqp", games=10**7), control)
    assert result.cancelled
    assert result.games > 0
    assert "workers were lost" in caplog.text


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(InvalidSetup, match="No Dask scheduler answers"):
            playtest(plan("jack"), Control(cluster=address))
