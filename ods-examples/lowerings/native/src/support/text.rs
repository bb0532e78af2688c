//! Numbers and memrefs as MLIR's runner utilities print them.

use opdef::num::{ApFloat, FloatKind};

/// Plain data that can be printed.
pub(super) trait Show: Copy {
    fn show(self, text: &mut Vec<u8>);
}

/// An `i8`, which MLIR prints as a character.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Character(u8);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct F16(u16);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct BF16(u16);

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Complex<T>(T, T);

macro_rules! show_integers {
    ($($ty:ty),*) => {$(
        impl Show for $ty {
            fn show(self, text: &mut Vec<u8>) {
                text.extend(self.to_string().bytes());
            }
        }
    )*};
}

show_integers!(i16, i32, i64, u64);

impl Show for Character {
    fn show(self, text: &mut Vec<u8>) {
        text.push(self.0);
    }
}

impl Show for f64 {
    /// As C's `%g`.
    fn show(self, text: &mut Vec<u8>) {
        if self.is_sign_negative() {
            text.push(b'-');
        }
        let magnitude = self.abs();
        let scientific = format!("{magnitude:.5e}");
        let parts = scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)));
        let shown = match parts {
            None => scientific.to_lowercase(),
            Some((_, power @ -4..6)) => trim_zeros(&format!("{magnitude:.*}", (5 - power) as usize)).to_owned(),
            Some((digits, power)) => format!("{}e{power:+03}", trim_zeros(digits)),
        };
        text.extend(shown.bytes());
    }
}

fn trim_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

impl Show for f32 {
    fn show(self, text: &mut Vec<u8>) {
        f64::from(self).show(text);
    }
}

impl Show for F16 {
    fn show(self, text: &mut Vec<u8>) {
        ApFloat::from_bits(FloatKind::F16, self.0.into()).to_f64().show(text);
    }
}

impl Show for BF16 {
    fn show(self, text: &mut Vec<u8>) {
        f32::from_bits(u32::from(self.0) << 16).show(text);
    }
}

impl<T: Show> Show for Complex<T> {
    fn show(self, text: &mut Vec<u8>) {
        text.push(b'(');
        self.0.show(text);
        text.push(b',');
        self.1.show(text);
        text.push(b')');
    }
}

/// The contents of a memref's descriptor.
pub(super) struct Descriptor<'a> {
    pub(super) base: *mut u8,
    pub(super) offset: i64,
    pub(super) sizes: &'a [i64],
    pub(super) strides: &'a [i64],
}

impl Descriptor<'_> {
    /// Visits the indices of the elements in row-major order.
    pub(super) fn for_each_index(&self, mut visit: impl FnMut(&[i64])) {
        if self.sizes.iter().any(|&size| size <= 0) {
            return;
        }
        let mut index = vec![0; self.sizes.len()];
        loop {
            visit(&index);
            let Some(carry) = index.iter().zip(self.sizes).rposition(|(position, size)| position + 1 < *size) else {
                return;
            };
            index[carry] += 1;
            index[carry + 1..].fill(0);
        }
    }

    /// The address of the element at `index`, if elements have `size` bytes.
    pub(super) fn address(&self, index: &[i64], size: usize) -> *mut u8 {
        let distance: i64 = index.iter().zip(self.strides).map(|(position, stride)| position * stride).sum();
        self.base.wrapping_offset((self.offset + distance) as isize * size as isize)
    }

    pub(super) fn header(&self) -> String {
        let Self { base, offset, sizes, strides } = self;
        let base = if base.is_null() { "0".to_owned() } else { format!("{base:p}") };
        format!(
            "Memref base@ = {base} rank = {} offset = {offset} sizes = {sizes:?} strides = {strides:?}",
            sizes.len()
        )
    }

    /// The header and the elements, each of which `show` writes from its index.
    pub(super) fn text(&self, mut show: impl FnMut(&[i64], &mut Vec<u8>)) -> Vec<u8> {
        let rank = self.sizes.len();
        let mut text = format!("{} data = \n{}", self.header(), "[".repeat(rank.max(1))).into_bytes();
        self.for_each_index(|index| {
            let restarted = index.iter().rev().take_while(|&&position| position == 0).count();
            if restarted < rank {
                let line_break = if restarted > 0 { "\n" } else { "" };
                let [closed, opened] = ["]", "["].map(|bracket| bracket.repeat(restarted));
                text.extend(format!("{closed}, {line_break}{}{opened}", " ".repeat(rank - restarted)).bytes());
            }
            show(index, &mut text);
        });
        text.extend("]".repeat(rank.max(1)).bytes());
        text.push(b'\n');
        text
    }
}

#[cfg(test)]
mod tests {
    use super::Show;

    #[test]
    fn floats_print_as_in_c() {
        let values = [0.0, -1.5, 100000.0, 999999.5, 0.0001, 0.00001234567, 1e100, f64::NEG_INFINITY, f64::NAN];
        let shown = values.map(|value| {
            let mut text = Vec::new();
            value.show(&mut text);
            String::from_utf8(text).unwrap()
        });
        assert_eq!(shown, ["0", "-1.5", "100000", "1e+06", "0.0001", "1.23457e-05", "1e+100", "-inf", "nan"]);
    }
}
