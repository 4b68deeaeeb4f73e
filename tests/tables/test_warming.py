import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.serving import PATIENCE, wait_until

ROOT = Path(__file__).parents[2]
SERVER = "from asobiba.tables.warming import *; Compilers().compile('bbqp', STRONG)"

BEFORE_THE_COMPILER = """
import sys, threading
from asobiba import Match, bot
from asobiba.core.jit import load_behind
from asobiba.games.bbqp.cards.built_in import COOKOFF

load_behind(threading.Event().wait)
for match, level in (
    (Match("jack", 2), "hard"),
    (Match("bbqp", 3, {**COOKOFF.rules, "rounds": 2}, COOKOFF.cards), "hard"),
):
    match.play_chance()
    while due := match.to_move:
        match.previews(due[0])
        match.play(bot(level).choose(match, due[0]))
        match.play_chance()
    print(match.is_over)
print("numba" in sys.modules)
"""

HINTS_BEFORE_THE_COMPILER = """
import threading
from contextlib import suppress
from asobiba import Match
from asobiba.core.jit import load_behind
from asobiba.core.slices import Abandoned
from asobiba.games.bbqp import game
from asobiba.match import coach
from tests.jobs import WatchedJob, doing

def leave():
    raise Abandoned

load_behind(threading.Event().wait)
for match in Match("jack", 2), Match("bbqp", 3):
    match.play_chance()
    with doing(WatchedJob(leave)) as job, suppress(Abandoned):
        coach.hint(match, match.to_move[0])
    print("getting ready" in job.pauses[0].stage)
game.study = lambda *_setup, watching: print(watching)
match._game.knowledge
"""


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_compiler_ends_when_its_server_is_killed(tmp_path):
    environment = os.environ | {"ASOBIBA_CACHE": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", SERVER], env=environment) as server:
        try:
            (compiler,) = wait_until(
                lambda: [
                    child
                    for child in psutil.Process(server.pid).children()
                    if not has_ended(child) and "asobiba.tables.precompile" in child.cmdline()
                ]
            )
        finally:
            server.kill()
    try:
        wait_until(lambda: has_ended(compiler))
    finally:
        with suppress(psutil.NoSuchProcess):
            compiler.kill()
    assert not list(tmp_path.glob("*/*/bbqp-hard"))


def printed_by(script, cache):
    environment = os.environ | {"ASOBIBA_CACHE": str(cache)}
    command = [sys.executable, "-c", script]
    return subprocess.check_output(
        command, env=environment, cwd=ROOT, text=True, timeout=PATIENCE
    ).split()


def test_both_games_are_played_to_their_end_while_nothing_is_compiled(tmp_path):
    assert printed_by(BEFORE_THE_COMPILER, tmp_path) == ["True", "True", "False"]


def test_the_coach_says_that_it_waits_for_the_compiler_and_never_knows_less(tmp_path):
    assert printed_by(HINTS_BEFORE_THE_COMPILER, tmp_path) == ["True", "True", "True"]
