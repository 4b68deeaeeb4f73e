"""The Jinja environment that every page and board shares."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from jinja2 import FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from asobiba.core.cache import folder_for
from asobiba.core.language import _, current_language, ngettext, pgettext
from asobiba.core.wording import listed
from asobiba.tables import MAX_NAME
from asobiba.web.pages.assets import assets, static_url
from asobiba.web.pages.quick_jinja import QuickEnvironment

_environment = QuickEnvironment(
    loader=FileSystemLoader(Path(__file__).parent.parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=FileSystemBytecodeCache(str(folder_for(__name__))),
    extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
)
_environment.globals.update(
    _=_,
    ngettext=ngettext,
    pgettext=pgettext,
    listed=listed,
    MAX_NAME=MAX_NAME,
    language=current_language,
    assets=assets,
    static_url=static_url,
)


def _remembering(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    @lru_cache(maxsize=2048, typed=True)
    def in_language(_language: str, *args: object, **kwargs: object) -> Markup:
        return macro(*args, **kwargs)

    return lambda *args, **kwargs: in_language(current_language(), *args, **kwargs)


_ui = _environment.globals["ui"] = _environment.get_template("ui.html").module
for _name in ("icon", "mark", "player", "term"):
    setattr(_ui, _name, _remembering(getattr(_ui, _name)))


def load_templates() -> None:
    """Compiling them takes seconds in all, which the first players should not wait for."""
    for name in _environment.list_templates():
        _environment.get_template(name)


def render(template: str, /, **context: object) -> Markup:
    """A template's HTML, in the current language."""
    return Markup(_environment.get_template(template).render(context))
