"""Writes docs/program/views-and-events.md from the typed models: python scripts/shapes.py"""

import json
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Union, get_args, get_origin, get_type_hints

from typing_extensions import is_typeddict

from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.view import BbqpView
from asobiba.games.jack.shown.events import JackEvent
from asobiba.games.jack.shown.view import JackView

PAGE = Path(__file__).parent.parent / "docs" / "program" / "views-and-events.md"

INTRODUCTION = """\
<!-- Written by scripts/shapes.py. Edit the models, then run it. -->

# Views and events

A *view* is the position as one seat may know it: `match.view(seat)`, or `view` in the HTTP API.
An *event* is one thing that happened, named by its `type`, and `match.events(seat)` lists them.
Both are plain JSON data, typed as the `TypedDict`s below. Seats count from 0. A card is written
as `7S` or `10H` in Jack, and by its id in BBQP. Every event is public except BBQP's `plated`.
"""
SECTIONS = {
    "Black Company Jack: the view": JackView,
    "Black Company Jack: events": JackEvent,
    "BBQP: the view": BbqpView,
    "BBQP: events": BbqpEvent,
}


def page() -> str:
    lines = [INTRODUCTION]
    for title, root in SECTIONS.items():
        lines += [f"## {title}", "", "| model | fields | notes |", "| --- | --- | --- |"]
        lines += [*map(row, dict.fromkeys(models(root))), ""]
    return "\n".join(lines)


def models(kind: object) -> Iterator[type]:
    if is_typeddict(kind):
        yield kind
    for part in get_type_hints(kind).values() if is_typeddict(kind) else get_args(kind):
        yield from models(part)


def row(model: type) -> str:
    hints = sorted(get_type_hints(model).items(), key=lambda hint: hint[0] != "type")
    fields = "<br>".join(f"`{name}`: {described(kind)}" for name, kind in hints)
    notes = " ".join((model.__doc__ or "").split())
    return f"| {model.__name__} | {fields} | {notes} |"


def described(kind: object) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return ", ".join(map(json.dumps, parts))
    if origin in (Union, types.UnionType):
        return " or ".join(map(described, parts))
    if origin is list:
        return f"list of {described(parts[0])}"
    if origin is dict:
        return f"object from {described(parts[0])} to {described(parts[1])}"
    return "null" if kind is types.NoneType else kind.__name__


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
