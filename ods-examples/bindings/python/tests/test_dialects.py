"""The generated modules, and the conveniences on them."""

import importlib
from pathlib import Path

import pytest
from opdef import _native, dialects, ir, stubs
from opdef.dialects import affine, arith, builtin, cf, func, index, irdl, llvm, memref, scf, tensor
from opdef.extras import types as T


@pytest.mark.parametrize("dialect", _native.dialects())
def test_every_op_has_a_class_of_its_own(dialect: str) -> None:
    module = importlib.import_module(f"opdef.dialects.{dialect}")
    named = {
        cls.OPERATION_NAME
        for cls in vars(module).values()
        if isinstance(cls, type) and hasattr(cls, "build_generic") and hasattr(cls, "OPERATION_NAME")
    }
    assert named >= {op["name"] for op in _native.describe_dialect(dialect)[1]}


def test_stubs_are_current(tmp_path: Path) -> None:
    stubs.write_stubs(tmp_path)
    shipped, current = (
        {path.name: path.read_text() for path in folder.glob("*.pyi")}
        for folder in (Path(dialects.__path__[0]), tmp_path)
    )
    assert shipped == current, "run `python -m opdef.stubs python/opdef/dialects`"


def test_plain_values_become_attributes() -> None:
    @builtin.module(sym_name="plain")
    def module() -> None:
        memref.global_("table", T.memref(2, T.f32()), sym_visibility="private", constant=True, alignment=8)

        @func.func(T.i32(), T.f32())
        def f(n: ir.Value, x: ir.Value) -> ir.Value:
            arith.addi(n, n, overflow_flags=arith.IntegerOverflowFlags.nsw | arith.IntegerOverflowFlags.nuw)
            arith.MulFOp(x, x, fastmath=arith.FastMathFlags.fast)
            llvm.add(n, n, 0)
            memref.get_global(T.memref(2, T.f32()), "table")
            index.cmp("ult", index.constant(1), index.sizeof())
            cf.assert_(arith.cmpi(arith.CmpIPredicate.sle, n, n), "holds")
            return arith.constant(T.tensor(2, T.f32()), 1)

    assert module.verify()
    for expected in ["constant @table", "overflow<nsw, nuw>", "fastmath<fast>", "cmp ult", "cmpi sle", "dense<1.0"]:
        assert expected in str(module)


def test_structured_control_flow() -> None:
    @builtin.module
    def module() -> None:
        @func.func(T.memref(4, T.f32()), T.bool())
        def f(buffer: ir.Value, flag: ir.Value) -> ir.Value:
            for i, total, result in scf.for_(4, iter_args=[arith.constant(T.f32(), 0.0)]):  # noqa: B007
                scf.yield_([arith.addf(total, memref.load(buffer, [i]))])
            branch = scf.IfOp(flag, [T.f32()], has_else=True)
            for block in branch.then_block, branch.else_block:
                scf.YieldOp([result], ip=ir.InsertionPoint(block))
            for j in affine.for_(4):
                affine.store(branch, buffer, ir.AffineMap.get_identity(1), [j])
                affine.yield_([])
            size = arith.ConstantOp.create_index(2)
            scf.ForallOp([0], [size], [1], [tensor.empty([size, 3], T.f32())]).terminator()
            scf.index_switch([], size, [1, 5], lambda *_: scf.yield_([]), lambda _: scf.yield_([]))
            return branch.result

        func.FuncOp("g", f.func_op.type, body_builder=lambda op: func.return_([f(*op.arguments)]))

    assert module.verify()
    assert [op.name.value for op in module.body] == ["f", "g"]


def test_fields_can_be_read_and_set() -> None:
    size = arith.constant(T.index(), 2)
    alloc = memref.AllocOp(T.memref(ir.ShapedType.get_dynamic_size(), T.f32()), [size], [])
    assert (list(alloc.dynamicSizes), len(alloc.symbolOperands), alloc.alignment) == ([size], 0, None)
    alloc.alignment = ir.IntegerAttr.get(T.i64(), 16)
    assert alloc.attributes["alignment"].value == 16
    del alloc.alignment
    assert "alignment" not in alloc.attributes
    assert ir.InferTypeOpInterface(arith.AddIOp).inferReturnTypes([size, size]) == [T.index()]


def test_subviews() -> None:
    @func.func(T.memref(8, 8, T.f32()), T.index())
    def f(buffer: ir.Value, n: ir.Value) -> list[ir.OpResult]:
        two = arith.constant(T.index(), 2)
        return [memref.subview(buffer, offsets, [two, 8], [1, 1]) for offsets in ([0, 0], [two, 0], [n, 0])]

    layouts = [str(ty).removeprefix("memref<2x8xf32") for ty in f.func_op.type.results]
    assert layouts == [">", ", strided<[8, 1], offset: 16>>", ", strided<[8, 1], offset: ?>>"]
    assert f.func_op.verify()


def test_irdl(context: ir.Context) -> None:
    irdl.load_dialects(ir.Module.parse("irdl.dialect @loaded { irdl.operation @nop {} }"))
    assert context.is_registered_operation("loaded.nop")
