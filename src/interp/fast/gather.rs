//! Gathers one piece's destinations from its groups, sorted by what the moves to them do.

use smallvec::SmallVec;

use super::bounds::Bounds;
use super::gait::{Gait, Targets, targets};
use super::group::{Fallout, Group, OddPart, Trace};
use super::repertoire::Repertoire;
use super::sieve::{Sieve, Sifting};
use super::sweep::Sweep;
use crate::board::{Bits, Square};
use crate::interp::Status;
use crate::interp::evaluate::Scope;
use crate::interp::generate::Mover;
use crate::interp::walk::{Prey, Walk};
use crate::ir::PieceId;

/// A piece's destinations. Where `delicate` has one, the other fields do not matter.
pub(super) struct Haul<B> {
    /// The piece goes there, and takes what stands there.
    pub plain: B,
    /// Likewise, and it leaves a [`Trace`].
    pub spending: B,
    pub passing: B,
    /// It also captures these other pieces.
    pub striking: SmallVec<[(Square, B); 4]>,
    /// There is just one move, it is safe, and it is only being counted.
    pub counted: B,
    /// Only the referee can say which moves end there.
    pub delicate: B,
    /// Those in `plain` or `striking`: two ways to them can be compared here.
    pub comparable: B,
}

impl<B: Bits> Haul<B> {
    #[inline(always)]
    pub fn incomparable(&self) -> B {
        self.spending | self.passing | self.counted
    }

    /// Adds destinations that cannot be compared with others. A second way to one makes it delicate.
    #[inline(always)]
    fn claim(&mut self, destinations: B, field: impl FnOnce(&mut Self) -> &mut B) {
        self.delicate |= destinations & self.incomparable();
        *field(self) |= destinations;
    }

    #[inline(always)]
    fn add_plain(&mut self, destinations: B) {
        self.plain |= destinations;
        self.comparable |= destinations;
    }
}

impl<'a, B: Bits, const COUNTING: bool> Sweep<'a, '_, B, COUNTING> {
    #[inline(always)]
    pub fn sift(&mut self, sieve: &Sieve<B>, mover: Mover, destinations: B) -> Bounds<B> {
        let scope = Scope::of_piece(mover.piece, mover.from);
        sieve.sift(
            &mut Sifting { referee: self.referee, board: self.board, scope, checking_drops: B::EMPTY },
            destinations,
        )
    }

    #[inline(always)]
    pub fn gather(&mut self, repertoire: &'a Repertoire<B>, mover: Mover) -> Haul<B> {
        let none = B::EMPTY;
        let mut haul = Haul {
            plain: none,
            spending: none,
            passing: none,
            striking: SmallVec::new(),
            counted: none,
            delicate: none,
            comparable: none,
        };
        if self.influence.loans.iter().any(|(_, borrowers)| borrowers.has(mover.from)) {
            haul.delicate = !B::EMPTY;
            return haul;
        }
        if self.influence.frozen.has(mover.from) {
            return haul;
        }
        let prey = self.influence.prey(Some(mover.from));
        let targets = targets(self.empty, self.enemies & prey.by_displacement);
        let mut models = SmallVec::<[PieceId; 16]>::new();
        if !repertoire.copiers.is_empty() && !self.find_models(repertoire, mover, &mut models) {
            haul.delicate = !B::EMPTY;
            return haul;
        }
        let is_alone =
            models.is_empty() && repertoire.groups.len() == 1 || models.len() == 1 && repertoire.groups.is_empty();
        let mut next = Some(repertoire);
        while let Some(source) = next {
            for group in &source.groups {
                if !(group.is_castling && source.kind != repertoire.kind) {
                    let is_alone = is_alone && source.groups.len() == 1;
                    self.gather_group(&mut haul, (source.kind, group), mover, &prey, &targets, is_alone);
                }
            }
            next = models.pop().map(|model| &self.tables.repertoires[self.side][model.index()]);
        }
        haul.delicate |= haul.comparable & haul.incomparable();
        haul
    }

    /// Adds the other kinds whose lines the piece copies. Returns false if tables cannot give the copied moves.
    fn find_models(&mut self, repertoire: &Repertoire<B>, mover: Mover, models: &mut SmallVec<[PieceId; 16]>) -> bool {
        let lines = &self.referee.game.piece(repertoire.kind).moves;
        for copier in &repertoire.copiers {
            let line = &lines[copier.line];
            if !copier.is_faithful {
                return false;
            }
            let scope = Scope::of_piece(mover.piece, mover.from);
            if !self.referee.holds(self.board, &scope, &line.condition) {
                continue;
            }
            let mut add = |model: PieceId| {
                if model != repertoire.kind && !models.contains(&model) {
                    models.push(model);
                }
            };
            match &copier.models {
                None => self.board.state.last_mover.into_iter().for_each(add),
                Some(sieve) => {
                    let squares = self.sift(sieve, mover, self.occupied).sure.squares();
                    squares.filter_map(|square| self.board.at(square)).for_each(|piece| add(piece.kind()));
                }
            }
        }
        true
    }

    /// `is_alone` says that no other group will add destinations.
    #[inline(always)]
    fn gather_group(
        &mut self,
        haul: &mut Haul<B>,
        (owner, group): (PieceId, &Group<B>),
        mover: Mover,
        prey: &Prey<B>,
        targets: &Targets<B>,
        is_alone: bool,
    ) {
        if group.is_once && mover.piece.is(Status::SPENT) {
            return;
        }
        let mut destinations = group.gait.destinations(mover.from, self.occupied, targets);
        if let Some(&passages) = group.passages.get(mover.from.index()) {
            haul.delicate |= passages & self.passages;
        }
        if !group.is_all_tabled {
            if group.is_castling && !mover.piece.is(Status::MAY_CASTLE) {
                return;
            }
            if let Some(odd) = &group.odd {
                haul.delicate |= self.odd_destinations(odd, mover, prey);
            }
            if group.stays {
                haul.delicate.add(mover.from);
            }
            if destinations.is_empty() {
                return;
            }
            let passed = self.sift(&group.sieve, mover, destinations);
            destinations = if group.is_castling { B::EMPTY } else { passed.sure };
            haul.delicate |= passed.maybe & !destinations;
        }
        let with_fallout = |fallout: Fallout, set: B| if fallout == Fallout::None { B::EMPTY } else { set };
        let eventful =
            destinations & (with_fallout(group.fallout[0], self.empty) | with_fallout(group.fallout[1], self.enemies));
        let calm = destinations & !eventful;
        match group.trace {
            Trace::None => haul.add_plain(calm),
            Trace::Spent => haul.claim(calm, |haul| &mut haul.spending),
            Trace::Passage => haul.claim(calm, |haul| &mut haul.passing),
        }
        if !eventful.is_empty() {
            self.gather_eventful(haul, (owner, group), mover, eventful, prey.anyhow, is_alone);
        }
    }

    /// Sorts destinations where the move may remove more than what it lands on.
    #[inline]
    fn gather_eventful(
        &mut self,
        haul: &mut Haul<B>,
        (owner, group): (PieceId, &Group<B>),
        mover: Mover,
        destinations: B,
        prey: B,
        is_alone: bool,
    ) {
        let from = B::single(mover.from);
        let Some(removals) = group.removals(self.referee.game, self.side, owner, mover.from) else {
            haul.delicate |= destinations;
            return;
        };
        let witnesses = &self.witnesses;
        let may_count = COUNTING && !(witnesses.royals | witnesses.pinned).meets(from);
        let mut plain = B::EMPTY;
        for to in destinations.squares() {
            let (removal, landing) = (&removals[to.index()], B::single(to));
            let fallout = group.fallout[usize::from(self.enemies.has(to))];
            let possible = self.enemies & prey & !landing;
            let victims = removal.captured.maybe & possible;
            if fallout == Fallout::Captures && victims.is_empty() {
                plain |= landing;
            } else if fallout == Fallout::Captures && victims == removal.captured.sure & possible {
                haul.comparable |= landing;
                if is_alone || !haul.striking.contains(&(to, victims)) {
                    haul.striking.push((to, victims));
                }
            } else if may_count
                && fallout != Fallout::Anything
                && !witnesses.screens.has(to)
                && !witnesses.royals.meets(removal.destroyed)
                && witnesses.stay_blocked_without(from | victims | removal.destroyed)
            {
                haul.claim(landing, |haul| &mut haul.counted);
            } else {
                haul.delicate |= landing;
            }
        }
        haul.add_plain(plain);
    }

    fn odd_destinations(&self, odd: &OddPart<B>, mover: Mover, prey: &Prey<B>) -> B {
        let openers = if odd.opens_on_enemies { self.enemies } else { self.occupied };
        let opens =
            |gait: &Gait<B>| !gait.destinations(mover.from, self.occupied, &targets(B::EMPTY, openers)).is_empty();
        if !odd.openings.as_ref().is_none_or(opens) {
            return B::EMPTY;
        }
        let walk = Walk {
            geometry: &self.referee.game.geometry,
            board: self.board,
            pattern: &odd.pattern,
            from: mover.from,
            side: self.side,
            prey: Some(*prey),
            path_matters: false,
            ends: !B::EMPTY,
        };
        walk.ends()
    }
}
