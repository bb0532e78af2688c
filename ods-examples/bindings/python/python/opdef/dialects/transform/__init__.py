"""The `transform` dialect, with its types, and the interface of the ops that a script can run."""

from collections.abc import Sequence
from typing import Any

from ... import ir
from .. import _transform_ops_gen as _generated
from .._parametric import DialectType
from .._transform_ops_gen import *
from .._transform_ops_gen import _Dialect
from ._interface import *


class AnyOpType(DialectType, kind="!transform.any_op"):
    """`!transform.any_op`"""


class AnyValueType(DialectType, kind="!transform.any_value"):
    """`!transform.any_value`"""


class AnyParamType(DialectType, kind="!transform.any_param"):
    """`!transform.any_param`"""


class OperationType(DialectType, kind="!transform.op"):
    """`!transform.op<"name">`"""

    @property
    def operation_name(self) -> str:
        return self.params[0].value


class ParamType(DialectType, kind="!transform.param"):
    """`!transform.param<i64>`"""

    @property
    def type(self) -> Any:
        return self.params[0].value


class _Sequence(ir.OpView):
    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def bodyTarget(self) -> ir.BlockArgument:
        return self.body.arguments[0]

    @property
    def bodyExtraArgs(self) -> ir.BlockArgumentList:
        return self.body.arguments[1:]


@ir.register_operation(_Dialect, replace=True)
class NamedSequenceOp(_Sequence, _generated.NamedSequenceOp):  # type: ignore[misc]
    """A named sequence, which starts with its block."""

    def __init__(
        self, sym_name: Any, input_types: Sequence[ir.Type], result_types: Sequence[ir.Type], **keywords: Any
    ) -> None:
        _generated.NamedSequenceOp.__init__(self, sym_name, ir.FunctionType.get(input_types, result_types), **keywords)
        self.regions[0].blocks.append(*input_types)


@ir.register_operation(_Dialect, replace=True)
class SequenceOp(_Sequence, _generated.SequenceOp):  # type: ignore[misc]
    """A sequence, which starts with its block. `target` and each of `extra_bindings` is a handle or just a type."""

    def __init__(
        self,
        failure_propagation_mode: Any,
        results: Sequence[ir.Type],
        target: Any,
        extra_bindings: Sequence[Any] = (),
        **place: Any,
    ) -> None:
        handles = [getattr(each, "result", each) for each in (target, *extra_bindings)]
        root, *extras = (None if isinstance(each, ir.Type) else each for each in handles)
        _generated.SequenceOp.__init__(
            self, results, failure_propagation_mode, filter(None, extras), root=root, **place
        )
        self.regions[0].blocks.append(*(each if isinstance(each, ir.Type) else each.type for each in handles))


@ir.register_operation(_Dialect, replace=True)
class YieldOp(_generated.YieldOp):
    def __init__(self, operands: Any = None, **place: Any) -> None:
        super().__init__(operands, **place)
