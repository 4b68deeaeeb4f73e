"""Parts of a board that are rendered once, for every viewer and move that would get the same."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from asobiba.core.language import current_language

_FRAGMENTS_KEPT = 4096


@dataclass
class _Fragment:
    html: Markup | None = None


def remembered(*inputs: object, caller: Callable[[], Markup]) -> Markup:
    """For `{% call remembered("name", a, b) %}…{% endcall %}`.

    The block may read nothing but `inputs` and the language. They are told apart by their `repr`,
    so they must be plain data: numbers, strings, and lists, dicts and dataclasses of those.
    """
    fragment = _fragment(current_language(), repr(inputs))
    if fragment.html is None:
        fragment.html = caller()
    return fragment.html


@lru_cache(maxsize=_FRAGMENTS_KEPT)
def _fragment(_language: str, _inputs: str) -> _Fragment:
    return _Fragment()
