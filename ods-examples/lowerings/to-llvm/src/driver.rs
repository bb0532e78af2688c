//! Running a lowering on a module.
//!
//! 1. Each `func.func` becomes an `llvm.func` with the same body.
//! 2. The bodies are lowered side by side.
//! 3. If the module holds anything else, such as a global or another module, that is lowered.
//! 4. The symbols that the new ops need are added.
//!
//! A body is lowered in two rounds. The patterns of `scf` expect its regions to end in its own terminators, so the
//! dialects that create such regions go first.

use std::sync::Arc;

use opdef::builtin::{ModuleOp, UnrealizedConversionCastOp};
use opdef::convert::{Conversion, Target, TypeConverter, reconcile_casts};
use opdef::prelude::*;
use opdef_llvm::{self as llvm, Llvm};

use crate::func::Conventions;
use crate::interface::joiners;
use crate::symbols::{self, Need, Needs};
use crate::{ToLlvm, affine, arith, cf, emulate, func, index, math, memref, types, ub};

/// A part of the lowering.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Arith,
    Cf,
    Func,
    /// With [`Part::Func`], makes every function pass its memrefs as bare pointers.
    BarePointers,
    Index,
    Math,
    MemRef,
    Ub,
    /// The dialects that implement [`ToLlvm`].
    Joiners,
    /// `scf` and `affine`.
    Loops,
}

impl Part {
    /// Those of `convert-to-llvm`.
    pub(crate) const DIRECT: &[Self] =
        &[Self::Arith, Self::Cf, Self::Func, Self::Index, Self::Math, Self::MemRef, Self::Ub, Self::Joiners];
}

/// Lowers everything in `module` to the `llvm` dialect, as the pass `lower-to-llvm` does.
///
/// The module must be valid, and [`register`](crate::register) must have been called on its context.
///
/// # Errors
///
/// At the first op that cannot be lowered. The module is then lowered in part.
pub fn lower_to_llvm(ir: &mut Ir, module: impl Into<Op>) -> Result<()> {
    let module = module.into();
    if !module.has_trait::<SymbolTable>(ir) {
        return Err(module.error(ir, "is no module, so it cannot be lowered to LLVM"));
    }
    let lowering = Lowering::new(ir, module, &[Part::DIRECT, &[Part::Loops]].concat())?;
    if let Some(op) = control_flow_outside_functions(ir, module) {
        let error = lowering.refusal(ir, op);
        return Err(error.note(op.location(ir), "only a function can hold branches"));
    }
    match lowering.run(ir, module)? {
        Some(leftover) => Err(lowering.refusal(ir, leftover)),
        None => Ok(()),
    }
}

fn control_flow_outside_functions(ir: &Ir, module: Op) -> Option<Op> {
    let mut walk = module.walk(ir);
    while let Some(op) = walk.next() {
        if op.is::<dyn FunctionLike>(ir) {
            walk.skip_regions();
            continue;
        }
        let is_in_module = op.parent(ir).is_some_and(|parent| parent.is::<ModuleOp>(ir));
        if is_in_module && matches!(op.name(ir).dialect(), "scf" | "affine") && !op.regions(ir).is_empty() {
            return Some(op);
        }
    }
    None
}

/// Lowers some `parts` of `root`, and leaves what it cannot lower.
pub(crate) fn lower_parts(ir: &mut Ir, root: Op, parts: &[Part]) -> Result<()> {
    Lowering::new(ir, root, parts)?.run(ir, root).map(drop)
}

struct Lowering {
    types: TypeConverter,
    /// `None` if the functions are to stay.
    conventions: Option<Arc<Conventions>>,
    first_round: Patterns,
    second_round: Patterns,
}

/// What came of lowering the inside of one op.
struct Lowered {
    needs: Vec<Need>,
    /// The first op that is not LLVM's.
    leftover: Option<Op>,
}

impl Lowering {
    fn new(ir: &Ir, root: Op, parts: &[Part]) -> Result<Self> {
        let context = ir.context();
        context.known_dialect(Llvm::NAME).map_err(|error| error.or_at(root.location(ir)))?;
        let conventions = Arc::new(Conventions::new(ir, root, parts.contains(&Part::BarePointers)));
        let mut first_round = Patterns::new();
        let mut patterns = Patterns::new();
        for part in parts {
            match part {
                Part::Arith => arith::add(&mut patterns),
                Part::Cf => cf::add(&mut patterns),
                Part::Func => func::add(&mut patterns, &conventions),
                Part::BarePointers => {}
                Part::Index => index::add(&mut patterns),
                Part::Math => math::add(&mut patterns, root.has_trait::<SymbolTable>(ir)),
                Part::MemRef => memref::add(&mut patterns),
                Part::Ub => ub::add(&mut patterns),
                Part::Joiners => joiners(context).for_each(|dialect| dialect.add_patterns(&mut first_round)),
                Part::Loops => {
                    affine::add(&mut first_round);
                    patterns.include(&opdef_scf::lowering_patterns());
                }
            }
        }
        // These patterns create ops of `arith`.
        if parts.contains(&Part::Arith) {
            emulate::add(&mut patterns, parts.contains(&Part::Math));
            if parts.contains(&Part::MemRef) {
                patterns.include(&opdef_memref::view_expansion_patterns());
            }
        }
        patterns.include(&first_round);
        let conventions = parts.contains(&Part::Func).then_some(conventions);
        Ok(Self { types: types::converter(context), conventions, first_round, second_round: patterns })
    }

    /// Returns the first op that is not LLVM's.
    fn run(&self, ir: &mut Ir, root: Op) -> Result<Option<Op>> {
        if let Some(conventions) = &self.conventions {
            for function in root.children(ir).filter_map(|op| op.cast::<opdef_func::FuncOp>(ir)).collect::<Vec<_>>() {
                func::lower_function(ir, function, &self.types, conventions)?;
            }
        }

        let is_function = |op: &Op| op.is::<llvm::FuncOp>(ir) || op.is::<opdef_func::FuncOp>(ir);
        let (functions, others): (Vec<Op>, Vec<Op>) = root.children(ir).partition(is_function);
        let mut needs = Vec::new();
        let mut leftover = None;
        for lowered in ir.for_each_isolated(&functions, |ir, function| self.lower_inside(ir, function)) {
            let lowered = lowered?;
            needs.extend(lowered.needs);
            leftover = leftover.or(lowered.leftover);
        }
        if !root.is::<ModuleOp>(ir) || others.iter().flat_map(|op| op.walk(ir)).any(|op| !is_llvm(ir, op)) {
            let lowered = self.lower_inside(ir, root)?;
            needs.extend(lowered.needs);
            leftover = lowered.leftover;
        }

        if self.conventions.is_some() {
            func::adapt_calls(ir, root);
        }
        symbols::provide(ir, needs)?;
        Ok(leftover)
    }

    fn lower_inside(&self, ir: &mut Ir, root: Op) -> Result<Lowered> {
        let outcome = self.apply_patterns(ir, root);
        let needs = std::mem::take(&mut ir.extension_mut::<Needs>().0);
        outcome?;
        Ok(Lowered { needs, leftover: clean_up(ir, root)? })
    }

    fn apply_patterns(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let is_late = |op: Op| matches!(op.name(ir).dialect(), "arith" | "scf" | "memref" | "func" | "cf" | "llvm");
        let has_early_ops = !root.walk(ir).all(is_late);
        let target = Target::new().legal_dialects([Llvm::NAME]);
        let round = |patterns| Conversion::new(&target, patterns).types(&self.types).fold(false);
        if has_early_ops {
            round(&self.first_round).partial(ir, root)?;
        }
        round(&self.second_round).partial(ir, root)
    }

    fn refusal(&self, ir: &Ir, op: Op) -> Diagnostic {
        let error = op.plain_error(ir, format_args!("failed to legalize operation '{}'", op.name(ir)));
        let signature = op.cast::<dyn FunctionLike>(ir).map(|function| function.signature(ir));
        let mut declared = signature.iter().flat_map(|it| it.inputs().iter().chain(it.results())).copied();
        let lacking = declared.find(|&ty| types::lowered(ty, &self.types).is_none());
        match lacking.or_else(|| types::first_without_llvm_type(ir, op, &self.types)) {
            Some(ty) => error.note(op.location(ir), format_args!("LLVM has no type for '{ty}'")),
            None => error,
        }
    }
}

fn is_llvm(ir: &Ir, op: Op) -> bool {
    op.name(ir).dialect() == Llvm::NAME
}

/// Erases the casts that cancel out and the descriptors that nothing reads. Returns the first op that is not LLVM's.
fn clean_up(ir: &mut Ir, root: Op) -> Result<Option<Op>> {
    let mut casts = Vec::new();
    let mut insertions = Vec::new();
    let mut leftover = None;
    for op in root.walk(ir) {
        if op.is::<UnrealizedConversionCastOp>(ir) {
            casts.push(op);
        } else if op.is::<llvm::InsertValueOp>(ir) {
            insertions.push(op);
        } else if leftover.is_none() && !is_llvm(ir, op) && !op.is::<ModuleOp>(ir) {
            leftover = Some(op);
        }
    }
    let live_casts = reconcile_casts(ir, &casts)?;
    for insertion in insertions.into_iter().rev() {
        erase_if_dead(ir, insertion)?;
    }
    Ok(leftover.or(live_casts.first().copied()))
}

/// Erases `op` if it is unused, with the constants that only it uses.
fn erase_if_dead(ir: &mut Ir, op: Op) -> Result<()> {
    if !op.is_unused(ir) {
        return Ok(());
    }
    let sources: Vec<Op> = op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)).collect();
    ir.erase_op(op)?;
    for source in sources {
        if source.has_trait::<ConstantLike>(ir) && source.is_unused(ir) && !source.is_erased(ir) && is_llvm(ir, source)
        {
            ir.erase_op(source)?;
        }
    }
    Ok(())
}
