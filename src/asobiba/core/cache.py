"""Where compiled code is kept between runs.

Numba's own cache notices an edit to a function's file, but not to a callee in another one. So
each module's compiled code lives in a folder named for a hash of that module and of all that it
imports from this package, however indirectly.
"""

import atexit
import hashlib
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

KEEP_UNUSED_SECONDS = 14 * 24 * 60 * 60

_IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


def cache_home() -> Path:
    """The folder for all that can be worked out again. `ASOBIBA_CACHE` moves it."""
    return Path(os.environ.get("ASOBIBA_CACHE") or user_cache_path("asobiba", appauthor=False))


@cache
def folder_for(module: str) -> Path:
    """The folder for what `module` computes, which changes whenever its sources do."""
    package = Path(str(sys.modules[module.partition(".")[0]].__file__)).parent
    digest = hashlib.sha256(_toolchain().encode())
    for source in sorted(_sources(module, package)):
        digest.update(source.read_bytes())
    folder = _writable_home() / f"{module}-{digest.hexdigest()[:16]}"
    folder.mkdir(exist_ok=True)
    folder.touch()
    for file in folder.glob("*.nb[ic]"):  # Numba does not flush, so a power cut can empty a file
        with suppress(OSError):
            if not file.stat().st_size:
                file.unlink()
    return folder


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
    except OSError:  # with no cache the games still run, after compiling each time
        home = Path(tempfile.mkdtemp(prefix="asobiba-"), home.name)
        home.mkdir()
        atexit.register(shutil.rmtree, home.parent, ignore_errors=True)
    _prune(home)
    return home


def _prune(home: Path) -> None:
    for folder in home.iterdir():
        with suppress(OSError):  # another process may be pruning too
            if time.time() - folder.stat().st_mtime > KEEP_UNUSED_SECONDS:
                shutil.rmtree(folder)


class Locator:
    """Numba's cache-locator interface, pointed at `folder_for`."""

    def __init__(self, module: str) -> None:
        self._folder = folder_for(module)

    @classmethod
    def from_function(cls, function: Callable[..., object], _file: str) -> Self:
        return cls(function.__module__)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "0"
