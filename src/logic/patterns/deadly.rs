//! Techniques that rely on the puzzle having just one solution.
//!
//! A deadly pattern is a set of cells with two candidates each, in which every digit has two places
//! in a unit or none. Given one way to fill them, the other digit in each cell is a second way. So
//! the solution avoids the pattern: some cell, an exit, holds a spare digit from outside it.

use crate::grid::Unit;
use crate::logic::patterns::lock::LockedSet;
use crate::logic::position::*;
use crate::logic::step::{Effect, Escape, Extent, Pattern, Rating, Scan, Step, Subset, Technique};

/// Cells that could all hold the same two digits, two cells to a unit, are a deadly pattern. Four
/// make a rectangle, and more a loop, which rates higher.
pub fn unique_loop(position: &Position, scan: &Scan) -> Option<Step> {
    let [_, pairs, _] = position.cells_by_count();
    let mut steps = Vec::new();
    let mut starts = pairs;
    while let Some(start) = starts.pop() {
        let pair = position.digits(start);
        // A loop is found from its first cell that has no spare digit.
        let earlier = (pairs - starts) & pair.common(|digit| position.places(digit));
        let pool = corners(position, pair, scan) - earlier;
        let sides = [units_of(start), Set::EMPTY];
        let partial = PartialLoop { cells: Set::of(start), sides, exits: Set::EMPTY, spare: Set::EMPTY };
        partial.close(position, pair, pool, &mut |closed| closed.add_steps(position, pair, &mut steps));
    }
    steps.sort_by_key(|step| match step.pattern {
        Pattern::Deadly { escape, .. } => (step.rating, escape.type_number()),
        _ => unreachable!("all are deadly patterns"),
    });
    steps.retain(|step| scan.extent == Extent::First || step.technique == scan.technique);
    steps.into_iter().find_map(|step| scan.offer(step))
}

/// The cells that can be in a deadly pattern of these two digits.
///
/// Pencil marks may be what makes a solution the only one, so a swap must keep to them. It need not
/// if the filled cells alone allow only one solution, and the scan then has the unerased marks.
pub fn corners(position: &Position, pair: Digits, scan: &Scan) -> Cells {
    let allowed = pair.common(|digit| scan.unerased.unwrap_or(position).places(digit));
    allowed & pair.union(|digit| position.places(digit))
}

/// A loop in the making.
#[derive(Clone, Copy)]
struct PartialLoop {
    cells: Cells,
    /// The units of the cells that would hold one digit, and of those that would hold the other.
    sides: [Units; 2],
    exits: Cells,
    spare: Digits,
}

impl PartialLoop {
    /// Gives a second cell to a unit that has one, in every way, until no unit lacks one.
    fn close(self, position: &Position, pair: Digits, pool: Cells, found: &mut impl FnMut(Self)) {
        let [one, other] = self.sides;
        let Some(unit) = ((one - other) | (other - one)).first() else { return found(self) };
        let side = usize::from(one.contains(unit));
        for cell in (pool & (cells_of(unit) - self.cells)).iter() {
            let spare = position.digits(cell) - pair;
            let exits = if spare.is_empty() { self.exits } else { self.exits.with(cell) };
            let mut partial = Self { cells: self.cells.with(cell), exits, spare: self.spare | spare, ..self };
            partial.sides[side] |= units_of(cell);
            let is_of_use = !partial.spare.has_several() || exits.len() <= 2;
            if is_of_use && !self.sides[side].meets(units_of(cell)) {
                partial.close(position, pair, pool, found);
            }
        }
    }

    fn add_steps(self, position: &Position, pair: Digits, steps: &mut Vec<Step>) {
        let (technique, rating) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, Rating(45)),
            6 => (Technique::UniqueLoop, Rating(46)),
            8 => (Technique::UniqueLoop, Rating(47)),
            _ => (Technique::UniqueLoop, Rating(50)),
        };
        let spare = Marks::of(self.spare, self.exits) & position.marks();
        let deadly = DeadlyPattern { position, technique, rating, cells: self.cells, spare };
        let subsets = deadly.units().iter().flat_map(|unit| {
            let blanks = position.blanks(unit).len();
            let naked = (2..=blanks / 2).find_map(|size| deadly.naked(unit, size));
            let hidden = (2..blanks.div_ceil(2)).find_map(|size| deadly.hidden(unit, size, pair));
            [naked, hidden]
        });
        steps.extend([deadly.one_exit(), deadly.one_digit(), deadly.bound()].into_iter().flatten());
        steps.extend(subsets.flatten());
    }
}

/// When nearly every blank has two candidates, all the blanks together may be a deadly pattern
/// but for a few spare digits: those with more than two places in a unit.
pub fn bivalue_grave(position: &Position, _: &Scan) -> Option<Step> {
    let [_, pairs, _] = position.cells_by_count();
    let cells = position.marks().cells();
    let exits = cells - pairs;
    if exits.common(peers).is_empty() {
        return None;
    }
    let spare = Marks::by_digit(|digit| {
        let is_crowded = |unit| position.spots(unit, digit).len() > 2;
        (exits & position.places(digit)).filter(|exit| units_of(exit).iter().all(is_crowded))
    });
    let rest = position.marks() - spare;
    let is_paired = |digit| Unit::all().all(|unit| matches!((rest[digit] & cells_of(unit)).len(), 0 | 2));
    if !exits.iter().all(|exit| rest.digits(exit).len() == 2) || !Digit::all().all(is_paired) {
        return None;
    }
    let deadly =
        DeadlyPattern { position, technique: Technique::BivalueGrave, rating: Rating(57), cells, spare };
    // With several spare digits, the scale wants each in a unit where no other exit has it.
    let stands_out = |Candidate { cell, digit }| {
        units_of(cell).iter().any(|unit| !(exits & position.places(digit) & cells_of(unit)).has_several())
    };
    if deadly.spare_digits().has_several() && !spare.iter().all(stands_out) {
        return None;
    }
    (deadly.one_exit().map(|step| step.rated(Technique::BivalueGrave.least())))
        .or_else(|| deadly.one_digit())
        .or_else(|| deadly.bound())
        .or_else(|| (2..=6).find_map(|size| deadly.units().iter().find_map(|unit| deadly.naked(unit, size))))
}

/// A deadly pattern, but for the `spare` marks, of which one at least is true.
struct DeadlyPattern<'a> {
    position: &'a Position,
    technique: Technique,
    rating: Rating,
    cells: Cells,
    spare: Marks,
}

impl DeadlyPattern<'_> {
    /// A lone exit holds a spare digit, and none of the pattern's.
    fn one_exit(&self) -> Option<Step> {
        let exit = self.exits().sole()?;
        self.step(Escape::Cell, Marks::of(Digits::FULL, Set::of(exit)) - self.spare, 0)
    }

    /// A lone spare digit is in one of the exits, and so in no peer of them all.
    fn one_digit(&self) -> Option<Step> {
        let digit = self.spare_digits().sole()?;
        if !self.exits().has_several() {
            return None;
        }
        self.step(Escape::Digit, Marks::of(Set::of(digit), self.exits().common(peers)), 0)
    }

    /// If a digit of the pattern must be in one of two exits, the other exit holds a spare digit,
    /// so neither holds anything else.
    fn bound(&self) -> Option<Step> {
        let exits = Some(self.exits()).filter(|exits| exits.len() == 2)?;
        let digits = exits.common(|exit| self.position.digits(exit)) - self.spare_digits();
        digits.iter().find_map(|digit| {
            let unit = self.units().iter().find(|&unit| self.position.spots(unit, digit).len() == 2)?;
            let marks = Marks::of(Digits::FULL.without(digit), exits) - self.spare;
            self.step(Escape::Bound(unit, digit), marks, 0)
        })
    }

    /// The exits of one unit act as a single cell that has the spare digits, and that cell can be
    /// part of a naked subset.
    fn naked(&self, unit: Unit, size: usize) -> Option<Step> {
        let others = cells_of(unit) - self.exits();
        let start = LockedSet { members: Cells::EMPTY, options: self.spare_digits() };
        if !start.options.has_several() {
            return None;
        }
        let digits = |cell| self.position.digits(cell);
        start.grow(size - 1, others, size, &digits, &|lock| {
            let subset = Subset { unit, digits: lock.options, cells: lock.members };
            self.step(Escape::Naked(subset), Marks::of(subset.digits, others - subset.cells), size - 1)
        })
    }

    /// At most one of two exits holds a digit of the `pair`. For those digits they act as a single
    /// cell, and that cell can be part of a hidden subset.
    fn hidden(&self, unit: Unit, size: usize, pair: Digits) -> Option<Step> {
        let [_, second] = self.exits().pair()?;
        if !self.spare_digits().has_several() {
            return None;
        }
        let places = |digit| self.position.places_in(unit, digit).without(second);
        let start = LockedSet { members: pair, options: pair.union(places) };
        start.grow(size - 2, Digits::FULL - pair - self.spare_digits(), size, &places, &|lock| {
            let subset = Subset { unit, digits: lock.members, cells: lock.options - self.exits() };
            self.step(Escape::Hidden(subset), Marks::of(Digits::FULL - subset.digits, subset.cells), size - 2)
        })
    }

    fn exits(&self) -> Cells {
        self.spare.cells()
    }

    fn spare_digits(&self) -> Digits {
        self.spare.all_digits()
    }

    /// The units that hold all the exits, if there are several of those.
    fn units(&self) -> Units {
        if self.exits().has_several() { self.exits().common(units_of) } else { Set::EMPTY }
    }

    fn step(&self, escape: Escape, marks: Marks, tenths: usize) -> Option<Step> {
        let pattern =
            Pattern::Deadly { cells: self.cells, exits: self.exits(), spare: self.spare_digits(), escape };
        let step = Step::new(self.technique, pattern, Effect::Remove(marks)).rated(self.rating.plus(tenths));
        (!(marks & self.position.marks()).is_empty()).then_some(step)
    }
}
