//! A move in the making, and the ways in which effects change it.

use smallvec::SmallVec;

use super::evaluate::Scope;
use super::walk::Route;
use super::{Board, Change, Edit, Fate, Mark, Move, Pick, Piece, Role, Status};
use crate::board::{Bits, Geometry, PerSide, Square, Vector};
use crate::ir::{CounterId, Definition, PieceId, Reserve};

/// Which piece is on a square of a draft.
#[derive(Clone, Copy)]
pub(crate) struct Identity {
    /// Where it stood before the move, unless it is new.
    origin: Option<Square>,
    /// Whether it has been made anew where it stands, and so may count as unmoved.
    is_remade: bool,
}

impl Identity {
    const NEW: Identity = Identity { origin: None, is_remade: true };

    #[inline]
    fn on(square: Square) -> Identity {
        Identity { origin: Some(square), is_remade: false }
    }

    /// Makes the pieces that stand elsewhere than they did count as moved. There is an identity for each edit.
    #[inline]
    pub(super) fn mark_moved(identities: &[Identity], played: &mut Move) {
        for (edit, identity) in played.edits.iter_mut().zip(identities) {
            if !identity.is_remade && identity.origin != Some(edit.square) {
                edit.after = edit.after.map(|piece| piece.without(Status::FRESH));
            }
        }
    }
}

pub(super) struct Draft<B> {
    pub played: Move,
    /// For each of `played.edits`, which piece its `after` is.
    identities: SmallVec<[Identity; 4]>,
    /// The counters that effects have set on pieces, by where those stand now.
    counts: Vec<(Square, CounterId, u16)>,
    /// Where the mover is now, unless it has left the board.
    pub mover_at: Option<Square>,
    step: Option<Vector>,
    path: B,
    /// The pieces that `capture` may take.
    prey: B,
    pub allows_en_passant: bool,
    /// Whether this is no move after all. Its alternatives still may be.
    pub is_refused: bool,
    /// The same move with other choices.
    pub alternatives: Vec<Draft<B>>,
}

impl<B: Bits> Draft<B> {
    /// A move up to its landing. `None` if a piece that it unloads has nowhere to go.
    #[inline]
    pub fn begin(
        board: &Board<B>,
        piece: Piece,
        from: Option<Square>,
        role: Role,
        route: &Route<B>,
        prey: B,
    ) -> Option<Self> {
        let mut draft = Draft {
            played: Move::begun(piece, from, route.to, role),
            identities: SmallVec::new(),
            counts: Vec::new(),
            mover_at: None,
            step: route.step,
            path: route.path,
            prey,
            allows_en_passant: false,
            is_refused: false,
            alternatives: Vec::new(),
        };
        route.taken.squares().for_each(|square| draft.remove(board, square, Fate::Captured));
        let mover = from.and_then(|from| draft.lift(board, from)).unwrap_or((piece, Identity::NEW));
        if let Role::Castle(partner) = role {
            draft.lift(board, partner);
        }
        let mut unloaded = SmallVec::<[_; 2]>::new();
        for &(square, onto) in &route.unloaded {
            unloaded.push((draft.lift(board, square)?, onto));
        }
        draft.place(board, route.to, mover);
        draft.mover_at = Some(route.to);
        for &(carried, onto) in &unloaded {
            if draft.at(board, onto).is_some() {
                return None;
            }
            draft.place(board, onto, carried);
        }
        Some(draft)
    }

    /// Lands the partner that [`begin`](Self::begin) lifted. Both pieces have now moved, even one that stayed.
    pub fn finish_castling(&mut self, board: &Board<B>, partner: Square, onto: Square) {
        if let Some(piece) = board.at(partner) {
            self.place(board, onto, (piece.without(Status::FRESH), Identity::on(partner)));
        }
        self.change_mover(board, |mover| mover.without(Status::FRESH));
    }

    #[inline]
    pub fn scope(&self) -> Scope<'_, B> {
        let Draft { step, path, mover_at, ref identities, .. } = *self;
        Scope { step, path, mover_at, identities, ..Scope::of_move(&self.played) }
    }

    /// This draft without its alternatives.
    #[inline]
    pub fn fork(&self) -> Self {
        let (played, identities) = (self.played.clone(), SmallVec::from_slice(&self.identities));
        Draft { played, identities, counts: self.counts.clone(), alternatives: Vec::new(), ..*self }
    }

    /// Hands over this draft and all its alternatives, but for those that are refused.
    #[inline]
    pub fn each_way(&mut self, take: &mut impl FnMut(&mut Draft<B>)) {
        let mut alternatives = std::mem::take(&mut self.alternatives);
        if !self.is_refused {
            take(self);
        }
        alternatives.iter_mut().for_each(|other| other.each_way(take));
    }

    /// Takes the move out, and leaves nothing of use.
    #[inline]
    pub fn take_move(&mut self) -> Move {
        let Move { piece, from, to, role, .. } = self.played;
        std::mem::replace(&mut self.played, Move::begun(piece, from, to, role))
    }

    /// The mover as it is now, if it is still on the board.
    #[inline]
    pub fn mover(&self, board: &Board<B>) -> Option<Piece> {
        self.at(board, self.mover_at?)
    }

    pub fn change_mover(&mut self, board: &Board<B>, change: impl FnOnce(Piece) -> Piece) {
        if let Some(square) = self.mover_at {
            self.change(board, square, change);
        }
    }

    pub fn promote(&mut self, game: &Definition, board: &Board<B>, kind: PieceId) {
        self.played.promotion = Some(kind);
        let side = self.played.side();
        self.change_mover(board, |mover| mover.acting_for(side).promoted_to(game, kind));
    }

    pub fn pick(&mut self, pick: Pick) {
        let order = self.played.picks().count() as u8;
        self.played.marks.push(Mark::Pick(order, pick));
    }

    /// Puts the move in its one canonical form.
    pub fn finish(&mut self, game: &Definition, board: &Board<B>) {
        if game.facts.has_again && !self.played.marks.is_empty() {
            self.settle_who_moves_again(game, board);
        }
        self.record_counts(game, board);
        Identity::mark_moved(&self.identities, &mut self.played);
        self.identities.clear();
        self.played.edits.retain(|edit| edit.before != edit.after || edit.fate != Fate::Kept);

        if let Some(victim) = self.mover_at.filter(|_| self.allows_en_passant) {
            // A piece that is carried to another level takes its path along.
            let rise = Vector::ZERO.rising(game.geometry.between(self.played.to, victim).up);
            let path = self.path.squares().filter_map(|square| game.geometry.shift(square, rise));
            self.played.marks.extend(path.map(|square| Mark::Passage { victim, square }));
        }
        self.played.sort();
    }

    /// `again with` counts only the pieces that end up there, and that the side may move.
    fn settle_who_moves_again(&mut self, game: &Definition, board: &Board<B>) {
        let mut marks = std::mem::take(&mut self.played.marks);
        let is_free = marks.contains(&Mark::Again(None));
        marks.retain(|mark| match *mark {
            Mark::Again(Some(square)) => !is_free && self.may_move_from(game, board, square),
            _ => true,
        });
        self.played.marks = marks;
    }

    pub fn may_move_from(&self, game: &Definition, board: &Board<B>, square: Square) -> bool {
        self.at(board, square)
            .is_some_and(|piece| !piece.belongs_to(!self.played.side()) || !game.rules.controls.is_empty())
    }

    #[inline]
    pub fn at(&self, board: &Board<B>, square: Square) -> Option<Piece> {
        self.played.edits.iter().find(|edit| edit.square == square).map_or_else(|| board.at(square), |edit| edit.after)
    }

    #[inline]
    fn is_closed(&self, board: &Board<B>, square: Square) -> bool {
        board.closed().has(square) != self.played.marks.contains(&Mark::Change(Change::Toggle(square)))
    }

    fn is_free(&self, board: &Board<B>, square: Square) -> bool {
        self.at(board, square).is_none() && !self.is_closed(board, square)
    }

    /// The index of the edit for `square`, which is added if need be.
    #[inline]
    fn slot(&mut self, board: &Board<B>, square: Square) -> usize {
        self.played.edits.iter().position(|edit| edit.square == square).unwrap_or_else(|| {
            let piece = board.at(square);
            self.played.edits.push(Edit { square, before: piece, after: piece, fate: Fate::Kept });
            self.identities.push(Identity::on(square));
            self.identities.len() - 1
        })
    }

    #[inline]
    fn lift(&mut self, board: &Board<B>, square: Square) -> Option<(Piece, Identity)> {
        self.at(board, square)?;
        let index = self.slot(board, square);
        Some((self.played.edits[index].after.take()?, self.identities[index]))
    }

    #[inline]
    fn place(&mut self, board: &Board<B>, square: Square, (piece, identity): (Piece, Identity)) {
        let index = self.slot(board, square);
        self.played.edits[index].after = Some(piece);
        self.identities[index] = identity;
    }

    /// Changes the piece on a square, if there is one.
    pub fn change(&mut self, board: &Board<B>, square: Square, change: impl FnOnce(Piece) -> Piece) {
        if let Some((piece, identity)) = self.lift(board, square) {
            self.place(board, square, (change(piece), identity));
        }
    }

    /// The same, for a piece that then counts as new on its square.
    pub fn remake(&mut self, board: &Board<B>, square: Square, change: impl FnOnce(Piece) -> Piece) {
        if let Some((piece, identity)) = self.lift(board, square) {
            self.place(board, square, (change(piece), Identity { is_remade: true, ..identity }));
        }
    }

    /// Puts a new piece on a square, if there is room.
    pub fn put(&mut self, board: &Board<B>, square: Square, piece: Piece) -> bool {
        let is_free = self.is_free(board, square);
        if is_free {
            self.place(board, square, (piece, Identity::NEW));
        }
        is_free
    }

    pub fn remove(&mut self, board: &Board<B>, square: Square, fate: Fate) {
        if let Some((_, identity)) = self.lift(board, square) {
            self.lose(board, identity, fate);
        }
        self.relocate(|at| (at != square).then_some(at));
    }

    fn lose(&mut self, board: &Board<B>, identity: Identity, fate: Fate) {
        if let Some(origin) = identity.origin.filter(|_| !identity.is_remade) {
            let index = self.slot(board, origin);
            self.played.edits[index].fate = fate;
        }
    }

    /// Follows the mover, and the pieces whose counters were set, to where they are now.
    fn relocate(&mut self, moved: impl Fn(Square) -> Option<Square>) {
        self.mover_at = self.mover_at.and_then(&moved);
        self.counts.retain_mut(|(at, ..)| moved(*at).inspect(|&now| *at = now).is_some());
    }

    /// Whether `square` now holds a piece that was on the board before the move, and that this move may capture.
    pub fn holds_prey(&self, board: &Board<B>, square: Square) -> bool {
        let edited = self.played.edits.iter().position(|edit| edit.square == square);
        let identity = edited.map_or(Identity::on(square), |index| self.identities[index]);
        let is_fair_game = |piece: Piece| {
            if piece.is_neutral() { self.mover_at != Some(square) } else { piece.side() != self.played.side() }
        };
        self.at(board, square).is_some_and(is_fair_game)
            && identity.origin.is_some_and(|origin| !identity.is_remade && self.prey.has(origin))
    }

    pub fn carry(&mut self, board: &Board<B>, source: Square, target: Square) {
        if self.is_closed(board, target) {
            return;
        }
        let Some(carried) = self.lift(board, source) else { return };
        if let Some(displaced) = self.lift(board, target) {
            self.place(board, source, displaced);
        }
        self.place(board, target, carried);
        self.relocate(|at| {
            Some(if at == source {
                target
            } else if at == target {
                source
            } else {
                at
            })
        });
    }

    /// Moves pieces all at once. One that has no square to go to is destroyed, and so is one in the way.
    pub fn push(&mut self, geometry: &Geometry, board: &Board<B>, squares: B, by: Vector) {
        let target = |from| geometry.shift(from, by).filter(|&to| !self.is_closed(board, to));
        let pushed = B::of(squares.squares().filter(|&from| self.at(board, from).is_some()));
        let steps: SmallVec<[_; 8]> = pushed.squares().map(|from| (from, target(from))).collect();
        let in_the_way = B::of(steps.iter().filter_map(|(_, to)| *to)) & !pushed;
        in_the_way.squares().for_each(|square| self.remove(board, square, Fate::Destroyed));
        let lifted: SmallVec<[_; 8]> =
            steps.iter().filter_map(|&(from, to)| Some((self.lift(board, from)?, to))).collect();
        for (piece, to) in lifted {
            match to {
                Some(to) => self.place(board, to, piece),
                None => self.lose(board, piece.1, Fate::Destroyed),
            }
        }
        self.relocate(|at| steps.iter().find(|(from, _)| *from == at).map_or(Some(at), |(_, to)| *to));
    }

    pub fn return_victims(&mut self, game: &Definition, board: &Board<B>, targets: B) {
        let captured = self.played.edits.iter().filter(|edit| edit.fate == Fate::Captured);
        let victims = B::of(captured.map(|edit| edit.square));
        let free = B::of(targets.squares().filter(|&square| self.is_free(board, square)));
        for (origin, target) in victims.squares().zip(free.squares()) {
            let Some(victim) = board.at(origin) else { continue };
            let index = self.slot(board, origin);
            self.played.edits[index].fate = Fate::Returned;
            let reborn =
                Piece::created(game, victim.side(), victim.kind(), target).with(victim.status() - Status::FRESH);
            self.place(board, target, (reborn, Identity { origin: Some(origin), is_remade: true }));
        }
    }

    pub fn allow_castling(&mut self, game: &Definition, board: &Board<B>) {
        let side = self.played.side();
        for (leader, line) in
            game.piece_ids().flat_map(|kind| game.piece(kind).castles.iter().map(move |line| (kind, line)))
        {
            let squares = |named: Option<PerSide<Square>>, kind: PieceId| {
                let starts =
                    named.map_or_else(|| B::narrowed(&game.facts.kind(kind).homes[side]), |it| B::single(it[side]));
                let stands =
                    |&at: &Square| self.at(board, at).is_some_and(|it| it.belongs_to(side) && it.kind() == kind);
                B::of(starts.squares().filter(stands)) & B::narrowed(&line.line[side])
            };
            let (leaders, partners) = (squares(line.from, leader), squares(line.partner_from, line.partner));
            for square in (leaders | partners).squares().filter(|_| !leaders.is_empty() && !partners.is_empty()) {
                // Remade, or a piece that has just arrived would lose the right again for having moved.
                self.remake(board, square, |piece| piece.with(Status::MAY_CASTLE));
            }
        }
    }

    /// Closing a square destroys what stands on it.
    pub fn set_closed(&mut self, board: &Board<B>, square: Square, is_closed: bool) {
        if self.is_closed(board, square) != is_closed {
            self.remove(board, square, Fate::Destroyed);
            if !self.forget(Change::Toggle(square)) {
                self.note(Change::Toggle(square));
            }
        }
    }

    pub fn bury_victims(&mut self) {
        for edit in self.played.edits.iter_mut().filter(|edit| edit.fate == Fate::Captured) {
            edit.fate = Fate::Returned;
            let buried = edit.before.map(|victim| Change::Bury(edit.square, victim.without(Status::all())));
            self.played.marks.extend(buried.map(Mark::Change));
        }
    }

    /// Brings back the topmost piece under a square, if there is room. One move raises no two older ones there.
    pub fn raise(&mut self, board: &Board<B>, square: Square) {
        let own = self
            .played
            .changes()
            .find(|change| matches!(change, Change::Bury(at, _) | Change::Raise(at, _) if *at == square));
        let older = board.buried().iter().rfind(|(under, _)| *under == square);
        match (own, older) {
            (Some(burial @ Change::Bury(_, piece)), _) if self.put(board, square, piece) => _ = self.forget(burial),
            (None, Some(&(_, piece))) if self.put(board, square, piece) => self.note(Change::Raise(square, piece)),
            _ => {}
        }
    }

    /// How many of a kind a reserve holds, with what this move has put in and taken out.
    pub fn stock(&self, board: &Board<B>, reserve: Reserve, kind: PieceId) -> u32 {
        let side = reserve.whose.seen_by(self.played.side());
        let is_dropped = reserve == Reserve::HAND && self.played.role == Role::Drop(kind);
        let held = board.stock(reserve.id, side, kind).wrapping_add_signed(self.added(reserve, kind).into());
        held.wrapping_sub(u32::from(is_dropped))
    }

    fn added(&self, reserve: Reserve, kind: PieceId) -> i16 {
        let place = (reserve.id, reserve.whose.seen_by(self.played.side()), kind);
        let added = self.played.changes().find_map(|change| match change {
            Change::Stock(id, side, kind, by) if (id, side, kind) == place => Some(by),
            _ => None,
        });
        added.unwrap_or(0)
    }

    pub fn add_stock(&mut self, game: &Definition, reserve: Reserve, kind: PieceId, by: i16) {
        if !(game.piece(kind).is_unlimited && reserve.is_hand()) {
            let side = reserve.whose.seen_by(self.played.side());
            self.note(Change::Stock(reserve.id, side, kind, self.added(reserve, kind).saturating_add(by)));
        }
    }

    /// Notes a change, in place of an earlier one to the same thing.
    pub fn note(&mut self, change: Change) {
        let subject = |change| match change {
            Change::Counter(id, side, _) => Change::Counter(id, side, 0),
            Change::Flip(id, square, _) => Change::Flip(id, square, 0),
            Change::Stock(reserve, side, kind, _) => Change::Stock(reserve, side, kind, 0),
            other => other,
        };
        self.played.marks.retain(|mark| !matches!(*mark, Mark::Change(other) if subject(other) == subject(change)));
        if !matches!(change, Change::Flip(.., 0) | Change::Stock(.., 0)) {
            self.played.marks.push(Mark::Change(change));
        }
    }

    /// Whether the change had been noted.
    fn forget(&mut self, change: Change) -> bool {
        let index = self.played.marks.iter().position(|mark| *mark == Mark::Change(change));
        index.map(|index| self.played.marks.remove(index)).is_some()
    }

    pub fn set_count(&mut self, board: &Board<B>, square: Square, id: CounterId, value: u16) {
        if self.at(board, square).is_some() {
            self.slot(board, square);
            self.counts.push((square, id, value));
        }
    }

    /// Notes the counters that pieces carry with them, as they are now.
    #[inline]
    pub fn record_counts(&mut self, game: &Definition, board: &Board<B>) {
        for &id in &game.facts.piece_counters {
            let is_noted = |mark: &Mark| matches!(mark, Mark::Change(Change::Flip(other, ..)) if *other == id);
            let is_counted = |edit: &Edit| board.count_on(id, edit.square) > 0;
            if self.counts.is_empty()
                && !self.played.edits.iter().any(is_counted)
                && !self.played.marks.iter().any(is_noted)
            {
                continue;
            }
            for index in 0..self.identities.len() {
                let Edit { square, after, .. } = self.played.edits[index];
                let set = self.counts.iter().rfind(|count| (count.0, count.1) == (square, id)).map(|count| count.2);
                let carried = self.identities[index].origin.map(|origin| board.count_on(id, origin));
                let value = after.and(set.or(carried)).unwrap_or(0);
                self.note(Change::Flip(id, square, value ^ board.count_on(id, square)));
            }
        }
    }
}
