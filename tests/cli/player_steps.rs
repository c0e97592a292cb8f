//! A player's steps in `hint` and `explain`, and what else they can be asked.

use serde_json::Value;

use crate::rate::rated;
use crate::teaching::{KITE, object};
use crate::*;

fn steps(arguments: &str, input: &str) -> Vec<Value> {
    object(arguments, input)["steps"].as_array().unwrap().clone()
}

fn objects(arguments: &str, input: &str) -> Vec<Value> {
    let out = sudoku(&format!("{arguments} --format json"), input).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A position of marks for each of some techniques.
pub fn position(technique: &str) -> &'static str {
    let mut rows = include_str!("../data/positions.tsv").lines();
    rows.find_map(|row| row.strip_suffix(technique)?.strip_suffix('\t')).unwrap()
}

fn hard_puzzles() -> String {
    lines(&Vec::from_iter(rated().filter(|&(_, rating)| rating >= "4").step_by(6).map(|(puzzle, _)| puzzle)))
}

#[test]
fn the_rating_is_the_same_whoever_takes_the_steps() {
    let puzzles = hard_puzzles();
    let [player, explainer] =
        ["explain", "explain --steps explainer"].map(|command| objects(command, &puzzles));
    assert_ne!(player, explainer);
    assert!(player.iter().map(|line| &line["rating"]).eq(explainer.iter().map(|line| &line["rating"])));
}

#[test]
fn every_detail_and_format_tells_the_same_first_step() {
    for puzzle in [KITE, position("empty-rectangle"), position("finned-swordfish"), position("als-xz")] {
        let first = &steps("hint", puzzle)[0];
        let nudged = &steps("hint --detail how", puzzle)[0];
        assert_eq!(nudged["technique"], first["technique"]);
        let (text, nudge) = (first["text"].as_str().unwrap(), nudged["text"].as_str().unwrap());
        assert!(nudge.starts_with(sudoku("hint --detail where", puzzle).out.trim()));
        assert!(sudoku("hint --format marks", puzzle).out.starts_with(&format!("# {text}\n")));
        for format in ["text", "grid", "svg"] {
            let hint = sudoku(&format!("hint --format {format}"), puzzle).out;
            assert!(hint.contains(text.split(':').next().unwrap()), "{hint}");
        }
    }
}

#[test]
fn marks_take_the_first_step_of_the_hint_all_the_way() {
    let mut positions = hard_puzzles();
    for _ in 0..30 {
        let hints = objects("hint", &positions);
        positions = sudoku("hint --format marks", &positions).out;
        let taken = positions
            .lines()
            .filter_map(|line| line.strip_prefix("# "))
            .filter(|line| !line.starts_with("solved"));
        assert!(taken.eq(hints.iter().filter_map(|hint| hint["steps"][0]["text"].as_str())));
    }
}

#[test]
fn all_open_steps_are_listed_and_twenty_of_a_technique_at_most() {
    let open = steps("hint --all", CLASSIC);
    let most = |steps: &[Value]| {
        steps.chunk_by(|one, next| one["technique"] == next["technique"]).map(<[_]>::len).max()
    };
    assert_eq!((most(&open), &open[0]["technique"]), (Some(20), &"hidden-single".into()));
    let listed = steps("hint --technique Pointing", CLASSIC);
    assert!(listed.len() > 1 && listed.iter().all(|step| step["technique"] == "pointing"));
    let text = sudoku("hint --all", CLASSIC).out;
    assert!(text.starts_with(&format!("{} steps are open:\n  1. r", open.len())));
    assert_eq!(text.lines().count(), 1 + open.len() + 1);
    assert_eq!(text.matches("an almost locked set (ALS) is").count(), 1);
    for (format, picture) in [("grid", "┘"), ("svg", "<svg y=")] {
        let pictures = sudoku(&format!("hint --technique pointing --format {format}"), CLASSIC).out;
        assert_eq!(pictures.matches(picture).count(), listed.len());
    }
    assert!(!sudoku("hint --all --detail how", CLASSIC).out.contains('='));
    sudoku("hint --technique full-house", CLASSIC).is(&["no full-house step is open"], &[], 0);
    sudoku("hint --all", SOLVED).is(&["solved: every cell is filled and right"], &[], 0);
    for wrong in ["--technique kyte", "--all --format marks", "--all --cell r1c1", "--cell r0c1"] {
        assert_eq!(sudoku(&format!("hint {wrong}"), CLASSIC).exit, 2, "{wrong}");
    }
}

#[test]
fn the_steps_for_a_cell_end_with_its_digit() {
    let needed = steps("hint --cell r1c3", CLASSIC);
    assert!(needed.last().unwrap()["text"].as_str().unwrap().starts_with("r1c3 = 4:"));
    assert!(needed.len() > 1 && needed.len() < steps("explain", CLASSIC).len());
    assert!(
        sudoku("hint --cell R1C3", CLASSIC).out.starts_with(&format!("r1c3 = 4, in {} steps:", needed.len()))
    );
    sudoku("hint --cell r1c1", CLASSIC).is(&["r1c1 already holds 5"], &[], 0);
}

#[test]
fn an_explanation_opens_with_what_matters_and_folds_singles() {
    let all = steps("explain", KITE);
    let text = sudoku("explain", KITE).out;
    let opening = Vec::from_iter(text.lines().skip(1).take(2));
    assert_eq!(opening[0], "  the steps that matter:");
    assert!(opening[1].starts_with("    step 1, two-string kite: remove 8"), "{text}");
    assert!(text.lines().count() < all.len() / 2);
    for placed in all.iter().filter_map(|step| step["placed"].get(0)) {
        let words = format!("r{}c{}={}", placed["row"], placed["column"], placed["digit"]);
        assert!(text.replace(" = ", "=").contains(&words), "{words}");
    }
    let page = sudoku("explain --format html", KITE).out;
    assert!(page.contains("<li>step 1, two-string kite") && page.matches("<svg").count() < all.len() / 2);
    let easy = sudoku("explain", CLASSIC).out;
    assert!(easy.contains(" for each\n 1-51. singles: r") && easy.lines().count() == 4);
}

#[test]
fn pictures_mark_the_start_number_the_links_and_outline_groups_sets_and_fins() {
    let count = |technique: &str, class: &str| {
        let pictures = sudoku(&format!("hint --technique {technique} --format svg"), position(technique)).out;
        pictures.split("<svg y=").nth(1).unwrap().matches(&format!("class=\"{class}\"")).count()
    };
    assert_eq!(
        ["start", "number", "group", "set"].map(|class| count("empty-rectangle", class).min(3)),
        [1, 3, 1, 0]
    );
    assert!(count("finned-swordfish", "fin") > 0 && count("finned-swordfish", "number") == 0);
    assert!(count("als-xz", "set") > 2 && count("als-xz", "letter") == count("als-xz", "set"));
}

#[test]
fn steps_are_appended_to_a_record() {
    let records = [format!(r#"{{"id":1,"puzzle":"{KITE}"}}"#), format!(r#"{{"id":2,"puzzle":"{SIX}"}}"#)];
    let run = sudoku("explain --append", lines(&records));
    let appended = Vec::from_iter(run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(run.out.starts_with(records[0].trim_end_matches('}')));
    assert_eq!(appended[0]["steps"], Value::from(steps("explain", KITE)));
    assert_eq!((appended[1].get("steps"), run.exit), (Some(&Value::Null), 1));

    let table = sudoku("explain --append", format!("id,puzzle\n1,{KITE}\n")).out;
    let field =
        table.strip_prefix(&format!("id,puzzle,steps\n1,{KITE},\"")).unwrap().strip_suffix("\"\n").unwrap();
    assert_eq!(serde_json::from_str::<Value>(&field.replace("\"\"", "\"")).unwrap(), appended[0]["steps"]);
}

#[test]
fn the_help_says_in_one_line_what_each_technique_is() {
    let help = sudoku("explain --help", "").out;
    for name in ["naked-single", "empty-rectangle", "als-xz", "sue-de-coq"] {
        let line = help.lines().find(|line| line.split_whitespace().nth(1) == Some(name)).unwrap();
        assert!(line.split_whitespace().count() > 4 && line.chars().count() <= 80, "{line}");
    }
}

#[test]
fn a_long_search_for_repairs_is_cut_short_and_says_so() {
    let hint =
        |options| without_hanging(move || sudoku(&format!("hint {options} tests/data/slow-marks.txt"), ""));
    let text = hint("");
    assert!(
        text.out.ends_with("\n  the search for repairs was cut short after 1000000 guesses\n")
            && text.exit == 1
    );
    assert!(hint("--format json --simd portable").out.contains(r#""cut_short":true"#));
    assert_eq!(object("hint", UNSOLVABLE).get("cut_short"), None);
}
