//! Pipes that wait, close, fill up or never end.

#[cfg(unix)]
use std::fs::{self, File};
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
fn endless_input_without_a_puzzle_is_refused() {
    let comments = "#".repeat(99) + "\n";
    for (byte, cause) in
        [("1", "longer than 64 MiB"), ("\0", "binary data"), (&comments, "no puzzle in the last ")]
    {
        let mut child = command("solve").spawn().unwrap();
        feed_forever(&mut child, byte.repeat(4096));
        let (exit, err) = ending(child);
        assert!(exit == Some(2) && err.contains(cause) && err.lines().count() == 1, "{err}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    for arguments in ["solve puzzles/classic.txt", "trace puzzles/classic.txt", "completions bash", "--help"]
    {
        for stdout in [File::create("/dev/full").unwrap(), File::open("/dev/null").unwrap()] {
            let (exit, err) = ending(command(arguments).stdout(stdout).spawn().unwrap());
            assert!(
                exit == Some(2) && err.starts_with("sudoku: cannot write the output: "),
                "{arguments}: {err}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_list() {
    let mut child = command("solve -j2").spawn().unwrap();
    feed_forever(&mut child, lines(&[SOLVED; 1000]));
    let mut stdout = child.stdout.take().unwrap().take(40 << 20);
    assert_eq!(std::io::copy(&mut stdout, &mut std::io::sink()).unwrap(), 40 << 20);
    let peak = status_number(&child, "VmHWM:");
    drop(stdout);
    assert_eq!(ending(child).0, Some(0));
    assert!(peak < 24 << 10, "{peak} KiB");
}

#[test]
#[cfg(target_os = "linux")]
fn a_json_document_on_one_line_streams_in_flat_memory() {
    let mut child = command("check -j2").spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(br#"{"version":1,"puzzles":["#).unwrap();
    let record = format!(r#"{{"note":"{}","puzzle":"{CLASSIC}"}},"#, "text ".repeat(200));
    feed_forever(&mut child, record.repeat(100));
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(replies.by_ref().take((40 << 20) / record.len()).all(|reply| reply == "unique"));
    let peak = status_number(&child, "VmHWM:");
    drop(replies);
    assert_eq!(ending(child).0, Some(0));
    assert!(peak < 24 << 10, "{peak} KiB");
}

#[test]
fn from_lines_replies_to_each_line_at_once() {
    without_hanging(|| {
        let mut child = command("check --from lines").spawn().unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let (object, two) = (format!(r#"{{"puzzle":"{SIX}"}}"#), format!("{CLASSIC} {SIX}"));
        let junk =
            ["", "# note", "id,puzzle", "[", "\"open", &CLASSIC[..9], &two].map(|line| (line, "malformed"));
        for (line, reply) in junk.into_iter().chain([(CLASSIC, "unique"), (&object, "multiple")]) {
            writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
            assert_eq!(replies.next().unwrap(), reply, "{line}");
        }
        assert_eq!(ending(child).0, Some(2));
    });
}

#[cfg(target_os = "linux")]
fn status_number(child: &Child, name: &str) -> usize {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn all_streams_a_long_list_in_order_and_in_little_memory() {
    let puzzle = CLASSIC.replace(['5', '3', '1'], ".").replacen('7', ".", 1);
    let count: usize = sudoku("count", &puzzle).out.trim().parse().unwrap();
    assert!(count > 200_000, "{count}");
    let mut child = command(&format!("solve --all --limit 1000000 {puzzle}")).spawn().unwrap();
    let mut solutions = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut list: Vec<String> = solutions.by_ref().take(count - 10_000).collect();
    let peak = status_number(&child, "VmHWM:");
    list.extend(solutions.take_while(|line| !line.is_empty()));
    assert!(list.len() == count && list.is_sorted_by(|a, b| a < b));
    assert!(list.iter().step_by(97).all(|grid| referee::solves(grid, &puzzle)));
    assert!(peak < 24 << 10, "{peak} KiB");
    assert_eq!(ending(child).0, Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn threads_are_capped() {
    let mut child = command("solve -j100000").spawn().unwrap();
    feed_forever(&mut child, lines(&[SOLVED; 1000]));
    let mut stdout = child.stdout.take().unwrap().take(10 << 20);
    std::io::copy(&mut stdout, &mut std::io::sink()).unwrap();
    assert!(status_number(&child, "Threads:") <= 2 + 4 * thread::available_parallelism().unwrap().get());
    drop(stdout);
    assert_eq!(ending(child).0, Some(0));
}

#[test]
fn a_closed_pipe_keeps_an_earlier_failure() {
    for (first, exit) in [(SHORT, 2), (UNSOLVABLE, 1)] {
        let mut child = command("solve").spawn().unwrap();
        writeln!(child.stdin.as_ref().unwrap(), "{first}").unwrap();
        feed_forever(&mut child, lines(&[CLASSIC]));
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let (code, err) = ending(child);
        assert_eq!((code, err.lines().count()), (Some(exit), 1));
    }
}

#[test]
#[cfg(unix)]
fn a_file_is_not_both_input_and_output() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, lines(&[CLASSIC])).unwrap();
    let path = file.path().display().to_string();
    for (arguments, name) in [(format!("puzzles/classic.txt {path}"), &*path), (String::new(), "<stdin>")] {
        let mut command = command(&format!("solve --format csv {arguments}"));
        command.stdin(File::open(&file).unwrap()).stdout(File::options().append(true).open(&file).unwrap());
        let cause = format!("sudoku: {name}: the input file is also the output\n");
        assert_eq!(ending(command.spawn().unwrap()), (Some(2), cause));
        assert_eq!(fs::read_to_string(&file).unwrap(), lines(&[CLASSIC]));
    }
}

#[test]
#[cfg(unix)]
fn streams_that_do_not_block_are_waited_for() {
    use nix::fcntl::{FcntlArg::F_SETFL, OFlag, fcntl};
    let ((stdin, mut questions), (answers, stdout)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let (causes, stderr) = std::io::pipe().unwrap();
    fcntl(&stdin, F_SETFL(OFlag::O_NONBLOCK)).unwrap();
    fcntl(&stdout, F_SETFL(OFlag::O_NONBLOCK)).unwrap();
    fcntl(&stderr, F_SETFL(OFlag::O_NONBLOCK)).unwrap();
    let mut child = command("solve").stdin(stdin).stdout(stdout).stderr(stderr).spawn().unwrap();
    let count_late = |pipe| {
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(400));
            BufReader::new(pipe).lines().count()
        })
    };
    let counts = [answers, causes].map(count_late);
    thread::sleep(Duration::from_millis(100));
    questions.write_all(lines(&[CLASSIC, CONFLICT]).repeat(3000).as_bytes()).unwrap();
    drop(questions);
    assert_eq!(counts.map(|count| count.join().unwrap()), [6000, 3000]);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_pause_within_the_second_of_two_grids_spoils_neither() {
    let text = nine_rows(CLASSIC).repeat(2);
    let (before, after) = text.split_at(11 * "53..7....\n".len());
    let mut child = command("show").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(before.as_bytes()).unwrap();
    thread::sleep(Duration::from_millis(600));
    stdin.write_all(after.as_bytes()).unwrap();
    drop(stdin);
    assert_eq!(child.wait_with_output().unwrap().stdout, lines(&[CLASSIC; 2]).as_bytes());
}
