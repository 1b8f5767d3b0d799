//! The piece library, which is parsed only when a game turns to it.

use std::sync::{Arc, OnceLock};

use crate::diagnostic::{FileId, Sources, Span};
use crate::syntax::tree::{File, Meaning, Piece, Statement, StatementKind};
use crate::syntax::{decode, parse};

pub(crate) const TEXT: &str = include_str!("../../variants/library/pieces.variant");

pub(super) struct Library {
    file: FileId,
    text: Arc<str>,
    tree: OnceLock<File>,
}

impl Library {
    pub fn new(sources: &mut Sources) -> Self {
        let file = decode("the piece library", TEXT.as_bytes(), sources).expect("the library is text");
        Library { file, text: sources.text(file).clone(), tree: OnceLock::new() }
    }

    pub fn holds(&self, span: Span) -> bool {
        span.file == self.file
    }

    fn statements(&self) -> &[Statement] {
        &self.tree.get_or_init(|| parse(&self.text, self.file).0).statements
    }

    /// Each piece with its description.
    pub fn pieces(&self) -> impl Iterator<Item = (&Piece, &str)> {
        self.statements().iter().filter_map(|statement| match &statement.kind {
            StatementKind::Piece(piece) => Some((piece, statement.description.as_str())),
            _ => None,
        })
    }

    pub fn piece(&self, name: &str) -> Option<(&Piece, &str)> {
        self.pieces().find(|(piece, _)| piece.name.text == name)
    }

    /// A pattern, zone or condition. Only the library's own lines see these.
    pub fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.statements().iter().find_map(|statement| match &statement.kind {
            StatementKind::Name(word, meaning) if word.text == name => Some(meaning),
            _ => None,
        })
    }
}
