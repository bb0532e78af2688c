//! The closest that IRDL comes to a constraint. It accepts all that the constraint does, and may accept more.

use opdef::attributes::AttrKind;
use opdef::constraints::{AttrClass, AttrConstraintDef, AttrForm, TypeClass, TypeConstraintDef, TypeForm};
use opdef::dynamic::{Matcher, MatcherKind, base_name};
use opdef::num::FloatKind;
use opdef::types::TypeKind;
use opdef::{Attribute, Type};

use crate::names;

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
    /// Whether some result so far accepts more than its constraint.
    pub(super) is_loose: bool,
}

fn is_any(matcher: &Matcher) -> bool {
    matches!(matcher.kind(), MatcherKind::Any)
}

/// The union, with nothing in it twice. MLIR refuses one that has `irdl.any` among its choices.
fn union(choices: impl IntoIterator<Item = Matcher>) -> Matcher {
    let mut flat: Vec<Matcher> = Vec::new();
    for choice in choices {
        let parts = if let MatcherKind::AnyOf(parts) = choice.kind() { parts } else { std::slice::from_ref(&choice) };
        for part in parts {
            if !flat.iter().any(|known| known.to_string() == part.to_string()) {
                flat.push(part.clone());
            }
        }
    }
    match flat.as_slice() {
        [only] => only.clone(),
        _ if flat.is_empty() || flat.iter().any(is_any) => Matcher::any(),
        _ => Matcher::any_of(flat),
    }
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
        let mut each = |parts: &[Matcher]| parts.iter().map(|part| self.matcher(part)).collect::<Vec<_>>();
        match matcher.kind() {
            MatcherKind::Parametric(name, params) => Matcher::parametric(name, each(params)),
            MatcherKind::AnyOf(choices) => union(each(choices)),
            MatcherKind::AllOf(parts) => intersection(each(parts)),
            MatcherKind::Variable(name, bound) => Matcher::variable(name, self.matcher(bound)),
            MatcherKind::Is(value) => self.exactly(*value),
            MatcherKind::Type(constraint) => self.ty(constraint),
            MatcherKind::Attr(constraint) => self.attr(constraint),
            _ => matcher.clone(),
        }
    }

    /// The dialect's own types do not exist yet when its IRDL is parsed, so they are taken apart.
    fn exactly(&mut self, value: Attribute) -> Matcher {
        let (def, params) = match (value.kind(), value.cast().map(Type::kind)) {
            (AttrKind::Parametric { def, params }, _) | (_, Some(TypeKind::Parametric { def, params })) => {
                (def, params)
            }
            _ => return Matcher::is(value),
        };
        match def.dialect == self.dialect {
            true if names::fault(def.mnemonic).is_some() => self.loosely(Matcher::any()),
            true => {
                Matcher::parametric(&base_name(value), params.iter().map(|&it| self.exactly(it)).collect::<Vec<_>>())
            }
            false => Matcher::is(value),
        }
    }

    /// MLIR finds a base by name only in a dialect that it has already loaded.
    fn base(&mut self, sigil: char, dialect: &str, mnemonic: &str) -> Matcher {
        if dialect == self.dialect && names::fault(mnemonic).is_none() {
            Matcher::base(&format!("{sigil}{dialect}.{mnemonic}"))
        } else {
            self.loosely(Matcher::any())
        }
    }

    pub(super) fn ty(&mut self, constraint: &TypeConstraintDef) -> Matcher {
        if let Some(ty) = constraint.exact() {
            return self.exactly(ty.into());
        }
        match constraint.form() {
            _ if constraint.accepts_everything() => Matcher::any(),
            TypeForm::Class(class) if !class.meets(TypeClass::PARAMETRIC) => {
                let bases = TYPE_BASES.iter().filter(|(base, _)| base.meets(class));
                self.is_loose |= bases.clone().any(|(base, _)| base.and(class) != *base);
                let floats = FloatKind::ALL.iter().filter(|_| class.meets(TypeClass::FLOAT));
                let bases = bases.map(|(_, name)| Matcher::base(&format!("!builtin.{name}")));
                union(bases.chain(floats.map(|&kind| Matcher::is(Type::float(kind)))))
            }
            TypeForm::Parametric(own) => self.base('!', own.dialect, own.mnemonic),
            TypeForm::AnyOf(choices) => union(choices.iter().map(|choice| self.ty(choice))),
            TypeForm::AllOf(parts) => intersection(parts.iter().map(|part| self.ty(part))),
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
                union(bases.map(|(_, name)| builtin(*name)))
            }
            AttrForm::HoldsType(ty) => self.ty(ty),
            AttrForm::Strings(strings) => union(strings.iter().map(|&text| Matcher::is(Attribute::string(text)))),
            AttrForm::Elements(_) => self.loosely(builtin("array")),
            AttrForm::Parametric(own) => self.base('#', own.dialect, own.mnemonic),
            AttrForm::AnyOf(choices) => union(choices.iter().map(|choice| self.attr(choice))),
            AttrForm::AllOf(parts) => intersection(parts.iter().map(|part| self.attr(part))),
            _ => self.loosely(Matcher::any()),
        }
    }
}
