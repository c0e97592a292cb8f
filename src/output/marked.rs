//! A grid drawn with the cells that a hint is about marked.

use anstyle::{AnsiColor, Style};

use super::candidates::{self, group};
use super::illustration::Subject;
use super::prose::COLUMNS;
use crate::grid::{CELLS, Cell, Grid, PencilMarks};
use crate::logic::{Deduction, Digit, Digits, Position, Technique};
use crate::search::Status;
use crate::tools::standing::Standing;

/// A sign by which each kind of mark is known, and its meaning.
const KEY: [(char, &str); 7] = [
    ('*', "*n* write this digit"),
    ('[', "[n] candidates in the pattern"),
    ('-', "-n remove these"),
    ('(', "(n) last candidate"),
    ('x', "x cannot go here"),
    ('!', "!n! at fault"),
    ('?', "? not determined"),
];

/// The characters of a row that belong to no cell.
const FRAME: usize = 21;

const FILLED: Style = Style::new().bold();
const TO_WRITE: Style = AnsiColor::Green.on_default().bold();
const IN_PATTERN: Style = anstyle::Ansi256Color(32).on_default();
const AT_FAULT: Style = AnsiColor::Red.on_default().bold();

/// What to show in each cell. The text alone tells all, and colour only adds to it.
pub struct Marked([(String, Style); CELLS]);

impl Marked {
    pub fn plain(grid: &Grid) -> Self {
        Self(grid.text().map(|symbol| (char::from(symbol).to_string(), Style::new())))
    }

    fn pencilled(marks: &PencilMarks) -> Self {
        Self(std::array::from_fn(|cell| (group(marks, Cell(cell)), Style::new())))
    }

    /// The digits of a position, and perhaps its candidates. A last candidate must not look like a digit.
    fn position(position: &Position, shows_all: bool) -> Self {
        if !shows_all {
            return Self::plain(position.grid());
        }
        let mut marked = Self::pencilled(&position.pencil_marks());
        for (cell, (text, ink)) in Cell::all().zip(&mut marked.0) {
            match position.digits(cell).len() {
                0 => *ink = FILLED,
                1 => *text = format!("({text})"),
                _ => {}
            }
        }
        marked
    }

    /// A position in full: candidates that are too many for the usual frame get a narrower one.
    pub fn draw_position(position: &Position, shows_all: bool, has_colour: bool) -> String {
        let marked = Self::position(position, shows_all);
        if fits(marked.widest()) {
            marked.draw(has_colour)
        } else {
            candidates::framed(&position.pencil_marks()) + "\n"
        }
    }

    /// A position with one digit lit, and with no candidates but its own.
    pub fn draw_digit(position: &Position, digit: Digit, has_colour: bool) -> String {
        let (placed, open) = (format!("[{digit}]"), format!("({digit})"));
        let mut marked = Self::plain(position.grid());
        for cell in Cell::all() {
            if position.grid().0[cell.0] == digit.value() {
                marked.0[cell.0] = (placed.clone(), TO_WRITE);
            } else if position.digits(cell).contains(digit) {
                marked.0[cell.0] = (open.clone(), TO_WRITE);
            }
        }
        let ink = if has_colour { TO_WRITE } else { Style::new() };
        let grid = marked.draw_without_key(has_colour);
        format!("{grid}     {ink}{placed}{ink:#} is placed   {ink}{open}{ink:#} can go here")
    }

    /// A player who keeps pencil marks is shown all candidates, if they fit a terminal.
    pub fn of(standing: &Standing, subject: Subject) -> Self {
        let marks = standing.written_marks();
        match subject {
            Subject::Step(deduction) => Self::of_step(deduction, marks.is_some()),
            _ => Self::standing(standing, marks).or_if_too_wide(|| Self::standing(standing, None)),
        }
    }

    pub fn of_step(deduction: &Deduction, shows_all: bool) -> Self {
        Self::step(deduction, shows_all).or_if_too_wide(|| Self::step(deduction, false))
    }

    fn or_if_too_wide(self, narrower: impl FnOnce() -> Self) -> Self {
        if fits(self.widest()) { self } else { narrower() }
    }

    /// What the player has written, with the cells pointed out that keep them from going on.
    fn standing(standing: &Standing, marks: Option<PencilMarks>) -> Self {
        let mut marked = marks.as_ref().map_or_else(|| Self::plain(&standing.played), Self::pencilled);
        for cell in standing.suspects() {
            let (text, ink) = &mut marked.0[cell.0];
            *text = if standing.status == Status::Multiple { "?".to_owned() } else { format!("!{text}!") };
            *ink = AT_FAULT;
        }
        marked
    }

    /// The position before a step, with all candidates or just the ones that the step is about.
    fn step(Deduction { step, position }: &Deduction, shows_all: bool) -> Self {
        let mut marked = Self::position(position, shows_all);
        let grounds = step.grounds();
        let removed = step.removed();
        let run = |digits: Digits| digits.iter().map(|digit| digit.to_string()).collect::<String>();
        // Below pointing, a player has no pencil marks, and looks for where a digit cannot go.
        let shows_gaps = !shows_all && step.rating < Technique::Pointing.least();
        for cell in ((grounds | removed).cells() & position.marks().cells()).iter() {
            let gone = removed.digits(cell);
            let kept = grounds.digits(cell) & (position.digits(cell) - gone);
            let others = if shows_all { run(position.digits(cell) - kept - gone) } else { String::new() };
            marked.0[cell.0] = match (kept.is_empty(), gone.is_empty()) {
                (true, true) if shows_gaps => ("x".to_owned(), IN_PATTERN),
                (true, true) => continue,
                (true, false) => (format!("{others}-{}", run(gone)), AT_FAULT),
                (false, true) => (format!("{others}[{}]", run(kept)), IN_PATTERN),
                (false, false) => (format!("{others}[{}]-{}", run(kept), run(gone)), AT_FAULT),
            };
        }
        if let Some(placed) = step.placed() {
            marked.0[placed.cell.0] = (format!("*{}*", placed.digit), TO_WRITE);
        }
        marked
    }

    /// The width of each column's widest cell.
    fn widest(&self) -> [usize; 9] {
        std::array::from_fn(|column| {
            self.0[column..].iter().step_by(9).map(|(text, _)| text.len()).fold(3, usize::max)
        })
    }

    /// The widest columns give way for the grid to fit a terminal.
    fn widths(&self) -> [usize; 9] {
        let mut widths = self.widest();
        while !fits(widths) {
            *widths.iter_mut().max().expect("there are nine") -= 1;
        }
        widths
    }

    /// The grid, and under it the meaning of each kind of mark that it has.
    pub fn draw(&self, has_colour: bool) -> String {
        let used =
            KEY.into_iter().filter(|&(sign, _)| self.0.iter().any(|(content, _)| content.contains(sign)));
        let key: String = used.map(|(_, meaning)| format!("   {meaning}")).collect();
        self.draw_without_key(has_colour) + &if key.is_empty() { key } else { format!("  {key}\n") }
    }

    /// Lines with the rows and columns named. A cell that does not fit ends in `…`.
    fn draw_without_key(&self, has_colour: bool) -> String {
        let widths = self.widths();
        let line = |label: &str,
                    [left, middle, right]: [char; 3],
                    gap: &str,
                    field: &dyn Fn(usize) -> String| {
            let stacks = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(field).join(gap));
            let line =
                format!("  {label:2} {left}{gap}{}{gap}{right}", stacks.join(&format!("{gap}{middle}{gap}")));
            format!("{}\n", line.trim_end())
        };
        let rule = |joints| line("", joints, "─", &|column| "─".repeat(widths[column]));
        let mut text =
            line("", [' '; 3], " ", &|column| format!("{:^1$}", format!("c{}", column + 1), widths[column]));
        for (row, cells) in self.0.chunks(9).enumerate() {
            if row % 3 == 0 {
                text += &rule(if row == 0 { ['┌', '┬', '┐'] } else { ['├', '┼', '┤'] });
            }
            text += &line(&format!("r{}", row + 1), ['│'; 3], " ", &|column| {
                let (content, ink) = &cells[column];
                let ink = if has_colour { *ink } else { Style::new() };
                let width = widths[column];
                let content =
                    if content.len() > width { &format!("{}…", &content[..width - 1]) } else { content };
                format!("{ink}{content:^width$}{ink:#}")
            });
        }
        text + &rule(['└', '┴', '┘'])
    }
}

fn fits(widths: [usize; 9]) -> bool {
    FRAME + widths.iter().sum::<usize>() <= COLUMNS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_widest_cells_are_cut_for_the_grid_to_fit_a_terminal() {
        let mut marked = Marked::plain(&Grid::EMPTY);
        marked.0[..5].fill(("[1234]-56789".to_owned(), AT_FAULT));
        marked.0[5].0 = "[1234]".to_owned();
        let drawn = marked.draw(false);
        assert_eq!(drawn.lines().map(|line| line.chars().count()).max(), Some(COLUMNS));
        assert!(
            drawn.contains("  r1 │ [1234]-5… [1234]-5… [1234]-5… │ [1234]-5… [1234]-… [1234] │"),
            "{drawn}"
        );
    }
}
