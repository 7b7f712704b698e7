//! Finds houses whose cells cannot all take different digits.
//!
//! Six cells that share five digits hold no single, and guessing takes 120 branches to refute
//! them. A matching of cells to digits shows it at once.

use super::board::Board;
use crate::grid::{Cell, Rules};

/// For each house, the place in it that each digit was last matched to. From one search node to
/// the next, most of these still hold.
#[derive(Debug)]
pub(super) struct Matchings([[u8; 9]; 27]);

impl Default for Matchings {
    fn default() -> Self {
        Self([[0, 1, 2, 3, 4, 5, 6, 7, 8]; 27])
    }
}

impl Matchings {
    /// The cells of some house that have fewer digits between them than there are cells.
    #[inline(always)]
    pub(super) fn crowded_cells(
        &mut self,
        board: &Board,
    ) -> Option<impl Iterator<Item = Cell> + use<>> {
        let mut candidates = [0; 81];
        for cell in Rules::CLASSIC.cells() {
            candidates[cell.index()] = board.get(cell).0;
        }
        for (house, places) in Rules::CLASSIC.houses().cells.iter().zip(&mut self.0) {
            let house = &house[..9];
            let digits: [u16; 9] = std::array::from_fn(|place| candidates[house[place].index()]);
            let held = (0..9)
                .fold(0, |held, digit| held | digits[usize::from(places[digit])] & 1 << digit);
            if held != 0x1ff
                && let Some(crowd) = repair(places, &digits, 0x1ff ^ held)
            {
                return Some(
                    (0..9)
                        .filter(move |place| digits[*place] & !crowd == 0)
                        .map(move |place| house[place]),
                );
            }
        }
        None
    }
}

/// Finds new digits for the places that lost theirs. If that fails, returns the digits that too
/// many cells share, and leaves the matching as it was.
fn repair(places: &mut [u8; 9], digits: &[u16; 9], mut free: u16) -> Option<u16> {
    let before = *places;
    let mut lost = free;
    while lost != 0 {
        let place = before[lost.trailing_zeros() as usize];
        lost &= lost - 1;
        let mut tried = 0;
        if !augment(place, places, digits, &mut free, &mut tried) {
            *places = before;
            return Some(tried);
        }
    }
    None
}

/// Gives `place` a free digit, or one whose holder can move to another.
fn augment(
    place: u8,
    places: &mut [u8; 9],
    digits: &[u16; 9],
    free: &mut u16,
    tried: &mut u16,
) -> bool {
    let own = digits[usize::from(place)];
    if own & *free != 0 {
        let digit = (own & *free).trailing_zeros() as usize;
        *free ^= 1 << digit;
        places[digit] = place;
        return true;
    }
    while own & !*tried != 0 {
        let digit = (own & !*tried).trailing_zeros() as usize;
        *tried |= 1 << digit;
        if augment(places[digit], places, digits, free, tried) {
            places[digit] = place;
            return true;
        }
    }
    false
}
