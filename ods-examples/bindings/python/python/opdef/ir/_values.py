"""Values and their uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from .. import _native
from . import _blocks, _locations, _operations, _registry
from ._handles import Handle
from ._interned import Caster, TypeID
from ._terms import Type, wrap_type

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    TypeOfValue = TypeVar("TypeOfValue", default=Any)
else:
    from typing import TypeVar

    TypeOfValue = TypeVar("TypeOfValue")

__all__ = ["AsmState", "BlockArgument", "OpOperand", "OpResult", "Value", "register_value_caster"]

_casters: dict[str, Callable[..., Any]] = {}


def register_value_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[Caster], Caster]:
    """Passes each value whose type is of this kind through the decorated function or class."""

    def decorate(caster: Caster) -> Caster:
        _registry.register(_casters, "Value caster for", typeid._kind, caster, replace)
        return caster

    return decorate


def _cast(value: Value) -> Any:
    caster = _casters.get(_native.value_type(value).kind)
    return caster(value) if caster else value


def wrap_result(node: _native.Node) -> Any:
    # `_of`, without its call: every op that is built comes through here.
    value: OpResult = object.__new__(OpResult)
    value._node = node
    return _cast(value) if _casters else value


def wrap_value(node: _native.Node) -> Any:
    is_result, _ = _native.value_position(node)
    value = (OpResult if is_result else BlockArgument)._of(node)
    return _cast(value) if _casters else value


class AsmState:
    """The names of the values around an op or a value, as they are now. Asking it for a name takes constant time."""

    def __init__(self, anchor: Value | _operations._OperationBase, use_local_scope: bool = False) -> None:
        self._names = _native.Names(anchor)


class Value(Handle, Generic[TypeOfValue]):
    """The result of an op, or the argument of a block."""

    __slots__ = ()

    def __init__(self, value: Value) -> None:
        if not isinstance(value, Value):
            raise TypeError(f"expected a Value, not {type(value).__name__}")
        if not self.isinstance(value):
            raise ValueError(f"Cannot cast value to {type(self).__name__} (from {value!r})")
        self._node = value._node

    @classmethod
    def isinstance(cls, value: Value) -> bool:
        is_result, _ = _native.value_position(value)
        return not issubclass(cls, BlockArgument if is_result else OpResult)

    @property
    def type(self) -> Any:
        return wrap_type(_native.value_type(self), self.context)

    def set_type(self, type: Type) -> None:
        _native.set_type(self, type)

    @property
    def location(self) -> Any:
        return _locations.wrap_location(_native.location(self), self.context)

    @property
    def owner(self) -> Any:
        """The view of the op that defines a result, or the block of an argument."""
        is_result, _ = _native.value_position(self)
        return _operations.view_of(self._parent()) if is_result else _blocks.Block._of(self._parent())

    @property
    def uses(self) -> Iterator[OpOperand]:
        return (OpOperand(_operations.view_of(node), position) for node, position in _native.uses(self))

    def replace_all_uses_with(self, with_: Value) -> None:
        _native.replace_uses(self, with_, [])

    def replace_all_uses_except(
        self, with_: Value, exceptions: _operations._OperationBase | Sequence[_operations._OperationBase]
    ) -> None:
        _native.replace_uses(self, with_, [exceptions] if isinstance(exceptions, Handle) else list(exceptions))

    def maybe_downcast(self) -> Any:
        return wrap_value(self._node)

    def get_name(
        self, state: AsmState | bool = False, use_name_loc_as_prefix: bool = False, *, use_local_scope: bool = False
    ) -> str:
        """The name that the value has where its op is printed."""
        if use_name_loc_as_prefix:
            raise NotImplementedError("the printer has no option use_name_loc_as_prefix")
        return (state if isinstance(state, AsmState) else AsmState(self))._names.get(self)

    def __str__(self) -> str:
        is_result, position = _native.value_position(self)
        ty = _native.value_type(self)
        text = (
            _native.print_op(self._parent()) if is_result else f"<block argument> of type '{ty}' at index: {position}"
        )
        name = next(base for base in (OpResult, BlockArgument, Value) if isinstance(self, base)).__name__
        return f"{name}({text})"


class OpResult(Value[TypeOfValue]):
    __slots__ = ()

    @property
    def result_number(self) -> int:
        return _native.value_position(self)[1]


class BlockArgument(Value[TypeOfValue]):
    __slots__ = ()

    @property
    def arg_number(self) -> int:
        return _native.value_position(self)[1]

    def set_location(self, loc: _locations.Location) -> None:
        _native.set_location(self, loc)


class OpOperand(NamedTuple):
    """One use of a value."""

    owner: Any
    operand_number: int
