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

/// Types the first two rows of the classic puzzle with slips in each, and pastes the rest.
pub fn type_with_slips(mut screen: &File) {
    let slips = [
        ("5e..7..o.", "That is no row"),
        ("53..7...", "Row 1 has 8 cells, not 9. Type it again:"),
        ("53..7....\n6..195....", "Row 2 has 10 cells, not 9."),
        ("6..195..o", "Row 2 has something other than digits and blanks."),
        ("oops", "Row 2 has something other"),
        ("", "That is no row"),
    ];
    for (typed, answer) in slips {
        writeln!(screen, "{typed}").unwrap();
        read_until(screen, answer);
    }
    screen.write_all(&nine_rows(CLASSIC).as_bytes()[10..]).unwrap();
}

#[test]
fn a_mistyped_row_is_asked_for_again_and_the_rows_above_stay() {
    for (command, answer) in [("solve --format line", SOLVED), ("hint", "r1c6 = 8")] {
        let (screen, child) = converse(command);
        type_with_slips(&screen);
        read_until(&screen, answer);
        assert_eq!(press_ctrl_d(&screen, child), Some(0));
    }
}

#[test]
fn the_rows_that_are_pasted_after_a_bad_one_keep_their_places() {
    let (mut screen, child) = converse("show --format line");
    let damaged = nine_rows(CLASSIC).replace("6..195...", "6..195..").replace(".6....28.", ".6.....28.");
    screen.write_all(damaged.as_bytes()).unwrap();
    for (question, row) in [("Row 2 has 8 cells", "6..195..."), ("Row 7 has 10 cells", ".6....28.")] {
        read_until(&screen, question);
        writeln!(screen, "{row}").unwrap();
    }
    read_until(&screen, CLASSIC);
    assert_eq!(press_ctrl_d(&screen, child), Some(0));
}

#[test]
fn a_whole_paste_begins_the_grid_again() {
    let (mut screen, child) = converse("show --format line");
    writeln!(screen, "12.......\n3").unwrap();
    read_until(&screen, "Row 2 has 1 cell,");
    screen.write_all(nine_rows(CLASSIC).as_bytes()).unwrap();
    read_until(&screen, CLASSIC);
    assert_eq!(press_ctrl_d(&screen, child), Some(0));
}

#[test]
fn the_last_row_of_a_paste_that_lacks_its_line_end_replaces_no_other() {
    let (mut screen, child) = converse("show --format line");
    let damaged = nine_rows(CLASSIC).replace("...419..5", "...419.5");
    screen.write_all(damaged.trim_end().as_bytes()).unwrap();
    thread::sleep(Duration::from_millis(400));
    writeln!(screen).unwrap();
    read_until(&screen, "Row 8 has 8 cells");
    writeln!(screen, "...419..5").unwrap();
    read_until(&screen, CLASSIC);
    assert_eq!(press_ctrl_d(&screen, child), Some(0));
}

#[test]
fn quit_ends_the_input_even_within_a_grid() {
    for (typed, last_word, exit) in [(CLASSIC, SOLVED, 0), ("53..7....", "the grid has 1 row", 2)] {
        let (mut screen, mut child) = converse("solve --format line");
        writeln!(screen, "{typed}\nquit").unwrap();
        read_until(&screen, last_word);
        assert_eq!(without_hanging(move || child.wait().unwrap().code()), Some(exit));
    }
}

#[test]
fn solve_shows_the_likely_typos_only_to_a_person() {
    let (mut screen, child) = converse("solve");
    writeln!(screen, "{UNSOLVABLE}").unwrap();
    read_until(&screen, "r1c3 may be blank, not 1");
    assert_eq!(press_ctrl_d(&screen, child), Some(1));
    assert!(!sudoku("solve", UNSOLVABLE).err.contains("may be"));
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
