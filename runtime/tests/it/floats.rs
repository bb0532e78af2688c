//! Floats as text: a decimal is rounded once, to its own type, and what is printed reads back.

use opdef::num::{ApFloat, FloatKind};
use opdef::syntax::Parser;
use opdef::{Attribute, Context};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn attribute(text: &str) -> Attribute {
    Parser::new(&Context::new(), text.as_bytes(), "t".into()).attribute().unwrap()
}

fn bits(kind: FloatKind, text: &str) -> u128 {
    Parser::new(&Context::new(), text.as_bytes(), "t".into()).float(kind).unwrap().to_bits()
}

#[test]
fn wide_decimals_keep_their_precision_and_range() {
    assert_eq!(bits(FloatKind::F128, "0.1"), 0x3FFB_9999_9999_9999_9999_9999_9999_999A);
    assert_eq!(bits(FloatKind::F80, "-0.1"), 0xBFFB_CCCC_CCCC_CCCC_CCCD);
    assert_eq!(bits(FloatKind::F128, "6.5e-4966"), 1);
    assert_eq!(bits(FloatKind::F80, "1.18973149535723176502e4932"), 0x7FFE_FFFF_FFFF_FFFF_FFFF);
    assert_eq!(bits(FloatKind::F128, "-0.0"), 1 << 127);
}

#[test]
fn a_decimal_beside_a_tie_is_rounded_once() {
    // Each tie lies between 1 and the float after it.
    for (kind, tie) in [
        (FloatKind::F32, "1.000000059604644775390625"),
        (FloatKind::F16, "1.00048828125"),
        (FloatKind::TF32, "1.00048828125"),
        (FloatKind::F8E4M3FN, "1.0625"),
        (FloatKind::F4E2M1FN, "1.25"),
        (FloatKind::F80, "1.0000000000000000000542101086242752217003726400434970855712890625"),
    ] {
        let one = bits(kind, "1.0");
        assert_eq!(bits(kind, tie), one, "{kind:?}");
        for zeros in [30, 20_000] {
            assert_eq!(bits(kind, &format!("{tie}{}1", "0".repeat(zeros))), one + 1, "{kind:?}");
        }
    }
    assert_eq!(bits(FloatKind::F4E2M1FN, "1.749999999999999999999999"), bits(FloatKind::F4E2M1FN, "1.5"));
}

#[test]
fn extreme_spellings_are_read() {
    let zeros = "0".repeat(100_000);
    let read = |text: &str| ApFloat::from_bits(FloatKind::F128, bits(FloatKind::F128, text)).to_f64();
    assert_eq!(read(&format!("0.{zeros}5e100001")), 5.0);
    assert_eq!(read(&format!("5{zeros}.e-100000")), 5.0);
    assert_eq!(read("1.0e+99999999999999999999999"), f64::INFINITY);
    assert_eq!(read("1.0e-99999999999999999999999"), 0.0);
    assert_eq!(read("0.0e99999999999999999999999"), 0.0);
}

#[test]
fn every_narrow_float_reads_back() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 8) {
        for encoding in 0..1 << kind.width() {
            let text = ApFloat::from_bits(kind, encoding).to_string();
            assert_eq!(bits(kind, &text), encoding, "{text} : {kind:?}");
        }
    }
}

#[test]
fn an_f80_with_a_second_encoding_is_printed_as_bits() {
    let pseudo_denormal = 1 << 63;
    assert_eq!(ApFloat::from_bits(FloatKind::F80, pseudo_denormal).to_string(), "0x8000000000000000");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn wide_floats_read_back_in_every_attribute(encoding in any::<u128>(), is_f80 in any::<bool>()) {
        let kind = if is_f80 { FloatKind::F80 } else { FloatKind::F128 };
        let value = format!("{:#X}", ApFloat::from_bits(kind, encoding).to_bits());
        let ty = kind.name();
        let original = attribute(&format!(
            "[{value} : {ty}, array<{ty}: {value}>, dense<[{value}, 0.1]> : tensor<2x{ty}>,
              dense<({value}, 0.1)> : tensor<complex<{ty}>>, sparse<[[1]], [{value}]> : tensor<2x{ty}>]"
        ));
        prop_assert_eq!(attribute(&original.to_string()), original);
    }
}
