//! What each part of the format language reads and writes.

use opdef::prelude::*;
use opdef::syntax::PrintOptions;

#[derive(Dialect)]
#[dialect(name = "f", ops = [GroupsOp, ClausesOp, JointOp, ListsOp, PropsOp, SpacesOp, InferOp, CustomOp, SharedOp, CasesOp, TailOp])]
struct Formats;

#[op(
    format = "($a^ `:` type($a))? (`exact` $exact^)? (`width` $width^):(`narrow`)? (`slow`):(`fast` $fast^)? attr-dict"
)]
struct GroupsOp {
    a: Option<Operand<AnyType>>,
    exact: Flag,
    fast: Flag,
    #[default = 1]
    width: Attr<I32Attr>,
    #[default = 2]
    depth: Attr<I32Attr>,
}

#[op(traits = [AttrSizedOperandSegments], format = "oilist(`if` $a | `over` `(` $b `)` | `eager` $eager) attr-dict")]
struct ClausesOp {
    a: Option<Operand<I32>>,
    b: Variadic<Operand<I32>>,
    eager: Flag,
}

#[op(format = "operands attr-dict `:` type($a) `->` type(results)")]
struct JointOp {
    a: Operand<AnyInteger>,
    b: Variadic<Operand<I32>>,
    c: Variadic<OpResult<AnyType>>,
}

#[op(format = "$lists `:` type($lists) attr-dict")]
struct ListsOp {
    #[segments = sizes]
    lists: Variadic<Variadic<Operand<AnyType>>>,
    sizes: Attr<DenseI32ArrayAttr>,
}

#[op(format = "$a prop-dict attr-dict-with-keyword")]
struct PropsOp {
    a: Attr<DenseI64ArrayAttr>,
    b: Attr<I32Attr>,
}

#[op(format = "`` `<` $a `>` ` ` `(` qualified($b) `)` `\\n` `end` attr-dict")]
struct SpacesOp {
    a: Attr<StrAttr>,
    b: Attr<DenseI64ArrayAttr>,
}

#[op(traits = [AllTypesMatch<seed, inputs, output>], format = "`(` $inputs `)` $seed attr-dict")]
struct InferOp {
    inputs: Variadic<Operand<AnyType>>,
    seed: Attr<TypedAttr>,
    output: OpResult<AnyType>,
}

#[op(
    traits = [AttrSizedOperandSegments],
    format = "custom<DynamicIndexList>($a, $static_a) (custom<Bound>($limit, $strict)^ `steps`)? \
              `:` type($result) custom<Repeated>(ref(type($result)), type($copy)) attr-dict"
)]
struct CustomOp {
    a: Variadic<Operand<I32>>,
    static_a: Attr<DenseI64ArrayAttr>,
    limit: Option<Operand<I32>>,
    strict: Flag,
    result: OpResult<AnyType>,
    copy: OpResult<AnyType>,
}

/// `below %limit`, `upto %limit` or nothing.
struct Bound;

impl Directive for Bound {
    type Params = (Option<OperandName>, bool);

    fn parse(p: &mut OpParser) -> Result<Self::Params> {
        let strict = p.eat("below");
        Ok(((strict || p.eat("upto")).then(|| p.operand()).transpose()?, strict))
    }

    fn print(p: &mut OpPrinter, (limit, strict): Printed<Self::Params>) {
        p.text(if strict { "below " } else { "upto " }).values(limit.as_slice());
    }
}

/// A type, or `twice` for one that is equal to an earlier one.
struct Repeated;

impl DirectiveWithRefs for Repeated {
    type Refs = Type;
    type Params = Type;

    fn parse(p: &mut OpParser, earlier: Type) -> Result<Type> {
        if p.eat("twice") { Ok(earlier) } else { p.ty() }
    }

    fn print(p: &mut OpPrinter, earlier: Type, ty: Type) {
        if ty == earlier {
            p.text("twice")
        } else {
            p.ty(ty)
        };
    }
}

#[op(format = "(`from` $a^ (`to` $b^)?)? attr-dict")]
struct SharedOp {
    a: Option<Attr<I32Attr>>,
    b: Option<Attr<I32Attr>>,
}

#[op(format = "$cases attr-dict")]
struct CasesOp {
    cases: Variadic<Region>,
}

#[op(format = "($values^)? ($label^)? attr-dict")]
struct TailOp {
    values: Variadic<Operand<I32>>,
    label: Option<Attr<StrAttr>>,
}

/// Reads `op` where `%0` is an `i32`, and returns how it is printed, or the error.
fn reprint(op: &str, generic: bool) -> String {
    let mut context = Context::new();
    context.register(Formats);
    let mut ir = Ir::new(context);
    match ir.parse(format!("%0 = f.infer() 0 : i32\n{op}"), "test.mlir") {
        Ok(module) => {
            let op = module.children(&ir).last().unwrap();
            let options = PrintOptions::new().generic(generic).assume_verified(true);
            op.display(&ir).with(options).to_string().trim_end_matches('\n').to_owned()
        }
        Err(error) => error.message().to_owned(),
    }
}

#[test]
fn custom_forms_print_as_they_were_read() {
    for op in [
        "f.groups narrow slow",
        "f.groups %0 : i32 exact width 3 fast {depth = 5 : i32, x}",
        "f.clauses",
        "f.clauses if %0 over(%0, %0) eager",
        "f.joint %0, %0, %0 : i32 -> ",
        "%1:2 = f.joint %0 {x} : i32 -> f32, i1",
        "f.lists (%0, %0), (), (%0) : (i32, i32), (), (i32)",
        "f.props [1, 2] <{b = 3 : i32}> attributes {x}",
        "f.spaces<\"a\"> (array<i64: 1>)\n end",
        "%1 = f.infer(%0, %0) 4 : i32",
        "%result, %copy = f.custom [] : i1 f32",
        "%result, %copy = f.custom [1, %0, -3] below %0 steps : i1 twice",
        "f.shared from 1 to 2",
        "f.cases  {x}",
        "f.cases {\n}, {\n} {x = 1 : i8}",
    ] {
        assert_eq!(reprint(op, false), op);
        assert_eq!(reprint(&reprint(op, true), false), op);
    }
}

#[test]
fn defaults_and_the_order_of_clauses_are_normalized() {
    assert_eq!(reprint("f.groups width 1 slow {depth = 2 : i32}", false), "f.groups narrow slow");
    assert_eq!(reprint("f.clauses eager over() if %0", false), "f.clauses if %0 eager");
}

#[test]
fn an_optional_end_leaves_the_next_op_alone() {
    assert_eq!(reprint("f.tail\n%a, %b:1 = f.custom [] : i1 twice\nf.tail\n%0, %0", false), "f.tail %0, %0");
    assert_eq!(reprint("f.tail\n\"f.shared\"() : () -> ()", false), "f.shared");
    assert_eq!(reprint("f.tail\n\"label\"", false), "f.tail \"label\"");
}

#[test]
fn the_parser_fills_in_segment_sizes() {
    assert!(reprint("f.clauses over(%0, %0)", true).contains("operandSegmentSizes = array<i32: 0, 2>"));
    assert!(reprint("f.lists (), (%0) : (), (i32)", true).contains("sizes = array<i32: 0, 1>"));
}

#[test]
fn an_op_that_its_format_would_cut_short_is_printed_in_generic_form() {
    let op = r#""f.shared"() <{b = 2 : i32}> : () -> ()"#;
    assert_eq!(reprint(op, false), op);
}

#[test]
fn faults_are_reported_in_mlirs_words() {
    for (op, message) in [
        ("f.groups slow", "custom op 'f.groups' expected 'narrow'"),
        ("f.groups %0 : narrow slow", "number of operands and types do not match: got 1 operands and 0 types"),
        ("f.groups narrow slow {depth = 1 : i8}", "'f.groups' op attribute 'depth' failed to satisfy constraint"),
        ("f.clauses eager eager", "`eager` clause can appear at most once"),
        ("f.joint %0 : f32 -> i1", "invalid kind of type specified: expected builtin.integer, but found 'f32'"),
        ("f.props [1] <{a = array<i64>}>", "unknown key '\"a\"' when parsing properties dictionary"),
        ("f.infer(%0) 1 : i8", "expects different type than prior uses: 'i8' vs 'i32'"),
        ("f.custom [1 2]", "expected ']' in dynamic index list"),
    ] {
        let found = reprint(op, false);
        assert!(found.contains(message), "{op}: {found}");
    }
}
