//! Castling and drops.

use smallvec::{SmallVec, smallvec};

use super::repertoire::{DropPlan, Repertoire};
use super::sieve::Sifting;
use super::strikes::Arsenal;
use super::sweep::Sweep;
use super::threats::Outlook;
use crate::board::Bits;
use crate::interp::evaluate::Scope;
use crate::interp::generate::Mover;
use crate::interp::{Edit, Fate, Move, Piece, Role};
use crate::ir::{Castle, PieceId};

impl<B: Bits, const COUNTING: bool> Sweep<'_, '_, B, COUNTING> {
    #[inline(never)]
    pub fn castlings(&mut self, repertoire: &Repertoire<B>, mover: Mover) {
        let mut count = 0;
        for line in &self.referee.game.piece(repertoire.kind).castles {
            match self.may_castle(repertoire, line, mover) {
                Some(false) => {}
                Some(true) if COUNTING => count += 1,
                _ => return self.refer_castlings(mover),
            }
        }
        self.count += count;
    }

    /// Whether a castling is legal; `None` if the referee must say.
    fn may_castle(&self, repertoire: &Repertoire<B>, line: &Castle, mover: Mover) -> Option<bool> {
        let castling = self.referee.castling(self.board, line, mover);
        let Some(castling) = castling.filter(|castling| !castling.clear.meets(!self.empty)) else { return Some(false) };
        if !repertoire.castles_plainly || self.tables.has_limits || self.tables.has_borrowers {
            return None;
        }
        let from = B::single(mover.from);
        let tried = if repertoire.could_be_royal { castling.crossed | from } else { B::EMPTY };
        for square in tried.squares() {
            if !self.is_safe(&self.outlook(repertoire, from, square, B::EMPTY))? {
                return Some(false);
            }
        }
        let outlook = self.outlook(repertoire, from | B::single(castling.partner), castling.to, B::EMPTY);
        self.is_safe(&Outlook { occupied: outlook.occupied | B::single(castling.partner_to), ..outlook })
    }

    #[inline(never)]
    fn refer_castlings(&mut self, mover: Mover) {
        let start = self.moves.len();
        self.referee.castling_moves(self.board, self.influence, mover, self.moves);
        self.keep_safe_results(start);
    }

    #[inline(always)]
    pub fn drops(&mut self) {
        for repertoire in &self.tables.repertoires[self.side] {
            if self.board.held(self.side, repertoire.kind) == 0 {
                continue;
            }
            let mut delicate = B::EMPTY;
            match &repertoire.drops {
                None => delicate = self.empty,
                Some(_) if self.forcing_only => {}
                Some(plans) if let [plan] = &plans[..] => {
                    let squares = self.drop_squares(plan, &mut delicate);
                    self.emit_drops(repertoire.kind, plan.lands_as, squares & !delicate);
                }
                Some(plans) => {
                    let open: SmallVec<[B; 2]> =
                        plans.iter().map(|plan| self.drop_squares(plan, &mut delicate)).collect();
                    for (plan, squares) in plans.iter().zip(open) {
                        self.emit_drops(repertoire.kind, plan.lands_as, squares & !delicate);
                    }
                }
            }
            if !delicate.is_empty() {
                self.refer_drops(repertoire.kind, delicate);
            }
        }
    }

    /// Where a drop is legal. Squares that the referee must judge are added to `delicate`.
    #[inline]
    fn drop_squares(&mut self, plan: &DropPlan<B>, delicate: &mut B) -> B {
        let landed = &self.tables.repertoires[self.side][plan.lands_as.index()];
        let landings = self.witnesses.landings(B::EMPTY);
        let candidates = if landed.casts_aura { self.empty } else { self.empty & !landings.refused };
        let checking_drops = !B::EMPTY;
        let scope = Scope { mover: Some(Piece::new(self.side, plan.lands_as)), ..Scope::of_side(self.side) };
        let mut passed = plan
            .sieve
            .sift(&mut Sifting { referee: self.referee, board: self.board, scope, checking_drops }, candidates);
        if plan.asks_about_check && !passed.unsure().is_empty() {
            let checking_drops = self.checking_drops(plan.lands_as);
            passed = plan
                .sieve
                .sift(&mut Sifting { referee: self.referee, board: self.board, scope, checking_drops }, candidates);
        }
        *delicate |= passed.unsure();
        let mut legal = passed.sure;
        for to in (legal & landings.suspect).squares() {
            match self.is_safe(&self.outlook(landed, B::EMPTY, to, B::EMPTY)) {
                Some(true) => {}
                Some(false) => legal.toggle(to),
                None => delicate.add(to),
            }
        }
        legal
    }

    /// The squares where dropping this kind might give check.
    fn checking_drops(&mut self, kind: PieceId) -> B {
        let royals = self.board.kinds(&self.referee.game.facts.royals) & self.enemies;
        let tables = self.tables;
        match tables.arsenal(self.referee.game, self.side) {
            Arsenal::Stored { sources, need_only_empty_squares: true, .. }
                if tables.checks_are_direct && !self.referee.in_check(self.board, !self.side) =>
            {
                royals.squares().fold(B::EMPTY, |all, target| {
                    all | sources[target.index() * (tables.kind_count + 1) + kind.index()]
                })
            }
            _ => !B::EMPTY,
        }
    }

    #[inline(always)]
    fn emit_drops(&mut self, held: PieceId, lands_as: PieceId, squares: B) {
        if COUNTING {
            self.count += u64::from(squares.count());
            return;
        }
        let piece = Piece::new(self.side, lands_as);
        self.moves.extend(squares.squares().map(|to| Move {
            from: None,
            to,
            piece,
            role: Role::Drop(held),
            promotion: None,
            edits: smallvec![Edit { square: to, before: None, after: Some(piece), fate: Fate::Kept }],
            marks: SmallVec::new(),
        }));
    }

    #[inline(never)]
    fn refer_drops(&mut self, held: PieceId, squares: B) {
        let start = self.moves.len();
        self.referee.drop_moves(self.board, self.influence, Piece::new(self.side, held), squares, self.moves);
        self.keep_safe_results(start);
    }
}
