//! The shapes that show a step. Each thing has its own, so that the picture reads in black and white.

use std::fmt::Display;

use super::arrow::{Arrow, Place, RADIUS, centre, distance};
use crate::grid::Cell;
use crate::logic::{Candidate, Deduction, Link, Marks};
use crate::output::drawing::{CELL, Point};

const STRONG: &str = "#0b4f9e";
const WEAK: &str = "#8a4a00";
const STRUCK: &str = "#c4160c";
const PLACED: &str = "#0a5c23";
const SETS: [&str; 4] = ["#7b2d9e", "#00786b", "#b35400", "#555555"];

/// What goes under the digits: outlines, then arrows, then a ring round each candidate of the step.
pub fn under(deduction: &Deduction) -> String {
    let mut svg = String::new();
    for (index, set) in deduction.sets().into_iter().enumerate() {
        // A cell of two sets shows both frames.
        svg.extend(
            set.iter().map(|cell| frame("set", cell, 2 + index as i32 % 2 * 2, SETS[index % SETS.len()])),
        );
    }
    svg.extend(deduction.fins().cells().iter().map(|cell| frame("fin", cell, 2, SETS[0])));
    svg.extend(deduction.groups().into_iter().map(outline));
    let mut arrows = Vec::new();
    let chain = deduction.chain_links();
    // Sets crowd a picture, so with them no arrow leads to what is removed.
    let links = if deduction.has_set() { &chain } else { &deduction.links() };
    for link in links {
        arrows.extend(arrows_of(deduction, link).iter().map(|arrow| draw_arrow(link, arrow)));
    }
    // Two cases may share a link.
    arrows.sort_unstable();
    arrows.dedup();
    svg.extend(arrows);
    if let Some(first) = chain.first() {
        svg.extend(first.from.iter().map(start));
    }
    svg.extend(ringed(deduction).iter().map(|candidate| ring(candidate, "white", STRONG)));
    svg.extend(deduction.step.removed().iter().map(|gone| ring(gone, "white", STRUCK) + &slash(gone)));
    svg
}

/// The candidates in a ring. A chain through sets has too many, so it rings only the ends of its links.
pub fn ringed(deduction: &Deduction) -> Marks {
    let ends = deduction.chain_links().iter().fold(Marks::EMPTY, |ends, link| ends | link.from | link.to);
    let placed = deduction.step.placed().map_or(Marks::EMPTY, Marks::from);
    if deduction.has_set() { ends } else { deduction.pattern() - placed }
}

/// What goes over the digits: the digit to write, and the labels of sets, fins and links.
pub fn over(deduction: &Deduction) -> String {
    let mut svg = deduction.step.placed().map(disc).unwrap_or_default();
    let mut taken = Vec::from_iter(deduction.position.marks().iter().map(centre));
    for cell in Cell::all().filter(|cell| deduction.position.grid().0[cell.0] != 0) {
        taken.push(on_cell(cell, 0, -8));
        taken.push(on_cell(cell, 0, 8));
    }
    for (index, (set, letter)) in deduction.sets().into_iter().zip('A'..='Z').enumerate() {
        for place in set.iter().map(|cell| on_cell(cell, index as i32 % 2 * 18 - 9, -CELL / 2)) {
            svg += &label("letter", place, letter, SETS[index % SETS.len()]);
            taken.push(place);
        }
    }
    for cell in deduction.fins().cells().iter() {
        svg += &label("word", on_cell(cell, 0, -CELL / 2), "fin", SETS[0]);
    }
    for (link, number) in deduction.chain_links().iter().zip(1..) {
        if let Some(arrow) = arrows_of(deduction, link).first() {
            let place = arrow.clear_place(&taken);
            svg += &label("number", place, number, colour(link));
            taken.push(place);
        }
    }
    svg
}

/// A chain goes from node to node, so there one arrow joins the nearest
/// candidates. In a forcing chain, each candidate that a link starts from has its own.
fn arrows_of(deduction: &Deduction, link: &Link) -> Vec<Arrow> {
    let pairs = link.from.iter().flat_map(|from| link.to.iter().map(move |to| (from, to)));
    let mut pairs = Vec::from_iter(pairs.filter(|(from, to)| from != to));
    if !deduction.chain_links().is_empty() {
        // An arrow between two cells is easier to see than one within a cell.
        let length = |&(from, to): &(Candidate, Candidate)| distance(centre(from), centre(to)) as u32;
        pairs.sort_by_key(|pair| (pair.0.cell == pair.1.cell, length(pair)));
        pairs.truncate(1);
    }
    // Weak links bow further, so that one does not hide a strong link in the same line.
    let bow = if link.is_strong() { 1.0 } else { 1.6 };
    pairs.into_iter().map(|(from, to)| Arrow::new(from, to, bow)).collect()
}

fn colour(link: &Link) -> &'static str {
    if link.is_strong() { STRONG } else { WEAK }
}

fn draw_arrow(link: &Link, arrow: &Arrow) -> String {
    let (class, dashes) =
        if link.is_strong() { ("strong", "") } else { ("weak", r#" stroke-dasharray="5 4""#) };
    let colour = colour(link);
    let [shaft, head] = arrow.paths();
    format!(r#"<path class="{class}" d="{shaft}" fill="none" stroke="{colour}" stroke-width="2.2"{dashes}/>"#)
        + &format!(r#"<path d="{head}" fill="{colour}"/>"#)
}

/// The place so far to the right of a cell's middle, and so far below it.
fn on_cell(cell: Cell, right: i32, down: i32) -> Place {
    let Point { x, y } = Point::of_cell(cell);
    [(x + right) as f32, (y + down) as f32]
}

/// Small white letters on a square tag, which cannot be taken for a candidate.
fn label(class: &str, place: Place, text: impl Display, colour: &str) -> String {
    let width = 5.0 + 6.0 * text.to_string().len() as f32;
    let [x, y] = place.map(f32::round);
    let [left, top, base] = [x - width / 2.0, y - 6.0, y + 4.0];
    format!(r#"<rect x="{left}" y="{top}" width="{width}" height="12" rx="2" fill="{colour}"/>"#)
        + &format!(
            r#"<text class="{class}" x="{x}" y="{base}" font-size="11" font-weight="bold" fill="white">{text}</text>"#
        )
}

fn ring(candidate: Candidate, fill: &str, stroke: &str) -> String {
    let [x, y] = centre(candidate);
    format!(r#"<circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#)
}

/// A diamond behind the ring.
fn start(candidate: Candidate) -> String {
    let [x, y] = centre(candidate);
    format!(
        r##"<path class="start" d="M{x},{y}m0,-16l16,16l-16,16l-16,-16z" fill="#8fe0a0" stroke="{PLACED}"/>"##
    )
}

fn slash(candidate: Candidate) -> String {
    let [x, y] = centre(candidate);
    format!(r#"<path class="struck" d="M{x},{y}m-11,11l22,-22" stroke="{STRUCK}" stroke-width="2"/>"#)
}

/// The digit to write, in white.
fn disc(candidate: Candidate) -> String {
    let [x, y] = centre(candidate);
    let style = r#"dy="6" font-size="16" font-weight="bold" fill="white""#;
    ring(candidate, PLACED, PLACED) + &format!(r#"<text x="{x}" y="{y}" {style}>{}</text>"#, candidate.digit)
}

/// One rounded outline round the candidates of a group, which stand in a line.
fn outline(group: Marks) -> String {
    let places = Vec::from_iter(group.iter().map(centre));
    let [x, y] = places[0].map(|start| start - 12.0);
    let [width, height] = [0, 1].map(|axis| places[places.len() - 1][axis] - places[0][axis] + 24.0);
    let style = r#"rx="12" fill="gold" fill-opacity="0.35" stroke="black" stroke-width="1.2""#;
    format!(r#"<rect class="group" x="{x}" y="{y}" width="{width}" height="{height}" {style}/>"#)
}

pub fn fault(cell: Cell) -> String {
    frame("fault", cell, 3, STRUCK)
}

fn frame(class: &str, cell: Cell, inset: i32, colour: &str) -> String {
    let side = CELL - 2 * inset;
    let [x, y] = on_cell(cell, -side / 2, -side / 2);
    let style = format!(r#"fill="{colour}" fill-opacity="0.16" stroke="{colour}" stroke-width="3""#);
    format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" {style}/>"#)
}
