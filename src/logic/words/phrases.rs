//! Cells, digits and units as parts of a sentence.
//!
//! Only a digit to be written down is shown as `r1c1 = 5`. One that is supposed is `r1c1 is 5`.

use std::fmt::Display;

use crate::grid::Unit;
use crate::logic::position::{Cells, Digits, Marks, Member, Set, Units, units_of};
use crate::logic::step::Within;

/// A unit that holds all the cells, and a line rather than a box.
pub fn shared_unit(cells: Cells) -> String {
    list(cells.common(units_of).iter().last(), "and")
}

/// As in `r1c1 is 5`, or `r1c1 or r1c2 is 5`.
pub fn is(marks: impl Into<Marks>) -> String {
    let marks = marks.into();
    format!("{} is {}", any(marks.cells()), any(marks.all_digits()))
}

/// The end of a strong link and its cause, as in `r1c1 is 5 (only place in row 1)`.
pub fn forced(marks: Marks, within: Within) -> String {
    match within {
        Within::Unit(unit) => format!("{} (only place in {unit})", is(marks)),
        Within::Cells(set) if set.has_several() => format!("{} (needed to fill {})", is(marks), all(set)),
        Within::Cells(_) => format!("{} (only digit left)", is(marks)),
    }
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
pub fn lines(units: Units) -> String {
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
