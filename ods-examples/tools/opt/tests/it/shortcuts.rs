//! Large files take shortcuts: ops that recur are read, verified and printed from memory, and work goes to threads.
//! None of that may show in a result.

use std::fmt::Write;

use opdef::attributes::DenseElementsAttr;
use opdef::prelude::*;
use opdef::rewrite::Greedy;
use opdef::syntax::PrintOptions;

fn new_ir(threads: bool) -> Ir {
    let mut context = opdef_opt::driver().into_context();
    context.allow_unregistered_dialects(true).enable_threading(threads);
    Ir::new(context)
}

/// The text with its locations, or else the first error.
fn run(source: &str, threads: bool) -> Result<String, String> {
    let mut ir = new_ir(threads);
    let module = ir.parse(source, "in").and_then(|module| module.verify(&ir).map(|()| module));
    let module = module.map_err(|error| error.to_string())?;
    Ok(module.display(&ir).with(PrintOptions::new().debug_info(true)).to_string())
}

#[track_caller]
fn run_on_any_threads(source: &str) -> Result<String, String> {
    let outcome = run(source, true);
    assert!(outcome == run(source, false), "threads change the outcome");
    outcome
}

/// A function with ten copies of `line`, in which `@N` is the number of the copy, and then `last`.
fn repeated(line: &str, last: &str) -> String {
    let lines: String = (0..10).map(|copy| line.replace("@N", &copy.to_string()) + "\n").collect();
    format!("func.func @f(%a: i32, %b: i32, %wide: i64) {{\n{lines}{last}\nreturn\n}}\n")
}

#[test]
fn a_line_that_recurs_reads_as_if_it_were_new() {
    let cases = [
        ("%x@N = arith.subi %a, %b : i32", "%y = arith.subi %b, %x3 : i32"),
        ("%x@N = arith.subi %a, %a : i32", "%y = arith.subi %a, %b : i32"),
        ("%x@N = arith.subi %a, %b : i32", "%longer_name = arith.subi %a, %b : i32 loc(\"here\")"),
        ("%x@N = arith.subi %a, %b : i32", "%y = arith.subi %a, %wide : i32"),
        ("%x@N = arith.subi %a, %b : i32", "%y = arith.subi %a, %undefined : i32"),
        ("%x@N = arith.subi %a, %b : i32", "%x0 = arith.subi %a, %b : i32"),
        ("%x@N = arith.subi %a, %b : i32", "%y = arith.subi %a, %y : i32"),
        ("%x@N, %y@N = arith.mului_extended %a, %b : i32", "%p, %q = arith.mului_extended %y2, %x2 : i32"),
        ("%x@N:2 = arith.mului_extended %a, %b : i32", "%p:2 = arith.mului_extended %x1#1, %x2#0 : i32"),
        (r#""my.op"(%a) {text = "%a"} : (i32) -> ()"#, r#""my.op"(%a) {text = "%b"} : (i32) -> ()"#),
        (r#""my.op"(%a) {text = " loc(1)"} : (i32) -> ()"#, r#""my.op"(%a) {text = " loc(2)"} : (i32) -> ()"#),
        ("%x@N = arith.constant 1", "%y = arith.constant 1\n: i8"),
    ];
    for (line, last) in cases {
        let source = repeated(line, last);
        let all_different: String = source.lines().enumerate().map(|(n, line)| format!("{line} // {n}\n")).collect();
        assert_eq!(run(&source, false), run(&all_different, false), "{source}");
    }
}

#[test]
fn an_op_that_recurs_prints_its_own_operands() {
    for line in ["%x@N = arith.subi %a, %b : i32", "%x@N = arith.subi %a, %a : i32"] {
        let text = run(&repeated(line, "%y = arith.subi %b, %x3 : i32"), false).unwrap();
        assert!(text.contains("%10 = arith.subi %arg1, %3 : i32 loc("), "{text}");
    }
}

#[test]
fn an_op_that_recurs_is_still_checked_for_where_it_stands() {
    let valid: String = (0..10).map(|n| format!("func.func @f{n}(%a: i1) -> i1 {{\nreturn %a : i1\n}}\n")).collect();
    let error = run(&format!("{valid}func.func @g(%a: i1) -> i8 {{\nreturn %a : i1\n}}"), false).unwrap_err();
    assert!(error.starts_with("in:32:1: error: type of return operand 0 ('i1') doesn't match"), "{error}");

    let cast = "%x@N = arith.extsi %a : i32 to i64";
    let error = run(&repeated(cast, "%y = arith.extsi %a : i32 to i16"), false).unwrap_err();
    assert!(error.starts_with("in:12:6: error: 'arith.extsi' op operand type 'i32' and result type 'i16'"), "{error}");
}

#[test]
fn globals_declarations_and_functions_in_turn_keep_their_order() {
    let mut source = String::new();
    for n in 0..2000 {
        writeln!(source, "memref.global @g{n} : memref<2xi8> = dense<[1, {}]>", n % 100).unwrap();
        writeln!(source, "func.func private @d{n}()\nfunc.func @f{n}() {{\n  call @d{n}() : () -> ()\n  return\n}}")
            .unwrap();
    }
    let text = run_on_any_threads(&source).unwrap();
    assert_eq!(text.matches("memref.global").count(), 2000);

    let error = run_on_any_threads(&source.replace("call @d1500() :", "call @d1500() ;")).unwrap_err();
    assert!(error.starts_with("in:9004:"), "{error}");
}

/// An op for each of 8,000 locations, whose definitions `define` writes after the ops.
fn located(define: impl Fn(usize) -> String) -> String {
    let ops = (0..8000).map(|n| format!("\"my.op\"() : () -> () loc(#place{n})\n"));
    ops.chain((0..8000).map(|n| format!("#place{n} = {}\n", define(n)))).collect()
}

fn position(n: usize) -> String {
    format!("loc(\"model.py\":{n}:1)")
}

#[test]
fn location_aliases_may_refer_to_any_earlier_one() {
    let referents: [fn(usize) -> usize; 3] = [|n| n - 1, |n| n / 4, |n| n.saturating_sub(700)];
    for referent in referents {
        let define = |n| if n == 0 { position(0) } else { format!("loc(\"name{n}\"(#place{}))", referent(n)) };
        let text = run_on_any_threads(&located(define)).unwrap();
        assert_eq!(text.matches(" = loc(\"name").count(), 7999);
    }
}

#[test]
fn location_aliases_may_have_any_layout() {
    let define = |n: usize| match n % 7 {
        1 => format!("loc(\"name{n}\"(\n#place{}))", n - 1),
        2 => format!("loc(fused<distinct[{}]<>>[#place{}])", n % 5, n - 1),
        3 => format!("{} #other{n} = 1 : i8 // #place0 = loc(unknown)", position(n)),
        4 => format!("{}\r\n!type{n} = i8", position(n)),
        5 if n % 1000 == 5 => format!("{}\n\"my.late\"() : () -> ()", position(n)),
        _ => position(n),
    };
    let text = run_on_any_threads(&located(define)).unwrap();
    assert_eq!(text.matches("my.late").count(), 2);
}

#[test]
fn a_fault_among_location_aliases_is_found_at_its_place() {
    let faults = [
        ("loc(#place7001)", "in:15001:", "undefined symbol alias id 'place7001'"),
        ("loc(unknown)\n#place9 = loc(unknown)", "in:15002:1:", "redefinition of attribute alias id 'place9'"),
        ("loc(unknown)\n#place6999 = loc(unknown)", "in:15002:1:", "redefinition of attribute alias id 'place6999'"),
        ("loc(unknown)\n#a.b = loc(unknown)", "in:15002:1:", "attribute names with a '.' are reserved"),
    ];
    for (fault, place, message) in faults {
        let error =
            run_on_any_threads(&located(|n| if n == 7000 { fault.to_owned() } else { position(n) })).unwrap_err();
        assert!(error.starts_with(place) && error.contains(message), "{error}");
    }
}

#[test]
fn weights_keep_their_digits_among_many_aliases() {
    let digits: String = (0..300_000_u32).map(|n| format!("{:02X}", n % 251)).collect();
    let weights = format!("{{weights = dense<\"0x{digits}\"> : tensor<300000xi8>}}");
    let source = format!("\"my.weights\"() {weights} : () -> ()\n{}", located(position));
    assert!(run_on_any_threads(&source).unwrap().contains(&weights));
}

#[test]
fn a_large_constant_folds_element_by_element() {
    let numbers: Vec<i16> = (0..100_000_i32).map(|n| (n * 7) as i16).collect();
    let list = numbers.iter().map(i16::to_string).collect::<Vec<_>>().join(", ");
    let source = format!(
        "%list = arith.constant dense<[{list}]> : tensor<100000xi16>
         %three = arith.constant dense<3> : tensor<100000xi16>
         %product = arith.muli %list, %three : tensor<100000xi16>
         \"my.use\"(%product) : (tensor<100000xi16>) -> ()"
    );
    for threads in [false, true] {
        let mut ir = new_ir(threads);
        let module = ir.parse(&source, "in").unwrap();
        Greedy::new(&Patterns::new()).run(&mut ir, module).unwrap();
        let user = module.children(&ir).last().unwrap();
        let product = user.operands(&ir)[0].constant_as::<DenseElementsAttr>(&ir).unwrap().words().unwrap();
        let mut expected = numbers.iter().map(|number| u64::from(number.wrapping_mul(3).cast_unsigned())).enumerate();
        assert!(expected.all(|(position, word)| product(position) == word));
    }
}
