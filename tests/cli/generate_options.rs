//! `sudoku generate`, for setters and for practice: `--minimal`, `--deep` and `--practice`.

use std::fs;

use serde_json::Value;

use crate::generate::{assert_symmetric_and_minimal, generate};
use crate::*;

fn pattern_of(puzzle: &str) -> String {
    puzzle.replace(|symbol: char| symbol.is_ascii_digit(), "x")
}

#[test]
fn minimal_puzzles_have_the_clues_and_the_symmetry_asked_for() {
    for (options, facts) in [
        ("--clues 21", "21,none"),
        ("--clues 26", "26,none"),
        ("--clues 29", "29,none"),
        ("--clues 26 --symmetry rotate180", "26,rotate180"),
    ] {
        let puzzles = generate(&format!("--seed 1 -n 3 --minimal {options}"));
        assert_symmetric_and_minimal(&puzzles, "none");
        assert_eq!(
            sudoku("info --fields clues,symmetry", puzzles).out,
            lines(&["clues,symmetry", facts, facts, facts])
        );
    }
}

#[test]
fn minimal_puzzles_keep_their_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pattern.txt");
    let pattern = pattern_of(&generate("--seed 1 --clues 26 --symmetry rotate180"));
    fs::write(&file, &pattern).unwrap();
    let puzzles = generate(&format!("--seed 1 -n 4 --minimal --pattern {}", file.display()));
    assert_symmetric_and_minimal(&puzzles, "none");
    assert_eq!(pattern_of(&puzzles), pattern.repeat(4));
}

#[test]
#[cfg(unix)]
fn a_pattern_is_not_written_into() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, CLASSIC).unwrap();
    let appending = fs::File::options().append(true).open(&file).unwrap();
    let path = file.path().display();
    let run = command(&format!("generate --pattern {path}")).stdout(appending).output().unwrap();
    assert_eq!(
        String::from_utf8(run.stderr).unwrap(),
        format!("sudoku: {path}: the pattern's file is also the output\n")
    );
    assert_eq!((run.status.code(), fs::read_to_string(&file).unwrap().as_str()), (Some(2), CLASSIC));
}

#[test]
fn ratings_beyond_the_usual_techniques_name_the_flag() {
    let refusal = "sudoku: impossible order: ratings from 9.5 on need --deep";
    sudoku("generate --difficulty 9.5+", "").is(&[], &[refusal], 2);
    let run = sudoku("generate --seed 1 --difficulty 9.3+ --attempts 10", "");
    assert!(run.err.ends_with("; --deep goes further\n") && run.exit == 1, "{run:?}");
}

#[test]
fn a_climb_reaches_a_deep_rating_and_always_the_same_puzzle() {
    let puzzle = generate("--seed 1 --deep --difficulty 9.1+");
    assert_eq!(
        puzzle,
        lines(&[".3...28....5.3.7..8........154.9...........5.6....4.....7.48.13..3....972........"])
    );
    sudoku("rate --deep --only 9.1+", &puzzle).is(&[puzzle.trim()], &[], 0);
    assert_symmetric_and_minimal(&puzzle, "none");
}

fn techniques(command: &str, position: &str) -> Vec<String> {
    let json: Value =
        serde_json::from_str(&sudoku(&format!("{command} --format json"), position).out).unwrap();
    json["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["technique"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_practice_puzzle_for_sets_has_no_harder_step() {
    let steps = techniques("explain", &generate("--seed 1 --attempts 5000 --practice als-xz"));
    let is_harder = |step: &String| {
        step.ends_with("-chains") || ["als-xy-wing", "als-chain", "nishio"].contains(&&**step)
    };
    assert!(steps.iter().any(|step| step == "als-xz") && !steps.iter().any(is_harder), "{steps:?}");
}

#[test]
fn a_technique_may_go_by_its_other_name() {
    for (option, other, name) in [("practice", "kite", "two-string-kite"), ("technique", "y-wing", "xy-wing")]
    {
        let [one, other] = [name, other].map(|name| generate(&format!("--seed 1 --{option} {name}")));
        assert_eq!(one, other);
    }
    sudoku("hint --technique BUG", CLASSIC).is(&["no bivalue-universal-grave step is open"], &[], 0);
}

#[test]
fn a_practice_puzzle_needs_its_technique_and_otherwise_only_basic_ones() {
    let is_basic = |name: &str| {
        ["full-house", "pointing", "claiming"].contains(&name)
            || ["-single", "-pair", "-triple", "-quad"].iter().any(|ending| name.ends_with(ending))
    };
    for name in ["naked-single", "hidden-pair", "skyscraper", "w-wing", "xy-chain"] {
        let order = format!("--seed 1 --practice {name}");
        let steps = techniques("explain", &generate(&order));
        assert!(steps.iter().any(|step| step == name), "{name}: {steps:?}");
        assert!(steps.iter().all(|step| step == name || is_basic(step)), "{name}: {steps:?}");
        for format in ["", "--format line", "--format json"] {
            let position = generate(&format!("{order} --at-step {format}"));
            assert_eq!(techniques("hint", &position)[0], name, "{position}");
            assert_eq!(sudoku("solve", position).out, sudoku("solve", generate(&order)).out);
        }
    }
}
