"""Records as JSON files."""

import json
import math
from collections import Counter
from typing import Any

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import AnyPath, check_size, read_file
from asobiba.core.language import _
from asobiba.core.text import decode
from asobiba.core.wording import quoted
from asobiba.match.record import MAX_BYTES, Record, checked

_DEEPEST = 20


def load_record(path: AnyPath) -> Record:
    return read_record(read_file(path, MAX_BYTES), str(path))


def read_record(data: bytes, name: str) -> Record:
    """The record in a file's bytes. Whether its moves are legal is `Match.from_record`'s to say."""
    check_size(data, name, MAX_BYTES)
    text = decode(data, name).text
    try:
        return checked(_parsed(text))
    except InvalidSetup as error:
        raise InvalidSetup(f"{name}: {error}") from None


def record_bytes(record: Record) -> bytes:
    """UTF-8 JSON with a move a line, so that two records can be compared by eye."""
    text = json.dumps(record, ensure_ascii=False, indent=1) + "\n"
    return text.encode("utf-8", "replace")


def _parsed(text: str) -> object:
    if not text.strip():
        raise InvalidSetup(_("The file is empty."))
    try:
        document = json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_number,
            parse_float=_number,
            parse_constant=_number,
        )
        _check_contents(document, _DEEPEST)
    except json.JSONDecodeError as error:
        raise InvalidSetup(
            _(
                "It is not valid JSON at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except RecursionError:
        raise InvalidSetup(_("It is nested too deeply to be a record.")) from None
    return document


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise InvalidSetup(_("The key {key} appears twice.", key=quoted(key)))
    return members


def _number(text: str) -> int | float:
    """JSON has one kind of number, so `2.0` is 2."""
    number = float(text)
    if not math.isfinite(number):
        raise InvalidSetup(_("{value} is not a number that a record can hold.", value=quoted(text)))
    return int(number) if number.is_integer() else number


def _check_contents(value: object, depth: int) -> None:
    """Refuse what JSON allows but could not be shown or stored later."""
    if depth < 0:
        raise RecursionError
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for entry in value:
            _check_contents(entry, depth - 1)
    elif isinstance(value, str) and value.encode("utf-8", "replace").decode() != value:
        raise InvalidSetup(_("{value} holds half of a character.", value=quoted(value)))
