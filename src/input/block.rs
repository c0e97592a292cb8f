//! What the framer cuts a stream into, and what a worker makes of it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::csv::{Splitter, Table};
use super::fault::{Fault, Notice};
use super::field::{Field, Position};
use super::json;
use super::pose::{Posed, Poser};
use super::record::{Content, Needs, Original, Record, Shape};
use super::roles::Role;
use super::stream::Line;
use super::text::list;
use crate::grid::CELLS;

pub type Blocks = VecDeque<Block>;

/// The text of a record that is yet to be parsed.
pub struct Source {
    pub line: u64,
    pub text: Vec<u8>,
    pub ending: &'static str,
}

impl From<Line<'_>> for Source {
    fn from(line: Line) -> Self {
        Self { line: line.number, text: line.text.to_vec(), ending: line.ending }
    }
}

impl Source {
    pub fn as_line(&self) -> Line<'_> {
        Line { number: self.line, text: &self.text, ending: self.ending }
    }

    pub fn original(&self, shape: Shape) -> Box<Original> {
        Box::new(Original { text: self.text.clone(), shape, ending: self.ending })
    }
}

pub enum Block {
    /// A line of text with a whole grid in it, and the label above it.
    Line(Source, Role),
    /// A grid of several lines, or what stands in the place of one.
    Grid(Box<(Field<'static>, Option<Box<Original>>)>),
    /// The columns of the rows that follow.
    Table(Arc<Table>),
    Row(Source),
    Json(Source, json::Place),
    /// A line that must make exactly one record.
    Alone(Source),
    Ready(Box<Entry>),
}

/// What is known of a record, or of the stream, before its neighbours are looked at.
pub enum Entry {
    Posed(Posed),
    /// A grid that is called a solution or an attempt, with no puzzle beside it.
    Labelled(Role, Posed),
    Other(Record),
    /// The writer waits for an answer.
    Pause,
    /// The stream ends, perhaps for a cause at a line.
    End {
        notice: Option<(u64, Notice)>,
        has_text: bool,
    },
}

impl Block {
    pub fn grid(
        line: u64,
        role: Role,
        reading: Result<Position, Fault>,
        original: Option<Box<Original>>,
    ) -> Self {
        Self::Grid(Box::new((Field { line, name: "", role, reading }, original)))
    }

    pub fn malformed(line: u64, fault: Fault) -> Self {
        Self::grid(line, Role::Unnamed, Err(fault), None)
    }

    pub fn other(line: u64, content: Content) -> Self {
        Self::Ready(Entry::Other(Record { line, content, original: None }).into())
    }

    /// A header is of use only to a command that prints its input.
    pub fn header(line: u64, original: Box<Original>) -> Self {
        Self::Ready(Entry::Other(Record { line, content: Content::Header, original: Some(original) }).into())
    }

    /// About how many bytes it has, or 0 if it can hardly hold a record.
    pub fn size(&self) -> usize {
        match self {
            Self::Json(source, _) if source.text.len() < CELLS => 0,
            Self::Line(source, _) | Self::Row(source) | Self::Json(source, _) => source.text.len(),
            Self::Alone(source) => source.text.len() + 1,
            Self::Grid(_) => CELLS,
            Self::Table(_) | Self::Ready(_) => 0,
        }
    }
}

/// Parses blocks. `table` has the columns of any rows before the first [`Block::Table`].
pub fn parse(blocks: impl Iterator<Item = Block>, mut table: Option<Arc<Table>>, poser: &mut Poser) {
    let mut splitter = Splitter::default();
    for block in blocks {
        match block {
            Block::Line(source, label) => list::pose(&source, label, poser),
            Block::Grid(grid) => poser.pose(&[grid.0], grid.1),
            Block::Table(next) => table = Some(next),
            Block::Row(row) => table.iter().for_each(|table| table.pose(&row, &mut splitter, poser)),
            Block::Json(source, place) => json::pose(&source, place, poser),
            Block::Alone(source) => pose_alone(&source, poser),
            Block::Ready(entry) => poser.entries.push(*entry),
        }
    }
}

fn pose_alone(source: &Source, poser: &mut Poser) {
    let before = poser.entries.len();
    if json::is_object(&source.text) || json::is_value(&source.text) {
        json::pose(source, json::Place::default(), poser);
    } else {
        list::pose(source, Role::Unnamed, poser);
    }
    let is_record = |entry: &Entry| matches!(entry, Entry::Posed(_) | Entry::Labelled(..));
    let mut records: Vec<_> = poser.entries.extract_if(before.., |entry| is_record(entry)).collect();
    let fault = match (records.pop(), records.len()) {
        (Some(Entry::Posed(posed) | Entry::Labelled(_, posed)), 0) => {
            return poser.entries.push(Entry::Posed(posed.apart()));
        }
        (None, _) => Field::unreadable(&source.text, &Needs::default()),
        (_, others) => Fault::Several(others + 1),
    };
    let original = poser.needs.originals.then(|| source.original(Shape::of_line(&source.text)));
    poser.entries.push(Entry::Posed(Posed::malformed(source.line, fault, original).apart()));
}
