"""A set's page shows the rules that it plays with, and each of its buttons uses them."""

from html.parser import HTMLParser

import pytest

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes

LEFT = {"seats": "3", "rule-rounds": "2", "rule-workers": "4, 4", "games": "70"}


class Buttons(HTMLParser):
    """What each button would post, and where, by its text."""

    def __init__(self, page):
        super().__init__()
        self.posts, self._in_a_button = {}, False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self._form = attributes["action"], {}
        elif tag in ("input", "button") and "value" in attributes:
            self._form[1][attributes["name"]] = attributes["value"]
        self._in_a_button |= tag == "button"

    def handle_data(self, text):
        if self._in_a_button:
            self.posts[text], self._in_a_button = self._form, False


@pytest.fixture
def page(designer):
    data = designer.get("/lab/sets/default/cards.csv").content.replace(b"M01", b"MINE", 1)
    return designer.post("/lab/sets", data=LEFT, files={"file": ("a.csv", data)})


@pytest.fixture
def press(designer, page):
    def press(text):
        designer.post("/lab/bbqp/runs", data={"seats": "5", "redraw": "yes"})  # in another tab
        action, fields = Buttons(page.text).posts[text]
        return designer.post(action, data=fields)

    return press


def test_it_shows_them_and_offers_the_standard_rules(designer, page):
    for said in ("players</dt><dd>3<", "Rounds</dt><dd>2<", "plays 70 games"):
        assert said in page.text
    standard = designer.post(f"{page.url}/standard-rules").text
    assert ("Rounds</dt>" in standard, "<dd>Standard rules<" in standard) == (False, True)


def test_its_table_and_its_playtest_use_them(designer, lab, press):
    record = designer.get(f"{press('Play against bots').url}/record").json()
    rules = record["rules"]
    assert (record["seats"], rules["rounds"], rules["workers"]) == (3, 2, [4, 4])
    press("Playtest this set")
    assert lab.runs.of("bbqp")[0].typed.items() >= LEFT.items()


@pytest.mark.parametrize(
    "button", ["With friends", "Print and play", "Score pad", "Compare", "Tune cards"]
)
def test_the_forms_that_it_leads_to_begin_with_them(lab, press, button):
    form = press(button).text
    assert 'name="seats" value="3" checked' in form
    assert 'name="rule-rounds" value="2"' in form
    assert "MINE" in form or f'value="{lab.sets.of("bbqp")[0].id}" selected' in form


def test_a_value_that_the_form_refused_is_shown_as_refused(designer, page):
    designer.post("/lab/bbqp/runs", data={"seats": "3", "rule-rounds": "99"})
    assert "cannot be 99" in designer.get(page.url).text


def with_pitmasters(designer, copies):
    card = {"id": "P1", "kind": "pitmaster", "name_en": "Gen", "effect": "gain_good", "amount": 1}
    rows = [*to_rows(default_cards()), card | {"copies": copies}]
    data = export_bytes(Sheet(from_rows(rows)), "csv")
    return designer.post("/lab/sets", data=LEFT, files={"file": ("a.csv", data)})


def test_it_offers_to_deal_pitmasters_that_the_rules_leave_out(designer):
    action, _fields = Buttons(with_pitmasters(designer, 3).text).posts["Deal pitmasters"]
    buttons = Buttons(designer.post(action).text).posts
    assert "Deal pitmasters" not in buttons
    action, fields = buttons["Play against bots"]
    rules = designer.get(f"{designer.post(action, data=fields).url}/record").json()["rules"]
    assert (rules["pitmasters"], rules["rounds"]) == (True, 2)


def test_it_says_when_there_are_too_few_pitmasters(designer):
    text = with_pitmasters(designer, 2).text
    assert "one for each player. This set has 2." in text
    assert "Deal pitmasters" not in text


def test_it_shows_a_cards_copies_as_one_face_with_their_number(designer):
    text = with_pitmasters(designer, 3).text
    assert "P1 \u00d73<" in text
    assert "P1.2" not in text


@pytest.mark.parametrize("button", ["Print and play", "Score pad"])
def test_the_pages_for_real_cards_name_its_set(designer, press, button):
    assert "<bdi>a.csv</bdi>" in press(button).text
    action, fields = Buttons(designer.get("/lab/sets/default").text).posts[button]
    assert "cards-in-use" not in designer.post(action, data=fields).text
