"""Jinja's compiler, made to write less around each call, attribute and output.

Those three wrappers were nearly half of what a move's pages cost. The templates mean what they
always do, except that they cannot call a function that asks for Jinja's context or environment.
"""

import re

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape
from typing_extensions import override

_has_markup = re.compile("""[&<>'"]""").search


class Pieces(tuple[str, ...]):
    """HTML that a patch can send in part. Only a template that `pieces_of` renders can show it."""

    __slots__ = ()


def escaped(value: object) -> str | Pieces:
    """As `escape`, but what needs no change is not copied, so a patch knows a piece by its id."""
    if type(value) is Markup or type(value) is Pieces:
        return value
    if type(value) is str and not _has_markup(value):
        return value
    return str(value) if type(value) is int else escape(value)


class LeanCodeGenerator(CodeGenerator):
    @override
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import escaped as escape")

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
