//! `--format svg` and `--out-dir`.

use std::fs;
use std::path::Path;

use crate::picture_reader::Seen;
use crate::*;

const SEVERAL: &str =
    "sudoku: --format svg draws one grid, and there are several; --out-dir DIR writes a file for each";

/// The name and the text of each file, in the order of the names.
fn files(folder: &Path) -> (Vec<String>, Vec<String>) {
    let name = |file: std::io::Result<fs::DirEntry>| file.unwrap().file_name().into_string().unwrap();
    let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().map(name));
    names.sort();
    let texts = names.iter().map(|name| fs::read_to_string(folder.join(name)).unwrap()).collect();
    (names, texts)
}

#[test]
fn one_grid_is_one_picture_that_reads_back() {
    let made = sudoku("generate --seed 1", "").out;
    let made = made.trim();
    for (command, givens, digits) in
        [("show", CLASSIC, CLASSIC), ("solve", CLASSIC, SOLVED), ("generate --seed 1", made, made)]
    {
        let svg = sudoku(&format!("{command} --format svg"), CLASSIC).out;
        assert!(svg.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" "#) && svg.ends_with("</svg>\n"));
        assert_eq!(Seen::in_picture(&svg), Seen::of(givens, digits));
        sudoku("show", svg).is(&[givens], &[], 0);
    }
    let cause = "sudoku: <stdin>:1: unsolvable: the puzzle has no solution; `sudoku hint` looks for the typo";
    sudoku("solve --format svg", UNSOLVABLE).is(&[], &[cause], 1);
}

#[test]
fn several_grids_need_a_folder_and_a_folder_needs_pictures() {
    for command in ["show", "solve", "generate -n 2 --difficulty 9.0 --attempts 1"] {
        sudoku(&format!("{command} --format svg"), lines(&[CLASSIC; 2])).is(&[], &[SEVERAL], 2);
        let run = sudoku(&format!("{command} --format line --out-dir unused"), CLASSIC);
        run.is(&[], &["sudoku: --out-dir needs --format svg"], 2);
    }
    sudoku("solve --all --format svg", SIX).is(&[], &[SEVERAL], 2);
    assert_eq!(sudoku("solve --append --out-dir unused", CLASSIC).exit, 2);
}

#[test]
fn a_file_has_the_number_of_its_puzzle() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new/pictures");
    let solve = format!("solve --format svg --out-dir {}", folder.display());
    let run = sudoku(&solve, lines(&[CLASSIC, SHORT, UNSOLVABLE]) + &lines(&sample()));
    let (names, texts) = files(&folder);
    assert_eq!((run.out.as_str(), run.exit, names.len()), ("", 2, 1001));
    assert_eq!([&names[0], &names[1], &names[1000]], ["0001.svg", "0004.svg", "1003.svg"]);
    assert!(texts[1..].iter().map(|svg| Seen::in_picture(svg).bold).eq(sample()));
}

#[test]
fn no_file_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("0002.svg"), "mine").unwrap();
    let run = sudoku(&format!("generate -n 3 --out-dir {}", folder.path().display()), "");
    assert!(run.exit == 2 && run.err.contains("0002.svg"), "{run:?}");
    let (names, texts) = files(folder.path());
    assert_eq!((names.len(), texts[1].as_str()), (2, "mine"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_leaves_only_whole_pictures() {
    use nix::sys::signal::{Signal, kill};
    for _ in 0..10 {
        let folder = tempfile::tempdir().unwrap();
        let show = format!("show --out-dir {} {}", folder.path().display(), "puzzles/sample.txt ".repeat(50));
        let mut child = command(&show).spawn().unwrap();
        while !folder.path().join("0003.svg").exists() && child.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        let (names, texts) = files(folder.path());
        for (name, text) in names.iter().zip(texts) {
            assert!(name.ends_with(".partial") || text.ends_with("</svg>\n"), "{name}");
        }
    }
}
