"""Where compiled code is kept between runs. A missing, damaged or full cache costs only time.

Numba's own cache notices an edit to a function's file, but not to a callee in another one. So
each module's compiled code lives in a folder named for a hash of that module and of all that it
imports from this package, however indirectly.
"""

import atexit
import hashlib
import os
import re
import secrets
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

KEEP_UNUSED_SECONDS = 14 * 24 * 60 * 60

_CHECKSUM_BYTES = 32
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


def cache_home() -> Path:
    """The folder for all that can be worked out again. `ASOBIBA_CACHE` moves it."""
    return Path(os.environ.get("ASOBIBA_CACHE") or user_cache_path("asobiba", appauthor=False))


@cache
def folder_for(module: str) -> Path:
    """The folder for what `module` computes, which changes whenever its sources do."""
    package = Path(str(sys.modules[module.partition(".")[0]].__file__)).parent
    folder = _writable_home() / _folder_name(module, package)
    _prune(folder.parent, package)
    with suppress(OSError):
        os.utime(folder)
    return folder


def keep(file: Path, data: bytes) -> None:
    """Save `data` behind its checksum, whole or not at all. If not, it is worked out again."""
    draft = file.with_name(f".{secrets.token_hex(8)}.draft")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(hashlib.sha256(data).digest() + data)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def recall(file: Path) -> bytes | None:
    """What `keep` saved, or None if the file is missing or damaged."""
    try:
        kept = file.read_bytes()
    except OSError:
        return None
    checksum, data = kept[:_CHECKSUM_BYTES], kept[_CHECKSUM_BYTES:]
    return data if hashlib.sha256(data).digest() == checksum else None


def _folder_name(module: str, package: Path) -> str:
    digest = hashlib.sha256(_toolchain().encode())
    for source in sorted(_sources(module, package)):
        digest.update(source.read_bytes())
    return f"{module}-{digest.hexdigest()[:16]}"


@cache
def _toolchain() -> str:
    return f"{sys.implementation.cache_tag} {version('numba')}"


def _sources(module: str, package: Path) -> set[Path]:
    found: set[Path] = set()
    waiting = [module]
    while waiting:
        source = _file_of(waiting.pop(), package)
        if source and source not in found:
            found.add(source)
            waiting += _imports(source)
    return found


@cache
def _file_of(module: str, package: Path) -> Path | None:
    top, *parts = module.split(".")
    if top != package.name:
        return None
    path = package.joinpath(*parts)
    return next((p for p in (path / "__init__.py", path.with_suffix(".py")) if p.is_file()), None)


@cache
def _imports(source: Path) -> list[str]:
    """Every name that a file imports, any of which may be a module."""
    names = []
    for parent, members, plain in _IMPORT.findall(source.read_text(encoding="utf-8")):
        names += [plain or parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", members))]
    return names


@cache
def _writable_home() -> Path:
    home = cache_home() / "compiled"
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError:  # a server and its compilers still need a folder to share
        with suppress(OSError):
            home = Path(tempfile.mkdtemp(prefix="asobiba-"), home.name)
            atexit.register(shutil.rmtree, home.parent, ignore_errors=True)
    return home


@cache
def _prune(home: Path, package: Path) -> None:
    """Delete what other versions of the sources left, once it has long gone unused."""
    for folder in home.glob("*-*"):
        with suppress(OSError):  # another process may be pruning too
            is_idle = time.time() - folder.stat().st_mtime > KEEP_UNUSED_SECONDS
            if is_idle and folder.name != _folder_name(folder.name.partition("-")[0], package):
                shutil.rmtree(folder)
