//! Puts the steps of the textbook algorithm into words.

use std::io::Write;
use std::ops::ControlFlow;

use crate::grid::Grid;
use crate::search::textbook::{Step, backtrack};

/// Steps are printed in pieces of about this many bytes.
const PIECE: usize = 1 << 14;

/// Prints the steps up to the first solution, and returns how many digits were placed.
pub fn trace(puzzle: &Grid, mut print: impl FnMut(&[u8])) -> u64 {
    if puzzle.clash().is_some() {
        return 0;
    }
    let (mut text, mut depth, mut places) = (Vec::new(), 0, 0);
    let _ = backtrack(&mut puzzle.clone(), &mut |step, grid| {
        depth -= usize::from(matches!(step, Step::Undo(..)));
        let indent = 2 * depth;
        // Writing to memory cannot fail.
        let _ = match step {
            Step::Place(digit, cell) => {
                (depth, places) = (depth + 1, places + 1);
                writeln!(text, "{:indent$}place {digit} at {cell}", "")
            }
            Step::Reject(digit, cell) => {
                let unit = grid.unit_with(digit, cell).expect("a peer holds a rejected digit");
                writeln!(text, "{:indent$}reject {digit} at {cell}: already in {unit}", "")
            }
            Step::Undo(digit, cell) => writeln!(text, "{:indent$}undo {digit} at {cell}", ""),
            Step::Solved => return ControlFlow::Break(()),
        };
        if text.len() >= PIECE {
            print(&text);
            text.clear();
        }
        ControlFlow::Continue(())
    });
    print(&text);
    places
}
