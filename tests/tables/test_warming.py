import os
import subprocess
import sys
from contextlib import suppress

import psutil

from tests.serving import PATIENCE, wait_until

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

A_HINT_BEFORE_THE_COMPILER = """
import os, threading
from asobiba import Match
from asobiba.core.jit import load_behind
from asobiba.games.bbqp import game
from asobiba.match import coach

def study(*_setup, watching):
    print(watching, flush=True)
    os._exit(0)

game.study = study
load_behind(threading.Event().wait)
match = Match("bbqp", 3)
match.play_chance()
coach.hint(match, match.to_move[0])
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
    return subprocess.check_output(command, env=environment, text=True, timeout=PATIENCE).split()


def test_both_games_are_played_to_their_end_while_nothing_is_compiled(tmp_path):
    assert printed_by(BEFORE_THE_COMPILER, tmp_path) == ["True", "True", "False"]


def test_the_coach_studies_the_cards_in_full_while_nothing_is_compiled(tmp_path):
    assert printed_by(A_HINT_BEFORE_THE_COMPILER, tmp_path) == ["True"]
