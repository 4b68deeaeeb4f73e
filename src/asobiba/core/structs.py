"""Flat records that compiled code and Python both read by field name.

An annotated subclass of `Struct` is three things at once: the static type, a NumPy record to
Numba, and a ctypes structure to Python. So a field costs Python nanoseconds, not the microseconds
of a NumPy scalar, and a field named `round` or `item` does not collide with a NumPy attribute.

Fields are `int` (64 bits, as narrower ones wrap), an `IntEnum` (stored as an int, so compare it
with `==`), `bool`, `float`, another `Struct`, or `Annotated[Array[...], length]`. A new struct
is all zeros.
"""

import ctypes
from collections.abc import Iterator
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Protocol,
    Self,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable, typeof_impl
from numba.extending import overload as compiled_as

T = TypeVar("T")


class Array(Protocol[T]):
    """A field of fixed length."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[T]: ...


def _c_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        array, length = get_args(annotation)
        (element,) = get_args(array)  # Numba has no nested arrays of bool, so those are bytes
        return (ctypes.c_uint8 if element is bool else _c_type(element)) * length
    if annotation is bool:
        return ctypes.c_bool
    if annotation is float:
        return ctypes.c_double
    return ctypes.c_int64 if issubclass(annotation, int) else annotation


def _dtype(c_type: Any) -> np.dtype[Any]:
    shape: tuple[int, ...] = ()
    while issubclass(c_type, ctypes.Array):
        shape, c_type = (*shape, c_type._length_), c_type._type_
    if issubclass(c_type, ctypes.Structure):
        element = np.dtype([(name, _dtype(kind)) for name, kind, *_ in c_type._fields_], align=True)
    else:
        element = np.dtype(c_type)
    return np.dtype((element, shape)) if shape else element


if TYPE_CHECKING:
    # The stubs of ctypes allow any attribute, which would hide a misspelt field.
    class _Fields:
        def __init__(self, **fields: object) -> None: ...
        @classmethod
        def from_buffer_copy(cls, source: object) -> Self: ...

else:

    class _FromAnnotations(type(ctypes.Structure)):
        def __init__(cls, *args):
            super().__init__(*args)
            if hints := get_type_hints(cls, include_extras=True):
                if taken := hints.keys() & {"copy", "data"}:
                    raise TypeError(f"{cls.__name__} cannot have a field named {taken.pop()}")
                cls._fields_ = [(name, _c_type(hint)) for name, hint in hints.items()]
                cls._numba_type_ = numba.from_dtype(_dtype(cls))

    class _Fields(ctypes.Structure, metaclass=_FromAnnotations):
        @property
        def data(self):
            """Where Numba looks for a record's buffer."""
            return self

    typeof_impl.register(_Fields)(lambda struct, _context: struct._numba_type_)


class Struct(_Fields):
    def copy(self) -> Self:
        """A copy, in Python. Compiled code has `copy_into`."""
        return type(self).from_buffer_copy(self)


S = TypeVar("S", bound=Struct)


def dtype_of(struct: type[Struct]) -> np.dtype[Any]:
    """The dtype for an array of such structs."""
    return _dtype(struct)


def on_stack(struct: type[S]) -> type[S]:
    """Let compiled code make a new `struct`, which lasts until the function that made it ends."""
    kind = numba.from_dtype(dtype_of(struct))

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        memory = cgutils.alloca_once(builder, context.get_data_type(kind))
        memory.align = 16
        cgutils.memset(builder, memory, context.get_constant(numba.intp, kind.size), 0)
        return memory

    type_callable(struct)(lambda _context: lambda: kind)
    lower_builtin(struct)(generate)
    return struct


def copy_into(target: S, source: S) -> None:
    """One memcpy. Assigning a struct to a field would compile to a move for every byte."""
    c_target: Any = target
    c_source: Any = source
    ctypes.memmove(ctypes.byref(c_target), ctypes.byref(c_source), ctypes.sizeof(c_target))


def clear(target: Struct) -> None:
    """Set every field to zero."""
    c_target: Any = target
    ctypes.memset(ctypes.byref(c_target), 0, ctypes.sizeof(c_target))


def _memcpy(_typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
        size = context.get_constant(numba.intp, target.size)
        cgutils.raw_memcpy(builder, *pointers, size, itemsize=1, align=8)

    return (numba.void(target, source), generate) if target == source else None


def _memset(_typing: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
        cgutils.memset(builder, *pointers, context.get_constant(numba.intp, target.size), 0)

    return numba.void(target), generate


_compiled_memcpy = intrinsic(_memcpy)
_compiled_memset = intrinsic(_memset)
compiled_as(copy_into)(
    lambda target, source: lambda target, source: _compiled_memcpy(target, source)
)
compiled_as(clear)(lambda target: lambda target: _compiled_memset(target))
