"""The `memref` dialect."""

from collections.abc import Sequence
from typing import Any

from .. import ir
from . import _memref_ops_gen as _generated
from . import arith
from ._memref_ops_gen import *
from ._memref_ops_gen import _Dialect as _Dialect
from ._ods_common import PointLike, ValueLike, get_op_result_or_value, static_and_dynamic

_DYNAMIC = ir.ShapedType.get_dynamic_size()


def _folded(entry: Any) -> Any:
    """The number of an `arith.constant`, or else the entry as it is."""
    if not isinstance(entry, ValueLike):
        return entry
    owner = get_op_result_or_value(entry).owner
    return owner.literal_value if isinstance(owner, arith.ConstantOp) else entry


def _product(lhs: int, rhs: int) -> int:
    if 0 in (lhs, rhs):
        return 0
    return _DYNAMIC if _DYNAMIC in (lhs, rhs) else lhs * rhs


def _view_type(source: ir.MemRefType, offsets: list[int], sizes: list[int], steps: list[int]) -> ir.MemRefType:
    strides, start = source.get_strides_and_offset()
    terms = [start, *(_product(*pair) for pair in zip(offsets, strides, strict=True))]
    offset = _DYNAMIC if _DYNAMIC in terms else sum(terms)
    strides = [_product(*pair) for pair in zip(steps, strides, strict=True)]
    plain = ir.MemRefType.get(sizes, source.element_type, memory_space=source.memory_space)
    if plain.has_static_shape and plain.get_strides_and_offset() == (strides, offset):
        return plain
    layout = ir.StridedLayoutAttr.get(offset, strides, source.context)
    return ir.MemRefType.get(sizes, source.element_type, layout, source.memory_space)


def subview(
    source: ValueLike,
    offsets: Sequence[Any],
    sizes: Sequence[Any],
    strides: Sequence[Any],
    *,
    result_type: ir.MemRefType | None = None,
    loc: ir.Location | None = None,
    ip: PointLike = None,
) -> ir.OpResult:
    """A view of a memref. Each offset, size and stride is a number or a value."""
    lists = ([_folded(entry) for entry in entries] for entries in (offsets, sizes, strides))
    static, dynamic = zip(*map(static_and_dynamic, lists), strict=True)
    ty = result_type or _view_type(get_op_result_or_value(source).type, *static)
    arguments: list[Any] = [ty, source, *dynamic, *static]
    return _generated.subview(*arguments, loc=loc, ip=ip)
