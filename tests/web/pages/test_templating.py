from markupsafe import Markup

from asobiba.core.language import speaking
from asobiba.web.board import Nameplate
from asobiba.web.pages.templating import with_fragments


def test_a_fragment_follows_the_language():
    ui = with_fragments("", ["ui"])["ui"]
    for language, away in (("en", "Away"), ("ja", "離席中"), ("en", "Away")):
        with speaking(language):
            assert away in ui.player(Nameplate(0, "Aoi", away=True))


def test_a_fragment_never_takes_a_name_for_markup_that_reads_the_same():
    ui = with_fragments("", ["ui"])["ui"]
    assert "<b>" in ui.term("x", Markup("<b>"))
    assert "&lt;b&gt;" in ui.term("x", "<b>")
