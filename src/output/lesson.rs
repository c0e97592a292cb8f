//! A whole solve as a page of pictures. It needs no script and no other file.

use super::format::Frame;
use super::illustration::{self, KEY, Subject};
use super::markup::Escaped;
use crate::search::verdict::Status;
use crate::tools::standing::Standing;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sudoku, step by step</title>
<style>
body { max-width: 64em; margin: 1em auto; padding: 0 1em; font: medium/1.4 sans-serif; color: black; background: white }
figure { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1em; margin: 0; padding: 1em 0; border-top: thin solid silver; break-inside: avoid }
svg { width: 30em; max-width: 100% }
figcaption { flex: 1 24em }
figcaption p { margin: 0; padding-left: 2em; text-indent: -2em; white-space: pre-wrap; overflow-wrap: anywhere }
figcaption p:first-child { margin-bottom: 0.4em; font-weight: bold }
</style>
</head>
<body>
"#;

pub fn frame() -> Frame {
    let header = format!("{HEAD}<p>{}</p>\n", KEY.join("<br>"));
    Frame { header, footer: super::html::FOOTER, ..Frame::default() }
}

/// All that is shown of one puzzle. It is one line, which reads back as that puzzle.
pub fn section(standing: &Standing, heading: &str, figures: &str) -> String {
    format!("<section data-puzzle=\"{}\"><h2>{heading}</h2>{figures}</section>\n", standing.posed())
}

/// On a line of its own, the word keeps its place when the page is read back.
pub fn malformed() -> String {
    format!("<h2>\n{}\n</h2>\n", Status::Malformed.word())
}

/// A picture, and beside it the lines of its `words`.
pub fn figure(standing: &Standing, subject: Subject, words: &str) -> String {
    let (picture, _) = illustration::draw(standing, subject, &[]);
    let lines: String = words.lines().map(|line| format!("<p>{}</p>", Escaped(line))).collect();
    format!("<figure>{picture}<figcaption>{lines}</figcaption></figure>")
}
