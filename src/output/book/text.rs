//! Plain text, broken into lines and pages. Widths are in ems: multiples of the size of the font.

/// How much wider bold letters are.
pub const BOLD: f32 = 1.1;
/// How much larger a heading's letters are.
pub const HEADING_SIZE: f32 = 1.25;

/// A heading or a paragraph, or the part of one that is on one page.
pub struct Block {
    pub is_heading: bool,
    pub lines: Vec<String>,
}

/// Pages of `height` lines at most. An empty line follows each paragraph.
pub fn pages(text: &str, width: f32, height: usize) -> Vec<Vec<Block>> {
    let mut pages: Vec<Vec<Block>> = Vec::new();
    let mut free = 0;
    for paragraph in paragraphs(text) {
        let is_heading = paragraph.starts_with('#');
        let scale = if is_heading { BOLD * HEADING_SIZE } else { 1.0 };
        let mut lines = wrap(paragraph.trim_start_matches('#'), width / scale);
        while !lines.is_empty() {
            // A heading stays with the start of its text.
            let needed = if is_heading { lines.len() + 2 } else { lines.len().min(2) };
            if free < needed {
                pages.push(Vec::new());
                free = height;
            }
            let rest = lines.split_off(free.min(lines.len()));
            free = free.saturating_sub(lines.len() + usize::from(!is_heading));
            pages.last_mut().expect("a page is open").push(Block { is_heading, lines });
            lines = rest;
        }
    }
    pages
}

/// Joins the lines of each paragraph. A heading is one line, and an item of a list starts a paragraph.
fn paragraphs(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let is_item = |line: &str| {
        let after_number = line.trim_start_matches(|character: char| character.is_ascii_digit());
        ["- ", "* ", "• ", ". ", ") "].iter().any(|mark| after_number.starts_with(mark))
    };
    let is_apart = |line: &str| line.is_empty() || line.starts_with('#');
    let runs = lines.chunk_by(|line, next| !is_apart(line) && !is_apart(next) && !is_item(next));
    runs.map(|run| run.join(" ")).collect()
}

/// Breaks between words, and within a word only if it is longer than a line.
pub fn wrap(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace() {
        match lines.last_mut() {
            Some(line) if width_of(&format!("{line} {word}")) <= width => line.push(' '),
            _ => lines.push(String::new()),
        }
        for character in word.chars() {
            match lines.last_mut() {
                Some(line) if width_of(&format!("{line}{character}")) <= width => line.push(character),
                _ => lines.push(character.into()),
            }
        }
    }
    lines
}

/// An estimate for Helvetica and Arial that errs on the wide side.
pub fn width_of(text: &str) -> f32 {
    let width = |character: char| match character {
        ' ' | 'f' | 'i' | 'j' | 'l' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '\'' => 0.28,
        'r' | '-' | '(' | ')' => 0.34,
        'm' | 'w' | '%' | 'æ' | 'œ' => 0.9,
        'M' | 'W' | '@' | '—' | '…' | '\u{2e80}'.. => 1.02,
        _ if character.is_uppercase() => 0.78,
        ..'\u{250}' => 0.57,
        _ => 0.7,
    };
    text.chars().map(width).sum()
}
