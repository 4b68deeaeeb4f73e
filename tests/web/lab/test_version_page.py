"""A version's page shows the rules that it plays with, and each of its buttons uses them."""

from html.parser import HTMLParser

import pytest

from asobiba.core.rule_text import read_rules
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.workshop.bbqp.sheets import written
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.starts import standard

RULES = {"rounds": 2, "workers": [4, 4]}
PITMASTER = {"id": "MINE", "kind": "pitmaster", "name_en": "G", "effect": "gain_good", "amount": 1}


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


def with_pitmasters(lab, copies):
    cards = from_rows([*to_rows(default_cards()), PITMASTER | {"copies": copies}])
    return lab.designs.create(
        "bbqp", "<i>Mine", Blueprint(seats=3, rules=RULES, cards=written(Sheet(cards)))
    )


@pytest.fixture
def version(lab):
    """It is not the latest, whose rules must not be used in its place."""
    first = with_pitmasters(lab, 3)
    lab.designs.save(first.design, lab.designs.blueprint(first).but(seats=5, rules={}))
    return first


@pytest.fixture
def press(designer, version):
    def press(text, page=None):
        action, fields = Buttons((page or designer.get(version.path)).text).posts[text]
        return designer.post(action, data=fields)

    return press


def test_it_shows_its_rules_and_a_cards_copies_as_one_face(designer, version):
    page = designer.get(version.path).text
    for said in ("players</dt><dd>3<", "Rounds</dt><dd>2<", "MINE \u00d73<", "&lt;i&gt;Mine"):
        assert said in page
    assert ">MINE.2" not in page


def test_its_table_and_its_playtest_use_them(designer, lab, press):
    record = designer.get(f"{press('Play against bots').url}/record").json()
    assert (record["seats"], record["rules"].items() >= RULES.items()) == (3, True)
    assert "Mine v1" in press("Playtest 10,000 games").text
    [job] = lab.runs.jobs.values()
    setup = job._order[1].plan.setup
    assert (setup.seats, setup.rules["rounds"], "MINE" in setup.cards.by_id) == (3, 2, True)


@pytest.mark.parametrize("button", ["With friends", "Print and play", "Score pad"])
def test_the_forms_that_it_leads_to_begin_with_them(press, button):
    form = press(button).text
    for said in ('name="seats" value="3" checked', 'name="rule-rounds" value="2"', "MINE"):
        assert said in form
    assert button == "With friends" or "<bdi>&lt;i&gt;Mine v1</bdi>" in form


def test_it_offers_to_deal_pitmasters_that_the_rules_leave_out(designer, press):
    dealing = press("Deal pitmasters in v3")
    assert "Deal pitmasters" not in dealing.text
    rules = designer.get(f"{press('Play against bots', dealing).url}/record").json()["rules"]
    assert (rules["pitmasters"], rules["rounds"]) == (True, 2)


def test_it_says_when_there_are_too_few_pitmasters(designer, lab):
    text = designer.get(with_pitmasters(lab, 2).path).text
    assert "one for each player. This set has 2." in text
    assert "Deal pitmasters" not in text


def test_it_says_when_its_cards_and_rules_do_not_go_together(designer, bbqp, own_server):
    assert "cannot be played" not in designer.get(bbqp.path).text
    page = designer.post(f"{bbqp.path}/rules", data={"seats": "4", "rule-rounds": "7"})
    assert "cannot be played with these rules" in page.text


def test_saving_rules_makes_a_version_whose_note_names_the_change(designer, lab, bbqp):
    form = {"seats": "3", "rule-rounds": "2", "rule-pitmasters": "false"}
    refused = designer.post(f"{bbqp.path}/rules", data=form | {"rule-rounds": "99", "note": "Try"})
    assert (refused.status_code, 'value="Try"' in refused.text) == (422, True)
    designer.post(f"{bbqp.path}/rules", data=form)
    assert "no new version was made" in designer.post(f"{bbqp.path}/rules", data=form).text
    second = lab.designs.latest(bbqp.design)
    assert (second.number, second.note) == (2, "Number of players 4 → 3, Rounds 5 → 2")
    assert lab.designs.blueprint(second) == standard("bbqp").but(seats=3, rules={"rounds": 2})


def test_its_rules_file_reads_back_as_its_rules(designer, version):
    assert read_rules(designer.get(f"{version.path}/rules.toml").content, "a.toml") == RULES


def test_it_is_restored_as_the_latest_or_copied_to_a_design_of_its_own(lab, version, press):
    press("Restore as v3")
    press("Copy to a new design")
    latest = lab.designs.latest_of_each()
    assert [each.label for each in latest] == ["<i>Mine (2) v1", "<i>Mine v3"]
    assert [*map(lab.designs.blueprint, latest)] == [lab.designs.blueprint(version)] * 2
