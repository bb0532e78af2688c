"""The `tensor` dialect."""

from collections.abc import Sequence
from typing import Any

from .. import ir
from ..extras.meta import region_op
from . import _tensor_ops_gen as _generated
from ._ods_common import PointLike, static_and_dynamic
from ._tensor_ops_gen import *
from ._tensor_ops_gen import _Dialect


@ir.register_operation(_Dialect, replace=True)
class EmptyOp(_generated.EmptyOp):
    """A tensor with no contents. Each size is a number or a value."""

    def __init__(
        self,
        sizes: Sequence[Any],
        element_type: ir.Type,
        *,
        encoding: ir.Attribute | None = None,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        shape, dynamic_sizes = static_and_dynamic(sizes)
        super().__init__(ir.RankedTensorType.get(shape, element_type, encoding), dynamic_sizes, loc=loc, ip=ip)


def empty(sizes: Sequence[Any], element_type: ir.Type, **keywords: Any) -> ir.OpResult:
    return EmptyOp(sizes, element_type, **keywords).result


generate = region_op(GenerateOp, terminator=lambda values: YieldOp(values[0]))
