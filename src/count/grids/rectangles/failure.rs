//! Why a count by rectangles gives no number.

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(
        "this count needs about {:.1} GB of memory, and {:.1} GB is free",
        *.needed as f64 / 1e9, *.free as f64 / 1e9
    )]
    Memory { needed: u64, free: u64 },
    #[error("a sum in this count is too large for its type")]
    Overflow,
    #[cfg(feature = "cli")]
    #[error(
        "the fixed grids add up to {sum}, which is no multiple of {order}, so a count is wrong"
    )]
    Indivisible { sum: u128, order: u128 },
}
