"""PNG, JPEG and WebP files, drawn afresh: upright, in sRGB, and with nothing but their pixels."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import ceil

from PIL import Image, ImageCms, ImageOps
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from asobiba.core.pictures.model import MAX_PIXELS, BadPicture, Flaw

LARGE_SIDE = 1100
"""The shorter side, in pixels: 400 dpi across a card and its bleed."""
SMALL_SIDE = 400

_LONGEST_SHAPE = 3
"""How many times the shorter side's limit the longer side may be."""
_STRIP_PIXELS = 1_000_000
_FORMATS: dict[bytes, tuple[str, type[ImageFile]]] = {
    b"\x89PNG": ("image/png", PngImageFile),
    b"\xff\xd8\xff": ("image/jpeg", JpegImageFile),
    b"RIFF": ("image/webp", WebPImageFile),
}


def bitmap_type(data: bytes) -> str | None:
    return next((kind for mark, (kind, _) in _FORMATS.items() if data.startswith(mark)), None)


def pixels_in(data: bytes) -> int:
    """By the header alone."""
    with _refusing_damage(), _opened(data) as image:
        return image.width * image.height


def bitmap_copies(data: bytes) -> tuple[bytes, bytes]:
    """The large copy and the small one.

    The large one is not WebP, which a browser would put into a PDF uncompressed.
    """
    with _refusing_damage(), _opened(data) as original:
        if original.width * original.height > MAX_PIXELS:
            raise BadPicture(Flaw.TOO_MANY_PIXELS)
        size = _fitted(original, LARGE_SIDE)
        original.draft(None, size)  # a JPEG can be decoded at a fraction of its size
        original.load()
        image = _reduced(original, size).resize(size, Image.Resampling.LANCZOS)
    with suppress(Exception):  # damaged EXIF does not spoil the pixels
        ImageOps.exif_transpose(image, in_place=True)
    image = _in_srgb(image)
    image.info.clear()
    small = image.resize(_fitted(image, SMALL_SIDE), Image.Resampling.LANCZOS)
    if image.mode == "RGBA":
        return _saved(image, "PNG"), _saved(small, "WEBP", quality=80)
    return _saved(image, "JPEG", quality=88, subsampling=0), _saved(small, "WEBP", quality=80)


def _opened(data: bytes) -> ImageFile:
    """Not `Image.open`, which prints a warning of its own about a large picture."""
    for mark, (_kind, reader) in _FORMATS.items():
        if data.startswith(mark):
            return reader(io.BytesIO(data))
    raise BadPicture(Flaw.UNREADABLE)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadPicture:
        raise
    except Exception as error:  # Pillow's readers raise many kinds
        raise BadPicture(Flaw.UNREADABLE) from error


def _fitted(image: Image.Image, side: int) -> tuple[int, int]:
    scale = min(1, side / min(image.size), _LONGEST_SHAPE * side / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _reduced(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Part of the way down to `size`, a strip at a time, so that no full-size copy is made."""
    factor = max(1, int(max(image.size) / max(size) / 1.5))
    rows = factor * ceil(_STRIP_PIXELS / image.width / factor)
    strips = [
        _smooth(image.crop((0, top, image.width, min(top + rows, image.height)))).reduce(factor)
        for top in range(0, image.height, rows)
    ]
    whole = Image.new(strips[0].mode, (strips[0].width, sum(strip.height for strip in strips)))
    for number, strip in enumerate(strips):
        whole.paste(strip, (0, number * rows // factor))
    whole.info = image.info
    return whole


def _smooth(image: Image.Image) -> Image.Image:
    """In a mode whose pixels can be blended, with 8 bits a channel."""
    if image.mode == "I;16":  # converting alone would clip it to white
        return image.point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA") else "RGBA"
    else:
        mode = {"1": "L", "P": "RGB"}.get(image.mode, image.mode)
    return image if mode == image.mode else image.convert(mode)


def _in_srgb(image: Image.Image) -> Image.Image:
    """RGB, or RGBA if any of it can be seen through."""
    alpha = image.getchannel("A") if image.mode.endswith("A") else None
    colours = image.convert(image.mode.removesuffix("A"))
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # a browser also ignores a profile that it cannot use
            srgb = ImageCms.createProfile("sRGB")
            managed = ImageCms.profileToProfile(
                colours, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            colours = managed or colours
    colours = colours.convert("RGB")
    if alpha and alpha.getextrema() != (255, 255):
        colours.putalpha(alpha)
    return colours


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
