import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError, pass_context
from markupsafe import Markup

from asobiba.core.language import speaking
from asobiba.web.board import Nameplate
from asobiba.web.pages.quick_jinja import QuickEnvironment
from asobiba.web.pages.templating import with_fragments

SOURCE = """
{% macro wrap(text, by="*") %}{{ by }}{{ text }}{{ caller() if caller is defined }}{% endmacro %}
{{ view.round }} {{ view.items()|list }} {{ view["items"] }} {{ plain("<", n=2) }}
{% for n in range(2) %}{% set x = n %}
{{ wrap(view.name, by=plain("&", n)) }}{{ peek() }}{% endfor %}
{% block inner %}{% set x = 7 %}
{% call wrap("<") %}<b>{{ plain("'", x) }}{% endcall %}{% endblock %}
"""
CONTEXT = {
    "view": {"round": 3, "items": ["I01"], "name": "<Aoi>"},
    "plain": lambda text, n: text * n,
    "peek": pass_context(lambda context: context["x"]),
}


def test_the_short_cuts_render_what_jinja_does():
    quick, plain = (
        kind(autoescape=True).from_string(SOURCE).render(CONTEXT)
        for kind in (QuickEnvironment, Environment)
    )
    assert quick == plain
    assert "&lt;Aoi&gt;" in quick


def test_a_key_that_a_view_lacks_is_still_an_error():
    with pytest.raises(UndefinedError):
        QuickEnvironment(undefined=StrictUndefined).from_string("{{ view.x }}").render(CONTEXT)


def test_a_fragment_follows_the_language():
    ui = with_fragments("", ["ui"])["ui"]
    for language, away in (("en", "Away"), ("ja", "離席中"), ("en", "Away")):
        with speaking(language):
            assert away in ui.player(Nameplate(0, "Aoi", away=True))


def test_a_fragment_never_takes_a_name_for_markup_that_reads_the_same():
    ui = with_fragments("", ["ui"])["ui"]
    assert "<b>" in ui.term("x", Markup("<b>"))
    assert "&lt;b&gt;" in ui.term("x", "<b>")
