//! What a game means: plain data with every name resolved, in declaration order.
//!
//! Only the compiler builds a [`Definition`], so the interpreter has no bad rules to handle.

mod expression;
mod facts;
mod looks;
mod normal;
mod pattern;
mod piece;
mod print;
mod reads;
mod rules;
mod simplify;
mod test;
mod walk;

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

pub(crate) use expression::{
    Choice, Comparison, Condition, ConditionNode, Duty, Effect, Leaps, MoveKind, Number, NumberNode, Offset,
    OffsetNode, Player, Squares, SquaresNode, Stripe, Whose,
};
pub(crate) use facts::{Facts, KindFacts, MAX_PROMOTERS};
pub(crate) use looks::{Badge, Coat, Figure, Ground, Image, Paintwork, Picture, Shape, Site};
use normal::Node;
pub(crate) use pattern::{Distance, Landing, Leg, LegId, Pattern};
pub(crate) use piece::{Aura, Castle, DropLine, KindSet, Limits, MoveLine, PieceId, PieceType, Promotion, Way};
pub(crate) use reads::Reads;
pub(crate) use rules::{
    Compulsion, Control, Counter, CounterId, Ending, Forbid, Hands, Holder, MAX_COUNTERS, MemoryId, Reserve, ReserveId,
    Rules, Trigger, Verdict,
};
pub(crate) use test::{Test, TestStep};
pub(crate) use walk::Part;

use crate::board::{Geometry, Side, Square, SquareSet};
use crate::diagnostic::Span;

/// One game, with its base and its chosen options folded in.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub about: About,
    pub geometry: Geometry,
    /// Indexed by [`PieceId`].
    pub pieces: Vec<PieceType>,
    pub setup: Setup,
    pub rules: Rules,
    pub paintwork: Paintwork,
    pub tests: Vec<Test>,
    /// Filled in last, by the analysis.
    pub facts: Facts,
}

impl Definition {
    #[inline]
    pub fn piece(&self, id: PieceId) -> &PieceType {
        &self.pieces[id.index()]
    }

    pub fn piece_ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.pieces.len()).map(|index| PieceId(index as u8))
    }

    /// The lines of every piece, and those that auras lend.
    pub fn move_lines(&self) -> impl Iterator<Item = &MoveLine> {
        self.pieces.iter().flat_map(|piece| piece.moves.iter().chain(piece.auras.iter().flat_map(|aura| &aura.lends)))
    }

    /// The effects of every move, drop and `on` rule, without those inside them.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        (self.move_lines().flat_map(|line| &line.effects))
            .chain(self.pieces.iter().flat_map(|piece| &piece.drops).flat_map(|line| &line.effects))
            .chain(self.rules.triggers.iter().flat_map(|rule| &rule.effects))
    }

    /// Whether a reserve's pieces are there only for its keeper's opponent to drop.
    pub fn holds_captives(&self, reserve: ReserveId) -> bool {
        let sources = self.pieces.iter().flat_map(|piece| &piece.drops).map(|line| line.source);
        let mut takers = sources.filter(|source| source.id == reserve).map(|source| source.whose).peekable();
        takers.peek().is_some() && takers.all(|whose| whose == Whose::Enemy)
    }

    /// The counter with this symbol, in either case.
    pub fn counter_with_symbol(&self, symbol: &str) -> Option<CounterId> {
        let has_it = |counter: &Counter| counter.symbol.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(symbol));
        self.rules.counters.iter().position(has_it).map(|index| CounterId(index as u8))
    }

    /// The piece with this symbol, in either case.
    pub fn piece_with_symbol(&self, symbol: &str) -> Option<PieceId> {
        self.piece_ids().find(|&id| self.piece(id).symbol.eq_ignore_ascii_case(symbol))
    }
}

/// What players are told about a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct About {
    pub name: String,
    pub author: Option<String>,
    pub source: Option<String>,
    pub description: String,
    /// The descriptions of `rules` blocks, the base's first, each with the span of its block's lines.
    pub rule_notes: Vec<(String, Span)>,
    /// The descriptions of zones, conditions, numbers and effects, by name.
    pub name_notes: HashMap<String, String>,
    /// For the text of each pattern that was written with a name, how it was written.
    pub named_patterns: HashMap<String, PatternWords>,
    /// The zones that can be drawn: those that depend on nothing but the pieces on the board.
    pub zones: IndexMap<String, Squares>,
    /// Every option on offer, with its description.
    pub options: IndexMap<String, String>,
    /// The options in force, in declaration order.
    pub chosen: Vec<String>,
}

/// The pattern that each word of a line stands for, and the word if it is a name.
pub(crate) type PatternWords = Vec<(Option<String>, Arc<Pattern>)>;

/// The starting position.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub placed: Vec<Placed>,
    /// One entry for each piece in hand.
    pub held: Vec<(Side, PieceId)>,
    /// Where the symbols of counters stand.
    pub marked: Vec<(String, Square)>,
    /// Whether the FEN had `[…]`, even if empty.
    pub has_hands: bool,
    /// What a `setup` FEN says after its first field. The FEN reader makes sense of it.
    pub state: String,
    pub shuffle: Option<Shuffle>,
    /// Whether the file allows its first moves to take any amount of work.
    pub may_be_slow: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub square: Square,
    pub side: Side,
    pub kind: PieceId,
    /// Marked `~`.
    pub promoted: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Shuffle {
    /// White's squares.
    pub squares: SquareSet,
    pub condition: Condition,
    pub span: Span,
}
