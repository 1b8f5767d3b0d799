//! Reads expressions on a board that is only partly known.

use smallvec::SmallVec;

use super::bounds::{Bounds, Truth, all, not};
use crate::board::{Bits, Side, Square, Vector};
use crate::interp::Board;
use crate::interp::evaluate::lines;
use crate::interp::walk::Route;
use crate::ir::{Condition, Definition, Effect, Number, Offset, Squares, Whose};

/// What is known about a move by `side`. Whatever is `None` could be anything.
#[derive(Clone, Copy)]
pub(super) struct Forecast<'a, B> {
    pub game: &'a Definition,
    pub side: Side,
    pub from: Option<Square>,
    pub route: Option<&'a Route<B>>,
    pub unmoved: Truth,
    /// A square that holds a piece of the other side that could be royal.
    pub royal_on: Option<Square>,
    /// Whether the move is known to capture on `royal_on`.
    pub takes_royal: bool,
    /// The board before the other side makes one move, which may remove pieces but creates or carries none.
    pub present: Option<&'a Board<B>>,
    pub loops: &'a [Vector],
}

/// What some effects remove.
#[derive(Clone, Copy)]
pub(super) struct Removal<B> {
    /// Where enemies are captured, limits aside.
    pub captured: Bounds<B>,
    /// Where pieces may be destroyed.
    pub destroyed: B,
}

impl<B: Bits> Removal<B> {
    pub const NONE: Self = Removal { captured: Bounds::EMPTY, destroyed: B::EMPTY };

    pub fn and(self, other: Self) -> Self {
        Removal { captured: self.captured.either(other.captured), destroyed: self.destroyed | other.destroyed }
    }

    pub fn perhaps(self) -> Self {
        Removal { captured: Bounds::at_most(self.captured.maybe), ..self }
    }
}

impl<'a, B: Bits> Forecast<'a, B> {
    pub fn new(game: &'a Definition, side: Side) -> Self {
        Forecast {
            game,
            side,
            from: None,
            route: None,
            unmoved: None,
            royal_on: None,
            takes_royal: false,
            present: None,
            loops: &[],
        }
    }

    fn everywhere(&self) -> B {
        B::narrowed(self.game.geometry.squares())
    }

    fn unknown(&self) -> Bounds<B> {
        Bounds::at_most(self.everywhere())
    }

    pub fn squares(&self, set: &Squares) -> Bounds<B> {
        self.squares_among(set, false)
    }

    /// With `friends_only`, the answer need only be right on squares that hold a friend. Those kinds are known.
    fn squares_among(&self, set: &Squares, friends_only: bool) -> Bounds<B> {
        let geometry = &self.game.geometry;
        let facts = &self.game.facts;
        let royal = B::of(self.royal_on);
        let known = |set: Option<B>| set.map_or_else(|| self.unknown(), Bounds::exactly);
        let mapped = |set: &Squares, map: &dyn Fn(B) -> B| {
            let Bounds { sure, maybe } = self.squares(set);
            let mapped = map(sure);
            let most = if maybe == self.everywhere() {
                maybe
            } else if maybe == sure {
                mapped
            } else {
                map(maybe)
            };
            Bounds { sure: mapped, maybe: most & self.everywhere() }
        };
        let shifted = |set: B, by: Vector| B::of(set.squares().filter_map(|square| geometry.shift(square, by)));
        match set {
            Squares::Fixed(fixed) => Bounds::exactly(B::narrowed(&fixed[self.side])),
            Squares::Side(Whose::Friend) => {
                let possible = self.present.map_or(self.everywhere(), |board| board.side(self.side));
                Bounds { sure: B::of(self.from), maybe: possible & !royal }
            }
            Squares::Side(Whose::Enemy) => Bounds { sure: royal, maybe: self.everywhere() & !B::of(self.from) },
            Squares::Empty => Bounds::at_most(self.everywhere() & !(royal | B::of(self.from))),
            Squares::Kinds(kinds) => match self.present {
                Some(board) if friends_only => Bounds::exactly(board.kinds(kinds)),
                _ if facts.royals.iter().all(|kind| kinds.has(kind)) => Bounds { sure: royal, ..self.unknown() },
                _ if facts.royals.iter().any(|kind| kinds.has(kind)) => self.unknown(),
                _ => Bounds::at_most(self.everywhere() & !royal),
            },
            Squares::From => known(self.from.map(B::single)),
            Squares::To => known(self.route.map(|route| B::single(route.to))),
            Squares::Path => known(self.route.map(|route| route.path)),
            Squares::Victims => {
                let taken = self.route.map_or(B::EMPTY, |route| route.taken);
                Bounds { sure: if self.takes_royal { taken | royal } else { taken }, ..self.unknown() }
            }
            Squares::Shift(set, offset) => match self.vector(offset) {
                Some(vector) => mapped(set, &|set| shifted(set, vector)),
                None => self.unknown(),
            },
            Squares::Spread(set, leaps) => mapped(set, &|set| {
                leaps.vectors.iter().fold(B::EMPTY, |all, leap| all | shifted(set, leap.for_side(self.side)))
            }),
            Squares::FileOf(set) => mapped(set, &|set| lines(set, &facts.files, |at| geometry.file(at))),
            Squares::RankOf(set) => mapped(set, &|set| lines(set, &facts.ranks, |at| geometry.rank(at))),
            Squares::ColourOf(set) => mapped(set, &|set| lines(set, &facts.colours, |at| geometry.is_light(at).into())),
            Squares::Both(a, b) => {
                let friends_only = friends_only || self.present.is_some() && is_of_friends(set);
                let first = self.squares_among(a, friends_only);
                if first.maybe.is_empty() { first } else { first.both(self.squares_among(b, friends_only)) }
            }
            Squares::Either(a, b) => self.squares_among(a, friends_only).either(self.squares_among(b, friends_only)),
            Squares::Except(a, b) => {
                let friends_only = friends_only || self.present.is_some() && is_of_friends(a);
                self.squares_among(a, friends_only).except(self.squares_among(b, friends_only))
            }
            Squares::When(condition, a, b) => match self.truth(condition) {
                Some(truth) => self.squares_among(if truth { a } else { b }, friends_only),
                None => self.squares_among(a, friends_only).or_else(self.squares_among(b, friends_only)),
            },
            Squares::Named(_, set) => self.squares_among(set, friends_only),
            _ => self.unknown(),
        }
    }

    pub fn truth(&self, condition: &Condition) -> Truth {
        match condition {
            Condition::Always(truth) => Some(*truth),
            Condition::Any(set) => self.squares(set).any(),
            Condition::In(a, b) => self.squares(a).both(self.squares(b)).any(),
            Condition::AllIn(a, b) => {
                let members = self.squares(a);
                all([members.any(), not(members.except(self.squares(b)).any())])
            }
            Condition::Compare(a, comparison, b) => Some(comparison.holds(self.number(a)?, self.number(b)?)),
            Condition::Unmoved => self.unmoved,
            Condition::Plays(side) => Some(self.side == *side),
            Condition::Not(inner) => not(self.truth(inner)),
            Condition::And(parts) => all(parts.iter().map(|part| self.truth(part))),
            Condition::Or(parts) => not(all(parts.iter().map(|part| not(self.truth(part))))),
            Condition::Named(_, inner) => self.truth(inner),
            _ => None,
        }
    }

    fn number(&self, number: &Number) -> Option<i32> {
        match number {
            Number::Constant(value) => Some(*value),
            Number::Count(set) => {
                Some(self.squares(set)).filter(|set| set.unsure().is_empty()).map(|set| set.sure.count() as i32)
            }
            _ => None,
        }
    }

    fn vector(&self, offset: &Offset) -> Option<Vector> {
        let square = |set: &Squares| Some(self.squares(set)).filter(|set| set.unsure().is_empty())?.sure.only();
        match offset {
            Offset::Step => self.route?.step,
            Offset::Variable(depth) => self.loops.get(usize::from(*depth)).copied(),
            Offset::Between(from, to) => Some(self.game.geometry.between(square(from)?, square(to)?)),
            Offset::Scaled(offset, times) => Some(self.vector(offset)? * *times),
            Offset::Sum(a, b) => Some(self.vector(a)? + self.vector(b)?),
        }
    }

    pub fn removal(&self, effects: &[Effect]) -> Removal<B> {
        // An effect sees only the victims so far, which need not include the royal piece yet.
        let so_far = Forecast { takes_royal: false, ..*self };
        effects.iter().fold(Removal::NONE, |all, effect| all.and(so_far.removal_by(effect)))
    }

    fn removal_by(&self, effect: &Effect) -> Removal<B> {
        match effect {
            Effect::Capture(set) => Removal { captured: self.squares(set), destroyed: B::EMPTY },
            Effect::Destroy(set) => Removal { captured: Bounds::EMPTY, destroyed: self.squares(set).maybe },
            Effect::If(condition, effect) => {
                let removal = self.removal_by(effect);
                let matters =
                    (removal.captured.maybe | removal.destroyed).meets(self.royal_on.map_or(!B::EMPTY, B::single));
                match if matters { self.truth(condition) } else { None } {
                    Some(true) => removal,
                    Some(false) => Removal::NONE,
                    None => removal.perhaps(),
                }
            }
            Effect::For(leaps, effects) => {
                let mut loops = SmallVec::<[Vector; 4]>::from_slice(self.loops);
                leaps.vectors.iter().fold(Removal::NONE, |all, leap| {
                    loops.truncate(self.loops.len());
                    loops.push(leap.for_side(self.side));
                    all.and(Forecast { loops: &loops, ..*self }.removal(effects))
                })
            }
            _ => Removal::NONE,
        }
    }
}

/// Whether every square of the set holds a friend.
pub(super) fn is_of_friends(set: &Squares) -> bool {
    set.lies_within(&|part| matches!(part, Squares::Side(Whose::Friend)))
}
