"""The card editor by keyboard, with an input method, in two tabs, and without its server."""

import pytest
from playwright.sync_api import expect

from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.workshop.bbqp.appraiser import Answer, Appraiser
from asobiba.workshop.bbqp.sheets import written
from asobiba.workshop.measures import Measure
from asobiba.workshop.starts import standard
from tests.browser.checks import DESKTOP, assert_accessible

ROWS = [
    {"id": "M1", "kind": "main", "name_ja": "リブ", "round": 1, "suit": "beef", "points": 5},
    {"id": "M2", "kind": "main", "name_ja": "手羽", "round": 1, "suit": "chicken", "points": 3},
]
SEND = """(element, [type, text]) => {
  const data = new DataTransfer();
  if (type === "paste") data.setData("text/plain", text);
  else data.items.add(new File([text], "face.svg"));
  const how = { bubbles: true, clipboardData: data, dataTransfer: data };
  element.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, how));
}"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'


@pytest.fixture
def design(own_server):
    blueprint = standard("bbqp").but(cards=written(Sheet(from_rows(ROWS))), rules={"rounds": 1})
    return own_server.app.state.workshop.designs.create("bbqp", "秋", blueprint).design


@pytest.fixture
def page(device, own_server, design, monkeypatch):
    answer = Answer(Measure(5, 4, 6), Measure(3, 2.5, 3.5), "strong", 900, True)
    monkeypatch.setattr(Appraiser, "ask", lambda *_: answer)  # its process takes seconds to start
    page = device(DESKTOP, "ja", expected=["net::ERR_"], new=True)
    page.goto(own_server.app.state.lab_link.url)
    page.goto(f"{own_server.url}{design.path}/draft")
    return page


def kept(own_server, design):
    cards = own_server.app.state.workshop.drafts.get(design).cards
    return {card["id"]: card for card in cards.values()}


def test_invent_a_card_in_the_gallery_and_change_others_in_the_grid(page, own_server, design):
    expect(page.locator("#fair")).to_contain_text("強すぎます")
    page.locator("#adding").select_option("pitmaster")
    page.locator("#add").click()
    expect(page.locator("#face")).to_contain_text("新しいカード")
    input_method = page.context.new_cdp_session(page)
    converting = {"text": "たろう", "selectionStart": 3, "selectionEnd": 3}
    input_method.send("Input.imeSetComposition", converting)
    expect(page.locator("#saved")).to_have_text("下書きを保存しました")
    assert kept(own_server, design)["P01"]["name_ja"] == "新しいカード"
    input_method.send("Input.insertText", {"text": "太郎"})
    expect(page.locator("#face")).to_contain_text("太郎")

    page.get_by_label("効果", exact=True).select_option("nudge")
    expect(page.get_by_label("いつ").locator("option")).to_have_text(["使用時"])
    page.get_by_role("button", name="条件を追加").click()
    page.get_by_label("条件", exact=True).select_option("held")
    page.get_by_label("数えるもの").select_option("beef")
    expect(page.locator("#sentence-1")).to_contain_text("牛")
    page.get_by_role("option", name="太郎").first.evaluate(SEND, ["drop", PICTURE])
    expect(page.locator("#face img")).to_be_visible()
    assert_accessible(page)

    page.locator("#search").fill("りぶ")
    expect(page.locator("#gallery > li")).to_have_count(1)
    page.locator("#search").fill("")
    page.get_by_role("button", name="表", exact=True).click()
    page.locator("[data-key=M1] > [data-name=round]").click()
    cell = page.locator("#grid textarea")
    input_method.send("Input.imeSetComposition", converting)
    cell.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    input_method.send("Input.insertText", {"text": "９"})
    expect(page.locator("#cell-fault")).to_contain_text("９")
    assert_accessible(page)
    for key in ("Escape", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    cell.evaluate(SEND, ["paste", "豚\t7\r\n"])
    expect(page.locator("[data-key=M2] > [data-name=points]")).to_have_text("7")
    page.keyboard.press("Control+d")
    expect(page.locator("#face")).to_contain_text("手羽のコピー")
    page.keyboard.press("Control+z")
    expect(page.locator("#face")).not_to_contain_text("手羽のコピー")
    page.keyboard.press("Control+s")
    expect(page.get_by_label("このバージョンのメモ")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("v2")
    cards = kept(own_server, design)
    assert list(cards) == ["M1", "M2", "P01"]
    assert (cards["M1"]["round"], cards["M2"]["suit"]) == ("1", "pork")
    assert (cards["P01"]["skill_if"], cards["P01"]["image"][-4:]) == ("held:beef>=1", ".svg")


def test_a_long_grid_draws_the_rows_in_view_and_keeps_the_cell_being_edited(page):
    page.get_by_role("button", name="表", exact=True).click()
    page.locator("[data-key=M1] > [data-name=name_ja]").click()
    grid, cell = page.locator("#grid"), page.locator("#grid textarea")
    pasted = "".join(f"S{number}\tside\t豆\t1\n" for number in range(80))
    cell.evaluate(SEND, ["paste", f"id\tkind\tname_ja\tpoints\n{pasted}"])
    expect(grid).to_have_attribute("aria-rowcount", "83")
    page.keyboard.press("Control+ArrowDown")
    expect(grid.locator("[aria-rowindex='82']")).to_be_in_viewport()
    page.keyboard.type("a")
    grid.evaluate("(grid) => grid.scrollTo(0, 0)")
    expect(grid.locator("[data-key=M2]")).to_be_in_viewport()
    assert grid.get_by_role("row").count() < 40
    assert grid.evaluate("(grid) => grid.scrollHeight / grid.firstChild.offsetHeight") == 83
    page.keyboard.type("b")
    expect(grid.locator("[aria-rowindex='83'] > [data-name=name_ja] > span")).to_have_text("ab")


def test_typing_waits_for_the_server_and_never_overwrites_another_tab(page, own_server, design):
    page.route("**/draft", lambda route: route.abort())
    page.locator("#cell-points").fill("8")
    expect(page.locator("#saved")).to_contain_text("未保存")
    other = page.context.new_page()
    other.goto(page.url)
    other.locator("#cell-points").fill("6")
    expect(other.locator("#face .face-points")).to_have_text("6")
    page.unroute("**/draft")
    expect(page.locator("#clashes")).to_contain_text("別のタブは「6」、このタブは「8」")
    assert kept(own_server, design)["M1"]["points"] == "6"
    page.get_by_role("button", name="このタブの内容にする").click()
    expect(other.locator("#cell-points")).to_have_value("8")
