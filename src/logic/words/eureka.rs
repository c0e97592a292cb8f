//! Chains as the forums write them: `(7)r1c7=r6c7-r5c8=r5c5 => r1c5<>7`.
//!
//! `=` is a strong link and `-` a weak one. A digit holds until the next is named, and links within
//! a cell stand between its brackets, as in `(1=2)r1c1`.

use crate::logic::position::sets::Candidate;
use crate::logic::step::Step;
use crate::logic::words::links::Link;

/// The links from `start` on, unless they branch: the notation is for one line of links.
pub fn line(start: Candidate, links: &[Link]) -> Option<String> {
    let mut nodes = vec![("", start)];
    for &link in links {
        let (from, to) = link.ends();
        if from != nodes[nodes.len() - 1].1.into() {
            return None;
        }
        nodes.push((if matches!(link, Link::Strong { .. }) { "=" } else { "-" }, to));
    }
    let (mut text, mut named) = (String::new(), String::new());
    for in_cell in nodes.chunk_by(|(_, one), (_, other)| one.cell == other.cell) {
        let (sign, Candidate { cell, digit }) = in_cell[0];
        let more: String = in_cell[1..].iter().map(|(sign, node)| format!("{sign}{}", node.digit)).collect();
        let digits = format!("({digit}{more})");
        text += &format!("{sign}{}{cell}", if more.is_empty() && digits == named { "" } else { &digits });
        named = digits;
    }
    Some(text)
}

/// As in `=> r1c5<>7, r2c5<>7` or `=> r1c5=7`.
pub fn conclusion(step: &Step) -> String {
    let placed = step.placed().map(|Candidate { cell, digit }| format!("{cell}={digit}"));
    let removed = step.removed();
    let removed = removed.iter().map(|Candidate { cell, digit }| format!("{cell}<>{digit}"));
    format!("=> {}", placed.into_iter().chain(removed).collect::<Vec<_>>().join(", "))
}
