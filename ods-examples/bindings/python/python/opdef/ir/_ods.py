"""Creating an op from its fields, and reading them back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .. import _native
from ._handles import Handle
from ._interned import Interned
from ._scope import resolve_location, scope
from ._terms import Attribute

if TYPE_CHECKING:
    from ._locations import Location

Entries = list[tuple[str, Any]]

_I32 = _native.make_type("integer", 32, 0)


def resolve_point(ip: Any) -> Any:
    """`None` asks for the current insertion point, and `False` for none."""
    return scope.ip if ip is None else ip or None


def create(
    name: str,
    operands: Sequence[Any],
    results: Sequence[Any] | None,
    attributes: Entries,
    successors: Sequence[Any],
    regions: int,
    loc: Location | None,
    ip: Any,
    gives_result: bool = False,
) -> _native.Node:
    loc = loc or scope.loc or resolve_location(None)
    ip = scope.ip if ip is None else ip or None
    return _native.create(loc.context, name, operands, results, attributes, successors, regions, loc, ip, gives_result)


def entries(attributes: Mapping[str, Attribute] | None, op_name: str) -> Entries:
    for name, value in (attributes or {}).items():
        if not isinstance(name, str):
            raise TypeError(f'Invalid attribute key (not a string) when attempting to create the operation "{op_name}"')
        if not isinstance(value, Attribute):
            fault = "Found an invalid (`None`?)" if value is None else "Invalid"
            raise TypeError(
                f'{fault} attribute value for the key "{name}" when attempting to create the operation "{op_name}"'
            )
    return list((attributes or {}).items())


def listed(field: Any) -> list[Any]:
    """The items of a variadic field. An op stands for its results, and `None` for no item."""
    if field is None:
        return []
    if isinstance(field, Handle) and field._node.is_operation:
        return _native.items(field, "results")
    return [field] if isinstance(field, Handle | Interned) else list(field)


def optional(field: Any) -> list[Any]:
    return [] if field is None else [field]


def joined(groups: Iterable[Sequence[Any]], attributes: Entries, sizes_name: str | None) -> list[Any]:
    """The items of all `groups`. The size of each group goes into the attribute `sizes_name`."""
    groups = list(groups)
    if sizes_name:
        sizes = b"".join(len(group).to_bytes(4, "little") for group in groups)
        attributes.append((sizes_name, _native.make_attribute("dense_array", _I32, sizes)))
    return [item for group in groups for item in group]


def _flatten(
    op_name: str, noun: str, fields: Sequence[Any], segments: list[int] | None, attributes: Entries
) -> list[Any]:
    if segments is not None and len(segments) != len(fields):
        raise ValueError(
            f'Operation "{op_name}" requires {len(segments)} {noun} segments but was provided {len(fields)}'
        )
    groups = []
    for position, (field, segment) in enumerate(zip(fields, segments or [1] * len(fields), strict=True)):
        if field is None and segment == 1:
            raise ValueError(f'{noun.title()} {position} of operation "{op_name}" was None, but is not optional')
        groups.append(listed(field) if segment == -1 else optional(field))
    return joined(groups, attributes, None if segments is None else f"{noun}SegmentSizes")


def build(
    name: str,
    opRegionSpec: tuple[int, bool],
    operandSegmentSpecObj: list[int] | None = None,
    resultSegmentSpecObj: list[int] | None = None,
    results: Sequence[Any] | None = None,
    operands: Sequence[Any] | None = None,
    attributes: Mapping[str, Attribute] | None = None,
    successors: Sequence[Any] | None = None,
    regions: int | None = None,
    loc: Location | None = None,
    ip: Any = None,
) -> _native.Node:
    """Creates an op of the shape that the `_ODS_` constants of a view describe."""
    least, is_exact = opRegionSpec
    regions = least if regions is None else regions
    if regions < least or is_exact and regions > least:
        bound = "minimum" if regions < least else "maximum"
        raise ValueError(
            f'Operation "{name}" requires a {bound} of {least} regions but was built with regions={regions}'
        )
    named = entries(attributes, name)
    values = _flatten(name, "operand", list(operands or ()), operandSegmentSpecObj, named)
    types = None
    if results is not None or not resolve_location(loc).context._infers_results(name):
        types = _flatten(name, "result", list(results or ()), resultSegmentSpecObj, named)
    return create(name, values, types, named, list(successors or ()), regions, loc, ip)


def select(items: Any, start: int, end: int, arity: str) -> Any:
    """A field that lies between two positions: one item, one or `None`, or a list."""
    if arity == "single":
        return items[start]
    if arity == "optional":
        return items[start] if start < end else None
    return items[start:end]


def list_field(name: str, kind: str, arity: str) -> Any:
    """The property that reads a field of operands, results, regions or successors."""

    def get(op: Any) -> Any:
        return select(getattr(op.operation, f"{kind}s"), *_native.field_range(op, name), arity)

    return property(get)


def adaptor_field(position: int, arities: Sequence[str], has_segments: bool) -> Any:
    """The property that reads the operand field at `position` from an adaptor."""

    def get(adaptor: Any) -> Any:
        if has_segments:
            sizes = list(adaptor.attributes["operandSegmentSizes"])
        else:
            singles = arities.count("single")
            share = (len(adaptor.operands) - singles) // max(len(arities) - singles, 1)
            sizes = [1 if arity == "single" else share for arity in arities]
        return select(adaptor.operands, sum(sizes[:position]), sum(sizes[: position + 1]), arities[position])

    return property(get)


def attribute_field(name: str, is_required: bool = True, is_flag: bool = False) -> Any:
    """The property that reads, sets and deletes an attribute field."""

    def get(op: Any) -> Any:
        attributes = op.attributes if not isinstance(op, Handle) else op.operation.attributes  # type: ignore[attr-defined]
        if is_flag:
            return name in attributes
        return attributes[name] if is_required else attributes.get(name)

    def put(op: Any, value: Any) -> None:
        if is_flag:
            value = _native.make_attribute("unit") if value else None
        if value is None and is_required:
            raise ValueError("'None' not allowed as value for mandatory attributes")
        _native.set_attribute(op, name, value)

    return property(get, put, lambda op: put(op, None))
