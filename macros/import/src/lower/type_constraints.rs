//! Type constraints. What is not recognised counts as true, so a constraint may accept more than in ODS but never less.

use std::mem;

use opdef::constraints::{Scalar, TypeClass, TypeConstraintDef, TypeForm};
use opdef::parametric::ParametricRef;
use opdef::types::Signedness;

use super::module::Section;
use super::parametric::reference;
use super::{Lowering, excerpt, leak, standard};
use crate::rust::{self, Type};
use crate::source::cpp;
use crate::source::predicate::{Part, Predicate, take_part};
use crate::source::records::Record;

/// How many choices `AnyTypeOf` and `AnyAttrOf` take.
pub(super) const MAX_CHOICES: usize = 8;
/// How many constraints `AllOfType` takes.
const MAX_PARTS: usize = 4;

/// The standard constraints that test for a C++ class, and are not named after it.
const CLASSES: [(&str, &str); 8] = [
    ("BFloat16Type", "BF16"),
    ("FloatTF32Type", "TF32"),
    ("FloatType", "AnyFloat"),
    ("IndexType", "Index"),
    ("IntegerType", "AnyInteger"),
    ("TupleType", "AnyTuple"),
    ("Type", "AnyType"),
    ("ComplexType", "AnyComplex"),
];

/// The standard constraints that call a method of `Type`, and are not named after it.
const METHODS: [(&str, &[&str]); 10] = [
    ("Index", &["Index"]),
    ("IntOrFloat", &["AnyInteger", "AnyFloat"]),
    ("IntOrIndex", &["AnyInteger", "Index"]),
    ("IntOrIndexOrFloat", &["AnyInteger", "Index", "AnyFloat"]),
    ("Integer", &["AnyInteger"]),
    ("SignedInteger", &["AnySignedInteger"]),
    ("SignlessIntOrFloat", &["AnySignlessInteger", "AnyFloat"]),
    ("SignlessIntOrIndex", &["AnySignlessIntegerOrIndex"]),
    ("SignlessInteger", &["AnySignlessInteger"]),
    ("UnsignedInteger", &["AnyUnsignedInteger"]),
];

/// A type constraint, as source and as the macros will see it.
#[derive(Clone)]
pub(super) struct TypeRule {
    pub(super) rust: Type,
    pub(super) def: &'static TypeConstraintDef,
    /// Whether it may accept a dialect's type that has a shape only in C++.
    pub(super) hides_shape: bool,
}

impl TypeRule {
    pub(super) fn new(rust: Type, form: TypeForm) -> Self {
        Self { rust, def: leak(TypeConstraintDef::new(form)), hides_shape: false }
    }

    pub(super) fn standard(name: &str) -> Option<Self> {
        Some(Self { rust: Type::plain(name), def: standard::type_def(name)?, hides_shape: false })
    }

    pub(super) fn any() -> Self {
        Self::new(Type::plain("AnyType"), TypeForm::Class(TypeClass::ALL))
    }

    /// All instances of a dialect's type.
    pub(super) fn parametric(path: &str, own: ParametricRef, is_unit: bool) -> Self {
        let rule = Self::new(Type::plain(path), TypeForm::Parametric(own));
        if is_unit { rule.exact() } else { rule }
    }

    /// The same constraint, if it has one type. The checks never ask which.
    pub(super) fn exact(self) -> Self {
        let one_type = leak(TypeConstraintDef::new(TypeForm::Exact(&|| opdef::Type::NONE)));
        Self { def: leak(TypeConstraintDef::new(TypeForm::AllOf(leak([self.def, one_type])))), ..self }
    }

    pub(super) fn excludes(&self, class: TypeClass) -> bool {
        self.def.is_disjoint_from(&TypeConstraintDef::new(TypeForm::Class(class)))
    }

    pub(super) fn any_of(choices: Vec<Self>) -> Self {
        if choices.is_empty() || choices.iter().any(|choice| choice.def.accepts_everything()) {
            return Self { hides_shape: choices.iter().any(|choice| choice.hides_shape), ..Self::any() };
        }
        Self::combine(choices, "AnyTypeOf", MAX_CHOICES, TypeForm::AnyOf)
    }

    pub(super) fn all_of(mut parts: Vec<Self>) -> Self {
        let hides_shape = parts.iter().any(|part| part.hides_shape);
        parts.retain(|part| !part.def.accepts_everything());
        if parts.is_empty() {
            return Self { hides_shape, ..Self::any() };
        }
        Self::combine(parts, "AllOfType", MAX_PARTS, TypeForm::AllOf)
    }

    fn combine(given: Vec<Self>, name: &str, most: usize, form: Combinator) -> Self {
        let mut parts: Vec<Self> = Vec::new();
        for part in given {
            if parts.iter().all(|known| known.rust != part.rust) {
                parts.push(part);
            }
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let defs = parts.iter().map(|part| part.def).collect::<Vec<_>>().leak();
        let hides_shape = parts.iter().any(|part| part.hides_shape);
        let rust = nest(name, most, parts.into_iter().map(|part| part.rust).collect());
        Self { hides_shape, ..Self::new(rust, form(defs)) }
    }
}

type Combinator = fn(&'static [&'static TypeConstraintDef]) -> TypeForm;

/// `name<parts>`, nested where there are more parts than `name` takes.
pub(super) fn nest(name: &str, most: usize, mut parts: Vec<Type>) -> Type {
    while parts.len() > 1 {
        let group =
            |chunk: &[Type]| if let [only] = chunk { only.clone() } else { Type::generic(name, chunk.to_vec()) };
        parts = parts.chunks(most).map(group).collect();
    }
    parts.remove(0)
}

/// A struct that derives `TypeConstraint` or `AttrConstraint`.
pub(super) fn derived(derive: &str, name: &str, summary: &str, mut options: Vec<String>, base: &Type) -> String {
    let summary = summary.trim();
    if !summary.is_empty() {
        options.insert(0, rust::text_option("summary", summary));
    }
    let options = if options.is_empty() { String::new() } else { rust::attribute("", "constraint", &options) };
    format!("#[derive({derive})]\n{options}{}", rust::newtype(name, base))
}

impl<'a> Lowering<'a> {
    /// The constraint that a `TypeConstraint` record stands for.
    pub(super) fn type_rule(&mut self, record: Record<'a>) -> TypeRule {
        // `AnyShaped` has the dialect's own shaped types too.
        if let Some(rule) = TypeRule::standard(record.name).filter(|_| record.name != "AnyShaped") {
            return rule;
        }
        if let Some(rule) = self.module().type_rules.get(record.name) {
            return rule.clone();
        }
        let outer = mem::take(&mut self.unrecognized);
        let mut rule = self.type_predicate(Predicate::of(record), false);
        let unrecognized = mem::replace(&mut self.unrecognized, outer);

        let default = built_type(&cpp::normalize(record.text("builderCall"))).filter(|_| !rule.def.is_exact());
        let options: Vec<_> = default.iter().map(|ty| format!("default = {ty}")).collect();
        if default.is_some() {
            rule.def = leak(rule.def.with_default(&|| opdef::Type::NONE));
        }
        let is_simple = rule.rust.arguments.is_empty() && unrecognized.is_empty() && default.is_none();
        let define = |name: &str| derived("TypeConstraint", name, record.text("summary"), options.clone(), &rule.rust);
        let name = match (record.is_anonymous(), &default) {
            _ if is_simple => return rule,
            (true, None) => None,
            (true, Some(_)) => Some(self.module().helper(&buildable_name(&rule.rust), define)),
            (false, _) => Some(self.named_constraint(record, define)),
        };
        self.report_widening(record, name.as_deref(), "TypeConstraint", &unrecognized);
        if name.as_ref().is_some_and(|name| self.written().defines(name)) {
            rule.def = hand_written(rule.def, is_buildable(record));
        }
        rule.rust = name.map_or(rule.rust, Type::plain);
        if !record.is_anonymous() {
            self.module().type_rules.insert(record.name.into(), rule.clone());
        }
        rule
    }

    /// Adds the struct of a constraint that has a name in the `.td` file, and returns its Rust name.
    pub(super) fn named_constraint(&mut self, record: Record<'a>, define: impl Fn(&str) -> String) -> String {
        let module = self.module();
        let name = module.claim(&module.short_name(record.name));
        module.provide(Section::Helpers, &name, define(&name));
        name
    }

    /// Reports the C++ that was left out of a constraint, whose struct is called `name` if it has one.
    pub(super) fn report_widening(
        &mut self,
        record: Record<'a>,
        name: Option<&str>,
        derive: &str,
        left_out: &[String],
    ) {
        let Some(first) = left_out.first() else { return };
        let stand_in = format!("accepts more, as its condition {} is C++", excerpt(&first.replace('$', "$_self")));
        let option = if is_buildable(record) { ", with `exact`" } else { "" };
        match name {
            Some(name) if self.written().defines(name) => {}
            Some(name) => self.report(
                record,
                record.name,
                stand_in,
                format!("derive `{derive}` for a struct `{name}`{option}, and import again"),
            ),
            None => self.report(record, "a constraint", stand_in, "implement `Verify` for the ops that use it"),
        }
    }

    /// The constraint for a predicate. With `is_shaped`, the type is known to be a builtin shaped one.
    pub(super) fn type_predicate(&mut self, predicate: Predicate<'a>, is_shaped: bool) -> TypeRule {
        let mut conjuncts = predicate.conjuncts();
        let mut rules = Vec::new();
        rules.extend(self.container(&mut conjuncts, is_shaped));
        rules.extend(self.tuple(&mut conjuncts));
        rules.extend(self.pointer(&mut conjuncts));
        let is_shaped = is_shaped || rules.iter().any(TypeRule::is_builtin_shaped);
        for conjunct in conjuncts {
            rules.push(self.type_condition(conjunct, is_shaped));
        }
        let rule = TypeRule::all_of(rules);
        TypeRule { hides_shape: rule.hides_shape && !rule.excludes(TypeClass::PARAMETRIC), ..rule }
    }

    fn type_condition(&mut self, condition: Predicate<'a>, is_shaped: bool) -> TypeRule {
        let unrecognized = match condition {
            Predicate::Any(choices) => {
                return TypeRule::any_of(choices.into_iter().map(|it| self.type_predicate(it, is_shaped)).collect());
            }
            Predicate::Named(owners, predicate) => {
                let standard = owners.iter().find(|owner| TypeRule::standard(owner.name).is_some());
                return match standard.or(owners.iter().find(|owner| owner.is("TypeConstraint"))) {
                    Some(&owner) => self.type_rule(owner),
                    None => self.type_predicate(Predicate::read(predicate), is_shaped),
                };
            }
            Predicate::Is(class) if let Some(rule) = self.type_class(&class) => return rule,
            Predicate::Test(code) if let Some(rule) = scalar_test(&code) => return rule,
            Predicate::Is(class) => format!("isa<{class}>($)"),
            Predicate::Test(code) | Predicate::Unknown(code) => code,
            Predicate::All(_) | Predicate::Of(..) => "$.getElementType()".into(),
        };
        self.unrecognized.push(unrecognized);
        TypeRule { hides_shape: true, ..TypeRule::any() }
    }

    /// The constraint that accepts the instances of a C++ class.
    pub(super) fn type_class(&mut self, class: &str) -> Option<TypeRule> {
        if let Some(definition) = self.definition_of(class).filter(|it| it.is_type) {
            let path = self.path(definition.module, &definition.name);
            let rule = TypeRule::parametric(&path, definition.reference, definition.is_unit);
            return Some(TypeRule { hides_shape: definition.is_shaped, ..rule });
        }
        if let Some(item) = standard::find(standard::DIALECT_TYPES, class) {
            self.module().standard_dependencies.insert(item.dialect);
            return Some(TypeRule::parametric(item.path, reference(item.path, None), item.is_unit));
        }
        scalar_class(class)
    }

    fn tuple(&mut self, conjuncts: &mut Vec<Predicate<'a>>) -> Option<TypeRule> {
        let position = conjuncts.iter().position(|it| matches!(it, Predicate::Is(class) if class == "TupleType"))?;
        let (name, part) = conjuncts.iter().find_map(|conjunct| match conjunct {
            Predicate::Of(Part::Members, _) => Some(("TupleOf", Part::Members)),
            Predicate::Of(Part::Leaves, _) => Some(("NestedTupleOf", Part::Leaves)),
            _ => None,
        })?;
        conjuncts.remove(position);
        let member = self.type_predicate(take_part(conjuncts, part), false);
        Some(TypeRule::new(member.rust.inside(name), TypeForm::Class(TypeClass::TUPLE)))
    }

    /// An LLVM pointer into one address space.
    fn pointer(&mut self, conjuncts: &mut Vec<Predicate<'a>>) -> Option<TypeRule> {
        const CLASS: &str = "LLVM::LLVMPointerType";
        let space_of = |conjunct: &Predicate<'_>| match conjunct {
            Predicate::Test(code) => code.strip_prefix("$.getAddressSpace()==")?.parse::<u32>().ok(),
            _ => None,
        };
        let space = conjuncts.iter().find_map(space_of)?;
        conjuncts.remove(conjuncts.iter().position(|it| matches!(it, Predicate::Is(class) if class == CLASS))?);
        conjuncts.retain(|conjunct| space_of(conjunct).is_none());
        let base = self.type_class(CLASS)?;
        let summary = format!("LLVM pointer in address space {space}");
        let exact = format!("exact = {} {{ address_space: {space} }}", standard::POINTER);
        let define = |name: &str| derived("TypeConstraint", name, &summary, vec![exact.clone()], &base.rust);
        let name = self.module().helper(&format!("PointerInSpace{space}"), define);
        Some(TypeRule { rust: Type::plain(name), ..base.exact() })
    }
}

fn is_buildable(constraint: Record<'_>) -> bool {
    !constraint.text("builderCall").is_empty()
}

/// What the checks may assume of a constraint that was written by hand in place of `generated`.
fn hand_written(generated: &TypeConstraintDef, is_buildable: bool) -> &'static TypeConstraintDef {
    let unknown = TypeConstraintDef::new(TypeForm::Predicate(&|_| true));
    let def = if generated.accepts_everything() { unknown } else { *generated };
    leak(if is_buildable { def.with_default(&|| opdef::Type::NONE) } else { def })
}

fn scalar_class(class: &str) -> Option<TypeRule> {
    if let Some(format) = cpp::between(class, "Float", "Type").filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    {
        return TypeRule::standard(&format!("F{format}"));
    }
    match class {
        "FunctionType" | "NoneType" => TypeRule::standard(class),
        _ => TypeRule::standard(standard::find(&CLASSES, class)?),
    }
}

/// The constraint for a call such as `$.isF32()` or `$.isSignlessInteger(8)`.
fn scalar_test(code: &str) -> Option<TypeRule> {
    let (method, width) = cpp::between(code, "$.is", ")")?.split_once('(')?;
    if width.is_empty() {
        let Some(names) = standard::find(&METHODS, method) else {
            return TypeRule::standard(method).filter(|rule| rule.def.is_exact());
        };
        return names.iter().map(|name| TypeRule::standard(name)).collect::<Option<_>>().map(TypeRule::any_of);
    }
    let width: u32 = width.parse().ok()?;
    let of = |signedness| leak(TypeConstraintDef::new(TypeForm::Scalar(Scalar::Integer(width, signedness))));
    let (family, choices) = match method {
        "SignlessInteger" => ("I", vec![of(Signedness::Signless)]),
        "SignedInteger" => ("SI", vec![of(Signedness::Signed)]),
        "UnsignedInteger" => ("UI", vec![of(Signedness::Unsigned)]),
        "Integer" => ("AnyI", [Signedness::Signless, Signedness::Signed, Signedness::Unsigned].map(of).into()),
        _ => return None,
    };
    let unnamed = || TypeRule::new(Type::plain(width).inside(family), TypeForm::AnyOf(choices.leak()));
    Some(TypeRule::standard(&format!("{family}{width}")).unwrap_or_else(unnamed))
}

/// A Rust expression for the type that a normalized `builderCall` makes.
fn built_type(call: &str) -> Option<String> {
    if let Some(arguments) = cpp::between(call.trim_end_matches(';'), "VectorType::get({", ")") {
        let (shape, element) = arguments.split_once("},")?;
        let shape = cpp::integers(shape)?;
        return Some(format!("opdef::types::VectorType::new(&{shape:?}, {})", built_type(element)?));
    }
    if let Some(space) = cpp::between(call, "$_builder.getType<LLVM::LLVMPointerType>(", ")") {
        return Some(format!("{} {{ address_space: {} }}", standard::POINTER, space.parse::<u32>().ok()?));
    }
    let getter = call.strip_prefix("$_builder.get")?;
    let scalar = if let Some(width) = cpp::between(getter, "IntegerType(", ")") {
        scalar_test(&format!("$.isSignlessInteger({width})"))?
    } else if let Some(class) = cpp::between(getter, "Type<", ">()") {
        scalar_class(class)?
    } else {
        TypeRule::standard(getter.strip_suffix("Type()")?)?
    };
    let ty = scalar.def.exact()?;
    match (ty.int_width(), ty.float_kind()) {
        (Some(width), _) if ty.is_signless_integer() => Some(format!("Type::integer({width})")),
        (_, Some(kind)) => Some(format!("Type::float(opdef::num::FloatKind::{kind:?})")),
        _ => ty.is_index().then(|| "Type::INDEX".into()),
    }
}

/// A name such as `Buildable4F32`, from the arguments of a constraint.
fn buildable_name(constraint: &Type) -> String {
    fn leaves(ty: &Type) -> String {
        if ty.arguments.is_empty() {
            cpp::unqualified(&ty.name).replace('-', "")
        } else {
            ty.arguments.iter().map(leaves).collect()
        }
    }
    format!("Buildable{}", leaves(constraint))
}
