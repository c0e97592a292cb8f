//! The one drawing of a grid: SVG in black, for a file of its own or a place on a page.
//!
//! It has no style sheet, no `id` and one `text` a digit, so that any number of drawings can share
//! a page and a layout program sees what a browser does. The grid's top left corner is the origin.

use std::fmt::{self, Display, Formatter};

use super::markup::Escaped;
use crate::grid::{Cell, Grid, PencilMarks, Posed};

/// The side of a cell.
pub const CELL: i32 = 60;
const SIDE: i32 = 9 * CELL;
/// The distance between neighbouring candidates of a cell.
pub const CANDIDATE_PITCH: i32 = 18;

/// The room around the grid, so that no program cuts into its frame.
const EDGE: i32 = 4;
/// The width of a drawing with no names of rows and columns.
pub const WIDTH: f32 = (SIDE + 2 * EDGE) as f32;
const SMALL_SIZE: i32 = 16;
/// The room for the names of rows and columns, and the height of a line of the caption.
const LABEL_ROOM: i32 = 24;

/// The widths of the lines and the size of the digits, in the units of [`CELL`].
#[derive(Clone, Copy)]
pub struct Sizes {
    pub thin_line: f32,
    pub thick_line: f32,
    pub digit: i32,
}

impl Sizes {
    pub const USUAL: Self = Self { thin_line: 1.5, thick_line: 5.0, digit: 40 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn of_cell(Cell(index): Cell) -> Self {
        let middle = |place: usize| place as i32 * CELL + CELL / 2;
        Self { x: middle(index % 9), y: middle(index / 9) }
    }

    /// Candidates stand in three rows, with 1 at the top left.
    pub fn of_candidate(cell: Cell, digit: u8) -> Self {
        let Self { x, y } = Self::of_cell(cell);
        let place = i32::from(digit) - 1;
        Self { x: x + (place % 3 - 1) * CANDIDATE_PITCH, y: y + (place / 3 - 1) * CANDIDATE_PITCH }
    }
}

/// Displays as one `svg` element on one line. Its layers are in the order of the fields.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// Cells, each with the colour of its ground.
    pub shaded: &'a [(Cell, &'a str)],
    /// SVG elements.
    pub under: &'a str,
    /// In bold.
    pub givens: &'a Grid,
    /// Shown where there is no given.
    pub filled: &'a Grid,
    /// Shown where there is no digit.
    pub candidates: Option<&'a PencilMarks>,
    /// SVG elements.
    pub over: &'a str,
    /// Rows and columns are named, as `r1` and `c1`.
    pub has_names: bool,
    /// Lines of plain text under the grid. About 72 characters fit in one.
    pub caption: &'a [String],
    /// What the picture gives when it is read back as input.
    pub reads_as: Option<Posed<'a>>,
    pub sizes: Sizes,
}

impl<'a> Drawing<'a> {
    /// The givens alone, which also read back.
    pub fn of(givens: &'a Grid) -> Self {
        Self {
            shaded: &[],
            under: "",
            givens,
            filled: &Grid::EMPTY,
            candidates: None,
            over: "",
            has_names: false,
            caption: &[],
            reads_as: Some(Posed::Givens(givens)),
            sizes: Sizes::USUAL,
        }
    }

    /// A puzzle with its pencil marks, if it has any. Both read back.
    pub fn of_marked(givens: &'a Grid, marks: Option<&'a PencilMarks>) -> Self {
        Self { candidates: marks, reads_as: Some(Posed::new(givens, marks)), ..Self::of(givens) }
    }

    /// The width and the height, in the units of [`CELL`].
    pub fn size(&self) -> [i32; 2] {
        let width = self.margin() + SIDE + EDGE;
        let caption_lines = self.caption.len() as i32;
        [width, width + caption_lines * LABEL_ROOM + caption_lines.min(1) * LABEL_ROOM / 2]
    }

    /// The room to the left of the grid and above it.
    fn margin(&self) -> i32 {
        if self.has_names { LABEL_ROOM } else { EDGE }
    }

    fn open(&self, f: &mut Formatter) -> fmt::Result {
        let before = self.margin();
        let [width, height] = self.size();
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg""#)?;
        if let Some(posed) = self.reads_as {
            write!(f, r#" data-puzzle="{posed}""#)?;
        }
        write!(f, r#" viewBox="-{before} -{before} {width} {height}""#)?;
        write!(f, r#" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#)?;
        write!(f, r#"<rect x="-{before}" y="-{before}" width="{width}" height="{height}" fill="white"/>"#)
    }

    fn grounds(&self, f: &mut Formatter) -> fmt::Result {
        self.shaded.iter().try_for_each(|&(cell, colour)| {
            let Point { x, y } = Point::of_cell(cell);
            let (x, y) = (x - CELL / 2, y - CELL / 2);
            write!(f, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{colour}"/>"#)
        })
    }

    fn digits(&self, f: &mut Formatter) -> fmt::Result {
        let shown = self.givens.over(self.filled);
        let cells = |are_given| Cell::all().filter(move |cell| (self.givens.0[cell.0] != 0) == are_given);
        let digit = |cell: Cell| (shown.0[cell.0] != 0).then(|| (Point::of_cell(cell), shown.0[cell.0]));
        texts(f, self.sizes.digit, "bold", cells(true).filter_map(digit))?;
        texts(f, self.sizes.digit, "normal", cells(false).filter_map(digit))?;
        let Some(marks) = self.candidates else { return Ok(()) };
        let candidates = Cell::all().filter(|cell| shown.0[cell.0] == 0).flat_map(|cell| {
            let digits = (1..=9).filter(move |&digit| marks.allows(cell, digit));
            digits.map(move |digit| (Point::of_candidate(cell, digit), digit))
        });
        texts(f, SMALL_SIZE, "normal", candidates)
    }

    fn words(&self, f: &mut Formatter) -> fmt::Result {
        if self.has_names {
            let names = (1..=9).flat_map(|number| {
                let along = number * CELL - CELL / 2;
                let beside = -LABEL_ROOM / 2 - 1;
                [
                    (Point { x: beside, y: along }, format!("r{number}")),
                    (Point { x: along, y: beside }, format!("c{number}")),
                ]
            });
            texts(f, SMALL_SIZE, "normal", names)?;
        }
        (1..).zip(self.caption).try_for_each(|(number, line)| {
            let y = SIDE + number * LABEL_ROOM;
            write!(
                f,
                r#"<text y="{y}" font-size="{SMALL_SIZE}" text-anchor="start">{}</text>"#,
                Escaped(line)
            )
        })
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.open(f)?;
        self.grounds(f)?;
        lines(f, self.sizes)?;
        f.write_str(self.under)?;
        self.digits(f)?;
        f.write_str(self.over)?;
        self.words(f)?;
        f.write_str("</svg>")
    }
}

fn lines(f: &mut Formatter, sizes: Sizes) -> fmt::Result {
    let mut path = |places: &[i32], width: f32, cap: &str| {
        let width = (width * 100.0).round() / 100.0;
        write!(f, r#"<path fill="none" stroke="black" stroke-width="{width}" stroke-linecap="{cap}" d=""#)?;
        places.iter().try_for_each(|place| write!(f, "M{0},0V{SIDE}M0,{0}H{SIDE}", place * CELL))?;
        f.write_str(r#""/>"#)
    };
    path(&[1, 2, 4, 5, 7, 8], sizes.thin_line, "butt")?;
    path(&[0, 3, 6, 9], sizes.thick_line, "square")
}

/// Short texts, each centred on its point.
fn texts(
    f: &mut Formatter,
    size: i32,
    weight: &str,
    mut texts: impl Iterator<Item = (Point, impl Display)>,
) -> fmt::Result {
    // Half the height of a digit. Not every program heeds `dominant-baseline`.
    let drop = (size * 36 + 50) / 100;
    write!(f, r#"<g font-size="{size}" font-weight="{weight}">"#)?;
    texts.try_for_each(|(Point { x, y }, text)| {
        write!(f, r#"<text x="{x}" y="{}">{text}</text>"#, y + drop)
    })?;
    f.write_str("</g>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn candidates_stand_in_reading_order_within_their_cell() {
        let places = [1, 3, 5, 8].map(|digit| Point::of_candidate(Cell(11), digit)).map(|at| (at.x, at.y));
        assert_eq!(places, [(132, 72), (168, 72), (150, 90), (150, 108)]);
    }

    #[test]
    fn every_third_line_is_thick() {
        let svg = Drawing::of(&Grid::EMPTY).to_string();
        for line in 0..=9 {
            let strokes = format!("M{0},0V540M0,{0}H540", line * CELL);
            let path = svg.split("<path").find(|path| path.contains(&strokes)).unwrap();
            assert_eq!(path.contains(r#"stroke-width="5""#), line % 3 == 0);
        }
    }
}
