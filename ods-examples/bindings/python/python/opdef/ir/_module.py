"""Modules."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from .. import _native
from ._blocks import Block
from ._handles import Handle
from ._operations import Operation, parse_op
from ._scope import resolve_location

if TYPE_CHECKING:
    from ._context import Context
    from ._locations import Location

__all__ = ["Module"]


class Module(Handle):
    """A top-level `builtin.module`. Its memory comes back when nothing refers to it or to anything in it."""

    __slots__ = ("__dict__",)

    @staticmethod
    def create(loc: Location | None = None) -> Module:
        loc = resolve_location(loc)
        return Module._of(_native.create_module(loc.context, loc))

    @staticmethod
    def parse(asm: str | bytes, context: Context | None = None) -> Module:
        """Reads and verifies a module, or raises `MLIRError`."""
        return Module._of(parse_op(asm, "-", context, is_module=True))

    @staticmethod
    def parseFile(path: str | os.PathLike[str], context: Context | None = None) -> Module:
        return Module._of(parse_op(Path(path).read_bytes(), os.fspath(path), context, is_module=True))

    @property
    def operation(self) -> Operation:
        return Operation._of(self._node)

    @property
    def body(self) -> Block:
        return self.operation.regions[0].blocks[0]

    def __str__(self) -> str:
        return _native.print_op(self)
