//! Text, line by line: deciding what each line is.

use super::block::Blocks;
use super::cells::{CANDIDATES, Layout, Mark, is_four_by_four, is_number};
use super::collector::{Collector, Flow, Record};
use super::row::Row;
use super::solutions::{Role, drop_solutions};
use super::source::Source;
use super::table::Table;
use super::tidy::{tidy, unquoted};
use super::{MAX_LINE, Origin, json, words, xml};
use crate::grid::Grid;

/// Enough of a line to tell JSON and XML from text.
const GLANCE: usize = 512;

pub(super) fn read(source: &mut Source, out: &mut Collector) -> Flow {
    let mut text = Text::default();
    loop {
        if out.records == 0 && text.blocks.is_idle() && text.table.is_none() {
            let start = source.peek(GLANCE, out)?.trim_ascii();
            if json::starts(start) {
                return json::read(source, out);
            } else if xml::starts(start) {
                return xml::read(source, out);
            }
        }
        match source.line(out)? {
            Some((number, line)) => text.line(number, line, out)?,
            None => return text.finish(out),
        }
    }
}

/// A number on a line of its own, ahead of the grids.
struct Count {
    line: u64,
    stated: u64,
    records_before: u64,
}

#[derive(Default)]
struct Text {
    blocks: Blocks,
    table: Option<Table>,
    /// A record of the table whose quotes are still open, with its first line.
    open_record: Option<(u64, String)>,
    count: Option<Count>,
    /// In a section of an `.sdk` file that holds the player's progress.
    in_other_section: bool,
    under_solution_heading: bool,
    /// The width and number of the latest rows that fit no grid.
    odd_rows: (usize, usize),
}

impl Text {
    #[inline]
    fn line(&mut self, number: u64, line: &[u8], out: &mut Collector) -> Flow {
        let is_quiet = self.blocks.is_idle()
            && self.table.is_none()
            && !(self.in_other_section || self.under_solution_heading);
        if is_quiet {
            if let Some(grid) = &out.speller.plain(line) {
                return out.puzzle(number, grid, false);
            } else if let Some(grid) = &words::plain_puzzle(line, &out.speller) {
                return out.puzzle(number, grid, false);
            }
        }
        self.any_line(number, &tidy(line), out)?;
        self.report_blocks(out)
    }

    fn any_line(&mut self, number: u64, line: &str, out: &mut Collector) -> Flow {
        if let Some((first, mut record)) = self.open_record.take() {
            record.extend([" ", line]);
            if record.len() > MAX_LINE {
                return Err(out.fatal(first, "a quote is not closed within the limit of 1 MiB"));
            } else if !line.contains('"') {
                self.open_record = Some((first, record));
                return Ok(());
            }
            return self.content(first, &record, out);
        }
        let bare = line.trim_ascii();
        if let Some(is_other) = section(bare) {
            self.in_other_section = is_other;
            self.end_blocks(out)
        } else if self.in_other_section || is_comment(bare) {
            Ok(())
        } else if bare.is_empty() && line.matches('\t').count() < 3 {
            self.blocks.gap(&mut out.speller);
            Ok(())
        } else {
            self.content(number, line, out)
        }
    }

    fn content(&mut self, number: u64, line: &str, out: &mut Collector) -> Flow {
        if let Some(table) = self.table.as_mut().filter(|_| self.blocks.is_idle()) {
            if table.is_open(line) {
                self.open_record = Some((number, line.to_owned()));
                return Ok(());
            } else if let Some(records) = table.read(line, &mut out.speller) {
                return records.into_iter().try_for_each(|found| out.record(number, found, true));
            }
        }
        match words::large_grids(line, &mut out.speller) {
            Ok(grids) if grids.is_empty() => {}
            found => return self.whole_grids(number, line, found, out),
        }
        let value = unquoted(line.trim_end_matches([',', ';', '\t', ' ']));
        if let (true, true, Ok(stated)) = (is_number(value), value.len() < 9, value.parse()) {
            self.number(number, stated, out)?;
        }
        match Row::parse(line) {
            Some(row) => self.cells(number, line, row, out),
            None => self.words(number, line, out),
        }
    }

    /// A line of nothing but cells.
    fn cells(&mut self, number: u64, line: &str, row: Row, out: &mut Collector) -> Flow {
        let width = row.marks.len();
        let asked = out.speller.size();
        let is_small =
            !row.is_faint() && (is_four_by_four(&row.marks) || (width == 16 && asked == Some(4)));
        let is_awaited = out.origin == Origin::Stream
            && row.layout == Layout::Word
            && asked != Some(16)
            && !self.blocks.expects_sixteen();
        let has_givens = row.marks.iter().any(|mark| !mark.is_blank());
        let is_drawn = !has_givens && (row.is_faint() || line.contains("--"));
        if (is_small && (asked == Some(4) || is_awaited)) || (row.is_whole_grid() && !is_drawn) {
            let found = grids_of(row, out);
            self.whole_grids(number, line, found, out)
        } else if is_drawn && !(row.is_faint() && row.size().is_some()) {
            self.blocks.rule(&mut out.speller);
            Ok(())
        } else if row.size().is_some() || self.blocks.continues(&row) {
            self.odd_rows = (0, 0);
            self.blocks.push(number, row, &mut out.speller);
            Ok(())
        } else {
            let run = if self.odd_rows.0 == width { self.odd_rows.1 + 1 } else { 1 };
            // No date or number has two points in a row, or so many digits.
            let is_cut = row.layout == Layout::Word
                && has_givens
                && (width > 14
                    || (out.records > 0 && width > 4 && (line.contains("..") || width > 10)));
            if is_cut {
                self.end_blocks(out)?;
                out.bad(number, out.speller.wrong_count(width))?;
            } else if run == width && width > 4 {
                out.bad(
                    number,
                    format!("{width} rows of {width} cells, but a grid has 4, 6, 9 or 16"),
                )?;
            } else {
                self.words(number, line, out)?;
            }
            self.odd_rows = (width, run);
            Ok(())
        }
    }

    /// A line that is not a row and has no large grid.
    fn words(&mut self, number: u64, line: &str, out: &mut Collector) -> Flow {
        self.odd_rows = (0, 0);
        match words::small_grids(line, &mut out.speller) {
            Ok(grids) if grids.is_empty() => {}
            found => return self.whole_grids(number, line, found, out),
        }
        if let Some(blank) = words::unknown_blank(line) {
            self.end_blocks(out)?;
            return out.bad(
                number,
                format!("this looks like a grid with {blank:?} for a blank; use . or 0"),
            );
        }
        if !line.contains(char::is_alphanumeric) {
            self.blocks.rule(&mut out.speller);
            return Ok(());
        }
        self.end_blocks(out)?;
        let role = Role::of(line);
        if role != Role::Unknown {
            let is_heading = line.split_whitespace().count() <= 2;
            self.under_solution_heading = role == Role::Solution && is_heading && out.records > 0;
        }
        if let Some(table) = Table::from_header(line) {
            self.table = Some(table);
            self.under_solution_heading = false;
        }
        Ok(())
    }

    fn whole_grids(
        &mut self,
        number: u64,
        line: &str,
        found: Result<Vec<Grid>, String>,
        out: &mut Collector,
    ) -> Flow {
        self.end_blocks(out)?;
        let grids = match found {
            Ok(grids) => grids,
            Err(cause) => return out.bad(number, cause),
        };
        let label = line.trim_start().split([' ', '\t', ':', '=', ',']).next().unwrap_or("");
        let is_stored = |grid: &Grid| grid.is_full() && Role::of(label) == Role::Solution;
        if out.records > 0 && matches!(&grids[..], [only] if is_stored(only)) {
            return Ok(());
        }
        self.under_solution_heading &= out.origin != Origin::Stream;
        grids.into_iter().try_for_each(|grid| self.report(number, Ok(grid), out))
    }

    /// A lone number: a count of the grids to come, unless such numbers go up one by one.
    fn number(&mut self, line: u64, stated: u64, out: &mut Collector) -> Flow {
        if !self.blocks.is_idle() {
            return Ok(());
        }
        let is_numbering = |count: &Count| stated == count.stated + 1;
        if self.count.take_if(|count| is_numbering(count)).is_none()
            && (out.records == 0 || self.count.is_some())
        {
            if out.records > 0 {
                self.check_count(out)?;
            }
            self.count = Some(Count { line, stated, records_before: out.records });
        }
        Ok(())
    }

    fn check_count(&mut self, out: &mut Collector) -> Flow {
        let Some(Count { line, stated, records_before }) = self.count.take() else { return Ok(()) };
        let found = out.records - records_before;
        if found == stated {
            return Ok(());
        }
        out.bad(line, format!("the count here says {stated} puzzles, but the file has {found}"))
    }

    fn end_blocks(&mut self, out: &mut Collector) -> Flow {
        self.blocks.end(&mut out.speller);
        self.report_blocks(out)
    }

    fn report_blocks(&mut self, out: &mut Collector) -> Flow {
        for (line, record) in std::mem::take(&mut self.blocks.done) {
            // The first row of a small grid looks like a count, and so does a grid's side.
            let side = record.as_ref().map_or(0, |grid| grid.rules().size() as u64);
            self.count
                .take_if(|count| count.line == line || (count.stated == side && out.records == 0));
            self.table = None;
            self.report(line, record, out)?;
        }
        Ok(())
    }

    fn report(&mut self, line: u64, record: Record, out: &mut Collector) -> Flow {
        self.under_solution_heading &= record.as_ref().is_ok_and(Grid::is_full);
        if self.under_solution_heading { Ok(()) } else { out.record(line, record, false) }
    }

    fn finish(mut self, out: &mut Collector) -> Flow {
        if let Some((line, _)) = self.open_record {
            return out.bad(line, "a quote is never closed");
        }
        self.end_blocks(out)?;
        self.check_count(out)
    }
}

/// The puzzle of a line that gives each cell a field, perhaps followed by its solution.
fn grids_of(mut row: Row, out: &mut Collector) -> Result<Vec<Grid>, String> {
    if row.candidates {
        return Err(CANDIDATES.into());
    } else if matches!(row.marks.len(), 37 | 82 | 257) {
        row.marks.pop_if(|mark| *mark == Mark::Empty);
    }
    let cells = if row.marks.len() == 162 { 81 } else { row.marks.len() };
    let grids = row.marks.chunks(cells).map(|marks| out.speller.grid(marks, row.layout));
    let mut grids = grids.collect::<Result<_, _>>()?;
    drop_solutions(&mut grids, |grid| Some(grid));
    Ok(grids)
}

/// For a heading such as `[Puzzle]`, whether its section holds something other than puzzles.
fn section(line: &str) -> Option<bool> {
    const OTHERS: [&str; 7] =
        ["state", "pencilmarks", "colours", "colors", "candidates", "solution", "moves"];
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.starts_with(char::is_alphabetic) && name.len() < 16;
    is_name.then(|| OTHERS.iter().any(|other| name.eq_ignore_ascii_case(other)))
}

/// `#12 GRID` is a numbered puzzle, and `#,puzzle` a header; other such lines are comments.
fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return line.starts_with("//") };
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = rest.len() - after.len();
    let is_numbered = (1..10).contains(&digits)
        && after.trim_start_matches('.').starts_with([' ', '\t', ':', ',', ';', ')'])
        && after.len() > 16;
    !(is_numbered || rest.starts_with([',', ';']))
}
