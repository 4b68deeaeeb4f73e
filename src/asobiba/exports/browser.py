"""The machine's own Chrome, Edge or Chromium, and pages in it that can reach nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import few

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

BROWSER_VARIABLE = "ASOBIBA_BROWSER"

_PROGRAMS = (
    "chromium-headless-shell",  # first, as a whole browser is much slower to start
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "chromium",
    "chromium-browser",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "$ProgramFiles/Google/Chrome/Application/chrome.exe",
    "${ProgramFiles(x86)}/Google/Chrome/Application/chrome.exe",
    "$LocalAppData/Google/Chrome/Application/chrome.exe",
    "${ProgramFiles(x86)}/Microsoft/Edge/Application/msedge.exe",
)
_ARGUMENTS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",  # not even the browser's own services
    "--font-render-hinting=none",  # or letters are spaced for a screen's pixels
)


def find_browser(playwright: "Playwright") -> str | None:
    named = os.environ.get(BROWSER_VARIABLE)
    programs = [named] if named else [*_PROGRAMS, playwright.chromium.executable_path]
    return next(filter(None, (shutil.which(os.path.expandvars(each)) for each in programs)), None)


@contextmanager
def launched() -> Iterator["Browser"]:
    """Whatever goes wrong with the browser, in the block as well, is `InvalidSetup`."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise InvalidSetup(
            _(
                "This file needs the export extra: run pip install '.[export]' in asobiba's "
                "folder. The sheets as a web page work without it."
            )
        ) from None
    with sync_playwright() as playwright:
        program = find_browser(playwright)
        if program is None:
            raise InvalidSetup(
                _(
                    "This file needs Google Chrome, Microsoft Edge or Chromium on the machine that "
                    "runs asobiba. Install one, or give its path in {variable}. The sheets as a "
                    "web page work without it.",
                    variable=BROWSER_VARIABLE,
                )
            )

        def launch(sandboxed: bool) -> "Browser":
            return playwright.chromium.launch(
                executable_path=program, args=_ARGUMENTS, chromium_sandbox=sandboxed
            )

        try:
            try:
                browser = launch(sandboxed=True)
            except Error:  # root, and most containers, cannot have the sandbox
                browser = launch(sandboxed=False)
            yield browser
            browser.close()
        except Error as error:
            raise InvalidSetup(
                _(
                    "{program} could not draw the file: {cause}",
                    program=Path(program).name,
                    cause=error.message.partition("\n")[0],
                )
            ) from None


@contextmanager
def showing(browser: "Browser", html: str) -> Iterator["Page"]:
    """A page that runs none of its scripts, and is refused every request.

    It is a blank page filled in, so it has no origin from which to open a file.
    """
    context = browser.new_context(java_script_enabled=False, offline=True)
    context.set_default_timeout(0)  # a large set on a busy machine takes as long as it takes
    context.route("**/*", lambda route: route.abort())
    page = context.new_page()
    page.set_content(html)
    yield page
    context.close()  # not after an error: Ctrl-C ends the browser too, and this would hide it


def evaluated(page: "Page", script: str, argument: object = None) -> Any:
    """What the function in a file of this folder returns."""
    return page.evaluate(Path(__file__).with_name(script).read_text(encoding="utf-8"), argument)


def font_warnings(page: "Page") -> list[str]:
    """A server often has no Japanese font, and nobody would see that before the printer did."""
    if not (letters := evaluated(page, "missing_letters.js")):
        return []
    warning = _(
        "Warning: the machine that runs asobiba has no font for {letters}, so they are drawn as "
        "boxes. Install one, such as Noto Sans CJK or Noto Color Emoji.",
        letters=few(letters),
    )
    return [warning]
