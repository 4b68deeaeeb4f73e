"""`asobiba serve`, and `asobiba` alone."""

import gc
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.cli.common import LangOption, language_of
from asobiba.cli.stored import DbOption, database_path
from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _, speaking
from asobiba.store import StoreError

if TYPE_CHECKING:
    from asobiba.web.site import Site

PortOption = Annotated[
    int | None, typer.Option(min=0, max=65535, help="Default: 8765, or the next that is free.")
]
LanOption = Annotated[bool, typer.Option("--lan", help="Let friends on this network join.")]


def open_in_browser(
    context: typer.Context,
    lan: LanOption = False,
    port: PortOption = None,
    db: DbOption = None,
    lang: LangOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print("asobiba", metadata.version("asobiba"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve(port=port, db=db, lan=lan, browser=True, lang=lang)
    elif lan or port is not None or db or lang:
        context.fail(f"Put the options after the command: asobiba {context.invoked_subcommand} …")


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. Default: this machine only.")
    ] = None,
    port: PortOption = None,
    db: DbOption = None,
    lan: LanOption = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of a reverse proxy or tunnel in front."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="IP", help="Take visitors' addresses from this proxy. Repeatable."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE.py:NAME", help="Offer a bot of your own at tables. Repeatable."),
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open the browser too.")] = False,
    lang: LangOption = None,
) -> None:
    """Run the web app. `asobiba` alone does this, and opens the browser."""
    gc.disable()  # starting makes a great many objects that last; `server.run` enables it again

    from asobiba.match.own_bots import load_bot
    from asobiba.tables import Tables, own_bots
    from asobiba.web import server
    from asobiba.web.app import create_app
    from asobiba.web.site import EVERYWHERE, LOOPBACK, Site, checked_proxies, checked_public_url

    with speaking(language_of(lang)):
        own_bots.offer(map(load_bot, dict.fromkeys(bot or ())))
        host = host or (EVERYWHERE if lan else LOOPBACK)
        public_url = None if public_url is None else checked_public_url(public_url)
        proxies = checked_proxies(trusted_proxy or ())
        listener = server.listen(host, port)
        site = Site(host, listener.getsockname()[1], public_url, proxies)
        try:
            tables = Tables(database_path(db))
            app = create_app(tables, site)
        except StoreError as error:
            listener.close()
            raise InvalidSetup(str(error)) from None
        lab_link, must_compile = app.state.lab_link, tables.warming.must_compile

        def greet() -> None:
            _print_addresses(site, lan, lab_link.url)
            if must_compile:
                _say(
                    _(
                        "You can play now. For a minute or two the games are still being compiled, "
                        "so bots are weaker and hints are slow. This happens once."
                    )
                )
            if browser:  # on a thread, as a browser that runs in the terminal would not return
                url = f"{site.local_url}{lab_link.path}?then=play"
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

        server.run(app, listener, greet)
        with suppress(OSError):  # the terminal has been closed
            _say(_("Stopped. Every table is saved."))


def _print_addresses(site: "Site", lan: bool, lab_url: str) -> None:
    import segno

    from asobiba.web.site import to_share

    _say(_("asobiba is running at {url}", url=site.local_url))
    if urls := site.shared_urls:
        _say(_("Friends join at {url}", url=urls[0]))
        with suppress(UnicodeEncodeError):
            "█▀▄".encode(sys.stdout.encoding or "utf-8")  # or the code would be question marks
            segno.make(to_share(urls[0] + "/"), micro=False).terminal(compact=True, border=2)
        for url in urls[1:]:
            _say(_("If that does not open, try {url}", url=url))
        _say(_("To play together, choose “With friends”, and show them that table's own QR code."))
    elif lan:
        _say(_("Found no network that friends could join on. Is this machine on the Wi-Fi?"))
    else:
        _say(_("Only this machine can open it. To let friends on your Wi-Fi join, add --lan."))
    if site.public_url and not site.proxies:
        _say(_("Without --trusted-proxy, all visitors share one allowance of new tables."))
    _say(_("The designer's Lab (keep this link to yourself): {url}", url=lab_url))
    _say(_("Press Ctrl-C to stop."))


def _say(line: str) -> None:
    print(line, flush=True)
