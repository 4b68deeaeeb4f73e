"""A design's life: begun, renamed, deleted and brought back."""

import pytest

from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.workshop import designs
from asobiba.workshop.bbqp.sheets import sheet_of


def test_a_design_begins_from_a_built_in_set_with_its_rules(designer, lab):
    page = designer.post("/lab/new/bbqp/cookoff")
    [version] = lab.designs.latest_of_each()
    blueprint = lab.designs.blueprint(version)
    assert (version.label, page.url.path) == ("My Cook-off v1", version.path)
    assert (sheet_of(blueprint).cards, blueprint.rules) == (COOKOFF.cards, COOKOFF.rules)
    assert 'id="warnings"' not in page.text


@pytest.mark.parametrize(("name", "status"), [(" ", 422), ("x" * 61, 422), ("Long", 409)])
def test_a_name_that_is_empty_too_long_or_taken_is_refused(designer, bbqp, jack, name, status):
    assert designer.post(f"{bbqp.design.path}/name", data={"name": name}).status_code == status


def test_a_deleted_design_is_gone_until_it_is_brought_back(designer, jack, restart):
    designer.post(f"{jack.design.path}/name", data={"name": "<b>残業"})
    assert "“&lt;b&gt;残業” has been deleted" in designer.post(f"{jack.design.path}/delete").text
    restart()
    assert [designer.get(each.path).status_code for each in (jack, jack.design)] == [404, 404]
    designer.post(f"/lab/deleted/{jack.design.id}/undo")
    assert "&lt;b&gt;残業" in designer.get(jack.path).text


def test_only_a_deleted_design_can_be_purged(designer, jack):
    designer.post(f"/lab/deleted/{jack.design.id}/delete")
    assert designer.get(jack.path).status_code == 200


def test_versions_are_listed_a_page_at_a_time_up_to_their_limit(designer, lab, jack, monkeypatch):
    for rounds in range(2, 23):
        lab.designs.save(jack.design, lab.designs.blueprint(jack).but(rules={"rounds": rounds}))
    page = designer.get(jack.design.path).text
    assert (">v3<" in page, ">v2<" in page, "?up_to=2" in page) == (True, False, True)
    assert ">v1<" in designer.get(f"{jack.design.path}?up_to=2").text
    monkeypatch.setattr(designs, "MOST_VERSIONS", 22)
    refused = designer.post(f"{jack.path}/restore")
    assert (refused.status_code, "up to 22 versions" in refused.text) == (429, True)


def test_a_design_is_downloaded_under_its_name_and_uploaded_as_another(designer, lab, jack):
    exported = designer.get(f"{jack.design.path}/design.zip")
    assert exported.headers["content-disposition"].endswith("Long-v1-design.zip")
    page = designer.post("/lab/upload", data={"game": "bbqp"}, files={"file": exported.content})
    assert "Long (2)" in page.text
    first, second = map(lab.designs.blueprint, lab.designs.latest_of_each())
    assert first == second
