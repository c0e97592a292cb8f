//! `sudoku minimize`.

use crate::generate::{SYMMETRIES, assert_symmetric_and_minimal};
use crate::*;

const MINIMAL_CLASSIC: &str =
    ".3..........195....98....6.8...6....4....3..17...2.....6....28....4....5....8..79";

fn solved_grids(count: usize) -> String {
    sudoku("solve", lines(&sample()[..count])).out
}

/// A failure here is a broken promise, not a stale test.
#[test]
fn seeds_give_the_puzzles_that_they_always_gave() {
    let from_solved = ".34.7....6.......819.....6........23......7.1...92..5....5......87.1......52.6..9";
    let symmetric = ".3...8...6...9....1..3..5678...61...42.....91...92...6961..7..4....1...5...2...7.";
    sudoku("minimize", lines(&[SOLVED, CLASSIC])).is(&[from_solved, MINIMAL_CLASSIC], &[], 0);
    sudoku("minimize --seed 9 --symmetry rotate180", SOLVED).is(&[symmetric], &[], 0);
}

#[test]
fn solved_grids_become_minimal_symmetric_puzzles_with_those_solutions() {
    let grids = solved_grids(10);
    for symmetry in SYMMETRIES {
        let command = format!("minimize --symmetry {symmetry}");
        let run = sudoku(&command, &grids);
        assert_eq!((run.err.as_str(), run.exit), ("", 0));
        assert_symmetric_and_minimal(&run.out, symmetry);
        assert_eq!(sudoku("solve --algorithm dlx", &run.out).out, grids);
        assert_eq!(sudoku(&command, &run.out), run);
    }
}

#[test]
fn a_record_gets_the_same_answer_wherever_it_stands_and_on_any_thread_count() {
    let grids = solved_grids(300);
    let answers = sudoku("minimize -j1 --simd portable", &grids).out;
    let input = format!("{SIX}\n{}", grids.repeat(15));
    assert_eq!(sudoku("minimize -j3", input).out, format!("multiple\n{}", answers.repeat(15)));
}

#[test]
fn an_improper_puzzle_is_answered_as_solve_unique_answers_it() {
    for (input, exit) in [(lines(&[SIX, UNSOLVABLE, CONFLICT, EMPTY]), 1), (lines(&[SHORT, SIX]), 2)] {
        let run = sudoku("minimize", &input);
        assert_eq!((&run, run.exit), (&sudoku("solve --unique", &input), exit));
    }
}

#[test]
fn a_puzzle_that_cannot_become_symmetric_gains_no_givens_but_a_warning() {
    let warning =
        "sudoku: warning: 2 puzzles cannot be made symmetric by removing givens, the first at <stdin>:1";
    sudoku("minimize --symmetry mirror", lines(&[MINIMAL_CLASSIC; 2])).is(
        &[MINIMAL_CLASSIC; 2],
        &[warning],
        0,
    );
}

#[test]
fn append_keeps_the_header_and_the_other_fields() {
    let input = format!("id,puzzle\n7,{CLASSIC}\n8,{SIX}\n");
    let out = ["id,puzzle,minimize", &format!("7,{CLASSIC},{MINIMAL_CLASSIC}"), &format!("8,{SIX},multiple")];
    let err = "sudoku: <stdin>:3: multiple: the puzzle has more than one solution";
    sudoku("minimize --append", input).is(&out, &[err], 1);
}
