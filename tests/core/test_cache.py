"""Compiled code is cached, and never stale. Each run here is a process of its own."""

import os
import subprocess
import sys

import pytest

CALLEE = """
from asobiba.core.jit import rule

@rule
def points():
    return {points}
"""
CALLER = """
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

    def run(points, cache="cache"):
        (package / "callee.py").write_text(CALLEE.format(points=points), encoding="utf-8")
        return subprocess.run(
            [sys.executable, "-B", "-c", "import toy.caller"],
            cwd=tmp_path,
            env=os.environ | {"ASOBIBA_CACHE": str(tmp_path / cache)},
            capture_output=True,
            text=True,
            check=True,
        ).stdout.split()

    return run


def test_the_cache_is_used_until_a_callee_in_another_file_changes_and_then_pruned(run, tmp_path):
    assert run(1) == ["compiling", "2"]
    assert run(1) == ["2"]
    (old,) = (tmp_path / "cache" / "compiled").iterdir()
    os.utime(old, (0, 0))
    assert run(2) == ["compiling", "4"]
    assert not old.exists()


def test_a_cache_that_cannot_be_written_costs_only_time(run, tmp_path):
    (tmp_path / "file").touch()
    assert run(3, cache="file/cache") == ["compiling", "6"]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_file_that_a_power_cut_left_empty_is_compiled_again(run, tmp_path, ending):
    run(1)
    (file,) = (tmp_path / "cache").rglob(f"*.{ending}")
    file.write_bytes(b"")
    assert run(1) == ["compiling", "2"]
