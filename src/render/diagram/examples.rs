//! Finds examples of moves that do more than take a piece from one square to another.

use std::cmp::Reverse;

use super::illustrator::Scene;
use super::outline::legs;
use super::scenes::MOST_OF_A_SORT;
use super::{Diagram, Illustrator, Sign, Signs};
use crate::analysis::Deeds;
use crate::board::{Bits, Square};
use crate::english::Narrator;
use crate::interp::{Edit, Move, Piece, Ration};
use crate::ir::{Effect, Landing, Leg, MoveLine};

/// How far from the watched piece a scene of two other pieces may spread.
const NEARBY: u8 = 3;

/// What the search for one example may take. Some effects never happen among so few pieces.
const MOST_STEPS: u64 = 32_000_000;
/// The same once a search has run out, since the same rule is likely to thwart the next.
const FEWER_STEPS: u64 = 2_000_000;

struct Search<'a> {
    /// Picks out the lines, by index, of which an example is wanted.
    wanted: &'a dyn Fn(usize) -> bool,
    ration: Ration,
}

impl Illustrator {
    /// One example for each written line that has side effects, or else one of what the `on` rules do.
    pub(super) fn examples(&self, scene: &Scene) -> Vec<Diagram> {
        let (game, kind) = (self.game(), scene.kind());
        let lines = &game.piece(kind).moves;
        let mut written: Vec<_> = lines.iter().filter(|line| has_side_effects(line)).map(|line| line.span).collect();
        written.dedup();
        written.truncate(MOST_OF_A_SORT);
        let mut examples: Vec<Diagram> =
            written.into_iter().filter_map(|span| self.example(scene, &|line| lines[line].span == span)).collect();
        examples.dedup_by(|a, b| (&a.signs, a.arrow) == (&b.signs, b.arrow));
        if examples.is_empty() && game.rules.triggers_of(kind).flat_map(|rule| &rule.effects).any(changes_the_board) {
            examples.extend(self.example(scene, &|_| true));
        }
        examples
    }

    /// Tries the piece alone, then with one other piece, then with two.
    fn example(&self, alone: &Scene, wanted: &dyn Fn(usize) -> bool) -> Option<Diagram> {
        let steps = if self.has_searched_in_vain.get() { FEWER_STEPS } else { MOST_STEPS };
        let search = &Search { wanted, ration: Ration::of(steps) };
        let (from, sides) = (alone.mover.from, [!alone.side(), alone.side()]);
        let add = |scene: &Scene, pieces: &[Piece], reach: u8| -> Vec<Scene> {
            let free = self.free_squares(scene).filter(|&square| self.distance(from, square) <= reach);
            free.flat_map(|square| pieces.iter().map(move |&piece| scene.with(square, piece))).collect()
        };
        let ordinary = sides.map(|side| self.bystander(side));
        let cast = sides.map(|side| self.cast(alone.kind(), side)).concat();
        let mut halves = add(alone, &ordinary, NEARBY - 1);
        // The squares ahead come first, and a few finds are enough to choose from.
        halves.sort_by_key(|scene| {
            let other = (scene.board.occupied() & !alone.board.occupied()).lowest().unwrap_or(from);
            Reverse(self.game().geometry.for_side(other, alone.side()))
        });
        let (scene, played) = (self.clearest(vec![alone.clone()], search))
            .or_else(|| self.clearest(add(alone, &ordinary, u8::MAX), search))
            .or_else(|| self.clearest(add(alone, &cast, NEARBY), search))
            .or_else(|| {
                let found = halves.iter().filter_map(|scene| self.clearest(add(scene, &ordinary, NEARBY), search));
                found.take(MOST_OF_A_SORT).min_by_key(|(_, played)| self.obscurity(played))
            })?;
        let (scene, played) = self.enriched(scene, played, search);
        let mut signs = side_effects(&played);
        signs.extend(played.removed().map(|(square, _)| (square, Sign::Taken)));
        let caption = Narrator::new(self.rules(), &scene.board).caption(&played);
        Some(Diagram { caption, position: scene.board, signs, arrow: Some((from, played.to)) })
    }

    /// Nothing, once the search has spent its steps.
    fn found(&self, scene: &Scene, search: &Search<'_>, is_move: &dyn Fn(&Move) -> bool) -> Vec<Move> {
        let found = search.ration.spend_on(self.game(), |it| self.moves_where(it, scene, search.wanted, is_move));
        self.has_searched_in_vain.set(self.has_searched_in_vain.get() || found.is_none());
        found.into_iter().flatten().map(|(_, played)| played).collect()
    }

    fn free_squares(&self, scene: &Scene) -> impl Iterator<Item = Square> + use<> {
        (*self.game().geometry.squares() & !scene.board.occupied()).squares()
    }

    /// Of all the moves with side effects in these scenes, the easiest to follow.
    fn clearest(&self, scenes: Vec<Scene>, search: &Search<'_>) -> Option<(Scene, Move)> {
        let found = scenes.into_iter().filter_map(|scene| {
            let telling = self.found(&scene, search, &|played| !side_effects(played).is_empty());
            Some((scene, telling.into_iter().min_by_key(|played| self.obscurity(played))?))
        });
        found.min_by_key(|(_, played)| self.obscurity(played))
    }

    /// Least for a short move that heads up the board.
    fn obscurity(&self, played: &Move) -> impl Ord + use<> {
        let from = played.from.unwrap_or(played.to);
        let geometry = &self.game().geometry;
        let way = geometry.facing(played.side(), geometry.between(from, played.to));
        let (right, ahead) = geometry.bearing(way);
        (self.distance(from, played.to).abs_diff(2), way.up.abs(), Reverse(ahead.signum()), Reverse(right.signum()))
    }

    /// Adds an enemy on every other square where the same move would affect it too.
    fn enriched(&self, mut scene: Scene, mut played: Move, search: &Search<'_>) -> (Scene, Move) {
        let (to, enemies) = (played.to, self.cast(scene.kind(), !scene.side()));
        for square in self.free_squares(&scene).filter(|&square| square != to) {
            let affected = side_effects(&played).len();
            let does_more = |other: &Move| other.to == to && side_effects(other).len() > affected;
            let commoners = enemies.iter().filter(|enemy| !self.game().facts.royals.has(enemy.kind()));
            let better = commoners.map(|&enemy| scene.with(square, enemy)).find_map(|fuller| {
                let better = self.found(&fuller, search, &does_more).pop()?;
                Some((fuller, better))
            });
            (scene, played) = better.unwrap_or((scene, played));
        }
        (scene, played)
    }
}

fn changes_the_board(effect: &Effect) -> bool {
    !effect.deeds().are_only(Deeds::MARKS)
}

fn has_side_effects(line: &MoveLine) -> bool {
    let takes_on_the_way = |leg: &Leg| {
        leg.landing.contains(Landing::UNLOAD) || !leg.next.is_empty() && leg.landing.intersects(Landing::TAKE)
    };
    legs(line).any(takes_on_the_way) || line.effects.iter().any(changes_the_board)
}

/// Whether the same kind of piece, of the same side, is on the square before and after.
fn is_same(edit: &Edit) -> bool {
    let look = |piece: Option<Piece>| piece.map(|piece| (piece.kind(), piece.side()));
    look(edit.before) == look(edit.after)
}

/// What happens besides the mover leaving one square and arriving on another.
fn side_effects(played: &Move) -> Signs {
    let is_usual = |edit: &Edit| match edit.square {
        square if square == played.to => edit.after.is_some(),
        square if Some(square) == played.from => edit.after.is_none() || is_same(edit),
        _ => false,
    };
    let sign = |edit: &Edit| (edit.square, if edit.is_removal() { Sign::Taken } else { Sign::Changed });
    played.edits.iter().filter(|edit| !is_usual(edit)).map(sign).collect()
}
