import re

import pytest

from asobiba import Match
from asobiba.games.bbqp.cards.built_in import COOKOFF, STARTER


def chosen(page):
    return re.findall(r'cards=(\w+)" aria-current', page)


def set_up(person, table):
    match = Match.from_record(person.record(table))
    return match.cards, match.rules


def as_made(offered, **changes):
    return offered.cards, Match("bbqp", 4, {**offered.rules, **changes}, offered.cards).rules


def test_a_device_is_offered_the_cook_off_first_once_it_is_past_its_guided_game(visitor):
    person = visitor()
    assert 'name="card-set"' not in person.read("/")
    assert chosen(person.read("/new/bbqp?with=friends")) == ["starter"]

    person.ask("/guide/bbqp", shown=False)
    assert re.findall(r'name="card-set" value="(\w+)"', person.read("/")) == ["cookoff", "starter"]
    form = person.read("/new/bbqp?with=friends")
    assert chosen(form) == ["cookoff"]
    assert 'href="/new/bbqp?with=friends&cards=starter"' in form
    assert chosen(person.read("/new/bbqp?preset=scramble")) == ["starter"]


@pytest.mark.parametrize("offered", [COOKOFF, STARTER], ids=lambda each: each.name)
def test_one_tap_plays_a_built_in_set_by_its_own_rules(visitor, offered):
    person = visitor()
    table = person.ask("/play/bbqp", **{"card-set": offered.name})["go"]
    assert set_up(person, table) == as_made(offered)


def test_a_sets_rules_are_the_forms_standard_and_can_be_changed(visitor):
    person = visitor()
    form = person.read("/new/bbqp?preset=cookoff")
    assert chosen(form) == ["cookoff"]
    assert 'class="panel fold" open' not in form
    fields = {"card-set": "cookoff", "rule-side_market": "5", "rule-item_market": ""}
    table = person.open_table("bbqp", "here", "easy", "easy", "easy", **fields)
    assert set_up(person, table) == as_made(COOKOFF, side_market=5)


def test_print_and_the_score_pad_offer_both_sets(visitor):
    person = visitor()
    for path in ("/print/bbqp", "/score/bbqp"):
        assert chosen(person.read(path)) == ["starter"]
        assert chosen(person.read(f"{path}?cards=cookoff")) == ["cookoff"]
    assert "Dino ribs" in person.read("/score/bbqp?cards=cookoff")
    sheets = person.http.post("/print/bbqp", data={"card-set": "cookoff", "paper": "a4"})
    assert "Slow-Mo Moe" in sheets.text
    assert chosen(person.read("/print/jack")) == []
