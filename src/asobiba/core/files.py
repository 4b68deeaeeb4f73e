"""Reading and writing people's files, with errors that name the file and the cause."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _

MEGABYTE = 1024 * 1024

AnyPath = str | os.PathLike[str]


def read_file(path: AnyPath, limit: int) -> bytes:
    """The file's bytes. No more than `limit` of them are read before a larger file is refused."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InvalidSetup(_("There is no file {name}.", name=path)) from None
    except (OSError, TypeError, ValueError, RuntimeError) as error:
        raise InvalidSetup(
            _("{name} cannot be read: {cause}.", name=path, cause=_cause(error))
        ) from None
    check_size(data, str(path), limit)
    return data


def check_size(data: bytes, name: str, limit: int) -> None:
    if len(data) > limit:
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


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
