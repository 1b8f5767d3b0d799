//! Reads expressions without a position, to find what is certain in every one.

use crate::board::{Bits, PerSide, Side, Square, SquareSet};
use crate::ir::{Comparison, Condition, Definition, MoveKind, Number, PieceId, Squares};

/// A set holds at least `sure`, and at most `possible`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    sure: SquareSet,
    pub possible: SquareSet,
}

/// What is known where an expression is read.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub game: &'a Definition,
    pub side: Side,
    /// A move's ends. A drop has no `from`.
    pub ends: Option<(Option<Square>, Square)>,
    /// Where each kind of piece can ever stand.
    pub ranges: Option<&'a [PerSide<SquareSet>]>,
}

fn exactly(set: SquareSet) -> Bounds {
    Bounds { sure: set, possible: set }
}

fn at_most(possible: SquareSet) -> Bounds {
    Bounds { sure: SquareSet::EMPTY, possible }
}

/// `Some` if it is certain either way.
fn decided(surely: bool, surely_not: bool) -> Option<bool> {
    (surely || surely_not).then_some(!surely_not)
}

impl Known<'_> {
    pub fn may_hold(&self, condition: &Condition) -> bool {
        self.holds(condition) != Some(false)
    }

    /// `None` if it depends on the position.
    pub fn holds(&self, condition: &Condition) -> Option<bool> {
        let meet = |a: Bounds, b: Bounds| decided(a.sure.meets(b.sure), !a.possible.meets(b.possible));
        match condition {
            Condition::Always(answer) => Some(*answer),
            Condition::Plays(side) => Some(*side == self.side),
            Condition::Any(set) => meet(self.bounds(set), exactly(*self.game.geometry.squares())),
            Condition::In(a, b) => meet(self.bounds(a), self.bounds(b)),
            Condition::AllIn(a, b) => {
                let (a, b) = (self.bounds(a), self.bounds(b));
                let fails = !a.possible.meets(b.possible) || a.sure.meets(!b.possible);
                decided(!a.sure.is_empty() && !a.possible.meets(!b.sure), fails)
            }
            Condition::Compare(a, comparison, b) => self.compare(a, *comparison, b),
            Condition::Continuing => decided(false, !self.game.facts.has_again),
            Condition::MoveIs(MoveKind::Dropping) => self.ends.map(|(from, _)| from.is_none()),
            Condition::InCheck(_) | Condition::Checkmated(_) => decided(false, self.game.facts.royals.is_empty()),
            Condition::Not(inner) => self.holds(inner).map(|answer| !answer),
            Condition::Named(_, inner) | Condition::After(inner) => self.holds(inner),
            Condition::And(parts) => self.joined(parts, false),
            Condition::Or(parts) => self.joined(parts, true),
            _ => None,
        }
    }

    /// One part with the answer `decisive` settles the whole.
    fn joined(&self, parts: &[Condition], decisive: bool) -> Option<bool> {
        let mut answer = Some(!decisive);
        for part in parts {
            match self.holds(part) {
                Some(settled) if settled == decisive => return Some(decisive),
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    }

    fn compare(&self, a: &Number, comparison: Comparison, b: &Number) -> Option<bool> {
        let ((least_a, most_a), (least_b, most_b)) = (self.extent(a)?, self.extent(b)?);
        // Every comparison depends on the sign of the difference alone.
        let signs = (least_a - most_b).signum()..=(most_a - least_b).signum();
        let answers = || signs.clone().map(|sign| comparison.holds(sign, 0));
        decided(answers().all(|answer| answer), !answers().any(|answer| answer))
    }

    fn extent(&self, number: &Number) -> Option<(i32, i32)> {
        match number {
            Number::Constant(value) if value.unsigned_abs() < 1 << 24 => Some((*value, *value)),
            Number::Count(set) => {
                Some(self.bounds(set)).map(|set| (set.sure.count() as i32, set.possible.count() as i32))
            }
            Number::Held(..) if !self.game.facts.has_hands => Some((0, 0)),
            Number::Row(..) => Some((0, self.game.geometry.cell_count() as i32)),
            _ => None,
        }
    }

    pub fn bounds(&self, squares: &Squares) -> Bounds {
        let unknown = at_most(*self.game.geometry.squares());
        let standing = |sides: &[Side], kinds: &mut dyn Iterator<Item = PieceId>| {
            let Some(ranges) = self.ranges else { return unknown };
            let each = kinds.flat_map(|kind| sides.iter().map(move |&side| ranges[kind.index()][side]));
            at_most(each.fold(SquareSet::EMPTY, |all, range| all | range))
        };
        match squares {
            Squares::Fixed(set) => exactly(set[self.side]),
            Squares::From => self.ends.map_or(unknown, |(from, _)| exactly(SquareSet::of(from))),
            Squares::To => self.ends.map_or(unknown, |(_, to)| exactly(SquareSet::single(to))),
            Squares::Side(whose) => standing(&[whose.seen_by(self.side)], &mut self.game.piece_ids()),
            Squares::Kinds(kinds) => standing(&Side::BOTH, &mut kinds.iter()),
            Squares::Named(_, inner) | Squares::After(inner) => self.bounds(inner),
            Squares::Both(a, b) => {
                if let (Squares::Side(whose), Squares::Kinds(kinds)) = (&**a, &**b) {
                    return standing(&[whose.seen_by(self.side)], &mut kinds.iter());
                }
                let (a, b) = (self.bounds(a), self.bounds(b));
                Bounds { sure: a.sure & b.sure, possible: a.possible & b.possible }
            }
            Squares::Either(a, b) => {
                let (a, b) = (self.bounds(a), self.bounds(b));
                Bounds { sure: a.sure | b.sure, possible: a.possible | b.possible }
            }
            Squares::Except(a, b) => {
                let (a, b) = (self.bounds(a), self.bounds(b));
                Bounds { sure: a.sure & !b.possible, possible: a.possible & !b.sure }
            }
            Squares::When(condition, a, b) => match self.holds(condition) {
                Some(answer) => self.bounds(if answer { a } else { b }),
                None => at_most(self.bounds(a).possible | self.bounds(b).possible),
            },
            _ => unknown,
        }
    }
}
