"""Every phase of BBQP on the smallest phone, and its cards at every size."""

import random

import pytest
from playwright.sync_api import expect

from asobiba import Match
from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.render.bbqp.card_face import card_css, card_face
from asobiba.web.bbqp.field import Layout
from asobiba.web.bbqp.tips import tips
from tests.browser.checks import (
    SMALL,
    assert_accessible,
    assert_fits,
    assert_legible,
    assert_tip_hides_nothing,
)
from tests.browser.playing import jump_to
from tests.games.setups import random_cards
from tests.web.bbqp.positions import BLIND, CROWDED, IDEAS, LONG_NAMES, position, positions
from tests.web.screens import scene_of

PHASES = {
    "dealing": ({}, {"due": "card"}),
    "recap": ({}, {"round": 5, "due": "worker"}),
    "placing": (IDEAS, {"round": 5, "due": "area"}),
    "placing blind": (BLIND, {"round": 4, "due": "area"}),
    "guts": (IDEAS, {"due": "guts"}),
    "taking": (CROWDED, {"round": 4, "step": "side"}),
    "tending": ({}, {"round": 5, "step": "pit"}),
    "plating": (IDEAS, {"due": "plates"}),
    "judged": (IDEAS, {"phase": "over"}),
}

_OUT_OF_VIEW = """() => {
  const board = document.getElementById("board").getBoundingClientRect();
  return [...document.querySelectorAll("#board input[name=move]")]
    .filter((input) => input.getBoundingClientRect().bottom > board.bottom + 1)
    .map((input) => input.value);
}"""

_IS_COVERED = """(numbers) => numbers.map((number) => {
  const a = number.getBoundingClientRect();
  return [...number.closest(".tile").querySelectorAll(".queue > .die, .tile-badge")]
    .filter((other) => !other.contains(number))
    .map((other) => other.getBoundingClientRect())
    .map((b) => [a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top])
    .some((overlaps) => Math.min(...overlaps) > 1);
})"""

_CUT_OFF = """() => [...document.querySelectorAll(".face-paper")]
  .filter((paper) => paper.scrollHeight > paper.clientHeight + 1
    || paper.scrollWidth > paper.clientWidth + 1)
  .map((paper) => paper.textContent.slice(0, 40))"""


@pytest.mark.parametrize("language", ["en", "ja"])
def test_nothing_overflows_a_small_phone_or_is_too_small_to_read(show, language):
    page = show(*position(IDEAS, due="card"), size=SMALL, language=language)
    for phase, (rules, wanted) in PHASES.items():
        match, seat = position(rules, **wanted)
        for viewer in (None, seat) if language == "ja" else (seat,):
            jump_to(page, match, viewer, names=LONG_NAMES)
            assert_fits(page)
            assert_legible(page)
            if phase != "plating":  # a large hand of sides may scroll
                assert page.evaluate(_OUT_OF_VIEW) == [], phase
        if language == "ja" and phase in ("recap", "placing", "taking", "plating", "judged"):
            assert_accessible(page)


def test_no_die_in_a_crowded_pit_has_its_number_covered(show):
    match, rng, placed = Match("bbqp", 4), random.Random(0), 0
    while True:
        to_pit = [move for move in match.legal_moves() if move.endswith("place pit")]
        if to_pit and placed == 7:
            break
        match.play(to_pit[0] if to_pit else rng.choice(match.legal_moves()))
        placed += bool(to_pit)
    page = show(match, match.to_move[0], size=SMALL)
    expect(page.locator("#area-pit .tile-badge")).to_be_visible()
    assert page.locator("#area-pit .queue > .die > b").evaluate_all(_IS_COVERED) == [False] * 7
    assert page.evaluate(_OUT_OF_VIEW) == []


def test_a_move_does_not_restyle_the_markets_again_and_again(show):
    """A browser restyles a container each time that a grid around it tries another size."""
    match, seat = position(round=2, due="area")
    page = show(match, seat, size=SMALL)
    devtools = page.context.new_cdp_session(page)

    def restyles():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "RecalcStyleCount")

    devtools.send("Performance.enable")
    before = restyles()
    match.play(f"{seat} place main")
    jump_to(page, match, seat)
    assert 0 < restyles() - before < 20
    devtools.detach()


def test_no_tip_hides_what_it_describes_or_a_seat(show, device):
    seen = set()
    pages = [
        show(Match("bbqp"), 0, on=device(), size=SMALL, language=language, guided=True)
        for language in ("en", "ja")
    ]
    for match in positions():
        for seat in {0}.intersection(match.to_move):
            new = {tip.id for tip in tips(Layout(scene_of(match, seat, guided=True)))} - seen
            seen |= new
            if new:
                page = pages[len(seen) % 2]
                jump_to(page, match, seat, guided=True)
                page.evaluate("document.querySelector('.sheet [data-dismiss]')?.click()")
                assert_tip_hides_nothing(page)
    assert len(seen) == 10


def test_a_card_an_area_and_a_seat_open_large(show):
    match, seat = position(round=3, due="worker")
    page = show(match, seat)
    page.tap(".sheet [data-dismiss]")
    for opener, words in [
        ("#area-main .card-button", "Round 3"),
        ("#area-pit .overlay", "Food that no die tends costs 2."),
        ("#station-1 .overlay", "as things stand"),
    ]:
        page.locator(opener).first.tap()
        expect(page.locator("dialog[open]")).to_contain_text(words)
        assert_fits(page)
        assert_legible(page)
        page.keyboard.press("Escape")
    held = match.view()["pitmasters"][1]
    count = len(held["mains"] + held["sides"] + held["items"])
    assert page.locator("#holdings-1 .face").count() == count > 0


def test_the_judging_can_be_watched_plate_by_plate(show):
    match, seat = position(phase="over")
    page = show(match, seat, size=SMALL, names=LONG_NAMES)
    page.tap("[data-judging=start]")
    for sheet in match.view()["judging"]:
        expect(page.locator(".course:visible")).to_have_attribute("data-seat", str(sheet["seat"]))
        expect(page.locator("#verdict")).to_be_hidden()
        assert_fits(page)
        page.keyboard.press("Enter")
    expect(page.locator("#verdict-title")).to_be_focused()
    expect(page.locator("#verdict-title")).to_contain_text(LONG_NAMES[match.winners[0]])


def test_a_whole_face_never_cuts_a_word_off(device):
    suits = tuple((f"suit{n:03}", -20) for n in range(16))
    wordy = [
        card
        for length in (7, 12, 14, 24, 48, 55, 110, 200)
        for name in ("W" * length, "燻" * length)
        for card in (
            Card("LONGEST-ID-1", Kind.MAIN, name, suit=name, points=-20, round=8, pits=1),
            Card(
                "S", Kind.SIDE, name, combo=suits[: length // 12 + 1], points=20, grill=True, pits=1
            ),
        )
    ]
    skilled = from_rows(random_cards(random.Random(1)))
    faces = []
    for language in ("en", "ja"):
        with speaking(language):
            faces += [card_face(card) for card in (*default_cards().cards, *wordy)]
            faces += [card_face(card, skilled) for card in skilled.cards]
    page = device()
    page.set_content(f"<style>{card_css()} body {{ width: 63mm }}</style>{''.join(faces)}")
    assert page.evaluate(_CUT_OFF) == []


def test_a_cook_off_is_legible_and_introduces_its_pitmaster_once(show):
    match = Match("bbqp", 4, COOKOFF.rules, COOKOFF.cards)
    match.play_chance(random.Random(1))
    page = show(match, 0, size=SMALL, language="ja")
    page.tap(".sheet [data-dismiss]")
    assert_legible(page)
    assert_tip_hides_nothing(page)
    page.tap("#tip-pitmaster [data-dismiss]")
    page.evaluate("localStorage.removeItem('dismissed')")  # as at another table
    show(match, 0, size=SMALL).tap(".sheet [data-dismiss]")
    expect(page.locator("#tip-pitmaster")).to_be_hidden()


def test_a_spectator_sees_every_counter_inside_its_seat_however_wide_the_font(show):
    page = show(position({}, round=5, due="worker")[0], None, size=SMALL)
    page.evaluate("document.body.style.letterSpacing = '0.15em'")
    room = """[...document.querySelectorAll(".station .counter > b")].map((number) =>
      number.closest(".station").getBoundingClientRect().right
        - number.getBoundingClientRect().right)"""
    assert page.locator(".station").count() == 4
    assert min(page.evaluate(room)) > 0
