//! The commands in the README do what it says.

use std::path::Path;
use std::{env, fs};

use crate::disguise::disguised;
use crate::*;

/// The text of each code block in a section.
fn blocks(section: &str) -> impl Iterator<Item = &'static str> {
    let section =
        include_str!("../../README.md").split("\n## ").find(|text| text.starts_with(section)).unwrap();
    section.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1)
}

/// What a script prints on both streams, with the binary on its path.
fn shell(script: &str, folder: impl AsRef<Path>) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sudoku")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1\n{script}")]).current_dir(folder).env_remove("CLICOLOR_FORCE");
    shell.env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()));
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn the_tour_shows_real_output() {
    let steps: Vec<_> = blocks("A tour").flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(steps.len() > 4);
    for (command, output) in steps.into_iter().map(|step| step.split_once('\n').unwrap()) {
        assert_eq!(shell(command, env!("CARGO_MANIFEST_DIR")), output, "{command}");
    }
}

#[test]
fn the_recipes_work() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let other = sample()[0];
    let disguised = disguised(CLASSIC, &mut fastrand::Rng::with_seed(1));
    write("list.csv", format!("id,puzzle\n1,{SIX}\n2,{CLASSIC}\n"));
    write("list.txt", lines(&[CLASSIC, other, &disguised]));
    let answer = |response: &str| format!(r#"{{"puzzle":"{CLASSIC}","response":"I get {response}""#);
    write("answers.jsonl", lines(&[answer(SOLVED) + "}", answer(CLASSIC) + "}"]));

    let told = shell(&blocks("Recipes").collect::<String>(), &folder);
    assert!(told.contains("correct puzzles: 50.00% (1 of 2)") && !told.contains("sudoku:"), "{told}");
    let graded = [
        answer(SOLVED) + r#","verdict":"correct","blanks":51,"right":51}"#,
        answer(CLASSIC) + r#","verdict":"missing","blanks":51,"right":0}"#,
    ];
    assert_eq!(read("graded.jsonl"), lines(&graded));
    assert_eq!([read("test.txt"), read("train.txt")], [lines(&[CLASSIC, &disguised]), lines(&[other])]);
    let augmented = read("augmented.csv");
    assert!(augmented.starts_with("source,puzzle,solution\n"));
    sudoku("verify", augmented).is(&["correct"; 100], &[], 0);
    assert_eq!(read("rated.csv"), format!("id,puzzle,solve,rate\n2,{CLASSIC},{SOLVED},1.2\n"));
    assert_eq!(read("distinct.txt"), lines(&[CLASSIC, other]));
    let book = read("book.html");
    assert_eq!(
        ["Easy", "Medium", "Hard"].map(|level| book.matches(&format!("</b> {level}<")).count()),
        [12; 3]
    );
}
