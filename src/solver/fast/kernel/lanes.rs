//! The vector operations that the kernel is written in.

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
    fn load(stored: &Stored) -> Self;
    fn store(self) -> Stored;
    fn equals(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// Takes the lanes as signed.
    fn min(self, other: Self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    /// For lanes under 2^9.
    fn count_ones(self) -> Self;
    /// Each box's view of the other two boxes of its band: the next, then the one after.
    fn along_band(self) -> [Self; 2];
    /// The same down its stack.
    fn along_stack(self) -> [Self; 2];
    fn any(self) -> bool;
    /// The least of the boxes' lanes, taken as signed, in every lane.
    #[inline(always)]
    fn smallest(self) -> Self {
        let [next, last] = self.along_band();
        let of_band = self.min(next).min(last);
        let [next, last] = of_band.along_stack();
        of_band.min(next).min(last)
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::load(&Stored([value; 16]))
    }

    #[inline(always)]
    fn without(self, bits: Self) -> Self {
        self & (bits ^ Self::splat(u16::MAX))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// Each lane, or that of `other` where it is zero.
    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        self | self.is_zero() & other
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// The lanes that have one bit, and zero for the rest.
    #[inline(always)]
    fn singles(self) -> Self {
        // This is twice the lowest bit, less the lane. Any other bit takes it to zero.
        let below = self - Self::splat(1);
        (self ^ below).saturating_sub(below)
    }
}
