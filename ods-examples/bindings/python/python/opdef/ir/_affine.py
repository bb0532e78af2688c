"""Affine expressions, affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _native
from ._interned import Castable, Interned
from ._scope import resolve_context
from ._terms import Attribute

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context

__all__ = [
    "AffineAddExpr",
    "AffineBinaryExpr",
    "AffineCeilDivExpr",
    "AffineConstantExpr",
    "AffineDimExpr",
    "AffineExpr",
    "AffineFloorDivExpr",
    "AffineMap",
    "AffineModExpr",
    "AffineMulExpr",
    "AffineSymbolExpr",
    "IntegerSet",
    "IntegerSetConstraint",
]


def _binary(kind: str, lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
    context = resolve_context(next((side.context for side in (lhs, rhs) if isinstance(side, AffineExpr)), None))
    sides = (side if isinstance(side, AffineExpr) else _native.make_expr("constant", side) for side in (lhs, rhs))
    return _wrap(_native.make_expr(kind, *sides), context)


class AffineExpr(Castable):
    """An expression in dimensions and symbols. `+`, `-`, `*` and `%` combine it with others and with integers."""

    _NOUN = "affine expression"

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return _binary("+", self, other)

    def __radd__(self, other: int) -> AffineExpr:
        return _binary("+", other, self)

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + other * -1

    def __rsub__(self, other: int) -> AffineExpr:
        return other + self * -1

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return _binary("*", self, other)

    def __rmul__(self, other: int) -> AffineExpr:
        return _binary("*", other, self)

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return _binary("mod", self, other)

    def __rmod__(self, other: int) -> AffineExpr:
        return _binary("mod", other, self)

    def __repr__(self) -> str:
        return f"AffineExpr({self})"

    @staticmethod
    def get_add(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("+", lhs, rhs)

    @staticmethod
    def get_mul(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("*", lhs, rhs)

    @staticmethod
    def get_mod(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("mod", lhs, rhs)

    @staticmethod
    def get_floor_div(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("floordiv", lhs, rhs)

    @staticmethod
    def get_ceil_div(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("ceildiv", lhs, rhs)

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineConstantExpr:
        return _wrap(_native.make_expr("constant", value), resolve_context(context))

    @staticmethod
    def get_dim(position: int, context: Context | None = None) -> AffineDimExpr:
        return _wrap(_native.make_expr("dim", position), resolve_context(context))

    @staticmethod
    def get_symbol(position: int, context: Context | None = None) -> AffineSymbolExpr:
        return _wrap(_native.make_expr("symbol", position), resolve_context(context))

    @staticmethod
    def simplify_affine_expr(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
        return _wrap(_native.make_expr("simplified", expr), expr.context)

    def maybe_downcast(self) -> Any:
        return _wrap(self._term, self.context)

    def compose(self, affine_map: AffineMap) -> AffineExpr:
        return self._substitute(affine_map.results, [])

    def shift_dims(self, num_dims: int, shift: int, offset: int = 0) -> AffineExpr:
        positions = (position + shift * (position >= offset) for position in range(num_dims))
        return self._substitute([self.get_dim(position, self.context) for position in positions], [])

    def shift_symbols(self, num_symbols: int, shift: int, offset: int = 0) -> AffineExpr:
        positions = (position + shift * (position >= offset) for position in range(num_symbols))
        return self._substitute([], [self.get_symbol(position, self.context) for position in positions])

    def _substitute(self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr]) -> AffineExpr:
        def replacement(expr: AffineExpr) -> AffineExpr | None:
            if not isinstance(expr, _InputExpr):
                return None
            inputs = dims if isinstance(expr, AffineDimExpr) else symbols
            return inputs[expr.position] if expr.position < len(inputs) else None

        return self._replace(replacement)

    def _replace(self, replacement: Callable[[AffineExpr], AffineExpr | None]) -> AffineExpr:
        expr = self.maybe_downcast()
        new = replacement(expr)
        if new is None and isinstance(expr, AffineBinaryExpr):
            return _binary(expr._term.kind, expr.lhs._replace(replacement), expr.rhs._replace(replacement))
        return new or expr

    def _leaves(self) -> Iterator[AffineExpr]:
        if isinstance(self, AffineBinaryExpr):
            yield from self.lhs._leaves()
            yield from self.rhs._leaves()
        else:
            yield self


_wrap = AffineExpr._downcast


class AffineConstantExpr(AffineExpr, kind="constant"):
    get = staticmethod(AffineExpr.get_constant)

    @property
    def value(self) -> int:
        return self._term.parts[0]


class _InputExpr(AffineExpr):
    @property
    def position(self) -> int:
        return self._term.parts[0]


class AffineDimExpr(_InputExpr, kind="dim"):
    get = staticmethod(AffineExpr.get_dim)


class AffineSymbolExpr(_InputExpr, kind="symbol"):
    get = staticmethod(AffineExpr.get_symbol)


class AffineBinaryExpr(AffineExpr):
    _kinds = ("+", "*", "mod", "floordiv", "ceildiv")

    @classmethod
    def get(cls, lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        """The result is simplified, so it may be of another class."""
        return _binary(cls._kinds[0], lhs, rhs)

    @property
    def lhs(self) -> Any:
        return _wrap(self._term.parts[0], self.context)

    @property
    def rhs(self) -> Any:
        return _wrap(self._term.parts[1], self.context)


class AffineAddExpr(AffineBinaryExpr, kind="+"):
    """`lhs + rhs`"""


class AffineMulExpr(AffineBinaryExpr, kind="*"):
    """`lhs * rhs`"""


class AffineModExpr(AffineBinaryExpr, kind="mod"):
    """`lhs mod rhs`"""


class AffineFloorDivExpr(AffineBinaryExpr, kind="floordiv"):
    """`lhs floordiv rhs`"""


class AffineCeilDivExpr(AffineBinaryExpr, kind="ceildiv"):
    """`lhs ceildiv rhs`"""


class _WithInputs(Interned):
    @classmethod
    def _make(cls, context: Context | None, kind: str, *parts: Any) -> Self:
        attribute = Attribute._make(context, kind, *parts)
        return cls._of(attribute._term, attribute.context)

    def __str__(self) -> str:
        return str(self._term).partition("<")[2][:-1]

    @property
    def n_dims(self) -> int:
        return self._term.parts[0]

    @property
    def n_symbols(self) -> int:
        return self._term.parts[1]

    @property
    def n_inputs(self) -> int:
        return self.n_dims + self.n_symbols


class AffineMap(_WithInputs):
    """`(d0)[s0] -> (d0 + s0)`"""

    @classmethod
    def get(
        cls, dim_count: int, symbol_count: int, exprs: Sequence[AffineExpr], context: Context | None = None
    ) -> Self:
        return cls._make(context, "affine_map", dim_count, symbol_count, list(exprs))

    @classmethod
    def _of_dims(cls, dim_count: int, positions: Sequence[int], context: Context | None) -> Self:
        return cls.get(dim_count, 0, [AffineExpr.get_dim(position, context) for position in positions], context)

    @classmethod
    def get_constant(cls, value: int, context: Context | None = None) -> Self:
        return cls.get(0, 0, [AffineExpr.get_constant(value, context)], context)

    @classmethod
    def get_empty(cls, context: Context | None = None) -> Self:
        return cls.get(0, 0, [], context)

    @classmethod
    def get_identity(cls, n_dims: int, context: Context | None = None) -> Self:
        return cls._of_dims(n_dims, range(n_dims), context)

    @classmethod
    def get_minor_identity(cls, n_dims: int, n_results: int, context: Context | None = None) -> Self:
        return cls._of_dims(n_dims, range(n_dims - n_results, n_dims), context)

    @classmethod
    def get_permutation(cls, permutation: Sequence[int], context: Context | None = None) -> Self:
        if sorted(permutation) != list(range(len(permutation))):
            raise RuntimeError("Invalid permutation when attempting to create an AffineMap")
        return cls._of_dims(len(permutation), permutation, context)

    @staticmethod
    def compress_unused_symbols(maps: Sequence[AffineMap], context: Context | None = None) -> list[AffineMap]:
        """Renumbers the symbols that any of `maps` uses, and drops the others."""
        leaves = (leaf for each in maps for result in each.results for leaf in result._leaves())
        used = sorted({leaf for leaf in leaves if isinstance(leaf, AffineSymbolExpr)}, key=lambda leaf: leaf.position)
        new: dict[AffineExpr, AffineExpr] = {old: old.get(position, old.context) for position, old in enumerate(used)}
        return [each._with_results(new.get, each.n_dims, len(used)) for each in maps]

    @property
    def results(self) -> list[Any]:
        return [_wrap(term, self.context) for term in self._term.parts[2]]

    @property
    def is_projected_permutation(self) -> bool:
        dims = {result for result in self.results if isinstance(result, AffineDimExpr)}
        return self.n_symbols == 0 and len(dims) == len(self.results)

    @property
    def is_permutation(self) -> bool:
        return self.is_projected_permutation and len(self.results) == self.n_dims

    def get_submap(self, result_positions: Sequence[int]) -> AffineMap:
        results = self.results
        if not all(0 <= position < len(results) for position in result_positions):
            raise ValueError("result position out of bounds")
        return self.get(self.n_dims, self.n_symbols, [results[position] for position in result_positions], self.context)

    def _positions(self, n_results: int) -> range:
        if not 0 <= n_results < len(self.results):
            raise ValueError("number of results out of bounds")
        return range(len(self.results))

    def get_major_submap(self, n_results: int) -> AffineMap:
        return self.get_submap(self._positions(n_results)[:n_results])

    def get_minor_submap(self, n_results: int) -> AffineMap:
        return self.get_submap(self._positions(n_results)[len(self.results) - n_results :])

    def replace(self, expr: AffineExpr, replacement: AffineExpr, n_result_dims: int, n_result_syms: int) -> AffineMap:
        return self._with_results({expr: replacement}.get, n_result_dims, n_result_syms)

    def _with_results(
        self, replacement: Callable[[AffineExpr], AffineExpr | None], dims: int, symbols: int
    ) -> AffineMap:
        return self.get(dims, symbols, [result._replace(replacement) for result in self.results], self.context)


class IntegerSetConstraint(NamedTuple):
    """`expr == 0` or `expr >= 0`"""

    expr: AffineExpr
    is_eq: bool


class IntegerSet(_WithInputs):
    """`(d0)[s0] : (d0 - s0 >= 0)`"""

    @classmethod
    def get(
        cls,
        num_dims: int,
        num_symbols: int,
        exprs: Sequence[AffineExpr],
        eq_flags: Sequence[bool],
        context: Context | None = None,
    ) -> Self:
        if len(exprs) != len(eq_flags):
            raise ValueError("Expected the number of constraints to match that of equality flags")
        if not exprs:
            raise ValueError("Expected non-empty list of constraints")
        return cls._make(context, "integer_set", num_dims, num_symbols, list(zip(exprs, eq_flags, strict=True)))

    @classmethod
    def get_empty(cls, num_dims: int, num_symbols: int, context: Context | None = None) -> Self:
        return cls.get(num_dims, num_symbols, [AffineExpr.get_constant(1, context)], [True], context)

    def get_replaced(
        self,
        dim_exprs: Sequence[AffineExpr],
        symbol_exprs: Sequence[AffineExpr],
        num_result_dims: int,
        num_result_symbols: int,
    ) -> IntegerSet:
        for noun, given, count in ("dimension", dim_exprs, self.n_dims), ("symbol", symbol_exprs, self.n_symbols):
            if len(given) != count:
                raise ValueError(f"Expected the number of {noun} replacement expressions to match that of {noun}s")
        exprs = [constraint.expr._substitute(dim_exprs, symbol_exprs) for constraint in self.constraints]
        flags = [constraint.is_eq for constraint in self.constraints]
        return self.get(num_result_dims, num_result_symbols, exprs, flags, self.context)

    @property
    def constraints(self) -> list[IntegerSetConstraint]:
        return [IntegerSetConstraint(_wrap(term, self.context), is_eq) for term, is_eq in self._term.parts[2]]

    @property
    def is_canonical_empty(self) -> bool:
        return self == self.get_empty(self.n_dims, self.n_symbols, self.context)

    @property
    def n_equalities(self) -> int:
        return sum(constraint.is_eq for constraint in self.constraints)

    @property
    def n_inequalities(self) -> int:
        return len(self.constraints) - self.n_equalities
