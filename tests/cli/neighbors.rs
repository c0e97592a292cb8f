//! `sudoku neighbors`, against asking about every candidate.

use std::collections::BTreeSet;

use crate::*;

fn neighbors(options: &str, source: &str) -> Vec<String> {
    let run = sudoku(&format!("neighbors {options}"), source);
    assert_eq!((&*run.err, run.exit), ("", 0), "{options}");
    run.out.lines().map(str::to_owned).collect()
}

fn with(puzzle: &str, cell: usize, symbol: char) -> String {
    format!("{}{symbol}{}", &puzzle[..cell], &puzzle[cell + 1..])
}

fn one_given_fewer(puzzle: &str) -> Vec<String> {
    puzzle.match_indices(|symbol| symbol != '.').map(|(cell, _)| with(puzzle, cell, '.')).collect()
}

/// Each digit in each of the `cells` that is blank.
fn one_given_more(puzzle: &str, cells: &[usize]) -> Vec<String> {
    let blanks = cells.iter().filter(|&&cell| &puzzle[cell..=cell] == ".");
    blanks.flat_map(|&cell| ('1'..='9').map(move |digit| with(puzzle, cell, digit))).collect()
}

fn unique(puzzles: BTreeSet<String>) -> BTreeSet<String> {
    let statuses = sudoku("check", lines(&Vec::from_iter(&puzzles))).out;
    puzzles
        .into_iter()
        .zip(statuses.lines())
        .filter(|(_, status)| *status == "unique")
        .map(|(it, _)| it)
        .collect()
}

/// The unique puzzles among all that are reached, where givens may go into these `cells`.
fn by_asking_all(source: &str, remove: usize, add: usize, cells: &[usize]) -> BTreeSet<String> {
    let mut reached = BTreeSet::from([source.to_owned()]);
    for _ in 0..remove {
        reached = reached.iter().flat_map(|puzzle| one_given_fewer(puzzle)).collect();
    }
    for _ in 0..add {
        reached = reached.iter().flat_map(|puzzle| one_given_more(puzzle, cells)).collect();
    }
    reached.remove(source);
    unique(reached)
}

#[track_caller]
fn assert_each_once(mut found: Vec<String>, expected: BTreeSet<String>) {
    found.sort();
    assert_eq!(found, Vec::from_iter(expected));
}

#[test]
fn the_neighbours_are_those_that_asking_every_candidate_finds() {
    let cells = Vec::from_iter(0..81);
    let nearly_full = SOLVED.replace('1', ".").replacen('2', ".", 2);
    let cases = [
        (sample()[0], [(1, 1), (0, 1), (2, 1)]),
        (CLASSIC, [(1, 0), (2, 0), (1, 1)]),
        (SIX, [(0, 1), (0, 2), (1, 1)]),
        (UNSOLVABLE, [(1, 0), (2, 0), (1, 1)]),
        (CONFLICT, [(1, 0), (2, 0), (1, 1)]),
        (&nearly_full, [(0, 2), (1, 1), (2, 0)]),
    ];
    for (source, distances) in cases {
        for (remove, add) in distances {
            let expected = by_asking_all(source, remove, add, &cells);
            assert!(!expected.is_empty() || remove > add, "{source} {remove} {add}");
            assert_each_once(neighbors(&format!("--remove {remove} --add {add}"), source), expected);
        }
    }
    assert!(neighbors("--remove 0 --add 0", CLASSIC).is_empty());
}

#[test]
fn two_added_givens_give_all_that_two_steps_of_one_do() {
    let source = sample()[1];
    let singly_added: Vec<_> =
        one_given_fewer(source).iter().flat_map(|it| one_given_more(it, &Vec::from_iter(0..81))).collect();
    let expected = neighbors("--remove 0 --add 1", &lines(&singly_added)).into_iter().collect();
    assert_each_once(neighbors("--remove 1 --add 2", source), expected);
}

#[test]
fn same_cells_keeps_the_pattern() {
    let source = sample()[2];
    let cells: Vec<_> = source.match_indices(|symbol| symbol != '.').map(|(cell, _)| cell).collect();
    for (options, changes) in [("", 1), ("--remove 2", 2), ("--add 2", 2)] {
        let expected = by_asking_all(source, changes, changes, &cells);
        assert!(!expected.is_empty());
        assert_each_once(neighbors(&format!("--same-cells {options}"), source), expected);
    }
    let refusal = "sudoku: --same-cells needs the same number for --remove and --add";
    sudoku("neighbors --same-cells --remove 2 --add 1", source).is(&[], &[refusal], 2);
}

#[test]
fn minimal_keeps_those_from_which_no_given_can_go() {
    let all = neighbors("", sample()[0]);
    let thinner = unique(all.iter().flat_map(|puzzle| one_given_fewer(puzzle)).collect());
    let is_minimal = |puzzle: &&String| !one_given_fewer(puzzle).iter().any(|it| thinner.contains(it));
    let expected: Vec<_> = all.iter().filter(is_minimal).cloned().collect();
    assert!((1..all.len()).contains(&expected.len()));
    assert_eq!(neighbors("--minimal", sample()[0]), expected);
}

#[test]
fn the_order_depends_on_neither_threads_nor_instructions_nor_other_sources() {
    let sources = &sample()[..14];
    let one_by_one: Vec<_> = sources.iter().flat_map(|source| neighbors("-j1", source)).collect();
    for machine in ["-j1", "-j4", "--simd portable"] {
        assert_eq!(neighbors(machine, &lines(sources)), one_by_one, "{machine}");
    }
}

#[test]
fn csv_and_json_number_the_source_and_a_bad_record_costs_only_itself() {
    let first = &neighbors("", sample()[0])[0];
    let input = lines(&[SHORT, sample()[0]]);
    let csv = sudoku("neighbors --format csv", &input);
    assert!(csv.out.starts_with(&format!("source,puzzle\n2,{first}\n")), "{}", csv.out);
    assert_eq!((&*csv.err, csv.exit), ("sudoku: <stdin>:1: malformed: 80 cells, expected 81\n", 2));
    let json = sudoku("neighbors --format json", &input).out;
    assert!(json.starts_with(&format!("{{\"source\":2,\"puzzle\":\"{first}\"}}\n")), "{json}");
    assert_eq!(sudoku("show", json).out, sudoku("show", csv.out).out);
}

#[test]
fn pencil_marks_are_refused() {
    let run = sudoku("neighbors puzzles/marks.txt", "");
    assert!(run.err.ends_with("`neighbors` takes only givens, and these are pencil marks\n"), "{}", run.err);
    assert_eq!((&*run.out, run.exit), ("", 2));
}
