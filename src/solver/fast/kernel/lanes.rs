//! The vector operations that the kernel is written in, and their portable form.

use std::array;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// Sixteen lanes in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Stored(pub(super) [u16; 16]);

/// Sixteen 16-bit lanes. Arithmetic wraps, and a comparison gives all ones or all zeros.
pub(super) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    fn splat(value: u16) -> Self;
    fn load(stored: &Stored) -> Self;
    fn store(self) -> Stored;
    fn without(self, bits: Self) -> Self;
    fn is_zero(self) -> Self;
    /// For lanes under 2^15.
    fn min(self, other: Self) -> Self;
    fn shift_left(self, bits: u8) -> Self;
    /// For lanes under 2^9.
    fn count_ones(self) -> Self;
    /// Each box's view of the other two boxes of its band: the next, then the one after.
    fn along_band(self) -> [Self; 2];
    /// The same down its stack.
    fn along_stack(self) -> [Self; 2];
    fn any(self) -> bool;
    /// The smallest value and the first lane that holds it.
    fn smallest(self) -> (u16, usize);

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }
}

/// Plain arrays, which the compiler maps onto whatever vectors the target always has.
#[derive(Clone, Copy)]
pub(super) struct Portable([u16; 16]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..16 {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, operation: impl Fn(u16) -> u16) -> Self {
        self.zip(self, |lane, _| operation(lane))
    }

    #[inline(always)]
    fn gather(self, source: impl Fn(usize, usize) -> usize) -> Self {
        Self(array::from_fn(|lane| self.0[source(lane / 4, lane % 4)]))
    }
}

/// Implements operator traits for a vector type from an expression in its two operands.
macro_rules! operators {
    ($vector:ty, |$a:ident, $b:ident| $($name:ident::$method:ident => $body:expr),+ $(,)?) => {$(
        impl std::ops::$name for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $body
            }
        }
    )+};
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;

operators!(Portable, |a, b|
    BitAnd::bitand => a.zip(b, u16::bitand),
    BitOr::bitor => a.zip(b, u16::bitor),
    BitXor::bitxor => a.zip(b, u16::bitxor),
    Add::add => a.zip(b, u16::wrapping_add),
    Sub::sub => a.zip(b, u16::wrapping_sub),
);

impl Lanes for Portable {
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; 16])
    }

    #[inline(always)]
    fn load(stored: &Stored) -> Self {
        Self(stored.0)
    }

    #[inline(always)]
    fn store(self) -> Stored {
        Stored(self.0)
    }

    #[inline(always)]
    fn without(self, bits: Self) -> Self {
        self.zip(bits, |lane, bits| lane & !bits)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.map(|lane| if lane == 0 { u16::MAX } else { 0 })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SSE2 has only the signed minimum.
        self.zip(other, |a, b| a.cast_signed().min(b.cast_signed()).cast_unsigned())
    }

    #[inline(always)]
    fn shift_left(self, bits: u8) -> Self {
        self.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(|lane| lane.count_ones() as u16)
    }

    #[inline(always)]
    fn along_band(self) -> [Self; 2] {
        [
            self.gather(|band, stack| 4 * band + (stack + 1) % 3),
            self.gather(|band, stack| 4 * band + (stack + 2) % 3),
        ]
    }

    #[inline(always)]
    fn along_stack(self) -> [Self; 2] {
        [
            self.gather(|band, stack| 4 * ((band + 1) % 3) + stack),
            self.gather(|band, stack| 4 * ((band + 2) % 3) + stack),
        ]
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, u16::bitor) != 0
    }

    #[inline(always)]
    fn smallest(self) -> (u16, usize) {
        self.0.into_iter().zip(0..).fold((u16::MAX, 0), Ord::min)
    }
}
