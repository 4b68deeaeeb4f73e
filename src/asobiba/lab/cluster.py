"""Batches on a Dask cluster, whose workers run the same code as this machine."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted

CONNECT_SECONDS = 10
_BATCHES_A_THREAD = 4
"""Enough to keep a worker busy while results and new batches cross the network."""
_PACKAGE = Path(__file__).parent.parent
_SOURCES = (".py", ".csv", ".npz")
"""The code, the default cards and the bots' weights."""


class _OtherCode(Exception):
    """A batch reached a worker that joined during the run, with other sources."""


@contextmanager
def cluster(
    address: str, warm: Callable[[], None]
) -> Iterator[tuple[Callable[..., Future[Any]], int]]:
    """Run `warm` on every worker. Give an executor's `submit`, and how many batches to keep out.

    The scheduler plays a lost worker's batches again, and a batch always gives the same.

    It gives a batch up after losing too many workers that held it. That, losing the scheduler, or a
    late worker with other code ends the run as cancelling would, so that what is done is kept.
    """
    with _connect(address) as client:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        _prepare(client, warm)
        executor = client.get_executor(pure=False)
        width = _BATCHES_A_THREAD * max(sum(client.nthreads().values()), 1)
        try:
            yield partial(executor.submit, _call_if_same_code, _loaded_digest()), width
        except (CancelledError, ClosedClientError):
            logging.getLogger(__name__).warning(_("The Dask scheduler was lost."))
        except KilledWorker:
            logging.getLogger(__name__).warning(_("Too many Dask workers were lost."))
        except _OtherCode:
            logging.getLogger(__name__).warning(_("A Dask worker with other code has joined."))
        else:
            executor.shutdown(wait=False)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InvalidSetup(
            _("A cluster needs Dask. In asobiba's folder, run: pip install '.[cluster]'")
        ) from None
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError(address)
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InvalidSetup(
            _("No Dask scheduler answers at {address}.", address=quoted(address))
        ) from None


def _prepare(client: Any, warm: Callable[[], None]) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise InvalidSetup(_("The Dask scheduler has no workers.")) from None
    for worker, same in client.run(_has_sources, _loaded_digest(), on_error="return").items():
        if same is not True and not isinstance(same, OSError):  # one that has just gone is no harm
            raise InvalidSetup(
                _(
                    "The worker {worker} runs other code than this machine. "
                    "Install the same asobiba there, and start the worker again.",
                    worker=worker,
                )
            )
    # As tasks, because compiling on a worker's event loop would stop its heartbeat.
    client.gather(
        [
            client.submit(warm, workers=[worker], allow_other_workers=True, pure=False)
            for worker in client.nthreads()
        ]
    )


def _call_if_same_code(digest: str, function: Callable[..., object], *arguments: object) -> object:
    if _loaded_digest() != digest:
        raise _OtherCode
    return function(*arguments)


def _has_sources(digest: str) -> bool:
    """A worker keeps the code that it first imported, even after its files are updated."""
    return _loaded_digest() == _digest_on_disk() == digest


@cache
def _loaded_digest() -> str:
    return _digest_on_disk()


def _digest_on_disk() -> str:
    files = {
        file.relative_to(_PACKAGE).as_posix(): file
        for file in _PACKAGE.rglob("[!.]*")  # not an editor's or a file manager's hidden files
        if file.suffix in _SOURCES
    }
    digest = hashlib.sha256()
    for name in sorted(files):
        # Git may have changed the line endings of a clone on Windows.
        digest.update(name.encode() + files[name].read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
