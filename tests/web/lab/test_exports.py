"""The buttons that export, as far as the queue. A browser test makes a real file."""

import pytest

from asobiba.workshop import exports
from tests.workshop.test_exports import HeldJob, finished


@pytest.fixture
def orders(monkeypatch):
    tasks = []
    monkeypatch.setattr(exports, "Job", lambda task, *_rest: tasks.append(task) or HeldJob())
    return tasks


def test_a_versions_button_exports_its_own_rules_under_its_name(designer, lab, bbqp, orders):
    second = lab.designs.save(
        bbqp.design, lab.designs.blueprint(bbqp).but(seats=3, rules={"rounds": 2})
    )
    page = designer.post(f"{second.path}/exports", data={"format": "shop", "size": "44x63"})
    [task] = orders
    assert (task.seats, task.rules["rounds"], task.order.size.width) == (3, 2, 44)
    assert designer.get(f"{page.url}/progress").json()["over"] is False
    finished(lab.exports.get(page.url.path.split("/")[-1]), size=3)
    file = designer.get(f"{page.url}/file")
    assert file.content == b"xxx"
    assert file.headers["content-disposition"].endswith("Mine-v2-shop.zip")


def test_tabletop_simulator_needs_a_place_for_its_pictures(designer, bbqp, orders):
    def export(address):
        return designer.post(f"{bbqp.path}/exports", data={"format": "tts", "address": address})

    assert export("my folder").status_code == 422
    export("https://example.com/a%20b")
    export('"C:\\Users\\あそび\\cards\\"')
    places = ["https://example.com/a%20b/", "file:///C:/Users/あそび/cards/"]
    assert [task.order.address for task in orders] == places


def test_a_guest_who_must_wait_keeps_the_form_and_can_still_have_the_sheets(stranger, orders):
    form = {"paper": "letter", "rule-rounds": "2"}
    asked = [stranger.post("/print/bbqp", data=form | {"pdf": "yes"}) for _each in range(3)]
    assert [answer.status_code for answer in asked] == [303, 303, 429]
    assert asked[2].headers["Retry-After"] == "60"
    assert 'value="letter" checked' in asked[2].text
    assert stranger.post("/print/bbqp", data=form).status_code == 200
    assert "1 earlier file" in stranger.get(asked[1].headers["location"]).text
    stranger.post(f"{asked[1].headers['location']}/cancel")
    assert stranger.get(asked[1].headers["location"]).status_code == 404
    assert stranger.post("/print/bbqp", data=form | {"pdf": "yes"}).status_code == 303
