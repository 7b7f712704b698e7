//! The cages of a killer puzzle. The mark of a cage's first cell is its sum with [`FIRST`] set, and
//! that of each other cell is the place of the first, counted from 1.

use std::collections::BTreeMap;

use super::{Mark, Markings};
use crate::grid::{BoxShape, Cage, Cell, Grid};
use crate::support::text::ParseError;

const FIRST: Mark = 1 << 15;
const LARGEST_SUM: u32 = FIRST as u32 - 1;

/// Each arrow of the short notation, with the rows and columns by which it points.
const ARROWS: [(char, isize, isize); 8] = [
    ('<', 0, -1),
    ('>', 0, 1),
    ('^', -1, 0),
    ('v', 1, 0),
    ('`', -1, -1),
    ('\'', -1, 1),
    (',', 1, -1),
    ('.', 1, 1),
];

impl Grid {
    /// The cages of a killer puzzle, in the order of their first cells. Any other grid has none.
    ///
    /// ```
    /// use ninefold::Grid;
    ///
    /// let puzzle = Grid::parse("2x2.killer".parse()?, "3<7<7<3<A<<<0000")?;
    /// let sums: Vec<u32> = puzzle.cages().iter().map(|cage| cage.sum).collect();
    /// assert_eq!(sums, [3, 7, 7, 3, 10]);
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn cages(&self) -> Vec<Cage> {
        self.cage_starts().filter_map(|cell| self.cage_at(cell)).collect()
    }

    /// The first cell of each cage.
    pub(crate) fn cage_starts(&self) -> impl Iterator<Item = Cell> + Clone {
        self.rules.cells().filter(|&cell| self.cage_start(cell) == Some(cell))
    }

    /// The first cell of the cage that holds `cell`.
    pub(crate) fn cage_start(&self, cell: Cell) -> Option<Cell> {
        match self.has(Markings::Cages).then(|| self.mark(cell))? {
            0 => None,
            FIRST.. => Some(cell),
            place => Some(Cell::from_index(usize::from(place) - 1)),
        }
    }

    pub(crate) fn cage_at(&self, cell: Cell) -> Option<Cage> {
        let first = self.cage_start(cell)?;
        let later = self.rules.cells().skip(first.index() + 1);
        let others = later.filter(|&other| usize::from(self.mark(other)) == first.index() + 1);
        let cells = [first].into_iter().chain(others).collect();
        Some(Cage { cells, sum: (self.mark(first) - FIRST).into() })
    }

    /// Adds a cage in place of any that share a cell with it. The sum 0 stands for no cage.
    pub(crate) fn add_cage(&mut self, cage: &Cage) {
        cage.cells.iter().for_each(|&cell| self.remove_cage(cell));
        let Some(&first) = cage.cells.iter().min().filter(|_| cage.sum > 0) else { return };
        cage.cells.iter().for_each(|&cell| self.set_mark(cell, first.index() as Mark + 1));
        self.set_mark(first, FIRST | cage.sum.min(LARGEST_SUM) as Mark);
    }

    pub(crate) fn remove_cage(&mut self, cell: Cell) {
        let cells = self.cage_at(cell).into_iter().flat_map(|cage| cage.cells);
        cells.for_each(|cell| self.set_mark(cell, 0));
    }

    pub(super) fn parse_cages(mut self, line: &str) -> Result<Self, ParseError> {
        let cages = match line.split_once(':') {
            Some((shape, rest)) => self.numbered_cages(shape, rest),
            None => self.pointing_cages(line),
        };
        cages.map_err(ParseError)?.iter().for_each(|cage| self.add_cage(cage));
        Ok(self)
    }

    /// `3x3::k:`, then for each cell the sum of its cage times 256 plus the cage's id, and a colon.
    /// Givens may follow as a grid line.
    fn numbered_cages(&mut self, shape: &str, rest: &str) -> Result<Vec<Cage>, String> {
        let (rules, rest) = (self.rules, rest.to_ascii_lowercase());
        if shape.to_ascii_lowercase().parse::<BoxShape>().ok() != Some(rules.shape()) {
            return Err(format!("it starts with {shape:.9}, but the boxes are {}", rules.shape()));
        }
        let numbers = rest.strip_prefix(":k:").ok_or_else(|| match rest.starts_with("d:k:") {
            true => "this killer puzzle has diagonals, which Ninefold does not read".to_owned(),
            false => format!("a killer puzzle starts with {}::k:", rules.shape()),
        })?;
        let mut fields: Vec<&str> = numbers.split_terminator(':').map(str::trim).collect();
        if let Some(givens) = fields.pop_if(|last| last.len() == rules.cell_count()) {
            *self = Self::parse_digits(rules, givens).map_err(|ParseError(cause)| cause)?;
        }
        if fields.len() != rules.cell_count() {
            let (found, wanted) = (fields.len(), rules.cell_count());
            return Err(format!("{found} numbers after ::k:, but the grid has {wanted} cells"));
        }
        let mut cages = BTreeMap::new();
        for (cell, field) in rules.cells().zip(fields) {
            let name = rules.cell_name(cell);
            let number = field.parse::<u32>().ok().filter(|number| number / 256 <= LARGEST_SUM);
            let number =
                number.ok_or_else(|| format!("{name} has {field:.12?}, not a cage's number"))?;
            let (sum, id) = (number / 256, number % 256);
            let cage = cages.entry((sum > 0, id)).or_insert(Cage { cells: Vec::new(), sum });
            if cage.sum != sum {
                return Err(format!("cage {id} has the sum {}, but {sum} in {name}", cage.sum));
            }
            cage.cells.push(cell);
        }
        Ok(cages.into_values().collect())
    }

    /// One symbol for each cell: a sum in base 36, or an arrow towards the cell that has it.
    fn pointing_cages(&self, line: &str) -> Result<Vec<Cage>, String> {
        let (rules, symbols) = (self.rules, Vec::from_iter(line.chars()));
        if symbols.len() != rules.cell_count() {
            let (found, wanted) = (symbols.len(), rules.cell_count());
            return Err(format!("{found} sums and arrows, but the grid has {wanted} cells"));
        }
        let has_capitals = line.contains(|c: char| c.is_ascii_uppercase());
        if !has_capitals && line.contains('v') && line.contains(|c| matches!(c, 'a'..='u')) {
            return Err("with sums in lower case, v may be 31 or an arrow; use capitals".into());
        }
        let mut cages = BTreeMap::new();
        for start in rules.cells() {
            let end = self.follow_arrows(&symbols, start)?;
            let sum = match symbols[end.index()] {
                // Beside capitals, small letters go on to the largest sum.
                letter @ 'a'..='j' if has_capitals => Some(u32::from(letter) - u32::from('a') + 36),
                symbol => symbol.to_digit(36),
            };
            let (name, symbol) = (rules.cell_name(end), symbols[end.index()]);
            let sum = sum.ok_or_else(|| format!("{name} has {symbol:?}, not a sum or an arrow"))?;
            cages.entry(end).or_insert(Cage { cells: Vec::new(), sum }).cells.push(start);
        }
        Ok(cages.into_values().collect())
    }

    fn follow_arrows(&self, symbols: &[char], start: Cell) -> Result<Cell, String> {
        let (rules, mut cell) = (self.rules, start);
        for _ in symbols {
            let arrow = ARROWS.iter().find(|&&(symbol, ..)| symbol == symbols[cell.index()]);
            let Some(&(_, down, across)) = arrow else { return Ok(cell) };
            let (row, column) = rules.position(cell);
            let next =
                rules.cell(row.wrapping_add_signed(down), column.wrapping_add_signed(across));
            cell = next.ok_or_else(|| format!("{} points off the grid", rules.cell_name(cell)))?;
        }
        Err(format!("the arrows from {} go in a circle, and reach no sum", rules.cell_name(start)))
    }

    /// A cage's id is the place of its first cell.
    pub(super) fn write_cages(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(format!("{}::k:", self.rules.shape()).as_bytes());
        for cell in self.rules.cells() {
            let number = self.cage_start(cell).map_or(cell.index(), |first| {
                usize::from(self.mark(first) - FIRST) * 256 + first.index()
            });
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            out.push(b':');
        }
        if self.clue_count() > 0 {
            self.write_digits(out);
        }
    }
}
