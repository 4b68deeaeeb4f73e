"""The command line: a module a command. Each imports its heavy parts only when it runs."""

import io
import sys

import typer

from asobiba.cli import (
    backup,
    cards,
    compare,
    findings,
    lab_link,
    play,
    printing,
    prune,
    replay,
    serve,
    simulate,
    solve,
    tune,
)
from asobiba.cli.common import language_of, translate_help
from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.language import speaking

BAD_INPUT = 2

app = typer.Typer(
    help="Black Company Jack and BBQP: two Japanese tabletop games.",
    pretty_exceptions_enable=False,
)
app.add_typer(cards.app, name="cards")
app.add_typer(findings.app, name="findings")
app.callback(invoke_without_command=True)(serve.open_in_browser)
app.command()(serve.serve)
app.command()(simulate.simulate)
app.command()(compare.compare)
app.command()(solve.solve)
app.command()(play.play)
app.command()(replay.replay)
app.command("print")(printing.print_sheets)
app.command()(backup.backup)
app.command()(prune.prune)
app.command()(lab_link.lab_link)
cards.app.command()(tune.tune)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # its code page may lack a name's characters
        sys.stdout.reconfigure(errors="replace")
    command = typer.main.get_command(app)
    with speaking(language_of(None)):
        translate_help(command)
    try:
        command()
    except (InvalidSetup, IllegalMove) as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
