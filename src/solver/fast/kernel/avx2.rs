//! The kernel's vector operations in AVX2.

use std::arch::x86_64::*;

use super::lanes::{Lanes, Stored, operators};
use super::search::{Outcome, Query, Search};

/// Proof that this processor has the instructions used here.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver::fast) struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")).then_some(Self(()))
    }

    pub(super) fn search(self, search: &mut Search, query: &Query) -> Outcome {
        #[target_feature(enable = "avx2,bmi1")]
        fn run(search: &mut Search, query: &Query) -> Outcome {
            search.run::<Avx2>(query)
        }
        // SAFETY: a `Detected` exists only where both features do.
        unsafe { run(search, query) }
    }
}

/// Private, so that its operations run only below [`Detected::search`].
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Calls intrinsics that work on registers alone.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: these intrinsics touch no memory and need only AVX2, which was detected before
        // any `Avx2` operation could run.
        unsafe { $intrinsics }
    };
}

operators!(Avx2, |a, b|
    BitAnd::bitand => Self(avx2!(_mm256_and_si256(a.0, b.0))),
    BitOr::bitor => Self(avx2!(_mm256_or_si256(a.0, b.0))),
    BitXor::bitxor => Self(avx2!(_mm256_xor_si256(a.0, b.0))),
    Add::add => Self(avx2!(_mm256_add_epi16(a.0, b.0))),
    Sub::sub => Self(avx2!(_mm256_sub_epi16(a.0, b.0))),
);

impl Avx2 {
    /// Both halves hold these sixteen bytes, lowest first.
    #[inline(always)]
    fn bytes(low: i64, high: i64) -> Self {
        Self(avx2!(_mm256_setr_epi64x(low, high, low, high)))
    }

    #[inline(always)]
    fn pick_bytes(self, indices: Self) -> Self {
        Self(avx2!(_mm256_shuffle_epi8(self.0, indices.0)))
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(value.cast_signed())))
    }

    #[inline(always)]
    fn load(stored: &Stored) -> Self {
        // SAFETY: both types are 32 bytes, and every bit pattern is valid in each.
        Self(unsafe { std::mem::transmute::<[u16; 16], __m256i>(stored.0) })
    }

    #[inline(always)]
    fn store(self) -> Stored {
        // SAFETY: both types are 32 bytes, and every bit pattern is valid in each.
        Stored(unsafe { std::mem::transmute::<__m256i, [u16; 16]>(self.0) })
    }

    #[inline(always)]
    fn without(self, bits: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(bits.0, self.0)))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_left(self, bits: u8) -> Self {
        Self(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits.into()))))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        let per_nibble = Self::bytes(0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
        let low_and_top = per_nibble.pick_bytes(self & Self::splat(0x010f));
        let middle = Self(avx2!(_mm256_srli_epi16::<4>(self.0))) & Self::splat(0x000f);
        let per_byte = low_and_top + per_nibble.pick_bytes(middle);
        Self(avx2!(_mm256_maddubs_epi16(per_byte.0, _mm256_set1_epi8(1))))
    }

    #[inline(always)]
    fn along_band(self) -> [Self; 2] {
        [
            self.pick_bytes(Self::bytes(0x0302_0100_0504_0302, 0x0b0a_0908_0d0c_0b0a)),
            self.pick_bytes(Self::bytes(0x0504_0302_0100_0504, 0x0d0c_0b0a_0908_0d0c)),
        ]
    }

    #[inline(always)]
    fn along_stack(self) -> [Self; 2] {
        [
            Self(avx2!(_mm256_permute4x64_epi64::<0b01_00_10_01>(self.0))),
            Self(avx2!(_mm256_permute4x64_epi64::<0b10_01_00_10>(self.0))),
        ]
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn smallest(self) -> (u16, usize) {
        let low = avx2!(_mm256_castsi256_si128(self.0));
        let high = avx2!(_mm256_extracti128_si256::<1>(self.0));
        let least = avx2!(_mm_minpos_epu16(_mm_min_epu16(low, high)));
        let holders = avx2!(_mm256_cmpeq_epi16(self.0, _mm256_broadcastw_epi16(least)));
        let first_byte = avx2!(_mm256_movemask_epi8(holders)).trailing_zeros();
        (avx2!(_mm_cvtsi128_si32(least)) as u16, first_byte as usize / 2)
    }
}
