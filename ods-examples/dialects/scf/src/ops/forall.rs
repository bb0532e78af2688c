//! `scf.forall` and its terminator.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::Range;

use opdef::prelude::*;

use super::{parse_body, set_types, terminator};
use crate::mapping::is_mask;
use crate::{DeviceMappingArrayAttr, bounds};

/// The attributes that hold the lower bounds, the upper bounds and the steps, and the sizes of the operand fields.
const BOUND_ATTRS: [&str; 4] = ["staticLowerBound", "staticUpperBound", "staticStep", "operandSegmentSizes"];

/// Runs its body for each point of a grid, as if each point had a thread of its own.
///
/// The threads share the tensors in `shared_outs`. Each writes its part of them in the
/// [terminator](InParallelOp), and the results are the tensors with all parts written. Bounds may be constants, and
/// `in (..)` gives only the upper ones, for a grid that starts at 0 and has steps of 1.
///
/// ```mlir
/// func.func private @visit(index, index)
///
/// func.func @visit_all(%rows: index) {
///   scf.forall (%row, %column) in (%rows, 8) {
///     func.call @visit(%row, %column) : (index, index) -> ()
///   }
///   return
/// }
/// ```
#[op(
    traits = [
        AttrSizedOperandSegments,
        AutomaticAllocationScope,
        RecursiveMemoryEffects,
        SingleBlockImplicitTerminator<InParallelOp>,
        HasParallelRegion,
    ],
    interfaces = [LoopLike, RegionBranch, DestinationStyle]
)]
pub struct ForallOp {
    /// The lower bounds that are not constant.
    lower_bounds: Variadic<Operand<Index>>,
    /// The upper bounds that are not constant.
    upper_bounds: Variadic<Operand<Index>>,
    /// The steps that are not constant.
    steps: Variadic<Operand<Index>>,
    /// The first value of each induction variable.
    #[name = "staticLowerBound"]
    static_lower_bounds: Attr<DenseI64ArrayAttr>,
    /// The value that each stays below.
    #[name = "staticUpperBound"]
    static_upper_bounds: Attr<DenseI64ArrayAttr>,
    /// The positive distance between the values of each.
    #[name = "staticStep"]
    static_steps: Attr<DenseI64ArrayAttr>,
    /// The tensors that the threads write to.
    outputs: Variadic<Operand<AnyRankedTensor>>,
    /// The kind of processor for each dimension.
    mapping: Option<Attr<DeviceMappingArrayAttr>>,
    /// The tensors with all parts written.
    results: Variadic<OpResult<AnyType>>,
    /// The body. Its arguments are the induction variables and the shared tensors.
    region: Region<SizedRegion<1>>,
}

/// Ends the body of an [`scf.forall`](ForallOp), and holds the ops that write this thread's part of each shared
/// tensor, such as `tensor.parallel_insert_slice`. If there are none, the op may be left out of the text.
///
/// ```mlir
/// func.func @keep(%tensor: tensor<4xf32>) -> tensor<4xf32> {
///   %0 = scf.forall (%i) in (4) shared_outs(%shared = %tensor) -> tensor<4xf32> {
///     scf.forall.in_parallel {}
///   }
///   return %0 : tensor<4xf32>
/// }
/// ```
#[op(
    name = "forall.in_parallel",
    traits = [Pure, EffectsCoverRegions, Terminator, HasParent<ForallOp>, GraphRegionNoTerminator],
    interfaces = [InParallel],
    format = "$region attr-dict"
)]
pub struct InParallelOp {
    /// The [`ParallelCombining`] ops.
    region: Region<SizedRegion<1>>,
}

impl ForallOp {
    /// Creates a loop whose terminator is empty. `body` gets the induction variables and the shared tensors.
    pub fn create(
        builder: &mut Builder<'_>,
        bounds: &[LoopBounds],
        outputs: &[Value],
        body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]),
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(builder, bounds, outputs, |inside, induction, carried| {
            body(inside, induction, carried);
            Ok(())
        });
        op
    }

    /// Like [`create`](Self::create), for a body that may fail to be built.
    ///
    /// # Errors
    ///
    /// The first that a closure returns. No op is left then.
    pub fn try_create<E>(
        builder: &mut Builder<'_>,
        bounds: &[LoopBounds],
        outputs: &[Value],
        body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let types: Vec<Type> = builder.types_of(outputs).collect();
        builder.try_create(Self::with_bounds(bounds, outputs).returning(&types), |builder, op| {
            let region = op.region(builder);
            let location = op.location(builder);
            let (block, mut inside) = builder.fill(region, bounds.iter().map(|_| Type::INDEX).chain(types));
            let arguments = block.arguments(&inside).to_vec();
            body(&mut inside, &arguments[..bounds.len()], &arguments[bounds.len()..])?;
            ensure_terminator(builder, Self::NAME, region, location);
            Ok(())
        })
    }

    /// Like [`ForallOp::build`], from the bounds of each dimension.
    pub fn with_bounds(bounds: &[LoopBounds], outputs: &[Value]) -> ForallOpDraft {
        let [lower, upper, steps] = bounds::unzip(bounds).map(Mixed::split);
        Self::build(lower.1, upper.1, steps.1, &*lower.0, &*upper.0, &*steps.0, outputs)
    }

    /// The number of dimensions.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bounds(ir).len()
    }

    /// The op that ends the body.
    pub fn in_parallel(self, ir: &Ir) -> Option<InParallelOp> {
        terminator(ir, self.region(ir))?.cast::<InParallelOp>(ir)
    }

    /// The lower bounds, the upper bounds and the steps, each as its two fields.
    pub(crate) fn lists(self, ir: &Ir) -> [(&'static [i64], &[Value]); 3] {
        [
            (self.static_lower_bounds(ir), self.lower_bounds(ir)),
            (self.static_upper_bounds(ir), self.upper_bounds(ir)),
            (self.static_steps(ir), self.steps(ir)),
        ]
    }

    fn verify_body(self, ir: &Ir) -> Result<(), String> {
        let rank = self.rank(ir);
        let results = self.results(ir).len();
        let outputs = self.outputs(ir);
        let mut shared_types = ir.types_of(self.carried_values(ir)).zip(ir.types_of(outputs));
        if results != outputs.len() {
            Err(format!("produces {results} results, but has only {} outputs", outputs.len()))
        } else if self.region(ir).arguments(ir).len() != rank + results {
            Err(format!("region expects {rank} arguments"))
        } else if let Some(index) = ir.types_of(self.induction_variables(ir)).position(|ty| !ty.is_index()) {
            Err(format!("expects {index}-th block argument to be an index"))
        } else if let Some(index) = shared_types.position(|(argument, output)| argument != output) {
            Err(format!("type mismatch between {index}-th output and corresponding block argument"))
        } else {
            Ok(())
        }
    }

    fn verify_mapping(self, ir: &Ir) -> Result<(), String> {
        let Some(mapping) = self.mapping(ir).filter(|mapping| !mapping.is_empty()) else { return Ok(()) };
        match mapping.attrs().iter().filter(|&&attr| is_mask(attr) == Some(true)).count() {
            masks if mapping.len() - masks != self.rank(ir) => Err("mapping attribute size must match op rank".into()),
            0 | 1 => Ok(()),
            _ => Err(r#""mapping" supports at most one device masking attribute"#.into()),
        }
    }
}

impl Syntax for ForallOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut arguments = p.arguments(Delimiter::Paren)?;
        set_types(&mut arguments, std::iter::repeat(Type::INDEX));
        let list = |p: &mut OpParser, word: &str| -> Result<_> {
            p.expect(word)?;
            let (names, statics) = ParenIndexList::parse(p)?;
            Ok((statics, p.resolve_each(&names, Type::INDEX)?))
        };
        let all = |constant| (DenseI64ArrayAttr::new(&vec![constant; arguments.len()]), Default::default());
        let lists = if p.at("in") {
            [all(0), list(p, "in")?, all(1)]
        } else {
            [list(p, "=")?, list(p, "to")?, list(p, "step")?]
        };

        let start = p.location();
        let ((mut shared, names), types) =
            if p.eat("shared_outs") { (p.assignments()?, p.optional_arrow_types()?) } else { Default::default() };
        let outputs = p.resolve_all(&names, &types, start)?;
        set_types(&mut shared, types.iter().copied());
        arguments.extend(shared);
        parse_body(p, state, &arguments)?;
        p.attr_dict(state)?;

        state.set_operand_segments(lists.iter().map(|(_, values)| values.len()).chain([outputs.len()]));
        for (name, (statics, values)) in BOUND_ATTRS.into_iter().zip(lists) {
            state.set_attr(name, statics).add_operands(values);
        }
        state.add_operands(outputs).add_result_types(types);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let [lower, upper, steps] = self.lists(ir);
        let all_are = |(statics, values), constant| {
            Mixed::join(statics, values).all(|entry| entry.constant(ir) == Some(constant))
        };
        let lists: &[_] = if all_are(lower, 0) && all_are(steps, 1) {
            &[(" in ", upper)]
        } else {
            &[(" = ", lower), (" to ", upper), (" step ", steps)]
        };
        p.text(" (").values(self.induction_variables(ir)).text(")");
        for &(word, (statics, values)) in lists {
            ParenIndexList::print(p.text(word), (values, DenseI64ArrayAttr::new(statics)));
        }
        let outputs = self.outputs(ir);
        if !outputs.is_empty() {
            p.text(" shared_outs").assignments(self.carried_values(ir), outputs);
            p.text(" -> (").types_of(self.results(ir)).text(")");
        }
        p.text(" ").region(self.region(ir), RegionStyle::BODY.with_terminator(!outputs.is_empty()));
        p.attr_dict(*self, &BOUND_ATTRS);
    }
}

impl Verify for ForallOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        self.verify_body(ir).and_then(|()| self.verify_mapping(ir)).map_err(|message| self.error(ir, message))?;
        let mut lists = ["lower bound", "upper bound", "step"].into_iter().zip(self.lists(ir));
        lists.try_for_each(|(noun, (statics, values))| {
            Mixed::verify_list(ir, *self, noun, self.rank(ir), statics, values)
        })
    }
}

impl Verify for InParallelOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let shared = self.enclosing::<ForallOp>(ir).map_or(&[][..], |parent| parent.carried_values(ir));
        let shared: HashSet<&Value> = shared.iter().collect();
        for op in self.region(ir).ops(ir) {
            let Some(write) = op.cast::<dyn ParallelCombining>(ir) else {
                return Err(self.error(ir, "expected only ParallelCombiningOpInterface ops"));
            };
            if !write.updated_destinations(ir).iter().all(|destination| shared.contains(destination)) {
                return Err(op.error(ir, "may only insert into an output block argument"));
            }
        }
        Ok(())
    }
}

impl InParallel for InParallelOp {}

impl LoopLike for ForallOp {
    fn induction_variables<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir).get(..self.rank(ir)).unwrap_or_default()
    }

    fn bounds(&self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        Some(bounds::zip(self.lists(ir).map(|(statics, values)| Mixed::join(statics, values))))
    }

    fn initial_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.outputs(ir)
    }

    fn carried_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir).get(self.rank(ir)..).unwrap_or_default()
    }
}

impl RegionBranch for ForallOp {
    fn next_places(&self, ir: &Ir, from: Place) -> Places {
        if from == Place::Parent { [self.region(ir).into(), Place::Parent].into() } else { [Place::Parent].into() }
    }

    fn entry_operands(&self, ir: &Ir, _: Place) -> Range<usize> {
        self.destination_range(ir)
    }

    fn place_inputs<'a>(&self, ir: &'a Ir, target: Place) -> &'a [Value] {
        if target == Place::Parent { self.results(ir) } else { self.carried_values(ir) }
    }
}

impl DestinationStyle for ForallOp {
    fn destination_range(&self, ir: &Ir) -> Range<usize> {
        let end = self.operands(ir).len();
        end - self.outputs(ir).len()..end
    }
}
