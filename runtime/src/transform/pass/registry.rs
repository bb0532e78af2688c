//! The passes that a context knows by name.

use std::collections::BTreeMap;

use super::def::AnyPass;
use super::{FnPass, Pass, PassDef};
use crate::Context;

struct Entry {
    def: &'static PassDef,
    create: Box<dyn Fn() -> Box<dyn AnyPass> + Send + Sync>,
}

#[derive(Default)]
struct Registry(BTreeMap<&'static str, Entry>);

impl Context {
    /// Makes a pass known to [`Pipeline::parse`](super::Pipeline::parse), and gives it a flag in a driver.
    /// It takes the place of an earlier pass of the same name.
    pub fn register_pass<P: Pass>(&mut self) -> &mut Self {
        self.add_pass(Entry { def: P::DEF, create: Box::new(|| Box::new(P::default())) })
    }

    /// Like [`register_pass`](Self::register_pass), for a pass that is a closure.
    pub fn register_fn_pass(&mut self, pass: FnPass) -> &mut Self {
        self.add_pass(Entry { def: pass.def(), create: Box::new(move || Box::new(pass.clone())) })
    }

    fn add_pass(&mut self, entry: Entry) -> &mut Self {
        self.extension_mut::<Registry>().0.insert(entry.def.name(), entry);
        self
    }

    /// The registered passes, ordered by name.
    pub fn passes(&self) -> impl Iterator<Item = &'static PassDef> {
        self.extension::<Registry>().into_iter().flat_map(|registry| registry.0.values()).map(|entry| entry.def)
    }

    /// The summary of the pass called `name`, and a line for each of its options.
    pub fn pass_help(&self, name: &str) -> Option<String> {
        self.create_pass(name).ok().map(|pass| pass.help())
    }

    /// The name, the default and the docs of each option of the pass called `name`.
    #[cfg(feature = "driver")]
    pub(crate) fn pass_options(&self, name: &str) -> Vec<(&'static str, String, &'static str)> {
        let Ok(pass) = self.create_pass(name) else { return Vec::new() };
        pass.options().map(|option| (option.name, option.value.text().unwrap_or_default(), option.docs)).collect()
    }

    pub(super) fn create_pass(&self, name: &str) -> Result<Box<dyn AnyPass>, String> {
        let entry = self.extension::<Registry>().and_then(|registry| registry.0.get(name));
        let Some(entry) = entry else {
            let hint = hint(name, self.passes().map(PassDef::name));
            return Err(format!("'{name}' does not refer to a registered pass or pass pipeline{hint}"));
        };
        Ok((entry.create)())
    }
}

/// The end of a message about an unknown name.
pub(super) fn hint<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    opdef_format::nearest(name, known).map(|nearest| format!("; did you mean '{nearest}'?")).unwrap_or_default()
}
