//! Constants. LLVM IR writes them where they are used, but here each is an op.

use opdef::attributes::ArrayAttr;
use opdef::num::ApInt;
use opdef::prelude::*;
use opdef::types::VectorType;

use crate::constraints::LlvmType;
use crate::types::{is, is_compatible_outer, is_scalable};
use crate::{
    AddressOfOp, ArrayType, BlockAddressAttr, BlockAddressOp, DSOLocalEquivalentOp, DsoLocalEquivalentAttr, Llvm,
    PointerType, PoisonAttr, StructType, TargetExtType, TokenType, UndefAttr, ZeroAttr,
};

/// A number, a string, or an array, vector or struct of numbers.
///
/// An integer attribute may have another type than the result, such as `index`. It is then cut or extended: with zeros
/// if it is unsigned or an `i1`, and otherwise by its sign.
///
/// ```mlir
/// %0 = llvm.mlir.constant(42 : i32) : i32
/// %1 = llvm.mlir.constant(dense<[1.0, 2.0]> : tensor<2xf32>) : !llvm.array<2 x f32>
/// ```
#[op(name = "mlir.constant", traits = [Pure, ConstantLike], format = "`(` $value `)` attr-dict `:` type($res)")]
pub struct ConstantOp {
    value: Attr<AnyAttr>,
    res: OpResult<LlvmType>,
}

impl ConstantOp {
    /// The bits that the attribute `value` stands for in a constant integer of `width` bits.
    pub fn fit(value: IntegerAttr, width: u32) -> ApInt {
        let bits = value.value();
        if bits.width() >= width {
            bits.trunc(width)
        } else if value.ty().is_unsigned_integer() || bits.width() == 1 {
            bits.zext(width)
        } else {
            bits.sext(width)
        }
    }
}

#[op_family(traits = [Pure, ConstantLike], format = "attr-dict `:` type($res)")]
struct Filler {
    res: OpResult<LlvmType>,
}

members! { [extends = Filler]
    /// A value of which each use may see other bits.
    UndefOp = "mlir.undef",
    /// A value that may be passed around, but that no behaviour may depend on.
    PoisonOp = "mlir.poison",
    /// The value of any type whose bits are all zero, such as the null pointer.
    ZeroOp = "mlir.zero",
}

/// The token that stands for none.
#[op(name = "mlir.none", traits = [Pure], format = "attr-dict `:` qualified(type($res))")]
pub struct NoneTokenOp {
    res: OpResult<TokenType>,
}

impl Fold for ConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl Fold for UndefOp {
    fn fold(self, _: &Ir) -> Option<Folded> {
        Some(UndefAttr.into())
    }
}

impl Fold for PoisonOp {
    fn fold(self, _: &Ir) -> Option<Folded> {
        Some(PoisonAttr.into())
    }
}

impl Fold for ZeroOp {
    fn fold(self, _: &Ir) -> Option<Folded> {
        Some(ZeroAttr.into())
    }
}

impl MaterializeConstant for Llvm {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        if !is_compatible_outer(ty) {
            return None;
        }
        Some(match value.cast::<FlatSymbolRefAttr>() {
            Some(name) if is::<PointerType>(ty) => *builder.create(AddressOfOp::build(name).returning(ty)),
            _ if let Some(DsoLocalEquivalentAttr { sym }) = value.cast() => {
                *builder.create(DSOLocalEquivalentOp::build(FlatSymbolRefAttr::new(sym.leaf())).returning(ty))
            }
            _ if value.is::<BlockAddressAttr>() => *builder.create(BlockAddressOp::build(value).returning(ty)),
            _ if value.is::<UndefAttr>() => *builder.create(UndefOp::build().returning(ty)),
            _ if value.is::<PoisonAttr>() => *builder.create(PoisonOp::build().returning(ty)),
            _ if value.is::<ZeroAttr>() => *builder.create(ZeroOp::build().returning(ty)),
            _ if check(value, ty).is_ok() => *builder.create(ConstantOp::build(value).returning(ty)),
            _ => return None,
        })
    }
}

impl Verify for ZeroOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.res_type(ir).cast::<TargetExtType>().is_some_and(|target| !target.has_zero()) {
            return Err(self.error(ir, "target extension type does not support zero-initializer"));
        }
        Ok(())
    }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        check(self.value(ir), self.res_type(ir)).map_err(|message| self.error(ir, message))
    }
}

/// Whether `value` can be a constant of type `ty`.
fn check(value: Attribute, ty: Type) -> Result<(), String> {
    if let Some(text) = value.as_str() {
        if ty != string_type(text) {
            return Err(format!("expected array type of {} i8 elements for the string constant", text.bytes().len()));
        }
        Ok(())
    } else if let Some(record) = ty.cast::<StructType>() {
        check_struct(value, &record.fields)
    } else if is::<TargetExtType>(ty) {
        Err("does not support target extension type.".into())
    } else if value.is::<IntegerAttr>() {
        if ty.is_integer() { Ok(()) } else { Err("expected integer type".into()) }
    } else if let Some(float) = value.cast::<FloatAttr>() {
        check_float(float.ty(), flatten(ty).element)
    } else if let Some(elements) = value.cast::<ElementsAttr>() {
        check_elements(elements, ty)
    } else if let Some(members) = value.cast::<ArrayAttr>() {
        let array = ty.cast().ok_or("expected array or struct type for array attribute")?;
        check_array_of_structs(members.elements(), array, 0)
    } else {
        Err("only supports integer, float, string or elements attributes".into())
    }
}

pub(super) fn string_type(text: Str) -> Type {
    ArrayType { element: Type::I8, len: text.bytes().len() as u64 }.into()
}

/// Nested arrays and vectors, seen as one list.
struct Flat {
    element: Type,
    len: u64,
    is_scalable: bool,
}

fn flatten(mut ty: Type) -> Flat {
    let mut len = 1_u64;
    while let Some(array) = ty.cast::<ArrayType>() {
        len = len.saturating_mul(array.len);
        ty = array.element;
    }
    let lanes = ty.cast::<VectorType>().and_then(|vector| vector.shaped().num_elements()).unwrap_or(1);
    Flat { element: ty.element_type_or_self(), len: len.saturating_mul(lanes), is_scalable: is_scalable(ty) }
}

/// An integer may hold the bits of a float that LLVM has no type for.
fn check_float(given: Type, ty: Type) -> Result<(), String> {
    if ty.is_float() && ty != given {
        return Err("attribute and type have different float semantics".into());
    }
    if ty.is_integer() && ty.bit_width() != given.bit_width() {
        return Err(format!("expected integer type of width {}", given.bit_width().unwrap_or(0)));
    }
    Ok(())
}

fn check_elements(elements: ElementsAttr, ty: Type) -> Result<(), String> {
    let flat = flatten(ty);
    if flat.is_scalable {
        let is_splat = Attribute::from(elements).cast().is_some_and(DenseElementsAttr::is_splat);
        return if is_splat { Ok(()) } else { Err("scalable vector type requires a splat attribute".into()) };
    }
    if !ty.is::<VectorType>() && !is::<ArrayType>(ty) {
        return Err("expected vector or array type".into());
    }
    let count = elements.ty().num_elements().unwrap_or(0);
    if count != flat.len {
        return Err(format!("type and attribute have a different number of elements: {} vs. {count}", flat.len));
    }
    let given = elements.ty().element();
    if given.is_float() {
        return check_float(given, flat.element);
    }
    if given.is_integer() && !flat.element.is_integer() {
        return Err("expected integer element type for integer elements attribute".into());
    }
    Ok(())
}

fn check_struct(value: Attribute, fields: &[Type]) -> Result<(), String> {
    let members = value.cast::<ArrayAttr>().ok_or("expected array attribute for struct type")?.elements();
    if members.len() != fields.len() {
        return Err(format!("expected array attribute of size {}", fields.len()));
    }
    for (index, (member, &field)) in members.iter().zip(fields).enumerate() {
        if !field.is_signless_integer() && !field.is_index() && !field.is_float() {
            return Err("expected struct element types to be floating point type or integer type".into());
        }
        if !member.is::<IntegerAttr>() && !member.is::<FloatAttr>() {
            return Err("expected element of array attribute to be floating point or integer".into());
        }
        if member.ty() != Some(field) {
            return Err(format!("struct element at index {index} is of wrong type"));
        }
    }
    Ok(())
}

fn check_array_of_structs(members: &[Attribute], array: ArrayType, dimension: usize) -> Result<(), String> {
    if members.len() as u64 != array.len {
        let sizes = format!("{} vs. {}", members.len(), array.len);
        return Err(format!("array attribute size does not match array type size in dimension {dimension}: {sizes}"));
    }
    let mut listed =
        members.iter().enumerate().filter(|(_, member)| !member.is::<ZeroAttr>() && !member.is::<UndefAttr>());
    if let Some(inner) = array.element.cast::<ArrayType>() {
        return listed.try_for_each(|(index, member)| {
            let nested = member.cast::<ArrayAttr>().ok_or_else(|| {
                format!(
                    "nested attribute for sub-array in dimension {dimension} at index {index} must be a zero, or undef, \
                     or array attribute"
                )
            })?;
            opdef::stack::grow(|| check_array_of_structs(nested.elements(), inner, dimension + 1))
        });
    }
    let Some(record) = array.element.cast::<StructType>() else {
        return Err("for array with an array attribute must have a struct element type".into());
    };
    for (index, member) in listed {
        let subject = format_args!("nested attribute for struct element at index {index}");
        let fields = member.cast::<ArrayAttr>();
        let fields = fields.ok_or_else(|| format!("{subject} must be a zero, or undef, or array attribute"))?;
        let (found, needed) = (fields.elements().len(), record.fields.len());
        if found != needed {
            return Err(format!(
                "nested array attribute size for struct element at index {index} must match struct size: {found} vs. {needed}"
            ));
        }
    }
    Ok(())
}
