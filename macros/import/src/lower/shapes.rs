//! Constraints on vectors, tensors, memrefs and complex types.

use opdef::constraints::{TypeClass, TypeConstraintDef, TypeForm};

use super::type_constraints::{TypeRule, derived};
use super::{Lowering, leak, standard};
use crate::rust::{self, Type};
use crate::source::predicate::{Part, Predicate, take_part};
use crate::source::{catalog, cpp};

/// How many numbers `OfRanks` and `OfLengths` take.
const MAX_NUMBERS: usize = 4;

/// The constraint for each C++ class and the kinds of type in it. A class comes after those that it derives from.
const CONTAINERS: [(&str, &str, TypeClass); 12] = [
    ("ShapedType", "ShapedOf", TypeClass::SHAPED),
    ("ValueSemantics", "ValueSemanticsContainerOf", TypeClass::VECTOR.or(TypeClass::TENSOR)),
    ("TensorType", "TensorOf", TypeClass::TENSOR),
    ("RankedTensorType", "RankedTensorOf", TypeClass::RANKED_TENSOR),
    ("UnrankedTensorType", "UnrankedTensorOf", TypeClass::UNRANKED_TENSOR),
    ("BaseMemRefType", "RankedOrUnrankedMemRefOf", TypeClass::MEMREF),
    ("MemRefType", "MemRefOf", TypeClass::RANKED_MEMREF),
    ("UnrankedMemRefType", "UnrankedMemRefOf", TypeClass::UNRANKED_MEMREF),
    ("VectorType", "VectorOfAnyRankOf", TypeClass::VECTOR),
    ("FixedVectorType", "FixedVectorOfAnyRank", TypeClass::VECTOR),
    ("ScalableVectorType", "ScalableVectorOfAnyRank", TypeClass::VECTOR),
    ("ComplexType", "Complex", TypeClass::COMPLEX),
];

/// A container, a condition, and the constraint that means both.
const NARROWED: [(&str, Condition, &str); 8] = [
    ("TensorOf", Condition::Ranked, "RankedTensorOf"),
    ("RankedTensorOf", Condition::MinRank(1), "Non0RankedTensorOf"),
    ("RankedTensorOf", Condition::Static, "StaticShapeTensorOf"),
    ("MemRefOf", Condition::MinRank(1), "Non0RankedMemRefOf"),
    ("MemRefOf", Condition::Static, "StaticShapeMemRefOf"),
    ("MemRefOf", Condition::Strided, "StridedMemRefOf"),
    ("VectorOfAnyRankOf", Condition::MinRank(1), "VectorOfNonZeroRankOf"),
    ("FixedVectorOfAnyRank", Condition::MinRank(1), "FixedVectorOfNonZeroRankOf"),
];

/// A condition on the shape of a type.
#[derive(Clone, PartialEq)]
enum Condition {
    Ranked,
    Static,
    Strided,
    AllScalable,
    MinRank(u32),
    MinLength(u32),
    MaxLength(u32),
    Ranks(Vec<u32>),
    Lengths(Vec<u32>),
    Shape(Vec<i64>),
}

impl Condition {
    fn of(predicate: &Predicate<'_>) -> Option<Self> {
        match predicate {
            Predicate::Test(code) => Self::of_test(code),
            Predicate::Any(choices) => choices.iter().map(Self::of).reduce(|a, b| match (a?, b?) {
                (Self::Ranks(a), Self::Ranks(b)) => Some(Self::Ranks([a, b].concat())),
                (Self::Lengths(a), Self::Lengths(b)) => Some(Self::Lengths([a, b].concat())),
                _ => None,
            })?,
            _ => None,
        }
    }

    fn of_test(code: &str) -> Option<Self> {
        let (method, rest) = code.strip_prefix("$.")?.split_once("()")?;
        if let ("getShape", Some(sizes)) = (method, cpp::between(rest, "==ArrayRef<int64_t>({", "})")) {
            return cpp::integers(sizes).map(Self::Shape);
        }
        let (relation, number) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        Some(match (method, relation, number.parse::<u32>().ok()) {
            ("hasRank", "", None) => Self::Ranked,
            ("hasStaticShape", "", None) => Self::Static,
            ("isStrided", "", None) => Self::Strided,
            ("allDimsScalable", "", None) => Self::AllScalable,
            ("getRank", "==", Some(rank)) => Self::Ranks(vec![rank]),
            ("getRank", ">=", Some(rank)) => Self::MinRank(rank),
            ("getRank", ">", Some(rank)) => Self::MinRank(rank.checked_add(1)?),
            ("getNumElements", "==", Some(length)) => Self::Lengths(vec![length]),
            ("getNumElements", ">=", Some(length)) => Self::MinLength(length),
            ("getNumElements", "<=", Some(length)) => Self::MaxLength(length),
            _ => return None,
        })
    }

    /// The name, the summary and the check of a constraint on shaped types that means this.
    fn as_constraint(&self) -> (String, String, String) {
        let one_of = |numbers: &[u32]| rust::join(numbers).replace(", ", " | ");
        let (summary, check) = match self {
            Self::Ranked | Self::MinRank(0) => ("ranked".into(), "ty.rank().is_some()".into()),
            Self::Static => ("statically shaped".into(), "ty.has_static_shape()".into()),
            Self::Strided => ("strided".into(), "AnyStridedMemRef::DEF.accepts(ty.into())".into()),
            Self::AllScalable => (
                "scalable in all dimensions".into(),
                "Type::from(ty).cast().is_some_and(|it: opdef::types::VectorType| !it.scalable().contains(&false))"
                    .into(),
            ),
            Self::MinRank(rank) => (format!("of rank at least {rank}"), format!("ty.rank() >= Some({rank})")),
            Self::MinLength(length) => {
                (format!("of length at least {length}"), format!("ty.num_elements() >= Some({length})"))
            }
            Self::MaxLength(length) => {
                (format!("of length at most {length}"), format!("ty.num_elements() <= Some({length})"))
            }
            Self::Ranks(ranks) => (
                format!("of rank {}", rust::join(ranks).replace(", ", " or ")),
                format!("matches!(ty.rank(), Some({}))", one_of(ranks)),
            ),
            Self::Lengths(lengths) => (
                format!("of length {}", rust::join(lengths).replace(", ", " or ")),
                format!("matches!(ty.num_elements(), Some({}))", one_of(lengths)),
            ),
            Self::Shape(sizes) => (
                format!("of shape {}", rust::join(sizes).replace(", ", "x")),
                format!("matches!(ty.ranked_shape(), Some({sizes:?}))"),
            ),
        };
        (rust::names::camel(&summary), summary, format!("check = |ty| {check}"))
    }
}

fn container_of(predicate: &Predicate<'_>) -> Option<usize> {
    let class = match predicate {
        Predicate::Is(class) => class,
        Predicate::Test(code) => cpp::between(code, "$.hasTrait<", ">()")?,
        _ => return None,
    };
    CONTAINERS.iter().position(|&(own, ..)| own == class)
}

impl TypeRule {
    pub(super) fn is_builtin_shaped(&self) -> bool {
        self.excludes(TypeClass::PARAMETRIC) && !self.excludes(TypeClass::SHAPED)
    }
}

impl<'a> Lowering<'a> {
    /// Takes the conditions on a container out of `conjuncts`, and returns the constraint that means them.
    pub(super) fn container(&mut self, conjuncts: &mut Vec<Predicate<'a>>, is_shaped: bool) -> Option<TypeRule> {
        const COMPATIBLE_VECTOR: &str = "LLVM::isCompatibleVectorType($)";
        if conjuncts.iter().any(|it| matches!(it, Predicate::Test(code) if code == COMPATIBLE_VECTOR)) {
            conjuncts.push(Predicate::Is("VectorType".into()));
        }
        let is_choice_of_containers = |it: &Predicate<'_>| matches!(it, Predicate::Any(choices) if choices.iter().all(|choice| container_of(choice).is_some()));
        let is_about_shape =
            |it: &Predicate<'_>| matches!(it, Predicate::Of(Part::Element, _)) || Condition::of(it).is_some();
        let row = conjuncts.iter().filter_map(container_of).max();
        // The same methods on a dialect's type say nothing about a builtin one.
        let is_shaped = is_shaped || conjuncts.iter().any(is_choice_of_containers);
        if row.is_none() && !(is_shaped && conjuncts.iter().any(is_about_shape)) {
            return None;
        }
        let (_, mut name, class) = CONTAINERS[row.unwrap_or(0)];
        let element = self.type_predicate(take_part(conjuncts, Part::Element), false);
        let mut conditions: Vec<_> = conjuncts.iter().filter_map(Condition::of).collect();
        conjuncts.retain(|it| container_of(it).is_none() && Condition::of(it).is_none());

        if conditions.iter().any(|it| matches!(it, Condition::Ranks(ranks) if !ranks.contains(&0))) {
            conditions.retain(|it| *it != Condition::MinRank(1));
        }
        for (wide, condition, narrow) in NARROWED {
            if name == wide && conditions.contains(&condition) {
                conditions.retain(|it| *it != condition);
                name = narrow;
            }
        }
        let rule = self.with_conditions(bare_container(name, class, element), conditions);
        let is_open = row.is_some_and(|row| matches!(CONTAINERS[row].0, "ShapedType" | "ValueSemantics"));
        Some(if is_open { self.with_shaped_definitions(rule) } else { rule })
    }

    fn with_conditions(&mut self, mut rule: TypeRule, mut conditions: Vec<Condition>) -> TypeRule {
        let may_be_unranked = !rule.excludes(TypeClass::UNRANKED_TENSOR.or(TypeClass::UNRANKED_MEMREF));
        let is_rank_known = conditions.iter().any(|it| matches!(it, Condition::Ranks(_) | Condition::MinRank(_)));
        if !may_be_unranked || is_rank_known {
            conditions.retain(|it| *it != Condition::Ranked);
        }
        let mut checks = Vec::new();
        for (position, condition) in conditions.iter().enumerate() {
            let (wrapper, numbers) = match condition {
                _ if conditions[..position].contains(condition) => continue,
                Condition::Ranks(ranks) if ranks.len() <= MAX_NUMBERS => ("OfRanks", ranks),
                Condition::Lengths(lengths) if lengths.len() <= MAX_NUMBERS => ("OfLengths", lengths),
                _ => {
                    let (wanted, summary, check) = condition.as_constraint();
                    let base = Type::plain("AnyShaped");
                    let define = |name: &str| derived("TypeConstraint", name, &summary, vec![check.clone()], &base);
                    let name = self.module().helper(&wanted, define);
                    checks.push(TypeRule::new(Type::plain(name), TypeForm::Class(TypeClass::SHAPED)));
                    continue;
                }
            };
            let (name, mut arguments) = match (wrapper, rule.rust.name.as_str()) {
                ("OfRanks", "RankedTensorOf") => ("TensorRankOf", rule.rust.arguments),
                ("OfRanks", "MemRefOf") => ("MemRefRankOf", rule.rust.arguments),
                _ => (wrapper, vec![rule.rust]),
            };
            arguments.extend(numbers.iter().map(Type::plain));
            rule.rust = Type::generic(name, arguments);
        }
        TypeRule::all_of([rule].into_iter().chain(checks).collect())
    }

    /// `rule`, or one of the dialect's own types that C++ takes for shaped.
    fn with_shaped_definitions(&mut self, rule: TypeRule) -> TypeRule {
        let mut choices = vec![rule];
        for &definition in self.dialect().definitions.iter().filter(|it| super::parametric::is_shaped(**it)) {
            choices.extend(self.type_class(&catalog::class(definition)));
        }
        TypeRule::any_of(choices)
    }
}

fn bare_container(name: &str, class: TypeClass, element: TypeRule) -> TypeRule {
    let parts = [TypeForm::Class(class), TypeForm::Elements(element.def)].map(|it| leak(TypeConstraintDef::new(it)));
    let of_any_type = format!("Any{}", name.strip_suffix("Of").unwrap_or(name));
    let rust = match standard::type_def(&of_any_type) {
        Some(_) if element.def.accepts_everything() => Type::plain(of_any_type),
        _ => element.rust.inside(name),
    };
    let rule = TypeRule::new(rust, TypeForm::AllOf(leak(parts)));
    if name == "Complex" && element.def.is_exact() { rule.exact() } else { rule }
}
