//! Calling functions, and being called.

use std::sync::atomic::{AtomicI64, Ordering};

use opdef::Type;
use opdef_native::{Buffer, Compiler, Datum, Level, MemRef};

use crate::{LEVELS, compile, try_compile};

const BUFFERS: &str = "
func.func @scale(%values: memref<?xf32>, %factor: f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %values, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %old = affine.load %values[%i] : memref<?xf32>
    %new = arith.mulf %old, %factor : f32
    affine.store %new, %values[%i] : memref<?xf32>
  }
  return
}
func.func @corner(%matrix: memref<?x3xi32>) -> i32 {
  %value = affine.load %matrix[1, 2] : memref<?x3xi32>
  return %value : i32
}
func.func @tail(%values: memref<4xi32, strided<[?], offset: 5>>) -> (i1, memref<2xi32, strided<[?], offset: ?>>) {
  %yes = arith.constant true
  %tail = memref.subview %values[2] [2] [1]
    : memref<4xi32, strided<[?], offset: 5>> to memref<2xi32, strided<[?], offset: ?>>
  return %yes, %tail : i1, memref<2xi32, strided<[?], offset: ?>>
}
func.func private @hidden() { return }
func.func @vector(%lanes: vector<4xf32>) { return }
llvm.func @length(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64) -> i64 {
  llvm.return %size : i64
}";

#[test]
fn slices_are_passed_as_memrefs() {
    let program = compile(Level::Balanced, BUFFERS);
    let scale = program.function("scale").unwrap().typed::<fn(MemRef<f32>, f32)>().unwrap();
    let mut values: Vec<f32> = (0..50u8).map(f32::from).collect();
    unsafe { scale.call(&mut values[..49], 2.0) }.unwrap();
    assert_eq!([values[1], values[48], values[49]], [2.0, 96.0, 49.0]);

    let corner = program.function("corner").unwrap().typed::<fn(MemRef<i32, 2>) -> i32>().unwrap();
    let matrix = |sizes| Buffer::from(&[1, 2, 3, 4, 5, 6][..]).with_shape(sizes).unwrap();
    assert_eq!(unsafe { corner.call(matrix(&[2, 3])) }.unwrap(), 6);
    let error = unsafe { corner.call(matrix(&[3, 2])) }.unwrap_err();
    assert!(error.message().ends_with("sizes [3, 2] and strides [2, 1], which does not fit 'memref<?x3xi32>'"));

    let length = program.function("length").unwrap().typed::<fn(MemRef<u8>) -> usize>().unwrap();
    assert_eq!(unsafe { length.call(&b"lowered"[..]) }.unwrap(), 7);
}

#[test]
fn a_strided_buffer_goes_in_and_comes_back() {
    let program = compile(Level::Balanced, BUFFERS);
    let mut values = [0, 10, 20, 30, 40, 50, 60];
    let every_other = Buffer::from_raw_parts(values.as_mut_ptr().cast(), Type::I32, &[4], &[2]);
    let results = unsafe { program.function("tail").unwrap().call(&[Datum::MemRef(every_other)]) }.unwrap();
    let [Datum::Int(1), Datum::MemRef(tail)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((tail.sizes(), tail.strides()), (&[2][..], &[2][..]));
    assert_eq!(unsafe { *tail.data().cast::<i32>() }, 40);
}

#[test]
fn signatures_are_checked() {
    let program = compile(Level::Quick, BUFFERS);
    let scale = program.function("scale").unwrap();
    let error = scale.typed::<fn(MemRef<f64>, f32)>().unwrap_err();
    assert_eq!(error.message(), "the function has type '(memref<?xf32>, f32) -> ()', not '(memref<?xf64>, f32) -> ()'");
    assert!(scale.typed::<fn(MemRef<f32, 2>, f32)>().is_err());
    assert!(scale.typed::<fn(MemRef<f32>, f32) -> f32>().is_err());
    assert!(scale.typed::<fn(MemRef<f32>)>().is_err());

    let values = || Datum::MemRef(Buffer::from(&[0f32; 0][..]));
    let gapped = Datum::MemRef(Buffer::from_raw_parts(std::ptr::null_mut(), Type::F32, &[2], &[2]));
    for (arguments, cause) in [
        (vec![values()], "argument #1 of type 'f32' is missing"),
        (vec![values(), Datum::Int(1)], "argument #1 is the integer 1, which does not fit 'f32'"),
        (vec![values(), Datum::Float(1.0), Datum::Float(1.0)], "expected 2 arguments, but got 3"),
        (vec![gapped, Datum::Float(1.0)], "does not fit 'memref<?xf32>'"),
    ] {
        let error = unsafe { scale.call(&arguments) }.unwrap_err();
        assert!(error.message().ends_with(cause), "{error}");
    }
    assert!(program.function("hidden").unwrap_err().message().starts_with("no public function"));
    assert!(program.function("vector").unwrap_err().message().starts_with("cannot call 'vector'"));
}

#[test]
fn a_program_calls_rust_and_runs_its_constructors_and_destructors_once() {
    static LOG: AtomicI64 = AtomicI64::new(0);
    extern "C" fn log(digit: i64) {
        LOG.store(10 * LOG.load(Ordering::SeqCst) + digit, Ordering::SeqCst);
    }
    let logger = |digit| {
        format!(
            "llvm.func @f{digit}() {{ %d = llvm.mlir.constant({digit}) : i64  llvm.call @log(%d) : (i64) -> ()  llvm.return }}\n"
        )
    };
    let source = (1..=5).map(logger).collect::<String>()
        + "llvm.func @log(i64)
           llvm.mlir.global_ctors ctors = [@f2, @f1], priorities = [9 : i32, 1 : i32], data = [#llvm.zero, #llvm.zero]
           llvm.mlir.global_dtors dtors = [@f4, @f5], priorities = [9 : i32, 1 : i32], data = [#llvm.zero, #llvm.zero]";
    let compiler = Compiler::new().symbol("log", log as extern "C" fn(i64));
    drop(try_compile(&compiler, &source).unwrap());
    let program = try_compile(&compiler, &source).unwrap();
    assert_eq!(LOG.load(Ordering::SeqCst), 0);
    for _ in 0..2 {
        unsafe { program.function("f3").unwrap().call(&[]) }.unwrap();
    }
    drop(program);
    assert_eq!(LOG.load(Ordering::SeqCst), 123345);

    let error = try_compile(&compiler, "llvm.func @log(i32)").unwrap_err();
    assert!(error.message().ends_with("does not match the Rust function, of type '(i64) -> ()'"), "{error}");
}

#[test]
fn threads_share_a_program_and_its_atomics() {
    let source = "
        llvm.func @count(%whole: !llvm.ptr, %float: !llvm.ptr) {
          %one = llvm.mlir.constant(1 : i64) : i64
          %half = llvm.mlir.constant(0.5 : f64) : f64
          affine.for %i = 0 to 100000 {
            %0 = llvm.atomicrmw add %whole, %one monotonic : !llvm.ptr, i64
            %1 = llvm.atomicrmw fadd %float, %half monotonic : !llvm.ptr, f64
          }
          llvm.return
        }";
    for program in LEVELS.map(|level| compile(level, source)) {
        let totals = [AtomicI64::new(0), AtomicI64::new(0)];
        let count = program.function("count").unwrap().typed::<fn(*mut i64, *mut i64)>().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| unsafe { count.call(totals[0].as_ptr(), totals[1].as_ptr()) }.unwrap());
            }
        });
        assert_eq!(totals.map(AtomicI64::into_inner), [400_000, 200_000f64.to_bits() as i64]);
    }
}
