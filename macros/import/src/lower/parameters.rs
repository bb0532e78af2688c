//! The parameters of types and attributes.

use opdef::constraints::{AttrConstraintDef, AttrForm, AttrSyntax};
use opdef::parametric::{ParamDef, Parameter as Stored};
use opdef::{affine, attributes, types};
use opdef_format::Presence;

use super::defaults::Literal;
use super::{Lowering, excerpt, leak};
use crate::rust::names::{self, Scope};
use crate::rust::{self, INDENT, Type, docs};
use crate::source::cpp;
use crate::source::records::{Argument, Record};

/// The Rust type that holds a parameter.
struct Holder {
    rust: Type,
    def: &'static AttrConstraintDef,
    literal: Literal,
}

pub(super) struct Parameter<'a> {
    pub(super) name: &'a str,
    pub(super) presence: Presence,
    holder: Holder,
    summary: &'a str,
    /// The options of `#[param(..)]`.
    options: Vec<String>,
}

impl Parameter<'_> {
    pub(super) fn def(&self) -> ParamDef {
        ParamDef::new("", "", "", self.holder.def, &[], opdef::parametric::Presence::Required)
    }

    pub(super) fn source(&self, scope: &mut Scope) -> String {
        let ident = scope.claim(&names::snake(self.name));
        let mut options = self.options.clone();
        if ident != self.name {
            options.insert(0, format!("name = {:?}", self.name));
        }
        let options = if options.is_empty() { String::new() } else { rust::attribute(INDENT, "param", &options) };
        let field = rust::field(&format!("pub {}", names::raw(&ident)), &self.holder.rust);
        docs::comment(INDENT, self.summary, "") + &options + &field
    }
}

/// A parameter whose C++ type is builtin.
fn builtin(class: &str) -> Option<Holder> {
    macro_rules! table {
        ($($($class:literal)|+ => $path:literal $ty:ty,)*) => {
            match class {
                $($($class)|+ => ($path, <$ty as Stored>::DEF),)*
                _ => return None,
            }
        };
    }
    let (path, def) = table! {
        "bool" => "bool" bool,
        "int8_t" => "i8" i8,
        "int16_t" => "i16" i16,
        "int" | "int32_t" => "i32" i32,
        "int64_t" => "i64" i64,
        "uint8_t" => "u8" u8,
        "uint16_t" => "u16" u16,
        "unsigned" | "unsignedint" | "uint32_t" => "u32" u32,
        "size_t" | "uint64_t" => "u64" u64,
        "float" => "f32" f32,
        "double" => "f64" f64,
        "StringRef" | "std::string" => "Str" opdef::Str,
        "Type" => "Type" opdef::Type,
        "Attribute" | "TypedAttr" => "Attribute" opdef::Attribute,
        "DictionaryAttr" => "Dictionary" opdef::Dictionary,
        "LocationAttr" => "Location" opdef::Location,
        "AffineMapAttr" => "opdef::affine::AffineMap" affine::AffineMap,
        "ArrayAttr" => "ArrayAttr" attributes::ArrayAttr,
        "BoolAttr" => "BoolAttr" attributes::BoolAttr,
        "DenseBoolArrayAttr" => "DenseBoolArrayAttr" attributes::DenseBoolArrayAttr,
        "DenseElementsAttr" | "DenseIntElementsAttr" => "DenseElementsAttr" attributes::DenseElementsAttr,
        "DenseI32ArrayAttr" => "DenseI32ArrayAttr" attributes::DenseI32ArrayAttr,
        "DenseI64ArrayAttr" => "DenseI64ArrayAttr" attributes::DenseI64ArrayAttr,
        "ElementsAttr" => "ElementsAttr" attributes::ElementsAttr,
        "FlatSymbolRefAttr" => "FlatSymbolRefAttr" attributes::FlatSymbolRefAttr,
        "FloatAttr" => "FloatAttr" attributes::FloatAttr,
        "IntegerAttr" => "IntegerAttr" attributes::IntegerAttr,
        "StringAttr" => "opdef::attributes::StringAttr" attributes::StringAttr,
        "SymbolRefAttr" => "SymbolRefAttr" attributes::SymbolRefAttr,
        "TypeAttr" => "TypeAttr" attributes::TypeAttr,
        "UnitAttr" => "UnitAttr" attributes::UnitAttr,
        "FloatType" => "opdef::types::FloatType" types::FloatType,
        "FunctionType" => "FunctionType" types::FunctionType,
        "IntegerType" => "opdef::types::IntegerType" types::IntegerType,
        "MemRefType" => "opdef::types::MemRefType" types::MemRefType,
        "RankedTensorType" => "opdef::types::RankedTensorType" types::RankedTensorType,
        "TensorType" => "opdef::types::TensorType" types::TensorType,
        "VectorType" => "opdef::types::VectorType" types::VectorType,
    };
    let literal = match (path, path[1..].parse()) {
        ("bool", _) => Literal::Bool,
        ("Str", _) => Literal::String,
        ("f32" | "f64", _) => Literal::Float,
        (_, Ok(bits)) => Literal::Integer { bits, is_signed: path.starts_with('i') },
        _ => Literal::None,
    };
    Some(Holder { rust: Type::plain(path), def, literal })
}

fn list_of(item: Holder) -> Holder {
    let element = match item.def.syntax() {
        AttrSyntax::List { element, .. } => leak(item.def.spelled(AttrSyntax::List { element, brackets: true })),
        _ => item.def,
    };
    let def =
        AttrConstraintDef::new(AttrForm::Elements(item.def)).spelled(AttrSyntax::List { element, brackets: false });
    Holder { rust: item.rust.inside("Vec"), def: leak(def), literal: Literal::None }
}

/// The C++ type of a parameter.
pub(super) fn class_of(argument: Argument<'_>) -> String {
    let of_record = |record: Record<'_>| {
        let is_constraint = record.is("Attr") && !record.is("EnumInfo");
        cpp::normalize(record.text(if is_constraint { "storageType" } else { "cppType" }))
    };
    argument.record.map_or_else(|| cpp::normalize(argument.text), of_record)
}

impl<'a> Lowering<'a> {
    /// A parameter, or what about it is C++.
    pub(super) fn parameter(&mut self, argument: Argument<'a>) -> Result<Parameter<'a>, String> {
        let name = argument.name;
        let text = |field| argument.record.map_or("", |record| record.text(field));
        let is = |class| argument.record.is_some_and(|record| record.is(class));
        let has_own_syntax = !(text("parser").is_empty() && text("printer").is_empty());
        if has_own_syntax && !is("EnumParameter") && !is("EnumInfo") && !is("StringRefParameter") {
            return Err(format!("the syntax of its parameter `{name}` is C++"));
        }
        let is_self_type = is("AttributeSelfTypeParameter");
        let class = if is_self_type { "Type".into() } else { class_of(argument) };
        let optional = cpp::between(&class, "std::optional<", ">");
        let holder = self.holder(optional.unwrap_or(&class)).filter(|_| !name.is_empty());
        let holder = holder.ok_or_else(|| format!("its parameter `{name}` has the C++ type {}", excerpt(&class)))?;
        let summary = if is("EnumParameter") { "" } else { text("summary") };
        let mut parameter = Parameter { name, presence: Presence::Required, holder, summary, options: Vec::new() };
        let default = text("defaultValue");
        if is_self_type {
            parameter.presence = Presence::SelfType;
            parameter.options.push("self_type".into());
        } else if !default.is_empty() || optional.is_some() {
            self.set_default(&mut parameter, default, optional.is_some())
                .ok_or_else(|| format!("the default of its parameter `{name}` is C++"))?;
        }
        if let Some(constraint) = argument.record.filter(|_| !is("AttrOrTypeDef") && !is("EnumInfo")) {
            parameter.options.extend(self.condition(constraint).map(|it| format!("meets = [{it}]")));
        }
        Ok(parameter)
    }

    /// What a parameter must meet, if it is declared with a constraint.
    fn condition(&mut self, constraint: Record<'a>) -> Option<Type> {
        if constraint.is("Attr") {
            return Some(self.attr_rule(constraint).rust);
        }
        if constraint.is("Type") { Some(self.type_rule(constraint).rust.inside("TypeAttrOf")) } else { None }
    }

    fn set_default(&mut self, parameter: &mut Parameter<'a>, value: &str, is_optional: bool) -> Option<()> {
        let code = cpp::normalize(value);
        let is_construction = code.strip_suffix("()").is_some_and(|class| !class.contains(['(', '$']));
        let is_blank = is_construction || matches!(code.as_str(), "" | "{}" | "nullptr" | "std::nullopt");
        let holder = &mut parameter.holder;
        let is_list = holder.rust.name == "Vec";
        let is_handle = matches!(holder.literal, Literal::None | Literal::WrappedCase(..)) && !is_list;
        if is_blank && (is_optional || is_handle) {
            holder.rust = holder.rust.clone().inside("Option");
            parameter.presence = Presence::Optional;
            return Some(());
        }
        let option = match holder.literal {
            _ if is_optional => return None,
            Literal::Case(index) => {
                let symbol = if is_blank { self.enums[index].zero()?.to_owned() } else { code };
                format!("default = {}", self.enum_value(index, &symbol)?)
            }
            Literal::String if is_blank => "default = \"\"".into(),
            _ if is_blank => "default".into(),
            ref literal => format!("default = {}", self.default_value(literal, value)?),
        };
        parameter.presence = Presence::Default;
        parameter.options.push(option);
        Some(())
    }

    fn holder(&mut self, class: &str) -> Option<Holder> {
        if let Some(item) = ["ArrayRef<", "SmallVector<"].into_iter().find_map(|it| cpp::between(class, it, ">")) {
            return self.holder(item).map(list_of);
        }
        if let Some(info) = self.lookup(&self.catalog.enums, class) {
            let index = self.enumeration(info)?;
            let path = Type::plain(self.enum_path(index));
            let rust = if self.enums[index].is_bits() { path.inside("Flags") } else { path };
            let def = leak(AttrConstraintDef::new(AttrForm::Enum(self.enums[index].def)));
            return Some(Holder { rust, def, literal: Literal::Case(index) });
        }
        let Some(definition) = self.definition_of(class) else {
            let is_interface = |suffix| class.ends_with(suffix);
            return match class {
                _ if is_interface("TypeInterface") => builtin("Type"),
                _ if is_interface("AttrInterface") => builtin("Attribute"),
                _ => builtin(class),
            };
        };
        if definition.is_type {
            let rule = self.type_class(class)?;
            let def = leak(<opdef::Type as Stored>::DEF.spelled(AttrSyntax::Type(rule.def)));
            return Some(Holder { rust: rule.rust, def, literal: Literal::None });
        }
        let rule = self.attr_class(class)?;
        Some(Holder { rust: rule.rust, def: rule.def, literal: rule.literal })
    }
}
