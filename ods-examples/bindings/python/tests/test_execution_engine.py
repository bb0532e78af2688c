import ctypes

import numpy
import pytest
from opdef import ir, runtime
from opdef.execution_engine import ExecutionEngine
from opdef.passmanager import PassManager

SOURCE = """
memref.global "private" @table : memref<2xi32> = dense<[4, 5]>
func.func @scale(%values: memref<?xf32, strided<[?]>>, %factor: f32) -> f32 attributes {llvm.emit_c_interface} {
  %zero = arith.constant 0 : index
  %count = memref.dim %values, %zero : memref<?xf32, strided<[?]>>
  affine.for %i = 0 to %count {
    %old = affine.load %values[%i] : memref<?xf32, strided<[?]>>
    %new = arith.mulf %old, %factor : f32
    affine.store %new, %values[%i] : memref<?xf32, strided<[?]>>
  }
  return %factor : f32
}
func.func @buffers(%given: memref<2xi32>) -> (memref<2xi32>, memref<2xi32>, memref<2xi32>) {
  %table = memref.get_global @table : memref<2xi32>
  %copy = memref.alloc() {alignment = 64} : memref<2xi32>
  memref.copy %given, %copy : memref<2xi32> to memref<2xi32>
  return %given, %table, %copy : memref<2xi32>, memref<2xi32>, memref<2xi32>
}"""


def test_arrays_and_numbers() -> None:
    module = ir.Module.parse(SOURCE)
    engine = ExecutionEngine(module)
    values = numpy.arange(4, dtype=numpy.float32)
    assert engine.invoke("scale", values[::-2], 2) == 2.0
    assert values.tolist() == [0, 2, 2, 6]
    for _ in range(2):
        buffers = engine.lookup("buffers")(numpy.array([1, 2], numpy.int32))
        assert [each.tolist() for each in buffers] == [[1, 2], [4, 5], [1, 2]]
    assert str(module) == str(ir.Module.parse(SOURCE))


def test_wrong_arguments_are_refused() -> None:
    engine = ExecutionEngine(ir.Module.parse(SOURCE))
    with pytest.raises(ValueError, match="does not fit"):
        engine.invoke("scale", numpy.zeros(2), 1.0)
    with pytest.raises(ValueError, match="does not fit"):
        engine.invoke("buffers", numpy.zeros(3, numpy.int32))
    with pytest.raises(ValueError, match="read-only"):
        engine.invoke("scale", numpy.broadcast_to(numpy.float32(1), (2,)), 2.0)
    with pytest.raises(RuntimeError, match="Unknown function missing"):
        engine.invoke("missing")


@pytest.mark.parametrize("passes", ["", "lower-to-llvm"])
def test_the_c_interface(passes: str) -> None:
    module = ir.Module.parse(SOURCE)
    PassManager.parse(f"builtin.module({passes})").run(module.operation)
    values = numpy.ones(3, numpy.float32)
    descriptor = ctypes.pointer(ctypes.pointer(runtime.get_ranked_memref_descriptor(values)))
    result = (ctypes.c_float * 1)()
    ExecutionEngine(module).invoke("scale", descriptor, (ctypes.c_float * 1)(3), result)
    assert (values.tolist(), result[0]) == ([3, 3, 3], 3)
    assert runtime.ranked_memref_to_numpy(descriptor[0]).tolist() == [3, 3, 3]


def test_a_callback() -> None:
    module = ir.Module.parse("""
        func.func private @twice(i64) -> i64 attributes {llvm.emit_c_interface}
        func.func @main(%n: i64) -> i64 {
          %doubled = call @twice(%n) : (i64) -> i64
          return %doubled : i64
        }""")
    engine = ExecutionEngine(module)
    with pytest.raises(ir.MLIRError, match="twice"):
        engine.invoke("main", 1)
    engine.register_runtime("twice", ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)(lambda n: 2 * n))
    assert engine.invoke("main", -21) == -42
