"""The sheets as Chromium prints them, measured in the PDF."""

import io
from dataclasses import replace

import pdfplumber
import pytest
from playwright.sync_api import expect

from asobiba import CardSet, Match
from asobiba.core.language import speaking
from asobiba.core.pictures.reading import read_picture
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.render.printing.document import PAPERS, Printing
from asobiba.render.printing.games import print_html
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.forms import set_rule, submit, upload
from tests.core.pictures.samples import RED, painted
from tests.games.bbqp.cards.samples import VERSIONS
from tests.games.bbqp.cookoff import item, main, side
from tests.render.bbqp.skilled import LONGEST, OTHERS, card_rows

MM = 72 / 25.4
# Fills whole cards with one colour, so that the PDF has a rectangle for each and little else.
MARKED = "<style>.card { background: #010203 } .card * { visibility: hidden }</style>"
OVERFLOWING = """() => [...document.querySelectorAll(".page, .face-paper, .back, .mat, .area")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className + ": " + box.textContent.trim().slice(0, 40))"""


def printed(page):
    return pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages


def cards_on(sheet):
    """Left, top, width and height, in millimetres."""
    return [
        tuple(rect[key] / MM for key in ("x0", "top", "width", "height"))
        for rect in sheet.rects
        if rect["non_stroking_color"] == pytest.approx((1 / 255, 2 / 255, 3 / 255), abs=1e-3)
    ]


def test_a_picture_reaches_the_pdf_at_its_full_size_on_each_card_that_names_it(device):
    cards = CardSet(tuple(replace(card, image="a.jpg") for card in default_cards().cards[:2]))
    photo = read_picture(painted(RED, "JPEG", (1300, 1000))).large
    printing = Printing(since=CardSet(()), pictures={"a.jpg": photo})
    page = device()
    page.set_content(print_html(Match("bbqp", rules={"rounds": 1}, cards=cards), printing))
    [sheet] = printed(page)
    assert [image["srcsize"][1] for image in sheet.images].count(1000) == 2  # its sides are cropped


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_measure_63_by_88_and_each_back_lies_behind_its_front(device, paper):
    cards = CardSet(default_cards().cards[3:14])
    match = Match("bbqp", rules={"rounds": 3}, cards=cards)
    page = device()
    page.set_content(print_html(match, Printing(paper, backs=True, since=CardSet(()))) + MARKED)
    sheets = printed(page)
    assert len(sheets) == 4
    assert (sheets[0].width / MM, sheets[0].height / MM) == pytest.approx(PAPERS[paper], abs=0.4)
    for front, back, count in ((*sheets[:2], 9), (*sheets[2:], 2)):
        assert len(cards_on(front)) == count
        for (x, y, *size), behind in zip(cards_on(front), cards_on(back), strict=True):
            assert size == pytest.approx([63, 88], abs=0.3)
            assert behind == pytest.approx((front.width / MM - x - 63, y, 63, 88), abs=0.3)
    assert page.locator(".back-round b").all_text_contents() == [str(c.round) for c in cards.cards]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_nothing_is_cut_off_with_the_longest_names_and_every_idea(device, language):
    suits = [f"suit{letter}" for letter in "abcdefghijklmnop"]
    names = ["W" * 200, "燻" * 200, "燻製" * 12, "Smoked " * 15, "M" * 14, "W" * 48, "燻" * 55]
    rows = [main(f"M{n}", suit, -20) | {"name_en": names[n % 7]} for n, suit in enumerate(suits)]
    rows += [
        side("S", " ".join(f"{suit}-20" for suit in suits), grill="yes") | {"name_en": names[1]}
    ]
    rows += [item("I", "upgrade_die", 12) | {"name_en": names[0]}]
    rows += [row for row in OTHERS if row["kind"] == "side"]
    words = {"name_en": names[0], "name_ja": names[1], "tags": "spicy", "flavor_ja": names[1]}
    rows += card_rows(*[LONGEST] * 4, **words)
    rows += card_rows(card="T", text_en=names[0], text_ja=names[1], **words)
    limited = ("roll||gain_good||1|age|12/round", "||reroll||12")
    rows += card_rows(*limited, card="P", kind="pitmaster", copies="20")
    ideas = {"guts_die": 8, "slots": [8] * 4, "priority": "total", "first_pick_good": 3}
    ideas |= {"quality_everywhere": True, "growth": "success", "hot_bonus": 1, "combo_appeal": 1}
    ideas |= {"pitmasters": True}
    page = device()
    with speaking(language):
        match = Match("bbqp", rules={"rounds": 1, **ideas}, cards=rows)
        page.set_content(print_html(match, Printing("letter")))
    assert page.evaluate(OVERFLOWING) == []


def test_the_app_prints_jack_on_two_pages(device, server):
    page = device(language="ja")
    page.goto(server.url)
    page.click("a[href='/print/jack']")
    assert_fits(page)
    assert_accessible(page)
    page.check("[name=paper][value=letter]")
    page.click(".submit button", timeout=240_000)  # the solver may have to compile
    expect(page.locator(".chart")).to_have_count(5, timeout=240_000)
    assert page.evaluate(OVERFLOWING) == []
    assert len(printed(page)) == 2


def test_the_app_prints_only_what_changed_and_keeps_its_text_as_text(device, server):
    first, _gone, *rest = default_cards().cards
    new = CardSet((replace(first, name_en="<b>Burnt</b>"), *rest))
    page = device()
    page.goto(f"{server.url}/print/bbqp")
    for field, cards in (("file", new), ("since", default_cards())):
        file = {
            "name": "set.csv",
            "mimeType": "text/csv",
            "buffer": export_bytes(Sheet(cards), "csv"),
        }
        page.set_input_files(f"[name={field}]", file)
    page.click(".submit button")
    expect(page.locator(".face-name")).to_have_text(["<b>Burnt</b>"])
    expect(page.locator(".on-screen")).to_contain_text("Take these out of your set: M02.")


def test_a_refused_file_leaves_the_other_set_in_use_and_the_sheets_name_an_unread_one(
    device, server
):
    page = device(expected=["422"])
    page.goto(f"{server.url}/print/bbqp")
    upload(page, "file", "drafts.xlsx", VERSIONS)
    upload(page, "since", "notes.txt", b"nothing like a card")
    set_rule(page, "rounds", "2")
    submit(page, "Make the sheets")
    expect(page.locator(".error")).to_contain_text("notes.txt")
    expect(page.locator("#cards-in-use")).to_contain_text("drafts.xlsx")
    submit(page, "Make the sheets")
    expect(page.locator(".face-name")).to_have_count(5)
    expect(page.locator(".on-screen")).to_contain_text("drafts.xlsx: Note: sheets read: 'v1'. Not")
    expect(page.locator(".text")).to_contain_text("After round 2, make your plate")


def test_the_app_makes_a_pdf_in_another_process(device, server):
    page = device()
    page.goto(f"{server.url}/print/bbqp")
    new = CardSet((replace(default_cards().cards[0], name_en="Burnt"), *default_cards().cards[1:]))
    for field, cards in (("file", new), ("since", default_cards())):
        upload(page, field, "set.csv", export_bytes(Sheet(cards), "csv"))
    submit(page, "Make a PDF")
    with page.expect_download(timeout=240_000) as download:
        page.click("#file", timeout=240_000)
    assert_accessible(page)
    assert download.value.suggested_filename == "bbqp.pdf"
    [sheet] = pdfplumber.open(download.value.path()).pages
    assert "Burnt" in sheet.extract_text()
