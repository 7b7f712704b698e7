//! Sums that follow from the cages, since the digits of every house add up to the same.
//!
//! Take some houses that share no cell. What is left of them beside their whole cages has a known
//! sum. A cage that sticks out can be counted by its part inside, or whole less its part outside.

use super::layout::{Cells, Layout, SignedSum};
use crate::grid::PerRules;
use crate::solver::fast::variants::search::Conflict;

/// A sum of more open cells than this seldom rules anything out, unless they all differ.
const MOST_OPEN: u32 = 7;

pub(super) fn sums(layout: &Layout, open: Cells) -> Result<Vec<SignedSum>, Conflict> {
    let size = layout.rules.size() as i32;
    let mut implied = Vec::new();
    static AREAS: PerRules<Vec<Cells>> = PerRules::new();
    for &area in AREAS.get(layout.rules, || areas(layout)) {
        let whole = area.count_ones() as i32 * (size + 1) / 2;
        let mut ways = [SignedSum { cells: area, subtracted: 0, total: whole, is_cage: false }; 3];
        for cage in layout.sums.iter().filter(|sum| sum.is_cage && sum.cells & area != 0) {
            let (inside, outside) = (cage.cells & area, cage.cells & !area);
            let is_mostly_inside = (inside & open).count_ones() > (outside & open).count_ones();
            let counts_whole = [outside == 0, outside == 0 || is_mostly_inside, true];
            for (way, _) in ways.iter_mut().zip(counts_whole).filter(|&(_, whole)| whole) {
                way.cells ^= cage.cells;
                way.subtracted |= outside;
                way.total -= cage.total;
            }
        }
        for mut sum in ways {
            if sum.cells == 0 && sum.total != 0 {
                return Err(Conflict(0));
            } else if sum.subtracted == sum.cells {
                (sum.subtracted, sum.total) = (0, -sum.total);
            }
            sum.is_cage = sum.subtracted == 0 && layout.all_differ(sum.cells);
            let is_short = (sum.cells & open).count_ones() <= MOST_OPEN;
            if sum.cells != 0 && sum.cells != area && (sum.is_cage || is_short) {
                implied.push(sum);
            }
        }
    }
    implied.sort_unstable();
    implied.dedup();
    Ok(implied)
}

/// Every run of rows or of columns, and every connected group of up to four boxes.
fn areas(layout: &Layout) -> Vec<Cells> {
    let (size, shape) = (layout.rules.size(), layout.rules.shape());
    let mut kinds = layout.houses.chunks_exact(size);
    let mut areas = Vec::new();
    for lines in kinds.by_ref().take(2) {
        for first in 0..size {
            areas.extend(lines[first..].iter().scan(0, |run, line| {
                *run |= line;
                Some(*run)
            }));
        }
    }
    let boxes = kinds.next().unwrap_or_default();
    let touches = |group: Cells, other: Cells| {
        let across = shape.columns();
        let rows: Cells = layout.houses[..size].iter().filter(|&row| row & other != 0).sum();
        (other << size | other >> size | (other << across | other >> across) & rows) & group != 0
    };
    let mut groups = boxes.to_vec();
    for _ in 0..4 {
        areas.extend(&groups);
        let grown = groups.iter().flat_map(|&group| {
            let near = boxes.iter().filter(move |&&own| own & group == 0 && touches(group, own));
            near.map(move |own| group | own)
        });
        groups = grown.collect();
        groups.sort_unstable();
        groups.dedup();
    }
    areas
}
