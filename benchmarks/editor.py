"""The card editor with 250 cards: a keystroke, "Is this card fair?", and what `kill -9` loses.

    python -m benchmarks.editor [--keys 30] [--kills 2]

A keystroke is timed in the browser, from the key to the frame that shows the server's answer: the
card's new face, and "Draft saved". A kill comes while keys are typed ten a second, and the
browser is closed before the server starts again, so that it cannot send anything a second time.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

from playwright.sync_api import sync_playwright

from asobiba.exports.browser import find_browser
from asobiba.games.bbqp.cards.model import MAX_CARDS
from asobiba.store import Database
from asobiba.workshop.starts import starts
from asobiba.workshop.workshop import Workshop
from tests.browser.checks import DESKTOP
from tests.serving import PATIENCE, ServerProcess, running

NEXT_KEY = """() => { window.timed = new Promise((resolve, reject) => {
  setTimeout(reject, 60_000, new Error("The key was never saved."));
  addEventListener("keydown", ({ timeStamp }) => {
    const painted = () => new Promise((done) =>
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp))));
    const letter = painted();
    const status = document.getElementById("saved");
    new MutationObserver((_, observer) => {
      if (status.textContent !== "Draft saved") return;
      observer.disconnect();
      resolve(Promise.all([letter, painted()]));
    }).observe(status, { childList: true });
  }, { once: true, capture: true });
}) }"""
NAME = "#cell-name_en"


def full_design(db):
    """The cook-off, with its cards repeated under other ids."""
    cookoff = starts("bbqp")["cookoff"].blueprint
    rows, cards = [], 0
    for lap in range(MAX_CARDS):
        for row in cookoff.rows:
            if (cards := cards + (row["kind"] != "skill")) <= MAX_CARDS:
                rows.append(row | {"id": row["id"] + "x" * lap})
    with closing(Database.for_a_server(db)) as database:
        blueprint = cookoff.but(cards=cookoff.cards.but(rows=rows))
        return Workshop(database).designs.create("bbqp", "Full", blueprint).design


def open_editor(browser, server, design):
    command = [sys.executable, "-m", "asobiba", "lab-link", "--db", str(server.db)]
    page = browser.new_page(viewport=DESKTOP, locale="en")
    page.set_default_timeout(1000 * PATIENCE)
    page.goto(subprocess.check_output(command, text=True).strip())
    page.goto(f"{server.url}{design.path}/draft")
    return page


def answer_seconds(page):
    start = time.perf_counter()
    page.wait_for_selector(".ed-verdict:empty", state="attached")
    page.wait_for_selector(".ed-verdict:not(:empty)")
    return time.perf_counter() - start


def time_keys(page, where, keys):
    page.wait_for_selector("#saved:text-is('Draft saved')")
    times = []
    for _key, letter in zip(range(keys), cycle("smoky"), strict=False):
        page.evaluate(NEXT_KEY)
        page.keyboard.type(letter)
        times.append(page.evaluate("window.timed"))
        time.sleep(0.1)
    for what, each in zip(("letter", "face"), zip(*times, strict=True), strict=True):
        median, high = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        print(f"{where}, the {what}: median {median:.0f} ms, 95th percentile {high:.0f} ms")


def time_answers(page):
    for key, field in (("M01", "points"), ("S01", "points"), ("P01", "tags")):
        page.click(f"#gallery > [data-key={key}]")
        page.wait_for_selector(".ed-verdict:not(:empty)")
        page.fill(f"#cell-{field}", "9")
        print(f"{key}: first answer {answer_seconds(page):.1f} s after an edit")


def keys_lost(page, server, design, kills):
    """For each kill, how many of the keys typed before it are missing after a restart."""
    browser = page.context.browser
    page.click("button[data-view=gallery]")
    page.click("#gallery > :first-child")  # the card that a new page opens
    for kill in range(kills):
        page.fill(NAME, start := f"Kill {kill} ")
        page.wait_for_selector("#saved:text-is('Draft saved')")
        page.keyboard.type(keys := "x" * random.randint(15, 20), delay=100)
        page.keyboard.type("!")
        server.kill()
        page.context.close()
        page = open_editor(browser, server.start(), design)
        typed, kept = f"{start}{keys}!", page.input_value(NAME)
        assert typed.startswith(kept), kept
        yield len(typed) - len(kept)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keys", type=int, default=30)
    parser.add_argument("--kills", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        design = full_design(db := Path(folder, "tables.db"))
        browser = playwright.chromium.launch(executable_path=find_browser(playwright))
        with running(ServerProcess(db)) as server:
            page = open_editor(browser, server, design)
            print(f"first answer {answer_seconds(page):.1f} s after the page first opens")
            time_answers(page)
            page.focus(NAME)
            time_keys(page, "gallery", options.keys)
            page.focus("#cell-tags")
            time_keys(page, "a tag, which other cards may count", options.keys)
            page.click("#gallery > [data-key=M02]")  # the grid draws only the rows near it
            page.click("button[data-view=grid]")
            page.click("#grid > [data-key=M02] > [data-name=name_en]")
            time_keys(page, "grid", options.keys)
            lost = list(keys_lost(page, server, design, options.kills))
            print(f"keys lost at each kill: {lost}")


if __name__ == "__main__":
    main()
