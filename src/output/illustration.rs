//! A step drawn on the grid of candidates.

mod arrow;
mod shapes;

use super::drawing::Drawing;
use super::prose::Prose;
use crate::grid::{Cell, Grid};
use crate::logic::{Cells, Deduction, Focus};
use crate::tools::standing::Standing;

/// How words are set to fit under a grid.
pub const CAPTION: Prose = Prose { width: 72, spells_out_chains: true };

const AREA: &str = "#e6e6e6";
const PATTERN_CELL: &str = "#cfe0f5";

/// What a picture shows.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// The position before a step, and the step.
    Step(&'a Deduction),
    /// The player's own digits and marks, with a place to look shaded.
    Focus(Focus),
    /// The player's digits and marks, with any cells at fault framed.
    Standing,
    /// A grid with no candidates, and the cells that were just filled shaded.
    Filled(&'a Grid, Cells),
}

/// What the shapes of these pictures mean, in lines that fit under a grid.
pub fn key(subjects: &[Subject]) -> Vec<&'static str> {
    let any = |shows: fn(&Deduction) -> bool| {
        subjects.iter().any(|subject| matches!(subject, Subject::Step(step) if shows(step)))
    };
    let lines = [
        (any(|step| !shapes::ringed(step).is_empty()), "Ringed: in the pattern."),
        (any(|step| step.step.placed().is_none()), "Slashed: to remove."),
        (any(|step| step.step.placed().is_some()), "On a disc: to write down."),
        (
            any(|step| !step.links().is_empty()),
            "Solid arrow: if not this, then that. Dashed: if this, then not that.",
        ),
        (any(|step| step.chain().is_some()), "A chain starts at the diamond, and its links are numbered."),
        (any(|step| !step.groups().is_empty()), "Round outline: a group."),
        (any(|step| !step.sets().is_empty()), "Frames with one letter: a set of cells."),
    ];
    lines.into_iter().filter_map(|(is_shown, line)| is_shown.then_some(line)).collect()
}

/// One `svg` element, and its width and height.
pub fn draw(standing: &Standing, subject: Subject, caption: &[String]) -> (String, [i32; 2]) {
    let shade = |cells: Cells, colour| cells.iter().map(move |cell| (cell, colour));
    let shaded: Vec<(Cell, &str)> = match subject {
        Subject::Step(step) => {
            let framed = step.sets().into_iter().fold(step.fins().cells(), |all, set| all | set);
            shade(step.area(), AREA).chain(shade(step.pattern().cells() - framed, PATTERN_CELL)).collect()
        }
        Subject::Focus(focus) => shade(focus.cells(&standing.played), PATTERN_CELL).collect(),
        Subject::Standing => Vec::new(),
        Subject::Filled(_, cells) => shade(cells, PATTERN_CELL).collect(),
    };
    let (under, over) = match subject {
        Subject::Step(step) => (shapes::under(step), shapes::over(step)),
        _ => (standing.suspects().iter().copied().map(shapes::fault).collect(), String::new()),
    };
    let (filled, marks) = match subject {
        Subject::Step(Deduction { position, .. }) => (position.grid(), Some(position.pencil_marks())),
        Subject::Focus(_) | Subject::Standing => (&standing.played, standing.written_marks()),
        Subject::Filled(grid, _) => (grid, None),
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
    for (words, _) in &mut panels {
        words.push('\n');
    }
    let key = key(&Vec::from_iter(panels.iter().map(|&(_, subject)| subject)));
    if let Some((words, _)) = panels.last_mut() {
        *words += &key.join("\n");
    }
    let mut body = String::new();
    let [mut width, mut top] = [0, 0];
    for (words, subject) in panels {
        // SVG drops the ordinary spaces that start a line.
        let caption: Vec<String> = words.lines().map(|line| line.replace("  ", "\u{a0}\u{a0}")).collect();
        let (picture, [wide, high]) = draw(standing, subject, &caption);
        body += &format!(r#"<svg y="{top}" width="{wide}" height="{high}">{picture}</svg>"#);
        width = width.max(wide);
        top += high;
    }
    let posed = standing.posed();
    let size = format!(r#"width="{width}" height="{top}" viewBox="0 0 {width} {top}""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" data-puzzle="{posed}" {size}>{body}</svg>"#) + "\n"
}
