//! Types and attributes to choose from.

use opdef::attributes::AttrKind;
use opdef::parametric::{ParamDef, ParametricDef, Presence};
use opdef::prelude::*;
use opdef::syntax::Parser;

const TYPES: &str = "
    i32, i1, i8, i16, i64, i100, si32, ui8, index, f16, bf16, f32, f64, f8E8M0FNU, none, complex<f32>, tuple<i1, f32>,
    () -> (), (i32) -> i1, (f32, () -> i8) -> (() -> i8), (index) -> (i1, i1), !other.type<1>,
    vector<4xi32>, vector<2x[4]xf32>, vector<4xi1>, vector<4xindex>, vector<4xf32>,
    tensor<f32>, tensor<4xi32>, tensor<?x2xf32>, tensor<2xindex>, tensor<4xi1>, tensor<*xf32>,
    memref<f32>, memref<4xi32>, memref<?xf32>, memref<2xindex>, memref<4x?xf32, strided<[?, 1]>, 2>, memref<*xf32>,
    memref<4xf32, affine_map<(d0) -> (d0 * 2)>>, memref<?xi8>, vector<4x!llvm.ptr>";

const ATTRIBUTES: &str = r#"
    unit, true, false, 0, 1, 8, -3, 0 : i32, 1 : i32, 4 : i32, -7 : i32, 2 : i16, 0 : i16, -1 : i8, 3 : i8, 5 : index,
    200 : ui8, 9 : ui16, 6 : ui32, 7 : ui64, -2 : si32, -4 : si64, 1.5 : f32, -0.0 : f64, 0x7FC00000 : f32,
    "", "name", "two words", "private", "a.b", "quote \" and \0A", @f, @"odd name", @outer::@inner,
    "DW_TAG_member", "DW_LANG_C", "DW_ATE_signed", "DW_CC_normal", "DW_OP_deref",
    [], [1, 2], [1 : i32], ["a", "b"], [{}, {x.y}], [@f, @g], [i32, f32], {}, {x.y = 1, z},
    array<i32>, array<i32: 1, 2>, array<i64>, array<i64: 0, -1>, array<i64: 4>, array<i1: true>, array<i8: 3>,
    dense<[1, 2]> : vector<2xi32>, dense<0.5> : tensor<4xf32>, dense<[3]> : vector<1xi32>, dense<1> : tensor<2xindex>,
    affine_map<() -> (1)>, affine_map<(d0)[s0] -> (d0 + s0)>, affine_set<(d0) : (d0 >= 0)>,
    strided<[1], offset: ?>, #other.attr<1>, distinct[0]<>"#;

/// A list of random numbers that decides an instance. Smaller numbers make simpler instances.
pub(super) struct Choices(std::vec::IntoIter<u16>);

impl Choices {
    pub(super) fn new(tape: Vec<u16>) -> Self {
        Self(tape.into_iter())
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (usize::from(self.0.next().unwrap_or(0)) * bound) >> u16::BITS
    }

    pub(super) fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    pub(super) fn among<T: Copy>(&mut self, candidates: &[T]) -> Option<T> {
        candidates.get(self.below(candidates.len())).copied()
    }
}

pub(super) struct Samples {
    types: Vec<Type>,
    attrs: Vec<Attribute>,
}

impl Samples {
    /// Builtin samples, and instances of each type and attribute in `context`.
    pub(super) fn new(context: &Context) -> Self {
        let parser = |text: &'static str| Parser::new(context, text.as_bytes(), "samples".into());
        let types = parser(TYPES).types().unwrap();
        let mut attrs = parser(ATTRIBUTES).collect(Delimiter::None, Parser::attribute).unwrap();
        attrs.extend(types.iter().map(|&ty| Attribute::from(ty)));
        let mut samples = Self { types, attrs };
        // The second round finds those whose parameters are made in the first.
        for dialect in [(); 2].iter().flat_map(|()| context.dialects()).flat_map(|name| context.dialect_defs(name)) {
            for &def in dialect.types {
                for ty in samples.instances(def).iter().map(|params| Type::parametric(def, params)) {
                    samples.types.push(ty);
                    samples.attrs.push(ty.into());
                }
            }
            for &def in dialect.attrs {
                let instances = samples.instances(def);
                samples.attrs.extend(instances.iter().map(|params| Attribute::parametric(def, params)));
            }
        }
        samples
    }

    /// A few lists of parameters that verify, from all over the candidates.
    fn instances(&self, def: &ParametricDef) -> Vec<Vec<Attribute>> {
        let candidates = self.parameters(def);
        let tapes = (0..=u16::MAX).step_by(101).map(|start| (1..32).map(|n| start.wrapping_mul(n * 40 + 1)).collect());
        let mut found = Vec::new();
        for params in tapes.filter_map(|tape| instance(def, &candidates, &mut Choices::new(tape))) {
            if found.len() < 6 && !found.contains(&params) {
                found.push(params);
            }
        }
        found
    }

    /// The candidates for each parameter.
    pub(super) fn parameters(&self, def: &ParametricDef) -> Vec<Vec<Attribute>> {
        let candidates = |param: &ParamDef| {
            let mut attrs = self.attrs(param.constraint);
            // Only a verifier says that an id must be distinct, and chance would rarely find one.
            let is_distinct = |attr: &Attribute| matches!(attr.kind(), AttrKind::Distinct { .. });
            if param.name == "id" && attrs.iter().any(is_distinct) {
                attrs.retain(is_distinct);
            }
            attrs
        };
        def.params.iter().map(candidates).collect()
    }

    pub(super) fn types(&self, constraint: &TypeConstraintDef) -> Vec<Type> {
        self.types.iter().copied().chain(constraint.exact()).filter(|&ty| constraint.accepts(ty)).collect()
    }

    pub(super) fn attrs(&self, constraint: &AttrConstraintDef) -> Vec<Attribute> {
        let all = self.attrs.iter().copied().chain(self.made_for(constraint));
        all.filter(|&attr| constraint.accepts(attr)).collect()
    }

    /// Attributes that no fixed list could hold.
    fn made_for(&self, constraint: &AttrConstraintDef) -> Vec<Attribute> {
        match constraint.form() {
            AttrForm::Enum(def) => {
                let unions = def.cases.iter().flat_map(|a| def.cases.iter().map(|b| a.value | b.value));
                unions.map(|value| def.to_attr(value)).collect()
            }
            AttrForm::Strings(strings) => strings.iter().map(|&text| Attribute::string(text)).collect(),
            AttrForm::Elements(element) => {
                let elements = self.attrs(element);
                elements.chunks(1).chain(elements.chunks(3)).map(Attribute::array).collect()
            }
            AttrForm::AnyOf(parts) | AttrForm::AllOf(parts) => parts.iter().flat_map(|it| self.made_for(it)).collect(),
            _ => Vec::new(),
        }
    }
}

/// The parameters of a type or attribute, if those chosen verify.
pub(super) fn instance(
    def: &ParametricDef,
    candidates: &[Vec<Attribute>],
    choices: &mut Choices,
) -> Option<Vec<Attribute>> {
    let params = def.params.iter().zip(candidates).map(|(param, candidates)| {
        let (is_given, value) = (choices.flip(), choices.among(candidates));
        match param.presence {
            Presence::Optional => Some(Attribute::array(value.filter(|_| is_given).as_slice())),
            Presence::Default(make) if !is_given => Some(make()),
            _ => value,
        }
    });
    params.collect::<Option<Vec<_>>>().filter(|params| (def.verify)(params).is_ok() && !is_named_struct(def, params))
}

/// A text may give such a name only one body, and may refer to it only inside that body.
fn is_named_struct(def: &ParametricDef, params: &[Attribute]) -> bool {
    (def.dialect, def.mnemonic) == ("llvm", "struct") && params[1] != Attribute::array(&[])
}
