"""Gets daemon threads out of callbacks before the interpreter ends.

CPython ends a daemon thread by unwinding its stack, which aborts the process if there are native frames on it.
"""

import atexit
import contextlib
import ctypes
import threading
import time
from collections.abc import Iterator

_PATIENCE_SECONDS = 2

# The thread of each native call that may be running Python.
_callers: dict[object, int] = {}
_exiting_thread: int | None = None


@contextlib.contextmanager
def calling_back() -> Iterator[None]:
    """Surrounds a native call that may run Python."""
    call = object()
    _callers[call] = threading.get_ident()
    try:
        if _exiting_thread not in (None, threading.get_ident()):
            raise SystemExit
        yield
    finally:
        del _callers[call]


@atexit.register
def _end_callbacks() -> None:
    global _exiting_thread
    _exiting_thread = threading.get_ident()
    for thread in set(_callers.copy().values()) - {_exiting_thread}:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(SystemExit))
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _callers and time.monotonic() < deadline:
        time.sleep(0.005)
