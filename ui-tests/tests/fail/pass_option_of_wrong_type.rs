use opdef::prelude::*;

#[derive(Pass)]
struct Tidy {
    seen: std::collections::HashSet<String>,
}

impl Run for Tidy {
    fn run(&self, _: &mut Ir, _: Op) -> Result<()> {
        Ok(())
    }
}

fn main() {}
