"""Names and notes, which come from anywhere."""

import re

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.render.lines import printable

LONGEST_NAME = 60
LONGEST_NOTE = 500


def shown_name(file_name: str) -> str:
    return _one_line(file_name)[:LONGEST_NAME].strip() or "?"


def checked_name(name: str) -> str:
    if not 0 < len(name := _one_line(name)) <= LONGEST_NAME:
        raise InvalidSetup(_("A design's name has 1 to {most} characters.", most=LONGEST_NAME))
    return name


def checked_note(note: str) -> str:
    if len(note := _one_line(note)) > LONGEST_NOTE:
        raise InvalidSetup(_("A version's note has at most {most} characters.", most=LONGEST_NOTE))
    return note


def _one_line(text: str) -> str:
    return printable(re.sub(r"[\t\r\n]+", " ", text)).strip()
