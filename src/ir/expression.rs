//! Typed expressions and effects. Each is read for one side, whose pieces are `friend`.

use std::sync::Arc;

use super::{CounterId, KindSet, MemoryId, Pattern, PieceId};
use crate::board::{PerSide, Side, SquareSet, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Whose {
    Friend,
    Enemy,
}

impl Whose {
    #[inline]
    pub fn seen_by(self, side: Side) -> Side {
        match self {
            Whose::Friend => side,
            Whose::Enemy => !side,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Squares {
    /// Already mirrored for Black, and without missing squares.
    Fixed(Box<PerSide<SquareSet>>),
    Side(Whose),
    Empty,
    /// Pieces of these kinds, of either side.
    Kinds(KindSet),
    Promoted,
    From,
    To,
    Path,
    Victims,
    Shift(Box<Squares>, Offset),
    /// Shifted by each of the leaps.
    Spread(Box<Squares>, Leaps),
    Reach(Box<Squares>, Arc<Pattern>),
    /// From the first set, by the offset again and again, for as long as that lands in the second.
    Run(Box<Squares>, Offset, Box<Squares>),
    /// The first along the ranks from a1, for both sides.
    FirstOf(Box<Squares>),
    FileOf(Box<Squares>),
    RankOf(Box<Squares>),
    ColourOf(Box<Squares>),
    AttackedBy(Box<Squares>),
    Both(Box<Squares>, Box<Squares>),
    Either(Box<Squares>, Box<Squares>),
    Except(Box<Squares>, Box<Squares>),
    When(Box<Condition>, Box<Squares>, Box<Squares>),
    After(Box<Squares>),
    Previous(MemoryId),
    /// A zone: the name is kept for explanations.
    Named(String, Box<Squares>),
}

/// Where a pattern could end on an endless board, from the mover's seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Leaps {
    /// As written, for messages.
    pub text: String,
    pub vectors: Vec<Vector>,
}

/// One vector, or none when a part of it is missing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Offset {
    Step,
    /// The leap of an enclosing `for`; 0 is the outermost.
    Variable(u8),
    /// From the first set to the second, if each is a single square.
    Between(Box<Squares>, Box<Squares>),
    Scaled(Box<Offset>, i16),
    Sum(Box<Offset>, Box<Offset>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Always(bool),
    Any(Squares),
    In(Squares, Squares),
    AllIn(Squares, Squares),
    Compare(Box<Number>, Comparison, Box<Number>),
    Unmoved,
    MoveIs(MoveKind),
    Continuing,
    /// The expression is being read for this side.
    Plays(Side),
    MyTurn,
    InCheck(Whose),
    Checkmated(Whose),
    Stalemated(Whose),
    CanMove(Box<Condition>),
    Occurs(u16),
    PerpetualCheck,
    After(Box<Condition>),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    /// A named condition: the name is kept for explanations.
    Named(String, Box<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MoveKind {
    Dropping,
    Castling,
    Promoting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    #[inline]
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Constant(i32),
    Count(Squares),
    /// Pieces in hand, of these kinds if not of all.
    Held(Whose, Option<KindSet>),
    Row(Squares, Leaps),
    Counter(Whose, CounterId),
    Turn,
    /// One if the condition holds, else zero.
    Holds(Condition),
    Sum(Box<Number>, Box<Number>),
    Difference(Box<Number>, Box<Number>),
    Product(Box<Number>, Box<Number>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Capture(Squares),
    Destroy(Squares),
    Convert(Squares),
    Put(Whose, PieceId, Squares),
    PutVictims(Squares),
    Carry(Squares, Squares),
    Become(PieceId),
    ChangeSide,
    /// With any piece or drop, or only with the pieces that end up on these squares.
    Again(Option<Squares>),
    AllowEnPassant,
    If(Condition, Box<Effect>),
    For(Leaps, Vec<Effect>),
}
