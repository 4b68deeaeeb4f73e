"""Jinja's compiler, made to write less around each call, macro, attribute and output.

Those wrappers were nearly half of what a move's pages cost. The templates must autoescape. They
mean what they always do, but cannot call a function that asks for Jinja's context or environment.
"""

import re

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup, escape
from typing_extensions import override

_has_markup = re.compile("""[&<>'"]""").search


def escaped(value: object) -> str:
    """As `escape`, but what needs no change is not copied."""
    if type(value) is Markup or (type(value) is str and not _has_markup(value)):
        return value
    return str(value) if type(value) is int else escape(value)


class LeanMacro(Macro):
    @override
    def __call__(self, *args: object, **kwargs: object) -> str:
        left_out = len(self.arguments) - len(args)
        if kwargs or left_out < 0 or self.caller or self.catch_kwargs or self.catch_varargs:
            return super().__call__(*args, **kwargs)
        return str.__new__(Markup, self._func(*args, *[missing] * left_out))


class LeanCodeGenerator(CodeGenerator):
    @override
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import LeanMacro as Macro, escaped as escape")

    @override
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    @override
    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """An attribute if there is one, and else an item, as Jinja has it."""
        owner, found, name = self.temporary_identifier(), self.temporary_identifier(), node.attr
        self.write(f"({found} if ({found} := getattr({owner} := ")
        self.visit(node.node, frame)
        self.write(f", {name!r}, missing)) is not missing")
        self.write(f" else environment.getitem({owner}, {name!r}))")
