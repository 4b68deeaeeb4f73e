"""The main journeys in Safari's engine, which is every iPhone browser's."""

from contextlib import ExitStack

from PIL import ImageChops

from tests.serving import wait_until
from tests.web.pages.visitors import Visitor
from tests.webkit.driver import PATIENCE

READY = "body[data-connected] #table:is([data-yours], [data-over]):not([aria-busy])"
MOVES = (
    "[data-dismiss]",
    "[data-confirm]:enabled",
    "input[name^=move]:enabled",
    "[data-moves]:enabled",
)


def set_up(phone, server, game, seats):
    """A game of one round. Start comes straight after the name, while its field has the focus."""
    phone.open(f"{server.url}/new/{game}")
    choose = "for (const [name, value] of arguments[0]) setup.elements[name].value = value"
    phone.run(choose, [["seats", seats], ["pace", "instant"], ["rule-rounds", 1]])
    phone.fill("#name1", "Aki")
    phone.press("#start")
    assert "Aki" in phone.text("body[data-connected] #board")


def play_to_the_end(phone):
    while phone.wait_for(READY).get_dom_attribute("data-over") is None:
        phone.press(*MOVES)


def test_a_game_of_jack_from_the_form_to_its_review(phone, server):
    set_up(phone, server, "jack", seats=2)
    play_to_the_end(phone)
    phone.press("#review-1 button")
    assert "Your decisions" in phone.text("body[data-ready] #review")
    phone.press("#to-back")
    phone.wait_for("#table:not([data-over]) #review")
    phone.press("#to-result")
    phone.wait_for("#finish")


def test_rule_words_are_underlined_and_a_prompt_of_two_lines_has_no_ellipsis(phone, server):
    set_up(phone, server, "jack", seats=2)
    underline = """const style = getComputedStyle(document.querySelector(".term"));
      return [style.textDecorationLine, style.textDecorationStyle]"""
    assert phone.run(underline) == ["underline", "dotted"]
    lines = """const prompt = document.getElementById("prompt");
      return prompt.scrollHeight / parseFloat(getComputedStyle(prompt).lineHeight)"""
    assert round(phone.run(lines)) == 2
    clamped = phone.picture("#prompt")
    assert clamped.getextrema()[1] > 200  # its letters are on the screen
    phone.run("document.getElementById('prompt').style.webkitLineClamp = 9")
    assert ImageChops.difference(phone.picture("#prompt"), clamped).getextrema()[1] < 100


def test_a_round_of_the_cook_off_to_its_judging(phone, server):
    set_up(phone, server, "bbqp?cards=cookoff", seats=3)
    play_to_the_end(phone)
    assert "Aki" in phone.text("#finale")
    pictures = "return [...document.querySelectorAll('#board img')].map((it) => it.naturalWidth)"
    wait_until(lambda: min(phone.run(pictures)) > 0, PATIENCE)


def test_a_friend_joins_by_the_link_and_plays(phone, server):
    with ExitStack() as opened:
        host = Visitor(server, opened)
        table = host.open_table("jack", "here", "human")
        hosts_page = host.watch(table)
        phone.open(f"{server.url}{table}?openExternalBrowser=1")
        phone.fill("body[data-connected] #my-name", "Ben")
        phone.press("#join button")
        phone.wait_for("#name-1")
        assert "Ben" in hosts_page.catch_up().html
        host.ask(f"{table}/start")
        phone.press(f"{READY} #bet")
        wait_until(lambda: "1 bet 10" in host.record(table)["moves"], PATIENCE)
