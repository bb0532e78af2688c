"""Contexts and their dialects."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any

from .. import _native
from . import _diagnostics, _registry
from ._scope import class_property, scope

__all__ = ["Context", "Dialect", "DialectDescriptor", "DialectRegistry", "Dialects"]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.note_fork)


class DialectRegistry:
    """A set of dialects to add to a context. It is empty, as every context has all the compiled dialects."""


class Context(_native.Context):
    """The dialects that IR may use, and the owner of that IR. `with context:` makes it the default."""

    current = class_property(lambda _: scope.context)

    def __init__(self, load_on_create_dialects: list[str] | None = None) -> None:
        self.emit_error_diagnostics = False
        self._handlers: list[_diagnostics.DiagnosticHandler] = []
        # The functions that definitions call. The native half knows each by its position.
        self._hooks: list[Callable[..., Any]] = []
        for name in load_on_create_dialects or ():
            self.get_dialect_descriptor(name)

    def __enter__(self) -> Context:
        scope.enter(self, self)
        return self

    def __exit__(self, *exception: object) -> None:
        scope.leave(self)

    @property
    def dialects(self) -> Dialects:
        return Dialects(self)

    d = dialects

    def get_dialect_descriptor(self, dialect_name: str) -> DialectDescriptor:
        if not self._has_dialect(dialect_name):
            raise ValueError(f"Dialect '{dialect_name}' not found")
        return DialectDescriptor(dialect_name)

    def append_dialect_registry(self, registry: DialectRegistry) -> None:
        """Does nothing, as every context has all the compiled dialects."""

    def load_all_available_dialects(self) -> None:
        """Does nothing, as every context has all the compiled dialects."""

    def attach_diagnostic_handler(
        self, callback: Callable[[_diagnostics.Diagnostic], bool | None]
    ) -> _diagnostics.DiagnosticHandler:
        """Offers each diagnostic to `callback`, before earlier handlers. It returns whether it has handled it."""
        return _diagnostics.DiagnosticHandler(self, callback)

    def _add_hook(self, hook: Callable[..., Any]) -> int:
        self._hooks.append(hook)
        return self._hooks.index(hook)

    def _deliver_messages(self) -> None:
        for message in self._take_messages():
            if isinstance(message, tuple):
                is_error, text = message
                (sys.stderr if is_error else sys.stdout).write(text)
            else:
                _diagnostics.emit(self, _diagnostics.from_report(message, self))


class DialectDescriptor:
    """The name of a dialect that a context has."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace

    def __repr__(self) -> str:
        return f"<DialectDescriptor {self.namespace}>"


class Dialect:
    """The base of the class that stands for a dialect."""

    DIALECT_NAMESPACE: str

    def __init__(self, descriptor: DialectDescriptor) -> None:
        self.descriptor = descriptor

    def __repr__(self) -> str:
        return f"<Dialect {self.descriptor.namespace} (class {type(self).__module__}.{type(self).__name__})>"


class Dialects:
    """The dialects of a context, as items and as attributes."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def __getitem__(self, name: str) -> Dialect:
        if not self._context._has_dialect(name):
            raise IndexError(f"Dialect '{name}' not found")
        _registry.import_dialect(name)
        return _registry.dialects.get(name, Dialect)(DialectDescriptor(name))

    def __getattr__(self, name: str) -> Dialect:
        try:
            return self[name]
        except IndexError as error:
            raise AttributeError(*error.args) from None
