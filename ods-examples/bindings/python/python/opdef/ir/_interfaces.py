"""Op interfaces. `Interface(op)` asks an op, and a subclass with a static method is a model to attach to one."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from .. import _native
from . import _locations, _ods, _operations, _traits, _values
from ._attributes import DictAttr, SymbolRefAttr
from ._scope import resolve_context
from ._terms import Attribute, wrap_attribute

if TYPE_CHECKING:
    from ._context import Context

__all__ = [
    "ConditionallySpeculatable",
    "InferTypeOpInterface",
    "MemoryEffect",
    "MemoryEffectInstance",
    "MemoryEffectInstancesList",
    "MemoryEffectsOpInterface",
    "SideEffectResource",
    "Speculatability",
]


class MemoryEffect(enum.Enum):
    Allocate = 0
    Free = 1
    Read = 2
    Write = 3


class SideEffectResource(enum.Enum):
    """What an effect is on."""

    Default = "Default"
    AutomaticAllocationScope = "AutomaticAllocationScope"
    TransformPayload = "transform.payload_ir"

    @classmethod
    def _missing_(cls, value: object) -> SideEffectResource:
        """Stands for a resource of a compiled dialect."""
        resource = object.__new__(cls)
        resource._name_ = resource._value_ = str(value)
        return cls._value2member_map_.setdefault(value, resource)  # type: ignore[return-value]


class Speculatability(enum.Enum):
    NotSpeculatable = 0
    Speculatable = 1
    RecursivelySpeculatable = 2


class MemoryEffectInstance:
    """One effect of an op, on an operand, a value, a symbol, or anything."""

    def __init__(
        self,
        effect: MemoryEffect,
        target: _values.OpOperand | _values.Value | Attribute | None = None,
        *,
        parameters: Attribute | None = None,
        stage: int = 0,
        effect_on_full_region: bool = False,
        resource: SideEffectResource = SideEffectResource.Default,
    ) -> None:
        if not isinstance(effect, MemoryEffect):
            raise TypeError("effect must be a MemoryEffect")
        if isinstance(target, Attribute) and not SymbolRefAttr.isinstance(target):
            raise TypeError("target Attribute must be a SymbolRefAttr")
        if not isinstance(target, _values.OpOperand | _values.Value | Attribute | None):
            raise TypeError("target must be an OpOperand, OpResult, BlockArgument, SymbolRefAttr, or None")
        if not isinstance(parameters, Attribute | None):
            raise TypeError("parameters must be an Attribute or None")
        if isinstance(target, _values.OpOperand):
            target = target.owner.operation.operands[target.operand_number]
        self.effect = effect
        self.value = target if isinstance(target, _values.Value) else None
        self.symbol_ref = target if isinstance(target, Attribute) else None
        self.parameters = parameters
        self.stage = stage
        self.effect_on_full_region = effect_on_full_region
        self.resource = resource

    def _record(self) -> tuple[Any, ...]:
        details = (self.parameters, self.stage, self.effect_on_full_region, self.resource.value)
        return (self.effect.name, self.value, self.symbol_ref, *details)

    @classmethod
    def _from_record(cls, record: tuple[Any, ...], context: Context) -> MemoryEffectInstance:
        kind, value, symbol, parameters, stage, is_full, resource = record
        return cls(
            MemoryEffect[kind],
            _values.wrap_value(value) if value else symbol and wrap_attribute(symbol, context),
            parameters=parameters and wrap_attribute(parameters, context),
            stage=stage,
            effect_on_full_region=is_full,
            resource=SideEffectResource(resource),
        )


class MemoryEffectInstancesList(list[MemoryEffectInstance]):
    """What a model of the form `get_effects(op, effects)` appends to."""

    def append(self, effect: Any, *target: Any, **details: Any) -> None:
        is_whole = isinstance(effect, MemoryEffectInstance)
        super().append(effect if is_whole else MemoryEffectInstance(effect, *target, **details))


class OpInterface:
    # The name under which the native half attaches a model.
    _NATIVE_NAME: ClassVar[str]

    def __init__(self, object: Any, context: Context | None = None) -> None:
        """Takes an op, or the class of a view for the methods that need no op."""
        self._op = None if isinstance(object, type) else object.operation
        self._op_name = self._op.name if self._op else object.OPERATION_NAME
        self._context = self._op.context if self._op else resolve_context(context)
        if not self._is_implemented():
            raise ValueError(f"the operation does not implement {type(self).__name__}")

    def _is_implemented(self) -> bool:
        raise NotImplementedError

    @property
    def operation(self) -> _operations.Operation:
        if self._op is None:
            raise TypeError("Cannot get an operation from a static interface")
        return self._op

    @property
    def opview(self) -> Any:
        if self._op is None:
            raise TypeError("Cannot get an opview from a static interface")
        return self._op.opview

    @classmethod
    def _hook(cls, model: Any) -> Callable[..., Any]:
        """What the native half calls to ask `model`."""
        raise TypeError(f"{cls.__name__} cannot be implemented in Python")

    @classmethod
    def attach(
        cls, op_name: str | type[_operations.OpView], *, target: Any = None, context: Context | None = None
    ) -> None:
        """Makes this class, or else `target`, the model of the interface for an op."""
        context = resolve_context(context)
        name = _traits.name_of(op_name)
        key = context._add_hook(cls._hook(target or cls))
        _traits.define(_native.attach_model, context, name, cls._NATIVE_NAME, key)


def effects_of(model: Any) -> Callable[[Any], list[MemoryEffectInstance]]:
    """The `get_effects` of a model, which may return its effects or append them to a second argument."""
    if model.get_effects is MemoryEffectsOpInterface.get_effects:
        raise TypeError(f"{model.__name__} must define get_effects")
    parameters = inspect.signature(model.get_effects).parameters.values()
    appends = sum(parameter.default is parameter.empty for parameter in parameters) == 2

    def get_effects(op: Any) -> list[MemoryEffectInstance]:
        effects = MemoryEffectInstancesList()
        if appends:
            model.get_effects(op, effects)
            return effects
        answer = model.get_effects(op)
        if answer is not None:
            effects.extend(answer)
        if answer is None or not all(isinstance(effect, MemoryEffectInstance) for effect in effects):
            raise TypeError(f"{model.get_effects.__qualname__} must return a list of MemoryEffectInstance")
        return effects

    return get_effects


class MemoryEffectsOpInterface(OpInterface):
    """What an op does to memory. A model has a static `get_effects(op)`."""

    _NATIVE_NAME = "effects"

    def _is_implemented(self) -> bool:
        return self._op is None or _native.effects(self._op) is not None

    def get_effects(self) -> Any:
        return [
            MemoryEffectInstance._from_record(each, self._context) for each in _native.effects(self.operation) or ()
        ]

    @classmethod
    def _hook(cls, model: Any) -> Callable[..., Any]:
        get_effects = effects_of(model)

        def hook(node: _native.Node) -> list[tuple[Any, ...]]:
            return [effect._record() for effect in get_effects(_operations.view_of(node))]

        return hook


class ConditionallySpeculatable(OpInterface):
    """Whether an op may run where it otherwise would not. A model has a static `get_speculatability(op)`."""

    _NATIVE_NAME = "speculatability"

    def _is_implemented(self) -> bool:
        return self._op is None or _native.speculatability(self._op) is not None

    def getSpeculatability(self) -> Speculatability:
        if self._op is None:
            raise TypeError("Cannot query speculatability on a static interface")
        return Speculatability[_native.speculatability(self._op) or "NotSpeculatable"]

    @classmethod
    def _hook(cls, model: Any) -> Callable[..., Any]:
        if not hasattr(model, "get_speculatability"):
            raise TypeError(f"{model.__name__} must define get_speculatability")

        def hook(node: _native.Node) -> str:
            answer = model.get_speculatability(_operations.view_of(node))
            if not isinstance(answer, Speculatability):
                raise TypeError(f"{model.get_speculatability.__qualname__} must return a Speculatability")
            return answer.name

        return hook


class InferTypeOpInterface(OpInterface):
    """The result types that follow from operands and attributes."""

    def _is_implemented(self) -> bool:
        return self._context._infers_results(self._op_name)

    def inferReturnTypes(
        self,
        operands: Sequence[Any] | None = None,
        attributes: DictAttr | None = None,
        properties: None = None,
        regions: Sequence[Any] | None = None,
        context: Context | None = None,
        loc: _locations.Location | None = None,
    ) -> list[Any]:
        values = [value for field in operands or () for value in _ods.listed(field)]
        named: Mapping[str, Attribute] = {entry.name: entry.attr for entry in attributes or ()}
        loc = loc or _locations.Location.unknown(self._context)
        op = _operations.Operation.create(self._op_name, None, values, named, loc=loc, ip=False, infer_type=True)
        return op.results.types
