"""The manual's systemd unit."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from asobiba.cli import app

MANUAL = Path(__file__).parents[1] / "docs" / "hosting.md"
PROGRAM = "/opt/asobiba/bin/asobiba"
(UNIT,) = re.findall(r"^```ini\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)


def test_it_starts_the_server_with_options_that_exist():
    (command,) = re.findall(rf"^ExecStart={PROGRAM} (.*)", UNIT.replace("\\\n", ""), re.M)
    assert CliRunner().invoke(app, [*shlex.split(command), "--help"]).exit_code == 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_it(tmp_path):
    (unit := tmp_path / "asobiba.service").write_text(UNIT.replace(PROGRAM, sys.executable))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, unit.name in checked.stderr) == (0, False), checked.stderr
