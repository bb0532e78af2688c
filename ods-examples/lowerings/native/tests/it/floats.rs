//! Floats of 16 bits and conversions, which have no instructions, against software floats and Rust's casts.

use opdef::num::{ApFloat, FloatKind};

use crate::{LEVELS, compile};

const HALVES: &str = "
llvm.func @widen(%bits: i16) -> f64 {
  %x = llvm.bitcast %bits : i16 to T
  %wide = llvm.fpext %x : T to f64
  llvm.return %wide : f64
}
llvm.func @round(%x: f64) -> i16 {
  %narrow = llvm.fptrunc %x : f64 to T
  %bits = llvm.bitcast %narrow : T to i16
  llvm.return %bits : i16
}";

#[test]
fn every_half_widens_exactly_and_its_neighbourhood_rounds_once() {
    for kind in [FloatKind::F16, FloatKind::BF16] {
        for program in LEVELS.map(|level| compile(level, &HALVES.replace('T', kind.name()))) {
            let widen = program.function("widen").unwrap().typed::<fn(u16) -> f64>().unwrap();
            let round = program.function("round").unwrap().typed::<fn(f64) -> u16>().unwrap();
            let exact = |bits: u16| ApFloat::from_bits(kind, bits.into()).to_f64();
            for bits in (0..=u16::MAX).filter(|bits| bits % 37 == 0 || matches!(bits % 128, 0 | 127)) {
                let widened = unsafe { widen.call(bits) }.unwrap();
                if exact(bits).is_nan() {
                    assert!(widened.is_nan() && exact(unsafe { round.call(widened) }.unwrap()).is_nan());
                    continue;
                }
                assert_eq!(widened.to_bits(), exact(bits).to_bits());
                let tie = widened + (widened - exact(bits.wrapping_sub(1))) / 2.0;
                for x in [widened, tie, tie.next_up(), tie.next_down()].into_iter().filter(|x| !x.is_nan()) {
                    let rounded = unsafe { round.call(x) }.unwrap();
                    assert_eq!(u128::from(rounded), ApFloat::from_f64(kind, x).to_bits(), "{x:e} as {}", kind.name());
                }
            }
        }
    }
}

#[test]
fn wide_integers_convert_as_in_rust() {
    let source = "
        func.func @to(%x: i128) -> (f32, f64, f64) {
          %single = arith.sitofp %x : i128 to f32
          %double = arith.sitofp %x : i128 to f64
          %unsigned = arith.uitofp %x : i128 to f64
          return %single, %double, %unsigned : f32, f64, f64
        }
        func.func @from(%x: f64) -> i128 {
          %int = arith.fptosi %x : f64 to i128
          return %int : i128
        }";
    let mut rng = fastrand::Rng::with_seed(0);
    for program in LEVELS.map(|level| compile(level, source)) {
        let to = program.function("to").unwrap().typed::<fn(i128) -> (f32, f64, f64)>().unwrap();
        let from = program.function("from").unwrap().typed::<fn(f64) -> i128>().unwrap();
        // A lone low bit beside a tie shows a second rounding.
        let ties = [0, i128::MIN, (1 << 100) + (1 << 76) + 1, (1 << 100) + (1 << 47) + 1, (1 << 100) + (1 << 47)];
        for x in ties.into_iter().chain((1..128).map(|places| rng.i128(..) >> places)) {
            assert_eq!(unsafe { to.call(x) }.unwrap(), (x as f32, x as f64, x as u128 as f64), "{x}");
            let float = x as f64 * 0.75;
            assert_eq!(unsafe { from.call(float) }.unwrap(), float as i128, "{float}");
        }
    }
}

#[test]
fn results_are_rounded_to_bf16_only_once() {
    let source = "
        llvm.func @fma(%a: bf16, %b: bf16, %c: bf16) -> f64 {
          %sum = llvm.intr.fma(%a, %b, %c) : (bf16, bf16, bf16) -> bf16
          %wide = llvm.fpext %sum : bf16 to f64
          llvm.return %wide : f64
        }
        llvm.func @convert(%x: i64) -> f64 {
          %narrow = llvm.uitofp %x : i64 to bf16
          %wide = llvm.fpext %narrow : bf16 to f64
          llvm.return %wide : f64
        }";
    use opdef_native::Datum::{Float, Int};
    for program in LEVELS.map(|level| compile(level, source)) {
        let call = |name, arguments: &[_]| unsafe { program.function(name).unwrap().call(arguments) }.unwrap();
        // The product, 259, lies halfway between 258 and 260.
        assert_eq!(call("fma", &[Float(7.0), Float(37.0), Float(-1e-30)]), [Float(258.0)]);
        assert_eq!(call("convert", &[Int((257 << 54) + 1)]), [Float((258u64 << 54) as f64)]);
    }
}
