"""What types, attributes, locations and affine expressions share: they compare by content, and know their class."""

from __future__ import annotations

import sys
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .. import _native
from . import _registry
from ._scope import class_property

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context

__all__ = ["TypeID", "register_type_caster"]

Caster = TypeVar("Caster", bound=Callable[..., Any])

# By kind, such as `!builtin.integer`. Where several classes share a kind, the later ones are narrower.
_classes: dict[str, list[type[Castable]]] = {}
_casters: dict[str, Callable[..., Any]] = {}


class TypeID:
    """The identity of a kind of type or attribute."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TypeID) and self._kind == other._kind

    def __hash__(self) -> int:
        return hash(self._kind)


def register_type_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[Caster], Caster]:
    """Passes each type or attribute of this kind through the decorated function."""

    def decorate(caster: Caster) -> Caster:
        _registry.register(_casters, "Type caster for", typeid._kind, caster, replace)
        return caster

    return decorate


class Interned:
    """The Python face of a native term."""

    __slots__ = ("__weakref__", "_term", "context")
    _term: _native.Term
    context: Context

    @classmethod
    def _of(cls, term: _native.Term, context: Context) -> Self:
        self = object.__new__(cls)
        self._term = term
        self.context = context
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Interned) and self._term == other._term

    def __hash__(self) -> int:
        return hash(self._term)

    def __str__(self) -> str:
        return str(self._term)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def dump(self) -> None:
        print(self, file=sys.stderr)


class Castable(Interned):
    """`Class(other)` views `other` as that class, or raises `ValueError`."""

    __slots__ = ()
    _NOUN: ClassVar[str]
    # The kinds that the class covers. A class that states exactly one is the concrete class of that kind.
    _kinds: ClassVar[tuple[str, ...]] = ()

    # `IntegerType[32]` is a constraint for `dialects.ext`.
    __class_getitem__ = classmethod(types.GenericAlias)  # type: ignore[var-annotated]

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind is None:
            return
        cls._kinds = (kind,)
        if kind[0] in "!#":
            setattr(cls, "type_name" if kind[0] == "!" else "attr_name", kind[1:])
        _classes.setdefault(kind, []).append(cls)

    def __init__(self, other: Interned) -> None:
        if getattr(other, "_NOUN", None) != self._NOUN:
            raise TypeError(f"expected {self._NOUN} to cast to {type(self).__name__}, not {type(other).__name__}")
        if not self._accepts(other._term):
            source = f"{self._NOUN.title()}({other})"
            raise ValueError(f"Cannot cast {self._NOUN} to {type(self).__name__} (from {source})")
        self._term = other._term
        self.context = other.context

    @classmethod
    def _accepts(cls, term: _native.Term) -> bool:
        return not cls._kinds or term.kind in cls._kinds

    @classmethod
    def _downcast(cls, term: _native.Term, context: Context) -> Any:
        kind = term.kind
        if kind in _casters:
            return _casters[kind](cls._of(term, context))
        if kind not in _classes:
            _registry.import_dialect(kind[1:].partition(".")[0])
        for concrete in reversed(_classes.get(kind, ())):
            if concrete._accepts(term):
                return concrete._of(term, context)
        return cls._of(term, context)

    @class_property
    def static_typeid(cls: Any) -> TypeID:
        if len(cls._kinds) != 1:
            raise AttributeError(f"{cls.__name__} has no typeid.")
        return TypeID(cls._kinds[0])

    @property
    def typeid(self) -> TypeID:
        return TypeID(self._term.kind)

    @classmethod
    def isinstance(cls, other: Interned) -> bool:
        return getattr(other, "_NOUN", None) == cls._NOUN and cls._accepts(other._term)
