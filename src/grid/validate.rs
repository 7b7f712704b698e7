//! Checking a grid against its rules, without any search.

use super::{Cell, DigitSet, Grid, MAGIC_SUM};

impl Grid {
    /// Whether this grid is full, keeps the rules, and keeps every given of `puzzle`.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        let (rules, houses) = (self.rules, self.rules.houses());
        let pairs = puzzle.values().iter().zip(self.values());
        let keeps_givens = pairs.fold(true, |kept, (&a, &b)| kept & ((a == 0) | (a == b)));
        let every_digit = u32::from(rules.all_digits().0) << 1;
        let values_in = |house: &[Cell]| {
            house.iter().fold(0_u32, |seen, cell| seen | 1 << self.values[cell.index()])
        };
        rules == puzzle.rules
            && keeps_givens
            && houses.cells.iter().all(|house| values_in(house) == every_digit)
            && !houses.sums.iter().any(|line| self.breaks_sum(line))
    }

    /// The cells that visibly break a rule: equal digits in a house, or a full line with the
    /// wrong sum.
    pub(crate) fn clashes(&self) -> Vec<Cell> {
        let houses = self.rules.houses();
        let repeats = |cell: Cell| self.get(cell).is_some_and(|d| self.seen_from(cell).contains(d));
        let in_wrong_sum = |cell: Cell| {
            houses.sums.iter().any(|line| line.contains(&cell) && self.breaks_sum(line))
        };
        self.rules.cells().filter(|&cell| repeats(cell) || in_wrong_sum(cell)).collect()
    }

    /// The digits that `cell` could hold without a visible clash, whatever it holds now.
    pub(crate) fn candidates(&self, cell: Cell) -> DigitSet {
        let mut digits = self.rules.all_digits() - self.seen_from(cell);
        for line in self.rules.houses().sums.iter().filter(|line| line.contains(&cell)) {
            if let Some(rest) = self.sum(line.iter().copied().filter(|&other| other != cell)) {
                digits = digits.iter().filter(|d| rest + u32::from(d.get()) == MAGIC_SUM).collect();
            }
        }
        digits
    }

    fn seen_from(&self, cell: Cell) -> DigitSet {
        let peers = &self.rules.houses().peers[cell.index()];
        let seen = peers.iter().fold(0_u32, |seen, peer| seen | 1 << self.values[peer.index()]);
        DigitSet((seen >> 1) as u16)
    }

    fn breaks_sum(&self, line: &[Cell; 4]) -> bool {
        self.sum(line.iter().copied()).is_some_and(|sum| sum != MAGIC_SUM)
    }

    /// `None` while any of the cells is blank.
    fn sum(&self, cells: impl Iterator<Item = Cell>) -> Option<u32> {
        cells.map(|cell| self.get(cell).map(|digit| u32::from(digit.get()))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(line: &str) -> Grid {
        line.parse().unwrap()
    }

    #[test]
    fn a_solution_is_full_valid_and_keeps_the_givens() {
        let full = grid("1234341221434321");
        assert!(full.solves(&grid("1..............1")));
        assert!(!full.solves(&grid("2...............")));
        assert!(!grid("123434122143432.").solves(&grid("................")));
        assert!(!grid("1234234134124123").solves(&grid("................")));
    }

    #[test]
    fn diagonals_count_only_under_x_rules() {
        let classic = grid("1..............1");
        assert_eq!(classic.clashes(), []);
        let x = Grid::parse("2x2.x".parse().unwrap(), &classic.to_string()).unwrap();
        assert_eq!(x.clashes(), [Cell::from_index(0), Cell::from_index(15)]);
    }

    #[test]
    fn a_magic_line_must_add_up() {
        let magic = |start: &str| Grid::parse(crate::Rules::MAGIC_X, &format!("{start:.<256}"));
        assert_eq!(magic("1234").unwrap().clashes().len(), 4);
        assert_eq!(magic("18CD").unwrap().clashes(), []);
        assert_eq!(magic("18C").unwrap().candidates(Cell::from_index(3)), DigitSet(1 << 12));
    }
}
