//! What the name of a column, a key or a label says of the grid under it.

use std::borrow::Cow;

use super::fault::printable;

/// What a name says of its grid, with the likeliest attempt first. The number ranks the names of a role.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Named by `--column`: by its whole path (0), or by its last key (1).
    ChosenAttempt(u8),
    Attempt(u8),
    Solution(u8),
    /// Named `grid`: the solution beside a puzzle, and else the puzzle.
    Grid,
    #[default]
    Unnamed,
    /// Named by `--puzzle-column`, and ranked as for `--column`.
    ChosenPuzzle(u8),
    Puzzle(u8),
    /// Added by `--append`: the puzzle only if no other field could be.
    Appended,
    /// A model's reasoning, or an earlier reply in a chat: neither the puzzle nor the attempt.
    Context,
}

const PUZZLE: [&str; 10] =
    ["puzzle", "quizzes", "initial_board", "sudoku", "question", "que", "task", "board", "value", "user"];
const SOLUTION: [&str; 6] = ["solution", "solutions", "sol", "answer", "ideal", "solve"];
const ATTEMPT: [&str; 10] = [
    "attempt",
    "prediction",
    "response",
    "completion",
    "output",
    "model_output",
    "final_board",
    "parsed_board",
    "assistant",
    "state",
];

/// A field of such a name may well hold something else than a grid.
const COMMON: [&str; 9] = ["sudoku", "question", "task", "board", "value", "state", "grid", "answer", "user"];

/// The fields that the user has chosen, each by a name, a column's number or a path.
#[derive(Clone, Default)]
pub struct Columns {
    pub puzzle: Option<String>,
    pub attempt: Option<String>,
}

impl Columns {
    /// The role of the field with this path and last key, if the user has chosen it.
    #[inline]
    pub fn role(&self, path: &str, key: &str) -> Option<Role> {
        let rank = |column: &Option<String>| {
            let column = column.as_deref()?;
            Some([path, key].iter().position(|name| name.eq_ignore_ascii_case(column))? as u8)
        };
        rank(&self.puzzle).map(Role::ChosenPuzzle).or_else(|| rank(&self.attempt).map(Role::ChosenAttempt))
    }

    pub fn has_number(&self) -> bool {
        self.puzzle.iter().chain(&self.attempt).any(|column| column.parse::<usize>().is_ok())
    }
}

/// The name of a column, a key or a label.
#[derive(Clone, Default)]
pub struct Name<'a> {
    pub text: Cow<'a, str>,
    pub role: Role,
    pub is_common: bool,
}

impl<'a> Name<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        let stem =
            text.trim_end_matches(|last: char| last.is_ascii_digit()).strip_suffix('_').unwrap_or(&text);
        let rank =
            |names: &[&str]| Some(names.iter().position(|name| name.eq_ignore_ascii_case(stem))? as u8);
        let role = rank(&PUZZLE)
            .map(Role::Puzzle)
            .or_else(|| rank(&SOLUTION).map(Role::Solution))
            .or_else(|| rank(&ATTEMPT).map(Role::Attempt))
            .or_else(|| rank(&["grid"]).map(|_| Role::Grid))
            .or_else(|| rank(&["canonical", "minimize"]).map(|_| Role::Appended));
        Self { is_common: role.is_some() && rank(&COMMON).is_some(), role: role.unwrap_or_default(), text }
    }

    /// This name, with the role that the user has chosen for it, if any.
    pub fn or_chosen(self, role: Option<Role>) -> Self {
        match role {
            Some(role) => Self { role, is_common: false, ..self },
            None => self,
        }
    }

    /// A label is a role's name with no other word but a number, `your` or `the`. In code it is the name
    /// before `=`.
    pub fn of_label(text: &str, columns: &Columns) -> Option<Name<'static>> {
        let is_filler =
            |word: &str| ["", "your", "the"].iter().any(|filler| word.eq_ignore_ascii_case(filler));
        let words = text.rsplit(|mark: char| !mark.is_ascii_alphabetic() && mark != '_');
        let mut words = words.filter(|word| !is_filler(word));
        let word = words.next()?.to_lowercase();
        // `Solutions` heads a list of its own, and `Solve` a puzzle.
        let is_alone = words.next().is_none() && word != "solutions" && word != "solve";
        let is_assigned = text.trim_end().ends_with('=') || text.trim_end().ends_with("= [");
        let chosen = columns.role(&word, &word);
        Some(Name::new(word).or_chosen(chosen)).filter(|name| name.has_role() && (is_alone || is_assigned))
    }

    pub fn borrowed(&self) -> Name<'_> {
        Name { text: Cow::Borrowed(&self.text), ..*self }
    }

    pub fn to_static(&self) -> Name<'static> {
        Name { text: self.text.to_string().into(), ..*self }
    }

    #[inline]
    pub fn is_same(&self, other: &Name) -> bool {
        self.role == other.role && self.text.eq_ignore_ascii_case(&other.text)
    }

    /// As `puzzle2` does beside `puzzle`.
    pub fn starts_like(&self, other: &Name) -> bool {
        let start = self.text.get(..other.text.len());
        !other.text.is_empty() && start.is_some_and(|start| start.eq_ignore_ascii_case(&other.text))
    }

    /// Whether it is a column that a command has added, and that holds no attempt.
    pub fn is_result(&self) -> bool {
        self.text.starts_with("solve") || self.text.starts_with("cause")
    }

    /// For a message.
    pub fn describe(&self) -> String {
        match &*self.text {
            "" => "a grid with no name".to_owned(),
            text => format!("'{}'", printable(text.as_bytes(), 60)),
        }
    }

    pub fn has_role(&self) -> bool {
        !matches!(self.role, Role::Unnamed | Role::Appended | Role::Context)
    }

    /// Whether a field of this name is meant to hold a grid, even where it holds none.
    pub fn promises_grid(&self) -> bool {
        self.has_role() && !self.is_common
    }

    pub fn is_chosen(&self) -> bool {
        matches!(self.role, Role::ChosenAttempt(_) | Role::ChosenPuzzle(_))
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.role, Role::ChosenPuzzle(_) | Role::Puzzle(_))
    }

    pub fn is_attempt(&self) -> bool {
        matches!(self.role, Role::ChosenAttempt(_) | Role::Attempt(_))
    }

    pub fn is_answer(&self) -> bool {
        self.role < Role::Grid
    }

    pub fn is_unnamed(&self) -> bool {
        matches!(self.role, Role::Grid | Role::Unnamed)
    }
}
