//! What an expression looks at. The compiler checks the layers with this, and the fast generator
//! finds what it may work out in advance.

use bitflags::bitflags;

use super::{Condition, Effect, MoveLine, Number, Offset, Squares, Way};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Reads: u32 {
        /// The pieces on the board.
        const BOARD = 1;
        const PROMOTED = 1 << 1;
        /// Whose turn it is, which turn, and the hands.
        const STATE = 1 << 2;
        /// A counter of any kind, or `previous`.
        const BOOKS = 1 << 3;
        const FROM = 1 << 4;
        const TO = 1 << 5;
        const STEP = 1 << 6;
        const PATH = 1 << 7;
        const VICTIMS = 1 << 8;
        const UNMOVED = 1 << 9;
        const MOVE_KIND = 1 << 10;
        const AFTER = 1 << 11;
        /// `attacked`, or check.
        const ATTACKS = 1 << 12;
        /// Mate, stalemate or `can move`.
        const REPLIES = 1 << 13;
        const REPETITION = 1 << 14;

        /// What only one way of making a move can tell.
        const ROUTE = Self::STEP.bits() | Self::PATH.bits();
        /// What is unknown until a destination is chosen.
        const OUTCOME = Self::TO.bits() | Self::ROUTE.bits() | Self::VICTIMS.bits()
            | Self::MOVE_KIND.bits() | Self::AFTER.bits();
        /// What has no meaning outside a move.
        const MOVE = Self::OUTCOME.bits() | Self::FROM.bits() | Self::UNMOVED.bits();
    }
}

impl Squares {
    /// Whether, by its form alone, the set lies within sets for which `test` holds.
    pub fn lies_within(&self, test: &dyn Fn(&Squares) -> bool) -> bool {
        match self {
            Squares::Both(a, b) => a.lies_within(test) || b.lies_within(test),
            Squares::Either(a, b) | Squares::When(_, a, b) => a.lies_within(test) && b.lies_within(test),
            Squares::Except(set, _) | Squares::Named(_, set) => set.lies_within(test),
            set => test(set),
        }
    }

    pub fn reads(&self) -> Reads {
        match self {
            Squares::Fixed(_) => Reads::empty(),
            Squares::Side(_) | Squares::Empty | Squares::Kinds(_) => Reads::BOARD,
            Squares::Promoted => Reads::BOARD | Reads::PROMOTED,
            Squares::From => Reads::FROM,
            Squares::To => Reads::TO,
            Squares::Path => Reads::PATH,
            Squares::Victims => Reads::VICTIMS,
            Squares::Shift(set, offset) => set.reads() | offset.reads(),
            Squares::Spread(set, _)
            | Squares::FirstOf(set)
            | Squares::FileOf(set)
            | Squares::RankOf(set)
            | Squares::ColourOf(set)
            | Squares::Named(_, set) => set.reads(),
            Squares::Run(from, offset, over) => from.reads() | offset.reads() | over.reads(),
            Squares::Reach(set, _) => set.reads() | Reads::BOARD,
            Squares::AttackedBy(set) => set.reads() | Reads::BOARD | Reads::ATTACKS,
            Squares::Both(a, b) | Squares::Either(a, b) | Squares::Except(a, b) => a.reads() | b.reads(),
            Squares::When(condition, a, b) => condition.reads() | a.reads() | b.reads(),
            Squares::After(set) => set.reads() | Reads::AFTER,
            Squares::Previous(_) => Reads::BOOKS,
        }
    }
}

impl Offset {
    pub fn reads(&self) -> Reads {
        match self {
            Offset::Step => Reads::STEP,
            Offset::Variable(_) => Reads::empty(),
            Offset::Between(a, b) => a.reads() | b.reads(),
            Offset::Scaled(offset, _) => offset.reads(),
            Offset::Sum(a, b) => a.reads() | b.reads(),
        }
    }
}

impl Condition {
    pub fn reads(&self) -> Reads {
        match self {
            Condition::Always(_) | Condition::Plays(_) => Reads::empty(),
            Condition::Any(set) => set.reads(),
            Condition::In(a, b) | Condition::AllIn(a, b) => a.reads() | b.reads(),
            Condition::Compare(a, _, b) => a.reads() | b.reads(),
            Condition::Unmoved => Reads::UNMOVED,
            Condition::MoveIs(_) => Reads::MOVE_KIND,
            Condition::Continuing | Condition::MyTurn => Reads::STATE,
            Condition::InCheck(_) => Reads::BOARD | Reads::ATTACKS,
            Condition::Checkmated(_) | Condition::Stalemated(_) => Reads::BOARD | Reads::ATTACKS | Reads::REPLIES,
            // The move inside is one of its own.
            Condition::CanMove(inner) => (inner.reads() - Reads::MOVE) | Reads::BOARD | Reads::ATTACKS | Reads::REPLIES,
            Condition::Occurs(_) | Condition::PerpetualCheck => Reads::REPETITION,
            Condition::After(inner) => inner.reads() | Reads::AFTER,
            Condition::Not(inner) | Condition::Named(_, inner) => inner.reads(),
            Condition::And(parts) | Condition::Or(parts) => parts.iter().map(Condition::reads).collect(),
        }
    }
}

impl Number {
    pub fn reads(&self) -> Reads {
        match self {
            Number::Constant(_) => Reads::empty(),
            Number::Count(set) | Number::Row(set, _) => set.reads(),
            Number::Held(..) | Number::Turn => Reads::STATE,
            Number::Counter(..) => Reads::BOOKS,
            Number::Holds(condition) => condition.reads(),
            Number::Sum(a, b) | Number::Difference(a, b) | Number::Product(a, b) => a.reads() | b.reads(),
        }
    }
}

impl Effect {
    pub fn reads(&self) -> Reads {
        match self {
            Effect::Capture(set)
            | Effect::Destroy(set)
            | Effect::Convert(set)
            | Effect::Put(_, _, set)
            | Effect::PutVictims(set)
            | Effect::Again(Some(set)) => set.reads(),
            Effect::Carry(a, b) => a.reads() | b.reads(),
            Effect::Become(_) | Effect::ChangeSide | Effect::Again(None) => Reads::empty(),
            Effect::AllowEnPassant => Reads::PATH,
            Effect::If(condition, effect) => condition.reads() | effect.reads(),
            Effect::For(_, effects) => effects.iter().map(Effect::reads).collect(),
        }
    }

    pub fn can_capture(&self) -> bool {
        self.any(&|effect| matches!(effect, Effect::Capture(_)))
    }

    /// Whether `test` holds for this effect, or for one that it holds under `if` or `for`.
    pub fn any(&self, test: &impl Fn(&Effect) -> bool) -> bool {
        match self {
            Effect::If(_, effect) => effect.any(test),
            Effect::For(_, effects) => effects.iter().any(|effect| effect.any(test)),
            effect => test(effect),
        }
    }
}

impl MoveLine {
    pub fn reads(&self) -> Reads {
        let copied = match &self.way {
            Way::Like(set) => set.reads(),
            _ => Reads::empty(),
        };
        copied | self.condition.reads() | self.effects.iter().map(Effect::reads).collect()
    }
}
