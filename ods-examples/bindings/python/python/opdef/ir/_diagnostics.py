"""Diagnostics, their handlers, and the exception that carries them."""

from __future__ import annotations

import contextlib
import enum
import sys
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .. import _native
from . import _locations
from ._shutdown import calling_back

if TYPE_CHECKING:
    from ._context import Context

__all__ = ["Diagnostic", "DiagnosticHandler", "DiagnosticInfo", "DiagnosticSeverity", "MLIRError"]

T = TypeVar("T")


class DiagnosticSeverity(enum.Enum):
    ERROR = 0
    WARNING = 1
    NOTE = 2
    REMARK = 3


class Diagnostic:
    """A message about a location."""

    def __init__(
        self,
        severity: DiagnosticSeverity,
        location: _locations.Location,
        message: str,
        notes: Sequence[Diagnostic] = (),
    ) -> None:
        self.severity = severity
        self.location = location
        self.message = message
        self.notes = notes

    def __str__(self) -> str:
        return self.message

    def _lines(self) -> Iterator[str]:
        place = str(self.location).removeprefix("loc(").removesuffix(")")
        yield f"{self.severity.name.lower()}: {place}: " + self.message.replace("\n", "\n  ")
        for note in self.notes:
            yield from (f" {line}" for line in note._lines())


class DiagnosticInfo(Diagnostic):
    """A copy of a diagnostic."""

    def __init__(self, diag: Diagnostic) -> None:
        super().__init__(diag.severity, diag.location, diag.message, [DiagnosticInfo(note) for note in diag.notes])


class MLIRError(Exception):
    """A failure to parse, to verify or to transform, with the diagnostics that say why."""

    def __init__(self, message: str, error_diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.error_diagnostics = [DiagnosticInfo(diagnostic) for diagnostic in error_diagnostics]

    def __str__(self) -> str:
        lines = [line for diagnostic in self.error_diagnostics for line in diagnostic._lines()]
        return "\n".join([f"{self.message}:", *lines]) if lines else self.message

    def __reduce__(self) -> tuple[type, tuple[str]]:
        # A location cannot leave its process, so only the text does.
        return type(self), (str(self),)


class DiagnosticHandler:
    """A callback that is attached to a context until `detach`, or the end of a `with` block."""

    def __init__(self, context: Context, callback: Callable[[Diagnostic], bool | None]) -> None:
        self.had_error = False
        self._callback = callback
        self._context = weakref.ref(context)
        context._handlers.append(self)

    @property
    def attached(self) -> bool:
        context = self._context()
        return context is not None and self in context._handlers

    def detach(self) -> None:
        context = self._context()
        if context is not None and self in context._handlers:
            context._handlers.remove(self)

    def __enter__(self) -> DiagnosticHandler:
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()

    def _offer(self, diagnostic: Diagnostic) -> bool:
        try:
            return bool(self._callback(diagnostic))
        except Exception:
            self.had_error = True
            raise


class _Capture(threading.local):
    errors: list[Diagnostic] | None = None


_capture = _Capture()


@contextlib.contextmanager
def capturing_errors() -> Iterator[list[Diagnostic]]:
    """Collects the errors that Python code on this thread emits."""
    outer = _capture.errors
    errors = _capture.errors = []
    try:
        yield errors
    finally:
        _capture.errors = outer


def emit(context: Context, diagnostic: Diagnostic) -> None:
    is_error = diagnostic.severity is DiagnosticSeverity.ERROR
    if is_error and _capture.errors is not None and not context.emit_error_diagnostics:
        _capture.errors.append(diagnostic)
    elif not any(handler._offer(diagnostic) for handler in context._handlers[::-1]):
        print(*diagnostic._lines(), sep="\n", file=sys.stderr)


def from_report(report: _native.Report, context: Context) -> Diagnostic:
    notes = tuple(from_report(note, context) for note in report.notes)
    location = _locations.wrap_location(report.location, context)
    return Diagnostic(DiagnosticSeverity[report.severity], location, report.message, notes)


def _error(context: Context, message: str, failure: _native.Failure, earlier: list[Diagnostic]) -> MLIRError:
    report = failure.args[0]
    diagnostics = [*earlier, *(from_report(each, context) for each in [report, *report.followers])]
    if not context.emit_error_diagnostics:
        return MLIRError(message, diagnostics)
    for diagnostic in diagnostics:
        emit(context, diagnostic)
    return MLIRError(message)


def checked(context: Context, message: str, function: Callable[..., T], *arguments: Any) -> T:
    """Calls a native function that has no callbacks, and raises its diagnostics as an `MLIRError`."""
    try:
        return function(*arguments)
    except _native.Failure as failure:
        raise _error(context, message, failure, []) from None


def perform(context: Context, message: str, function: Callable[..., T], *arguments: Any) -> T:
    """Like `checked`, for work that may call Python and have more to say."""
    try:
        with calling_back(), capturing_errors() as errors:
            try:
                result = function(*arguments)
            except _native.Failure as failure:
                # With frames below this one, it was raised in a callback, and is that callback's exception.
                if failure.__traceback__ and failure.__traceback__.tb_next:
                    raise
                raise _error(context, message, failure, errors) from None
    finally:
        context._deliver_messages()
    for error in errors:
        emit(context, error)
    return result
