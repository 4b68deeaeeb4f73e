from collections import Counter

import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError
from markupsafe import Markup

from asobiba.web.board import Nameplate
from asobiba.web.pages.lean_jinja import LeanCodeGenerator

VALUES = {
    "texts": ["plain", "<", ">", "&", "'", '"', Markup("<b>"), 7, -1.5, True, None, ["<"]],
    "player": Nameplate(0, "<Aoi>"),
    "sheet": {"items": 1, "total": 0, "inner": {"name": "&"}},
    "tally": Counter(won=2),
}


def rendered(source, *, lean):
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    if lean:
        environment.code_generator_class = LeanCodeGenerator
    return environment.from_string(source).render(VALUES)


@pytest.mark.parametrize(
    "source",
    [
        "{% for text in texts %}{{ text }}|{{ text ~ '<' }}|{{ loop.index }}{% endfor %}",
        "{{ player.name }} {{ player.bot }} {{ player.age is defined }} {{ player.name.upper() }}",
        "{{ sheet.total }} {{ sheet.inner.name }} {{ sheet.items() | list }} {{ tally.lost }}",
        "{% for text in texts if text is string and text.isalpha() %}{{ text }}{% endfor %}",
        "{% set held %}{{ player.name }}{% endset %}{{ held }}{{ [held, '<'] | join }}",
        "{% macro tag(class) %}<i {{ class }}>{{ caller(player.name) }}{% endmacro %}"
        "{% call(name) tag(class='<') %}{{ name }}{% endcall %}",
        "{% macro pair(a, b='<') %}<i>{{ a }}{{ b }}{% endmacro %}"
        "{{ pair('&') }}{{ pair(1, b=2) }}",
        "{% block one %}{{ dict(*[[(1, '<')]], **sheet.inner) }}{% endblock %}{{ self.one() }}",
    ],
)
def test_a_template_gives_what_it_does_under_jinjas_own_compiler(source):
    assert rendered(source, lean=True) == rendered(source, lean=False)


@pytest.mark.parametrize("source", ["{{ player.age }}", "{{ nobody.name }}", "{{ nothing() }}"])
def test_an_unknown_name_is_still_refused(source):
    with pytest.raises(UndefinedError):
        rendered(source, lean=True)
