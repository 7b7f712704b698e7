//! One back end for each instruction set, and the choice between them.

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
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod backend;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
#[cfg(not(target_arch = "x86_64"))]
mod portable;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2;

use std::sync::OnceLock;

#[cfg(not(target_arch = "x86_64"))]
use portable::BACKEND as PLAINEST;
#[cfg(target_arch = "x86_64")]
use sse2::BACKEND as PLAINEST;

pub(in crate::solver::fast) use backend::Backend;

impl Backend {
    /// Those that this processor can run, fastest first.
    pub(in crate::solver::fast) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            avx512::backend(),
            #[cfg(target_arch = "x86_64")]
            avx2::backend(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(neon::BACKEND),
            Some(PLAINEST),
        ]
        .into_iter()
        .flatten()
    }

    /// The one that `NINEFOLD_SIMD` names, if it is available, or else the fastest.
    pub(in crate::solver::fast) fn chosen() -> Self {
        static CHOSEN: OnceLock<Backend> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let wish = std::env::var_os("NINEFOLD_SIMD").unwrap_or_default();
            let named = Self::available().find(|backend| wish == backend.name);
            named.or(Self::available().next()).unwrap_or(PLAINEST)
        })
    }
}
