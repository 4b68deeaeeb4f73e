import html
import re

import pytest

from tests.games.jack.bots.positions import QUICK
from tests.games.jack.office import office
from tests.web.pages.visitors import JSON, table_at

DEALT = "1 bet 20, 8D 6S QS QD"
SLIP = 1
"""The step at which White Company is thrown away."""


@pytest.fixture
def reviewed(visitor):
    """The boss, the employee, and the address of the employee's review."""
    boss, employee = visitor(), visitor()
    table = table_at(office(f"{DEALT}, 1 hit, JS", rounds=1, **QUICK), [boss, employee])
    return boss, employee, employee.ask(f"{table}/review", seat=1)["go"]


def text_of(response):
    assert response.is_success, response.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.json()["html"])).split())


def test_a_review_opens_on_the_sums_and_leads_back_to_the_result(reviewed):
    _boss, employee, here = reviewed
    page, table = employee.read(here), here.partition("/review")[0]
    assert "from 50% to 0%" in page
    assert f'data-slips="{SLIP}"' in page
    assert f'href="{table}"' in page
    assert f'href="{table}"' in employee.read(table.replace("/t/", "/replays/"))


def test_a_slip_shows_both_moves_and_trying_it_again_shows_neither(reviewed):
    _boss, employee, here = reviewed
    slip = text_of(employee.http.get(f"{here}/steps/{SLIP}"))
    assert re.search("Slip 1 of 1.*You played: Work.*last train.*Better: Go home", slip)
    trial = text_of(employee.http.get(f"{here}/steps/{SLIP}/try"))
    assert ("Find the best move" in trial, "Better:" in trial) == (True, False)


def test_a_slip_in_a_match_that_was_lost_is_not_called_small(visitor):
    boss, employee = visitor(), visitor()
    lost, thrown = "1 bet 20, 7S 6S 2S JS, 1 stand", "1 bet 2, 8D 6S QS QD, 1 hit, JS"
    match = office(f"{lost}, {thrown}", rounds=2, boss="fixed", **QUICK)
    here = employee.ask(f"{table_at(match, [boss, employee])}/review", seat=1)["go"]
    last = re.search(r'data-slips="[^"]*?(\d+)"', employee.read(here))[1]
    assert "Winning was already unlikely" in text_of(employee.http.get(f"{here}/steps/{last}"))


def test_a_move_about_as_good_as_the_best_is_accepted(reviewed):
    _boss, employee, here = reviewed
    for bet in (2, 10, 20):  # a match of one round is won as often whatever the bet
        answer = employee.http.get(f"{here}/steps/0/try", params={"answer": f"1 bet {bet}"})
        assert "Yes!" in text_of(answer)


@pytest.mark.parametrize("answer", ["1 bet 2", "0 stand", "1", "1 ", "chance JS", "1 hit hit"])
def test_an_answer_that_is_no_move_is_refused(reviewed, answer):
    _boss, employee, here = reviewed
    refused = employee.http.get(f"{here}/steps/{SLIP}/try", params={"answer": answer}, headers=JSON)
    assert (refused.is_client_error, bool(refused.json()["message"])) == (True, True)


def test_only_a_seat_s_own_player_has_its_review_and_only_after_the_game(reviewed):
    boss, employee, here = reviewed
    for path in ("", f"/steps/{SLIP}", f"/steps/{SLIP}/try"):
        assert boss.http.get(here + path).status_code == 403
    assert employee.http.get(f"{here}/steps/2/try").status_code == 404
    playing = table_at(office(DEALT, **QUICK), [boss, employee])
    assert employee.http.get(f"{playing}/review/1").status_code == 409
