//! Grids on which a search can thrash. The bounds are on guesses, which no machine's speed changes.

use fastrand::Rng;

use crate::disguise::disguised;
use crate::*;

/// A fixed rule for the guess takes up to three million on these grids.
const MOST_GUESSES: u64 = 100_000;

fn slow_grids() -> impl Iterator<Item = &'static str> {
    include_str!("../data/slow.tsv").lines().map(|row| &row[..81])
}

/// The output of a command, and its guesses.
fn with_guesses(arguments: &str, input: &str) -> (String, u64) {
    let run = sudoku(&format!("{arguments} -j1 --stats"), input);
    let guesses = run.err.lines().find_map(|line| line.strip_prefix("guesses: ")?.split(' ').next());
    (run.out, guesses.expect("--stats shows the guesses").parse().unwrap())
}

#[test]
fn a_slow_grid_takes_few_guesses_in_any_disguise() {
    let mut rng = Rng::with_seed(1);
    for grid in slow_grids() {
        for (command, answer) in [("solve", "unsolvable\n"), ("check", "unsolvable\n"), ("count", "0\n")] {
            for grid in [grid.to_owned(), disguised(grid, &mut rng)] {
                let (out, guesses) = with_guesses(command, &grid);
                assert_eq!(out, answer, "{command} {grid}");
                assert!(guesses < MOST_GUESSES, "{command} {grid}: {guesses} guesses");
            }
        }
    }
}

#[test]
fn slow_grids_take_no_more_among_other_puzzles() {
    let mut rng = Rng::with_seed(2);
    let mut input = String::new();
    for (grid, others) in slow_grids().zip(sample().chunks(20)) {
        input += &(lines(others) + &disguised(grid, &mut rng) + "\n");
    }
    let (out, guesses) = with_guesses("check", &input);
    assert_eq!(out, ("unique\n".repeat(20) + "unsolvable\n").repeat(slow_grids().count()));
    assert!(guesses < MOST_GUESSES * slow_grids().count() as u64, "{guesses} guesses");
}

#[test]
fn the_smallest_solution_costs_few_guesses_more_than_a_check() {
    let input = include_str!("../data/sparse.tsv").lines().map(|row| &row[..81]).collect::<Vec<_>>();
    let [check, solve] = ["check", "solve"].map(|command| with_guesses(command, &lines(&input)).1);
    assert!(solve < 3 * check, "{solve} guesses against {check}");
}
