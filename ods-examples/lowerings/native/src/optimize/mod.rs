//! The optimisations that Cranelift leaves to its user.
//!
//! Cranelift's own pass, on an e-graph, folds constants, merges equal computations, moves invariant ones out of loops
//! and turns a division by a constant into a multiplication. It runs between the passes here, which rely on that.

mod counted;
mod fast_loop;
mod graph;
mod heat;
mod hoist;
mod inline;
mod lanes;
mod polish;
mod promote;
mod select;
mod simplify;
mod unroll;
mod vectorize;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::Function;
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::{CodegenResult, Context};

use self::counted::SimpleLoop;
use self::graph::Edges;
pub(crate) use self::heat::{Profile, hot_functions};
pub(crate) use self::inline::Bodies;
use self::simplify::simplify;

/// Optimises the function in `context`.
pub(crate) fn optimize(context: &mut Context, isa: &dyn TargetIsa, bodies: &Bodies<'_>) -> CodegenResult<()> {
    inline::inline(context, bodies)?;
    simplify(&mut context.func);
    if !context.func.sized_stack_slots.is_empty() {
        run_cranelift(context, isa)?;
        promote::promote(&mut context.func);
        simplify(&mut context.func);
    }
    select::convert_branches(&mut context.func);
    simplify(&mut context.func);
    if !SimpleLoop::all(&context.func).is_empty() {
        run_cranelift(context, isa)?;
        optimize_loops(&mut context.func);
    }
    polish::fall_through_in_loops(&mut context.func);
    polish::choose_instructions(&mut context.func);
    Ok(())
}

fn optimize_loops(func: &mut Function) {
    let mut headers = Vec::new();
    for original in SimpleLoop::all(func) {
        headers.push(hoist::hoist_memory(func, &original).unwrap_or(original.header));
    }
    let edges = Edges::new(func);
    let loops: Vec<_> = headers.into_iter().filter_map(|header| SimpleLoop::at(func, &edges, header)).collect();
    for simple in loops {
        if vectorize::vectorize(func, &simple).is_none() {
            unroll::unroll(func, &simple);
        }
    }
    simplify(func);
}

fn run_cranelift(context: &mut Context, isa: &dyn TargetIsa) -> CodegenResult<()> {
    context.optimize(isa, &mut ControlPlane::default())?;
    // Our passes do not keep these up to date.
    context.cfg.clear();
    context.domtree.clear();
    context.loop_analysis.clear();
    simplify(&mut context.func);
    Ok(())
}
