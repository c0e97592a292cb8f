//! Pipes that wait, close, fill up or never end.

use std::io::{BufRead, BufReader, Read};
use std::process::Child;

use crate::*;

/// Writes `text` to the child again and again, until it stops reading.
fn feed_forever(child: &mut Child, text: String) {
    let mut stdin = child.stdin.take().unwrap();
    thread::spawn(move || while stdin.write_all(text.as_bytes()).is_ok() {});
}

fn ending(child: Child) -> (Option<i32>, String) {
    let output = without_hanging(|| child.wait_with_output().unwrap());
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_script_can_wait_for_each_answer() {
    for threads in [1, 4] {
        without_hanging(move || {
            let mut child = command(&format!("solve -j{threads}")).spawn().unwrap();
            let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
            let questions = [
                lines(&[CLASSIC]),
                lines(&[SHORT]),
                nine_rows(CLASSIC),
                format!("{CLASSIC}\r"),
                lines(&["53..7"]),
            ];
            for (question, answer) in questions.iter().zip([SOLVED, "malformed", SOLVED, SOLVED, "malformed"])
            {
                child.stdin.as_ref().unwrap().write_all(question.as_bytes()).unwrap();
                assert_eq!(answers.next().unwrap().unwrap(), answer);
            }
            assert_eq!(child.wait().unwrap().code(), Some(2));
        });
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let endless_trace = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    for (arguments, puzzle) in
        [("solve -j1", CLASSIC), ("solve -j4", SIX), ("count", EMPTY), ("trace", endless_trace)]
    {
        let mut child = command(arguments).spawn().unwrap();
        feed_forever(&mut child, lines(&[puzzle]));
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(ending(child), (Some(0), String::new()), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_while_stdin_is_open_and_idle() {
    let mut child = command("solve -j4").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    drop(child.stdout.take());
    // A process that another test is starting may hold the pipe open for a moment.
    while child.try_wait().unwrap().is_none() && writeln!(stdin, "{CLASSIC}").is_ok() {
        thread::sleep(Duration::from_millis(200));
    }
    assert_eq!(ending(child), (Some(0), String::new()));
}

#[test]
fn a_closed_stderr_costs_no_answer() {
    let mut child = command("solve").spawn().unwrap();
    drop(child.stderr.take());
    child.stdin.take().unwrap().write_all(lines(&[SHORT, CLASSIC]).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.stdout, output.status.code()), (lines(&["malformed", SOLVED]).into_bytes(), Some(2)));
}

#[test]
fn an_endless_line_and_endless_binary_data_are_refused() {
    for (byte, cause) in [("1", "longer than 1 MiB"), ("\0", "binary data")] {
        let mut child = command("solve").spawn().unwrap();
        feed_forever(&mut child, byte.repeat(4096));
        let (exit, err) = ending(child);
        assert!(exit == Some(2) && err.contains(cause) && err.lines().count() == 1, "{err}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_trouble() {
    for arguments in ["solve puzzles/classic.txt", "trace puzzles/classic.txt", "completions bash", "--help"]
    {
        let child = command(arguments).stdout(std::fs::File::create("/dev/full").unwrap()).spawn().unwrap();
        let (exit, err) = ending(child);
        assert!(
            exit == Some(2) && err.starts_with("sudoku: cannot write the output: "),
            "{arguments}: {err}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_list() {
    let mut child = command("solve -j2").spawn().unwrap();
    feed_forever(&mut child, lines(&[SOLVED; 1000]));
    let mut stdout = child.stdout.take().unwrap().take(40 << 20);
    assert_eq!(std::io::copy(&mut stdout, &mut std::io::sink()).unwrap(), 40 << 20);
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")).unwrap();
    drop(stdout);
    assert_eq!(ending(child).0, Some(0));
    assert!(peak.parse::<u64>().unwrap() < 24 << 10, "{peak} KiB");
}
