//! A move: a list of edits, and marks that say what it leaves behind and who moves next.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Change, Pick, Piece, Status};
use crate::board::{Side, Square};
use crate::ir::{MemoryId, PieceId};

pub(crate) type Marks = SmallVec<[Mark; 2]>;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Move {
    /// `None` for a drop.
    pub from: Option<Square>,
    /// Where the pattern ends. An effect may carry the piece on from there.
    pub to: Square,
    /// The mover as it stood; for a drop, as it lands. Its side is the player's, whoever owns it.
    pub piece: Piece,
    pub role: Role,
    pub promotion: Option<PieceId>,
    /// One for each square that changes, in order of square.
    pub edits: SmallVec<[Edit; 3]>,
    pub marks: Marks,
}

// Not derived: a `SmallVec` is cloned through an iterator.
impl Clone for Move {
    #[inline]
    fn clone(&self) -> Move {
        let marks = if self.marks.is_empty() { Marks::new() } else { Marks::from_slice(&self.marks) };
        Move { edits: SmallVec::from_slice(&self.edits), marks, ..*self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Plain,
    /// With the partner that stands on this square.
    Castle(Square),
    CastleAlone,
    /// Of a piece that is held as this kind.
    Drop(PieceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edit {
    pub square: Square,
    pub before: Option<Piece>,
    pub after: Option<Piece>,
    /// What becomes of `before`.
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fate {
    Captured,
    /// Captured, and put back on the board.
    Returned,
    Destroyed,
    /// Still on the board, perhaps elsewhere or changed; or there was no piece.
    Kept,
}

/// Something that a move leaves in the position for the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    /// An `e` move to `square` takes the piece on `victim`.
    Passage {
        victim: Square,
        square: Square,
    },
    /// The same side moves again: with the piece on this square, or with anything.
    Again(Option<Square>),
    /// This square is in the set that a `previous ( … )` remembers.
    Memory(MemoryId, Square),
    /// These two are done with once the move is made. The number is the order of choosing.
    Pick(u8, Pick),
    Change(Change),
}

impl Edit {
    #[inline]
    pub fn is_victim(&self) -> bool {
        matches!(self.fate, Fate::Captured | Fate::Returned)
    }

    #[inline]
    pub fn is_removal(&self) -> bool {
        matches!(self.fate, Fate::Captured | Fate::Destroyed)
    }
}

impl Move {
    /// A move that has no edits yet.
    #[inline]
    pub(super) fn begun(piece: Piece, from: Option<Square>, to: Square, role: Role) -> Move {
        Move { from, to, piece, role, promotion: None, edits: SmallVec::new(), marks: Marks::new() }
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.piece.side()
    }

    /// The pieces that it captures, and where they stood.
    #[inline]
    pub fn victims(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.edits.iter().filter(|edit| edit.is_victim()).filter_map(|edit| Some((edit.square, edit.before?)))
    }

    /// The pieces of either side that leave the board, and where they stood.
    pub fn removed(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.edits.iter().filter(|edit| edit.is_removal()).filter_map(|edit| Some((edit.square, edit.before?)))
    }

    #[inline]
    pub fn captures(&self) -> bool {
        self.edits.iter().any(Edit::is_victim)
    }

    /// Whether it promotes, or takes any piece away from its owner.
    #[inline]
    pub fn is_forcing(&self) -> bool {
        let owned = |piece: Option<Piece>| i32::from(piece.is_some_and(|piece| piece.belongs_to(!self.side())));
        let mut lost = 0;
        for edit in &self.edits {
            if edit.is_removal() {
                return true;
            }
            lost += owned(edit.before) - owned(edit.after);
        }
        self.promotion.is_some() || lost != 0
    }

    #[inline]
    pub fn moves_again(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Again(_)))
    }

    /// Puts the edits and marks in order, with each mark once.
    #[inline]
    pub(super) fn sort(&mut self) {
        match &mut self.edits[..] {
            [a, b] if a.square > b.square => std::mem::swap(a, b),
            [] | [_] | [_, _] => {}
            edits => edits.sort_unstable_by_key(|edit| edit.square),
        }
        if self.marks.len() > 1 {
            self.marks.sort_unstable();
            self.marks.dedup();
        }
    }

    /// Whether two moves of one piece are ways to the same result, and so one move.
    fn has_result_of(&self, other: &Move, victims_go_to_hand: bool) -> bool {
        fn changes(way: &Move) -> impl Iterator<Item = (Square, Option<Piece>)> {
            let unspent = |piece: Option<Piece>| piece.map(|piece| piece.without(Status::SPENT));
            let changed = way.edits.iter().filter(move |edit| unspent(edit.before) != unspent(edit.after));
            changed.map(move |edit| (edit.square, unspent(edit.after)))
        }
        fn taken(way: &Move) -> impl Iterator<Item = Square> {
            way.edits.iter().filter(|edit| edit.fate == Fate::Captured).map(|edit| edit.square)
        }
        fn consequences(way: &Move) -> impl Iterator<Item = &Mark> {
            way.marks.iter().filter(|mark| matches!(mark, Mark::Again(_) | Mark::Pick(..) | Mark::Change(_)))
        }
        let castles = |way: &Move| matches!(way.role, Role::Castle(_));
        (self.to, self.promotion, castles(self)) == (other.to, other.promotion, castles(other))
            && changes(self).eq(changes(other))
            && consequences(self).eq(consequences(other))
            && (!victims_go_to_hand || taken(self).eq(taken(other)))
    }

    /// Of several ways to one result, the least stands for them all, whatever order they are found in.
    fn preference(&self) -> impl Ord + '_ {
        let spent = self.edits.iter().filter(|edit| edit.after.is_some_and(|piece| piece.is(Status::SPENT))).count();
        (spent, Reverse(self.marks.len()), self)
    }
}

/// Merges the ways to one result among `moves[start..]`, which are all of one piece.
pub(super) fn merge_ways(moves: &mut Vec<Move>, start: usize, victims_go_to_hand: bool) {
    if moves.len() - start < 2 {
        return;
    }
    // Only ways that agree in these are compared in full.
    let end = |way: &Move| (way.to, way.picks().next());
    moves[start..].sort_unstable_by_key(end);
    let (mut kept, mut same_end) = (start, start);
    for next in start..moves.len() {
        if end(&moves[same_end]) != end(&moves[next]) {
            same_end = kept;
        }
        match (same_end..kept).find(|&earlier| moves[earlier].has_result_of(&moves[next], victims_go_to_hand)) {
            Some(earlier) if moves[next].preference() < moves[earlier].preference() => moves.swap(earlier, next),
            Some(_) => {}
            None if kept == next => kept += 1,
            None => {
                moves.swap(kept, next);
                kept += 1;
            }
        }
    }
    moves.truncate(kept);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_types_stay_small() {
        assert_eq!(size_of::<Option<Piece>>(), 2);
        assert_eq!(size_of::<Edit>(), 8);
        assert!(size_of::<Move>() <= 72);
    }
}
