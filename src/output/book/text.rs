//! Plain text, broken into lines and pages. Widths are in ems: multiples of the size of the font.

/// How much wider bold letters are.
pub const BOLD: f32 = 1.1;
/// How much larger a heading's letters are.
pub const HEADING_SIZE: f32 = 1.25;

/// A heading or a paragraph, or the part of one that is on one page.
pub struct Paragraph {
    pub is_heading: bool,
    pub lines: Vec<String>,
}

/// Pages of `height` lines at most. An empty line follows each paragraph.
///
/// Within a paragraph, a line of the text runs on from the one before it unless it `starts_line`.
pub fn pages(text: &str, starts_line: fn(&str) -> bool, width: f32, height: usize) -> Vec<Vec<Paragraph>> {
    let source = Vec::from_iter(text.lines().map(str::trim));
    let is_apart = |line: &str| line.is_empty() || line.starts_with('#');
    let mut pages: Vec<Vec<Paragraph>> = Vec::new();
    let mut free = 0;
    for paragraph in source.chunk_by(|line, next| !is_apart(line) && !is_apart(next)) {
        let is_heading = paragraph[0].starts_with('#');
        let width = if is_heading { width / (BOLD * HEADING_SIZE) } else { width };
        let runs = paragraph.chunk_by(|_, next| !starts_line(next)).map(|run| run.join(" "));
        let mut lines = Vec::from_iter(runs.flat_map(|run| wrap_item(run.trim_start_matches('#'), width)));
        while !lines.is_empty() {
            // A heading stays with the start of its text.
            let needed = if is_heading { lines.len() + 2 } else { lines.len().min(2) };
            if free < needed {
                pages.push(Vec::new());
                free = height;
            }
            let rest = lines.split_off(free.min(lines.len()));
            free = free.saturating_sub(lines.len() + usize::from(!is_heading));
            pages.last_mut().expect("a page is open").push(Paragraph { is_heading, lines });
            lines = rest;
        }
    }
    pages
}

/// The bullet or number that starts an item of a list, with the space after it.
pub fn list_marker(line: &str) -> Option<&str> {
    let (marker, _) = line.split_once(' ')?;
    let after_number = marker.trim_start_matches(|character: char| character.is_ascii_digit());
    matches!(after_number, "-" | "*" | "•" | "." | ")").then(|| &line[..=marker.len()])
}

/// As [`wrap`], but the later lines of an item of a list are indented by the width of its marker.
fn wrap_item(text: &str, width: f32) -> Vec<String> {
    let indent = list_marker(text).map_or(0.0, width_of).min(width / 2.0);
    let spaces = "\u{a0}".repeat((indent / width_of(" ")) as usize);
    let mut lines = wrap(text, width - indent);
    lines.iter_mut().skip(1).for_each(|line| line.insert_str(0, &spaces));
    lines
}

/// As many lines as [`wrap`] makes, with the longest as short as it can be.
pub fn wrap_balanced(text: &str, width: f32) -> Vec<String> {
    let count = wrap(text, width).len();
    let least = widest_word(text);
    let narrower = (1..).map(|step| width - 0.25 * step as f32);
    let narrowest = narrower.take_while(|&width| width > least && wrap(text, width).len() == count).last();
    wrap(text, narrowest.unwrap_or(width))
}

pub fn widest_word(text: &str) -> f32 {
    text.split_whitespace().map(width_of).fold(0.0, f32::max)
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
fn width_of(text: &str) -> f32 {
    let width = |character: char| match character {
        ' ' | 'f' | 'i' | 'j' | 'l' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '\'' => 0.28,
        'r' | '-' | '(' | ')' | '•' => 0.35,
        'm' | 'w' | '%' | 'æ' | 'œ' => 0.9,
        'M' | 'W' | '@' | '—' | '…' | '\u{2e80}'.. => 1.02,
        _ if character.is_uppercase() => 0.78,
        ..'\u{250}' => 0.57,
        _ => 0.7,
    };
    text.chars().map(width).sum()
}
