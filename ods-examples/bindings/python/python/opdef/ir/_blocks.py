"""Regions, blocks, and the places in them where ops go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .. import _native
from . import _lists, _operations, _traits, _values
from ._handles import Handle
from ._scope import class_property, resolve_location, scope
from ._terms import Type

if TYPE_CHECKING:
    from ._locations import Location

__all__ = ["Block", "InsertionPoint", "Region"]


def create_block(
    region: _native.Node, before: _native.Node | None, types: Sequence[Type], locations: Sequence[Location] | None
) -> Block:
    if locations is None:
        locations = [resolve_location(None) for _ in types]
    if len(locations) != len(types):
        raise ValueError(f"Expected {len(types)} locations, got: {len(locations)}")
    return Block._of(_native.create_block(region, before, list(zip(types, locations, strict=True))))


class Region(Handle):
    """The blocks that an op holds."""

    __slots__ = ()

    @property
    def blocks(self) -> _lists.BlockList:
        return _lists.BlockList(self._node)

    @property
    def owner(self) -> Any:
        return _operations.view_of(self._parent())

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)


class Block(Handle):
    """A list of ops, with arguments."""

    __slots__ = ()

    @staticmethod
    def create_at_start(
        parent: Region, arg_types: Sequence[Type] = (), arg_locs: Sequence[Location] | None = None
    ) -> Block:
        return create_block(parent._node, _native.item(parent, "blocks", 0), list(arg_types), arg_locs)

    def create_before(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        return create_block(self._parent(), self._node, arg_types, arg_locs)

    def create_after(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        return create_block(self._parent(), _native.following(self), arg_types, arg_locs)

    @property
    def region(self) -> Region:
        return Region._of(self._parent())

    @property
    def owner(self) -> Any:
        return self.region.owner

    @property
    def arguments(self) -> _lists.BlockArgumentList:
        return _lists.BlockArgumentList(self._node)

    def add_argument(self, type: Type, loc: Location) -> _values.BlockArgument:
        return _values.wrap_value(_native.add_argument(self, type, loc))

    def erase_argument(self, index: int) -> None:
        _native.erase(self.arguments[index])

    @property
    def operations(self) -> _lists.OperationList:
        return _lists.OperationList(self._node)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.operations)

    def _last(self) -> _native.Node | None:
        return _native.item(self, "operations backwards", 0)

    @property
    def successors(self) -> Sequence[Block]:
        last = self._last()
        return _lists.OpSuccessors(last) if last else []

    @property
    def predecessors(self) -> Sequence[Block]:
        blocks = (_native.parent(branch) for branch, _ in _native.uses(self))
        return [Block._of(block) for block in blocks if block]

    def append(self, operation: _operations._OperationBase) -> None:
        """Moves an op to the end of the block."""
        _native.move_op(operation, self, "end")

    def append_to(self, region: Region) -> None:
        """Moves the block to the end of a region."""
        _native.move_block(self, region)

    def __str__(self) -> str:
        return _native.print_block(self)


def _current_point(_: type) -> InsertionPoint:
    if scope.ip is None:
        raise ValueError("No current InsertionPoint")
    return scope.ip


class InsertionPoint:
    """The end of a block, or the place before an op. `with point:` makes new ops go there."""

    __slots__ = ("_node",)

    current = class_property(_current_point)

    def __init__(
        self,
        block: Block | _operations._OperationBase | None = None,
        *,
        beforeOperation: _operations._OperationBase | None = None,
    ) -> None:
        anchor = block or beforeOperation
        if not isinstance(anchor, Block | _operations._OperationBase):
            raise TypeError(f"expected a Block or an operation, not {type(anchor).__name__}")
        anchor._parent()
        self._node = anchor._node

    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint:
        first = _native.item(block, "operations", 0)
        return InsertionPoint(_operations.Operation._of(first) if first else block)

    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint:
        last = block._last()
        op = _operations.Operation._of(last) if last else None
        if op is None or block.context.is_registered_operation(op.name) and not op.has_trait(_traits.IsTerminatorTrait):
            raise ValueError("Block has no terminator")
        return InsertionPoint(op)

    @staticmethod
    def after(operation: _operations._OperationBase) -> InsertionPoint:
        following = _native.following(operation)
        return InsertionPoint(_operations.Operation._of(following) if following else Block._of(operation._parent()))

    @property
    def ref_operation(self) -> _operations.Operation | None:
        return _operations.Operation._of(self._node) if self._node.is_operation else None

    @property
    def block(self) -> Block:
        op = self.ref_operation
        return op.block if op else Block._of(self._node)

    def insert(self, operation: _operations._OperationBase) -> None:
        if _native.parent(operation):
            raise ValueError("Attempt to insert operation that is already attached")
        _native.move_op(operation, self._node, "insert")

    def __enter__(self) -> InsertionPoint:
        scope.enter(self, self._node.context)
        scope.ip = self
        return self

    def __exit__(self, *exception: object) -> None:
        scope.leave(self)
