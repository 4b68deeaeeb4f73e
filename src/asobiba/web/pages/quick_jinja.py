"""Jinja, with short cuts for what a board does thousands of times a move."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import markupsafe
from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup

_DICT_ATTRIBUTES = frozenset(dir(dict))
_PLAIN_CALLABLES = frozenset({FunctionType, MethodType, BuiltinFunctionType, type})
_SHORT = 200
_escaped_text = lru_cache(maxsize=8192)(markupsafe.escape)


class _QuickContext(Context):
    def call(self, callee: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja asks anew at each call what the callee wants passed. For most, that is known."""
        if type(callee) is Macro:
            args = (self.eval_ctx, *args)
        elif type(callee) not in _PLAIN_CALLABLES or hasattr(callee, "jinja_pass_arg"):
            return super().call(callee, *args, **kwargs)
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return callee(*args, **kwargs)


def escape(value: object) -> str:
    """For output alone, which is joined at once, and so need not be copied into new Markup."""
    if type(value) is Markup:
        return value
    if type(value) is str and len(value) < _SHORT:
        return _escaped_text(value)
    return str(value) if type(value) is int else markupsafe.escape(value)


class _QuickGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class QuickEnvironment(Environment):
    code_generator_class = _QuickGenerator
    context_class = _QuickContext

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render and include copies these, and Jinja's own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja finds `view.round` in a dict only after an exception, and views are all dicts."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)
