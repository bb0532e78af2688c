"""What operations, values, blocks and regions share."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .. import _native

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context


class Handle:
    """Refers to a part of the IR, wherever that moves, and keeps the top-level op around it alive."""

    __slots__ = ("__weakref__", "_node")
    _node: _native.Node

    @classmethod
    def _of(cls, node: _native.Node) -> Self:
        self = object.__new__(cls)
        self._node = node
        return self

    @property
    def context(self) -> Context:
        return self._node.context

    def __eq__(self, other: object) -> bool:
        return self._node == other._node if isinstance(other, Handle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._node)

    def _parent(self) -> _native.Node:
        parent = _native.parent(self)
        if parent is None:
            raise ValueError("the operation is detached")
        return parent

    def dump(self) -> None:
        print(self, file=sys.stderr)
