"""Dialects that are defined in Python."""

import inspect
from collections.abc import Sequence
from typing import Any, TypeVar

import pytest
from opdef import ir
from opdef.dialects import arith, ext, transform
from opdef.dialects.transform import interpreter
from opdef.extras import types as T
from opdef.passmanager import PassManager

Element = TypeVar("Element", bound=ir.FloatType)
I32: Any = ir.IntegerType.__class_getitem__(32)


class Shop(ext.Dialect, name="shop"):
    pass


class BoxType(Shop.Type, name="box"):
    element: ir.Type
    size: ir.IntegerAttr


class TagAttr(Shop.Attribute, name="tag", format="`<` $text `>`"):
    text: ir.StringAttr


class Even(ir.DynamicOpTrait):
    @staticmethod
    def verify_invariants(op: Any) -> bool:
        if op.count.value % 2:
            op.location.emit_error("the count is odd")
        return op.count.value % 2 == 0


class Counted(Shop.Operation, traits=[Even]):
    count: ir.IntegerAttr = ext.attribute(default_factory=lambda: ir.IntegerAttr.get(T.i8(), 2))


class OpenOp(Counted, name="open", traits=[ext.Pure], format="$box attr-dict `:` functional-type($box, results)"):
    box: ext.Operand[BoxType[Element, Any]]  # type: ignore[type-arg, valid-type]
    item: ext.Result[Element]  # type: ignore[valid-type]
    weight: ext.Result[I32] = ext.infer_result()


class PackOp(Shop.Operation, name="pack"):
    boxes: Sequence[ext.Result[BoxType]]
    items: Sequence[ext.Operand[Any]]
    extra: ext.Operand[Any] | None = None


class DoneOp(Shop.Operation, name="done", traits=[ir.IsTerminatorTrait, "HasParent<room>"]):
    pass


class RoomOp(Shop.Operation, name="room", traits=[ir.IsIsolatedFromAboveTrait]):
    body: ext.Region

    def verify_region_invariants(self) -> bool:
        return len(self.body.blocks) == 1


@pytest.fixture(autouse=True)
def loaded(context: ir.Context) -> None:
    Shop.load()


def test_builders_formats_and_accessors() -> None:
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        item = arith.constant(T.f32(), 1.0)
        pack = PackOp([BoxType.get(T.f32(), 3)], [item, item])
        opened = OpenOp(pack, T.f32())
    assert (
        str(inspect.signature(OpenOp.__init__)) == "(self, /, box, item, *, count=None, weight=None, loc=None, ip=None)"
    )
    assert "shop.open %0 {count = 2 : i8} : (!shop.box<f32, 3 : i64>) -> (f32, i32)" in str(module)
    assert str(ir.Module.parse(str(module))) == str(module)
    assert (opened.box.type.size.value, opened.weight.type, pack.extra) == (3, T.i32(), None)
    assert list(PackOp.Adaptor([opened.item, item], pack).items) == [opened.item, item]
    assert ir.Attribute.parse('#shop.tag<"a">').text.value == "a"
    assert [op.has_trait(Even) for op in (opened, OpenOp, pack)] == [True, True, False]


@pytest.mark.parametrize(
    "source, message",
    [
        ("%b:2 = shop.open %a {count = 3} : (!shop.box<f32, 1>) -> (f32, i32)", "the count is odd"),
        ("%b:2 = shop.open %a {count = 2} : (!shop.box<f32, 1>) -> (f64, i32)", "expected 'f32' but got 'f64'"),
        ('"shop.room"() ({}) : () -> ()', "failed RoomOp.verify_region_invariants"),
        (
            '"shop.room"() ({ "a.b"(%a) : (!shop.box<f32, 1>) -> ()  "shop.done"() : () -> () }) : () -> ()',
            "outside the region",
        ),
        ('"shop.done"() : () -> ()', "expects parent op 'shop.room'"),
        ('"a.b"() : () -> !shop.box<1, 1>', "does not satisfy"),
    ],
)
def test_invalid_ops_are_refused(source: str, message: str) -> None:
    with pytest.raises(ir.MLIRError) as caught:
        ir.Module.parse(f'%a = "a.a"() : () -> !shop.box<f32, 1> {source}')
    assert message in caught.value.error_diagnostics[0].message


class Writes(ir.MemoryEffectsOpInterface):
    @staticmethod
    def get_effects(op: Any, effects: Any) -> None:  # type: ignore[override]
        effects.append(ir.MemoryEffect.Write, ir.FlatSymbolRefAttr.get("till", op.context), stage=1)


@pytest.mark.parametrize(
    "hints, options, message",
    [
        ({"a": ext.Operand}, {"format": "$b attr-dict"}, "names no field; use one of"),
        ({"a": ext.Operand}, {"format": "$a attr-dict"}, "type"),
        ({}, {"traits": [ext.Pure, Writes]}, "MemoryEffects"),
        ({}, {"traits": ["Puer"]}, "did you mean `Pure`"),
        ({}, {"traits": [int]}, "not an op trait"),
        ({"a": ir.StringAttr | None}, {}, "optional attribute"),
        ({"a": int}, {}, "unsupported type for field 'a'"),
    ],
)
def test_wrong_definitions(hints: dict[str, Any], options: dict[str, Any], message: str, context: ir.Context) -> None:
    class Wrong(ext.Dialect, name="wrong"):
        pass

    with pytest.raises(TypeError, match=message):
        type("WrongOp", (Wrong.Operation,), {"__annotations__": hints}, name="op", **options)
        Wrong.load()
    assert not context.is_registered_operation("wrong.op")


def test_a_second_load_is_refused() -> None:
    with pytest.raises(ext.DialectAlreadyLoadedError):
        Shop.load()


def test_a_model_can_be_attached_later() -> None:
    pack = PackOp([], [])
    with pytest.raises(ValueError, match="does not implement"):
        ir.MemoryEffectsOpInterface(pack)
    Writes.attach(PackOp)
    [effect] = ir.MemoryEffectsOpInterface(pack).get_effects()
    assert (effect.effect, effect.symbol_ref.value, effect.stage) == (ir.MemoryEffect.Write, "till", 1)


@pytest.mark.parametrize("answer, error", [(lambda op: None, TypeError), (lambda op: op.erase(), RuntimeError)])
def test_a_wrong_answer_changes_nothing(answer: Any, error: type[Exception]) -> None:
    type("Model", (ir.MemoryEffectsOpInterface,), {"get_effects": staticmethod(answer)}).attach(PackOp)  # type: ignore[attr-defined]
    module = ir.Module.create()
    PackOp([], [], ip=ir.InsertionPoint(module.body))
    ran = []
    manager = PassManager.parse("builtin.module(canonicalize,cse)")
    manager.add(lambda op, _: ran.append(op))
    with pytest.raises(error):
        manager.run(module.operation)
    assert (len(module.body.operations), ran) == (1, [])


def test_a_transform_op() -> None:
    class Script(ext.Dialect, name="script"):
        pass

    class Double(transform.TransformOpInterface):
        @staticmethod
        def apply(op: Any, rewriter: Any, results: Any, state: Any) -> transform.DiagnosedSilenceableFailure:
            [old] = state.get_payload_ops(op.target)
            new = arith.ConstantOp(old.type, 2 * old.literal_value, ip=ir.InsertionPoint(old))
            rewriter.replace_op(old, new)
            results.set_ops(op.result, [new])
            return transform.DiagnosedSilenceableFailure.Success

    class Effects(ir.MemoryEffectsOpInterface):
        @staticmethod
        def get_effects(op: Any) -> Any:  # type: ignore[override]
            return transform.consumes_handle(op.op_operands) + transform.modifies_payload()

    class DoubleOp(Script.Operation, name="double", traits=[Double, Effects]):
        target: ext.Operand[transform.AnyOpType]
        doubled: ext.Result[transform.AnyOpType[()]] = ext.infer_result()

    Script.load()
    script = ir.Module.parse("module attributes {transform.with_named_sequence} {}")
    with ir.InsertionPoint(script.body):
        main = transform.NamedSequenceOp(
            "main", [transform.AnyOpType.get()], [], arg_attrs=[{"transform.consumed": ir.UnitAttr.get()}]
        )
    with ir.InsertionPoint(main.body):
        last = DoubleOp(DoubleOp(main.bodyTarget))
        transform.YieldOp()
    payload = ir.Module.parse("%0 = arith.constant 3 : i8")
    interpreter.apply_named_sequence(payload.body.operations[0], main, script)
    assert payload.body.operations[0].literal_value == 12
    DoubleOp(main.bodyTarget, ip=ir.InsertionPoint(last))
    with pytest.raises(ir.MLIRError, match="consum"):
        interpreter.apply_named_sequence(payload.body.operations[0], main, script)
