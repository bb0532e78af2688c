//! Passes by name. MLIR registers them for the whole process, and loads the dialects that they need when they run. The
//! runtime has them in each context, where a dialect brings its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex};

use crate::dialects::DIALECTS;
use crate::prelude::*;

type Provider = fn(&mut opdef::Context);

/// Each pass of the library, with the first thing that gives it to a context.
static PROVIDERS: LazyLock<BTreeMap<&str, Provider>> = LazyLock::new(|| {
    let mut context = opdef::Context::new();
    let mut providers = BTreeMap::new();
    let dialects = DIALECTS.iter().map(|dialect| dialect.register);
    for provider in [add_general_passes as Provider].into_iter().chain(dialects).chain([opdef_to_llvm::register as _]) {
        provider(&mut context);
        for pass in context.passes() {
            providers.entry(pass.name()).or_insert(provider);
        }
    }
    providers
});

static REGISTERED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());

fn add_general_passes(context: &mut opdef::Context) {
    opdef_dataflow::register(context);
    opdef_slots::register(context);
}

/// The passes that belong to no dialect.
pub(super) fn general_passes() -> Vec<&'static str> {
    let mut context = opdef::Context::new();
    add_general_passes(&mut context);
    context.passes().map(|pass| pass.name()).collect()
}

pub(crate) fn all_passes() -> impl Iterator<Item = &'static str> {
    PROVIDERS.keys().copied()
}

pub(crate) fn register(names: impl IntoIterator<Item = &'static str>) {
    lock(&REGISTERED).extend(names);
}

/// The passes of the library that the text of a pipeline names.
pub(super) fn passes_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['(', ')', '{', '}', ',', '=']).map(str::trim).filter(|word| PROVIDERS.contains_key(word))
}

pub(super) fn is_registered(name: &str) -> bool {
    lock(&REGISTERED).contains(name)
}

impl Context {
    /// Adds a pass of the library, with the dialects that it comes with.
    pub(super) fn provide(&self, name: &str) {
        if !self.read(|ir| ir.context().passes().any(|pass| pass.name() == name)) {
            self.configure(PROVIDERS[name]);
        }
    }
}
