//! `solve`: each status, and the arguments.

use crate::*;

#[test]
fn a_unique_puzzle_gets_its_solution() {
    sudoku("solve", CLASSIC).is(&[SOLVED], &[], 0);
    sudoku("solve --unique", format!("# note\n\n{}\n", CLASSIC.replace('.', "0"))).is(&[SOLVED], &[], 0);
}

#[test]
fn ambiguous_puzzles_get_their_smallest_solution_and_one_warning() {
    let smallest = &referee::judge(SIX, 1).1[0];
    let of_empty = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    let warning = "sudoku: warning: 2 puzzles have multiple solutions, the first at <stdin>:2; the smallest of each was printed";
    sudoku("solve", lines(&[SOLVED, SIX, EMPTY])).is(&[SOLVED, smallest, of_empty], &[warning], 0);
}

#[test]
fn unique_fails_an_ambiguous_puzzle() {
    let cause = "sudoku: puzzles/multiple.txt:2: multiple: the puzzle has more than one solution";
    sudoku("solve --unique puzzles/multiple.txt", "").is(&["multiple"], &[cause], 1);
}

#[test]
fn an_unsolvable_puzzle_fails() {
    let cause = "sudoku: puzzles/unsolvable.txt:2: unsolvable: the puzzle has no solution; `sudoku hint` looks for the typo";
    sudoku("solve puzzles/unsolvable.txt", "").is(&["unsolvable"], &[cause], 1);
}

#[test]
fn a_conflict_names_the_digit_the_cells_and_the_unit() {
    let with_sevens = |a: usize, b: usize| {
        (0..81).map(|cell| if cell == a || cell == b { '7' } else { '.' }).collect::<String>()
    };
    let causes = [
        "sudoku: <stdin>:1: conflict: 7 is given twice in row 2, at r2c1 and r2c9",
        "sudoku: <stdin>:2: conflict: 7 is given twice in column 9, at r1c9 and r9c9",
        "sudoku: <stdin>:3: conflict: 7 is given twice in box 5, at r4c4 and r5c5",
    ];
    sudoku("solve", lines(&[with_sevens(9, 17), with_sevens(8, 80), with_sevens(30, 40)])).is(
        &["conflict"; 3],
        &causes,
        1,
    );
}

#[test]
fn a_malformed_puzzle_is_trouble() {
    let cause = "sudoku: puzzles/malformed.txt:2: malformed: 80 cells, expected 81";
    sudoku("solve puzzles/malformed.txt", "").is(&["malformed"], &[cause], 2);
}

#[test]
fn the_run_goes_on_and_exits_with_the_highest_status() {
    let run = sudoku(
        &format!("solve puzzles/conflict.txt missing.txt puzzles - {CLASSIC} puzzles/grid.txt"),
        UNSOLVABLE,
    );
    assert_eq!((run.out, run.exit), (lines(&["conflict", "unsolvable", SOLVED, SOLVED]), 2));
    let places: Vec<_> = run.err.lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(places, ["puzzles/conflict.txt:2", "missing.txt", "puzzles", "<stdin>:1"]);
}

#[test]
fn a_damaged_puzzle_as_an_argument_is_malformed() {
    let cause = "sudoku: <argument 2>:1: malformed: 80 cells, expected 81";
    sudoku(&format!("solve {CLASSIC} {SHORT}"), "").is(&[SOLVED, "malformed"], &[cause], 2);
}

#[test]
fn a_puzzle_or_a_file_without_a_command_is_pointed_to_solve() {
    for input in [CLASSIC, "puzzles/classic.txt", "missing.txt", "LICENSE"] {
        let run = sudoku(input, "");
        assert!(run.exit == 2 && run.err.contains(&format!("run 'sudoku solve {input}'")), "{run:?}");
    }
    assert!(sudoku(&EMPTY.replace('.', "-"), "").err.contains("run 'sudoku solve -- ---"));
    assert!(sudoku("chek", "").err.contains("'check'"));
}

#[test]
fn empty_input_is_a_warning() {
    for input in ["", "\n# nothing yet\n"] {
        sudoku("solve", input).is(&[], &["sudoku: <stdin>: warning: no puzzles: the input is empty"], 0);
    }
}

#[test]
fn stats_go_to_stderr() {
    let run = sudoku("solve --stats --simd portable", lines(&[CLASSIC, CLASSIC, SIX, CONFLICT]));
    assert!(
        run.err
            .contains("puzzles: 4 (2 unique, 1 multiple, 0 unsolvable, 1 conflict, 0 malformed)\nguesses: ")
    );
    assert!(run.err.contains("\ntime: ") && run.err.ends_with(" puzzles/s\ninstruction set: portable\n"));
    assert_eq!(run.out.lines().count(), 4);
}

#[test]
fn help_version_and_completions() {
    sudoku("--version", "").is(&[concat!("sudoku ", env!("CARGO_PKG_VERSION"))], &[], 0);
    for name in
        " solve check count verify rate hint explain generate minimize show canonical trace".split(' ')
    {
        let help = sudoku(&format!("{name} --help"), "").out;
        assert!(help.contains("Example") && help.contains("Exit codes"), "{name}");
    }
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        assert!(sudoku(&format!("completions {shell}"), "").out.contains("threads"));
    }
}

#[test]
fn wrong_usage_is_trouble() {
    for arguments in [
        "",
        "solve -j0",
        "solve --limit 5",
        "solve --all --unique",
        "solve --all --limit 0",
        "check --only fine",
    ] {
        let run = sudoku(arguments, CLASSIC);
        assert_eq!((run.out.as_str(), run.exit), ("", 2), "{arguments}");
    }
}

#[test]
fn all_help_fits_80_columns_and_shells_complete_the_levels() {
    let overview = sudoku("-h", "").out;
    let commands = overview.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names: Vec<_> =
        commands.lines().filter_map(|line| line[2..].split(' ').next()).filter(|it| !it.is_empty()).collect();
    assert!(names.contains(&"solve") && names.contains(&"generate"));
    for name in names.into_iter().filter(|&name| name != "help").chain([""]) {
        for flag in ["-h", "--help"] {
            let help = sudoku(&format!("{name} {flag}"), "").out;
            assert_eq!(help.lines().find(|line| line.chars().count() > 80), None, "{name} {flag}");
        }
    }
    assert!(sudoku("completions bash", "").out.contains("easy medium hard diabolical"));
}

#[test]
fn the_statistics_of_verify_and_dedupe_say_nothing_of_the_solver() {
    for (command, is_told) in [("solve", true), ("verify", false), ("dedupe", false)] {
        let stats = sudoku(&format!("{command} --stats"), SOLVED).err;
        let told = ["\ntime: ", "\nguesses: ", "\ninstruction set: "].map(|label| stats.contains(label));
        assert_eq!(told, [true, is_told, is_told], "{stats}");
    }
}
