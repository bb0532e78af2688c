//! The text of types, and the definitions of the structs that have a name.

use std::rc::Rc;

use opdef::num::FloatKind;
use opdef::types::{TypeKind, VectorType};
use opdef::{Result, Str, Type};
use opdef_llvm::{ArrayType, FuncType, PointerType, StructKind, StructType, TargetExtType};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::refusal;
use crate::text::{address_space, identifier, list, quoted, when};

const MAX_INTEGER_WIDTH: u32 = 1 << 23;

#[derive(Default)]
pub(crate) struct Types {
    texts: FxHashMap<Type, Rc<str>>,
    /// The names of the structs seen so far.
    names: FxHashSet<Str>,
    /// One line for each of those.
    pub(crate) definitions: String,
}

impl Types {
    pub(crate) fn text(&mut self, ty: Type) -> Result<Rc<str>> {
        if let Some(text) = self.texts.get(&ty) {
            return Ok(Rc::clone(text));
        }
        let text: Rc<str> = opdef::stack::grow(|| self.spell(ty))?.into();
        self.texts.insert(ty, Rc::clone(&text));
        Ok(text)
    }

    fn list(&mut self, types: &[Type]) -> Result<String> {
        list(types, |&ty| Ok(self.text(ty)?.to_string()))
    }

    fn spell(&mut self, ty: Type) -> Result<String> {
        if let Some(pointer) = ty.cast::<PointerType>() {
            return Ok(format!("ptr{}", address_space(pointer.address_space)?));
        }
        if let Some(array) = ty.cast::<ArrayType>() {
            return Ok(format!("[{} x {}]", array.len, self.text(array.element)?));
        }
        if let Some(record) = ty.cast::<StructType>() {
            return self.record(&record);
        }
        if let Some(function) = ty.cast::<FuncType>() {
            let rest = if function.inputs.is_empty() { "..." } else { ", ..." };
            let inputs = self.list(&function.inputs)?;
            return Ok(format!("{} ({inputs}{})", self.text(function.result)?, when(function.is_variadic, rest)));
        }
        if let Some(target) = ty.cast::<TargetExtType>() {
            let mut parameters = vec![quoted(target.name)];
            for &ty in &target.types {
                parameters.push(self.text(ty)?.to_string());
            }
            parameters.extend(target.integers.iter().map(u32::to_string));
            return Ok(format!("target({})", parameters.join(", ")));
        }
        if let Some(vector) = ty.cast::<VectorType>()
            && let &[len @ ..=0xFFFF_FFFF] = vector.shape()
        {
            return Ok(format!("<{}{len} x {}>", when(vector.is_scalable(), "vscale x "), self.text(vector.element())?));
        }
        let keyword = match ty.kind() {
            TypeKind::Integer { width: width @ 1..=MAX_INTEGER_WIDTH, .. } if ty.is_signless_integer() => {
                return Ok(format!("i{width}"));
            }
            TypeKind::Float(FloatKind::F16) => "half",
            TypeKind::Float(FloatKind::BF16) => "bfloat",
            TypeKind::Float(FloatKind::F32) => "float",
            TypeKind::Float(FloatKind::F64) => "double",
            TypeKind::Float(FloatKind::F80) => "x86_fp80",
            TypeKind::Float(FloatKind::F128) => "fp128",
            // The dialect's other types have no parameters, and the names that LLVM gives them.
            TypeKind::Parametric { def, .. } if def.dialect == "llvm" => def.mnemonic,
            _ => return Err(refusal(format_args!("the type '{ty}'"))),
        };
        Ok(keyword.to_owned())
    }

    fn record(&mut self, record: &StructType) -> Result<String> {
        let body = match record.kind {
            StructKind::Padded => format!("{{ {} }}", self.list(&record.fields)?),
            StructKind::Packed => format!("<{{ {} }}>", self.list(&record.fields)?),
            StructKind::Opaque => "opaque".to_owned(),
            StructKind::Reference => return Err(refusal("a struct that contains itself")),
        };
        // LLVM takes an empty name for none.
        let Some(name) = record.name.filter(|name| !name.is_empty() || !record.has_body()) else { return Ok(body) };
        let text = identifier('%', name)?;
        if !self.names.insert(name) {
            return Err(refusal(format_args!("two structs called {}", quoted(name))));
        }
        self.definitions += &format!("{text} = type {body}\n");
        Ok(text)
    }
}
