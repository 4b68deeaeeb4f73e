import os

from asobiba.core import shelf
from asobiba.core.shelf import Shelf


def test_the_shelf_drops_what_has_gone_unread_longest(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_FILES", 2)
    kept = Shelf(tmp_path)
    for age, key in enumerate([b"read", b"unread"]):
        kept.put(key, key)
        os.utime(kept._file(key), (age, age))
    kept.get(b"read")
    kept.put(b"new", b"new")
    assert [*map(kept.get, [b"read", b"unread", b"new"])] == [b"read", None, b"new"]
