"""Live views of the lists in the IR."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from .. import _native
from . import _attributes, _blocks, _operations, _values
from ._terms import Attribute, Type, wrap_attribute

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._locations import Location

__all__ = [
    "BlockArgumentList",
    "BlockList",
    "OpAttributeMap",
    "OpOperandList",
    "OpResultList",
    "OpSuccessors",
    "OperationList",
    "RegionSequence",
]

T = TypeVar("T")


class _List(Sequence[T]):
    """The list called `_NAME` of a node, or a slice of it."""

    __slots__ = ("_owner", "_slice")
    _NAME: ClassVar[str]
    _OUT_OF_RANGE: ClassVar[str] = "index out of range"

    def __init__(self, owner: _native.Node, positions: range | None = None) -> None:
        self._owner = owner
        self._slice = positions

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        raise NotImplementedError

    def _positions(self) -> range:
        return range(_native.count(self._owner, self._NAME)) if self._slice is None else self._slice

    def _position(self, index: int) -> int:
        index = operator.index(index)
        if self._slice is None and index >= 0:
            return index
        try:
            return self._positions()[index]
        except IndexError:
            raise IndexError(self._OUT_OF_RANGE) from None

    def __len__(self) -> int:
        return len(self._positions())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> T | Self:
        if isinstance(index, slice):
            return type(self)(self._owner, self._positions()[index])
        node = self._item(index)
        if node is None:
            raise IndexError(self._OUT_OF_RANGE)
        return self._wrap(node)

    def _item(self, index: int) -> _native.Node | None:
        return _native.item(self._owner, self._NAME, self._position(index))

    def _nodes(self) -> list[_native.Node]:
        nodes = _native.items(self._owner, self._NAME)
        return nodes if self._slice is None else [nodes[position] for position in self._slice]

    def __iter__(self) -> Iterator[T]:
        return map(self._wrap, self._nodes())

    def __reversed__(self) -> Iterator[T]:
        return (self._wrap(node) for node in reversed(self._nodes()) if not _native.is_erased(node))

    def __add__(self, others: Iterable[T]) -> list[T]:
        return [*self, *others]

    def __radd__(self, others: Iterable[T]) -> list[T]:
        return [*others, *self]


class _ValueList(_List[T]):
    __slots__ = ()

    @property
    def types(self) -> list[Any]:
        return [_values.Value._of(node).type for node in self._nodes()]


class OpOperandList(_ValueList["_values.Value"]):
    __slots__ = ()
    _NAME = "operands"

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        return _values.wrap_value(node)

    def __setitem__(self, index: int, value: _values.Value) -> None:
        _native.set_edge(self._owner, self._position(index), _values.Value(value))


class OpResultList(_ValueList["_values.OpResult"]):
    __slots__ = ()
    _NAME = "results"

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        return _values.wrap_result(node)

    @property
    def owner(self) -> Any:
        return _operations.view_of(self._owner)


class BlockArgumentList(_ValueList["_values.BlockArgument"]):
    __slots__ = ()
    _NAME = "arguments"

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        return _values.wrap_value(node)


class RegionSequence(_List["_blocks.Region"]):
    __slots__ = ()
    _NAME = "regions"

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        return _blocks.Region._of(node)


class OpSuccessors(_List["_blocks.Block"]):
    __slots__ = ()
    _NAME = "successors"

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        return _blocks.Block._of(node)

    def __setitem__(self, index: int, block: _blocks.Block) -> None:
        if not isinstance(block, _blocks.Block):
            raise TypeError(f"expected a Block, not {type(block).__name__}")
        _native.set_edge(self._owner, self._position(index), block)


class _LinkedList(_List[T]):
    __slots__ = ()

    def __iter__(self) -> Iterator[T]:
        """The loop's body may move or erase the current item, or erase the next one."""
        if self._slice is not None:
            yield from super().__iter__()
            return
        node = self._item(0)
        while node is not None:
            upcoming = _native.following(node)
            yield self._wrap(node)
            node = _native.following(node) if upcoming and _native.is_erased(upcoming) else upcoming


class BlockList(_LinkedList["_blocks.Block"]):
    __slots__ = ()
    _NAME = "blocks"
    _OUT_OF_RANGE = "attempt to access out of bounds block"

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        return _blocks.Block._of(node)

    def append(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> _blocks.Block:
        return _blocks.create_block(self._owner, None, arg_types, arg_locs)


class OperationList(_LinkedList[Any]):
    __slots__ = ()
    _NAME = "operations"
    _OUT_OF_RANGE = "attempt to access out of bounds operation"

    @staticmethod
    def _wrap(node: _native.Node) -> Any:
        return _operations.view_of(node)

    def _item(self, index: int) -> _native.Node | None:
        if self._slice is None and index < 0:
            return _native.item(self._owner, "operations backwards", -1 - index)
        return super()._item(index)


@Mapping.register
class OpAttributeMap:
    """The inherent and the discardable attributes of an op. A position gives a `NamedAttribute`."""

    __slots__ = ("_owner",)

    def __init__(self, owner: _native.Node) -> None:
        self._owner = owner

    def get(self, key: str, default: Any = None) -> Any:
        term = _native.attribute(self._owner, key)
        return default if term is None else wrap_attribute(term, self._owner.context)

    def __contains__(self, name: str) -> bool:
        return _native.attribute(self._owner, name) is not None

    def __getitem__(self, key: str | int) -> Any:
        if isinstance(key, str) and (found := self.get(key)) is not None:
            return found
        return _attributes.look_up(_native.attributes(self._owner), key, self._owner.context)

    def __setitem__(self, name: str, attr: Attribute) -> None:
        if not isinstance(attr, Attribute):
            raise TypeError(f"expected an Attribute, not {type(attr).__name__}")
        _native.set_attribute(self._owner, name, attr)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError("attempt to delete a non-existent attribute")
        _native.set_attribute(self._owner, name, None)

    def __len__(self) -> int:
        return len(self.keys())

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def keys(self) -> list[str]:
        return [name for name, _ in _native.attributes(self._owner)]

    def values(self) -> list[Any]:
        return [value for _, value in self.items()]

    def items(self) -> list[tuple[str, Any]]:
        return [(name, wrap_attribute(term, self._owner.context)) for name, term in _native.attributes(self._owner)]
