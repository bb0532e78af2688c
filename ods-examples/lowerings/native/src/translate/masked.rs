//! Loads and stores of only some lanes. Each lane is a branch, since the others may not be touched.

use cranelift_codegen::ir::{self as clif, InstBuilder};
use opdef::{Result, Value};

use super::memory::Place;
use super::{Parts, Translator};
use crate::layout::Vector;

/// Where the lanes lie.
#[derive(Clone, Copy)]
pub(super) enum Spread {
    /// One after another from this pointer.
    Consecutive(Value),
    /// Likewise, but without gaps for the lanes that are off.
    Compressed(Value),
    /// At the lanes of this vector of pointers.
    Scattered(Value),
}

impl Translator<'_> {
    pub(super) fn masked_load(&mut self, spread: Spread, mask: Value, otherwise: Option<Value>) -> Result<()> {
        let vector = self.as_vector(self.result_type())?;
        let mut lanes = match otherwise {
            Some(otherwise) => self.lanes(otherwise),
            None => Parts::from_elem(self.e.constant(vector.lane, 0), vector.count as usize),
        };
        for (lane, (is_on, address)) in lanes.iter_mut().zip(self.masked_lanes(vector, spread, mask)?) {
            let [load, next] = [(); 2].map(|()| self.e.create_block());
            let merged = self.e.append_block_param(next, vector.lane.register());
            self.e.ins().brif(is_on, load, &[], next, &[(*lane).into()]);
            self.e.switch_to_block(load);
            let loaded = self.read_scalar(vector.lane, Place::plain(address));
            self.e.ins().jump(next, &[loaded.into()]);
            self.e.switch_to_block(next);
            *lane = merged;
        }
        self.give_lanes(&lanes)
    }

    pub(super) fn masked_store(&mut self, spread: Spread, mask: Value, value: Value) -> Result<()> {
        let vector = self.as_vector(value.ty(self.ir))?;
        for (lane, (is_on, address)) in self.lanes(value).into_iter().zip(self.masked_lanes(vector, spread, mask)?) {
            let [store, next] = [(); 2].map(|()| self.e.create_block());
            self.e.ins().brif(is_on, store, &[], next, &[]);
            self.e.switch_to_block(store);
            self.write_scalar(vector.lane, Place::plain(address), lane);
            self.e.ins().jump(next, &[]);
            self.e.switch_to_block(next);
        }
        Ok(())
    }

    /// Whether each lane is on, and its address.
    fn masked_lanes(&mut self, vector: Vector, spread: Spread, mask: Value) -> Result<Vec<(clif::Value, clif::Value)>> {
        if vector.lane.width() != vector.lane.register().bits() {
            return Err(self.refuse("a masked access to lanes of this width"));
        }
        let mask = self.broadcast(mask, vector.count)?;
        let mut address = match spread {
            Spread::Scattered(pointers) => {
                return Ok(mask.into_iter().zip(self.broadcast(pointers, vector.count)?).collect());
            }
            Spread::Consecutive(pointer) | Spread::Compressed(pointer) => self.scalar(pointer),
        };
        let mut lanes = Vec::new();
        for is_on in mask {
            lanes.push((is_on, address));
            let next = self.e.ins().iadd_imm_u(address, i64::from(vector.lane.width() / 8));
            address = if let Spread::Compressed(_) = spread { self.e.ins().select(is_on, next, address) } else { next };
        }
        Ok(lanes)
    }
}
