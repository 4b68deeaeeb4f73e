"""Reading and writing people's files, with errors that name the file and the cause."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _

MEGABYTE = 1024 * 1024

AnyPath = str | os.PathLike[str]


def read_file(path: AnyPath, limit: int) -> bytes:
    """The file's bytes. No more than `limit` of them are read before a larger file is refused."""
    with open_file(path) as file:
        data = file.read(limit + 1)
    check_size(len(data), str(path), limit)
    return data


@contextmanager
def open_file(path: AnyPath) -> Iterator[BinaryIO]:
    """For reading. A failure to open or to read it is `InvalidSetup`."""
    try:
        file = Path(path).expanduser().open("rb")
    except FileNotFoundError:
        raise InvalidSetup(_("There is no file {name}.", name=path)) from None
    except (OSError, TypeError, ValueError, RuntimeError) as error:
        raise _unreadable(path, error) from None
    try:
        with file:
            yield file
    except OSError as error:
        raise _unreadable(path, error) from None


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise InvalidSetup(
            _("{name} is larger than the limit of {limit} MB.", name=name, limit=limit // MEGABYTE)
        )


def write_file(path: AnyPath, data: bytes) -> None:
    """Write all of `data` or none of it, so that a failure leaves an older file whole."""
    try:
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # A pipe or a device must not be replaced.
        else:
            _replace(target.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        raise InvalidSetup(
            _("{name} cannot be written: {cause}.", name=path, cause=_cause(error))
        ) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".asobiba-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)  # a private file stays private
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave neither file
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _unreadable(path: AnyPath, error: Exception) -> InvalidSetup:
    return InvalidSetup(_("{name} cannot be read: {cause}.", name=path, cause=_cause(error)))


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
