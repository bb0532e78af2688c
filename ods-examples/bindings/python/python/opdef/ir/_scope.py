"""The context, the location and the insertion point that `with` blocks have set on this thread."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from ._blocks import InsertionPoint
    from ._context import Context
    from ._locations import Location

T = TypeVar("T")


class _Scope(threading.local):
    def __init__(self) -> None:
        self.context: Context | None = None
        self.loc: Location | None = None
        self.ip: InsertionPoint | None = None
        # Each entered object, with what was set before it.
        self._outer: list[tuple[object, Context | None, Location | None, InsertionPoint | None]] = []

    def enter(self, owner: object, context: Context) -> None:
        self._outer.append((owner, self.context, self.loc, self.ip))
        if context is not self.context:
            self.context, self.loc, self.ip = context, None, None

    def leave(self, owner: object) -> None:
        if not self._outer or self._outer[-1][0] is not owner:
            raise RuntimeError(f"Unbalanced {type(owner).__name__} enter/exit")
        _, self.context, self.loc, self.ip = self._outer.pop()


scope = _Scope()


def _missing(noun: str, keyword: str, example: str) -> RuntimeError:
    return RuntimeError(
        f"An MLIR function requires a {noun} but none was provided in the call or from the surrounding environment. "
        f"Either pass to the function with a '{keyword}=' argument or establish a default using 'with {example}:'"
    )


def resolve_context(context: Context | None, loc: Location | None = None) -> Context:
    found = context or (loc.context if loc else scope.context)
    if found is None:
        raise _missing("Context", "context", "Context()")
    return found


def resolve_location(loc: Location | None) -> Location:
    found = loc or scope.loc
    if found is None:
        raise _missing("Location", "loc", "loc")
    return found


class class_property(Generic[T]):
    """A property that is read on the class."""

    def __init__(self, get: Callable[[Any], T]) -> None:
        self._get = get

    def __get__(self, instance: object, owner: type) -> T:
        return self._get(owner)
