"""Structs and their arrays in compiled code: each is one pointer, and each access one instruction.

Numba's own records treat an array field as a NumPy array, with a shape and strides to build and
then to optimise away. These types compile in less time, and tell LLVM that no two fields overlap.
"""

import ctypes
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
    unbox,
)

from asobiba.core.log import line_at
from asobiba.core.structs import Struct, clear, copy_into

_INT64 = ir.IntType(64)


class StructType(types.Type):  # type: ignore[misc]
    def __init__(self, struct: Any) -> None:
        self.struct, self.size = struct, ctypes.sizeof(struct)
        super().__init__(f"{struct.__module__}.{struct.__qualname__}")

    def type_of(self, field: str) -> Any:
        c_type = dict(self.struct._fields_).get(field)
        return c_type and _type_of(c_type)

    def offset_of(self, field: str) -> Any:
        return _INT64(getattr(self.struct, field).offset)


class ArrayType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, length: int, stride: int) -> None:
        self.element, self.length, self.stride = element, length, stride
        super().__init__(f"{element}[{length}]")


class _StructClass(types.Callable, types.Dummy):  # type: ignore[misc]
    """The class itself, which compiled code calls to make a struct on the stack."""

    def __init__(self, made: StructType) -> None:
        self.made = made
        super().__init__(f"class {made}")

    def get_call_type(self, _context: Any, arguments: Any, keywords: Any) -> Any:
        return None if arguments or keywords else self.made()

    def get_call_signatures(self) -> tuple[list[Any], bool]:
        return [self.made()], False

    def get_impl_key(self, _signature: Any) -> Any:
        return Struct


@cache
def _type_of(c_type: Any) -> Any:
    if issubclass(c_type, ctypes.Array):
        element: Any = c_type._type_
        return ArrayType(_type_of(element), c_type._length_, ctypes.sizeof(element))
    return StructType(c_type) if issubclass(c_type, Struct) else numba.from_dtype(np.dtype(c_type))


def _as_read(kind: Any) -> Any:
    """A narrow integer only saves room. Once read, it is an `int` like any other."""
    return numba.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind


# A call asks each argument for this attribute, which is quicker than going through `typeof`.
Struct._numba_type_ = property(lambda self: _type_of(self.__class__))  # type: ignore[attr-defined]
typeof_impl.register(Struct)(lambda struct, _context: struct._numba_type_)
typeof_impl.register(type(Struct))(lambda struct, _context: _StructClass(_type_of(struct)))
for _kind in (StructType, ArrayType, _StructClass):
    register_model(_kind)(models.OpaqueModel)


@unbox(StructType)  # type: ignore[untyped-decorator]
def _address_of(_kind: Any, struct: Any, unboxing: Any) -> Any:
    builder, python = unboxing.builder, unboxing.pyapi
    view = python.alloca_buffer()
    failed = cgutils.is_not_null(builder, python.get_buffer(struct, view))
    address = builder.load(builder.bitcast(view, cgutils.voidptr_t.as_pointer()))
    python.release_buffer(view)
    return NativeValue(address, is_error=failed)


# Reading and writing. A struct or an array inside another is read as its address.


def _read(context: Any, builder: Any, kind: Any, address: Any, place: str) -> Any:
    if isinstance(kind, StructType | ArrayType):
        return address
    stored = builder.load(builder.bitcast(address, context.get_data_type(kind).as_pointer()))
    _mark_place(stored, place)
    value = context.data_model_manager[kind].from_data(builder, stored)
    return context.cast(builder, value, kind, _as_read(kind))


def _write(context: Any, builder: Any, kind: Any, address: Any, place: str, value: Any) -> Any:
    if isinstance(kind, StructType | ArrayType):
        raise TypeError(f"{place} cannot be assigned. Use copy_into.")
    stored = context.data_model_manager[kind].as_data(builder, value)
    _mark_place(builder.store(stored, builder.bitcast(address, stored.type.as_pointer())), place)
    return context.get_dummy_value()


def _mark_place(access: Any, place: str) -> None:
    """Accesses to places with different names never overlap, which LLVM calls TBAA."""
    node = access.module.add_metadata
    named = node([place, node(["asobiba"]), _INT64(0)])
    access.set_metadata("tbaa", node([named, named, _INT64(0)]))


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, owner: StructType, field: str) -> Any:
        return _as_read(owner.type_of(field))


@lower_getattr_generic(StructType)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, owner: StructType, struct: Any, field: str) -> Any:
    address = builder.gep(struct, [owner.offset_of(field)], inbounds=True)
    return _read(context, builder, owner.type_of(field), address, f"{owner}.{field}")


@lower_setattr_generic(StructType)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, field: str) -> Any:
    (owner, given), (struct, value) = signature.args, arguments
    kind, address = owner.type_of(field), builder.gep(struct, [owner.offset_of(field)], True)
    value = context.cast(builder, value, given, kind)
    return _write(context, builder, kind, address, f"{owner}.{field}", value)


def _element(context: Any, builder: Any, first: Any, stride: int, length: Any, index: Any) -> Any:
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        context.call_conv.return_user_exc(builder, IndexError, ("invalid index",))
    return builder.gep(first, [builder.mul(index, _INT64(stride))], inbounds=True)


def _get_or_set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, (first, index, *value) = signature.args[0], arguments
    address = _element(context, builder, first, array.stride, _INT64(array.length), index)
    return (_write if value else _read)(
        context, builder, array.element, address, array.name, *value
    )


def _type_get_item(array: Any, index: Any) -> Any:
    return _as_read(array.element)(array, numba.int64) if isinstance(array, ArrayType) else None


def _type_set_item(array: Any, index: Any, value: Any) -> Any:
    return numba.void(array, numba.int64, array.element) if isinstance(array, ArrayType) else None


def _type_length(array: Any) -> Any:
    return numba.int64 if isinstance(array, ArrayType) else None


def _length(_context: Any, _builder: Any, signature: Any, _arguments: Any) -> Any:
    return _INT64(signature.args[0].length)


def _line_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (log, index), kind = arguments, signature.args[0]
    first = _get_field(context, builder, kind, log, "lines")
    room = _get_field(context, builder, kind, log, "room")
    return _element(context, builder, first, signature.return_type.size, room, index)


def _type_line_at(log: Any, index: Any) -> Any:
    return log.type_of("lines").element(log, numba.int64)


# Whole structs.


@lower_builtin(Struct)  # type: ignore[untyped-decorator]
def _make(_context: Any, builder: Any, signature: Any, _arguments: Any) -> Any:
    size = signature.return_type.size
    memory = cgutils.alloca_once(builder, ir.ArrayType(ir.IntType(8), size))
    memory.align = 16
    cgutils.memset(builder, memory, _INT64(size), 0)
    return builder.bitcast(memory, cgutils.voidptr_t)


def _copy_into(context: Any, builder: Any, signature: Any, structs: Any) -> Any:
    cgutils.raw_memcpy(builder, *structs, _INT64(signature.args[0].size), itemsize=1, align=8)
    return context.get_dummy_value()


def _clear(context: Any, builder: Any, signature: Any, structs: Any) -> Any:
    cgutils.memset(builder, *structs, _INT64(signature.args[0].size), 0)
    return context.get_dummy_value()


def built_in(
    function: Any, typer: Callable[..., Any], generate: Any, first: type = StructType
) -> None:
    """Compile each call of `function` on a struct in place. `typer` gives the result's type."""
    type_callable(function)(lambda _context: typer)
    lower_builtin(function, first, types.VarArg(types.Any))(generate)


built_in(operator.getitem, _type_get_item, _get_or_set_item, ArrayType)
built_in(operator.setitem, _type_set_item, _get_or_set_item, ArrayType)
built_in(len, _type_length, _length, ArrayType)
built_in(line_at, _type_line_at, _line_at)
built_in(copy_into, lambda target, source: numba.void if target == source else None, _copy_into)
built_in(clear, lambda target: numba.void, _clear)
