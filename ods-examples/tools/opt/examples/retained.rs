//! Measures the memory that stays after each of many requests. It reads `/proc`, so it needs Linux.

use std::sync::Arc;

use opdef::{Context, Ir, Result};

const WARM_UP: usize = 1_000;
const REQUESTS: usize = 50_000;

fn resident_bytes() -> Result<usize> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).expect("the status has the resident size");
    let kib: usize = line.trim_end_matches("kB").trim().parse().expect("the size is a number");
    Ok(kib * 1024)
}

fn report(what: &str, mut request: impl FnMut(usize) -> Result<()>) -> Result<()> {
    (0..WARM_UP).try_for_each(&mut request)?;
    let before = resident_bytes()?;
    (WARM_UP..WARM_UP + REQUESTS).try_for_each(&mut request)?;
    println!("{:4} bytes: {what}", resident_bytes()?.saturating_sub(before) / REQUESTS);
    Ok(())
}

fn main() -> Result<()> {
    let context: Arc<Context> = opdef_opt::driver().into_context().into();
    let parse = |text: String| Ir::new(Arc::clone(&context)).parse(text, "request").map(drop);
    report("a new name", |n| parse(format!("module @request{n} {{}}")))?;
    report("a new large constant", |n| {
        let elements: Vec<usize> = (n..n + 64).collect();
        parse(format!("%0 = arith.constant dense<{elements:?}> : tensor<64xi64>"))
    })?;
    report("a resource", |_| parse("%0 = arith.constant dense_resource<blob> : tensor<64xi64>".into()))?;
    report("a distinct attribute", |_| parse("%0 = unrealized_conversion_cast to i1 {id = distinct[0]<>}".into()))?;

    let mut ir = Ir::new(Arc::clone(&context));
    report("a module with one function, erased from a live Ir", |_| {
        let module = ir.parse("module { func.func @f() { return } }", "request")?;
        ir.erase_op(module)
    })
}
