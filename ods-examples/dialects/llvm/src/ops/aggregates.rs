//! Reading and replacing the members of arrays and structs.

use opdef::prelude::*;

use crate::constraints::{Aggregate, LlvmType, Primitive};
use crate::types::{is_aggregate, is_compatible};
use crate::{PoisonAttr, UndefAttr, ZeroAttr, member_type};

/// A member of an array or a struct.
///
/// ```mlir
/// %pair = llvm.mlir.zero : !llvm.struct<(i32, array<2 x f32>)>
/// %last = llvm.extractvalue %pair[1, 1] : !llvm.struct<(i32, array<2 x f32>)>
/// ```
#[op(
    name = "extractvalue",
    traits = [Pure],
    format = "$container `` $position attr-dict `:` type($container)
              custom<MemberType>(type($res), ref(type($container)), ref($position))"
)]
pub struct ExtractValueOp {
    container: Operand<Aggregate>,
    /// One index for each level of nesting.
    position: Attr<DenseI64ArrayAttr>,
    res: OpResult<LlvmType>,
}

/// A copy of an array or a struct, with one member replaced.
#[op(
    name = "insertvalue",
    traits = [Pure, AllTypesMatch<container, res>],
    format = "$value `,` $container `` $position attr-dict `:` type($container)
              custom<MemberType>(type($value), ref(type($container)), ref($position))"
)]
pub struct InsertValueOp {
    container: Operand<Aggregate>,
    value: Operand<Primitive>,
    /// One index for each level of nesting.
    position: Attr<DenseI64ArrayAttr>,
    res: OpResult<Aggregate>,
}

/// The type of the member at `position`, or why there is none.
fn type_at(container: Type, position: &[i64]) -> Result<Type, String> {
    if !is_compatible(container) {
        return Err(format!("expected LLVM IR Dialect type, got '{container}'"));
    }
    let mut ty = container;
    for &index in position {
        if !is_aggregate(ty) {
            return Err(format!("expected LLVM IR structure/array type, got: '{ty}'"));
        }
        let member = u64::try_from(index).ok().and_then(|index| member_type(ty, index));
        ty = member.ok_or_else(|| format!("position out of bounds: {index}"))?;
    }
    Ok(ty)
}

/// Spells nothing: the type follows from the container and the position.
struct MemberType;

impl DirectiveWithRefs for MemberType {
    type Refs = (Type, DenseI64ArrayAttr);
    type Params = Type;

    fn parse(p: &mut OpParser<'_>, (container, position): Self::Refs) -> Result<Type> {
        type_at(container, position.values()).map_err(|message| p.error(message))
    }

    fn print(_: &mut OpPrinter<'_>, _: Printed<'_, Self::Refs>, _: Type) {}
}

impl Verify for ExtractValueOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let container = self.container_type(ir);
        let member = type_at(container, self.position(ir)).map_err(|message| self.error(ir, message))?;
        let found = self.res_type(ir);
        if found != member {
            let message = format!(
                "Type mismatch: extracting from '{container}' should produce '{member}' but this op returns '{found}'"
            );
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}

impl Verify for InsertValueOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let container = self.container_type(ir);
        let member = type_at(container, self.position(ir)).map_err(|message| self.error(ir, message))?;
        let found = self.value_type(ir);
        if found != member {
            return Err(self.error(ir, format_args!("Type mismatch: cannot insert '{found}' into '{container}'")));
        }
        Ok(())
    }
}

/// How many insertions one fold looks through. The next fold goes on from there.
const MAX_INSERTIONS: usize = 64;

impl Fold for ExtractValueOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let mut container = self.container(ir);
        let mut position = self.position(ir);
        let read_from = |container: Value, position: Vec<i64>| {
            Folded::in_place(move |ir| {
                self.set_container(ir, container);
                self.set_position(ir, position.as_slice());
            })
        };
        if let Some(outer) = container.defined_by::<Self>(ir).filter(|&outer| outer != self) {
            return Some(read_from(outer.container(ir), [outer.position(ir), position].concat()));
        }
        if let Some(constant) = container.constant(ir)
            && (constant.is::<ZeroAttr>() || constant.is::<UndefAttr>() || constant.is::<PoisonAttr>())
        {
            return Some(constant.into());
        }

        for _ in 0..MAX_INSERTIONS {
            let Some(insert) = container.defined_by::<InsertValueOp>(ir) else { break };
            match position.strip_prefix(insert.position(ir)) {
                Some([]) => return Some(insert.value(ir).into()),
                Some(rest) => (container, position) = (insert.value(ir), rest),
                // The insertion changes a part of what is read.
                None if insert.position(ir).starts_with(position) => break,
                None => container = insert.container(ir),
            }
        }
        if container == self.container(ir) {
            return None;
        }
        Some(read_from(container, position.to_vec()))
    }
}
