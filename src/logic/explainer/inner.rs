//! The patterns that a trial may use when its singles run out: locked candidates, pairs and X-wings.
//!
//! They are all one argument. Each of some choices, the bases, has a true candidate. If all their
//! candidates lie in as many other choices, the covers, then each cover has its true candidate
//! among them, and the rest of the covers can go.
//!
//! A trial never fills a cell, so what counts as a blank is up to the position outside it.
//! Each finder returns every pattern of its kind that rules something out, in the Explainer's order.

use crate::logic::explainer::chains::{ChoiceId, Graph, Side, Vertices};
use crate::logic::position::*;
use crate::logic::step::{Effect, Pattern, Step, Subset, Technique};

/// The candidates of the bases lie within the covers. Where there is one of each, it stands twice.
#[derive(Clone, Copy)]
pub struct Confinement {
    technique: Technique,
    bases: [ChoiceId; 2],
    covers: [ChoiceId; 2],
}

impl Confinement {
    /// The covers are the choices on that `side` of the bases' members. None if they have no others.
    fn new(technique: Technique, bases: [ChoiceId; 2], side: Side, graph: &Graph) -> Option<Self> {
        let covers = graph.two_members(bases[0]).map(|member| member.choice(side));
        let count = |[one, other]: [ChoiceId; 2]| graph.size(one) + graph.size(other);
        (count(covers) > count(bases)).then_some(Self { technique, bases, covers })
    }

    /// What it rules out, of which some are gone already.
    pub fn denies(self) -> Vertices {
        members(self.covers) - members(self.bases)
    }

    /// What had to be gone for it to arise.
    pub fn grounds(self) -> Vertices {
        members(self.bases) - members(self.covers)
    }

    pub fn step(self, graph: &Graph) -> Step {
        let inside = (members(self.bases) & graph.vertices()).marks();
        let (cells, digits) = (inside.cells(), inside.all_digits());
        let (base, cover) = (self.bases[0], self.covers[0]);
        let pattern = match self.technique {
            Technique::HiddenPair => Pattern::Hidden(Subset { unit: base.unit(), digits, cells }),
            Technique::NakedPair => Pattern::Naked(Subset { unit: cover.unit(), digits, cells }),
            Technique::XWing => {
                let [bases, covers] =
                    [self.bases, self.covers].map(|two| Set::from_iter(two.map(ChoiceId::unit)));
                Pattern::Fish { digit: base.digit(), bases, covers, fins: Set::EMPTY }
            }
            _ => Pattern::Locked { digit: base.digit(), base: base.unit(), cover: cover.unit(), other: None },
        };
        Step::new(self.technique, pattern, Effect::Remove((self.denies() & graph.vertices()).marks()))
    }
}

fn members([one, other]: [ChoiceId; 2]) -> Vertices {
    *one.members() | *other.members()
}

/// The base is a digit in a box and the cover that digit on a line, or the other way round.
pub fn locked(graph: &Graph) -> Vec<Confinement> {
    let mut found = Vec::new();
    for (base_side, cover_side, triads, technique) in [
        (Side::Box, Side::Column, BOX_COLUMNS, Technique::Pointing),
        (Side::Box, Side::Row, THIRDS, Technique::Pointing),
        (Side::Column, Side::Box, THIRDS, Technique::Claiming),
        (Side::Row, Side::Box, THIRDS, Technique::Claiming),
    ] {
        let known = found.len();
        let bases = graph.choices_where(base_side, |spots| is_confined(spots, triads));
        found.extend(bases.filter_map(|base| Confinement::new(technique, [base; 2], cover_side, graph)));
        found[known..].sort_by_key(|found: &Confinement| found.bases[0].digit().0);
    }
    found
}

/// The bases are two digits in a unit, and the covers the two cells that they have there.
pub fn hidden_pairs(graph: &Graph, position: &Position) -> Vec<Confinement> {
    let mut found = Vec::new();
    for side in [Side::Box, Side::Column, Side::Row] {
        twins(graph, side, |bases @ [one, other]| {
            if one.unit() == other.unit() && position.blanks(one.unit()).len() > 4 {
                found.extend(Confinement::new(Technique::HiddenPair, bases, Side::Cell, graph));
            }
        });
    }
    found
}

/// The bases are two cells of a unit, and the covers their two digits in that unit.
pub fn naked_pairs(graph: &Graph, position: &Position) -> Vec<Confinement> {
    let mut found = Vec::new();
    twins(graph, Side::Cell, |bases| {
        let [one, other] = bases.map(|cell| graph.first_member(cell));
        for side in [Side::Box, Side::Column, Side::Row] {
            if one.choice(side) == other.choice(side) && position.blanks(one.choice(side).unit()).len() >= 4 {
                found.extend(Confinement::new(Technique::NakedPair, bases, side, graph));
            }
        }
    });
    found.sort_by_key(|found| found.covers[0].unit().bit());
    found
}

/// The bases are a digit in two columns, and the covers that digit in two rows, or the other way round.
pub fn x_wings(graph: &Graph, position: &Position) -> Vec<Confinement> {
    let lacking = |digit| (units_meeting(position.places(digit)) & ROWS).len();
    let mut found = Vec::new();
    for (base_side, cover_side) in [(Side::Column, Side::Row), (Side::Row, Side::Column)] {
        twins(graph, base_side, |bases @ [one, other]| {
            if one.digit() == other.digit() && lacking(one.digit()) >= 4 {
                found.extend(Confinement::new(Technique::XWing, bases, cover_side, graph));
            }
        });
    }
    found.sort_by_key(|found| [1, 0].map(|base| found.bases[base].unit().bit()));
    found
}

/// Offers each two choices on one side that have the same two spots, by the later and then the earlier.
fn twins(graph: &Graph, side: Side, mut visit: impl FnMut([ChoiceId; 2])) {
    let (mut earlier, mut count) = ([ChoiceId(0); 81], 0);
    for later in graph.pairs_on(side) {
        let alike = earlier[..count].iter().filter(|&&other| graph.spots(other) == graph.spots(later));
        alike.for_each(|&other| visit([other, later]));
        earlier[count] = later;
        count += 1;
    }
}
