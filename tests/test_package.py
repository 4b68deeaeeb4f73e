"""The wheel holds the whole product, and runs from a folder that it never writes to."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
VISIT = """
import sys, asobiba
from fastapi.testclient import TestClient
from pathlib import Path
from asobiba.tables import Tables
from asobiba.web.app import create_app

assert asobiba.__file__.startswith(sys.argv[1])
with TestClient(create_app(Tables(Path("tables.db"))), "http://127.0.0.1") as browser:
    for game in ("jack", "bbqp"):
        table = browser.post(f"/play/{game}", headers={"Accept-Language": "ja"})
        assert table.status_code == 200 and "ルール" in table.text
"""


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_has_every_file_and_the_licence(installed):
    assert files_in(installed / "asobiba") == files_in(ROOT / "src" / "asobiba")
    assert (installed / "asobiba" / "py.typed").exists()
    assert list(installed.glob("*.dist-info/licenses/LICENSE"))


def test_the_wheel_serves_both_games_and_leaves_its_folder_alone(installed, tmp_path):
    before = set(installed.rglob("*"))
    environment = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
    visit = [sys.executable, "-B", "-c", VISIT, str(installed)]
    subprocess.run(
        visit, cwd=tmp_path, env=environment | {"PYTHONDONTWRITEBYTECODE": "1"}, check=True
    )
    assert set(installed.rglob("*")) == before
