//! A book of puzzles, as one HTML document that needs no script and no other file.
//!
//! The pages are made up here and not by the browser, so each reference to one is known to be right.
//! Lengths are in millimetres.

use std::fmt::{self, Display, Formatter};

use clap::ValueEnum;

use super::drawing::Drawing;
use super::html::PerPage;
use super::markup::Escaped;
use crate::grid::Grid;
use crate::logic::Level;

/// The columns and rows of a page of solutions.
const SOLUTIONS: Slots = Slots { columns: 3, rows: 4 };

/// The margin above and below, and that at the outer edge.
const MARGIN: f32 = 12.0;
/// The margin at the spine, of which the binding takes a part.
const BINDING: f32 = 20.0;
/// The room for the heading, that for the page number, and that for one line beside a grid.
const HEAD: f32 = 11.0;
const FOOT: f32 = 6.0;
const LINE: f32 = 5.0;

/// Starts a line with `#`, so that it is passed over when the book is read back as a list of puzzles.
const NOT_INPUT: &str = "<!--\n#-->";

#[derive(Clone, Copy, ValueEnum)]
pub enum Paper {
    /// 210 by 297 mm
    A4,
    /// 8.5 by 11 inches
    Letter,
    /// 148 by 210 mm
    A5,
    /// 6 by 9 inches
    #[value(name = "6x9")]
    SixByNine,
}

impl Paper {
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
            Self::A5 => (148.0, 210.0),
            Self::SixByNine => (152.4, 228.6),
        }
    }

    /// What the margins, the heading and the page number leave.
    fn room(self) -> (f32, f32) {
        let (width, height) = self.size();
        (width - BINDING - MARGIN, height - 2.0 * MARGIN - HEAD - FOOT)
    }

    /// The most grids on a page whose cells still have room for pencil marks.
    pub fn usual_per_page(self) -> PerPage {
        match self {
            Self::A4 | Self::Letter => PerPage::Four,
            Self::A5 | Self::SixByNine => PerPage::Two,
        }
    }
}

/// The places for grids on a page.
#[derive(Clone, Copy)]
struct Slots {
    columns: u8,
    rows: u8,
}

impl Slots {
    fn of(per_page: PerPage) -> Self {
        let (columns, rows) = match per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
        };
        Self { columns, rows }
    }

    fn count(self) -> usize {
        usize::from(self.columns * self.rows)
    }

    /// The style of a class of pages, with the largest grids that fit with so many lines each.
    fn style(self, class: &str, paper: Paper, lines: f32) -> String {
        let (Self { columns, rows }, (width, height)) = (self, paper.room());
        let gap = width / 25.0;
        let widest = (width + gap) / f32::from(columns) - gap;
        let side = widest.min(height / f32::from(rows) - lines * LINE - gap / 2.0);
        format!(
            ".{class} > div {{ grid-template: repeat({rows}, 1fr) / repeat({columns}, {side:.1}mm); column-gap: {gap:.1}mm }}"
        )
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub puzzle: Grid,
    pub solution: Grid,
    pub level: Level,
}

/// Displays as the whole document.
pub struct Document<'a> {
    pub title: Option<&'a str>,
    pub paper: Paper,
    pub per_page: PerPage,
    /// Each run of one level starts a page, under its own heading.
    pub has_chapters: bool,
    pub has_solutions: bool,
    pub entries: &'a [Entry],
}

/// One page of grids.
struct Leaf<'a> {
    heading: &'static str,
    /// The first page under its heading.
    is_opening: bool,
    /// Each with its number.
    entries: &'a [(usize, &'a Entry)],
}

fn chapter<'a>(
    heading: &'static str,
    entries: &'a [(usize, &'a Entry)],
    slots: Slots,
) -> impl Iterator<Item = Leaf<'a>> {
    let leaf = move |(index, entries)| Leaf { heading, is_opening: index == 0, entries };
    entries.chunks(slots.count()).enumerate().map(leaf)
}

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let entries: Vec<_> = (1..).zip(self.entries).collect();
        let chapters = entries.chunk_by(|(_, one), (_, next)| !self.has_chapters || one.level == next.level);
        let leaves = Vec::from_iter(chapters.flat_map(|entries| {
            let heading = if self.has_chapters { entries[0].1.level.word() } else { "puzzles" };
            chapter(heading, entries, Slots::of(self.per_page))
        }));
        let first_page = 1 + usize::from(self.title.is_some());
        let first_solutions = first_page + leaves.len();

        self.head(f)?;
        if let Some(title) = self.title {
            let (size, title) = (self.title_size(title), Escaped(title));
            writeln!(
                f,
                r#"{NOT_INPUT}<section class="title"><h1 dir="auto" style="font-size: {size:.1}mm">{title}</h1></section>"#
            )?;
        }
        for (page, leaf) in (first_page..).zip(leaves) {
            leaf.write(f, "puzzles", page, |f, number, Entry { puzzle, level, .. }| {
                write!(
                    f,
                    "<figcaption><b>{number}</b> {}</figcaption>{}",
                    level.word(),
                    Drawing::of(puzzle)
                )?;
                if self.has_solutions {
                    write!(
                        f,
                        "<p>Solution on page {}</p>",
                        first_solutions + (number - 1) / SOLUTIONS.count()
                    )?;
                }
                Ok(())
            })?;
        }
        let solved = if self.has_solutions { &entries[..] } else { &[] };
        for (page, leaf) in (first_solutions..).zip(chapter("solutions", solved, SOLUTIONS)) {
            leaf.write(f, "solutions", page, |f, number, Entry { puzzle, solution, .. }| {
                let drawing = Drawing { filled: solution, reads_as: None, ..Drawing::of(puzzle) };
                write!(f, "{NOT_INPUT}<figcaption><b>{number}</b></figcaption>{drawing}")
            })?;
        }
        f.write_str(super::html::FOOTER)
    }
}

impl Leaf<'_> {
    fn write(
        &self,
        f: &mut Formatter,
        class: &str,
        page: usize,
        figure: impl Fn(&mut Formatter, usize, &Entry) -> fmt::Result,
    ) -> fmt::Result {
        let (heading, tag) = (self.heading, if self.is_opening { "h2" } else { "header" });
        writeln!(f, r#"<section class="{class}"><{tag}>{heading}</{tag}><div>"#)?;
        for &(number, entry) in self.entries {
            f.write_str("<figure>")?;
            figure(f, number, entry)?;
            f.write_str("</figure>\n")?;
        }
        writeln!(f, "</div><footer>{page}</footer></section>")
    }
}

impl Document<'_> {
    /// Small enough that no word of a usual length is broken, and that the whole title fits its
    /// page even if each character is as wide as it is high.
    fn title_size(&self, title: &str) -> f32 {
        let (width, height) = self.paper.room();
        let longest_word =
            title.split_whitespace().map(|word| word.chars().count().min(24)).max().unwrap_or(0);
        let for_words = width / (0.7 * longest_word as f32);
        let for_all = (width * height / (2.5 * title.chars().count() as f32)).sqrt();
        (width / 10.0).min(for_words).min(for_all)
    }

    /// A page is a little shorter than the paper, so that no rounding spills onto another sheet.
    /// Odd pages are on the right, with the spine at their left.
    fn head(&self, f: &mut Formatter) -> fmt::Result {
        let (title, (width, height)) = (Escaped(self.title.unwrap_or("Sudoku")), self.paper.size());
        let puzzles = Slots::of(self.per_page).style("puzzles", self.paper, 2.0);
        let solutions = SOLUTIONS.style("solutions", self.paper, 1.0);
        write!(
            f,
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{NOT_INPUT}<title>{title}</title>
<style>
@page {{ size: {width}mm {height}mm; margin: 0 }}
body {{ margin: 0; color: black; background: white; font: 9pt/{LINE}mm Helvetica, Arial, sans-serif }}
h1, h2, figure, p {{ margin: 0 }}
section {{ box-sizing: border-box; width: {width}mm; height: calc({height}mm - 1mm); contain: strict }}
section {{ display: grid; grid-template: {HEAD}mm minmax(0, 1fr) {FOOT}mm / 100% }}
section + section {{ break-before: page }}
section:nth-child(odd) {{ padding: {MARGIN}mm {MARGIN}mm calc({MARGIN}mm - 1mm) {BINDING}mm; text-align: right }}
section:nth-child(even) {{ padding: {MARGIN}mm {BINDING}mm calc({MARGIN}mm - 1mm) {MARGIN}mm; text-align: left }}
section > div {{ display: grid; justify-content: space-evenly; align-items: center }}
{puzzles}
{solutions}
h1 {{ grid-row: 2; align-self: center; padding-bottom: 30%; line-height: 1.2; text-align: center; overflow-wrap: anywhere }}
h2 {{ font-size: 20pt; line-height: 1.1; text-align: center }}
h2, header, figcaption {{ text-transform: capitalize }}
footer {{ align-self: end }}
figcaption {{ text-align: left }}
.puzzles b {{ font-size: 12pt; line-height: 0; margin-right: 1mm }}
p {{ font-size: 8pt; text-align: right }}
svg {{ display: block }}
@media screen {{ body {{ background: gainsboro }} section {{ margin: 5mm auto; background: white }} }}
</style>
</head>
<body>
"#
        )
    }
}
