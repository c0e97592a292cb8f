//! `rate`.

use crate::*;

/// Beyond every technique: Arto Inkala's "AI Escargot".
pub const BEYOND: &str = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// Each puzzle of the fixture, with the Explainer's rating.
pub fn rated() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../data/rated.tsv").lines().map(|line| (&line[..81], &line[82..85]))
}

pub fn rated_as(rating: &str) -> &'static str {
    rated().find(|&(_, other)| other == rating).unwrap().0
}

#[test]
fn ratings_are_those_of_the_explainer() {
    let (puzzles, ratings): (Vec<&str>, Vec<&str>) = rated().unzip();
    let run = sudoku("rate", lines(&puzzles));
    assert_eq!(run.out.lines().map(|line| &line[..3]).collect::<Vec<_>>(), ratings);
    assert_eq!((run.err.as_str(), run.exit), ("", 0));
}

#[test]
fn a_rating_comes_with_its_level_and_a_floor_with_a_plus() {
    let puzzles = [SOLVED, CLASSIC, rated_as("2.3"), rated_as("2.6"), rated_as("5.6"), BEYOND];
    let ratings = ["0.0 easy", "1.2 easy", "2.3 medium", "2.6 hard", "5.6 diabolical", "9.0+ diabolical"];
    sudoku("rate", lines(&puzzles)).is(&ratings, &[&floor_note(6)], 0);
}

#[test]
fn an_improper_puzzle_gets_its_status_word() {
    let run = sudoku("rate", lines(&[SIX, UNSOLVABLE, CONFLICT, CLASSIC]));
    assert_eq!((run.out, run.exit), (lines(&["multiple", "unsolvable", "conflict", "1.2 easy"]), 1));
    assert_eq!(run.err.lines().count(), 3);
    let run = sudoku("rate", lines(&[SHORT, CLASSIC]));
    assert_eq!((run.out, run.exit), (lines(&["malformed", "1.2 easy"]), 2));
}

#[test]
fn only_prints_the_puzzles_that_are_sure_to_match() {
    let [medium, hard, harder] = ["2.0", "3.0", "4.5"].map(rated_as);
    let list = lines(&[CLASSIC, medium, SIX, hard, harder, BEYOND]);
    sudoku("rate --only hard", &list).is(&[hard, harder], &[], 0);
    sudoku("rate --only easy,medium", &list).is(&[CLASSIC, medium], &[], 0);
    sudoku("rate --only 3.0-4.4", &list).is(&[hard], &[], 0);
    sudoku("rate --only 8.0+", &list).is(&[BEYOND], &[], 0);
    let undecided =
        "sudoku: warning: --only left out 1 puzzle that a floor could not decide; --deep goes further";
    sudoku("rate --only 8.0-9.5", &list).is(&[], &[undecided], 1);
    sudoku("rate --only 10.0-11.9", &list).is(&[], &[undecided], 1);
    let run = sudoku("rate --only tough", &list);
    assert!(run.err.contains("'tough' is not a level") && run.exit == 2);
}

#[test]
fn only_prints_its_matches_in_a_format_that_is_asked_for() {
    let list = lines(&[CLASSIC, SIX, rated_as("4.5"), BEYOND]);
    for format in ["forum", "json"] {
        let only = |difficulty| sudoku(&format!("rate --only {difficulty} --format {format}"), &list);
        assert_eq!(only("hard"), sudoku(&format!("rate --format {format}"), rated_as("4.5")));
        assert_eq!(only("4.0+").out, sudoku(&format!("rate --format {format}"), &list[2 * 82..]).out);
        only("medium").is(&[], &[], 1);
    }
}

#[test]
fn json_names_the_hardest_technique_and_counts_the_steps() {
    let run = sudoku("rate --format json", lines(&[CLASSIC, SIX, BEYOND]));
    let objects: Vec<&str> = run.out.lines().map(|line| &line[94..]).collect();
    assert_eq!(
        objects[..2],
        [
            r#""status":"unique","rating":1.2,"level":"easy","technique":"hidden-single","steps":{"full-house":21,"hidden-single":30}}"#,
            r#""status":"multiple","rating":null,"level":null,"technique":null,"steps":{}}"#,
        ]
    );
    assert!(objects[2].contains(r#""rating":9.0,"at_least":true,"level":"diabolical","technique":"reveal""#));
}

#[test]
fn stats_show_the_histogram() {
    let run = sudoku("rate --stats --only easy", lines(&[CLASSIC, CLASSIC, rated_as("2.6"), BEYOND, SIX]));
    let (half, full) = ("#".repeat(20), "#".repeat(40));
    let histogram = format!(
        "easy: 2\n  1.2  2 {full}\nmedium: 0\nhard: 1\n  2.6  1 {half}\ndiabolical: 1\n  9.0+ 1 {half}\n"
    );
    assert!(
        run.err.starts_with("puzzles: 5 (4 unique, 1 multiple, ") && run.err.contains(&histogram),
        "{}",
        run.err
    );
}

#[test]
fn output_is_the_same_on_any_threads_and_instruction_set() {
    let list = lines(
        &rated().map(|(puzzle, _)| puzzle).take(60).chain([SIX, UNSOLVABLE, CONFLICT]).collect::<Vec<_>>(),
    );
    for command in ["rate", "hint", "explain"] {
        let run = |options| sudoku(&format!("{command} --format json {options}"), &list);
        assert_eq!(run("-j 1 --simd portable"), run("-j 4"));
    }
}

#[test]
fn append_adds_the_rating_as_one_field() {
    let list = lines(&["id,puzzle", &format!("7,{CLASSIC}"), &format!("8,{BEYOND}"), &format!("9,{SIX}")]);
    let rows = [
        "id,puzzle,rate",
        &format!("7,{CLASSIC},1.2"),
        &format!("8,{BEYOND},9.0+"),
        &format!("9,{SIX},multiple"),
    ];
    assert_eq!(sudoku("rate --append", &list).out, lines(&rows));
    sudoku("rate --append --only easy --header", &list).is(&rows[..2], &[], 0);
}

/// The lines are what `serate` prints for the format `%g ED=%r/%p/%d`.
#[test]
fn the_forum_format_has_the_rating_the_pearl_and_the_diamond() {
    let expected = [
        "6..4.5..113.....9...43.26......4.236..8.21..........8.......8...4.65....85....... ED=1.7/1.2/1.2",
        "..94..82.........4.....861............35..14..579.1...9.4..65.....1....7.8..2.... ED=7.2/3.4/2.6",
        "....7.8.9.27....5....6.1.....4..2.3..5.3..1...6.9....4...7..3.8.12...........5... ED=7.1/6.6/2.6",
        ".9.8.....7.....5.62.1.64......15.7.......7...8...3.....2.9..4..93....1.7..4...6.9 ED=7.3/7.3/2.6",
    ];
    let input = lines(&expected.map(|line| &line[..81]));
    sudoku("rate --format forum", &input).is(&expected, &[], 0);
    let facts = lines(&expected.map(|line| line[85..].replace('/', ",")));
    assert_eq!(
        sudoku("info --fields rating,pearl,diamond", input).out,
        format!("rating,pearl,diamond\n{facts}")
    );
    assert_eq!(sudoku("rate --format forum", SIX).out, format!("{SIX} multiple\n"));
}
