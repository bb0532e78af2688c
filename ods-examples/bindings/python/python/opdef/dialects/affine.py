"""The `affine` dialect, whose loops and branches start with their blocks."""

from collections.abc import Iterator, Sequence
from typing import Any

from .. import ir
from . import _affine_ops_gen as _generated
from ._affine_ops_gen import *
from ._affine_ops_gen import _Dialect
from ._ods_common import PointLike, ValueLike, get_default_loc_context, get_op_results_or_values
from .scf import _add_block, loop_target


def _bound(bound: Any, operands: Any, context: ir.Context) -> tuple[ir.AffineMap, Sequence[Any]]:
    """The map and the operands of a bound that is a number, a value or a map."""
    if isinstance(bound, ir.AffineMap):
        values = get_op_results_or_values(operands or [])
        if len(values) != bound.n_inputs:
            raise ValueError(f"the bound {bound} needs {bound.n_inputs} operands, but has {len(values)}")
        return bound, values
    if operands:
        raise ValueError("only a bound that is an AffineMap has operands")
    if isinstance(bound, ValueLike):
        return ir.AffineMap.get_identity(1, context), [bound]
    return ir.AffineMap.get_constant(bound, context), []


@ir.register_operation(_Dialect, replace=True)
class AffineForOp(_generated.AffineForOp):
    """A counted loop. Its body has no terminator yet."""

    def __init__(
        self,
        lower_bound: Any,
        upper_bound: Any = None,
        step: Any = None,
        iter_args: Any = None,
        *,
        lower_bound_operands: Any = None,
        upper_bound_operands: Any = None,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        if upper_bound is None:
            lower_bound, upper_bound = 0, lower_bound
        context = get_default_loc_context(loc)
        lower = _bound(lower_bound, lower_bound_operands, context)
        upper = _bound(upper_bound, upper_bound_operands, context)
        initial = get_op_results_or_values(iter_args or [])
        types = [value.type for value in initial]
        super().__init__(types, *lower, *upper, 1 if step is None else step, initial, loc=loc, ip=ip)
        _add_block(self.regions[0], [ir.IndexType.get(context), *types])

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> ir.BlockArgument:
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> ir.BlockArgumentList:
        return self.body.arguments[1:]


def for_(start: Any, stop: Any = None, step: Any = None, iter_args: Any = None, **place: Any) -> Iterator[Any]:
    """Like `scf.for_`."""
    loop = AffineForOp(start, stop, step, iter_args, **place)
    with ir.InsertionPoint(loop.body):
        yield loop_target(loop)


@ir.register_operation(_Dialect, replace=True)
class AffineIfOp(_generated.AffineIfOp):
    """A branch on an integer set. Its blocks have no terminators yet."""

    def __init__(
        self,
        cond: ir.IntegerSet,
        results_: Sequence[ir.Type] | None = None,
        *,
        cond_operands: Any = None,
        has_else: bool = False,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        super().__init__(results_ or [], cond, cond_operands, loc=loc, ip=ip)
        for region in self.regions[: 1 + has_else]:
            _add_block(region)

    @property
    def then_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> ir.Block | None:
        return next(iter(self.regions[1].blocks), None)
