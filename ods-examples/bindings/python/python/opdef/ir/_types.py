"""The builtin types."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import _native
from . import _affine, _attributes, _diagnostics
from ._interned import TypeID
from ._scope import resolve_context
from ._terms import Attribute, Type, context_of, wrap_attribute, wrap_type

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context
    from ._locations import Location

__all__ = [
    "BF16Type",
    "ComplexType",
    "DynamicType",
    "F128Type",
    "F16Type",
    "F32Type",
    "F64Type",
    "F80Type",
    "Float4E2M1FNType",
    "Float6E2M3FNType",
    "Float6E3M2FNType",
    "Float8E3M4Type",
    "Float8E4M3B11FNUZType",
    "Float8E4M3FNType",
    "Float8E4M3FNUZType",
    "Float8E4M3Type",
    "Float8E5M2FNUZType",
    "Float8E5M2Type",
    "Float8E8M0FNUType",
    "FloatTF32Type",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "MemRefType",
    "NoneType",
    "OpaqueType",
    "RankedTensorType",
    "ShapedType",
    "TupleType",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
]

DYNAMIC = -(2**63)


class _Singleton(Type):
    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        return cls._make(context)


class IndexType(_Singleton, kind="!builtin.index"):
    """`index`"""


class NoneType(_Singleton, kind="!builtin.none"):
    """`none`"""


class IntegerType(Type, kind="!builtin.integer"):
    """`i32`, `si32` or `ui32`"""

    class Signedness(enum.Enum):
        SIGNLESS = 0
        SIGNED = 1
        UNSIGNED = 2

    SIGNLESS = Signedness.SIGNLESS
    SIGNED = Signedness.SIGNED
    UNSIGNED = Signedness.UNSIGNED

    @classmethod
    def get(cls, width: int, signedness: Signedness = Signedness.SIGNLESS, context: Context | None = None) -> Self:
        return cls._make(context, width, signedness.value)

    @classmethod
    def get_signless(cls, width: int, context: Context | None = None) -> Self:
        return cls.get(width, cls.SIGNLESS, context)

    @classmethod
    def get_signed(cls, width: int, context: Context | None = None) -> Self:
        return cls.get(width, cls.SIGNED, context)

    @classmethod
    def get_unsigned(cls, width: int, context: Context | None = None) -> Self:
        return cls.get(width, cls.UNSIGNED, context)

    @property
    def width(self) -> int:
        return self._term.parts[0]

    @property
    def signedness(self) -> Signedness:
        return self.Signedness(self._term.parts[1])

    @property
    def is_signless(self) -> bool:
        return self.signedness is self.SIGNLESS

    @property
    def is_signed(self) -> bool:
        return self.signedness is self.SIGNED

    @property
    def is_unsigned(self) -> bool:
        return self.signedness is self.UNSIGNED


class FloatType(Type):
    """A float of any format."""

    @property
    def width(self) -> int:
        return self._term.parts[0]


class F16Type(_Singleton, FloatType, kind="!builtin.f16"):
    """`f16`"""


class BF16Type(_Singleton, FloatType, kind="!builtin.bf16"):
    """`bf16`"""


class FloatTF32Type(_Singleton, FloatType, kind="!builtin.tf32"):
    """`tf32`"""


class F32Type(_Singleton, FloatType, kind="!builtin.f32"):
    """`f32`"""


class F64Type(_Singleton, FloatType, kind="!builtin.f64"):
    """`f64`"""


class F80Type(_Singleton, FloatType, kind="!builtin.f80"):
    """`f80`"""


class F128Type(_Singleton, FloatType, kind="!builtin.f128"):
    """`f128`"""


class Float4E2M1FNType(_Singleton, FloatType, kind="!builtin.f4E2M1FN"):
    """`f4E2M1FN`"""


class Float6E2M3FNType(_Singleton, FloatType, kind="!builtin.f6E2M3FN"):
    """`f6E2M3FN`"""


class Float6E3M2FNType(_Singleton, FloatType, kind="!builtin.f6E3M2FN"):
    """`f6E3M2FN`"""


class Float8E3M4Type(_Singleton, FloatType, kind="!builtin.f8E3M4"):
    """`f8E3M4`"""


class Float8E4M3Type(_Singleton, FloatType, kind="!builtin.f8E4M3"):
    """`f8E4M3`"""


class Float8E4M3B11FNUZType(_Singleton, FloatType, kind="!builtin.f8E4M3B11FNUZ"):
    """`f8E4M3B11FNUZ`"""


class Float8E4M3FNType(_Singleton, FloatType, kind="!builtin.f8E4M3FN"):
    """`f8E4M3FN`"""


class Float8E4M3FNUZType(_Singleton, FloatType, kind="!builtin.f8E4M3FNUZ"):
    """`f8E4M3FNUZ`"""


class Float8E5M2Type(_Singleton, FloatType, kind="!builtin.f8E5M2"):
    """`f8E5M2`"""


class Float8E5M2FNUZType(_Singleton, FloatType, kind="!builtin.f8E5M2FNUZ"):
    """`f8E5M2FNUZ`"""


class Float8E8M0FNUType(_Singleton, FloatType, kind="!builtin.f8E8M0FNU"):
    """`f8E8M0FNU`"""


FloatType._kinds = tuple(concrete._kinds[0] for concrete in FloatType.__subclasses__())


class ComplexType(Type, kind="!builtin.complex"):
    """`complex<f32>`"""

    @classmethod
    def get(cls, element_type: Type) -> Self:
        if not IntegerType.isinstance(element_type) and not FloatType.isinstance(element_type):
            raise ValueError(f"invalid 'Type({element_type})' and expected floating point or integer type.")
        return cls._make(element_type.context, element_type)

    @property
    def element_type(self) -> Any:
        return wrap_type(self._term.parts[0], self.context)


class ShapedType(Type):
    """A vector, a tensor or a memref."""

    _kinds = tuple(f"!builtin.{name}" for name in ("vector", "tensor", "unranked_tensor", "memref", "unranked_memref"))

    @property
    def element_type(self) -> Any:
        return wrap_type(self._term.parts[0], self.context)

    @property
    def has_rank(self) -> bool:
        return self._term.parts[1] is not None

    @property
    def shape(self) -> list[int]:
        if not self.has_rank:
            raise ValueError("calling this method requires that the type has a rank.")
        return self._term.parts[1]

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    def get_dim_size(self, dim: int) -> int:
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.shape[dim] == DYNAMIC

    def is_static_dim(self, dim: int) -> bool:
        return self.shape[dim] != DYNAMIC

    @staticmethod
    def get_dynamic_size() -> int:
        return DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        return dim_size == DYNAMIC

    @staticmethod
    def is_static_size(dim_size: int) -> bool:
        return dim_size != DYNAMIC

    get_dynamic_stride_or_offset = get_dynamic_size
    is_dynamic_stride_or_offset = is_dynamic_size
    is_static_stride_or_offset = is_static_size

    @classmethod
    def get_unchecked(cls: Any, *arguments: Any, context: Context | None = None, **keywords: Any) -> Any:
        """Like `get`. It checks the type all the same."""
        return cls.get(*arguments, **keywords)

    def _attribute_at(self, position: int) -> Any:
        term = self._term.parts[position]
        return term and wrap_attribute(term, self.context)


class VectorType(ShapedType, kind="!builtin.vector"):
    """`vector<2x[4]xf32>`"""

    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] | None = None,
        loc: Location | None = None,
    ) -> Self:
        if scalable is not None and scalable_dims is not None:
            raise ValueError("'scalable' and 'scalable_dims' kwargs are mutually exclusive.")
        if scalable is not None and len(scalable) != len(shape):
            raise ValueError("Expected len(scalable) == len(shape).")
        if not all(0 <= dim < len(shape) for dim in scalable_dims or ()):
            raise ValueError("Scalable dimension index out of bounds.")
        flags = scalable or [dim in (scalable_dims or ()) for dim in range(len(shape))]
        return cls._make(context_of(element_type), element_type, list(shape), list(flags))

    @property
    def scalable_dims(self) -> list[bool]:
        return self._term.parts[2] or [False] * self.rank

    @property
    def scalable(self) -> bool:
        return any(self.scalable_dims)


class RankedTensorType(ShapedType, kind="!builtin.tensor"):
    """`tensor<2x?xf32>`"""

    @classmethod
    def get(
        cls, shape: Sequence[int], element_type: Type, encoding: Attribute | None = None, loc: Location | None = None
    ) -> Self:
        return cls._make(context_of(element_type), element_type, list(shape), encoding)

    @property
    def encoding(self) -> Any:
        return self._attribute_at(2)


class UnrankedTensorType(ShapedType, kind="!builtin.unranked_tensor"):
    """`tensor<*xf32>`"""

    @classmethod
    def get(cls, element_type: Type, loc: Location | None = None) -> Self:
        return cls._make(context_of(element_type), element_type)


class MemRefType(ShapedType, kind="!builtin.memref"):
    """`memref<2x?xf32>`"""

    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
        loc: Location | None = None,
    ) -> Self:
        return cls._make(context_of(element_type), element_type, list(shape), memory_space, layout)

    @property
    def memory_space(self) -> Any:
        return self._attribute_at(2)

    @property
    def layout(self) -> Any:
        layout = self._attribute_at(3)
        return layout or _attributes.AffineMapAttr.get(_affine.AffineMap.get_identity(self.rank, self.context))

    @property
    def affine_map(self) -> _affine.AffineMap:
        if isinstance(self.layout, _attributes.AffineMapAttr):
            return self.layout.value
        strides, offset = self.get_strides_and_offset()
        symbols: list[_affine.AffineExpr] = []

        def coefficient(number: int) -> _affine.AffineExpr:
            if number != DYNAMIC:
                return _affine.AffineExpr.get_constant(number, self.context)
            symbols.append(_affine.AffineExpr.get_symbol(len(symbols), self.context))
            return symbols[-1]

        address = coefficient(offset)
        for position, stride in enumerate(strides):
            address += _affine.AffineExpr.get_dim(position, self.context) * coefficient(stride)
        return _affine.AffineMap.get(self.rank, len(symbols), [address], self.context)

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        return _native.strides_and_offset(self)


class UnrankedMemRefType(ShapedType, kind="!builtin.unranked_memref"):
    """`memref<*xf32>`"""

    @classmethod
    def get(cls, element_type: Type, memory_space: Attribute | None = None, loc: Location | None = None) -> Self:
        return cls._make(context_of(element_type), element_type, None, memory_space)

    @property
    def memory_space(self) -> Any:
        return self._attribute_at(2)


class TupleType(Type, kind="!builtin.tuple"):
    """`tuple<i32, f32>`"""

    @classmethod
    def get_tuple(cls, elements: Sequence[Type], context: Context | None = None) -> Self:
        return cls._make(context, list(elements))

    def get_type(self, pos: int) -> Any:
        return wrap_type(self._term.parts[0][pos], self.context)

    @property
    def num_types(self) -> int:
        return len(self._term.parts[0])


class FunctionType(Type, kind="!builtin.function"):
    """`(i32) -> f32`"""

    @classmethod
    def get(cls, inputs: Sequence[Type], results: Sequence[Type], context: Context | None = None) -> Self:
        return cls._make(context, list(inputs), list(results))

    @property
    def inputs(self) -> list[Any]:
        return [wrap_type(term, self.context) for term in self._term.parts[0]]

    @property
    def results(self) -> list[Any]:
        return [wrap_type(term, self.context) for term in self._term.parts[1]]


class OpaqueType(Type, kind="!builtin.opaque"):
    """A type of a dialect that is not registered."""

    @classmethod
    def get(cls, dialect_namespace: str, buffer: str, context: Context | None = None) -> Self:
        return cls._make(context, dialect_namespace, buffer)

    @property
    def dialect_namespace(self) -> str:
        return self._term.parts[0]

    @property
    def data(self) -> str:
        return self._term.parts[1]


class DynamicType(Type):
    """A type of any dialect, by its name and its parameters."""

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return not term.kind.startswith("!builtin.") and super()._accepts(term)

    @staticmethod
    def get(full_type_name: str, attributes: Sequence[Attribute], context: Context | None = None) -> Any:
        context = resolve_context(context)
        parts = (context, f"!{full_type_name}", list(attributes))
        return DynamicType._of(_diagnostics.checked(context, "Invalid type", _native.make_parametric, *parts), context)

    @staticmethod
    def lookup_typeid(full_type_name: str, context: Context | None = None) -> TypeID:
        return TypeID(f"!{full_type_name}")

    @property
    def type_name(self) -> str:  # type: ignore[override]
        return self._term.kind[1:]

    @property
    def params(self) -> list[Any]:
        return [wrap_attribute(term, self.context) for term in self._term.parts[0]]
