"""Rewrite patterns in Python, and the drivers that apply them."""

from __future__ import annotations

import dataclasses
import enum
import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from . import _native, ir
from .ir import _ods, _registry
from .ir._diagnostics import perform
from .ir._operations import _OperationBase, view_of
from .ir._traits import name_of

__all__ = [
    "ConversionConfig",
    "ConversionPatternRewriter",
    "ConversionTarget",
    "DialectConversionFoldingMode",
    "FrozenRewritePatternSet",
    "GreedyRewriteConfig",
    "GreedyRewriteStrictness",
    "GreedySimplifyRegionLevel",
    "PDLModule",
    "PatternRewriter",
    "RewritePatternSet",
    "TypeConverter",
    "apply_full_conversion",
    "apply_partial_conversion",
    "apply_patterns_and_fold_greedily",
    "walk_and_apply_patterns",
]

_CAST = "builtin.unrealized_conversion_cast"


class PatternRewriter:
    """What a pattern gets beside its root. The driver sees every change, whether or not it is made through this."""

    def __init__(self, root: _OperationBase) -> None:
        self._root = root
        self._ip = ir.InsertionPoint(root) if root.attached else None

    @property
    def ip(self) -> ir.InsertionPoint:
        """The place before the root, also after that is erased."""
        return self._ip or ir.InsertionPoint(self._root)

    def replace_op(self, op: _OperationBase, values: _OperationBase | ir.Value | Iterable[ir.Value]) -> None:
        """Replaces the uses of `op` with `values`, or with the results of an op, and erases `op`."""
        _native.replace_op(op, _ods.listed(values))

    def erase_op(self, op: _OperationBase) -> None:
        op.erase()


class TypeConverter:
    """Rules that say what each type becomes. Later ones are tried first."""

    def __init__(self) -> None:
        self._rules: list[Callable[[Any], ir.Type | None]] = []

    def add_conversion(self, convert: Callable[[Any], ir.Type | None]) -> None:
        """`convert` returns `None` for a type that it leaves to the other rules."""
        self._rules.append(convert)

    def convert_type(self, type: ir.Type) -> Any:
        return next(filter(None, (rule(type.maybe_downcast()) for rule in reversed(self._rules))), None)


def _cast(value: ir.Value, ty: ir.Type, ip: ir.InsertionPoint) -> ir.Value:
    """`value` as a `ty`. The driver removes the casts that cancel out."""
    if value.type == ty:
        return value
    return ir.Operation.create(_CAST, [ty], [value], loc=value.location, ip=ip).result


class ConversionPatternRewriter(PatternRewriter):
    """A rewriter that puts casts between converted values and the users that are yet to be converted."""

    def replace_op(self, op: _OperationBase, values: _OperationBase | ir.Value | Iterable[ir.Value]) -> None:
        new = [each.result if isinstance(each, _OperationBase) else each for each in _values_of(values)]
        types = op.operation.results.types
        if len(new) == len(types):
            new = [_cast(value, ty, ir.InsertionPoint(op)) for value, ty in zip(new, types, strict=True)]
        _native.replace_op(op, new)

    def convert_region_types(self, region: ir.Region, type_converter: TypeConverter) -> None:
        """Converts the types of the arguments of the region's first block."""
        for block in region.blocks[:1]:
            for argument in block.arguments:
                old = argument.type
                argument.set_type(type_converter.convert_type(old) or old)
                cast = _cast(argument, old, ir.InsertionPoint.at_block_begin(block))
                if cast != argument:
                    argument.replace_all_uses_except(cast, cast.owner)


def _values_of(values: Any) -> list[Any]:
    if isinstance(values, _OperationBase):
        return list(values.operation.results)
    return [values] if isinstance(values, ir.Value) else list(values)


class _ConvertedOperands(Sequence[Any]):
    """The operands of an op in their converted types. Each cast is made when it is first read."""

    def __init__(self, op: ir.Operation, converter: TypeConverter, rewriter: PatternRewriter) -> None:
        self._operands = list(op.operands)
        self._convert = functools.cache(functools.partial(self._converted, converter, rewriter))

    @staticmethod
    def _converted(converter: TypeConverter, rewriter: PatternRewriter, value: ir.Value) -> ir.Value:
        if isinstance(value, ir.OpResult) and value.owner.operation.name == _CAST and len(value.owner.operands) == 1:
            source = value.owner.operands[0]
            if source.type == converter.convert_type(value.type):
                return source
        return _cast(value, converter.convert_type(value.type) or value.type, rewriter.ip)

    def __len__(self) -> int:
        return len(self._operands)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._convert(value) for value in self._operands[index]]
        return self._convert(self._operands[index])


class _Pattern(NamedTuple):
    root: str
    benefit: int
    function: Callable[..., object]
    converter: TypeConverter | None

    def applies(self, op: Any) -> bool:
        if self.converter is None:
            return not self.function(op, PatternRewriter(op))
        rewriter = ConversionPatternRewriter(op)
        operands = _ConvertedOperands(op.operation, self.converter, rewriter)
        adaptor = _registry.adaptors.get(self.root, ir.OpAdaptor)(operands, op)
        return not self.function(op, adaptor, self.converter, rewriter)


def _apply_first(patterns: list[_Pattern], node: _native.Node) -> bool:
    op = view_of(node)
    # New ops come from the root, unless the pattern says otherwise.
    with op.operation.location:
        return any(pattern.applies(op) for pattern in patterns)


class FrozenRewritePatternSet:
    """Patterns that a driver can apply."""

    def __init__(self, patterns: Iterable[_Pattern] = (), pdl_module: ir.Operation | None = None) -> None:
        by_root: dict[str, list[_Pattern]] = {}
        for pattern in sorted(patterns, key=lambda pattern: -pattern.benefit):
            by_root.setdefault(pattern.root, []).append(pattern)
        self._functions = [
            (root, _label(group), functools.partial(_apply_first, group)) for root, group in by_root.items()
        ]
        self._pdl_module = pdl_module


def _label(patterns: list[_Pattern]) -> str:
    return " or ".join(getattr(pattern.function, "__name__", "a Python pattern") for pattern in patterns)


class RewritePatternSet:
    """Patterns, each for one kind of op. One that does not apply changes nothing, and returns a true value."""

    def __init__(self, context: ir.Context | None = None) -> None:
        self._patterns: list[_Pattern] = []

    def add(self, root: str | type[ir.OpView], fn: Callable[[Any, PatternRewriter], object], benefit: int = 1) -> None:
        self._patterns.append(_Pattern(name_of(root), benefit, fn, None))

    def add_conversion(
        self,
        root: str | type[ir.OpView],
        fn: Callable[[Any, Any, TypeConverter, ConversionPatternRewriter], object],
        type_converter: TypeConverter,
        benefit: int = 1,
    ) -> None:
        """`fn` takes the op, an adaptor with the converted operands, the converter and the rewriter."""
        self._patterns.append(_Pattern(name_of(root), benefit, fn, type_converter))

    def freeze(self) -> FrozenRewritePatternSet:
        return FrozenRewritePatternSet(self._patterns)


class PDLModule:
    """The patterns of a module in the `pdl` dialect."""

    def __init__(self, module: ir.Module) -> None:
        self._module = module.operation.clone(ip=False)

    def freeze(self) -> FrozenRewritePatternSet:
        return FrozenRewritePatternSet(pdl_module=self._module)


class GreedyRewriteStrictness(enum.Enum):
    ANY_OP = 0
    EXISTING_AND_NEW_OPS = 1
    EXISTING_OPS = 2


class GreedySimplifyRegionLevel(enum.Enum):
    DISABLED = 0
    NORMAL = 1
    AGGRESSIVE = 2


@dataclasses.dataclass(slots=True)
class GreedyRewriteConfig:
    """The options of the greedy driver. A negative limit is none."""

    max_iterations: int = 10
    max_num_rewrites: int = -1
    use_top_down_traversal: bool = False
    enable_folding: bool = True
    enable_constant_cse: bool = True
    strictness: GreedyRewriteStrictness = GreedyRewriteStrictness.ANY_OP
    region_simplification_level: GreedySimplifyRegionLevel = GreedySimplifyRegionLevel.AGGRESSIVE


def apply_patterns_and_fold_greedily(
    op: _OperationBase | ir.Module, set: FrozenRewritePatternSet, config: GreedyRewriteConfig | None = None
) -> None:
    """Erases dead ops, folds and applies patterns up to a fixed point. Raises `RuntimeError` if it reaches none."""
    config = config or GreedyRewriteConfig()
    if not perform(op.context, "Failure while applying patterns", _native.apply_greedily, op, set, config):
        raise RuntimeError("pattern application failed to converge")


def walk_and_apply_patterns(op: _OperationBase | ir.Module, set: FrozenRewritePatternSet) -> None:
    """Applies at most one pattern to each op, inner ops first. Nothing is folded."""
    perform(op.context, "Failure while applying patterns", _native.apply_once, op, set)


class ConversionTarget:
    """Which ops may stay after a conversion. A rule for an op takes precedence over one for its dialect."""

    def __init__(self, context: ir.Context | None = None) -> None:
        self._ops: dict[str, bool] = {}
        self._dialects: dict[str, bool] = {}

    def add_legal_op(self, *ops: str | type[ir.OpView]) -> None:
        self._ops.update(dict.fromkeys(map(name_of, ops), True))

    def add_illegal_op(self, *ops: str | type[ir.OpView]) -> None:
        self._ops.update(dict.fromkeys(map(name_of, ops), False))

    def add_legal_dialect(self, *dialects: str | type[ir.Dialect]) -> None:
        self._dialects.update(dict.fromkeys(map(_namespace, dialects), True))

    def add_illegal_dialect(self, *dialects: str | type[ir.Dialect]) -> None:
        self._dialects.update(dict.fromkeys(map(_namespace, dialects), False))


def _namespace(dialect: str | type[ir.Dialect]) -> str:
    return dialect if isinstance(dialect, str) else dialect.DIALECT_NAMESPACE


class DialectConversionFoldingMode(enum.Enum):
    NEVER = 0
    BEFORE_PATTERNS = 1


@dataclasses.dataclass(slots=True)
class ConversionConfig:
    """The options of a conversion. Without `build_materializations`, a full conversion may leave casts too."""

    folding_mode: DialectConversionFoldingMode = DialectConversionFoldingMode.BEFORE_PATTERNS
    build_materializations: bool = True


def _convert(
    op: _OperationBase | ir.Module,
    target: ConversionTarget,
    patterns: FrozenRewritePatternSet,
    config: ConversionConfig | None,
    is_full: bool,
) -> None:
    config = config or ConversionConfig()
    ops = [(_CAST, True)] if not config.build_materializations else []
    ops += target._ops.items()
    folds = config.folding_mode is not DialectConversionFoldingMode.NEVER
    arguments = (op, patterns, ops, list(target._dialects.items()), is_full, folds)
    perform(op.context, f"{'full' if is_full else 'partial'} conversion failed", _native.apply_conversion, *arguments)


def apply_partial_conversion(
    op: _OperationBase | ir.Module,
    target: ConversionTarget,
    set: FrozenRewritePatternSet,
    config: ConversionConfig | None = None,
) -> None:
    """Rewrites until no illegal op is left, or raises `MLIRError`. A failure does not undo what was rewritten."""
    _convert(op, target, set, config, is_full=False)


def apply_full_conversion(
    op: _OperationBase | ir.Module,
    target: ConversionTarget,
    set: FrozenRewritePatternSet,
    config: ConversionConfig | None = None,
) -> None:
    """Like `apply_partial_conversion`, but every op must end up legal."""
    _convert(op, target, set, config, is_full=True)
