//! The three ways in which the cells of a line are spaced. Each gives up on a line that is not its own.

use crate::input::cells::{Token, count, givens, is_letter, is_separator, strays};

/// A row of a sheet or a table, where an empty field is a blank.
pub fn by_fields(text: &str) -> Option<Vec<Token>> {
    // A comma after a bracket parts rows, and not fields.
    let text = text.trim_end().strip_suffix(',').filter(|row| row.ends_with([']', '}', ')'])).unwrap_or(text);
    let split_at = |delimiter: char| {
        let fields = if delimiter == '|' { between_bars(text) } else { text };
        let tokens: Vec<Token> = fields.split(delimiter).map(Token::of_word).collect();
        // An empty field at the end may be a spare comma.
        let sure = if tokens.len() == 9 { &tokens } else { &tokens[..tokens.len() - 1] };
        let has_few_strays = strays(&tokens) <= givens(&tokens).min(1);
        (tokens.len() >= 4 && sure.contains(&Token::Empty) && has_few_strays).then_some(tokens)
    };
    ['\t', ',', ';', '&', '|'].into_iter().filter(|&delimiter| text.contains(delimiter)).find_map(split_at)
}

fn between_bars(text: &str) -> &str {
    let text = text.trim_start().strip_prefix('|').unwrap_or(text);
    text.trim_end().strip_suffix('|').or(text.trim_end().strip_suffix("|.")).unwrap_or(text)
}

/// A row in which a space is a blank: nine places in quotes, or three boxes between bars.
pub fn by_places(text: &str) -> Option<Vec<Token>> {
    let is_places = |text: &str| text.chars().all(|mark| matches!(mark, '1'..='9' | ' '));
    let token = |place| if place == ' ' { Token::BLANK } else { Token::of_character(place) };
    let inner = text.trim_matches(|mark: char| mark.is_whitespace() || "[]{}(),;".contains(mark));
    let quoted = inner.strip_prefix(['"', '\'']).and_then(|inner| inner.strip_suffix(['"', '\'']));
    if let Some(places) = quoted.filter(|places| places.len() == 9 && is_places(places)) {
        return Some(places.chars().map(token).collect());
    }
    let boxes: Vec<&str> = between_bars(text).split('|').collect();
    let width = boxes[0].len();
    if boxes.len() != 3 || !boxes.iter().all(|places| places.len() == width && is_places(places)) {
        return None;
    }
    let (margin, step) = match width {
        3 => (0, 1),
        5 => (0, 2),
        7 => (1, 2),
        9 => (1, 3),
        _ => return None,
    };
    let tokens: Vec<Token> =
        boxes.iter().flat_map(|places| places.chars().skip(margin).step_by(step)).map(token).collect();
    (givens(&tokens) == count(text, |mark| mark.is_ascii_digit())).then_some(tokens)
}

/// Any other line that is mostly cells. A letter before them and a remark after them are passed over.
pub fn by_words(text: &str) -> Option<Vec<Token>> {
    let all: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    if let Some(groups) = pencil_marks(&all) {
        return Some(groups);
    }
    let is_row_name =
        |word: &str| matches!(word.strip_prefix(is_letter).map(str::as_bytes), Some([] | [b'0'..=b'9']));
    let mut words = if all.len() > 1 && is_row_name(all[0]) { &all[1..] } else { &all };
    let is_remark = |word: &&str| starts_with_letters(word) && Token::of_word(word).word().is_some();
    let cells = &words[..words.iter().position(is_remark).unwrap_or(words.len())];
    if cells.iter().map(|word| word.len()).sum::<usize>() >= 9 {
        words = cells;
    }

    // A cell a word, as in `5.0` or `null`; or else a cell a character.
    let tokens: Vec<Token> = words.iter().copied().map(Token::of_word).collect();
    let is_nine =
        words.len() == 9 && words.iter().all(|word| word.chars().count() == 1) && givens(&tokens) > 0;
    let may_be_typo = |word: &[u8]| word.len() <= 5 && !word.iter().any(|byte| b"._*-".contains(byte));
    let has_typos =
        2 * strays(&tokens) < tokens.len() && tokens.iter().filter_map(Token::word).all(may_be_typo);
    // A lone `1.0` before plain digits is a grid's number and a cell that have lost the break between them.
    let is_glued = words.first().is_some_and(|first| first.ends_with(".0")) && text.matches('.').count() == 1;
    if is_nine || words.len() >= 7 && has_typos && (!is_glued || text.contains(',')) {
        return Some(tokens);
    }
    let joined = words.concat();
    let tokens: Vec<Token> = joined.chars().filter(|&mark| mark != '+').map(Token::of_character).collect();
    let has_word = joined.char_indices().any(|(at, _)| starts_with_letters(&joined[at..]));
    let mut others = tokens.iter().filter_map(Token::word);
    let has_odd_blank = others.next().is_some_and(|first| others.all(|other| other == first));
    let is_cells = strays(&tokens) <= tokens.len() / 7 && !has_word
        || tokens.len() == 9 && givens(&tokens) > 1 && has_odd_blank;
    (is_cells && !tokens.is_empty()).then_some(tokens)
}

fn starts_with_letters(word: &str) -> bool {
    word.strip_prefix(is_letter).is_some_and(|rest| rest.starts_with(is_letter))
}

/// Nine groups of digits, less their author's notes.
fn pencil_marks(words: &[&str]) -> Option<Vec<Token>> {
    let words: &[&str; 9] = words.try_into().ok()?;
    let groups = words
        .map(|word| word.replace(|mark: char| mark.is_ascii_alphabetic() || "*#^@%+~-".contains(mark), ""));
    let is_group = |group: &String| {
        group == "."
            || (1..=9).contains(&group.len()) && group.bytes().all(|digit| matches!(digit, b'1'..=b'9'))
    };
    // A solved grid on one line has nine groups of nine digits too, but not in their order.
    let is_solved =
        groups.iter().all(|group| group.len() == 9) && !groups.iter().all(|group| group.bytes().is_sorted());
    let is_marks = groups.iter().all(is_group) && groups.iter().any(|group| group.len() > 1) && !is_solved;
    is_marks.then(|| groups.iter().map(|group| Token::of_word(group)).collect())
}
