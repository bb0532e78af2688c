//! Calls to functions that have no body.
//!
//! In a check, such a function stands for any code: the call is an event, and the callee overwrites the memrefs that
//! it gets and returns seeded values. They depend only on the input and on how many events came before.

use opdef::attributes::SymbolRefAttr;
use opdef::interface::Dyn;
use opdef::interfaces::Callable;

use super::sample::Sampler;
use crate::{Datum, Fault, Machine, Outcome, Storage};

impl Machine<'_> {
    pub(crate) fn call_outside(&mut self, callee: Dyn<dyn Callable>, arguments: &[Datum]) -> Outcome<Vec<Datum>> {
        let ir = self.ir();
        let name = SymbolRefAttr::new(callee.symbol_name(ir).unwrap_or_default(), &[]).to_string();
        let Some(seed) = self.probe.as_ref().map(|probe| probe.seed) else {
            return Err(Fault::unsupported(format_args!("{name} has no body")));
        };
        let shown = arguments.iter().map(|argument| self.contents(argument)).collect::<Outcome<_>>()?;
        self.output(name, shown)?;

        let mut sampler = Sampler::new(seed ^ (self.events().len() as u64) << 32, &[]);
        for argument in arguments {
            if let Datum::MemRef(memref) = argument
                && self.memory.live.get(&memref.buffer).is_some_and(|buffer| buffer.storage != Storage::Constant)
            {
                sampler.fill(self, memref)?;
            }
        }
        callee.signature(ir).results().iter().map(|&ty| sampler.datum(self, ty)).collect()
    }

    /// The elements of a memref as a tensor, and any other datum as it is.
    pub(super) fn contents(&mut self, datum: &Datum) -> Outcome<Datum> {
        let Datum::MemRef(memref) = datum else { return Ok(datum.clone()) };
        let elements = self.tensor(&memref.layout.sizes, |machine, index| {
            let element = machine.load(memref, index)?;
            machine.contents(&element)
        });
        Ok(elements?.into())
    }
}
