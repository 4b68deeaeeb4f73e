"""A set's page shows the rules that it plays with, and each of its buttons uses them."""

from html.parser import HTMLParser

import pytest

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
