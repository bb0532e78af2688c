"""The `arith` dialect, where a constant can be made of a Python number."""

import numbers
from typing import Any

from .. import _native, ir
from . import _arith_ops_gen as _generated
from ._arith_ops_gen import *
from ._arith_ops_gen import _Dialect
from ._ods_common import PointLike, create, get_default_loc_context, wrap_result

_NUMBERS = (int, float)


def _constant_value(ty: Any, value: Any) -> ir.Attribute:
    if isinstance(value, ir.Attribute):
        return value
    if value is None and isinstance(ty, ir.Attribute):
        return ty
    if not isinstance(value, numbers.Real):
        return ir.DenseElementsAttr.get(value, type=ty)
    if ir.ShapedType.isinstance(ty):
        return ir.DenseElementsAttr.get_splat(ty, _constant_value(ir.ShapedType(ty).element_type, value))
    if isinstance(value, numbers.Integral) and not ir.FloatType.isinstance(ty):
        return ir.IntegerAttr.get(ty, int(value))
    return ir.FloatAttr.get(ty, float(value))


def _create_constant(ty: Any, value: Any, loc: ir.Location | None, ip: PointLike, gives_result: bool) -> _native.Node:
    number = _native.make_number(ty, value) if isinstance(value, _NUMBERS) else None
    attributes = [("value", number or _constant_value(ty, value))]
    return create("arith.constant", (), None, attributes, (), 0, loc, ip, gives_result)


@ir.register_operation(_Dialect, replace=True)
class ConstantOp(_generated.ConstantOp):
    """A constant, from an attribute, or from a type and a number or a buffer."""

    def __init__(
        self, result: Any = None, value: Any = None, *, loc: ir.Location | None = None, ip: PointLike = None
    ) -> None:
        self._node = _create_constant(result, value, loc, ip, False)

    @classmethod
    def create_index(cls, value: int, *, loc: ir.Location | None = None, ip: PointLike = None) -> "ConstantOp":
        return cls(ir.IndexType.get(get_default_loc_context(loc)), value, loc=loc, ip=ip)

    @property
    def type(self) -> Any:
        return self.result.type

    @property
    def literal_value(self) -> int | float:
        if not isinstance(self.value, ir.IntegerAttr | ir.BoolAttr | ir.FloatAttr):
            raise ValueError("only integer and float constants have literal values")
        return self.value.value


def constant(result: Any, value: Any = None, *, loc: ir.Location | None = None, ip: PointLike = None) -> ir.OpResult:
    return wrap_result(_create_constant(result, value, loc, ip, True))
