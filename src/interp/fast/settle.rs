//! Applies the rules to one piece's destinations, and counts or lists the moves that are left.

use smallvec::SmallVec;

use super::gather::Haul;
use super::repertoire::Repertoire;
use super::sweep::Sweep;
use super::threats::Outlook;
use crate::board::{Bits, Square};
use crate::interp::generate::Mover;
use crate::interp::moves::merge_ways;
use crate::interp::{Edit, Fate, Mark, Move, Piece, Role, Status};
use crate::ir::{Hands, PieceId};

/// For each kind that a piece may promote to, where.
type Promotions<B> = SmallVec<[(PieceId, B); 8]>;

impl<'a, B: Bits, const COUNTING: bool> Sweep<'a, '_, B, COUNTING> {
    #[inline(always)]
    pub fn piece(&mut self, mover: Mover) {
        let repertoire = &self.tables.repertoires[self.side][mover.piece.kind().index()];
        let mut haul = self.gather(repertoire, mover);
        let zone = repertoire.promotion_zones.get(mover.from.index()).copied().unwrap_or(B::EMPTY);
        let reached = haul.comparable | haul.incomparable();
        let mut open = reached & !haul.delicate;
        if !COUNTING && self.forcing_only {
            open &= self.enemies | zone | B::of(haul.striking.iter().map(|&(to, _)| to));
        }
        if repertoire.forbidden.truth() != Some(false) {
            let forbidden = self.sift(&repertoire.forbidden, mover, open);
            haul.delicate |= forbidden.unsure();
            open &= !forbidden.maybe;
        }
        if open.meets(zone) {
            let striking = B::of(haul.striking.iter().map(|&(to, _)| to));
            haul.delicate |=
                open & zone & if repertoire.promotes_royally { zone } else { haul.incomparable() | striking };
        }
        self.drop_unsafe(repertoire, mover, &mut haul, open);
        open &= !haul.delicate;
        if (open & haul.plain).meets(zone) {
            self.settle_promotions(repertoire, mover, &mut haul, open & zone);
            open &= !haul.delicate;
        }
        self.emit(mover, &haul, open);
        if !haul.delicate.is_empty() {
            self.refer(mover, haul.delicate);
        }
        if mover.piece.is(Status::MAY_CASTLE) && repertoire.castles {
            self.castlings(repertoire, mover);
        }
    }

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

    /// Whether a move is safe; `None` if the referee must say.
    #[inline]
    pub fn is_safe(&self, outlook: &Outlook<B>) -> Option<bool> {
        if self.witnesses.is_blind {
            return None;
        }
        let exposed = self.tables.exposes(self.referee.game, self.board, !self.side, outlook)?;
        // Taking the opponent's last royal piece excuses a check.
        let takes_royal = (self.enemies & !outlook.enemies).meets(self.influence.royals);
        if exposed && takes_royal { None } else { Some(!exposed) }
    }

    /// Takes the moves that leave the mover in check out of the haul, or marks them delicate.
    #[inline]
    fn drop_unsafe(&mut self, repertoire: &Repertoire<B>, mover: Mover, haul: &mut Haul<B>, open: B) {
        let witnesses = &self.witnesses;
        let from = B::single(mover.from);
        let suspect = if (witnesses.pinned | witnesses.royals).meets(from) { !B::EMPTY } else { witnesses.screens };
        let mut tested = open & suspect & (haul.plain | haul.spending | haul.passing);
        if !tested.is_empty() {
            let mut refused = B::EMPTY;
            if repertoire.could_be_royal {
                haul.delicate |= haul.passing & open;
            } else if !repertoire.casts_aura && !witnesses.hurdles.meets(from) {
                refused = tested & !(witnesses.parries | self.influence.royals);
                tested &= !refused;
            }
            for to in tested.squares() {
                match self.is_safe(&self.outlook(repertoire, from, to, B::EMPTY)) {
                    Some(true) => {}
                    Some(false) => refused.add(to),
                    None => haul.delicate.add(to),
                }
            }
            haul.plain &= !refused;
            haul.spending &= !refused;
            haul.passing &= !refused;
        }
        if !haul.striking.is_empty() {
            self.drop_unsafe_strikes(repertoire, from, haul, suspect);
        }
    }

    fn drop_unsafe_strikes(&self, repertoire: &Repertoire<B>, from: B, haul: &mut Haul<B>, suspect: B) {
        let Haul { striking, delicate, .. } = haul;
        striking.retain(|&mut (to, victims)| {
            if !suspect.has(to) && self.witnesses.stay_blocked_without(from | victims) {
                return true;
            }
            let safe = self.is_safe(&self.outlook(repertoire, from, to, victims));
            *delicate |= B::of(safe.is_none().then_some(to));
            safe == Some(true)
        });
    }

    /// Emits the promotions on `zone`, and leaves in the haul the destinations where the piece may stay as it is.
    #[inline(always)]
    fn settle_promotions(&mut self, repertoire: &Repertoire<B>, mover: Mover, haul: &mut Haul<B>, zone: B) {
        let destinations = haul.plain & zone;
        let mut promotions = Promotions::<B>::new();
        for (line, sieve) in self.referee.game.piece(repertoire.kind).promotions.iter().zip(&repertoire.promotions) {
            let passed = self.sift(sieve, mover, destinations);
            haul.delicate |= passed.unsure();
            if passed.sure.is_empty() {
                continue;
            }
            if line.forced {
                haul.plain &= !passed.sure;
            }
            for &kind in &line.choices {
                if !line.lost_only || self.referee.has_lost(self.board, mover.piece, kind) {
                    match promotions.iter_mut().find(|(known, _)| *known == kind) {
                        Some((_, squares)) => *squares |= passed.sure,
                        None => promotions.push((kind, passed.sure)),
                    }
                }
            }
        }
        for &(kind, squares) in &promotions {
            let squares = squares & !haul.delicate;
            if COUNTING {
                self.count += u64::from(squares.count());
                continue;
            }
            let promoted = mover.piece.promoted_to(self.referee.game, kind);
            for to in squares.squares() {
                let played = self.shift(mover, to, promoted);
                self.moves.push(Move { promotion: Some(kind), ..played });
            }
        }
    }

    #[inline(always)]
    fn emit(&mut self, mover: Mover, haul: &Haul<B>, open: B) {
        if COUNTING {
            let striking = haul.striking.iter().filter(|&&(to, _)| open.has(to)).count();
            self.count += u64::from(((haul.plain | haul.incomparable()) & open).count()) + striking as u64;
            return;
        }
        let moved = mover.piece.without(Status::FRESH);
        for to in (haul.plain & open).squares() {
            self.moves.push(self.shift(mover, to, moved));
        }
        for to in (haul.spending & open).squares() {
            self.moves.push(self.shift(mover, to, moved.with(Status::SPENT)));
        }
        for victim in (haul.passing & open).squares() {
            let geometry = &self.referee.game.geometry;
            let crossed =
                geometry.between(mover.from, victim).straight_over().filter_map(|by| geometry.shift(mover.from, by));
            let mut played = self.shift(mover, victim, moved);
            crossed.for_each(|square| played.marks.push(Mark::Passage { victim, square }));
            if played.marks.len() > 1 {
                played.marks.sort_unstable();
            }
            self.moves.push(played);
        }
        for &(to, victims) in haul.striking.iter().filter(|&&(to, _)| open.has(to)) {
            let mut played = self.shift(mover, to, moved);
            for square in victims.squares() {
                played.edits.push(Edit { square, before: self.board.at(square), after: None, fate: Fate::Captured });
            }
            played.edits.sort_unstable_by_key(|edit| edit.square);
            self.moves.push(played);
        }
    }

    /// The move of a piece to `to`, where it stands as `landed`.
    #[inline]
    fn shift(&self, Mover { piece, from }: Mover, to: Square, landed: Piece) -> Move {
        let victim = self.board.at(to);
        let leaving = Edit { square: from, before: Some(piece), after: None, fate: Fate::Kept };
        let fate = if victim.is_some() { Fate::Captured } else { Fate::Kept };
        let landing = Edit { square: to, before: victim, after: Some(landed), fate };
        let edits = if from < to { [leaving, landing, landing] } else { [landing, leaving, leaving] };
        Move {
            from: Some(from),
            to,
            piece,
            role: Role::Plain,
            promotion: None,
            edits: SmallVec::from_buf_and_len(edits, 2),
            marks: SmallVec::new(),
        }
    }

    /// Leaves a piece's moves to `destinations` to the referee.
    #[inline(never)]
    fn refer(&mut self, mover: Mover, destinations: B) {
        let start = self.moves.len();
        for usage in self.referee.usages(self.board, &self.influence, mover) {
            self.referee.line_moves_to(self.board, &self.influence, usage, mover, destinations, self.moves);
        }
        self.keep_safe_results(start);
    }

    /// Reduces the referee's moves from `start` on, all of one piece, to one for each safe result.
    pub fn keep_safe_results(&mut self, start: usize) {
        merge_ways(self.moves, start, self.referee.game.rules.hands != Hands::Discarded);
        let mut kept = start;
        for index in start..self.moves.len() {
            let played = &self.moves[index];
            if self.avoids_witnesses(played) || self.referee.is_safe(self.board, played) {
                self.moves.swap(kept, index);
                kept += 1;
            }
        }
        if COUNTING {
            self.count += (kept - start) as u64;
            kept = start;
        }
        self.moves.truncate(kept);
    }

    /// Whether a move is simple, and changes none of the witnesses.
    fn avoids_witnesses(&self, played: &Move) -> bool {
        let witnesses = &self.witnesses;
        let game = self.referee.game;
        let mut emptied = B::EMPTY;
        for edit in &played.edits {
            match edit.after {
                None => emptied.add(edit.square),
                Some(piece)
                    if edit.square == played.to
                        && piece.side() == self.side
                        && !game.facts.royals.has(piece.kind()) => {}
                Some(_) => return false,
            }
        }
        let from = B::of(played.from);
        let is_covered = emptied == from
            || self.tables.removes_aside && (self.tables.destroys || !(emptied & !from).meets(!self.enemies));
        is_covered
            && !witnesses.screens.has(played.to)
            && !witnesses.royals.meets(emptied | B::single(played.to))
            && !witnesses.pinned.meets(from)
            && witnesses.stay_blocked_without(emptied)
    }
}
