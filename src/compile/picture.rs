//! Reads the picture in `board { … }`, with or without spaces, labels and a frame.

use crate::board::MAX_SIDE;
use crate::board::placement::{Cell, Placement, Token, usual_length};
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::syntax::Row;
use crate::syntax::tree::Word;

/// The cells of a picture. Each piece's `at` counts from the start of the file.
pub(super) fn read(lines: &[Word], at: Span, is_symbol: impl Fn(&str) -> bool) -> Result<Placement, Vec<Diagnostic>> {
    let mut rows: Vec<Row> = lines.iter().filter_map(Row::split).collect();
    let has_rank_labels = rows.iter().any(|row| row.labels().next().is_some());
    let is_file_labels = |row: &Row| {
        let letters = row.cells.iter().flat_map(|cell| cell.text.chars()).map(|letter| letter.to_ascii_uppercase());
        let could_be_pieces = !has_rank_labels && letters.clone().all(|letter| is_symbol(&letter.to_string()));
        row.spells_alphabet() && !could_be_pieces
    };
    rows.pop_if(|row| is_file_labels(row));
    if rows.first().is_some_and(is_file_labels) {
        rows.remove(0);
    }
    if let Some(extra) = rows.get(usize::from(MAX_SIDE)) {
        return Err(vec![too_large(extra.span, "ranks")]);
    }

    let mut faults = Vec::new();
    let ranks: Vec<_> = rows.iter().filter_map(|row| cells(row).map_err(|fault| faults.push(fault)).ok()).collect();
    faults.dedup_by(|a, b| a.message == b.message);
    if faults.is_empty() {
        faults = check_shape(&rows, &ranks, at);
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let (files, count) = (ranks[0].len() as u8, ranks.len() as u8);
    Ok(Placement { files, ranks: count, cells: ranks.into_iter().rev().flatten().collect(), hands: None })
}

fn too_large(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(Code::Limit, span, format!("this board is too large: the limit is {MAX_SIDE} {what}"))
}

fn check_shape(rows: &[Row], ranks: &[Vec<Cell>], board: Span) -> Vec<Diagnostic> {
    let width = usual_length(ranks.iter().map(Vec::len));
    if width == 0 {
        let fault = Diagnostic::new(Code::BadBoard, board, "this board has no squares");
        return vec![fault.help("draw a line for each rank, with `.` for an empty square")];
    }
    let mut faults = Vec::new();
    for (index, (row, cells)) in rows.iter().zip(ranks).enumerate() {
        if cells.len() != width {
            let message = format!("this rank is {} squares long, but others are {width}", cells.len());
            let help = "every rank must be equally long: `.` is an empty square, and `*` stands where there is none";
            faults.push(Diagnostic::new(Code::BadBoard, row.span, message).help(help));
        }
        let rank = rows.len() - index;
        let is_first = faults.is_empty();
        if let Some(label) = row.labels().find(|label| is_first && label.text.parse() != Ok(rank)) {
            let message = format!("this line is labelled {}, but it is rank {rank}", quoted(&label.text));
            let help = "ranks count from 1 at the bottom, where White sits. Empty squares are written `.`, not counted";
            faults.push(Diagnostic::new(Code::BadBoard, label.span, message).help(help));
        }
    }
    faults
}

fn cells(row: &Row) -> Result<Vec<Cell>, Diagnostic> {
    if row.cells.len() > usize::from(MAX_SIDE) {
        return Err(too_large(row.span, "files"));
    }
    row.cells.iter().map(cell).collect()
}

fn cell(word: &Word) -> Result<Cell, Diagnostic> {
    let letters = Row::letters(&word.text);
    let as_in_fen = match word.text.as_str() {
        "." => return Ok(Cell::Empty),
        "*" => return Ok(Cell::Missing),
        text if letters.bytes().all(|letter| letter.is_ascii_alphabetic()) => {
            text.replacen(letters, &format!("({letters})"), 1)
        }
        text => text.to_owned(),
    };
    match Token::read(&as_in_fen, 0) {
        Ok(token) if token.at.end == as_in_fen.len() => Ok(Cell::Piece(Token { at: word.span.range(), ..token })),
        Err(error) if as_in_fen == word.text => Err(strange(word, error.at)),
        _ => Err(strange(word, 0..word.text.len())),
    }
}

fn strange(word: &Word, at: std::ops::Range<usize>) -> Diagnostic {
    let mark = &word.text[at.clone()];
    let help = match mark.chars().next() {
        Some('0'..='9' | '/') => "write a `.` for each empty square, or give a FEN with `setup \"…\"`",
        Some('…') => "a word processor has joined three dots into one mark: write `. . .`",
        Some(letter) if letter.is_ascii_alphabetic() => {
            "White's pieces are all in upper case, and Black's in lower case"
        }
        _ => "`.` is an empty square, `*` stands where there is none, and a piece is written as its symbol",
    };
    Diagnostic::new(Code::BadBoard, word.span.part(at), format!("{} means nothing on a board", quoted(mark))).help(help)
}
