//! Dialects that IRDL cannot state as they are defined.

use opdef::definition::Arity;
use opdef::dynamic::{DialectSpec, Matcher, OpSpec, ParametricSpec};
use opdef::prelude::*;
use opdef::types::TupleType;

/// A context with the dialect `d`.
pub(crate) fn awkward() -> Context {
    let mut context = opdef_opt::driver().into_context();
    context.load(DialectSpec::new("other").ty(ParametricSpec::new("t"))).unwrap();
    let foreign = Type::parametric(context.type_def("other", "t").unwrap(), &[]);
    let pair = |first: Type, second: Type| Matcher::parametric("!d.pair", [Matcher::is(first), Matcher::is(second)]);
    let of = |name, matcher| OpSpec::new(name).result("result", Arity::Single, matcher);
    let same = of("same", Matcher::base("!d.same")).attr("tag", Arity::Single, Matcher::base("#d.same"));
    let sized = OpSpec::new("sized").with_trait("SameVariadicResultSize");
    let sized = sized.result("a", Arity::Variadic, Matcher::is(Type::I1));
    let dialect = DialectSpec::new("d")
        .ty(ParametricSpec::new("same"))
        .ty(ParametricSpec::new("pair").param("first", Matcher::any()).param("second", Matcher::any()))
        .ty(ParametricSpec::new("tagged").param("tag", Matcher::base("#d.same")))
        .attr(ParametricSpec::new("same").param("ty", Matcher::base("!d.same")))
        .op(same.result("more", Arity::Single, Matcher::any()))
        .op(of("near", Matcher::any_of([pair(Type::I1, Type::I32), pair(Type::I1, Type::I64)])))
        .op(of("far", Matcher::any_of([pair(Type::I1, Type::I32), pair(Type::F32, Type::I64)])))
        .op(of("open", Matcher::any_of([Matcher::variable("T", Matcher::any()), Matcher::is(Type::I1)])))
        .op(of("named", Matcher::base("!pdl.type")))
        .op(of("foreign", Matcher::is(foreign)))
        .op(of("nested", Matcher::is(Type::from(TupleType::new(&[foreign])))))
        .op(sized.result("b", Arity::Variadic, Matcher::is(Type::I1)));
    context.load(dialect).unwrap();
    context
}

/// It uses [`awkward`] under the name `copy`.
pub(crate) const PROGRAM: &str = r#"module {
  %0:2 = "copy.same"() {tag = #copy.same<!copy.same>} : () -> (!copy.same, i1)
  %1 = "copy.near"() : () -> !copy.pair<i1, i64>
  %2 = "copy.far"() : () -> !copy.pair<f32, i64>
}"#;

#[test]
fn each_loss_and_nothing_else_gets_a_warning() {
    let warnings = opdef_irdl::export(&awkward(), "d", "copy").unwrap().warnings;
    let owners: Vec<&str> = warnings.iter().map(|warning| warning.message().split('\'').nth(1).unwrap()).collect();
    assert_eq!(owners, ["!d.tagged", "d.far", "d.open", "d.named", "d.foreign", "d.nested", "d.sized"]);
}

#[test]
fn the_export_keeps_names_and_constraints() {
    let text = opdef_irdl::export(&awkward(), "d", "copy").unwrap().text;
    let mut context = Context::new();
    opdef_irdl::load(&mut context, text.as_bytes(), "copy.irdl.mlir").unwrap();
    assert_eq!(opdef_irdl::export(&context, "copy", "copy").unwrap().text, text);

    let mut ir = Ir::new(context);
    let module = ir.parse(PROGRAM, "valid.mlir").unwrap();
    module.verify(&ir).unwrap();
    assert_eq!(module.display(&ir).to_string().trim_end(), PROGRAM);
    let wrong = ir.parse(r#"%0 = "copy.near"() : () -> !copy.pair<i1, f32>"#, "invalid.mlir").unwrap();
    assert!(wrong.verify(&ir).is_err());
}

#[test]
fn a_symbol_may_start_with_its_sigil() {
    let source = r##"irdl.dialect @d { irdl.type @"!x" irdl.attribute @"#x" irdl.operation @x }"##;
    let mut context = Context::new();
    opdef_irdl::load(&mut context, source.as_bytes(), "d.irdl.mlir").unwrap();
    assert!(context.type_def("d", "x").is_some() && context.attr_def("d", "x").is_some());
}
