//! What a game is played for, read off the shape of its endings.

use crate::board::{Bits, Side, SquareSet, Vector};
use crate::ir::{Comparison, Condition, CounterId, Definition, KindSet, Number, Squares, Verdict};

/// Something that ends the game when it happens to `side`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Aim {
    pub side: Side,
    /// Whether `side` then wins.
    pub is_wanted: bool,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Event {
    Checkmated,
    Stalemated,
    Checked,
    /// It is down to `floor` pieces of these kinds.
    Reduced {
        kinds: KindSet,
        floor: i32,
    },
    /// Pieces of these kinds stand in the zone.
    Arrived {
        kinds: KindSet,
        zone: Box<SquareSet>,
    },
    /// Its counter reaches `target`.
    Counted {
        counter: CounterId,
        target: i32,
    },
    /// Pieces of these kinds stand in a row.
    Aligned {
        kinds: KindSet,
        leaps: Vec<Vector>,
    },
}

/// The aims that can be recognised. The search finds any other ending only when it comes within sight.
pub(super) fn read_aims(game: &Definition) -> Vec<Aim> {
    let mut aims = Vec::new();
    for ending in &game.rules.endings {
        for side in Side::BOTH {
            let winner = match ending.verdict {
                Verdict::Win => side,
                Verdict::Lose => !side,
                Verdict::Draw => continue,
            };
            for (subject, event) in (Reader { game, side }).events(&ending.condition, true) {
                let aim = Aim { side: subject, is_wanted: subject == winner, event };
                if !aims.contains(&aim) {
                    aims.push(aim);
                }
            }
        }
    }
    aims
}

/// The squares where a move of `side` may meet a condition, as far as it names fixed ones.
pub(super) fn destinations(game: &Definition, side: Side, condition: &Condition) -> Option<SquareSet> {
    let each = |part| destinations(game, side, part);
    match condition {
        Condition::In(Squares::To, zone) => Reader { game, side }.select(zone).map(|selection| selection.zone),
        Condition::Named(_, inner) => each(inner),
        Condition::And(parts) => parts.iter().filter_map(each).reduce(|a, b| a & b),
        Condition::Or(parts) => parts.iter().filter_map(each).reduce(|a, b| a | b),
        _ => None,
    }
}

/// The number of moves after which a game with nothing happening is drawn.
pub(super) fn clock_limit(game: &Definition) -> Option<(CounterId, i32)> {
    let clock = game.facts.clock?;
    let mut draws = game.rules.endings.iter().filter(|ending| ending.verdict == Verdict::Draw);
    draws.find_map(|ending| match &ending.condition {
        Condition::Compare(left, Comparison::AtLeast | Comparison::Greater, right) => match (&**left, &**right) {
            (Number::Counter(_, id), Number::Constant(limit)) if *id == clock && *limit > 0 => Some((clock, *limit)),
            _ => None,
        },
        _ => None,
    })
}

/// A set of squares that is simply some pieces in some place.
#[derive(Clone, PartialEq)]
struct Selection {
    owner: Option<Side>,
    kinds: KindSet,
    zone: SquareSet,
}

/// Reads conditions for one side.
#[derive(Clone, Copy)]
struct Reader<'a> {
    game: &'a Definition,
    side: Side,
}

impl Reader<'_> {
    /// The events that would give `condition` the value `truth`, and whom they happen to.
    fn events(self, condition: &Condition, truth: bool) -> Vec<(Side, Event)> {
        match (condition, truth) {
            (Condition::Not(inner), _) => self.events(inner, !truth),
            (Condition::Named(_, inner), _) => self.events(inner, truth),
            (Condition::Or(parts), true) | (Condition::And(parts), false) => {
                parts.iter().flat_map(|part| self.events(part, truth)).collect()
            }
            (Condition::And(parts), true) if parts.contains(&Condition::Plays(!self.side)) => Vec::new(),
            // Authors put the point first, and the small print after it.
            (Condition::And(parts) | Condition::Or(parts), _) => {
                parts.iter().map(|part| self.events(part, truth)).find(|events| !events.is_empty()).unwrap_or_default()
            }
            _ => self.event(condition, truth).into_iter().collect(),
        }
    }

    fn event(self, condition: &Condition, truth: bool) -> Option<(Side, Event)> {
        match (condition, truth) {
            (Condition::Checkmated(whose), true) => Some((whose.seen_by(self.side), Event::Checkmated)),
            (Condition::Stalemated(whose), true) => Some((whose.seen_by(self.side), Event::Stalemated)),
            (Condition::InCheck(whose), true) => Some((whose.seen_by(self.side), Event::Checked)),
            (Condition::Any(set), true) => self.arrival(self.select(set)?),
            (Condition::Any(set), false) => self.reduction(self.select(set)?, 0),
            (Condition::In(a, b) | Condition::AllIn(a, b), true) => self.arrival(self.both(a, b)?),
            (Condition::In(a, b), false) => self.reduction(self.both(a, b)?, 0),
            (Condition::Compare(left, comparison, right), true) => match **right {
                Number::Constant(target) => self.threshold(left, *comparison, target),
                _ => None,
            },
            _ => None,
        }
    }

    fn threshold(self, number: &Number, comparison: Comparison, bound: i32) -> Option<(Side, Event)> {
        let target = match comparison {
            Comparison::Less => bound.saturating_sub(1),
            Comparison::Greater => bound.saturating_add(1),
            Comparison::Unequal => return None,
            Comparison::Equal | Comparison::AtMost | Comparison::AtLeast => bound,
        };
        let from_below = matches!(comparison, Comparison::Greater | Comparison::AtLeast);
        let from_above = matches!(comparison, Comparison::Less | Comparison::AtMost);
        match number {
            Number::Count(set) => {
                let selection = self.select(set)?;
                let reduction = self.reduction(selection.clone(), target).filter(|_| !from_below);
                reduction.or_else(|| self.arrival(selection).filter(|_| !from_above))
            }
            Number::Counter(whose, counter) if self.game.rules.counters[usize::from(counter.0)].per_side => {
                Some((whose.seen_by(self.side), Event::Counted { counter: *counter, target }))
            }
            Number::Row(set, leaps) if !from_above => {
                let Selection { owner, kinds, .. } = self.select(set)?;
                Some((owner?, Event::Aligned { kinds, leaps: leaps.vectors.clone() }))
            }
            _ => None,
        }
    }

    fn arrival(self, Selection { owner, kinds, zone }: Selection) -> Option<(Side, Event)> {
        (zone != *self.game.geometry.squares()).then_some((owner?, Event::Arrived { kinds, zone: Box::new(zone) }))
    }

    fn reduction(self, Selection { owner, kinds, zone }: Selection, floor: i32) -> Option<(Side, Event)> {
        (zone == *self.game.geometry.squares()).then_some((owner?, Event::Reduced { kinds, floor }))
    }

    fn everything(self) -> Selection {
        Selection { owner: None, kinds: self.game.piece_ids().collect(), zone: *self.game.geometry.squares() }
    }

    fn select(self, set: &Squares) -> Option<Selection> {
        match set {
            Squares::Fixed(zone) => Some(Selection { zone: zone[self.side], ..self.everything() }),
            Squares::Side(whose) => Some(Selection { owner: Some(whose.seen_by(self.side)), ..self.everything() }),
            Squares::Kinds(kinds) => Some(Selection { kinds: kinds.clone(), ..self.everything() }),
            Squares::Named(_, inner) => self.select(inner),
            Squares::Both(a, b) => self.both(a, b),
            Squares::Either(a, b) => {
                let (a, b) = (self.select(a)?, self.select(b)?);
                let kinds = a.kinds.iter().chain(b.kinds.iter()).collect();
                let is_simple = a.owner == b.owner && (a.kinds == b.kinds || a.zone == b.zone);
                is_simple.then_some(Selection { owner: a.owner, kinds, zone: a.zone | b.zone })
            }
            Squares::Except(a, b) => self.except(self.select(a)?, self.select(b)?),
            _ => None,
        }
    }

    fn both(self, a: &Squares, b: &Squares) -> Option<Selection> {
        let (a, b) = (self.select(a)?, self.select(b)?);
        let kinds = a.kinds.iter().filter(|&kind| b.kinds.has(kind)).collect();
        Some(Selection { owner: a.owner.or(b.owner), kinds, zone: a.zone & b.zone })
    }

    fn except(self, a: Selection, b: Selection) -> Option<Selection> {
        if b.owner.is_some() && b.owner != a.owner {
            None
        } else if (a.zone & !b.zone).is_empty() {
            Some(Selection { kinds: a.kinds.iter().filter(|&kind| !b.kinds.has(kind)).collect(), ..a })
        } else {
            (b.kinds == self.everything().kinds).then_some(Selection { zone: a.zone & !b.zone, ..a })
        }
    }
}
