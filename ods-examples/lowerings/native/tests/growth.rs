//! A process that compiles many programs does not keep them. This has a process to itself, to measure it.

#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

use std::sync::Arc;

use opdef::{Context, Ir};
use opdef_native::{Compiler, Level};

/// The kibibytes that `/proc/self/status` gives for `field`.
fn status(field: &str) -> i64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}

/// `OPDEF_PROGRAMS=N` sets how many are compiled.
#[test]
fn dropped_programs_are_freed() {
    let mut context = Context::new();
    opdef_native::register(&mut context);
    let context = Arc::new(context);
    let source = "
        memref.global \"private\" @total : memref<i64> = dense<1>
        func.func @add(%x: i64) -> i64 {
          %total = memref.get_global @total : memref<i64>
          %old = memref.load %total[] : memref<i64>
          %new = arith.addi %old, %x : i64
          memref.store %new, %total[] : memref<i64>
          return %new : i64
        }";
    let serve = |request: i64| {
        let mut ir = Ir::new(context.clone());
        let module = ir.parse(source, "request.mlir").unwrap();
        let program = Compiler::new().level(Level::Quick).compile(&mut ir, module).unwrap();
        let add = program.function("add").unwrap().typed::<fn(i64) -> i64>().unwrap();
        // SAFETY: the function touches only its own global.
        assert_eq!(unsafe { add.call(request) }.unwrap(), request + 1);
    };

    let count = std::env::var("OPDEF_PROGRAMS").map_or(1000, |count| count.parse().unwrap());
    (0..50).for_each(serve);
    let before = ["VmRSS:", "VmSize:"].map(status);
    (0..count).for_each(serve);
    let [resident, mapped] = [status("VmRSS:") - before[0], status("VmSize:") - before[1]];
    println!("{count} programs left {resident} KiB resident and {mapped} KiB mapped");
    // Each program that was kept would hold at least two pages.
    assert!(resident < count && mapped < count);
}
