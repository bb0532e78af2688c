//! The text form of ops: hand-written syntax, names, threads and limits.

use std::fmt::Write;

use opdef::prelude::*;
use opdef::syntax::limits::MAX_REGION_NESTING;
use opdef::syntax::{AsmNames, Namer, OpParser, OpPrinter, ParseOptions, PrintOptions, RegionStyle, Syntax};

#[derive(Dialect)]
#[dialect(name = "t", ops = [FnOp, LetOp, NamedOp, SplitOp, FreshOp])]
struct Test;

#[op(traits = [IsolatedFromAbove, NoTerminator], default_dialect = "t")]
struct FnOp {
    sym_name: Attr<SymbolNameAttr>,
    sym_visibility: Option<Attr<StrAttr>>,
    function_type: Attr<TypeAttr>,
    arg_attrs: Option<Attr<ArrayAttr>>,
    res_attrs: Option<Attr<ArrayAttr>>,
    body: Region,
}

impl Syntax for FnOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        p.function(state)
    }

    fn print(self, _: &Ir, p: &mut OpPrinter) {
        p.function(*self);
    }
}

/// `t.let (%a = %x, %b = %y) { ... }`
#[op(traits = [NoTerminator])]
struct LetOp {
    initial: Variadic<Operand<I32>>,
    body: Region,
}

impl Syntax for LetOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (mut arguments, initial) = p.assignments()?;
        arguments.iter_mut().for_each(|argument| argument.ty = Type::I32);
        state.add_operands(p.resolve_each(&initial, Type::I32)?).add_region(p.region(&arguments)?);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.text(" ").assignments(self.body(ir).arguments(ir), self.initial(ir));
        p.text(" ").region(self.body(ir), RegionStyle::BODY).attr_dict(*self, &[]);
    }
}

/// Gives its label to its result, and to the blocks and arguments in it.
#[op(traits = [NoTerminator], format = "$label $body attr-dict")]
struct NamedOp {
    label: Attr<StrAttr>,
    result: OpResult<I32>,
    body: Region,
}

impl AsmNames for NamedOp {
    fn name_results(self, ir: &Ir, names: &mut Namer) {
        names.value(self.result(ir), self.label(ir));
    }

    fn name_arguments(self, ir: &Ir, region: Region, names: &mut Namer) {
        for &argument in region.arguments(ir) {
            names.value(argument, self.label(ir));
        }
    }

    fn name_blocks(self, ir: &Ir, names: &mut Namer) {
        if let Some(entry) = self.body(ir).entry(ir) {
            names.block(entry, self.label(ir));
        }
    }
}

#[op(format = "type($rest) attr-dict")]
struct SplitOp {
    head: OpResult<I32>,
    rest: Variadic<OpResult<AnyType>>,
}

#[op(result_name = "fresh", format = "attr-dict")]
struct FreshOp {
    result: OpResult<I32>,
}

fn new_ir(threads: bool) -> Ir {
    let mut context = Context::new();
    context.register(Test).allow_unregistered_dialects(true).enable_threading(threads);
    Ir::new(context)
}

/// The text printed again, or else the error.
fn reprint(source: &str, options: PrintOptions, threads: bool) -> String {
    let mut ir = new_ir(threads);
    match ir.parse(source, "in") {
        Ok(module) => module.display(&ir).with(options).to_string(),
        Err(error) => error.to_string(),
    }
}

/// Checks the lines inside the module, or the error.
#[track_caller]
fn check(source: &str, expected: &[&str]) {
    let text = reprint(source, PrintOptions::new(), false);
    let inside = text.strip_prefix("module {\n").and_then(|text| text.strip_suffix("}\n")).unwrap_or(&text);
    assert_eq!(inside.lines().map(str::trim).collect::<Vec<_>>(), expected);
}

#[test]
fn functions_keep_their_signature() {
    for declaration in [
        "t.fn @f()",
        "t.fn private @f(i32 {x.a}, f32) -> (i1 {x.b = 2 : i8}) attributes {x.c}",
        r#"t.fn nested @"f g"() -> ((i1) -> i1)"#,
        "t.fn @f() -> (i1, i2)",
    ] {
        check(declaration, &[declaration]);
    }
    check(
        "t.fn @f(%a: i32 {x.a}) -> (i1) { %b = t.fresh  let (%c = %b) { t.fresh } }",
        &[
            "t.fn @f(%arg0: i32 {x.a}) -> i1 {",
            "%fresh = fresh",
            "let (%arg1 = %fresh) {",
            "%fresh_0 = t.fresh",
            "}",
            "}",
        ],
    );
}

#[test]
fn faults_in_a_custom_form_name_the_op() {
    check("t.fn @f(%a: i1, i1)", &["in:1:17: error: custom op 't.fn' expected SSA identifier"]);
    check("t.fn @f(i1, %a: i1)", &["in:1:13: error: custom op 't.fn' expected type instead of SSA identifier"]);
    check("t.fn @f() {}", &["in:1:11: error: custom op 't.fn' expected non-empty function body"]);
    check("t.fn @f(%a: i1) { ^b: }", &["in:1:19: error: invalid block name in region with named arguments"]);
    check(
        "t.fn @f(%a: i32) { let (%a = %a) {} }",
        &["in:1:25: error: region entry argument '%a' is already in use", "in:1:9: note: previously referenced here"],
    );
}

#[test]
fn suggested_names_are_made_valid_and_distinct() {
    check(
        r#"t.named "1 a/b" {}  t.named "" {}  t.named "x" { ^a(%a: i1): }  t.named "x" {}  t.split i1, i2"#,
        &[
            r#"%_1_a2Fb = t.named "1 a/b" {"#,
            "}",
            r#"%0 = t.named "" {"#,
            "}",
            r#"%x = t.named "x" {"#,
            "^x(%x_1: i1):",
            "}",
            r#"%x_0 = t.named "x" {"#,
            "}",
            "%head, %rest:2 = t.split i1, i2",
        ],
    );
}

#[test]
fn an_invalid_op_prints_in_generic_form() {
    let text = reprint(r#""t.fresh"() : () -> f32"#, PrintOptions::new(), false);
    assert_eq!(text, "\"builtin.module\"() ({\n  %0 = \"t.fresh\"() : () -> f32\n}) : () -> ()\n");
}

#[test]
fn any_single_op_may_be_the_top_op() {
    let (mut ir, options) = (new_ir(false), ParseOptions::new().implicit_module(false).first_line(7));
    let top = ir.parse_with("t.fn @f()", "in", options).unwrap();
    assert_eq!((top.name(&ir), top.parent(&ir)), (FnOp::NAME, None));
    assert_eq!(top.location(&ir), Location::file("in".into(), 7, 1));
    let error = ir.parse_with("t.fn @f() t.fn @g()", "in", options).unwrap_err();
    assert_eq!(error.message(), "source must contain a single top-level operation, found: 2");
}

#[test]
fn regions_nest_up_to_the_limit() {
    let nest = |depth| "\"x.y\"() ({".repeat(depth) + &"}) : () -> ()".repeat(depth);
    assert_eq!(
        reprint(&nest(MAX_REGION_NESTING), PrintOptions::new(), true).matches("x.y").count(),
        MAX_REGION_NESTING
    );
    assert!(reprint(&nest(100_000), PrintOptions::new(), true).ends_with("regions nest past the limit of 4096 levels"));
}

/// Enough functions to be read and printed on several threads, with `middle` between two of them.
fn many_functions(middle: &str) -> String {
    let mut text = String::new();
    for index in 0..2000 {
        let map = format!("affine_map<(i) -> (i + {})>", index % 50);
        writeln!(text, "t.fn @f{index}(%a: i32) {{\n  %0 = fresh {{x.m = {map}}} loc(#late)\n  let (%b = %0) {{}}\n}}")
            .unwrap();
        if index == 1200 {
            writeln!(text, "{middle}").unwrap();
        }
    }
    text + "#late = loc(\"late\")\n"
}

#[test]
fn threads_change_no_text_and_no_error() {
    let nested = format!("module {{\n{}}}", "t.fn @g()\n".repeat(10_000));
    let cases = [
        ("", "module {"),
        ("#alias = 1\n\"x.y\"() {a = #alias} : () -> ()", "{a = 1 : i64}"),
        (&nested, "@g"),
        ("%a = t.fresh", "region entry argument '%a' is already in use"),
        ("t.fn @g() { let (%b = %nothing) {} }", "in:4805:23: error: use of undeclared SSA value name"),
        ("t.fn @g(", "in:4805:9: error: expected non-function type"),
    ];
    for (middle, expected) in cases {
        let source = many_functions(middle);
        for generic in [false, true] {
            let options = PrintOptions::new().debug_info(true).assume_verified(true).generic(generic);
            let alone = reprint(&source, options, false);
            assert!(generic || alone.contains(expected), "no `{expected}`");
            assert!(alone == reprint(&source, options, true), "threads changed the text around `{expected}`");
        }
    }
}
