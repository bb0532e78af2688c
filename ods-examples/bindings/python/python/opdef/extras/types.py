"""Short names for the builtin types, meant for `from opdef.extras import types as T`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from .. import ir

index = ir.IndexType.get
none = ir.NoneType.get
complex = ir.ComplexType.get
opaque = ir.OpaqueType.get
function = ir.FunctionType.get

i = ir.IntegerType.get_signless
si = ir.IntegerType.get_signed
ui = ir.IntegerType.get_unsigned
bool = partial(i, 1)
i8 = partial(i, 8)
i16 = partial(i, 16)
i32 = partial(i, 32)
i64 = partial(i, 64)
si8 = partial(si, 8)
si16 = partial(si, 16)
si32 = partial(si, 32)
si64 = partial(si, 64)
ui8 = partial(ui, 8)
ui16 = partial(ui, 16)
ui32 = partial(ui, 32)
ui64 = partial(ui, 64)

f16 = ir.F16Type.get
bf16 = ir.BF16Type.get
tf32 = ir.FloatTF32Type.get
f32 = ir.F32Type.get
f64 = ir.F64Type.get
f4E2M1FN = ir.Float4E2M1FNType.get
f6E2M3FN = ir.Float6E2M3FNType.get
f6E3M2FN = ir.Float6E3M2FNType.get
f8E3M4 = ir.Float8E3M4Type.get
f8E4M3 = ir.Float8E4M3Type.get
f8E4M3B11FNUZ = ir.Float8E4M3B11FNUZType.get
f8E4M3FN = ir.Float8E4M3FNType.get
f8E5M2 = ir.Float8E5M2Type.get
f8E8M0FNU = ir.Float8E8M0FNUType.get


def _split(shape: Sequence[Any], element_type: ir.Type | None) -> Any:
    """The sizes and the element type, which may be the last of `shape`."""
    if (element_type is None) != (len(shape) > 0 and isinstance(shape[-1], ir.Type)):
        raise ValueError("give the element type either last or as element_type")
    return (shape, element_type) if element_type else (shape[:-1], shape[-1])


def vector(*shape: Any, element_type: ir.Type | None = None, **scalability: Any) -> ir.VectorType:
    sizes, element = _split(shape, element_type)
    return ir.VectorType.get(sizes, element, **scalability)


def tensor(*shape: Any, element_type: ir.Type | None = None, encoding: str | None = None) -> Any:
    """Without sizes, the tensor is unranked."""
    sizes, element = _split(shape, element_type)
    if not sizes:
        if encoding is not None:
            raise ValueError("UnrankedTensorType does not support encoding.")
        return ir.UnrankedTensorType.get(element)
    return ir.RankedTensorType.get(sizes, element, None if encoding is None else ir.StringAttr.get(encoding))


def memref(
    *shape: Any, element_type: ir.Type | None = None, memory_space: int | None = None, layout: Any = None
) -> Any:
    """Without sizes, the memref is unranked. A `layout` is the strides and the offset."""
    sizes, element = _split(shape, element_type)
    space = None if memory_space is None else ir.Attribute.parse(str(memory_space))
    if not sizes:
        return ir.UnrankedMemRefType.get(element, space)
    return ir.MemRefType.get(sizes, element, layout and ir.StridedLayoutAttr.get(layout[1], layout[0]), space)


def tuple(*elements: ir.Type) -> ir.TupleType:
    return ir.TupleType.get_tuple(elements)
