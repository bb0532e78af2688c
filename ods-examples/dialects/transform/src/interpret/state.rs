//! What each handle stands for while a script runs.

use opdef::prelude::*;
use rustc_hash::FxHashMap;

use crate::{Entity, Failure, Outcome};

/// What each handle stands for while a script runs.
///
/// A handle never yields something that was erased: it follows a replacement, or else leaves it out.
#[derive(Debug)]
pub struct State {
    pub(super) root: Op,
    /// What the arguments of the outermost sequence receive after the root.
    pub(super) extra_arguments: Vec<Vec<Entity>>,
    /// In the order of their making, so that those of each running block are together.
    pub(super) bindings: Vec<Binding>,
    newest: FxHashMap<Value, usize>,
    /// The running blocks, outermost first.
    pub(super) frames: Vec<Frame>,
    /// What took the place of what. It is applied when a handle is read, so a change costs nothing per handle.
    pub(super) replacements: FxHashMap<Entity, Entity>,
    pub(super) symbols: SymbolTables,
    pub(super) checks_handles: bool,
}

#[derive(Debug)]
pub(super) struct Binding {
    pub(super) handle: Value,
    pub(super) entities: Vec<Entity>,
    /// The error for a use, which still lacks the location of that use.
    pub(super) invalidation: Option<Diagnostic>,
    /// The binding of the same handle in an outer run of its block.
    shadowed: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Frame {
    pub(super) block: Block,
    pub(super) first_binding: usize,
    /// The op of the block that is running.
    pub(super) current: Option<Op>,
}

impl State {
    pub(super) fn new(root: Op, extra_arguments: Vec<Vec<Entity>>, checks_handles: bool) -> Self {
        Self {
            root,
            extra_arguments,
            bindings: Vec::new(),
            newest: FxHashMap::default(),
            frames: Vec::new(),
            replacements: FxHashMap::default(),
            symbols: SymbolTables::new(),
            checks_handles,
        }
    }

    /// The op that the script was applied to.
    pub fn root(&self) -> Op {
        self.root
    }

    /// What `handle` stands for.
    pub fn entities(&self, ir: &Ir, handle: Value) -> impl Iterator<Item = Entity> {
        self.binding(handle).into_iter().flat_map(|binding| self.current_entities(ir, binding))
    }

    /// The ops that `handle` stands for.
    pub fn ops(&self, ir: &Ir, handle: Value) -> Vec<Op> {
        self.entities(ir, handle).filter_map(Entity::op).collect()
    }

    /// The values that `handle` stands for.
    pub fn values(&self, ir: &Ir, handle: Value) -> Vec<Value> {
        self.entities(ir, handle).filter_map(Entity::value).collect()
    }

    /// The attributes that `handle` stands for.
    pub fn params(&self, ir: &Ir, handle: Value) -> Vec<Attribute> {
        self.entities(ir, handle).filter_map(Entity::param).collect()
    }

    /// What each of `handles` stands for.
    pub fn lists(&self, ir: &Ir, handles: &[Value]) -> Vec<Vec<Entity>> {
        handles.iter().map(|&handle| self.entities(ir, handle).collect()).collect()
    }

    /// Says what a result of the running op stands for. The interpreter checks that against its type.
    pub fn set(&mut self, result: Value, entities: impl IntoIterator<Item = impl Into<Entity>>) {
        let shadowed = self.newest.insert(result, self.bindings.len());
        let entities = entities.into_iter().map(Into::into).collect();
        self.bindings.push(Binding { handle: result, entities, invalidation: None, shadowed });
    }

    /// Like [`State::set`], with one list for each result of `op`.
    pub fn set_results(&mut self, ir: &Ir, op: Op, lists: Vec<Vec<Entity>>) {
        for (&result, entities) in op.results(ir).iter().zip(lists) {
            self.set(result, entities);
        }
    }

    /// Calls `work` on each op of `handle` that has not been erased by then.
    ///
    /// # Errors
    ///
    /// The first definite failure, at which it stops, or else all the silenceable ones.
    pub fn for_each_op(&self, ir: &mut Ir, handle: Value, mut work: impl FnMut(&mut Ir, Op) -> Outcome) -> Outcome {
        let mut failures = Vec::new();
        for op in self.ops(ir, handle) {
            match if op.is_erased(ir) { Ok(()) } else { work(ir, op) } {
                Err(Failure::Silenceable(failure)) => failures.push(failure),
                outcome => outcome?,
            }
        }
        failures.into_iter().reduce(Diagnostic::followed_by).map_or(Ok(()), |all| Err(Failure::Silenceable(all)))
    }

    /// The op that `reference` names, as seen from `from`.
    pub fn resolve_symbol(&mut self, ir: &Ir, from: Op, reference: SymbolRefAttr) -> Option<Op> {
        self.symbols.resolve(ir, from, reference).filter(|symbol| !symbol.is_erased(ir))
    }

    pub(super) fn binding_index(&self, handle: Value) -> Option<usize> {
        self.newest.get(&handle).copied()
    }

    pub(super) fn binding(&self, handle: Value) -> Option<&Binding> {
        self.binding_index(handle).map(|index| &self.bindings[index])
    }

    pub(super) fn current_entities(&self, ir: &Ir, binding: &Binding) -> impl Iterator<Item = Entity> {
        binding.entities.iter().map(|&entity| self.successor(entity)).filter(|entity| !entity.is_erased(ir))
    }

    /// What stands in the place of `entity` after all replacements so far.
    pub(super) fn successor(&self, entity: Entity) -> Entity {
        std::iter::successors(Some(entity), |entity| self.replacements.get(entity).copied()).last().unwrap_or(entity)
    }

    pub(super) fn enter(&mut self, block: Block) {
        self.frames.push(Frame { block, first_binding: self.bindings.len(), current: None });
    }

    pub(super) fn leave(&mut self) {
        let first = self.frames.pop().map_or(0, |frame| frame.first_binding);
        for binding in self.bindings.drain(first..).rev() {
            match binding.shadowed {
                Some(index) => self.newest.insert(binding.handle, index),
                None => self.newest.remove(&binding.handle),
            };
        }
    }
}
