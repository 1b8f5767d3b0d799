//! The one diagram of a piece whose moves take too long to find for each square to be tried.

use super::illustrator::Scene;
use super::{Diagram, Illustrator, Sign, Signs};
use crate::ir::{Distance, Landing, Leg, MoveLine, PieceId, Way};

/// Moves from the middle of an empty board. A Queen in chess has 27.
const MOST_MOVES: usize = 400;
/// A bound on the leaps made in trying every square, which catches patterns that can only capture.
const MOST_LEAPS: usize = 50_000_000;

impl Illustrator {
    pub(super) fn has_too_many_routes(&self, scene: &Scene) -> bool {
        self.leaps_to_try(&self.game().piece(scene.kind()).moves) > MOST_LEAPS
            || self.legal_moves(scene).len() > MOST_MOVES
    }

    /// Where the piece goes on an empty board.
    pub(super) fn outline(&self, scene: &Scene) -> Option<Diagram> {
        let sign = if self.captures_as_it_moves(scene.kind()) { Sign::MoveOrCapture } else { Sign::Reached };
        let ends = scene.legal_moves(self.rules().referee()).into_iter().map(|played| played.to);
        let signs: Signs = ends.filter(|&to| to != scene.mover.from).map(|to| (to, sign)).collect();
        (!signs.is_empty()).then(|| Diagram { signs, ..Diagram::of(&scene.board, "On an empty board") })
    }

    /// Whether every last leg ends on an enemy as on an empty square, and no rule could tell the two apart.
    fn captures_as_it_moves(&self, kind: PieceId) -> bool {
        let (game, usual) = (self.game(), Landing::EMPTY | Landing::TAKE_ENEMY);
        let is_plain = |line: &MoveLine| {
            let mut last_legs = legs(line).filter(|leg| leg.next.is_empty());
            line.condition.is_always() && line.effects.is_empty() && last_legs.all(|leg| leg.landing == usual)
        };
        game.piece(kind).moves.iter().all(is_plain)
            && game.piece(kind).limits.is_empty()
            && game.rules.forbids_of(kind).count() + game.rules.triggers_of(kind).count() == 0
    }

    fn leaps_to_try(&self, lines: &[MoveLine]) -> usize {
        let geometry = &self.game().geometry;
        let (cells, side) = (geometry.cell_count(), usize::from(geometry.longest_side()));
        let branching = lines.iter().flat_map(legs).filter(|leg| leg.landing.contains(Landing::EMPTY));
        let links: usize =
            branching.map(|leg| leg.next.len() * if leg.distance == Distance::ONE { 1 } else { side }).sum();
        links.saturating_mul(cells.pow(2))
    }
}

pub(super) fn legs(line: &MoveLine) -> std::slice::Iter<'_, Leg> {
    match &line.way {
        Way::Pattern(pattern) => pattern.legs.iter(),
        _ => [].iter(),
    }
}
