//! The attempt in a model's reply. The puzzle is known, so its givens tell an attempt from a check, an
//! example or a quotation.

mod rows;

use crate::grid::Grid;
pub use rows::with_arrays_on_one_line;
use rows::{Rows, grids_in};

const THINKING_TAGS: [&str; 3] = ["think", "thinking", "reasoning"];
const ANSWER_TAGS: [&str; 2] = ["answer", "solution"];

/// Why an attempt cannot be graded.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    /// It offers two different attempts.
    Several,
    Rows(usize),
    Cells(usize),
}

/// The last grid that keeps most of the givens and fills cells in, or else the last full grid.
pub fn attempt(reply: &str, puzzle: &Grid) -> Option<Result<Grid, Unreadable>> {
    let reply = reply.to_ascii_lowercase();
    let reply = without_thinking(&reply);
    let tagged = last_tagged(reply);
    // A final answer counts if a grid follows it. A reply may box each of its cells, so few are tried.
    let after_tag = tagged.map_or(reply, |(_, after)| after);
    let mut marked = final_answers(after_tag).into_iter().rev().take(8);
    let unmarked = tagged.map_or(reply, |(inside, _)| inside);
    let is_full = |rows: &&Rows| rows.len() > 4 && !rows.iter().any(|row| row.contains(&0));
    marked
        .find_map(|part| last_attempt(part, puzzle, false))
        .or_else(|| last_attempt(unmarked, puzzle, tagged.is_some()))
        .or_else(|| grids_in(unmarked).iter().rfind(is_full).map(grid_of))
}

/// A later attempt takes an earlier one back, unless they stand in one tag, or "or" joins them.
fn last_attempt(text: &str, puzzle: &Grid, is_tagged: bool) -> Option<Result<Grid, Unreadable>> {
    let is_choice = || after_last_or(text).is_some_and(|rest| attempts_in(rest, puzzle).len() == 1);
    match &attempts_in(text, puzzle)[..] {
        [] => None,
        [_, _, ..] if is_tagged || is_choice() => Some(Err(Unreadable::Several)),
        [.., last] => Some(grid_of(last)),
    }
}

/// What follows the last "or" that stands between two rows of digits.
fn after_last_or(text: &str) -> Option<&str> {
    fn starts_with_row(marks: impl Iterator<Item = char>) -> bool {
        marks.filter(|mark| mark.is_alphanumeric()).take(9).filter(char::is_ascii_digit).count() == 9
    }
    let mut sides = text.rmatch_indices("or").map(|(at, or)| (&text[..at], &text[at + or.len()..]));
    let is_between = |(before, after): &(&str, &str)| {
        starts_with_row(before.chars().rev()) && starts_with_row(after.chars())
    };
    sides.find(is_between).map(|(_, after)| after)
}

fn without_thinking(reply: &str) -> &str {
    let end_of = |tag| reply.rfind(&format!("</{tag}>")).map(|at| at + str::len(tag) + 3);
    let rest = &reply[THINKING_TAGS.into_iter().filter_map(end_of).max().unwrap_or(0)..];
    let unclosed = THINKING_TAGS.into_iter().filter_map(|tag| rest.find(&format!("<{tag}>"))).min();
    &rest[..unclosed.unwrap_or(rest.len())]
}

/// What the last `<answer>` or `<solution>` holds, and what follows it.
fn last_tagged(reply: &str) -> Option<(&str, &str)> {
    let last_of = |tag| {
        let (opener, closer) = (format!("<{tag}>"), format!("</{tag}>"));
        let start = reply[..reply.rfind(&closer)?].rfind(&opener)? + opener.len();
        reply[start..].split_once(&closer).filter(|(inside, _)| !inside.is_empty())
    };
    ANSWER_TAGS.into_iter().filter_map(last_of).min_by_key(|(_, after)| after.len())
}

/// What follows each heading "Final answer", each `\boxed` and each open tag, the longest first.
fn final_answers(reply: &str) -> Vec<&str> {
    let after = |mark: &'static str| reply.match_indices(mark).map(|(at, mark)| &reply[at + mark.len()..]);
    let is_heading = |rest: &&str| {
        rest.chars().take_while(|sign| !sign.is_alphanumeric()).any(|sign| ":\n".contains(sign))
    };
    let mut parts: Vec<&str> = ["<answer>", "<solution>", "\\boxed"].into_iter().flat_map(after).collect();
    parts.extend(after("final answer").filter(is_heading));
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts
}

/// Rows that only repeat the start of the attempt before them are a check, and no new attempt.
fn attempts_in(text: &str, puzzle: &Grid) -> Vec<Rows> {
    let mut attempts = grids_in(text);
    attempts.retain(|rows| follows(rows, puzzle));
    attempts.dedup_by(|later, earlier| earlier.starts_with(later));
    attempts
}

/// Whether the rows keep most of the givens that fall on them, and fill in more than a slip in copying would.
fn follows(rows: &Rows, puzzle: &Grid) -> bool {
    let pairs = || rows.iter().zip(puzzle.0.chunks(9)).flat_map(|(row, givens)| row.iter().zip(givens));
    let givens = pairs().filter(|&(_, &given)| given != 0).count();
    let kept = pairs().filter(|&(&cell, &given)| given != 0 && cell == given).count();
    let filled = pairs().filter(|&(&cell, &given)| given == 0 && cell != 0).count();
    givens >= 3 && 2 * kept > givens && filled > 2
}

fn grid_of(rows: &Rows) -> Result<Grid, Unreadable> {
    let cells = rows.concat();
    match rows.iter().find(|row| row.len() != 9) {
        Some(_) if cells.len() != 81 => Err(Unreadable::Cells(cells.len())),
        Some(row) => Err(Unreadable::Cells(row.len())),
        None => cells.try_into().map(Grid).map_err(|_| Unreadable::Rows(rows.len())),
    }
}
