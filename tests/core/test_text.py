import pytest

from asobiba import InvalidSetup
from asobiba.core.text import decode

JAPANESE = "id,名前\nM1,髙原ポーク①\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_japanese_reads_the_same_in_any_encoding(encoding):
    assert decode(JAPANESE.encode(encoding), "f").text == JAPANESE


@pytest.mark.parametrize("text", ["Jalapeño poppers", "Bob’s ribs", "Crème brûlée, café"])
def test_western_text_is_not_taken_for_shift_jis(text):
    assert decode(text.encode("cp1252"), "f").text == text


@pytest.mark.parametrize(("text", "encoding"), [("M1,牛,7", "cp932"), ("ワニの尾", "euc_jp")])
def test_a_little_japanese_is_enough_to_tell_its_encoding(text, encoding):
    assert decode(text.encode(encoding), "f").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Al", "Daë Bémé-Boçdôgö", "é ü ñ ç"])
def test_unicode_is_never_taken_for_an_older_encoding(name, encoding):
    text = f'{{"format": 1, "game": "jack", "names": ["{name}", "Bo"]}}'
    assert decode(text.encode(encoding), "f") == (text, None)


def test_every_line_end_becomes_a_newline():
    assert decode(b"a\r\nb\rc\n", "f").text == "a\nb\nc\n"


@pytest.mark.parametrize("data", [JAPANESE.encode()[:-2], b"\x89PNG\0\0\0\0\0"])
def test_damaged_text_is_refused_and_not_garbled(data):
    with pytest.raises(InvalidSetup, match=r"my\.csv is damaged"):
        decode(data, "my.csv")
