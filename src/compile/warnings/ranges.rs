//! Where each piece could ever get to, supposing that other pieces always stand just where it needs them.

use std::collections::HashSet;

use super::bounds::Known;
use crate::board::{Bits, MAX_SIDE, PerSide, Side, Square, SquareSet};
use crate::ir::{Condition, Definition, Distance, Effect, Hands, Landing, Limits, MoveLine, Pattern, PieceId, Way};

/// Past this many steps the warnings are not worth the wait.
const MAX_STEPS: usize = 8_000_000;

pub(super) struct Ranges<'a> {
    game: &'a Definition,
    /// Indexed by [`PieceId`].
    pub squares: Vec<PerSide<SquareSet>>,
    /// Where a move or a drop can surely leave it, with no promotion on offer.
    pub arrivals: Vec<PerSide<SquareSet>>,
    /// Where it has a move.
    pub exits: Vec<PerSide<SquareSet>>,
    /// The `move` and `promote` lines that can ever apply, by piece and index.
    pub used_moves: HashSet<(PieceId, usize)>,
    pub used_promotions: HashSet<(PieceId, usize)>,
    /// Whether pieces get moved by other means than their own lines, so that any may be anywhere.
    pub is_loose: bool,
    queue: Vec<(PieceId, Side, Square)>,
    steps: usize,
}

pub(super) fn is_loose(game: &Definition) -> bool {
    let unloads = |line: &MoveLine| matches!(&line.way, Way::Pattern(pattern) if pattern.legs.iter().any(|leg| leg.landing.contains(Landing::UNLOAD)));
    game.pieces
        .iter()
        .any(|piece| piece.auras.iter().any(|aura| !aura.lends.is_empty()) || piece.moves.iter().any(unloads))
        || game.has_effect(|it| {
            matches!(it, Effect::Carry(..) | Effect::Convert(_) | Effect::ChangeSide | Effect::PutVictims(_))
        })
}

/// Roughly how much work it is to read a condition.
fn weight(condition: &Condition) -> usize {
    struct Tally(usize);
    impl std::hash::Hasher for Tally {
        fn write(&mut self, _: &[u8]) {
            self.0 += 1;
        }

        fn finish(&self) -> u64 {
            0
        }
    }
    let mut tally = Tally(1);
    std::hash::Hash::hash(condition, &mut tally);
    tally.0
}

impl<'a> Ranges<'a> {
    /// `None` if the game is too large to explore.
    pub fn explore(game: &'a Definition) -> Option<Self> {
        let nowhere = vec![PerSide::default(); game.pieces.len()];
        let mut ranges = Ranges {
            game,
            squares: nowhere.clone(),
            arrivals: nowhere.clone(),
            exits: nowhere,
            used_moves: HashSet::new(),
            used_promotions: HashSet::new(),
            is_loose: is_loose(game),
            queue: Vec::new(),
            steps: 0,
        };
        for id in game.piece_ids() {
            let is_made =
                game.has_effect(|it| matches!(it, Effect::Put(_, kind, _) | Effect::Become(kind) if *kind == id));
            for side in Side::BOTH {
                ranges.reach(
                    id,
                    side,
                    if is_made { *game.geometry.squares() } else { game.facts.kind(id).homes[side] },
                );
            }
        }
        game.setup.held.iter().collect::<HashSet<_>>().into_iter().for_each(|&(side, id)| ranges.hold(id, side));
        while let Some((id, side, from)) = ranges.queue.pop() {
            ranges.leave(id, side, from)?;
        }
        Some(ranges)
    }

    fn reach(&mut self, id: PieceId, side: Side, squares: SquareSet) {
        if squares.is_empty() {
            return;
        }
        let is_first = self.squares[id.index()][side].is_empty();
        let (sides, squares) =
            if self.is_loose { (Side::BOTH, *self.game.geometry.squares()) } else { ([side; 2], squares) };
        for side in sides {
            let new = squares & !self.squares[id.index()][side];
            self.squares[id.index()][side] |= new;
            self.queue.extend(new.squares().map(|square| (id, side, square)));
        }
        if is_first && self.game.rules.hands != Hands::Discarded {
            let (piece, facts) = (self.game.piece(id), self.game.facts.kind(id));
            let demoted = facts.unpromoted.filter(|_| self.game.rules.hands == Hands::Demoted);
            self.hold(piece.captured_as.or(demoted).unwrap_or(id), !side);
        }
    }

    fn hold(&mut self, id: PieceId, side: Side) {
        let drops = &self.game.piece(id).drops;
        let anywhere = drops.is_empty().then_some((id, &Condition::Always(true)));
        for (kind, condition) in drops.iter().map(|line| (line.lands_as, &line.condition)).chain(anywhere) {
            let targets = self.targets(kind, side, None, *self.game.geometry.squares(), condition);
            self.arrivals[kind.index()][side] |= targets;
            self.reach(kind, side, targets);
        }
    }

    /// Those of the squares that neither the condition nor a `forbid` rules out.
    fn targets(
        &mut self,
        id: PieceId,
        side: Side,
        from: Option<Square>,
        squares: SquareSet,
        test: &Condition,
    ) -> SquareSet {
        let forbids = self.game.rules.forbids.iter().filter(|rule| rule.movers.as_ref().is_none_or(|it| it.has(id)));
        if self.steps <= MAX_STEPS {
            let each = weight(test) + forbids.clone().map(|rule| weight(&rule.condition)).sum::<usize>();
            self.steps += each * (1 + squares.count() as usize);
        }
        SquareSet::of(squares.squares().take_while(|_| self.steps <= MAX_STEPS).filter(|&to| {
            let known = Known { game: self.game, side, ends: Some((from, to)), ranges: None };
            known.may_hold(test) && !forbids.clone().any(|rule| known.holds(&rule.condition) == Some(true))
        }))
    }

    fn leave(&mut self, id: PieceId, side: Side, from: Square) -> Option<()> {
        let piece = self.game.piece(id);
        let mut targets = SquareSet::of(piece.castles.iter().map(|castle| castle.to[side]));
        for castle in &piece.castles {
            if !self.squares[castle.partner.index()][side].is_empty() {
                self.reach(castle.partner, side, SquareSet::single(castle.partner_to[side]));
            }
        }
        let mut sure = SquareSet::EMPTY;
        for (index, line) in piece.moves.iter().enumerate().filter(|_| !piece.limits.contains(Limits::MOVE)) {
            let ends = match &line.way {
                Way::Pattern(pattern) => self.ends(pattern, side, from),
                Way::Stay => SquareSet::single(from),
                Way::Like(_) | Way::LikeLastMover => *self.game.geometry.squares(),
            };
            let ends = self.targets(id, side, Some(from), ends, &line.condition);
            if self.steps > MAX_STEPS {
                return None;
            }
            if !ends.is_empty() {
                self.used_moves.insert((id, index));
                self.exits[id.index()][side].add(from);
            }
            let known = |to| Known { game: self.game, side, ends: Some((Some(from), to)), ranges: None };
            sure |= SquareSet::of(ends.squares().filter(|&to| known(to).holds(&line.condition) == Some(true)));
            targets |= ends;
        }
        let unpromoted = self.land(id, side, from, targets);
        self.arrivals[id.index()][side] |= unpromoted & sure;
        (self.steps <= MAX_STEPS).then_some(())
    }

    /// Returns the targets at which no promotion is on offer.
    fn land(&mut self, id: PieceId, side: Side, from: Square, targets: SquareSet) -> SquareSet {
        let (mut stays, mut unpromoted) = (targets, targets);
        for (index, line) in self.game.piece(id).promotions.iter().enumerate() {
            let offered = self.targets(id, side, Some(from), targets, &line.condition);
            if offered.is_empty() {
                continue;
            }
            self.used_promotions.insert((id, index));
            unpromoted &= !offered;
            let known = |to| Known { game: self.game, side, ends: Some((Some(from), to)), ranges: None };
            let is_forced = |&to: &Square| line.forced && known(to).holds(&line.condition) == Some(true);
            stays &= !SquareSet::of(offered.squares().filter(is_forced));
            self.steps += line.choices.len();
            line.choices.iter().for_each(|&choice| self.reach(choice, side, offered));
        }
        self.reach(id, side, stays);
        unpromoted
    }

    fn ends(&mut self, pattern: &Pattern, side: Side, from: Square) -> SquareSet {
        let mut ends = SquareSet::EMPTY;
        let mut open: Vec<_> = pattern.first.iter().map(|&leg| (leg, from)).collect();
        let mut seen = HashSet::new();
        while let Some((id, mut at)) = open.pop().filter(|_| self.steps <= MAX_STEPS) {
            let leg = pattern.leg(id);
            let (least, most) = match leg.distance {
                Distance::Leaps { min, max } => (min, max),
                Distance::AsBefore | Distance::OwnHalf => (1, Distance::UNLIMITED),
            };
            for count in 1..=most.min(least.saturating_add(u16::from(MAX_SIDE).pow(2))) {
                self.steps += 1 + leg.next.len();
                let Some(next) = self.game.geometry.shift_wrapping(at, leg.leap.for_side(side), leg.wrap) else {
                    break;
                };
                at = next;
                if count >= least && leg.next.is_empty() {
                    ends.add(at);
                } else if count >= least {
                    open.extend(leg.next.iter().map(|&next| (next, at)).filter(|&state| seen.insert(state)));
                }
            }
        }
        ends
    }
}
