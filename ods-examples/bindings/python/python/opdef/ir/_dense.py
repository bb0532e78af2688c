"""Arrays of numbers, and constant tensors. NumPy is imported only to give an array out."""

from __future__ import annotations

import math
import struct
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from .. import _native
from ._attributes import FloatAttr, IntegerAttr, StringAttr
from ._scope import resolve_context
from ._terms import Attribute, Type, context_of, wrap_attribute
from ._types import ComplexType, FloatType, IndexType, IntegerType, RankedTensorType, ShapedType

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context

__all__ = [
    "DenseBoolArrayAttr",
    "DenseElementsAttr",
    "DenseF32ArrayAttr",
    "DenseF64ArrayAttr",
    "DenseFPElementsAttr",
    "DenseI8ArrayAttr",
    "DenseI16ArrayAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DenseIntElementsAttr",
    "DenseResourceElementsAttr",
]

_DENSE_ARRAY = "#builtin.dense_array"
_NUMBERS = "#builtin.dense_int_or_fp_elements"
_FLOATS_BY_CODE = {"e": "f16", "f": "f32", "d": "f64", "Zf": "complex<f32>", "Zd": "complex<f64>"}
_DTYPES = {"f16": "<f2", "f32": "<f4", "f64": "<f8", "complex<f32>": "<c8", "complex<f64>": "<c16", "index": "<i8"}


class _DenseArrayAttr(Attribute):
    _ELEMENT: ClassVar[str]
    # The element's code in the module `struct`.
    _CODE: ClassVar[str]

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return super()._accepts(term) and term.parts[0] == cls._ELEMENT

    @classmethod
    def get(cls, values: Iterable[Any], context: Context | None = None) -> Self:
        values = list(values)
        try:
            data = struct.pack(f"<{len(values)}{cls._CODE}", *values)
        except struct.error as error:
            raise TypeError(f"the values do not fit {cls._ELEMENT}: {error}") from None
        return cls._make(context, "dense_array", Type.parse(cls._ELEMENT, context), data)

    def _values(self) -> Sequence[Any]:
        stored = self._term.parts[1]
        return (
            [value for (value,) in struct.iter_unpack(f"<{self._CODE}", stored)]
            if isinstance(stored, bytes)
            else stored
        )

    def __len__(self) -> int:
        return len(self._values())

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values())

    def __getitem__(self, index: int) -> Any:
        try:
            return self._values()[index]
        except IndexError:
            raise IndexError("DenseArray index out of range") from None

    def __add__(self, others: Iterable[Any]) -> Self:
        return self.get([*self, *others], self.context)


class DenseBoolArrayAttr(_DenseArrayAttr, kind=_DENSE_ARRAY):
    _ELEMENT = "i1"
    _CODE = "?"


class DenseI8ArrayAttr(_DenseArrayAttr, kind=_DENSE_ARRAY):
    _ELEMENT = "i8"
    _CODE = "b"


class DenseI16ArrayAttr(_DenseArrayAttr, kind=_DENSE_ARRAY):
    _ELEMENT = "i16"
    _CODE = "h"


class DenseI32ArrayAttr(_DenseArrayAttr, kind=_DENSE_ARRAY):
    _ELEMENT = "i32"
    _CODE = "i"


class DenseI64ArrayAttr(_DenseArrayAttr, kind=_DENSE_ARRAY):
    _ELEMENT = "i64"
    _CODE = "q"


class DenseF32ArrayAttr(_DenseArrayAttr, kind=_DENSE_ARRAY):
    _ELEMENT = "f32"
    _CODE = "f"


class DenseF64ArrayAttr(_DenseArrayAttr, kind=_DENSE_ARRAY):
    _ELEMENT = "f64"
    _CODE = "d"


def dtype_of(element: Type) -> str:
    """NumPy's name for an element type."""
    if isinstance(element, IntegerType) and element.width in (1, 8, 16, 32, 64):
        return "?" if element.width == 1 else f"<{'u' if element.is_unsigned else 'i'}{element.width // 8}"
    if str(element) not in _DTYPES:
        raise TypeError(f"NumPy has no type for elements of {element}")
    return _DTYPES[str(element)]


def _element_type(view: memoryview, signless: bool, context: Context) -> Type:
    code = view.format.lstrip("@=<")
    if code in _FLOATS_BY_CODE:
        return Type.parse(_FLOATS_BY_CODE[code], context)
    if code == "?":
        return IntegerType.get_signless(1, context)
    if len(code) != 1 or code.lower() not in "bhilqn":
        raise ValueError(f"unimplemented array format conversion from format: {view.format}")
    signedness = IntegerType.SIGNED if code.islower() else IntegerType.UNSIGNED
    return IntegerType.get(8 * view.itemsize, IntegerType.SIGNLESS if signless else signedness, context)


def _view(array: Any) -> memoryview:
    view = memoryview(array)
    if view.format.startswith((">", "!")) or sys.byteorder != "little":
        raise ValueError("the elements must be little-endian")
    return view


def _static(ty: Type, purpose: str) -> ShapedType:
    if not ShapedType.isinstance(ty) or not ShapedType(ty).has_static_shape:
        raise ValueError(f"Expected a static ShapedType for {purpose}: Type({ty})")
    return ShapedType(ty)


class DenseElementsAttr(Attribute):
    """`dense<[1, 2]> : tensor<2xi32>`. `numpy.array(attribute)` gives its elements."""

    _kinds = (_NUMBERS, "#builtin.dense_string_elements")

    @classmethod
    def get(cls, array: Any = None, *arguments: Any, **keywords: Any) -> Self:
        """Takes a buffer with `signless`, `type`, `shape` and `context`, or `attrs` with `type` and `context`."""
        if "attrs" in keywords:
            return cls._from_attributes(**keywords)
        make = cls._from_attributes if isinstance(array, list | tuple) else cls._from_buffer
        return make(array, *arguments, **keywords)

    @classmethod
    def _from_buffer(
        cls,
        array: Any,
        signless: bool = True,
        type: Type | None = None,
        shape: Sequence[int] | None = None,
        context: Context | None = None,
    ) -> Self:
        view = _view(array)
        context = context or (type.context if type else resolve_context(None))
        if type is not None and ShapedType.isinstance(type):
            if shape is not None:
                raise ValueError("Shape can only be specified explicitly when the type is not a shaped type.")
        else:
            element = type or _element_type(view, signless, context)
            type = RankedTensorType.get((view.shape or ()) if shape is None else shape, element)
        return cls._make(context, "dense bytes", _static(type, "the type"), view.tobytes())

    @classmethod
    def _from_attributes(
        cls, attrs: Sequence[Attribute], type: Type | None = None, context: Context | None = None
    ) -> Self:
        if not attrs:
            raise ValueError("Attributes list must be non-empty.")
        context = context or context_of(attrs[0])
        shaped = _static(type or RankedTensorType.get([len(attrs)], attrs[0].type), "the shaped_type parameter")
        for attribute in attrs:
            if not StringAttr.isinstance(attribute) and attribute.type != shaped.element_type:
                raise ValueError(
                    "All attributes must be of the same type and match the type parameter: "
                    f"expected=Type({shaped.element_type}), but got=Type({attribute.type})"
                )
        return cls._make(context, "dense elements", shaped, list(attrs))

    @classmethod
    def get_splat(cls, shaped_type: Type, element_attr: Attribute) -> Self:
        if not IntegerAttr.isinstance(element_attr) and not FloatAttr.isinstance(element_attr):
            raise ValueError(f"Illegal element type for DenseElementsAttr: Attribute({element_attr})")
        shaped = _static(shaped_type, "the shaped_type parameter")
        if shaped.element_type != element_attr.type:
            raise ValueError(
                "Shaped element type and attribute type must be equal: "
                f"shaped=Type({shaped}), element=Attribute({element_attr})"
            )
        return cls._make(shaped.context, "dense elements", shaped, [element_attr])

    def __len__(self) -> int:
        return math.prod(self.type.shape)

    @property
    def is_splat(self) -> bool:
        return _native.dense_element(self, 0)[0]

    def get_splat_value(self) -> Any:
        if not self.is_splat:
            raise ValueError("get_splat_value called on a non-splat attribute")
        return self._element(0)

    def _element(self, index: int) -> Any:
        position = index + len(self) if index < 0 else index
        element = _native.dense_element(self, position)[1] if position >= 0 else None
        if element is None:
            raise IndexError("attempt to access out of bounds element")
        return wrap_attribute(element, self.context)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        shape = self.type.shape
        element = dtype_of(self.type.element_type)
        stored = numpy.frombuffer(self._term.parts[0], element)
        array = numpy.broadcast_to(stored[0], shape) if len(stored) == 1 else stored.reshape(shape)
        return array.astype(dtype or element, copy=bool(copy))

    def __buffer__(self, flags: int) -> memoryview:
        return memoryview(self.__array__())


class _DenseStringsAttr(DenseElementsAttr, kind="#builtin.dense_string_elements"):
    def __getitem__(self, index: int) -> str:
        return self._element(index).value


class _DenseComplexAttr(DenseElementsAttr, kind=_NUMBERS):
    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return super()._accepts(term) and _element_kind(term) in ComplexType._kinds


def _element_kind(term: _native.Term) -> str:
    shaped = term.attribute_type
    return shaped.parts[0].kind if shaped else ""


class DenseIntElementsAttr(DenseElementsAttr, kind=_NUMBERS):
    """A constant of integers or indices."""

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return super()._accepts(term) and _element_kind(term) in IntegerType._kinds + IndexType._kinds

    def __getitem__(self, index: int) -> int:
        return int(self._element(index).value)


class DenseFPElementsAttr(DenseElementsAttr, kind=_NUMBERS):
    """A constant of floats."""

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return super()._accepts(term) and _element_kind(term) in FloatType._kinds

    def __getitem__(self, index: int) -> float:
        return self._element(index).value


class DenseResourceElementsAttr(Attribute, kind="#builtin.dense_resource_elements"):
    """`dense_resource<name> : tensor<2xi32>`"""

    @classmethod
    def get_from_buffer(
        cls,
        array: Any,
        name: str,
        type: Type,
        alignment: int | None = None,
        is_mutable: bool = False,
        context: Context | None = None,
    ) -> Self:
        """The resource has a copy of the buffer."""
        if not ShapedType.isinstance(type):
            raise ValueError("Constructing a DenseResourceElementsAttr requires a ShapedType.")
        view = _view(array)
        parts = (type, name, alignment or view.itemsize, view.tobytes())
        return cls._make(context or type.context, "dense_resource_elements", *parts)
