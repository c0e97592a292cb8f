//! The one grid in a field of a table or an object, which may be a prompt or a model's whole reply.

use super::cells::{Parsed, solid_grid};
use super::fault::Fault;
use super::roles::{Field, Name};
use super::text::Text;

/// What a reply says before any of these is not its answer.
const OPENERS: [&str; 6] = ["</think>", "</thinking>", "</reasoning>", "<answer>", "<solution>", "\\boxed"];
/// Nor is what it says after any of these.
const CLOSERS: [&str; 5] = ["</answer>", "</solution>", "<think>", "<thinking>", "<reasoning>"];

/// In an answer it is the last grid, even a damaged one. Elsewhere it is the last open one.
#[inline]
pub fn grid_in_field(name: &Name, value: &str) -> Option<Parsed> {
    let is_named = name.is_answer() || name.is_puzzle();
    if value.len() < 40 && !is_named {
        return None;
    }
    solid_grid(value).map(Ok).or_else(|| grid_in_prose(value, name.is_answer(), is_named))
}

fn grid_in_prose(value: &str, is_answer: bool, is_named: bool) -> Option<Parsed> {
    let value = if is_answer { final_part(value) } else { value };
    let mut found = grids_in(&with_arrays_on_one_line(value));
    if value.len() >= 100 || !is_named || !found.iter().all(is_stray) {
        found.retain(|field| !is_stray(field));
    }
    let open = found.iter().rposition(|field| field.cells().is_some() && !field.is_full());
    let whole = found.iter().rposition(|field| field.cells().is_some());
    // Prose of no known name may have any numbers.
    let last = found.len().checked_sub(1).filter(|_| is_named || !value.contains(' '));
    found.swap_remove(if is_answer { last } else { open.or(whole).or(last) }?).grid
}

pub fn grids_in(prose: &str) -> Vec<Field<'static>> {
    let mut text = Text::new(None);
    for line in prose.lines().flat_map(|line| line.split('\r')) {
        text.add(0, line);
    }
    text.end();
    text.passages.into_iter().flat_map(|passage| passage.fields).collect()
}

/// Whether it is a few rows or cells, as reasoning quotes them.
fn is_stray(field: &Field) -> bool {
    matches!(field.grid, Some(Err(Fault::Rows(..=4) | Fault::Size(_) | Fault::Cells(..40))))
}

/// What the writer marks as final outranks the rest, even if it holds no grid.
pub fn final_part(reply: &str) -> &str {
    let lower = reply.to_ascii_lowercase();
    let is_heading = |end: &usize| {
        let mut signs = lower[*end..].chars().take_while(|sign| !sign.is_alphanumeric());
        signs.any(|sign| sign == '\n' || sign == ':')
    };
    let heading = lower.rmatch_indices("final answer").map(|(at, words)| at + words.len()).find(is_heading);
    let openers = OPENERS.iter().filter_map(|opener| Some(lower.rfind(opener)? + opener.len()));
    let start = openers.chain(heading).max().unwrap_or(0);
    let length = CLOSERS.iter().filter_map(|closer| lower[start..].find(closer)).min();
    let part = &reply[start..length.map_or(reply.len(), |length| start + length)];
    part.strip_prefix(':').unwrap_or(part)
}

/// A pretty-printed array has a line for each cell.
fn with_arrays_on_one_line(text: &str) -> String {
    let join = |piece: &str| match piece.split_once(']') {
        Some((cells, rest)) if cells.contains(',') => format!("{}]{rest}", cells.replace(['\r', '\n'], " ")),
        _ => piece.to_owned(),
    };
    text.split('[').map(join).collect::<Vec<_>>().join("[")
}
