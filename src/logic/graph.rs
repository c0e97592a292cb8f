//! The candidates of a position, numbered, and the links along which chains run.
//!
//! A true candidate makes its rivals false: the others of its four choices, which are its cell and
//! its digit in its box, row and column. A false candidate makes its partners true: the other one
//! of each choice that has only two.

use crate::grid::{CELLS, Cell, Unit};
use crate::logic::geometry::{cells_of, homes};
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, Cells, Digit, Digits, Member};
use crate::logic::step::Choice;

/// A candidate's number, in reading order.
pub type Vertex = u16;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// It keeps to one digit, of these.
    OneDigit(Digits),
    /// It keeps to these cells, and finds its partners only within a cell.
    InCells(Cells),
    All,
}

/// The cells, and then each digit of each unit.
pub const CHOICES: usize = CELLS + 27 * 9;

/// The candidates that a choice has left.
#[derive(Clone, Copy, Default)]
pub struct Left {
    count: u16,
    /// The XOR of their numbers, so that one of two gives the other.
    vertices: Vertex,
}

impl Left {
    pub fn partner_of(self, vertex: Vertex) -> Option<Vertex> {
        (self.count == 2).then_some(self.vertices ^ vertex)
    }

    pub fn remove(&mut self, vertex: Vertex) {
        *self = Self { count: self.count.wrapping_sub(1), vertices: self.vertices ^ vertex };
    }
}

pub struct Graph {
    candidates: Vec<Candidate>,
    /// By vertex: the numbers of its cell, box, row and column choices.
    choices: Vec<[u16; 4]>,
    /// By choice. One that gives no partners counts as empty.
    left: [Left; CHOICES],
    /// The rivals of one vertex after another, and where those of each start.
    rivals: Vec<Vertex>,
    starts: Vec<usize>,
    /// By vertex: its partners with the choice that each shares with it, and how many there are.
    partners: Vec<([(Vertex, u16); 4], usize)>,
}

impl Graph {
    pub fn new(position: &Position, links: Links) -> Self {
        let (digits, cells, partnered) = match links {
            Links::OneDigit(digits) => (digits, digits.union(|digit| position.places(digit)), 1..4),
            Links::InCells(cells) => (Digits::FULL, cells, 0..1),
            Links::All => (Digits::FULL, position.marks().cells(), 0..4),
        };
        let mut graph = Self {
            candidates: Vec::with_capacity(256),
            choices: Vec::with_capacity(256),
            left: [Left::default(); CHOICES],
            rivals: Vec::with_capacity(2048),
            starts: Vec::with_capacity(256),
            partners: Vec::new(),
        };
        let mut vertices = [[0; 9]; CELLS];
        for cell in cells.iter() {
            let [in_box, column, row] = homes(cell).map(|(unit, _)| CELLS + 9 * unit);
            for digit in (position.digits(cell) & digits).iter() {
                let vertex = graph.candidates.len() as Vertex;
                let choices = [cell.0, in_box + digit.0, row + digit.0, column + digit.0];
                for &choice in &choices[partnered.clone()] {
                    graph.left[choice].count += 1;
                    graph.left[choice].vertices ^= vertex;
                }
                vertices[cell.0][digit.0] = vertex;
                graph.candidates.push(Candidate { cell, digit });
                graph.choices.push(choices.map(|choice| choice as u16));
            }
        }
        for &Candidate { cell, digit } in &graph.candidates {
            graph.starts.push(graph.rivals.len());
            if partnered.contains(&0) {
                graph.rivals.extend(
                    position.digits(cell).without(digit).iter().map(|other| vertices[cell.0][other.0]),
                );
            }
            let others = (position.places(digit) & cells).without(cell);
            let [in_box, column, row] = homes(cell).map(|(unit, _)| others & cells_of(Unit::at(unit)));
            for rivals in [in_box, row - in_box, column - in_box] {
                graph.rivals.extend(rivals.iter().map(|other| vertices[other.0][digit.0]));
            }
        }
        graph.starts.push(graph.rivals.len());
        graph.partners = graph.vertices().map(|vertex| graph.find_partners(vertex)).collect();
        graph
    }

    fn find_partners(&self, vertex: Vertex) -> ([(Vertex, u16); 4], usize) {
        let choices = self.choices(vertex);
        let [in_cell, in_box, in_row, in_column] =
            choices.map(|choice| self.left[choice].partner_of(vertex).unwrap_or(vertex));
        // Two cells may be partners both in a box and on a line.
        let on_line = |partner| if partner == in_box { vertex } else { partner };
        let (mut partners, mut count) = ([(vertex, 0); 4], 0);
        for (partner, choice) in
            [in_cell, in_box, on_line(in_row), on_line(in_column)].into_iter().zip(choices)
        {
            partners[count] = (partner, choice as u16);
            count += usize::from(partner != vertex);
        }
        (partners, count)
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.candidates.len() as Vertex
    }

    pub fn candidate(&self, vertex: Vertex) -> Candidate {
        self.candidates[usize::from(vertex)]
    }

    pub fn choices(&self, vertex: Vertex) -> [usize; 4] {
        self.choices[usize::from(vertex)].map(usize::from)
    }

    pub fn left(&self) -> &[Left; CHOICES] {
        &self.left
    }

    pub fn rivals(&self, vertex: Vertex) -> &[Vertex] {
        &self.rivals[self.starts[usize::from(vertex)]..self.starts[usize::from(vertex) + 1]]
    }

    /// The rivals within one of the vertex's choices.
    pub fn rivals_in(&self, choice: usize, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.rivals(vertex).iter().copied().filter(move |&rival| self.choices(rival).contains(&choice))
    }

    /// Each partner, and the choice that it shares with the vertex.
    pub fn partners(&self, vertex: Vertex) -> &[(Vertex, u16)] {
        let (partners, count) = &self.partners[usize::from(vertex)];
        &partners[..*count]
    }

    /// The vertices of a choice, in order, if this one is the first.
    pub fn members_from(&self, choice: usize, first: Vertex) -> Option<Vec<Vertex>> {
        let is_first = self.rivals_in(choice, first).all(|rival| rival > first);
        let mut members: Vec<Vertex> =
            is_first.then(|| self.rivals_in(choice, first).chain([first]).collect())?;
        members.sort_unstable();
        Some(members)
    }
}

/// The choice that has this number.
pub fn choice_at(number: usize) -> Choice {
    match number.checked_sub(CELLS) {
        None => Choice::Cell(Cell(number)),
        Some(index) => Choice::Unit(Unit::at(index / 9), Digit(index % 9)),
    }
}
