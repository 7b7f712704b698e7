//! The routes under `/api/v1`, and their questions.

use axum::Router;
use serde::Deserialize;
use serde_json::Value;

use super::puzzles;
use super::refusal::Refusal;
use super::workers::Workers;
use crate::analyze::{Analyzer, Candidate, Hint, Position, json};
use crate::format::Drawing;
use crate::grid::{Cell, Digit, Grid, Rules};

pub(super) fn routes() -> Router<Workers> {
    Router::new()
        .route("/api/v1/analyze", Workers::route(analyze))
        .route("/api/v1/hint", Workers::route(hint))
        .route("/api/v1/peek", Workers::route(peek))
        .route("/api/v1/candidates", Workers::route(candidates))
        .route("/api/v1/draw", Workers::route(draw))
        .route("/api/v1/read", Workers::route(puzzles::read))
        .route("/api/v1/generate", Workers::route(puzzles::generate))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AboutGrid {
    grid: Grid,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AboutCell {
    grid: Grid,
    cell: (usize, usize),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AboutPosition {
    grid: Grid,
    entries: Option<Grid>,
    #[serde(default)]
    removed: Vec<(usize, usize, u8)>,
}

impl AboutPosition {
    fn position(&self) -> Result<Position, Refusal> {
        let removed = self.removed.iter().map(|&(row, column, value)| {
            let digit = Digit::new(value).filter(|digit| digit.get() <= 9);
            let digit = digit
                .ok_or_else(|| Refusal::unfit(format!("{value} is not a digit from 1 to 9")))?;
            Ok(Candidate::new(cell(row, column)?, digit))
        });
        let removed = removed.collect::<Result<Vec<_>, Refusal>>()?;
        Ok(Position::new(&self.grid, self.entries.as_ref(), &removed)?)
    }
}

fn cell(row: usize, column: usize) -> Result<Cell, Refusal> {
    let cell = Rules::CLASSIC.cell(row.wrapping_sub(1), column.wrapping_sub(1));
    cell.ok_or_else(|| Refusal::unfit(format!("r{row}c{column} is not a cell from r1c1 to r9c9")))
}

fn analyze(
    question: AboutPosition,
    analyzer: &mut Analyzer,
) -> Result<json::AnalysisJson, Refusal> {
    Ok(json::analysis(&analyzer.review(&question.position()?)?, true))
}

/// The verdict and the pictures of a puzzle of any rules. Past the limit its class is null.
fn draw(AboutGrid { grid }: AboutGrid, analyzer: &mut Analyzer) -> Result<Value, Refusal> {
    let (verdict, clashes) = (analyzer.solve(&grid)?.verdict, grid.clashes());
    let solutions = Vec::from_iter(verdict.witnesses());
    let differs = |cell| solutions.iter().any(|other| other.get(cell) != solutions[0].get(cell));
    Ok(serde_json::json!({
        "rules": grid.rules(),
        "class": verdict.class(),
        "puzzle": Drawing::new(&grid, &grid, |cell| clashes.contains(&cell)),
        "solutions": Vec::from_iter(solutions.iter().map(|own| Drawing::new(own, &grid, differs))),
    }))
}

fn hint(question: AboutPosition, analyzer: &mut Analyzer) -> Result<Value, Refusal> {
    Ok(json::hint(&Hint(analyzer.advise(&question.position()?)?)))
}

fn peek(question: AboutCell, analyzer: &mut Analyzer) -> Result<Value, Refusal> {
    let (row, column) = question.cell;
    Ok(json::peek(&analyzer.peek(&question.grid, cell(row, column)?)?))
}

fn candidates(question: AboutPosition, _: &mut Analyzer) -> Result<Value, Refusal> {
    Ok(json::candidates(&question.position()?))
}
