"""Writes the module of a dialect, and its type stub, from the descriptors of its ops."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from .. import _native
from . import _spelling

_HEADER = """\
import builtins as _builtins
from collections.abc import Sequence as _Sequence
from typing import Any as _Any

from .. import ir as _ir
from . import _ods_common
"""
_SEGMENT = {"single": 1, "optional": 0, "variadic": -1, "nested": -1}
_ITEM_TYPE = {"operand": "_ir.Value", "result": "_ir.OpResult", "region": "_ir.Region", "successor": "_ir.Block"}
_PARAMETER_TYPE = {"operand": "_ods_common.ValueLike", "result": "_ir.Type", "successor": "_ir.Block"}
_PLACE = [("loc", "_ir.Location | None"), ("ip", "_ods_common.PointLike")]

Field = dict[str, Any]


def dialect_of(module_name: str) -> str:
    return re.sub(r"^_(.*)_ops_gen$", r"\1", module_name)


class _Op:
    """The text that one op adds to a module or a stub."""

    def __init__(self, record: dict[str, Any], position: int) -> None:
        self.name: str = record["name"]
        self.record = record
        self.class_name = _spelling.class_name(self.name, record["type_name"])
        self.function_name = _spelling.identifier(self.name.partition(".")[2])
        self.builder_name = f"_create_{position}"
        self.fields = [
            {**field, "python": _spelling.field_name(self.name, field["name"])} for field in record["fields"]
        ]
        can_infer = record["infers_results"] and self.name not in _spelling.EXPLICIT_RESULTS
        self.infers = can_infer and bool(self.of_kind("result"))

    def of_kind(self, *kinds: str) -> list[Field]:
        return [field for field in self.fields if field["kind"] in kinds]

    def has_segments(self, kind: str) -> bool:
        return f"AttrSized{kind.title()}Segments" in self.record["traits"]

    def parameters(self) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        """The required parameters and the keywords, each with its type."""
        required: list[tuple[str, str]] = []
        keywords: list[tuple[str, str]] = []
        results = [] if self.infers else self.of_kind("result")
        for field in [*results, *self.of_kind("operand", "attribute"), *self.of_kind("successor")]:
            ty = _PARAMETER_TYPE.get(field["kind"], "_Any")
            is_optional = field["arity"] == "optional" or field["is_flag"] or field["has_default"]
            if is_optional:
                group = required if field["kind"] == "result" else keywords
                group.append((field["python"], ty if ty == "_Any" else f"{ty} | None"))
            elif field["arity"] == "single":
                required.append((field["python"], ty))
            else:
                required.append((field["python"], "_Any" if field["kind"] == "operand" else f"_Sequence[{ty}]"))
        required += [
            (f"num_{field['python']}", "int") for field in self.of_kind("region") if field["arity"] != "single"
        ]
        if self.infers:
            keywords.append(("results", "_Sequence[_ir.Type] | None"))
        return required, keywords + _PLACE

    def signature(self, rename: Callable[[str], str] = str) -> tuple[str, str]:
        """The parameters of a builder, and the arguments that pass them on."""
        required, keywords = ([(rename(name), ty) for name, ty in group] for group in self.parameters())
        optional = [f"{name}: {ty} = None" for name, ty in keywords]
        optional.insert(int(self.name in _spelling.POSITIONAL_FLAGS), "*")
        declared = [*(f"{name}: {ty}" for name, ty in required), *optional]
        return ", ".join(declared), ", ".join(name for name, _ in required + keywords)

    def items(self, kind: str) -> str:
        """The expression for the flat list of the operands, the result types or the successors."""
        fields = self.of_kind(kind)
        if all(field["arity"] == "single" for field in fields) and not self.has_segments(kind):
            return "(" + "".join(f"{field['python']}, " for field in fields) + ")"
        forms = {
            "single": "({python},)",
            "optional": "_ods_common.optional({python})",
            "variadic": "_ods_common.listed({python})",
            "nested": "_ods_common.flattened({python})",
        }
        groups = ", ".join(forms[field["arity"]].format(**field) for field in fields)
        sizes_name = f"{kind}SegmentSizes" if self.has_segments(kind) else None
        return f"_ods_common.joined([{groups}], _attributes, {sizes_name!r})"

    def builder(self) -> Iterator[str]:
        yield f"def {self.builder_name}({self.signature()[1]}, _gives_result=False):"
        yield "    _attributes = []"
        for field in self.of_kind("attribute"):
            name = field["python"]
            value = f"_ods_common.encode({name}, _LAYERS[{self.name!r}, {field['name']!r}], loc)"
            yield f"    if {name}:" if field["is_flag"] else f"    if {name} is not None:"
            value = "_ods_common.UNIT" if field["is_flag"] else value
            yield f"        _attributes.append(({field['name']!r}, {value}))"
        regions = ["1" if field["arity"] == "single" else f"num_{field['python']}" for field in self.of_kind("region")]
        results = "results" if self.infers else self.items("result")
        parts = [self.items("operand"), results, "_attributes", self.items("successor"), " + ".join(regions) or "0"]
        # This is `_ods_common.create`, inlined to save a call for each op.
        yield "    loc = loc or _scope.loc or _resolve_location(None)"
        yield "    ip = _scope.ip if ip is None else ip or None"
        yield f"    return _create(loc.context, {self.name!r}, {', '.join(parts)}, loc, ip, _gives_result)"

    def accessors(self, is_stub: bool) -> Iterator[str]:
        for field in self.fields:
            if is_stub and field["kind"] == "attribute":
                yield f"    {field['python']}: {'bool' if field['is_flag'] else '_Any'}"
            elif is_stub:
                item = _ITEM_TYPE[field["kind"]]
                ty = {"single": item, "optional": f"{item} | None"}.get(field["arity"], f"_Sequence[{item}]")
                yield f"    {field['python']}: {ty}"
            elif field["kind"] == "attribute":
                yield self.attribute_accessor(field)
            else:
                yield "    {python} = _ods_common.list_field({name!r}, {kind!r}, {arity!r})".format(**field)

    @staticmethod
    def attribute_accessor(field: Field) -> str:
        is_required = field["arity"] == "single" and not field["is_flag"]
        return (
            f"    {field['python']} = _ods_common.attribute_field({field['name']!r}, {is_required}, {field['is_flag']})"
        )

    def adaptor(self) -> Iterator[str]:
        yield f"@_ir.register_op_adaptor({self.class_name})"
        yield f"class {self.class_name}Adaptor(_ir.OpAdaptor):"
        yield f"    OPERATION_NAME = {self.name!r}"
        arities = [field["arity"] for field in self.of_kind("operand")]
        for position, field in enumerate(self.of_kind("operand")):
            accessor = f"_ods_common.adaptor_field({position}, {arities}, {self.has_segments('operand')})"
            yield f"    {field['python']} = {accessor}"
        yield from map(self.attribute_accessor, self.of_kind("attribute"))

    def returned(self, arguments: str = "") -> tuple[str, str]:
        """The expression that the op's function returns, and the type of that."""
        arities = [field["arity"] for field in self.of_kind("result")]
        if arities == ["single"]:
            return f"_ods_common.wrap_result({self.builder_name}({arguments}, True))", "_ir.OpResult"
        wrap, ty = ("results_or_view", "_Any") if arities else ("view_of", self.class_name)
        return f"_ods_common.{wrap}({self.builder_name}({arguments}))", ty

    def source(self) -> Iterator[str]:
        yield from self.builder()
        regions = [field["arity"] == "single" for field in self.of_kind("region")]
        yield "@_ir.register_operation(_Dialect)"
        yield f"class {self.class_name}(_ir.OpView):"
        yield f"    {self.record['docs']!r}"
        yield f"    OPERATION_NAME = {self.name!r}"
        yield f"    _ODS_REGIONS = {(sum(regions), all(regions))}"
        for kind in filter(self.has_segments, ("operand", "result")):
            yield f"    _ODS_{kind.upper()}_SEGMENTS = {[_SEGMENT[field['arity']] for field in self.of_kind(kind)]}"
        parameters, arguments = self.signature()
        yield f"    def __init__(self, {parameters}):"
        yield f"        self._node = {self.builder_name}({arguments})"
        yield from self.accessors(is_stub=False)
        yield from self.adaptor()
        parameters, arguments = self.signature(_spelling.snake_case)
        yield f"def {self.function_name}({parameters}):"
        yield f"    return {self.returned(arguments)[0]}"

    def stub(self) -> Iterator[str]:
        yield ""
        yield f"class {self.class_name}(_ir.OpView):"
        yield from self.accessors(is_stub=True)
        yield f"    def __init__(self, {self.signature()[0]}) -> None: ..."
        yield f"def {self.function_name}({self.signature(_spelling.snake_case)[0]}) -> {self.returned()[1]}: ..."


def _enums(ops: list[_Op]) -> Iterator[str]:
    layers = (layer for op in ops for field in op.fields for layer in field["encoding"])
    for name, enum in {
        _spelling.enum_name(detail["name"]): detail for kind, detail in layers if kind == "enum"
    }.items():
        yield ""
        yield f"class {name}(_ods_common.{'KeywordEnum' if enum['separator'] is None else 'KeywordFlag'}):"
        yield from (f"    {_spelling.identifier(keyword or 'default')} = {value}" for keyword, value in enum["cases"])


def _describe(dialect: str) -> tuple[str, list[_Op]]:
    docs, records = _native.describe_dialect(dialect)
    return docs, [_Op(record, position) for position, record in enumerate(records)]


def layers(dialect: str) -> dict[tuple[str, str], Any]:
    """How each attribute field holds a plain value, by the names of the op and the field."""
    records = _native.describe_dialect(dialect)[1]
    return {(op["name"], field["name"]): field["encoding"] for op in records for field in op["fields"]}


def source(module_name: str) -> str:
    dialect = dialect_of(module_name)
    if dialect == module_name:
        return f"from ._{dialect}_ops_gen import *\nfrom ._{dialect}_ops_gen import _Dialect, __doc__\n"
    docs, ops = _describe(dialect)
    lines = [repr(docs), "from __future__ import annotations as _annotations", _HEADER]
    lines += [
        "from ._generate import layers as _layers",
        f"_LAYERS = _layers({dialect!r})",
        "from .._native import create as _create",
        "from ..ir._scope import resolve_location as _resolve_location, scope as _scope",
    ]
    lines += ["@_ir.register_dialect", "class _Dialect(_ir.Dialect):", f"    DIALECT_NAMESPACE = {dialect!r}"]
    return "\n".join([*lines, *_enums(ops), *(line for op in ops for line in op.source())])


def stub(dialect: str, exported: list[str] | None) -> str:
    """With `exported`, `import *` gets only those names."""
    _, ops = _describe(dialect)
    lines = ["# Generated by `python -m opdef.stubs`.", '# mypy: disable-error-code="assignment, override, misc"']
    lines += [_HEADER, *([] if exported is None else [f"__all__ = {exported}", ""]), "class _Dialect(_ir.Dialect): ..."]
    return "\n".join([*lines, *_enums(ops), *(line for op in ops for line in op.stub()), ""])
