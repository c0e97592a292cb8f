//! The commands in the README do what it says.

use std::path::Path;
use std::{env, fs};

use crate::disguise::disguised;
use crate::*;

/// Each command of the README's `console` blocks, with what it is shown to print.
fn examples() -> Vec<(&'static str, &'static str)> {
    let blocks = include_str!("../../README.md").split("```console").skip(1);
    let steps = blocks.flat_map(|block| block.split("\n```").next().unwrap().split("\n$ ").skip(1));
    steps.map(|step| step.split_once('\n').unwrap_or((step, ""))).collect()
}

/// What a script prints on both streams, with the binary on its path.
fn shell(script: &str, folder: impl AsRef<Path>) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sudoku")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1\n{script}")]).current_dir(folder).env_remove("CLICOLOR_FORCE");
    shell.env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()));
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

/// The README's `all.csv`: a hundred puzzles, a disguised copy of each, and one with several solutions.
/// The last two rows have a wrong answer and none.
fn dataset() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let copies = sample()[..100].iter().map(|puzzle| disguised(puzzle, &mut rng)).collect::<Vec<_>>();
    let puzzles = lines(&sample()[..100]) + &lines(&copies) + SIX;
    let solutions = sudoku("solve", &puzzles).out;
    let rows = puzzles
        .lines()
        .zip(solutions.lines())
        .map(|(puzzle, solution)| format!("web,{puzzle},{solution},3\n"));
    let bad_rows = [(sample()[100], SOLVED), (sample()[101], "")];
    let bad_rows = bad_rows.map(|(puzzle, answer)| format!("web,{puzzle},{answer},3\n"));
    format!("source,question,answer,rating\n{}", String::from_iter(rows.chain(bad_rows)))
}

#[test]
fn the_examples_print_what_is_shown_and_make_the_files_that_are_promised() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    std::os::unix::fs::symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"),
        folder.path().join("puzzles"),
    )
    .unwrap();
    fs::write(folder.path().join("all.csv"), dataset()).unwrap();
    for (command, shown) in examples() {
        // A grid is shown as at a terminal, but for its colours.
        let at_terminal =
            r" --format grid --color always | sed 's/\x1b\[[0-9;]*m//g'".replace(r"\x1b", "\x1b");
        let script = format!("{command}{}", if shown.starts_with('┌') { &at_terminal } else { "" });
        assert_eq!(shell(&script, &folder).trim_end(), shown, "{command}");
    }

    assert_eq!(Vec::from_iter(read("distinct.csv").lines()), Vec::from_iter(dataset().lines().take(101)));
    let [train, test] = ["train.csv", "test.csv"].map(|name| read(name).lines().count() - 1);
    assert!(train + test == 100 && (1..25).contains(&test), "{train} and {test}");
    assert!(read("augmented.csv").starts_with("source,question,answer,rating\nweb,"));
    sudoku("verify --column answer", read("augmented.csv")).is(&vec!["correct"; 10 * train], &[], 0);
    assert_eq!(
        ["Easy", "Medium"].map(|level| read("book.html").matches(&format!("</b> {level}<")).count()),
        [12; 2]
    );
    assert_eq!(read("sheet.html").matches("<svg").count(), 4);
}
