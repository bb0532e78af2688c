//! What cannot be compiled is an error at its op.

use opdef_native::Compiler;

use crate::try_compile;

/// The symbols of a module, the op that its function runs, and the end of the error.
const CASES: [(&str, &str, &str); 11] = [
    ("", "%x = llvm.mlir.zero : i129", "the type 'i129' is not supported"),
    ("", "%x = llvm.load %p : !llvm.ptr -> !llvm.struct<(i8, f80)>", "the type 'f80' is not supported"),
    ("", "%x = llvm.load %p : !llvm.ptr -> vector<[4]xf32>", "the type 'vector<[4]xf32>' is not supported"),
    ("", "%x = llvm.load %p : !llvm.ptr -> !llvm.array<99999 x i8>", "over 4096 registers is not supported"),
    ("", "%x = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<256>", "the type '!llvm.ptr<256>' is not supported"),
    ("", r#"llvm.inline_asm "nop", "" : () -> ()"#, "this op is not supported"),
    ("", "llvm.intr.vastart %p : !llvm.ptr", "this op is not supported"),
    ("llvm.func @g()", "llvm.call musttail @g() : () -> ()", "a guaranteed tail call is not supported"),
    ("llvm.func @_setjmp()", "llvm.call @_setjmp() : () -> ()", "a function that returns twice is not supported"),
    (
        "llvm.func @g() -> vector<8xf32>",
        "%x = llvm.call @g() : () -> vector<8xf32>",
        "leave the module, is not supported",
    ),
    ("llvm.mlir.global thread_local @g(1) : i64", "%x = llvm.mlir.addressof @g : !llvm.ptr", "global is not supported"),
];

#[test]
fn each_names_its_op_and_its_cause() {
    for (symbols, op, cause) in CASES {
        let source = format!("{symbols}\nllvm.func @f(%p: !llvm.ptr) {{\n{op}\nllvm.return }}");
        let error = try_compile(&Compiler::new(), &source).unwrap_err().to_string();
        assert!(error.starts_with("test.mlir:3:") && error.trim_end().ends_with(cause), "{error}");
    }
}

#[test]
fn a_missing_symbol_is_an_error_only_if_it_is_needed() {
    let source = "func.func private @absent()
                  func.func @needs() { call @absent() : () -> ()  return }
                  func.func @does_without() { return }";
    let error = try_compile(&Compiler::new(), source).unwrap_err().to_string();
    assert!(error.starts_with("test.mlir:1:1: error: symbol 'absent' is neither defined"), "{error}");
    try_compile(&Compiler::new().entry_point("does_without"), source).unwrap();
}
