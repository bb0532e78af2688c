//! The closest that IRDL comes to a constraint. It accepts all that the constraint does, and may accept more.

use opdef::attributes::AttrKind;
use opdef::constraints::{AttrClass, AttrConstraintDef, AttrForm, TypeClass, TypeConstraintDef, TypeForm};
use opdef::dynamic::{Matcher, MatcherKind, base_name};
use opdef::num::FloatKind;
use opdef::types::TypeKind;
use opdef::{Attribute, Type};

use super::choices::{is_any, union};
use crate::names;

/// The dialects whose types and attributes `mlir-opt` can read in an IRDL file as opdef writes them.
const SHARED_DIALECTS: [&str; 6] = ["arith", "irdl", "memref", "pdl", "transform", "ub"];

const TYPE_BASES: [(TypeClass, &str); 12] = [
    (TypeClass::INTEGER, "integer"),
    (TypeClass::INDEX, "index"),
    (TypeClass::NONE, "none"),
    (TypeClass::COMPLEX, "complex"),
    (TypeClass::TUPLE, "tuple"),
    (TypeClass::FUNCTION, "function"),
    (TypeClass::VECTOR, "vector"),
    (TypeClass::RANKED_TENSOR, "tensor"),
    (TypeClass::UNRANKED_TENSOR, "unranked_tensor"),
    (TypeClass::RANKED_MEMREF, "memref"),
    (TypeClass::UNRANKED_MEMREF, "unranked_memref"),
    (TypeClass::OPAQUE, "opaque"),
];

const ATTR_BASES: [(AttrClass, &str); 14] = [
    (AttrClass::UNIT, "unit"),
    (AttrClass::INTEGER, "integer"),
    (AttrClass::FLOAT, "float"),
    (AttrClass::STRING, "string"),
    (AttrClass::TYPE, "type"),
    (AttrClass::ARRAY, "array"),
    (AttrClass::DICTIONARY, "dictionary"),
    (AttrClass::SYMBOL_REF, "symbol_ref"),
    (AttrClass::AFFINE_MAP, "affine_map"),
    (AttrClass::INTEGER_SET, "integer_set"),
    (AttrClass::STRIDED_LAYOUT, "strided_layout"),
    (AttrClass::DENSE_ARRAY, "dense_array"),
    (AttrClass::DENSE_NUMBERS, "dense_int_or_fp_elements"),
    (AttrClass::DENSE_STRINGS, "dense_string_elements"),
];

/// Translates the constraints of one dialect.
pub(super) struct Translator<'a> {
    pub(super) dialect: &'a str,
    /// Whether the definition can refer to the dialect's attributes.
    pub(super) sees_attrs: bool,
    /// Whether some result so far accepts more than its constraint.
    pub(super) is_loose: bool,
}

/// The dialects of the types and attributes in `value`, other than the builtin one.
fn dialects_in(value: Attribute) -> Vec<String> {
    let text = value.to_string();
    // A quote inside a string is printed as `\22`.
    let outside_strings = text.split('"').step_by(2);
    let names = outside_strings.flat_map(|part| part.split(['!', '#']).skip(1));
    names.map(|name| name.split(['.', '<']).next().unwrap_or(name).to_owned()).collect()
}

fn intersection(parts: impl IntoIterator<Item = Matcher>) -> Matcher {
    let parts: Vec<Matcher> = parts.into_iter().filter(|part| !is_any(part)).collect();
    match parts.as_slice() {
        [] => Matcher::any(),
        [only] => only.clone(),
        _ => Matcher::all_of(parts),
    }
}

impl Translator<'_> {
    fn loosely(&mut self, matcher: Matcher) -> Matcher {
        self.is_loose = true;
        matcher
    }

    /// The same matcher without compiled constraints in it.
    pub(super) fn matcher(&mut self, matcher: &Matcher) -> Matcher {
        match matcher.kind() {
            MatcherKind::AllOf(parts) => intersection(parts.iter().map(|part| self.matcher(part))),
            MatcherKind::Variable(name, bound) => Matcher::variable(name, self.matcher(bound)),
            MatcherKind::Type(constraint) => self.ty(constraint),
            _ => self.attr(matcher.attr_constraint()),
        }
    }

    /// The dialect's own types do not exist yet when its IRDL is parsed, so they are taken apart.
    fn exactly(&mut self, value: Attribute) -> Matcher {
        let is_shared = |dialect: &String| dialect != self.dialect && SHARED_DIALECTS.contains(&dialect.as_str());
        if dialects_in(value).iter().all(is_shared) {
            return Matcher::is(value);
        }
        match (value.kind(), value.cast().map(Type::kind)) {
            (AttrKind::Parametric { params, .. }, _) | (_, Some(TypeKind::Parametric { params, .. })) => {
                let params = params.iter().map(|&param| self.exactly(param)).collect();
                self.parametric(&base_name(value), params)
            }
            _ => self.loosely(Matcher::base(&base_name(value))),
        }
    }

    /// Whether the export has a symbol for the base called `name`, within reach of the definition.
    fn has_symbol(&self, name: &str) -> bool {
        let Some((dialect, mnemonic)) = name.trim_start_matches(['!', '#']).split_once('.') else { return false };
        dialect == self.dialect && names::fault(mnemonic).is_none() && (self.sees_attrs || name.starts_with('!'))
    }

    /// Without a symbol, MLIR finds a base only in a dialect that it has already loaded.
    fn base(&mut self, name: &str) -> Matcher {
        let is_builtin = name.trim_start_matches(['!', '#']).starts_with("builtin.");
        if is_builtin || self.has_symbol(name) { Matcher::base(name) } else { self.loosely(Matcher::any()) }
    }

    fn parametric(&mut self, name: &str, params: Vec<Matcher>) -> Matcher {
        if self.has_symbol(name) {
            return Matcher::parametric(name, params);
        }
        self.is_loose |= !params.is_empty();
        self.base(name)
    }

    pub(super) fn ty(&mut self, constraint: &TypeConstraintDef) -> Matcher {
        if let Some(ty) = constraint.exact().filter(|_| !constraint.has_variables()) {
            return self.exactly(ty.into());
        }
        match constraint.form() {
            _ if constraint.accepts_everything() => Matcher::any(),
            TypeForm::Class(class) if !class.meets(TypeClass::PARAMETRIC) => {
                let bases = TYPE_BASES.iter().filter(|(base, _)| base.meets(class));
                self.is_loose |= bases.clone().any(|(base, _)| base.and(class) != *base);
                let floats = FloatKind::ALL.iter().filter(|_| class.meets(TypeClass::FLOAT));
                let bases = bases.map(|(_, name)| Matcher::base(&format!("!builtin.{name}")));
                union(bases.chain(floats.map(|&kind| Matcher::is(Type::float(kind)))).collect(), &mut self.is_loose)
            }
            TypeForm::Parametric(own) => self.base(&format!("!{}.{}", own.dialect, own.mnemonic)),
            TypeForm::AnyOf(choices) => {
                union(choices.iter().map(|choice| self.ty(choice)).collect(), &mut self.is_loose)
            }
            TypeForm::AllOf(parts) => intersection(parts.iter().map(|part| self.ty(part))),
            TypeForm::Variable(name, bound) => Matcher::variable(name, self.ty(bound)),
            TypeForm::AsAttr(constraint) => self.attr(constraint),
            TypeForm::Elements(element) if element.accepts_everything() => Matcher::any(),
            _ => self.loosely(Matcher::any()),
        }
    }

    pub(super) fn attr(&mut self, constraint: &AttrConstraintDef) -> Matcher {
        let builtin = |name| Matcher::base(&format!("#builtin.{name}"));
        let known = ATTR_BASES.iter().fold(AttrClass::EMPTY, |all, (base, _)| all.or(*base));
        match constraint.form() {
            AttrForm::Class(AttrClass::ALL) => Matcher::any(),
            AttrForm::Class(class) if class.and(known) == class => {
                let bases = ATTR_BASES.iter().filter(|(base, _)| base.meets(class));
                self.is_loose |= bases.clone().any(|(base, _)| base.and(class) != *base);
                union(bases.map(|(_, name)| builtin(*name)).collect(), &mut self.is_loose)
            }
            AttrForm::Is(value) => self.exactly(value),
            AttrForm::Base(name) => self.base(name),
            AttrForm::Instance(name, params) => {
                let params = params.iter().map(|param| self.attr(param)).collect();
                self.parametric(name, params)
            }
            AttrForm::Variable(name, bound) => Matcher::variable(name, self.attr(bound)),
            AttrForm::HoldsType(ty) => self.ty(ty),
            AttrForm::Strings(strings) => {
                union(strings.iter().map(|&text| Matcher::is(Attribute::string(text))).collect(), &mut self.is_loose)
            }
            AttrForm::Elements(_) => self.loosely(builtin("array")),
            AttrForm::Parametric(own) => self.base(&format!("#{}.{}", own.dialect, own.mnemonic)),
            AttrForm::AnyOf(choices) => {
                union(choices.iter().map(|choice| self.attr(choice)).collect(), &mut self.is_loose)
            }
            AttrForm::AllOf(parts) => intersection(parts.iter().map(|part| self.attr(part))),
            _ => self.loosely(Matcher::any()),
        }
    }
}
