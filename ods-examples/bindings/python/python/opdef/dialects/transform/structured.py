"""`transform.structured.match`."""

from collections.abc import Sequence
from typing import Any

from ... import ir
from . import AnyOpType, StructuredMatchOp, _Dialect


@ir.register_operation(_Dialect, replace=True)
class MatchOp(StructuredMatchOp):
    @classmethod
    def match_op_names(cls, *arguments: Any, **place: Any) -> "MatchOp":
        """Takes a handle and one or more names, after the type of the result if that is not `!transform.any_op`."""
        *given_type, target, names = arguments
        ops: Sequence[str] = [names] if isinstance(names, str) else names
        return cls(given_type[0] if given_type else AnyOpType.get(), target, ops=ops, **place)
