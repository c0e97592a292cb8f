//! Hints that teach: nudges, chains a link a line, and pictures.

use serde_json::{Value, json};

use crate::picture_reader::{Seen, between};
use crate::rate::BEYOND;
use crate::*;

/// A kite is needed here, and then a digit can be placed.
pub const KITE: &str = "46139..7..735..9...9......36.21.93.7739..5..114..3729.3.4.....9916453728.279.1.34";
const X_WING: &str = "...4.6593396.7.......923.6.....629.4942...6..6..749..1.6..31..9..96.7...7.3294..6";

pub fn object(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&sudoku(&format!("{arguments} --format json"), input).out).unwrap()
}

#[test]
fn a_nudge_tells_where_to_look_and_then_for_what() {
    let last_cell = format!("5.{}", &SOLVED[2..]);
    let beyond = format!("{}1{}", &BEYOND[..65], &BEYOND[66..]);
    let puzzles = lines(&[CLASSIC, KITE, &last_cell, &beyond]);
    let no_logic = "logic runs out here; --detail all reveals a digit";
    sudoku("hint --detail where", &puzzles).is(
        &["look at box 2", "look at the 8s", "look at box 1", no_logic],
        &[&floor_note(4)],
        0,
    );
    let how = [
        "look at box 2 (hidden single)",
        "look at the 8s (two-string kite)",
        "look at box 1 (full house)",
        no_logic,
    ];
    sudoku("hint --detail how", &puzzles).is(&how, &[&floor_note(4)], 0);
    assert_eq!(sudoku("hint --detail all", &puzzles), sudoku("hint", &puzzles));
}

#[test]
fn no_format_of_a_nudge_gives_a_digit_away() {
    assert_eq!(object("hint --detail where", KITE)["steps"], json!([{"text": "look at the 8s"}]));
    let how = json!([{"technique": "hidden-single", "rating": 1.2, "name": "hidden single", "text": "look at box 2 (hidden single)"}]);
    assert_eq!(object("hint --detail how", CLASSIC)["steps"], how);
    assert!(!sudoku("hint --detail how --format grid", KITE).out.contains(['*', '[']));

    let picture = sudoku("hint --detail how --format svg", CLASSIC).out;
    let digits = (1..=9).map(|digit| picture.matches(&format!(">{digit}</text>")).count());
    assert_eq!(digits.sum::<usize>(), CLASSIC.matches(char::is_numeric).count());
    assert_eq!(picture.matches(r#"width="60""#).count(), 9);

    let typo = sudoku("hint --detail where", UNSOLVABLE).out;
    assert!(typo.ends_with("\n  2 possible typos to check against the source: look at r1c3\n"));
    assert_eq!(object("hint --detail where", UNSOLVABLE).get("repairs"), None);
    let refusal =
        "sudoku: --format marks takes one step, so it needs --detail all, and neither --all nor --technique";
    sudoku("hint --detail how --format marks", CLASSIC).is(&[], &[refusal], 2);
}

#[test]
fn a_step_has_its_familiar_name_beside_its_technique() {
    let kite = &object("hint --steps explainer", KITE)["steps"][0];
    assert_eq!([&kite["technique"], &kite["name"]], ["x-chain", "Two-String Kite"]);
    assert_eq!(kite["rating"], 6.6);
}

#[test]
fn a_chain_is_one_line_in_a_pipe_and_a_link_a_line_over_a_grid() {
    let text = sudoku("hint --steps explainer", KITE).out;
    assert!(text.lines().count() == 3 && text.contains(" cannot both be 8 (X-chain, Two-String Kite)\n"));
    let chain = [
        "r4c5 = 4, in 2 steps:",
        "  1. remove 8 from r4c5 (X-chain, Two-String Kite):",
        "       if r4c2 is not 8, then r7c2 is: the only other 8 in column 2",
        "       if r7c2 is 8, then r9c1 is not: both are in box 7",
        "       if r9c1 is not 8, then r9c5 is: the only other 8 in row 9",
        "       so r4c2 or r9c5 is 8, and either way r4c5 is not 8",
        "       (8)r4c2=r7c2-r9c1=r9c5 => r4c5<>8",
        "       c1  c2  c3    c4  c5  c6    c7  c8  c9",
    ];
    assert!(sudoku("hint --steps explainer --format grid", KITE).out.starts_with(&lines(&chain)));
}

/// What a terminal shows of a run that succeeds or not.
#[cfg(unix)]
pub fn at_a_terminal(arguments: &str, input: &str) -> String {
    let (screen, device) = terminal::terminal();
    let mut end = std::fs::File::from(device.try_clone().unwrap());
    let mut child = command(arguments).env("NO_COLOR", "1").stdout(device).spawn().unwrap();
    let input = input.to_owned();
    thread::spawn(move || {
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap();
        end.write_all(b"<end>").unwrap();
    });
    terminal::read_until(&screen, "<end>").replace("<end>", "")
}

#[cfg(unix)]
#[test]
fn at_a_terminal_no_line_passes_80_columns() {
    let hard = crate::rate::rated().filter(|&(_, rating)| rating >= "7").step_by(4).map(|(puzzle, _)| puzzle);
    let puzzles = lines(&hard.chain([KITE, BEYOND, SIX, UNSOLVABLE]).collect::<Vec<_>>());
    for arguments in [
        "explain",
        "explain --steps explainer",
        "hint",
        "hint --all",
        "hint --format grid",
        "hint --format marks",
    ] {
        let screen = at_a_terminal(arguments, &puzzles);
        assert_eq!(screen.lines().find(|line| line.chars().count() > 80), None, "{arguments}");
        assert!(screen.contains(" => r") || arguments.starts_with("hint"), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn at_a_terminal_a_grid_and_its_conclusion_fit_24_rows() {
    // Each position on the way to the solution, so that every step is the first of some hint.
    let mut position = lines(&["4.6", "5.6", "6.2", "7.3", "8.8"].map(crate::rate::rated_as));
    let mut positions = String::new();
    for _ in 0..60 {
        position = sudoku("hint --steps explainer --format marks", &position).out;
        positions += &position;
    }
    let screen = at_a_terminal("hint --steps explainer --format grid", &positions);
    assert_eq!(screen.lines().find(|line| line.chars().count() > 80), None);
    assert!(screen.contains("(dynamic chains)") && !screen.contains('…'));
    let rows: Vec<&str> = screen.lines().collect();
    for bottom in (0..rows.len()).filter(|&row| rows[row].contains('┘')) {
        // The key and the prompt take the last two rows, and the grid the 14 before them.
        let words = rows[bottom.saturating_sub(21)..bottom - 13].concat();
        let words = words.rsplit('┘').next().unwrap();
        assert!([" = ", "remove ", "=> ", "solved"].iter().any(|end| words.contains(end)), "{words}");
    }
}

#[test]
fn a_picture_has_solid_strong_links_dashed_weak_ones_and_slashes_for_what_is_struck() {
    for (puzzle, weak) in [(KITE, 3), (X_WING, 2)] {
        let (picture, steps) = (sudoku("hint --format svg", puzzle).out, &object("hint", puzzle)["steps"]);
        let paths = |class: &str| {
            let paths =
                picture.split("<path ").filter(|path| path.starts_with(&format!("class=\"{class}\"")));
            paths.map(|path| path.contains("dasharray")).collect::<Vec<_>>()
        };
        assert_eq!((paths("strong"), paths("weak")), (vec![false; 2], vec![true; weak]));
        assert_eq!(paths("struck").len(), steps[0]["removed"].as_array().unwrap().len());
        assert_eq!(picture.matches(r#"dy="6""#).count(), 1, "one digit is to be written");
        assert_eq!(sudoku("show", &picture).out.trim(), puzzle);
    }
    assert!(
        sudoku("hint --steps explainer --format svg", KITE).out.contains("r9c5 =&gt; r4c5&lt;&gt;8</text>")
    );
}

/// The digits of the first grid, which end where the names of its rows start, left of it.
fn seen(picture: &str) -> Seen {
    Seen::in_picture(picture.split("<text x=\"-").next().unwrap().split("<text class").next().unwrap())
}

#[test]
fn a_picture_has_all_candidates_and_arrows_that_run_as_the_words_do() {
    let picture = sudoku("hint --steps explainer --format svg", KITE).out;
    let pencilled = sudoku("show --format svg", sudoku("show --format marks", KITE).out).out;
    assert_eq!(seen(&picture), Seen::in_picture(&pencilled));
    // An 8 stands 18 below the middle of its cell.
    let cell = |place: &str| {
        let (x, y) = place.split_once(',').unwrap();
        let [row, column] =
            [(y, 18.0), (x, 0.0)].map(|(at, off)| (at.parse::<f32>().unwrap() - off) as u32 / 60 + 1);
        format!("r{row}c{column}")
    };
    let ends = |path: &str| {
        let places: Vec<&str> = between(path, "M", "\"").split(['Q', ' ']).collect();
        format!("{}={}", cell(places[0]), cell(places[2]))
    };
    let mut strong = Vec::from_iter(picture.split("class=\"strong\"").skip(1).map(ends));
    strong.sort();
    assert_eq!(strong, ["r4c2=r7c2", "r9c1=r9c5"]);
    let first_height = between(between(&picture, "<svg y=\"0\"", ">"), "height=\"", "\"");
    assert!(picture.contains(&format!("<svg y=\"{first_height}\"")), "the second step is under the first");
}

#[test]
fn a_picture_frames_a_wrong_digit_and_does_not_call_it_a_given() {
    let [attempt, givens] = ["1", "."].map(|first| format!("{first}{}", &CLASSIC[1..]));
    let picture = sudoku("hint --format svg --answers - puzzles/classic.txt", &attempt).out;
    assert_eq!(seen(&picture), Seen::of(&givens, &attempt));
    assert_eq!(picture.matches(r#"<rect class="fault" x="3" y="3" width="54""#).count(), 1);
}

#[test]
fn several_hints_as_pictures_need_a_folder() {
    let (folder, puzzles) = (tempfile::tempdir().unwrap(), lines(&[KITE, SHORT, CLASSIC]));
    let run = sudoku("hint --format svg", &puzzles);
    assert!(run.out.is_empty() && run.err.contains("--out-dir") && run.exit == 2);
    sudoku(&format!("hint --out-dir {}", folder.path().display()), &puzzles);
    let third = std::fs::read_to_string(folder.path().join("0003.svg")).unwrap();
    assert_eq!(third, sudoku("hint --format svg", CLASSIC).out);
}

#[test]
fn a_page_has_a_picture_of_each_step_and_needs_nothing_else() {
    let page = sudoku("explain --steps explainer --format html", lines(&[KITE, SHORT, UNSOLVABLE])).out;
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert!(["<script", "src=", "href=", "url("].iter().all(|link| !page.contains(link)));
    // One more shows the solution, and one the typo.
    let steps = object("explain --steps explainer", KITE)["steps"].as_array().unwrap().len();
    assert_eq!(page.matches("<svg").count(), steps + 2);
    assert!(page.contains("r4c5&lt;&gt;8</p>") && page.contains("r1c3 may be blank, not 1</p>"));
    let solution = sudoku("solve", KITE).out;
    assert_eq!(seen(page.split("<svg").nth(steps + 1).unwrap()), Seen::of(KITE, solution.trim()));
    assert_eq!(sudoku("show", page).out, lines(&[KITE, "malformed", UNSOLVABLE]));
}

#[test]
fn an_explanation_takes_an_attempt_as_a_hint_does() {
    let nearly = format!("53.{}", &SOLVED[3..]);
    let explain = |attempt: &str| sudoku("explain --answers - puzzles/classic.txt", attempt);
    assert_eq!(explain(&nearly), sudoku("explain", &nearly));
    assert_eq!(explain(&nearly), sudoku("explain", format!("{CLASSIC},{nearly}")));
    explain(UNSOLVABLE).is(&["wrong: r1c3 is not 1"], &[], 0);
    let wrong = object("explain --answers - puzzles/classic.txt", UNSOLVABLE);
    assert_eq!(
        (&wrong["wrong"], &wrong["steps"]),
        (&json!([{"row": 1, "column": 3, "digit": 1}]), &json!([]))
    );
}

#[test]
fn a_picture_has_only_the_key_that_it_needs() {
    let keys = ["On a disc", "Slashed", "Solid arrow", "Frames with one letter"];
    let shown = |puzzle| {
        let picture = sudoku("hint --format svg", puzzle).out;
        keys.map(|key| picture.contains(key))
    };
    assert_eq!(shown(CLASSIC), [true, false, false, false]);
    assert_eq!(shown(KITE), [true, true, true, false]);
}
