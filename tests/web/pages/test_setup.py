import json
import re
from html import unescape

import pytest

from asobiba import InvalidSetup, Match
from asobiba.core.language import speaking
from asobiba.games import GAME_IDS, game_class
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.tables.seating import sizes
from asobiba.web.pages import rule_fields
from tests.render.bbqp.skilled import card_rows

AFTER = {"slots": [2, 2, 2, 2], "roll": "after"}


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


@pytest.mark.parametrize(
    ("rules", "language", "message"),
    [
        (AFTER, "en", "“Pushing out” cannot go with “When to roll: After placing”: a die must"),
        (AFTER, "ja", "押し出しと、配置してから振るは併用できません。"),
        ({"rounds": 8}, "en", "no main for round 6, 7, 8, and “Rounds” is 8."),
        ({"good_from": 2}, "en", "“Good from” (2) must be above “Bad up to” (3)."),
        ({"pit_cards": 1}, "en", "“Pit cards” is 1, but 4 seats with 2 “Starting pits” each"),
        ({"pitmasters": True}, "en", "“Pitmasters” needs a pitmaster card"),
    ],
)
def test_a_refusal_is_put_in_the_forms_own_words(rules, language, message):
    with speaking(language):
        with pytest.raises(InvalidSetup) as refusal:
            Match("bbqp", 4, rules)
        assert message in rule_fields.in_form_words("bbqp", str(refusal.value))


def test_the_form_offers_only_what_the_cards_allow(visitor):
    switch = r'name="rule-pitmasters" value="true"[^>]* (\w+)>'
    starter, cookoff = (visitor().read(f"/new/bbqp?cards={it}") for it in ("starter", "cookoff"))
    assert re.search(r"Rounds</span> <span[^>]*>([^<]*)", starter)[1] == "1–5"
    assert [re.search(switch, form)[1] for form in (starter, cookoff)] == ["disabled", "checked"]


def test_three_pitmasters_are_offered_to_three_seats_in_the_form_and_the_lobby():
    cards = [*default_cards().rows, *card_rows("||flip", kind="pitmaster", copies="3")]
    fields = {field.option.key: field for field in rule_fields.fields_for("bbqp", {}, cards)}
    assert fields["pitmasters"].seats == (3,)
    assert list(sizes(Match("bbqp", 3, {"pitmasters": True}, cards))) == [3]


def test_rolling_after_placing_turns_off_the_cook_offs_pushing_out(visitor):
    person, typed = visitor(), {"card-set": "cookoff", "rule-roll": "after"}
    rules = person.record(person.open_table("bbqp", "here", "human", "human", **typed))["rules"]
    assert (rules["slots"], rules["pitmasters"]) == ([], True)
