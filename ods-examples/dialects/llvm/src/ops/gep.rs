//! Computing addresses.

use opdef::parametric::Parameter;
use opdef::prelude::*;
use opdef::types::VectorType;
use opdef_slots::{DestructurableAccess, PromotableAccess};

use super::arithmetic::integer;
use crate::constraints::{Ints, Pointers};
use crate::types::is;
use crate::{ArrayType, NoWrap, NoWrapProp, StructType, member_type};

/// Stands in the list of constant indices for the next dynamic one.
const DYNAMIC: i32 = i32::MIN;

/// MLIR keeps a constant index in 29 bits.
const CONSTANT_RANGE: std::ops::Range<i64> = -(1 << 28)..1 << 28;

/// The address of a part of an array of `elem_type`. The first index picks an element of the array, and each later
/// one a member of what the one before picked. It does not touch memory.
///
/// ```mlir
/// llvm.func @second_field(%records: !llvm.ptr, %i: i64) -> !llvm.ptr {
///   %field = llvm.getelementptr inbounds %records[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f32)>
///   llvm.return %field : !llvm.ptr
/// }
/// ```
#[op(
    name = "getelementptr",
    traits = [Pure],
    interfaces = [PromotableAccess, DestructurableAccess],
    format = "(custom<Promises>($noWrapFlags)^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]`
              attr-dict `:` functional-type(operands, results) `,` $elem_type"
)]
pub struct GEPOp {
    base: Operand<Pointers>,
    /// The indices that are values.
    #[name = "dynamicIndices"]
    dynamic_indices: Variadic<Operand<Ints>>,
    /// Every index, with the least `i32` in place of a value.
    #[name = "rawConstantIndices"]
    raw_constant_indices: Attr<DenseI32ArrayAttr>,
    elem_type: Attr<TypeAttr>,
    #[name = "noWrapFlags"]
    #[default = NoWrap::None]
    no_wrap: Attr<NoWrapProp>,
    res: OpResult<Pointers>,
}

/// One index of a [`GEPOp`]. It is signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepIndex {
    /// A number, as the index of a field must be. It is greater than `i32::MIN`.
    Constant(i32),
    /// An integer, or a vector of them.
    Dynamic(Value),
}

impl GEPOp {
    /// Describes a new op, from a list of both kinds of index.
    pub fn with_indices(base: Value, elem_type: Type, indices: &[GepIndex]) -> GEPOpDraft {
        let (values, constants) = split(indices);
        Self::build(base, values, constants.as_slice(), elem_type)
    }

    /// Every index, in order.
    pub fn indices(self, ir: &Ir) -> impl Iterator<Item = GepIndex> {
        join(self.dynamic_indices(ir), self.raw_constant_indices(ir))
    }
}

fn split(indices: &[GepIndex]) -> (Vec<Value>, Vec<i32>) {
    let mut values = Vec::new();
    let mut constants = Vec::new();
    for &index in indices {
        match index {
            GepIndex::Constant(constant) => constants.push(constant),
            GepIndex::Dynamic(value) => {
                values.push(value);
                constants.push(DYNAMIC);
            }
        }
    }
    (values, constants)
}

fn join(values: &[Value], constants: &[i32]) -> impl Iterator<Item = GepIndex> {
    let mut values = values.iter().copied();
    constants.iter().map_while(move |&constant| match constant {
        DYNAMIC => values.next().map(GepIndex::Dynamic),
        _ => Some(GepIndex::Constant(constant)),
    })
}

impl Verify for GEPOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let needed = self.raw_constant_indices(ir).iter().filter(|&&index| index == DYNAMIC).count();
        if needed != self.dynamic_indices(ir).len() {
            return Err(self.error(ir, "expected as many dynamic indices as specified in 'rawConstantIndices'"));
        }
        if self.no_wrap(ir) == NoWrap::InboundsFlag.into() {
            return Err(self.error(ir, "'inbounds_flag' cannot be used directly."));
        }
        let mut ty = self.elem_type(ir);
        for (position, index) in self.indices(ir).enumerate().skip(1) {
            ty = step(ty, position, index).map_err(|message| self.error(ir, message))?;
        }
        Ok(())
    }
}

/// The type of the member of `ty` that `index` picks.
fn step(ty: Type, position: usize, index: GepIndex) -> Result<Type, String> {
    if let Some(array) = ty.cast::<ArrayType>() {
        return Ok(array.element);
    }
    if let Some(vector) = ty.cast::<VectorType>() {
        return Ok(vector.element());
    }
    if !is::<StructType>(ty) {
        return Err(format!("type '{ty}' cannot be indexed (index #{position})"));
    }
    let GepIndex::Constant(field) = index else {
        return Err(format!("expected index {position} indexing a struct to be constant"));
    };
    let member = u64::try_from(field).ok().and_then(|field| member_type(ty, field));
    member.ok_or_else(|| format!("index {position} indexing a struct is out of bounds"))
}

impl Fold for GEPOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let before: Vec<_> = self.indices(ir).collect();
        let after: Vec<_> = before.iter().map(|&index| as_constant(ir, index).unwrap_or(index)).collect();
        if after == [GepIndex::Constant(0)] && self.base_type(ir) == self.res_type(ir) {
            return Some(self.base(ir).into());
        }
        if after == before {
            return None;
        }
        let (values, constants) = split(&after);
        Some(Folded::in_place(move |ir| {
            self.set_dynamic_indices(ir, values);
            self.set_raw_constant_indices(ir, constants.as_slice());
        }))
    }
}

fn as_constant(ir: &Ir, index: GepIndex) -> Option<GepIndex> {
    let GepIndex::Dynamic(value) = index else { return None };
    if !value.ty(ir).is_integer() {
        return None;
    }
    let constant = integer(ir, value)?.to_i64().filter(|constant| CONSTANT_RANGE.contains(constant))?;
    Some(GepIndex::Constant(constant.try_into().ok()?))
}

/// `inbounds|nuw`
struct Promises;

impl Directive for Promises {
    type Params = Option<Attribute>;

    fn parse(p: &mut OpParser<'_>) -> Result<Option<Attribute>> {
        if p.peek_keyword().is_none() {
            return Ok(None);
        }
        let mut flags = Flags::EMPTY;
        loop {
            let start = p.location();
            let keyword = p.keyword()?;
            flags |= NoWrap::from_keyword(keyword).ok_or_else(|| {
                let cases = "[none, inbounds_flag, nusw, nuw, inbounds]";
                p.error_at(
                    start,
                    format_args!("expected one of {cases} for ::mlir::LLVM::GEPNoWrapFlags, got: {keyword}"),
                )
            })?;
            if !p.eat("|") {
                return Ok(Some(Flags::<NoWrap>::encode(flags)));
            }
        }
    }

    fn print(p: &mut OpPrinter<'_>, flags: Option<Attribute>) {
        p.display(flags.and_then(NoWrap::read).unwrap_or_default());
    }
}

/// `%i, 1`
struct Indices;

impl Directive for Indices {
    type Params = (Vec<OperandName>, DenseI32ArrayAttr);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let mut values = Vec::new();
        if p.at("]") {
            return Ok((values, DenseI32ArrayAttr::new(&[])));
        }
        let constants = p.collect(Delimiter::None, |p| {
            if let Some(constant) = p.optional_integer()? {
                return Ok(constant);
            }
            values.push(p.operand()?);
            Ok(DYNAMIC)
        })?;
        Ok((values, DenseI32ArrayAttr::new(&constants)))
    }

    fn print(p: &mut OpPrinter<'_>, (values, constants): Printed<'_, Self::Params>) {
        p.list(join(values, constants.values()), |p, index| match index {
            GepIndex::Constant(constant) => p.integer(constant),
            GepIndex::Dynamic(value) => p.value(value),
        });
    }
}
