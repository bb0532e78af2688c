//! Replacing values with the constants that an analysis has found.
//!
//! Each function gets one op for each constant, at its start. The order of the walk decides the order of those ops,
//! and is the one that gives MLIR's.

use opdef::prelude::*;
use opdef::stack;
use rustc_hash::FxHashMap;

/// The constant that a value is, and the dialect that can create it.
pub(super) type Finding = (Attribute, &'static str);

/// Replaces each value in `root` for which `find` has a constant, and erases the ops that this leaves without purpose.
/// Returns how many values it replaced, apart from those that were constants before.
pub(super) fn substitute(
    ir: &mut Ir,
    root: Op,
    find: &(impl Fn(&Ir, Value) -> Option<Finding> + Sync),
) -> Result<usize> {
    let mut run = Run { find, constants: FxHashMap::default(), blocks: Vec::new(), isolated: Vec::new(), replaced: 0 };
    run.enqueue(ir, root, None);
    while let Some((block, home)) = run.blocks.pop() {
        run.visit(ir, block, home)?;
    }
    let mut replaced = run.replaced;
    if !run.isolated.is_empty() {
        for count in ir.for_each_isolated(&run.isolated, |ir, op| stack::grow(|| substitute(ir, op, find))) {
            replaced += count?;
        }
    }
    Ok(replaced)
}

struct Run<'a, F> {
    find: &'a F,
    constants: FxHashMap<(Block, Finding, Type), Value>,
    /// The blocks to visit, each with its *home*: the block in which its constants go.
    blocks: Vec<(Block, Block)>,
    isolated: Vec<Op>,
    replaced: usize,
}

impl<F: Fn(&Ir, Value) -> Option<Finding>> Run<'_, F> {
    /// Adds the blocks of `op`. Without a `home`, each region holds its own constants.
    fn enqueue(&mut self, ir: &Ir, op: Op, home: Option<Block>) {
        for region in op.regions(ir) {
            let Some(home) = home.or(region.entry(ir)) else { continue };
            let backward = std::iter::successors(region.last_block(ir), |block| block.previous(ir));
            self.blocks.extend(backward.map(|block| (block, home)));
        }
    }

    fn visit(&mut self, ir: &mut Ir, block: Block, home: Block) -> Result<()> {
        let mut next = block.first_op(ir);
        while let Some(op) = next {
            next = op.next(ir);
            let count = op.results(ir).len();
            if count > 1 && folds_in_part(ir, op) {
                self.replace_beside(ir, op);
                continue;
            }
            let replaced = (0..count).filter(|&index| self.replace(ir, op.results(ir)[index], home)).count();
            if !op.has_trait::<ConstantLike>(ir) {
                self.replaced += replaced;
            }
            if count > 0 && replaced == count && op.is_dead_if_unused(ir) {
                ir.erase_op(op)?;
            } else if op.has_trait::<IsolatedFromAbove>(ir) {
                self.isolated.push(op);
            } else {
                self.enqueue(ir, op, op.name(ir).is_registered().then_some(home));
            }
        }
        for index in 0..block.arguments(ir).len() {
            self.replaced += usize::from(self.replace(ir, block.arguments(ir)[index], home));
        }
        Ok(())
    }

    fn replace(&mut self, ir: &mut Ir, value: Value, home: Block) -> bool {
        let Some(finding) = (self.find)(ir, value) else { return false };
        let key = (home, finding, value.ty(ir));
        let Some(constant) = self.constants.get(&key).copied().or_else(|| self.create(ir, key)) else { return false };
        ir.replace_all_uses(value, constant);
        true
    }

    /// The constant results of an op that stays describe that op, so they are created next to it, as in MLIR.
    fn replace_beside(&mut self, ir: &mut Ir, op: Op) {
        for result in op.results(ir).to_vec() {
            let ty = result.ty(ir);
            let finding = (self.find)(ir, result).filter(|_| !result.is_unused(ir));
            if let Some(constant) = finding.and_then(|it| materialize(&mut Builder::before(ir, op), it, ty)) {
                ir.replace_all_uses(result, constant);
                self.replaced += 1;
            }
        }
    }

    fn create(&mut self, ir: &mut Ir, key: (Block, Finding, Type)) -> Option<Value> {
        let (home, finding, ty) = key;
        // A constant that many ops share has no location of its own.
        let created = materialize(&mut Builder::new(ir, InsertPoint::Start(home), Location::UNKNOWN), finding, ty)?;
        let op = created.defining_op(ir)?;
        // One dialect may create the constants of another, which may have created this one before.
        let constant = *self.constants.entry((home, (finding.0, op.name(ir).dialect()), ty)).or_insert(created);
        if constant != created {
            ir.erase_op(op).ok()?;
        }
        self.constants.insert(key, constant);
        Some(constant)
    }
}

fn materialize(builder: &mut Builder<'_>, (attribute, dialect): Finding, ty: Type) -> Option<Value> {
    let materializer = builder.context().dialect_interface::<dyn MaterializeConstant>(dialect)?;
    materializer.materialize(builder, attribute, ty)?.results(builder).first().copied()
}

/// Whether the folder of `op` lets some result stand for itself.
fn folds_in_part(ir: &Ir, op: Op) -> bool {
    let Some(folded) = op.try_fold(ir).filter(|_| op.regions(ir).is_empty()) else { return false };
    folded.results().iter().zip(op.results(ir)).any(|(&equal, &result)| equal == result.into())
}
