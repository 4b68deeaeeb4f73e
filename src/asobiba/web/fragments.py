"""Macros that are rendered once, for every viewer and move that gives them the same arguments."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from jinja2 import Environment
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro
from markupsafe import Markup

from asobiba.core.language import current_language

_FRAGMENTS_KEPT = 8192


class Fragments:
    """A template's macros, as attributes.

    They see only their arguments, the language and `helpers`, so what they gave once is still
    right. The arguments must be hashable: numbers, strings, and tuples of those.
    """

    def __init__(self, environment: Environment, template: str, helpers: dict[str, object]) -> None:
        self._environment, self._template, self._helpers = environment, template, helpers

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        macro = getattr(self._module, name)

        def remembered(*args: object, **kwargs: object) -> Markup:
            return _html(macro, current_language(), *args, **kwargs)

        found = macro if macro.caller else remembered  # a {% call %} block could read anything
        setattr(self, name, found)
        return found

    @cached_property
    def _module(self) -> TemplateModule:
        return self._environment.get_template(self._template).make_module(self._helpers)


@lru_cache(maxsize=_FRAGMENTS_KEPT, typed=True)  # typed: a name must never pass for Markup
def _html(macro: Macro, _language: str, /, *args: object, **kwargs: object) -> Markup:
    return Markup(macro(*args, **kwargs))
