//! One line of a board's picture, cut into labels and cells.

use super::parser::is_space;
use super::tree::Word;
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The rank's number, at either end or both.
    pub labels: Vec<Word>,
    /// What stands between spaces: one cell each, or else several written together.
    pub cells: Vec<Word>,
    pub span: Span,
}

fn is_frame(letter: char) -> bool {
    letter == '|' || ('─'..='╿').contains(&letter)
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
        let mut cells: Vec<Word> = line.text.split(is_gap).filter(|text| !text.is_empty()).map(word).collect();
        let is_label = |cells: &[Word], index: usize| cells.len() > 1 && cells[index].text.parse::<u8>().is_ok();
        let mut labels = Vec::new();
        if is_label(&cells, 0) {
            labels.push(cells.remove(0));
        }
        if is_label(&cells, cells.len().saturating_sub(1)) {
            labels.extend(cells.pop());
        }
        Some(Row { labels, cells, span: line.span })
    }

    /// Whether it reads `a b c …`, as the labels of the files do.
    pub fn spells_alphabet(&self) -> bool {
        let letters: String = self.cells.iter().map(|cell| cell.text.to_ascii_lowercase()).collect();
        self.labels.is_empty() && letters.len() > 1 && "abcdefghijklmnopqrstuvwxyz".starts_with(&letters)
    }
}
