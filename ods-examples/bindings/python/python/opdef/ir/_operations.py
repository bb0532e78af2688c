"""Operations, and the views that give each kind of op its own class."""

from __future__ import annotations

import enum
import functools
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from .. import _native
from . import _blocks, _diagnostics, _lists, _locations, _ods, _registry, _values
from ._handles import Handle
from ._registry import register_dialect, register_op_adaptor, register_operation
from ._scope import resolve_context
from ._shutdown import calling_back
from ._terms import Attribute, Type

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._context import Context

__all__ = [
    "OpAdaptor",
    "OpView",
    "Operation",
    "WalkOrder",
    "WalkResult",
    "get_ops_of_type",
    "get_parent_of_type",
    "register_dialect",
    "register_op_adaptor",
    "register_operation",
]

View = TypeVar("View", bound="OpView")


class WalkOrder(enum.Enum):
    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(enum.Enum):
    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


def view_of(node: _native.Node) -> Any:
    name = _native.name(node)
    view_class: Any = _registry.operations.get(name)
    if view_class is None:
        _registry.import_dialect(name.partition(".")[0])
        view_class = _registry.operations.get(name, OpView)
    return view_class._of(node)


def parse_op(source: str | bytes, source_name: str, context: Context | None, is_module: bool) -> _native.Node:
    context = resolve_context(context)
    data = source.encode() if isinstance(source, str) else bytes(memoryview(source))
    message = f"Unable to parse {'module' if is_module else 'operation'} assembly"
    return _diagnostics.perform(context, message, _native.parse, context, data, source_name, is_module)


class _HasTrait:
    """`has_trait(trait)` on an op, and `has_trait(trait, context=None)` on the class of a view."""

    def __get__(self, op: _OperationBase | None, owner: Any) -> Callable[..., bool]:
        def has_trait(trait_cls: Any, context: Context | None = None) -> bool:
            name = owner.OPERATION_NAME if op is None else _native.name(op)
            traits = (resolve_context(context) if op is None else op._node.context)._op_traits(name)
            return trait_cls._trait_name in traits

        return has_trait


class _OperationBase(Handle):
    """What `Operation` and `OpView` share. An op is equal to its view."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def name(self) -> Any: ...
    else:
        name = property(_native.name, doc="The name of the op, such as `arith.addi`.")

    has_trait = _HasTrait()

    @property
    def operation(self) -> Operation:
        return Operation._of(self._node)

    @property
    def opview(self) -> Any:
        return view_of(self._node)

    @property
    def attributes(self) -> _lists.OpAttributeMap:
        return _lists.OpAttributeMap(self._node)

    @property
    def operands(self) -> _lists.OpOperandList:
        return _lists.OpOperandList(self._node)

    @property
    def op_operands(self) -> list[_values.OpOperand]:
        view = view_of(self._node)
        return [_values.OpOperand(view, position) for position in range(_native.count(self, "operands"))]

    @property
    def results(self) -> _lists.OpResultList:
        return _lists.OpResultList(self._node)

    @property
    def result(self) -> Any:
        results = _native.items(self._node, "results")
        if len(results) != 1:
            raise ValueError(
                f"Cannot call .result on operation {_native.name(self)} which has {len(results)} results "
                "(it is only valid for operations with a single result)"
            )
        return _values.wrap_result(results[0])

    @property
    def regions(self) -> _lists.RegionSequence:
        return _lists.RegionSequence(self._node)

    @property
    def successors(self) -> _lists.OpSuccessors:
        return _lists.OpSuccessors(self._node)

    @property
    def location(self) -> Any:
        return _locations.wrap_location(_native.location(self), self._node.context)

    @location.setter
    def location(self, loc: _locations.Location) -> None:
        _native.set_location(self, loc)

    @property
    def parent(self) -> Operation | None:
        block = _native.parent(self)
        return Operation._of(_blocks.Block._of(block).region._parent()) if block else None

    @property
    def attached(self) -> bool:
        return _native.parent(self) is not None

    def is_before_in_block(self, other: _OperationBase) -> bool:
        return _native.is_before(self, other)

    def move_before(self, other: _OperationBase) -> None:
        _native.move_op(self, other, "before")

    def move_after(self, other: _OperationBase) -> None:
        _native.move_op(self, other, "after")

    def detach_from_parent(self) -> Any:
        if _native.parent(self) is None:
            raise ValueError("Detached operation has no parent.")
        _native.detach(self)
        return view_of(self._node)

    def clone(self, ip: _blocks.InsertionPoint | Literal[False] | None = None) -> Any:
        """Puts a copy at `ip`, or at the current insertion point. With `False` the copy is detached."""
        return view_of(_native.clone(self, _ods.resolve_point(ip)))

    def erase(self) -> None:
        """Erases the op and all that is in it. Its results must be unused."""
        _native.erase(self)

    def verify(self) -> bool:
        """Returns `True`, or raises `MLIRError`."""
        _diagnostics.perform(self._node.context, "Verification failed", _native.verify, self)
        return True

    def walk(
        self,
        callback: Callable[[Operation], WalkResult],
        walk_order: WalkOrder = WalkOrder.POST_ORDER,
        op_class: type[OpView] | None = None,
    ) -> None:
        """Calls `callback` on this op and each op inside, or only on those of `op_class`."""
        visitor = callback if op_class is None else functools.partial(_visit_if, op_class.OPERATION_NAME, callback)
        with calling_back():
            _native.walk(self, Operation, visitor, WalkOrder(walk_order) is WalkOrder.PRE_ORDER, tuple(WalkResult))

    def get_asm(
        self,
        binary: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
        enable_debug_info: bool = False,
        pretty_debug_info: bool = False,
        print_generic_op_form: bool = False,
        use_local_scope: bool = False,
        use_name_loc_as_prefix: bool = False,
        assume_verified: bool = False,
        skip_regions: bool = False,
    ) -> Any:
        """The text of the op, as `bytes` if `binary`."""
        if use_name_loc_as_prefix or pretty_debug_info and enable_debug_info:
            raise NotImplementedError("the printer has neither use_name_loc_as_prefix nor pretty_debug_info")
        flags = (print_generic_op_form, enable_debug_info, use_local_scope, assume_verified, skip_regions)
        text = _native.print_op(self, [bool(flag) for flag in flags], large_elements_limit, large_resource_limit)
        return text.encode() if binary else text

    def print(
        self, state: _values.AsmState | None = None, file: IO[Any] | None = None, binary: bool = False, **options: Any
    ) -> None:
        """Writes to `file`, or the standard output. The options are those of `get_asm`."""
        (sys.stdout if file is None else file).write(_OperationBase.get_asm(self, binary, **options))

    def write_bytecode(self, file: IO[bytes], desired_version: int | None = None) -> None:
        """Writes MLIR bytecode, which `parse` reads too. Any version but 6 raises `ValueError`."""
        file.write(_native.write_bytecode(self, desired_version))

    def __str__(self) -> str:
        return _native.print_op(self)


def _visit_if(name: str, callback: Callable[[Operation], WalkResult], op: Operation) -> WalkResult:
    return callback(op) if op.name == name else WalkResult.ADVANCE


class Operation(_OperationBase):
    """An op of any kind. `opview` gives the class of its own kind."""

    __slots__ = ()

    @staticmethod
    def create(
        name: str,
        results: Iterable[Type] | None = None,
        operands: Iterable[_values.Value] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        successors: Iterable[_blocks.Block] | None = None,
        regions: int = 0,
        loc: _locations.Location | None = None,
        ip: _blocks.InsertionPoint | Literal[False] | None = None,
        infer_type: bool = False,
    ) -> Operation:
        if regions < 0:
            raise ValueError("number of regions must be >= 0")
        types = None if infer_type else list(results or ())
        entries = _ods.entries(attributes, name)
        return Operation._of(
            _ods.create(name, list(operands or ()), types, entries, list(successors or ()), regions, loc, ip)
        )

    @staticmethod
    def parse(source: str, *, source_name: str = "", context: Context | None = None) -> Any:
        return view_of(parse_op(source, source_name, context, is_module=False))

    @property
    def block(self) -> _blocks.Block:
        return _blocks.Block._of(self._parent())

    def replace_uses_of_with(self, of: _values.Value, with_: _values.Value) -> None:
        for position, operand in enumerate(_native.items(self, "operands")):
            if operand == of._node:
                _native.set_edge(self, position, _values.Value(with_))


class OpView(_OperationBase):
    """The base of the class of each kind of op."""

    OPERATION_NAME: ClassVar[str]
    # The number of fixed regions, and whether there are no others.
    _ODS_REGIONS: ClassVar[tuple[int, bool]] = (0, True)
    # For each field, 1 if it is single, 0 if optional and -1 if variadic. `None` if the op keeps no segment sizes.
    _ODS_OPERAND_SEGMENTS: ClassVar[list[int] | None] = None
    _ODS_RESULT_SEGMENTS: ClassVar[list[int] | None] = None

    def __init__(self, operation: _OperationBase | str, *shape: Any, **parts: Any) -> None:
        """Views an op. Given a name, the three `_ODS_` constants and the parts of `build_generic`, creates one."""
        if isinstance(operation, str):
            self._node = _ods.build(operation, *shape, **parts)
        elif isinstance(operation, _OperationBase):
            self._node = operation._node
        else:
            raise TypeError(f"expected an operation, not {type(operation).__name__}")

    @classmethod
    def build_generic(
        cls,
        results: Sequence[Any] | None = None,
        operands: Sequence[Any] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        successors: Sequence[_blocks.Block] | None = None,
        regions: int | None = None,
        loc: _locations.Location | None = None,
        ip: _blocks.InsertionPoint | Literal[False] | None = None,
    ) -> Operation:
        """Creates an op from one entry for each field. `None` is an absent one, and a list a variadic one."""
        shape = (cls._ODS_REGIONS, cls._ODS_OPERAND_SEGMENTS, cls._ODS_RESULT_SEGMENTS)
        return Operation._of(
            _ods.build(cls.OPERATION_NAME, *shape, results, operands, attributes, successors, regions, loc, ip)
        )

    @classmethod
    def parse(cls, source: str, *, source_name: str = "", context: Context | None = None) -> Self:
        node = parse_op(source, source_name, context, is_module=False)
        if _native.name(node) != cls.OPERATION_NAME:
            raise _diagnostics.MLIRError(f"Expected a '{cls.OPERATION_NAME}' op, got: '{_native.name(node)}'")
        return cls._of(node)


class OpAdaptor:
    """Other operands for an op, which a subclass reads by the names of the op's fields."""

    OPERATION_NAME: ClassVar[str]

    def __init__(self, operands: Sequence[_values.Value], attributes: _lists.OpAttributeMap | OpView) -> None:
        self.operands = operands
        self.attributes = attributes.attributes if isinstance(attributes, OpView) else attributes


def get_parent_of_type(op: _OperationBase, op_class: type[View]) -> View | None:
    """The nearest op of `op_class` around `op`."""
    if not (isinstance(op_class, type) and issubclass(op_class, OpView)):
        raise TypeError(f"op_class must be an OpView subclass, got {op_class!r}")
    return next((view for view in _ancestors(op) if isinstance(view, op_class)), None)


def _ancestors(op: _OperationBase) -> Iterator[OpView]:
    parent = op.operation.parent
    while parent is not None:
        yield parent.opview
        parent = parent.parent


def get_ops_of_type(root: Any, op_class: type[OpView] | None = None) -> list[Any]:
    """The views of the ops in an op or a module, itself included, or of only those of `op_class`."""
    found = []

    def collect(op: Operation) -> WalkResult:
        found.append(op.opview)
        return WalkResult.ADVANCE

    root.operation.walk(collect, op_class=op_class)
    return found
