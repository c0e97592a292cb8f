//! What `hint` and `explain` say in words, set in lines of a given width.

use clap::ValueEnum;

use crate::grid::{Cell, agreeing, counted};
use crate::logic::{self, Deduction, Technique, list};
use crate::search::Status;
use crate::tools::repair::{Diagnosis, MOST_GUESSES, Repair, Typo};
use crate::tools::standing::{Assessment, Mistakes, Standing};

/// No line at a terminal is longer.
pub const COLUMNS: usize = 80;

/// The text shows no more repairs than this.
const REPAIRS_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Detail {
    /// Only the unit or the digit to look at
    Where,
    /// That, and the technique to look for
    How,
    /// The next digit, and each step that leads to it
    All,
}

/// How words are set.
#[derive(Clone, Copy)]
pub struct Prose {
    /// A longer line is broken, and goes on further in.
    pub width: usize,
    /// A chain is told a link a line, and not in one sentence. A nested one always is.
    pub spells_out_chains: bool,
}

impl Prose {
    /// One line for each thing said.
    pub const TERSE: Self = Self { width: usize::MAX, spells_out_chains: false };

    pub fn for_stdout(is_terminal: bool) -> Self {
        if is_terminal { Self { width: COLUMNS, spells_out_chains: true } } else { Self::TERSE }
    }

    /// A step after a label, such as its number. Its later lines start further in.
    pub fn step(self, label: &str, deduction: &Deduction) -> String {
        let is_spelled_out = self.spells_out_chains || deduction.step.is_nested();
        let lines = if is_spelled_out { deduction.lines() } else { vec![deduction.to_string()] };
        let blank = " ".repeat(label.len());
        let labels = std::iter::once(label).chain(std::iter::repeat(blank.as_str()));
        labels.zip(lines).map(|(label, line)| self.line(label, &line)).collect()
    }

    /// Why there is no step to take. Only the first line starts at the margin, with a status word.
    pub fn assessment(self, standing: &Standing, detail: Detail) -> String {
        let lines = match &standing.assessment {
            Assessment::Improper(diagnosis) => {
                let cause = format!("{}: {}", standing.status.word(), cause(standing, diagnosis));
                let remedies = match standing.puzzle_marks {
                    _ if diagnosis.is_cut_short => {
                        vec![format!("  the search for repairs was cut short after {MOST_GUESSES} guesses")]
                    }
                    Some(_) => repairs_of_marks(&diagnosis.repairs, standing.status, detail),
                    None => guesses(&diagnosis.typos(standing.puzzle), detail),
                };
                [vec![cause], remedies].concat()
            }
            Assessment::Wrong(mistakes) => vec![format!("wrong: {}", faults(standing, mistakes, detail))],
            Assessment::Sound { .. } => vec!["solved: every cell is filled and right".to_owned()],
        };
        lines.iter().map(|line| self.line("", line)).collect()
    }

    /// One line after a label, broken to fit.
    pub fn line(self, label: &str, line: &str) -> String {
        let indent = label.len() + line.len() - line.trim_start().len() + 2;
        let mut text = String::new();
        let mut rest = format!("{label}{line}");
        while let Some(end) = self.break_in(&rest, indent) {
            text += &format!("{}\n", &rest[..end]);
            rest = " ".repeat(indent) + rest[end..].trim_start();
        }
        text + &rest + "\n"
    }

    /// Where a line that is too long ends: at a space, or between two cells in Eureka notation.
    fn break_in(self, line: &str, indent: usize) -> Option<usize> {
        let is_break =
            |&end: &usize| matches!(line.as_bytes()[end..], [b' ', ..] | [b'-' | b'=', b'(' | b'r', ..]);
        (line.len() > self.width).then(|| (indent + 1..=self.width).rfind(is_break))?
    }
}

/// What is told of a step, short of all.
pub fn nudge(deduction: &Deduction, detail: Detail) -> String {
    match detail {
        _ if deduction.step.technique == Technique::Reveal => {
            "logic runs out here; --detail all reveals a digit".to_owned()
        }
        Detail::Where => format!("look at {}", deduction.focus()),
        Detail::How | Detail::All => format!("look at {} ({})", deduction.focus(), deduction.title()),
    }
}

/// What is said once, beside steps that speak of almost locked sets.
pub fn glossary(steps: &[Deduction]) -> Option<&'static str> {
    steps.iter().any(Deduction::has_set).then_some(
        "an almost locked set (ALS) is some cells of a unit with one digit more than cells, so it can lack \
         only one; two sets cannot both hold a digit if all its places in them see each other",
    )
}

/// What is said after a player's hint, if it is not the easiest that could be done.
pub fn passed_over(steps: &[Deduction]) -> Option<String> {
    Some(format!(
        "easier steps, such as {}, are open but lead to no digit",
        logic::passed_over(steps)?.name()
    ))
}

fn faults(standing: &Standing, Mistakes { cells, erased }: &Mistakes, detail: Detail) -> String {
    let fault = |&cell: &Cell| match erased.iter().find(|erased| erased.cell == cell) {
        None => format!("{cell} is not {}", standing.played.0[cell.0]),
        Some(erased) if detail == Detail::All => {
            format!("{cell} has lost its true candidate {}", erased.digit)
        }
        Some(_) => format!("{cell} has lost its true candidate"),
    };
    list(cells.iter().map(fault), "and")
}

fn cause(standing: &Standing, Diagnosis { cells, .. }: &Diagnosis) -> String {
    let puzzle = standing.puzzle;
    if let Some(clash) = puzzle.clash() {
        return clash.to_string();
    }
    match (standing.status, standing.puzzle_marks) {
        (Status::Multiple, _) if cells.is_empty() => "the puzzle has more than one solution".to_owned(),
        (_, None) if cells.is_empty() => "the puzzle has no solution".to_owned(),
        (Status::Multiple, _) => format!("{} cells are not determined: {}", cells.len(), list(cells, "and")),
        (_, Some(_)) if cells.is_empty() => "no solution keeps to the pencil marks".to_owned(),
        (_, Some(_)) => {
            format!("the filled cells have one solution, but the marks rule it out at {}", list(cells, "and"))
        }
        (_, None) => {
            let givens = cells.iter().map(|cell| format!("{} at {cell}", puzzle.0[cell.0]));
            format!("these {} givens contradict each other: {}", cells.len(), list(givens, "and"))
        }
    }
}

/// A line that counts the typos, and a line for each.
pub fn guesses(typos: &[Typo], detail: Detail) -> Vec<String> {
    if typos.is_empty() {
        return vec!["  no likely typo explains it".to_owned()];
    }
    let heading = format!("{} to check against the source", counted(typos.len(), "possible typo"));
    remedies(&heading, typos.iter().map(|typo| (typo.place(), typo.to_string())), detail)
}

fn repairs_of_marks(repairs: &[Repair], status: Status, detail: Detail) -> Vec<String> {
    let are_givens = status == Status::Multiple;
    let (noun, kind) = if are_givens { ("edit", "of one cell") } else { ("candidate", "put back alone") };
    let count = repairs.len();
    if count == 0 {
        return vec![format!("  no {noun} {kind} makes the puzzle unique")];
    }
    let heading =
        format!("{} {kind} {} the puzzle unique", counted(count, noun), agreeing(count, "makes", "make"));
    let line = |Repair { cell, digit }| match are_givens {
        true => format!("{cell} = {digit}: add this given"),
        false => format!("{cell}: put back the {digit}"),
    };
    remedies(&heading, repairs.iter().map(|&repair| (repair.cell.to_string(), line(repair))), detail)
}

/// A heading and the first remedies, each of which has a place to look and a line that tells all.
fn remedies(
    heading: &str,
    all: impl ExactSizeIterator<Item = (String, String)>,
    detail: Detail,
) -> Vec<String> {
    let cut =
        if all.len() > REPAIRS_SHOWN { format!("; the first {REPAIRS_SHOWN} are") } else { String::new() };
    let (mut places, mut lines) = (Vec::new(), vec![format!("  {heading}{cut}:")]);
    for (place, line) in all.take(REPAIRS_SHOWN) {
        if !places.contains(&place) {
            places.push(place);
        }
        lines.push(format!("    {line}"));
    }
    if detail == Detail::All { lines } else { vec![format!("  {heading}: look at {}", list(places, "or"))] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_breaks_at_a_space_or_a_link_and_goes_on_further_in() {
        let prose = Prose { width: 20, ..Prose::TERSE };
        assert_eq!(prose.line("1. ", "this is twenty in"), "1. this is twenty in\n");
        assert_eq!(prose.line("1. ", "this is twenty in all"), "1. this is twenty in\n     all\n");
        assert_eq!(prose.line("", " (7)r1c7=r6c7-r6c5=(7-2)r5c5"), " (7)r1c7=r6c7-r6c5\n   =(7-2)r5c5\n");
        assert_eq!(prose.line("", "(7)r1c7=(7)r6c7-(7=2)r6c5"), "(7)r1c7=(7)r6c7\n  -(7=2)r6c5\n");
        assert_eq!(prose.line("", &"7".repeat(30)), "7".repeat(30) + "\n");
    }
}
