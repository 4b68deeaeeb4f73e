import pytest

from asobiba.core.language import speaking
from asobiba.render.jack.narration import narrate
from tests.games.jack.office import office
from tests.web.jack.positions import finished

NAMES = ["Aoi", "Ben", "Chika", "Dmitri", "Emi", "Fumiya"]
ROUND = (
    "1 bet 10, 2 bet 4, 8H 6S 7C, QS 9D 5H, 1 stand, 2 hit, "
    "JOKER JD, 1 stand, 4C, 0 hit, 3D, 0 stand"
)


def told(match, since=0):
    lines = narrate(match.events(), NAMES[: match.seats], match.rules["mode"], since)
    return [line.text.replace("\N{VARIATION SELECTOR-15}", "") for line in lines]


def test_a_round_is_told_from_its_bets_to_the_reason_for_each_result():
    assert told(office(ROUND, 3, rounds=1)) == [
        "Round 1: Aoi is the boss",
        "Ben bets 10 chips.",
        "Chika bets 4 chips.",
        "Ben comes in at 8:00 (8♥).",
        "Chika comes in at 6:00 (6♠).",
        "Aoi comes in at 7:00 (7♣).",
        "Ben is dealt Q♠: it is 18:00.",
        "Ben has White Company!",
        "Chika is dealt 9♦: it is 15:00.",
        "Aoi is dealt a card face down.",
        "Ben goes home at 18:00.",
        "A joker comes to Chika! Overtime is paid, so now the later hour wins.",
        "Ben is called back to work.",
        "Chika works and draws J♦: it is 25:00.",
        "Chika misses the last train.",
        "Ben goes home at 18:00.",
        "Aoi turns up 5♥: it is 12:00.",
        "Aoi works and draws 4♣: it is 16:00.",
        "Aoi works and draws 3♦: it is 19:00.",
        "Aoi goes home at 19:00.",
        "Ben loses to the boss (−10 chips). Overtime pays: the boss stayed later.",
        "Chika loses to the boss (−4 chips). Missed the last train, which always loses.",
        "Aoi ends the round as boss (+14 chips).",
        "The match is over",
    ]


def test_japanese_uses_the_authors_words():
    with speaking("ja"):
        text = "".join(told(office(ROUND, 3)))
    for word in ["社長", "出社", "ワーク", "ゴーホーム", "ホワイト企業", "残業代", "終電のがし"]:
        assert word in text


@pytest.mark.parametrize(("seats", "mode"), [(6, "chips"), (3, "wins"), (2, "duel")])
def test_a_match_told_an_event_at_a_time_reads_the_same_as_told_whole(seats, mode):
    match = finished(seats, mode=mode)
    events, names = match.events(), NAMES[:seats]
    pieces = [
        narrate(events[: at + 1], names, match.rules["mode"], at) for at in range(len(events))
    ]
    assert all(pieces)
    assert [line for piece in pieces for line in piece] == narrate(
        events, names, match.rules["mode"]
    )
    assert told(match, since=len(events)) == []


def test_a_name_with_braces_stays_as_it_is():
    match = office("1 bet 2")
    assert (
        narrate(match.events(), ["a", "{chips}"], match.rules["mode"])[1].text
        == "{chips} bets 2 chips."
    )
