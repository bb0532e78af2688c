"""Symbol tables."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import _native
from ._attributes import StringAttr
from ._operations import Operation, WalkResult, _OperationBase, view_of

__all__ = ["SymbolTable"]


def _is_table(op: _OperationBase) -> bool:
    return "SymbolTable" in op.context._op_traits(_native.name(op))


def _required(symbol: _OperationBase, attribute: str, noun: str) -> StringAttr:
    if attribute not in symbol.attributes:
        raise ValueError(f"Expected operation to have a symbol {noun}.")
    return symbol.attributes[attribute]


class SymbolTable:
    """The symbols directly in an op, by name. It follows every change to the IR."""

    def __init__(self, operation: _OperationBase) -> None:
        if not _is_table(operation):
            raise TypeError("Operation is not a Symbol Table.")
        self._operation = operation.operation
        self._symbols = _native.Symbols(operation)

    def __contains__(self, name: str) -> bool:
        return self._symbols.get(name) is not None

    def __getitem__(self, name: str) -> Any:
        node = self._symbols.get(name)
        if node is None:
            raise KeyError(f"Symbol '{name}' not in the symbol table.")
        return view_of(node)

    def __delitem__(self, name: str) -> None:
        self[name].erase()

    def erase(self, operation: _OperationBase) -> None:
        operation.erase()

    def insert(self, operation: _OperationBase) -> StringAttr:
        """Moves a symbol here, unless it is here, and returns its name. That gets a suffix if it is taken."""
        self.get_symbol_name(operation)
        self._symbols.insert(operation)
        return self.get_symbol_name(operation)

    @staticmethod
    def get_symbol_name(symbol: _OperationBase) -> StringAttr:
        return _required(symbol, "sym_name", "name")

    @staticmethod
    def set_symbol_name(symbol: _OperationBase, name: str) -> None:
        _required(symbol, "sym_name", "name")
        symbol.attributes["sym_name"] = StringAttr.get(name, symbol.context)

    @staticmethod
    def get_visibility(symbol: _OperationBase) -> StringAttr:
        return _required(symbol, "sym_visibility", "visibility")

    @staticmethod
    def set_visibility(symbol: _OperationBase, visibility: str) -> None:
        if visibility not in ("public", "private", "nested"):
            raise ValueError("Expected visibility to be 'public', 'private' or 'nested'")
        _required(symbol, "sym_name", "name")
        symbol.attributes["sym_visibility"] = StringAttr.get(visibility, symbol.context)

    @staticmethod
    def replace_all_symbol_uses(old_symbol: str, new_symbol: str, from_op: _OperationBase) -> None:
        """Renames the references in `from_op` and inside it, but not inside the symbol tables there."""
        _native.rename_references(from_op, old_symbol, new_symbol)

    @staticmethod
    def walk_symbol_tables(
        from_op: _OperationBase, all_sym_uses_visible: bool, callback: Callable[[Operation, bool], None]
    ) -> None:
        """Calls `callback` on each symbol table, inner ones first, with whether all uses of its symbols are in view."""

        def hides_symbols(op: Operation) -> bool:
            visibility = op.attributes.get("sym_visibility")
            is_private = visibility is not None and visibility.value == "private"
            return not _is_table(op) or "sym_name" not in op.attributes or is_private

        def are_uses_visible(op: Operation | None) -> bool:
            while op is not None and op != from_op and not hides_symbols(op):
                op = op.parent
            return op is not None and (hides_symbols(op) or all_sym_uses_visible)

        def visit(op: Operation) -> WalkResult:
            if _is_table(op):
                callback(op, are_uses_visible(op))
            return WalkResult.ADVANCE

        from_op.walk(visit)
