//! Grids on a page to print. It needs no script and no other file.

use std::fmt::Display;
use std::io::Write;

use clap::ValueEnum;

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
    let (width, height, side) = match per_page {
        PerPage::One => (180, 246, 171),
        PerPage::Two => (180, 123, 108),
        PerPage::Four => (90, 123, 81),
        PerPage::Six => (90, 82, 72),
    };
    let style = format!(
        "@page {{ margin: 12mm }}
body {{ width: 180mm; margin: 0 auto; font: 0/0 sans-serif; orphans: 1; widows: 1; color: black; background: white }}
figure {{ display: inline-block; vertical-align: top; width: {width}mm; height: {height}mm; margin: 0; break-inside: avoid }}
figcaption, svg {{ display: block; width: {side}mm; margin: 0 auto; font-size: 4mm; line-height: 6mm }}"
    );
    head("en", &format!("<title>{title}</title>"), &style)
}

/// The start of any document, up to its body. The `title` is a whole element.
pub fn head(language: &str, title: &str, style: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n{title}\n\
         <style>\n{style}\n</style>\n</head>\n<body>\n"
    )
}

pub const FOOTER: &str = "</body>\n</html>\n";

pub fn figure(caption: &str, drawing: impl Display, out: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = write!(out, "<figure><figcaption>{caption}</figcaption>{drawing}</figure>");
}
