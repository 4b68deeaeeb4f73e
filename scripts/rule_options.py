"""Write docs/play/rule-options.md from the option models: `python scripts/rule_options.py`."""

import json
from collections.abc import Iterable
from pathlib import Path

from asobiba.core.options import Option
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.jack.options import JackOptions

PAGE = Path(__file__).parent.parent / "docs" / "play" / "rule-options.md"

INTRODUCTION = """\
# Rule options

<!-- Written by scripts/rule_options.py. Edit the option models, then run it. -->

An option has the same key everywhere, and one that is left out keeps its default. The rulebooks
([Jack](../rules/jack.en.md),
[BBQP](../rules/bbqp.en.md)) give the rules that the options change.

| Where | How |
| --- | --- |
| Browser | the form that sets up a table |
| Command line | `--rule clash=card --rule workers=4,4,6,8` |
| A preset | `--preset fair-start`, or on the form; see [the list](../design/findings.md#presets) |
| A file | `--rules house.toml`; a `--rule` overrides it |
| Python | `asobiba.Match("bbqp", rules={"clash": "card"})` |
| HTTP and records | `"rules": {"clash": "card"}` |

A rules file is TOML, in any encoding that [card sets](../design/card-sets.md#files) may have:

```toml
clash = "card"
workers = [4, 4, 6, 8]
```
"""


def page() -> str:
    bbqp = BbqpOptions.described().values()
    sections = {
        "Black Company Jack": list(JackOptions.described().values()),
        "BBQP": [option for option in bbqp if not option.about.idea],
        "BBQP: the designer's other ideas": [option for option in bbqp if option.about.idea],
    }
    tables = (f"## {title}\n\n{table(options)}" for title, options in sections.items() if options)
    return "\n".join([INTRODUCTION, *tables])


def table(options: Iterable[Option]) -> str:
    rows = [("Key", "Default", "Allowed", "Meaning"), ("---",) * 4, *map(row, options)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


def row(option: Option) -> tuple[str, str, str, str]:
    meaning = f"**{option.about.title}.** {option.about.help}"
    for key, values in option.about.only_with.items():
        meaning += f" Used only when `{key}` is {' or '.join(map(code, values))}."
    default = "see meaning" if option.default is None else code(option.default)
    return f"`{option.key}`", default, option.allowed, meaning


def code(value: object) -> str:
    return f"`{json.dumps(value)}`"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
