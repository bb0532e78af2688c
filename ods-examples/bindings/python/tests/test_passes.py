"""Passes and patterns in Python, with exceptions, threads and signals."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest
from opdef import ir, rewrite
from opdef.dialects import arith, func, pdl
from opdef.extras import types as T
from opdef.passmanager import PassManager


def functions(count: int = 1) -> ir.Module:
    body = "%b = arith.addi %a, %a : i32  %c = arith.addi %a, %a : i32  %d = arith.subi %b, %c : i32  return %d : i32"
    return ir.Module.parse("\n".join(f"func.func @f{n}(%a: i32) -> i32 {{ {body} }}" for n in range(count)))


def run_on_functions(module: ir.Module, function: Callable[[Any, Any], object]) -> None:
    manager = PassManager("builtin.module")
    manager.add(function, op_name="func.func")
    manager.run(module.operation)


def frozen(*patterns: tuple[Any, ...]) -> rewrite.FrozenRewritePatternSet:
    all_patterns = rewrite.RewritePatternSet()
    for pattern in patterns:
        all_patterns.add(*pattern)
    return all_patterns.freeze()


def test_python_and_compiled_passes_run_in_order(capsys: pytest.CaptureFixture[str]) -> None:
    counts = []
    manager = PassManager.parse("builtin.module(func.func(cse))")
    manager.add(lambda op, _: counts.append(str(op).count("addi")), "count")
    manager.add("canonicalize")
    manager.enable_ir_printing(print_after_change=True)
    manager.run(functions().operation)
    assert counts == [1] and str(manager).startswith("builtin.module(func.func(cse),count,canonicalize")
    dumps = capsys.readouterr().err
    assert "(cse) //" in dumps and "(count)" not in dumps


def test_failures() -> None:
    with pytest.raises(ir.MLIRError, match="Failure while executing pass pipeline"):
        run_on_functions(functions(), lambda op, state: state.signal_pass_failure())
    with pytest.raises(ir.MLIRError, match="terminator"):
        run_on_functions(functions(), lambda op, _: op.entry_block.operations[-1].erase())
    module = functions(2)
    for trespass in (lambda op, _: op.erase(), lambda op, _: [each.is_external for each in module.body]):
        with pytest.raises(RuntimeError, match="run it on an ancestor"):
            run_on_functions(module, trespass)
    assert str(module) == str(functions(2))


def test_an_exception_keeps_its_traceback_and_stops_the_pass() -> None:
    seen = []

    def fails(op: Any, _: Any) -> None:
        seen.append(op)
        op.entry_block.operations[0].erase()

    with pytest.raises(RuntimeError, match="has uses") as caught:
        run_on_functions(functions(600), fails)
    assert len(seen) == 1 and "fails" in [entry.name for entry in caught.traceback]


def test_a_pass_can_build_verify_and_run_passes() -> None:
    def nested(op: Any, _: Any) -> None:
        constant = arith.ConstantOp(T.i32(), 7)
        ir.InsertionPoint.at_block_begin(op.entry_block).insert(constant)
        op.entry_block.operations[-1].operands[0] = constant.result
        assert ir.Module.parse(str(op)).operation.verify()
        PassManager.parse("func.func(canonicalize)").run(op)

    module = functions(3)
    run_on_functions(module, nested)
    assert (str(module).count("constant 7"), str(module).count("addi")) == (3, 0)


def test_patterns() -> None:
    def to_product(op: Any, rewriter: rewrite.PatternRewriter) -> None:
        with rewriter.ip:
            rewriter.replace_op(op, [arith.muli(op.lhs, op.rhs)])

    module = functions()
    rewrite.walk_and_apply_patterns(module, frozen((arith.AddIOp, lambda *_: 1 / 0), ("arith.addi", to_product, 2)))
    assert str(module).count("muli") == 2
    with pytest.raises(ZeroDivisionError):
        rewrite.apply_patterns_and_fold_greedily(module, frozen((arith.MulIOp, lambda *_: 1 / 0)))
    for endless in to_product, lambda *_: None:
        with pytest.raises(RuntimeError, match="converge"):
            rewrite.apply_patterns_and_fold_greedily(module, frozen((arith.MulIOp, endless)))


def test_conversion() -> None:
    converter = rewrite.TypeConverter()
    converter.add_conversion(lambda ty: T.f32() if ty == T.i32() else None)
    patterns = rewrite.RewritePatternSet()
    for root, build in (arith.AddIOp, arith.addf), (arith.SubIOp, arith.subf):

        def convert(op: Any, adaptor: Any, _: Any, rewriter: Any, build: Any = build) -> None:
            rewriter.replace_op(op, [build(adaptor.lhs, adaptor.rhs, ip=rewriter.ip)])

        patterns.add_conversion(root, convert, converter)
    target = rewrite.ConversionTarget()
    target.add_illegal_op(arith.AddIOp, arith.SubIOp)
    module = functions()
    rewrite.apply_partial_conversion(module, target, patterns.freeze())
    [difference] = ir.get_ops_of_type(module, arith.SubFOp)
    assert module.operation.verify() and difference.lhs.owner.name == "arith.addf"
    target.add_illegal_op(func.ReturnOp)
    with pytest.raises(ir.MLIRError, match="failed to legalize operation 'func.return'"):
        rewrite.apply_partial_conversion(module, target, patterns.freeze())


def test_pdl() -> None:
    rules = ir.Module.create()
    with ir.InsertionPoint(rules.body):

        @pdl.pattern(benefit=1, sym_name="sum_to_product")
        def _() -> None:
            ty = pdl.TypeOp(T.i32())
            x = pdl.OperandOp(ty)
            root = pdl.OperationOp("arith.addi", args=[x, x], types=[ty])

            @pdl.rewrite(root)
            def _() -> None:
                pdl.ReplaceOp(root, with_op=pdl.OperationOp("arith.muli", args=[x, x], types=[ty]))

    module = functions()
    rewrite.walk_and_apply_patterns(module, rewrite.PDLModule(rules).freeze())
    assert str(module).count("muli") == 2


def test_threads_share_a_context(context: ir.Context) -> None:
    def work(_: int) -> str:
        with context, ir.Location.unknown():
            module = functions(20)
            run_on_functions(module, lambda op, _: PassManager.parse("func.func(cse)").run(op))
            return str(module)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(work, range(24))) == {work(0)}
    finally:
        sys.setswitchinterval(interval)


def test_a_pass_may_wait_for_a_thread_that_uses_the_ir() -> None:
    def rename(op: Any) -> None:
        op.sym_name = ir.StringAttr.get(op.name.value + "_new", op.context)

    def delegate(op: Any, _: Any) -> None:
        worker = threading.Thread(target=rename, args=(op,))
        worker.start()
        worker.join()

    module = functions()
    run_on_functions(module, delegate)
    assert "@f0_new" in str(module)


def test_ctrl_c(run_script: Callable[[str], str]) -> None:
    printed = run_script("""
        import os, signal, threading
        from opdef import ir
        from opdef.execution_engine import ExecutionEngine
        from opdef.passmanager import PassManager

        def spin(*_):
            while True:
                pass

        signal.signal(signal.SIGINT, signal.default_int_handler)
        with ir.Context():
            small = ir.Module.parse("func.func @spin() { cf.br ^again ^again: cf.br ^again }")
            large = ir.Module.parse("".join(f"func.func @f{n}() {{ return }}" for n in range(20_000)))
            in_python = PassManager()
            in_python.add(spin)
            compiled = PassManager.parse(f"builtin.module({','.join(['canonicalize'] * 100_000)})")
            engine = ExecutionEngine(small)
            for work in (lambda: in_python.run(small), lambda: compiled.run(large), lambda: engine.invoke("spin")):
                try:
                    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
                    work()
                except KeyboardInterrupt:
                    print("stopped", small.operation.verify())
    """)
    assert printed == "stopped True\n" * 3


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_forked_process_does_not_wait_for_its_parents_threads(run_script: Callable[[str], str]) -> None:
    printed = run_script("""
        import os, warnings
        from opdef import ir
        from opdef.passmanager import PassManager

        warnings.simplefilter("ignore", DeprecationWarning)
        with ir.Context():
            module = ir.Module.parse("".join(f"func.func @f{n}() {{ return }}" for n in range(5000)))
            manager = PassManager.parse("builtin.module(func.func(cse))")
            manager.run(module)
            if os.fork() == 0:
                manager.run(module)
                os._exit(0)
            print(os.wait()[1])
    """)
    assert printed == "0\n"


def test_endless_recursion_through_passes_is_an_exception(run_script: Callable[[str], str]) -> None:
    printed = run_script("""
        from opdef import ir
        from opdef.passmanager import PassManager

        with ir.Context():
            manager = PassManager()
            manager.add(lambda op, _: manager.run(op))
            try:
                manager.run(ir.Module.parse(""))
            except RecursionError:
                print("stopped")
    """)
    assert printed == "stopped\n"


def test_daemon_threads_in_callbacks_let_the_interpreter_end(run_script: Callable[[str], str]) -> None:
    printed = run_script("""
        import threading, time
        from opdef import ir
        from opdef.passmanager import PassManager

        def nap(*_):
            while True:
                time.sleep(0.001)

        manager = PassManager(context=ir.Context())
        manager.add(nap)
        for work in manager.run, lambda op: op.walk(nap):
            op = ir.Module.parse("", manager._context if work == manager.run else ir.Context()).operation
            threading.Thread(target=work, args=(op,), daemon=True).start()
        time.sleep(0.1)
        print("ended")
    """)
    assert printed == "ended\n"
