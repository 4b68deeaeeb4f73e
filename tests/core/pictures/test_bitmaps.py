import struct
import zlib

import pytest
from PIL import Image, ImageCms

from asobiba.core.pictures.model import MAX_BYTES, BadPicture, Flaw
from asobiba.core.pictures.reading import read_picture
from tests.core.pictures.samples import BLUE, RED, painted, saved, shown


def flaw_of(data):
    with pytest.raises(BadPicture) as caught:
        read_picture(data)
    return caught.value.flaw


def colour(copy, place=(5, 5)):
    return pytest.approx(shown(copy).convert("RGB").getpixel(place), abs=6)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_each_format_keeps_its_colours_and_a_small_one_is_not_enlarged(kind):
    for copy in read_picture(painted(RED, kind)):
        assert (shown(copy).size, colour(copy)) == ((60, 40), RED)


@pytest.mark.parametrize(
    ("size", "large", "small"),
    [((2400, 1800), (1467, 1100), (533, 400)), ((6600, 2), (3300, 1), (1200, 1))],
)
def test_paper_gets_a_large_copy_and_a_phone_a_small_one(size, large, small):
    assert [shown(copy).size for copy in read_picture(painted(RED, "JPEG", size))] == [large, small]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_photo_is_turned_upright_and_forgets_where_it_was_taken(kind):
    image, exif = Image.new("RGB", (80, 40), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 40, 40))
    exif[0x0112], exif[0x010E] = 6, "my back yard"
    original = saved(image, kind, exif=exif, comment="my back yard")
    assert b"my back yard" in original
    for copy in read_picture(original):
        assert (shown(copy).size, colour(copy), colour(copy, (5, 75))) == ((40, 80), RED, BLUE)
        assert b"my back yard" not in copy
        assert not shown(copy).getexif()


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_is_clear_stays_clear(mode):
    image = Image.new("RGBA", (40, 40))
    image.paste((*RED, 255), (0, 0, 20, 40))
    for copy in read_picture(saved(image.quantize() if mode == "P" else image.convert(mode))):
        alpha = shown(copy).getchannel("A")
        assert (alpha.getpixel((2, 2)), alpha.getpixel((38, 2))) == (255, 0)


@pytest.mark.parametrize(
    ("mode", "ink", "kind", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("I;16", 0x8000, "PNG", (128, 128, 128)),
        ("L", 90, "JPEG", (90, 90, 90)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("RGBA", (*RED, 255), "PNG", RED),
    ],
)
def test_any_opaque_mode_becomes_a_plain_jpeg(mode, ink, kind, expected):
    large = read_picture(saved(Image.new(mode, (20, 20), ink), kind)).large
    assert (shown(large).format, shown(large).mode, colour(large)) == ("JPEG", "RGB", expected)


def test_a_16_bit_png_that_names_a_clear_grey_is_read():
    png = saved(Image.new("I;16", (20, 20), 0x8000), transparency=3)
    assert colour(read_picture(png).small) == (128, 128, 128)


def test_a_large_picture_is_shrunk_without_seams():
    ramp = Image.linear_gradient("L").resize((300, 10_001), Image.Resampling.BILINEAR)
    large = shown(read_picture(saved(ramp, compress_level=1)).large).convert("L")
    column = [large.getpixel((50, y)) for y in range(large.height)]
    assert column == pytest.approx([255 * y / 3299 for y in range(3300)], abs=3)


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    image = Image.new("RGB", (20, 20), RED)
    assert colour(read_picture(saved(image, icc_profile=swapped)).large) == BLUE
    assert colour(read_picture(saved(image, icc_profile=b"rubbish")).large) == RED


@pytest.mark.parametrize("side", [8100, 60_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    png = painted(RED)
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    claimed = png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]
    assert flaw_of(claimed) == Flaw.TOO_MANY_PIXELS


def test_other_files_are_refused():
    photo = saved(Image.effect_noise((99, 99), 50), "JPEG")
    for data in (b"", b"words", b"RIFF....WAVE", painted(RED, "BMP"), photo[: len(photo) // 2]):
        assert flaw_of(data) == Flaw.UNREADABLE
    assert flaw_of(photo + bytes(MAX_BYTES)) == Flaw.TOO_LARGE
