//! The text of a constant that an attribute holds. It goes after the constant's type.

use opdef::attributes::{ArrayAttr, AttrKind};
use opdef::num::{ApFloat, ApInt, FloatKind};
use opdef::prelude::*;
use opdef::types::VectorType;
use opdef_llvm::{
    ArrayType, BlockAddressAttr, ConstantOp, DsoLocalEquivalentAttr, PointerType, PoisonAttr, StructKind, StructType,
    TargetExtType, UndefAttr, ZeroAttr, member_type,
};

use crate::module::Exporter;
use crate::refusal;
use crate::text::{identifier, list, quoted};

/// LLVM IR lists every element of an array, so a few bytes of MLIR could ask for any amount of text.
pub(crate) const MAX_ELEMENTS: u64 = 1 << 28;

/// The target types for which the dialect has a zero, and LLVM has none.
const WITHOUT_ZERO: [&str; 5] = ["spirv.Image", "spirv.IntegralConstant", "spirv.Literal", "spirv.SignedImage", "spirv.Type"];

impl Exporter<'_> {
    pub(crate) fn constant(&mut self, value: Attribute, ty: Type) -> Result<String> {
        if let Some(text) = scalar(value, ty) {
            return Ok(text);
        }
        if let Some(name) = FlatSymbolRefAttr::read(value).filter(|_| ty.is::<PointerType>()) {
            return identifier('@', name);
        }
        if let Some(DsoLocalEquivalentAttr { sym }) = value.cast() {
            return Ok(format!("dso_local_equivalent {}", identifier('@', sym.leaf())?));
        }
        if let Some(BlockAddressAttr { function, tag }) = value.cast() {
            return Ok(format!("blockaddress({}, %tag{})", identifier('@', function.leaf())?, tag.id));
        }
        if let Some(string) = value.as_str()
            && ty.cast() == Some(ArrayType { element: Type::I8, len: string.bytes().len() as u64 })
        {
            return Ok(format!("c{}", quoted(string)));
        }
        if let Some(members) = value.cast().map(ArrayAttr::elements)
            && member_count(ty) == Some(members.len() as u64)
        {
            return self.aggregate(ty, |this, index, ty| this.constant(members[index as usize], ty));
        }
        match value.cast().and_then(ElementsAttr::to_dense).or_else(|| read_resource(value)) {
            Some(elements) => self.elements(elements, ty),
            None => Err(mismatch(value, ty)),
        }
    }

    /// An array, a vector or a struct, from the text of each member.
    pub(crate) fn aggregate(
        &mut self,
        ty: Type,
        mut member: impl FnMut(&mut Self, u64, Type) -> Result<String>,
    ) -> Result<String> {
        let count = member_count(ty).filter(|&count| count <= MAX_ELEMENTS);
        let count = count.ok_or_else(|| refusal(format_args!("the members of a constant of type '{ty}'")))?;
        let members = list(0..count, |index| {
            let ty = member_type(ty, index).unwrap_or(ty.element_type_or_self());
            let text = opdef::stack::grow(|| member(self, index, ty))?;
            Ok(format!("{} {text}", self.types.text(ty)?))
        })?;
        Ok(match ty.cast::<StructType>() {
            Some(record) if record.kind == StructKind::Packed => format!("<{{ {members} }}>"),
            Some(_) => format!("{{ {members} }}"),
            None if ty.is::<VectorType>() => format!("<{members}>"),
            None => format!("[{members}]"),
        })
    }

    /// Spreads the elements over nested arrays and vectors, in order.
    fn elements(&mut self, elements: DenseElementsAttr, ty: Type) -> Result<String> {
        let (len, leaf) = flatten(ty);
        if !elements.is_splat() && elements.len() != len {
            return Err(refusal(format_args!("{} elements as a constant of type '{ty}'", elements.len())));
        }
        let is_zero = elements.is_splat() && elements.stored_bits().all(|bits| bits.is_zero());
        if is_zero && elements.ty().element().is_int_or_index_or_float() {
            return Ok("zeroinitializer".to_owned());
        }
        if len > MAX_ELEMENTS {
            return Err(refusal(format_args!("the members of a constant of type '{ty}'")));
        }
        self.spread(elements, &mut 0, ty, leaf)
    }

    fn spread(&mut self, elements: DenseElementsAttr, next: &mut u64, ty: Type, leaf: Type) -> Result<String> {
        let mut take = || {
            *next += 1;
            elements.splat_value().or_else(|| elements.get(*next - 1)).ok_or_else(|| refusal("a missing element"))
        };
        if ty == leaf {
            return self.constant(take()?, ty);
        }
        if let Some(splat) = elements.splat_value().filter(|_| ty.is::<VectorType>()) {
            return Ok(format!("splat ({} {})", self.types.text(leaf)?, self.constant(splat, leaf)?));
        }
        if let Some(ArrayType { element, len }) = ty.cast()
            && element == Type::I8
            && elements.ty().element() == Type::I8
        {
            let bytes: Result<Vec<u8>> = (0..len).map(|_| Ok(take()?.as_i64().unwrap_or(0) as u8)).collect();
            return Ok(format!("c{}", quoted(bytes?)));
        }
        self.aggregate(ty, |this, _, member| this.spread(elements, next, member, leaf))
    }
}

/// The numbers in the blob that `value` refers to, if that is there and has the right size.
fn read_resource(value: Attribute) -> Option<DenseElementsAttr> {
    let AttrKind::DenseResource { ty, resource } = value.kind() else { return None };
    let blob = resource.blob()?;
    let width = ty.element().storage_width().filter(|&width| width > 0)?;
    let size = width.div_ceil(8) as usize;
    if ty.num_elements()?.checked_mul(size as u64)? != blob.bytes.len() as u64 {
        return None;
    }
    let elements: Vec<_> = blob.bytes.chunks(size).map(|bytes| ApInt::from_le_bytes(width, bytes)).collect();
    DenseElementsAttr::from_bits(ty, &elements)
}

fn mismatch(value: Attribute, ty: Type) -> Diagnostic {
    refusal(format_args!("the attribute '{value}' as a constant of type '{ty}'"))
}

/// How many members an array, a struct or a vector of fixed length has.
pub(crate) fn member_count(ty: Type) -> Option<u64> {
    if let Some(array) = ty.cast::<ArrayType>() {
        return Some(array.len);
    }
    match ty.cast::<StructType>() {
        Some(record) => Some(record.fields.len() as u64),
        None => ty.cast::<VectorType>().filter(|vector| !vector.is_scalable())?.shaped().num_elements(),
    }
}

/// The number and the type of the innermost elements of nested arrays and vectors.
fn flatten(mut ty: Type) -> (u64, Type) {
    let mut len = 1_u64;
    while let Some(array) = ty.cast::<ArrayType>() {
        len = len.saturating_mul(array.len);
        ty = array.element;
    }
    let lanes = ty.cast::<VectorType>().and_then(|vector| vector.shaped().num_elements());
    (len.saturating_mul(lanes.unwrap_or(1)), ty.element_type_or_self())
}

/// A number, or a value that fills any type.
fn scalar(value: Attribute, ty: Type) -> Option<String> {
    if let Some(value) = value.cast::<IntegerAttr>() {
        return Some(integer(&ConstantOp::fit(value, ty.int_width()?)));
    }
    if let Some(value) = value.cast::<FloatAttr>() {
        return match ty.int_width() {
            Some(width) if width == value.value().kind().width() => Some(integer(&value.value().to_int_bits())),
            _ if ty == value.ty() => float(value.value()),
            _ => None,
        };
    }
    let keyword = if value.is::<UndefAttr>() {
        "undef"
    } else if value.is::<PoisonAttr>() {
        "poison"
    } else if !value.is::<ZeroAttr>() {
        return None;
    } else if ty.is::<PointerType>() {
        "null"
    } else if ty.cast::<TargetExtType>().is_some_and(|target| WITHOUT_ZERO.contains(&target.name.as_str())) {
        return None;
    } else {
        "zeroinitializer"
    };
    Some(keyword.to_owned())
}

pub(crate) fn integer(bits: &ApInt) -> String {
    if bits.width() == 1 { (!bits.is_zero()).to_string() } else { bits.to_string() }
}

/// The exact bits. LLVM spells a `float` as the `double` of the same value.
fn float(value: ApFloat) -> Option<String> {
    let bits = value.to_bits();
    Some(match value.kind() {
        FloatKind::F16 => format!("0xH{bits:04X}"),
        FloatKind::BF16 => format!("0xR{bits:04X}"),
        // A conversion would make a signaling NaN quiet.
        FloatKind::F32 if value.is_nan() => format!("0x{:016X}", (bits >> 31) << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29),
        FloatKind::F32 => format!("0x{:016X}", value.to_f64().to_bits()),
        FloatKind::F64 => format!("0x{bits:016X}"),
        FloatKind::F80 => format!("0xK{bits:020X}"),
        FloatKind::F128 => format!("0xL{:032X}", bits.rotate_left(64)),
        _ => return None,
    })
}
