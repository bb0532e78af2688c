"""The fields of an op that is defined in Python, and the constraints that their type hints stand for."""

from __future__ import annotations

import collections.abc
import dataclasses
import inspect
import types
import typing
from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_origin

from .. import ir
from .._native import Constraint


class UnsupportedField(TypeError, ValueError):
    """A field that no op can have."""


@dataclasses.dataclass(frozen=True)
class Specifier:
    """What stands after the `=` of a field."""

    kind: str | None = None
    infer_type: bool = False
    default_factory: Callable[[], Any] | None = None
    kw_only: bool = False
    defaults_to_none: bool = False

    @property
    def has_default(self) -> bool:
        return self.infer_type or self.defaults_to_none or self.default_factory is not None


def _is_union(hint: Any) -> bool:
    return get_origin(hint) in (typing.Union, types.UnionType)


def _is_class(hint: Any, *bases: type) -> bool:
    return get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, bases)


def is_exact(hint: Any) -> bool:
    """Whether a hint allows just one type or attribute."""
    if isinstance(hint, TypeVar):
        return is_exact(hint.__bound__)
    origin = get_origin(hint)
    if origin is None:
        return isinstance(hint, ir.Type | ir.Attribute)
    is_open = [arg is Any or isinstance(arg, type | TypeVar) or get_origin(arg) for arg in get_args(hint)]
    arguments = (arg for arg, is_hint in zip(get_args(hint), is_open, strict=True) if is_hint)
    return _is_class(origin, ir.Type, ir.Attribute) and all(map(is_exact, arguments))


def instance(hint: Any) -> Any:
    """The one type or attribute that an exact hint allows: `IntegerType[32]` is `IntegerType.get(32)`."""
    if isinstance(hint, TypeVar):
        return instance(hint.__bound__)
    origin = get_origin(hint)
    return hint if origin is None else origin.get(*map(instance, get_args(hint)))


def check_hint(hint: Any) -> None:
    """Refuses a hint that is no constraint. This needs no context."""
    if isinstance(hint, TypeVar):
        check_hint(hint.__bound__ or Any)
    elif _is_union(hint):
        for choice in get_args(hint):
            check_hint(choice)
    elif hint is not Any and not is_exact(hint) and not _is_class(get_origin(hint) or hint, ir.Type, ir.Attribute):
        raise TypeError(f"unsupported type in constraints: {hint}")


def constraint(hint: Any) -> Constraint:
    check_hint(hint)
    if hint is Any or hint is ir.Attribute:
        return Constraint.any()
    if hint is ir.Type:
        return Constraint.any_type()
    if isinstance(hint, TypeVar):
        return Constraint.variable(hint.__name__, constraint(hint.__bound__ or Any))
    if _is_union(hint):
        return Constraint.any_of([constraint(choice) for choice in get_args(hint)])
    origin = get_origin(hint)
    if origin is not None and hasattr(origin, "_parameters"):
        return Constraint.parametric(origin._kinds[0], [constraint(argument) for argument in get_args(hint)])
    if is_exact(hint):
        return Constraint.exactly(instance(hint))
    if origin is not None or not hint._kinds:
        raise TypeError(f"unsupported type in constraints: {hint}")
    return Constraint.narrowed(hint.__name__) or Constraint.any_of([Constraint.base(kind) for kind in hint._kinds])


@dataclasses.dataclass(frozen=True)
class Field:
    name: str
    kind: str
    arity: str
    hint: Any
    specifier: Specifier

    @staticmethod
    def parse(name: str, hint: Any, assigned: Any) -> Field:
        arity = "single"
        if _is_union(hint) and type(None) in get_args(hint):
            others = tuple(choice for choice in get_args(hint) if choice is not type(None))
            arity, hint = "optional", typing.Union[others]  # noqa: UP007
        elif get_origin(hint) is collections.abc.Sequence:
            arity, hint = "variadic", get_args(hint)[0]
        kind = {ir.Value: "operand", ir.OpResult: "result", ir.Region: "region"}.get(
            get_origin(hint) or hint, "attribute"
        )
        if kind != "attribute":
            hint = next(iter(get_args(hint)), Any)
        elif not _is_attribute(hint):
            raise TypeError(f"unsupported type for field '{name}' in operation definition: {hint}")
        check_hint(hint)
        specifier = Specifier(defaults_to_none=True) if assigned is None else assigned
        if not isinstance(specifier, Specifier) or specifier.kind not in (None, kind):
            raise TypeError(f"the field specifier of field '{name}' is not supported")
        field = Field(name, kind, arity, hint, specifier)
        field._check()
        return field

    def _check(self) -> None:
        if self.kind in ("attribute", "region") and self.arity != "single":
            raise UnsupportedField(f"{self.arity} {self.kind} is not supported, as in the field '{self.name}'")
        if self.specifier.defaults_to_none and self.arity != "optional":
            raise UnsupportedField(f"only an optional field can default to None, and '{self.name}' is {self.arity}")
        if self.specifier.infer_type and self.arity != "single":
            raise UnsupportedField(f"type of variadic or optional result '{self.name}' cannot be inferred")
        if self.specifier.infer_type and not is_exact(self.hint):
            raise UnsupportedField(f"unsupported type for inferring: {self.hint}")

    def parameter(self) -> inspect.Parameter:
        if self.specifier.has_default:
            return inspect.Parameter(self.name, inspect.Parameter.KEYWORD_ONLY, default=None)
        is_keyword = self.specifier.kw_only
        return inspect.Parameter(
            self.name, inspect.Parameter.KEYWORD_ONLY if is_keyword else inspect.Parameter.POSITIONAL_OR_KEYWORD
        )

    def filled(self, given: Any) -> Any:
        """What the field holds, if the constructor got `given`."""
        if given is None and self.specifier.infer_type:
            return instance(self.hint)
        if given is None and self.specifier.default_factory:
            return self.specifier.default_factory()
        return given


def _is_attribute(hint: Any) -> bool:
    if isinstance(hint, TypeVar):
        return hint.__bound__ is None or _is_attribute(hint.__bound__)
    if _is_union(hint):
        return all(map(_is_attribute, get_args(hint)))
    return _is_class(get_origin(hint) or hint, ir.Attribute)


def own_hints(cls: type) -> dict[str, Any]:
    """The annotations in the body of a class, without its class variables."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != cls.__module__:
        frame = frame.f_back
    # An annotation that is a string may name a local of the function that defines the class.
    hints = inspect.get_annotations(cls, locals=dict(frame.f_locals) if frame else {}, eval_str=True)
    return {name: hint for name, hint in hints.items() if typing.ClassVar not in (hint, get_origin(hint))}
