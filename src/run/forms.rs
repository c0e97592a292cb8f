//! What `dedupe` and `split` compare puzzles by.

use std::borrow::Cow;

use clap::ValueEnum;

use crate::grid::PencilMarks;
use crate::input::Batch;
use crate::lanes::InstructionSet;
use crate::search::{Search, verdict};
use crate::tools::canonical;
use crate::tools::forms::Form;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Compared {
    /// The givens, or the pencil marks
    Puzzle,
    /// The solved grid; a puzzle with no solution or several is compared as a puzzle
    Solution,
}

/// The form of each puzzle, which its disguises share unless it `is_exact`.
pub fn forms(
    batch: &Batch,
    compared: Compared,
    is_exact: bool,
    search: &mut dyn Search,
    instruction_set: InstructionSet,
) -> Vec<Form> {
    let mut grids = Cow::from(&batch.puzzles);
    let mut marked = Vec::from_iter(&batch.marks);
    marked.retain(|&&(index, marks)| marks != PencilMarks::of(&grids[index]));
    if compared == Compared::Solution {
        let mut solutions = Vec::new();
        let counts = verdict::solve(search, batch, &mut solutions);
        for index in (0..grids.len()).filter(|&index| counts[index] == 1) {
            grids.to_mut()[index] = solutions[index];
        }
        marked.retain(|&&(index, _)| counts[index] != 1);
    }
    if !is_exact {
        grids = canonical::forms(&grids, instruction_set).into();
    }
    let mut forms = Vec::from_iter(grids.iter().map(Form::of));
    for (index, marks) in marked {
        forms[*index] = if is_exact { Form::of_marks(marks) } else { Form::of_any_disguise(marks) };
    }
    forms
}
