"""The record, format 1: a match's set-up and its moves, and its JSON file."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from typing import Any, NotRequired

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import AnyPath, check_size, read_file
from asobiba.core.language import N_, _
from asobiba.core.text import decode
from asobiba.core.wording import did_you_mean, quoted

FORMAT = 1
MAX_MOVES = 20_000
MAX_BYTES = 2 * 1024 * 1024
_DEEPEST = 20
_MOST_SLIPS = 100
"""Of its unknown keys, so many are looked at. Each look is slow."""


@with_config(ConfigDict(strict=True))
class Record(TypedDict):
    format: int
    game: str
    seats: int
    rules: NotRequired[dict[str, Any]]
    cards: NotRequired[list[dict[str, Any]]]
    names: NotRequired[list[str]]
    moves: list[str]


_SHAPE = TypeAdapter(Record)
_EXPECTED = {
    "format": N_("a whole number"),
    "game": N_("a game's id"),
    "seats": N_("a whole number"),
    "rules": N_("an object from option to value"),
    "cards": N_("a list of rows, each an object"),
    "names": N_("a list of strings"),
    "moves": N_("a list of strings"),
}


def checked(record: object) -> Record:
    """`record`, if it has a record's shape. Whether its moves are legal is the match's to say."""
    if not isinstance(record, Mapping):
        raise InvalidSetup(_("A record is a JSON object, not {value}.", value=quoted(record)))
    if record.get("format", FORMAT) != FORMAT:
        raise InvalidSetup(
            _(
                "This record has format {format}, and this version of asobiba reads format 1.",
                format=quoted(record["format"]),
            )
        )
    if isinstance(record.get("moves"), list) and len(record["moves"]) > MAX_MOVES:
        raise InvalidSetup(_("A record holds at most {limit} moves.", limit=f"{MAX_MOVES:,}"))
    for key in [key for key in record if key not in _EXPECTED][:_MOST_SLIPS]:
        # Other programs may add keys of their own, but a misspelt "rules" would change the match.
        if hint := did_you_mean(key, _EXPECTED.keys() - record.keys(), closeness=0.8):
            raise InvalidSetup(_("A record has no {key}.", key=quoted(key)) + hint)
    try:
        return _SHAPE.validate_python({k: v for k, v in record.items() if v is not None})
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        raise InvalidSetup(
            _('A record needs "{key}" to be {expected}.', key=key, expected=_(_EXPECTED[key]))
        ) from None


def load_record(path: AnyPath) -> Record:
    return read_record(read_file(path, MAX_BYTES), str(path))


def read_record(data: bytes, name: str) -> Record:
    """The record in a file's bytes. Whether its moves are legal is `Match.from_record`'s to say."""
    check_size(len(data), name, MAX_BYTES)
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
