//! A spec can say all that a definition can.

use std::fs;

use opdef::Driver;
use opdef::definition::{Arity, Constraint, DialectDef, FieldDef, Kind};
use opdef::dynamic::{DialectSpec, FieldSpec, Matcher, OpSpec, ParamSpec, ParametricSpec};
use opdef::format::DirectiveDef;
use opdef::interface::{Implementor, Model};
use opdef::parametric::ParametricDef;
use opdef::pass::{FnPass, Pipeline};
use opdef::prelude::*;
use opdef::syntax::Parser;
use opdef_arith::{Arith, ConstantOp, SelectOp};
use opdef_cf::{Cases, Cf, Edge, SwitchOp};

/// `func` needs the compiled dialects, so the twins get other names. They are as long, which keeps every column.
const TWINS: [(&str, &str); 2] = [("arith", "arit_"), ("cf", "c_")];

fn twin_name(dialect: &str) -> &'static str {
    TWINS.iter().find(|(compiled, _)| *compiled == dialect).unwrap().1
}

fn attr_spec(def: &ParametricDef) -> ParametricSpec {
    let mut spec = ParametricSpec::new(def.mnemonic).with_format(def.format.unwrap());
    spec.summary = def.summary.map(Into::into);
    def.params.iter().fold(spec, |spec, param| spec.param(param.name, Matcher::of_attr(param.constraint)))
}

fn field_spec(context: &Context, op: OpName, def: &FieldDef) -> FieldSpec {
    let mut field = FieldSpec::new(def.name, def.kind, def.arity, Matcher::any());
    field.segments = def.segments.map(|holder| op.fields()[holder].name.into());
    field.default = def.default_value();
    match def.constraint {
        Constraint::Type(constraint) => field.matcher = Matcher::of_type(constraint),
        Constraint::Attr(constraint) if let Some(compiled) = constraint.parametric() => {
            let twin = context.attr_def(twin_name(compiled.dialect), compiled.mnemonic).unwrap();
            field.matcher = Matcher::of_attr_def(twin);
            field.default = field.default.map(|value| Attribute::parametric(twin, value.params_of(compiled).unwrap()));
        }
        Constraint::Attr(constraint) => field.matcher = Matcher::of_attr(constraint),
        _ => {}
    }
    // New ops hold every default that these dialects have.
    if field.default.is_some() {
        field.arity = Arity::Single;
    }
    field
}

/// Views an op of a twin as the compiled one with the same fields, whose hooks then serve as plain functions.
fn view<O: TypedOp>(op: Op) -> O {
    Implementor::view(op).unwrap()
}

fn op_spec(context: &Context, op: OpName) -> OpSpec {
    let mut spec = OpSpec::new(op.mnemonic());
    spec.fields = op.fields().iter().map(|field| field_spec(context, op, field)).collect();
    spec.traits = op.declared_traits().map(Into::into).collect();
    spec.models = op.models().to_vec();
    spec.format = op.format().map(Into::into);
    match op.as_str() {
        "arith.constant" => spec
            .verify(|ir, op| Verify::verify(view::<ConstantOp>(op), ir))
            .fold(|ir, op| op.attr(ir, "value").map(Into::into))
            .name_results(|ir, op, names| view::<ConstantOp>(op).name_results(ir, names)),
        "arith.select" => spec
            .verify(|ir, op| Verify::verify(view::<SelectOp>(op), ir))
            .syntax(SelectOp::parse, |ir, op, p| view::<SelectOp>(op).print(ir, p)),
        "cf.switch" => spec
            .verify(|ir, op| Verify::verify(view::<SwitchOp>(op), ir))
            .directive("Cases", DirectiveDef::with_refs::<Cases>()),
        _ => spec.directive("Edge", DirectiveDef::of::<Edge>()),
    }
}

fn load_twin(context: &mut Context, compiled: &DialectDef) {
    let name = twin_name(compiled.name);
    // The defaults of the ops are attributes of the dialect, so those come first.
    context
        .load(compiled.attrs.iter().map(|def| attr_spec(def)).fold(DialectSpec::new(name), DialectSpec::attr))
        .unwrap();
    let ops = compiled.ops.iter().map(|&op| op_spec(context, op));
    let ops = ops.fold(DialectSpec::extending(name), DialectSpec::op);
    context.load(ops).unwrap();
}

fn run(flags: &[&str], input: &str) -> String {
    let driver =
        opdef_opt::driver().setup(|context| [Arith::DEF, Cf::DEF].into_iter().for_each(|it| load_twin(context, it)));
    let mut output = Vec::new();
    let mut errors = Vec::new();
    let _ = driver.run_with(["opdef-opt"].iter().chain(flags), input.as_bytes(), &mut output, &mut errors);
    String::from_utf8([output, errors].concat()).unwrap()
}

#[test]
fn arith_and_cf_from_specs_give_the_same_text_and_errors() {
    let to_twins = |text: &str| text.replace("arith.", "arit_.").replace("cf.", "c_.").replace("sc_.", "scf.");
    for file in TWINS.iter().flat_map(|(dialect, _)| fs::read_dir(format!("tests/mlir/{dialect}")).unwrap()) {
        let file = file.unwrap().path();
        let source = fs::read_to_string(&file).unwrap();
        for form in ["-verify-each", "-mlir-print-op-generic"] {
            let flags = ["-split-input-file", "-allow-unregistered-dialect", form];
            let loaded = run(&flags, &to_twins(&source));
            assert!(loaded.contains("_."), "{}: {loaded}", file.display());
            assert_eq!(loaded, to_twins(&run(&flags, &source)), "{}", file.display());
        }
    }
}

fn reprint(spec: DialectSpec, source: &str) -> Result<String> {
    let mut context = Context::new();
    context.load(spec)?;
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "a.mlir")?;
    module.verify(&ir)?;
    Ok(module.children(&ir).map(|op| op.display(&ir).to_string().trim_end().to_owned()).collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_type_has_a_format_optional_parameters_and_hooks() -> Result<()> {
    let mut step = ParamSpec::new("step", Matcher::of_attr(I32Attr::DEF));
    step.default = Some(Attribute::integer(Type::I32, 1));
    let range = ParametricSpec::new("range")
        .param("element", Matcher::of_type(AnyInteger::DEF))
        .optional_param("label", Matcher::of_attr(StrAttr::DEF))
        .with_param(step)
        .with_format("`<` custom<Width>($element, 8) (`as` $label^)? (`by` $step^)? `>`")
        .directive(
            "Width",
            |p, unit| Ok(vec![Type::integer(p.integer::<u32>()? * unit[0].as_i64().unwrap() as u32).into()]),
            |p, element, unit| {
                _ = p.integer(element[0].cast().and_then(Type::int_width).unwrap() / unit[0].as_i64().unwrap() as u32)
            },
        )
        .verify(|held| if held[2].as_i64() == Some(0) { Err("a step cannot be 0".into()) } else { Ok(()) })
        .normalize(|held| (held[0] == Type::integer(0).into()).then(|| Type::NONE.into()));
    let mut context = Context::new();
    context.load(DialectSpec::new("d").ty(range))?;
    let reread = |text: &str| Parser::new(&context, text.as_bytes(), "a.mlir".into()).ty().map(|ty| ty.to_string());
    assert_eq!(reread("!d.range<2 as \"i\" by 1>")?, "!d.range<2 as \"i\">");
    assert_eq!(reread("!d.range<4 by -2>")?, "!d.range<4 by -2>");
    assert_eq!(reread("!d.range<0>")?, "none");
    assert_eq!(reread("!d.range<1 by 0>").unwrap_err().message(), "a step cannot be 0");
    Ok(())
}

#[test]
fn a_wrong_spec_is_refused_in_the_words_of_the_macros() {
    let optional = ParametricSpec::new("t").optional_param("a", Matcher::any());
    let types = [
        (optional.clone().with_format("`<` `>`"), "the format omits the parameter `a`"),
        (optional.clone().param("b", Matcher::any()), "where `a` is absent, `b` would be read in its place"),
        (optional.with_format("custom<D>($a)"), "there is no directive `D`"),
    ];
    let input = || OpSpec::new("op").operand("x", Arity::Single, Matcher::is(Type::I1));
    let ops = [
        (input().with_format("custom<DynamicIndexList>($x) attr-dict"), "passes `$x`, which does not fit"),
        (
            input().with_format("$x attr-dict").syntax(|_, _| Ok(()), |_, _, _| {}),
            "a format and a hand-written `Syntax`",
        ),
        (input().operand("lists", Arity::Nested, Matcher::any()), "`lists` needs `segments`"),
        (input().with_trait(opdef_transform::SingleValueMatcher::DEF), "needs the handle to match"),
    ];
    let types = types.map(|(ty, expected)| (DialectSpec::new("d").ty(ty), expected));
    let ops = ops.map(|(op, expected)| (DialectSpec::new("d").op(op), expected));
    for (spec, expected) in types.into_iter().chain(ops) {
        let error = Context::new().check(spec).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
    }
}

#[test]
fn fields_of_a_spec_fail_as_compiled_ones_do() {
    let element = Matcher::variable("T", Matcher::any_of([Matcher::is(Type::I1), Matcher::base("!builtin.index")]));
    let mut body = FieldSpec::new("body", Kind::Region, Arity::Single, Matcher::any());
    body.arguments = Some(vec![element.clone()]);
    let op = OpSpec::new("op").result("out", Arity::Single, element).field(body).with_trait("NoTerminator");
    let message = |argument: &str, result: &str| {
        let source = format!(r#""d.op"() ({{ ^entry({argument}): }}) : () -> {result}"#);
        reprint(DialectSpec::new("d").op(op.clone()), &source).err().map(|error| error.message().to_owned())
    };
    assert_eq!(message("%a: i1", "i1"), None);
    assert_eq!(message("%a: i1", "f32").unwrap(), "'d.op' op result #0 must be i1 or !builtin.index, but got 'f32'");
    assert_eq!(message("%a: i1", "index").unwrap(), "'d.op' op expected 'index' but got 'i1'");
    assert!(message("", "i1").unwrap().ends_with("any region whose arguments are (i1 or !builtin.index)"));
}

#[test]
fn a_spec_has_patterns_and_names() {
    let mut twice = OpSpec::new("twice").operand("x", Arity::Single, Matcher::is(Type::I1)).flag("keep");
    twice.result_name = Some("same".into());
    let twice = twice.result("y", Arity::Single, Matcher::is(Type::I1)).with_format("$x (`keep` $keep^)? attr-dict");
    let twice = twice.canonicalize(|patterns| {
        patterns.add(|op: Op, rewriter: &mut Rewriter| {
            if op.name(rewriter).as_str() != "d.twice" || op.attr(rewriter, "keep").is_some() {
                return None;
            }
            let input = op.operands(rewriter)[0];
            rewriter.replace(op, input)
        });
    });
    let driver = Driver::new().setup(|context| context.load(DialectSpec::new("d").op(twice)).unwrap());
    let source = "%x = unrealized_conversion_cast to i1  %a = d.twice %x  %b = d.twice %a keep";
    let mut output = Vec::new();
    let _ = driver.run_with(["opdef-opt", "-canonicalize"], source.as_bytes(), &mut output, Vec::new());
    let expected = "module {\n  %0 = unrealized_conversion_cast to i1\n  %same = d.twice %0 keep\n}";
    assert_eq!(String::from_utf8(output).unwrap().trim_end(), expected);
}

#[test]
fn a_closure_is_a_pass_that_pipelines_can_name() -> Result<()> {
    let stamp = FnPass::new("stamp", |ir, op| {
        ir.set_attr(op, "my.stamp", Attribute::unit());
        assert!(ir.context_mut().unwrap_err().message().ends_with("while a pass is running"));
        Ok(())
    })?;
    let mut context = opdef_opt::driver().into_context();
    context.register_fn_pass(stamp.on(opdef_func::FuncOp::NAME).with_docs("Marks a function."));
    assert_eq!(context.pass_help("stamp").as_deref(), Some("Marks a function."));
    let mut ir = Ir::new(context);
    let module = ir.parse("func.func private @f()", "a.mlir")?;
    Pipeline::parse_passes("stamp", ir.context())?.run(&mut ir, module)?;
    assert_eq!(module.display(&ir).to_string(), "module {\n  func.func private @f() attributes {my.stamp}\n}\n");
    assert!(FnPass::new("a b", |_, _| Ok(())).is_err());
    Ok(())
}

#[derive(Clone, Copy)]
struct Writes(Op);

impl From<Writes> for Op {
    fn from(writes: Writes) -> Self {
        writes.0
    }
}

impl MemoryEffects for Writes {
    fn list_effects(&self, _: &Ir) -> Vec<Effect> {
        vec![Effect::write()]
    }
}

#[test]
fn traits_and_interfaces_are_attached_to_a_loaded_op_by_the_rules_of_a_definition() -> Result<()> {
    let mut ir = Ir::new(Context::new());
    let holder = OpSpec::new("holder").region("body", Arity::Single);
    ir.context_mut()?.load(DialectSpec::new("d").op(holder.derive("island")).op(holder).op(OpSpec::new("leaf")))?;
    let [island, holder, leaf] = ["d.island", "d.holder", "d.leaf"].map(|name| ir.context().op_name(name));
    ir.context_mut()?.attach_trait(island, "IsolatedFromAbove")?;
    assert!(island.has_trait::<IsolatedFromAbove>());

    let module = ir.parse(r#""d.holder"() ({ "d.leaf"() : () -> () }) : () -> ()"#, "a.mlir")?;
    assert!(module.verify(&ir).unwrap_err().message().contains("block with no terminator"));
    ir.context_mut()?.attach_trait(leaf, "Terminator")?;
    module.verify(&ir)?;

    let context = ir.context_mut()?;
    context.try_attach_model(leaf, Model::new::<dyn MemoryEffects, _>(Writes))?;
    for (name, op_trait, expected) in [
        (leaf, "Pure", "conflicts with the interface `MemoryEffects`"),
        (leaf, "SingleBlock", "needs a region"),
        (holder, "IsolatedFromAbove", "attach it before the first op is made"),
        (opdef::builtin::ModuleOp::NAME, "Commutative", "only an op that this context has loaded"),
    ] {
        let traits = name.traits().len();
        let error = context.attach_trait(name, op_trait).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
        assert_eq!(name.traits().len(), traits);
    }

    let _shared = Ir::new(ir.context().clone());
    assert!(ir.context_mut().unwrap_err().message().ends_with("while it is shared"));
    Ok(())
}
