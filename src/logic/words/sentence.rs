//! A step as a sentence: what to do, why, and the technique's name.
//!
//! Only a digit to be written down is shown as `r1c1 = 5`. One that is supposed is `r1c1 is 5`.

use std::fmt::{self, Display};

use crate::grid::{Cell, Unit};
use crate::logic::position::Position;
use crate::logic::position::geometry::cells_of;
use crate::logic::position::sets::{Candidate, Cells, Digit, Digits, Marks, Member, Set, Units};
use crate::logic::step::technique::Technique;
use crate::logic::step::{Choice, Consequence, Deduction, Effect, Escape, Pattern, Subset, Supposition};

impl Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sentence(&self.action()))
    }
}

impl Deduction {
    /// What to write down or rub out.
    pub fn action(&self) -> String {
        match &self.step.effect {
            Effect::Place(candidate) => candidate.to_string(),
            Effect::Remove(marks) => format!("remove {}", removal(marks)),
        }
    }

    /// What a step within a supposition shows. It holds only there, and is not to be written down.
    pub(super) fn claim(&self) -> String {
        match self.step.effect {
            Effect::Place(candidate) => is(candidate),
            Effect::Remove(marks) => denial(marks),
        }
    }

    pub(super) fn sentence(&self, conclusion: &str) -> String {
        format!("{conclusion}: {} ({})", self.reason(), self.title())
    }

    fn reason(&self) -> String {
        let position = &self.position;
        let placed = self.step.placed();
        match self.step.pattern {
            Pattern::Revealed => "logic runs out here, so this digit is taken from the solution".into(),
            Pattern::Single(Choice::Cell(_)) => "the only digit left for this cell".into(),
            Pattern::Single(Choice::Unit(unit, _)) if self.step.technique == Technique::FullHouse => {
                format!("the last empty cell in {unit}")
            }
            Pattern::Single(Choice::Unit(unit, digit)) => format!("the only place for {digit} in {unit}"),
            Pattern::Locked { digit, base, cover, other } => {
                let places = any(position.places(digit) & cells_of(base));
                let outcome = match other {
                    Some(other) => format!("which leaves only this place for the {digit} of {other}"),
                    None => format!("so the rest of {cover} has no {digit}"),
                };
                format!("the {digit} of {base} is in {cover}, at {places}, {outcome}")
            }
            Pattern::Hidden(Subset { unit, digits, cells }) => {
                let outcome = match placed {
                    Some(Candidate { digit, .. }) => format!("which leaves only this place for {digit}"),
                    None => "so these cells hold nothing else".into(),
                };
                format!("{} fit in {unit} only at {}, {outcome}", all(digits), all(cells))
            }
            Pattern::Naked(Subset { unit, digits, cells }) => {
                format!("{} can hold only {}, so the rest of {unit} cannot", all(cells), all(digits))
            }
            Pattern::Fish { digit, bases, covers } => {
                let (bases, covers) = (lines(bases), lines(covers));
                format!(
                    "the {digit}s of {bases} fit only in {covers}, so the rest of {covers} has no {digit}"
                )
            }
            Pattern::Wing { digit, pivot, tips } => wing(position, digit, pivot, tips),
            Pattern::Deadly { cells, exits, spare, escape } => {
                format!(
                    "{}, so {}",
                    deadly(self.step.technique, position, cells, exits, spare),
                    way_out(exits, spare, escape)
                )
            }
            Pattern::Aligned { trial, cells, witnesses } => {
                let with_digits = |cells: Cells| {
                    cells.iter().map(|cell| format!("{cell} ({})", any(position.digits(cell))))
                };
                let (cells, witnesses) =
                    (list(with_digits(cells), "and"), list(with_digits(witnesses), "or"));
                format!(
                    "if {}, every way to fill {cells} repeats a digit or leaves none for {witnesses}",
                    is(trial)
                )
            }
            Pattern::Absurd { ref case, clash } => {
                format!("{}, {}", chain(case), absurdity(case.candidate, clash))
            }
            Pattern::Cases { choice, ref cases } => {
                let cases = cases.iter().map(chain).collect::<Vec<_>>().join("; ");
                let outcome = if placed.is_some() { "gives this digit" } else { "rules this out" };
                format!(
                    "{}{cases}; each case {outcome}",
                    choice.map(|choice| options(position, choice) + "; ").unwrap_or_default()
                )
            }
        }
    }
}

fn wing(position: &Position, digit: Digit, pivot: Cell, tips: [Cell; 2]) -> String {
    let [one, other] =
        tips.map(|tip| format!("if {}, then {tip} is {digit}", any(position.digits(tip).without(digit))));
    let holders = any(Cells::from_iter(tips).with(pivot) & position.places(digit));
    format!(
        "{pivot} is {}; {one}; {other}; so {holders} is {digit}, which rules this out",
        any(position.digits(pivot))
    )
}

fn deadly(technique: Technique, position: &Position, cells: Cells, exits: Cells, spare: Digits) -> String {
    if technique == Technique::BivalueGrave {
        return format!(
            "apart from {} in {}, every empty cell has two candidates and every candidate two places in \
             its row, column and box, which never gives just one solution",
            all(spare),
            all(exits)
        );
    }
    let pair = all(cells.common(|cell| position.digits(cell)));
    format!("if {} held only {pair}, the two could be swapped for a second solution", all(cells))
}

fn way_out(exits: Cells, spare: Digits, escape: Escape) -> String {
    let rule = format!("{} is {}", any(exits), any(spare));
    match escape {
        Escape::Cell => rule,
        Escape::Digit => format!("{rule}, which rules this out"),
        Escape::Bound(unit, digit) => {
            format!("{rule}, and the other of the two must be the {digit} of {unit}")
        }
        Escape::Naked(Subset { unit, digits, cells }) => {
            format!("{rule}, and with {} it uses up {} in {unit}", all(cells), all(digits))
        }
        Escape::Hidden(Subset { unit, digits, cells }) => {
            format!(
                "{rule}, and {} then need the other of the two and {} to fit in {unit}",
                all(digits),
                all(cells)
            )
        }
    }
}

/// The supposition, the digits that it forces, and in brackets the steps within it. The marks that
/// a digit rubs out go without saying.
fn chain(case @ Supposition { candidate, is_true, .. }: &Supposition) -> String {
    let start = format!("if {} is {}{}", candidate.cell, if *is_true { "" } else { "not " }, candidate.digit);
    let told = |consequence| match consequence {
        Consequence::Forced(forced, Choice::Cell(_)) => format!(", then {} (only digit left)", is(forced)),
        Consequence::Forced(forced, Choice::Unit(unit, _)) => {
            format!(", then {} (only place in {unit})", is(forced))
        }
        Consequence::Lemma(lemma) => format!(", then [{}]", lemma.sentence(&lemma.claim())),
    };
    let rest: String = case.consequences().map(told).collect();
    start + if rest.is_empty() { ", that is enough" } else { &rest }
}

pub fn absurdity(supposed: Candidate, clash: Option<[Candidate; 2]>) -> String {
    match clash {
        None => format!("so {} after all", is(supposed)),
        Some([one, other]) if one == other => format!("but {}", denial(one.into())),
        Some([one, other]) if one.cell == other.cell => {
            format!("but {} cannot be both {} and {}", one.cell, one.digit, other.digit)
        }
        Some([one, other]) => format!("but {} and {} cannot both be {}", one.cell, other.cell, one.digit),
    }
}

pub fn options(position: &Position, choice: Choice) -> String {
    match choice {
        Choice::Cell(cell) => format!("{cell} is {}", any(position.digits(cell))),
        Choice::Unit(unit, digit) => {
            format!("the {digit} of {unit} is at {}", any(position.places(digit) & cells_of(unit)))
        }
    }
}

pub fn is(Candidate { cell, digit }: Candidate) -> String {
    format!("{cell} is {digit}")
}

/// As in `2 and 7 from r1c1, and 7 from r1c2 and r1c3`.
pub fn removal(marks: &Marks) -> String {
    by_alike_cells(marks, |cells, digits| format!("{} from {}", all(digits), all(cells)))
}

/// As in `r1c1 is not 2 or 7, and r1c2 and r1c3 are not 7`.
pub fn denial(marks: Marks) -> String {
    let verb = |cells: Cells| if cells.has_several() { "are" } else { "is" };
    by_alike_cells(&marks, |cells, digits| format!("{} {} not {}", all(cells), verb(cells), any(digits)))
}

/// A clause for each group of cells that have the same digits among the marks.
fn by_alike_cells(marks: &Marks, clause: impl Fn(Cells, Digits) -> String) -> String {
    let (mut cells, mut clauses) = (marks.cells(), Vec::new());
    while let Some(digits) = cells.first().map(|cell| marks.digits(cell)) {
        let alike = cells.filter(|cell| marks.digits(cell) == digits);
        clauses.push(clause(alike, digits));
        cells = cells - alike;
    }
    clauses.join(", and ")
}

/// As in `rows 2 and 6`.
fn lines(units: Units) -> String {
    let kind = if matches!(units.first(), Some(Unit::Row(_))) { "rows" } else { "columns" };
    format!("{kind} {}", list(units.iter().map(|unit| unit.index() + 1), "and"))
}

pub fn all<T: Member + Display>(set: Set<T>) -> String {
    list(set.iter(), "and")
}

pub fn any<T: Member + Display>(set: Set<T>) -> String {
    list(set.iter(), "or")
}

/// As in `1, 2 and 3`.
pub fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
