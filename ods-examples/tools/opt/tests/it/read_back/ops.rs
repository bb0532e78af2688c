//! Ops that meet what their definitions declare. They need not pass their own verifiers.

use opdef::definition::{Arity, Constraint, FieldDef, Kind, Relation};
use opdef::prelude::*;

use super::samples::{Choices, Samples};

/// The op goes to the start of the first block, whose arguments are its operands.
const HOST: &str = r#"
    "test.host"() ({
      "test.end"()[^other] : () -> ()
    ^other:
      "test.end"() : () -> ()
    }) : () -> ()"#;

pub(super) fn has_directive(name: OpName) -> bool {
    name.format().is_none_or(|format| format.contains("custom<"))
}

pub(super) struct OpGenerator {
    name: OpName,
    /// For each field, the samples that meet its constraint.
    types: Vec<Vec<Type>>,
    attrs: Vec<Vec<Attribute>>,
}

/// What has been chosen for one field.
#[derive(Default)]
struct Filling {
    count: usize,
    types: Vec<Type>,
    attr: Option<Attribute>,
}

impl OpGenerator {
    pub(super) fn new(name: OpName, samples: &Samples) -> Self {
        let candidates = name.fields().iter().map(|field| match field.constraint {
            Constraint::Type(constraint) => (samples.types(constraint), Vec::new()),
            Constraint::Attr(constraint) => (Vec::new(), samples.attrs(constraint)),
            _ => (Vec::new(), Vec::new()),
        });
        let (types, attrs) = candidates.unzip();
        Self { name, types, attrs }
    }

    /// A module around one op, unless the choices contradict the definition.
    pub(super) fn generate(&self, ir: &mut Ir, choices: &mut Choices) -> Option<Op> {
        let mut fillings = self.choose(choices)?;
        self.relate(&mut fillings)?;
        self.segment(&mut fillings, choices);
        let module = ir.parse(HOST, "host.mlir").unwrap();
        let host = module.children(ir).next()?.regions(ir)[0];
        let op = self.create(ir, host, &fillings, choices)?;

        let fits = |(index, field): (usize, &FieldDef)| match field.constraint {
            Constraint::Type(constraint) => op.field_types(ir, index).all(|ty| constraint.accepts(ty)),
            _ => true,
        };
        // Inference that fails leaves `none`, or no result at all.
        let is_doubtful = self.name.infers_result_types()
            && self.of_kind(Kind::Result, &fillings).next().is_some()
            && op.result_types(ir).all(|ty| ty == Type::NONE);
        let must_verify = is_doubtful || has_directive(self.name);
        let is_fit = self.name.fields().iter().enumerate().all(fits);
        (is_fit && (!must_verify || op.verify_shallow(ir).is_ok())).then_some(module)
    }

    fn choose(&self, choices: &mut Choices) -> Option<Vec<Filling>> {
        let is_uniform =
            self.name.has_trait::<SameVariadicOperandSize>() || self.name.has_trait::<SameVariadicResultSize>();
        let uniform = choices.below(2);
        let fill = |(index, field): (usize, &FieldDef)| {
            let count = match field.arity {
                Arity::Single => 1,
                _ if is_uniform && matches!(field.kind, Kind::Operand | Kind::Result) => uniform,
                Arity::Optional => choices.below(2),
                Arity::Variadic | Arity::Nested => choices.below(4),
            };
            let mut filling = Filling { count, ..Filling::default() };
            match field.kind {
                Kind::Operand | Kind::Result => {
                    filling.types = (0..count).map(|_| choices.among(&self.types[index])).collect::<Option<_>>()?;
                }
                Kind::Attr if count > 0 => {
                    let attr = choices.among(&self.attrs[index])?;
                    filling.types.extend(attr.ty());
                    filling.attr = Some(attr).filter(|&attr| Some(attr) != field.default_value());
                }
                _ => {}
            }
            Some(filling)
        };
        self.name.fields().iter().enumerate().map(fill).collect()
    }

    /// Changes types until every relation holds.
    fn relate(&self, fillings: &mut [Filling]) -> Option<()> {
        let fields = self.name.fields();
        let of = |kinds: &[Kind]| (0..fields.len()).filter(|&index| kinds.contains(&fields[index].kind)).collect();
        for _ in 0..4 {
            let before: Vec<_> = fillings.iter().map(|filling| filling.types.clone()).collect();
            for def in self.name.traits() {
                let named: Vec<usize> = def.args().filter_map(|arg| arg.field()).collect();
                let source = named.first().and_then(|&from| fillings[from].types.first().copied());
                match (def.relation(), source) {
                    (Some(Relation::SameOperandTypes), _) => self.equate(fillings, of(&[Kind::Operand])),
                    (Some(Relation::SameOperandAndResultTypes), _) => {
                        self.equate(fillings, of(&[Kind::Operand, Kind::Result]));
                    }
                    (Some(Relation::SameTypes), _) => self.equate(fillings, named),
                    (Some(Relation::Maps(map)), Some(source)) => fillings[named[1]].types.fill(map(source)?),
                    (Some(Relation::MapsToList(map)), Some(source)) => {
                        let types = map(source).filter(|types| types.len() < 16)?;
                        fillings[named[1]] = Filling { count: types.len(), types, attr: None };
                    }
                    // The type of a field cannot follow from one that is absent.
                    (Some(Relation::Maps(_)), None) if fillings[named[1]].count > 0 => return None,
                    _ => {}
                }
            }
            if fillings.iter().map(|filling| &filling.types).eq(&before) {
                let is_kept =
                    |filling: &Filling| filling.attr.is_none_or(|attr| attr.ty() == filling.types.first().copied());
                return fillings.iter().all(is_kept).then_some(());
            }
        }
        None
    }

    /// Gives the fields the type of an attribute among them, or else a type that suits them all.
    fn equate(&self, fillings: &mut [Filling], mut fields: Vec<usize>) {
        fields.sort_by_key(|&field| fillings[field].attr.is_none());
        let suits =
            |ty: &Type| fields.iter().all(|&field| self.types[field].is_empty() || self.types[field].contains(ty));
        let chosen = fields.iter().flat_map(|&field| &fillings[field].types).copied();
        if let Some(ty) = chosen.clone().find(suits).or_else(|| chosen.clone().next()) {
            fields.iter().for_each(|&field| fillings[field].types.fill(ty));
        }
    }

    /// Splits each variadic of variadics into lists.
    fn segment(&self, fillings: &mut [Filling], choices: &mut Choices) {
        for (index, field) in self.name.fields().iter().enumerate() {
            let Some(holder) = field.segments else { continue };
            let (mut sizes, mut rest) = (Vec::new(), fillings[index].count);
            while rest > 0 || choices.flip() {
                let size = rest - choices.below(rest + 1);
                sizes.push(i32::try_from(size).unwrap());
                rest -= size;
            }
            fillings[holder].attr = Some(Attribute::dense_i32_array(&sizes));
        }
    }

    fn of_kind<'a>(&self, kind: Kind, fillings: &'a [Filling]) -> impl Iterator<Item = &'a Filling> + use<'a> {
        self.name.fields().iter().zip(fillings).filter(move |(field, _)| field.kind == kind).map(|(_, filling)| filling)
    }

    fn create(&self, ir: &mut Ir, host: Region, fillings: &[Filling], choices: &mut Choices) -> Option<Op> {
        let (entry, other) = (host.entry(ir)?, host.last_block(ir)?);
        let counts = |kind| self.of_kind(kind, fillings).map(|filling| filling.count);
        let types = |kind| self.of_kind(kind, fillings).flat_map(|filling| filling.types.clone());
        let mut state = OpState::new(self.name, Location::UNKNOWN);
        state.add_operands(types(Kind::Operand).map(|ty| ir.add_argument(entry, ty, Location::UNKNOWN)));
        state.add_successors(vec![other; counts(Kind::Successor).sum()]).add_empty_regions(counts(Kind::Region).sum());
        if self.name.infers_result_types() {
            state.infer_result_types();
        } else {
            state.add_result_types(types(Kind::Result));
        }
        for (field, filling) in self.name.fields().iter().zip(fillings) {
            filling.attr.into_iter().for_each(|attr| _ = state.set_attr(field.name, attr));
        }
        for (kind, name) in [(Kind::Operand, "operandSegmentSizes"), (Kind::Result, "resultSegmentSizes")] {
            if self.name.property_index(name).is_some() {
                let sizes: Vec<i32> = counts(kind).map(|count| count.try_into().unwrap()).collect();
                state.set_attr(name, Attribute::dense_i32_array(&sizes));
            }
        }
        if choices.flip() {
            state.set_attr("test.note", if choices.flip() { Attribute::index(1) } else { Attribute::unit() });
        }
        let op = ir.create_op(InsertPoint::Before(entry.first_op(ir)?), state);
        for region in op.regions(ir).to_vec() {
            self.fill(ir, region, choices);
        }
        Some(op)
    }

    fn fill(&self, ir: &mut Ir, region: Region, choices: &mut Choices) {
        let needs_block = self.name.has_trait::<SingleBlock>();
        if !needs_block && !choices.flip() {
            return;
        }
        let block = ir.append_block(region, choices.flip().then_some(Type::I32));
        if !needs_block || choices.flip() {
            let inner = ir.context().op_name("test.inner");
            ir.create_op(InsertPoint::End(block), OpState::new(inner, Location::UNKNOWN));
        }
        ensure_terminator(ir, self.name, region, Location::UNKNOWN);
    }
}
