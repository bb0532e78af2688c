"""The base of the classes of a compiled dialect's types."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import ir
from ..ir._builders import natural
from ..ir._scope import resolve_context

if TYPE_CHECKING:
    from typing_extensions import Self


class DialectType(ir.DynamicType):
    @classmethod
    def get(cls, *params: Any, context: ir.Context | None = None) -> Self:
        """An instance, from an attribute or a plain value for each parameter."""
        if params and isinstance(params[-1], ir.Context):
            params, context = params[:-1], params[-1]
        context = resolve_context(context)
        return cls(ir.DynamicType.get(cls._kinds[0][1:], [natural(param, context) for param in params], context))
