"""What the generated modules stand on, and the helpers that MLIR's bindings have under this name."""

import enum
import types
from collections.abc import Sequence
from typing import Any, Literal

from .. import _native, ir
from ..ir import _builders
from ..ir._ods import adaptor_field, attribute_field, create, joined, list_field, listed, optional
from ..ir._operations import _OperationBase, view_of
from ..ir._scope import resolve_context
from ..ir._values import wrap_result

__all__ = [
    "adaptor_field",
    "attribute_field",
    "create",
    "get_default_loc_context",
    "get_op_result_or_op_results",
    "get_op_result_or_value",
    "get_op_results_or_values",
    "joined",
    "list_field",
    "listed",
    "optional",
    "view_of",
    "wrap_result",
]

ValueLike = ir.Value | _OperationBase
PointLike = ir.InsertionPoint | Literal[False] | None

UNIT = _native.make_attribute("unit")

_cext = types.SimpleNamespace(
    ir=ir,
    register_dialect=ir.register_dialect,
    register_operation=ir.register_operation,
    register_op_adaptor=ir.register_op_adaptor,
    register_type_caster=ir.register_type_caster,
    register_value_caster=ir.register_value_caster,
)


class KeywordEnum(enum.IntEnum):
    def __str__(self) -> str:
        return self.name.removesuffix("_")


class KeywordFlag(enum.IntFlag):
    def __str__(self) -> str:
        cases = type(self).__members__.items()
        whole = [name for name, case in cases if case == self]
        return ",".join(whole[:1] or [name for name, case in cases if case.bit_count() == 1 and case & self])


def get_default_loc_context(location: ir.Location | None = None) -> ir.Context:
    return resolve_context(None, location)


def encode(value: Any, layers: list[tuple[str, Any]], loc: ir.Location | None) -> ir.Attribute:
    return value if isinstance(value, ir.Attribute) else _builders.encode(value, layers, resolve_context(None, loc))


def flattened(lists: Sequence[Any]) -> list[Any]:
    """The values of a variadic of variadics, which may be given in lists or not."""
    return [value for each in lists for value in listed(each)]


def results_or_view(node: _native.Node) -> Any:
    results = ir.OpResultList(node)
    return results[0] if len(results) == 1 else results or view_of(node)


def get_op_result_or_op_results(op: _OperationBase) -> Any:
    """The only result of an op, or its several results, or else the op."""
    return results_or_view(op._node)


def get_op_result_or_value(arg: ValueLike | ir.OpResultList) -> Any:
    if isinstance(arg, _OperationBase):
        return arg.operation.result
    return arg[0] if isinstance(arg, ir.OpResultList) else arg


def get_op_results_or_values(arg: _OperationBase | Sequence[ValueLike]) -> Sequence[Any]:
    return arg.operation.results if isinstance(arg, _OperationBase) else [get_op_result_or_value(each) for each in arg]


def static_and_dynamic(entries: Sequence[Any]) -> tuple[list[int], list[Any]]:
    """Splits numbers and values into the static list, with a mark for each value, and those values."""
    is_static = [not isinstance(entry, ValueLike) for entry in entries]
    pairs = list(zip(entries, is_static, strict=True))
    numbers = [int(entry) if static else ir.ShapedType.get_dynamic_size() for entry, static in pairs]
    return numbers, [entry for entry, static in pairs if not static]
