"""How many taps a game of BBQP takes on a phone.

    python -m benchmarks.taps --cards cookoff

A finger in Chromium plays one of four seats at a live table, and makes the moves that a `normal`
bot would. It taps no more than the screen asks for, and lets a countdown run out. The table rolls
its own dice, so no two runs are alike.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from asobiba import Match, bot
from asobiba.exports.browser import find_browser
from asobiba.games.bbqp.cards.built_in import BUILT_IN_SETS
from asobiba.web.pages.card_sets import SET_FIELD
from tests.browser.checks import PHONE
from tests.browser.devices import TAP_CLOCK
from tests.browser.playing import is_over, open_table, wait_for_turn
from tests.serving import ServerThread

SEATS = 4


def play(page: Page, seat: int) -> tuple[Counter[str], int]:
    """The taps of one game, by what they were for, and how many countdowns ran out."""
    taps: Counter[str] = Counter()
    countdowns = 0

    def tap(kind: str, selector: str) -> None:
        page.tap(selector)
        taps[kind] += 1

    player = bot("normal")
    while wait_for_turn(page) or not is_over(page):
        turn = page.get_attribute("#table", "data-turn")
        match = Match.from_record(page.request.get(f"{page.url}/record").json())
        view = match.view()
        # At any pace but this instant one, the bots would wait for this tap.
        bots_begin = view["phase"] == "placing" and view["start_player"] != seat
        if bots_begin and page.is_visible(".sheet"):
            tap("recap", ".sheet [data-dismiss]")
        if page.is_visible("#serve"):
            tap("plate", "#best-plate")
            tap("plate", "#serve")
        else:
            move = player.choose(match, seat)
            kind, choice = move.split()[1], f"input[value='{move}']"
            if page.is_visible(f"[data-moves='{move}']"):
                tap(kind, f"[data-moves='{move}']")
            else:
                if page.is_visible(".sheet"):
                    tap("recap", ".sheet [data-dismiss]")
                if not page.is_checked(choice):
                    tap(kind, choice)
                if page.is_visible("[data-wait]"):
                    page.clock.fast_forward(5000)
                    countdowns += 1
                else:
                    tap(kind, "#confirm")
        page.wait_for_selector(f"#table:not([aria-busy], [data-turn='{turn}'])")
    return taps, countdowns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--cards", choices=BUILT_IN_SETS, default="starter")
    arguments = parser.parse_args()
    games, countdowns = [], 0
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = ServerThread(Path(folder) / "tables.db").start()
        chromium = find_browser(playwright)
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport=PHONE, has_touch=True, reduced_motion="reduce"
        )
        page.clock.install()
        page.add_init_script(TAP_CLOCK)
        try:
            for game in range(arguments.games):
                seat = game % SEATS
                players = ["here" if each == seat else "normal" for each in range(SEATS)]
                open_table(page, server, "bbqp", *players, **{SET_FIELD: arguments.cards})
                taps, ran_out = play(page, seat)
                games.append(taps)
                countdowns += ran_out
        finally:
            server.stop()
    totals = [game.total() for game in games]
    print(f"{mean(totals):.1f} taps a game, from {min(totals)} to {max(totals)} in {len(games)}")
    print(f"{mean(totals) + countdowns / len(games):.1f} with the countdown switched off")
    for kind, count in sum(games, Counter()).most_common():
        print(f"{count / len(games):6.1f}  {kind}")


if __name__ == "__main__":
    main()
