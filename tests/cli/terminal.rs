//! What changes when a stream is a terminal.

use std::fs::File;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::process::Child;

use crate::*;

/// The user's side of a terminal, and the program's.
pub fn terminal() -> (File, OwnedFd) {
    let pty = nix::pty::openpty(None, None).unwrap();
    (pty.master.into(), pty.slave)
}

pub fn read_until(screen: &File, end: &'static str) -> String {
    let mut screen = screen.try_clone().unwrap();
    without_hanging(move || {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(end.as_bytes()) {
            screen.read_exact(&mut byte).unwrap();
            seen.extend(byte);
        }
        String::from_utf8(seen).unwrap()
    })
}

#[test]
fn a_terminal_gets_a_grid_in_colour_unless_that_is_declined() {
    let (coloured, plain) = ("│ \x1b[1m5\x1b[0m  \x1b[1m3\x1b[0m  \x1b[38;5;32m4\x1b[0m │", "│[5][3] 4 │");
    let cases = [
        ("", ("NO_COLOR", ""), coloured),
        ("", ("NO_COLOR", "1"), plain),
        ("", ("TERM", "dumb"), plain),
        ("", ("CLICOLOR", "0"), plain),
        ("--color never", ("CLICOLOR_FORCE", "1"), plain),
        ("--color always", ("NO_COLOR", "1"), coloured),
    ];
    for (options, (name, value), expected) in cases {
        let (screen, device) = terminal();
        let mut command = command(&format!("solve puzzles/classic.txt {options}"));
        let mut child = command.env(name, value).env_remove("CI").stdout(device).spawn().unwrap();
        assert!(read_until(&screen, "┘").contains(expected), "{options} {name}={value}");
        assert!(child.wait().unwrap().success());
    }
    let forced =
        command("solve --format grid puzzles/classic.txt").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(String::from_utf8(forced.stdout).unwrap().contains(coloured));
}

#[test]
fn a_terminal_gets_appended_lines_whole() {
    let (screen, device) = terminal();
    let mut child = command("solve --append puzzles/classic.txt").stdout(device).spawn().unwrap();
    assert_eq!(read_until(&screen, "\n"), format!("{CLASSIC}\t{SOLVED}\r\n"));
    assert!(child.wait().unwrap().success());
}

/// The program at a terminal, once it has said what it waits for.
fn converse(arguments: &str) -> (File, Child) {
    let (screen, device) = terminal();
    let copy = || device.try_clone().unwrap();
    let child = command(arguments).stdin(copy()).stdout(copy()).stderr(copy()).spawn().unwrap();
    assert!(read_until(&screen, "Ctrl-D ends.\r\n").contains("with . or 0 for a blank"));
    (screen, child)
}

fn press_ctrl_d(mut screen: &File, mut child: Child) -> Option<i32> {
    screen.write_all(b"\x04").unwrap();
    without_hanging(move || child.wait().unwrap().code())
}

#[test]
fn an_ambiguous_puzzle_has_its_warning_beside_it() {
    let (mut screen, child) = converse("solve -");
    writeln!(screen, "{SIX}").unwrap();
    read_until(
        &screen,
        "┘\r\nsudoku: <stdin>:1: warning: the puzzle has multiple solutions; the smallest was printed",
    );
    assert_eq!(press_ctrl_d(&screen, child), Some(0));
}

#[test]
fn a_pasted_grid_is_answered_at_its_ninth_row() {
    let (mut screen, child) = converse("solve");
    screen.write_all(nine_rows(CLASSIC).as_bytes()).unwrap();
    read_until(&screen, "┘");
    assert_eq!(press_ctrl_d(&screen, child), Some(0));
}

#[test]
#[ignore = "typed rows are not yet asked for again"]
fn a_mistyped_row_is_reported_at_once_and_an_empty_line_starts_again() {
    let (mut screen, child) = converse("show --format line");
    writeln!(screen, "53..7....\n6..195..").unwrap();
    let seen = read_until(&screen, "; enter an empty line, then start the grid again");
    assert!(
        seen.contains("malformed\r\nsudoku: <stdin>:2: malformed: 8 cells in a row, expected 9;"),
        "{seen}"
    );
    write!(screen, ".98....6.\n\n{}", nine_rows(CLASSIC)).unwrap();
    assert!(!read_until(&screen, CLASSIC).contains("malformed"));
    assert_eq!(press_ctrl_d(&screen, child), Some(2));
}

#[test]
fn one_ctrl_d_ends_the_input_wherever_it_comes() {
    for (typed, last_word) in [("", "the input is empty"), (CLASSIC, "unique")] {
        let (mut screen, child) = converse("check");
        screen.write_all(typed.as_bytes()).unwrap();
        write!(screen, "\x04").unwrap();
        read_until(&screen, last_word);
        assert_eq!(without_hanging(move || child.wait_with_output().unwrap().status.code()), Some(0));
    }
}

#[test]
fn a_long_run_shows_its_progress_and_clears_it() {
    let (screen, device) = terminal();
    let mut command = command("solve");
    let mut child = command.stderr(device).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{CLASSIC}").unwrap();
    read_until(&screen, "\r1 puzzle, ");
    assert!(child.wait().unwrap().success());
    read_until(&screen, "     \r");
}

#[test]
fn progress_has_the_share_done_of_a_file() {
    let (screen, device) = terminal();
    // Nobody reads the answers, so the run lasts.
    let mut child =
        command(&format!("solve {}", "puzzles/sample.txt ".repeat(20))).stderr(device).spawn().unwrap();
    assert!(read_until(&screen, "% done").contains(" puzzles, "));
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn progress_stays_within_a_narrow_terminal() {
    for columns in [40, 8] {
        let size = nix::pty::Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = nix::pty::openpty(&size, None).unwrap();
        let screen = File::from(pty.master);
        // Nobody reads the answers, so the run lasts.
        let mut child =
            command("generate -j1 -n 1000000 --difficulty medium").stderr(pty.slave).spawn().unwrap();
        let [_, line] = ["\r"; 2].map(|end| read_until(&screen, end));
        assert!((2..=usize::from(columns)).contains(&line.len()), "{line}");
        drop(child.stdout.take());
        child.wait().unwrap();
    }
}
