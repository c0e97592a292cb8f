//! The same puzzles, written as datasets have them.

pub struct Layout {
    /// What stands for its file in a command.
    pub mark: &'static str,
    pub header: &'static str,
    /// The lines of a record, given its id, puzzle and solution.
    pub write: fn(usize, &str, &str) -> String,
}

pub const LAYOUTS: [Layout; 5] = [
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
            format!("{}\n", serde_json::json!({ "id": id, "puzzle": puzzle, "solution": solution }))
        },
    },
    Layout {
        mark: "{arrays}",
        header: "",
        write: |id, puzzle, _| {
            let digits: Vec<_> = puzzle.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
            format!("{}\n", serde_json::json!({ "id": id, "puzzle": Vec::from_iter(digits.chunks(9)) }))
        },
    },
    Layout {
        mark: "{rows}",
        header: "",
        write: |_, puzzle, _| {
            (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect::<String>() + "\n"
        },
    },
];
