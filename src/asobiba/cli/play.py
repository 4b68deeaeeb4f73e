"""`asobiba play`."""

import shlex
import signal
import sys
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from asobiba.cli.common import LangOption, language_of, noting_compiles
from asobiba.cli.outputs import ForceOption, Output
from asobiba.cli.setup import (
    CardsOption,
    GameArgument,
    PresetOption,
    RuleOption,
    RulesOption,
    SeatsOption,
    SheetOption,
    read_setup,
)
from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.language import _, speaking
from asobiba.match import Match, bot
from asobiba.match.own_bots import is_own, load_bot
from asobiba.match.record import Record, load_record, record_bytes


def play(
    game: GameArgument,
    seats: SeatsOption = None,
    seat: Annotated[int, typer.Option(help="Your seat, counted from 0.")] = 1,
    bots: Annotated[
        str, typer.Option(help="The level of the other seats, or your own bot as FILE.py:NAME.")
    ] = "normal",
    rule: RuleOption = None,
    rules: RulesOption = None,
    preset: PresetOption = None,
    cards: CardsOption = None,
    sheet: SheetOption = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="RECORD", help="Go on with a saved game.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the record goes. Default: a new file here."),
    ] = None,
    force: ForceOption = False,
    lang: LangOption = None,
) -> None:
    """Play in the terminal, against bots. The record is saved when you stop."""
    with speaking(language_of(lang)):
        rival = load_bot(bots) if is_own(bots) else bot(bots)
        if resume is None:
            setup = read_setup(game, seats, rule, rules, cards, preset, sheet)
            match = _with_names(setup.new_match(), seat)
        elif seats or rule or rules or preset or cards or sheet:
            raise InvalidSetup(_("A saved game keeps its own seats, rules and cards."))
        else:
            match = _resumed(game, resume)
        match.view(seat)  # refuses a seat that is not there
        file = save or resume or _new_file(game)
        _save(match, file, force)  # better refused now than after an hour's play

        from asobiba.cli.terminal_game import TerminalGame

        _stop_quietly_on_signals()
        try:
            TerminalGame(match, seat, rival, partial(_save_so_far, match, file)).play()
        finally:
            try:
                _save(match, file, force=False)
            except InvalidSetup:  # the file was changed, or taken away, during the game
                print(_("The game can no longer be saved to {name}.", name=file), file=sys.stderr)
                file = _new_file(game)
                _save(match, file, force=False)
            print(_farewell(match, seat, bots, file), file=sys.stderr)


def _with_names(match: Match, yours: int) -> Match:
    """The match once it is dealt, with its seats named as at a table."""
    from asobiba.tables.names import shown_names

    with noting_compiles():
        match.play_chance()
    seats = tuple(("", seat != yours) for seat in range(match.seats))
    names = shown_names(seats, match.characters)
    return Match.from_record({**match.record(), "names": list(names)})


def _resumed(game: str, file: Path) -> Match:
    match = Match.from_record(load_record(file))
    if match.game != game:
        raise InvalidSetup(_("{name} is a record of {game}.", name=file, game=match.game))
    if match.is_over:
        raise InvalidSetup(_("That game is over. asobiba replay tells what happened in it."))
    return match


def _save(match: Match, file: Path, force: bool) -> None:
    """A record gives way only to a later one of the same game, whatever `force` says."""
    record, saved = match.record(), _saved_game(file)
    if saved and not _leads_to(saved, record):
        raise InvalidSetup(
            _(
                "{name} holds another saved game. Go on with that one with --resume, "
                "or save this one under another name.",
                name=file,
            )
        )
    Output(file, force or bool(saved)).write(record_bytes(record))


def _save_so_far(match: Match, file: Path) -> None:
    """For the ends that give no warning: a kill, a power cut, a closed console on Windows."""
    with suppress(InvalidSetup, OSError):  # the last save will say so, and find another file
        if file.expanduser().is_file():  # a pipe would get every copy
            _save(match, file, force=False)


def _saved_game(file: Path) -> Record | None:
    try:
        return load_record(file) if file.expanduser().is_file() else None
    except (InvalidSetup, OSError, RuntimeError):
        return None


def _leads_to(earlier: Record, later: Record) -> bool:
    try:
        earlier = Match.from_record(earlier).record()  # spelt as `later` is
    except (InvalidSetup, IllegalMove):
        return False
    return earlier == {**later, "moves": later["moves"][: len(earlier["moves"])]}


def _new_file(game: str) -> Path:
    stem = f"{game}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.json") for n in range(1, sys.maxsize))
    return next(name for name in names if not name.exists())


def _stop_quietly_on_signals() -> None:
    """A closed terminal must save the game too."""
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))


def _farewell(match: Match, seat: int, bots: str, file: Path) -> str:
    if match.is_over:
        return _("The record is in {name}.", name=file)
    words = ["asobiba", "play", match.game, "--resume", file, "--seat", seat, "--bots", bots]
    return _("Saved. To go on: {command}", command=shlex.join(map(str, words)))
