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
use layout::{Arrangement, FittedTitle, PageSetup};
use text::Paragraph;

/// Starts a line with `#`, so that the reader skips the line if the book is given as input.
const SKIP_AS_INPUT: &str = "<!--\n#-->";

#[derive(Clone, Copy)]
pub struct BookPuzzle {
    pub number: u64,
    pub puzzle: Grid,
    pub solution: Grid,
    pub grade: Grade,
}

impl BookPuzzle {
    /// The index of the puzzle's level, from 0 for the easiest.
    pub fn level(&self) -> usize {
        self.grade.rating.level() as usize
    }
}

/// The title, the subtitle and the author, in letters that fit. The last two may be empty.
pub struct Title<'a> {
    text: &'a str,
    parts: [FittedTitle; 3],
}

impl<'a> Title<'a> {
    pub fn new(text: &'a str, subtitle: &str, author: &str, setup: PageSetup) -> Result<Self> {
        let (points, share) = if setup.is_sheet { (24.0, 0.12) } else { (40.0, 0.4) };
        let title = setup.fit(text, points, share).context("cannot print the title")?;
        let smaller = |text| setup.fit(text, (0.6 * title.points).clamp(9.0, points / 2.0), share / 2.0);
        let subtitle = smaller(subtitle).context("cannot print the subtitle")?;
        let author = smaller(author).context("cannot print the author")?;
        Ok(Self { text, parts: [title, subtitle, author] })
    }

    pub fn height(&self) -> f32 {
        self.parts.iter().map(FittedTitle::height).sum()
    }
}

impl Display for Title<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "<hgroup>")?;
        let elements = [("h1", "main"), ("p", "subtitle"), ("p", "author")];
        for ((tag, class), FittedTitle { points, lines }) in elements.into_iter().zip(&self.parts) {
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
    writeln!(f, r#"{SKIP_AS_INPUT}<{tag} dir="auto"{attributes}>{}</{tag}>"#, lines.join(" <br>"))
}

/// Displays as the whole document.
pub struct Document<'a> {
    pub setup: PageSetup,
    pub words: Words,
    pub title: Option<Title<'a>>,
    pub imprint: &'a str,
    pub front: &'a str,
    /// The puzzles of each level have their own heading, and a line in the contents.
    pub has_sections: bool,
    pub has_solutions: bool,
    pub puzzles: Arrangement,
    pub solutions: Arrangement,
    pub entries: &'a [BookPuzzle],
}

enum BookPage<'a> {
    Blank,
    Title,
    Imprint(Vec<Paragraph>),
    Text(Vec<Paragraph>),
    Contents,
    Puzzles(GridPage<'a>),
    Solutions(GridPage<'a>),
}

struct GridPage<'a> {
    heading: &'static str,
    starts_section: bool,
    entries: &'a [BookPuzzle],
}

fn section<'a>(heading: &'static str, entries: &'a [BookPuzzle], per_page: usize) -> Vec<GridPage<'a>> {
    let page = |(index, entries)| GridPage { heading, starts_section: index == 0, entries };
    entries.chunks(per_page).enumerate().map(page).collect()
}

impl Document<'_> {
    fn pages(&self) -> Vec<BookPage<'_>> {
        let Self { setup, words, .. } = self;
        let mut parts: Vec<Vec<BookPage>> = Vec::new();
        let has_title_page = self.title.is_some() && !setup.is_sheet;
        if has_title_page {
            let imprint = setup.text_pages(self.imprint, |_| true).into_iter().map(BookPage::Imprint);
            parts.push([BookPage::Title].into_iter().chain(imprint).collect());
        }
        let front = setup.text_pages(self.front, |line| text::list_marker(line).is_some());
        parts.push(front.into_iter().map(BookPage::Text).collect());
        if self.has_sections {
            parts.push(vec![BookPage::Contents]);
        }
        for entries in self.entries.chunk_by(|one, next| !self.has_sections || one.level() == next.level()) {
            let level = words.levels[entries[0].level()];
            let heading = if self.has_sections { level } else { words.puzzles };
            let puzzles = section(heading, entries, self.puzzles.count);
            parts.push(puzzles.into_iter().map(BookPage::Puzzles).collect());
        }
        if self.has_solutions {
            let solutions = section(words.solutions, self.entries, self.solutions.count);
            parts.push(solutions.into_iter().map(BookPage::Solutions).collect());
        }
        let mut pages = Vec::new();
        for part in parts {
            // Each part of a bound book starts on a right-hand page, which has an odd number.
            if pages.len() % 2 == 1 && !setup.is_sheet {
                pages.push(BookPage::Blank);
            }
            pages.extend(part);
        }
        // A printer binds whole leaves.
        if has_title_page && pages.len() % 2 == 1 {
            pages.push(BookPage::Blank);
        }
        pages
    }

    fn write_contents(&self, f: &mut Formatter, pages: &[BookPage]) -> fmt::Result {
        write!(f, "<h2>{}</h2><div>", self.words.contents)?;
        for (number, page) in (1..).zip(pages) {
            if let BookPage::Puzzles(grids) | BookPage::Solutions(grids) = page
                && grids.starts_section
            {
                write!(f, "{SKIP_AS_INPUT}<p>{}<span></span>{number}</p>", grids.heading)?;
            }
        }
        writeln!(f, "</div>")
    }

    /// The solutions start on page `first_solutions`.
    fn write_puzzles(&self, f: &mut Formatter, grids: &GridPage, first_solutions: usize) -> fmt::Result {
        writeln!(f, "<div>")?;
        for entry @ BookPuzzle { number, puzzle, .. } in grids.entries {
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

    fn write_solutions(&self, f: &mut Formatter, grids: &GridPage) -> fmt::Result {
        writeln!(f, "<div>")?;
        for BookPuzzle { number, puzzle, solution, .. } in grids.entries {
            let sizes = self.solutions.sizes;
            let drawing = Drawing { sizes, filled: solution, reads_as: None, ..Drawing::of(puzzle) };
            writeln!(f, "<figure>{SKIP_AS_INPUT}<figcaption><b>{number}</b></figcaption>{drawing}</figure>")?;
        }
        f.write_str("</div>")
    }
}

fn write_text(f: &mut Formatter, paragraphs: &[Paragraph]) -> fmt::Result {
    f.write_str("<div>")?;
    for Paragraph { is_heading, lines } in paragraphs {
        write_lines(f, if *is_heading { "h3" } else { "p" }, "", lines)?;
    }
    f.write_str("</div>")
}

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = Escaped(self.title.as_ref().map_or("Sudoku", |title| title.text));
        let style = self.setup.style(&self.puzzles, &self.solutions);
        f.write_str(&html::head(self.words.code, &format!("{SKIP_AS_INPUT}<title>{name}</title>"), &style))?;
        let pages = self.pages();
        let first_solutions =
            1 + pages.iter().take_while(|page| !matches!(page, BookPage::Solutions(_))).count();
        for (number, page) in (1..).zip(&pages) {
            let (class, is_numbered) = match page {
                BookPage::Blank => ("blank", false),
                BookPage::Title => ("title", false),
                BookPage::Imprint(_) => ("imprint", false),
                BookPage::Text(_) => ("text", true),
                BookPage::Contents => ("contents", true),
                BookPage::Puzzles(_) => ("puzzles", pages.len() > 1),
                BookPage::Solutions(_) => ("solutions", true),
            };
            write!(f, r#"<section class="{class}">"#)?;
            if let (1, Some(title)) = (number, &self.title) {
                title.fmt(f)?;
            } else if let BookPage::Puzzles(grids) | BookPage::Solutions(grids) = page {
                let tag = if grids.starts_section { "h2" } else { "header" };
                write!(f, "<{tag}>{}</{tag}>", grids.heading)?;
            }
            match page {
                BookPage::Blank | BookPage::Title => {}
                BookPage::Imprint(paragraphs) | BookPage::Text(paragraphs) => write_text(f, paragraphs)?,
                BookPage::Contents => self.write_contents(f, &pages)?,
                BookPage::Puzzles(grids) => self.write_puzzles(f, grids, first_solutions)?,
                BookPage::Solutions(grids) => self.write_solutions(f, grids)?,
            }
            if is_numbered {
                write!(f, "<footer>{number}</footer>")?;
            }
            writeln!(f, "</section>")?;
        }
        f.write_str(html::FOOTER)
    }
}
