"""Skills at the table: what the board says of them, and that it is true."""

import re
from collections import Counter
from html import unescape

import pytest

from asobiba.render.bbqp.firing_text import gains_in, holders
from asobiba.web.bbqp.board import BbqpBoard
from asobiba.web.bbqp.choices import choices
from asobiba.web.bbqp.field import Layout
from asobiba.web.bbqp.results import recap, results
from tests.games.bbqp.cookoff import Cookoff, holding, item, main, side, skill
from tests.web.bbqp.positions import chef, does, random_positions
from tests.web.bbqp.test_board import html_of, offered, said
from tests.web.screens import NAMES, scene_of


def words_in(html, start, end):
    part = html[html.index(start) :]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", "<" + part[: part.index(end)])).split())


def log_of(match):
    return [line.text for line in BbqpBoard().narrate(scene_of(match, None), 0)]


def test_pitmasters_are_introduced_until_the_viewer_has_placed_a_die():
    game = chef(does("gain_appeal", 2))
    html = html_of(game.match, 0)
    assert "Chef At the start of the game, gain 2 appeal." in words_in(
        html, 'id="recap-0"', "</section>"
    )
    assert 'id="held-Chef"' in html[html.index('id="station-0"') :]
    assert "Hums. This text does nothing" in words_in(html, 'id="holdings-1"', "</dialog>")
    assert "Aoi's Chef, to start the game: appeal +2." in log_of(game.match)
    game.place("appeal 1")
    assert 'id="recap-0"' not in html_of(game.match, 0)
    assert 'id="recap-0"' in html_of(game.match, 1)


def test_a_skill_that_fires_lights_its_card_and_shows_on_each_seat_that_it_touches():
    game = chef(does("gain_good", -1, when="roll", only_if="value=1", target="rivals"))
    assert "token-fired" not in html_of(game.match, None)
    game.play("0 roll d12, chance 1")
    own, *rivals = (it.flash for it in Layout(scene_of(game.match, None)).stations)
    assert (list(dict(own.fired)), own.sparks) == (["Chef"], ())
    for (spark,) in (flash.sparks for flash in rivals):
        assert (spark.card.id, spark.rival.name) == ("Chef", "Aoi")
        assert spark.changes == (("quality", -1),)
    assert html_of(game.match, None).count("token-fired") == 1
    assert log_of(game.match)[-1] == "Aoi's Chef, for rolling a 1: each rival's quality −1."


@pytest.mark.parametrize(
    ("skills", "preview", "told"),
    [
        (
            [does("flip", limit="2/round")],
            "The die goes from 3 to 10. 2 uses left this round.",
            ["Aoi uses Chef: the die is now 10."],
        ),
        (
            [does("gain_good", -2, when="use"), does("gain_pit", 1, when="use"), does("reroll")],
            "Roll this die again. Chef: quality −2, pits +1. 1 use left this game.",
            ["Aoi uses Chef to roll again.", "Aoi's Chef: quality −2, pits +1."],
        ),
        (
            [does("gain_appeal", -1, when="use", target="rivals")],
            "The die stays at 3. 1 use left this game.",
            ["Aoi uses Chef."],
        ),
    ],
)
def test_a_usable_card_is_offered_with_what_it_would_do_and_its_uses(skills, preview, told):
    game = chef(*skills).play("0 roll d12, chance 3")
    assert said(game.match, 0, "use Chef") == preview
    assert log_of(game.play("0 use Chef").match)[-len(told) :] == told


def test_only_the_area_that_sets_a_skill_off_says_so():
    game = chef(does("gain_good", 1, when="place", only_if="placed:appeal=1"))
    offers = choices(Layout(scene_of(game.play("0 roll d12, chance 3").match, 0)))
    assert [move for move, offer in offers.items() if "✦" in offer.badge.text] == ["place appeal"]
    assert said(game.match, 0, "place appeal").endswith("Chef: quality +1.")


def test_a_placement_tells_what_it_changes_at_the_rounds_end():
    game = chef(does("gain_good", 2, when="round_end", per="dice:side"))
    game.play("0 roll d12, chance 3")
    assert said(game.match, 0, "place side").endswith("round's end, for now: Chef: quality +2.")
    assert "Chef" not in said(game.match, 0, "place stock")


def test_a_die_that_is_yet_to_be_rolled_is_told_the_faces_that_fire_a_skill():
    game = chef(does("gain_appeal", 1, when="roll", only_if="value<=2"), roll="after")
    assert said(game.play("0 roll d12").match, 0, "place stock").endswith(
        "On 1–2: Chef: appeal +1."
    )
    assert "Chef" not in said(game.match, 0, "place appeal")


def test_taking_tells_what_a_rivals_skills_would_make_of_it():
    rival = does("upgrade_die", 1, when="rival_takes", only_if="taken:beef=1")
    cards = [main("M", "beef", 4) | {"pits": "2"}, main("N", "pork", 4) | {"pits": "0"}]
    game = chef(does("gain_good", 1, when="take_other"), rival=rival, cards=cards)
    game.place("main 6, appeal 1, pit 1")
    assert said(game.match, 0, "take M").startswith(
        "Chef: quality +1. Ben's Rival: Ben's worker growth +1 at the round's end. "
        "In all: best plate +5. It fills 2 of your pits."
    )
    assert said(game.match, 0, "take N").endswith("best plate +5. It needs no pit.")


def test_what_a_rivals_card_would_do_to_the_taker_is_called_theirs():
    rival = does("gain_good", -1, when="rival_takes", target="rivals")
    game = chef(rival=rival, cards=[main("M")]).place("main 6, appeal 1, appeal 1")
    assert said(game.match, 0, "take M").startswith(
        "Ben's Rival: your quality −1, Chika's quality −1. In all: best plate −1."
    )


def test_tending_keeps_the_dies_part_and_the_skills_apart():
    game = chef(does("gain_good", 2, when="tend"), cards=[main("M")], workers=[12, 12])
    game.place("main 6, appeal 1, appeal 1, pit 1, appeal 1, appeal 1").play("0 take M")
    assert said(game.match, 0, "tend") == "It tends your food with 1: quality −1. Chef: quality +2."


def test_a_main_that_tends_itself_brings_no_warning():
    cards = [main("M") | skill("M", "auto_tend", 4, kind="main"), main("N")]
    game = Cookoff(*cards).place("main 6, appeal 1, appeal 1")
    assert "without a die" not in said(game.match, 0, "take M")
    assert "without a die" in said(game.match, 0, "take N")


@pytest.mark.parametrize(("pits", "fits"), [(0, True), (2, True), (3, False)])
def test_an_area_is_short_of_pits_only_if_no_card_there_would_fit(pits, fits):
    game = Cookoff(side("S") | {"pits": str(pits)}).play("0 roll d12, chance 6")
    assert ("too few empty pits" not in said(game.match, 0, "place side")) == fits


def test_limits_growth_and_age_are_listed_with_a_seats_cards():
    skills = does("upgrade_die", 1, when="roll", limit="3/game"), does("points", 1, per="age")
    game = chef(*skills).play("0 roll d12, chance 3")
    assert words_in(html_of(game.match, 1), 'class="statuses"', "</dl>").endswith(
        "2 left this game Growth due at the round's end: 1 Held for 1 round"
    )


def test_plating_has_room_for_an_extra_main_and_counts_skills_in_a_cards_worth():
    buns = [side(name) | {"tags": "bread"} for name in ("S", "T")]
    basket = skill("I", "points", "1 4", kind="item", per="plate:bread")
    game = holding([main("M"), *buns, basket, item("X", "extra_main", 1)])
    html = html_of(game.match, 0, draft=["0 plate S"])
    assert re.findall(r'data-limit="(\d)"', html) == ["3", "3"]
    assert re.findall(r'id="worth-(\w)"[^>]*>([^<]*)', html) == [
        ("M", "±0"),
        ("S", "+1"),
        ("T", "+3"),
    ]


def test_judging_gives_each_skill_and_each_shield_a_line():
    shields = [item(name, "clash_shield", 1) for name in "XY"]
    dish = main("B", points=3) | skill("B", "points", 2, kind="main", per="age")
    game = holding([main("A")], [dish, *shields], clash_penalty=3).serve("A", "B")
    lines = words_in(html_of(game.match, 0), 'class="course" data-seat="1"', "</dl>")
    assert lines.endswith(
        "B +3 B ✦ +2 pts per round held +2 Clash with Aoi −3 "
        "X ✦ Clash shield 1 +1 Y ✦ Clash shield 1 +1 Score 4"
    )
    assert "B [+2 pts per round held]: +2" in log_of(game.match)


def test_a_tie_that_goes_to_the_plate_judged_first_is_explained():
    game = Cookoff(tie_break="appeal").place("stock 1, appeal 1, stock 1")
    game.play("0 take pit, 2 take pit").serve()
    finale = results(scene_of(game.match, 0))
    assert [sheet["seat"] for sheet in finale.podium] == [*game.match.winners, 0, 2]
    assert finale.reasons == ["Ben and Aoi are level, and the plate judged first wins a tie."]
    assert finale.reasons[0] in log_of(game.match)


def quoted_changes(text, seat, seats):
    """What the sentences of skills, such as `Ben's I3: each rival's appeal −1.`, add up to."""
    changes = Counter()
    for sentence in re.findall(
        r"(?:^|(?<=\. ))(?:(?:\w+'s )?[A-Z]\d+|Rivals' skills): ([^.]*)\.", text
    ):
        for whose, what, n in re.findall(
            r"(?:([\w ]+)'s )?(quality|appeal|pits) (\S\d+)", sentence
        ):
            whose = whose.strip()
            rivals = [each for each in range(seats) if each != seat]
            for each in (
                rivals if whose == "each rival" else [NAMES.index(whose) if whose else seat]
            ):
                changes[each, what] += int(n.replace("−", "-"))
    return {key: change for key, change in changes.items() if change}


def test_under_random_skills_a_move_fires_what_its_words_said():
    checked = Counter()
    for match, move in (each for seed in range(20) for each in random_positions(seed)):
        verb = move and move.split()[1]
        is_rolled = verb == "place" and match.rules["roll"] == "before"
        if not is_rolled and verb not in ("use", "keep", "take", "tend"):
            continue
        seat, twin, fired = int(move[0]), match.copy(), Counter()
        twin.play(move)
        for event in twin.events(since=match.event_count(None)):
            if event["type"] == "ranked" or event.get("cause") in ("auto_tend", "dice"):
                break
            if event["type"] in ("quality", "appeal", "pits") and event["skills"]:
                firing = event["skills"][0]
                if (
                    match.cards.by_id[firing["card"]].skills[firing["skill"]].when.name
                    != "ROUND_END"
                ):
                    fired[event["seat"], event["type"]] += event["change"]
        fired = {key: change for key, change in fired.items() if change}
        if fired or verb != "place":
            assert quoted_changes(said(match, seat, move[2:]), seat, match.seats) == fired
            checked[verb] += bool(fired)
    assert set(+checked) >= {"use", "place", "take", "tend"}


@pytest.mark.parametrize("seed", range(4))
def test_under_random_skills_the_page_the_recap_and_the_log_leave_nothing_out(seed):
    before, number = None, -1
    for at, (match, _move) in enumerate(random_positions(seed)):
        seat, held = (match.to_move or [0])[0], match.view()["pitmasters"]
        if at % 5 == 0 or match.is_over:
            html = html_of(match, seat)
            assert offered(html) == sorted(match.legal_moves(seat))
            assert max(Counter(re.findall(r' id="([^"]+)"', html)).values()) == 1
        summary = recap(scene_of(match, seat))
        if summary and summary.round > number:
            for harvest in summary.harvests if before else ():
                total = Counter(appeal=harvest.appeal, pits=harvest.pits)
                total["quality"] = sum(dict(harvest.quality).values())
                for spark in harvest.sparks:
                    total.update(dict(spark.changes))
                old, new = before[harvest.player.seat], held[harvest.player.seat]
                assert all(total[of] == new[of] - old[of] for of in ("quality", "appeal", "pits"))
            before, number = held, summary.round
    assert number == 2
    log, held_by = "\n".join(log_of(match)), holders(match.view())
    for gain in gains_in(match.events()):
        assert f"{NAMES[held_by[gain['card']]]}'s {gain['card'].partition('.')[0]}" in log
