"""Compiled code is cached, and never stale. Each run here is a process of its own."""

import os
import subprocess
import sys

import pytest

from asobiba.core.cache import keep, recall

CALLEE = """
from asobiba.core.jit import rule

@rule
def points():
    return {points}
"""
CALLER = """
from asobiba.core.garbage import collect_seldom
collect_seldom()
from asobiba.core.jit import announcing_compiles, compiled
from toy import (
    callee,
)

@compiled
def score():
    return 2 * callee.points()

with announcing_compiles(lambda: print("compiling")):
    print(score())
"""


@pytest.fixture
def run(tmp_path):
    package = tmp_path / "toy"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "caller.py").write_text(CALLER, encoding="utf-8")

    def run(points, cache="cache", first=""):
        (package / "callee.py").write_text(CALLEE.format(points=points), encoding="utf-8")
        return subprocess.run(
            [sys.executable, "-B", "-c", f"{first}import toy.caller"],
            cwd=tmp_path,
            env=os.environ | {"ASOBIBA_CACHE": str(tmp_path / cache)},
            capture_output=True,
            text=True,
            check=True,
        ).stdout.split()

    return run


def test_compiled_code_is_kept_until_it_is_damaged_or_a_callee_in_another_file_changes(
    run, tmp_path
):
    assert run(1) == ["compiling", "2"]
    for file in (tmp_path / "cache").glob("*/*/*"):
        file.write_bytes(file.read_bytes()[:100])
    assert run(1) == ["compiling", "2"]
    (old,) = (tmp_path / "cache" / "compiled").iterdir()
    os.utime(old, (0, 0))
    assert run(1) == ["2"], "it was mended, and a long break keeps what these sources compiled"
    os.utime(old, (0, 0))
    assert run(2) == ["compiling", "4"]
    assert not old.exists()


def test_a_cache_that_cannot_be_written_costs_only_time(run, tmp_path):
    (tmp_path / "file").touch()
    assert run(3, cache="file/cache") == ["compiling", "6"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_costs_only_time(run, tmp_path):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100));"
    assert run(1, first=no_room) == ["compiling", "2"]
    assert not list(tmp_path.glob("cache/compiled/*/*")), "half a file would pass for a whole one"


def test_nothing_is_recalled_from_a_file_with_any_byte_changed_or_missing(tmp_path):
    file = tmp_path / "new" / "file"
    keep(file, b"machine code")
    whole = file.read_bytes()
    assert recall(file) == b"machine code"
    for place, byte in enumerate(whole):
        for damaged in (whole[:place], whole[:place] + bytes([byte ^ 1]) + whole[place + 1 :]):
            file.write_bytes(damaged)
            assert recall(file) is None


def test_a_damaged_template_is_compiled_again(tmp_path):
    load = "from asobiba.web.pages import templating as t; t._environment.get_template('base.html')"
    options = {"env": os.environ | {"ASOBIBA_CACHE": str(tmp_path)}, "check": True}
    subprocess.run([sys.executable, "-c", load], **options)
    (file,) = tmp_path.glob("*/*templating*/*")
    whole = file.read_bytes()
    file.write_bytes(whole[:20])
    subprocess.run([sys.executable, "-c", load], **options)
    assert len(file.read_bytes()) == len(whole)
