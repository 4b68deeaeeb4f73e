import json
import re

import pytest

from asobiba import Match
from asobiba.web.pages.replays import Replay
from asobiba.workshop import saved_games
from tests.web.pages.positions import played
from tests.web.pages.visitors import JSON

SHORT = {"jack": {"rounds": 3}, "bbqp": {"rounds": 2, "workers": [6, 6]}}


def upload(person, data):
    return person.http.post("/replays", files={"record": ("game.json", data)})


def viewer_of(person, record):
    return upload(person, json.dumps(record)).headers["location"]


@pytest.mark.parametrize("game", SHORT)
def test_each_step_is_the_position_that_its_moves_reach(game):
    record = played(game, 3, SHORT[game]).record()
    replay = Replay(record)
    for step, made in enumerate(replay.stops):
        expected = Match.from_record({**record, "moves": record["moves"][:made]})
        assert replay.scene(step).view == expected.view(None)
        assert expected.to_move or expected.is_over
    assert replay.scene(len(replay.stops) - 1).over


@pytest.mark.parametrize("game", SHORT)
def test_stepping_through_writes_the_same_log_as_jumping_to_the_end(visitor, game):
    person = visitor()
    viewer = viewer_of(person, played(game, 3, SHORT[game]).record())
    last = int(re.search(r'data-last="(\d+)"', person.read(viewer))[1])
    steps = [person.http.get(f"{viewer}/steps/{n}?after={n - 1}").json() for n in range(last + 1)]
    at_once = person.http.get(f"{viewer}/steps/{last}").json()
    assert "".join(step["log"] for step in steps).split() == at_once["log"].split()
    assert person.http.get(f"{viewer}/steps/{last + 1}").status_code == 404


@pytest.mark.parametrize("game", SHORT)
def test_a_record_opens_wherever_it_was_cut(visitor, game):
    person, record = visitor(), played(game, 3, SHORT[game]).record()
    for made in [0, 1, 3, 5, 13, 14, len(record["moves"]) - 1]:
        viewer = viewer_of(person, {**record, "moves": record["moves"][:made]})
        assert 'id="board"' in person.read(f"{viewer}?move={made}")


def test_a_game_can_be_played_on_from_any_step(visitor):
    person, record = visitor(), played("jack", 3, SHORT["jack"]).record()
    made = Replay(record).stops[3]
    seat = record["moves"][made][0]
    table = person.ask(f"{viewer_of(person, record)}/play", move=made, seat=seat)["go"]
    assert "data-yours" in person.read(table)
    assert not re.search(r"data-over\b", person.read(table))
    kept = person.record(table)["moves"]
    assert kept == record["moves"][: len(kept)]


def test_a_finished_table_has_a_replay_and_an_unfinished_one_has_none(visitor):
    person = visitor()
    finished = person.open_table("jack", "normal", "normal", **{"rule-rounds": 1})
    unfinished = person.open_table("jack", "normal", "here")
    assert "Bot 2" in person.read(finished.replace("/t/", "/replays/"))
    assert person.http.get(unfinished.replace("/t/", "/replays/"), headers=JSON).status_code == 409


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"{", "not valid JSON"),
        (b'{"format": 1, "game": "jack", "seats": 2, "moves": ["1 hit"]}', "Move 1 of the record"),
        (b" " * 2_200_000, "2 MB"),
    ],
    ids=["empty", "broken", "illegal", "large"],
)
def test_a_bad_file_gets_a_page_that_says_why(visitor, data, cause):
    response = upload(visitor(), data)
    assert response.status_code == 422
    assert cause in response.text


def test_each_viewer_has_the_bots_names_in_their_own_language(visitor):
    person = visitor()
    table = person.open_table("jack", "normal", "normal", **{"rule-rounds": 1})
    viewer = table.replace("/t/", "/replays/")
    for language, name in [("en", "Bot 2"), ("ja", "ボット2"), ("en", "Bot 2")]:
        for part in ("", "/steps/1", "/record"):
            assert (
                name in person.http.get(viewer + part, headers={"Accept-Language": language}).text
            )


def test_only_its_uploader_lists_or_deletes_a_saved_game_which_anyone_may_watch(visitor):
    owner, friend = visitor(), visitor()
    viewer = viewer_of(owner, played("jack", 3, SHORT["jack"]).record())
    assert 'href="/replays"' in owner.read("/")
    assert (viewer in owner.read("/replays"), viewer in friend.read("/replays")) == (True, False)
    friend.http.post(f"{viewer}/delete")
    assert 'id="board"' in friend.read(viewer)
    owner.http.post(f"{viewer}/delete")
    assert friend.http.get(viewer).status_code == 404


@pytest.mark.parametrize(
    ("limit", "advice"),
    [
        ("MOST_A_BROWSER", "Delete one"),
        ("MOST_GAMES", "prune --saved-games"),
        ("MOST_BYTES", "prune --saved-games"),
    ],
)
def test_at_a_limit_an_upload_is_refused_and_the_rest_stay(visitor, monkeypatch, limit, advice):
    person, record = visitor(), played("jack", 3, SHORT["jack"]).record()
    viewer = viewer_of(person, record)
    monkeypatch.setattr(saved_games, limit, 1)
    refused = upload(person, json.dumps({**record, "moves": []}))
    assert (refused.status_code, advice in refused.text) == (429, True)
    assert viewer_of(person, record) == viewer
