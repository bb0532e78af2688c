#!/usr/bin/env python3
"""Measures how the time of the passes on slots and dataflow grows from a tenth of a large function to all of it.

Each figure is the ratio of the least processor times of the whole tool, so 10 is linear. Exits 1 if one is over 13.
"""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

LIMIT = 13
PASSES = ["mem2reg", "sroa", "sccp", "int-range-optimizations", "remove-dead-values"]
CELL = "memref<i32>"
PAIR = "memref<2xi32>"


def graph(size: int, target: Callable[[int], int]) -> Iterator[str]:
    """A chain of blocks with an argument each and one slot for all. Each also branches back, to its `target`."""
    yield f"%m = memref.alloca() : {CELL}\nmemref.store %one, %m[] : {CELL}\ncf.br ^b0(%one : i32)"
    for i in range(size):
        yield f"^b{i}(%a{i}: i32):\n%l{i} = memref.load %m[] : {CELL}\n%s{i} = arith.addi %a{i}, %one : i32"
        yield f"memref.store %s{i}, %m[] : {CELL}\n%c{i} = arith.cmpi slt, %l{i}, %x : i32"
        yield f"cf.cond_br %c{i}, ^b{i + 1}(%s{i} : i32), ^b{target(i)}(%s{i} : i32)"
    yield f"^b{size}(%r: i32):"


def slots(size: int) -> Iterator[str]:
    """Slots that are all written in one loop."""
    for i in range(size):
        yield f"%m{i} = memref.alloca() : {CELL}\nmemref.store %one, %m{i}[] : {CELL}"
    yield "scf.for %i = %one to %x step %one : i32 {\n%s0 = arith.addi %i, %one : i32"
    for i in range(size):
        yield f"%l{i} = memref.load %m{i}[] : {CELL}\n%s{i + 1} = arith.addi %s{i}, %l{i} : i32"
        yield f"memref.store %s{i + 1}, %m{i}[] : {CELL}"
    yield f"}}\n%r = memref.load %m{size - 1}[] : {CELL}"


def diamonds(size: int) -> Iterator[str]:
    """Slots that live from the entry to a conditional store of their own."""
    for i in range(size):
        yield f"%m{i} = memref.alloca() : {CELL}\nmemref.store %one, %m{i}[] : {CELL}"
    yield "%s0 = arith.addi %x, %one : i32"
    for i in range(size):
        yield f"cf.cond_br %p, ^t{i}, ^j{i}\n^t{i}:\nmemref.store %s{i}, %m{i}[] : {CELL}\ncf.br ^j{i}"
        yield f"^j{i}:\n%s{i + 1} = memref.load %m{i}[] : {CELL}"
    yield f"%r = arith.addi %s{size}, %one : i32"


def pairs(size: int) -> Iterator[str]:
    """Slots with two parts each."""
    yield "%i0 = arith.constant 0 : index\n%i1 = arith.constant 1 : index\n%s0 = arith.addi %x, %one : i32"
    for i in range(size):
        yield f"%m{i} = memref.alloca() : {PAIR}\nmemref.store %s{i}, %m{i}[%i0] : {PAIR}"
        yield f"memref.store %one, %m{i}[%i1] : {PAIR}\n%s{i + 1} = memref.load %m{i}[%i0] : {PAIR}"
    yield f"%r = arith.addi %s{size}, %one : i32"


def shifts(size: int) -> Iterator[str]:
    """A loop that moves each of its values one place along, so that a fact needs one trip for each."""
    types = ", ".join(["i32"] * size)
    yield f"cf.br ^loop({', '.join(['%one'] * size)} : {types})"
    yield f"^loop({', '.join(f'%a{i}: i32' for i in range(size))}):"
    yield f"cf.cond_br %p, ^loop(%x, {', '.join(f'%a{i}' for i in range(size - 1))} : {types}), ^exit"
    yield f"^exit:\n%r = arith.addi %a{size - 1}, %one : i32"


INPUTS: dict[str, Callable[[int], Iterator[str]]] = {
    "self-loops": lambda size: graph(size, lambda i: i),
    "overlapping": lambda size: graph(size, lambda i: max(0, i - 7)),
    "one-header": lambda size: graph(size, lambda _: 0),
    "random": lambda size: graph(size, lambda i: random.randint(0, i)),
    "slots": slots,
    "diamonds": diamonds,
    "pairs": pairs,
    "shifts": shifts,
}


def seconds(tool: str, name: str, source: Path) -> float:
    child = os.posix_spawnp(tool, [tool, f"-{name}", str(source), "-o", os.devnull], os.environ)
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit(f"-{name} failed on {source.name}")
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", default=list(INPUTS), help=" ".join(INPUTS))
    parser.add_argument("--tool", default="target/release/opdef-opt")
    parser.add_argument("--size", type=int, default=50_000, help="blocks or slots")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    random.seed(0)
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for kind in options.inputs:
            sources = {size: Path(folder, f"{kind}-{size}") for size in (options.size // 10, options.size)}
            for size, source in sources.items():
                head = "func.func @f(%x: i32, %p: i1) -> i32 {\n%one = arith.constant 1 : i32"
                source.write_text("\n".join([head, *INPUTS[kind](size), "return %r : i32\n}"]))
            print(f"{kind:12}", end="")
            for name in PASSES:
                small, large = (min(seconds(options.tool, name, it) for _ in range(options.runs)) for it in sources.values())
                worst = max(worst, large / small)
                print(f"  {name} {large / small:.1f} ({large:.2f} s)", end="", flush=True)
            print()
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
