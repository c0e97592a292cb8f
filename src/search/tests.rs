use super::*;
use crate::grid::disguise::Disguise;
use crate::grid::random::Random;
use crate::grid::{CELLS, Cell};
use crate::lanes::{Portable, build_all};
use crate::search::dlx::Dlx;
use crate::search::textbook::Textbook;
use crate::solver::{Rule, Settings, Solver};

impl PencilMarks {
    /// Whether each digit of the grid is marked in its cell.
    pub fn admits(&self, grid: &Grid) -> bool {
        Cell::all().all(|cell| grid.0[cell.0] == 0 || self.allows(cell, grid.0[cell.0]))
    }
}

fn solved_grids(count: u64) -> Vec<Grid> {
    let mut solved = Vec::new();
    Dlx::new()
        .count(&(&[Grid::EMPTY]).into(), Quota { count, keep: count }, &mut |_, grid| solved.push(*grid));
    solved
}

#[test]
fn nearly_full_grids_are_counted_rightly_even_if_they_clash() {
    let mut rng = fastrand::Rng::with_seed(1);
    let solved = solved_grids(500);
    let mut nearly_full = |solved: &Grid| {
        // The blanks fall among a few digits, so that they often make rectangles.
        let mut grid = Grid(solved.0.map(|digit| if digit <= 3 && rng.bool() { 0 } else { digit }));
        for _ in 0..rng.usize(..3) {
            let digit = &mut grid.0[rng.usize(..CELLS)];
            *digit = if *digit <= 3 { rng.u8(1..=3) } else { *digit };
        }
        grid
    };
    let grids: Vec<Grid> = solved.iter().cycle().take(20_000).map(&mut nearly_full).collect();
    let expected = verdict::count(&mut Dlx::new(), &grids, 100);
    assert!([0, 1, 2, 4].iter().all(|count| expected.contains(count)));
    for mut search in build_all::<Wide>() {
        assert_eq!(verdict::count(&mut *search, &grids, 100), expected);
    }
}

#[test]
fn a_search_gives_up_at_its_limit_of_guesses_and_is_sound_afterwards() {
    for mut search in build_all::<Wide>() {
        search.limit_guesses(5_000);
        assert!(verdict::count(&mut *search, &[Grid::EMPTY], 1_000_000)[0] < 1_000_000);
        assert!((5_000..6_000).contains(&search.take_guesses()));
        assert_eq!(verdict::count(&mut *search, &solved_grids(2), 5), [1, 1]);
    }
}

/// Marks around a solved grid. A true candidate is lost now and then.
fn random_marks(solution: &Grid, rng: &mut fastrand::Rng) -> PencilMarks {
    let mut marks = PencilMarks::of(solution);
    for digits in &mut marks.0 {
        *digits |= if rng.u8(..5) > 1 { rng.u16(..1 << 9) | rng.u16(..1 << 9) } else { 0 };
    }
    if rng.u8(..4) == 0 {
        let cell = rng.usize(..CELLS);
        marks.0[cell] ^= 1 << (solution.0[cell] - 1);
    }
    marks
}

#[test]
fn every_algorithm_finds_just_the_solutions_that_pencil_marks_allow() {
    let mut rng = fastrand::Rng::with_seed(2);
    let marks: Vec<_> = solved_grids(600).iter().map(|grid| random_marks(grid, &mut rng)).collect();
    let posed = || Puzzles::Marks(marks.clone());
    let counts = verdict::count(&mut Textbook::default(), posed(), 1000);
    assert!([0, 1, 2, 3].iter().all(|count| counts.contains(count)));
    let lists = listing::collect(&mut Textbook::default(), posed(), &counts, 1001);
    for (marks, list) in marks.iter().zip(&lists) {
        assert!(list.iter().all(|grid| grid.is_complete() && grid.clash().is_none() && marks.admits(grid)));
    }
    for mut search in build_all::<Wide>().into_iter().chain([Box::new(Dlx::new()) as _]) {
        assert_eq!(verdict::count(&mut *search, posed(), 1000), counts);
        assert_eq!(listing::collect(&mut *search, posed(), &counts, 1001), lists);
        let mut smallest = Vec::new();
        verdict::solve(&mut *search, posed(), &mut smallest);
        verdict::lower_to_smallest(&mut *search, posed(), &counts, &mut smallest);
        assert!(
            lists.iter().zip(&smallest).all(|(list, grid)| list.first().is_none_or(|first| first == grid))
        );
    }
}

#[test]
fn every_rule_for_the_guess_finds_each_solution_once() {
    let mut rng = fastrand::Rng::with_seed(3);
    let marks = Vec::from_iter(solved_grids(300).iter().map(|grid| random_marks(grid, &mut rng)));
    let expected = verdict::count(&mut Dlx::new(), marks.clone(), 1000);
    assert!(expected.iter().any(|&count| count > 10));
    let (puzzles, quota) = (Puzzles::Marks(marks), Quota { count: 1001, keep: 0 });
    for rule in [Rule::Cells, Rule::Bands, Rule::Digits] {
        let settings = Settings { quota, rule, patience: 1_000_000, most_guesses: u64::MAX };
        assert_eq!(Solver::<Portable>::new().count(&puzzles, settings, &mut |_, _| ()).counts, expected);
    }
}

fn stalling_marks() -> impl Iterator<Item = PencilMarks> {
    let digits = |places: &[u8]| (0..9).map(|digit| u16::from(places[digit] != b'.') << digit).sum();
    let lines = include_str!("../../tests/data/stalling-marks.txt").lines();
    lines.map(move |line| PencilMarks(std::array::from_fn(|cell| digits(&line.as_bytes()[9 * cell..]))))
}

/// Each of the first three takes millions of guesses by some fixed rule.
#[test]
fn stalling_marks_take_few_guesses_in_any_disguise() {
    let mut random = Random::new(1);
    for mut search in build_all::<Wide>() {
        search.limit_guesses(1_000_000);
        for marks in stalling_marks().take(3) {
            for marks in [marks, Disguise::random(&mut random).marks(&marks)] {
                assert_eq!(verdict::count(&mut *search, vec![marks], 1), [0]);
                assert!(search.take_guesses() < 200_000);
            }
        }
    }
}

#[test]
fn a_restarted_puzzle_hands_over_its_own_solution_once() {
    let solved = solved_grids(1)[0];
    let marks = vec![PencilMarks::of(&solved), stalling_marks().last().unwrap()];
    for mut search in build_all::<Wide>() {
        let mut kept = Vec::new();
        let mut keep = |index, solution: &Grid| kept.push((index, *solution));
        assert_eq!(search.count(&marks.clone().into(), Quota { count: 9, keep: 9 }, &mut keep), [1, 1]);
        let [(0, first), (1, second)] = kept[..] else { panic!("{kept:?}") };
        assert_eq!(first, solved);
        assert!(second.is_complete() && second.clash().is_none() && marks[1].admits(&second));
    }
}
