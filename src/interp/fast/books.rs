//! Counters and endings, with what is the same for every move of a kind worked out in advance.

use super::sieve::{SieveMaker, Victims};
use crate::board::{Bits, Side};
use crate::interp::{Move, Role};
use crate::ir::{Condition, Definition, PieceId};

/// For each counter, as a bit: whether a move sets it back, and whether the move counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Entries {
    pub resets: u8,
    pub counts: u8,
}

/// The entries for each sort of move by one kind; `None` where the referee must look at the move.
pub(super) struct Ledger([Option<Entries>; 3]);

impl Ledger {
    pub fn new<B: Bits>(game: &Definition, side: Side, kind: PieceId) -> Ledger {
        let sorts = [(false, Victims::None), (false, Victims::AtLeastOne), (true, Victims::None)];
        Ledger(sorts.map(|(is_drop, victims)| {
            entries::<B>(&SieveMaker { mover: Some(kind), is_drop, victims, ..SieveMaker::new(game, side) })
        }))
    }

    #[inline(always)]
    pub fn entries(&self, played: &Move) -> Option<Entries> {
        match (played.role, played.captures()) {
            (Role::Plain, captures) => self.0[usize::from(captures)],
            (Role::Drop(_), false) => self.0[2],
            _ => None,
        }
    }
}

fn entries<B: Bits>(maker: &SieveMaker<'_>) -> Option<Entries> {
    let rules = &maker.game.rules;
    if rules.memories.iter().any(|memory| maker.any::<B>(memory).truth() != Some(false)) {
        return None;
    }
    let mut entries = Entries::default();
    for (index, counter) in rules.counters.iter().enumerate() {
        entries.resets |= u8::from(maker.condition::<B>(&counter.resets).truth()?) << index;
        entries.counts |= u8::from(maker.condition::<B>(&counter.counts).truth()?) << index;
    }
    Some(entries)
}

/// Whether an ending can only hold when the side to move cannot.
pub(super) fn needs_no_moves(condition: &Condition) -> bool {
    match condition {
        Condition::Checkmated(_) | Condition::Stalemated(_) => true,
        Condition::Named(_, inner) => needs_no_moves(inner),
        Condition::And(parts) => parts.iter().any(needs_no_moves),
        Condition::Or(parts) => parts.iter().all(needs_no_moves),
        _ => false,
    }
}
