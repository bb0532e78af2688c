"""The `pdl` dialect, with its types."""

from collections.abc import Mapping, Sequence
from typing import Any

from .. import ir
from ..extras.meta import region_op
from . import _pdl_ops_gen as _generated
from ._parametric import DialectType
from ._pdl_ops_gen import *
from ._pdl_ops_gen import _Dialect


class AttributeType(DialectType, kind="!pdl.attribute"):
    """`!pdl.attribute`"""


class OperationType(DialectType, kind="!pdl.operation"):
    """`!pdl.operation`"""


class TypeType(DialectType, kind="!pdl.type"):
    """`!pdl.type`"""


class ValueType(DialectType, kind="!pdl.value"):
    """`!pdl.value`"""


class RangeType(DialectType, kind="!pdl.range"):
    """`!pdl.range<value>`"""

    @property
    def element_type(self) -> Any:
        return self.params[0].value


@ir.register_operation(_Dialect, replace=True)
class AttributeOp(_generated.AttributeOp):
    def __init__(self, valueType: Any = None, value: Any = None, **place: Any) -> None:
        super().__init__(value_type=valueType, value=value, **place)


@ir.register_operation(_Dialect, replace=True)
class OperandOp(_generated.OperandOp):
    def __init__(self, type: Any = None, **place: Any) -> None:
        super().__init__(value_type=type, **place)


@ir.register_operation(_Dialect, replace=True)
class OperandsOp(_generated.OperandsOp):
    def __init__(self, types: Any = None, **place: Any) -> None:
        super().__init__(value_type=types, **place)


@ir.register_operation(_Dialect, replace=True)
class TypeOp(_generated.TypeOp):
    def __init__(self, constantType: Any = None, **place: Any) -> None:
        super().__init__(constantType=constantType, **place)


@ir.register_operation(_Dialect, replace=True)
class TypesOp(_generated.TypesOp):
    def __init__(self, constantTypes: Any = None, **place: Any) -> None:
        super().__init__(constantTypes=constantTypes, **place)


@ir.register_operation(_Dialect, replace=True)
class OperationOp(_generated.OperationOp):
    def __init__(
        self,
        name: Any = None,
        args: Sequence[Any] | None = None,
        attributes: Mapping[str, Any] | None = None,
        types: Sequence[Any] | None = None,
        **place: Any,
    ) -> None:
        named = attributes or {}
        super().__init__(args, named.values(), [*named], types, opName=name, **place)


@ir.register_operation(_Dialect, replace=True)
class ReplaceOp(_generated.ReplaceOp):
    def __init__(self, op: Any, *, with_op: Any = None, with_values: Any = None, **place: Any) -> None:
        super().__init__(op, with_values, new_op=with_op, **place)


@ir.register_operation(_Dialect, replace=True)
class PatternOp(_generated.PatternOp):
    """A pattern, which starts with its block."""

    def __init__(self, benefit: Any, name: Any = None, *, sym_name: Any = None, **keywords: Any) -> None:
        super().__init__(benefit, sym_name=name or sym_name, **keywords)
        self.regions[0].blocks.append()

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]


@ir.register_operation(_Dialect, replace=True)
class RewriteOp(_generated.RewriteOp):
    def __init__(self, root: Any = None, name: Any = None, args: Sequence[Any] | None = None, **place: Any) -> None:
        super().__init__(args, root=root, name=name, **place)

    def add_body(self) -> ir.Block:
        return self.regions[0].blocks.append()

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]


pattern = region_op(PatternOp)
rewrite = region_op(RewriteOp)
