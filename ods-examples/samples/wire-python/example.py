"""Builds two ops of the dialect, through classes that are made from its descriptors."""

from wire_ir import ir
from wire_ir.dialects import wire

with ir.Context(), ir.Location.unknown():
    module = ir.Module.parse("%x = wire.constant 3 : i8")
    constant = module.body.operations[0]
    copy = constant.clone(ir.InsertionPoint(module.body))
    bit = wire.OnesOp(copy, ip=ir.InsertionPoint(module.body))
    assert isinstance(copy, wire.ConstantOp) and module.operation.verify()
    print(module)
