//! Checking a grid against its rules, without any search.

use super::{Cell, Constraint, DigitSet, Grid, Sum};

impl Grid {
    /// Whether this grid is full, keeps the rules, and keeps every given of `puzzle`.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        let pairs = puzzle.values().iter().zip(self.values());
        let keeps_givens = pairs.fold(true, |kept, (&a, &b)| kept & ((a == 0) | (a == b)));
        let every_digit = u32::from(self.rules.all_digits().0) << 1;
        let keeps = |constraint: &Constraint| match constraint {
            Constraint::Distinct(cells) => {
                let seen =
                    cells.iter().fold(0_u32, |seen, cell| seen | 1 << self.values[cell.index()]);
                // Comparing is quicker than counting, and settles every house of a solution.
                seen == every_digit || seen.count_ones() as usize == cells.len()
            }
            Constraint::Sum(sum) => !self.breaks_sum(sum),
        };
        self.rules == puzzle.rules
            && keeps_givens
            && self.is_full()
            && self.rules.constraints().iter().all(keeps)
    }

    /// The cells that visibly break a rule: equal digits in cells that must differ, or the
    /// filled cells of a sum that is wrong.
    pub(crate) fn clashes(&self) -> Vec<Cell> {
        let houses = self.rules.houses();
        let repeats = |cell: Cell| self.get(cell).is_some_and(|d| self.seen_from(cell).contains(d));
        let in_wrong_sum = |cell: Cell| {
            houses.sums.iter().any(|sum| sum.cells.contains(&cell) && self.breaks_sum(sum))
        };
        self.rules.cells().filter(|&cell| repeats(cell) || in_wrong_sum(cell)).collect()
    }

    /// The digits that `cell` could hold without a visible clash, whatever it holds now.
    pub(crate) fn candidates(&self, cell: Cell) -> DigitSet {
        let mut digits = self.rules.all_digits() - self.seen_from(cell);
        for sum in self.rules.houses().sums.iter().filter(|sum| sum.cells.contains(&cell)) {
            if let Some(rest) = self.sum(sum.cells.iter().copied().filter(|&other| other != cell)) {
                digits = digits.iter().filter(|d| rest + u32::from(d.get()) == sum.total).collect();
            }
        }
        digits
    }

    fn seen_from(&self, cell: Cell) -> DigitSet {
        let peers = &self.rules.houses().peers[cell.index()];
        let seen = peers.iter().fold(0_u32, |seen, peer| seen | 1 << self.values[peer.index()]);
        DigitSet((seen >> 1) as u16)
    }

    fn breaks_sum(&self, sum: &Sum) -> bool {
        self.sum(sum.cells.iter().copied()).is_some_and(|total| total != sum.total)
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
