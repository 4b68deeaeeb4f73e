"""Takes the manual's pictures in the machine's Chromium: python -m scripts.screenshots

The designer's walk-through is done for real in each language, by the labels that its pages name.
It fails if the bots' verdicts are no longer those that the pages tell of. It takes a few minutes.
"""

import io
import random
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from asobiba import Match, bot, load_cards
from asobiba.core.language import LANGUAGES, _, pgettext, speaking
from asobiba.exports.browser import find_browser
from asobiba.games.bbqp.presets import PRESETS
from tests.browser.devices import TAP_CLOCK
from tests.browser.playing import dismiss_sheets, visit
from tests.serving import ServerThread, running

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PHONE, DESKTOP = {"width": 390, "height": 760}, {"width": 1280, "height": 760}
PATIENCE_MS = 900_000

SEAT = 2
MOMENTS = {
    "jack": lambda view: view["round"]["number"] == 2 and view["phase"] == "choosing",
    "bbqp": lambda view: (
        view["round"] > 1 and view["due"] == "area" and sum(map(len, view["areas"].values())) > 8
    ),
}
NAMES = {"en": "Aoi", "ja": "あおい"}

CARD = {
    "name_ja": "焼きおにぎり",
    "name_en": "Grilled rice ball",
    "flavor_ja": "肉汁は、一滴も逃さない。",
    "flavor_en": "No dripping gets past it.",
}
TOO_MUCH, ENOUGH = "5", "2"
"""The points for each main on the plate, at the first try and at the second."""


def keep(picture, name):
    if isinstance(picture, bytes):
        picture = Image.open(io.BytesIO(picture))
    picture.save(IMAGES / f"{name}.webp", quality=80, method=6)


def position(game):
    """A table's set-up, with the moves that lead to its moment. BBQP's is the cook-off."""
    cookoff = {"rules": PRESETS["cookoff"].rules, "cards": load_cards("cookoff")}
    match = Match(game, **cookoff) if game == "bbqp" else Match(game)
    player, rng = bot("normal", 1), random.Random(8)
    match.play_chance(rng)
    while match.to_move != [SEAT] or not MOMENTS[game](match.view()):
        match.play(player.choose(match, match.to_move[0]))
        match.play_chance(rng)
    record = match.record()
    players = ["human" if seat == SEAT else "normal" for seat in range(match.seats)]
    kept = {key: record[key] for key in ("game", "rules", "cards", "moves") if key in record}
    return kept | {"players": players}


def show_tables(page, server, language):
    for game in MOMENTS:
        table = page.request.post(f"{server.url}/api/tables", data=position(game)).json()["id"]
        page.request.post(f"{server.url}/guide/{game}", form={"shown": "False"})
        page.request.post(f"{server.url}/t/{table}/sit", form={"name": NAMES[language]})
        visit(page, f"{server.url}/t/{table}")
        dismiss_sheets(page)
        page.wait_for_timeout(4000)  # until the last move's bubbles have gone
        keep(page.screenshot(), f"{game}-{language}")


def press(page, label):
    page.get_by_role("button", name=label).or_(page.get_by_role("link", name=label)).first.click()


def choose(page, menu, value):
    page.get_by_label(pgettext("a skill's menu", menu), exact=True).select_option(value)


def await_verdict(page, amount, verdict):
    expect(page.locator("#sentence-1")).to_contain_text(amount)
    expect(page.locator("#saved")).to_have_text(_("Draft saved"))
    page.wait_for_timeout(1000)  # until the last card's verdict has gone
    found = page.locator("#fair[data-finished]").get_attribute("data-verdict")
    assert found == verdict, f"At {amount} points the card is now {found}: mend the walk-through."


def invent_the_card(page, server, language):
    page.goto(server.app.state.lab_link.url)
    page.locator("form[action$='/bbqp/cookoff'] button").click()
    press(page, _("Edit the cards"))
    page.locator("#kind").select_option("side")
    page.locator("#adding").select_option("side")
    press(page, _("Add a card"))
    expect(page.locator("#face")).to_contain_text(_("New card"))
    for cell, text in CARD.items():
        page.locator(f"#cell-{cell}").fill(text)
    page.locator("#cell-points").fill("0")
    page.locator("#picture").set_input_files(IMAGES / "rice-ball.svg")
    expect(page.locator("#face img")).to_be_visible()
    press(page, _("Add a skill"))
    choose(page, "Amount", TOO_MUCH)
    choose(page, "For each", "plate")
    choose(page, "What to count", "main")
    await_verdict(page, TOO_MUCH, "strong")
    page.locator("#fields").evaluate("(fields) => fields.scrollTo(0, 0)")
    keep(page.screenshot(), f"editor-{language}")

    page.get_by_label(pgettext("a skill's menu", "Amount"), exact=True).fill(ENOUGH)
    await_verdict(page, ENOUGH, "fair")
    keep(page.locator("#card").screenshot(), f"fair-{language}")
    page.locator("#save").click()
    page.locator("#publish button").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("v2")
    keep(page.screenshot(), f"version-{language}")


def playtest(page, language):
    version = page.url
    page.locator("#test .primary").click()
    expect(page.get_by_role("region", name=_("What the games show"))).to_be_visible()
    keep(page.screenshot(), f"report-{language}")
    press(page, _("Changes since v{number}", number=1))
    changes = page.locator("#card-changes")
    expect(changes).to_contain_text(_("Worth"))
    assert not changes.locator("mark").count(), "The card is now flagged: mend the walk-through."
    keep(changes.locator(".panel").first.screenshot(), f"changes-{language}")
    page.goto(version)


def print_it(page, language):
    press(page, "PDF (A4)")
    with page.expect_download() as download:
        page.locator("#file").click()
    sheets = pypdfium2.PdfDocument(download.value.path())
    joke = CARD[f"flavor_{language}"][:8]
    sheet = next(each for each in sheets if joke in each.get_textpage().get_text_range())
    keep(sheet.render(scale=0.9).to_pil(), f"sheet-{language}")


def main():
    expect.set_options(timeout=PATIENCE_MS)
    with (
        tempfile.TemporaryDirectory() as folder,
        running(ServerThread(Path(folder) / "tables.db")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=find_browser(playwright), args=["--disable-background-networking"]
        )
        for language in LANGUAGES:
            how = {"locale": language, "reduced_motion": "reduce"}
            with speaking(language):
                phone = browser.new_page(viewport=PHONE, **how)
                show_tables(phone, server, language)
                phone.close()
                desktop = browser.new_page(viewport=DESKTOP, **how)
                desktop.add_init_script(TAP_CLOCK)  # or a quick click is taken for a double tap
                desktop.set_default_timeout(PATIENCE_MS)
                invent_the_card(desktop, server, language)
                playtest(desktop, language)
                print_it(desktop, language)
                desktop.close()


if __name__ == "__main__":
    main()
