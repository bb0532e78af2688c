//! The types and ops of Pebble. Its arithmetic, control flow and functions are those of the standard dialects.

use opdef::ensure;
use opdef::prelude::*;
use opdef_slots::{DestructurableAccess, DestructurableSlot, PromotableAccess, PromotableSlot};

/// Variables and structs.
#[derive(Dialect)]
#[dialect(
    name = "pebble",
    types = [RecordType, RefType],
    ops = [FieldOp, GetOp, PackOp, PickOp, SetOp, VarOp],
    depends = [opdef_arith::Arith, opdef_func::Func, opdef_scf::Scf, opdef_ub::Ub],
)]
pub(crate) struct Pebble;

/// A struct.
#[derive(Clone, Type)]
#[type_def(format = "`<` $name `,` $fields `>`")]
pub(crate) struct RecordType {
    pub(crate) name: Str,
    pub(crate) fields: Vec<Type>,
}

/// A variable, or a field of one.
#[derive(Clone, Copy, Type)]
#[type_def(format = "`<` $held `>`")]
pub(crate) struct RefType {
    pub(crate) held: Type,
}

/// The type of the field at `index`, if `record` is a struct that has one.
pub(crate) fn field_type(record: Type, index: u64) -> Option<Type> {
    record.cast::<RecordType>()?.fields.get(usize::try_from(index).ok()?).copied()
}

pub(crate) struct Held;

impl TypeTransform for Held {
    const SUMMARY: &str = "the value has the type that the variable holds";

    fn apply(place: Type) -> Option<Type> {
        Some(place.cast::<RefType>()?.held)
    }
}

/// Declares a variable.
#[op(traits = [MemAlloc<place>], interfaces = [PromotableSlot, DestructurableSlot], format = "attr-dict `:` type($place)")]
pub(crate) struct VarOp {
    place: OpResult<RefType>,
}

/// Reads a variable.
#[op(
    traits = [MemRead<place>, TypesMatchWith<place, value, Held>],
    interfaces = [PromotableAccess, DestructurableAccess],
    format = "$place attr-dict `:` type($place)"
)]
pub(crate) struct GetOp {
    place: Operand<RefType>,
    value: OpResult<AnyType>,
}

/// Assigns to a variable.
#[op(
    traits = [MemWrite<place>, TypesMatchWith<place, value, Held>],
    interfaces = [PromotableAccess, DestructurableAccess],
    format = "$place `=` $value attr-dict `:` type($place)"
)]
pub(crate) struct SetOp {
    place: Operand<RefType>,
    value: Operand<AnyType>,
}

#[op_family(traits = [Pure], format = "$whole `[` $index `]` attr-dict `:` functional-type(operands, results)")]
struct Projection {
    index: Attr<I64Attr>,
}

/// Gives one field of a variable, as a variable.
#[op(extends = Projection, interfaces = [DestructurableAccess])]
pub(crate) struct FieldOp {
    whole: Operand<RefType>,
    part: OpResult<RefType>,
}

/// Gives one field of a struct.
#[op(extends = Projection)]
pub(crate) struct PickOp {
    whole: Operand<RecordType>,
    part: OpResult<AnyType>,
}

/// Makes a struct.
#[op(traits = [Pure], format = "`(` $fields `)` attr-dict `:` functional-type(operands, results)")]
pub(crate) struct PackOp {
    fields: Variadic<Operand<AnyType>>,
    record: OpResult<RecordType>,
}

impl Verify for FieldOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let field = field_type(self.whole_type(ir).held, self.index(ir).cast_unsigned());
        ensure!(field == Some(self.part_type(ir).held), self, ir, "must give a field of its operand");
        Ok(())
    }
}

impl Verify for PickOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let field = field_type(self.whole(ir).ty(ir), self.index(ir).cast_unsigned());
        ensure!(field == Some(self.part_type(ir)), self, ir, "must give a field of its operand");
        Ok(())
    }
}

impl Verify for PackOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(self.operand_types(ir).eq(self.record_type(ir).fields), self, ir, "needs a value for each field");
        Ok(())
    }
}
