"""The Jinja environment that every page and board shares, and the fragments that it keeps."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol, cast

from jinja2 import BytecodeCache, Environment
from jinja2.bccache import Bucket
from markupsafe import Markup

from asobiba.core.cache import folder_for, keep, recall
from asobiba.core.language import current_language
from asobiba.render.numbers import number, signed
from asobiba.render.setup_text import level, levels
from asobiba.render.templating import templates_in
from asobiba.tables import MAX_NAME
from asobiba.web.pages.assets import assets, static_url

_FRAGMENTS_KEPT = 8192
_GAP = re.compile(r"<gap (\w+)>")


class _Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


class Fragments:
    """A template's macros, as attributes.

    They see only their arguments, the language and `helpers`, so what they gave once is still
    right. The arguments must be hashable: numbers, strings, and tuples of those.
    """

    def __init__(self, environment: Environment, template: str, helpers: dict[str, object]) -> None:
        self._environment, self._template, self._helpers = environment, template, helpers

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        macro: Any = getattr(self.afresh, name)

        def remembered(*args: object, **kwargs: object) -> Markup:
            return _html(macro, current_language(), *args, **kwargs)

        found = macro if macro.caller else remembered  # a {% call %} block could read anything
        setattr(self, name, found)
        return found

    @cached_property
    def afresh(self) -> _Macros:
        """The same macros with no cache, for a large piece that only one table can use."""
        module = self._environment.get_template(self._template).make_module(self._helpers)
        return cast(_Macros, module)


@lru_cache(maxsize=_FRAGMENTS_KEPT, typed=True)  # typed: a name must never pass for Markup
def _html(
    macro: Callable[..., Markup], _language: str, /, *args: object, **kwargs: object
) -> Markup:
    return macro(*args, **kwargs)


class _CompiledTemplates(BytecodeCache):
    """Jinja's own file cache fails a page when its file is damaged, or the disk is full."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(recall(folder_for(__name__) / bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        keep(folder_for(__name__) / bucket.key, bucket.bytecode_to_string())


_environment = templates_in(Path(__file__).parent.parent / "templates").overlay(
    auto_reload=False,
    cache_size=-1,  # a plain dict, with no lock to take at each include
    bytecode_cache=_CompiledTemplates(),
    extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
)
# Jinja's own is a ChainMap, which every include and import would walk.
_environment.make_globals = lambda _own: _environment.globals  # type: ignore[method-assign,assignment]
ui = Fragments(_environment, "ui.html", {})
_environment.globals.update(
    bot_level=level,
    bot_levels=levels,
    tuple=tuple,
    number=number,
    signed=signed,
    MAX_NAME=MAX_NAME,
    language=current_language,
    assets=assets,
    static_url=static_url,
    ui=ui,
)


def with_fragments(folder: str, names: Sequence[str], **helpers: object) -> dict[str, Any]:
    """`helpers`, and under each name the macros of `folder/name.html`, which can use them all."""
    helpers |= {name: Fragments(_environment, f"{folder}/{name}.html", helpers) for name in names}
    return helpers


def load_templates() -> None:
    """Compiling them takes seconds in all, which the first players should not wait for."""
    for name in _environment.list_templates():
        _environment.get_template(name)


def render(template: str, /, **context: object) -> Markup:
    """A template's HTML, in the current language."""
    return Markup(_environment.get_template(template).render(context))


def joined(pieces: Iterable[str]) -> Markup:
    return Markup("".join(pieces))


class Outline:
    """A template's HTML with gaps in place of some variables, to be filled again and again."""

    def __init__(self, template: str, gaps: Iterable[str], context: Mapping[str, object]) -> None:
        marks = {gap: Markup(f"<gap {gap}>") for gap in gaps}  # no escaped text looks like these
        self._start, *rest = _GAP.split(str(render(template, **context, **marks)))
        self._gaps = list(zip(rest[::2], rest[1::2], strict=True))

    def filled(self, parts: Mapping[str, Sequence[str]]) -> list[str]:
        pieces = [self._start]
        for gap, after in self._gaps:
            pieces += parts[gap]
            pieces.append(after)
        return pieces
