//! The float formats.

/// Which bit patterns of a format are not finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The greatest exponent holds the infinities and NaNs.
    Ieee,
    /// No infinity; NaN has every exponent and fraction bit set.
    NanAllOnes,
    /// No infinity and no negative zero, whose pattern is the only NaN.
    NanNegativeZero,
    /// Every pattern is finite.
    None,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) exponent_bits: u32,
    pub(super) fraction_bits: u32,
    pub(super) bias: i32,
    pub(super) specials: Specials,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal $exponent:literal $fraction:literal $bias:literal $specials:ident)*) => {
        /// A float format: one for each of MLIR's float types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name of the type.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            /// The format whose type is called `name`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }

            #[inline]
            pub(super) const fn layout(self) -> Layout {
                match self {
                    $(Self::$kind => Layout {
                        width: $width,
                        exponent_bits: $exponent,
                        fraction_bits: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

float_kinds! {
    // kind       type          width exponent fraction bias specials
    F32           "f32"            32   8   23    127  Ieee
    F64           "f64"            64  11   52   1023  Ieee
    F16           "f16"            16   5   10     15  Ieee
    BF16          "bf16"           16   8    7    127  Ieee
    TF32          "tf32"           19   8   10    127  Ieee
    F80           "f80"            80  15   63  16383  Ieee
    F128          "f128"          128  15  112  16383  Ieee
    F8E5M2        "f8E5M2"          8   5    2     15  Ieee
    F8E4M3        "f8E4M3"          8   4    3      7  Ieee
    F8E3M4        "f8E3M4"          8   3    4      3  Ieee
    F8E4M3FN      "f8E4M3FN"        8   4    3      7  NanAllOnes
    F8E8M0FNU     "f8E8M0FNU"       8   8    0    127  NanAllOnes
    F8E5M2FNUZ    "f8E5M2FNUZ"      8   5    2     16  NanNegativeZero
    F8E4M3FNUZ    "f8E4M3FNUZ"      8   4    3      8  NanNegativeZero
    F8E4M3B11FNUZ "f8E4M3B11FNUZ"   8   4    3     11  NanNegativeZero
    F6E2M3FN      "f6E2M3FN"        6   2    3      1  None
    F6E3M2FN      "f6E3M2FN"        6   3    2      3  None
    F4E2M1FN      "f4E2M1FN"        4   2    1      1  None
}

impl FloatKind {
    /// The number of bits.
    #[inline]
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, with the leading one.
    pub const fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// The exponent of the greatest finite value.
    pub fn max_exponent(self) -> i32 {
        let layout = self.layout();
        (layout.largest_magnitude() >> layout.fraction_bits) as i32 - layout.bias
    }

    /// Whether `other` holds every value of this format: each number, the sign of zero, infinities and a NaN.
    pub fn fits_in(self, other: Self) -> bool {
        let has_all = |has: fn(Self) -> bool| has(other) || !has(self);
        self.precision() <= other.precision()
            && self.max_exponent() <= other.max_exponent()
            && self.layout().min_exponent() >= other.layout().min_exponent()
            && [Self::has_zero, Self::has_negative_zero, Self::has_infinity, Self::has_nan].into_iter().all(has_all)
    }

    /// Whether the format has infinities.
    #[inline]
    pub fn has_infinity(self) -> bool {
        self.layout().specials == Specials::Ieee
    }

    /// Whether the format has a NaN.
    pub fn has_nan(self) -> bool {
        self.layout().specials != Specials::None
    }

    /// Whether the format has a zero. The one that does not, `f8E8M0FNU`, has no negative numbers either.
    pub fn has_zero(self) -> bool {
        self.layout().fraction_bits > 0
    }

    fn has_negative_zero(self) -> bool {
        self.has_zero() && self.layout().specials != Specials::NanNegativeZero
    }
}
