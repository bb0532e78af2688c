//! The folders against plain arithmetic, with the edges of each type drawn most often.

use std::sync::{Arc, LazyLock};

use opdef::num::{ApFloat, ApInt, FloatKind};
use opdef::prelude::*;
use opdef::rewrite::FoldResult;
use opdef_arith::Arith;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

static CONTEXT: LazyLock<Arc<Context>> = LazyLock::new(|| {
    let mut context = Context::new();
    context.register(Arith);
    Arc::new(context)
});

/// What the results of `op` fold to, where `%a` and `%b` are the given constants.
fn fold_all(op: &str, results: usize, a: impl Into<Attribute>, b: impl Into<Attribute>) -> Option<Vec<Attribute>> {
    let text = format!("%a = arith.constant {} %b = arith.constant {} %r:{results} = arith.{op}", a.into(), b.into());
    let mut ir = Ir::new(Arc::clone(&CONTEXT));
    let module = ir.parse(&text, "fold.mlir").unwrap();
    module.verify(&ir).unwrap();
    let folded = module.regions(&ir)[0].ops(&ir).last().unwrap().try_fold(&ir)?;
    let constant = |result: &FoldResult| match *result {
        FoldResult::Value(value) => value.constant(&ir).unwrap(),
        FoldResult::Constant(constant) => constant,
    };
    Some(folded.results().iter().map(constant).collect())
}

fn fold(op: &str, a: impl Into<Attribute>, b: impl Into<Attribute>) -> Option<Attribute> {
    fold_all(op, 1, a, b).map(|results| results[0])
}

fn int(width: u32, value: i128) -> Attribute {
    IntegerAttr::new(Type::integer(width), ApInt::from_i128(width, value)).into()
}

fn unsigned(width: u32, value: i128) -> u128 {
    value.cast_unsigned() & (u128::MAX >> (128 - width))
}

fn least(width: u32) -> i128 {
    i128::MIN >> (128 - width)
}

fn widths() -> impl Strategy<Value = u32> {
    select(&[1, 2, 8, 32, 63, 64, 65, 100, 128][..])
}

/// A signed value of `width` bits.
fn value(width: u32) -> impl Strategy<Value = i128> {
    let edges = vec![least(width), least(width) + 1, !least(width), width.into(), i64::MIN.into(), u64::MAX.into()];
    prop_oneof![-3..=3_i128, select(edges), any::<i128>()].prop_map(move |any| any << (128 - width) >> (128 - width))
}

fn int_pairs() -> impl Strategy<Value = (u32, i128, i128)> {
    widths().prop_flat_map(|width| (Just(width), value(width), value(width)))
}

fn float(value: f32) -> Attribute {
    FloatAttr::new(ApFloat::from_bits(FloatKind::F32, value.to_bits().into())).into()
}

/// The bits of a float, or none for a NaN, whose payload the hardware chooses.
fn bits(value: Attribute) -> Option<u128> {
    Some(value.cast::<FloatAttr>().unwrap().value()).filter(|value| !value.to_f64().is_nan()).map(ApFloat::to_bits)
}

fn floats() -> impl Strategy<Value = f32> {
    let edges =
        [0.0, 1.0, 0.5, 1e-45, f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, f32::NAN, 128.0, 255.5, 2_f32.powi(63)];
    let edges = select(edges.iter().flat_map(|&edge| [edge, -edge]).collect::<Vec<_>>());
    prop_oneof![edges, -300.0..300.0_f32, any::<u32>().prop_map(f32::from_bits).prop_filter("NaN", |it| !it.is_nan())]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn integer_arithmetic((width, a, b) in int_pairs()) {
        let (ua, ub) = (unsigned(width, a), unsigned(width, b));
        let shift = u32::try_from(ub).ok().filter(|&bits| bits < width);
        // In an `i1`, -1 is also 1, and MLIR folds a division by it.
        let overflows = width > 1 && a == least(width) && b == -1;
        let exact = (b != 0 && !overflows).then(|| (a / b, a % b != 0));
        let has_magnitudes = width == 1 || a == 0 || b == 1 || a.min(b) > least(width);
        for (op, expected) in [
            ("addi", Some(a.wrapping_add(b))),
            ("subi", Some(a.wrapping_sub(b))),
            ("muli", Some(a.wrapping_mul(b))),
            ("andi", Some(a & b)),
            ("ori", Some(a | b)),
            ("xori", Some(a ^ b)),
            ("maxsi", Some(a.max(b))),
            ("minsi", Some(a.min(b))),
            ("maxui", Some(ua.max(ub).cast_signed())),
            ("minui", Some(ua.min(ub).cast_signed())),
            ("shli", shift.map(|bits| a << bits)),
            ("shrsi", shift.map(|bits| a >> bits)),
            ("shrui", shift.map(|bits| (ua >> bits).cast_signed())),
            ("divui", ua.checked_div(ub).map(u128::cast_signed)),
            ("remui", ua.checked_rem(ub).map(u128::cast_signed)),
            ("ceildivui", (ub != 0).then(|| ua.div_ceil(ub).cast_signed())),
            ("remsi", (b != 0).then(|| a.wrapping_rem(b))),
            ("divsi", exact.map(|(quotient, _)| quotient)),
            ("floordivsi", exact.map(|(_, inexact)| a.div_euclid(b) - i128::from(inexact && b < 0))),
            ("ceildivsi", exact.filter(|_| has_magnitudes).map(|(_, inexact)| a.div_euclid(b) + i128::from(inexact && b > 0))),
        ] {
            let found = fold(&format!("{op} %a, %b : i{width}"), int(width, a), int(width, b));
            prop_assert_eq!(found, expected.map(|value| int(width, value)), "{}", op);
        }
    }

    #[test]
    fn integer_comparisons((width, a, b) in int_pairs()) {
        let (ua, ub) = (unsigned(width, a), unsigned(width, b));
        let signed = [("eq", a == b), ("ne", a != b), ("slt", a < b), ("sle", a <= b), ("sgt", a > b), ("sge", a >= b)];
        for (predicate, expected) in signed.into_iter().chain([("ult", ua < ub), ("ule", ua <= ub), ("ugt", ua > ub), ("uge", ua >= ub)]) {
            let found = fold(&format!("cmpi {predicate}, %a, %b : i{width}"), int(width, a), int(width, b));
            prop_assert_eq!(found, Some(expected.into()), "{}", predicate);
        }
    }

    #[test]
    fn extended_results((width, a, b) in int_pairs()) {
        let (ua, ub) = (unsigned(width, a), unsigned(width, b));
        let both = |op: &str| fold_all(op, 2, int(width, a), int(width, b));
        let carry = ua.checked_add(ub).is_none_or(|sum| sum > unsigned(width, -1));
        prop_assert_eq!(both(&format!("addui_extended %a, %b : i{width}, i1")), Some(vec![int(width, a.wrapping_add(b)), carry.into()]));

        let (bottom, top) = ua.carrying_mul(ub, 0);
        let (low, high) = (int(width, bottom.cast_signed()), (bottom.unbounded_shr(width) | top << (128 - width)).cast_signed());
        prop_assert_eq!(both(&format!("mului_extended %a, %b : i{width}")), Some(vec![low, int(width, high)]));
        let high = high.wrapping_sub(if a < 0 { b } else { 0 }).wrapping_sub(if b < 0 { a } else { 0 });
        prop_assert_eq!(both(&format!("mulsi_extended %a, %b : i{width}")), Some(vec![low, int(width, high)]));
    }

    #[test]
    fn integer_conversions((width, a, _) in int_pairs(), other in widths()) {
        let cast = |op: &str, to: &str| fold(&format!("{op} %a : i{width} to {to}"), int(width, a), false);
        let (ua, to) = (unsigned(width, a), format!("i{other}"));
        if other > width {
            prop_assert_eq!(cast("extsi", &to), Some(int(other, a)));
            prop_assert_eq!(cast("extui", &to), Some(int(other, ua.cast_signed())));
        } else if other < width {
            prop_assert_eq!(cast("trunci", &to), Some(int(other, a)));
        }
        prop_assert_eq!(cast("index_cast", "index"), Some(Attribute::index(a as i64)));
        prop_assert_eq!(cast("index_castui", "index"), Some(Attribute::index(ua as i64)));
        prop_assert_eq!(cast("sitofp", "f32"), Some(float(a as f32)));
        prop_assert_eq!(cast("uitofp", "f64"), Some(Attribute::float(Type::F64, ua as f64)));
    }

    #[test]
    fn float_arithmetic(a in floats(), b in floats()) {
        let (lesser, greater) = if a.total_cmp(&b).is_lt() { (a, b) } else { (b, a) };
        let unless_nan = |ordered: f32, otherwise: f32| if a.is_nan() || b.is_nan() { otherwise } else { ordered };
        for (op, expected) in [
            ("addf", a + b),
            ("subf", a - b),
            ("mulf", a * b),
            ("divf", a / b),
            ("remf", a % b),
            ("maximumf", unless_nan(greater, f32::NAN)),
            ("minimumf", unless_nan(lesser, f32::NAN)),
            ("maxnumf", unless_nan(greater, a.max(b))),
            ("minnumf", unless_nan(lesser, a.min(b))),
        ] {
            let found = fold(&format!("{op} %a, %b : f32"), float(a), float(b));
            prop_assert_eq!(found.map(bits), Some(bits(float(expected))), "{}", op);
        }
        prop_assert_eq!(fold("negf %a : f32", float(a), false), Some(float(-a)));
    }

    #[test]
    fn float_comparisons(a in floats(), b in floats()) {
        let compare = |predicate: &str| fold(&format!("cmpf {predicate}, %a, %b : f32"), float(a), float(b));
        let is_unordered = a.is_nan() || b.is_nan();
        for (relation, holds) in [("eq", a == b), ("ne", a != b), ("lt", a < b), ("le", a <= b), ("gt", a > b), ("ge", a >= b)] {
            prop_assert_eq!(compare(&format!("o{relation}")), Some((holds && !is_unordered).into()), "o{}", relation);
            prop_assert_eq!(compare(&format!("u{relation}")), Some((holds || is_unordered).into()), "u{}", relation);
        }
        prop_assert_eq!((compare("uno"), compare("ord")), (Some(is_unordered.into()), Some((!is_unordered).into())));
    }

    #[test]
    fn float_conversions(a in floats(), width in widths()) {
        let cast = |op: &str, to: &str| fold(&format!("{op} %a : f32 to {to}"), float(a), false);
        let (whole, range, to) = (f64::from(a).trunc(), 2_f64.powi(width.cast_signed()), format!("i{width}"));
        prop_assert_eq!(cast("fptosi", &to), (-range / 2.0..range / 2.0).contains(&whole).then(|| int(width, a as i128)));
        prop_assert_eq!(cast("fptoui", &to), (0.0..range).contains(&whole).then(|| int(width, (a as u128).cast_signed())));
        prop_assert_eq!(cast("bitcast", "i32"), Some(int(32, a.to_bits().into())));
        prop_assert_eq!(cast("extf", "f64").map(bits), Some(bits(Attribute::float(Type::F64, a.into()))));
        // A `bf16` is the top half of an `f32`, and only an exact truncation folds.
        let top_half = ApFloat::from_bits(FloatKind::BF16, (a.to_bits() >> 16).into());
        prop_assert_eq!(cast("truncf", "bf16"), (a.to_bits() as u16 == 0).then(|| FloatAttr::new(top_half).into()));
    }
}
