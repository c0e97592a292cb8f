//! The same puzzles, written as datasets have them.

use serde_json::{Value, json};

pub struct Layout {
    /// What stands for its file in a command.
    pub mark: &'static str,
    pub header: &'static str,
    /// The lines of a record, given its id, puzzle and solution.
    pub write: fn(usize, &str, &str) -> String,
}

pub const LAYOUTS: [Layout; 7] = [
    Layout { mark: "{solved}", header: "", write: |_, _, solution| format!("{solution}\n") },
    Layout {
        mark: "{csv}",
        header: "id,puzzle,solution\n",
        write: |id, puzzle, solution| format!("{id},{puzzle},{solution}\n"),
    },
    Layout {
        mark: "{jsonl}",
        header: "",
        write: |id, puzzle, solution| {
            format!("{}\n", json!({ "id": id, "puzzle": puzzle, "solution": solution }))
        },
    },
    Layout { mark: "{arrays}", header: "", write: |_, puzzle, _| format!("{}\n", arrays(puzzle)) },
    Layout {
        mark: "{keyed}",
        header: "",
        write: |_, puzzle, _| format!("{}\n", json!({ "puzzle": arrays(puzzle) })),
    },
    Layout {
        mark: "{keyed-with-id}",
        header: "",
        write: |id, puzzle, _| format!("{}\n", json!({ "id": id, "puzzle": arrays(puzzle) })),
    },
    Layout {
        mark: "{rows}",
        header: "",
        write: |_, puzzle, _| {
            (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect::<String>() + "\n"
        },
    },
];

fn arrays(puzzle: &str) -> Value {
    let digits = Vec::from_iter(puzzle.chars().map(|cell| cell.to_digit(10).unwrap_or(0)));
    Value::from_iter(digits.chunks(9))
}
