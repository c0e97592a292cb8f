//! What the name of a column, a key or a label says of the grid under it.

use super::characters::bare;
use super::record::Needs;

/// Of several fields that could be the attempt, the last in this order counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Of two in one record, that with the lower rank is the puzzle.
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
        if needs.column.as_ref().is_some_and(|column| name.eq_ignore_ascii_case(column.as_bytes())) {
            return Self::Chosen;
        }
        let mut buffer = [0; 16];
        let Some(lower) = buffer.get_mut(..name.len()) else { return Self::Unnamed };
        lower.iter_mut().zip(name).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
        match &*lower {
            b"puzzle" => Self::Puzzle(0),
            b"quizzes" => Self::Puzzle(1),
            b"initial_board" => Self::Puzzle(2),
            b"question" => Self::QUESTION,
            b"que" => Self::Puzzle(4),
            b"task" => Self::Puzzle(5),
            b"board" => Self::BOARD,
            b"value" => Self::VALUE,
            b"grid" => Self::Grid,
            b"solution" | b"solutions" | b"sol" | b"answer" | b"ideal" => Self::Solution,
            b"state" => Self::State,
            b"final_board" | b"parsed_board" | b"attempt" | b"prediction" => Self::Attempt,
            b"response" | b"completion" | b"output" | b"model_output" => Self::Attempt,
            _ => Self::appended(name),
        }
    }

    /// That of a column which `--append` may have added, such as `solve` or `canonical_2`.
    fn appended(name: &[u8]) -> Self {
        let mut parts = name.splitn(2, |&byte| byte == b'_');
        match parts.next().filter(|_| parts.flatten().all(u8::is_ascii_digit)) {
            Some(b"solve") => Self::Solved,
            Some(b"canonical" | b"minimize") => Self::Appended,
            _ => Self::Unnamed,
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
