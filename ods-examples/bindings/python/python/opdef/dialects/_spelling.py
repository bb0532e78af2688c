"""The Python names of ops, fields and enums, which are those of MLIR's bindings."""

import keyword
import re

_RESERVED = {
    "attributes",
    "context",
    "create",
    "get_asm",
    "ip",
    "loc",
    "operands",
    "operation",
    "print",
    "regions",
    "results",
    "self",
    "verify",
    "callable",
    "issubclass",
    "type",
}

# Where MLIR's name is not the one in the definition.
_CLASSES = {
    "llvm.func": "LLVMFuncOp",
    "memref.atomic_rmw": "AtomicRMWOp",
    "memref.generic_atomic_rmw": "GenericAtomicRMWOp",
    "transform.apply_cse": "ApplyCommonSubexpressionEliminationOp",
    "transform.apply_dce": "ApplyDeadCodeEliminationOp",
    "transform.apply_licm": "ApplyLoopInvariantCodeMotionOp",
    "transform.apply_patterns.canonicalization": "ApplyCanonicalizationPatternsOp",
    "transform.get_consumers_of_result": "GetConsumersOfResult",
    "transform.get_producer_of_operand": "GetProducerOfOperand",
}
_ENUMS = {
    "AtomicRmwKind": "AtomicRMWKind",
    "ExceptionBehavior": "FPExceptionBehavior",
    "FastMath": "FastmathFlags",
    "UwTableKind": "UWTableKind",
}
_FIELDS = {
    "affine.apply": {"inputs": "mapOperands"},
    "affine.yield": {"values": "operands"},
    "cf.br": {"dest_operands": "destOperands"},
    "cf.cond_br": {
        "true_operands": "trueDestOperands",
        "false_operands": "falseDestOperands",
        "true_dest": "trueDest",
        "false_dest": "falseDest",
    },
    "cf.switch": {
        "default_operands": "defaultOperands",
        "default_dest": "defaultDestination",
        "case_dests": "caseDestinations",
    },
    "memref.alloca_scope.return": {"values": "results"},
    "memref.distinct_objects": {"buffers": "operands"},
    "memref.dma_start": {"values": "operands"},
    "scf.for": {"init_args": "initArgs"},
    "scf.forall": {"lower_bounds": "dynamicLowerBound", "upper_bounds": "dynamicUpperBound", "steps": "dynamicStep"},
    "scf.parallel": {
        "lower_bounds": "lowerBound",
        "upper_bounds": "upperBound",
        "steps": "step",
        "init_values": "initVals",
    },
    "scf.reduce": {"values": "operands"},
    "scf.reduce.return": {"value": "result"},
    "scf.yield": {"values": "results"},
}

# The ops whose result types MLIR's builders take first, although they could be inferred.
EXPLICIT_RESULTS = {"affine.load", "func.call_indirect", "memref.generic_atomic_rmw"}
# The ops whose first optional attribute MLIR's builders take by position.
POSITIONAL_FLAGS = {f"llvm.{mnemonic}" for mnemonic in ("add", "getelementptr", "mul", "shl", "sub", "trunc")}


def identifier(name: str) -> str:
    name = re.sub(r"\W", "_", name)
    if name[:1].isdigit():
        return f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in _RESERVED else name


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def class_name(op_name: str, type_name: str | None) -> str:
    dialect, _, mnemonic = op_name.partition(".")
    name = _CLASSES.get(op_name) or type_name or identifier(mnemonic.title().replace("_", "") + "Op")
    return f"Affine{name}" if dialect == "affine" else name


def field_name(op_name: str, name: str) -> str:
    return identifier(_FIELDS.get(op_name, {}).get(name, name))


def enum_name(name: str) -> str:
    name = name.rpartition("::")[2]
    return identifier(_ENUMS.get(name, name))
