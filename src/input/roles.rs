//! What the name of a column, a key or a label says of the grid under it.

use super::characters::bare;
use super::record::Needs;

/// Of two in one record, the earlier name is the puzzle's.
const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "quizzes", "initial_board", "question", "que", "task", "board", "value"];
const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "sol", "answer", "ideal"];
const ATTEMPT_NAMES: [&str; 8] = [
    "final_board",
    "parsed_board",
    "attempt",
    "prediction",
    "response",
    "completion",
    "output",
    "model_output",
];
/// The columns with a grid that `--append` adds, other than `solve`.
const APPENDED_NAMES: [&str; 2] = ["canonical", "minimize"];

/// Of several fields that could be the attempt, the last in this order counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// With the place of its name in [`PUZZLE_NAMES`].
    Puzzle(u8),
    /// Added by `--append`: the puzzle only if no other field could be.
    Appended,
    /// What is left where a grid was, too little to be taken for a second puzzle.
    Remains,
    #[default]
    Unnamed,
    /// Named `grid`: the solution if there is a puzzle beside it.
    Grid,
    /// Added by `solve --append`.
    Solved,
    Solution,
    /// Named `state`, which may as well hold `Ohio`.
    State,
    Attempt,
    /// Named by `--column`.
    Chosen,
}

impl Role {
    /// That of a chat's `user` message.
    pub const QUESTION: Self = Self::Puzzle(3);
    /// From here on, a puzzle's names may also be those of a grid in play.
    pub const BOARD: Self = Self::Puzzle(6);
    pub const VALUE: Self = Self::Puzzle(7);

    pub fn named(name: &[u8], needs: &Needs) -> Self {
        let name = bare(name);
        let is = |known: &&str| name.eq_ignore_ascii_case(known.as_bytes());
        let is_appended = |known: &&str| match name.strip_prefix(known.as_bytes()) {
            Some([b'_', number @ ..]) => number.iter().all(u8::is_ascii_digit),
            rest => rest.is_some_and(<[u8]>::is_empty),
        };
        match PUZZLE_NAMES.iter().position(is) {
            _ if needs.column.as_deref().iter().any(is) => Self::Chosen,
            Some(rank) => Self::Puzzle(rank as u8),
            None if SOLUTION_NAMES.iter().any(is) => Self::Solution,
            None if ATTEMPT_NAMES.iter().any(is) => Self::Attempt,
            None if is(&"state") => Self::State,
            None if is(&"grid") => Self::Grid,
            None if is_appended(&"solve") => Self::Solved,
            None if APPENDED_NAMES.iter().any(is_appended) => Self::Appended,
            None => Self::Unnamed,
        }
    }

    /// What a text calls the grid after it. A label is a role's name with no other word but a number,
    /// `your` or `the`, as in `Solution 3`. In code and markup it is the name before `=` or `>`.
    pub fn labelled(text: &[u8], needs: &Needs) -> Self {
        let is_gap = |byte: &u8| !byte.is_ascii_alphabetic() && *byte != b'_';
        let is_filler = |word: &[u8]| {
            ["", "your", "the"].iter().any(|filler| word.eq_ignore_ascii_case(filler.as_bytes()))
        };
        let mut words = text.rsplit(is_gap).filter(|word| !is_filler(word));
        let Some(name) = words.next() else { return Self::Unnamed };
        let after = text.rsplit(|byte| !is_gap(byte)).next().unwrap_or_default();
        let is_assigned = after.iter().any(|byte| b"=>".contains(byte));
        let is_key = after.contains(&b':')
            && (b"\"'".contains(&after[0]) || text.iter().any(|byte| b"{,".contains(byte)));
        match Self::named(name, needs) {
            role if is_assigned || is_key => role,
            // `Solutions` heads a list of its own, and `Solve:` a puzzle.
            _ if name.eq_ignore_ascii_case(b"solutions") || words.next().is_some() => Self::Unnamed,
            Self::Solved | Self::Appended => Self::Unnamed,
            role => role,
        }
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle(_))
    }

    /// Whether its name can mean nothing but a puzzle.
    pub fn is_surely_puzzle(self) -> bool {
        self < Self::QUESTION
    }

    /// Whether it is a solution or an attempt.
    pub fn is_answer(self) -> bool {
        self >= Self::Solved
    }

    pub fn is_solution(self) -> bool {
        self <= Self::Solution
    }

    /// Whether a field of this role is meant to hold a grid, whatever it does hold.
    pub fn promises_grid(self) -> bool {
        !matches!(self, Self::Unnamed | Self::Appended)
    }
}
