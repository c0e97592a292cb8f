use super::*;
use crate::lanes::InstructionSet;
use crate::search::Wide;
use crate::search::dlx::Dlx;
use crate::search::verdict;

pub fn givens(grid: &Grid) -> usize {
    grid.0.iter().filter(|&&digit| digit != 0).count()
}

/// Has dancing links confirm that `puzzle` is a unique part of `original`, and can lose no more.
pub fn assert_thinned(puzzle: &Grid, original: &Grid, symmetry: Symmetry, min_givens: usize) {
    assert!(puzzle.0.iter().zip(original.0).all(|(&left, digit)| left == 0 || left == digit));
    let without = |orbit: &Orbit| {
        let mut thinner = *puzzle;
        orbit.iter().for_each(|cell| thinner.0[cell.0] = 0);
        (thinner != *puzzle && givens(&thinner) >= min_givens).then_some(thinner)
    };
    let thinner: Vec<_> = symmetry.orbits().iter().filter_map(without).collect();
    assert_eq!(verdict::count(&mut Dlx::new(), &[*puzzle], 1), [1], "{puzzle:?}");
    assert_eq!(verdict::count(&mut Dlx::new(), &thinner, 1), vec![2; thinner.len()], "{puzzle:?}");
}

fn minimal(puzzles: &[Grid], seed: u64, symmetry: Symmetry) -> Vec<Grid> {
    minimal_puzzles(&mut *InstructionSet::Avx512.build::<Wide>(), puzzles, seed, symmetry)
}

/// Puzzles of the sample, and their solutions.
fn sample(count: usize) -> (Vec<Grid>, Vec<Grid>) {
    let lines = include_str!("../../../puzzles/sample.txt")
        .lines()
        .filter_map(|line| line.as_bytes().try_into().ok());
    let (puzzles, mut solutions) = (lines.map(Grid::from_text).take(count).collect::<Vec<_>>(), Vec::new());
    verdict::solve(&mut Dlx::new(), &puzzles, &mut solutions);
    (puzzles, solutions)
}

/// The puzzle with every third cell of its solution.
fn padded(puzzle: &Grid, solution: &Grid) -> Grid {
    Grid(std::array::from_fn(|cell| if cell % 3 == 0 { solution.0[cell] } else { puzzle.0[cell] }))
}

#[test]
fn any_unique_puzzle_is_left_with_no_orbit_that_can_go() {
    let (puzzles, solutions) = sample(6);
    let padded = puzzles.iter().zip(&solutions).map(|(puzzle, solution)| padded(puzzle, solution)).collect();
    let originals = [puzzles, solutions, padded].concat();
    for symmetry in Symmetry::ALL {
        for (puzzle, original) in minimal(&originals, 0, symmetry).iter().zip(&originals) {
            assert_thinned(puzzle, original, symmetry, 0);
        }
    }
}

#[test]
fn the_result_is_symmetric_if_some_unique_part_of_the_puzzle_is() {
    let (_, solutions) = sample(20);
    for symmetry in Symmetry::ALL {
        let symmetric = minimal(&solutions, 0, symmetry);
        let lopsided: Vec<_> =
            symmetric.iter().zip(&solutions).map(|(puzzle, solution)| padded(puzzle, solution)).collect();
        assert!(minimal(&lopsided, 1, symmetry).iter().all(|puzzle| symmetry.shapes(puzzle)));
    }
}

#[test]
fn the_result_depends_on_the_seed_but_not_on_the_other_puzzles_or_the_search() {
    let (_, solutions) = sample(20);
    let results = minimal(&solutions, 0, Symmetry::None);
    assert_eq!(minimal_puzzles(&mut Dlx::new(), &solutions[17..], 0, Symmetry::None), results[17..]);
    assert!(
        minimal(&solutions, 1, Symmetry::None).iter().zip(&results).all(|(other, result)| other != result)
    );
}

#[test]
fn one_spare_given_in_any_cell_makes_a_puzzle_not_minimal() {
    let (_, solutions) = sample(3);
    let thinned = minimal(&solutions, 0, Symmetry::None);
    let with_given = |(puzzle, solution): (&Grid, &Grid), cell: Cell| {
        let mut puzzle = *puzzle;
        puzzle.0[cell.0] = solution.0[cell.0];
        puzzle
    };
    let puzzles: Vec<Grid> = thinned
        .iter()
        .zip(&solutions)
        .flat_map(|pair| Cell::all().map(move |cell| with_given(pair, cell)))
        .collect();
    let expected: Vec<bool> = puzzles.iter().map(|puzzle| thinned.contains(puzzle)).collect();
    let search = &mut *InstructionSet::Avx512.build::<Wide>();
    assert_eq!(are_minimal(search, &puzzles, |_| true), expected);
    assert_eq!(are_minimal(search, &thinned, |index| index != 1), [true, false, true]);
}
