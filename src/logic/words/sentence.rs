//! A step as a sentence: what to do, why, and the technique's name.

use std::fmt::{self, Display};

use crate::grid::{Cell, agreeing};
use crate::logic::position::{Candidate, Cells, Digit, Digits, Position};
use crate::logic::step::{
    Choice, Consequence, Deduction, Effect, Escape, Pattern, Subset, Supposition, Technique,
};
use crate::logic::words::phrases::{all, any, denial, forced, is, lines, list, removal};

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
                let places = any(position.places_in(base, digit));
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
            Pattern::Fish { digit, bases, covers, fins } => {
                let fish = format!("the {digit}s of {} fit only in {}", lines(bases), lines(covers));
                let outcome = format!("the rest of {} has no {digit}", lines(covers));
                if fins.is_empty() {
                    return format!("{fish}, so {outcome}");
                }
                let fins = format!("{} at {}", agreeing(fins.len(), "the fin", "the fins"), all(fins));
                format!(
                    "but for {fins}, {fish}; so a fin is {digit}, or {outcome}, and either rules this out"
                )
            }
            Pattern::SueDeCoq { core, parts } => sue_de_coq(position, core, parts),
            Pattern::Chain(ref chain) => self.chain_reason(chain),
            Pattern::Wing { digit, pivot, tips } => wing(position, digit, pivot, tips),
            Pattern::Deadly { cells, exits, spare, escape: Escape::Confined(lines, digit) } => format!(
                "in the rectangle {}, the only digits of {} are {pair}, and {} have {digit} in no other cell; \
                 so if {}, all four hold {pair}, and the two could be swapped for a second solution",
                all(cells),
                all(cells - exits),
                all(lines),
                is(self.step.removed()),
                pair = all(position.digits_in(cells) - spare)
            ),
            Pattern::Deadly { cells, exits, spare, escape } => {
                let danger = deadly(self.step.technique, position, cells, exits, spare);
                format!("{danger}, so {}", way_out(exits, spare, escape))
            }
            Pattern::Aligned { trial, cells, witnesses } => {
                let with_digits = |cells: Cells| {
                    cells.iter().map(|cell| format!("{cell} ({})", any(position.digits(cell))))
                };
                let (trial, cells) = (is(trial), list(with_digits(cells), "and"));
                let witnesses = list(with_digits(witnesses), "or");
                format!(
                    "if {trial}, every way to fill {cells} repeats a digit or leaves none for {witnesses}"
                )
            }
            Pattern::Absurd { ref case, clash } => {
                format!("{}, {}", chain(case), absurdity(case.candidate, clash))
            }
            Pattern::Cases { choice, ref cases } => {
                let cases = cases.iter().map(chain).collect::<Vec<_>>().join("; ");
                let outcome = if placed.is_some() { "gives this digit" } else { "rules this out" };
                let options = choice.map(|choice| options(position, choice) + "; ").unwrap_or_default();
                format!("{options}{cases}; each case {outcome}")
            }
        }
    }
}

fn sue_de_coq(position: &Position, core: Cells, parts @ [line, block]: [Subset; 2]) -> String {
    let held = |cells| format!("{} ({})", all(cells), any(position.digits_in(cells)));
    let sets = list(parts.map(|part| format!("{} in {}", held(part.cells), part.unit)), "and");
    let count = (core | line.cells | block.cells).len();
    let shared = position.digits_in(line.cells) & position.digits_in(block.cells);
    let twice = if shared.is_empty() {
        String::new()
    } else {
        format!(", counting {} once for each unit", all(shared))
    };
    let locked = parts.map(|part| format!("the rest of {} has no {}", part.unit, any(part.digits)));
    format!(
        "{} lie where a line and a box cross; with {sets}, that is {count} cells for {count} digits{twice}; so all \
         are used, and {}",
        held(core),
        locked.join(", and ")
    )
}

fn wing(position: &Position, digit: Digit, pivot: Cell, tips: [Cell; 2]) -> String {
    let [one, other] =
        tips.map(|tip| format!("if {}, then {tip} is {digit}", any(position.digits(tip).without(digit))));
    let holders = any(Cells::from_iter(tips).with(pivot) & position.places(digit));
    let digits = any(position.digits(pivot));
    format!("{pivot} is {digits}; {one}; {other}; so {holders} is {digit}, which rules this out")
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
    let pair = all(position.digits_in(cells) - spare);
    format!("if {} held only {pair}, the two could be swapped for a second solution", all(cells))
}

fn way_out(exits: Cells, spare: Digits, escape: Escape) -> String {
    let rule = format!("{} is {}", any(exits), any(spare));
    match escape {
        Escape::Cell | Escape::Confined(..) => rule,
        Escape::Digit => format!("{rule}, which rules this out"),
        Escape::Bound(unit, digit) => {
            format!("{rule}, and the other of the two must be the {digit} of {unit}")
        }
        Escape::Naked(Subset { unit, digits, cells }) => {
            format!("{rule}, and with {} it uses up {} in {unit}", all(cells), all(digits))
        }
        Escape::Hidden(Subset { unit, digits, cells }) => {
            let (digits, cells) = (all(digits), all(cells));
            format!("{rule}, and {digits} then need the other of the two and {cells} to fit in {unit}")
        }
    }
}

/// The supposition, the digits that it forces, and in brackets the steps within it. The marks that
/// a digit rubs out go without saying.
fn chain(case: &Supposition) -> String {
    let told = |consequence: &Consequence| match *consequence {
        Consequence::Forced(to, choice) => format!(", then {}", forced(to.into(), choice.within())),
        Consequence::Lemma(ref lemma) => format!(", then [{}]", lemma.sentence(&lemma.claim())),
    };
    let rest: String = case.consequences.iter().map(told).collect();
    format!("if {}{}", supposed(case), if rest.is_empty() { ", that is enough" } else { &rest })
}

pub fn supposed(case: &Supposition) -> String {
    if case.is_true { is(case.candidate) } else { denial(case.candidate.into()) }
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
            format!("the {digit} of {unit} is at {}", any(position.places_in(unit, digit)))
        }
    }
}
