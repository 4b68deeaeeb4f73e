import base64
from xml.etree import ElementTree

import pytest

from asobiba.core.pictures.model import BadPicture, Flaw
from asobiba.core.pictures.reading import read_picture
from asobiba.core.pictures.svg import data_address
from tests.core.pictures.samples import RED, painted, shown, svg

SQUARE = '<rect width="9" height="9" />'


def rebuilt(*parts, **named):
    return read_picture(svg(*parts, **named)).large.decode()


def test_a_drawing_keeps_its_shapes_gradients_styles_and_words():
    body = (
        "<style>.a &gt; b { fill: url('#g') }</style>"
        '<linearGradient id="g"><stop offset="1" stop-color="red" /></linearGradient>'
        '<path id="p" d="M0 0h9" fill="url(#g)" transform="rotate(3)" /><use href="#p" />'
        '<text xml:space="preserve">焼き <tspan>&lt;肉&gt;</tspan>!</text>'
    )
    assert body in rebuilt(body.replace(" href", " xlink:href"))


@pytest.mark.parametrize(
    "part",
    [
        "<script>elsewhere()</script>",
        '<g onload="elsewhere()" ONCLICK="elsewhere()" xml:base="elsewhere"/>',
        '<a xlink:href="javascript:elsewhere()" ping="elsewhere"><g/></a>',
        '<set attributeName="href" to="elsewhere"/>',
        '<foreignObject><img src="elsewhere"/></foreignObject>',
        '<style>@import "elsewhere"; a { fill: URL( "elsewhere" ) }</style>',
        '<style>a { mask: image-set("elsewhere" 1x) } a { fill: u\\rl(elsewhere) }</style>',
        "<style>a { fill: ur<g/>l(elsewhere) }</style>",
        '<g style="cursor: url(elsewhere)" filter="url(elsewhere#f)"/>',
        '<?xml-stylesheet href="elsewhere"?><!-- elsewhere --><metadata>elsewhere</metadata>',
    ],
)
def test_whatever_runs_or_fetches_is_left_out(part):
    copy = rebuilt(part + SQUARE)
    assert "elsewhere" not in copy
    assert SQUARE in copy


def test_a_photo_inside_is_shrunk_like_any_other():
    address = data_address(painted(RED, "JPEG", (1200, 1200)))
    copies = read_picture(svg(f'<image xlink:href="{address}"/>'))
    inner = [ElementTree.fromstring(copy)[0].get("href").partition(",")[2] for copy in copies]
    assert [shown(base64.b64decode(each)).width for each in inner] == [1100, 400]


def test_files_from_illustrator_and_from_a_web_page_are_read():
    head = '<?xml version="1.0" encoding="Shift_JIS"?><!DOCTYPE svg [<!ENTITY st "fill:red">]>'
    old = svg('<text style="&st;">ソースの表</text>', head=head).decode().encode("cp932")
    assert '<text style="fill:red">ソースの表</text>' in read_picture(old).small.decode()
    root = ElementTree.fromstring(read_picture(b'\n<svg width="1in" height="48"/>').small)
    assert (root.tag, root.get("viewBox")) == ("{http://www.w3.org/2000/svg}svg", "0 0 96 48")


DOUBLING = "".join(
    f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40)
)


@pytest.mark.parametrize(
    ("data", "flaw"),
    [
        (svg('<image href="photo.jpg"/>'), Flaw.LINKED),
        (svg('<use href="other.svg#a"/>'), Flaw.LINKED),
        (svg("", head='<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>'), Flaw.LINKED),
        (svg("", head='<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'), Flaw.TOO_INTRICATE),
        (svg(DOUBLING), Flaw.TOO_INTRICATE),
        (svg('<g id="a"><use href="#a"/></g>'), Flaw.TOO_INTRICATE),
        (svg("<g>" * 500 + "</g>" * 500), Flaw.TOO_INTRICATE),
        (svg(f'<image href="{data_address(svg(SQUARE))}"/>'), Flaw.UNREADABLE),
        (svg("<g>"), Flaw.UNREADABLE),
        (b"<html><svg/></html>", Flaw.UNREADABLE),
    ],
    ids=lambda value: value if isinstance(value, Flaw) else "",
)
def test_a_drawing_that_cannot_be_shown_whole_is_refused(data, flaw):
    with pytest.raises(BadPicture) as caught:
        read_picture(data)
    assert caught.value.flaw == flaw
