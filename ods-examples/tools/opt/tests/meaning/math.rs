//! The folders of `math` that work in every format, on every float of 8 bits or fewer.

use std::fmt::Write;

use opdef_interpret::Check;

use crate::assert_kept;

#[test]
fn folders_agree_with_the_meanings() {
    for (ty, width) in [("f6E2M3FN", 6), ("f8E4M3", 8), ("f8E4M3FN", 8), ("f8E5M2FNUZ", 8), ("f8E8M0FNU", 8)] {
        let mut text = String::new();
        for op in ["ceil", "floor", "roundeven", "absf", "isfinite", "isinf", "isnan", "isnormal"] {
            let result = if op.starts_with("is") { "i1" } else { ty };
            for bits in 0..1 << width {
                let body = format!("%a = arith.constant {bits:#x} : {ty}  %r = math.{op} %a : {ty}");
                writeln!(text, "func.func @{op}{bits}() -> {result} {{ {body}  return %r : {result} }}").unwrap();
            }
        }
        assert_kept(Check::new(), &text, "canonicalize").require_all().unwrap();
    }
}
