"""What the frame promises a board, tried on markup of the test's own."""

import pytest

from asobiba import Match

SHOW = """async ([board, turn]) => {
  const { show, table } = await import(document.querySelector("[src$='screen.js']").src);
  const html = `<main id="table" data-turn="${turn}" data-beat="2000" data-title="Test">
    <div id="board">${board}</div><div id="dock" tabindex="-1"></div></main>`;
  show({ html, log: "", whole: false });
}"""
LISTEN = """async () => {
  const folder = document.querySelector("[src$='screen.js']").src.replace("screen.js", "");
  const { listenForChoices } = await import(folder + "choices.js");
  window.sent = [];
  window.drafts = [];
  const [send, preview] = [sent, drafts].map((list) => (moves) => list.push(moves));
  listenForChoices(document.getElementById("table"), { send, preview });
}"""
PLATE = """<form id="plate" data-choice data-preview><fieldset data-limit="2">
  <input type="checkbox" id="a" name="move" value="0 plate A">
  <input type="checkbox" id="b" name="move" value="0 plate B">
  <input type="checkbox" id="c" name="move" value="0 plate C"></fieldset>
  <p id="none" data-until="plate">Nothing yet</p><p id="note" data-when="a">A it is</p>
  <button type="button" id="best" data-select="0 plate B;0 plate C">Best</button>
  <button id="serve" data-confirm value="0 serve">Serve</button></form>"""


@pytest.fixture
def page(show):
    page = show(Match("jack"), None)
    page.evaluate(LISTEN)
    page.update = lambda board, turn=0: page.evaluate(SHOW, [board, turn])
    return page


def focused(page):
    return page.evaluate("document.activeElement.id")


def test_an_update_keeps_focus_scroll_an_open_dialog_and_a_half_made_choice(page):
    scroller = """<div id="list" data-vars="height: 50px; overflow: auto">{}</div>"""
    rest = PLATE + scroller.format("<p>line</p>" * 20) + "<dialog id='box'>Open</dialog>"
    page.update("<p id='old'>Old</p>" + rest)
    page.evaluate("box.show(); list.scrollTop = 40")
    page.check("#a")
    page.update("<h2>New</h2><p>Lines</p>" + rest.replace("Open", "Still open"))
    assert page.is_checked("#a")
    assert focused(page) == "a"
    assert page.evaluate("[list.scrollTop, box.open, box.textContent]") == [40, True, "Still open"]
    page.update(rest, turn=1)
    assert not page.is_checked("#a")


def test_an_update_reaches_exactly_the_new_markup(page):
    boards = [
        '<ul><li id="x">x</li><li id="y">y</li>text<li id="z" class="z">z</li></ul>',
        '<ul><li id="z">z</li><li id="y"><b id="x">x</b></li></ul><p>p</p>',
        '<div id="x"><ul><li id="y">!</li></ul></div><svg><circle r="1"></circle></svg>',
        '<ul><li id="y"><div id="x">in</div></li></ul><template id="t"><i>i</i></template>',
        '<template id="t"><b>b</b></template><p id="x">twice</p><p id="x">over</p>',
        "",
    ]
    for before in boards:
        for after in boards:
            page.update(before)
            page.update(after)
            assert page.inner_html("#board") == after


def test_a_form_selects_previews_and_then_sends_one_batch(page):
    page.update(PLATE)
    assert page.is_visible("#none")
    page.check("#a")
    page.check("#c")
    assert page.is_disabled("#b")
    assert page.is_visible("#note")
    assert not page.is_visible("#none")
    page.click("#best")
    assert page.evaluate("[sent, drafts.at(-1)]") == [[], ["0 plate B", "0 plate C"]]
    page.click("#serve")
    assert page.evaluate("sent") == [["0 plate B", "0 plate C", "0 serve"]]


def test_focus_passes_to_the_next_move_when_its_control_has_gone(page):
    page.update('<button id="bet" data-moves="1 bet 2">Bet</button>')
    page.focus("#bet")
    page.update("<p>Waiting</p>")
    assert focused(page) == "dock"
    page.update('<button>Card</button><button id="hit" data-moves="1 hit">Hit</button>')
    assert focused(page) == "hit"


def test_a_dismissed_sheet_stays_dismissed_and_the_next_one_shows(page):
    sheet = '<section id="{}" data-dismissable><button data-dismiss>OK</button></section>'
    page.update(sheet.format("one"))
    page.click("[data-dismiss]")
    page.reload()
    page.update(sheet.format("one") + sheet.format("two"))
    assert not page.is_visible("#one")
    assert page.is_visible("#two")


@pytest.mark.parametrize(("wish", "moving"), [("no-preference", ["card", "die"]), ("reduce", [])])
def test_things_enter_and_travel_unless_motion_is_unwanted(page, wish, moving):
    page.emulate_media(reduced_motion=wish)
    die = '<div id="die" data-travel>die</div>'
    page.update(f"<div id='hand'>{die}</div><p>between</p><div id='pit'></div>")
    card = '<p id="card" data-enter="flip">card</p>'
    page.update(f"<div id='hand'></div><p>between</p><div id='pit'>{die}</div>{card}")
    assert (
        sorted(page.evaluate("document.getAnimations().map((a) => a.effect.target.id)")) == moving
    )
