//! A position's legal moves, each with a coordinate text of its own.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::algebraic::Arrivals;
use super::levels::end_of;
use super::picks;
use crate::board::Square;
use crate::interp::{Interpreter, Move, Position, Role};
use crate::ir::{Definition, PieceId};

/// A move's text depends on the other legal moves, so they are read and written through their list.
pub(crate) struct MoveList<'a> {
    pub(super) rules: &'a Interpreter,
    pub(super) position: &'a Position,
    /// In order.
    pub(super) moves: Vec<Move>,
    /// One for each move.
    pub(super) labels: Vec<Label>,
    pub(super) arrivals: OnceCell<Arrivals>,
}

/// How one move is told from the others.
pub(super) struct Label {
    /// The square that is written as its destination: for some castlings, the partner's.
    pub target: Square,
    /// `e7e8q` or `P@e4`.
    pub stem: String,
    /// `xc6`, or nothing.
    pub removals: String,
    pub number: Option<usize>,
    /// `,e4d5`, or nothing.
    pub picks: String,
}

impl Label {
    pub fn suffix(&self) -> String {
        match self.number {
            Some(number) => format!("{}:{number}", self.removals),
            None => self.removals.clone(),
        }
    }

    pub fn text(&self) -> String {
        self.stem.clone() + &self.suffix() + &self.picks
    }
}

impl<'a> MoveList<'a> {
    /// Has moves after an ending that perft plays on through, and none after any other.
    pub fn new(rules: &'a Interpreter, position: &'a Position) -> Self {
        let moves = rules.legal_moves(position);
        MoveList { rules, position, labels: labels(rules.game(), &moves), moves, arrivals: OnceCell::new() }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn contains(&self, played: &Move) -> bool {
        self.moves.binary_search(played).is_ok()
    }

    /// The text of one of [`moves`](Self::moves).
    pub fn coordinate(&self, played: &Move) -> String {
        self.label(played).text()
    }

    /// The moves in the order that people expect: by their squares' files and ranks, drops last.
    pub fn in_reading_order(&self) -> Vec<&Move> {
        let geometry = &self.rules.game().geometry;
        let place = |square| geometry.name_order(square);
        let mut moves: Vec<&Move> = self.moves.iter().collect();
        moves.sort_by_key(|played| (played.from.map(place).ok_or(played.piece.kind()), place(played.to)));
        moves
    }

    pub(super) fn label(&self, played: &Move) -> &Label {
        &self.labels[self.moves.binary_search(played).expect("the move is one of the list")]
    }
}

fn labels(game: &Definition, moves: &[Move]) -> Vec<Label> {
    let label = |played, target| Label {
        target,
        stem: stem(game, played, target),
        removals: String::new(),
        number: None,
        picks: picks::coordinate(game, played),
    };
    let mut labels: Vec<Label> = moves.iter().map(|played| label(played, end_of(&game.geometry, played))).collect();
    let clashing = clashes(&labels).concat();
    let mut may_clash = !clashing.is_empty();
    for (index, played) in moves.iter().enumerate() {
        if let Role::Castle(partner) = played.role
            && (game.setup.shuffle.is_some() || played.from == Some(played.to) || clashing.contains(&index))
        {
            labels[index] = label(played, partner);
            may_clash = true;
        }
    }
    if !may_clash {
        return labels;
    }
    for index in clashes(&labels).concat() {
        let squares = removed_elsewhere(game, &moves[index]);
        labels[index].removals = squares.iter().map(|&square| format!("x{}", game.geometry.name(square))).collect();
    }
    for group in clashes(&labels) {
        for (number, index) in (1..).zip(group) {
            labels[index].number = Some(number);
        }
    }
    labels
}

/// The groups of labels that share a text, as indices.
fn clashes(labels: &[Label]) -> Vec<Vec<usize>> {
    let mut groups: FxHashMap<Cow<'_, str>, SmallVec<[usize; 2]>> =
        FxHashMap::with_capacity_and_hasher(labels.len(), FxBuildHasher);
    for (index, label) in labels.iter().enumerate() {
        // Whole texts are compared, since a promotion and a choice can have the same letter.
        let is_bare = label.removals.is_empty() && label.picks.is_empty();
        groups.entry(if is_bare { Cow::from(&label.stem) } else { label.text().into() }).or_default().push(index);
    }
    groups.into_values().filter(|group| group.len() > 1).map(SmallVec::into_vec).collect()
}

fn stem(game: &Definition, played: &Move, target: Square) -> String {
    let (kind, to) = (played.piece.kind(), game.geometry.name(target));
    match (played.from, played.promotion) {
        (Some(from), _) if let Some(entry) = picks::entry_behind_partner(played) => {
            game.geometry.name(entry) + &game.geometry.name(from)
        }
        (None, _) => format!("{}@{to}", game.piece(kind).symbol),
        (Some(from), None) => game.geometry.name(from) + &to,
        (Some(from), Some(promotion)) => game.geometry.name(from) + &to + &promotion_mark(game, kind, promotion),
    }
}

/// `+` when `X` becomes `+X`, `-` for the reverse, and otherwise the new symbol in lower case.
pub(super) fn promotion_mark(game: &Definition, kind: PieceId, promotion: PieceId) -> String {
    if game.facts.kind(promotion).unpromoted == Some(kind) {
        "+".to_owned()
    } else if game.facts.kind(kind).unpromoted == Some(promotion) {
        "-".to_owned()
    } else {
        game.piece(promotion).symbol.to_ascii_lowercase()
    }
}

/// Where a move removes pieces away from its destination, by file and then rank.
pub(super) fn removed_elsewhere(game: &Definition, played: &Move) -> Vec<Square> {
    let mut squares: Vec<Square> = played.removed().map(|(at, _)| at).filter(|&at| at != played.to).collect();
    squares.sort_by_key(|&square| game.geometry.name_order(square));
    squares
}
