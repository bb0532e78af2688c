//! `scf.parallel` and its reductions.

use std::convert::Infallible;

use opdef::prelude::*;

use super::{expect_terminator, parse_body, set_types, terminator};
use crate::bounds;

/// Runs its body for each point of a grid, in any order or at the same time.
///
/// The body ends with [`scf.reduce`](ReduceOp), which says how the values of all iterations are combined with the
/// initial ones into the results.
///
/// ```mlir
/// func.func @sum_of_indices(%count: index) -> index {
///   %c0 = arith.constant 0 : index
///   %c1 = arith.constant 1 : index
///   %sum = scf.parallel (%i) = (%c0) to (%count) step (%c1) init (%c0) -> index {
///     scf.reduce(%i : index) {
///     ^bb0(%a: index, %b: index):
///       %0 = arith.addi %a, %b : index
///       scf.reduce.return %0 : index
///     }
///   }
///   return %sum : index
/// }
/// ```
#[op(
    traits = [
        AutomaticAllocationScope,
        AttrSizedOperandSegments,
        RecursiveMemoryEffects,
        SingleBlockImplicitTerminator<ReduceOp>,
        HasParallelRegion,
    ],
    interfaces = [LoopLike, RegionBranch]
)]
pub struct ParallelOp {
    /// The first value of each induction variable.
    lower_bounds: Variadic<Operand<Index>>,
    /// The value that each stays below.
    upper_bounds: Variadic<Operand<Index>>,
    /// The positive distance between the values of each.
    steps: Variadic<Operand<Index>>,
    /// What each reduction starts from.
    init_values: Variadic<Operand<AnyType>>,
    /// What each reduction comes to.
    results: Variadic<OpResult<AnyType>>,
    /// The body. Its arguments are the induction variables.
    region: Region<SizedRegion<1>>,
}

/// Ends the body of an [`scf.parallel`](ParallelOp), with this iteration's part of each result.
///
/// Each value has a region that combines two such parts, in whichever order they come. Without values, the op may be
/// left out of the text.
///
/// ```mlir
/// func.func @nothing(%c0: index, %count: index, %step: index) {
///   scf.parallel (%i) = (%c0) to (%count) step (%step) {
///     scf.reduce
///   }
///   return
/// }
/// ```
#[op(
    traits = [Terminator, HasParent<ParallelOp>, RecursiveMemoryEffects],
    format = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict"
)]
pub struct ReduceOp {
    /// This iteration's parts.
    values: Variadic<Operand<AnyType>>,
    /// For each value, a block that takes two parts and returns one.
    reductions: Variadic<Region<SizedRegion<1>>>,
}

/// Ends a region of an [`scf.reduce`](ReduceOp), with the combination of that region's two arguments.
///
/// ```mlir
/// func.func @any(%from: index, %to: index, %step: index, %initial: i1, %part: i1) -> i1 {
///   %0 = scf.parallel (%i) = (%from) to (%to) step (%step) init (%initial) -> i1 {
///     scf.reduce(%part : i1) {
///     ^bb0(%a: i1, %b: i1):
///       %either = arith.ori %a, %b : i1
///       scf.reduce.return %either : i1
///     }
///   }
///   return %0 : i1
/// }
/// ```
#[op(name = "reduce.return", traits = [HasParent<ReduceOp>, Pure, Terminator], format = "$value attr-dict `:` type($value)")]
pub struct ReduceReturnOp {
    /// The combination.
    value: Operand<AnyType>,
}

impl ParallelOp {
    /// Creates a loop with no results from its lower bounds, upper bounds and steps. `body` gets the induction
    /// variables.
    pub fn create(
        builder: &mut Builder<'_>,
        bounds: [&[Value]; 3],
        body: impl FnOnce(&mut Builder<'_>, &[Value]),
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(builder, bounds, |inside, arguments| {
            body(inside, arguments);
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
        [lower, upper, steps]: [&[Value]; 3],
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<(), E>,
    ) -> Result<Self, E> {
        builder.try_create(Self::build(lower, upper, steps, []).returning([]), |builder, op| {
            let region = op.region(builder);
            let (block, mut inside) = builder.fill(region, steps.iter().map(|_| Type::INDEX));
            let variables = block.arguments(&inside).to_vec();
            body(&mut inside, &variables)?;
            builder.at(InsertPoint::End(block)).create(ReduceOp::build([], 0));
            Ok(())
        })
    }

    fn verify_grid(self, ir: &Ir) -> Result<(), String> {
        let steps = self.steps(ir);
        let variables = self.induction_variables(ir);
        if steps.is_empty() {
            Err("needs at least one tuple element for lowerBound, upperBound and step".into())
        } else if steps.iter().any(|step| step.constant_i64(ir).is_some_and(|step| step <= 0)) {
            Err("constant step operand must be positive".into())
        } else if variables.len() != steps.len() {
            let found = variables.len();
            let needed = steps.len();
            Err(format!("expects the same number of induction variables: {found} as bound and step values: {needed}"))
        } else if !ir.types_of(variables).all(Type::is_index) {
            Err("expects arguments for the induction variable to be of index type".into())
        } else if [self.lower_bounds(ir), self.upper_bounds(ir)].iter().any(|bounds| bounds.len() != steps.len()) {
            Err("expects as many lower and upper bounds as steps".into())
        } else {
            Ok(())
        }
    }
}

impl Syntax for ParallelOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut variables = p.arguments(Delimiter::Paren)?;
        let rank = variables.len();
        for word in ["=", "to", "step"] {
            p.expect(word)?;
            let names = p.counted_operands(Delimiter::Paren, rank)?;
            state.add_operands(p.resolve_each(&names, Type::INDEX)?);
        }
        let initial = if p.eat("init") { p.operands(Delimiter::Paren)? } else { Default::default() };
        let types = p.optional_arrow_types()?;
        set_types(&mut variables, std::iter::repeat(Type::INDEX));
        parse_body(p, state, &variables)?;
        p.attr_dict(state)?;
        state.add_operands(p.resolve_all(&initial, &types, p.name_location())?).add_result_types(types);
        state.set_operand_segments([rank, rank, rank, initial.len()]);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.text(" (").values(self.induction_variables(ir)).text(") = (").values(self.lower_bounds(ir));
        p.text(") to (").values(self.upper_bounds(ir)).text(") step (").values(self.steps(ir)).text(")");
        if !self.init_values(ir).is_empty() {
            p.text(" init (").values(self.init_values(ir)).text(")");
        }
        p.optional_arrow_types(self.result_types(ir)).text(" ").region(self.region(ir), RegionStyle::BODY);
        p.attr_dict(*self, &["operandSegmentSizes"]);
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        self.verify_grid(ir).map_err(|message| self.error(ir, message))?;
        let reduce: ReduceOp =
            expect_terminator(ir, *self, self.region(ir), "expects body to terminate with 'scf.reduce'")?;
        let results = self.results(ir).len();
        for (count, what) in
            [(reduce.reductions(ir).len(), "reductions"), (self.init_values(ir).len(), "initial values")]
        {
            if count != results {
                let message =
                    format!("expects number of results: {results} to be the same as number of {what}: {count}");
                return Err(self.error(ir, message));
            }
        }
        // A wrong number of values is for the terminator to report.
        let types = reduce.operand_types(ir).zip(self.result_types(ir)).filter(|_| reduce.values(ir).len() == results);
        if let Some((index, (found, needed))) = types.enumerate().find(|(_, (found, needed))| found != needed) {
            let message = format!(
                "expects type of {index}-th reduction operand: '{found}' to be the same as the {index}-th result type: \
                 '{needed}'"
            );
            return Err(reduce.error(ir, message));
        }
        Ok(())
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let regions = self.reductions(ir).len();
        let values = self.values(ir).len();
        if regions != values {
            let message = format!(
                "expects number of reduction regions: {regions} to be the same as number of reduction operands: {values}"
            );
            return Err(self.error(ir, message));
        }
        for (index, (&region, ty)) in self.reductions(ir).iter().zip(self.operand_types(ir)).enumerate() {
            if !ir.types_of(region.arguments(ir)).eq([ty, ty]) {
                let message =
                    format!("expected two block arguments with type '{ty}' in the {index}-th reduction region");
                return Err(self.error(ir, message));
            }
            if !terminator(ir, region).is_some_and(|last| last.is::<ReduceReturnOp>(ir)) {
                return Err(self.error(ir, "reduction bodies must be terminated with an 'scf.reduce.return' op"));
            }
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        match self.block(ir).and_then(|block| block.argument_types(ir).next()) {
            Some(ty) if ty != self.value(ir).ty(ir) => {
                Err(self.error(ir, format_args!("must have type '{ty}' (the type of the reduction inputs)")))
            }
            _ => Ok(()),
        }
    }
}

impl LoopLike for ParallelOp {
    fn induction_variables<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir)
    }

    fn bounds(&self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        let lists = [self.lower_bounds(ir), self.upper_bounds(ir), self.steps(ir)];
        Some(bounds::zip(lists.map(|list| list.iter().copied().map(Mixed::from))))
    }
}

impl RegionBranch for ParallelOp {
    fn next_places(&self, ir: &Ir, _: Place) -> Places {
        [self.region(ir).into(), Place::Parent].into()
    }

    fn place_inputs<'a>(&self, _: &'a Ir, _: Place) -> &'a [Value] {
        &[]
    }
}
