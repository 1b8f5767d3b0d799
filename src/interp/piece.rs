//! A piece as it stands on a square.

use std::fmt;
use std::num::NonZeroU16;

use bitflags::bitflags;

use crate::board::{Bits, Side, Square};
use crate::ir::{Definition, Hands, PieceId};

bitflags! {
    /// What a piece remembers. A flag is only ever set on kinds whose rules ask for it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Status: u16 {
        const UNMOVED = 1 << 9;
        const MAY_CASTLE = 1 << 10;
        /// It has used its `once` move.
        const SPENT = 1 << 11;
        /// Written `~`.
        const PROMOTED = 1 << 12;

        /// What moving takes away.
        const FRESH = Self::UNMOVED.bits() | Self::MAY_CASTLE.bits();
    }
}

/// A kind, a side and a [`Status`], packed so that `Option<Piece>` takes two bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece(NonZeroU16);

const BLACK: u16 = 1 << 8;
const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

impl Piece {
    #[inline]
    pub fn new(side: Side, kind: PieceId) -> Piece {
        Piece(PRESENT | u16::from(kind.0) | (side as u16 * BLACK))
    }

    /// A piece that appears on `square`: unmoved if its kind starts there.
    pub fn created(game: &Definition, side: Side, kind: PieceId, square: Square) -> Piece {
        let facts = game.facts.kind(kind);
        let mut status = Status::empty();
        if facts.homes[side].has(square) {
            status.set(Status::UNMOVED, facts.tracks_unmoved);
            status.set(Status::MAY_CASTLE, facts.leads_castling || facts.partners_castling);
        }
        Piece::new(side, kind).with(status)
    }

    #[inline]
    pub fn kind(self) -> PieceId {
        PieceId(self.0.get() as u8)
    }

    #[inline]
    pub fn side(self) -> Side {
        if self.0.get() & BLACK == 0 { Side::White } else { Side::Black }
    }

    #[inline]
    pub fn status(self) -> Status {
        Status::from_bits_truncate(self.0.get())
    }

    #[inline]
    pub fn is(self, status: Status) -> bool {
        self.0.get() & status.bits() != 0
    }

    #[inline]
    pub fn with(self, status: Status) -> Piece {
        Piece(self.0 | status.bits())
    }

    #[inline]
    pub fn without(self, status: Status) -> Piece {
        Piece(PRESENT | (self.0.get() & !status.bits()))
    }

    /// The same piece on the other side, where it counts as moved.
    pub fn converted(self) -> Piece {
        Piece::new(!self.side(), self.kind()).with(self.status() - Status::FRESH)
    }

    #[inline]
    pub fn promoted_to(self, game: &Definition, kind: PieceId) -> Piece {
        let marked = game.facts.kind(kind).tracks_promoted;
        Piece::new(self.side(), kind).with(if marked { Status::PROMOTED } else { Status::empty() })
    }

    /// The kind that it becomes in its captor's hand.
    pub fn kind_in_hand(self, game: &Definition) -> PieceId {
        let facts = game.facts.kind(self.kind());
        let demoted = match game.rules.hands {
            Hands::Demoted if self.is(Status::PROMOTED) => facts.promoted_from[self.side()],
            Hands::Demoted => facts.unpromoted,
            Hands::Discarded | Hands::Unchanged => None,
        };
        game.piece(self.kind()).captured_as.or(demoted).unwrap_or(self.kind())
    }

    #[inline]
    pub(super) fn bits(self) -> u16 {
        self.0.get()
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} #{}", self.side(), self.kind().0)?;
        self.status().iter_names().try_for_each(|(name, _)| write!(f, " {name}"))
    }
}
