"""Flat records that compiled code and Python both read by field name.

An annotated subclass of `Struct` is three things at once: the static type, a type to Numba (see
`compiler/memory.py`), and a ctypes structure to Python. So a field costs Python nanoseconds.

Fields are `int` (64 bits, as narrower ones wrap), an `IntEnum` (stored as an int, so compare it
with `==`), `bool`, `float`, another `Struct`, or `Annotated[Array[...], length]`. A new struct
is all zeros. One that compiled code makes lasts until the function that made it ends.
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

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


class Array(Protocol[T]):
    """A field of fixed length. Compiled code refuses an index below 0, as it does one too high."""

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
        return _c_type(*get_args(array)) * length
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
                if "copy" in hints:
                    raise TypeError(f"{cls.__name__} cannot have a field named copy")
                cls._fields_ = [(name, _c_type(hint)) for name, hint in hints.items()]

    class _Fields(ctypes.Structure, metaclass=_FromAnnotations):
        pass


class Struct(_Fields):
    def copy(self) -> Self:
        """A copy, in Python. Compiled code has `copy_into`."""
        return type(self).from_buffer_copy(self)


S = TypeVar("S", bound=Struct)


def dtype_of(struct: type[Struct]) -> np.dtype[Any]:
    """The dtype for an array of such structs."""
    return _dtype(struct)


def array_of(field: Array[S]) -> NDArray[Any]:
    """A field of structs as a NumPy array, in the same memory."""
    c_field: Any = field
    return np.frombuffer(c_field, _dtype(c_field._type_))


def copy_into(target: S, source: S) -> None:
    """One memcpy. Compiled code cannot assign a struct to a field."""
    c_target: Any = target
    c_source: Any = source
    ctypes.memmove(ctypes.byref(c_target), ctypes.byref(c_source), ctypes.sizeof(c_target))


def clear(target: Struct) -> None:
    """Set every field to zero."""
    c_target: Any = target
    ctypes.memset(ctypes.byref(c_target), 0, ctypes.sizeof(c_target))
