import re

import pytest

from asobiba import InvalidSetup, Match
from asobiba.core.language import LANGUAGES, _, speaking
from asobiba.games import GAME_IDS, game_class
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.score_pad import FinalHand, judge
from asobiba.render.rulebook import rulebook, rulebook_for, rulebook_markdown
from tests.games.bbqp.cookoff import main, side
from tests.render.bbqp.skilled import card_rows

RULING = '<blockquote class="ruling">'


def book(game, language):
    with speaking(language):
        return rulebook(game)


@pytest.mark.parametrize("game", GAME_IDS)
def test_both_languages_have_the_same_sections_rulings_and_tables(game):
    def outline(language):
        sections = book(game, language).html.split("<h")
        return [(s.partition(">")[0], s.count(RULING), s.count("<tr>")) for s in sections]

    assert outline("ja") == outline("en")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAME_IDS)
def test_the_contents_lead_to_their_headings(game, language):
    rules = book(game, language)
    assert rules.contents[0].id == "in-short"
    assert len({heading.id for heading in rules.contents}) == len(rules.contents)
    for heading in rules.contents:
        assert f'<h{heading.level} id="{heading.id}">' in rules.html


@pytest.mark.parametrize(("language", "label"), [("en", "Our ruling"), ("ja", "本作の裁定")])
@pytest.mark.parametrize("game", GAME_IDS)
def test_every_ruling_says_that_it_is_ours(game, language, label):
    html = book(game, language).html
    assert html.count("<blockquote") == html.count(f"{RULING}\n<p><strong>{label}") > 5
    assert "**" not in html  # Beside Japanese punctuation, Markdown can miss bold.


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sources_are_credited(language):
    assert "遊びの教室とまとくんブログ" in book("jack", language).html
    assert {"en": "draft 0", "ja": "草案0"}[language] in book("bbqp", language).html


@pytest.mark.parametrize("language", LANGUAGES)
def test_bbqp_explains_every_idea_under_the_name_that_the_app_shows(language):
    with speaking(language):
        rules = rulebook("bbqp")
        assert "<code>" not in rules.html
        for key in ("pitmasters", "tie_break"):
            assert _("“{title}”", title=_(BbqpOptions.described()[key].about.title)) in rules.html
        for option in BbqpOptions.described().values():
            if option.about.idea:
                assert _(option.about.title) in [heading.text for heading in rules.contents]


def test_only_a_game_has_a_rulebook():
    with pytest.raises(InvalidSetup, match="no game"):
        rulebook("../jack")


def text_for(match, language):
    """The rules proper, without the list of changes that opens them."""
    with speaking(language):
        return re.split("## (?:In short|あらまし)", rulebook_markdown(match))[1]


def other_values(option):
    if option.kind == "list":
        return [[option.choices[-1] if option.choices else option.high] * option.longest]
    if option.kind == "number":
        usual = option.low + option.step if option.default is None else option.default
        return [usual - option.step if usual > option.low else usual + option.step]
    return [value for value in option.choices or (True, False) if value != option.default]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAME_IDS)
def test_every_option_changes_the_rules_as_they_are_told(game, language):
    seats = game_class(game).seat_counts[0]
    pitmasters = card_rows("||flip", kind="pitmaster", copies="4")
    cards = {"bbqp": [*default_cards().rows, *pitmasters]}.get(game)
    for key, option in game_class(game).options_model.described().items():
        # With some other change, so that it is not the mere having of changes that shows.
        other = {"jack": ("jokers", "boss_min"), "bbqp": ("pit_cards", "main_market")}[game]
        other = game_class(game).options_model.described()[other[key == other[0]]]
        base = {name: values[0] for name, values in option.about.only_with.items()}
        base[other.key] = other_values(other)[0]
        for value in other_values(option):
            both = base, base | {key: value}
            before, after = (Match(game, seats, rules, cards) for rules in both)
            assert text_for(before, language) != text_for(after, language), (key, value)


DUEL = {"mode": "duel", "jokers": 0, "kings": True, "boss_min": 18, "boss_chooses": False}
CHIPS = {"rounds": 3, "chips": 40, "max_bet": 6, "white_payout": 2, "start_five": True}
COOKOFF = {"rounds": 3, "workers": [8, 12], "bad_up_to": 0, "good_from": 9, "plate_mains": 1}
IDEAS = {"start_player": "rotate", "growth": "success", "slots": [2, 3, 4, 5], "clash": "card"}


@pytest.mark.parametrize(
    ("game", "rules", "language", "said", "unsaid"),
    [
        (
            "jack",
            DUEL,
            "en",
            "before 18:00|must go home|other 46|Q or K",
            "16|Betting|vertime",
        ),
        (
            "jack",
            DUEL,
            "ja",
            "18時より前|必ずゴーホーム|残りの46枚|Q・K",
            "16時|### 賭ける|ジョーカーと",
        ),
        ("jack", CHIPS, "en", "5♠ 5♣ 6♠|with 40,|lasts 3 rounds|2 to 6.|+12:", "100|20.|**Wins"),
        ("jack", CHIPS, "ja", "の8枚|40枚ずつ|3ラウンドで終|6枚までの|2倍", "100|20枚|1.5"),
        ("bbqp", COOKOFF, "en", "18 mains|(d8, d12)|with 1 to 8|1 main and", "or less|An example"),
        ("bbqp", COOKOFF, "ja", "シュ18枚|（d8、d12）|1〜8で|メイン1枚と", "以下で|5ラウンド"),
        ("bbqp", IDEAS, "en", "Side 4 and Item 5|becomes the start", "any number of dice|bigger"),
        ("bbqp", IDEAS, "ja", "アイテムに5個|時計回りに交代", "何個でも|最後まで1番目|気力"),
    ],
)
def test_a_tables_rulebook_has_its_own_rules_and_not_the_standard_ones(
    game, rules, language, said, unsaid
):
    match = Match(game, game_class(game).seat_counts[0], rules)
    text = text_for(match, language).replace("17, then 16", "")
    assert [words for words in said.split("|") if words not in text] == []
    assert [words for words in unsaid.split("|") if words in text] == []
    with speaking(language):
        own = rulebook_for(match)
    assert own.contents[0].id == "this-tables-rules"
    assert not re.search(r"[*|%]", own.html)


@pytest.mark.parametrize("rules", [{}, {"clash_penalty": 3, "hot_bonus": 2, "clash": "card"}])
def test_the_example_of_judging_scores_as_the_judges_do(rules):
    plates = [("pork", "pork"), ("pork", "chicken"), ("pork", "chicken"), ("beef", "gator")]
    cards = [
        main(f"M{seat}{place}", suit, 6 - place)
        for seat, plate in enumerate(plates)
        for place, suit in enumerate(plate)
    ]
    cards += [side("S1", "pork+2 chicken+1"), side("S2", "beef+2")]
    rules = rules | {"rounds": 1}
    entries = [
        FinalHand("", [f"M{seat}0", f"M{seat}1", *["S1", "S2"] * (seat == 1)], appeal=0, quality=-1)
        for seat in range(4)
    ]
    score = judge(Bbqp(4, rules, cards), entries).sheets[1]["total"]
    match = Match("bbqp", 4, rules, cards)
    assert f"the plate scores {score}." in text_for(match, "en")
    assert f"得点は{score}点" in text_for(match, "ja")
    assert "| 8 mains |" in text_for(match, "en")
