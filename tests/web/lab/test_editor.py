"""The draft, as the editor's scripts see it."""

import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from asobiba.workshop.bbqp import appraiser
from asobiba.workshop.measures import CardMeasures, Measures


class Tab:
    def __init__(self, client, version):
        self.client, self.path = client, f"{version.design.path}/draft"

    def edit(self, *edits, known=None):
        body = json.dumps({"edits": edits, "known": known or {}})
        return self.client.post(self.path, content=body).json()

    def fairness(self, key):
        while not (answer := self.post("fairness", card=key).json()):
            pass
        return answer

    def cells(self, key):
        return self.edit()["cards"][key]["cells"]

    def set(self, key, **cells):
        old = self.cells(key)
        return self.edit(*([key, name, old.get(name, ""), text] for name, text in cells.items()))

    def post(self, action, **body):
        return self.client.post(f"{self.path}/{action}", json=body, headers={"Accept": "*/*"})


@pytest.fixture
def tab(designer, bbqp):
    del designer.headers["Accept"]
    return Tab(designer, bbqp)


@pytest.fixture
def first(lab, bbqp):
    return lab.designs.blueprint(bbqp).rows[0]["id"]


def test_a_draft_with_faults_outlasts_a_restart_and_is_saved_once_mended(tab, first, bbqp, restart):
    card = tab.set(first, points="lots", name_en="<b>Big</b>")["cards"][first]
    assert (list(card["faults"]), card["change"]) == (["points"], "changed")
    assert "&lt;b&gt;Big" in card["face"]
    assert "<b>Big" not in tab.client.get(tab.path).text
    assert tab.post("publish", note="").status_code == 422
    assert "once its faults are mended" in tab.fairness(first)["text"]
    lab = restart()
    assert tab.cells(first)["points"] == "lots"
    tab.set(first, points="９")
    went = tab.post("publish", note="").json()["go"]
    latest = lab.designs.latest(bbqp.design)
    assert (went, latest.number, "→ 9" in latest.note) == (latest.path, 2, True)
    assert not tab.edit()["isChanged"]


def test_only_the_cards_that_have_changed_are_sent_again(tab, first):
    known = {key: card["stamp"] for key, card in tab.edit()["cards"].items()}
    assert list(tab.edit([first, "tags", "", "new"], known=known)["cards"]) == [first]


def test_two_tabs_merge_other_cells_and_clash_on_the_same(tab, first):
    seen = tab.cells(first)
    assert not tab.edit([first, "points", seen["points"], "11"])["clashes"]
    assert not tab.edit([first, "points", seen["points"], "11"])["clashes"], "sent twice"
    assert not tab.edit([first, "tags", "", "new"])["clashes"]
    assert tab.edit([first, "points", seen["points"], "12"])["clashes"] == [first]
    assert tab.edit(*([first, name, text, ""] for name, text in seen.items()))["clashes"] == [first]
    assert tab.cells(first) == seen | {"points": "11", "tags": "new"}
    tab.set(first, **dict.fromkeys(tab.cells(first), ""))
    assert tab.edit([first, "text_en", "", "Too late"])["clashes"] == [first]


def test_a_draft_takes_new_rules_and_asks_before_it_takes_new_cards(tab, first, lab, bbqp):
    tab.set(first, points="11")
    ruled = lab.designs.blueprint(bbqp).but(rules={"rounds": 2})
    lab.designs.save(bbqp.design, ruled)
    assert not tab.edit()["behind"]
    rows = [ruled.rows[0] | {"name_en": "Uploaded"}, *ruled.rows[1:]]
    lab.designs.save(bbqp.design, ruled.but(cards=ruled.cards.but(rows=rows)))
    assert tab.edit()["behind"].startswith("v3")
    assert tab.post("publish", note="").status_code == 409
    tab.post("catch-up")
    tab.post("publish", note="Both")
    saved = lab.designs.blueprint(lab.designs.latest(bbqp.design))
    assert (saved.rules, saved.rows[0]) == ({"rounds": 2}, rows[0] | {"points": "11"})


def test_a_dropped_picture_is_kept_by_the_draft_and_then_by_the_version(tab, first, lab, bbqp):
    def drop(colour):
        Image.new("RGB", (8, 8), colour).save(file := io.BytesIO(), "PNG")
        return tab.client.post("/lab/picture", data=form, files={"file": file.getvalue()})

    form = {"design": bbqp.design.id}
    refused = tab.client.post("/lab/picture", data=form, files={"file": ("a.png", b"no")})
    assert "a.png cannot be a card's picture" in refused.json()["message"]
    _unused, path = (drop(colour).json()["path"] for colour in ("red", "blue"))
    lab.albums.sweep()
    assert "<img" in tab.set(first, image=path)["cards"][first]["face"]
    tab.post("publish", note="")
    album = lab.designs.blueprint(lab.designs.latest(bbqp.design)).album
    assert list(lab.albums.stored(album)) == [path]


def test_figures_go_stale_when_a_card_plays_differently(tab, first, lab, monkeypatch):
    cards = {first: CardMeasures(worth=(9, 8, 10), flags=["dominant"])}
    measures = Measures(games=100, seats=4, bot="normal", figures={}, cards=cards)
    monkeypatch.setattr(lab.runs, "measures", lambda version: version.number == 1 and measures)
    renamed = tab.set(first, name_en="Another name")
    card = renamed["cards"][first]
    assert (card["worth"]["value"], card["flags"], card["isStale"]) == (9, ["▲ Dominant"], False)
    assert "changed since" not in renamed["measured"]
    tab.set(first, points="1")
    tab.post("publish", note="")
    weakened = tab.edit()
    assert weakened["cards"][first]["isStale"]
    assert "v1. The game has changed since" in weakened["measured"]
    assert weakened["games"] != renamed["games"]


def test_asking_again_adds_games_without_the_faulty_cards(tab, first, monkeypatch):
    monkeypatch.setattr(appraiser, "NICENESS", 0)  # or a busy machine would starve it
    tab.set(first, points="20")
    tab.set("S01", points="lots")
    answers = [tab.fairness(first)]
    while len(answers) < 2 or not answers[-1]["title"]:
        answers.append(tab.fairness(first))
    games = [int(each["text"].split()[0].replace(",", "")) for each in answers]
    assert (answers[-1]["title"], games[0] < games[-1]) == ("▲ Too strong", True)
    assert answers[-1]["text"].endswith("players, without S01")


def test_a_question_is_not_held_while_the_bots_get_ready(tab, first, monkeypatch):
    def silent(*_arguments):
        command = [sys.executable, "-c", "import sys; sys.stdin.buffer.read()"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    monkeypatch.setattr(appraiser, "start_worker", silent)
    monkeypatch.setattr(appraiser, "PATIENCE", 0.01)
    assert [tab.post("fairness", card=first).json() for _ in range(2)] == [{}, {}]


@pytest.mark.parametrize(("name", "text"), [("flavor_en", "Only this"), ("own:1:note", "An idea")])
def test_a_card_that_a_sheet_would_take_for_a_blank_row_stops_the_save(tab, name, text):
    tab.edit(["+new", "place", "", "999"], ["+new", name, "", text])
    refusal = tab.post("publish", note="")
    assert (refusal.status_code, "Mend the faults" in refusal.text) == (422, True)
    assert tab.cells("+new")[name] == text


def test_a_cell_with_half_of_an_emoji_can_be_changed_again(tab, first):
    tab.set(first, name_en="Ribs\ud83c")
    assert tab.set(first, name_en="Ribs")["cards"][first]["cells"]["name_en"] == "Ribs"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("colour", "red"),
        ("2/id", "X"),
        ("place", "nan"),
        pytest.param("place", "9" * 400, id="endless"),
        pytest.param("tags", "x" * 40_000, id="long"),
    ],
)
def test_a_cell_that_cannot_be_is_refused(tab, first, name, text):
    assert "cell" in tab.edit([first, name, "", text])["message"]
    assert not tab.edit()["isChanged"]


def test_a_game_without_cards_has_no_editor(designer, jack):
    assert "/draft" not in designer.get(jack.design.path).text
    assert designer.get(f"{jack.design.path}/draft").status_code == 422
