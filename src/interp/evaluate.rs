//! Reads sets, conditions and numbers on a board.

use super::cycle::whereabouts;
use super::draft::Identity;
use super::ending::Repetition;
use super::{Board, Mark, Move, Pick, Piece, Referee, Role, Status};
use crate::board::{Bits, Side, Square, Vector};
use crate::ir::{
    Condition, ConditionNode, Leaps, MoveKind, Number, NumberNode, Offset, OffsetNode, Reads, Squares, SquaresNode,
};

/// Whose rule is being read, and about which move.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a, B> {
    pub side: Side,
    pub mover: Option<Piece>,
    pub from: Option<Square>,
    /// The move, or as much of it as has happened.
    pub played: Option<&'a Move>,
    /// Which piece each of its edits places, while it is unfinished.
    pub identities: &'a [Identity],
    /// Where the mover has got to.
    pub mover_at: Option<Square>,
    /// On the board, not from the mover's seat.
    pub step: Option<Vector>,
    pub path: B,
    pub variables: Variables<'a>,
    /// Whether the board already shows `played`.
    pub is_after: bool,
    /// Whether the side to move can, if that is known.
    pub has_moves: Option<bool>,
    pub repetition: Repetition,
}

/// What the variables of the enclosing `for`, `choose` and `where` stand for.
#[derive(Clone, Copy)]
pub(crate) struct Variables<'a> {
    /// Outermost first, and on the board rather than from the mover's seat.
    pub loops: &'a [Vector],
    pub bound: Option<&'a Bound<'a>>,
}

pub(crate) struct Bound<'a> {
    pub pick: Pick,
    pub outer: Option<&'a Bound<'a>>,
}

impl Variables<'_> {
    pub const NONE: Variables<'static> = Variables { loops: &[], bound: None };

    /// 0 is the innermost.
    pub fn get(self, index: u8) -> Option<Pick> {
        std::iter::successors(self.bound, |bound| bound.outer).nth(index.into()).map(|bound| bound.pick)
    }
}

impl<'a, B: Bits> Scope<'a, B> {
    #[inline]
    pub fn of_side(side: Side) -> Self {
        Scope {
            side,
            mover: None,
            from: None,
            played: None,
            identities: &[],
            step: None,
            path: B::EMPTY,
            mover_at: None,
            variables: Variables::NONE,
            is_after: false,
            has_moves: None,
            repetition: Repetition::FIRST_TIME,
        }
    }

    #[inline]
    pub fn of_piece(piece: Piece, from: Square) -> Self {
        Scope { mover: Some(piece), from: Some(from), ..Scope::of_side(piece.side()) }
    }

    #[inline]
    pub fn of_move(played: &'a Move) -> Self {
        Scope { mover: Some(played.piece), from: played.from, played: Some(played), ..Scope::of_side(played.side()) }
    }
}

impl<B: Bits> Referee<'_, B> {
    #[inline]
    pub(super) fn squares(self, board: &mut Board<B>, scope: &Scope<'_, B>, set: &Squares) -> B {
        self.squares_within(board, scope, set, self.everywhere())
    }

    /// A set that no move bears on, as one side sees it.
    pub fn squares_for(self, side: Side, board: &Board<B>, set: &Squares) -> B {
        self.squares(&mut board.clone(), &Scope::of_side(side), set)
    }

    /// The part of `set` inside `within`. Passing that down keeps `attacked` from trying every square.
    #[inline]
    pub(super) fn squares_within(self, board: &mut Board<B>, scope: &Scope<'_, B>, set: &Squares, within: B) -> B {
        within
            & match set.node() {
                _ if within.is_empty() => within,
                SquaresNode::Side(whose) => board.side(whose.seen_by(scope.side)),
                SquaresNode::Kinds(kinds) => board.kinds(kinds),
                SquaresNode::To => B::of(scope.played.map(|played| played.to)),
                SquaresNode::From => B::of(scope.from),
                SquaresNode::Empty => !board.occupied(),
                SquaresNode::Fixed(fixed) => B::narrowed(&fixed[scope.side]),
                _ => self.other_squares(board, scope, set, within),
            }
    }

    /// All that is not worth inlining. The answer may go beyond `within`.
    fn other_squares(self, board: &mut Board<B>, scope: &Scope<'_, B>, set: &Squares, within: B) -> B {
        match set.node() {
            _ if !self.affords(3) => B::EMPTY,
            SquaresNode::Side(_)
            | SquaresNode::Kinds(_)
            | SquaresNode::To
            | SquaresNode::From
            | SquaresNode::Empty
            | SquaresNode::Fixed(_) => self.squares_within(board, scope, set, within),
            SquaresNode::Promoted => self.promoted(board),
            SquaresNode::Path => scope.path,
            SquaresNode::Mover => B::of(scope.mover_at),
            SquaresNode::Closed => board.closed(),
            SquaresNode::Marked(id) => B::of(within.squares().filter(|&square| board.count_on(*id, square) > 0)),
            SquaresNode::Chosen(index) => match scope.variables.get(*index) {
                Some(Pick::Square(square)) => B::single(square),
                _ => B::EMPTY,
            },
            SquaresNode::ChosenKind(_) | SquaresNode::KindOf(_) | SquaresNode::Held(_) => {
                let kinds = self.kinds(board, scope, set);
                board.kinds(&kinds)
            }
            SquaresNode::HomeOf(set) => self.homes(board, scope, set),
            SquaresNode::Where(set, condition) => {
                B::of(self.squares_within(board, scope, set, within).squares().filter(|&square| {
                    let bound = Bound { pick: Pick::Square(square), outer: scope.variables.bound };
                    self.holds(
                        board,
                        &Scope { variables: Variables { bound: Some(&bound), ..scope.variables }, ..*scope },
                        condition,
                    )
                }))
            }
            SquaresNode::ReachLike(models, starts) => {
                let starts = self.squares(board, scope, starts);
                self.reach_like(board, scope, models, starts)
            }
            SquaresNode::Chain(starts, pattern, links) => {
                let (mut fresh, links) = (self.squares(board, scope, starts), self.squares(board, scope, links));
                let mut chain = fresh & links;
                while let Some(from) = fresh.pop() {
                    let reached = self.walk_reach(board, pattern, from, scope.side) & links & !chain;
                    chain |= reached;
                    fresh |= reached;
                }
                chain
            }
            SquaresNode::Victims => scope.played.map_or(B::EMPTY, |played| B::of(played.victims().map(|(at, _)| at))),
            SquaresNode::Shift(set, offset) => match self.vector(board, scope, offset) {
                Some(vector) => self.shifted(self.squares(board, scope, set), vector),
                None => B::EMPTY,
            },
            SquaresNode::Spread(starts, leaps) => {
                let starts = self.squares(board, scope, starts);
                let tabled = self.generator.reach(self.game, scope.side, set, starts, board.occupied());
                tabled.unwrap_or_else(|| self.spread(starts, leaps, scope.side))
            }
            SquaresNode::Reach(starts, pattern) => {
                let starts = self.squares(board, scope, starts);
                let walk = |all, from| all | self.walk_reach(board, pattern, from, scope.side);
                let tabled = self.generator.reach(self.game, scope.side, set, starts, board.occupied());
                tabled.unwrap_or_else(|| starts.squares().fold(B::EMPTY, walk))
            }
            SquaresNode::Run(from, offset, over) => match self.vector(board, scope, offset) {
                Some(vector) => {
                    let first = self.shifted(self.squares(board, scope, from), vector);
                    if first.is_empty() { first } else { self.run(first, vector, self.squares(board, scope, over)) }
                }
                None => B::EMPTY,
            },
            SquaresNode::FirstOf(set) => B::of(self.squares(board, scope, set).lowest()),
            SquaresNode::Whole(stripe, set) => self.game.facts.whole(*stripe, self.squares(board, scope, set)),
            SquaresNode::AttackedBy(set) => {
                let attackers = self.squares_within(board, scope, set, board.occupied());
                self.attacked_by(board, scope, attackers, within)
            }
            // The cheap parts come first, so that `attacked` is asked about as few squares as possible.
            SquaresNode::Both(parts) => {
                let mut all = within;
                for part in parts {
                    all = self.squares_within(board, scope, part, all);
                }
                all
            }
            SquaresNode::Either(parts) => {
                parts.iter().fold(B::EMPTY, |all, part| all | self.squares_within(board, scope, part, within & !all))
            }
            SquaresNode::Except(a, b) => {
                let first = self.squares_within(board, scope, a, within);
                first & !self.squares_within(board, scope, b, first)
            }
            SquaresNode::When(condition, a, b) => {
                let chosen = if self.holds(board, scope, condition) { a } else { b };
                self.squares_within(board, scope, chosen, within)
            }
            SquaresNode::After(set) => self.afterwards(board, scope, set.reads(), &mut |board, scope| {
                self.squares_within(board, scope, set, within)
            }),
            SquaresNode::Previous(wanted) => B::of(board.state.marks.iter().filter_map(|mark| match mark {
                Mark::Memory(id, square) if id == wanted => Some(*square),
                _ => None,
            })),
        }
    }

    /// Whether a condition holds. The common case, a line without one, costs no call.
    #[inline]
    pub fn holds(self, board: &mut Board<B>, scope: &Scope<'_, B>, condition: &Condition) -> bool {
        condition.truth().unwrap_or_else(|| self.truth(board, scope, condition))
    }

    fn truth(self, board: &mut Board<B>, scope: &Scope<'_, B>, condition: &Condition) -> bool {
        match condition.node() {
            _ if !self.affords(2) => false,
            ConditionNode::Always(truth) => *truth,
            ConditionNode::Any(set) => !self.squares(board, scope, set).is_empty(),
            ConditionNode::AllIn(a, b) => {
                let all = self.squares(board, scope, a);
                !all.is_empty() && self.squares_within(board, scope, b, all) == all
            }
            ConditionNode::Compare(a, comparison, b) => {
                let mut value =
                    |number: &Number| number.constant().unwrap_or_else(|| self.number(board, scope, number));
                comparison.holds(value(a), value(b))
            }
            ConditionNode::Unmoved => scope.mover.is_some_and(|mover| mover.is(Status::UNMOVED)),
            ConditionNode::MoveIs(kind) => scope.played.is_some_and(|played| match kind {
                MoveKind::Dropping => played.from.is_none(),
                MoveKind::Castling => matches!(played.role, Role::Castle(_) | Role::CastleAlone),
                MoveKind::Promoting => played.promotion.is_some(),
            }),
            ConditionNode::Continuing => board.state.is_continuing(),
            ConditionNode::Plays(side) => scope.side == *side,
            ConditionNode::MyTurn => board.turn() == scope.side,
            ConditionNode::InCheck(whose) => self.in_check(board, whose.seen_by(scope.side)),
            ConditionNode::Checkmated(whose) => self.is_stuck(board, scope, whose.seen_by(scope.side), true),
            ConditionNode::Stalemated(whose) => self.is_stuck(board, scope, whose.seen_by(scope.side), false),
            ConditionNode::CanMove(player, wanted) => self.count_moves(board, scope, (*player, wanted), 1) > 0,
            ConditionNode::TrulyCheckmated(whose) => self.is_truly_mated(board, scope, whose.seen_by(scope.side)),
            ConditionNode::Perpetually(index) => scope.repetition.refrains_kept[scope.side] >> index & 1 != 0,
            ConditionNode::Occurs(times) => scope.repetition.occurrences >= *times,
            ConditionNode::PerpetualCheck => scope.repetition.always_checked_by[scope.side],
            ConditionNode::After(inner) => {
                self.afterwards(board, scope, inner.reads(), &mut |board, scope| self.holds(board, scope, inner))
            }
            ConditionNode::Not(inner) => !self.holds(board, scope, inner),
            ConditionNode::And(parts) => parts.iter().all(|part| self.holds(board, scope, part)),
            ConditionNode::Or(parts) => parts.iter().any(|part| self.holds(board, scope, part)),
        }
    }

    pub(super) fn number(self, board: &mut Board<B>, scope: &Scope<'_, B>, number: &Number) -> i32 {
        let clamped = |count: u32| i32::try_from(count).unwrap_or(i32::MAX);
        match number.node() {
            NumberNode::Constant(value) => *value,
            NumberNode::Count(set) => clamped(self.squares(board, scope, set).count()),
            NumberNode::Held(reserve, kinds) => {
                let wanted = self.game.piece_ids().filter(|&kind| kinds.as_ref().is_none_or(|kinds| kinds.has(kind)));
                clamped(
                    wanted
                        .map(|kind| board.stock(reserve.id, reserve.whose.seen_by(scope.side), kind))
                        .fold(0, u32::saturating_add),
                )
            }
            NumberNode::Row(set, leaps) => {
                let members = self.squares(board, scope, set);
                leaps.vectors.iter().map(|&leap| self.longest_row(members, leap)).max().unwrap_or(0)
            }
            NumberNode::Counter(whose, id) => i32::from(board.state.counter(self.game, *id, whose.seen_by(scope.side))),
            NumberNode::CounterOn(id, set) => {
                self.squares(board, scope, set).squares().map(|at| i32::from(board.count_on(*id, at))).sum()
            }
            NumberNode::Distance => scope
                .from
                .zip(scope.played)
                .map_or(0, |(from, played)| self.game.geometry.distance(from, played.to).into()),
            NumberNode::Length => scope.played.map_or(0, |played| self.length(played)),
            NumberNode::Moves(player, wanted) => {
                clamped(self.count_moves(board, scope, (*player, wanted), usize::MAX) as u32)
            }
            NumberNode::When(condition, a, b) => {
                let chosen = if self.holds(board, scope, condition) { a } else { b };
                self.number(board, scope, chosen)
            }
            NumberNode::After(inner) => {
                self.afterwards(board, scope, inner.reads(), &mut |board, scope| self.number(board, scope, inner))
            }
            NumberNode::Turn => clamped(board.state.turn_number),
            NumberNode::Holds(condition) => i32::from(self.holds(board, scope, condition)),
            NumberNode::Sum(a, b) => self.number(board, scope, a).saturating_add(self.number(board, scope, b)),
            NumberNode::Difference(a, b) => self.number(board, scope, a).saturating_sub(self.number(board, scope, b)),
            NumberNode::Product(a, b) => self.number(board, scope, a).saturating_mul(self.number(board, scope, b)),
        }
    }

    fn length(self, played: &Move) -> i32 {
        let geometry = &self.game.geometry;
        let partner = match played.role {
            Role::Castle(partner) => whereabouts(played, partner).map(|onto| (partner, onto)),
            _ => None,
        };
        played
            .from
            .map(|from| (from, played.to))
            .into_iter()
            .chain(partner)
            .map(|(from, to)| geometry.length(from, to))
            .sum()
    }

    pub(super) fn vector(self, board: &mut Board<B>, scope: &Scope<'_, B>, offset: &Offset) -> Option<Vector> {
        match offset.node() {
            OffsetNode::Step => scope.step,
            OffsetNode::Leap(leap) => Some(self.game.geometry.facing(scope.side, *leap)),
            OffsetNode::Variable(depth) => scope.variables.loops.get(usize::from(*depth)).copied(),
            OffsetNode::Between(from, to) => {
                let (from, to) = (self.squares(board, scope, from).only()?, self.squares(board, scope, to).only()?);
                Some(self.game.geometry.between(from, to))
            }
            OffsetNode::Scaled(offset, times) => Some(self.vector(board, scope, offset)? * *times),
            OffsetNode::Sum(a, b) => Some(self.vector(board, scope, a)? + self.vector(board, scope, b)?),
        }
    }

    #[inline]
    pub(super) fn shifted(self, set: B, by: Vector) -> B {
        if self.affords(2) { self.game.geometry.shift_all(set, by) } else { B::EMPTY }
    }

    pub(super) fn spread(self, set: B, leaps: &Leaps, side: Side) -> B {
        leaps.vectors.iter().fold(B::EMPTY, |all, leap| all | self.shifted(set, self.game.geometry.facing(side, *leap)))
    }

    /// From the squares of `first` on.
    #[inline]
    fn run(self, first: B, by: Vector, over: B) -> B {
        let (mut run, mut front) = (B::EMPTY, first & over);
        while !front.is_empty() {
            run |= front;
            front = self.shifted(front, by) & over & !run;
        }
        run
    }

    fn promoted(self, board: &Board<B>) -> B {
        let is_promoted =
            |piece: Piece| piece.is(Status::PROMOTED) || self.game.piece(piece.kind()).symbol.starts_with('+');
        B::of(board.pieces().filter(|&(_, piece)| is_promoted(piece)).map(|(square, _)| square))
    }

    fn longest_row(self, members: B, leap: Vector) -> i32 {
        let (mut ends, mut length) = (members, 0);
        while !ends.is_empty() {
            let next = self.shifted(ends, leap) & members;
            if next == ends {
                // All that is left are rows that go right round the board, and none is longer than those.
                return ends.lowest().map_or(0, |start| self.ring_length(start, leap));
            }
            (ends, length) = (next, length + 1);
        }
        length
    }

    fn ring_length(self, start: Square, leap: Vector) -> i32 {
        let next = |&square: &Square| self.game.geometry.shift(square, leap).filter(|&next| next != start);
        std::iter::successors(Some(start), next).count() as i32
    }

    /// Reads something that `reads` so much on the board as the move in `scope` leaves it.
    #[inline]
    pub(super) fn afterwards<T>(
        self,
        board: &mut Board<B>,
        scope: &Scope<'_, B>,
        reads: Reads,
        read: &mut impl FnMut(&mut Board<B>, &Scope<'_, B>) -> T,
    ) -> T {
        let Some(played) = scope.played.filter(|_| !scope.is_after) else { return read(board, scope) };
        let scope = Scope { is_after: true, has_moves: None, ..*scope };
        if reads.contains(Reads::ATTACKS) && !scope.identities.is_empty() {
            // What a piece attacks may depend on whether it has moved.
            let mut so_far = played.clone();
            Identity::mark_moved(scope.identities, &mut so_far);
            return self.supposing(board, &so_far, |board| read(board, &scope));
        }
        if !(Reads::BOARD | Reads::PROMOTED | Reads::MOVE).contains(reads) || played.changes().next().is_some() {
            return self.supposing(board, played, |board| read(board, &scope));
        }
        // What sees only the pieces needs only them to be moved.
        played.edits.iter().for_each(|edit| _ = board.set(edit.square, edit.after));
        let answer = read(board, &scope);
        played.edits.iter().for_each(|edit| _ = board.set(edit.square, edit.before));
        answer
    }
}
