//! `dedupe`, `split` and `shuffle --keep-fields`, which print a user's own records.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::json;

use crate::disguise::disguised;
use crate::*;

fn numbers(grid: &str, blank: &str) -> String {
    let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(", ").replace('.', blank);
    format!("[[{}]]", Vec::from_iter(nine_rows(grid).lines().map(row)).join("], ["))
}

/// A header, and a record given its number and its puzzle.
type Layout = (&'static str, fn(usize, &str) -> String);

const LAYOUTS: [Layout; 6] = [
    ("", |_, puzzle| format!("{puzzle}\n")),
    ("\u{feff}source,question,note\r\n", |id, puzzle| format!("{id},{puzzle},\"a,\r\nb\"\r\n")),
    ("puzzle\n", |_, puzzle| format!("{}\n", puzzle.replace('.', "0"))),
    ("", |id, puzzle| format!("{{\"id\": {id}, \"loss\": NaN, \"board\": {}}}\n", numbers(puzzle, "null"))),
    ("", |id, puzzle| format!("Grid {id}\n{}\n", nine_rows(puzzle))),
    ("", |id, puzzle| {
        format!("{}\n", json!({ "id": id, "question": format!("Solve it.\n{}", nine_rows(puzzle)) }))
    }),
];

fn write<'a>((header, record): Layout, puzzles: impl IntoIterator<Item = (usize, &'a String)>) -> String {
    header.to_owned() + &String::from_iter(puzzles.into_iter().map(|(id, puzzle)| record(id, puzzle)))
}

/// The sample's puzzles, and then a disguise of each.
fn with_copies(count: usize) -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    let copies: Vec<String> = sample()[..count].iter().map(|puzzle| disguised(puzzle, &mut rng)).collect();
    sample()[..count].iter().map(|&puzzle| puzzle.to_owned()).chain(copies).collect()
}

#[test]
fn dedupe_keeps_the_first_of_each_puzzle_as_it_was_written() {
    let puzzles = with_copies(1000);
    for layout in LAYOUTS {
        let input = write(layout, puzzles.iter().enumerate());
        let run = sudoku("dedupe --stats", &input);
        assert!(run.out == write(layout, puzzles.iter().enumerate().take(1000)), "{}", &run.out[..300]);
        assert!(run.err.starts_with("puzzles: 2000 (1000 kept, 1000 dropped as duplicates, 0 malformed)"));
        assert!(sudoku("dedupe --exact", input.repeat(2)).out == input);
    }
}

#[test]
fn dedupe_keeps_and_reports_a_malformed_record() {
    let run = sudoku("dedupe", lines(&[SHORT, CLASSIC, SHORT, CLASSIC]));
    assert_eq!((run.out, run.err.lines().count(), run.exit), (lines(&[SHORT, CLASSIC, SHORT]), 2, 2));
}

#[test]
fn dedupe_drops_what_another_file_has() {
    let copy = disguised(CLASSIC, &mut Rng::with_seed(1));
    let document = json!({ "puzzles": [{ "puzzle": copy }, { "puzzle": SIX }, { "puzzle": SIX }] });
    let run = sudoku("dedupe --stats --against puzzles/grid.txt", format!("{document:#}"));
    assert_eq!(run.out, format!("{{\"puzzle\": \"{SIX}\"}}\n"));
    assert!(run.err.contains("(1 kept, 1 dropped as duplicates, 1 dropped by --against, 0 malformed)"));
    for against in ["puzzles/malformed.txt", "no-such-file", "-"] {
        let run = sudoku(&format!("dedupe --against {against}"), SIX);
        assert_eq!((&*run.out, run.exit), ("", 2), "{against}");
    }
}

#[test]
fn disguised_pencil_marks_are_the_same_puzzle() {
    let marks = sudoku("show", sudoku("show --format marks", lines(&sample()[..5])).out).out;
    let copies = sudoku("shuffle -n 20", &marks).out;
    assert_eq!(sudoku("dedupe", marks.clone() + &copies).out, marks);
    assert_eq!(sudoku("dedupe --exact", copies.repeat(2)).out, copies);
    // One candidate more makes another puzzle.
    let place = marks.find('.').unwrap();
    let other = format!("{}{}{}", &marks[..place], place % 9 + 1, &marks[place + 1..730]);
    assert_eq!(sudoku("dedupe", marks.clone() + &other).out, marks + &other);
}

fn split(folder: &Path, options: &str, input: &str) -> Run {
    sudoku(&format!("split --out {0}/a:3 --out {0}/b:1 {options}", folder.display()), input)
}

fn split_files(options: &str, input: &str) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    split(folder.path(), options, input).is(&[], &[], 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    ["a", "b"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap())
}

#[test]
fn split_deals_whole_records_with_all_disguises_together() {
    let puzzles = with_copies(400);
    let [_, second] = split_files("", &lines(&puzzles[..400]));
    // The deal may never change.
    assert_eq!(second.lines().count(), 89);
    let is_second = |id: usize| second.contains(&puzzles[id % 400]);
    for layout in LAYOUTS {
        let part = |side| write(layout, puzzles.iter().enumerate().filter(|&(id, _)| is_second(id) == side));
        assert!(split_files("", &write(layout, puzzles.iter().enumerate())) == [false, true].map(part));
    }
    assert_ne!(split_files("--seed 1", &lines(&puzzles[..400]))[1], second);
}

#[test]
fn split_overwrites_nothing_and_leaves_nothing_if_a_file_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(split(folder.path(), "- no-such-file", CLASSIC).exit, 2);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    fs::write(folder.path().join("b"), "mine").unwrap();
    let run = split(folder.path(), "", CLASSIC);
    assert!(run.exit == 2 && run.err.ends_with("b exists already, and is not overwritten\n"), "{run:?}");
    assert_eq!(fs::read_to_string(folder.path().join("b")).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_interrupted_split_leaves_only_partial_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = command("split --out a:1 --out b:1").current_dir(&folder).spawn().unwrap();
    // More than a pipe holds, so the run is under way.
    child.stdin.as_ref().unwrap().write_all(lines(&sample()).repeat(4).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let names = Vec::from_iter(fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()));
    assert!(names.len() == 2 && names.iter().all(|name| name.extension().unwrap() == "partial"), "{names:?}");
}

#[test]
fn by_solution_puzzles_with_the_same_solved_grid_are_copies() {
    let mut rng = Rng::with_seed(1);
    let puzzles = lines(&sample()[..100]);
    let others = sudoku("minimize", sudoku("solve", &puzzles).out).out;
    let others = Vec::from_iter(others.lines().map(|puzzle| disguised(puzzle, &mut rng)));
    let both = puzzles.clone() + &lines(&others);
    assert_eq!(sudoku("dedupe", &both).out, both);
    assert_eq!(sudoku("dedupe --by solution", &both).out, puzzles);
    let improper = [SIX, UNSOLVABLE, CONFLICT];
    sudoku("dedupe --by solution", lines(&improper).repeat(2)).is(&improper, &[], 0);
    sudoku("dedupe --by solution --against puzzles/classic.txt", lines(&[SOLVED, SIX])).is(&[SIX], &[], 0);

    let [_, second] = split_files("--by solution", &both);
    assert!((20..80).contains(&second.lines().count()));
    for (puzzle, other) in puzzles.lines().zip(&others) {
        assert_eq!(second.contains(puzzle), second.contains(other));
    }
}

#[test]
fn split_keeps_its_partial_files_if_a_name_is_taken_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = command("split --out a:1 --out b:1").current_dir(&folder).spawn().unwrap();
    // More than a pipe holds, so the run is under way.
    let input = lines(&sample()).repeat(4);
    child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
    fs::write(folder.path().join("a"), "mine").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "mine");
    let sizes = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len() as usize);
    assert_eq!(sizes.sum::<usize>(), input.len() + "mine".len());
}

#[test]
#[cfg(unix)]
fn split_stops_at_a_write_error() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(r#"trap '' XFSZ; ulimit -f 8; yes {CLASSIC} | "$0" split --out a:1"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_sudoku")]).current_dir(&folder);
    let output = without_hanging(move || shell.output().unwrap());
    assert!(output.status.code() == Some(2) && output.stderr.starts_with(b"sudoku: cannot write a."));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn shuffle_moves_each_grid_in_its_own_spelling_and_keeps_all_else() {
    // Its first and last rows are empty.
    let puzzle = format!("{0}{1}{0}", &EMPTY[..9], &CLASSIC[9..72]);
    let wrong = SOLVED.replacen("534", "531", 1);
    let layouts: [fn([&str; 3]) -> String; 5] = [
        |[puzzle, solution, _]| format!("7 {puzzle} {solution} 2.5\n"),
        |[puzzle, solution, attempt]| {
            let (puzzle, attempt) = (puzzle.replace('.', "0"), nine_rows(attempt));
            format!(
                "source,question,answer,output\r\n{SIX},{puzzle},\"{solution}\",\"Row 1. So:\n{attempt}\"\r\n"
            )
        },
        |[puzzle, solution, attempt]| {
            let (puzzle, reply) = (numbers(puzzle, "-1"), json!(format!("I get:\n{}", nine_rows(attempt))));
            format!(
                "{{\"x\": NaN, \"puzzle\": {puzzle}, \"solution\": \"{solution}\", \"response\": {reply}}}\n"
            )
        },
        |[puzzle, solution, _]| format!("Puzzle 1\n{}Solution 1\n{}", nine_rows(puzzle), nine_rows(solution)),
        |[puzzle, ..]| numbers(puzzle, "").replace("], [", "\n").replace(['[', ']', ' '], "") + "\n",
    ];
    let copy = |grid: &str| sudoku("shuffle --seed 1", grid).out.trim_end().to_owned();
    let grids = [&puzzle, SOLVED, &wrong];
    let copies = grids.map(copy);
    for layout in layouts {
        let run = sudoku("shuffle --seed 1 --keep-fields", layout(grids));
        assert_eq!((run.out, run.err), (layout(copies.each_ref().map(String::as_str)), String::new()));
    }
}

#[test]
fn shuffle_moves_the_copies_in_prompts_and_references_too() {
    let record = |[puzzle, solution]: [&str; 2]| {
        let prompt = format!("Solve this.\n{}", nine_rows(puzzle));
        let chat =
            json!([{ "role": "user", "content": prompt }, { "role": "assistant", "content": solution }]);
        json!({ "question": puzzle, "answer": solution, "prompt": prompt, "target": solution, "chat": chat })
    };
    let copies = [CLASSIC, SOLVED].map(|grid| sudoku("shuffle --seed 1", grid).out.trim_end().to_owned());
    let moved = record(copies.each_ref().map(String::as_str)).to_string();
    sudoku("shuffle --seed 1 --keep-fields", record([CLASSIC, SOLVED]).to_string()).is(&[&moved], &[], 0);
}

#[test]
fn shuffle_keeps_pencil_marks_and_refuses_a_spelling_that_it_cannot_keep() {
    let framed = include_str!("../../puzzles/marks.txt");
    for marks in [framed, &sudoku("show", framed).out] {
        let kept = sudoku("shuffle -n 3 --seed 1 --keep-fields", marks).out;
        assert_eq!(sudoku("show", kept).out, sudoku("shuffle -n 3 --seed 1", marks).out);
    }
    let placed = sudoku("shuffle --seed 1 --keep-fields", CLASSIC.replace('5', "+5")).out;
    assert_eq!(sudoku("show", placed).out, sudoku("shuffle --seed 1", CLASSIC).out);
    let struck = format!("{CLASSIC}:113 213\n");
    let run = sudoku("shuffle --keep-fields", &struck);
    assert!(run.out == struck && run.exit == 2 && run.err.contains("cannot be rewritten"), "{run:?}");
}
