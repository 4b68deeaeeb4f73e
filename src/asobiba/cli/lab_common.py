"""What the lab's commands share: their options, the progress bar, Ctrl-C, and printing figures."""

import random
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.cli.common import noting_compiles
from asobiba.core.language import _
from asobiba.core.text import plain
from asobiba.match.own_bots import OwnBot, is_own, load_bot

if TYPE_CHECKING:
    from asobiba.lab.estimates import Estimate
    from asobiba.lab.running import Control, Progress

INTERRUPTED = 130
_SECONDS_BETWEEN_LINES = 10

LevelsOption = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="A[,B…]",
        help="random, easy, normal, hard or hard:BUDGET. A list is rotated round the table.",
    ),
]
BotsOption = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="A[,B…]",
        help="random, easy, normal, hard, hard:BUDGET or your own FILE.py:NAME. "
        "A list is rotated round the table.",
    ),
]
SeedOption = Annotated[int, typer.Option("--seed", help="The same seed gives the same figures.")]
JobsOption = Annotated[int | None, typer.Option("--jobs", help="Threads. Default: one a core.")]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
]


def words_of(text: str) -> tuple[str, ...]:
    return tuple(plain(text).replace(",", " ").split())


def bots_of(text: str) -> tuple[str, ...]:
    """Levels, however they were typed, and the user's own bots exactly as they were."""
    names: list[str] = []
    for part in map(str.strip, re.split("[,，]", text)):
        names += [part] if is_own(part) else words_of(part.lower())
    return tuple(names)


def own_bots_among(names: Iterable[str], seed: int) -> dict[str, OwnBot]:
    """Load them. `seed` also seeds the generators that such a bot is most likely to draw from."""
    import numpy as np

    own = [name for name in dict.fromkeys(names) if is_own(name)]
    if own:
        random.seed(seed)
        np.random.seed(seed % 2**32)
    with redirect_stdout(sys.stderr):
        return {name: load_bot(name) for name in own}


@contextmanager
def controlled(jobs: int | None, cluster: str | None) -> Iterator["Control"]:
    """Show progress on standard error. Ctrl-C cancels the run, and a second one ends it at once."""
    from asobiba.lab.running import Cancelled, Control

    showing = _bar if sys.stderr.isatty() else _lines
    try:
        with (
            redirect_stdout(sys.stderr),  # what a user's bot prints is no part of the result
            _interruption() as interrupted,
            showing() as show,
            noting_compiles(),
        ):
            yield Control(jobs, cluster, show, interrupted.is_set)
    except Cancelled:
        print(_("Stopped before there was anything to report."), file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    interrupted = threading.Event()

    def on_interrupt(*_details: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    usual = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _bar() -> Iterator[Callable[["Progress"], None]]:
    from rich import console, progress

    columns = progress.BarColumn(), "{task.description}"
    stderr = console.Console(stderr=True)
    with progress.Progress(*columns, console=stderr, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda now: bar.update(
            task, total=1, completed=now.fraction, description=_progress_text(now)
        )


@contextmanager
def _lines() -> Iterator[Callable[["Progress"], None]]:
    """For a log file, where a bar cannot be redrawn."""
    last = time.monotonic()

    def show(now: "Progress") -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES and now.fraction:
            last = time.monotonic()
            print(_progress_text(now), file=sys.stderr)

    yield show


def _progress_text(now: "Progress") -> str:
    if now.seconds_left is None:
        return ""
    left = timedelta(seconds=round(now.seconds_left))
    return _("{percent}% done, about {time} left", percent=int(100 * now.fraction), time=left)


def shown(estimate: "Estimate | None", *, is_rate: bool = False, signed: bool = False) -> str:
    """`25.1% (24.3 to 26.0)`, with as many places as the interval's width calls for."""
    if estimate is None:
        return "–"
    value, low, high = (
        x * (100 if is_rate else 1) for x in (estimate.value, estimate.low, estimate.high)
    )
    places = 1 + sum(0 < high - low < width for width in (1, 0.1, 0.01))
    form = f"{'+' if signed else ''}z.{places}f"
    return _(
        "{value} ({low} to {high})",
        value=format(value, form) + "%" * is_rate,
        low=format(low, form),
        high=format(high, form),
    )


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))  # as Text, a card's name is never read as markup
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print()
    console.print(table)
