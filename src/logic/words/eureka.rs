//! Chains as the forums write them: `(7)r1c7=r6c7-r5c8=r5c5 => r1c5<>7`.
//!
//! `=` is a strong link and `-` a weak one. A digit holds until the next is named, and links within
//! a cell or an almost locked set stand between its brackets, as in `(1=2)r1c1`.

use crate::logic::position::{COLUMNS, Candidate, Cells, LINES, Marks, ROWS, units_of};
use crate::logic::step::{Step, Within};
use crate::logic::words::links::Link;
use crate::logic::words::phrases::all;

/// The links from `start` on, unless they branch: the notation is for one line of links.
pub fn line(start: Marks, links: &[Link]) -> Option<String> {
    // The sign before each node, its digit, and its cells.
    let (mut nodes, mut last) = (vec![("", all(start.all_digits()), start.cells())], start);
    for link in links {
        if std::mem::replace(&mut last, link.to) != link.from {
            return None;
        }
        let mut cells = link.to.cells();
        if let Some(Within::Cells(set)) = link.within {
            cells = set;
            nodes.last_mut()?.2 = set;
        }
        nodes.push((if link.is_strong() { "=" } else { "-" }, all(link.to.all_digits()), cells));
    }
    let (mut text, mut named) = (String::new(), String::new());
    for in_cells in nodes.chunk_by(|(.., one), (.., other)| one == other) {
        let (sign, digit, cells) = &in_cells[0];
        let more: String = in_cells[1..].iter().map(|(sign, digit, _)| format!("{sign}{digit}")).collect();
        let digits = format!("({digit}{more})");
        let shown = if more.is_empty() && digits == named { "" } else { &digits };
        text += &format!("{sign}{shown}{}", group(*cells));
        named = digits;
    }
    Some(text)
}

/// As in `r1c1`, `r1c23` or `r45c6`. Cells that share no line are listed: `r1c1,r2c2`.
fn group(cells: Cells) -> String {
    let lines = |kind| (cells.union(units_of) & kind).iter().map(|line| (line.index() + 1).to_string());
    match cells.common(units_of).meets(LINES) {
        true => format!("r{}c{}", String::from_iter(lines(ROWS)), String::from_iter(lines(COLUMNS))),
        false => Vec::from_iter(cells.iter().map(|cell| cell.to_string())).join(","),
    }
}

/// As in `=> r1c5<>7, r2c5<>7` or `=> r1c5=7`.
pub fn conclusion(step: &Step) -> String {
    let placed = step.placed().map(|Candidate { cell, digit }| format!("{cell}={digit}"));
    let removed = step.removed();
    let removed = removed.iter().map(|Candidate { cell, digit }| format!("{cell}<>{digit}"));
    format!("=> {}", placed.into_iter().chain(removed).collect::<Vec<_>>().join(", "))
}
