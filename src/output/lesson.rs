//! A whole solve as a page of pictures. It needs no script and no other file.

use super::format::Frame;
use super::html;
use super::illustration::{self, Subject};
use super::markup::Escaped;
use crate::search::Status;
use crate::tools::standing::Standing;

const STYLE: &str = "\
body { max-width: 64em; margin: 1em auto; padding: 0 1em; font: medium/1.4 sans-serif; color: black; background: white }
figure { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1em; margin: 0; padding: 1em 0; border-top: thin solid silver; break-inside: avoid }
svg { width: 30em; max-width: 100% }
figcaption { flex: 1 24em }
figcaption p { margin: 0; padding-left: 2em; text-indent: -2em; white-space: pre-wrap; overflow-wrap: anywhere }
figcaption p:first-child { margin-bottom: 0.4em; font-weight: bold }
figcaption small { display: block; margin-top: 1em; color: dimgray }";

pub fn frame() -> Frame {
    let title = r#"<meta name="viewport" content="width=device-width"><title>Sudoku, step by step</title>"#;
    Frame { header: html::head("en", title, STYLE), footer: html::FOOTER, ..Frame::default() }
}

/// All that is shown of one puzzle. It is one line, which reads back as that puzzle.
pub fn section(standing: &Standing, heading: &str, content: &str) -> String {
    format!("<section data-puzzle=\"{}\"><h2>{heading}</h2>{content}</section>\n", standing.posed())
}

/// On a line of its own, the word keeps its place when the page is read back.
pub fn malformed() -> String {
    format!("<h2>\n{}\n</h2>\n", Status::Malformed.word())
}

/// A line that introduces a list, and the items of that list.
pub fn list(lines: &[String]) -> String {
    let [first, items @ ..] = lines else { return String::new() };
    let items: String = items.iter().map(|line| format!("<li>{}</li>", Escaped(line))).collect();
    format!("<p>{}</p><ul>{items}</ul>", Escaped(first))
}

/// A picture, and beside it the lines of its `words` and its key.
pub fn figure(standing: &Standing, subject: Subject, words: &str) -> String {
    let (picture, _) = illustration::draw(standing, subject, &[]);
    let lines: String = words.lines().map(|line| format!("<p>{}</p>", Escaped(line))).collect();
    let key = illustration::key(&[subject]).join(" ");
    format!("<figure>{picture}<figcaption>{lines}<small>{key}</small></figcaption></figure>")
}
