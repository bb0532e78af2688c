//! The values that a program computes.

use std::fmt;
use std::sync::Arc;

use opdef::Attribute;
use opdef::attributes::{FloatAttr, IntegerAttr};
use opdef::num::{ApFloat, ApInt};

use crate::{Fault, MemRef, Outcome, Tensor};

/// What an SSA value holds in a run. It is cheap to clone.
///
/// The `as_*` methods are for an op that depends on the value, so they take poison for undefined behaviour. An op that
/// only passes poison on uses [`Machine::elementwise`](crate::Machine::elementwise), or matches on the variants.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Datum {
    /// A value that no behaviour may depend on. Memory that was never written holds it too.
    Poison,
    /// An integer of its type's width, or an `index` of 64 bits.
    Int(ApInt),
    /// A float.
    Float(ApFloat),
    /// A tensor or a vector. Each element may be poison on its own.
    Tensor(Tensor),
    /// A view of a buffer.
    MemRef(Arc<MemRef>),
    /// Several values, such as the parts of a complex number or the fields of a dialect's own type.
    Tuple(Arc<[Datum]>),
    /// A value that an attribute stands for, such as a function by its symbol.
    Attribute(Attribute),
}

impl Datum {
    /// An `index`.
    pub fn index(value: i64) -> Self {
        Self::Int(ApInt::from_i64(64, value))
    }

    /// An integer or a float for such an attribute, and [`Datum::Attribute`] for any other.
    pub(crate) fn scalar(constant: Attribute) -> Self {
        if let Some(integer) = constant.cast::<IntegerAttr>() {
            return integer.value().clone().into();
        }
        constant.cast::<FloatAttr>().map_or(Self::Attribute(constant), |float| float.value().into())
    }

    /// Whether this is poison as a whole.
    pub fn is_poison(&self) -> bool {
        matches!(self, Self::Poison)
    }

    /// The bits of an integer.
    ///
    /// # Errors
    ///
    /// If this is poison, or no integer.
    pub fn as_int(&self) -> Outcome<&ApInt> {
        match self {
            Self::Int(bits) => Ok(bits),
            _ => Err(self.is_not("an integer")),
        }
    }

    /// An integer or an `index`, read as signed.
    ///
    /// # Errors
    ///
    /// If this is poison, no integer, or too wide.
    pub fn as_i64(&self) -> Outcome<i64> {
        self.as_int()?.to_i64().ok_or_else(|| self.is_not("an integer of 64 bits"))
    }

    /// Whether an integer is not zero.
    ///
    /// # Errors
    ///
    /// If this is poison, or no integer.
    pub fn as_bool(&self) -> Outcome<bool> {
        Ok(!self.as_int()?.is_zero())
    }

    /// A float.
    ///
    /// # Errors
    ///
    /// If this is poison, or no float.
    pub fn as_float(&self) -> Outcome<ApFloat> {
        match self {
            Self::Float(float) => Ok(*float),
            _ => Err(self.is_not("a float")),
        }
    }

    /// A tensor or a vector.
    ///
    /// # Errors
    ///
    /// If this is poison as a whole, or neither of them.
    pub fn as_tensor(&self) -> Outcome<&Tensor> {
        match self {
            Self::Tensor(tensor) => Ok(tensor),
            _ => Err(self.is_not("a tensor")),
        }
    }

    /// A memref.
    ///
    /// # Errors
    ///
    /// If this is poison, or no memref.
    pub fn as_memref(&self) -> Outcome<&MemRef> {
        match self {
            Self::MemRef(memref) => Ok(memref),
            _ => Err(self.is_not("a memref")),
        }
    }

    #[cold]
    fn is_not(&self, wanted: &str) -> Fault {
        match self {
            Self::Poison => Fault::undefined("it depends on poison"),
            _ => Fault::unsupported(format_args!("{self} is not {wanted}")),
        }
    }

    /// Whether this may take the place of `original`: it is the same, but for what is poison there.
    ///
    /// All NaNs of a type count as the same, since an op may give any of them.
    pub fn refines(&self, original: &Self) -> bool {
        match (self, original) {
            (_, Self::Poison) => true,
            (Self::Poison, Self::Tensor(original)) => {
                !original.elements().is_empty() && original.elements().iter().all(Self::is_poison)
            }
            (Self::Float(new), Self::Float(original)) => new == original || (new.is_nan() && original.is_nan()),
            (Self::Tensor(new), Self::Tensor(original)) => {
                new.shape() == original.shape() && all_refine(new.elements(), original.elements())
            }
            (Self::Tuple(new), Self::Tuple(original)) => all_refine(new, original),
            _ => self == original,
        }
    }
}

pub(crate) fn all_refine(new: &[Datum], original: &[Datum]) -> bool {
    new.len() == original.len() && new.iter().zip(original).all(|(new, original)| new.refines(original))
}

impl From<ApInt> for Datum {
    fn from(bits: ApInt) -> Self {
        Self::Int(bits)
    }
}

impl From<bool> for Datum {
    fn from(truth: bool) -> Self {
        Self::Int(ApInt::from_bool(truth))
    }
}

impl From<ApFloat> for Datum {
    fn from(float: ApFloat) -> Self {
        Self::Float(float)
    }
}

impl From<Tensor> for Datum {
    fn from(tensor: Tensor) -> Self {
        Self::Tensor(tensor)
    }
}

impl From<MemRef> for Datum {
    fn from(memref: MemRef) -> Self {
        Self::MemRef(Arc::new(memref))
    }
}

/// Writes an integer as signed, and the first elements of a long list.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Poison => f.write_str("poison"),
            Self::Int(bits) if bits.width() == 1 => (!bits.is_zero()).fmt(f),
            Self::Int(bits) => bits.fmt(f),
            Self::Float(float) if float.is_nan() || float.is_infinite() => float.to_f64().fmt(f),
            Self::Float(float) => float.fmt(f),
            Self::Tensor(tensor) if tensor.shape().len() == 1 => write!(f, "[{}]", List(tensor.elements())),
            Self::Tensor(tensor) => write!(f, "[{}] of shape {:?}", List(tensor.elements()), tensor.shape()),
            Self::MemRef(memref) => memref.fmt(f),
            Self::Tuple(parts) => write!(f, "({})", List(parts)),
            Self::Attribute(attribute) => attribute.fmt(f),
        }
    }
}

/// Shows data with commas between them.
pub(crate) struct List<'a>(pub(crate) &'a [Datum]);

impl fmt::Display for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 64;
        for (position, datum) in self.0.iter().take(SHOWN).enumerate() {
            let separator = if position == 0 { "" } else { ", " };
            write!(f, "{separator}{datum}")?;
        }
        if self.0.len() > SHOWN {
            write!(f, " and {} more", self.0.len() - SHOWN)?;
        }
        Ok(())
    }
}
