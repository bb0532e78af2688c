"""Attributes from plain Python values."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from . import _dense, _registry
from ._affine import AffineMap, IntegerSet
from ._attributes import (
    AffineMapAttr,
    ArrayAttr,
    BoolAttr,
    DictAttr,
    DynamicAttr,
    FlatSymbolRefAttr,
    FloatAttr,
    IntegerAttr,
    IntegerSetAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
)
from ._interned import Caster
from ._terms import Attribute, Type, wrap_type
from ._types import FloatType, IntegerType

if TYPE_CHECKING:
    from ._context import Context

__all__ = ["AttrBuilder", "register_attribute_builder"]

Builder = Callable[..., Any]

_DENSE_ARRAYS = {array._ELEMENT: array for array in _dense._DenseArrayAttr.__subclasses__()}


def natural(value: Any, context: Context) -> Attribute:
    """The attribute that a value stands for where nothing more is known."""
    match value:
        case Attribute():
            return value
        case Type():
            return TypeAttr.get(value)
        case AffineMap():
            return AffineMapAttr.get(value)
        case IntegerSet():
            return IntegerSetAttr.get(value)
        case bool():
            return BoolAttr.get(value, context)
        case numbers.Integral():
            return IntegerAttr.get(IntegerType.get_signless(64, context), int(value))
        case numbers.Real():
            return FloatAttr.get_f64(float(value), context)
        case str() | bytes():
            return StringAttr.get(value, context)
        case Mapping():
            return DictAttr.get({name: natural(each, context) for name, each in value.items()}, context)
        case list() | tuple():
            return ArrayAttr.get([natural(each, context) for each in value], context)
    return _dense.DenseElementsAttr.get(value, context=context)


def _enum_case(value: Any, enum: Mapping[str, Any]) -> int:
    cases = dict(enum["cases"])
    if isinstance(value, str):
        if value not in cases:
            raise ValueError(f"'{value}' is not a case of {enum['name']}; choose among {', '.join(cases)}")
        return cases[value]
    return value


def encode(value: Any, layers: list[tuple[str, Any]], context: Context) -> Attribute:
    """The attribute of a field. `layers` say how the field holds a value, from the outside in."""
    if not layers or isinstance(value, Attribute):
        return natural(value, context)
    (kind, detail), *inner = layers
    match kind:
        case "array":
            return ArrayAttr.get([encode(each, inner, context) for each in value], context)
        case "symbol":
            return SymbolRefAttr.get([value] if isinstance(value, str) else value, context)
        case "parameter":
            return DynamicAttr.get(detail[1:], [encode(value, inner, context)], context)
        case "enum":
            return IntegerAttr.get(IntegerType.get_signless(detail["width"], context), _enum_case(value, detail))
        case "dense":
            return _DENSE_ARRAYS[str(detail)].get(value, context)
    ty = wrap_type(detail, context)
    return FloatAttr.get(ty, value) if isinstance(ty, FloatType) else IntegerAttr.get(ty, value)


def _number(ty: str) -> Builder:
    return lambda value, context: encode(value, [("number", Type.parse(ty, context)._term)], context)


def _array(element: Builder) -> Builder:
    return lambda values, context: ArrayAttr.get([element(value, context) for value in values], context)


def _standard_builders() -> dict[str, Builder]:
    """By the names of ODS's constraints."""
    types = [
        "index",
        "i1",
        "f32",
        "f64",
        *(f"{sign}i{width}" for sign in ("", "s", "u") for width in (1, 8, 16, 32, 64)),
    ]
    elements = {ty.title() if ty == "index" else ty.upper(): _number(ty) for ty in types}
    elements |= dict.fromkeys(["AffineMap", "IntegerSet", "Dictionary", "Str", "SymbolName", "Type"], natural)
    elements |= {"Bool": BoolAttr.get, "FlatSymbolRef": FlatSymbolRefAttr.get}
    elements["SymbolRef"] = lambda value, context: encode(value, [("symbol", None)], context)
    builders = {f"{name}Attr": builder for name, builder in elements.items()}
    builders |= {f"{name}ArrayAttr": _array(builder) for name, builder in elements.items()}
    builders |= {array.__name__: array.get for array in _DENSE_ARRAYS.values()}
    builders |= {"ArrayAttr": _array(natural), "DictArrayAttr": _array(natural)}
    builders["UnitAttr"] = lambda value, context: UnitAttr.get(context) if value else None
    return builders


class AttrBuilder:
    """Functions from a value and a `context` to an attribute, by the name of a constraint."""

    _builders: ClassVar[dict[str, Builder]] = _standard_builders()

    @classmethod
    def contains(cls, attribute_kind: str) -> bool:
        return attribute_kind in cls._builders

    @classmethod
    def get(cls, attribute_kind: str) -> Builder:
        return cls._builders[attribute_kind]

    @classmethod
    def insert(
        cls, attribute_kind: str, attr_builder: Builder, replace: bool = False, allow_existing: bool = False
    ) -> None:
        if replace or not allow_existing or not cls.contains(attribute_kind):
            _registry.register(cls._builders, "Attribute builder for", attribute_kind, attr_builder, replace)


def register_attribute_builder(
    kind: str, replace: bool = False, allow_existing: bool = False
) -> Callable[[Caster], Caster]:
    def decorate(builder: Caster) -> Caster:
        AttrBuilder.insert(kind, builder, replace, allow_existing)
        return builder

    return decorate
