"""People's playtests, from the link to the designer's page."""

import csv
import html
import io
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest

from asobiba.match import Match, bot
from asobiba.store import Database
from asobiba.store.backup import back_up
from asobiba.tables.store import prune
from asobiba.web.lab.version_pages import carried
from asobiba.web.visitor import DEVICE_COOKIE
from asobiba.workshop import playtests
from asobiba.workshop.played_games import Feedback
from asobiba.workshop.starts import standard
from tests.serving import wait_until
from tests.web.pages.visitors import JSON, Visitor

NOTICE = "The designer sees this game"
SHORT = {"jack": {"rounds": 4}, "bbqp": {"rounds": 1}}
TWO_HERE = {"seats": 3, "player0": "here", "player1": "here", "pace": "instant"}
PLATES = {"seats": 3, "name0": "Ann", "card0-main0": "M01", "appeal1": 1, "minutes": "４５"}


@pytest.fixture
def person(own_server):
    with ExitStack() as opened:

        def person():
            visitor = Visitor(own_server, opened)
            visitor.http.cookies.set("asobiba_pace", "instant", domain="127.0.0.1")
            return visitor

        yield person


@pytest.fixture
def version(lab, request):
    game = getattr(request, "param", "jack")
    blueprint = standard(game).but(seats=3, rules=SHORT[game])
    return lab.designs.create(game, "Autumn", blueprint, note="A private note")


@pytest.fixture
def invitation(lab, designer, version):
    designer.post(f"{version.path}/link", data={"to": "on"})
    return lab.playtests.links.of(version).path


@pytest.fixture
def finish(own_server):
    """Plays a table to its end through the API, whose tokens are the browsers' cookies."""

    def finish(path, *people, until=lambda state: False):
        live = own_server.tables._live[path.removeprefix("/t/")]

        def is_ready():
            state = live.state
            seats = [seat for seat in state.due if not state.seats[seat].bot]
            chosen = [
                seat
                for seat in seats
                if len(state.legal(seat)) > 1 or state.match.secret_moves(seat)
            ]
            return (state.is_over or chosen) and (state, chosen)

        while not (ready := wait_until(is_ready))[0].is_over:
            state, (seat, *_others) = ready
            if until(state):
                break
            http = people[seat].http
            move = {"moves": [bot("normal").choose(state.match, seat)], "turn": state.turn(seat)}
            token = {"Authorization": f"Bearer {http.cookies[DEVICE_COOKIE]}"}
            http.post(f"/api/tables/{live.id}/moves", json=move, headers=token).raise_for_status()
        return live.state

    return finish


@pytest.fixture
def played(person, invitation, finish):
    """Ann's finished game against a bot."""
    ann = person()
    table = ann.ask(invitation, seats=2, name="Ann", company="bots")["go"]
    finish(table, ann)
    return ann, table


def rows_of(designer, version):
    text = designer.get(f"{version.path}/people.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("version", ["jack", "bbqp"], indirect=True)
def test_two_people_play_by_the_link_and_the_designer_gets_their_game_and_feedback(
    lab, designer, person, version, invitation, finish
):
    ann, ben = person(), person()
    table = ann.ask(invitation, seats=3, name="Ann")["go"]
    before = [ben.read(invitation), ben.read(table), ann.read(f"{table}/claim")]
    assert "Autumn v1" in ann.read("/")
    ben.ask(f"{table}/sit", name="Ben")
    ann.ask(f"{table}/start")
    assert ben.http.get(f"{table}/feedback").status_code == 409
    state = finish(table, ann, ben)
    assert f'href="{table}/feedback"' in ben.read(table)
    for page in [*before, ben.read(table), ben.read(f"{table}/feedback")]:
        assert NOTICE in page
        assert "Autumn v1" in page
        assert not any(secret in page for secret in (version.id, "A private note", '"/lab'))
    assert ben.http.get(version.path).status_code == 403

    [game] = lab.playtests.games(version)
    best, *_others, worst = sorted(game.result.cards_seen)
    ben.ask(f"{table}/feedback", fun=4, best=best, worst=worst, comment="Too short")
    assert lab.playtests.games(version)[0].feedback == {1: Feedback(4, best, worst, "Too short")}
    assert "Too short" not in ann.read(f"{table}/feedback")
    assert [
        (row["Name"], row["Played by"], int(row["Score"])) for row in rows_of(designer, version)
    ] == [
        ("Ann", "A person", state.scores[0]),
        ("Ben", "A person", state.scores[1]),
        ("Normal 3", "Bot", state.scores[2]),
    ]
    page = designer.get(version.path).text
    assert all(part in page for part in ("Too short", 'id="too-few"', f"/replays/people-{game.id}"))
    record = designer.get(f"/replays/people-{game.id}/record").json()
    assert Match.from_record(record).scores == state.scores
    assert ben.http.get(f"/replays/people-{game.id}").status_code == 404
    assert "Autumn v1" in ann.read(ann.ask(f"{table}/again")["go"])


def test_a_link_that_is_off_or_replaced_opens_no_table_and_no_rematch(
    lab, designer, version, invitation, played
):
    ann, table = played

    def statuses(to):
        designer.post(f"{version.path}/link", data={"to": to})
        opened = ann.http.post(invitation, data={"seats": 2})
        return ann.http.get(invitation).status_code, opened.status_code

    assert statuses("off") == (404, 404)
    assert "closed" in ann.http.post(f"{table}/again", headers=JSON).json()["message"]
    ann.ask(f"{table}/feedback", fun=3)
    assert statuses("on") == (200, 303)
    assert statuses("new") == (404, 404)
    assert ann.read(lab.playtests.links.of(version).path)


@pytest.mark.parametrize("version", ["jack", "bbqp"], indirect=True)
def test_the_set_up_form_ties_a_table_only_for_the_designer_and_the_versions_own_rules(
    lab, designer, person, version
):
    form = carried(version, lab.designs.blueprint(version)) | TWO_HERE

    def names_it(client, **changes):
        page = client.post(f"/new/{version.game}", data=form | changes, follow_redirects=True)
        assert page.status_code == 200
        return "Autumn v1" in page.text

    stranger = person().http
    assert names_it(designer)
    assert names_it(designer, seats=4)
    assert names_it(designer, redraw="yes")
    assert not names_it(designer, **{"rule-rounds": 2})
    assert not names_it(stranger)
    assert not names_it(stranger, redraw="yes")
    assert names_it(designer, cards="") == (version.game == "jack")
    assert "Autumn v1" in designer.post(f"{version.path}/play").text


def test_a_seat_that_a_bot_played_is_not_a_persons(lab, person, version, invitation, finish):
    ann, ben, cho = person(), person(), person()
    table = ann.ask(invitation, seats=4)["go"]
    ben.ask(f"{table}/sit")
    cho.ask(f"{table}/sit")
    ann.ask(f"{table}/start")
    cho.ask(f"{table}/hand-over", seat=2)
    finish(table, ann, ben, until=lambda state: state.timing.seats[1].decisions)
    ben.ask(f"{table}/hand-over", seat=1)
    finish(table, ann)
    [game] = lab.playtests.games(version)
    assert [seat.played_by for seat in game.result.seats] == ["person", "both", "bot", "bot"]
    assert cho.http.get(f"{table}/feedback").status_code == 403
    assert ann.http.post(f"{table}/feedback?seat=1", data={"fun": 1}).status_code == 403


def test_comments_stay_text_and_can_be_changed_and_withdrawn(lab, designer, version, played):
    ann, table = played
    ann.ask(f"{table}/feedback", fun=1)
    ann.ask(f"{table}/feedback", comment='\t =1+1,"<script>"\r\n面白い\0')
    said = '=1+1,"<script>"\n面白い'
    assert [row["Comment"] for row in rows_of(designer, version)] == [f"'{said}", ""]
    for page in (designer.get(version.path), ann.http.get(f"{table}/feedback")):
        assert "<script>" not in page.text
        assert said in html.unescape(page.text)
    for bad in ({"fun": 6}, {"best": "M01"}, {"comment": "あ" * 2001}):
        refused = ann.http.post(f"{table}/feedback", data={"comment": "Kept"} | bad)
        assert refused.status_code == 422
        assert bad.get("comment", "Kept") in refused.text
    ann.ask(f"{table}/feedback", comment=said, withdraw="yes")
    assert lab.playtests.games(version)[0].feedback == {}


def test_whoever_is_given_a_seat_later_neither_reads_nor_replaces_its_feedback(person, played):
    (ann, table), ben = played, person()
    ann.ask(f"{table}/feedback", comment="In confidence")
    api = f"/api/tables/{table.removeprefix('/t/')}"
    token = {"Authorization": f"Bearer {ann.http.cookies[DEVICE_COOKIE]}"}
    moved = ann.http.post(f"{api}/seats/0/token", headers=token).json()["token"]
    ben.http.cookies.set(DEVICE_COOKIE, moved, domain="127.0.0.1")
    assert "In confidence" not in ben.read(f"{table}/feedback")
    assert ben.http.post(f"{table}/feedback", data={"fun": 1}).status_code == 409


def test_a_game_outlives_its_table_is_in_a_backup_and_goes_with_its_design(
    lab, designer, own_server, version, invitation, played, restart, tmp_path
):
    ann, table = played
    ann.ask(f"{table}/feedback", comment="Keep me")
    assert prune(own_server.tables.database, timedelta(0), finished_only=False, dry_run=False) == 1
    lab = restart()
    [game] = lab.playtests.games(version)
    assert game.feedback[0].comment == "Keep me"
    assert designer.get(f"/replays/people-{game.id}").status_code == 200
    back_up(own_server.db, tmp_path / "copy.db")
    with closing(Database.for_a_command(tmp_path / "copy.db")) as copy:
        assert playtests.Playtests(copy).games(version) == [game]

    lab.delete_design(version.design)
    assert ann.http.get(invitation).status_code == 404
    assert designer.get(f"/replays/people-{game.id}").status_code == 404
    lab.designs.bring_back(version.design.id)
    assert "Keep me" in designer.get(version.path).text
    lab.delete_design(version.design)
    lab.designs.purge(version.design.id)
    for name in ("playtest_links", "played_games", "feedback"):
        assert own_server.tables.database.read(f"SELECT * FROM {name}") == []


@pytest.mark.parametrize("limit", ["MOST_A_VERSION", "MOST_GAMES"])
def test_at_a_limit_no_table_opens_until_the_designer_makes_room(
    lab, designer, version, invitation, played, monkeypatch, limit
):
    monkeypatch.setattr(playtests, limit, 1)
    ann, table = played
    result = {"seats": 2, "score0": 1, "score1": 2}
    for refused in (
        ann.http.post(invitation, data={"seats": 2}),
        ann.http.post(f"{table}/again"),
        designer.post(f"{version.path}/result", data=result),
    ):
        assert (refused.status_code, "limit of 1 people" in refused.text) == (429, True)
        assert refused.headers["Retry-After"] == "3600"
    designer.post(f"{version.path}/people/{lab.playtests.games(version)[0].id}/delete")
    assert ann.ask(invitation, seats=2)


@pytest.mark.parametrize("version", ["bbqp"], indirect=True)
def test_the_score_pad_saves_a_real_table_once_and_only_for_the_designer(
    lab, designer, person, version
):
    form = carried(version, lab.designs.blueprint(version)) | PLATES | {"save": "yes"}
    del form["cards-source"]  # the name as its sender knows it, which the pad repeats
    assert "Autumn" not in person().http.post("/score/bbqp", data=form).text
    assert "no longer the" in designer.post("/score/bbqp", data=form | {"rule-rounds": 2}).text
    assert designer.post("/score/bbqp", data=form | {"minutes": "an hour"}).status_code == 422
    assert lab.playtests.games(version) == []
    for minutes in (30, PLATES["minutes"]):
        assert (
            "Saved to Autumn v1"
            in designer.post("/score/bbqp", data=form | {"minutes": minutes}).text
        )
    assert [
        (row["Played at"], row["Length in minutes"], row["Name"], row["Cards taken"], row["Won"])
        for row in rows_of(designer, version)
    ] == [
        ("A real table", "45.0", "Ann", "M01", "1"),
        ("A real table", "45.0", "Player 2", "", "0"),
        ("A real table", "45.0", "Player 3", "", "0"),
    ]


def test_jacks_real_results_are_typed_in_and_ten_are_no_longer_too_few(lab, designer, version):
    result = {"seats": 2, "score0": "−３", "score1": 7, "minutes": ""}
    assert designer.post(f"{version.path}/result", data=result | {"score1": "x"}).status_code == 422
    pages = [designer.post(f"{version.path}/result", data=result).text for _game in range(10)]
    assert ["Too few" in page for page in pages] == [True] * 9 + [False]
    assert [(seat.score, seat.won) for seat in lab.playtests.games(version)[0].result.seats] == [
        (-3, False),
        (7, True),
    ]
    assert designer.get(f"{version.path}/people?skip=6").text.count("Delete this game") == 4
