"""Reading, editing and printing ops."""

import io
import pickle

import pytest
from opdef import ir
from opdef.dialects import arith, cf, func
from opdef.extras import types as T

SOURCE = """
func.func @f(%a: i32) -> i32 {
  %sum = arith.addi %a, %a : i32
  cf.br ^end(%sum : i32)
^end(%b: i32):
  %c = call @f(%b) : (i32) -> i32
  return %c : i32
}"""


def test_lists_and_uses() -> None:
    function = ir.Module.parse(SOURCE).body.operations[-1]
    entry, end = function.body.blocks
    add, branch = entry
    assert isinstance(branch, cf.BranchOp) and branch.dest == end
    assert (list(end.predecessors), list(entry.successors)) == ([entry], [end])
    assert sorted(use.operand_number for use in function.arguments[0].uses) == [0, 1]
    assert add.operands[::-1][:1].types == [T.i32()]
    assert add.result.get_name() == end.arguments[0].get_name(ir.AsmState(function)).replace("1", "0")
    assert {add, add.operation} == {entry.operations[0]}


def test_structural_matching() -> None:
    match ir.Module.parse(SOURCE).body.operations:
        case [func.FuncOp(attributes={"sym_name": ir.StringAttr(value=name)}, body=ir.Region(blocks=[_, end]))]:
            assert (name, len(end.arguments)) == ("f", 1)
        case _:
            pytest.fail("no match")


def test_a_loop_may_erase_ops() -> None:
    module = ir.Module.parse('"a.a"() : () -> () "a.b"() : () -> () "a.c"() : () -> ()')
    seen = []
    for op in module.body:
        seen.append(op.name)
        module.body.operations[1 if op.name == "a.a" else -1].erase()
    assert (seen, [op.name for op in module.body]) == (["a.a", "a.c"], ["a.a"])


def test_walks() -> None:
    module = ir.Module.parse(SOURCE)

    def names(answer: ir.WalkResult, at: str, order: ir.WalkOrder) -> str:
        seen = []

        def visit(op: ir.Operation) -> ir.WalkResult:
            seen.append(op.name.partition(".")[2])
            return answer if op.name == at else ir.WalkResult.ADVANCE

        module.operation.walk(visit, order)
        return " ".join(seen)

    assert names(ir.WalkResult.SKIP, "func.func", ir.WalkOrder.PRE_ORDER) == "module func"
    assert names(ir.WalkResult.SKIP, "func.func", ir.WalkOrder.POST_ORDER) == "addi br call return func module"
    assert names(ir.WalkResult.INTERRUPT, "cf.br", ir.WalkOrder.POST_ORDER) == "addi br"
    [call] = ir.get_ops_of_type(module, func.CallOp)
    assert ir.get_parent_of_type(call, func.FuncOp) == module.body.operations[0]


def test_symbol_tables() -> None:
    module, other = ir.Module.parse(SOURCE), ir.Module.parse(SOURCE)
    table = ir.SymbolTable(module.operation)
    moved = other.body.operations[0]
    assert table.insert(moved).value == "f_0" and table["f_0"] == moved
    ir.SymbolTable.replace_all_symbol_uses("f", "f_0", moved)
    assert "call @f_0" in str(moved) and "call @f(" in str(table["f"])
    first = moved.clone(ir.InsertionPoint.at_block_begin(module.body))
    assert table.insert(first).value == "f_0_0"
    del table["f"]
    assert "f" not in table


def test_printing() -> None:
    op = ir.Operation.parse("%0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>", source_name="a.mlir")
    assert "dense_resource<__elided__>" in op.get_asm(large_elements_limit=2)
    out = io.BytesIO()
    op.print(file=out, binary=True, print_generic_op_form=True, enable_debug_info=True, use_local_scope=True)
    assert out.getvalue().startswith(b'%0 = "arith.constant"()') and b'"a.mlir":1:6' in out.getvalue()


def test_errors_carry_diagnostics() -> None:
    module = ir.Module.parse(SOURCE)
    add = module.body.operations[0].entry_block.operations[0]
    add.result.set_type(T.f32())
    with pytest.raises(ir.MLIRError) as caught:
        module.operation.verify()
    [diagnostic] = caught.value.error_diagnostics
    assert (diagnostic.severity, diagnostic.location) == (ir.DiagnosticSeverity.ERROR, add.location)
    assert diagnostic.notes[0].message.startswith('see current operation: %0 = "arith.addi"')
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_handlers(context: ir.Context, capsys: pytest.CaptureFixture[str]) -> None:
    seen: list[ir.Diagnostic] = []
    with context.attach_diagnostic_handler(seen.append):
        ir.Location.name("here").emit_error("passed on")
    assert ([str(each) for each in seen], capsys.readouterr().err) == (["passed on"], 'error: "here": passed on\n')


def test_casters(run_script) -> None:  # type: ignore[no-untyped-def]
    printed = run_script("""
        from opdef import ir
        from opdef.dialects import arith

        @ir.register_value_caster(ir.IndexType.static_typeid)
        class Index(ir.Value):
            def __add__(self, other):
                return arith.addi(self, other)

        with ir.Context(), ir.Location.unknown(), ir.InsertionPoint(ir.Module.create().body):
            one = arith.constant(ir.IndexType.get(), 1)
            print(type(one + one).__name__, (one + one).owner.name)
    """)
    assert printed == "Index arith.addi\n"


def test_misuse_is_refused() -> None:
    module = ir.Module.parse(SOURCE)
    function = module.body.operations[0]
    add = function.entry_block.operations[0]
    with pytest.raises(RuntimeError, match="while it has uses"):
        add.erase()
    with pytest.raises(ValueError, match="into itself"):
        function.move_before(add)
    with pytest.raises(IndexError, match="already has a terminator"):
        arith.AddIOp(add, add, ip=ir.InsertionPoint(function.entry_block))
    with ir.Context(), ir.Location.unknown(), pytest.raises(ValueError, match="different context"):
        arith.AddIOp(add, add)
    assert module.operation.verify()


def test_bytecode_reads_back() -> None:
    module = ir.Module.parse(SOURCE)
    stream = io.BytesIO()
    module.operation.write_bytecode(stream)
    assert stream.getvalue().startswith(b"ML\xefR")
    assert str(ir.Module.parse(stream.getvalue())) == str(module)
    with pytest.raises(ValueError, match="version 1"):
        module.operation.write_bytecode(stream, desired_version=1)
    with pytest.raises(ir.MLIRError):
        ir.Module.parse(stream.getvalue()[:20])
