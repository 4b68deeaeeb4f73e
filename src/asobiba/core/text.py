"""Text as editors save it and people type it."""

import re
import unicodedata
from typing import NamedTuple

from charset_normalizer import from_bytes

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_OLDER = {"cp932": "Shift_JIS", "euc_jp": "EUC-JP", "cp1252": "Windows-1252"}
_PLAIN = str.maketrans(
    dict.fromkeys("−‐‑‒–—―", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("、", ",")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
)
FORMULA_START = re.compile("'*[=+@＝＋＠－-]")
"""In a CSV file, text that begins like this stands behind one more apostrophe."""


class Decoded(NamedTuple):
    text: str
    encoding: str | None
    """Its usual name, unless it is Unicode."""


def decode(data: bytes, name: str) -> Decoded:
    """The text in a file, whatever its encoding, with `\\n` for every kind of line end."""
    fits = from_bytes(
        data,
        cp_isolation=[*_UNICODE, *_OLDER],
        threshold=1,  # Names may look as odd as they like.
        language_threshold=1,  # English keys say nothing of the encoding of the names beside them.
        preemptive_behaviour=False,
    )
    # UTF-8 wins whenever it fits: by the library's own order, "Bémé" is likelier to be Shift_JIS.
    found = min(fits, key=lambda fit: "utf_8" not in fit.could_be_from_charset, default=None)
    if found is None or "\0" in str(found):
        raise InvalidSetup(
            _(
                "{name} is damaged, or is not text in UTF-8, UTF-16 or Shift_JIS. "
                "Save it again as UTF-8.",
                name=name,
            )
        )
    text = unix_lines(str(found).lstrip("\ufeff").removesuffix("\x1a"))
    return Decoded(text, _OLDER.get(found.encoding))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """`text` with ASCII in place of full-width letters, digits and signs, and of curly quotes."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)
