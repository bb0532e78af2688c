"""Builds, walks and optimises 100,000 ops with opdef, `jaxlib.mlir` and xDSL, and prints the times.

Needs `pip install jax xdsl`. A time is the best of five runs, or of one for xDSL.
Each library runs in a process of its own. Give names to run only those.
"""

import gc
import importlib
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

FUNCTIONS = 100
# Each step is a constant, two equal sums and a product.
STEPS = 250
RUNS = 5

Stages = tuple[Callable[[], Any], Callable[[Any], int], Callable[[Any], None]]


def with_bindings(package: str, scopes: ExitStack) -> Stages:
    ir, passmanager, arith, func = (
        importlib.import_module(f"{package}.{name}")
        for name in ("ir", "passmanager", "dialects.arith", "dialects.func")
    )
    context = ir.Context() if package == "opdef" else importlib.import_module("jax.interpreters.mlir").make_ir_context()
    context.enable_multithreading(True)
    scopes.enter_context(ir.Location.unknown(context))

    def build() -> Any:
        module, i64 = ir.Module.create(), ir.IntegerType.get_signless(64)
        for number in range(FUNCTIONS):
            function = func.FuncOp(f"f{number}", ([i64], [i64]), ip=ir.InsertionPoint(module.body))
            with ir.InsertionPoint(function.add_entry_block()):
                value = function.arguments[0]
                for step in range(STEPS):
                    constant = arith.constant(i64, step % 16)
                    value = arith.muli(arith.addi(value, constant), arith.addi(value, constant))
                func.ReturnOp([value])
        return module

    def walk(module: Any) -> int:
        names, advance = [], ir.WalkResult.ADVANCE

        def visit(op: Any) -> Any:
            names.append(op.name)
            return advance

        module.operation.walk(visit)
        return len(names)

    def optimise(module: Any) -> None:
        passmanager.PassManager.parse("builtin.module(func.func(cse,canonicalize))").run(module.operation)

    return build, walk, optimise


def with_xdsl() -> Stages:
    arith, builtin, func = (importlib.import_module(f"xdsl.dialects.{name}") for name in ("arith", "builtin", "func"))
    cse = importlib.import_module("xdsl.transforms.common_subexpression_elimination").CommonSubexpressionElimination()
    canonicalize = importlib.import_module("xdsl.transforms.canonicalize").CanonicalizePass()
    context = importlib.import_module("xdsl.context").Context()
    for dialect in arith.Arith, builtin.Builtin, func.Func:
        context.load_dialect(dialect)

    def build() -> Any:
        functions = [func.FuncOp(f"f{number}", ([builtin.i64], [builtin.i64])) for number in range(FUNCTIONS)]
        for function in functions:
            value = function.args[0]
            for step in range(STEPS):
                constant = arith.ConstantOp(builtin.IntegerAttr(step % 16, builtin.i64))
                sums = arith.AddiOp(value, constant), arith.AddiOp(value, constant)
                value = arith.MuliOp(*sums)
                function.body.block.add_ops([constant, *sums, value])
            function.body.block.add_op(func.ReturnOp(value))
        return builtin.ModuleOp(functions)

    def optimise(module: Any) -> None:
        cse.apply(context, module)
        canonicalize.apply(context, module)

    return build, lambda module: len([op.name for op in module.walk()]), optimise


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    gc.collect()
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def measure(library: str, scopes: ExitStack) -> None:
    build, walk, optimise = with_xdsl() if library == "xdsl" else with_bindings(library, scopes)
    runs = []
    for _ in range(1 if library == "xdsl" else RUNS):
        building, module = timed(build)
        walking, before = timed(walk, module)
        optimising, _ = timed(optimise, module)
        runs.append((building, walking, optimising))
    times = " | ".join(f"{1000 * min(stage):,.0f} ms" for stage in zip(*runs, strict=True))
    print(f"| {library} | {times} | {before:,} to {walk(module):,} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 2:
        with ExitStack() as stack:
            measure(sys.argv[1], stack)
    else:
        print("| | Build | Walk | Optimise | Ops |\n|---|---|---|---|---|", flush=True)
        for name in sys.argv[1:] or ["opdef", "jaxlib.mlir", "xdsl"]:
            subprocess.run([sys.executable, __file__, name], check=True)
