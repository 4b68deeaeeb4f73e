from xml.etree import ElementTree

import pytest

from asobiba.games.jack.rules.cards import NAMES
from asobiba.render.jack import drawing

PARTS = {each.get("id"): each for each in ElementTree.fromstring(drawing.symbols()).iter()}


def uses(element):
    """Every part that an element draws, as often as it is drawn."""
    for use in element.iter("use"):
        yield use.get("href")
        yield from uses(PARTS[use.get("href")[1:]])


@pytest.mark.parametrize("name", [*NAMES, drawing.BACK])
def test_a_card_shows_as_many_pips_as_its_number_beside_the_two_in_its_corners(name):
    drawn = list(uses(ElementTree.fromstring(drawing.card(name))))
    assert "#jack-blank" in drawn
    if name[:-1].isdigit():
        assert drawn.count(f"#jack-{name[-1]}") == int(name[:-1]) + 2


@pytest.mark.parametrize(("total", "angle"), [(6, 90), (18, 270), (23, 345), (24, 360), (31, 360)])
def test_the_clock_s_hand_points_at_the_total_and_stops_at_midnight(total, angle):
    assert f"rotate({angle})" in drawing.clock(total)
