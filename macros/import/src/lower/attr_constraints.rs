//! Attribute constraints. What is not recognised counts as true, as in type constraints.

use std::mem;

use opdef::constraints::{AnyAttr, AttrClass, AttrConstraint, AttrConstraintDef, AttrForm, AttrSyntax};

use super::defaults::Literal;
use super::parametric::reference;
use super::type_constraints::{MAX_CHOICES, TypeRule, derived, nest};
use super::{Lowering, leak, standard};
use crate::rust::{self, Type};
use crate::source::predicate::{Part, Predicate, take_part};
use crate::source::records::Record;
use crate::source::{catalog, cpp};

/// How many constraints `ConfinedAttr` takes.
const MAX_PARTS: usize = 5;

/// The standard constraints that are not named after their C++ class.
const CLASSES: [(&str, &str); 6] = [
    ("Attribute", "AnyAttr"),
    ("DenseFPElementsAttr", "DenseElementsAttr"),
    ("DenseIntElementsAttr", "AnyIntElementsAttr"),
    ("DenseIntOrFPElementsAttr", "DenseElementsAttr"),
    ("DenseStringElementsAttr", "StringElementsAttr"),
    ("StringAttr", "StrAttr"),
];

const TESTS: [(&str, &str); 6] = [
    ("!$.getValue().isNegative()", "IntNonNegative"),
    ("$.getValue().isPowerOf2()", "IntPowerOf2"),
    ("$.getValue().isStrictlyPositive()", "IntPositive"),
    ("all_of($.asArrayRef(),[&](autov){returnv>0;})", "DenseArrayStrictlyPositive"),
    ("all_of($.asArrayRef(),[&](autov){returnv>=0;})", "DenseArrayNonNegative"),
    ("is_sorted($.asArrayRef())", "DenseArraySorted"),
];

/// An attribute constraint, as source and as the macros will see it.
#[derive(Clone)]
pub(super) struct AttrRule {
    pub(super) rust: Type,
    pub(super) def: &'static AttrConstraintDef,
    /// How a default is written.
    pub(super) literal: Literal,
}

impl AttrRule {
    pub(super) fn new(rust: Type, form: AttrForm) -> Self {
        Self { rust, def: leak(AttrConstraintDef::new(form)), literal: Literal::None }
    }

    pub(super) fn standard(name: &str) -> Option<Self> {
        Some(Self { rust: Type::plain(name), def: standard::attr_def(name)?, literal: Literal::of_standard(name) })
    }

    pub(super) fn any() -> Self {
        Self { rust: Type::plain("AnyAttr"), def: AnyAttr::DEF, literal: Literal::None }
    }

    /// A condition that only running it can decide.
    fn check(rust: Type) -> Self {
        Self::new(rust, AttrForm::Predicate(&|_| true))
    }

    fn is_any(&self) -> bool {
        self.rust.name == "AnyAttr"
    }

    fn any_of(mut choices: Vec<Self>) -> Self {
        if choices.is_empty() || choices.iter().any(Self::is_any) {
            return Self::any();
        }
        if choices.len() == 1 {
            return choices.remove(0);
        }
        let defs = choices.iter().map(|choice| choice.def).collect::<Vec<_>>().leak();
        Self::new(
            nest("AnyAttrOf", MAX_CHOICES, choices.into_iter().map(|it| it.rust).collect()),
            AttrForm::AnyOf(defs),
        )
    }

    /// This constraint, which gives the value and the syntax, narrowed by `conditions`.
    fn confined(self, mut conditions: Vec<Self>) -> Self {
        conditions.retain(|condition| !condition.is_any() && condition.rust != self.rust);
        if conditions.is_empty() {
            return self;
        }
        let literal = self.literal.clone();
        conditions.insert(0, self);
        let defs = conditions.iter().map(|part| part.def).collect::<Vec<_>>().leak();
        let rust = nest("ConfinedAttr", MAX_PARTS, conditions.into_iter().map(|part| part.rust).collect());
        Self { literal, ..Self::new(rust, AttrForm::AllOf(defs)) }
    }
}

impl<'a> Lowering<'a> {
    /// The constraint that an `Attr` record stands for, apart from its being optional or having a default.
    pub(super) fn attr_rule(&mut self, record: Record<'a>) -> AttrRule {
        if let Some(rule) = AttrRule::standard(record.name) {
            return rule;
        }
        if let Some(rule) = self.module().attr_rules.get(record.name) {
            return rule.clone();
        }
        if record.is("EnumAttrInfo") {
            return self.integer_enum(record);
        }
        let predicate = |of: Record<'a>| of.record("predicate").map(|it| it.name);
        let base = record.record("baseAttr");
        if let Some(base) = base.filter(|&base| predicate(base) == predicate(record)) {
            return self.attr_rule(base);
        }
        let outer = mem::take(&mut self.unrecognized);
        let mut rule = match base.filter(|_| record.is("ConfinedAttr")) {
            Some(base) => {
                let conditions = record.list("attrConstraints").flat_map(|it| Predicate::of(it).conjuncts());
                let conditions = conditions.map(|condition| self.attr_condition(condition)).collect();
                self.attr_rule(base).confined(conditions)
            }
            None => self.attr_predicate(Predicate::of(record), &cpp::normalize(record.text("storageType"))),
        };
        let unrecognized = mem::replace(&mut self.unrecognized, outer);

        let is_simple = rule.rust.arguments.is_empty() && unrecognized.is_empty();
        if record.is_anonymous() || is_simple {
            self.report_widening(record, None, "AttrConstraint", &unrecognized);
            return rule;
        }
        let define = |name: &str| derived("AttrConstraint", name, record.text("summary"), Vec::new(), &rule.rust);
        let name = self.named_constraint(record, define);
        self.report_widening(record, Some(&name), "AttrConstraint", &unrecognized);
        rule.rust = Type::plain(name);
        self.module().attr_rules.insert(record.name.into(), rule.clone());
        rule
    }

    /// The constraint for a predicate on attributes that C++ holds in the class `storage`.
    fn attr_predicate(&mut self, predicate: Predicate<'a>, storage: &str) -> AttrRule {
        let mut conjuncts = predicate.conjuncts();
        let base = match conjuncts.first() {
            Some(Predicate::Is(_) | Predicate::Named(..)) => self.attr_condition(conjuncts.remove(0)),
            Some(Predicate::Any(_)) if conjuncts.len() == 1 => return self.attr_condition(conjuncts.remove(0)),
            _ => self.attr_class(storage).unwrap_or_else(AttrRule::any),
        };
        let base = self.with_parts(base, &mut conjuncts);
        base.confined(conjuncts.into_iter().map(|condition| self.attr_condition(condition)).collect())
    }

    /// Narrows `base` by the conditions on its type or its items, which it takes out of `conjuncts`.
    fn with_parts(&mut self, base: AttrRule, conjuncts: &mut Vec<Predicate<'a>>) -> AttrRule {
        let generic = |name, argument: TypeRule| AttrRule { rust: argument.rust.inside(name), ..base.clone() };
        match base.rust.name.as_str() {
            class @ ("IntegerAttr" | "FloatAttr") => {
                let ty = self.type_predicate(take_part(conjuncts, Part::Type), false);
                if ty.def.accepts_everything() {
                    return base;
                }
                let def = leak(base.def.spelled(AttrSyntax::OfType(ty.def)));
                let name = if class == "FloatAttr" { "FloatAttrOf" } else { "IntegerAttrOf" };
                AttrRule::standard(&format!("{}Attr", ty.rust)).unwrap_or_else(|| AttrRule { def, ..generic(name, ty) })
            }
            "TypeAttr" => {
                let ty = self.type_predicate(take_part(conjuncts, Part::Held), false);
                if ty.def.accepts_everything() { base } else { generic("TypeAttrOf", ty) }
            }
            "AnyIntElementsAttr" | "DenseElementsAttr" => {
                let mut of_type = take_part(conjuncts, Part::Type).conjuncts();
                let element = self.type_predicate(take_part(&mut of_type, Part::Element), false);
                let shape = self.type_predicate(Predicate::All(of_type), true);
                let rule = if element.def.accepts_everything() { base } else { generic("ElementsAttrOf", element) };
                rule.confined(vec![self.of_type(&shape)])
            }
            "ArrayAttr" => {
                let item = self.attr_predicate(take_part(conjuncts, Part::Items), "");
                if item.is_any() {
                    return base;
                }
                AttrRule {
                    rust: item.rust.inside("ArrayAttrOf"),
                    literal: Literal::List(Box::new(item.literal)),
                    ..base
                }
            }
            _ => base,
        }
    }

    /// The condition that an attribute's type meets `rule`.
    fn of_type(&mut self, rule: &TypeRule) -> AttrRule {
        if rule.def.accepts_everything() {
            return AttrRule::any();
        }
        let ty = &rule.rust;
        let last = ty.arguments.last().unwrap_or(ty).to_string();
        let check = format!("attr.ty().is_some_and(|ty| <{ty} as TypeConstraint>::DEF.accepts(ty))");
        self.attr_check(&format!("Typed{}", rust::names::camel(&last)), &format!("whose type is {ty}"), &check)
    }

    fn attr_check(&mut self, wanted: &str, summary: &str, check: &str) -> AttrRule {
        let options = vec![format!("check = |attr| {check}")];
        let define = |name: &str| derived("AttrConstraint", name, summary, options.clone(), &Type::plain("AnyAttr"));
        AttrRule::check(Type::plain(self.module().helper(wanted, define)))
    }

    fn attr_condition(&mut self, condition: Predicate<'a>) -> AttrRule {
        let unrecognized = match condition {
            Predicate::Any(choices) => {
                return AttrRule::any_of(choices.into_iter().map(|it| self.attr_predicate(it, "")).collect());
            }
            Predicate::Named(owners, predicate) => {
                let standard = owners.iter().find(|owner| AttrRule::standard(owner.name).is_some());
                let is_innermost = |owner: &&Record<'_>| owner.is("Attr") && owner.record("baseAttr").is_none();
                return match standard.or(owners.iter().find(is_innermost)) {
                    Some(&owner) => self.attr_rule(owner),
                    None => self.attr_predicate(Predicate::read(predicate), ""),
                };
            }
            Predicate::Of(Part::Type, inner) => {
                let ty = self.type_predicate(*inner, false);
                return self.of_type(&ty);
            }
            Predicate::Is(class) if let Some(rule) = self.attr_class(&class) => return rule,
            Predicate::Test(code) if let Some(rule) = self.value_test(&code) => return rule,
            Predicate::Is(class) => format!("isa<{class}>($)"),
            Predicate::Test(code) | Predicate::Unknown(code) => code,
            Predicate::All(_) | Predicate::Of(..) => "$.getValue()".into(),
        };
        self.unrecognized.push(unrecognized);
        AttrRule::any()
    }

    /// The constraint that accepts the instances of a C++ class.
    pub(super) fn attr_class(&mut self, class: &str) -> Option<AttrRule> {
        if let Some(definition) = self.definition_of(class).filter(|it| !it.is_type) {
            let path = self.path(definition.module, &definition.name);
            let rule = AttrRule::new(Type::plain(path), AttrForm::Parametric(definition.reference));
            return Some(AttrRule { literal: definition.literal, ..rule });
        }
        let flags = standard::find(standard::DIALECT_FLAGS, class);
        if let Some(item) = flags.or(standard::find(standard::DIALECT_ATTRS, class)) {
            self.module().standard_dependencies.insert(item.dialect);
            let rule = AttrRule::new(Type::plain(item.path), AttrForm::Parametric(reference(item.path, None)));
            return Some(AttrRule { literal: flags.map_or(Literal::None, |it| Literal::NoFlags(it.path)), ..rule });
        }
        let info = self.lookup(&self.catalog.enums, class.strip_suffix("Attr").unwrap_or_default());
        if let Some(info) = info.filter(|info| info.bit("genSpecializedAttr")) {
            return Some(self.integer_enum(info));
        }
        AttrRule::standard(standard::find(&CLASSES, class).unwrap_or(class))
    }

    /// The constraint for an enum that an op holds as an integer.
    pub(super) fn integer_enum(&mut self, info: Record<'a>) -> AttrRule {
        if let Some(index) = self.enumeration(info).filter(|&index| self.enums[index].attribute.is_none()) {
            let rule = AttrRule::new(Type::plain(self.enum_path(index)), AttrForm::Enum(self.enums[index].def));
            return AttrRule { literal: Literal::Case(index), ..rule };
        }
        let stand_in = "is held as a plain integer where an op stores it as one";
        self.report(info, &catalog::enum_class(info), stand_in, "implement `Verify` for the ops that use it");
        AttrRule::new(Type::plain("IntegerAttr"), AttrForm::Class(AttrClass::INTEGER))
    }

    /// The condition for a test of an attribute's value or length.
    fn value_test(&mut self, code: &str) -> Option<AttrRule> {
        if let Some(name) = standard::find(&TESTS, code) {
            return AttrRule::standard(name);
        }
        if let Some(values) = cpp::between(code, "is_contained({", "},$.getInt())") {
            let values = cpp::integers(values)?;
            let summary = format!("whose value is one of {{{}}}", rust::join(&values));
            let check = format!("attr.as_i64().is_some_and(|value| {values:?}.contains(&value))");
            let words = rust::join(&values).replace(", ", "Or").replace('-', "Minus");
            return Some(self.attr_check(&format!("IntIs{words}"), &summary, &check));
        }
        let (test, number) = code.split_at(code.rfind('=')? + 1);
        let number = cpp::integer(number)?;
        let named = |name| Type::plain(number).inside(name);
        Some(match test {
            "$.getInt()>=" => AttrRule::new(named("IntMinValue"), AttrForm::Range(number.into(), i128::MAX)),
            "$.getInt()<=" => AttrRule::new(named("IntMaxValue"), AttrForm::Range(i128::MIN, number.into())),
            "$.getInt()!=" => {
                let ranges = [(i128::MIN, i128::from(number) - 1), (i128::from(number) + 1, i128::MAX)];
                let ranges = ranges.map(|(min, max)| leak(AttrConstraintDef::new(AttrForm::Range(min, max))));
                AttrRule::new(named("IntNEQValue"), AttrForm::AnyOf(leak(ranges)))
            }
            "$.size()==" if number >= 0 => AttrRule::check(named("ArrayCount")),
            "$.size()>=" if number >= 0 => AttrRule::check(named("ArrayMinCount")),
            "$.size()<=" if number >= 0 => AttrRule::check(named("ArrayMaxCount")),
            _ => return None,
        })
    }
}
