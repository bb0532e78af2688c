//! Integers of every kind of width, against Rust's arithmetic.

use opdef_native::Datum;

use crate::{LEVELS, compile};

const WIDTHS: [u32; 9] = [1, 7, 8, 24, 32, 48, 64, 65, 128];

/// An operand, read both ways.
#[derive(Clone, Copy)]
struct Int {
    width: u32,
    u: u128,
    s: i128,
}

impl Int {
    fn new(width: u32, bits: u128) -> Self {
        let spare = 128 - width;
        Self { width, u: bits << spare >> spare, s: (bits << spare).cast_signed() >> spare }
    }

    fn max(self) -> i128 {
        ((u128::MAX >> (128 - self.width)) >> 1).cast_signed()
    }

    fn as_shift(self) -> Option<u32> {
        u32::try_from(self.u).ok().filter(|&places| places < self.width)
    }

    fn divides(self, dividend: Self) -> Option<i128> {
        Some(self.s).filter(|&divisor| divisor != 0 && (divisor != -1 || dividend.s != !self.max()))
    }
}

/// Ops that compute `%r` from `%a` and `%b` of type `T`, and the bits of `%r` where it is defined.
type Case = (&'static str, fn(Int, Int) -> Option<u128>);

const CASES: &[Case] = &[
    ("%r = llvm.add %a, %b : T", |a, b| Some(a.u.wrapping_add(b.u))),
    ("%r = llvm.mul %a, %b : T", |a, b| Some(a.u.wrapping_mul(b.u))),
    ("%d = llvm.sub %a, %b : T  %r = llvm.intr.umax(%d, %b) : (T, T) -> T", |a, b| {
        Some(Int::new(a.width, a.u.wrapping_sub(b.u)).u.max(b.u))
    }),
    ("%r = llvm.intr.smin(%a, %b) : (T, T) -> T", |a, b| Some(a.s.min(b.s) as u128)),
    ("%r = llvm.udiv %a, %b : T", |a, b| a.u.checked_div(b.u)),
    ("%r = llvm.sdiv %a, %b : T", |a, b| Some((a.s / b.divides(a)?) as u128)),
    ("%r = llvm.srem %a, %b : T", |a, b| Some((a.s % b.divides(a)?) as u128)),
    ("%r = llvm.ashr %a, %b : T", |a, b| Some((a.s >> b.as_shift()?) as u128)),
    ("%r = llvm.intr.fshl(%a, %b, %b) : (T, T, T) -> T", |a, b| {
        let places = (b.u % u128::from(a.width)) as u32;
        Some(a.u << places | b.u.unbounded_shr(a.width - places))
    }),
    ("%r = llvm.intr.bitreverse(%a) : (T) -> T", |a, _| Some(a.u.reverse_bits() >> (128 - a.width))),
    (r#"%r = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (T) -> T"#, |a, _| {
        Some((a.u.leading_zeros() + a.width - 128).into())
    }),
    (r#"%r = "llvm.intr.cttz"(%a) <{is_zero_poison = false}> : (T) -> T"#, |a, _| {
        Some(a.u.trailing_zeros().min(a.width).into())
    }),
    ("%r = llvm.intr.sadd.sat(%a, %b) : (T, T) -> T", |a, b| {
        Some(a.s.saturating_add(b.s).clamp(!a.max(), a.max()) as u128)
    }),
    ("%r = llvm.intr.usub.sat(%a, %b) : (T, T) -> T", |a, b| Some(a.u.saturating_sub(b.u))),
    (
        r#"%p = "llvm.intr.smul.with.overflow"(%a, %b) : (T, T) -> !llvm.struct<(T, i1)>
           %o = llvm.extractvalue %p[1] : !llvm.struct<(T, i1)>
           %n = llvm.xor %a, %a : T
           %r = llvm.select %o, %b, %n : i1, T"#,
        |a, b| Some(if a.s.checked_mul(b.s).is_some_and(|it| (!a.max()..=a.max()).contains(&it)) { 0 } else { b.u }),
    ),
    (
        "%one = llvm.mlir.constant(1 : i32) : i32
         %p = llvm.alloca %one x vector<3xT> : (i32) -> !llvm.ptr
         %z = llvm.mlir.zero : vector<3xT>
         %v = llvm.insertelement %a, %z[%one : i32] : vector<3xT>
         llvm.store %v, %p : vector<3xT>, !llvm.ptr
         %w = llvm.load %p : !llvm.ptr -> vector<3xT>
         %r = llvm.extractelement %w[%one : i32] : vector<3xT>",
        |a, _| Some(a.u),
    ),
];

#[test]
fn they_compute_as_rust_does() {
    let mut rng = fastrand::Rng::with_seed(0);
    for width in WIDTHS {
        let top = 1u128 << (width - 1);
        let samples = [0, 1, 2, 5, u128::MAX, top, top - 1, top + 1, rng.u128(..), rng.u128(..), 1 << (width / 2)];
        let samples = samples.map(|bits| Int::new(width, bits));
        let function = |(index, (ops, _)): (usize, &Case)| {
            format!("llvm.func @f{index}(%a: T, %b: T) -> T {{ {ops}\n llvm.return %r : T }}\n")
        };
        let source = CASES.iter().enumerate().map(function).collect::<String>().replace('T', &format!("i{width}"));
        for program in LEVELS.map(|level| compile(level, &source)) {
            for (index, (ops, reference)) in CASES.iter().enumerate() {
                let function = program.function(&format!("f{index}")).unwrap();
                for (a, b) in samples.into_iter().flat_map(|a| samples.map(|b| (a, b))) {
                    let Some(expected) = reference(a, b) else { continue };
                    let results = unsafe { function.call(&[Datum::Int(a.s), Datum::Int(b.s)]) }.unwrap();
                    let [Datum::Int(result)] = results[..] else { panic!("{results:?}") };
                    let [result, expected] = [result as u128, expected].map(|bits| Int::new(width, bits).u);
                    assert_eq!(result, expected, "{ops} on i{width} with {} and {}", a.s, b.s);
                }
            }
        }
    }
}
