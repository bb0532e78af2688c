//! Long chains of call sites and long affine sums.

use std::process::ExitCode;

const LENGTH: usize = 6000;

/// The output of the tool, with locations.
fn run(input: &str, flags: &[&str]) -> String {
    let arguments = [&["opt", "-mlir-print-debuginfo"], flags].concat();
    let mut output = Vec::new();
    let mut errors = Vec::new();
    let status = opdef_opt::driver().run_with(arguments, input.as_bytes(), &mut output, &mut errors);
    assert_eq!(status, ExitCode::SUCCESS, "{flags:?}: {:.200}", String::from_utf8_lossy(&errors));
    String::from_utf8(output).unwrap()
}

fn each(separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..LENGTH).map(item).collect::<Vec<_>>().join(separator)
}

/// A call to a function whose op has a long chain as its location, and in an attribute.
fn call_sites() -> String {
    let aliases = each("\n", |index| format!("#c{} = loc(callsite(\"f\":{index}:1 at #c{index}))", index + 1));
    format!(
        "#c0 = loc(\"outermost\")\n{aliases}
        func.func private @callee(%x: i8) -> i8 {{
          %y = arith.muli %x, %x {{place = [#c{LENGTH}]}} : i8 loc(#c{LENGTH})
          return %y : i8
        }}
        func.func @main(%x: i8) -> i8 {{
          %y = call @callee(%x) : (i8) -> i8 loc(\"call\")
          return %y : i8
        }}"
    )
}

/// A function that applies `(sum) floordiv 2` to as many arguments as it has terms.
fn sum() -> String {
    let arguments = each(", ", |index| format!("%a{index}: index"));
    let operands = each(", ", |index| format!("%a{index}"));
    let dims = each(", ", |index| format!("d{index}"));
    let terms = each(" + ", |index| format!("d{index} * 6"));
    format!(
        "func.func @f({arguments}) -> index {{
          %sum = affine.apply affine_map<({dims}) -> (({terms}) floordiv 2)>({operands})
          return %sum : index
        }}"
    )
}

#[test]
fn chains_read_back_with_and_without_aliases() {
    for (input, link) in [(call_sites(), "callsite("), (sum(), " * 3")] {
        let printed = run(&input, &[]);
        assert_eq!(printed.matches(link).count(), LENGTH);
        assert!(run(&run(&printed, &["-mlir-print-local-scope"]), &[]) == printed);
    }
}

#[test]
fn a_long_sum_goes_through_the_passes() {
    let lowered = run(&sum(), &["-canonicalize", "-cse", "-lower-affine"]);
    assert_eq!(lowered.matches("arith.addi").count(), LENGTH - 1);
}

#[test]
fn inlining_cuts_a_long_chain_in_the_middle() {
    let printed = run(&call_sites(), &["-inline", "-symbol-dce", "-mlir-print-local-scope"]);
    let (_, location) = printed.split_once("} : i8 loc(").unwrap();
    let places = [&format!("\"f\":{}:1", LENGTH - 1), "\"calls omitted\"", "\"outermost\" at \"call\""];
    assert!(places.map(|place| location.find(place).unwrap()).is_sorted());
    assert_eq!(location.matches("callsite(").count(), 33);
}
