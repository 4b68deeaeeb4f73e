import json
import re
from html import unescape

import pytest

from asobiba import Match
from asobiba.games import GAME_IDS, game_class
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.web.pages import rule_fields


@pytest.mark.parametrize("game", GAME_IDS)
def test_one_tap_starts_a_guided_game_against_bots(visitor, game):
    person = visitor()
    response = person.http.post(f"/play/{game}")
    assert response.status_code == 303
    page = person.read(response.headers["location"])
    assert 'data-stage="play"' in page
    assert "data-guided" in page
    assert person.record(response.headers["location"])["rules"] == Match(game).rules


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_form_has_every_option_and_untouched_gives_the_defaults(visitor, game):
    names = set(re.findall(r'name="rule-(\w+)"', visitor().read(f"/new/{game}")))
    assert names == set(game_class(game).options_model.described())
    untouched = {field.name: field.text for field in rule_fields.fields(game, {})}
    assert Match(game, rules=rule_fields.rules(game, untouched)).rules == Match(game).rules


def test_the_designers_other_ideas_sit_apart(visitor):
    rules, ideas = visitor().read("/new/bbqp").split("The designer's other ideas")
    assert 'name="rule-clash"' in rules
    assert "rule-guts_die" in ideas
    assert 'name="rule-guts_die"' not in rules


def test_options_are_read_as_people_type_them(visitor):
    person = visitor()
    typed = {"rule-workers": ["4", "", "6", "8"], "rule-rounds": " ２ ", "rule-slots": "2,3,4,3"}
    flag = {"rule-quality_everywhere": ["false", "true"]}
    table = person.open_table("bbqp", "here", "normal", "easy", **typed, **flag)
    rules = person.record(table)["rules"]
    assert (rules["workers"], rules["rounds"], rules["slots"]) == ([4, 6, 8], 2, [2, 3, 4, 3])
    assert rules["quality_everywhere"] is True


def test_an_error_names_the_field_and_keeps_what_was_typed(visitor):
    typed = {"seats": "3", "rule-max_bet": "7", "rule-chips": "55", "name1": "<Aoi>"}
    response = visitor().http.post("/new/jack", data={**typed, "player2": "hard"})
    assert response.status_code == 422
    assert "“Largest bet” cannot be 7" in response.text
    for kept in (
        'value="7"',
        'value="55"',
        'value="&lt;Aoi&gt;"',
        '"3" checked',
        '"hard" selected',
    ):
        assert kept in response.text


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("seats", "99", "number of players"),
        ("player0", "genius", "no bot"),
        ("pace", "warp", "pace"),
        ("timer", "soon", "timer"),
        ("name1", "x" * 41, "at most 40"),
        ("cards", "{", "card set cannot be read"),
        ("rule-rounds", "9" * 5000, "Rounds"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_field_gets_the_form_back_with_its_cause(visitor, field, text, cause):
    response = visitor().http.post("/new/bbqp", data={"seats": "3", field: text})
    assert response.status_code == 422
    assert cause in re.search(r'role="alert">([^<]*)', response.text)[1]


def test_another_page_can_hand_over_a_card_set(visitor):
    person = visitor()
    rows = Match("bbqp").record()["cards"]
    rows[0]["name_en"] = "Our Own Brisket"
    form = person.http.post("/new/bbqp", data={"cards": json.dumps(rows)})
    assert form.status_code == 200
    assert "Our Own Brisket" in form.text
    assert person.record(person.ask("/play/bbqp", cards=json.dumps(rows))["go"])["cards"] == rows


def test_a_device_keeps_its_name_and_speed_for_the_next_table(visitor):
    person = visitor()
    person.open_table("jack", "here", "normal", name0='はな; "子"', pace="fast")
    assert '"fast" checked' in person.read(person.ask("/play/jack")["go"])
    assert 'はな; "子"' in person.record(person.ask("/play/bbqp")["go"])["names"]


def test_the_print_form_keeps_both_of_its_sets_through_a_refused_rule(client):
    default = export_bytes(Sheet(default_cards()), "csv")
    files = {"file": ("new.csv", default.replace(b"Brisket", b"Goldrib")), "since": ("a", default)}
    refused = client.post("/print/bbqp", data={"paper": "a4", "rule-good_from": "1"}, files=files)
    assert refused.status_code == 422
    carried = re.findall(r'name="(cards|earlier)" value="([^"]*)"', refused.text)
    form = {"paper": "a4"} | {name: unescape(value) for name, value in carried}
    sheets = client.post("/print/bbqp", data=form).text
    assert "Goldrib" in sheets
    assert "Coleslaw" not in sheets
