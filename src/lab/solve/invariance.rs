//! Proves from the rules which symmetries an ending has. What cannot be proved is taken to be false,
//! which costs time and memory but never changes an answer.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::mem::discriminant;

use super::parts::{self, Part};
use super::symmetry::Symmetry;
use crate::board::{Side, Wrap};
use crate::ir::{
    Definition, Distance, Effect, Leaps, Leg, LegId, MoveLine, Number, Pattern, PieceId, Reads, Squares, Way,
};

/// The symmetries of all play that can follow from pieces of these kinds, none of which may castle.
pub(super) fn symmetries(game: &Definition, kinds: impl Iterator<Item = PieceId>) -> Vec<Symmetry> {
    let kinds = with_offspring(game, kinds.collect());
    let endings = game.rules.endings.iter().map(|ending| Part::Condition(&ending.condition));
    // `attacked` imagines a piece of the first kind when a side has no royal one.
    let imagined = game.pieces.first().into_iter().flat_map(parts::of_presence);
    let of_kinds = kinds.iter().flat_map(|&kind| parts::of_kind(game, kind));
    let parts = parts::within(of_kinds.chain(parts::of_rules(game)).chain(endings).chain(imagined));
    let triggers = game.rules.triggers.iter().flat_map(|rule| &rule.effects);
    let any_move_leaves_a_passage = allows_en_passant(triggers);

    let mut symmetries = Symmetry::of_board(&game.geometry);
    symmetries.retain(|&symmetry| {
        symmetry == Symmetry::IDENTITY
            || !any_move_leaves_a_passage && parts.iter().all(|&part| Proof { game, symmetry }.covers(part))
    });
    symmetries
}

/// These kinds, and all that they can become or create.
fn with_offspring(game: &Definition, mut kinds: BTreeSet<PieceId>) -> BTreeSet<PieceId> {
    let mut unseen: Vec<PieceId> = kinds.iter().copied().collect();
    while let Some(kind) = unseen.pop() {
        let promoted = game.piece(kind).promotions.iter().flat_map(|line| line.choices.iter().copied());
        let made = parts::within(parts::of_kind(game, kind)).into_iter().filter_map(|part| match part {
            Part::Effect(Effect::Put(_, made, _) | Effect::Become(made)) => Some(*made),
            _ => None,
        });
        unseen.extend(promoted.chain(made).filter(|&offspring| kinds.insert(offspring)));
    }
    kinds
}

fn allows_en_passant<'a>(mut effects: impl Iterator<Item = &'a Effect>) -> bool {
    effects.any(|effect| effect.any(&|effect| *effect == Effect::AllowEnPassant))
}

#[derive(Clone, Copy)]
struct Proof<'a> {
    game: &'a Definition,
    symmetry: Symmetry,
}

impl Proof<'_> {
    /// Whether a part is symmetric, given that the parts inside it are.
    fn covers(self, part: Part<'_>) -> bool {
        let geometry = &self.game.geometry;
        match part {
            Part::Line(line) => !allows_en_passant(line.effects.iter()) || self.has_one_path(line),
            Part::Pattern(pattern) => self.covers_pattern(pattern),
            Part::Squares(Squares::Fixed(sets)) => sets.0.iter().all(|&set| self.symmetry.keeps(geometry, set)),
            Part::Squares(Squares::FileOf(_) | Squares::RankOf(_)) => !self.symmetry.swaps_axes,
            Part::Squares(Squares::Spread(_, leaps)) | Part::Number(Number::Row(_, leaps)) => self.covers_leaps(leaps),
            Part::Effect(Effect::For(leaps, effects)) => self.covers_leaps(leaps) && commute(effects),
            Part::Effect(Effect::Put(_, kind, _) | Effect::Become(kind)) => self.covers_birth(*kind),
            Part::Effect(Effect::ChangeSide) => self.game.piece_ids().all(|kind| self.covers_birth(kind)),
            // Both go in order from a1.
            Part::Effect(Effect::PutVictims(_)) | Part::Squares(Squares::FirstOf(_)) => false,
            Part::Squares(_) | Part::Offset(_) | Part::Condition(_) | Part::Number(_) | Part::Effect(_) => true,
        }
    }

    /// Of two paths to one square the generator keeps the one with the lower squares, which a mirror would not.
    fn has_one_path(self, line: &MoveLine) -> bool {
        let Way::Pattern(pattern) = &line.way else { return false };
        let is_plain = |leg: &Leg| leg.next.is_empty() && leg.wrap.max(self.game.geometry.wrap()) == Wrap::None;
        pattern.legs.iter().all(is_plain) || pattern.legs.iter().all(|leg| leg.leap.right == 0 && leg.leap.forward > 0)
    }

    /// A new piece is unmoved on its kind's start squares.
    fn covers_birth(self, kind: PieceId) -> bool {
        let facts = self.game.facts.kind(kind);
        let homes_agree =
            Side::BOTH.into_iter().all(|side| self.symmetry.keeps(&self.game.geometry, facts.homes[side]));
        !facts.leads_castling && !facts.partners_castling && (homes_agree || !facts.tracks_unmoved)
    }

    fn covers_leaps(self, leaps: &Leaps) -> bool {
        leaps.vectors.iter().all(|&leap| leaps.vectors.contains(&self.symmetry.vector(leap)))
    }

    fn covers_pattern(self, pattern: &Pattern) -> bool {
        let Symmetry { swaps_axes, mirrors_ranks, .. } = self.symmetry;
        let knows_its_bearings = pattern.legs.iter().any(|leg| {
            leg.wrap == Wrap::Files && swaps_axes || leg.distance == Distance::OwnHalf && (swaps_axes || mirrors_ranks)
        });
        !knows_its_bearings && self.is_bisimilar_to_its_image(pattern)
    }

    /// Sorts the legs of the pattern and of its image into classes that do the same from there on.
    fn is_bisimilar_to_its_image(self, pattern: &Pattern) -> bool {
        let count = pattern.legs.len();
        let (mut classes, mut distinct) =
            numbered([Symmetry::IDENTITY, self.symmetry].into_iter().flat_map(|symmetry| {
                pattern.legs.iter().map(move |leg| {
                    let clear: BTreeSet<_> = leg.clear.iter().map(|&by| symmetry.vector(by)).collect();
                    let hurdle = leg.hurdle.map(|by| symmetry.vector(by));
                    (symmetry.vector(leg.leap), clear, hurdle, leg.distance, leg.wrap, leg.landing)
                })
            }));
        loop {
            let among = |legs: &[LegId], base: usize| -> BTreeSet<usize> {
                legs.iter().map(|leg| classes[base + leg.0 as usize]).collect()
            };
            let (finer, now_distinct) = numbered(
                (0..2 * count).map(|at| (classes[at], among(&pattern.legs[at % count].next, at / count * count))),
            );
            if now_distinct == distinct {
                return among(&pattern.first, 0) == among(&pattern.first, count);
            }
            (classes, distinct) = (finer, now_distinct);
        }
    }
}

/// A number for each value, equal for equal values, and how many numbers that took.
fn numbered<T: Hash + Eq>(values: impl Iterator<Item = T>) -> (Vec<usize>, usize) {
    let mut known = HashMap::new();
    let numbers = values.map(|value| {
        let next = known.len();
        *known.entry(value).or_insert(next)
    });
    (numbers.collect(), known.len())
}

/// Whether the turns of a loop give one result in any order: they all do the same to squares chosen beforehand.
fn commute(effects: &[Effect]) -> bool {
    let parts = parts::within(effects.iter().map(Part::Effect));
    let mut deeds = parts.iter().filter_map(|part| match part {
        Part::Effect(Effect::If(..) | Effect::For(..)) => None,
        Part::Effect(effect) => Some(*effect),
        _ => None,
    });
    let Some(first) = deeds.next() else { return true };
    matches!(first, Effect::Capture(_) | Effect::Destroy(_) | Effect::Convert(_))
        && deeds.all(|deed| discriminant(deed) == discriminant(first))
        && effects.iter().all(|effect| !effect.reads().intersects(Reads::AFTER | Reads::VICTIMS))
}
