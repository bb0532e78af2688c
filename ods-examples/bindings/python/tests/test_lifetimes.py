"""Handles follow their ops, erased ones raise, and memory comes back."""

import contextlib
import gc
import random
import sys
from collections.abc import Callable
from typing import Any

import pytest
from opdef import ir
from opdef.dialects import arith, cf, func
from opdef.extras import types as T
from opdef.passmanager import PassManager

SOURCE = """
func.func @f(%a: i32, %n: index) -> i32 {
  %sum = arith.addi %a, %a : i32
  %dead = arith.muli %sum, %sum : i32
  %last = scf.for %i = %n to %n step %n iter_args(%x = %sum) -> i32 {
    %y = arith.subi %x, %a : i32
    scf.yield %y : i32
  }
  return %last : i32
}"""


def test_handles_follow_a_function_to_another_module() -> None:
    module, other = ir.Module.parse(SOURCE), ir.Module.create()
    function = module.body.operations[0]
    add = function.entry_block.operations[0]
    kept = {add: "op", add.result: "value", function.body: "region", function.entry_block: "block"}
    other.body.append(function)
    del module, other
    gc.collect()
    again = function.parent.regions[0].blocks[0].operations[0].entry_block
    assert [kept[each] for each in (again.operations[0], add.result, again.region, again)] == list(kept.values())
    assert function.parent.verify()


def test_detached_ops_keep_their_operands_and_successors() -> None:
    function = func.FuncOp("f", ([T.i32()], [T.i32()]))
    entry = function.add_entry_block()
    end = entry.create_after(T.i32())
    one = arith.ConstantOp(T.i32(), 1)
    add = arith.AddIOp(one, entry.arguments[0])
    branch = cf.BranchOp([add], end)
    assert (add.lhs, [use.owner for use in one.result.uses], branch.dest) == (one.result, [add], end)
    for op in branch, add, one:
        ir.InsertionPoint.at_block_begin(entry).insert(op)
    func.ReturnOp(end.arguments, ip=ir.InsertionPoint(end))
    add.detach_from_parent().move_before(branch)
    assert function.verify() and "arith.addi %c1_i32, %arg0" in str(function)


def test_a_detached_op_keeps_its_operands_alive() -> None:
    dead = ir.Module.parse(SOURCE).body.operations[0].entry_block.operations[1].detach_from_parent()
    total = arith.AddIOp(dead, arith.constant(T.i32(), 1))
    del dead
    assert (total.rhs.owner.literal_value, total.lhs.owner.lhs.owner.name) == (1, "arith.addi")
    # Dropping this chain must not overflow the stack.
    for _ in range(20_000):
        total = arith.AddIOp(total, total)


def test_outlining() -> None:
    module = ir.Module.parse(SOURCE)
    old = module.body.operations[0]
    new = func.FuncOp("g", old.type, ip=ir.InsertionPoint(module.body))
    entry = new.add_entry_block()
    for op in old.entry_block:
        entry.append(op)
    for before, after in zip(old.arguments, new.arguments, strict=True):
        before.replace_all_uses_with(after)
    old.erase()
    assert str(module) == str(ir.Module.parse(SOURCE.replace("@f", "@g")))
    third = func.FuncOp("h", new.type, ip=ir.InsertionPoint(module.body))
    entry.append_to(third.body)
    new.erase()
    assert str(module) == str(ir.Module.parse(SOURCE.replace("@f", "@h"))) and entry.owner == third


@pytest.mark.parametrize("erase", ["function", "module", "pass"])
def test_erased_parts_raise(erase: str) -> None:
    module = ir.Module.parse(SOURCE)
    function = module.body.operations[0]
    dead = function.entry_block.operations[1]
    value, operands, attributes = dead.result, dead.operands, dead.attributes
    if erase == "pass":
        PassManager.parse("builtin.module(canonicalize)").run(module.operation)
    else:
        (function if erase == "function" else module.operation).erase()
    uses: list[Callable[[], object]] = [
        dead.erase,
        dead.clone,
        dead.verify,
        dead.__str__,
        lambda: value.type,
        lambda: operands[0],
        attributes.keys,
    ]
    for use in [*uses, lambda: arith.AddIOp(value, value)]:
        with pytest.raises(RuntimeError, match="has been invalidated"):
            use()


def test_a_context_goes_with_its_last_handle() -> None:
    gc.collect()
    count = ir.Context._get_live_count()
    with ir.Context():
        value = ir.Module.parse(SOURCE).body.operations[0].arguments[0]
    assert (str(value.type), ir.Context._get_live_count()) == ("i32", count + 1)
    del value
    assert ir.Context._get_live_count() == count


@pytest.mark.skipif(sys.platform != "linux", reason="reads the resident size from /proc")
def test_memory_comes_back(run_script: Callable[[str], str]) -> None:
    printed = run_script("""
        import numpy
        from opdef import ir
        from opdef.dialects import arith

        def megabytes():
            return int(open("/proc/self/statm").read().split()[1]) >> 8

        with ir.Context(), ir.Location.unknown():
            for turn in range(30):
                start = megabytes() if turn <= 5 else start
                weights = ir.DenseElementsAttr.get(numpy.arange(turn, turn + 500_000))
                constant = arith.ConstantOp(weights)
                if turn % 2:
                    ir.Module.create().body.append(constant)
            print(megabytes() - start)
    """)
    assert int(printed) < 40, "25 constants of 4 MB were dropped"


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_raise_only_ordinary_exceptions(seed: int) -> None:
    choose = random.Random(seed).choice
    ops: list[Any] = [op for _ in range(2) for op in ir.get_ops_of_type(ir.Module.parse(SOURCE))]
    edits: list[Callable[[Any, Any], object]] = [
        lambda op, other: op.move_before(other),
        lambda op, other: op.move_after(other),
        lambda op, other: ops.append(op.clone(choose([False, ir.InsertionPoint(other)]))),
        lambda op, other: op.detach_from_parent(),
        lambda op, other: op.erase(),
        lambda op, other: op.operands.__setitem__(0, other.result),
        lambda op, other: op.result.replace_all_uses_with(other.result),
        lambda op, other: op.regions[0].blocks[0].append_to(other.regions[0]),
        lambda op, other: op.regions[0].blocks[0].erase_argument(0),
        lambda op, other: [str(op), *map(str, op.operands)],
        lambda op, other: PassManager.parse("any(canonicalize,cse)").run(op),
    ]
    for _ in range(300):
        try:
            choose(edits)(choose(ops), choose(ops))
        except RuntimeError as error:
            assert any(reason in str(error) for reason in ("invalidated", "has uses", "still uses", "still refers"))
        except (ValueError, IndexError, ir.MLIRError):
            pass
    for op in ops:
        with contextlib.suppress(RuntimeError):
            assert op.parent is None or op in op.operation.block.operations
