//! JSON and JSON Lines of any shape, streamed: each value is boiled down as soon as it ends.

use std::cell::RefCell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::cells::{CANDIDATES, Layout, Mark, SIZES, is_about_a_grid, is_number};
use super::collector::{Collector, Flow, Record, Stop};
use super::row::Row;
use super::solutions::{Role, drop_solutions};
use super::source::Source;
use super::tidy::tidy;
use super::{MAX_DEPTH, MAX_LINE, table, words};

/// Grids of one object, or rows of one list, that are weighed against each other.
const MOST_HELD: usize = 32;
/// Cells of one list that are kept: more than any grid has.
const MOST_CELLS: usize = 1024;

/// Whether a line opens JSON, and is not `[Puzzle]`, `[1] …` or one row of an array in code.
pub(super) fn starts(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let inside = line.trim_start_matches(['[', '{', ' ', '\t']);
    let first = inside.split([',', '.']).next().unwrap_or("").trim();
    let is_list = line.starts_with('[') && (is_number(first) || first == "-1" || first == "null");
    let is_row = line.matches('[').count() == 1 && line.ends_with("],");
    line.starts_with(['[', '{'])
        && !is_row
        && (inside.is_empty() || inside.starts_with(['"', ']', '}']) || is_list)
}

pub(super) fn read(source: &mut Source, out: &mut Collector) -> Flow {
    let state = RefCell::new(State { source, out, run: 0, stopped: false });
    let value = Value { state: &state, depth: 0, muted: false };
    let mut parser = serde_json::Deserializer::from_reader(Feed(&state));
    // `end` fails as long as another document follows.
    while parser.end().is_err() {
        let outcome = value.deserialize(&mut parser);
        let state = &mut *state.borrow_mut();
        match outcome {
            _ if state.stopped => return Err(Stop),
            Ok(node) => {
                if let Some((line, record)) = state.as_grid(node, Role::Unknown) {
                    state.out.record(line, record, false)?;
                }
            }
            Err(error) => {
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or(&message);
                return Err(state.out.fatal(state.line(), format!("bad JSON: {cause}")));
            }
        }
    }
    Ok(())
}

/// What a value amounts to.
enum Node {
    Cell(Mark),
    Cells(u64, Vec<Mark>, Layout),
    Grid(u64, Box<Record>),
    /// Text or a number that is no cell.
    Scalar,
    /// A list or an object, whose puzzles are already reported.
    Other,
}

struct State<'a, 'b, 'c> {
    source: &'a mut Source<'b>,
    out: &'a mut Collector<'c>,
    /// Bytes since a value last began.
    run: usize,
    stopped: bool,
}

impl State<'_, '_, '_> {
    fn line(&self) -> u64 {
        self.source.lines_read() + 1
    }

    fn as_grid(&mut self, node: Node, role: Role) -> Option<(u64, Record)> {
        match node {
            Node::Grid(line, record) => Some((line, *record)),
            Node::Cells(line, marks, layout) => {
                let is_small = marks.len() == 16
                    && marks.iter().all(|mark| mark.fits(4))
                    && (role != Role::Unknown || marks.iter().any(|mark| mark.is_blank()));
                (is_small || role == Role::Puzzle)
                    .then(|| (line, self.out.speller.grid(&marks, layout)))
            }
            _ => None,
        }
    }
}

struct Feed<'s, 'a, 'b, 'c>(&'s RefCell<State<'a, 'b, 'c>>);

impl io::Read for Feed<'_, '_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.0.borrow_mut();
        state.run += 1;
        if state.run > MAX_LINE {
            return Err(io::Error::other("a value is longer than the limit of 1 MiB"));
        }
        let byte = if state.stopped { Err(Stop) } else { state.source.byte(state.out) };
        let Ok(byte) = byte else {
            state.stopped = true;
            return Err(io::Error::other("stopped"));
        };
        // Only titles go beyond ASCII, and they may be in any encoding.
        buffer[0] = byte.filter(u8::is_ascii).unwrap_or(b'?');
        Ok(usize::from(byte.is_some()))
    }
}

#[derive(Clone, Copy)]
struct Value<'s, 'a, 'b, 'c> {
    state: &'s RefCell<State<'a, 'b, 'c>>,
    depth: usize,
    /// Under a key that names solutions.
    muted: bool,
}

impl Value<'_, '_, '_, '_> {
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

    /// What a list of lists is: a grid, a damaged one, 4x4 grids, or some other data.
    fn join<E: de::Error>(self, rows: Vec<(u64, Vec<Mark>)>) -> Result<Node, E> {
        let Some(&(first, _)) = rows.first() else { return Ok(Node::Other) };
        let asked = self.state.borrow().out.speller.size();
        let is_small = |marks: &[Mark]| marks.len() == 16 && marks.iter().all(|mark| mark.fits(4));
        if rows.iter().all(|(_, marks)| is_small(marks)) && (rows.len() != 16 || asked == Some(4)) {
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
            let cells = marks.len();
            return fault(
                *line,
                format!("{cells} cells, but a row of a {size}x{size} grid has {size}"),
            );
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
        if let Some(row) =
            row.filter(|row| row.size().is_some() || row.marks.len() == 8 || row.marks.len() == 10)
        {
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
                    cells.push(Mark::Foreign('?'));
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
            let found = self.state.borrow_mut().as_grid(node, role);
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

impl Value<'_, '_, '_, '_> {
    /// Reports whatever the rows so far amount to.
    fn settle<E: de::Error>(self, rows: &mut Vec<(u64, Vec<Mark>)>) -> Result<(), E> {
        match self.join(std::mem::take(rows))? {
            Node::Grid(line, record) => self.report(line, *record, false),
            _ => Ok(()),
        }
    }
}
