//! What generated code may call without a library: MLIR's runner utilities, and the helpers of a C compiler.

mod routines;
mod text;

use std::sync::OnceLock;
use std::time::{SystemTime, UNIX_EPOCH};

use rustc_hash::FxHashMap;

pub(crate) use self::routines::flush;
use self::routines::{print, print_ranked, print_shape, print_unranked, print_unranked_by_pointer};
use self::text::{BF16, Character, Complex, F16, Show};

type Table = FxHashMap<String, usize>;

/// The address of the built-in function called `name`.
pub(crate) fn lookup(name: &str) -> Option<usize> {
    static TABLE: OnceLock<Table> = OnceLock::new();
    TABLE.get_or_init(table).get(name).copied()
}

fn table() -> Table {
    let functions = [
        ("printI64", print_scalar::<i64> as *const ()),
        ("printU64", print_scalar::<u64> as _),
        ("printF32", print_scalar::<f32> as _),
        ("printF64", print_scalar::<f64> as _),
        ("printF16", print_scalar::<F16> as _),
        ("printBF16", print_scalar::<BF16> as _),
        ("printString", routines::print_string as _),
        ("printOpen", print_open as _),
        ("printClose", print_close as _),
        ("printComma", print_comma as _),
        ("printNewline", print_newline as _),
        ("printFlops", print_flops as _),
        ("rtclock", seconds as _),
        ("_mlir_ciface_nanoTime", nanoseconds as _),
        ("memrefCopy", routines::copy as _),
        ("mlirAlloc", routines::malloc as _),
        ("mlirAlignedAlloc", routines::aligned_alloc as _),
        ("mlirFree", routines::free as _),
        ("mlirAlignedFree", routines::free as _),
        ("__divti3", signed_quotient as _),
        ("__modti3", signed_remainder as _),
        ("__udivti3", unsigned_quotient as _),
        ("__umodti3", unsigned_remainder as _),
        ("__powisf2", power::<f32> as _),
        ("__powidf2", power::<f64> as _),
    ];
    let mut table =
        functions.into_iter().map(|(name, address)| (name.to_owned(), address.expose_provenance())).collect();
    add_printers::<Character>(&mut table, "I8");
    add_printers::<i16>(&mut table, "I16");
    add_printers::<i32>(&mut table, "I32");
    add_printers::<i64>(&mut table, "I64");
    add_printers::<u64>(&mut table, "Ind");
    add_printers::<F16>(&mut table, "F16");
    add_printers::<BF16>(&mut table, "BF16");
    add_printers::<f32>(&mut table, "F32");
    add_printers::<f64>(&mut table, "F64");
    add_printers::<Complex<f32>>(&mut table, "C32");
    add_printers::<Complex<f64>>(&mut table, "C64");
    table
}

/// Adds the functions that print a memref of `T`.
fn add_printers<T: Show>(table: &mut Table, element: &str) {
    let printers = [
        ("printMemref", print_unranked::<T> as *const ()),
        ("_mlir_ciface_printMemref", print_unranked_by_pointer::<T> as _),
        ("_mlir_ciface_printMemrefShape", print_shape as _),
        ("_mlir_ciface_printMemref0d", print_ranked::<T, 0> as _),
        ("_mlir_ciface_printMemref1d", print_ranked::<T, 1> as _),
        ("_mlir_ciface_printMemref2d", print_ranked::<T, 2> as _),
        ("_mlir_ciface_printMemref3d", print_ranked::<T, 3> as _),
        ("_mlir_ciface_printMemref4d", print_ranked::<T, 4> as _),
    ];
    table.extend(printers.map(|(prefix, address)| (format!("{prefix}{element}"), address.expose_provenance())));
}

extern "C" fn print_scalar<T: Show>(value: T) {
    let mut text = Vec::new();
    value.show(&mut text);
    print(&text);
}

extern "C" fn print_open() {
    print(b"( ");
}

extern "C" fn print_close() {
    print(b" )");
}

extern "C" fn print_comma() {
    print(b", ");
}

extern "C" fn print_newline() {
    print(b"\n");
}

extern "C" fn print_flops(flops: f64) {
    use std::io::Write;

    // The caller has no way to hear of a failure.
    _ = writeln!(std::io::stderr(), "{:.6} GFLOPS", flops / 1e9);
}

extern "C" fn nanoseconds() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as i64)
}

extern "C" fn seconds() -> f64 {
    nanoseconds() as f64 / 1e9
}

// A division by zero is undefined behaviour in the program. It stops the process, as it does at other widths.

extern "C" fn signed_quotient(lhs: i128, rhs: i128) -> i128 {
    lhs.checked_div(rhs).unwrap_or_else(|| std::process::abort())
}

extern "C" fn signed_remainder(lhs: i128, rhs: i128) -> i128 {
    if rhs == -1 { 0 } else { lhs.checked_rem(rhs).unwrap_or_else(|| std::process::abort()) }
}

extern "C" fn unsigned_quotient(lhs: u128, rhs: u128) -> u128 {
    lhs.checked_div(rhs).unwrap_or_else(|| std::process::abort())
}

extern "C" fn unsigned_remainder(lhs: u128, rhs: u128) -> u128 {
    lhs.checked_rem(rhs).unwrap_or_else(|| std::process::abort())
}

/// Raises to an integer power by repeated squaring.
extern "C" fn power<T>(mut base: T, exponent: i32) -> T
where
    T: Copy + From<f32> + std::ops::Mul<Output = T> + std::ops::Div<Output = T>,
{
    let mut product = T::from(1.0);
    let mut bits = exponent.unsigned_abs();
    while bits != 0 {
        if bits & 1 == 1 {
            product = product * base;
        }
        base = base * base;
        bits >>= 1;
    }
    if exponent < 0 { T::from(1.0) / product } else { product }
}
