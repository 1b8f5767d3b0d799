//! Whether a piece's moves leave its own side safe: by the witnesses if they can tell, else by the strikes, else
//! by making the move.

use super::haul::Haul;
use super::repertoire::Repertoire;
use super::sweep::Sweep;
use super::threats::Outlook;
use crate::board::{Bits, Square};
use crate::interp::Move;
use crate::interp::generate::Mover;

impl<B: Bits, const COUNTING: bool> Sweep<'_, '_, B, COUNTING> {
    /// The board after a piece goes to `to`, from `from` unless it is dropped, and captures on `victims`.
    #[inline(always)]
    pub fn outlook(&self, repertoire: &Repertoire<B>, from: B, to: Square, victims: B) -> Outlook<B> {
        let landing = B::single(to);
        let royals = self.witnesses.royals;
        Outlook {
            occupied: (self.occupied & !(from | victims)) | landing,
            enemies: self.enemies & !(victims | landing),
            royals: if repertoire.could_be_royal { (royals & !from) | landing } else { royals },
            last_mover: if repertoire.imitates { self.board.state.last_mover } else { Some(repertoire.kind) },
            moves_aura: repertoire.casts_aura,
        }
    }

    /// Whether a move is safe; `None` if it must be made to tell.
    #[inline(always)]
    pub fn is_safe(&self, outlook: &Outlook<B>) -> Option<bool> {
        if self.witnesses.is_blind {
            return None;
        }
        let exposed = self.tables.exposes(self.referee.game, self.board, !self.side, outlook)?;
        // Taking the opponent's last royal piece excuses a check.
        let takes_royal = (self.enemies & !outlook.enemies).meets(self.influence.royals);
        if exposed && takes_royal { None } else { Some(!exposed) }
    }

    /// Those of `destinations` where a move that takes only what it lands on is unsafe. Where that is not known and
    /// the move is not one of `plain`, the destination is added to `delicate` instead.
    #[inline(always)]
    pub fn unsafe_landings(
        &mut self,
        repertoire: &Repertoire<B>,
        mover: Mover,
        destinations: B,
        plain: B,
        delicate: &mut B,
    ) -> B {
        let from = B::single(mover.from);
        let (mut tested, mut refused) = (destinations, B::EMPTY);
        if !repertoire.could_be_royal {
            let landings = self.witnesses.landings(from);
            if !repertoire.casts_aura {
                refused = destinations & landings.refused & !self.influence.royals;
            }
            tested &= landings.suspect & !refused;
        }
        for to in tested.squares() {
            match self.is_safe(&self.outlook(repertoire, from, to, B::EMPTY)) {
                Some(true) => {}
                None if !plain.has(to) => delicate.add(to),
                None if self.proves_safe(mover, to, B::EMPTY) => {}
                _ => refused.add(to),
            }
        }
        refused
    }

    /// Takes the unsafe moves that capture aside out of the haul.
    #[inline(never)]
    pub fn drop_unsafe_strikes(&mut self, repertoire: &Repertoire<B>, mover: Mover, haul: &mut Haul<'_, B>) {
        let from = B::single(mover.from);
        let suspect = if repertoire.could_be_royal { !B::EMPTY } else { self.witnesses.landings(from).suspect };
        let delicate = haul.delicate;
        haul.striking.retain(|&mut (to, victims)| {
            !delicate.has(to)
                && (!suspect.has(to) && self.witnesses.stay_blocked_without(from | victims)
                    || self
                        .is_safe(&self.outlook(repertoire, from, to, victims))
                        .unwrap_or_else(|| self.proves_safe(mover, to, victims)))
        });
    }

    #[inline(never)]
    fn proves_safe(&mut self, mover: Mover, to: Square, victims: B) -> bool {
        let played = self.striking_move(mover, to, victims);
        self.referee.is_safe(self.board, &played)
    }

    /// Whether a move is simple, and changes none of the witnesses.
    pub fn avoids_witnesses(&self, played: &Move) -> bool {
        let witnesses = self.witnesses;
        let royal_kinds = &self.referee.game.facts.royals;
        let mut emptied = B::EMPTY;
        for edit in &played.edits {
            match edit.after {
                None => emptied.add(edit.square),
                Some(piece)
                    if edit.square == played.to && piece.side() == self.side && !royal_kinds.has(piece.kind()) => {}
                Some(_) => return false,
            }
        }
        let from = B::of(played.from);
        let aside = emptied & !from;
        (aside.is_empty() || self.tables.destroys || self.tables.removes_aside && !aside.meets(!self.enemies))
            && witnesses.landings(from).suspect & B::single(played.to) == B::EMPTY
            && !witnesses.royals.meets(emptied | B::single(played.to))
            && witnesses.pinned != !B::EMPTY
            && !witnesses.pinned.meets(from)
            && witnesses.stay_blocked_without(emptied)
    }
}
