"""Runs the functions of a module as machine code."""

from __future__ import annotations

import ctypes
import functools
import numbers
import operator
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from . import _native, ir
from .ir._dense import dtype_of
from .ir._diagnostics import perform
from .ir._terms import wrap_type

__all__ = ["ExecutionEngine"]

_C_INTERFACE = "_mlir_ciface_"
_CTYPES_DATA = ctypes.c_int.__mro__[-2]
_C_SCALARS: dict[str, Any] = {
    "i1": ctypes.c_bool,
    "i8": ctypes.c_int8,
    "i16": ctypes.c_int16,
    "i32": ctypes.c_int32,
    "i64": ctypes.c_int64,
    "index": ctypes.c_int64,
    "f32": ctypes.c_float,
    "f64": ctypes.c_double,
    "!llvm.ptr": ctypes.c_size_t,
}


def _interruptibly(call: Callable[[], Any]) -> Any:
    """Machine code cannot be stopped, so it gets a thread of its own. After Ctrl-C, that thread runs on alone."""
    if threading.current_thread() is not threading.main_thread():
        return call()
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    # The signal may go to another thread, and then does not end a wait.
    while not outcome.done():
        wait([outcome], timeout=0.05)
    return outcome.result()


class _Memory:
    """Shows NumPy a memref that a function has returned."""

    def __init__(self, dtype: Any, address: int, sizes: list[int], strides: list[int]) -> None:
        self.__array_interface__ = {
            "version": 3,
            "typestr": dtype.str,
            "data": (address, True),
            "shape": tuple(sizes),
            "strides": tuple(stride * dtype.itemsize for stride in strides),
        }


class ExecutionEngine:
    """A compiled copy of a module, which need not be lowered first. The code has no sandbox."""

    def __init__(
        self,
        module: ir.Module | ir.Operation,
        opt_level: int = 2,
        shared_libs: Sequence[str | os.PathLike[str]] = (),
        enable_object_dump: bool = True,
        enable_pic: bool = False,
    ) -> None:
        self._module = module.operation.clone(ip=False)
        self._level = opt_level
        self._libraries = list(shared_libs)
        self._callbacks: dict[str, Any] = {}
        self._program: _native.Program | None = None
        try:
            self.initialize()
        except ir.MLIRError as error:
            # `register_runtime` may yet supply the symbol.
            if "is neither defined" not in str(error):
                raise

    def initialize(self) -> None:
        """Compiles the module, unless that is done."""
        self._compiled()

    def _compiled(self) -> _native.Program:
        if self._program is None:
            symbols = [(name, ctypes.cast(each, ctypes.c_void_p).value) for name, each in self._callbacks.items()]
            arguments = (self._module, self._level, self._libraries, symbols)
            message = "Failure while creating the ExecutionEngine"
            self._program = perform(self._module.context, message, _native.Program, *arguments)
        return self._program

    def register_runtime(self, name: str, ctypes_callback: Any) -> None:
        """Supplies a function that the module declares. The module is compiled again, with fresh globals."""
        self._callbacks |= {name: ctypes_callback, _C_INTERFACE + name: ctypes_callback}
        self._program = None

    def dump_to_object_file(self, file_name: str | os.PathLike[str]) -> None:
        code = perform(self._module.context, "Failure while compiling", _native.compile_object, self._module)
        Path(file_name).write_bytes(code)

    def lookup(self, name: str) -> Callable[..., Any]:
        """`invoke` for one function."""
        self._signature(name)
        return functools.partial(self.invoke, name)

    def _signature(self, name: str) -> ir.FunctionType:
        try:
            return wrap_type(self._compiled().signature(name), self._module.context)
        except _native.Failure as failure:
            raise RuntimeError(f"Unknown function {name}: {failure.args[0].message}") from None

    def invoke(self, name: str, *arguments: Any) -> Any:
        """Calls a function on numbers and NumPy arrays, and returns its results: `None`, one, or a tuple.

        With `ctypes` pointers, it calls the function's C interface as MLIR's engine does. There is then a pointer to
        each argument, and one to where the result goes.
        """
        if arguments and all(isinstance(argument, _CTYPES_DATA) for argument in arguments):
            return self._invoke_packed(_C_INTERFACE + name, arguments)
        inputs = self._signature(name).inputs
        held = [_writable(argument) for argument in arguments]
        words = [self._word(argument) for argument in held]
        if len(inputs) == len(words):
            words = [_promoted(word, ty) for word, ty in zip(words, inputs, strict=True)]
        results = self._call(name, words, held)
        values = [self._value(result) for result in results]
        _free_new_buffers(results)
        for position, (given, used) in enumerate(zip(arguments, held, strict=True)):
            if used is not given and used.tobytes() != given.tobytes():
                raise ValueError(f"the function writes to argument #{position}, which is read-only")
        return tuple(values) if len(values) > 1 else next(iter(values), None)

    def _call(self, name: str, words: list[Any], held: object) -> list[Any]:
        program = self._compiled()
        # The thread owns what the code reads, as it may outlive this call.
        return _interruptibly(lambda _held=(held, dict(self._callbacks)): program.call(name, words))  # type: ignore[misc]

    def _invoke_packed(self, name: str, pointers: Sequence[Any]) -> None:
        signature = self._signature(name)
        types = [*signature.inputs, *signature.results]
        if len(pointers) != len(types):
            raise ValueError(f"expected {len(types)} pointers, but got {len(pointers)}")
        cells = [_cell(pointer, ty) for pointer, ty in zip(pointers, types, strict=True)]
        words = [(cell.value,) if isinstance(cell, ctypes.c_size_t) else cell.value for cell in cells]
        count = len(signature.inputs)
        for cell, result in zip(cells[count:], self._call(name, words[:count], pointers), strict=True):
            cell.value = result[0] if isinstance(result, tuple) else result

    def _word(self, argument: Any) -> Any:
        if isinstance(argument, numbers.Integral):
            return operator.index(argument)
        if isinstance(argument, numbers.Real):
            return float(argument)
        if not hasattr(argument, "__array_interface__"):
            raise TypeError(f"expected a number or a NumPy array, not {type(argument).__name__}")
        if not hasattr(argument, "__len__"):
            return argument.item()
        dtype = argument.dtype
        if dtype.kind not in "biuf" or not dtype.isnative or not argument.flags.aligned:
            raise ValueError(f"an array must be aligned, and hold numbers in the machine's byte order, not {dtype}")
        name = "i1" if dtype.kind == "b" else f"{'f' if dtype.kind == 'f' else 'i'}{8 * dtype.itemsize}"
        address = argument.ctypes.data
        strides = [stride // dtype.itemsize for stride in argument.strides]
        return (ir.Type.parse(name, self._module.context), 0, address, list(argument.shape), strides)

    def _value(self, result: Any) -> Any:
        if not isinstance(result, tuple):
            return result
        if len(result) == 1:
            return result[0]
        import numpy

        element, _, address, sizes, strides = result
        dtype = numpy.dtype(dtype_of(wrap_type(element, self._module.context)))
        return numpy.empty(sizes, dtype) if 0 in sizes else numpy.array(_Memory(dtype, address, sizes, strides))


def _writable(argument: Any) -> Any:
    """A copy of a read-only array, since a write to that could end the process."""
    is_read_only = hasattr(argument, "flags") and hasattr(argument, "__len__") and not argument.flags.writeable
    return argument.copy() if is_read_only else argument


def _promoted(word: Any, ty: ir.Type) -> Any:
    return float(word) if isinstance(word, int) and isinstance(ty, ir.FloatType) else word


def _cell(pointer: Any, ty: ir.Type) -> Any:
    if str(ty) not in _C_SCALARS:
        raise TypeError(f"ctypes has no type for {ty}")
    return ctypes.cast(pointer, ctypes.POINTER(_C_SCALARS[str(ty)])).contents


def _free_new_buffers(results: list[Any]) -> None:
    for block in {result[1] for result in results if isinstance(result, tuple) and len(result) > 1} - {0}:
        ctypes.CDLL(None).free(ctypes.c_void_p(block))
