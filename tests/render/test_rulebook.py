import pytest

from asobiba import InvalidSetup
from asobiba.core.language import LANGUAGES, _, speaking
from asobiba.games import GAME_IDS
from asobiba.games.bbqp.cards.words import EFFECTS
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.render.rulebook import rulebook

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
def test_bbqp_explains_every_effect_and_idea_under_the_name_that_the_app_shows(language):
    with speaking(language):
        rules = rulebook("bbqp")
        for name in EFFECTS.values():
            assert f"<td>{name.shown}</td>" in rules.html
        for option in BbqpOptions.described().values():
            if option.about.idea:
                assert f"<code>{option.key}</code>" in rules.html
                assert _(option.about.title) in [heading.text for heading in rules.contents]


def test_only_a_game_has_a_rulebook():
    with pytest.raises(InvalidSetup, match="no game"):
        rulebook("../jack")
