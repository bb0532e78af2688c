//! The binary encodings that MLIR has for debug information and loop annotations. All else is stored as text.
//!
//! An entry is the position of its attribute in [`NODES`], and then its parameters in order.

use opdef::attributes::{ArrayAttr, AttrKind, IntegerAttr};
use opdef::constraints::EnumDef;
use opdef::parametric::{ParamDef, Parameter, Parametric, ParametricDef};
use opdef::prelude::*;
use opdef_bytecode::{Bytecode, Decoder, Encoder};

use self::Form::*;
use crate::Llvm;
use crate::attrs::numbers::{CONVENTIONS, Constants, ENCODINGS, LANGUAGES, OPERATIONS, TAGS};
use crate::attrs::*;

/// How a parameter is stored.
#[derive(Clone, Copy)]
enum Form {
    Node,
    MaybeNode,
    /// A flag, and unless it is off a list.
    Nodes,
    Text,
    Bool,
    U32,
    /// With a flag in the lowest bit.
    MaybeU32,
    U64,
    /// Like [`Nodes`].
    U64s,
    Case(&'static EnumDef),
    /// Zero stands for none.
    Dwarf(&'static Constants),
    /// MLIR's encoding has no place for it, so an attribute that has it is stored as text.
    Omitted,
}

const TAG: Form = Dwarf(&TAGS);

macro_rules! nodes {
    ($($attr:ty: $($form:expr),*;)*) => { &[$((<$attr as Parametric>::DEF, &[$($form),*])),*] };
}

static NODES: &[(&ParametricDef, &[Form])] = nodes! {
    DiBasicTypeAttr: TAG, Text, U64, Dwarf(&ENCODINGS);
    DiCompileUnitAttr: Node, Dwarf(&LANGUAGES), Node, MaybeNode, Bool, Case(<DiEmissionKind as Enum>::DEF),
        Case(<DiNameTableKind as Enum>::DEF), Omitted;
    DiCompositeTypeAttr: MaybeNode, Bool, TAG, MaybeNode, MaybeNode, U32, MaybeNode, MaybeNode, U32, U64, U64,
        MaybeNode, MaybeNode, MaybeNode, MaybeNode, Nodes;
    DiDerivedTypeAttr: TAG, MaybeNode, MaybeNode, U64, U32, U64, MaybeU32, MaybeNode;
    DiExpressionElemAttr: Dwarf(&OPERATIONS), U64s;
    DiExpressionAttr: Nodes;
    DiFileAttr: Text, Text;
    DiGlobalVariableAttr: MaybeNode, MaybeNode, MaybeNode, Node, U32, Node, Bool, Bool, U32;
    DiGlobalVariableExpressionAttr: Node, MaybeNode;
    DiImportedEntityAttr: TAG, Node, Node, MaybeNode, U32, MaybeNode, Nodes;
    DiLabelAttr: Node, MaybeNode, MaybeNode, U32;
    DiLexicalBlockAttr: Node, MaybeNode, U32, U32;
    DiLexicalBlockFileAttr: Node, MaybeNode, U32;
    DiLocalVariableAttr: Node, MaybeNode, MaybeNode, U32, U32, U32, MaybeNode, U32;
    DiNamespaceAttr: MaybeNode, MaybeNode, Bool;
    DiSubprogramAttr: MaybeNode, Bool, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, U32, U32, U32,
        MaybeNode, Nodes, Nodes;
    DiSubrangeAttr: MaybeNode, MaybeNode, MaybeNode, MaybeNode;
    DiSubroutineTypeAttr: Dwarf(&CONVENTIONS), Nodes;
    LoopAnnotationAttr: MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode,
        MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, Nodes;
};

impl Bytecode for Llvm {
    fn write_attr(&self, e: &mut Encoder<'_>, attr: Attribute) -> bool {
        let AttrKind::Parametric { def, params } = attr.kind() else { return false };
        let Some(code) = NODES.iter().position(|&(known, _)| known == def) else { return false };
        e.unsigned(code as u64);
        let values = def.params.iter().zip(params).map(|(param, &held)| param.value(held));
        NODES[code].1.iter().zip(values).all(|(form, value)| form.write(e, value).is_some())
    }

    fn read_attr(&self, d: &mut Decoder<'_>) -> Result<Option<Attribute>> {
        let Some(&(def, forms)) = NODES.get(d.unsigned::<usize>()?) else { return Ok(None) };
        let read = |(param, form): (&ParamDef, &Form)| {
            let value = form.read(d)?;
            param.hold(value).ok_or_else(|| d.error(format_args!("'#{def:?}' lacks its '{}'", param.name)))
        };
        let params: Vec<Attribute> = def.params.iter().zip(forms).map(read).collect::<Result<_>>()?;
        Ok(Some(Attribute::parametric(def, &params)))
    }
}

impl Form {
    /// Returns `None` if `value` cannot be stored in this form.
    fn write<'e, 'a>(self, e: &'e mut Encoder<'a>, value: Option<Attribute>) -> Option<&'e mut Encoder<'a>> {
        let number = |attr: Attribute| attr.cast::<IntegerAttr>()?.value().to_u64();
        Some(match (self, value) {
            (MaybeNode, _) => e.optional_attr(value),
            (MaybeU32 | Dwarf(_), None) => e.unsigned(0),
            (Omitted, None) => e,
            (Omitted, Some(_)) | (_, None) => return None,
            (Node, Some(attr)) => e.attr(attr),
            (Nodes | U64s, Some(list)) if list.cast::<ArrayAttr>()?.elements().is_empty() => e.bool(false),
            (Nodes, Some(list)) => {
                e.bool(true).list(list.cast::<ArrayAttr>()?.elements(), |e, &attr| e.optional_attr(Some(attr)))
            }
            (U64s, Some(list)) => e.bool(true).list(Vec::<u64>::decode(list)?, Encoder::unsigned),
            (Text, Some(text)) => e.string(text.as_str()?),
            (Bool, Some(flag)) => e.bool(flag.cast()?),
            (U32 | U64, Some(attr)) => e.unsigned(number(attr)?),
            (MaybeU32, Some(attr)) => e.unsigned(number(attr)? << 1 | 1),
            (Case(cases), Some(case)) => e.unsigned(cases.value_in(case)?),
            (Dwarf(constants), Some(name)) => e.unsigned(constants.number(&name.as_str()?)?),
        })
    }

    fn read(self, d: &mut Decoder<'_>) -> Result<Option<Attribute>> {
        Ok(Some(match self {
            Node => d.attr()?,
            MaybeNode => return d.optional_attr(),
            Omitted => return Ok(None),
            Nodes | U64s if !d.bool()? => Attribute::array(&[]),
            Nodes => Attribute::array(&d.list(|d| d.optional_attr()?.ok_or_else(|| d.error("a list has a gap")))?),
            U64s => d.list(Decoder::unsigned::<u64>)?.encode(),
            Text => d.string()?.into(),
            Bool => d.bool()?.into(),
            U32 => d.unsigned::<u32>()?.encode(),
            U64 => d.unsigned::<u64>()?.encode(),
            MaybeU32 => match d.unsigned::<u64>()? {
                bits if bits & 1 == 0 => return Ok(None),
                bits => u32::try_from(bits >> 1).map_err(|_| d.error("a number has over 32 bits"))?.encode(),
            },
            Case(cases) => match d.unsigned()? {
                number if cases.admits(number) => cases.to_attr(number),
                number => return Err(d.error(format_args!("{number} is no case of {}", cases.name))),
            },
            Dwarf(constants) => match d.unsigned()? {
                0 => return Ok(None),
                number => match constants.keyword(number) {
                    Some(keyword) => Attribute::string(keyword),
                    None => return Err(d.error(format_args!("{number} is no known constant of DWARF"))),
                },
            },
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::NODES;

    #[test]
    fn each_parameter_has_a_form() {
        for (def, forms) in NODES {
            assert_eq!(def.params.len(), forms.len(), "{def:?}");
        }
    }
}
