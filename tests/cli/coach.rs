//! `sudoku coach`, through a pseudo-terminal.

use std::fs::{self, File};
use std::process::Child;

use nix::sys::signal::{Signal, kill};

use crate::terminal::{read_until, terminal, type_with_slips};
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
        ("r1c3-4", "That strike does not follow, and is not made."),
        ("r1c3-24", "That strike does not follow, and is not made."),
        ("redo", "There is no move to make again."),
        ("r1c3-9", "r1c3 has no candidate 9."),
        ("r1c1=5", "r1c1 already holds 5."),
        ("undo", "There is no move to take back."),
    ];
    for (line, answer) in answers {
        assert_eq!(player.says(line), answer);
    }
    for unknown in ["what", "r0c1=1", "r1c3=0", "r1c3=44", "r1c3=24", "r1c3-", "show 0", "é=1", "="] {
        let answer = player.says(unknown);
        assert!(answer.starts_with("Type r2c5=1") && !answer.contains('\n'), "{answer}");
    }
    assert!(player.says("help").contains("undo       take back"));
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
fn ctrl_c_loses_nothing_when_the_moves_come_from_a_pipe() {
    let (screen, device) = terminal();
    let mut coach = command(&format!("coach {CLASSIC}")).stdout(device).spawn().unwrap();
    writeln!(coach.stdin.as_ref().unwrap(), "r1c3=4").unwrap();
    read_until(&screen, "Right");
    kill(nix::unistd::Pid::from_raw(coach.id() as i32), Signal::SIGINT).unwrap();
    read_until(&screen, "534.7....6..195");
    assert!(coach.wait().unwrap().success());
}

#[test]
fn a_typed_puzzle_may_have_slips_and_the_player_may_quit_within_it() {
    let mut player = Player::start("");
    writeln!(player.screen, "{SHORT}").unwrap();
    read_until(&player.screen, "80 cells, expected 81");
    type_with_slips(&player.screen);
    read_until(&player.screen, "\n> ");
    assert_eq!(player.leaves_with("quit\n"), lines(&[CLASSIC]));
    assert_eq!(Player::start("").leaves_with("53..7....\n6..19\nquit\n"), "");
    let ahead = Player::start("").leaves_with(&format!("{CLASSIC}\nr1c3=4\nquit\n"));
    assert!(ahead.starts_with("534.7"), "{ahead}");
}

#[test]
fn a_typo_is_mended_if_the_player_agrees() {
    let mut player = Player::start(UNSOLVABLE);
    for (offer, answer) in [("r1c3 may be blank, not 1; mend it?", "n"), ("be 4, not 1; mend it?", "y")] {
        read_until(&player.screen, offer);
        writeln!(player.screen, "{answer}").unwrap();
    }
    assert_eq!(player.leaves_with("quit\n"), lines(&[UNSOLVABLE.replacen('1', "4", 1)]));
}

#[test]
fn several_candidates_are_struck_in_one_move_that_can_be_made_again() {
    let mut player = Player::of(CLASSIC);
    assert!(player.says("r1c3-12").ends_with("Right: 1 and 2 struck from r1c3"));
    assert!(player.says("undo").contains("│  5   3   .  │"));
    assert!(player.says("redo").contains(" (4) "));
    player.says("undo");
    assert!(player.says("r1c3 <> 1").ends_with("Right: 1 struck from r1c3"));
    assert_eq!(player.says("redo"), "There is no move to make again.");
}

#[test]
fn hint_tells_the_step_and_show_lights_a_digit() {
    let mut player = Player::of(CLASSIC);
    assert!(player.says("hint").contains("r1c6 = 8: the only place"));
    assert!(player.says("").ends_with("Played: r1c6 = 8"));
    let lit = player.says("show 5");
    assert!(
        lit.contains("r1 │ [5]  3   .  │") && lit.contains("r3 │  .   9   8  │  .   .   .  │ (5)"),
        "{lit}"
    );
}

#[test]
fn singles_are_played_as_one_move_until_none_is_left() {
    let puzzle = sudoku("generate --seed 1 --difficulty diabolical", "").out;
    let mut player = Player::of(&puzzle);
    assert!(player.says("singles").contains("Played: "));
    assert_eq!(player.says("singles"), "No single is open.");
    assert!(!player.says("hint").contains(" single)"));
    player.says("undo");
    assert_eq!(player.leaves_with("quit\n"), puzzle);
    assert_eq!(Player::of(CLASSIC).leaves_with("singles\n"), lines(&[SOLVED]));
}

#[test]
fn a_saved_game_keeps_its_givens_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Game.txt").display().to_string();
    let mut player = Player::of(CLASSIC);
    player.says("r1c3=4");
    assert!(player.says(&format!("save {path}")).starts_with("Saved in"));
    for _ in 0..2 {
        let left = player.leaves_with("quit\n");
        assert_eq!(sudoku(&format!("show --format line {path}"), "").out, lines(&[CLASSIC]));
        assert_eq!(Player::of(&path).leaves_with("quit\n"), left);
        player = Player::of(&path);
        player.says("r9c1-1");
        assert!(player.says(&format!("save {path}")).starts_with("Saved in"));
    }
    fs::write(&path, "mine").unwrap();
    assert!(player.says(&format!("save {path}")).starts_with("Not saved"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_column_of_the_puzzle_can_be_chosen() {
    let table = tempfile::NamedTempFile::new().unwrap();
    fs::write(&table, format!("puzzle,next\n{SIX},{CLASSIC}\n")).unwrap();
    let run = sudoku(&format!("coach --puzzle-column next {}", table.path().display()), "");
    assert!(run.exit == 0 && run.out.ends_with(&lines(&[CLASSIC])), "{run:?}");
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
