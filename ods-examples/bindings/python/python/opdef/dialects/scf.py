"""The `scf` dialect, whose loops and branches start with their blocks."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .. import ir
from . import _scf_ops_gen as _generated
from . import arith
from ._ods_common import (
    PointLike,
    ValueLike,
    get_op_result_or_op_results,
    get_op_result_or_value,
    get_op_results_or_values,
    static_and_dynamic,
)
from ._scf_ops_gen import *
from ._scf_ops_gen import _Dialect


def _add_block(region: ir.Region, types: Sequence[ir.Type] = ()) -> ir.Block:
    return region.blocks.append(*types, arg_locs=[region.owner.location] * len(types))


@ir.register_operation(_Dialect, replace=True)
class ForOp(_generated.ForOp):
    """A counted loop. Its body has no terminator yet."""

    def __init__(
        self,
        lower_bound: ValueLike,
        upper_bound: ValueLike,
        step: ValueLike,
        iter_args: Any = None,
        *,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        initial = get_op_results_or_values(iter_args or [])
        types = [value.type for value in initial]
        super().__init__(types, lower_bound, upper_bound, step, initial, loc=loc, ip=ip)
        _add_block(self.regions[0], [get_op_result_or_value(lower_bound).type, *types])

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> ir.BlockArgument:
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> ir.BlockArgumentList:
        return self.body.arguments[1:]


def for_(
    start: Any,
    stop: Any = None,
    step: Any = None,
    iter_args: Any = None,
    *,
    loc: ir.Location | None = None,
    ip: PointLike = None,
) -> Iterator[Any]:
    """`for i in for_(n):` builds the body of a loop over a range.

    With `iter_args`, the target is the variable, what is carried, and the results: one value each, or several.
    """
    bounds = [0, start] if stop is None else [start, stop]
    bounds.append(1 if step is None else step)
    if any(isinstance(bound, float) for bound in bounds):
        raise ValueError("the bounds and the step of a loop must be integers or values")
    lower, upper, step = (
        arith.ConstantOp.create_index(it, loc=loc, ip=ip) if isinstance(it, int) else it for it in bounds
    )
    loop = ForOp(lower, upper, step, iter_args, loc=loc, ip=ip)
    with ir.InsertionPoint(loop.body):
        yield loop_target(loop)


def loop_target(loop: Any) -> Any:
    carried = tuple(loop.inner_iter_args)
    if len(carried) == 1:
        return loop.induction_variable, carried[0], loop.results[0]
    return (loop.induction_variable, carried, loop.results) if carried else loop.induction_variable


@ir.register_operation(_Dialect, replace=True)
class IfOp(_generated.IfOp):
    """A branch. Its blocks have no terminators yet."""

    def __init__(
        self,
        cond: ValueLike,
        results_: Sequence[ir.Type] | None = None,
        *,
        has_else: bool = False,
        hasElse: bool = False,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        super().__init__(results_ or [], cond, loc=loc, ip=ip)
        for region in self.regions[: 2 if has_else or hasElse else 1]:
            _add_block(region)

    @property
    def then_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> ir.Block | None:
        return next(iter(self.regions[1].blocks), None)


@ir.register_operation(_Dialect, replace=True)
class InParallelOp(_generated.InParallelOp):
    def __init__(self, loc: ir.Location | None = None, ip: PointLike = None) -> None:
        super().__init__(loc=loc, ip=ip)
        _add_block(self.regions[0])

    @property
    def block(self) -> ir.Block:
        return self.regions[0].blocks[0]


@ir.register_operation(_Dialect, replace=True)
class ForallOp(_generated.ForallOp):
    """A parallel loop nest. Each bound and step is a number or a value."""

    def __init__(
        self,
        lower_bounds: Sequence[Any],
        upper_bounds: Sequence[Any],
        steps: Sequence[Any],
        shared_outs: Any = None,
        *,
        mapping: Any = None,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        if not len(lower_bounds) == len(upper_bounds) == len(steps):
            raise ValueError("expected as many lower bounds as upper bounds and steps")
        outputs = get_op_results_or_values(shared_outs or [])
        types = [value.type for value in outputs]
        static, dynamic = zip(*map(static_and_dynamic, (lower_bounds, upper_bounds, steps)), strict=True)
        arguments = [types, *dynamic, *static, outputs]
        super().__init__(*arguments, mapping=mapping, loc=loc, ip=ip)
        _add_block(self.regions[0], [*[ir.IndexType.get(self.context)] * len(steps), *types])

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def rank(self) -> int:
        return len(self.staticStep)

    @property
    def induction_variables(self) -> ir.BlockArgumentList:
        return self.body.arguments[: self.rank]

    @property
    def inner_iter_args(self) -> ir.BlockArgumentList:
        return self.body.arguments[self.rank :]

    def terminator(self) -> InParallelOp:
        """The `in_parallel` that ends the body, which is added if there is none."""
        last = next(reversed(self.body.operations), None)
        return last if isinstance(last, InParallelOp) else InParallelOp(self.location, ir.InsertionPoint(self.body))


@ir.register_operation(_Dialect, replace=True)
class IndexSwitchOp(_generated.IndexSwitchOp):
    """A switch. `default_body_builder` gets the op, and `case_body_builder` also the position and the case."""

    def __init__(
        self,
        results: Sequence[ir.Type],
        arg: ValueLike,
        cases: Sequence[int],
        case_body_builder: Callable[["IndexSwitchOp", int, int], object] | None = None,
        default_body_builder: Callable[["IndexSwitchOp"], object] | None = None,
        loc: ir.Location | None = None,
        ip: PointLike = None,
    ) -> None:
        super().__init__(results, arg, cases, len(cases), loc=loc, ip=ip)
        for region in self.regions:
            _add_block(region)
        if default_body_builder:
            with ir.InsertionPoint(self.default_block):
                default_body_builder(self)
        if case_body_builder:
            for position, case in enumerate(cases):
                with ir.InsertionPoint(self.case_block(position)):
                    case_body_builder(self, position, case)

    @property
    def default_region(self) -> ir.Region:
        return self.regions[0]

    @property
    def default_block(self) -> ir.Block:
        return self.default_region.blocks[0]

    @property
    def case_regions(self) -> ir.RegionSequence:
        return self.regions[1:]

    def case_region(self, i: int) -> ir.Region:
        return self.case_regions[i]

    @property
    def case_blocks(self) -> list[ir.Block]:
        return [region.blocks[0] for region in self.case_regions]

    def case_block(self, i: int) -> ir.Block:
        return self.case_region(i).blocks[0]


def index_switch(*arguments: Any, **keywords: Any) -> Any:
    """The results of an `IndexSwitchOp` with these arguments."""
    return get_op_result_or_op_results(IndexSwitchOp(*arguments, **keywords))
