import html
import re

import pytest

from asobiba.games import GAME_IDS, presets_of
from asobiba.lab.findings.games import study_of


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_front_page_and_the_rulebook_lead_to_the_findings(visitor, game):
    for path in ("/", f"/rules/{game}"):
        assert f'href="/findings/{game}"' in visitor().read(path)


@pytest.mark.parametrize("game", GAME_IDS)
def test_each_question_has_its_answer_then_its_figures_then_its_command(visitor, game):
    page = visitor().read(f"/findings/{game}")
    assert "They measure balance, not fun" in page
    for question in study_of(game).questions:
        section = page.partition(f'id="{question.id}"')[2].partition("</section>")[0]
        parts = ['class="answer"', 'class="chart', f"asobiba findings repeat {game} {question.id}<"]
        assert sorted(parts, key=section.index) == parts
    assert set(re.findall(r'href="#([\w-]+)"', page)) <= set(re.findall(r' id="([\w-]+)"', page))


@pytest.mark.parametrize("game", GAME_IDS)
def test_each_language_has_its_own_page_with_the_same_figures(visitor, game):
    person = visitor()
    english, japanese = (
        person.http.get(f"/findings/{game}", headers={"Accept-Language": language}).text
        for language in ("en", "ja")
    )
    assert "面白さではありません" in japanese
    assert re.findall("<b>(.*?)</b>", english) == re.findall("<b>(.*?)</b>", japanese) != []
    assert "{" not in html.unescape(english + japanese)


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_form_starts_with_the_original_rules_unless_a_link_names_a_preset(visitor, game):
    def chosen(query):
        page = visitor().read(f"/new/{game}{query}")
        return re.findall(r'name="preset" value="([\w-]*)"[^>]* checked', page)

    assert chosen("") == [""]
    for name, preset in presets_of(game).items():
        assert chosen(f"?preset={name}") == ([] if preset.cards else [name])


def test_a_link_to_a_preset_that_there_is_not_says_so_on_the_form(visitor):
    response = visitor().http.get("/new/jack?preset=<b>")
    assert response.status_code == 422
    assert "There is no preset &#39;&lt;b&gt;&#39;" in response.text
