"""From a match's seats, options and cards to a file. This is also the table of games."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.exports import bbqp, shop, tts, udonarium
from asobiba.exports.box import BoxCard, Layout
from asobiba.exports.browser import font_warnings, showing
from asobiba.exports.order import TITLE_MARK, Exported, ExportOrder, Progress
from asobiba.match import Match
from asobiba.render.printing.document import Printing
from asobiba.render.printing.games import print_html

if TYPE_CHECKING:
    from playwright.sync_api import Browser


class Box(Protocol):
    """A game that has components of its own."""

    def cards(self, match: Match, printing: Printing) -> Sequence[BoxCard]: ...
    def layout(self, match: Match, printing: Printing) -> Layout: ...
    def css(self, printing: Printing) -> str: ...


_BOXES: Mapping[str, Box] = {"bbqp": bbqp}


def make(browser: "Browser", match: Match, order: ExportOrder, progress: Progress) -> Exported:
    """In the current language."""
    printing = order.printing
    if order.format == "pdf":
        return _sheets(browser, match, printing, progress)
    if match.game not in _BOXES:
        raise InvalidSetup(
            _("This game is played with an ordinary deck, so it has only its printed sheets.")
        )
    box = _BOXES[match.game]
    if order.format == "shop":
        return shop.export(browser, order, box.cards(match, printing), box.css(printing), progress)
    export = udonarium.export if order.format == "udonarium" else tts.export
    return export(browser, order, box.layout(match, printing), box.css(printing), progress)


def _sheets(browser: "Browser", match: Match, printing: Printing, progress: Progress) -> Exported:
    with showing(browser, print_html(match, printing)) as page:
        progress(0.3)
        page.evaluate("title => document.title = title", f"{TITLE_MARK} {match.game}")
        advice = page.locator(".on-screen > p").all_inner_texts()
        pdf = page.pdf(prefer_css_page_size=True, print_background=True)
        return Exported(pdf, advice, font_warnings(page))
