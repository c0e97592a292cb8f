//! `sudoku coach`, through a pseudo-terminal.

use std::fs::File;
use std::process::Child;

use nix::sys::signal::{Signal, kill};

use crate::terminal::{read_until, terminal};
use crate::*;

struct Player {
    screen: File,
    coach: Child,
}

impl Player {
    /// Stdout is a pipe, so it gets just the position.
    fn start(arguments: &str) -> Self {
        let (screen, device) = terminal();
        let mut command = command(&format!("coach {arguments}"));
        Self { screen, coach: command.stdin(device.try_clone().unwrap()).stderr(device).spawn().unwrap() }
    }

    fn of(puzzle: &str) -> Self {
        let player = Self::start(puzzle);
        assert!(read_until(&player.screen, "\n> ").contains("r9 │"));
        player
    }

    /// The answer to a line. It fits 80 by 24.
    fn says(&mut self, line: &str) -> String {
        writeln!(self.screen, "{line}").unwrap();
        read_until(&self.screen, "\n");
        let seen = read_until(&self.screen, "\n> ").replace('\r', "");
        assert!(seen.lines().count() <= 24 && seen.lines().all(|line| line.chars().count() <= 80), "{seen}");
        seen.trim_end_matches("\n> ").to_owned()
    }

    fn leaves_with(mut self, keys: &str) -> String {
        self.screen.write_all(keys.as_bytes()).unwrap();
        let output = without_hanging(move || self.coach.wait_with_output().unwrap());
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    }
}

#[test]
fn enter_tells_where_then_how_then_the_step_and_then_plays_it() {
    for puzzle in ["puzzles/classic.txt", "puzzles/marks.txt"] {
        let mut player = Player::of(puzzle);
        let hint = |options| sudoku(&format!("hint {options} {puzzle}"), "").out;
        assert_eq!(player.says("") + "\n", hint("--detail where"));
        assert_eq!(player.says("") + "\n", hint("--detail how"));
        let marks = hint("--format marks");
        let action = marks[2..].split(':').next().unwrap();
        assert!(player.says("").contains(&format!("\n{action}:")));
        assert!(player.says("").ends_with(&format!("Played: {action}")));
        let shown = |text: &str| sudoku("show --format marks", text).out;
        assert_eq!(shown(&player.leaves_with("quit\n")), shown(&marks));
    }
}

#[test]
fn a_mistake_is_pointed_out_and_not_made() {
    let mut player = Player::of(CLASSIC);
    let answers = [
        ("r1c3=5", "Mistake: r1c3 is not 5, since row 1 already has one."),
        ("R1C3 = 2", "Mistake: r1c3 is not 2."),
        ("r1c3-4", "Mistake: r1c3 must keep its 4."),
        ("r1c3-9", "r1c3 has no candidate 9."),
        ("r1c1=5", "r1c1 already holds 5."),
        ("undo", "There is no move to take back."),
    ];
    for (line, answer) in answers {
        assert_eq!(player.says(line), answer);
    }
    for unknown in ["what", "r0c1=1", "r1c3=0", "r1c3=44", "é=1", "="] {
        let answer = player.says(unknown);
        assert!(answer.starts_with("Type r2c5=1") && !answer.contains('\n'), "{answer}");
    }
    assert!(player.says("help").contains("undo     take back"));
    assert_eq!(player.leaves_with("\x04"), lines(&[CLASSIC]));
}

#[test]
fn moves_are_made_and_taken_back_and_the_position_reads_back() {
    let mut player = Player::of(CLASSIC);
    assert!(player.says("marks").contains(" 124 "));
    assert!(!player.says("marks").contains(" 124 "));
    assert!(player.says("r1c4=6").contains("│  6   7   .  │"));
    assert!(player.says("r1c3=4").contains("│  5   3   4  │"));
    assert!(player.says("undo").contains("│  5   3   .  │"));
    player.says("r1c3-2");
    let saved = player.leaves_with("quit\n");
    assert!(saved.split_whitespace().skip(2).take(5).eq(["5", "3", "14", "|", "6"]), "{saved}");
    sudoku("solve", saved).is(&[SOLVED], &[], 0);
}

#[test]
fn a_pasted_grid_is_played_and_ctrl_c_loses_nothing() {
    let mut player = Player::start("");
    read_until(&player.screen, "for a blank.");
    player.screen.write_all(nine_rows(CLASSIC).as_bytes()).unwrap();
    read_until(&player.screen, "\n> ");
    player.says("r1c3=4");
    kill(nix::unistd::Pid::from_raw(player.coach.id() as i32), Signal::SIGINT).unwrap();
    assert_eq!(player.leaves_with(""), lines(&[CLASSIC.replacen('.', "4", 1)]));
}

#[test]
fn enter_alone_solves_a_puzzle() {
    for puzzle in &sample()[..8] {
        let run = sudoku(&format!("coach {puzzle}"), "\n".repeat(2000));
        assert!(run.out.ends_with(&format!("Solved!\n{}", sudoku("solve", puzzle).out)));
    }
}

#[test]
fn only_a_proper_puzzle_is_played() {
    let run = sudoku(&format!("coach {UNSOLVABLE}"), "");
    assert!(run.exit == 1 && run.out.contains("r1c3 may be 4, not 1"), "{run:?}");
    for (file, cause) in
        [("puzzles/malformed.txt", "malformed"), ("no-such-file", "no-such-file"), ("", "no whole")]
    {
        let run = sudoku(&format!("coach {file}"), "");
        assert!(run.exit == 2 && run.err.contains(cause), "{run:?}");
    }
}
