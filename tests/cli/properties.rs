//! Seeded comparisons of every search with the referees and with known answers.

use fastrand::Rng;

use crate::disguise::disguised;
use crate::{SOLVED, lines, referee, sample, sudoku, without_hanging};

/// Puzzles of every status, with givens enough for a plain backtracker.
fn random_puzzles(count: usize, seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let puzzle = |_| {
        let kept = rng.u8(33..50);
        let mut cells: Vec<char> = disguised(SOLVED, &mut rng).chars().collect();
        cells.iter_mut().filter(|_| rng.u8(..81) >= kept).for_each(|cell| *cell = '.');
        if rng.bool() {
            cells[rng.usize(..81)] = rng.char('1'..='9');
        }
        cells.into_iter().collect()
    };
    (0..count).map(puzzle).collect()
}

fn expected_csv(puzzles: &[String]) -> String {
    let row = |puzzle: &String| {
        let (status, solutions) = referee::judge(puzzle, 2);
        format!("{puzzle},{},{status}\n", solutions.first().map_or("", String::as_str))
    };
    "puzzle,solution,status\n".to_owned() + &puzzles.iter().map(row).collect::<String>()
}

#[test]
fn every_search_agrees_with_the_referee() {
    let puzzles = random_puzzles(1500, 1);
    let expected = expected_csv(&puzzles);
    for status in [",unique", ",multiple", ",unsolvable", ",conflict"] {
        assert!(expected.matches(status).count() >= 20, "too few{status}");
    }
    let first = sudoku("solve --format csv -j1", lines(&puzzles));
    assert_eq!((&first.out, first.exit), (&expected, 1));
    for options in ["-j3", "--simd avx2", "--simd portable", "--algorithm textbook", "--algorithm dlx"] {
        assert_eq!(sudoku(&format!("solve --format csv {options}"), lines(&puzzles)), first, "{options}");
    }
}

#[test]
fn lists_around_the_number_of_lanes() {
    for length in [0, 1, 255, 256, 257] {
        let puzzles = random_puzzles(length, length as u64);
        for options in ["", "--simd avx2", "--simd portable"] {
            assert_eq!(
                sudoku(&format!("solve --format csv {options}"), lines(&puzzles)).out,
                expected_csv(&puzzles)
            );
        }
    }
}

#[test]
fn counts_and_lists_agree_with_the_referee() {
    let puzzles = random_puzzles(400, 2);
    let (mut counts, mut lists) = (String::new(), String::new());
    for puzzle in &puzzles {
        let (status, solutions) = referee::judge(puzzle, 21);
        counts += &if solutions.len() > 20 { "20+\n".to_owned() } else { format!("{}\n", solutions.len()) };
        lists +=
            &(if (1..=20).contains(&solutions.len()) { lines(&solutions) } else { lines(&[status]) } + "\n");
    }
    assert_eq!(sudoku("count --limit 20", lines(&puzzles)).out, counts);
    for algorithm in ["wide", "textbook", "dlx"] {
        assert_eq!(
            sudoku(&format!("solve --all --limit 20 --algorithm {algorithm}"), lines(&puzzles)).out,
            lists
        );
    }
}

#[test]
fn shuffled_proper_puzzles_stay_proper() {
    let mut rng = Rng::with_seed(3);
    let puzzles: Vec<_> = sample().repeat(10).iter().map(|puzzle| disguised(puzzle, &mut rng)).collect();
    let run = sudoku("solve --unique -j4", lines(&puzzles));
    assert_eq!((run.exit, run.out.lines().count()), (0, puzzles.len()));
    assert!(run.out.lines().zip(&puzzles).all(|(grid, puzzle)| referee::solves(grid, puzzle)));
}

#[test]
fn dancing_links_agrees_on_puzzles_too_hard_for_the_textbook() {
    let mut rng = Rng::with_seed(4);
    let mut puzzles = Vec::new();
    for puzzle in &sample()[..200] {
        let mut cells: Vec<char> = disguised(puzzle, &mut rng).chars().collect();
        (0..rng.usize(..16)).for_each(|_| cells[rng.usize(..81)] = '.');
        cells[rng.usize(..81)] = rng.char('1'..='9');
        puzzles.push(String::from_iter(cells));
    }
    assert_eq!(sudoku("solve", lines(&puzzles)), sudoku("solve --algorithm dlx", lines(&puzzles)));
}

const TRAPS: &str = include_str!("../data/traps.tsv");

#[test]
fn traps_and_sparse_grids_have_their_known_answers() {
    let table = [TRAPS, include_str!("../data/sparse.tsv")].concat();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    let puzzles = lines(&rows.iter().map(|row| row[0]).collect::<Vec<_>>());
    let answers: Vec<_> = rows.iter().map(|row| if row[2] == "-" { row[1] } else { row[2] }).collect();
    assert_eq!(sudoku("solve", &puzzles).out, lines(&answers));
    assert_eq!(
        sudoku("check --simd portable", &puzzles).out,
        lines(&rows.iter().map(|row| row[1]).collect::<Vec<_>>())
    );
}

#[test]
fn no_trap_makes_the_search_thrash() {
    let mut rng = Rng::with_seed(5);
    for trap in TRAPS.lines().flat_map(|row| [row[..81].to_owned(), disguised(&row[..81], &mut rng)]) {
        let input = trap.clone();
        let stats = without_hanging(move || sudoku("check --stats", input)).err;
        let guesses = stats.split("guesses: ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap();
        assert!(guesses.parse::<u64>().unwrap() < 100_000, "{trap}: {guesses} guesses");
    }
}
