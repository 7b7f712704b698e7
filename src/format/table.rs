//! CSV and TSV whose header names a puzzle column.

use super::cells::{CANDIDATES, Layout, Mark, Speller};
use super::collector::Record;
use super::row::Row;
use super::solutions::{Role, drop_solutions};
use super::tidy::{excerpt, unquoted};
use super::words;

pub(super) struct Table {
    separator: u8,
    roles: Vec<Role>,
    /// The role of the columns to read.
    wanted: Role,
    /// A row has borne the header out. Until then it may be a title with a comma in it.
    confirmed: bool,
}

impl Table {
    pub(super) fn from_header(line: &str) -> Option<Self> {
        let separators = [b'|', b';', b'\t', b','];
        let separator = separators.into_iter().max_by_key(|&s| fields(line, s).count())?;
        let roles: Vec<_> = fields(line, separator).map(Role::of).collect();
        let wanted = roles.iter().copied().min().filter(|&role| role <= Role::Grid)?;
        // `Grid 01` and `Puzzle:` are headings over one grid.
        let is_heading =
            roles.len() == 1 && line.contains(|c: char| c.is_ascii_digit() || c == ':');
        (!is_heading).then_some(Self { separator, roles, wanted, confirmed: false })
    }

    /// Whether the text ends inside quotes, so that the record goes on in the next line.
    pub(super) fn is_open(&self, text: &str) -> bool {
        text.contains('"') && raw_fields(text, self.separator).any(|(_, is_open)| is_open)
    }

    /// The puzzles of a record, or `None` if the text is not a record of this table.
    pub(super) fn read(&mut self, text: &str, speller: &mut Speller) -> Option<Vec<Record>> {
        let cells: Vec<&str> = fields(text, self.separator).collect();
        let column = |role| cells.iter().zip(&self.roles).filter(move |(_, r)| **r == role);
        // Under a title of one word there may be anything, such as the rows of a 16x16 grid.
        if self.roles.len() == 1
            && (cells.len() > 1 || (cells[0].len() == 16 && !is_small(cells[0])))
        {
            return None;
        } else if cells[0].eq_ignore_ascii_case("total") {
            return Some(Vec::new());
        }
        let mut found: Vec<_> =
            column(self.wanted).filter_map(|(cell, _)| grid_in(cell, speller)).collect();
        if !found.is_empty() {
            drop_solutions(&mut found, |record| record.as_ref().ok());
            self.confirmed |= self.roles.len() > 1 || found[0].is_ok();
            return Some(found);
        }
        if cells.iter().all(|cell| cell.is_empty()) {
            return self.confirmed.then(Vec::new);
        }
        let has_solution = column(Role::Solution).any(|(cell, _)| grid_in(cell, speller).is_some());
        let is_record = if self.confirmed {
            cells.len() > 1 && Self::from_header(text).is_none()
        } else {
            cells.len() > 1
                && cells.len() == self.roles.len()
                && text.contains(|c: char| c.is_ascii_digit())
                && cells.iter().all(|cell| cell.len() < 16)
                && cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && Row::parse(text).is_none_or(|row| row.size().is_none())
        };
        let cause = match column(self.wanted).next().map_or("", |(cell, _)| cell) {
            "" => "the puzzle column is empty".into(),
            cell => format!("the puzzle column holds {}, which is not a grid", excerpt(cell)),
        };
        (has_solution || is_record).then(|| vec![Err(cause)])
    }
}

/// The grid in a field or a string, as one word or with separators.
pub(super) fn grid_in(field: &str, speller: &mut Speller) -> Option<Record> {
    words::one_grid(field, speller).or_else(|| {
        let is_drawn = |word: &&str| word.contains("--") && word.contains('+');
        let cells: Vec<_> = field.split_whitespace().filter(|word| !is_drawn(word)).collect();
        let row =
            Row::parse(&cells.join(" ").replace(['[', ']'], "")).filter(Row::is_whole_grid)?;
        Some(if row.candidates {
            Err(CANDIDATES.into())
        } else {
            speller.grid(&row.marks, Layout::Apart)
        })
    })
}

fn is_small(word: &str) -> bool {
    word.chars().all(|symbol| Mark::of(symbol).fits(4))
}

fn fields(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    raw_fields(text, separator).map(|(field, _)| unquoted(field))
}

/// Each field, and whether its quote is left open. Only a quote that starts a field opens one.
fn raw_fields(text: &str, separator: u8) -> impl Iterator<Item = (&str, bool)> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut at = text.len() - text.trim_start_matches(' ').len();
        // A doubled quote closes the field and opens it again.
        while text[at..].starts_with('"') {
            let Some(length) = text[at + 1..].find('"') else { return Some((text, true)) };
            at += length + 2;
        }
        let end = memchr::memchr(separator, &text.as_bytes()[at..]).map_or(text.len(), |n| at + n);
        rest = text.get(end + 1..);
        Some((&text[..end], false))
    })
}
