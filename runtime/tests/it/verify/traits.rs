//! The traits and interfaces that no dialect of the tool exercises in full.

use std::ops::Range;

use opdef::prelude::*;

use super::parse;

#[derive(Dialect)]
#[dialect(
    name = "c",
    ops = [OuterOp, GraphOp, InnerOp, LonerOp, BroadcastOp, MapOp, RankedOp, FloatOp, PairOp, PackOp, FillOp, ZipOp, WidenOp],
    interfaces = [VerifyAttrs],
)]
pub(super) struct Checked;

impl VerifyAttrs for Checked {
    fn verify_op_attr(&self, ir: &Ir, op: Op, name: Str, _: Attribute) -> Result<()> {
        if name == "c.known" { Ok(()) } else { Err(op.plain_error(ir, format_args!("unknown attribute {name}"))) }
    }
}

#[op(traits = [SingleBlock, NoTerminator, NoRegionArguments])]
struct OuterOp {
    body: Region,
}

#[op(traits = [NoTerminator], interfaces = [RegionKinds])]
struct GraphOp {
    ordered: Region,
    unordered: Region,
}

impl RegionKinds for GraphOp {
    fn is_graph_region(&self, _: &Ir, index: usize) -> bool {
        index == 1
    }
}

#[op(traits = [HasParent<OuterOp>])]
struct InnerOp;

#[op(traits = [HasParentNotOf<OuterOp, GraphOp>])]
struct LonerOp;

#[op_family]
struct Any {
    inputs: Variadic<Operand<AnyType>>,
    outputs: Variadic<OpResult<AnyType>>,
}

#[op(extends = Any, traits = [ResultsBroadcastableShape, SameOperandsAndResultElementType])]
struct BroadcastOp;

#[op(extends = Any, traits = [ElementwiseMappable])]
struct MapOp;

#[op(extends = Any, traits = [SameOperandsAndResultRank, SameOperandsShape])]
struct RankedOp;

#[op(extends = Any, traits = [ResultsAreFloatLike, SameOperandsElementType])]
struct FloatOp;

#[op(traits = [AllRanksMatch<left, right>, AllElementCountsMatch<left, right>])]
struct PairOp {
    left: Operand<AnyType>,
    right: Operand<AnyType>,
}

#[op(extends = Any, traits = [ShapedTypeMatchesElementCountAndTypes<outputs, inputs>])]
struct PackOp;

#[op(extends = Any, interfaces = [DestinationStyle])]
struct FillOp;

impl DestinationStyle for FillOp {
    fn destination_range(&self, ir: &Ir) -> Range<usize> {
        1..self.operands(ir).len()
    }
}

#[op(traits = [SameVariadicOperandSize])]
struct ZipOp {
    left: Option<Operand<AnyType>>,
    right: Option<Operand<AnyType>>,
}

#[op(extends = Any)]
struct WidenOp;

impl InferResultTypes for WidenOp {
    fn infer_result_types(self, _: &Ir) -> Result<Vec<Type>> {
        Ok(vec![Type::I64])
    }
}

/// The verifier's complaint without the op's name, or `ok`.
fn verdict(source: &str) -> String {
    let (ir, module) = parse(source);
    let Err(error) = module.verify(&ir) else { return "ok".into() };
    error.message().split_once("' op ").map_or(error.message(), |(_, rest)| rest).into()
}

#[test]
fn traits_about_types() {
    for (name, inputs, outputs, expected) in [
        ("broadcast", "tensor<3x1xi8>; tensor<?xi8>; i8", "tensor<3x5xi8>", "ok"),
        ("broadcast", "tensor<3xi8>; tensor<2xi8>", "tensor<3xi8>", "operands don't have broadcast-compatible shapes"),
        ("broadcast", "tensor<3xi8>", "tensor<?x2xi8>", "result type '?x2' not broadcast compatible"),
        ("broadcast", "vector<3xi8>", "tensor<3xi8>", "cannot broadcast vector with tensor"),
        ("broadcast", "i8", "i1", "requires the same element type for all operands and results"),
        ("map", "tensor<?x2xi8>; i1", "tensor<3x?xf32>", "ok"),
        ("map", "i8", "vector<2xi8>", "if a result is non-scalar"),
        ("map", "vector<2xi8>", "i8", "if an operand is non-scalar, then there must be"),
        ("map", "vector<2xi8>", "vector<2xi8>, i8", "if an operand is non-scalar, then all results"),
        ("map", "vector<2xi8>", "vector<[2]xi8>", "all non-scalar operands/results must have the same shape"),
        (
            "map",
            "tensor<?xi8>; tensor<2xi8>",
            "tensor<3xi8>",
            "all non-scalar operands/results must have the same shape",
        ),
        ("ranked", "tensor<*xi8>; tensor<2xi8>", "tensor<5xi8>", "ok"),
        ("ranked", "", "", "expected 1 or more operands, but found 0"),
        ("ranked", "tensor<2xi8>", "tensor<i8>", "result type has different rank than operands"),
        ("ranked", "tensor<2xi8>; i8", "", "requires the same shape for all operands"),
        ("float", "i8; vector<2xi8>", "tensor<f16>", "ok"),
        ("float", "i8", "memref<f16>", "requires a floating point type"),
        ("pair", "tensor<2x3xi8>; tensor<3x2xi8>", "", "ok"),
        ("pair", "tensor<2x3xi8>; tensor<6xi8>", "", "failed to verify that all of {left, right} have same rank"),
        ("pack", "i8; i8", "tensor<2xi8>", "ok"),
        ("pack", "i8", "tensor<2xi8>", "failed to verify that shaped type 'outputs' matches 'inputs'"),
        ("fill", "i8; memref<i8>; tensor<i8>", "tensor<i8>", "ok"),
        ("fill", "i8; i8", "", "expected that operand #1 is a tensor or a memref"),
        ("fill", "i8; tensor<i8>", "", "expected the number of tensor results (0)"),
        ("fill", "i8; tensor<i8>", "tensor<i1>", "expected type of operand #1 ('tensor<i8>') to match"),
        ("zip", "i8; i8", "", "ok"),
        ("zip", "i8", "", "has 1 operands, which do not make variadic groups of one size"),
        ("zip", "i8; i8; i8; i8", "", "operand group starting at #0 requires 0 or 1 element, but found 2"),
        ("widen", "", "i8", "inferred type(s) 'i64' are incompatible with return type(s) of operation 'i8'"),
    ] {
        let types: Vec<&str> = inputs.split_terminator(';').collect();
        let values: String =
            types.iter().enumerate().map(|(n, ty)| format!("%{n} = \"x.in\"() : () -> {ty}\n")).collect();
        let names: Vec<String> = (0..types.len()).map(|n| format!("%{n}")).collect();
        let found =
            verdict(&format!("{values}\"c.{name}\"({}) : ({}) -> ({outputs})", names.join(","), types.join(",")));
        assert!(found.starts_with(expected), "{name} ({inputs}) -> ({outputs}): {found}");
    }
}

#[test]
fn traits_about_structure() {
    let cycle = r#"%0 = "x.use"(%0) : (i1) -> i1"#;
    for (source, expected) in [
        (r#""c.outer"() ({ "c.inner"() : () -> () })"#, "ok"),
        (r#""c.inner"()"#, "expects parent op 'c.outer'"),
        (r#""c.loner"() {c.known, other.unknown}"#, "ok"),
        (r#""x.any"() {c.unknown}"#, "unknown attribute c.unknown"),
        (r#""c.outer"() ({ "c.loner"() : () -> () })"#, "expects parent op to not be one of 'c.outer, c.graph'"),
        (r#""c.outer"() ({ ^a: ^b: })"#, "expects region #0 to have 0 or 1 blocks"),
        (r#""c.outer"() ({ ^a(%0: i1): })"#, "region should have no arguments"),
        (&format!(r#""c.graph"() ({{}}, {{ {cycle} }})"#), "ok"),
        (&format!(r#""c.graph"() ({{ {cycle} }}, {{}})"#), "operand #0 does not dominate this use"),
        (r#""c.graph"() ({}, { ^a: ^b: })"#, "expects graph region #1 to have 0 or 1 blocks"),
    ] {
        assert_eq!(verdict(&format!("{source} : () -> ()")), expected, "{source}");
    }
}
