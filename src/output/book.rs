//! A book of puzzles, as one HTML document that needs no script and no other file.
//!
//! The pages are made up here and not by the browser, so each reference to one is known to be right.

pub mod language;
pub mod layout;
mod text;

use std::fmt::{self, Display, Formatter};

use anyhow::{Context, Result};

use super::drawing::Drawing;
use super::html;
use super::markup::Escaped;
use crate::grid::Grid;
use crate::logic::Grade;
use language::Words;
use layout::{Fit, Layout, Slots};
use text::Block;

/// Starts a line with `#`, so that it is passed over when the book is read back as a list of puzzles.
const NOT_INPUT: &str = "<!--\n#-->";

#[derive(Clone, Copy)]
pub struct Entry {
    pub number: u64,
    pub puzzle: Grid,
    pub solution: Grid,
    pub grade: Grade,
}

impl Entry {
    /// The place of its level, from 0 for the easiest.
    pub fn level(&self) -> usize {
        self.grade.rating.level() as usize
    }
}

/// The title, the subtitle and the author, in letters that fit. The last two may be empty.
pub struct Title<'a> {
    text: &'a str,
    parts: [Fit; 3],
}

impl<'a> Title<'a> {
    pub fn new(text: &'a str, subtitle: &str, author: &str, layout: Layout) -> Result<Self> {
        let (points, share) = if layout.is_sheet { (24.0, 0.12) } else { (40.0, 0.4) };
        let title = layout.fit(text, points, share).context("cannot print the title")?;
        let smaller = |text| layout.fit(text, (0.6 * title.points).clamp(9.0, points / 2.0), share / 2.0);
        let subtitle = smaller(subtitle).context("cannot print the subtitle")?;
        let author = smaller(author).context("cannot print the author")?;
        Ok(Self { text, parts: [title, subtitle, author] })
    }

    pub fn height(&self) -> f32 {
        self.parts.iter().map(Fit::height).sum()
    }
}

impl Display for Title<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "<hgroup>")?;
        let elements = [("h1", "main"), ("p", "subtitle"), ("p", "author")];
        for ((tag, class), Fit { points, lines }) in elements.into_iter().zip(&self.parts) {
            write_lines(f, tag, &format!(r#" class="{class}" style="font-size: {points:.1}pt""#), lines)?;
        }
        writeln!(f, "</hgroup>")
    }
}

/// An element of the user's text, unless it is empty.
fn write_lines(f: &mut Formatter, tag: &str, attributes: &str, lines: &[String]) -> fmt::Result {
    if lines.is_empty() {
        return Ok(());
    }
    let lines = Vec::from_iter(lines.iter().map(|line| Escaped(line).to_string()));
    writeln!(f, r#"{NOT_INPUT}<{tag} dir="auto"{attributes}>{}</{tag}>"#, lines.join(" <br>"))
}

/// Displays as the whole document.
pub struct Document<'a> {
    pub layout: Layout,
    pub words: Words,
    pub title: Option<Title<'a>>,
    pub imprint: &'a str,
    pub front: &'a str,
    /// Each run of one level has its own heading, and a line in the contents.
    pub has_sections: bool,
    pub has_solutions: bool,
    pub puzzles: Slots,
    pub solutions: Slots,
    pub entries: &'a [Entry],
}

enum Page<'a> {
    Blank,
    Title,
    Imprint(Vec<Block>),
    Text(Vec<Block>),
    Contents,
    Puzzles(Grids<'a>),
    Solutions(Grids<'a>),
}

struct Grids<'a> {
    heading: &'static str,
    /// The first page under its heading.
    is_opening: bool,
    entries: &'a [Entry],
}

fn section<'a>(heading: &'static str, entries: &'a [Entry], slots: &Slots) -> Vec<Grids<'a>> {
    let page = |(index, entries)| Grids { heading, is_opening: index == 0, entries };
    entries.chunks(slots.count).enumerate().map(page).collect()
}

impl Document<'_> {
    fn pages(&self) -> Vec<Page<'_>> {
        let Self { layout, words, .. } = self;
        let mut parts: Vec<Vec<Page>> = Vec::new();
        let has_title_page = self.title.is_some() && !layout.is_sheet;
        if has_title_page {
            let imprint = layout.text_pages(self.imprint, |_| true);
            parts.push([Page::Title].into_iter().chain(imprint.into_iter().map(Page::Imprint)).collect());
        }
        let front = layout.text_pages(self.front, |line| text::list_marker(line).is_some());
        parts.push(front.into_iter().map(Page::Text).collect());
        if self.has_sections {
            parts.push(vec![Page::Contents]);
        }
        for entries in self.entries.chunk_by(|one, next| !self.has_sections || one.level() == next.level()) {
            let level = words.levels[entries[0].level()];
            let heading = if self.has_sections { level } else { words.puzzles };
            parts.push(section(heading, entries, &self.puzzles).into_iter().map(Page::Puzzles).collect());
        }
        if self.has_solutions {
            let solutions = section(words.solutions, self.entries, &self.solutions);
            parts.push(solutions.into_iter().map(Page::Solutions).collect());
        }
        let mut pages = Vec::new();
        for part in parts {
            // Each part of a bound book starts on a right-hand page, which has an odd number.
            if pages.len() % 2 == 1 && !layout.is_sheet {
                pages.push(Page::Blank);
            }
            pages.extend(part);
        }
        // A printer binds whole leaves.
        if has_title_page && pages.len() % 2 == 1 {
            pages.push(Page::Blank);
        }
        pages
    }

    fn write_contents(&self, f: &mut Formatter, pages: &[Page]) -> fmt::Result {
        write!(f, "<h2>{}</h2><div>", self.words.contents)?;
        for (number, page) in (1..).zip(pages) {
            if let Page::Puzzles(grids) | Page::Solutions(grids) = page
                && grids.is_opening
            {
                write!(f, "{NOT_INPUT}<p>{}<span></span>{number}</p>", grids.heading)?;
            }
        }
        writeln!(f, "</div>")
    }

    /// The solutions start on page `first_solutions`.
    fn write_puzzles(&self, f: &mut Formatter, entries: &[Entry], first_solutions: usize) -> fmt::Result {
        writeln!(f, "<div>")?;
        for entry @ Entry { number, puzzle, .. } in entries {
            let level = self.words.levels[entry.level()];
            let drawing = Drawing { sizes: self.puzzles.sizes, ..Drawing::of(puzzle) };
            write!(f, "<figure><figcaption><b>{number}</b> {level}</figcaption>{drawing}")?;
            if self.has_solutions {
                let index = (number - self.entries[0].number) as usize;
                let page = first_solutions + index / self.solutions.count;
                write!(f, "<p>{} {page}</p>", self.words.solution_on_page)?;
            }
            writeln!(f, "</figure>")?;
        }
        f.write_str("</div>")
    }

    fn write_solutions(&self, f: &mut Formatter, entries: &[Entry]) -> fmt::Result {
        writeln!(f, "<div>")?;
        for Entry { number, puzzle, solution, .. } in entries {
            let sizes = self.solutions.sizes;
            let drawing = Drawing { sizes, filled: solution, reads_as: None, ..Drawing::of(puzzle) };
            writeln!(f, "<figure>{NOT_INPUT}<figcaption><b>{number}</b></figcaption>{drawing}</figure>")?;
        }
        f.write_str("</div>")
    }
}

fn write_text(f: &mut Formatter, blocks: &[Block]) -> fmt::Result {
    f.write_str("<div>")?;
    for Block { is_heading, lines } in blocks {
        write_lines(f, if *is_heading { "h3" } else { "p" }, "", lines)?;
    }
    f.write_str("</div>")
}

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = Escaped(self.title.as_ref().map_or("Sudoku", |title| title.text));
        let style = self.layout.style(&self.puzzles, &self.solutions);
        f.write_str(&html::head(self.words.code, &format!("{NOT_INPUT}<title>{name}</title>"), &style))?;
        let pages = self.pages();
        let first_solutions = 1 + pages.iter().take_while(|page| !matches!(page, Page::Solutions(_))).count();
        for (number, page) in (1..).zip(&pages) {
            let (class, is_numbered) = match page {
                Page::Blank => ("blank", false),
                Page::Title => ("title", false),
                Page::Imprint(_) => ("imprint", false),
                Page::Text(_) => ("text", true),
                Page::Contents => ("contents", true),
                Page::Puzzles(_) => ("puzzles", pages.len() > 1),
                Page::Solutions(_) => ("solutions", true),
            };
            write!(f, r#"<section class="{class}">"#)?;
            if let (1, Some(title)) = (number, &self.title) {
                title.fmt(f)?;
            } else if let Page::Puzzles(grids) | Page::Solutions(grids) = page {
                let tag = if grids.is_opening { "h2" } else { "header" };
                write!(f, "<{tag}>{}</{tag}>", grids.heading)?;
            }
            match page {
                Page::Blank | Page::Title => {}
                Page::Imprint(blocks) | Page::Text(blocks) => write_text(f, blocks)?,
                Page::Contents => self.write_contents(f, &pages)?,
                Page::Puzzles(grids) => self.write_puzzles(f, grids.entries, first_solutions)?,
                Page::Solutions(grids) => self.write_solutions(f, grids.entries)?,
            }
            if is_numbered {
                write!(f, "<footer>{number}</footer>")?;
            }
            writeln!(f, "</section>")?;
        }
        f.write_str(html::FOOTER)
    }
}
