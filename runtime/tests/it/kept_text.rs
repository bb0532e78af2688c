//! Types and attributes that keep their text, and constraints with a default type.

use opdef::parametric::KeptText;
use opdef::prelude::*;
use opdef::syntax::{DialectSyntax, Parser};

#[derive(Dialect)]
#[dialect(name = "k", ops = [HoldOp, LaneOp], types = [MeshType, OtherType], attrs = [NoteAttr, PairAttr])]
#[dialect(interfaces = [DialectSyntax])]
struct Kept;

impl DialectSyntax for Kept {
    fn parse_type(&self, _: &mut Parser<'_>, mnemonic: &str) -> Result<Option<Type>> {
        Ok((mnemonic == "int").then_some(Type::I32))
    }
}

#[derive(Type)]
#[type_def(format = "`` $text")]
struct MeshType {
    text: KeptText,
}

#[derive(Type)]
#[type_def(mnemonic = "", format = "$text")]
struct OtherType {
    text: KeptText,
}

#[derive(Attribute)]
#[attr_def(format = "`` $text")]
struct NoteAttr {
    text: KeptText,
}

#[derive(Attribute)]
#[attr_def(format = "$note `and` $count")]
struct PairAttr {
    note: NoteAttr,
    count: u8,
}

#[op(format = "$note `then` attr-dict")]
struct HoldOp {
    note: Attr<NoteAttr>,
}

#[derive(TypeConstraint)]
#[constraint(default = Type::I32)]
struct Lane(AnySignlessInteger);

#[op(format = "attr-dict")]
struct LaneOp {
    lane: OpResult<Lane>,
}

fn reprint(source: &str) -> Result<String> {
    let mut context = Context::new();
    context.register(Kept);
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "a.mlir")?;
    module.verify(&ir)?;
    Ok(module.children(&ir).map(|op| op.display(&ir).to_string()).collect())
}

#[track_caller]
fn prints_as(source: &str, expected: &str) {
    assert_eq!(reprint(source).unwrap(), expected);
    assert_eq!(reprint(expected).unwrap(), expected);
}

#[test]
fn text_is_kept_in_each_form() {
    for (given, printed) in [
        ("!k.mesh", "!k.mesh"),
        ("!k.mesh<4x?xf32,\r\n\t(a) -> \"b >\">", "!k.mesh<4x?xf32, (a) -> \"b >\">"),
        ("!k<mesh of 3>", "!k<mesh of 3>"),
        ("!k.pointer<!k.mesh<1>, Function>", "!k.pointer<!k.mesh<1>, Function>"),
        ("!k<\"quoted\">", "!k<\"quoted\">"),
        ("!k.int", "i32"),
    ] {
        let cast = |ty: &str| format!("%0 = unrealized_conversion_cast to {ty} {{last}}");
        assert_eq!(reprint(&cast(given)).unwrap().replace("builtin.", ""), cast(printed));
    }
}

#[test]
fn aliases_in_the_text_are_expanded() {
    prints_as("#a = [1, 2]\n!t = f32\nk.hold <#a, !t, #b.c> then", "k.hold <[1, 2], f32, #b.c> then");
}

#[test]
fn aliases_that_expand_without_bound_are_refused() {
    let mut source = format!("#a0 = #k.note<\"{}\">\n", "x".repeat(1 << 20));
    for level in 1..40 {
        source += &format!("#a{level} = #k.note<#a{0}, #a{0}>\n", level - 1);
    }
    assert!(reprint(&source).is_err());
}

#[test]
fn only_text_in_brackets_is_printed_without_its_mnemonic() {
    prints_as("k.hold #k.note<a<b>> then", "k.hold <a<b>> then");
    prints_as("k.hold #k<note a b> then", "k.hold #k<note a b> then");
    prints_as("k.hold <> then {p = #k<pair <a> and 2>}", "k.hold <> then {p = #k<pair <a> and 2>}");
    assert!(reprint("k.hold <a then").is_err());
}

#[test]
fn a_default_type_is_inferred_and_another_is_kept() {
    prints_as("%0 = \"k.lane\"() : () -> i32", "%0 = k.lane");
    prints_as("%0 = \"k.lane\"() : () -> i8", "%0 = \"k.lane\"() : () -> i8");
}
