"""The `func` dialect, where a function can be made of a Python function."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from .. import ir
from . import _func_ops_gen as _generated
from ._func_ops_gen import *
from ._func_ops_gen import _Dialect
from ._function_like import FunctionLike
from ._ods_common import PointLike, get_default_loc_context, get_op_result_or_value


@ir.register_operation(_Dialect, replace=True)
class ConstantOp(_generated.ConstantOp):
    @property
    def type(self) -> Any:
        return self.result.type


@ir.register_operation(_Dialect, replace=True)
class FuncOp(FunctionLike, _generated.FuncOp):
    """A function. It has no body until `add_entry_block`, or unless `body_builder` fills one."""

    def __init__(
        self,
        name: str,
        type: ir.Type | tuple[Sequence[ir.Type], Sequence[ir.Type]],
        *,
        visibility: str | None = None,
        body_builder: Callable[["FuncOp"], object] | None = None,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        if isinstance(type, tuple):
            type = ir.FunctionType.get(*type, context=get_default_loc_context(loc))
        _generated.FuncOp.__init__(self, name, type, sym_visibility=visibility, loc=loc, ip=ip)
        if body_builder:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @classmethod
    def from_py_func(
        cls, *inputs: ir.Type, results: Sequence[ir.Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], Any]:
        """Runs the decorated function once to build the body, and replaces it with one that builds a call.

        Without `results`, the op returns what the function does. A parameter `func_op` gets the op.
        """

        def decorate(body: Callable[..., Any]) -> Any:
            parameters = inspect.signature(body).parameters
            wants_op = "func_op" in parameters or any(each.kind is each.VAR_KEYWORD for each in parameters.values())
            op = cls(name or body.__name__, (inputs, results or []))
            with ir.InsertionPoint(op.add_entry_block()):
                returned = body(*op.arguments, **({"func_op": op} if wants_op else {}))
                if results is None:
                    values = _returned_values(returned)
                    ReturnOp(values)
                    op.function_type = ir.TypeAttr.get(ir.FunctionType.get(inputs, [value.type for value in values]))
                elif returned is not None:
                    raise ValueError("a function with explicit `results` builds its own return, and returns None")

            @functools.wraps(body)
            def call(*arguments: Any) -> Any:
                values = CallOp(op, list(arguments)).results
                return values[0] if len(values) == 1 else values or None

            call.func_op = op  # type: ignore[attr-defined]
            return call

        return decorate


def _returned_values(returned: Any) -> list[ir.Value]:
    if returned is None:
        return []
    if isinstance(returned, ir.Operation | ir.OpView):
        return list(returned.operation.results)
    return [returned] if isinstance(returned, ir.Value) else [get_op_result_or_value(each) for each in returned]


func = FuncOp.from_py_func


@ir.register_operation(_Dialect, replace=True)
class CallOp(_generated.CallOp):
    """`CallOp(function, arguments)`, or `CallOp(result_types, name, arguments)`."""

    def __init__(
        self,
        calleeOrResults: FuncOp | Sequence[ir.Type],
        argumentsOrCallee: Any,
        arguments: Sequence[Any] | None = None,
        *,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        if not isinstance(calleeOrResults, FuncOp):
            if not isinstance(argumentsOrCallee, str | ir.Attribute):
                raise ValueError("after the result types, expected the name of the callee")
            super().__init__(calleeOrResults, argumentsOrCallee, arguments, loc=loc, ip=ip)
        elif arguments is None:
            super().__init__(
                calleeOrResults.type.results, calleeOrResults.name.value, argumentsOrCallee, loc=loc, ip=ip
            )
        else:
            raise ValueError("after a function, expected only the list of its arguments")
