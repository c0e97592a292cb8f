//! Alternating inference chains: strong links, joined by weak ones.
//!
//! Of a strong link's two ends at least one is true, and of a weak link's at most one. So if the
//! start of a chain is false, its end is true, and a candidate that both would rule out can go.

use crate::grid::Unit;
use crate::logic::position::*;
use crate::logic::step::technique::Technique::{self, *};

/// The claim that a digit is in one of some cells, which share a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub digit: Digit,
    pub cells: Cells,
}

impl From<Candidate> for Node {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { digit, cells: Set::of(cell) }
    }
}

impl Node {
    pub fn marks(self) -> Marks {
        Marks::of(Set::of(self.digit), self.cells)
    }

    /// The candidates that are false if this is true, whether they are still there or not.
    pub fn rivals(self) -> Marks {
        let own_cell = if self.cells.has_several() { Cells::EMPTY } else { self.cells };
        Marks::by_digit(|digit| if digit == self.digit { self.cells.common(peers) } else { own_cell })
    }

    /// Whether the two cannot both be true.
    pub fn excludes(self, other: Self) -> bool {
        other.cells.is_within(self.rivals()[other.digit])
    }
}

/// Why one end of a strong link is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// The two ends are all the places of a digit in this unit.
    Unit(Unit),
    /// The ends are two digits of an almost locked set: cells of one unit that have one digit more
    /// than they need, and so can lack only one. A cell with two candidates is the smallest.
    Cells(Cells),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrongLink {
    pub from: Node,
    pub to: Node,
    pub within: Within,
}

impl StrongLink {
    pub fn unit(&self) -> Option<Unit> {
        if let Within::Unit(unit) = self.within { Some(unit) } else { None }
    }

    /// The cells of its almost locked set, or none.
    pub fn set(&self) -> Cells {
        if let Within::Cells(cells) = self.within { cells } else { Cells::EMPTY }
    }

    /// Whether it joins two single candidates, in a unit or in one cell.
    pub fn is_plain(&self) -> bool {
        !self.from.cells.has_several() && !self.to.cells.has_several() && !self.set().has_several()
    }

    pub fn cells(&self) -> Cells {
        self.from.cells | self.to.cells | self.set()
    }

    /// The marks that the link has looked at, whether they were there or not.
    pub fn grounds(&self) -> Marks {
        match self.within {
            Within::Unit(unit) => Marks::of(Set::of(self.to.digit), cells_of(unit)),
            Within::Cells(cells) => Marks::of(Digits::FULL, cells),
        }
    }
}

#[derive(Clone)]
pub struct Chain {
    /// The end of each link rules out the start of the next.
    pub links: Vec<StrongLink>,
    /// The end of the last link rules out the start of the first.
    pub is_loop: bool,
}

impl Chain {
    /// The start and the end, of which one is true.
    pub fn ends(&self) -> [Node; 2] {
        [self.links[0].from, self.links[self.links.len() - 1].to]
    }

    /// The two nodes of each weak link.
    pub fn joints(&self) -> impl Iterator<Item = [Node; 2]> {
        let next = self.links.iter().cycle().skip(1);
        let joints = self.links.iter().zip(next).map(|(link, next)| [link.to, next.from]);
        joints.take(self.links.len() - usize::from(!self.is_loop))
    }

    /// Two nodes of which one is true, and each of which rules out the target. A loop can be cut
    /// open at any weak link, and need not be followed to its end.
    pub fn pincers(&self, target: Candidate) -> Option<[Node; 2]> {
        let excludes = |end: &Node| end.excludes(target.into());
        let first = self.links.iter().map(|link| link.from).find(excludes)?;
        Some([first, self.links.iter().map(|link| link.to).rfind(excludes)?])
    }

    /// In a loop just one end of every link is true. So each weak link rules out what both its ends
    /// would, and a set lacks one of its two linked digits and holds all the others.
    pub fn rules_out(&self, position: &Position) -> Marks {
        let both = |[one, other]: [Node; 2]| one.rivals() & other.rivals();
        let mut marks = both(self.ends());
        if self.is_loop {
            marks = self.joints().map(both).fold(marks, |all, more| all | more);
            for link in &self.links {
                let locked = position.digits_in(link.set()).without(link.from.digit).without(link.to.digit);
                for digit in locked.iter() {
                    marks[digit] |= (position.places(digit) & link.set()).common(peers);
                }
            }
        }
        self.links.iter().fold(marks, |left, link| left - link.from.marks() - link.to.marks())
    }

    /// Whether each weak link, and the two ends, are of one digit.
    fn keeps_digit(&self) -> bool {
        self.joints().chain([self.ends()]).all(|[one, other]| one.digit == other.digit)
    }

    /// Whether it passes through an almost locked set of several cells.
    pub fn has_set(&self) -> bool {
        self.links.iter().any(|link| link.set().has_several())
    }

    /// Whether it goes from set to set, or from cell to cell, by a digit that each shares with the next.
    fn is_within_cells(&self) -> bool {
        let [start, end] = self.ends();
        self.keeps_digit() && start != end && self.links.iter().all(|link| link.unit().is_none())
    }

    /// Whether it is of almost locked sets alone.
    pub fn is_of_sets(&self) -> bool {
        self.is_within_cells() && self.has_set()
    }

    /// A narrow shape, such as a skyscraper, is also of the wider ones, such as an X-chain.
    pub fn has_shape(&self, technique: Technique) -> bool {
        let (links, keeps_digit) = (&self.links[..], self.keeps_digit());
        let is_plain = links.iter().all(StrongLink::is_plain);
        let is_of_units = keeps_digit && links.iter().all(|link| link.unit().is_some());
        let is_turbot = is_plain && is_of_units && links.len() == 2;
        let units: Units = links.iter().filter_map(StrongLink::unit).collect();
        let joint = (links[0].to.cells | links[1].from.cells).common(units_of);
        match technique {
            Skyscraper => {
                is_turbot && (units.is_within(ROWS) || units.is_within(COLUMNS)) && joint.meets(LINES)
            }
            TwoStringKite => is_turbot && units.meets(ROWS) && units.meets(COLUMNS) && joint.meets(BOXES),
            TurbotFish => is_turbot,
            EmptyRectangle => self.cross().is_some(),
            WWing => keeps_digit && links.iter().map(|link| link.unit().is_some()).eq([false, true, false]),
            XChain => is_plain && is_of_units,
            XyChain | RemotePairs => is_plain && self.is_within_cells(),
            XCycle | YCycle | MixedCycle => self.is_loop && links.len() > 2,
            ForcingChain => !self.is_loop,
            Aic => is_plain,
            GroupedAic => !is_plain && !self.has_set(),
            AlsXz => self.is_of_sets() && links.len() == 2,
            AlsXyWing => self.is_of_sets() && links.len() == 3,
            AlsChain => self.has_set() && !(self.is_of_sets() && links.len() <= 3),
            _ => false,
        }
    }

    /// The units of an empty rectangle: its box, the line that leads into the box, and the line that
    /// crosses it there. The first link spans two other boxes, and the second joins the two lines.
    pub fn cross(&self) -> Option<[Unit; 3]> {
        let [outer, inner] = self.links[..] else { return None };
        let (line, block) = (outer.unit()?, inner.unit()?);
        let lines = |cells: Cells| cells.common(units_of) & LINES;
        let entry = lines(outer.to.cells | inner.from.cells).without(line).sole()?;
        let exit = (lines(inner.to.cells) & units_meeting(cells_of(entry))).without(entry).first()?;
        let is_outside =
            outer.cells().common(units_of) == Set::of(line) && !cells_of(line).meets(cells_of(block));
        (outer.is_plain() && LINES.contains(line) && BOXES.contains(block) && is_outside)
            .then_some([block, entry, exit])
    }
}
