"""Results kept on disk, a file each. A missing, damaged or unwritable one costs only time."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

from asobiba.core.cache import keep, recall

MOST_FILES = 256
"""They take a kilobyte or two each. Those that have gone unread longest are deleted."""


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: bytes) -> bytes | None:
        file = self._file(key)
        if (packed := recall(file)) is None:
            return None
        with suppress(OSError):
            file.touch()
        return zlib.decompress(packed)

    def put(self, key: bytes, data: bytes) -> None:
        keep(self._file(key), zlib.compress(data))
        with suppress(OSError):  # another process may be doing the same
            files = sorted(self._folder.iterdir(), key=lambda file: file.stat().st_mtime_ns)
            for file in files[:-MOST_FILES]:
                file.unlink()

    def _file(self, key: bytes) -> Path:
        return self._folder / hashlib.sha256(key).hexdigest()[:16]
