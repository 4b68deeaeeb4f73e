"""Seats that play as pitmasters: their names, their faces and their cards' pictures."""

import re

import pytest

from asobiba import Match
from asobiba.core.language import speaking
from asobiba.store.albums import Album
from asobiba.tables import Seat, Settings, Snapshot, key_of
from asobiba.web.board import Nameplate
from asobiba.web.pages.scenes import SceneMaker, render_log, render_scene

BOT = Seat(bot="hard")
APPEAL = {"kind": "pitmaster", "effect": "gain_appeal", "amount": "2"}


def person(name="", **more):
    return Seat(name=name, holder=key_of(name), **more)


def dealt(**changes):
    """Three seats, which are dealt Tex, Dot and Lou. `changes` are to Dot's card."""
    rows = [
        {"id": "M", "kind": "main", "name_en": "Ribs", "round": "1", "suit": "pork", "points": "3"},
        {"id": "T", "name_en": "Tex", "name_ja": "テックス", "image": "tex.svg", **APPEAL},
        {"id": "D", "name_en": "Dot", "image": "dot.svg", **APPEAL, **changes},
        {"id": "L", "name_en": "Lou", "image": "lost.svg", **APPEAL},
    ]
    match = Match("bbqp", 3, {"pitmasters": True, "rounds": 1}, rows)
    for card in "TDLM":
        match.play(f"chance {card}")
    return match


def names(match, *seats):
    return Snapshot(match=match, seats=seats, hosts=(), settings=Settings()).names()


def test_a_bot_takes_its_pitmaster_s_name_in_the_reader_s_language():
    assert names(dealt(), BOT, BOT, person("Aoi")) == ("Tex", "Dot", "Aoi")
    with speaking("ja"):
        assert names(dealt(), BOT, BOT, person("Aoi")) == ("テックス", "Dot", "Aoi")


def test_people_keep_their_names_even_when_a_bot_stands_in_or_would_share_one():
    seats = BOT, person(bot="normal"), person("tex")
    assert names(dealt(), *seats) == ("Tex (2)", "Player 2", "tex")


@pytest.mark.parametrize(
    ("written", "shown"),
    [("Dot\nthe Pot", "Dot the Pot"), ("D" * 99, "D" * 40), ("Tex", "Tex (2)")],
)
def test_a_card_s_name_is_held_to_the_rules_for_names(written, shown):
    assert names(dealt(name_en=written), BOT, BOT, BOT)[1] == shown


def scene():
    match = dealt()
    album = Album("album", {"tex.svg": "aa", "dot.svg": "bb"})
    players = Nameplate(0, "Tex", True, level="hard"), Nameplate(1, "Aoi"), Nameplate(2, "Ben")
    return SceneMaker(match, album).scene(match, players, 1)


def test_the_log_shows_faces_and_no_bot_is_dealt_itself():
    log = render_log(scene())
    assert re.search(r'/pictures/aa" alt=""></span>Tex enters the cook-off', log)
    assert re.search(r'/pictures/bb" alt=""></span>Aoi is dealt Dot', log)
    assert "Tex&#39;s skill, to start the game" in log


def test_a_token_shows_its_card_s_picture_and_never_a_path_that_the_table_lacks():
    html = render_scene("table/frame.html", scene())
    assert re.search(r'id="held-T"[^>]*><span><span class="emblem"><img src="/pictures/aa"', html)
    assert re.search(r'id="held-L"[^>]*><span>🤠', html)
    assert "lost.svg" not in html
    assert "Bot · Hard" in html[html.index('id="holdings-0"') : html.index('id="holdings-1"')]
