import re

import pytest

from asobiba import Match
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.render.bbqp.printing import counters
from asobiba.render.printing.document import Printing
from asobiba.render.printing.games import print_html
from tests.games.bbqp.cookoff import side
from tests.render.bbqp.skilled import OTHERS, card_rows

PITMASTERS = card_rows("||gain_appeal||1", card="P", kind="pitmaster", copies="4")


def printed(rows, since=None, **rules):
    match = Match("bbqp", rules={"rounds": 1, **rules}, cards=rows)
    return print_html(match, Printing(backs=True, since=since)).partition("<body")[2]


def ids_on(html):
    return re.findall(r"<span>([A-Z][\d.]*)</span></span></span></span>", html)


def test_every_copy_and_pitmaster_is_printed_with_its_back():
    html = printed([*OTHERS, *PITMASTERS], pitmasters=True)
    assert ids_on(html) == ["M1", "M2", "S1", "P", "P.2", "P.3", "P.4"]
    assert html.count('<div class="back" data-deck="pitmaster">') == 4


def test_each_kind_of_back_has_a_drawing_of_its_own():
    match = Match("bbqp", rules={"rounds": 1}, cards=OTHERS)
    html = print_html(match, Printing(backs=True))
    drawings = dict(re.findall(r'"(\w+)"\]::before { background-image: url\("(data:.+?)"', html))
    assert set(drawings) == {"main", "side", "item", "pitmaster", "pit"}
    assert len(set(drawings.values())) == 5


@pytest.mark.parametrize("dealt", [True, False])
def test_the_summary_deals_pitmasters_only_if_the_rules_do(dealt):
    html = printed([*OTHERS, *PITMASTERS], pitmasters=dealt)
    assert ("deal each player a pitmaster, face up, from" in html) == dealt
    assert ("these rules do not deal them" in html) != dealt


def test_the_summary_follows_the_tie_break():
    assert "A tie goes to the plate judged first." in printed(OTHERS, tie_break="appeal")
    assert "A tie goes to the seat furthest" in printed(OTHERS)


def test_only_the_copies_that_were_added_are_printed_and_those_dropped_are_listed():
    two, four = ([*OTHERS, *card_rows("||flip", copies=n)] for n in "24")
    assert ids_on(printed(four, since=two)) == ["X.3", "X.4"]
    stronger = [*OTHERS, *card_rows("||flip||||2/game", copies="2")]
    html = printed(stronger, since=four)
    assert ids_on(html) == ["X", "X.2"]
    assert "Take these out of your set: X.3, X.4." in html


def test_a_card_is_printed_again_when_one_that_it_names_is_renamed():
    rows = [*OTHERS, *card_rows("|plate:S1>=1|points||2")]
    renamed = [row | {"name_en": "Slaw"} if row["id"] == "S1" else row for row in rows]
    assert ids_on(printed(renamed, since=rows)) == ["S1", "X"]


def test_there_are_counters_for_just_the_limits_and_ages_that_a_set_has():
    def cut_out(rows):
        cards = from_rows(rows)
        signs = [counter.sign for page in counters.pages(cards, rounds=5) for counter in page]
        return [signs.count(sign) for sign in "✓↻⌛"], len(counters.reminders(cards))

    skills = ("||reroll||3", "roll||gain_good||1||2/round", "||points||1|age")
    assert cut_out(OTHERS) == ([0, 0, 0], 0)
    assert cut_out([*OTHERS, *card_rows(*skills, copies="2")]) == ([6, 4, 10], 3)


def test_a_new_colour_prints_its_suits_cards_again_and_a_new_back_only_with_backs():
    rows = [*OTHERS, side("S2", "pork+1"), *card_rows("||flip")]
    restyled = {"colours.toml": b'[suits]\npork = "#123"\n[backs]\nitem = "#123"'}
    match = Match("bbqp", rules={"rounds": 1}, cards=rows)
    for backs, changed in {False: ["M2", "S2"], True: ["M2", "S2", "X"]}.items():
        printing = Printing(backs=backs, since=rows, pictures=restyled)
        assert ids_on(print_html(match, printing)) == changed
