"""The Python class of each dialect and op, for the whole process."""

import functools
import importlib
from collections.abc import Callable
from typing import Any, TypeVar

from .. import _native

Class = TypeVar("Class", bound=type)

dialects: dict[str, type] = {}
operations: dict[str, type] = {}
adaptors: dict[str, type] = {}

compiled_dialects = functools.cache(_native.dialects)


def import_dialect(name: str) -> None:
    """Registers the classes of a compiled dialect."""
    if name in compiled_dialects():
        importlib.import_module(f"...dialects.{name}", __name__)


def register(table: dict[str, Any], noun: str, name: str, value: Any, replace: bool) -> None:
    if not replace and table.get(name, value) is not value:
        raise RuntimeError(f"{noun} '{name}' is already registered.")
    table[name] = value


def register_dialect(dialect_class: Class) -> Class:
    """Makes a class stand for the dialect that its `DIALECT_NAMESPACE` names."""
    register(dialects, "Dialect namespace", vars(dialect_class)["DIALECT_NAMESPACE"], dialect_class, replace=False)
    return dialect_class


def register_operation(dialect_class: type, *, replace: bool = False) -> Callable[[Class], Class]:
    """Makes the decorated class the view of the ops that its `OPERATION_NAME` names."""

    def decorate(op_class: Any) -> Any:
        register(operations, "Operation", op_class.OPERATION_NAME, op_class, replace)
        setattr(dialect_class, op_class.__name__, op_class)
        return op_class

    return decorate


def register_op_adaptor(op_class: Any, *, replace: bool = False) -> Callable[[Class], Class]:
    """Makes the decorated class the adaptor of the ops of `op_class`."""

    def decorate(adaptor: Class) -> Class:
        register(adaptors, "Operation adaptor of", op_class.OPERATION_NAME, adaptor, replace)
        return adaptor

    return decorate
