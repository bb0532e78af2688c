"""The builtin attributes, but for the dense ones."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .. import _native
from . import _affine, _diagnostics
from ._interned import TypeID
from ._scope import resolve_context
from ._terms import Attribute, NamedAttribute, Type, context_of, wrap_attribute, wrap_type

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context
    from ._locations import Location

__all__ = [
    "AffineMapAttr",
    "ArrayAttr",
    "BoolAttr",
    "DictAttr",
    "DynamicAttr",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "IntegerAttr",
    "IntegerSetAttr",
    "OpaqueAttr",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "TypeAttr",
    "UnitAttr",
]

_I1 = _native.make_type("integer", 1, 0)
_UNSIGNED = 2


class UnitAttr(Attribute, kind="#builtin.unit"):
    """`unit`"""

    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        return cls._make(context, "unit")


class IntegerAttr(Attribute, kind="#builtin.integer"):
    """`1 : i32`"""

    @classmethod
    def get(cls, type: Type, value: int) -> Self:
        """A value that does not fit the type wraps around."""
        context = context_of(type)
        if isinstance(value, int) and (term := _native.make_number(type, value)) and cls._accepts(term):
            return cls._of(term, context)
        kind = type._term.kind
        if kind not in ("!builtin.integer", "!builtin.index"):
            raise TypeError(f"expected an integer type or index, not {type}")
        width = type._term.parts[0] if kind == "!builtin.integer" else 64
        bits = operator.index(value) & ((1 << width) - 1)
        return cls._make(context, "integer", type, bits.to_bytes((width + 7) // 8, "little"))

    @property
    def value(self) -> int:
        ty, data = self._term.parts
        value = int.from_bytes(data, "little", signed=True)
        if value < 0 and ty.parts[1:] == (_UNSIGNED,):
            return value + (1 << ty.parts[0])
        return value

    def __int__(self) -> int:
        return self.value

    __index__ = __int__


class BoolAttr(Attribute, kind="#builtin.integer"):
    """`true` or `false`"""

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return super()._accepts(term) and term.attribute_type == _I1

    @classmethod
    def get(cls, value: bool, context: Context | None = None) -> Self:
        return cls._make(context, "integer", _I1, bytes([bool(value)]))

    @property
    def value(self) -> bool:
        return any(self._term.parts[1])

    def __bool__(self) -> bool:
        return self.value


class FloatAttr(Attribute, kind="#builtin.float"):
    """`1.5 : f32`"""

    @classmethod
    def get(cls, type: Type, value: float, loc: Location | None = None) -> Self:
        context = context_of(type)
        return cls._make(context, "float", type, value)

    @classmethod
    def get_unchecked(cls, type: Type, value: float, context: Context | None = None) -> Self:
        return cls.get(type, value)

    @classmethod
    def get_f32(cls, value: float, context: Context | None = None) -> Self:
        return cls._make(context, "float", _native.make_type("f32"), value)

    @classmethod
    def get_f64(cls, value: float, context: Context | None = None) -> Self:
        return cls._make(context, "float", _native.make_type("f64"), value)

    @property
    def value(self) -> float:
        return self._term.parts[1]

    def __float__(self) -> float:
        return self.value


class StringAttr(Attribute, kind="#builtin.string"):
    """`"text"`"""

    @classmethod
    def get(cls, value: str | bytes, context: Context | None = None) -> Self:
        return cls._make(context, "string", value)

    @classmethod
    def get_typed(cls, type: Type, value: str | bytes) -> Self:
        return cls._make(context_of(type), "typed string", value, type)

    @property
    def value(self) -> str:
        return self.value_bytes.decode()

    @property
    def value_bytes(self) -> bytes:
        return self._term.parts[0]


class TypeAttr(Attribute, kind="#builtin.type"):
    """A type, where an attribute is needed."""

    @classmethod
    def get(cls, value: Type, context: Context | None = None) -> Self:
        return cls._make(context or context_of(value), "type", value)

    @property
    def value(self) -> Any:
        return wrap_type(self._term.parts[0], self.context)


class ArrayAttr(Attribute, kind="#builtin.array"):
    """`[a, b]`"""

    @classmethod
    def get(cls, attributes: Iterable[Attribute], context: Context | None = None) -> Self:
        return cls._make(context, "array", list(attributes))

    def __len__(self) -> int:
        return _native.array_element(self, 0)[1]

    def __getitem__(self, index: int) -> Any:
        position = index + len(self) if index < 0 else index
        element = _native.array_element(self, position)[0] if position >= 0 else None
        if element is None:
            raise IndexError("ArrayAttribute index out of range")
        return wrap_attribute(element, self.context)

    def __iter__(self) -> Iterator[Any]:
        return (wrap_attribute(term, self.context) for term in self._term.parts[0])

    def __add__(self, others: Iterable[Attribute]) -> Self:
        return self.get([*self, *others], self.context)


class DictAttr(Attribute, kind="#builtin.dictionary"):
    """`{name = value}`. A name gives its attribute, and a position gives a `NamedAttribute`."""

    @classmethod
    def get(cls, value: Mapping[str, Attribute] | None = None, context: Context | None = None) -> Self:
        return cls._make(context, "dictionary", list((value or {}).items()))

    def __len__(self) -> int:
        return len(self._term.parts[0])

    def __contains__(self, name: str) -> bool:
        return name in dict(self._term.parts[0])

    def __iter__(self) -> Iterator[NamedAttribute]:
        return (NamedAttribute(name, wrap_attribute(term, self.context)) for name, term in self._term.parts[0])

    def __getitem__(self, key: str | int) -> Any:
        return look_up(self._term.parts[0], key, self.context)


def look_up(entries: list[tuple[str, _native.Term]], key: str | int, context: Context) -> Any:
    """The attribute with a name, or the entry at a position."""
    if isinstance(key, str):
        term = dict(entries).get(key)
        if term is None:
            raise KeyError("attempt to access a non-existent attribute")
        return wrap_attribute(term, context)
    if not -len(entries) <= key < len(entries):
        raise IndexError("attempt to access out of bounds attribute")
    return NamedAttribute(entries[key][0], wrap_attribute(entries[key][1], context))


class SymbolRefAttr(Attribute, kind="#builtin.symbol_ref"):
    """`@outer::@inner`"""

    @classmethod
    def get(cls, symbols: Sequence[str], context: Context | None = None) -> Self:
        return cls._make(context, "symbol_ref", symbols)

    @property
    def value(self) -> list[str]:
        return self._term.parts[0]


class FlatSymbolRefAttr(Attribute, kind="#builtin.symbol_ref"):
    """`@name`"""

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return super()._accepts(term) and len(term.parts[0]) == 1

    @classmethod
    def get(cls, value: str, context: Context | None = None) -> Self:
        return cls._make(context, "symbol_ref", [value])

    @property
    def value(self) -> str:
        return self._term.parts[0][0]


class AffineMapAttr(Attribute, kind="#builtin.affine_map"):
    """`affine_map<(d0) -> (d0)>`"""

    @classmethod
    def get(cls, affine_map: _affine.AffineMap) -> Self:
        if not isinstance(affine_map, _affine.AffineMap):
            raise TypeError(f"expected an AffineMap, not {type(affine_map).__name__}")
        return cls._of(affine_map._term, affine_map.context)

    @property
    def value(self) -> _affine.AffineMap:
        return _affine.AffineMap._of(self._term, self.context)


class IntegerSetAttr(Attribute, kind="#builtin.integer_set"):
    """`affine_set<(d0) : (d0 >= 0)>`"""

    @classmethod
    def get(cls, integer_set: _affine.IntegerSet) -> Self:
        if not isinstance(integer_set, _affine.IntegerSet):
            raise TypeError(f"expected an IntegerSet, not {type(integer_set).__name__}")
        return cls._of(integer_set._term, integer_set.context)

    @property
    def value(self) -> _affine.IntegerSet:
        return _affine.IntegerSet._of(self._term, self.context)


class StridedLayoutAttr(Attribute, kind="#builtin.strided_layout"):
    """`strided<[4, 1], offset: 2>`"""

    @classmethod
    def get(cls, offset: int, strides: Sequence[int], context: Context | None = None) -> Self:
        return cls._make(context, "strided_layout", offset, list(strides))

    @classmethod
    def get_fully_dynamic(cls, rank: int, context: Context | None = None) -> Self:
        dynamic = -(2**63)
        return cls.get(dynamic, [dynamic] * rank, context)

    @property
    def offset(self) -> int:
        return self._term.parts[0]

    @property
    def strides(self) -> list[int]:
        return self._term.parts[1]


class OpaqueAttr(Attribute, kind="#builtin.opaque"):
    """An attribute of a dialect that is not registered."""

    @classmethod
    def get(cls, dialect_namespace: str, buffer: bytes, type: Type, context: Context | None = None) -> Self:
        return cls._make(context, "opaque", dialect_namespace, bytes(buffer), type)

    @property
    def dialect_namespace(self) -> str:
        return self._term.parts[0]

    @property
    def data(self) -> bytes:
        return self._term.parts[1]


class DynamicAttr(Attribute):
    """An attribute of any dialect, by its name and its parameters."""

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return not term.kind.startswith("#builtin.") and super()._accepts(term)

    @staticmethod
    def get(full_attr_name: str, attributes: Sequence[Attribute], context: Context | None = None) -> Any:
        context = resolve_context(context)
        parts = (context, f"#{full_attr_name}", list(attributes))
        term = _diagnostics.checked(context, "Invalid attribute", _native.make_parametric, *parts)
        return DynamicAttr._of(term, context)

    @staticmethod
    def lookup_typeid(full_attr_name: str, context: Context | None = None) -> TypeID:
        return TypeID(f"#{full_attr_name}")

    @property
    def attr_name(self) -> str:  # type: ignore[override]
        return self._term.kind[1:]

    @property
    def params(self) -> list[Any]:
        return [wrap_attribute(term, self.context) for term in self._term.parts[0]]
