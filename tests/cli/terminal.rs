//! What changes when a stream is a terminal.

use std::fs::File;
use std::io::Read;
use std::os::fd::OwnedFd;

use crate::*;

/// The user's side of a terminal, and the program's.
fn terminal() -> (File, OwnedFd) {
    let pty = nix::pty::openpty(None, None).unwrap();
    (pty.master.into(), pty.slave)
}

fn read_until(screen: &File, end: &'static str) -> String {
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
        ("", "", coloured),
        ("", "1", plain),
        ("--color never", "", plain),
        ("--color always", "1", coloured),
    ];
    for (options, no_color, expected) in cases {
        let (screen, device) = terminal();
        let mut command = command(&format!("solve puzzles/classic.txt {options}"));
        let mut child = command.env("NO_COLOR", no_color).stdout(device).spawn().unwrap();
        assert!(read_until(&screen, "┘").contains(expected), "{options} NO_COLOR={no_color}");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_pasted_grid_is_answered_at_its_ninth_row() {
    let (mut screen, device) = terminal();
    let copy = || device.try_clone().unwrap();
    let mut child = command("solve").stdin(copy()).stdout(copy()).stderr(copy()).spawn().unwrap();
    assert!(read_until(&screen, "\n").starts_with("Paste a puzzle"));
    screen.write_all(nine_rows(CLASSIC).as_bytes()).unwrap();
    read_until(&screen, "┘");
    screen.write_all(b"\x04").unwrap();
    assert!(without_hanging(move || child.wait().unwrap()).success());
}

#[test]
fn a_long_run_shows_its_progress_and_clears_it() {
    let (screen, device) = terminal();
    let mut command = command("solve");
    let mut child = command.stderr(device).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{CLASSIC}").unwrap();
    read_until(&screen, "\r1 puzzles, ");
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
