//! One line of a board's picture, cut into labels and cells.

use super::parser::is_space;
use super::tree::Word;
use crate::board::placement::Token;
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The rank's number, before the cells and after them.
    pub labels: [Option<Word>; 2],
    /// One for each square, such as `.`, `+P` or `DK`. What cannot be read stays in one piece.
    pub cells: Vec<Word>,
    pub span: Span,
}

fn is_frame(letter: char) -> bool {
    letter == '|' || ('─'..='╿').contains(&letter)
}

/// Cuts cells that are written together.
fn cells_of(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match text.chars().next()? {
            '.' | '*' => 1,
            _ => Token::read(text, 0).map_or(text.len(), |token| token.at.end),
        };
        let cell;
        (cell, text) = text.split_at(length);
        Some(cell)
    })
}

impl Row {
    /// `None` for a line of a frame, such as `+---+---+`.
    pub fn split(line: &Word) -> Option<Row> {
        let is_gap = |letter| is_space(letter) || is_frame(letter);
        let is_rule = line.text.contains(|letter| letter == '+' || is_frame(letter)) || line.text.contains("---");
        if is_rule && line.text.chars().all(|letter| is_gap(letter) || "+-=".contains(letter)) {
            return None;
        }
        let word = |text: &str| {
            let start = text.as_ptr().addr() - line.text.as_ptr().addr();
            Word { text: text.to_owned(), span: line.span.part(start..start + text.len()) }
        };
        let words: Vec<&str> = line.text.split(is_gap).filter(|text| !text.is_empty()).collect();
        let is_label = |text: &str| text.parse::<u8>().is_ok();
        let (left, words) = match &words[..] {
            [first, rest @ ..] if is_label(first) && !rest.is_empty() => (Some(word(first)), rest),
            all => (None, all),
        };
        let (right, words) = match words {
            [rest @ .., last] if is_label(last) && !rest.is_empty() => (Some(word(last)), rest),
            all => (None, all),
        };
        let mut cells = Vec::new();
        for text in words {
            // Between spaces, several letters are one symbol.
            if words.len() > 1 && Row::letters(text).bytes().all(|letter| letter.is_ascii_alphabetic()) {
                cells.push(word(text));
            } else {
                cells.extend(cells_of(text).map(word));
            }
        }
        Some(Row { labels: [left, right], cells, span: line.span })
    }

    /// A cell without its `+` and `~`.
    pub fn letters(cell: &str) -> &str {
        let cell = cell.strip_prefix('+').unwrap_or(cell);
        cell.strip_suffix('~').unwrap_or(cell)
    }

    pub fn labels(&self) -> impl Iterator<Item = &Word> {
        self.labels.iter().flatten()
    }

    /// Whether it reads `a b c …`, as the labels of the files do.
    pub fn spells_alphabet(&self) -> bool {
        let letters: String = self.cells.iter().map(|cell| cell.text.to_ascii_lowercase()).collect();
        let is_plain = self.labels().next().is_none() && letters.len() == self.cells.len();
        is_plain && letters.len() > 1 && "abcdefghijklmnopqrstuvwxyz".starts_with(&letters)
    }
}
