//! The one diagram of a piece whose moves take too long to find for each square to be tried.

use super::studio::Subject;
use super::{Diagram, Sign, Studio};
use crate::interp::Status;
use crate::ir::{Distance, Landing, Leg, MoveLine, Way};

/// Ways of moving from the middle of an empty board. A Queen in chess has 27.
const MOST_ROUTES: usize = 400;
/// A bound on the leaps made in trying every square, which catches patterns that can only capture.
const MOST_LEAPS: usize = 50_000_000;

impl Studio {
    /// Where the piece goes on an empty board, if that is all that can be afforded. It is taken to
    /// capture there too if every last leg of that line can.
    pub(super) fn outline(&self, subject: Subject) -> Option<Diagram> {
        let (position, lines) = (self.alone(subject), &self.game().piece(subject.kind).moves);
        let moves = self.moves(&position, subject, Status::FRESH);
        if moves.len() <= MOST_ROUTES && self.leaps_to_try(lines) <= MOST_LEAPS {
            return None;
        }
        let takes = |line| legs(line).all(|leg| !leg.next.is_empty() || leg.landing.contains(Landing::TAKE_ENEMY));
        let signs: Vec<Sign> =
            lines.iter().map(|line| if takes(line) { Sign::MoveOrCapture } else { Sign::Move }).collect();
        let mut diagram = Diagram::of(&position, "On an empty board");
        for (line, played) in moves.iter().filter(|(_, played)| played.to != subject.from) {
            let sign = diagram.signs.entry(played.to).or_insert(signs[*line]);
            *sign = signs[*line].min(*sign);
        }
        Some(diagram)
    }

    fn leaps_to_try(&self, lines: &[MoveLine]) -> usize {
        let geometry = &self.game().geometry;
        let side = usize::from(geometry.files().max(geometry.ranks()));
        let branching = lines.iter().flat_map(legs).filter(|leg| leg.landing.contains(Landing::EMPTY));
        let links: usize =
            branching.map(|leg| leg.next.len() * if leg.distance == Distance::ONE { 1 } else { side }).sum();
        links.saturating_mul(geometry.cell_count().pow(2))
    }
}

fn legs(line: &MoveLine) -> std::slice::Iter<'_, Leg> {
    match &line.way {
        Way::Pattern(pattern) => pattern.legs.iter(),
        _ => [].iter(),
    }
}
