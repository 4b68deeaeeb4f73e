"""Batches on a Dask cluster, whose workers have this version of asobiba installed."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.lab.running import Work, Workers, play_timed

CONNECT_SECONDS = 10
_BATCHES_A_THREAD = 4
"""Enough to keep a worker busy while results and new batches cross the network."""


@contextmanager
def cluster(works: Sequence[Work[Any]], address: str) -> Iterator[Workers]:
    """The scheduler plays a lost worker's batches again, and a batch always gives the same.

    It gives a batch up after losing too many workers that held it. That, or losing the scheduler,
    ends the run as cancelling would, so that what is done is kept.
    """
    with _connect(address) as client:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        _prepare(client, works)
        executor = client.get_executor(pure=False)
        width = _BATCHES_A_THREAD * max(sum(client.nthreads().values()), 1)
        try:
            yield Workers(lambda work, games: executor.submit(play_timed, work, games), width)
        except (CancelledError, ClosedClientError):
            logging.getLogger(__name__).warning(_("The Dask scheduler was lost."))
        except KilledWorker:
            logging.getLogger(__name__).warning(_("Too many Dask workers were lost."))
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


def _prepare(client: Any, works: Sequence[Work[Any]]) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise InvalidSetup(_("The Dask scheduler has no workers.")) from None
    ours = version("asobiba")
    for worker, theirs in client.run(version, "asobiba", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # one that has just gone is no harm
            raise InvalidSetup(
                _("The worker {worker} needs asobiba {version}.", worker=worker, version=ours)
            )
    # As tasks, because compiling on a worker's event loop would stop its heartbeat.
    client.gather(
        [
            client.submit(_warm, works, workers=[worker], allow_other_workers=True, pure=False)
            for worker in client.nthreads()
        ]
    )


def _warm(works: Sequence[Work[Any]]) -> None:
    for work in works:
        work.warm()
