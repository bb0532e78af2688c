//! From a module in the `llvm` dialect to its image.
//!
//! Functions are translated side by side, those that the roots need are picked out, and these are compiled side by
//! side. Results are taken in the order of the module, so neither the image nor the error depends on the threads.

use std::collections::BTreeMap;

use cranelift_codegen::Context;
use cranelift_codegen::ir::Function;
use cranelift_codegen::print_errors::pretty_error;
use opdef::{Diagnostic, Ir, Result};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Level;
use crate::data;
use crate::layout::Shapes;
use crate::link::{Data, Image};
use crate::machine::{Machine, variadic_thunk};
use crate::optimize::{Bodies, Profile, hot_functions};
use crate::symbols::{Symbols, Target};
use crate::translate::Workspace;

/// With fewer functions than this, starting threads costs more than it saves.
const MIN_PARALLEL_FUNCTIONS: usize = 8;

/// Something that is used from outside the image, and how many times it may be called.
pub(crate) type Root = (Target, f64);

pub(crate) struct Pipeline<'a> {
    pub(crate) ir: &'a Ir,
    pub(crate) symbols: Symbols,
    pub(crate) machine: &'a Machine,
    pub(crate) level: Level,
}

struct Translated {
    func: Function,
    /// Present if the level calls for it.
    profile: Option<Profile>,
}

/// What the roots need.
#[derive(Default)]
struct Needed {
    functions: BTreeMap<Target, Translated>,
    data: BTreeMap<Target, Data>,
    thunks: Vec<u32>,
}

impl Pipeline<'_> {
    pub(crate) fn run(self, roots: &[Root]) -> Result<Image> {
        let needed = self.gather(roots)?;
        let hot = self.choose_hot(&needed, roots);
        let final_bodies =
            needed.functions.iter().filter(|(target, _)| !hot.is_empty() && self.symbols.is_near(**target));
        let bodies = Bodies::new(final_bodies.map(|(&target, translated)| (target, &translated.func)));

        let functions: Vec<_> = needed.functions.iter().collect();
        let compiled = self.map(&functions, Context::new, |context, &(&target, translated)| {
            let bodies = hot.contains(&target).then_some(&bodies);
            match self.machine.compile(context, &self.symbols, &translated.func, bodies) {
                Ok(code) => Ok((target, code)),
                Err(error) => {
                    let cause = pretty_error(&context.func, error);
                    Err(Diagnostic::error(self.symbols.location(target), format_args!("cannot compile: {cause}")))
                }
            }
        });
        let mut code = compiled.into_iter().collect::<Result<Vec<_>>>()?;
        code.extend(needed.thunks.iter().map(|&offset| (Target::VariadicThunk(offset), variadic_thunk(offset))));
        Ok(Image { symbols: self.symbols, code, data: needed.data.into_iter().collect() })
    }

    fn gather(&self, roots: &[Root]) -> Result<Needed> {
        let entries = roots.iter().map(|&(target, _)| target).filter(|target| matches!(target, Target::Entry(_)));
        let defined = self.symbols.definitions().filter(|(_, symbol)| symbol.is_function);
        let targets: Vec<Target> = defined.map(|(index, _)| Target::Symbol(index)).chain(entries).collect();
        let translations = self.map(&targets, Workspace::default, |workspace, &target| {
            let func = workspace.translate(self.ir, &self.symbols, &*self.machine.quick, target)?;
            let profile = (self.level == Level::Balanced).then(|| Profile::of(&func));
            Ok(Translated { func, profile })
        });
        let mut translations: FxHashMap<Target, Result<Translated>> = targets.into_iter().zip(translations).collect();

        let mut needed = Needed::default();
        let mut shapes = Shapes::default();
        let mut seen = FxHashSet::default();
        let mut worklist: Vec<Target> = roots.iter().rev().map(|&(target, _)| target).collect();
        while let Some(target) = worklist.pop() {
            if !self.symbols.is_defined(target) || !seen.insert(target) {
                continue;
            }
            if let Target::VariadicThunk(offset) = target {
                needed.thunks.push(offset);
            } else if let Some(translated) = translations.remove(&target) {
                let translated = translated?;
                worklist.extend(translated.func.params.user_named_funcs().values().map(Target::from));
                needed.functions.insert(target, translated);
            } else {
                let data = data::define(self.ir, &self.symbols, &mut shapes, target)?;
                worklist.extend(data.relocations.iter().map(|relocation| relocation.target));
                needed.data.insert(target, data);
            }
        }
        Ok(needed)
    }

    /// The functions to optimise.
    fn choose_hot(&self, needed: &Needed, roots: &[Root]) -> FxHashSet<Target> {
        let mut hot = match self.level {
            Level::Quick => FxHashSet::default(),
            Level::Best => needed.functions.keys().copied().collect(),
            Level::Balanced => {
                let profiles = needed.functions.iter().filter_map(|(&target, it)| Some((target, it.profile.as_ref()?)));
                let in_data = needed.data.values().flat_map(|data| &data.relocations);
                let roots: Vec<Root> =
                    in_data.map(|it| (it.target, f64::INFINITY)).chain(roots.iter().copied()).collect();
                hot_functions(&profiles.collect(), &roots)
            }
        };
        // An entry only moves arguments, and optimising it would inline a second copy of its function.
        hot.retain(|target| !matches!(target, Target::Entry(_)));
        hot
    }

    /// Applies `work` to each item, with a `state` for each thread.
    fn map<T: Sync, S, R: Send>(
        &self,
        items: &[T],
        state: impl Fn() -> S + Send + Sync,
        work: impl Fn(&mut S, &T) -> R + Send + Sync,
    ) -> Vec<R> {
        if items.len() >= MIN_PARALLEL_FUNCTIONS && self.ir.context().is_threading_enabled() {
            return items.par_iter().map_init(state, work).collect();
        }
        let mut state = state();
        items.iter().map(|item| work(&mut state, item)).collect()
    }
}
