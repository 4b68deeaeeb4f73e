import json
import re
from base64 import b64decode
from dataclasses import replace
from functools import cache

import pytest

from asobiba import Match
from asobiba.core.language import speaking
from asobiba.lab.comparing import compare
from asobiba.lab.estimates import Estimate
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.playtest import Performance, playtest
from asobiba.lab.report import report_of
from asobiba.lab.report.bbqp.cards import card_findings


@cache
def played(game, games=60, **rules):
    seats = 2 if rules.get("mode") == "duel" else 4
    return playtest(Plan(Setup.of(Match(game, seats, rules)), ("easy",), games), details=True)


def claims(result):
    return [finding.claim for finding in report_of(result).findings]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_a_report_is_one_file_that_holds_its_tables_and_odd_games(game, language):
    with speaking(language):
        html, tables = report_of(played(game)).page(), report_of(played(game)).tables()
    assert f'<html lang="{language}">' in html
    assert not re.search(r'(href|src)="(?!#|data:)|@import|url\(|<script| style=', html)
    held = re.findall(r'download="([^"]+)" href="data:[^,]+,([^"]+)"', html)
    files = {name: b64decode(data) for name, data in held}
    lowest = Match.from_record(json.loads(files[f"{game}-lowest-score.json"]))
    odd = {each.kind: each.value for each in played(game).details.odd_games}
    assert min(lowest.scores) == odd["lowest_score"]
    assert {name: data for name, data in files.items() if name.endswith(".csv")} == tables
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r'id="([^"]+)"', html))


@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_one_game_supports_no_finding(game):
    assert claims(played(game, 1)) == ["Too few games were played to tell anything."]
    assert "Too few games" in report_of(played(game, 1)).page()


@pytest.mark.parametrize(
    ("game", "rules", "unit", "close"),
    [
        ("bbqp", {}, "points", "2 points"),
        ("jack", {}, "chips", "20 chips"),
        ("jack", {"mode": "duel"}, "wins", "1 win"),
    ],
)
def test_a_margin_is_given_in_what_the_game_counts(game, rules, unit, close):
    page = report_of(played(game, **rules)).page()
    assert re.search(rf"The winner finishes [\d.]+ {unit} ahead", page)
    assert f"decided by {close} or less" in page
    assert f"Spread of winning margins ({unit})" in page
    assert f"Averages ({unit})" in page


def test_a_match_without_chips_is_not_told_in_chips():
    assert "for each chip bet" not in report_of(played("jack", mode="duel")).page()
    assert "bets.csv" not in report_of(played("jack", mode="duel")).tables()


@pytest.mark.parametrize(
    ("first", "claim"),
    [
        (0.25, "No seat has a clear advantage."),
        (0.272, "No seat has a clear advantage."),  # outside its own interval, but one of four
        (0.28, "Where you sit changes your chances."),
    ],
)
def test_a_seat_is_called_uneven_only_beyond_an_interval_that_allows_for_the_others(first, claim):
    rates = [first, *[(1 - first) / 3] * 3]
    estimates = [Estimate(rate, rate - 0.02, rate + 0.02, 2000) for rate in rates]
    assert claim in claims(replace(played("jack"), seats=[Performance(e, e) for e in estimates]))


def test_flagged_cards_are_named_first_and_marked_in_words_with_their_names_as_text():
    result = played("bbqp")
    strong, weak, *rest = (replace(each, flags=()) for each in result.details.measures.cards)
    strong = replace(
        strong,
        card=replace(strong.card, name_en="<b>Ribs"),
        lead=Estimate(4, 3, 5, 99),
        flags=("dominant",),
    )
    weak = replace(
        weak,
        card=replace(weak.card, name_en="=Tofu"),
        taken=Estimate(0.01, 0, 0.02, 99),
        flags=("dead",),
    )
    measures = replace(result.details.measures, cards=[strong, weak, *rest])
    result = replace(result, details=replace(result.details, measures=measures))
    html = report_of(result).page()
    assert "&lt;b&gt;Ribs is worth +4.0 (+3.0 to +5.0) points more" in html
    assert html.index("1 card is dead") < html.index("The winner finishes")
    assert "&lt;b&gt;Ribs</bdi> <mark>▲ Dominant</mark>" in html
    assert re.search("\n'=Tofu,.*▼ Dead", report_of(result).tables()["cards.csv"].decode())


def test_cards_that_were_hardly_tried_are_not_passed_as_balanced():
    untried = [replace(each, lead=None, flags=()) for each in played("bbqp").details.measures.cards]
    assert f"{len(untried)} cards were tried too seldom" in card_findings(untried)[0].evidence[-1]


def test_a_cancelled_run_says_so():
    assert "was cancelled" in report_of(replace(played("jack"), cancelled=True)).page()
    assert "was cancelled" not in report_of(played("jack")).page()


def test_a_comparison_says_what_differs_and_what_does_not():
    five, two = (Setup.of(Match("bbqp", 4, {"rounds": rounds})) for rounds in (5, 2))
    variants = {"five": five, "again": five, "two": two}
    result = compare(variants, bots=("easy",), games=60, second_bot="normal", second_games=40)
    same, shorter = report_of(result).findings
    assert same.claim == "“again” shows no clear difference from “five”."
    line = next(line for line in shorter.evidence if "Mean score" in line)
    assert line.startswith("▼ Mean score: down from")
    assert line.endswith("It holds with the second bot.")
    assert "No clear difference" in report_of(result).page()
    assert report_of(result).title == "BBQP: comparison with “five”"
    assert result.finding.rows["skill"].title == "Wins of one “Easy” bot among “Random” bots"
