"""The bases of all types and attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from .. import _native
from . import _diagnostics
from ._interned import Castable, Interned
from ._scope import resolve_context

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context

__all__ = ["Attribute", "NamedAttribute", "Type"]


class Type(Castable):
    """The type of a value."""

    __slots__ = ()
    _NOUN = "type"
    type_name: ClassVar[str]

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        context = resolve_context(context)
        return wrap_type(
            _diagnostics.checked(context, "Unable to parse type", _native.parse_term, context, asm, True), context
        )

    def maybe_downcast(self) -> Any:
        return wrap_type(self._term, self.context)

    @classmethod
    def _make(cls, context: Context | None, *parts: Any) -> Self:
        context = resolve_context(context)
        kind = cls._kinds[0].removeprefix("!builtin.")
        return cls._of(_diagnostics.checked(context, "Invalid type", _native.make_type, kind, *parts), context)


class Attribute(Castable):
    """A constant that an op holds."""

    __slots__ = ()
    _NOUN = "attribute"
    attr_name: ClassVar[str]

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        context = resolve_context(context)
        term = _diagnostics.checked(context, "Unable to parse attribute", _native.parse_term, context, asm, False)
        return wrap_attribute(term, context)

    @property
    def type(self) -> Any:
        return wrap_type(self._term.attribute_type or _native.make_type("none"), self.context)

    def get_named(self, name: str) -> NamedAttribute:
        return NamedAttribute(name, self)

    def maybe_downcast(self) -> Any:
        return wrap_attribute(self._term, self.context)

    @classmethod
    def _make(cls, context: Context | None, kind: str, *parts: Any) -> Self:
        context = resolve_context(context)
        return cls._of(
            _diagnostics.checked(context, "Invalid attribute", _native.make_attribute, kind, *parts), context
        )


wrap_type = Type._downcast
wrap_attribute = Attribute._downcast


def context_of(term: object) -> Context:
    """The context of an argument that must be a type or an attribute."""
    if not isinstance(term, Interned):
        raise TypeError(f"expected a type or an attribute, not {type(term).__name__}")
    return term.context


class NamedAttribute:
    """An entry of a dictionary."""

    def __init__(self, name: str, attr: Attribute) -> None:
        self.name = name
        self.attr = attr

    def __repr__(self) -> str:
        return f"NamedAttribute({self.name}={self.attr})"
