"""Decorators that fill the region of an op from a function."""

import inspect
from collections.abc import Callable
from typing import Any

from .. import ir


def op_region_builder(
    op: Any, op_region: ir.Region, terminator: Callable[..., Any] | None = None
) -> Callable[..., Any]:
    """Runs the decorated function in the region's block, whose argument types are the function's annotations."""

    def fill(body: Callable[..., Any]) -> Any:
        if not op_region.blocks:
            types = [parameter.annotation for parameter in inspect.signature(body).parameters.values()]
            if not all(isinstance(ty, ir.Type) for ty in types):
                raise ValueError(f"each parameter of {body.__name__} needs a Type as its annotation")
            op_region.blocks.append(*types)
        block = op_region.blocks[0]
        with ir.InsertionPoint(block):
            returned = body(*block.arguments)
            if terminator is not None:
                terminator(
                    list(returned) if isinstance(returned, list | tuple) else [] if returned is None else [returned]
                )
        results = op.operation.results
        return results[0] if len(results) == 1 else results or op

    return fill


def region_op(op_constructor: Callable[..., Any], terminator: Callable[..., Any] | None = None) -> Callable[..., Any]:
    """Makes a decorator of an op with one region. It takes the op's arguments, or is used bare."""

    def decorator(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) == 1 and not keywords and inspect.isfunction(arguments[0]):
            return decorator()(arguments[0])
        op = op_constructor(*arguments, **keywords)
        return op_region_builder(op, op.regions[0], terminator)

    return decorator
