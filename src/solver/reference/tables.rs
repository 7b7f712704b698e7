//! The reference's own reading of a list of constraints.

use std::sync::Arc;

use super::fillings::{self, Filling, Line};
use super::links::Links;
use crate::grid::{Cell, Constraint, PerRules, Rules, Sum};

/// Cells that sums tie together, and every way to fill them that keeps those sums.
#[derive(Debug)]
pub(super) struct Block {
    pub(super) cells: Vec<Cell>,
    pub(super) fillings: Arc<[Filling]>,
}

#[derive(Debug)]
pub(super) struct Tables {
    /// The groups in which a digit may stand only once. The first `houses` of them are as large as
    /// the grid is wide, so that each digit must stand there too.
    pub(super) groups: usize,
    pub(super) houses: usize,
    /// For each cell, its groups. A group within one block is left out, as its fillings keep it.
    pub(super) groups_of: Vec<Vec<usize>>,
    pub(super) blocks: Vec<Block>,
    /// The cells that are in no block.
    pub(super) lone_cells: Vec<Cell>,
    /// The most items that one option meets.
    pub(super) longest_option: usize,
}

impl Tables {
    pub(super) fn of(rules: Rules) -> &'static Self {
        static TABLES: PerRules<Tables> = PerRules::new();
        TABLES.get(rules, || Self::new(rules, rules.constraints()))
    }

    fn new(rules: Rules, constraints: &[Constraint]) -> Self {
        let (mut groups, mut sums) = (Vec::new(), Vec::new());
        for constraint in constraints {
            match constraint {
                Constraint::Distinct(cells) => groups.push(&cells[..]),
                Constraint::Sum(sum) => sums.push(sum),
            }
        }
        let blocks = blocks(rules, &groups, &sums);
        let is_in = |block: &Block, cells: &[Cell]| cells.iter().all(|c| block.cells.contains(c));
        groups.retain(|group| !blocks.iter().any(|block| is_in(block, group)));
        groups.sort_by_key(|group| group.len() < rules.size());
        let groups_of: Vec<Vec<usize>> = rules
            .cells()
            .map(|cell| (0..groups.len()).filter(|&group| groups[group].contains(&cell)).collect())
            .collect();
        let is_lone = |&cell: &Cell| !blocks.iter().any(|block| is_in(block, &[cell]));
        let lone_cells: Vec<Cell> = rules.cells().filter(is_lone).collect();
        let options = lone_cells.chunks(1).chain(blocks.iter().map(|block| &block.cells[..]));
        let length = |cells: &[Cell]| cells.iter().map(|c| groups_of[c.index()].len()).sum();
        Self {
            groups: groups.len(),
            houses: groups.iter().filter(|group| group.len() == rules.size()).count(),
            longest_option: 1 + options.map(length).max().unwrap_or(0),
            groups_of,
            blocks,
            lone_cells,
        }
    }
}

fn blocks(rules: Rules, groups: &[&[Cell]], sums: &[&Sum]) -> Vec<Block> {
    // Blocks of one form, such as the 16 magic boxes, share their fillings.
    let mut forms: Vec<(_, Arc<[Filling]>)> = Vec::new();
    let block = |cells: Vec<Cell>| {
        let places = |of: &[Cell]| -> Vec<usize> {
            (0..cells.len()).filter(|&place| of.contains(&cells[place])).collect()
        };
        let lines = sums.iter().map(|sum| Line { places: places(&sum.cells), total: sum.total });
        let lines: Vec<Line> = lines.filter(|line| !line.places.is_empty()).collect();
        let shares_group = |a: &Cell, b| groups.iter().any(|g| g.contains(a) && g.contains(b));
        let rivals = |a| (0..cells.len()).filter(|&b| shares_group(a, &cells[b])).collect();
        let rivals: Vec<Vec<usize>> = cells.iter().map(rivals).collect();
        let form = (lines, rivals);
        let known = forms.iter().find(|(other, _)| *other == form);
        let fillings = known.map(|(_, fillings)| fillings.clone()).unwrap_or_else(|| {
            let fillings: Arc<[Filling]> = fillings::all(rules.size(), &form.0, &form.1).into();
            assert!(fillings.len() < Links::COVERED as usize, "a block has too many fillings");
            forms.push((form, fillings.clone()));
            fillings
        });
        Block { cells, fillings }
    };
    tied_cells(sums).into_iter().map(block).collect()
}

/// Joins the cells of sums that overlap.
fn tied_cells(sums: &[&Sum]) -> Vec<Vec<Cell>> {
    let mut sets: Vec<Vec<Cell>> = Vec::new();
    for sum in sums {
        let overlapping = sets.extract_if(.., |set| sum.cells.iter().any(|c| set.contains(c)));
        let mut joined: Vec<Cell> = overlapping.flatten().chain(sum.cells.clone()).collect();
        joined.sort_unstable();
        joined.dedup();
        sets.push(joined);
    }
    sets
}
