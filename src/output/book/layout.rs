//! The sizes of a book's pages, letters and grids. Letters are in points, and all else in millimetres.

use std::fmt::{self, Display, Formatter};

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::text::{self, BOLD, HEADING_SIZE};
use crate::output::drawing::{Sizes, WIDTH};

const POINT: f32 = 25.4 / 72.0;
/// The smallest letters of large print.
pub const LARGE_PRINT_POINTS: f32 = 16.0;
/// Printers ask for 0.75 pt, and rounding must not take a line below that.
const THINNEST_LINE: f32 = 0.8 * POINT;
/// The height of a line of running text, and of a title, as a multiple of the size of its letters.
const LEADING: f32 = 1.45;
const TITLE_LEADING: f32 = 1.2;

/// The margin above and below, and the margin at the outer edge.
const MARGIN: f32 = 12.0;
/// The margin at the spine, of which the binding takes a part.
const SPINE_MARGIN: f32 = 20.0;
/// The room for a page's heading, and for its number.
const HEADER_HEIGHT: f32 = 11.0;
const FOOTER_HEIGHT: f32 = 7.0;

#[derive(Clone, Copy, ValueEnum)]
pub enum Paper {
    /// 210 by 297 mm
    A4,
    /// 8.5 by 11 inches; also called 8.5x11
    #[value(alias = "8.5x11")]
    Letter,
    /// 148 by 210 mm
    A5,
    /// 6 by 9 inches
    #[value(name = "6x9")]
    SixByNine,
}

/// The number and size of the grids on a page of puzzles, or of solutions.
pub struct Arrangement {
    pub count: usize,
    columns: usize,
    /// The side of a grid.
    side: f32,
    pub sizes: Sizes,
}

impl Arrangement {
    pub fn digit_points(&self) -> f32 {
        self.sizes.digit as f32 * self.side / WIDTH / POINT
    }
}

/// Displays as the CSS rule that arranges the grids.
impl Display for Arrangement {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { count, columns, side, .. } = self;
        write!(f, "grid-template: repeat({}, 1fr) / repeat({columns}, {side:.2}mm)", count / columns)
    }
}

/// A title, broken into lines in letters of a size that fits.
pub struct FittedTitle {
    pub points: f32,
    pub lines: Vec<String>,
}

impl FittedTitle {
    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.points * POINT * TITLE_LEADING
    }

    fn has_lone_word(&self) -> bool {
        self.lines.len() > 1 && self.lines.iter().any(|line| !line.contains(' '))
    }
}

#[derive(Clone, Copy)]
pub struct PageSetup {
    pub paper: Paper,
    pub is_large_print: bool,
    /// Loose pages, with no spine.
    pub is_sheet: bool,
}

impl PageSetup {
    fn size(self) -> (f32, f32) {
        match self.paper {
            Paper::A4 => (210.0, 297.0),
            Paper::Letter => (215.9, 279.4),
            Paper::A5 => (148.0, 210.0),
            Paper::SixByNine => (152.4, 228.6),
        }
    }

    /// The width and height that the margins, the heading and the page number leave.
    fn room(self) -> (f32, f32) {
        let (width, height) = self.size();
        (width - SPINE_MARGIN - MARGIN, height - 2.0 * MARGIN - HEADER_HEIGHT - FOOTER_HEIGHT)
    }

    /// The size of some letters that are `usual` points high unless the print is large.
    fn points(self, usual: f32) -> f32 {
        if self.is_large_print { usual.max(LARGE_PRINT_POINTS + 0.5) } else { usual }
    }

    /// The height of a line above or below a grid.
    fn caption_height(self) -> f32 {
        if self.is_large_print { 7.5 } else { 5.0 }
    }

    /// The arrangements of the puzzles and of the solutions. The default counts leave a puzzle room for
    /// pencil marks, and keep large print large. On a sheet, a title takes `title_height` from the puzzles.
    pub fn arrange(
        self,
        puzzles: Option<usize>,
        solutions: Option<usize>,
        title_height: f32,
    ) -> [Arrangement; 2] {
        let is_small = matches!(self.paper, Paper::A5 | Paper::SixByNine);
        let (usual_puzzles, usual_solutions) = match (is_small, self.is_large_print) {
            (false, false) => (4, 12),
            (true, false) => (2, 6),
            (false, true) => (1, 4),
            (true, true) => (1, 2),
        };
        let solutions = self.arrangement(solutions.unwrap_or(usual_solutions), 1.0, 0.0);
        if !self.is_sheet {
            return [self.arrangement(puzzles.unwrap_or(usual_puzzles), 2.0, 0.0), solutions];
        }
        let arrangement = |count| self.arrangement(count, 2.0, title_height);
        let is_legible =
            |&count: &usize| !self.is_large_print || arrangement(count).digit_points() >= LARGE_PRINT_POINTS;
        [arrangement(puzzles.or([4, 2].into_iter().find(is_legible)).unwrap_or(1)), solutions]
    }

    /// The largest grids of which `count` fit a page, with `captions` lines each and a title above them.
    fn arrangement(self, count: usize, captions: f32, title_height: f32) -> Arrangement {
        let (width, height) = self.room();
        let columns = count.isqrt();
        let gap = width / 25.0;
        let widest = (width + gap) / columns as f32 - gap;
        let row_height = (height - title_height) / (count / columns) as f32;
        let side = widest.min(row_height - captions * self.caption_height() - gap / 2.0);
        let thin_line = Sizes::USUAL.thin_line.max(THINNEST_LINE * WIDTH / side);
        let thick_line = Sizes::USUAL.thick_line.max(2.5 * thin_line);
        let digit = if self.is_large_print { 44 } else { Sizes::USUAL.digit };
        Arrangement { count, columns, side, sizes: Sizes { thin_line, thick_line, digit } }
    }

    /// The largest letters, up to `most` points, with which a title takes a `share` of the page at most.
    /// No word is broken if smaller letters would keep it whole, and the letters shrink by up to two
    /// fifths so that no word stands alone on a line.
    pub fn fit(self, title: &str, most: f32, share: f32) -> Result<FittedTitle> {
        let (width, height) = self.room();
        let ems = |points: f32| width / (points * POINT * BOLD);
        let most = self.points(most).min(ems(text::widest_word(title)).floor().max(LARGE_PRINT_POINTS + 0.5));
        let sizes = (0..).map(|step| most - 0.5 * step as f32);
        let sizes = sizes.take_while(|&points| points >= self.points(9.0));
        let fits = sizes.map(|points| FittedTitle { points, lines: text::wrap_balanced(title, ems(points)) });
        let mut fits = fits.filter(|fit| fit.height() <= share * height);
        let largest = fits.clone().next().context("it is too long for the page")?;
        let without_lone_word = fits.find(|fit| fit.points >= 0.6 * most && !fit.has_lone_word());
        Ok(without_lone_word.unwrap_or(largest))
    }

    pub fn text_pages(self, text: &str, starts_line: fn(&str) -> bool) -> Vec<Vec<text::Paragraph>> {
        let (width, height) = self.room();
        let em = self.points(11.0) * POINT;
        text::pages(text, starts_line, width / em, (height / (em * LEADING)) as usize)
    }

    /// A page is a little shorter than the paper, so that no rounding spills onto another sheet.
    /// Odd pages are on the right, with the spine at their left.
    pub fn style(self, puzzles: &Arrangement, solutions: &Arrangement) -> String {
        let (width, height) = self.size();
        let inner = if self.is_sheet { (SPINE_MARGIN + MARGIN) / 2.0 } else { SPINE_MARGIN };
        let outer = SPINE_MARGIN + MARGIN - inner;
        let [small, text, number] = [9.0, 11.0, 12.0].map(|usual| self.points(usual));
        let caption = self.caption_height();
        let gap = self.room().0 / 25.0;
        let leading = text * LEADING;
        format!(
            "@page {{ size: {width}mm {height}mm; margin: 0 }}
body {{ margin: 0; color: black; background: white; font: {small}pt/{caption}mm Helvetica, Arial, sans-serif }}
h1, h2, h3, figure, p {{ margin: 0 }}
section {{ box-sizing: border-box; width: {width}mm; height: calc({height}mm - 1mm); contain: strict }}
section {{ display: grid; grid-template: minmax({HEADER_HEIGHT}mm, auto) minmax(0, 1fr) {FOOTER_HEIGHT}mm / 100% }}
section + section {{ break-before: page }}
section:nth-child(odd) {{ padding: {MARGIN}mm {outer}mm calc({MARGIN}mm - 1mm) {inner}mm; text-align: right }}
section:nth-child(even) {{ padding: {MARGIN}mm {inner}mm calc({MARGIN}mm - 1mm) {outer}mm; text-align: left }}
section > div {{ grid-row: 2 }}
.puzzles > div, .solutions > div {{ display: grid; justify-content: space-evenly; align-items: center; column-gap: {gap:.2}mm }}
.puzzles > div {{ {puzzles} }}
.solutions > div {{ {solutions} }}
hgroup {{ line-height: {TITLE_LEADING}; text-align: center; overflow-wrap: anywhere }}
hgroup p {{ margin-top: 2mm }}
.title hgroup {{ grid-row: 2; align-self: center; padding-bottom: 15% }}
.title .subtitle {{ margin-top: 5mm }}
.title .author {{ margin-top: 14mm }}
h2 {{ font-size: 20pt; line-height: 1.1; text-align: center }}
h3 {{ font-size: {HEADING_SIZE}em; text-align: start }}
.text > div, .imprint > div, .contents > div {{ font-size: {text}pt; line-height: {leading:.2}pt; white-space: nowrap }}
section > div > p {{ margin-bottom: {leading:.2}pt; text-align: start }}
.imprint > div {{ align-self: end }}
.contents p {{ display: flex; align-items: baseline; gap: 2mm; margin: 8mm 10% 0 }}
.contents span {{ flex: 1; border-bottom: 1.5pt dotted }}
footer {{ grid-row: 3; align-self: end }}
figcaption {{ text-align: left; white-space: nowrap }}
.puzzles b {{ font-size: {number}pt; line-height: 0; margin-right: 1mm }}
figure p {{ display: flex; justify-content: end; white-space: nowrap }}
svg {{ display: block; overflow: visible }}
@media screen {{ body {{ background: gainsboro }} section {{ margin: 5mm auto; background: white }} }}"
        )
    }
}
