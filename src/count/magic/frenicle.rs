//! Frénicle's standard form of a magic square.

/// The least of a square's rotations and reflections: its smallest corner comes first, and the
/// smaller of that corner's neighbours second.
pub(super) fn frenicle<const N: usize>(mut square: [[u8; N]; N]) -> [[u8; N]; N] {
    let smaller_end = |row: &[u8; N]| row[0].min(row[N - 1]);
    if smaller_end(&square[N - 1]) < smaller_end(&square[0]) {
        square.reverse();
    }
    if square[0][N - 1] < square[0][0] {
        square.iter_mut().for_each(|row| row.reverse());
    }
    if square[1][0] < square[0][1] {
        square = std::array::from_fn(|column| square.map(|row| row[column]));
    }
    square
}
