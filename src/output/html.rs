//! Grids on a page to print. It needs no script and no other file.

use std::io::Write;

use clap::ValueEnum;

use crate::grid::Grid;

#[derive(Clone, Copy, ValueEnum)]
pub enum PerPage {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
}

/// The figures fill 180 by 246 mm, which fits within the margins of both A4 and Letter, and leaves
/// no room for another row of them.
pub fn header(title: &str, per_page: PerPage) -> String {
    let (width, height, cell) = match per_page {
        PerPage::One => (180, 246, 19),
        PerPage::Two => (180, 123, 12),
        PerPage::Four => (90, 123, 9),
        PerPage::Six => (90, 82, 8),
    };
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{title}</title>
<style>
@page {{ margin: 12mm }}
body {{ width: 180mm; margin: 0 auto; font: 0/0 sans-serif; orphans: 1; widows: 1; color: black; background: white }}
figure {{ display: inline-block; vertical-align: top; width: {width}mm; height: {height}mm; margin: 0; break-inside: avoid }}
figure, table {{ font-size: {cell}mm }}
caption {{ font-size: 4mm; line-height: 6mm; text-align: left }}
table {{ margin: 0 auto; border-collapse: collapse; border: 2.25pt solid black }}
th, td {{ box-sizing: border-box; width: {cell}mm; height: {cell}mm; padding: 0; border: 0.5pt solid gray }}
th, td {{ font-size: 62%; line-height: 1; text-align: center }}
td {{ font-style: italic; color: steelblue }}
tr > :nth-child(3n) {{ border-right: 2.25pt solid black }}
tr:nth-child(3n) {{ border-bottom: 2.25pt solid black }}
</style>
</head>
<body>
"#
    )
}

pub const FOOTER: &str = "</body>\n</html>\n";

/// Givens are `th` and the other cells `td`. `data-puzzle` lets the page be read back.
pub fn figure(caption: &str, puzzle: Option<&Grid>, shown: &Grid, out: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = match puzzle.map(Grid::text) {
        Some(text) => write!(out, r#"<figure data-puzzle="{}">"#, text.escape_ascii()),
        None => write!(out, "<figure>"),
    };
    let _ = write!(out, "<table><caption>{caption}</caption>");
    let givens = puzzle.unwrap_or(&Grid::EMPTY).0;
    for (digits, givens) in shown.0.chunks(9).zip(givens.chunks(9)) {
        out.extend(b"<tr>");
        for (&digit, &given) in digits.iter().zip(givens) {
            out.extend(if given == 0 { b"<td>" } else { b"<th>" });
            out.extend((digit != 0).then_some(b'0' + digit));
            out.extend(if given == 0 { b"</td>" } else { b"</th>" });
        }
        out.extend(b"</tr>");
    }
    out.extend(b"</table></figure>");
}
