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

A *rule option* changes one rule of [Jack](../rules/jack.en.md) or
[BBQP](../rules/bbqp.en.md). In the browser, choose options under **Customise**. Elsewhere, name
one by its key. An option that you leave out keeps its default, which is the original rule.

| Where | How |
| --- | --- |
| Command line | `--rule clash=card --rule workers=4,4,6,8` |
| A rules file | `--rules house.toml` |
| Python | `asobiba.Match("bbqp", rules={"clash": "card"})` |
| HTTP and records | `"rules": {"clash": "card"}` |

A rules file is TOML, in any encoding that [card sets](../design/card-sets.md#files) may have:

```toml
clash = "card"
workers = [4, 4, 6, 8]
```

It may have 100,000 characters of rules, and 2 MB with its lines of comment.

## Presets

A *preset* is a named set of options, whose effect [the findings](../design/findings.md) measure.
Choose one on the set-up form, or with `--preset NAME`. A rules file overrides a preset, and
`--rule` overrides both.

| Game | Name | Options | Effect |
| --- | --- | --- | --- |
| Jack | `even` | `white_payout=2` | It takes away most of the boss's edge. |
| Jack | `no-overtime` | `jokers=0` | There is one ranking to learn, and the boss's edge shrinks. |
| Jack | `kind-boss` | `boss_chooses=false` | It puts the employees ahead. |
| BBQP | `cookoff` | five, and its own cards | It is [the cook-off](cookoff.md). |
| BBQP | `fair-start` | `start_player=rotate` | Seats are more even, with the last just ahead. |
| BBQP | `combos` | `combo_appeal=1` | Combos bring appeal, at no clear cost to balance. |
| BBQP | `scramble` | 3 cards in each market | Finishes are closer, but luck matters more. |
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
