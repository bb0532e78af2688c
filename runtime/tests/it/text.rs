//! Types, attributes and locations: from text to values and back.

use opdef::num::{ApFloat, FloatKind};
use opdef::syntax::Parser;
use opdef::syntax::limits::{MAX_CHAIN_NESTING, MAX_EXPANSION, MAX_LITERAL_DIGITS, MAX_NESTING};
use opdef::types::{DYNAMIC, MemRefElement, MemRefType, VectorElement};
use opdef::{Attribute, Context, Dialect, Ir, Result, Str, Type};
use proptest::prelude::*;

#[derive(Dialect)]
#[dialect(name = "own", types = [CellType, TagType])]
struct Own;

#[derive(Clone, Copy, Type)]
#[type_def(interfaces = [MemRefElement, VectorElement])]
struct CellType;

impl MemRefElement for CellType {}

impl VectorElement for CellType {}

#[derive(Type)]
#[type_def(alias = |tag| Some(tag.name.to_string()))]
struct TagType {
    name: Str,
    content: Attribute,
}

fn context() -> Context {
    let mut context = Context::new();
    context.register(Own).allow_unregistered_dialects(true);
    context
}

fn read<T>(text: impl AsRef<[u8]>, parse: impl FnOnce(&mut Parser<'_>) -> Result<T>) -> Result<T> {
    let context = context();
    let mut parser = Parser::new(&context, text.as_ref(), "t".into());
    let value = parse(&mut parser)?;
    if parser.at_end() { Ok(value) } else { Err(parser.error("text is left over")) }
}

fn attribute(text: impl AsRef<[u8]>) -> Result<Attribute> {
    read(text, |parser| parser.attribute())
}

/// The attribute as printed, or the error.
fn answer(text: impl AsRef<[u8]>) -> String {
    attribute(text).map_or_else(|error| error.to_string(), |attr| attr.to_string())
}

/// One attribute a line, in the form that is printed.
const CANONICAL: &str = r#"[1, 2.000000e+00, 0x7FF0000000000000 : f64, "a\0A\22\\" : i32, unit, true, 255 : ui8, 0 : i0]
[-170141183460469231731687303715884105728 : i128, 340282366920938463463374607431768211455 : ui128]
[3.14159274 : f32, 1.2345678899999999E-20, 0x4B3C614E : f32, 4.480000e+02 : f8E4M3FN, 1.000000e+00 : f80]
{a, b = 1 : i64, "c d" = @e::@"f g"}
(i32, tuple<>, tuple<f16, none>) -> ((complex<f32>) -> (), si7)
() -> (() -> index)
[vector<2x[4]xf32>, vector<i1>, tensor<0x4x?xf32, "sparse">, tensor<*x!a.b<c, "d>" -> (e)>>]
[memref<4x?xf32, strided<[?, -1], offset: 3>, 2>, memref<*xmemref<i1>, 1 : i32>]
affine_map<(d0, d1)[s0] -> (d0 - d1 * 2 - 1, -(d0 mod s0), (d0 floordiv 2) * s0, d0 - (d1 + s0))>
affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>
dense<[[1, -2], [3, 4]]> : tensor<2x2xi8>
dense<[(1.000000e+00,-2.500000e+00), (0x7FC00000,4.000000e+00)]> : tensor<2xcomplex<f32>>
[dense<[["a"], ["b"]]> : tensor<2x1x!a.s>, dense<> : tensor<0x2xindex>, dense_resource<blob> : tensor<3xi8>]
dense<7> : tensor<1000000x1000000xi32>
[sparse<[[0, 1], [1, 1]], [true, false]> : tensor<2x2xi1>, sparse<> : tensor<2xf32>]
[array<i1: true>, array<i32: 1, -2>, array<i64>, array<ui8: 255>, array<f16: 0x7C00>]
[distinct[0]<1 : i8>, distinct[1]<>, distinct[0]<1 : i8>]
loc(callsite("f"("a":1:2) at fused<"m">["b":3:4 to 5:6, "c":1:2 to :9, "n"]))
[#a.b<[1, {2}]> : i32, #a<"x">, #a.c]"#;

#[test]
fn printed_text_reads_back_unchanged() {
    for text in CANONICAL.lines() {
        assert_eq!(answer(text), text);
    }
}

#[test]
fn text_cut_off_anywhere_is_refused_or_whole() {
    for text in CANONICAL.lines() {
        for cut in (0..text.len()).map(|len| &text[..len]) {
            match attribute(cut) {
                Ok(attr) => assert_eq!(answer(attr.to_string()), attr.to_string()),
                Err(error) => assert!(error.location().file_position().is_some(), "{cut}"),
            }
        }
    }
}

#[test]
fn other_spellings_are_normalised() {
    for (text, printed) in [
        ("255 : i8", "-1 : i8"),
        ("0x10", "16 : i64"),
        ("1 : i1", "true"),
        ("0.1 : bf16", "1.000980e-01 : bf16"),
        ("{b = unit, a = \"\\n\\té\"}", r#"{a = "\0A\09\C3\A9", b}"#),
        ("memref<4 x f32, affine_map<(i) -> (i)>, 0>", "memref<4xf32>"),
        ("dense<[2, 2]> : tensor<2xi8>", "dense<2> : tensor<2xi8>"),
        ("dense<\"0x0100FFFF\"> : tensor<2xi16>", "dense<[1, -1]> : tensor<2xi16>"),
        ("dense<\"0x05\"> : tensor<3xi1>", "dense<[true, false, true]> : tensor<3xi1>"),
        ("affine_set<(i) : (i <= 4)>", "affine_set<(d0) : (-d0 + 4 >= 0)>"),
        ("affine_map<(i, j) -> (2 + j + i + 3, j + i)>", "affine_map<(d0, d1) -> (d0 + d1 + 5, d0 + d1)>"),
        ("affine_map<(i) -> (i - i floordiv 4 * 4, (i * 6 + 1) mod 3)>", "affine_map<(d0) -> (d0 mod 4, 1)>"),
        (
            "affine_map<() -> (-7 floordiv 2, -7 ceildiv 2, -7 mod 2, 1 mod 0)>",
            "affine_map<() -> (-4, -3, 1, 1 mod 0)>",
        ),
        ("loc(fused[\"a\", unknown, \"a\"])", "loc(\"a\")"),
        ("!a<b<c>>", "!a.b<c>"),
        ("\u{FEFF}// a comment\r\n\t!a.b<c\r\nd>", "!a.b<c\nd>"),
        ("!a.b-", "!a.b-"),
        ("!a<b<c>, d<e>>", "!a<b<c>, d<e>>"),
        (r#"!a<b<(c) -> d<e>, "\">">>"#, r#"!a.b<(c) -> d<e>, "\">">"#),
        ("!a.b<c\r\r\nd\re>", "!a.b<c\nd\re>"),
    ] {
        assert_eq!(answer(text), printed);
    }
}

#[test]
fn long_constants_are_printed_in_hexadecimal() {
    let constant = |len: usize| {
        let elements = (0..len).map(|index| (index % 2).to_string()).collect::<Vec<_>>().join(", ");
        answer(format!("dense<[{elements}]> : tensor<{len}xi1>"))
    };
    assert!(constant(100).starts_with("dense<[false, true, "));
    assert_eq!(constant(101), format!("dense<\"0x{}0A\"> : tensor<101xi1>", "AA".repeat(12)));
}

#[test]
fn errors_point_at_their_cause() {
    for (text, error) in [
        ("[1\n  2]", "1:3: error: expected ',' or ']'"),
        ("[\n  256 : i8]", "2:3: error: integer constant out of range for attribute"),
        ("\u{FEFF}\"a\\q\"", "1:3: error: unknown escape in string literal"),
        ("{a, b, a}", "1:8: error: duplicate key 'a' in dictionary attribute"),
        ("tensor<2xnone>", "1:10: error: invalid tensor element type"),
        ("memref<2xf32, strided<[]>>", "1:1: error: expected the number of strides to match the rank"),
        ("affine_map<(i) -> (i mod i)>", "1:22: error: non-affine expression: right operand of mod"),
        ("dense<[1]> : tensor<2xi8>", "1:1: error: inferred shape of elements literal ([1]) does not match type ([2])"),
        ("sparse<[[2]], [1]> : tensor<2xi8>", "1:1: error: sparse index #0 is not contained"),
        ("[!a.b<\n>, #c]", "2:6: error: undefined symbol alias id 'c'"),
    ] {
        assert!(answer(text).starts_with(&format!("t:{error}")), "{text} gave {}", answer(text));
    }
    assert!(answer(b"\xFF\xFE1\0").contains("not UTF-8"));
    assert!(answer("\x1B[32m1").contains("colour codes"));
    assert!(answer(b"ML\xEFR\x0D").contains("bytecode"));
}

#[test]
fn nesting_is_limited() {
    let limit = format!("limit of {MAX_NESTING} levels");
    for (open, inner, close) in
        [("[", "1", "]"), ("{a = ", "1", "}"), ("tuple<", "i1", ">"), ("() -> (", "i1", ")"), ("tensor<i1, ", "1", ">")]
    {
        let nest = |depth| format!("{}{inner}{}", open.repeat(depth), close.repeat(depth));
        assert!(!answer(nest(MAX_NESTING / 2 - 1)).contains("error"), "{}", nest(2));
        assert!(answer(nest(100_000)).contains(&limit), "{}", nest(2));
    }
    assert!(answer(format!("dense<{}", "[".repeat(100_000))).contains(&limit));
}

#[test]
fn chains_have_a_limit_of_their_own() {
    let limit = format!("limit of {MAX_CHAIN_NESTING} levels");
    for (before, open, inner, close, after) in [
        ("loc(", "\"a\"(", "unknown", ")", ")"),
        ("[loc(", "callsite(unknown at ", "unknown", ")", ")]"),
        ("tensor<i1, loc(", "callsite(", "unknown", " at unknown)", ")>"),
        ("affine_map<(i) -> (", "(", "i", ")", ")>"),
        ("affine_map<(i) -> (", "-", "i", "", ")>"),
        ("affine_map<(i) -> (", "", "i", " floordiv 2", ")>"),
        ("affine_map<(i, j) -> (", "", "i", " + j mod 2 + i mod 3", ")>"),
    ] {
        let nest = |depth| format!("{before}{}{inner}{}{after}", open.repeat(depth), close.repeat(depth));
        assert!(!answer(nest(MAX_CHAIN_NESTING / 2 - 2)).contains("error"), "{}", nest(2));
        assert!(answer(nest(MAX_CHAIN_NESTING + 1)).contains(&limit), "{}", nest(2));
    }
}

#[test]
fn size_is_limited() {
    let digits = "9".repeat(2_000_000);
    assert!(answer(format!("{digits} : i16777215")).contains(&format!("limit of {MAX_LITERAL_DIGITS} digits")));

    let limit = format!("limit of {MAX_EXPANSION} bytes");
    assert!(answer(format!("dense<[{}1]> : tensor<100xi16777215>", "0, ".repeat(99))).contains(&limit));
    let doublings: String = (1..60).map(|n| format!("#a{n} = [#a{0}, #a{0}]\n", n - 1)).collect();
    let error = Ir::new(context()).parse(format!("#a0 = 1\n{doublings}").as_str(), "t").unwrap_err();
    assert!(error.message().contains(&limit), "{error}");
}

#[test]
fn interfaces_let_a_type_be_an_element() {
    let accepted = r#"[memref<!own.cell>, vector<2x!own.cell>, tensor<!own.tag<"a", unit>>]"#;
    assert_eq!(answer(accepted), accepted);
    assert_eq!(answer(r#"memref<!own.tag<"a", 1>>"#), "t:1:8: error: invalid memref element type");
    assert!(answer(r#"vector<!own.tag<"a", 1>>"#).contains("VectorElementTypeInterface"));
    assert_eq!(answer("!own<cell>"), "!own.cell");
    assert_eq!(answer("!own.row"), "t:1:6: error: unknown  type `row` in dialect `own`");
}

#[test]
fn suggested_aliases_become_unique_names() {
    let source = r#""a.b"() {a = [!own.tag<"1 v.2", !own.tag<"t", affine_map<() -> ()>>>,
        !own.tag<"t1", unit>, !own.tag<"t", unit>, !own.tag<"t1", true>]} : () -> ()"#;
    let print = |source: &str| {
        let mut ir = Ir::new(context());
        ir.parse(source, "t").unwrap().display(&ir).to_string()
    };
    let printed = print(source);
    let names: Vec<_> = printed.lines().map_while(|line| Some(line.split_once(" = ")?.0)).collect();
    assert_eq!(names, ["!t", "!t1", "!t1_1", "#map", "!t2", "!_1_v2E2"]);
    assert_eq!(print(&printed), printed);
}

#[test]
fn layouts_give_strides_and_an_offset() {
    let strides = |text| read(text, |parser| parser.ty()).unwrap().cast::<MemRefType>().unwrap().strides_and_offset();
    assert_eq!(strides("memref<f32>"), Some((vec![], 0)));
    assert_eq!(strides("memref<2x3xf32, strided<[?, 2], offset: 5>>"), Some((vec![DYNAMIC, 2], 5)));
    assert_eq!(strides("memref<2x3xf32, affine_map<(i, j)[n] -> (i * n + j * 4 + 7)>>"), Some((vec![DYNAMIC, 4], 7)));
    assert_eq!(strides("memref<2x3xf32, affine_map<(i, j) -> (j, i)>>"), None);
    assert_eq!(strides("memref<8xf32, affine_map<(i) -> (i mod 2)>>"), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn floats_read_back_to_the_same_bits(kind in prop::sample::select(FloatKind::ALL), bits: u128) {
        let value = ApFloat::from_bits(kind, bits);
        prop_assert_eq!(read(value.to_string(), |parser| parser.float(kind)).unwrap(), value);
    }
}
