import re
from typing import get_args

import pytest

from asobiba.core.language import speaking
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.rules.log import Happening
from asobiba.games.bbqp.rules.state import Detour
from asobiba.games.bbqp.shown.events import CauseWord
from asobiba.render.bbqp import voice
from asobiba.render.bbqp.narration import narrate
from asobiba.render.bbqp.score_text import ordinal
from tests.games.setups import TAGS
from tests.web.bbqp.positions import BLIND, IDEAS, positions, random_positions

NAMES = ["葵", "勉", "千佳", "大地"]


@pytest.fixture(scope="module")
def games():
    """Each game's events, as seat 0 knows them."""
    setups = [(rules, seed) for rules in ({}, IDEAS, BLIND) for seed in range(6)]
    return [
        list(positions(rules, seed=seed, level=("random", "normal")[seed % 2]))[-1].events(0)
        for rules, seed in setups
    ]


def told(*events):
    return [line.text for line in narrate(events, ["Aoi", "Ben"], default_cards())]


def test_every_kind_of_event_is_told_in_japanese(games):
    events = [event for game in games for event in game]
    assert {e["type"] for e in events} | {"dealt"} == {kind.name.lower() for kind in Happening}
    assert {e["why"] for e in events if "why" in e} == {why.name.lower() for why in Detour}
    assert {e["cause"] for e in events if "cause" in e} == set(get_args(CauseWord))
    with speaking("ja"):
        lines = [line.text for game in games for line in narrate(game, NAMES, default_cards())]
    assert [text for text in lines if re.search(r"[A-Za-z]{2}|[{}]", text)] == []


@pytest.mark.parametrize("seed", range(2))
def test_a_game_of_random_skills_is_told_in_japanese_and_alike_move_by_move(seed):
    lines, known = [], 0
    with speaking("ja"):
        for match, _move in random_positions(seed):
            lines += voice.narrate(match, None, NAMES[: match.seats], known)
            known = len(match.events())
        whole = voice.narrate(match, None, NAMES[: match.seats], 0)
    assert whole[0].text == "ピットマスター紹介"
    of_skills = [line for line in whole if "発動" in line.text]
    assert [line for line in lines if "発動" in line.text] == of_skills != []
    designers_words = "|".join(TAGS)
    texts = [re.sub(designers_words, "", line.text) for line in whole]
    assert [text for text in texts if re.search(r"[a-z]{2}|[{}]", text)] == []


def test_narration_can_take_up_from_any_event(games):
    events = games[0]
    for since in range(len(events) - 60, len(events)):
        assert narrate(events, NAMES, default_cards(), since)[-1].text.endswith("cook-off!")


def test_a_market_and_a_ranking_take_one_line_each():
    die = {"type": "ranked", "die": 0, "sides": 6, "area": "main"}
    assert told(
        *({"type": "turned_up", "card": card} for card in ("M01", "M02", "S01")),
        die | {"seat": 1, "value": 6},
        die | {"seat": 0, "value": 2},
    ) == [
        "Main market: Brisket, Beef ribs.",
        "Side market: Potato salad.",
        "Main resolves: Ben with 6, Aoi with 2.",
    ]


def test_the_appeal_step_is_summed_up_by_seat():
    appeal = {"type": "appeal", "change": 1, "cause": "dice", "card": None, "skills": []}
    grew = {"type": "grew", "seat": 0, "die": 0, "cause": "dice", "skills": []}
    assert told(
        appeal | {"seat": 0},
        grew | {"sides": 4, "to": 6},
        appeal | {"seat": 1},
        appeal | {"seat": 0},
        grew | {"sides": 8, "to": 12},
    ) == ["Aoi gains 2 appeal.", "Aoi's workers grow: d4 → d6, d8 → d12.", "Ben gains 1 appeal."]


def test_ordinals_reach_the_longest_queue():
    assert " ".join(map(ordinal, [1, 2, 3, 4, 11, 12, 13, 21, 22, 28])) == (
        "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 28th"
    )
