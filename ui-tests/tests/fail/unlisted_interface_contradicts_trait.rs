use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [PokeOp])]
struct Test;

#[op(traits = [Pure])]
struct PokeOp;

impl MemoryEffects for PokeOp {
    fn list_effects(&self, _: &Ir) -> Vec<Effect> {
        vec![Effect::write()]
    }
}

fn main() {}
