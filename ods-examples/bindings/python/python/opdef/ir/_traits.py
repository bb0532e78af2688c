"""Traits, which can be attached to the ops that were defined at run time."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from .. import _native
from . import _diagnostics, _operations
from ._scope import resolve_context

if TYPE_CHECKING:
    from ._context import Context

__all__ = [
    "DynamicOpTrait",
    "IsIsolatedFromAboveTrait",
    "IsTerminatorTrait",
    "NoTerminatorTrait",
    "RecursiveMemoryEffectsTrait",
]

_serial_numbers = itertools.count()


def name_of(op: str | type[_operations.OpView]) -> str:
    """The name of an op that is given by its name or its class."""
    return op if isinstance(op, str) else op.OPERATION_NAME


def define(function: Callable[..., None], *arguments: Any) -> None:
    """Calls a native function that changes definitions. A wrong definition is a `TypeError`."""
    try:
        function(*arguments)
    except _native.Failure as failure:
        message = failure.args[0].message
        raise (RuntimeError if message.startswith("cannot change the context") else TypeError)(message) from None


def _verifier_hook(context: Context, verify: Callable[[Any], bool] | None) -> int | None:
    if verify is None:
        return None

    def hook(node: _native.Node) -> str | None:
        with _diagnostics.capturing_errors() as errors:
            is_valid = verify(_operations.view_of(node))
        if is_valid is None:
            raise TypeError(f"{verify.__qualname__} must return True or False")
        if is_valid:
            for error in errors:
                _diagnostics.emit(node.context, error)
            return None
        return "\n".join(map(str, errors)) or f"'{_native.name(node)}' op failed {verify.__qualname__}"

    return context._add_hook(hook)


class DynamicOpTrait:
    """The base of a trait with a static `verify_invariants(op)`, `verify_region_invariants(op)` or both.

    Each returns whether the op is valid, and may say why not with `op.location.emit_error`.
    """

    _trait_name: ClassVar[str] = "DynamicOpTrait"
    _is_standard: ClassVar[bool] = False

    def __init_subclass__(cls, standard: str | None = None) -> None:
        cls._is_standard = standard is not None or cls._is_standard
        if standard or not cls._is_standard:
            cls._trait_name = standard or f"{cls.__qualname__}#{next(_serial_numbers)}"

    @classmethod
    def attach(
        cls, op_name: str | type[_operations.OpView], target: Any = None, context: Context | None = None
    ) -> bool:
        """Gives the trait to an op, with the verifiers of `target` if there is one. Returns whether it is new."""
        context = resolve_context(context)
        name = name_of(op_name)
        if cls is not DynamicOpTrait and cls._trait_name in context._op_traits(name):
            return False
        if cls._is_standard:
            define(_native.attach_trait, context, name, cls._trait_name)
            return True
        verifiers = [
            getattr(target or cls, method, None) for method in ("verify_invariants", "verify_region_invariants")
        ]
        if not any(verifiers):
            raise TypeError(f"{target or cls} has neither verify_invariants nor verify_region_invariants")
        hooks = [_verifier_hook(context, verify) for verify in verifiers]
        define(_native.attach_verifiers, context, name, cls._trait_name, *hooks)
        return True


class IsTerminatorTrait(DynamicOpTrait, standard="Terminator"):
    """The op ends its block."""


class NoTerminatorTrait(DynamicOpTrait, standard="NoTerminator"):
    """The blocks of the op need no terminator."""


class IsIsolatedFromAboveTrait(DynamicOpTrait, standard="IsolatedFromAbove"):
    """Nothing in the op uses a value from outside. It must be attached before the first such op is made."""


class RecursiveMemoryEffectsTrait(DynamicOpTrait, standard="RecursiveMemoryEffects"):
    """The op has the effects of the ops inside it."""
