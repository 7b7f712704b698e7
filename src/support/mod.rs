//! What every layer needs and no Sudoku rule concerns.

pub(crate) mod decode;
pub(crate) mod pool;
pub(crate) mod rng;
pub(crate) mod stored;
pub(crate) mod text;
