//! `sudoku info`.

use serde_json::Value;

use crate::*;

const HEADER: &str = "puzzle,status,solution,clues,minimal,symmetry,rating,level,technique,canonical";
/// No technique of the usual ladder makes a start on it.
const HARDEST: &str = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

fn one_line(arguments: &str, puzzle: &str) -> String {
    sudoku(arguments, puzzle).out.trim_end().to_owned()
}

#[test]
fn a_pipe_gets_every_fact_as_csv() {
    let row = format!(
        "{CLASSIC},unique,{SOLVED},30,false,rotate180,1.2,easy,hidden-single,{}",
        one_line("canonical", CLASSIC)
    );
    sudoku("info", CLASSIC).is(&[HEADER, &row], &[], 0);
}

#[test]
fn json_has_the_chosen_fields_in_order_once_each_and_typed() {
    let object = r#"{"rating":1.2,"minimal":false,"clues":30,"level":"easy"}"#;
    sudoku("info --format json --fields rating,minimal,clues --fields rating,level", CLASSIC).is(
        &[object],
        &[],
        0,
    );
}

#[test]
fn only_a_unique_puzzle_has_a_depth_and_a_backdoor() {
    let rows = ["depth,backdoor", "0,0", "2,3", ",", ","];
    sudoku("info --fields depth,backdoor", lines(&[CLASSIC, HARDEST, SIX, UNSOLVABLE])).is(&rows, &[], 0);
}

#[test]
fn a_floor_is_marked() {
    let object = r#"{"rating":9.0,"at_least":true,"level":"diabolical"}"#;
    sudoku("info --format json --fields rating,level", HARDEST).is(&[object], &[&floor_note(1)], 0);
    sudoku("info --fields rating", HARDEST).is(&["rating", "9.0+"], &[&floor_note(1)], 0);
}

#[test]
fn a_fact_that_does_not_apply_is_empty_and_no_failure() {
    let fields = "status,solution,clues,minimal,rating,level,technique";
    let solved = format!("unique,{SOLVED},81,false,0.0,easy,");
    let rows = [fields, "multiple,,31,,,,", "unsolvable,,31,,,,", "conflict,,31,,,,", &solved];
    sudoku(&format!("info --fields {fields}"), lines(&[SIX, UNSOLVABLE, CONFLICT, SOLVED])).is(&rows, &[], 0);
    let object = r#"{"solution":null,"minimal":null,"rating":null}"#;
    sudoku("info --format json --fields solution,minimal,rating", SIX).is(&[object], &[], 0);
}

#[test]
fn a_malformed_record_keeps_its_row() {
    let (input, cause) = (lines(&[SHORT, CLASSIC]), "sudoku: <stdin>:1: malformed: 80 cells, expected 81");
    sudoku("info --fields status,clues", &input).is(
        &["status,clues", "malformed,", "unique,30"],
        &[cause],
        2,
    );
    sudoku("info --fields clues", &input).is(&["clues", "\"\"", "30"], &[cause], 2);
}

#[test]
fn a_list_has_a_line_for_each_fact_and_a_gap_between_puzzles() {
    let list = ["clues:  30", "rating: 1.2", "", "clues:  31", "rating: -"];
    sudoku("info --format list --fields clues,rating", lines(&[CLASSIC, SIX])).is(&list, &[], 0);
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_the_list() {
    let (screen, device) = terminal::terminal();
    let mut child = command("info --fields clues,level puzzles/classic.txt").stdout(device).spawn().unwrap();
    assert_eq!(terminal::read_until(&screen, "easy"), "clues: 30\r\nlevel: easy");
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_fact_is_the_same_alone_and_is_that_of_the_single_command() {
    let proper = lines(&sample()[..40]) + &lines(&[CLASSIC]);
    let input = lines(&[SIX, UNSOLVABLE]) + &proper;
    let objects = |arguments: &str, input: &str| -> Vec<Value> {
        sudoku(arguments, input).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let column =
        |objects: &[Value], key: &str| Vec::from_iter(objects.iter().map(|object| object[key].clone()));
    let all = objects("info --format json", &input);
    assert_eq!(all.len(), 43);
    for key in HEADER.split(',') {
        let alone = objects(&format!("info --format json --fields {key}"), &input);
        assert_eq!(column(&alone, key), column(&all, key), "{key}");
    }
    let singles =
        [("solve --unique", &["puzzle", "status", "solution"]), ("rate", &["rating", "level", "technique"])];
    for (single, keys) in singles {
        let single = objects(&format!("{single} --format json"), &input);
        keys.iter().for_each(|key| assert_eq!(column(&all, key), column(&single, key), "{key}"));
    }
    assert_eq!(column(&all, "canonical"), Vec::from_iter(sudoku("canonical", &input).out.lines()));
    let minimized = sudoku("minimize", &proper).out;
    let is_unchanged = minimized.lines().zip(proper.lines()).map(|(after, before)| after == before);
    assert_eq!(column(&all[2..], "minimal"), Vec::from_iter(is_unchanged));
}

#[test]
fn the_symmetry_is_the_one_that_generate_was_given() {
    for symmetry in ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"] {
        let puzzles = sudoku(&format!("generate -n 2 --seed 1 --symmetry {symmetry}"), "").out;
        sudoku("info --fields symmetry", puzzles).is(&["symmetry", symmetry, symmetry], &[], 0);
    }
}

#[test]
fn only_what_is_asked_for_is_searched() {
    let guesses = |fields: &str| {
        let stats = sudoku(&format!("info --stats --fields {fields}"), HARDEST).err;
        stats.lines().find(|line| line.starts_with("guesses")).unwrap().to_owned()
    };
    assert_eq!(guesses("puzzle,clues,symmetry,canonical"), "guesses: 0 (0.00 a puzzle)");
    assert_ne!(guesses("status"), guesses("clues"));
    assert_eq!(guesses("status,solution,level"), guesses("status"));
}

#[test]
fn each_floor_of_the_opening_has_a_key_of_its_own() {
    let object = r#"{"pearl":9.0,"pearl_at_least":true,"diamond":9.0,"diamond_at_least":true}"#;
    sudoku("info --format json --fields pearl,diamond", HARDEST).is(&[object], &[&floor_note(1)], 0);
}
