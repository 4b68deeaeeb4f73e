import pytest

from asobiba import InvalidSetup
from asobiba.games.bbqp.cards.files import load_sheet
from asobiba.games.bbqp.cards.look import Colours, colours_among, read_colours
from tests.core.pictures.samples import RED, painted, zipped

SHEET = "id,kind,name_en,round,suit,points\nM1,main,Ribs,1,pork,3\n"


def test_colours_read_alike_however_they_are_typed_and_saved():
    typed = '[Suits]\r\n"牛" = “#F00”\r\nElk = "ＡＡ5500"\r\n[backs]\r\n"メイン" = "#123456"\r\n'
    colours = Colours({"beef": "#ff0000", "elk": "#aa5500"}, {"main": "#123456"})
    assert read_colours(typed.encode("cp932")) == read_colours(typed.encode("utf-16")) == colours
    assert (
        colours_among({path: copy.large for path, copy in colours.as_pictures().items()}) == colours
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('beef = "#f00"', "'beef' must stand under"),
        ("[suits]\nbeef = #f00", "line 2"),
        ('[suits]\nbeef = "red; } body { color: red"', "A colour is written like"),
        ('[suits]\nbeef = "#f00"\n"牛" = "#0f0"', "two colours"),
        ('[backs]\ndessert = "#f00"', "main, side, item, pitmaster, not 'dessert'"),
        ("#" * 9000, "too long"),
    ],
    ids=range(6),
)
def test_a_fault_in_the_colours_names_its_cause(text, cause):
    with pytest.raises(InvalidSetup, match=f"colours.toml: .*{cause}"):
        read_colours(text.encode())


def test_the_look_is_read_from_beside_the_sheet_and_a_damaged_back_is_named(tmp_path):
    files = {"cards.csv": SHEET, "Backs/Main.PNG": painted(RED), "backs/side.jpg": b"no picture"}
    files["colours.toml"] = '[suits]\npork = "#123"'
    (tmp_path / "a.zip").write_bytes(zipped({f"set/{name}": data for name, data in files.items()}))
    sheet = load_sheet(tmp_path / "a.zip", with_pictures=True)
    assert set(sheet.pictures) == {"backs/main.png", "colours.toml"}
    assert read_colours(sheet.pictures["colours.toml"].large).suits == {"pork": "#112233"}
    assert [note for note in sheet.notes if "damaged" in note and "backs/side.jpg" in note]
