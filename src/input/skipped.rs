//! The one test of all text that is passed over: titles, the rest of a line after its grid, fields with no
//! name, and JSON outside the records. What looks like most of a grid is never skipped in silence.

use super::cells::{Parsed, Token, givens, grid_of, is_cell, is_separator};
use super::fault::{FEWEST_CELLS, Fault};
use crate::grid::Grid;
use crate::lanes::InstructionSet;
use crate::tools::canonical;

/// No more cells of a run are counted.
const LONGEST_RUN: usize = 1000;

/// The grid, whole or damaged, that would be lost with this text. That is a long run of cells with a given
/// among them, or a number such as `4,30021E+78`.
pub fn grid_in(text: &str) -> Option<Parsed> {
    if text.match_indices('+').any(|(plus, _)| is_exponent(text.as_bytes(), plus)) {
        return Some(Err(Fault::Spreadsheet));
    } else if text.len() < FEWEST_CELLS {
        return None;
    }
    let is_most_of_grid = |run: &[Token]| run.len() >= FEWEST_CELLS && givens(run) > 0;
    let grid_of = |run: &[Token]| if run.len() < LONGEST_RUN { grid_of(run) } else { Err(Fault::Givens) };
    let mut run = Vec::new();
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        // Cells and rows continue a run across gaps. Other numbers, such as ratings, do not.
        if matches!(word.len(), 1 | 9) && word.chars().all(is_cell) && run.len() < LONGEST_RUN {
            run.extend(word.chars().map(Token::of_character));
            continue;
        }
        for cells in word.split(|mark| !is_cell(mark)) {
            if is_most_of_grid(&run) {
                return Some(grid_of(&run));
            }
            run.clear();
            run.extend(cells.chars().take(LONGEST_RUN).map(Token::of_character));
        }
        if !is_most_of_grid(&run) {
            run.clear();
        }
    }
    is_most_of_grid(&run).then(|| grid_of(&run))
}

/// Whether the plus at this place is that of a number with 70 to 89 digits.
fn is_exponent(text: &[u8], plus: usize) -> bool {
    match text.split_at(plus) {
        ([.., b'0'..=b'9', b'E' | b'e'], [_, b'7' | b'8', b'0'..=b'9', rest @ ..]) => {
            !rest.first().is_some_and(u8::is_ascii_alphanumeric)
        }
        _ => false,
    }
}

/// Whether a grid beside a puzzle poses no other: it is a solution, the puzzle with givens added or taken
/// out, or the puzzle in disguise.
pub fn belongs_to(puzzle: &Grid, grid: &Grid) -> bool {
    let is_disguise = || {
        let forms = canonical::forms(&[*puzzle, *grid], InstructionSet::Avx512.available());
        forms[0] == forms[1]
    };
    let is_solution = grid.is_complete() && (!puzzle.is_complete() || follows(grid, puzzle));
    is_solution
        || grid.keeps(puzzle)
        || puzzle.keeps(grid)
        || grid.givens() == puzzle.givens() && is_disguise()
}

/// Whether a grid keeps most of the puzzle's givens.
pub fn follows(grid: &Grid, puzzle: &Grid) -> bool {
    let kept = puzzle.0.iter().zip(grid.0).filter(|&(&given, digit)| given != 0 && given == digit);
    2 * kept.count() > puzzle.givens()
}

/// Why a text may not be skipped.
pub fn fault_in(text: &str) -> Option<Fault> {
    Some(grid_in(text)?.err().unwrap_or(Fault::Givens))
}
