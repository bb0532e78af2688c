"""Dialects, ops, types and attributes that are defined as Python classes. `docs/python.md` has an example."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeAlias

from .. import _native, ir
from ..ir import _ods, _registry
from ..ir._builders import natural
from ..ir._interned import Castable
from ..ir._scope import resolve_context
from ..ir._traits import define
from ._fields import Field, Specifier, check_hint, constraint, own_hints

__all__ = [
    "AlwaysSpeculatable",
    "Attribute",
    "Dialect",
    "DialectAlreadyLoadedError",
    "NoMemoryEffect",
    "Operand",
    "Operation",
    "Pure",
    "RecursivelySpeculatable",
    "Region",
    "Result",
    "Type",
    "attribute",
    "infer_result",
    "infer_type",
    "operand",
    "register_dialect",
    "register_operation",
    "result",
]

Operand = ir.Value
Result = ir.OpResult
Region = ir.Region

register_dialect = ir.register_dialect
register_operation = ir.register_operation

_SEGMENT = {"single": 1, "optional": 0, "variadic": -1}
_VERIFIERS = ("verify_invariants", "verify_region_invariants")


class DialectAlreadyLoadedError(RuntimeError):
    """The context has a dialect of that name."""


class NoMemoryEffect(ir.DynamicOpTrait, standard="NoMemoryEffect"):
    """The op has no effect on memory. It may still trap."""


class AlwaysSpeculatable(ir.DynamicOpTrait, standard="AlwaysSpeculatable"):
    """The op ends and does not trap, whatever its operands are."""


class RecursivelySpeculatable(ir.DynamicOpTrait, standard="RecursivelySpeculatable"):
    """The op is speculatable if the ops inside it are."""


class Pure(ir.DynamicOpTrait, standard="Pure"):
    """`NoMemoryEffect` and `AlwaysSpeculatable` together."""


def operand(*, kw_only: bool = False) -> Any:
    """Stands after the `=` of an operand."""
    return Specifier("operand", kw_only=kw_only)


def attribute(*, default_factory: Callable[[], Any] | None = None, kw_only: bool = False) -> Any:
    """Stands after the `=` of an attribute."""
    return Specifier("attribute", default_factory=default_factory, kw_only=kw_only)


def result(*, infer_type: bool = False, default_factory: Callable[[], Any] | None = None, kw_only: bool = False) -> Any:
    """Stands after the `=` of a result."""
    if infer_type and default_factory:
        raise TypeError("a result cannot have both infer_type and default_factory")
    return Specifier("result", infer_type, default_factory, kw_only)


def infer_result() -> Any:
    """Stands after the `=` of a result whose constraint is one exact type, which the constructor then fills in."""
    return result(infer_type=True)


infer_type = infer_result


def _join_dialect(cls: Any, dialect: type[Dialect] | None, name: str | None) -> None:
    if dialect is not None:
        if cls._dialect is not None:
            raise TypeError(f"{cls.__name__} is already in the dialect '{cls._dialect.DIALECT_NAMESPACE}'")
        cls._dialect = dialect
    if name and cls._dialect is None:
        raise TypeError(f"{cls.__name__} needs a dialect: derive it from that dialect's base class, or give `dialect=`")


class Operation(ir.OpView):
    """The base of an op, whose annotations are its fields. Without a `name`, a subclass is a template for others.

    `traits` lists traits, interface models, and standard traits as `#[op]` spells them. `format` is the op's syntax.
    """

    _dialect: ClassVar[Any] = None
    _fields: ClassVar[list[Field]] = []
    _traits: ClassVar[list[Any]] = []
    _format: ClassVar[str | None] = None
    _op_name: ClassVar[str]
    Adaptor: ClassVar[Any]

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        raise TypeError(f"{type(self).__name__} is a template, which has no name, and cannot be instantiated")

    def __init_subclass__(
        cls,
        *,
        name: str | None = None,
        traits: Sequence[Any] | None = None,
        format: str | None = None,
        dialect: type[Dialect] | None = None,
        **keywords: Any,
    ) -> None:
        super().__init_subclass__(**keywords)
        _join_dialect(cls, dialect, name)
        templates = [base for base in cls.__bases__ if issubclass(base, Operation)]
        own = [Field.parse(field, hint, vars(cls).get(field, Specifier())) for field, hint in own_hints(cls).items()]
        inherited = {id(field): field for base in templates for field in base._fields}
        cls._fields = [*inherited.values(), *own]
        cls._traits = list(dict.fromkeys([*(trait for base in templates for trait in base._traits), *(traits or ())]))
        cls._format = format or cls._format
        for trait in cls._traits:
            if not isinstance(trait, str) and not hasattr(trait, "attach"):
                raise TypeError(f"`{trait}` is not an op trait")
        if name:
            cls._op_name = name
            cls.OPERATION_NAME = f"{cls._dialect.DIALECT_NAMESPACE}.{name}"
            cls._add_accessors()
            cls._add_constructor()
            cls._dialect.operations.append(cls)

    @classmethod
    def _of_kind(cls, kind: str) -> list[Field]:
        return [field for field in cls._fields if field.kind == kind]

    @classmethod
    def _segments(cls, kind: str) -> list[int] | None:
        segments = [_SEGMENT[field.arity] for field in cls._of_kind(kind)]
        return None if all(segment == 1 for segment in segments) else segments

    @classmethod
    def _add_accessors(cls) -> None:
        cls._ODS_REGIONS = (len(cls._of_kind("region")), True)
        cls._ODS_OPERAND_SEGMENTS = cls._segments("operand")
        cls._ODS_RESULT_SEGMENTS = cls._segments("result")
        attributes = {field.name: _ods.attribute_field(field.name) for field in cls._of_kind("attribute")}
        for field in cls._fields:
            setattr(cls, field.name, attributes.get(field.name) or _ods.list_field(field.name, field.kind, field.arity))
        operands = cls._of_kind("operand")
        shape = ([field.arity for field in operands], cls._ODS_OPERAND_SEGMENTS is not None)
        adapted = {field.name: _ods.adaptor_field(position, *shape) for position, field in enumerate(operands)}
        cls.Adaptor = type("Adaptor", (ir.OpAdaptor,), {"OPERATION_NAME": cls.OPERATION_NAME, **attributes, **adapted})

    @classmethod
    def _add_constructor(cls) -> None:
        names = [field.name for field in cls._fields]
        for name in names:
            if names.count(name) > 1:
                raise TypeError(f"two fields are called `{name}`; rename one")
            if name in ("self", "loc", "ip", "operation"):
                raise TypeError(f"a field cannot be called `{name}`; rename it")
        parameters = [field.parameter() for field in cls._fields if field.kind != "region"]
        parameters.sort(key=lambda parameter: (parameter.kind, parameter.default is None))
        place = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in ("loc", "ip")]
        signature = inspect.Signature(
            [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY), *parameters, *place]
        )

        def __init__(self: Operation, /, *arguments: Any, **keywords: Any) -> None:
            given = signature.bind(self, *arguments, **keywords).arguments
            loc = given.get("loc")
            with resolve_context(None, loc) as context:
                parts = {
                    kind: {field.name: field.filled(given.get(field.name)) for field in cls._of_kind(kind)}
                    for kind in ("operand", "result", "attribute")
                }
            self._node = cls.build_generic(
                results=list(parts["result"].values()),
                operands=list(parts["operand"].values()),
                attributes={
                    name: natural(value, context) for name, value in parts["attribute"].items() if value is not None
                },
                loc=loc,
                ip=given.get("ip"),
            )._node

        __init__.__signature__ = signature  # type: ignore[attr-defined]
        if "__init__" not in vars(cls):
            cls.__init__ = __init__  # type: ignore[method-assign, assignment]

    @classmethod
    def _record(cls, context: ir.Context) -> tuple[dict[str, Any], list[Any]]:
        """The definition that the native half loads, and the traits that are attached afterwards."""
        fields = [(field.name, field.kind, field.arity, constraint(field.hint)) for field in cls._fields]
        named = [f"AttrSized{kind.title()}Segments" for kind in ("operand", "result") if cls._segments(kind)]
        record = {"name": cls._op_name, "fields": fields, "traits": named, "format": cls._format}
        models: dict[str, int | None] = {"effects": None, "speculatability": None}
        later = []
        for trait in cls._traits:
            interface = getattr(trait, "_NATIVE_NAME", None)
            if isinstance(trait, str) or getattr(trait, "_is_standard", False):
                named.append(trait if isinstance(trait, str) else trait._trait_name)
            elif interface not in models:
                later.append(trait)
            elif models[interface] is None:
                models[interface] = context._add_hook(trait._hook(trait))
            else:
                raise TypeError(f"'{cls.OPERATION_NAME}' has two models for its {interface}; remove one")
        return record | models, later


class _Parametric(Castable):
    """What `Type` and `Attribute` share. The annotations of a subclass are its parameters."""

    _SIGIL: ClassVar[str]
    _dialect: ClassVar[Any] = None
    _parameters: ClassVar[dict[str, Any]] = {}
    _format: ClassVar[str | None] = None

    def __init_subclass__(
        cls, *, name: str | None = None, format: str | None = None, dialect: type[Dialect] | None = None
    ) -> None:
        _join_dialect(cls, dialect, name)
        cls._parameters = cls._parameters | own_hints(cls)
        cls._format = format or cls._format
        for hint in cls._parameters.values():
            check_hint(hint)
        if not name:
            return
        super().__init_subclass__(kind=f"{cls._SIGIL}{cls._dialect.DIALECT_NAMESPACE}.{name}")
        for position, parameter in enumerate(cls._parameters):
            setattr(cls, parameter, property(lambda self, position=position: self.params[position]))  # type: ignore[misc]
        (cls._dialect.types if cls._SIGIL == "!" else cls._dialect.attributes).append(cls)

    @classmethod
    def get(cls, *params: Any, context: ir.Context | None = None) -> Any:
        """An instance, from an attribute, a type or a plain value for each parameter."""
        context = resolve_context(context)
        maker = ir.DynamicType if cls._SIGIL == "!" else ir.DynamicAttr
        return cls(maker.get(cls._kinds[0][1:], [natural(param, context) for param in params], context))

    @classmethod
    def _record(cls) -> tuple[str, list[tuple[str, _native.Constraint]], str | None]:
        parameters = [(name, constraint(hint)) for name, hint in cls._parameters.items()]
        return cls._kinds[0].partition(".")[2], parameters, cls._format


class Type(_Parametric, ir.DynamicType):
    """The base of a type."""

    _SIGIL = "!"


class Attribute(_Parametric, ir.DynamicAttr):
    """The base of an attribute."""

    _SIGIL = "#"


_Operation = Operation
_Type = Type
_Attribute = Attribute


class Dialect(ir.Dialect):
    """The base of a dialect. Its `Operation`, `Type` and `Attribute` are the bases of what is in it."""

    name: ClassVar[str]
    operations: ClassVar[list[Any]]
    types: ClassVar[list[Any]]
    attributes: ClassVar[list[Any]]
    Operation: TypeAlias = _Operation
    Type: TypeAlias = _Type
    Attribute: TypeAlias = _Attribute

    def __init_subclass__(cls, *, name: str) -> None:
        cls.name = cls.DIALECT_NAMESPACE = name
        cls.operations, cls.types, cls.attributes = [], [], []
        for base in Operation, Type, Attribute:
            setattr(cls, base.__name__, type(base.__name__, (base,), {}, dialect=cls))

    @classmethod
    def load(cls, *, context: ir.Context | None = None, reload: bool = False, register: bool = True) -> None:
        """Adds the dialect to a context. A wrong definition raises `TypeError`, and leaves the context as it was.

        Any number of contexts can load a dialect, and its classes are always registered, so `reload` and `register`
        change nothing.
        """
        with resolve_context(context) as context:
            if context._has_dialect(cls.name):
                raise DialectAlreadyLoadedError(f"Dialect '{cls.name}' has already been loaded in the current context.")
            types, attributes = ([each._record() for each in group] for group in (cls.types, cls.attributes))
            records = [op._record(context) for op in cls.operations]
            define(_native.load_dialect, context, cls.name, types, attributes, [record for record, _ in records])
            _registry.dialects[cls.name] = cls
            for op, (_, traits) in zip(cls.operations, records, strict=True):
                ir.register_operation(cls, replace=True)(op)
                ir.register_op_adaptor(op, replace=True)(op.Adaptor)
                for trait in traits:
                    trait.attach(op.OPERATION_NAME)
                if any(hasattr(op, verifier) for verifier in _VERIFIERS):
                    ir.DynamicOpTrait.attach(op.OPERATION_NAME, op)
