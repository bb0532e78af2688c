//! Seeded values of any type, drawn so that they often hit the edges where rewrites go wrong.

use fastrand::Rng;
use opdef::Type;
use opdef::num::{ApFloat, ApInt, FloatKind};
use opdef::types::{BaseMemRefType, ComplexType, DYNAMIC, MemRefType, ShapedType};

use crate::tensor::is_scalable;
use crate::{Datum, Fault, Layout, Machine, MemRef, Outcome, Storage, indices, typing};

/// The greatest size that a dynamic dimension gets from a hint.
const MAX_HINTED_SIZE: i64 = 64;
const EDGE_FLOATS: [f64; 10] = [0.0, 1.0, 0.5, 1.5, 2.0, 3.0, 0.1, 16_777_217.0, f64::INFINITY, f64::NAN];

/// Draws the values of one input.
#[derive(Debug)]
pub(super) struct Sampler<'h> {
    rng: Rng,
    /// Numbers that the function mentions.
    hints: &'h [i64],
    /// Out of 8, how often a scalar is not small. Most inputs are tame, so that loops end and subscripts are in bounds.
    wildness: u8,
    /// The size of most dynamic dimensions, since ops often need two of them to agree.
    usual_size: i64,
}

impl<'h> Sampler<'h> {
    pub(super) fn new(seed: u64, hints: &'h [i64]) -> Self {
        let mut rng = Rng::with_seed(seed);
        let wildness = [0, 0, 1, 3, 6, 8][rng.usize(..6)];
        let mut sampler = Self { rng, hints, wildness, usual_size: 0 };
        sampler.usual_size = sampler.any_size();
        sampler
    }

    /// Whether something happens that does once in `times`.
    pub(super) fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    /// A value of type `ty`. A memref gets a new buffer.
    pub(super) fn datum(&mut self, machine: &mut Machine<'_>, ty: Type) -> Outcome<Datum> {
        if let Some(width) = ty.storage_width() {
            return Ok(self.scalar(ty, width));
        }
        if let Some(complex) = ty.cast::<ComplexType>() {
            let parts = [self.datum(machine, complex.element())?, self.datum(machine, complex.element())?];
            return Ok(Datum::Tuple(parts.into()));
        }
        let Some(shaped) = ty.cast::<ShapedType>() else { return Err(no_values(ty)) };
        if is_scalable(ty) {
            return Err(no_values(ty));
        }
        let sizes = self.sizes(shaped);
        if !ty.is::<BaseMemRefType>() {
            return Ok(machine.tensor(&sizes, |machine, _| self.datum(machine, shaped.element()))?.into());
        }
        let layout = match ty.cast::<MemRefType>() {
            Some(ranked) => self.layout(ranked, sizes).ok_or_else(|| no_values(ty))?,
            None => Layout::contiguous(&sizes),
        };
        let memref = machine.allocate(Storage::Heap, shaped.element(), layout)?;
        // The gaps between the elements get values too, since another view may reach them.
        let extent = i64::try_from(memref.layout.extent()).unwrap_or(i64::MAX);
        self.fill(machine, &MemRef { layout: Layout::contiguous(&[extent]), ..memref })?;
        Ok(memref.into())
    }

    /// Overwrites each element of `memref`.
    pub(super) fn fill(&mut self, machine: &mut Machine<'_>, memref: &MemRef) -> Outcome<()> {
        for index in indices(&memref.layout.sizes) {
            machine.take_steps(1)?;
            let element = self.datum(machine, memref.element)?;
            machine.store(memref, &index, element)?;
        }
        Ok(())
    }

    fn scalar(&mut self, ty: Type, width: u32) -> Datum {
        let is_wild = self.rng.u8(..8) < self.wildness;
        match ty.float_kind() {
            _ if is_wild && self.one_in(24) => Datum::Poison,
            Some(kind) if is_wild => self.wild_float(kind).into(),
            Some(kind) => ApFloat::from_f64(kind, self.rng.i8(-16..=32).into()).into(),
            None if is_wild => self.wild_integer(width).into(),
            None if ty.is_index() => Datum::index(self.tame_index()),
            None => ApInt::from_i64(width, self.rng.i64(-2..=9)).into(),
        }
    }

    fn tame_index(&mut self) -> i64 {
        match self.rng.u8(..8) {
            0 | 1 => self.usual_size,
            2 => self.any_size(),
            3 | 4 => self.rng.i64(0..=1),
            _ => self.rng.i64(0..=self.usual_size.max(2)),
        }
    }

    fn wild_integer(&mut self, width: u32) -> ApInt {
        let power_of_two = ApInt::one(width).shift_left(self.rng.u32(..width.max(1)));
        let hint = ApInt::from_i64(width, self.rng.choice(self.hints).copied().unwrap_or(0));
        let base = match self.rng.u8(..10) {
            0 => ApInt::zero(width),
            1 => ApInt::signed_min(width),
            2 => ApInt::from_i64(width, self.rng.i64(-9..0)),
            3 => ApInt::from_i64(width, width.into()),
            4 => power_of_two,
            5 => -&power_of_two,
            6 => hint,
            // It equals the hint once it is cut to a narrower type.
            7 => &hint + &ApInt::one(width).shift_left(8 << self.rng.u32(..3)),
            _ => return self.any_bits(width),
        };
        &base + &ApInt::from_i64(width, [0, 0, -1, 1][self.rng.usize(..4)])
    }

    fn any_bits(&mut self, width: u32) -> ApInt {
        let mut bytes = vec![0; width.div_ceil(8) as usize];
        self.rng.fill(&mut bytes);
        ApInt::from_le_bytes(width, &bytes)
    }

    fn wild_float(&mut self, kind: FloatKind) -> ApFloat {
        let edge = ApFloat::from_f64(kind, EDGE_FLOATS[self.rng.usize(..EDGE_FLOATS.len())]);
        let float = match self.rng.u8(..6) {
            0 => ApFloat::from_int_bits(kind, &self.any_bits(kind.width())),
            // The neighbours of the edges include the least and the greatest number.
            1 => ApFloat::from_bits(kind, edge.to_bits().wrapping_add(1)),
            2 => ApFloat::from_bits(kind, edge.to_bits().wrapping_sub(1)),
            _ => edge,
        };
        if self.rng.bool() { -float } else { float }
    }

    fn any_size(&mut self) -> i64 {
        match self.rng.choice(self.hints) {
            Some(&hint) if (0..=MAX_HINTED_SIZE).contains(&hint) && self.rng.bool() => hint,
            _ if self.one_in(12) => 0,
            _ => self.rng.i64(1..=6),
        }
    }

    fn sizes(&mut self, ty: ShapedType) -> Vec<i64> {
        let mut sizes = ty.ranked_shape().map_or_else(|| vec![DYNAMIC; self.rng.usize(..=3)], <[i64]>::to_vec);
        for size in sizes.iter_mut().filter(|size| **size == DYNAMIC) {
            *size = if self.one_in(3) { self.any_size() } else { self.usual_size };
        }
        sizes
    }

    /// A layout of type `ty`, if that is strided.
    fn layout(&mut self, ty: MemRefType, sizes: Vec<i64>) -> Option<Layout> {
        let (mut strides, mut offset) = typing::promised_strides(ty, &sizes)?;
        let has_gaps = self.rng.bool();
        let mut span = 1_i64;
        for (stride, &size) in strides.iter_mut().zip(&sizes).rev() {
            if *stride == DYNAMIC {
                *stride = span.saturating_add(if has_gaps { self.rng.i64(0..=2) } else { 0 });
            }
            span = span.max(stride.saturating_mul(size));
        }
        if offset == DYNAMIC {
            // A negative stride needs room before the first element.
            let behind = strides.iter().zip(&sizes).map(|(stride, size)| stride.saturating_mul(1 - size).max(0));
            offset = behind.fold(if has_gaps { self.any_size() } else { 0 }, i64::saturating_add);
        }
        Some(Layout { offset, sizes, strides })
    }
}

fn no_values(ty: Type) -> Fault {
    Fault::unsupported(format_args!("no values of type '{ty}' can be made up"))
}
