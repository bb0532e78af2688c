//! Signals with names.

use opdef::prelude::*;

/// Gives a signal a name, which is the SSA name of the result unless a string follows.
///
/// ```mlir
/// %x = wire.constant 3 : i8
/// %carry = wire.net %x : i8
/// %0 = wire.net %x named "carry out" : i8
/// ```
#[op(traits = [AllTypesMatch<input, output>])]
pub struct NetOp {
    /// The signal.
    input: Operand<AnyType>,
    /// What it is called. It may be empty.
    label: Attr<StrAttr>,
    /// The same signal.
    output: OpResult<AnyType>,
}

/// The label that an SSA name stands for. A number stands for none.
fn label_of(name: &str) -> &str {
    if name.starts_with(|c: char| c.is_ascii_digit()) { "" } else { name }
}

impl AsmNames for NetOp {
    fn name_results(self, ir: &Ir, names: &mut Namer) {
        names.value(self.output(ir), self.label(ir));
    }
}

impl Syntax for NetOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let input = p.operand()?;
        let implied = p.result_names().first().map_or("", |&(name, _)| label_of(name));
        state.set_attr("label", if p.eat("named") { p.string()? } else { implied.into() });
        p.attr_dict(state)?;
        let ty = p.colon_type()?;
        state.add_operands([p.resolve(input, ty)?]).add_result_types([ty]);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.text(" ").value(self.input(ir));
        if label_of(&p.name_of(self.output(ir))) != self.label(ir).as_str() {
            p.text(" named ").string(self.label(ir));
        }
        p.attr_dict(self, &["label"]).text(" : ").ty(self.output_type(ir));
    }
}
