//! What is written reads back the same.

use opdef::ir::Use;
use opdef::syntax::ParseOptions;
use opdef::{Ir, Op};

use crate::{bytecode, exact_text, open_context};

/// For each value, the position of each user in the walk and that of the operand.
fn use_lists(ir: &Ir, top: Op) -> Vec<Vec<(usize, usize)>> {
    let position = |Use { op, index }| (top.walk(ir).position(|other| other == op).unwrap(), index);
    let arguments = top.walk(ir).flat_map(|op| op.regions(ir)).flat_map(|region| region.arguments(ir));
    let values = top.walk(ir).flat_map(|op| op.results(ir)).chain(arguments);
    values.map(|value| value.uses(ir).map(position).collect()).collect()
}

#[track_caller]
fn check(source: &str) {
    let mut ir = Ir::new(open_context());
    let top = ir.parse(source, "test.mlir").unwrap();
    let bytes = opdef_bytecode::write(&ir, top).unwrap();
    let copy = opdef_bytecode::read(&mut ir, &bytes, "test.mlirbc").unwrap();
    assert_eq!(exact_text(&ir, copy), exact_text(&ir, top));
    assert_eq!(use_lists(&ir, copy), use_lists(&ir, top));
    assert_eq!(opdef_bytecode::write(&ir, copy).unwrap(), bytes);
}

#[test]
fn numbers_at_the_edges_of_their_encodings() {
    for shift in 0..63 {
        let power = 1_i64 << shift;
        check(&format!(r#""a.b"() {{n = [{power}, -{power}, {}], t = tensor<{power}xi1>}} : () -> ()"#, power - 1));
    }
    check(r#""a.b"() {n = [0 : i0, -128 : i8, 255 : ui8, -1 : i9, -1 : i65, 18446744073709551616 : i200]} : () -> ()"#);
    check(
        r#""a.b"() {n = [-0.0 : f16, 1.5 : f8E4M3, 0.1 : tf32, -1.5 : f80, 0.1 : f128, 0x7FC00001 : f32]} : () -> ()"#,
    );
}

#[test]
fn constants_of_every_layout() {
    let constants = [
        "dense<true> : tensor<20xi1>",
        "dense<[true, true, true, true, true, true, true, true, false]> : tensor<9xi1>",
        "dense<> : tensor<0xi1>",
        "dense<> : tensor<0x!a.word>",
        "dense<0> : tensor<2xi0>",
        "dense<[-1, 1]> : vector<2xi20>",
        "dense<(true, false)> : tensor<2xcomplex<i1>>",
        r#"dense<"same"> : tensor<1000000000000x!a.word>"#,
        "sparse<> : tensor<4xf32>",
        "array<i1: true, false>",
        "array<f64>",
    ];
    check(&format!(r#""a.b"() {{all = [{}]}} : () -> ()"#, constants.join(", ")));
}

#[test]
fn odd_names_and_strings() {
    check(r#""plain"() {"a b" = "\00\FF"} : () -> ()  "dotted."() : () -> ()  "a.\FF.c"() : () -> ()"#);
}

#[test]
fn uses_keep_their_order() {
    check(
        r#""a.early"(%x#1, %x#0, %x#1) : (i8, i8, i8) -> ()
           %x:2 = "a.pair"(%x#0) : (i8) -> (i8, i8)
           "a.outer"(%x#1) ({
           ^entry(%unused: i8, %y: i8):
             "a.inner"(%y, %x#1) ({ "a.use"(%y, %x#1, %late) : (i8, i8, i8) -> () }) : (i8, i8) -> ()
           }) : (i8) -> ()
           %late = "a.one"() : () -> i8"#,
    );
}

#[test]
fn a_distinct_attribute_stays_one() {
    check(r#""a.b"() {a = [distinct[0]<>, distinct[1]<>], b = distinct[2]<[distinct[1]<>]>} : () -> ()"#);
}

#[test]
fn blobs_are_aligned_in_the_file() {
    let bytes = bytecode(
        open_context(),
        r#""a.b"() {a = dense_resource<a> : tensor<1xi8>, b = dense_resource<b> : tensor<4xi8>} : () -> ()
           {-# dialect_resources: { builtin: { a: "0x0000000001", b: "0x00010000A1A2A3A4" } } #-}"#,
    );
    assert_eq!(bytes.windows(4).position(|window| window == [0xA1, 0xA2, 0xA3, 0xA4]).unwrap() % 256, 0);
    check(r#""a.b"() {a = dense_resource<without_data> : tensor<1xi8>} : () -> ()"#);
}

#[test]
fn weights_go_to_a_stream_from_where_they_are() {
    /// Keeps where each write came from.
    struct Addresses(Vec<*const u8>);

    impl std::io::Write for Addresses {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.push(bytes.as_ptr());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let source = format!(r#"module attributes {{a.w = dense<"0x{}"> : tensor<4000xi8>}} {{}}"#, "0102".repeat(2000));
    check(&source);
    let mut ir = Ir::new(open_context());
    let top = ir.parse(source, "test.mlir").unwrap();
    let weights: opdef::attributes::DenseElementsAttr = top.attr(&ir, "a.w").unwrap().cast().unwrap();
    let mut writes = Addresses(Vec::new());
    opdef_bytecode::write_to(&ir, top, &mut writes).unwrap();
    assert!(writes.0.contains(&weights.raw_data().unwrap().as_ptr()));
}

#[test]
fn threads_change_nothing() {
    let body = |number| format!("module @m{number} {{ module {{ {} }} }}", r#""a.b"() {n = 1} : () -> () "#.repeat(50));
    let source: String = (0..200).map(body).collect();
    let bytes = bytecode(open_context(), &source);
    for threads in [false, true] {
        let mut context = open_context();
        context.enable_threading(threads);
        let mut ir = Ir::new(context);
        let top = opdef_bytecode::read(&mut ir, &bytes, "test.mlirbc").unwrap();
        assert!(opdef_bytecode::write(&ir, top).unwrap() == bytes);
    }
}

#[test]
fn regions_nest_as_deeply_as_in_text() {
    let depth = opdef::syntax::limits::MAX_REGION_NESTING;
    for (open, close) in [("module {", "}"), (r#""a.b"() ({"#, "}) : () -> ()")] {
        let bytes = bytecode(open_context(), &(open.repeat(depth) + &close.repeat(depth)));
        let mut ir = Ir::new(open_context());
        let top = opdef_bytecode::read(&mut ir, &bytes, "test.mlirbc").unwrap();
        assert!(top.walk(&ir).count() >= depth);
    }
}

#[test]
fn an_inner_op_is_a_file_unless_it_uses_outer_values() {
    let mut context = open_context();
    opdef_bytecode::register(&mut context);
    let mut ir = Ir::new(context);
    let top = ir.parse(r#"%x = "a.one"() : () -> i8  "a.use"(%x) : (i8) -> ()"#, "test.mlir").unwrap();
    let [one, user] = top.children(&ir).collect::<Vec<_>>()[..] else { panic!() };
    assert!(opdef_bytecode::write(&ir, user).unwrap_err().message().ends_with("it uses a value from outside"));

    let bytes = opdef_bytecode::write(&ir, one).unwrap();
    let bare = ir.parse_with(&bytes, "test.mlirbc", ParseOptions::new().implicit_module(false)).unwrap();
    assert_eq!(bare.name(&ir), one.name(&ir));
    let wrapped = ir.parse(&bytes, "test.mlirbc").unwrap();
    assert_eq!(wrapped.name(&ir), top.name(&ir));
}
