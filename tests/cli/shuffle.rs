//! `sudoku shuffle`.

use std::collections::HashSet;

use crate::*;

fn copies(options: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let run = sudoku(&format!("shuffle {options}"), input);
    assert_eq!((&*run.err, run.exit), ("", 0));
    run.out.lines().map(str::to_owned).collect()
}

#[test]
fn copies_all_differ_and_keep_their_canonical_form() {
    let input = lines(&sample()[..100]) + &lines(&[SIX, CONFLICT, SOLVED]);
    let copies = copies("-n 5 --seed 1", &input);
    assert_eq!(copies.iter().collect::<HashSet<_>>().len(), 515);
    let forms = sudoku("canonical", &input).out;
    let forms: Vec<_> = forms.lines().flat_map(|form| [form; 5]).collect();
    sudoku("canonical", lines(&copies)).is(&forms, &[], 0);
}

#[test]
fn a_seed_gives_the_same_copies_in_every_release() {
    let known = [
        "6..1...3..584...9.3..5...8.5......21.....36.5942....7.2973.....1..7.8.......52..3",
        "271....48....1.3.9......6..5391.4.......3........871...168.9.237..4...8.3..2...5.",
        "42....789.614.......7.........3.......47.9.......216542...1..6.19..574.35...8..7.",
        "...1..93.7.....2.5958.....11...2...36...1...7.23.8...4...3.61..894.5....3..79....",
    ];
    assert_eq!(copies("-n 2 --seed 1", lines(&[CLASSIC, CLASSIC])), known);
}

#[test]
fn copies_depend_only_on_the_seed_and_the_position() {
    let (many, others) = (lines(&[CLASSIC; 3000]), lines(&[SIX; 2999]) + CLASSIC);
    let three = copies("-n 3 --seed 1 -j1", &many);
    assert_eq!(copies("-n 3 --seed 1 -j4", &many), three);
    assert_eq!(copies("-n 3 --seed 1", others)[8997..], three[8997..]);
    assert!(copies("--seed 1", &many).iter().eq(three.iter().step_by(3)));
    let long = copies("-n 9000 --seed 1", lines(&[CLASSIC; 2]));
    assert_eq!((long.len(), &long[9000..9003]), (18_000, &three[3..6]));
    assert_ne!(copies("--seed 2", CLASSIC)[0], three[0]);
}

#[test]
fn without_a_seed_runs_differ_and_the_statistics_tell_it() {
    let input = lines(&[CLASSIC; 5000]);
    let run = sudoku("shuffle --stats", &input);
    let seed = run.err.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap();
    assert_eq!(lines(&copies(&format!("--seed {seed}"), &input)), run.out);
    assert_ne!(lines(&copies("", &input)), run.out);
}

#[test]
fn the_other_grid_is_moved_by_the_same_map() {
    let unfinished = CLASSIC.replacen('.', "4", 1);
    let input =
        format!("puzzle,attempt\n{CLASSIC},{SOLVED}\n{CLASSIC},{unfinished}\n{CLASSIC},{UNSOLVABLE}\n");
    for format in ["line", "csv", "json"] {
        let copies = lines(&copies(&format!("-n 20 --seed 1 --format {format}"), &input));
        let graded = sudoku("verify --fields verdict,filled,right", copies).out;
        let rows = ["correct,51,51\n", "incomplete,1,1\n", "wrong,1,0\n"].map(|row| row.repeat(20));
        assert_eq!(graded, format!("verdict,filled,right\n{}", rows.concat()), "{format}");
    }
}

#[test]
fn tables_say_which_record_each_copy_is_of() {
    let input = format!("puzzle,solution\n{CLASSIC},{SOLVED}\n{SHORT},\n{SIX},\n");
    let cause = ["sudoku: <stdin>:3: malformed: 80 cells, expected 81"];
    let run = |format: &str| sudoku(&format!("shuffle --seed 1 --format {format}"), &input);
    let plain = run("line").out;
    let [puzzle, solution, "malformed", six] = plain.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{plain}")
    };
    run("csv").is(
        &["source,puzzle,solution", &format!("1,{puzzle},{solution}"), "2,,", &format!("3,{six},")],
        &cause,
        2,
    );
    let first = format!(r#"{{"source":1,"puzzle":"{puzzle}","solution":"{solution}"}}"#);
    run("json").is(
        &[&first, r#"{"source":2,"puzzle":null}"#, &format!(r#"{{"source":3,"puzzle":"{six}"}}"#)],
        &cause,
        2,
    );
}

#[test]
fn a_malformed_record_stands_for_each_of_its_copies() {
    sudoku("shuffle -n 2", SHORT).is(
        &["malformed"; 2],
        &["sudoku: <stdin>:1: malformed: 80 cells, expected 81"],
        2,
    );
    let cause = "sudoku: <stdin>:2: malformed: in the solution, 80 cells, expected 81";
    sudoku("shuffle -n 2", format!("puzzle,solution\n{CLASSIC},{}\n", &SOLVED[1..])).is(
        &["malformed"; 2],
        &[cause],
        2,
    );
}

#[test]
fn an_attempt_is_moved_with_its_solution_even_if_the_record_has_no_puzzle() {
    let copies = [SOLVED, CLASSIC].map(|grid| sudoku("shuffle --seed 1", grid).out.trim_end().to_owned());
    let record = format!(r#"{{"solution":"{SOLVED}","prediction":"{CLASSIC}"}}"#);
    sudoku("shuffle --seed 1", record).is(&[&copies.join("\t")], &[], 0);
}
