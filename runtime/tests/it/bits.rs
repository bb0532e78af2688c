//! The bits of an `ApInt`, against those of a `u128`.

use opdef::num::ApInt;
use proptest::prelude::*;

fn low(value: u128, width: u32) -> u128 {
    value & !u128::MAX.unbounded_shl(width)
}

fn int(width: u32, value: u128) -> ApInt {
    ApInt::from_le_bytes(width, &value.to_le_bytes())
}

proptest! {
    #[test]
    fn bits_agree(value: u128, shift in 0..=128_u32, width in 0..=128_u32, position in 0..=130_u32) {
        let value = low(value.unbounded_shl(shift), width);
        let whole = int(width, value);
        prop_assert_eq!(whole.count_ones(), value.count_ones());
        prop_assert_eq!(whole.trailing_zeros(), value.trailing_zeros().min(width));
        prop_assert_eq!(whole.leading_zeros(), value.leading_zeros() - (128 - width));
        prop_assert_eq!(whole.bit(position), value.unbounded_shr(position) & 1 == 1);
        match width.checked_sub(position) {
            Some(rest) => {
                let high = whole.extract(position, rest).unwrap();
                prop_assert_eq!(&high, &int(rest, value.unbounded_shr(position)));
                prop_assert_eq!(&high.concat(&whole.extract(0, position).unwrap()), &whole);
            }
            None => prop_assert_eq!(whole.extract(position, 0), None),
        }
    }
}
