//! Finding the grids in JSON values.

use std::cell::RefCell;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::State;
use crate::format::cells::{
    CANDIDATES, Layout, Mark, SIZES, Speller, is_about_a_grid, is_four_by_four, wrong_width,
};
use crate::format::collector::Record;
use crate::format::row::Row;
use crate::format::solutions::{Role, drop_solutions};
use crate::format::tidy::tidy;
use crate::format::{MAX_DEPTH, table, words};

/// Grids of one object, or rows of one list, that are weighed against each other.
const MOST_HELD: usize = 32;
/// Cells of one list that are kept: more than any grid has.
const MOST_CELLS: usize = 1024;

/// What a value amounts to.
pub(super) enum Node {
    Cell(Mark),
    Cells(u64, Vec<Mark>, Layout),
    Grid(u64, Box<Record>),
    /// Text or a number that is no cell.
    Scalar,
    /// A list or an object, whose puzzles are already reported.
    Other,
}

impl Node {
    pub(super) fn into_grid(self, role: Role, speller: &mut Speller) -> Option<(u64, Record)> {
        match self {
            Self::Grid(line, record) => Some((line, *record)),
            Self::Cells(line, marks, layout) => {
                let is_small = is_four_by_four(&marks)
                    && (role != Role::Unknown || marks.iter().any(|mark| mark.is_blank()));
                (is_small || role == Role::Puzzle).then(|| (line, speller.grid(&marks, layout)))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'s, 'a, 'b, 'c> {
    state: &'s RefCell<State<'a, 'b, 'c>>,
    depth: usize,
    /// Under a key that names solutions.
    muted: bool,
}

impl<'s, 'a, 'b, 'c> Value<'s, 'a, 'b, 'c> {
    pub(super) fn top(state: &'s RefCell<State<'a, 'b, 'c>>) -> Self {
        Self { state, depth: 0, muted: false }
    }

    fn line(self) -> u64 {
        self.state.borrow().line()
    }

    fn inner<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format!("nested deeper than the limit of {MAX_DEPTH} levels")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn report<E: de::Error>(self, line: u64, record: Record, named: bool) -> Result<(), E> {
        let state = &mut *self.state.borrow_mut();
        state.stopped |= !self.muted && state.out.record(line, record, named).is_err();
        if state.stopped { Err(E::custom("stopped")) } else { Ok(()) }
    }

    fn spell(self, marks: &[Mark], layout: Layout) -> Record {
        self.state.borrow_mut().out.speller.grid(marks, layout)
    }

    /// Reports the puzzles among the grids of one object.
    fn choose<E: de::Error>(self, mut held: Vec<(Role, u64, Record)>) -> Result<(), E> {
        if let [(Role::Solution, line, _)] = held[..]
            && self.depth > 0
        {
            return self.report(line, Err("a solution with no puzzle beside it".into()), true);
        }
        held.retain(|(role, ..)| *role != Role::Solution);
        if held.iter().any(|(role, ..)| *role == Role::Puzzle) {
            held.retain(|(role, ..)| *role == Role::Puzzle);
        }
        drop_solutions(&mut held, |(_, _, record)| record.as_ref().ok());
        held.into_iter()
            .try_for_each(|(role, line, record)| self.report(line, record, role != Role::Unknown))
    }

    /// Reports whatever the rows so far amount to.
    fn settle<E: de::Error>(self, rows: &mut Vec<(u64, Vec<Mark>)>) -> Result<(), E> {
        match self.join(std::mem::take(rows))? {
            Node::Grid(line, record) => self.report(line, *record, false),
            _ => Ok(()),
        }
    }

    /// What a list of lists is: a grid, a damaged one, 4x4 grids, or some other data.
    fn join<E: de::Error>(self, rows: Vec<(u64, Vec<Mark>)>) -> Result<Node, E> {
        let Some(&(first, _)) = rows.first() else { return Ok(Node::Other) };
        let asked = self.state.borrow().out.speller.size();
        if rows.iter().all(|(_, marks)| is_four_by_four(marks))
            && (rows.len() != 16 || asked == Some(4))
        {
            for (line, marks) in rows {
                self.report(line, self.spell(&marks, Layout::Apart), false)?;
            }
            return Ok(Node::Other);
        }
        let widths = |size: usize| rows.iter().filter(|(_, marks)| marks.len() == size).count();
        let is_usual = |&size: &usize| 2 * widths(size) > rows.len().max(size - 1);
        let Some(size) = SIZES.into_iter().find(is_usual) else { return Ok(Node::Other) };
        let fault = |line, cause| Ok(Node::Grid(line, Box::new(Err(cause))));
        if let Some((line, marks)) = rows.iter().find(|(_, marks)| marks.len() != size) {
            return fault(*line, wrong_width(marks.len(), size));
        } else if rows.len() != size {
            return fault(
                first,
                format!("{} rows, but a {size}x{size} grid has {size}", rows.len()),
            );
        }
        let marks: Vec<_> = rows.into_iter().flat_map(|(_, marks)| marks).collect();
        Ok(Node::Grid(first, Box::new(self.spell(&marks, Layout::Apart))))
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_, '_, '_> {
    type Value = Node;
    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        self.state.borrow_mut().run = 0;
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_, '_, '_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Cell(Mark::Empty))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Node, E> {
        Ok(Node::Other)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        Ok(if number == -1.0 {
            Node::Cell(Mark::Blank(b'.'))
        } else if (0.0..100.0).contains(&number) && number.fract() == 0.0 {
            Node::Cell(Mark::Number(number as u8))
        } else if (1e40..1e82).contains(&number) {
            Node::Grid(self.line(), Box::new(Err(words::rounded(&format!("{number:e}")))))
        } else {
            Node::Scalar
        })
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        let (text, line) = (tidy(text.as_bytes()), self.line());
        if let Some(mark) = Mark::of_field(text.trim()) {
            return Ok(Node::Cell(mark));
        }
        let row = (text.len() < 64).then(|| Row::parse(&text)).flatten();
        if let Some(row) = row.filter(|row| matches!(row.marks.len(), 4 | 6 | 8..=10 | 16)) {
            return Ok(Node::Cells(line, row.marks, row.layout));
        }
        let found = table::grid_in(&text, &mut self.state.borrow_mut().out.speller);
        Ok(found.map_or(Node::Scalar, |record| Node::Grid(line, Box::new(record))))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (inner, first) = (self.inner()?, self.line());
        let (mut cells, mut rows, mut scalars) = (Vec::new(), Vec::new(), 0);
        while let Some(node) = list.next_element_seed(inner)? {
            match node {
                Node::Cell(mark) if cells.len() < MOST_CELLS => cells.push(mark),
                Node::Scalar if cells.len() < MOST_CELLS => {
                    cells.push(Mark::Text);
                    scalars += 1;
                }
                Node::Cells(line, marks, _) => rows.push((line, marks)),
                Node::Grid(line, record) => {
                    self.settle(&mut rows)?;
                    self.report(line, *record, false)?;
                }
                _ => {}
            }
            if rows.len() == MOST_HELD {
                // Leave some, so that the last of many 4x4 grids are never sixteen on their own.
                let rest = rows.split_off(MOST_HELD - 17);
                self.settle(&mut rows)?;
                rows = rest;
            }
        }
        Ok(if !rows.is_empty() && matches!(cells.len() + rows.len(), 9 | 81) && cells.len() > 1 {
            Node::Grid(first, Box::new(Err(CANDIDATES.into())))
        } else if !rows.is_empty() {
            self.join(rows)?
        } else if cells.is_empty() || 2 * scalars > cells.len() {
            Node::Other
        } else if is_about_a_grid(cells.len()) || matches!(cells.len(), 36 | 729) {
            Node::Grid(first, Box::new(self.spell(&cells, Layout::Apart)))
        } else {
            Node::Cells(first, cells, Layout::Apart)
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Node, A::Error> {
        let (inner, mut held, mut no_grid) = (self.inner()?, Vec::new(), None);
        let records_before = self.state.borrow().out.records;
        while let Some(key) = object.next_key::<String>()? {
            let role = Role::of(&key);
            let muted = self.muted || role == Role::Solution;
            let node = object.next_value_seed(Self { muted, ..inner })?;
            if role == Role::Puzzle && matches!(node, Node::Scalar | Node::Cell(Mark::Empty)) {
                no_grid = Some((self.line(), format!("the value of {key:.24} is not a grid")));
            }
            let found = node.into_grid(role, &mut self.state.borrow_mut().out.speller);
            held.extend(found.map(|(line, record)| (role, line, record)));
            if held.len() == MOST_HELD {
                self.choose(std::mem::take(&mut held))?;
            }
        }
        let has_inner_puzzles = self.state.borrow().out.records > records_before;
        if has_inner_puzzles {
            held.retain(|(role, ..)| *role != Role::Solution);
        }
        match no_grid {
            Some((line, cause)) if held.is_empty() && !has_inner_puzzles => {
                self.report(line, Err(cause), true)?;
            }
            _ => self.choose(held)?,
        }
        Ok(Node::Other)
    }
}
