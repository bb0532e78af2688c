//! Numbers that an op holds either as constants or as operands.

use crate::types::DYNAMIC;
use crate::{Ir, Op, Result, Value};

/// An index that is a constant of the op, or one of its operands.
///
/// An op stores a list of them in two fields: an array of `i64`, in which [`DYNAMIC`] stands for the next operand,
/// and a variadic operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "OpFoldResult")]
pub enum Mixed {
    /// A constant.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl From<i64> for Mixed {
    fn from(value: i64) -> Self {
        Self::Static(value)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl Mixed {
    /// The number, if it is static or the result of a constant op.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Self::Static(constant) => Some(constant),
            Self::Dynamic(value) => value.constant_i64(ir),
        }
    }

    /// The same number, static if it is [constant](Self::constant) and an op can store it.
    #[must_use]
    pub fn folded(self, ir: &Ir) -> Self {
        self.constant(ir).filter(|&constant| constant != DYNAMIC).map_or(self, Self::Static)
    }

    /// The list that two fields store.
    pub fn join(statics: &[i64], values: &[Value]) -> impl ExactSizeIterator<Item = Self> + Clone {
        let mut values = values.iter().copied();
        statics.iter().map(move |&entry| match entry {
            DYNAMIC => Self::Dynamic(values.next().unwrap_or(Value::PLACEHOLDER)),
            _ => Self::Static(entry),
        })
    }

    /// The two fields that store a list.
    pub fn split(list: impl IntoIterator<Item = Self>) -> (Vec<i64>, Vec<Value>) {
        let list = list.into_iter();
        let mut statics = Vec::with_capacity(list.size_hint().0);
        let mut values = Vec::new();
        for entry in list {
            match entry {
                Self::Static(constant) => statics.push(constant),
                Self::Dynamic(value) => {
                    statics.push(DYNAMIC);
                    values.push(value);
                }
            }
        }
        (statics, values)
    }

    /// Checks that two fields of `op` store a list of `len` entries, each of which is a `noun`.
    ///
    /// # Errors
    ///
    /// If either field has too many or too few items.
    pub fn verify_list(
        ir: &Ir,
        op: impl Into<Op>,
        noun: &str,
        len: usize,
        statics: &[i64],
        values: &[Value],
    ) -> Result<()> {
        let op = op.into();
        if statics.len() != len {
            return Err(op.plain_error(ir, format_args!("expected {len} {noun} values, got {}", statics.len())));
        }
        let needed = statics.iter().filter(|&&entry| entry == DYNAMIC).count();
        if values.len() != needed {
            return Err(op.plain_error(ir, format_args!("expected {needed} dynamic {noun} values")));
        }
        Ok(())
    }
}
