use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [NopOp])]
struct Test;

#[op(format = "attr-dict")]
struct NopOp;

impl Syntax for NopOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        p.attr_dict(state)
    }

    fn print(self, _: &Ir, p: &mut OpPrinter) {
        p.attr_dict(self, &[]);
    }
}

fn main() {}
