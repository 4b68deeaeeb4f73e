"""Each format, made by one browser from a tiny set, and opened with a reader of its own."""

import csv
import io
import json
import os
import re
import zipfile
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import combinations
from threading import Thread
from xml.dom import minidom

import pdfplumber
import pypdfium2
import pytest
from PIL import ImageChops

from asobiba import InvalidSetup, Match
from asobiba.core.language import speaking
from asobiba.core.pictures.reading import read_picture
from asobiba.exports import bbqp
from asobiba.exports.browser import font_warnings, launched, showing
from asobiba.exports.camera import camera
from asobiba.exports.making import make
from asobiba.exports.order import CARD_SIZES, ExportOrder, is_exported_pdf, is_exported_zip
from asobiba.games.bbqp.cards.look import Colours
from asobiba.render.printing.document import Printing
from tests.core.pictures.samples import BLUE, RED, painted, shown, svg
from tests.games.bbqp.cookoff import main, side
from tests.render.bbqp.skilled import LONGEST, card_rows

NAME = "=1<b>&amp;[i]"
YELLOW, GREEN = (255, 238, 0), (0, 128, 0)
ROWS = [
    main("M1", "beef", 5) | {"name_en": NAME, "name_ja": "燻製", "image": "red.png"},
    main("M2", "elk", 4, in_round=2) | {"image": "coarse.png"},
    side("S1", "beef+2") | {"copies": "3"},
    side("S2", "elk+1"),
    *card_rows(*[LONGEST.replace(" lead:held:spicy<=2", "")] * 4, card="LONG"),
]
PICTURES = {
    "red.png": read_picture(painted(RED, size=(1000, 1000))).large,
    "coarse.png": read_picture(painted(BLUE, size=(300, 300))).large,
    "backs/side.svg": svg('<rect width="10" height="10" fill="green"/>'),
    "colours.toml": Colours({"elk": "#ffee00"}, {"main": "#1e1edc"})
    .as_pictures()["colours.toml"]
    .large,
}
PRINTING = Printing(pictures=PICTURES)


@pytest.fixture(scope="module")
def browser():
    try:
        with launched() as chromium:
            yield chromium
    except InvalidSetup as missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))


@pytest.fixture(scope="module")
def match():
    return Match("bbqp", 3, {"rounds": 2, "workers": [4, 8], "pit_cards": 8}, ROWS)


def made(browser, match, kind, printing=PRINTING, **more):
    progress = []
    exported = make(browser, match, ExportOrder(kind, NAME, printing, **more), progress.append)
    assert progress == sorted(progress)
    assert 0 < progress[0] <= progress[-1] <= 1
    assert (is_exported_pdf if kind == "pdf" else is_exported_zip)(exported.data)
    return exported


def members(exported):
    with zipfile.ZipFile(io.BytesIO(exported.data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def is_near(pixel, colour):
    return pixel[:3] == pytest.approx(colour, abs=6)


def test_a_drawing_stays_a_drawing_in_a_pdf(browser):
    rows = [main("M1", "beef", 5) | {"image": "dot.svg"}]
    dot = svg('<rect width="10" height="10" fill="red"/><circle cx="5" cy="5" r="3" fill="lime"/>')
    printing = Printing(pictures={"dot.svg": dot}, since=[main("Z")])
    exported = made(browser, Match("bbqp", 3, {"rounds": 1}, rows), "pdf", printing)
    [page] = pdfplumber.open(io.BytesIO(exported.data)).pages
    assert (0, 1, 0) in [curve["non_stroking_color"] for curve in page.curves]


def test_the_pdf_has_real_text_in_fonts_that_it_holds(browser, match):
    only_cards = replace(PRINTING, paper="letter", backs=True, since=[main("Z")])
    with speaking("ja"):
        exported = made(browser, match, "pdf", only_cards)
    texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(exported.data)]
    assert "燻製" in texts[0]
    assert "ラウンド" in texts[1]
    front, _back = pdfplumber.open(io.BytesIO(exported.data)).pages
    assert (front.width, front.height) == (612, 792)
    for font in front.page_obj.resources["Font"].values():
        [font] = font.resolve().get("DescendantFonts", [font])
        font = font.resolve()
        assert "CharProcs" in font or "FontFile2" in font["FontDescriptor"].resolve()
    assert "Letter" in exported.advice[0]


@pytest.fixture(scope="module")
def shop(browser, match):
    return made(browser, match, "shop")


def test_a_shop_gets_each_different_side_once_and_how_many_to_print(shop):
    files = members(shop)
    rows = list(csv.reader(files["quantities.csv"].decode("utf-8-sig").splitlines()))[1:]
    quantities = {row[0]: int(row[2]) for row in rows}
    assert quantities == {"M1": 1, "M2": 1, "S1": 3, "S2": 1, "LONG": 1, "pit": 8}
    assert rows[0][1] == f"'{NAME}"
    pictures = {name: data for name, data in files.items() if name.endswith(".png")}
    assert {row[column] for row in rows for column in (3, 5)} == set(pictures)
    assert len(set(pictures.values())) == len(pictures) == 10
    for picture in map(shown, pictures.values()):
        assert (picture.size, picture.mode) == ((951, 1295), "RGB")
        assert picture.info["dpi"] == pytest.approx((350, 350), abs=0.1)
    assert "RGB" in files["README-asobiba.txt"].decode()


def test_a_shops_pdf_has_the_same_sides_with_their_cut_marked(shop):
    files = members(shop)
    pdf = pypdfium2.PdfDocument(files["cards.pdf"])
    assert len(pdf) == 10
    for row in csv.DictReader(files["quantities.csv"].decode("utf-8-sig").splitlines()):
        page = pdf[int(row["Back's page"]) - 1]
        assert [side / 72 * 25.4 for side in page.get_size()] == pytest.approx([69, 94], abs=0.01)
        cut = [edge / 72 * 25.4 for edge in page.get_trimbox()]
        assert cut == pytest.approx([3, 3, 66, 91], abs=0.01)
        corner = page.render(scale=0.5).to_pil().getpixel((5, 5))
        assert is_near(corner, shown(files[row["Back"]]).getpixel((50, 50)))


def test_art_and_a_sets_own_colours_run_to_the_edge_of_the_bleed(shop):
    sides = {name.split("-", 1)[-1]: data for name, data in members(shop).items()}
    top, bottom = [(0, 0), (950, 0)], [(0, 1294), (950, 1294)]
    for name, corners, colour in [
        ("M1.png", top, RED),
        ("M2.png", bottom, YELLOW),
        ("side.png", top + bottom, GREEN),
        ("main-2.png", top + bottom, BLUE),
    ]:
        assert all(is_near(shown(sides[name]).getpixel(corner), colour) for corner in corners), name


def test_a_shop_is_warned_of_just_the_coarse_picture_and_the_small_text(shop):
    coarse, small = shop.warnings
    assert re.search(r": M2 \(10\d dpi\)\.$", coarse)  # 300 pixels across about 70 mm
    assert "smaller than 6 pt" in small
    assert small.rpartition(": ")[2].split()[::3] == ["LONG"]


@pytest.mark.parametrize(
    ("size", "pixels", "dpi"),
    [("58x89", (882, 1309), 350), ("44x63", (689, 951), 350), ("2.5x3.5", (825, 1125), 300)],
)
def test_at_each_size_no_letter_reaches_the_safe_margin(browser, size, pixels, dpi):
    plain = [main("M1"), side("S1", "beef+1")]
    wordy = card_rows(text_en="W" * 200, name_en="W" * 60, flavor_en="W" * 200)
    match = Match("bbqp", 3, {"rounds": 1}, [*plain, *card_rows("||flip", card="I"), *wordy])
    printing = Printing(since=plain)
    exported = made(browser, match, "shop", printing, size=CARD_SIZES[size])
    short, long = (shown(data) for name, data in members(exported).items() if "faces/" in name)
    assert (long.size, round(long.info["dpi"][0])) == (pixels, dpi)
    margin = round(2 * CARD_SIZES[size].bleed / 25.4 * dpi) - 2
    foot = (0, long.height - margin, *long.size)
    assert ImageChops.difference(short.crop(foot), long.crop(foot)).getbbox() is None
    assert not any("I (" in warning for warning in exported.warnings)


def children(element, tag):
    return [child for child in element.childNodes if child.nodeName == tag]


def data_of(piece, part):
    [whole] = children(piece, "data")
    assert whole.getAttribute("name") == piece.tagName
    parts = {each.getAttribute("name"): each for each in whole.childNodes}
    assert list(parts) == ["image", "common", "detail"]
    return {
        each.getAttribute("name"): each.firstChild.data if each.firstChild else ""
        for each in parts[part].childNodes
    }


def test_udonarium_gets_a_table_and_every_piece_with_its_pictures(browser, match):
    files = members(made(browser, match, "udonarium"))
    pictures = {name[:-4]: data for name, data in files.items() if name.endswith(".png")}
    assert all(sha256(data).hexdigest() == name for name, data in pictures.items())
    assert max(map(len, pictures.values())) <= 2_097_152
    table, pieces = (
        minidom.parseString(data).documentElement
        for name, data in files.items()
        if name.endswith(".xml")
    )
    assert (table.tagName, pieces.tagName) == ("game-table", "node")
    assert table.getAttribute("name") == NAME

    stacks = {}
    for stack in children(pieces, "card-stack"):
        [root] = children(stack, "node")
        assert root.getAttribute("name") == "cardRoot"
        assert json.loads(stack.getAttribute("isShowTotal")) is False
        stacks[data_of(stack, "common")["name"]] = root.childNodes
    names = {name: [data_of(card, "common")["name"] for card in stacks[name]] for name in stacks}
    assert names["Main · Round 1"] == [NAME]
    assert names["Side"] == ["S1", "S1", "S1", "S2"]
    assert (len(names["Pit stock"]), len(names["Good +1"])) == (2, 18)
    assert [stacks[name][0].getAttribute("state") for name in ("Side", "Pit")] == ["1", "0"]
    face = data_of(stacks["Main · Round 1"][0], "image")
    assert list(face) == ["imageIdentifier", "front", "back"]
    assert is_near(shown(pictures[face["front"]]).getpixel((220, 200)), RED)
    assert is_near(shown(pictures[face["back"]]).getpixel((30, 300)), BLUE)

    dice = [data_of(die, "image") for die in children(pieces, "dice-symbol")]
    assert Counter(map(len, dice)) == {4: 3, 6: 3, 8: 6, 12: 6}
    assert list(dice[0]) == ["1", "2", "3", "4"]
    assert len({picture for die in dice for picture in die.values()}) == 3 * (4 + 6 + 8 + 12)
    named = {
        each.firstChild.data
        for root in (table, pieces)
        for each in root.getElementsByTagName("data")
        if each.getAttribute("type") == "image" and each.firstChild
    }
    assert named | {table.getAttribute("imageIdentifier")} == set(pictures)


def test_tabletop_simulator_finds_each_card_in_its_slot(browser):
    sides = [side(f"T{number}") for number in range(35)]
    last = side("LAST") | {"image": "red.png", "copies": "2"}
    match = Match("bbqp", 3, {"rounds": 1, "workers": [8]}, [ROWS[0], *sides, last])
    address = "https://example.com/cards/"
    files = members(made(browser, match, "tts", address=address))
    states = json.loads(files["game.json"])["ObjectStates"]
    by_kind = {(state["Name"], state["Nickname"]): state for state in states}

    def face(card, sheets):
        number, slot = divmod(card["CardID"], 100)
        sheet = sheets[str(number)]
        picture = shown(files[sheet["FaceURL"].removeprefix(address)])
        assert sheet["BackURL"].removeprefix(address) in files
        assert (picture.mode, sheet["BackIsHidden"]) == ("RGB", True)
        assert max(picture.size) <= 4096
        assert slot < sheet["NumWidth"] * sheet["NumHeight"] <= 70
        row, column = divmod(slot, sheet["NumWidth"])
        across, down = (column + 0.5) / sheet["NumWidth"], (row + 0.3) / sheet["NumHeight"]
        return picture.getpixel((across * picture.width, down * picture.height))

    deck = by_kind["DeckCustom", "Side"]
    cards = deck["ContainedObjects"]
    assert [card["CardID"] for card in cards] == deck["DeckIDs"]
    assert (len(cards), len(set(deck["DeckIDs"])), len(deck["CustomDeck"])) == (37, 36, 2)
    are_red = [is_near(face(card, deck["CustomDeck"]), RED) for card in cards[::12]]
    assert are_red == [False, False, False, True]
    lone = by_kind["CardCustom", "=1<b>&amp;［i］"]
    assert is_near(face(lone, lone["CustomDeck"]), RED)
    assert len(by_kind["Bag", "Good +1"]["ContainedObjects"]) == 18
    assert {("Die_8", "● d8"), ("Die_12", "■ d12"), ("Custom_Tile", "Player 3")} <= set(by_kind)
    tiles = [state["CustomImage"]["ImageURL"] for state in states if "CustomImage" in state]
    assert {tile.removeprefix(address) for tile in tiles} <= set(files)


@pytest.mark.parametrize("largest", [False, True])
def test_the_layout_keeps_each_piece_on_the_table_and_off_the_others(largest):
    rules = {"workers": [4] * 6, "guts_die": 8, "start_pits": 4, "pit_cards": 32, "rounds": 8}
    rules |= {"main_market": 8, "side_market": 8, "item_market": 8}
    rows = [main(f"M{number}", in_round=number) for number in range(1, 9)]
    rows += [side("S"), *card_rows("||flip"), *card_rows("||flip", card="P", kind="pitmaster")]
    layout = bbqp.layout(
        Match("bbqp", 4 if largest else 3, rules if largest else {}, rows), PRINTING
    )
    for things in ([*layout.mats, *layout.decks, *layout.counters], layout.dice):
        boxes = [(x, y, x + width, y + height) for x, y, width, height in (t.place for t in things)]
        assert all(right <= layout.width and low <= layout.height for _, _, right, low in boxes)
        for one, other in combinations(boxes, 2):
            assert any(
                a[axis + 2] <= b[axis] for a, b in ((one, other), (other, one)) for axis in (0, 1)
            )


@pytest.mark.parametrize("language", ["ja", "en"])
def test_no_mat_cuts_its_words_off_with_every_idea(browser, language):
    ideas = {"guts_die": 8, "slots": [8] * 4, "priority": "total", "first_pick_good": 3}
    ideas |= {"quality_everywhere": True, "growth": "success", "hot_bonus": 1, "combo_appeal": 1}
    limited = card_rows(
        "roll||gain_good||1|age|12/round", "||reroll||12", kind="pitmaster", copies="3"
    )
    match = Match("bbqp", 3, {"rounds": 1, "pitmasters": True, **ideas}, [main("M1"), *limited])
    with speaking(language):
        mats = [mat.drawing for mat in bbqp.layout(match, PRINTING).mats]
        with camera(browser, ExportOrder("tts", NAME), mats, bbqp.css(PRINTING), 1) as studio:
            cut = studio.page.evaluate("""[...document.querySelectorAll(".table-mat, .mat, .area")]
                .filter((mat) => mat.scrollHeight > mat.clientHeight + 1)
                .map((mat) => mat.innerText.slice(0, 20))""")
    assert cut == []


def test_the_page_runs_no_script_and_reaches_no_server_or_file(browser, tmp_path):
    (tmp_path / "a.png").write_bytes(painted(RED))
    asked = []

    class Counting(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Counting) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        places = [f"http://127.0.0.1:{server.server_port}/a.png", (tmp_path / "a.png").as_uri()]
        html = "".join(f'<img src="{place}">' for place in places)
        with showing(browser, html + "<script>document.title = 'ran'</script>") as page:
            widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
            assert (widths, page.title(), asked) == ([0, 0], "", [])
        server.shutdown()


def test_a_letter_that_no_font_has_is_warned_of(browser):
    with showing(browser, "<p>Ribs 燻製 🍖 \U00018b00</p>") as page:
        [warning] = font_warnings(page)
    assert "no font for \U00018b00, so" in warning


def test_a_game_with_no_cards_of_its_own_has_only_its_sheets(browser):
    with pytest.raises(InvalidSetup, match="ordinary deck"):
        made(browser, Match("jack"), "tts")
