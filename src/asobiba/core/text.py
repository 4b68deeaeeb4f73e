"""Text as editors save it and people type it."""

import codecs
import re
import unicodedata

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_KANA = re.compile("[ぁ-ヶ]")
_WIDE = "[\u2010-\u9fff\uf900-\uff5e]"
# Western text read as cp932 has only lone kanji inside words: "Bob’s" becomes "Bob痴".
_JAPANESE = re.compile(f"{_WIDE}{{2}}|(?<![A-Za-z]){_WIDE}(?![A-Za-z])|[ｦ-ﾟ]{{2}}|[ぁ-ヶ０-ｚ]")
_NOT_WESTERN = re.compile(r"[^\x00-\x7f]{4}")
_PLAIN = str.maketrans(
    dict.fromkeys("−‐‑‒–—―", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("、", ",")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
)
FORMULA_START = re.compile("'*[=+@＝＋＠－-]")
"""In a CSV file, text that begins like this stands behind one more apostrophe."""


def decode(data: bytes, name: str) -> str:
    """The text in a file, whatever its encoding, with `\\n` for every kind of line end."""
    text = _decoded(data)
    if text is None or "\0" in text:
        raise InvalidSetup(
            _(
                "{name} is damaged, or is not text in UTF-8, UTF-16 or Shift_JIS. "
                "Save it again as UTF-8.",
                name=name,
            )
        )
    return unix_lines(text.lstrip("\ufeff").removesuffix("\x1a"))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """`text` with ASCII in place of full-width letters, digits and signs, and of curly quotes."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def _decoded(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _attempt(data, encoding)
    if b"\0" in data:
        # UTF-16 without its mark: the zero halves of ASCII characters show the byte order.
        little = data[1::2].count(0) > data[::2].count(0)
        return _attempt(data, "utf-16-le" if little else "utf-16-be")
    text = _attempt(data, "utf-8")
    if text is not None or _is_damaged_utf8(data):
        return text
    if (text := _attempt(data, "euc_jp")) and _KANA.search(text):
        return text
    japanese = _attempt(data, "cp932")
    if japanese and _JAPANESE.search(japanese):
        return japanese
    western = _attempt(data, "cp1252")
    return western if western and not _NOT_WESTERN.search(western) else japanese


def _is_damaged_utf8(data: bytes) -> bool:
    """Whether most of what is not ASCII is good UTF-8, which another encoding would garble."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - bad > 2 * bad


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
