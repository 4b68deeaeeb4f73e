"""Takes the READMEs' screenshots with the machine's Chromium: python -m scripts.screenshots"""

import random
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from asobiba import Match, bot
from asobiba.core.language import LANGUAGES
from tests.browser.playing import dismiss_sheets, visit
from tests.serving import ServerThread, running

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SEAT = 2
MOMENTS = {
    "jack": lambda view: view["round"]["number"] == 2 and view["phase"] == "choosing",
    "bbqp": lambda view: view["round"] == 3 and view["due"] == "area" and view["die"] % 7 > 1,
}


def moves_until(game):
    match, player, rng = Match(game), bot("normal", 1), random.Random(5)
    match.play_chance(rng)
    while match.to_move != [SEAT] or not MOMENTS[game](match.view()):
        match.play(player.choose(match, match.to_move[0]))
        match.play_chance(rng)
    return match.record()["moves"]


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        running(ServerThread(Path(folder) / "tables.db")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for language in LANGUAGES:
            phone = {"width": 390, "height": 760}
            page = browser.new_page(viewport=phone, locale=language, reduced_motion="reduce")
            for game in MOMENTS:
                players = ["human" if seat == SEAT else "normal" for seat in range(4)]
                setup = {"game": game, "players": players, "moves": moves_until(game)}
                table = page.request.post(f"{server.url}/api/tables", data=setup).json()["id"]
                page.request.post(f"{server.url}/guide/{game}", form={"shown": "False"})
                name = {"name": "あおい" if language == "ja" else "Aoi"}
                page.request.post(f"{server.url}/t/{table}/sit", form=name)
                visit(page, f"{server.url}/t/{table}")
                dismiss_sheets(page)
                page.screenshot(path=IMAGES / f"{game}-{language}.png")


if __name__ == "__main__":
    main()
