"""The record, format 1: a match's set-up and its moves."""

from collections.abc import Mapping
from typing import Any, NotRequired

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.wording import did_you_mean, quoted

FORMAT = 1
MAX_MOVES = 20_000
MAX_BYTES = 2 * 1024 * 1024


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
    for key in record.keys() - _EXPECTED.keys():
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
