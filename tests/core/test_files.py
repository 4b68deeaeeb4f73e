import sys
from pathlib import Path

import pytest

from asobiba import InvalidSetup
from asobiba.core.files import MEGABYTE, read_file, write_file


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InvalidSetup, match=r"no file .*gone\.csv"):
        read_file(tmp_path / "gone.csv", MEGABYTE)
    with pytest.raises(InvalidSetup, match="cannot be read"):
        read_file(tmp_path, MEGABYTE)


def test_a_file_may_reach_the_limit_but_not_pass_it(tmp_path):
    write_file(tmp_path / "f", bytes(MEGABYTE))
    assert len(read_file(tmp_path / "f", MEGABYTE)) == MEGABYTE
    write_file(tmp_path / "f", bytes(MEGABYTE + 1))
    with pytest.raises(InvalidSetup, match="limit of 1 MB"):
        read_file(tmp_path / "f", MEGABYTE)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def locked(_self, _target):
        raise PermissionError(13, "Open in Excel")

    file = tmp_path / "cards.csv"
    file.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(InvalidSetup, match="cannot be written: Open in Excel"):
        write_file(file, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    file = tmp_path / "game.json"
    file.touch(0o600)
    write_file(file, b"new")
    assert file.stat().st_mode & 0o777 == 0o600
