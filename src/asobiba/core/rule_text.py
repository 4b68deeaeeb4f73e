"""Rule options as people write them: `KEY=VALUE`, or a TOML file.

Whether a game has such an option, and allows the value, is for its `Options` to say.
"""

import re
import tomllib
from collections.abc import Mapping

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE, AnyPath, check_size, read_file
from asobiba.core.language import _
from asobiba.core.options import Option
from asobiba.core.text import decode, plain
from asobiba.core.wording import quoted

MAX_BYTES = 2 * MEGABYTE
_MOST_CHARACTERS = 100_000
"""Not counting lines of comment. tomllib takes seconds over a megabyte."""
_MOST_DOTS = 1000
"""tomllib's time and memory grow with the square of the parts in a dotted key."""
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(\.[0-9]{1,18})?")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def parse_rule(text: str, known: Mapping[str, Option]) -> tuple[str, object]:
    """The key and value of `clash=card`, `kings=true`, `workers=4,4,6` or `workers=[4,4,6]`."""
    written_key, equals, value = plain(text).partition("=")
    key = _key(written_key)
    if not key or not equals:
        raise InvalidSetup(
            _("A rule is written KEY=VALUE, such as rounds=3, not {text}.", text=quoted(text))
        )
    value = value.strip().strip("\"'")
    if key in known and known[key].kind == "list":
        entries = re.findall(r"[^\s,]+", value.removeprefix("[").removesuffix("]"))
        return key, [_scalar(entry.lower().removeprefix("d")) for entry in entries]
    return key, _scalar(value)


def load_rules(path: AnyPath) -> dict[str, object]:
    return read_rules(read_file(path, MAX_BYTES), str(path))


def read_rules(data: bytes, name: str) -> dict[str, object]:
    """The options in a TOML file, which may stand under a `[rules]` heading."""
    check_size(len(data), name, MAX_BYTES)
    table = _toml(plain(decode(data, name).text), name)
    headed = [inner for key, inner in table.items() if _key(key) == "rules"]
    if len(table) == len(headed) == 1 and isinstance(headed[0], dict):
        table = headed[0]
    rules: dict[str, object] = {}
    for key, value in table.items():
        if _key(key) in rules:
            raise InvalidSetup(_("{name} gives {key} twice.", name=name, key=quoted(key)))
        if not all(map(_is_scalar, value if isinstance(value, list) else [value])):
            raise InvalidSetup(
                _(
                    "{name}: {key} must be a number, a word, true, false or a list of numbers.",
                    name=name,
                    key=quoted(key),
                )
            )
        rules[_key(key)] = _scalar(value) if isinstance(value, str) else value
    return rules


def _toml(text: str, name: str) -> dict[str, object]:
    # Comments become empty lines, so that an error still names the right one.
    lines = ["" if line.lstrip().startswith("#") else line for line in text.split("\n")]
    text = "\n".join(lines).rstrip()
    if sum(map(len, lines)) > _MOST_CHARACTERS or text.count(".") > _MOST_DOTS:
        raise InvalidSetup(_("{name} is too long to be a rules file.", name=name))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidSetup(
            _(
                "{name} is not valid TOML: {cause}. Write one rule a line, as in rounds = 3 or "
                'clash = "card".',
                name=name,
                cause=error,
            )
        ) from None


def _key(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def _scalar(text: str) -> object:
    word = text.strip().lower()
    if not _NUMBER.fullmatch(word):
        return _FLAGS.get(word, word)
    whole, _point, fraction = word.partition(".")
    return float(word) if fraction.strip("0") else int(whole)


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | float) or (isinstance(value, int) and value.bit_length() < 64)
