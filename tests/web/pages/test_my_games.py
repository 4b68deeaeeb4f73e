import re

from asobiba.tables import history
from asobiba.web.pages import my_games
from tests.serving import wait_until


def finished_table(person, **fields):
    """A round of Jack against an easy boss, in which the person goes home at once."""
    table = person.open_table("jack", "easy", "here", name1="<Aki>", **{"rule-rounds": 1}, **fields)
    page = person.watch(table)
    while not re.search(r"data-over\b", page.html):
        if moves := re.findall(r'data-moves="([^"]*)"', page.html):
            page.play(moves[-1])
        wait_until(lambda: re.search(r"data-over\b|data-moves", page.catch_up().html))
    return table


def test_a_finished_game_and_the_next_stay_in_reach_after_playing_again(visitor):
    person = visitor()
    assert 'href="/games"' not in person.read("/")
    table = finished_table(person)
    again = person.ask(f"{table}/again")["go"]
    assert 'href="/games"' in person.read("/")
    listed = person.http.get("/games").text
    assert "&lt;Aki&gt;" in listed
    wins = int("data-won" in person.read(table))
    assert f"Bot: easy</dt><dd>{wins} won of 1" in listed
    for path in (again, table, f"{table}/record", table.replace("/t/", "/replays/")):
        assert f'href="{path}"' in listed
        person.read(path)
    assert f'action="{table}/review"' in listed
    assert table not in visitor().read("/games")


def test_games_are_paged_and_one_without_the_coach_has_no_review(visitor, monkeypatch):
    monkeypatch.setattr(my_games, "GAMES_A_PAGE", 1)
    person = visitor()
    older, newer = finished_table(person), finished_table(person, coach="off")
    first, second = person.read("/games"), person.read("/games?skip=1")
    assert re.findall(r'class="resume" href="([^"]*)', first + second) == [newer, older]
    assert 'href="/games?skip=0"' in second
    assert ('href="/games?skip=1"' in first, "/review" in first) == (True, False)


def test_the_nudge_starts_a_game_against_the_next_level(visitor, monkeypatch):
    monkeypatch.setattr(history, "WINS_TO_MOVE_UP", 0)
    person = visitor()
    finished_table(person)
    assert re.search(r'action="/play/jack".*\s.*"level" value="normal"', person.read("/games"))
    assert "Bot · Hard" in person.read(person.ask("/play/jack", level="hard")["go"])
