"""Pictures of drawings, several to a screenshot."""

import base64
import io
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from markupsafe import Markup
from PIL import Image

from asobiba.core.language import current_language
from asobiba.exports.box import Drawing
from asobiba.exports.browser import showing
from asobiba.exports.order import MM_AN_INCH, ExportOrder, Progress
from asobiba.render.printing.document import style_sheets
from asobiba.render.templating import templates_in

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

T = TypeVar("T")

_FRAME_WIDTH, _FRAME_HEIGHT = 2900, 2620
"""Of one screenshot, which holds six of a print shop's cards."""
_GAP = 8
_CSS_PIXELS_A_MM = 96 / MM_AN_INCH
_templates = templates_in(Path(__file__).parent)


class _Spot(NamedTuple):
    frame: int
    left: int
    top: int
    width: int
    height: int

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.width, self.top + self.height


@dataclass(frozen=True)
class Camera:
    page: "Page"
    """It has an element of the class `shot` for each different drawing, in order."""
    _spots: dict[Drawing, _Spot]

    def shoot(self, develop: Callable[[Image.Image], T], progress: Progress) -> dict[Drawing, T]:
        """`develop` is given each picture, on another thread, while the browser draws the next."""

        def cut_up(screenshot: str, drawings: list[Drawing]) -> dict[Drawing, T]:
            with Image.open(io.BytesIO(base64.b64decode(screenshot))) as frame:
                return {each: develop(frame.crop(self._spots[each].box)) for each in drawings}

        # Playwright's own screenshot spends most of its time on compression.
        devtools = self.page.context.new_cdp_session(self.page)
        clear = {"color": {"r": 0, "g": 0, "b": 0, "a": 0}}
        devtools.send("Emulation.setDefaultBackgroundColorOverride", clear)
        frames: list[Future[dict[Drawing, T]]] = []
        with ThreadPoolExecutor(2) as darkroom:
            for frame, drawings in groupby(self._spots, lambda each: self._spots[each].frame):
                self.page.evaluate("top => scrollTo(0, top)", frame * _FRAME_HEIGHT)
                shot = devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
                frames.append(darkroom.submit(cut_up, shot["data"], list(drawings)))
                progress((frame + 1) / (_frames(self._spots) + 1))
        return {each: picture for done in frames for each, picture in done.result().items()}


@contextmanager
def camera(
    browser: "Browser", order: ExportOrder, drawings: Iterable[Drawing], css: str, dots_a_mm: float
) -> Iterator[Camera]:
    spots = _packed(drawings, dots_a_mm)
    pictures = order.printing.pictures_css(drawing.html for drawing in spots)
    html = _templates.get_template("camera.html").render(
        language=current_language(),
        css=Markup(style_sheets("printing/paper.css") + css + pictures),
        spots=spots,
        scale=dots_a_mm / _CSS_PIXELS_A_MM,
        frame_height=_FRAME_HEIGHT,
        height=_frames(spots) * _FRAME_HEIGHT,
    )
    with showing(browser, html) as page:
        *_corner, width, height = map(max, zip(*(spot.box for spot in spots.values()), strict=True))
        page.set_viewport_size({"width": width, "height": height})
        yield Camera(page, spots)


def encoded(picture: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def _packed(drawings: Iterable[Drawing], dots_a_mm: float) -> dict[Drawing, _Spot]:
    """In rows, and the rows in frames."""
    spots = {}
    frame = left = top = bottom = 0
    for drawing in dict.fromkeys(drawings):
        width, height = round(drawing.width * dots_a_mm), round(drawing.height * dots_a_mm)
        if left + width > _FRAME_WIDTH:
            left, top = 0, bottom
        if top + height > _FRAME_HEIGHT:
            frame, left, top, bottom = frame + 1, 0, 0, 0
        spots[drawing] = _Spot(frame, left, top, width, height)
        left, bottom = left + width + _GAP, max(bottom, top + height + _GAP)
    return spots


def _frames(spots: dict[Drawing, _Spot]) -> int:
    return next(reversed(spots.values())).frame + 1
