//! A step drawn on the grid of candidates.
//!
//! Each thing has a shape of its own, so that the picture reads in black and white. Colour only adds
//! to it.

use super::drawing::{CELL, Drawing, Point};
use super::prose::Prose;
use crate::grid::{CELLS, Cell, Grid};
use crate::logic::{Candidate, Cells, Deduction, Focus, Link};
use crate::tools::standing::Standing;

/// What the shapes mean, in lines that fit under a grid.
pub const KEY: [&str; 2] = [
    "Ringed: in the pattern. Slashed: to remove. On a disc: to write down.",
    "Solid arrow: if not this, then that. Dashed: if this, then not that.",
];

/// How words are set to fit under a grid.
pub const CAPTION: Prose = Prose { width: 72, spells_out_chains: true };

const AREA: &str = "#eeeeee";
const PATTERN_CELL: &str = "#cfe0f5";
const SUSPECT_CELL: &str = "#f5c4c0";
const STRONG: &str = "#0b4f9e";
const WEAK: &str = "#8a4a00";
const STRUCK: &str = "#c4160c";
const PLACED: &str = "#0a5c23";

/// That of the ring round a candidate.
const RADIUS: f32 = 8.5;
/// The length of an arrow's head.
const HEAD: f32 = 9.0;

/// What a picture shows.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// The position before a step, and the step.
    Step(&'a Deduction),
    /// The player's digits and marks with a place to look shaded. No others: they could give a digit away.
    Focus(Focus),
    /// The player's digits and marks, with any cells at fault framed.
    Standing,
    Solution(&'a Grid),
}

/// One `svg` element, and its width and height.
pub fn draw(standing: &Standing, subject: Subject, caption: &[String]) -> (String, [i32; 2]) {
    let shade = |cells: Cells, colour| cells.iter().map(move |cell| (cell, colour));
    let (shaded, under, over): (Vec<_>, _, _) = match subject {
        Subject::Step(deduction) => (
            shade(deduction.area(), AREA).chain(shade(deduction.pattern().cells(), PATTERN_CELL)).collect(),
            pattern(deduction),
            deduction.step.placed().map(disc).unwrap_or_default(),
        ),
        Subject::Focus(focus) => {
            (shade(focus.cells(&standing.played), PATTERN_CELL).collect(), String::new(), String::new())
        }
        Subject::Standing | Subject::Solution(_) => {
            let suspects = || standing.suspects().iter().copied();
            (
                shade(suspects().collect(), SUSPECT_CELL).collect(),
                suspects().map(frame).collect(),
                String::new(),
            )
        }
    };
    let (filled, marks) = match subject {
        Subject::Step(Deduction { position, .. }) => (position.grid(), Some(position.pencil_marks())),
        Subject::Focus(_) | Subject::Standing => (&standing.played, standing.written_marks()),
        Subject::Solution(solution) => (solution, None),
    };
    // An attempt may have written over a given.
    let kept = |cell: usize| {
        if standing.played.0[cell] == standing.puzzle.0[cell] { standing.puzzle.0[cell] } else { 0 }
    };
    let givens = Grid(std::array::from_fn(kept));
    let drawing = Drawing {
        shaded: &shaded,
        under: &under,
        filled,
        candidates: marks.as_ref(),
        over: &over,
        has_names: true,
        caption,
        reads_as: None,
        ..Drawing::of(&givens)
    };
    (drawing.to_string(), drawing.size())
}

/// One SVG document, on one line: the pictures under each other, each with its words. It reads back
/// as the puzzle.
pub fn stack(standing: &Standing, mut panels: Vec<(String, Subject)>) -> String {
    // An empty line sets the words apart from the next picture, or from the key.
    panels.iter_mut().for_each(|(words, _)| words.push('\n'));
    if let Some((words, Subject::Step(_))) = panels.last_mut() {
        *words += &KEY.join("\n");
    }
    let (mut body, mut width, mut top, posed) = (String::new(), 0, 0, standing.posed());
    for (words, subject) in panels {
        // SVG drops the ordinary spaces that start a line.
        let caption: Vec<String> = words.lines().map(|line| line.replace("  ", "\u{a0}\u{a0}")).collect();
        let (picture, [wide, high]) = draw(standing, subject, &caption);
        body += &format!(r#"<svg y="{top}" width="{wide}" height="{high}">{picture}</svg>"#);
        (width, top) = (width.max(wide), top + high);
    }
    let size = format!(r#"width="{width}" height="{top}" viewBox="0 0 {width} {top}""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" data-puzzle="{posed}" {size}>{body}</svg>"#) + "\n"
}

/// The links as arrows. Over their ends goes a ring for each candidate, slashed if it is removed.
fn pattern(deduction: &Deduction) -> String {
    let mut arrows: Vec<String> = deduction.links().into_iter().flat_map(arrows).collect();
    // Two cases may share a link.
    arrows.sort_unstable();
    arrows.dedup();
    let (kept, removed) = (deduction.pattern(), deduction.step.removed());
    let kept = kept.iter().map(|candidate| ring(candidate, "white", STRONG));
    let removed = removed.iter().map(|candidate| ring(candidate, "white", STRUCK) + &slash(candidate));
    arrows.into_iter().chain(kept).chain(removed).collect()
}

fn slash(candidate: Candidate) -> String {
    let Point { x, y } = centre(candidate);
    format!(r#"<path class="struck" d="M{x},{y}m-11,11l22,-22" stroke="{STRUCK}" stroke-width="2"/>"#)
}

/// The digit to write, in white.
fn disc(candidate: Candidate) -> String {
    let (Point { x, y }, digit) = (centre(candidate), candidate.digit);
    let style = r#"dy="6" font-size="16" font-weight="bold" fill="white""#;
    ring(candidate, PLACED, PLACED) + &format!(r#"<text x="{x}" y="{y}" {style}>{digit}</text>"#)
}

fn centre(Candidate { cell, digit }: Candidate) -> Point {
    Point::of_candidate(cell, digit.value())
}

fn ring(candidate: Candidate, fill: &str, stroke: &str) -> String {
    let Point { x, y } = centre(candidate);
    format!(r#"<circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#)
}

fn frame(cell: Cell) -> String {
    let (Point { x, y }, side) = (Point::of_cell(cell), CELL - 6);
    let (x, y) = (x - side / 2, y - side / 2);
    format!(
        r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="none" stroke="{STRUCK}" stroke-width="3"/>"#
    )
}

/// One for each candidate that the link starts from.
fn arrows(link: Link) -> Vec<String> {
    let (class, colour, dashes) = match link.is_strong() { true => ("strong", STRONG, ""),
        false => ("weak", WEAK, r#" stroke-dasharray="5 4""#),
    };
    let (starts, end) = (link.from, link.to.iter().next().expect("a link has an end"));
    let arrow = |start| {
        let [shaft, head] = arrow(start, end);
        format!(
            r#"<path class="{class}" d="{shaft}" fill="none" stroke="{colour}" stroke-width="2.2"{dashes}/>"#
        ) + &format!(r#"<path d="{head}" fill="{colour}"/>"#)
    };
    starts.iter().map(arrow).collect()
}

/// The paths of a shaft and a head, from one ring to another. The shaft bows, so that it passes by
/// the candidates that stand in line with its ends. Between neighbours it must bow far to be seen.
fn arrow(from: Candidate, to: Candidate) -> [String; 2] {
    // It bows towards the middle of its cell, or else of the grid, and so stays within it.
    let home = Point::of_cell(if from.cell == to.cell { to.cell } else { Cell(CELLS / 2) });
    let [from, to, home] = [centre(from), centre(to), home].map(|Point { x, y }| [x as f32, y as f32]);
    let length = distance(from, to);
    let bow = if length < 30.0 { 30.0 } else { 18.0 + length / 16.0 };
    let middle = towards(from, to, length / 2.0);
    let [left, right] = [bow, -bow].map(|offset| beside(middle, to, offset));
    let control = if distance(left, home) <= distance(right, home) { left } else { right };
    let (start, tip, neck) =
        (towards(from, control, RADIUS), towards(to, control, RADIUS), towards(to, control, RADIUS + HEAD));
    let [one, other] = [HEAD, -HEAD].map(|offset| beside(neck, tip, offset / 2.0));
    let [start, control, neck, tip, one, other] =
        [start, control, neck, tip, one, other].map(|[x, y]| format!("{x:.1},{y:.1}"));
    [format!("M{start}Q{control} {neck}"), format!("M{tip}L{one} {other}Z")]
}

type Place = [f32; 2];

fn distance([x, y]: Place, [to_x, to_y]: Place) -> f32 {
    ((to_x - x).powi(2) + (to_y - y).powi(2)).sqrt()
}

/// The place so far from `from`, in the direction of `to`.
fn towards(from: Place, to: Place, far: f32) -> Place {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * far / distance(from, to))
}

/// The place so far from `from`, at a right angle to the direction of `to`.
fn beside(from @ [x, y]: Place, [to_x, to_y]: Place, far: f32) -> Place {
    towards(from, [x + to_y - y, y - to_x + x], far)
}
