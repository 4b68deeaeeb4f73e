"""A design's backs and colours, from its form to a table, paper and another Lab."""

import html
import io
import re

import pytest

from asobiba.core.pictures.reading import read_picture
from asobiba.core.pictures.svg import data_address
from asobiba.games.bbqp.cards.look import Colours
from asobiba.web.lab.version_pages import carried
from asobiba.workshop.bbqp.looks import colours_of
from asobiba.workshop.design_zip import export_design, import_design
from tests.core.pictures.samples import BLUE, RED, painted, svg, zipped

BACK = painted(RED)
YELLOW_BEEF = '[data-suit="beef"] { --suit: #ffee00; --on-suit: #140b06;'


def save(designer, version, files=None, **typed):
    """As a browser does, it sends every colour field."""
    form = designer.get(f"{version.path}/look").text
    fields = dict(re.findall(r'type="color" name="([^"]+)" value="([^"]+)"', form))
    data = {"version": version.id, **fields, **typed}
    return designer.post("/lab/look", data=data, files=files or {"main": ("", b"")})


def styles_of(client, page):
    [address] = re.findall(r'href="(/look\.css[^"]*)"', page.text)
    return client.get(html.unescape(address)).text


def look_of(lab, design):
    blueprint = lab.designs.blueprint(lab.designs.latest(design))
    return colours_of(lab.albums, blueprint), set(lab.albums.stored(blueprint.album))


@pytest.fixture
def styled(designer, lab, bbqp):
    save(designer, bbqp, {"side": ("a.png", BACK)}, **{"suit-beef": "#FFEE00"})
    return lab.designs.latest(bbqp.design)


def test_the_form_keeps_only_what_differs_from_the_usual(designer, lab, bbqp, styled):
    kept = Colours({"beef": "#ffee00"}), {"colours.toml", "backs/side.jpeg"}
    assert (styled.number, look_of(lab, bbqp.design)) == (2, kept)
    assert "Nothing differs from v2" in save(designer, styled).text
    assert "backs or the suits" in designer.get(f"{styled.path}/changes").text
    save(designer, styled, **{"suit-beef": "#a3231b", "clear-side": "on"})
    assert look_of(lab, bbqp.design) == (Colours(), set())


def test_a_bad_picture_or_colour_is_refused_and_the_rest_stays_typed(designer, lab, bbqp):
    answer = save(designer, bbqp, {"main": ("<b>.png", b"text")}, **{"suit-pork": "#123456"})
    assert answer.status_code == 422
    assert "&lt;b&gt;.png cannot be" in answer.text
    assert 'name="suit-pork" value="#123456"' in answer.text
    assert save(designer, bbqp, **{"suit-pork": "red; }"}).status_code == 422
    assert lab.designs.latest(bbqp.design) == bbqp


def test_the_look_reaches_the_gallery_and_a_guest_at_the_table(designer, styled):
    assert YELLOW_BEEF in styles_of(designer, designer.get(styled.path))
    table = designer.post(f"{styled.path}/play").url
    designer.cookies.clear()
    css = styles_of(designer, designer.get(table))
    assert f":root {YELLOW_BEEF}" in css
    [back] = re.findall(r'"side"\] { --back-picture: url\("(.*?)"\)', css)
    assert designer.get(back).content == read_picture(BACK).small


def test_the_sheets_have_the_look_and_name_the_version_unless_it_was_changed(designer, lab, styled):
    fields = carried(styled, lab.designs.blueprint(styled)) | {"paper": "a4", "backs": "on"}
    sheets = designer.post("/print/bbqp", data=fields).text
    assert YELLOW_BEEF in sheets
    assert sheets.count(data_address(read_picture(BACK).large)) == 1
    assert 'class="sheet-label">Mine v2<' in sheets
    changed = designer.post("/print/bbqp", data=fields | {"rule-rounds": "2"}).text
    assert 'class="sheet-label">Mine v2, changed<' in changed


def test_the_look_travels_in_the_designs_zip(lab, styled):
    file = io.BytesIO(export_design(lab.designs, lab.albums, styled.design))
    copy = import_design(lab.designs, lab.albums, file, "mine.zip")
    assert look_of(lab, copy) == look_of(lab, styled.design)


def test_an_upload_keeps_the_look_but_for_the_parts_that_it_brings(designer, lab, styled):
    def upload(name, data):
        designer.post("/lab/upload", data={"version": styled.id}, files={"file": (name, data)})
        return look_of(lab, styled.design)

    sheet = designer.get(f"{styled.path}/cards.csv").content.replace(b"Brisket", b"Mine")
    assert upload("a.csv", sheet) == (
        Colours({"beef": "#ffee00"}),
        {"colours.toml", "backs/side.jpeg"},
    )
    files = {"a.csv": sheet, "colours.toml": '[backs]\nitem = "#00f"'}
    files |= {"backs/side.svg": svg("<g/>"), "backs/main.png": painted(BLUE)}
    paths = {"colours.toml", "backs/side.svg", "backs/main.png"}
    assert upload("a.zip", zipped(files)) == (Colours(backs={"item": "#0000ff"}), paths)
