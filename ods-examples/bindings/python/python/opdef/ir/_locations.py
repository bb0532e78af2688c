"""Where IR comes from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import _native
from . import _diagnostics, _terms
from ._interned import Castable
from ._scope import class_property, resolve_context, scope

if TYPE_CHECKING:
    from ._context import Context

__all__ = ["CallSiteLoc", "FileLineColLoc", "FusedLoc", "Location", "NameLoc", "UnknownLoc"]


def _make(context: Context | None, kind: str, *parts: Any) -> Any:
    return wrap_location(_native.make_location(kind, *parts), resolve_context(context))


class Location(Castable):
    """A place in a source. `with location:` makes it, and its context, the default."""

    __slots__ = ()
    _NOUN = "location"

    current = class_property(lambda _: scope.loc)

    def __enter__(self) -> Location:
        scope.enter(self, self.context)
        scope.loc = self
        return self

    def __exit__(self, *exception: object) -> None:
        scope.leave(self)

    @staticmethod
    def unknown(context: Context | None = None) -> UnknownLoc:
        return _make(context, "unknown")

    @staticmethod
    def file(filename: str, *position: Any, context: Context | None = None, **named: int) -> FileLineColLoc:
        """Takes `line` and `col`, or `start_line`, `start_col`, `end_line` and `end_col`."""
        if position and isinstance(position[-1], _native.Context | None):
            position, context = position[:-1], position[-1]
        names = (
            ("line", "col") if len(position) + len(named) == 2 else ("start_line", "start_col", "end_line", "end_col")
        )
        if len(position) + len(named) != len(names) or set(named) != set(names[len(position) :]):
            raise TypeError("expected a line and a column, or those of a start and of an end")
        numbers = [*position, *(named[name] for name in names[len(position) :])]
        return _make(context, "file", filename, *numbers[:2], *numbers[-2:])

    @staticmethod
    def name(name: str, childLoc: Location | None = None, context: Context | None = None) -> NameLoc:
        return _make(context, "name", name, childLoc or _native.make_location("unknown"))

    @staticmethod
    def callsite(callee: Location, frames: Sequence[Location], context: Context | None = None) -> CallSiteLoc:
        if not frames:
            raise ValueError("No caller frames provided.")
        caller = frames[-1]
        for frame in reversed([callee, *frames[:-1]]):
            caller = _make(context, "callsite", frame, caller)
        return CallSiteLoc(caller)

    @staticmethod
    def fused(
        locations: Sequence[Location], metadata: _terms.Attribute | None = None, context: Context | None = None
    ) -> Any:
        return _make(context, "fused", list(locations), metadata)

    @staticmethod
    def from_attr(attribute: _terms.Attribute, context: Context | None = None) -> Any:
        if not attribute._term.kind.endswith(("_loc", ".file_line_range")):
            raise ValueError(f"{attribute} is not a location")
        return wrap_location(attribute._term.parts[0], context or attribute.context)

    @property
    def attr(self) -> _terms.Attribute:
        return _terms.Attribute._make(self.context, "location", self)

    def emit_error(self, message: str) -> None:
        _diagnostics.emit(self.context, _diagnostics.Diagnostic(_diagnostics.DiagnosticSeverity.ERROR, self, message))

    def maybe_downcast(self) -> Any:
        return wrap_location(self._term, self.context)

    def is_a_file(self) -> bool:
        return self._term.kind == "file"

    def is_a_name(self) -> bool:
        return self._term.kind == "name"

    def is_a_callsite(self) -> bool:
        return self._term.kind == "callsite"

    def is_a_fused(self) -> bool:
        return self._term.kind == "fused"


wrap_location = Location._downcast


class UnknownLoc(Location, kind="unknown"):
    get = staticmethod(Location.unknown)


class FileLineColLoc(Location, kind="file"):
    get = staticmethod(Location.file)

    @property
    def filename(self) -> str:
        return self._term.parts[0]

    @property
    def start_line(self) -> int:
        return self._term.parts[1]

    @property
    def start_col(self) -> int:
        return self._term.parts[2]

    @property
    def end_line(self) -> int:
        return self._term.parts[3]

    @property
    def end_col(self) -> int:
        return self._term.parts[4]


class NameLoc(Location, kind="name"):
    @staticmethod
    def get(name: str, child_loc: Location | None = None, context: Context | None = None) -> NameLoc:
        return Location.name(name, child_loc, context)

    @property
    def name_str(self) -> str:
        return self._term.parts[0]

    @property
    def child_loc(self) -> Any:
        return wrap_location(self._term.parts[1], self.context)


class CallSiteLoc(Location, kind="callsite"):
    get = staticmethod(Location.callsite)

    @property
    def callee(self) -> Any:
        return wrap_location(self._term.parts[0], self.context)

    @property
    def caller(self) -> Any:
        return wrap_location(self._term.parts[1], self.context)


class FusedLoc(Location, kind="fused"):
    get = staticmethod(Location.fused)

    @property
    def locations(self) -> list[Any]:
        return [wrap_location(term, self.context) for term in self._term.parts[0]]

    @property
    def metadata(self) -> Any:
        term = self._term.parts[1]
        return term and _terms.wrap_attribute(term, self.context)
