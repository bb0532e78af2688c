//! Dialects with no code for bytecode, and with encodings and versions of their own.

use opdef::definition::Arity;
use opdef::dynamic::{DialectSpec, Matcher, OpSpec};
use opdef::prelude::*;
use opdef_bytecode::{Bytecode, Decoder, Encoder};

use crate::{bytecode, exact_text, open_context, refusal};

/// A dialect as it was first released.
mod first {
    use super::*;

    #[derive(Dialect)]
    #[dialect(name = "timer", ops = [WaitOp], attrs = [TagAttr], interfaces = [Bytecode])]
    pub(super) struct Timer;

    #[op]
    pub(super) struct WaitOp {
        seconds: Attr<I64Attr>,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
    #[attr_def(format = "`<` $value `>`")]
    pub(super) struct TagAttr {
        value: Attribute,
    }

    impl Bytecode for Timer {
        fn version(&self) -> &'static [u64] {
            &[1]
        }

        /// A tag of a string is binary, and any other is text.
        fn write_attr(&self, e: &mut Encoder<'_>, attr: Attribute) -> bool {
            let Some(text) = attr.cast().and_then(|tag: TagAttr| tag.value.as_str()) else { return false };
            e.bytes(text.bytes());
            true
        }

        fn read_attr(&self, d: &mut Decoder<'_>) -> Result<Option<Attribute>> {
            Ok(Some(TagAttr { value: Str::new(d.bytes()?).into() }.into()))
        }
    }
}

/// The same dialect, which now counts in milliseconds.
mod second {
    use super::*;

    #[derive(Dialect)]
    #[dialect(name = "timer", ops = [WaitOp], interfaces = [Bytecode])]
    pub(super) struct Timer;

    #[op]
    pub(super) struct WaitOp {
        label: Option<Attr<StrAttr>>,
        milliseconds: Attr<I64Attr>,
    }

    impl Bytecode for Timer {
        fn version(&self) -> &'static [u64] {
            &[1, 1]
        }

        fn read_earlier_properties(&self, d: &mut Decoder<'_>, _: OpName) -> Result<Option<Dictionary>> {
            assert_eq!(d.dialect_version(), [1]);
            Ok(Some(Dictionary::empty().with("seconds", d.attr::<Attribute>()?)))
        }

        fn upgrade(&self, ir: &mut Ir, top: Op, _: &[u64]) -> Result<()> {
            for op in top.walk(ir).filter(|op| op.is::<WaitOp>(ir)).collect::<Vec<_>>() {
                let seconds = ir.remove_attr(op, "seconds").and_then(Attribute::as_i64).unwrap_or(0);
                let milliseconds = seconds.checked_mul(1000).ok_or_else(|| op.error(ir, "waits too long"))?;
                ir.set_attr(op, "milliseconds", Attribute::integer(Type::I64, milliseconds));
            }
            Ok(())
        }
    }
}

fn with(dialect: impl Dialect) -> Context {
    let mut context = open_context();
    context.register(dialect);
    context
}

#[track_caller]
fn read(context: Context, bytes: &[u8]) -> String {
    let mut ir = Ir::new(context);
    let top = opdef_bytecode::read(&mut ir, bytes, "test.mlirbc").unwrap();
    top.verify(&ir).unwrap();
    exact_text(&ir, top)
}

#[test]
fn an_earlier_version_is_upgraded_once() {
    let old = bytecode(with(first::Timer), r#""timer.wait"() <{seconds = 3}> : () -> ()"#);
    assert!(read(with(first::Timer), &old).contains(r#""timer.wait"() <{seconds = 3 : i64}> :"#));
    assert!(read(with(second::Timer), &old).contains(r#""timer.wait"() <{milliseconds = 3000 : i64}> :"#));
    let new = bytecode(with(second::Timer), r#""timer.wait"() <{milliseconds = 3}> : () -> ()"#);
    assert!(read(with(second::Timer), &new).contains("<{milliseconds = 3 : i64}>"));

    let endless = bytecode(with(first::Timer), r#""timer.wait"() <{seconds = 9000000000000000000}> : () -> ()"#);
    assert_eq!(refusal(with(second::Timer), &endless), "test.mlir:1:1: error: 'timer.wait' op waits too long");
}

#[test]
fn a_later_or_unknown_version_is_refused() {
    let new = bytecode(with(second::Timer), r#""timer.wait"() <{milliseconds = 3}> : () -> ()"#);
    assert!(refusal(with(first::Timer), &new).ends_with("the dialect 'timer' has version 1.1, which is later than 1"));
    assert!(refusal(open_context(), &new).ends_with("the dialect 'timer' has a version there, and none here"));
}

#[test]
fn a_binary_encoding_needs_its_dialect() {
    let bytes = bytecode(with(first::Timer), r#"module attributes {a.tag = #timer.tag<"slow">} {}"#);
    assert!(read(with(first::Timer), &bytes).contains(r#"#timer.tag<"slow">"#));
    assert!(refusal(with(second::Timer), &bytes).ends_with("'timer' is in a binary encoding that is unknown"));
}

#[test]
fn text_shares_distinct_attributes_and_resources_with_the_rest() {
    let source = r#"module attributes {a.a = distinct[0]<>, a.b = #timer.tag<distinct[1]<>>, a.c = #timer.tag<distinct[0]<>>,
                                       a.d = #timer.tag<dense_resource<w> : tensor<1xi8>>} {}
                    {-# dialect_resources: { builtin: { w: "0x0100000007" } } #-}"#;
    let mut ir = Ir::new(with(first::Timer));
    let top = ir.parse(source, "test.mlir").unwrap();
    assert_eq!(read(with(first::Timer), &opdef_bytecode::write(&ir, top).unwrap()), exact_text(&ir, top));
}

fn with_run_time_dialect() -> Context {
    let op = OpSpec::new("join")
        .operand("left", Arity::Variadic, Matcher::any())
        .operand("right", Arity::Variadic, Matcher::any())
        .attr("width", Arity::Single, Matcher::of_attr(<I64Attr as AttrConstraint>::DEF))
        .attr("hint", Arity::Optional, Matcher::of_attr(<StrAttr as AttrConstraint>::DEF))
        .with_trait("AttrSizedOperandSegments");
    let mut context = open_context();
    context.load(DialectSpec::new("live").op(op)).unwrap();
    context
}

const JOIN: &str = r#""live.join"(%0) <{operandSegmentSizes = array<i32: 0, 1>, width = 2 : i64}> : (i8) -> ()"#;

#[test]
fn a_run_time_op_needs_no_code_and_may_have_been_unregistered() {
    let source = format!(r#"%0 = "a.one"() : () -> i8  {JOIN}"#);
    for writer in [with_run_time_dialect(), open_context()] {
        assert!(read(with_run_time_dialect(), &bytecode(writer, &source)).contains(JOIN));
    }
    let message = refusal(open_context(), &bytecode(with_run_time_dialect(), &source));
    assert!(message.contains("the properties of 'live.join' are in an encoding that only its definition gives"));
}

#[test]
fn an_op_that_lacks_a_required_attribute_is_not_written() {
    let mut ir = Ir::new(with(first::Timer));
    let top = ir.parse(r#""timer.wait"() : () -> ()"#, "test.mlir").unwrap();
    assert!(opdef_bytecode::write(&ir, top).unwrap_err().message().ends_with("'seconds' is missing or invalid"));
}
