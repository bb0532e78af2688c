//! `scf.for`

use std::convert::Infallible;
use std::ops::Range;

use opdef::prelude::*;
use opdef_arith::may_derive_from_poison;
use opdef_dataflow::{self as dataflow, InferIntRange, IntRange, Ranges};

use super::{YieldOp, fill, parse_body, set_types, yielded};
use crate::bounds::Sign;

const COUNT_MISMATCH: &str = "mismatch in number of loop-carried values and defined values";

/// Runs its body for each value from a lower bound, in positive steps, to just below an upper bound.
///
/// The values in `iter_args` go into the first iteration. Each iteration yields those for the next, and the last
/// gives the results. The bounds are of type `index`, unless an integer type is written before the body.
///
/// The behaviour is undefined if a bound is poison, if the range is not empty and the step is not positive, or if the
/// induction variable overflows when the step is added to its last value.
///
/// ```mlir
/// func.func @power(%base: f32, %exponent: index) -> f32 {
///   %c0 = arith.constant 0 : index
///   %c1 = arith.constant 1 : index
///   %one = arith.constant 1.0 : f32
///   %0 = scf.for %i = %c0 to %exponent step %c1 iter_args(%product = %one) -> f32 {
///     %next = arith.mulf %product, %base : f32
///     scf.yield %next : f32
///   }
///   return %0 : f32
/// }
/// ```
#[op(
    traits = [
        AutomaticAllocationScope,
        AllTypesMatch<lower_bound, upper_bound, step>,
        SingleBlockImplicitTerminator<YieldOp>,
        RecursiveMemoryEffects,
    ],
    interfaces = [LoopLike, RegionBranch, ConditionallySpeculatable, InferIntRange]
)]
pub struct ForOp {
    /// The first value of the induction variable.
    #[name = "lowerBound"]
    lower_bound: Operand<AnySignlessIntegerOrIndex>,
    /// The value that the induction variable stays below.
    #[name = "upperBound"]
    upper_bound: Operand<AnySignlessIntegerOrIndex>,
    /// What each iteration adds to the induction variable.
    step: Operand<AnySignlessIntegerOrIndex>,
    /// What the carried values start as.
    init_args: Variadic<Operand<AnyType>>,
    /// Whether the bounds are compared as unsigned numbers.
    #[name = "unsignedCmp"]
    unsigned_cmp: Flag,
    /// The carried values after the last iteration.
    results: Variadic<OpResult<AnyType>>,
    /// The body. Its arguments are the induction variable and the carried values.
    region: Region<SizedRegion<1>>,
}

impl ForOp {
    /// Creates a loop from its lower bound, upper bound and step.
    ///
    /// `body` gets the induction variable and the carried values, and returns the values to yield.
    pub fn create(
        builder: &mut Builder<'_>,
        bounds: [Value; 3],
        init_args: &[Value],
        body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> Vec<Value>,
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(builder, bounds, init_args, |inside, induction, carried| {
            Ok(body(inside, induction, carried))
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
        [lower, upper, step]: [Value; 3],
        init_args: &[Value],
        body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> Result<Vec<Value>, E>,
    ) -> Result<Self, E> {
        let types: Vec<Type> = [lower.ty(builder)].into_iter().chain(builder.types_of(init_args)).collect();
        builder.try_create(Self::build(lower, upper, step, init_args).returning(&types[1..]), |builder, op| {
            fill(builder, op.region(builder), types, |inside, arguments| body(inside, arguments[0], &arguments[1..]))
        })
    }

    fn sign(self, ir: &Ir) -> Sign {
        if self.unsigned_cmp(ir) { Sign::Unsigned } else { Sign::Signed }
    }

    fn own_bounds(self, ir: &Ir) -> LoopBounds {
        LoopBounds {
            lower: self.lower_bound(ir).into(),
            upper: self.upper_bound(ir).into(),
            step: self.step(ir).into(),
        }
    }
}

impl Syntax for ForOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        if p.eat("unsigned") {
            state.set_attr("unsignedCmp", Attribute::unit());
        }
        let variable = p.argument()?;
        let mut after = |word| p.expect(word).and_then(|()| p.operand());
        let bounds = [after("=")?, after("to")?, after("step")?];
        let ((mut arguments, initial), types) =
            if p.eat("iter_args") { (p.assignments()?, p.arrow_types()?) } else { Default::default() };
        if arguments.len() != types.len() {
            return Err(p.error_at(p.name_location(), COUNT_MISMATCH));
        }
        let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
        set_types(&mut arguments, types.iter().copied());
        arguments.insert(0, variable.typed(ty));
        parse_body(p, state, &arguments)?;
        state.add_operands(p.resolve_each(&bounds, ty)?);
        state.add_operands(p.resolve_all(&initial, &types, p.name_location())?).add_result_types(types);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let initial = self.init_args(ir);
        let ty = self.lower_bound(ir).ty(ir);
        p.text(if self.unsigned_cmp(ir) { " unsigned " } else { " " }).values(self.induction_variables(ir));
        p.text(" = ").value(self.lower_bound(ir)).text(" to ").value(self.upper_bound(ir));
        p.text(" step ").value(self.step(ir));
        if !initial.is_empty() {
            p.text(" iter_args")
                .assignments(self.carried_values(ir), initial)
                .text(" -> (")
                .types_of(initial)
                .text(")");
        }
        if !ty.is_index() {
            p.text("  : ").ty(ty);
        }
        p.text(" ").region(self.region(ir), RegionStyle::BODY.with_terminator(!initial.is_empty()));
        p.attr_dict(*self, &["unsignedCmp"]);
    }
}

impl Verify for ForOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.init_args(ir).len() == self.results(ir).len() { Ok(()) } else { Err(self.error(ir, COUNT_MISMATCH)) }
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        if !ir.types_of(self.induction_variables(ir)).eq([self.lower_bound(ir).ty(ir)]) {
            return Err(self.error(ir, "expected induction variable to be same type as bounds and step"));
        }
        Ok(())
    }
}

impl LoopLike for ForOp {
    fn induction_variables<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir).get(..1).unwrap_or_default()
    }

    fn bounds(&self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        Some(vec![self.own_bounds(ir)])
    }

    fn trip_count(&self, ir: &Ir) -> Option<u64> {
        self.sign(ir).trip_count(ir, self.own_bounds(ir))
    }

    fn initial_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.init_args(ir)
    }

    fn carried_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir).get(1..).unwrap_or_default()
    }

    fn yielded_values<'a>(&self, ir: &'a Ir) -> Option<&'a [Value]> {
        Some(yielded(ir, self.region(ir)))
    }

    fn final_values<'a>(&self, ir: &'a Ir) -> Option<&'a [Value]> {
        Some(self.results(ir))
    }
}

impl RegionBranch for ForOp {
    fn is_resizable(&self, _: &Ir) -> bool {
        true
    }

    fn next_places(&self, ir: &Ir, _: Place) -> Places {
        [self.region(ir).into(), Place::Parent].into()
    }

    fn entry_operands(&self, ir: &Ir, _: Place) -> Range<usize> {
        3..self.operands(ir).len()
    }

    fn place_inputs<'a>(&self, ir: &'a Ir, target: Place) -> &'a [Value] {
        if target == Place::Parent { self.results(ir) } else { self.carried_values(ir) }
    }
}

impl ConditionallySpeculatable for ForOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        // A larger step may jump over the upper bound and overflow. The 1 of a signed `i1` is negative.
        let counts_by_one = self.sign(ir).constant(ir, self.step(ir).into()) == Some(1);
        let bounds = [self.lower_bound(ir), self.upper_bound(ir)];
        Speculatability::RecursivelySpeculatable.only_if(counts_by_one && !may_derive_from_poison(ir, &bounds))
    }
}

impl InferIntRange for ForOp {
    fn infer_range(&self, ir: &Ir, value: Value, ranges: &mut Ranges<'_>) -> Option<IntRange> {
        if self.induction_variables(ir) != [value] {
            return None;
        }
        let sign = if self.unsigned_cmp(ir) { dataflow::Sign::Unsigned } else { dataflow::Sign::Signed };
        let lower = ranges.get(self.lower_bound(ir))?;
        let (first, latest_first) = lower.bounds(sign);
        let mut last = ranges.get(self.upper_bound(ir))?.bounds(sign).1 - 1;
        let (step, longest_step) = ranges.get(self.step(ir))?.bounds(sign);
        if first == latest_first && step == longest_step && step > 0 {
            last -= (last - first).rem_euclid(step);
        }
        // A loop that never runs may claim anything, and a narrow range spoils nothing that it is joined with.
        Some(IntRange::new(lower.width(), first..=last.max(first)))
    }
}
