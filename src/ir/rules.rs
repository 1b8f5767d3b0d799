//! Rules that belong to the whole game.

use super::{Condition, Effect, KindSet, Number, PieceId, Squares, Whose};
use crate::diagnostic::Span;

pub(crate) const MAX_COUNTERS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    /// In the order they are tried.
    pub endings: Vec<Ending>,
    pub forbids: Vec<Forbid>,
    /// Each narrows what those before it left.
    pub compulsions: Vec<Compulsion>,
    /// Pieces' own first, then the base's, then the file's.
    pub triggers: Vec<Trigger>,
    /// Indexed by [`CounterId`].
    pub counters: Vec<Counter>,
    /// What each different `previous ( … )` remembers of a move; indexed by [`MemoryId`].
    /// A remembered condition is the set `(to if CONDITION)`. They may read only earlier ones.
    pub memories: Vec<Squares>,
    /// What each different `perpetually ( … )` asks of every move: a set, as it is afterwards.
    /// A condition is the set `(anywhere if CONDITION)`.
    pub refrains: Vec<Squares>,
    /// The opponent's pieces that a side may move too.
    pub controls: Vec<Control>,
    /// The names of the reserves other than the hand; see [`ReserveId`].
    pub reserves: Vec<String>,
    /// The names of `move` lines.
    pub actions: Vec<String>,
    pub hands: Hands,
    pub check_needs_all_royals: bool,
}

impl Rules {
    #[inline]
    pub fn counter(&self, id: CounterId) -> &Counter {
        &self.counters[usize::from(id.0)]
    }

    pub fn reserve_name(&self, id: ReserveId) -> &str {
        usize::from(id.0).checked_sub(1).map_or("hand", |index| &self.reserves[index])
    }

    pub fn forbids_of(&self, kind: PieceId) -> impl Iterator<Item = &Forbid> + Clone {
        self.forbids.iter().filter(move |rule| rule.movers.as_ref().is_none_or(|movers| movers.has(kind)))
    }

    pub fn triggers_of(&self, kind: PieceId) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().filter(move |rule| rule.movers.as_ref().is_none_or(|movers| movers.has(kind)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CounterId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MemoryId(pub u8);

/// A place off the board where each side keeps pieces. 0 is the hand, and the rules name the others from 1 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ReserveId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Reserve {
    pub whose: Whose,
    pub id: ReserveId,
}

impl Reserve {
    pub const HAND: Reserve = Reserve { whose: Whose::Friend, id: ReserveId(0) };

    /// Of either side.
    pub fn is_hand(self) -> bool {
        self.id == Reserve::HAND.id
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Control {
    pub pieces: Squares,
    pub span: Span,
}

/// What becomes of victims.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Hands {
    #[default]
    Discarded,
    /// They go to hand, as what they were before promotion.
    Demoted,
    Unchanged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win,
    Lose,
    Draw,
}

#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub verdict: Verdict,
    pub condition: Condition,
    /// The file's own words to complete "White wins by …".
    pub reason: Option<String>,
    /// The condition as the file has it, on one line.
    pub written: String,
    pub description: String,
    pub lack_of_material: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Forbid {
    /// The pieces whose moves it judges, if not all. A drop is judged as the kind that lands.
    pub movers: Option<KindSet>,
    pub condition: Condition,
    pub span: Span,
}

/// Only the legal moves with the highest score stay legal.
#[derive(Clone, Debug)]
pub(crate) struct Compulsion {
    pub score: Number,
    pub span: Span,
}

/// An `on move` or `on capture` rule.
#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    /// The pieces whose moves set it off, if not all.
    pub movers: Option<KindSet>,
    pub needs_victims: bool,
    pub before_promotion: bool,
    pub effects: Vec<Effect>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    pub name: String,
    pub holder: Holder,
    /// For a counter on squares: what stands for it in a FEN's first field, where it is not zero.
    pub symbol: Option<String>,
    /// Zero for a counter on squares or on pieces.
    pub start: u16,
    /// Whether each move that counts takes one off, down to zero.
    pub counts_down: bool,
    /// `Always(false)` if only effects change it.
    pub counts: Condition,
    /// `Always(false)` if nothing sets it back.
    pub resets: Condition,
}

/// What has a value of a counter to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Game,
    EachSide,
    Squares,
    Pieces,
}

impl Counter {
    #[inline]
    pub fn is_per_side(&self) -> bool {
        self.holder == Holder::EachSide
    }

    pub fn is_on_the_board(&self) -> bool {
        matches!(self.holder, Holder::Squares | Holder::Pieces)
    }

    /// Whether it is a move counter: one that perft plays on through, and repetition ignores.
    pub fn counts_every_move(&self) -> bool {
        self.holder == Holder::Game && self.counts.is_always()
    }
}
