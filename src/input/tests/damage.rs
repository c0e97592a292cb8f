//! In every layout, damage to one puzzle of a list costs no other its answer or its place.

use fastrand::Rng;

use super::{BLANKS, GRIDS, LISTS, MALFORMED, draw, faults, join, read, rows, sheet};
use crate::grid::Grid;
use crate::search::dlx::Dlx;
use crate::search::verdict;

/// What stands above the records, between them and below, and a record. In that, `@` is the puzzle
/// and `$` its solution, each as `write` writes 81 cells or fewer.
struct Writing {
    around: [&'static str; 3],
    record: String,
    write: Box<dyn Fn(&str) -> String>,
}

fn array(cells: &str, blank: &str, between_rows: &str) -> String {
    let rows: Vec<_> = rows(cells).lines().map(|row| join(row, 1, ", ").replace('.', blank)).collect();
    format!("[[{}]]", rows.join(&format!("],{between_rows}[")))
}

fn framed(cells: &str) -> String {
    let row = |row: &str| format!("| {} |\n", join(&join(row, 1, " "), 6, "| ").replace('.', " "));
    let rule = "+-------+-------+-------+\n";
    let lines: Vec<_> = rows(cells).lines().map(row).collect();
    lines.chunks(3).map(|band| rule.to_owned() + &band.concat()).collect::<String>() + rule
}

fn layouts() -> Vec<Writing> {
    fn layout(around: [&'static str; 3], record: &str, write: impl Fn(&str) -> String + 'static) -> Writing {
        Writing { around, record: record.to_owned(), write: Box::new(write) }
    }
    const LINES: [&str; 3] = ["", "\n", "\n"];
    let zeros = |cells: &str| cells.replace('.', "0");
    let table = |cells: &str, write: fn(&str) -> String| {
        rows(cells).lines().map(|row| write(row).replace('.', " ") + "\n").collect::<String>()
    };
    let mut layouts = vec![
        layout(LINES, "@", |cells| cells.replace('.', "·")),
        layout(LINES, "@", |cells| join(cells, 1, " ")),
        layout(LINES, "@", move |cells| join(&zeros(cells), 1, ",")),
        layout(LINES, "Puzzle: @\nSolution: $", str::to_owned),
        layout(["id,puzzle,solution\n", "\n", "\n"], "7,@,$", zeros),
        layout(["solution;level;quizzes\n", "\n", "\n"], "\"$\";\"easy; short\";\"@\"", str::to_owned),
        layout(["id,puzzle\n", "\n", "\n"], "7,\"@\"", |cells| join(cells, 9, "\n")),
        layout(["id,puzzle\n", "\n", "\n"], "7,\"@\"", |cells| array(cells, "0", " ")),
        layout(LINES, r#"{"id": 7, "name": "No #7", "puzzle": "@", "solution": "$"}"#, zeros),
        layout(LINES, r#"{"question": "@", "answer": "$"}"#, move |cells| {
            join(&join(&zeros(cells), 1, " "), 18, "\\n")
        }),
        layout(LINES, r#"{"task": @, "grid": $}"#, |cells| array(cells, "null", " ")),
        layout(LINES, "@", |cells| array(cells, "0", "")),
        layout(LINES, "board = @", |cells| array(cells, "-1", "\n         ")),
        layout(["[", ",", "]"], "\"@\"", str::to_owned),
        layout(["[\n  ", ",\n  ", "\n]\n"], "\"@\"", zeros),
        layout(["[", ",", "]"], "@", |cells| array(cells, "\"\"", "")),
        layout(["[", ",", "]"], r#"{"solution":"$","puzzle":"@"}"#, str::to_owned),
        layout(
            ["{\"puzzles\": [\n", ",\n", "\n]}\n"],
            "  {\n    \"id\": 7,\n    \"puzzle\": \"@\",\n    \"solution\": \"$\"\n  }",
            zeros,
        ),
        layout(["[\n", ",\n", "\n]\n"], "  {\n    \"board\": @\n  }", |cells| array(cells, "0", "\n      ")),
        layout(["", "\n", ""], "@", sheet),
        layout(["", "\n", ""], "@", framed),
        layout(["", "\n", ""], "Puzzle:\n@\nSolution:\n$", rows),
        layout(["", "\n", ""], "| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n@", move |cells| {
            table(cells, |row| format!("| {} |", join(row, 1, " | ")))
        }),
        layout(["", "\n", ""], "\\begin{tabular}{ccccccccc}\n\\hline\n@\\end{tabular}\n", move |cells| {
            table(cells, |row| join(row, 1, " & ") + " \\\\ \\hline")
        }),
    ];
    for (list, blank) in LISTS.into_iter().flat_map(|list| BLANKS[..3].iter().map(move |blank| (list, blank)))
    {
        layouts.push(layout(LINES, list, |cells| cells.replace('.', blank)));
    }
    for (style, blank) in GRIDS.into_iter().flat_map(|style| [".", "0"].map(|blank| (style, blank))) {
        layouts.push(layout(["", "", ""], "@", move |cells| draw(&rows(cells), blank, style)));
    }
    layouts
}

/// Three puzzles of the sample list, each with its solution.
fn examples(rng: &mut Rng) -> [[String; 2]; 3] {
    let sample: Vec<_> = include_str!("../../../puzzles/sample.txt").lines().skip(1).collect();
    [(); 3].map(|()| {
        let (puzzle, mut solutions) = (sample[rng.usize(..sample.len())], Vec::new());
        verdict::solve(
            &mut Dlx::new(),
            &[Grid::from_text(puzzle.as_bytes().try_into().unwrap())],
            &mut solutions,
        );
        [puzzle.to_owned(), String::from_utf8_lossy(&solutions[0].text()).into_owned()]
    })
}

/// Damages the middle one of three records in each of the `ways`, given the layout and its two grids.
fn check(seed: u64, ways: impl Fn(&Writing, &[String; 2], &mut Rng) -> Vec<String>) {
    let mut rng = Rng::with_seed(seed);
    for layout in &layouts() {
        let examples = examples(&mut rng);
        let [first, middle, last] =
            examples.each_ref().map(|[puzzle, solution]| layout.record(puzzle, solution));
        let [above, between, below] = layout.around;
        let list = |middle: &str| format!("{above}{first}{between}{middle}{between}{last}{below}");
        assert_eq!(
            read(&list(&middle)),
            examples.each_ref().map(|[puzzle, _]| puzzle.as_str()),
            "{}",
            list(&middle)
        );
        for damaged in ways(layout, &examples[1], &mut rng) {
            let found = read(&list(&damaged));
            // Nothing mends a stray bracket or quote in several lines, nor the syntax of a document.
            let may_split = damaged.contains('\n') && marks(&damaged) > marks(&middle) || above == "[";
            let is_in_place = matches!(&found[..], [first, between @ .., last]
                if *first == examples[0][0] && *last == examples[2][0] && !between.is_empty()
                    && (between.len() == 1 || may_split && between.iter().all(|record| record == MALFORMED)));
            assert!(is_in_place, "{}\n{:?}", list(&damaged), faults(&list(&damaged)));
        }
    }
}

fn marks(text: &str) -> usize {
    text.matches(['[', ']', '{', '}', '"']).count()
}

impl Writing {
    fn record(&self, puzzle: &str, solution: &str) -> String {
        self.record.replace('@', &(self.write)(puzzle)).replace('$', &(self.write)(solution))
    }
}

#[test]
fn a_puzzle_cut_at_every_length() {
    check(1, |layout, [puzzle, solution], _| {
        // Of a drawn grid, a few blanks cannot be told from its frame, nor whole bands from those of the next.
        let is_drawn = (layout.write)(puzzle).ends_with('\n');
        let is_banded = (layout.write)(puzzle).matches("\n\n").count() == 3;
        // In code, a few digits may be a number.
        let is_code = layout.record.starts_with("board") || layout.record == "\"@\"";
        let shortest = if is_drawn {
            18
        } else if is_code {
            9
        } else {
            1
        };
        let can_be_told = |&length: &usize| !(is_banded && length % 27 == 0);
        (shortest..81).filter(can_be_told).map(|length| layout.record(&puzzle[..length], solution)).collect()
    });
}

#[test]
fn a_solution_cut_at_every_length() {
    check(2, |layout, [puzzle, solution], _| {
        (0..81)
            .filter(|_| layout.record.contains('$'))
            .map(|length| layout.record(puzzle, &solution[..length]))
            .collect()
    });
}

#[test]
fn a_line_cut_anywhere_after_its_first_cells() {
    check(3, |layout, [puzzle, solution], _| {
        let (record, grid) = (layout.record(puzzle, solution), (layout.write)(puzzle));
        let start = record.find(&grid).unwrap()
            + grid.find(|cell: char| cell.is_ascii_digit() || cell == '.').unwrap()
            + 4;
        let is_line = !record.contains('\n') && layout.around[1] == "\n";
        (start..record.len())
            .filter(|_| is_line)
            .filter_map(|end| record.get(..end))
            .map(str::to_owned)
            .collect()
    });
}

const STRANGERS: &str = "05.-x?Oaé¤ ,;:|#'[]{}\t\0\u{7}\u{fffd}\"";

#[test]
fn one_cell_of_a_puzzle_or_its_solution_changed() {
    check(4, |layout, grids, rng| {
        let change = |stranger: char| {
            let (mut grids, cell) = (grids.clone(), rng.usize(..81));
            grids[rng.usize(..2)].replace_range(cell..=cell, "~");
            layout.record(&grids[0], &grids[1]).replace('~', &stranger.to_string())
        };
        // A quote ends a quoted field of several lines.
        let is_fair = |&stranger: &char| stranger != '"' || !layout.record.contains("7,\"");
        STRANGERS.repeat(8).chars().filter(is_fair).map(change).collect()
    });
}

#[test]
fn any_character_of_a_line_changed() {
    check(5, |layout, [puzzle, solution], rng| {
        let line: Vec<char> = layout.record(puzzle, solution).chars().collect();
        let change = |stranger: char| {
            let (mut line, at) = (line.clone(), rng.usize(3..line.len() - 1));
            line[at] = stranger;
            String::from_iter(line)
        };
        let is_fair = |_: &char| !line.contains(&'\n') && !line.contains(&'[') && !line.contains(&'{');
        STRANGERS.repeat(8).chars().filter(is_fair).map(change).collect()
    });
}
