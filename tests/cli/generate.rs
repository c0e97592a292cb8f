//! `sudoku generate`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use crate::*;

/// The output of a run that has to succeed in silence, with as many puzzles as were asked for.
pub fn generate(options: &str) -> String {
    let run = sudoku(&format!("generate {options}"), "");
    assert_eq!((run.err.as_str(), run.exit), ("", 0), "{options}");
    let count = options.split("-n ").nth(1).map_or("1", |rest| rest.split(' ').next().unwrap());
    if !options.contains("--format") && !options.contains("--at-step") {
        assert_eq!(run.out.lines().count().to_string(), count, "{options}");
    }
    run.out
}

fn givens(puzzle: &str) -> usize {
    puzzle.bytes().filter(u8::is_ascii_digit).count()
}

/// The cell that a symmetry moves a cell to.
fn partner(symmetry: &str, cell: usize) -> usize {
    let (row, column) = (cell / 9, cell % 9);
    match symmetry {
        "rotate180" => 80 - cell,
        "rotate90" => 9 * (8 - column) + row,
        "mirror" => 9 * row + 8 - column,
        "flip" => 9 * (8 - row) + column,
        "diagonal" => 9 * column + row,
        "antidiagonal" => 80 - (9 * column + row),
        _ => cell,
    }
}

pub const SYMMETRIES: [&str; 7] =
    ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "antidiagonal"];

/// Has dancing links confirm that each puzzle is unique, and is not without any symmetric set of givens.
pub fn assert_symmetric_and_minimal(puzzles: &str, symmetry: &str) {
    assert!(!puzzles.is_empty());
    let mut thinner = Vec::new();
    for puzzle in puzzles.lines().map(str::as_bytes) {
        for given in (0..81).filter(|&cell| puzzle[cell] != b'.') {
            assert_ne!(puzzle[partner(symmetry, given)], b'.', "{symmetry}");
            let (mut rest, mut cell) = (puzzle.to_vec(), given);
            while std::mem::replace(&mut rest[cell], b'.') != b'.' {
                cell = partner(symmetry, cell);
            }
            thinner.push(String::from_utf8(rest).unwrap());
        }
    }
    let referee = "solve --unique --algorithm dlx";
    assert_eq!(sudoku(referee, puzzles).exit, 0, "{symmetry}");
    assert_eq!(sudoku(referee, lines(&thinner)).out, "multiple\n".repeat(thinner.len()), "{symmetry}");
}

/// Users keep seeds in place of puzzles. A failure here is a broken promise, not a stale test.
#[test]
fn seeds_give_the_puzzles_that_they_always_gave() {
    let pinned = "\
        ....6..9.6.....8...38..2.1.3.5....71.....1..3..1...2.97..6.8.....2.75..4......... 0
        .7..1.....8...6.17..437...5.4...3......469...7....56.....5....3.9.....28..3....5. 18446744073709551615
        .3...28....1.3.7..842....3.154....683.9.8..5...8..4.....7948..3483.21.9.296...1.. 1 --min-clues 36
        ..5..2.16...8.57.2.....7.3.1......6..7.2.6.5..2......9.1.9.....4.36.1...29.7..1.. 1 --symmetry rotate180
        7....2.169.1..57...4...7.3.154.....................379.1.9...2...36..5.729.7....4 1 --symmetry rotate90
        .35...81.9...3...2.42...93.15.....68..9...4...2.....7..1..4..2...36.15..29.....84 1 --symmetry mirror
        .....2.1.9.1...7..84..6...5.54....6..7..8.4...28....7.51..4...34.3...5.......3.8. 1 --symmetry flip
        ..54.2.1..6..3...28........1....9..8.7.......6..5...79.......234....15...9.7.31.. 1 --symmetry diagonal
        7.2......8..3...9.463..7.......3....3...46...........9....6.....4.8...21.5....78. 1 --difficulty easy
        3...61...7..2.....8.2..35.1...43..1...1.95.2............7...24.....2...62..8..3.. 1 --difficulty diabolical
        ..7...9.1..6.48.3...2.......9..8.4.....61.3.5....54...........86....2..4.54.9.7.. 1 --technique x-wing
        .35..28..9...3...2842.6.9.5..437....37.2.6..1...5.43...1..486..4836.1..7..67...8. 1 --clues 36-40
        ..6...5..3..61....54....9....35.....87.2....1.....4....2..4.........9..6....3.... 1 --clues 20
        .3.....1..6.7.5.4...2...7..5.4...2.9...2.6.....8...3....7...9...1.....8....6.3... 1 --clues 22 --symmetry mirror
        73..4....9..835....42....3.1...7...83..4.6..16...1...9.1....62....321..7....5..84 1 --pattern puzzles/classic.txt";
    for (puzzle, options) in pinned.lines().map(|line| line.trim().split_at(81)) {
        assert_eq!(generate(&format!("--seed {options}")), lines(&[puzzle]), "{options}");
    }
    let last = ".5...7...8..31...56...8.9.....4...7.3.97..82......2..4.....3.....5.....7..3..928.";
    assert_eq!(generate("--seed 1 -n 3000").lines().nth(2999), Some(last));
}

#[test]
fn a_short_run_is_the_start_of_a_long_one_on_any_threads_and_instruction_set() {
    for order in ["", "--difficulty medium --symmetry flip --min-clues 30"] {
        let long = generate(&format!("--seed 2 -n 300 -j1 {order}"));
        assert_eq!(long.lines().count(), 300);
        for (count, machine) in [(0, ""), (10, "--simd avx2"), (130, "-j2 --simd portable"), (300, "-j4")] {
            assert_eq!(generate(&format!("--seed 2 -n {count} {machine} {order}")), long[..82 * count]);
        }
    }
}

#[test]
fn walks_give_the_same_puzzles_on_any_threads_and_instruction_set() {
    let long = generate("--seed 2 -n 12 -j1 --clues 21");
    for (count, machine) in [(3, "--simd portable"), (12, "-j4")] {
        assert_eq!(generate(&format!("--seed 2 -n {count} --clues 21 {machine}")), long[..82 * count]);
    }
}

#[test]
fn without_a_seed_runs_differ_and_stats_show_how_to_repeat_one() {
    let run = sudoku("generate -n 2 --stats", "");
    assert!(run.err.starts_with("puzzles: 2 (of 2 candidates)\n"), "{}", run.err);
    let seed = run.err.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap();
    assert_eq!(generate(&format!("-n 2 --seed {seed}")), run.out);
    assert_ne!(generate("-n 2"), run.out);
}

#[test]
fn puzzles_are_unique_minimal_and_symmetric_as_asked() {
    for symmetry in SYMMETRIES {
        assert_symmetric_and_minimal(&generate(&format!("--seed 3 -n 10 --symmetry {symmetry}")), symmetry);
    }
}

#[test]
fn removing_stops_at_min_clues_or_within_a_symmetric_set_of_it() {
    for (options, expected) in [("45", 45..=45), ("81", 81..=81), ("50 --symmetry rotate90", 50..=53)] {
        let puzzles = generate(&format!("--seed 4 -n 20 --min-clues {options}"));
        assert!(puzzles.lines().all(|puzzle| expected.contains(&givens(puzzle))), "{options}");
        assert_eq!(sudoku("solve --unique --algorithm dlx", puzzles).exit, 0);
    }
}

/// The numbers of givens that occur, once dancing links have found each puzzle unique.
fn counts_of_unique(puzzles: &str) -> Vec<usize> {
    assert_eq!(sudoku("solve --unique --algorithm dlx", puzzles).exit, 0);
    puzzles.lines().map(givens).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn puzzles_have_exactly_the_clues_and_the_symmetry_asked_for() {
    for symmetry in SYMMETRIES {
        let few = if symmetry == "rotate90" { [24, 25] } else { [22, 23] };
        for clues in few.into_iter().chain([32, 33, 80, 81]) {
            let puzzles = generate(&format!("--seed 1 -n 3 --clues {clues} --symmetry {symmetry}"));
            assert_eq!(counts_of_unique(&puzzles), [clues], "{symmetry}");
            for puzzle in puzzles.lines().map(shape) {
                assert!(
                    (0..81).all(|cell| puzzle.as_bytes()[cell] == puzzle.as_bytes()[partner(symmetry, cell)])
                );
            }
        }
    }
}

#[test]
fn a_range_of_clues_gives_each_count_in_it() {
    assert_eq!(counts_of_unique(&generate("--seed 1 -n 60 --clues 36-40")), [36, 37, 38, 39, 40]);
    assert_eq!(
        counts_of_unique(&generate("--seed 1 -n 60 --clues 34-42 --symmetry rotate90")),
        [36, 37, 40, 41]
    );
    assert_eq!(counts_of_unique(&generate("--seed 1 -n 3 --clues 1-20")), [20]);
}

#[test]
fn a_walk_goes_on_to_the_difficulty_and_carries_the_right_solution() {
    let order = "--seed 1 -n 4 --clues 21 --difficulty hard";
    let puzzles = generate(order);
    assert_eq!(counts_of_unique(&puzzles), [21]);
    assert_eq!(sudoku("rate --only hard", &puzzles).out, puzzles);
    assert_eq!(generate(&format!("{order} --format csv")), sudoku("solve --format csv", puzzles).out);
}

/// A pattern, with an `x` for each given.
fn shape(puzzle: &str) -> String {
    puzzle.replace(|cell: char| cell.is_ascii_digit(), "x")
}

const HEART: &str = "..........xx...xx.x..x.x..xx...x...xx.......x.x.....x...x...x.....x.x.......x....";

#[test]
fn givens_stand_just_where_the_pattern_has_a_digit_or_an_x() {
    let run = |pattern: String| sudoku("generate --seed 1 -n 5 --pattern -", pattern);
    for pattern in [shape(sample()[0]), shape(CLASSIC), shape(SOLVED)] {
        let puzzles = run(pattern.clone()).out;
        assert_eq!(shape(&puzzles), lines(&[&pattern; 5]));
        assert_eq!(counts_of_unique(&puzzles).len(), 1);
    }
    let expected = run(shape(CLASSIC));
    assert_eq!(generate("--seed 1 -n 5 --pattern puzzles/classic.txt"), expected.out);
    assert_eq!(run(format!("# An example\n{}", nine_rows(&shape(CLASSIC).to_uppercase()))), expected);
}

#[test]
fn no_puzzle_of_a_walk_is_a_near_copy_of_another() {
    let puzzles = sudoku("generate --seed 1 -n 12 --pattern -", sample()[0]).out;
    let puzzles: Vec<_> = puzzles.lines().collect();
    assert_eq!(puzzles.len(), 12);
    for (index, puzzle) in puzzles.iter().enumerate() {
        let shared =
            |other: &&str| puzzle.bytes().zip(other.bytes()).filter(|&(a, b)| a == b && a != b'.').count();
        assert!(puzzles[..index].iter().all(|other| shared(other) < 12));
    }
}

#[test]
fn a_pattern_that_is_unreadable_or_cannot_work_is_refused_with_the_reason() {
    let without =
        |is_blank: fn(usize) -> bool| (0..81).map(|cell| if is_blank(cell) { '.' } else { 'x' }).collect();
    let twins = |lines| {
        format!(
            "impossible order: the pattern leaves {lines} empty, so they could trade places in any solution"
        )
    };
    let cases: [(String, String); 7] = [
        (without(|cell| [3, 5].contains(&(cell / 9))), twins("row 4 and row 6")),
        (without(|cell| cell % 9 >= 7), twins("column 8 and column 9")),
        (
            without(|cell| cell % 5 != 1),
            "impossible order: a puzzle with one solution has 17 givens or more, not 16".into(),
        ),
        (HEART.into(), "impossible order: the pattern leaves row 1 empty, which --every-unit forbids".into()),
        (lines(&[CLASSIC, SIX]), "<stdin>: a pattern is one grid, not 2".into()),
        (String::new(), "<stdin>: a pattern is one grid, not 0".into()),
        (SHORT.into(), "<stdin>:1: malformed: 80 cells, expected 81".into()),
    ];
    for (pattern, cause) in cases {
        sudoku("generate --every-unit --pattern -", pattern).is(&[], &[&format!("sudoku: {cause}")], 2);
    }
    assert_eq!(sudoku("generate --pattern -", without(|cell| [2, 3].contains(&(cell / 9)))).exit, 0);
    assert!(sudoku("generate --pattern absent.txt", "").err.starts_with("sudoku: absent.txt: "));
}

#[test]
fn a_pattern_that_yields_nothing_ends_as_a_rare_order_does() {
    // A band and a column leave far too much open.
    let pattern: String = (0..81).map(|cell| if cell / 9 < 3 || cell % 9 < 1 { 'x' } else { '.' }).collect();
    let err = "sudoku: found 0 of 1, then gave up: no match in 200 candidates (200 on walks); --attempts allows more";
    sudoku("generate --seed 1 --attempts 5 --pattern -", pattern).is(&[], &[err], 1);
}

#[test]
fn every_unit_passes_over_just_the_puzzles_with_an_empty_row_column_or_box() {
    let fills_every_unit = |puzzle: &&str| {
        let cells = puzzle.match_indices(|cell| cell != '.').map(|(cell, _)| (cell / 9, cell % 9));
        let units = cells.flat_map(|(row, column)| [row, 9 + column, 18 + row / 3 * 3 + column / 3]);
        units.collect::<BTreeSet<_>>().len() == 27
    };
    let all = generate("--seed 1 -n 200");
    let picked: Vec<_> = all.lines().filter(fills_every_unit).collect();
    assert!(picked.len() < 190);
    assert_eq!(generate(&format!("--seed 1 -n {} --every-unit", picked.len())), lines(&picked));
    assert_eq!(
        generate("--seed 1 -n 10 --clues 21 --every-unit").lines().filter(fills_every_unit).count(),
        10
    );
}

#[test]
fn a_difficulty_picks_the_puzzles_that_rate_picks() {
    let candidates = generate("--seed 5 -n 400");
    for difficulty in ["easy", "medium", "hard", "diabolical", "3.0-4.4", "2.3,7.2+"] {
        let picked = sudoku(&format!("rate --only {difficulty}"), &candidates).out;
        let count = picked.lines().count();
        assert!(count > 0, "{difficulty}");
        assert_eq!(generate(&format!("--seed 5 -n {count} --difficulty {difficulty}")), picked);
    }
}

#[test]
fn a_technique_is_the_hardest_step_of_each_puzzle() {
    for technique in ["naked-single", "xy-wing", "unique-rectangle", "x-chain"] {
        let ratings =
            sudoku("rate --format json", generate(&format!("--seed 6 -n 3 --technique {technique}")));
        assert_eq!(
            ratings.out.matches(&format!(r#""technique":"{technique}""#)).count(),
            3,
            "{}",
            ratings.out
        );
    }
}

#[test]
fn formats_are_those_of_show_and_csv_and_json_carry_the_solution() {
    // Enough for several batches, through which separators and numbers have to run on.
    let order = "--seed 8 -n 150";
    let puzzles = generate(order);
    for format in ["line", "grid", "array", "html", "html --per-page 6", "csv", "json"] {
        let other = if ["csv", "json"].contains(&format) { "solve --algorithm dlx" } else { "show" };
        let expected = sudoku(&format!("{other} --format {format}"), &puzzles).out;
        assert_eq!(generate(&format!("{order} --format {format}")), expected, "{format}");
    }
}

#[test]
fn a_booklet_reads_back_to_make_its_solutions() {
    let (order, solve) = ("--seed 9 -n 7 --difficulty medium", "solve --format html --per-page 6");
    let solutions = sudoku(solve, generate(&format!("{order} --format html")));
    assert_eq!((solutions.out.matches("<figure").count(), solutions.exit), (7, 0));
    assert_eq!(solutions, sudoku(solve, generate(order)));
}

#[cfg(unix)]
#[test]
fn a_long_search_shows_its_progress_even_among_the_puzzles() {
    let (screen, device) = terminal::terminal();
    let mut command = command("generate -j1 --seed 1 --difficulty hard --min-clues 75 --attempts 50000000");
    let mut child = command.stdout(device.try_clone().unwrap()).stderr(device).spawn().unwrap();
    let seen = terminal::read_until(&screen, " candidates tried");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(seen.starts_with("\r0 puzzles, 0/s, 0% done, "), "{seen}");
}

#[test]
fn a_rare_order_ends_at_the_same_place_on_any_thread_count() {
    let order = "--seed 7 --difficulty hard";
    let out = generate(&format!("{order} -n 36"));
    let err = "sudoku: found 36 of 1000, then gave up: no match in 20 candidates \
               (12 medium (up to 2.3), 8 too hard); --attempts allows more\n";
    for threads in [1, 4] {
        let run = sudoku(&format!("generate {order} -n 1000 --attempts 20 -j{threads}"), "");
        assert_eq!(run, Run { out: out.clone(), err: err.to_owned(), exit: 1 });
    }
}

#[test]
fn an_impossible_order_is_refused_before_anything_is_printed() {
    let cases = [
        ("--technique x-wing --difficulty easy", "x-wing rates 3.2, which is not of that difficulty"),
        (
            "--technique x-chain --difficulty hard",
            "x-chain rates 6.6 to 7.1, which is not of that difficulty",
        ),
        ("--technique direct-claiming", "direct-claiming is never the hardest step of a puzzle"),
        ("--clues 10-16", "a puzzle with one solution has 17 givens or more, not 16"),
        (
            "--clues 26-27 --symmetry rotate90",
            "rotate90 symmetry allows 25 or 28 givens, but no number between",
        ),
        ("--clues 78-80 --difficulty hard", "a puzzle with 78 givens or more rates 1.0 at most"),
        ("--difficulty 1.3", "no technique that `sudoku rate` knows gives such a rating"),
        ("--difficulty hard --min-clues 78", "a puzzle with 78 givens or more rates 1.0 at most"),
        (
            "--technique full-house",
            "a puzzle that needs only full houses has 60 givens or more; try --min-clues 70",
        ),
    ];
    for (order, cause) in cases {
        sudoku(&format!("generate --format csv {order}"), "").is(
            &[],
            &[&format!("sudoku: impossible order: {cause}")],
            2,
        );
    }
    assert_eq!(givens(&generate("--seed 1 --technique full-house --min-clues 70")), 70);
}

#[test]
fn options_out_of_range_are_wrong_usage() {
    for options in [
        "--clues 82",
        "--clues 30-29",
        "--clues 30-",
        "--min-clues 82",
        "--attempts 0",
        "--seed x",
        "--difficulty tough",
        "--technique guess",
    ] {
        let run = sudoku(&format!("generate {options}"), "");
        assert_eq!((run.out.as_str(), run.exit), ("", 2), "{options}");
        assert!(run.err.starts_with("error: invalid value"), "{}", run.err);
    }
}

#[test]
fn an_endless_run_streams_and_ends_with_its_reader() {
    let mut child = command(&format!("generate --seed 1 -n {}", u64::MAX)).spawn().unwrap();
    let mut first = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
    assert_eq!(first, generate("--seed 1"));
    assert!(without_hanging(move || child.wait().unwrap()).success());
}
