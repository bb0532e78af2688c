"""Transform ops that are written in Python."""

import enum
from collections.abc import Callable, Iterable
from typing import Any

from ... import _native, ir
from ...ir._interfaces import OpInterface
from ...ir._operations import view_of
from ...ir._terms import wrap_attribute
from ...ir._values import wrap_value
from ...rewrite import PatternRewriter

__all__ = [
    "DiagnosedSilenceableFailure",
    "TransformOpInterface",
    "TransformResults",
    "TransformRewriter",
    "TransformState",
    "consumes_handle",
    "modifies_payload",
    "only_reads_handle",
    "only_reads_payload",
    "produces_handle",
]

Effects = list[ir.MemoryEffectInstance]

_Read, _Write = ir.MemoryEffect.Read, ir.MemoryEffect.Write


class DiagnosedSilenceableFailure(enum.Enum):
    Success = 0
    SilenceableFailure = 1
    DefiniteFailure = 2


class TransformRewriter(PatternRewriter):
    """Handles follow the ops that are replaced."""


class TransformState:
    """What the operands of a transform op stand for."""

    def __init__(self, payloads: dict[ir.Value, list[Any]]) -> None:
        self._payloads = payloads

    def get_payload_ops(self, handle: ir.Value) -> list[Any]:
        return [view_of(node) for node in self._payloads[handle]]

    def get_payload_values(self, handle: ir.Value) -> list[Any]:
        return [wrap_value(node) for node in self._payloads[handle]]

    def get_params(self, handle: ir.Value) -> list[Any]:
        return [wrap_attribute(term, handle.context) for term in self._payloads[handle]]


class TransformResults:
    """What the results of a transform op stand for. One that is not set stands for nothing."""

    def __init__(self, op: ir.Operation) -> None:
        self._payloads: dict[ir.Value, list[Any]] = {result: [] for result in op.results}

    def set_ops(self, result: ir.Value, payload: Iterable[Any]) -> None:
        self._payloads[result][:] = payload

    set_values = set_params = set_ops


class TransformOpInterface(OpInterface):
    """A model has a static `apply(op, rewriter, results, state)`, which returns a `DiagnosedSilenceableFailure`."""

    _NATIVE_NAME = "transform"

    def _is_implemented(self) -> bool:
        return True

    @classmethod
    def _hook(cls, model: Any) -> Callable[..., Any]:
        def hook(node: _native.Node, question: str, *payloads: list[list[Any]]) -> Any:
            op = view_of(node)
            return _apply(model, op, *payloads) if question == "apply" else _consumed_operands(op)

        return hook


def _apply(model: Any, op: ir.OpView, payloads: list[list[Any]]) -> tuple[bool | None, list[list[Any]]]:
    results = TransformResults(op.operation)
    state = TransformState(dict(zip(op.operation.operands, payloads, strict=True)))
    outcome = model.apply(op, TransformRewriter(op), results, state)
    if not isinstance(outcome, DiagnosedSilenceableFailure):
        raise TypeError(f"{model.apply.__qualname__} must return a DiagnosedSilenceableFailure")
    is_silenceable = outcome is DiagnosedSilenceableFailure.SilenceableFailure
    return None if outcome is DiagnosedSilenceableFailure.Success else is_silenceable, list(results._payloads.values())


def _consumed_operands(op: ir.OpView) -> list[int]:
    """A transform op says which handles it consumes by freeing them."""
    records = _native.effects(op) or ()
    freed = [value for kind, value, *_ in records if kind == ir.MemoryEffect.Free.name]
    return [position for position, operand in enumerate(_native.items(op, "operands")) if operand in freed]


def _effects(kinds: list[ir.MemoryEffect], targets: Iterable[Any], resource: Any, effects: Effects | None) -> Effects:
    new = [ir.MemoryEffectInstance(kind, target, resource=resource) for target in targets for kind in kinds]
    if effects is not None:
        effects.extend(new)
    return new


def only_reads_handle(handles: Iterable[ir.OpOperand], effects: Effects | None = None) -> Effects:
    """Like the other functions here, returns the effects, and adds them to `effects` if that is given."""
    return _effects([_Read], handles, ir.SideEffectResource.Default, effects)


def consumes_handle(handles: Iterable[ir.OpOperand], effects: Effects | None = None) -> Effects:
    return _effects([_Read, ir.MemoryEffect.Free], handles, ir.SideEffectResource.Default, effects)


def produces_handle(handles: Iterable[ir.OpResult], effects: Effects | None = None) -> Effects:
    return _effects([ir.MemoryEffect.Allocate, _Write], handles, ir.SideEffectResource.Default, effects)


def only_reads_payload(effects: Effects | None = None) -> Effects:
    return _effects([_Read], [None], ir.SideEffectResource.TransformPayload, effects)


def modifies_payload(effects: Effects | None = None) -> Effects:
    return _effects([_Read, _Write], [None], ir.SideEffectResource.TransformPayload, effects)
