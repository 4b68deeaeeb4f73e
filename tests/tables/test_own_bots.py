import pytest

from asobiba import InvalidSetup
from asobiba.match.own_bots import OwnBot
from asobiba.tables import Tables, own_bots
from tests.tables.setups import jack_deal, lay, new_game, play, until

pytestmark = pytest.mark.anyio


class Bold:
    """It can bet, and nothing else."""

    def choose(self, match, seat):
        return f"{seat} bet 20"


@pytest.fixture(autouse=True)
def _offering():
    own_bots.offer([OwnBot("bots/mine.py:Bold", Bold())])
    yield
    own_bots.offer([])


async def test_a_bot_plays_until_it_fails_and_then_normal_stands_in(tables, caplog):
    table = await lay(tables, new_game("jack", 2, rounds=1), ["easy", "bots/mine.py:Bold"])
    assert table.state.seats[1].bot == "mine.py:Bold"
    state = await until(table, lambda state: state.is_over)
    assert state.moves[0] == "1 bet 20"
    assert (state.seats[1].bot, state.seats[1].notice.kind) == ("normal", "bot_failed")
    assert "mine.py:Bold failed in seat 1" in caplog.text


async def test_normal_stands_in_for_a_bot_that_a_restart_no_longer_offers(db):
    async with (first := Tables(db)).running():
        table = await lay(first, jack_deal(boss_chooses=True), ["mine.py:Bold", "human"])
    own_bots.offer([])
    async with (second := Tables(db)).running():
        table = await second.get(table.id)
        await play(table, "1 stand")
        await until(table, lambda state: state.seats[0].bot == "normal")


def test_the_form_offers_the_bot_and_no_request_loads_another(client, tmp_path):
    assert '<option value="mine.py:Bold">Bot: Bold' in client.get("/new/jack").text
    (tmp_path / "other.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    players = ["human", f"{tmp_path / 'other.py'}:Bold"]
    refused = client.post("/api/tables", json={"game": "jack", "players": players})
    assert refused.status_code == 422
    assert "not started with --bot" in refused.json()["message"]
    assert not (tmp_path / "ran").exists()


def test_two_bots_cannot_share_a_name():
    with pytest.raises(InvalidSetup, match="Two bots"):
        own_bots.offer(OwnBot(f"{folder}/mine.py:Bold", Bold()) for folder in "ab")
