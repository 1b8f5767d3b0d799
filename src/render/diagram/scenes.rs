//! Chooses the scenes that show what is special about a piece.

use std::cmp::Reverse;

use super::studio::Subject;
use super::{Diagram, Sign, Studio};
use crate::board::{Bits, Side, Square, SquareSet};
use crate::interp::{Position, Status};
use crate::ir::{Distance, Landing, Leg, MoveLine, PieceId, Reads, Way};
use crate::render::english::{indefinite, name};

/// The most diagrams of one sort, for a piece with very many lines.
pub(super) const MOST_OF_A_SORT: usize = 3;

impl Studio {
    /// The piece on an empty board, and then whatever needs another square or other pieces to show.
    pub fn diagrams(&self, kind: PieceId) -> Vec<Diagram> {
        let middle = self.squares_by_centrality().first().map(|&from| Subject { kind, from });
        if let Some(outline) = middle.and_then(|subject| self.outline(subject)) {
            return if outline.signs.is_empty() { Vec::new() } else { vec![outline] };
        }
        let squares = self.squares_for(kind);
        let Some(subject) = self.best_square(kind, &squares) else { return Vec::new() };
        let plain = self.surveyed("On an empty board".to_string(), self.alone(subject), subject);
        let mut others = self.on_other_squares(subject, &squares);
        others.extend(self.across_the_edge(subject));
        others.extend(self.with_hurdles(subject).filter(|diagram| diagram.signs != plain.signs));
        others.extend(self.with_blocker(subject, &plain));
        others.extend(self.imitating(subject));
        others.extend(self.examples(subject));
        others.push(Diagram { caption: "Its aura".to_string(), signs: self.aura_signs(subject), ..plain.clone() });
        std::iter::once(plain)
            .chain(others)
            .filter(|diagram| !diagram.signs.is_empty() || diagram.arrow.is_some())
            .collect()
    }

    fn surveyed(&self, caption: String, position: Position, subject: Subject) -> Diagram {
        Diagram { caption, signs: self.survey(&position, subject), position, arrow: None }
    }

    fn lines(&self, kind: PieceId) -> &[MoveLine] {
        &self.game().piece(kind).moves
    }

    fn first_legs(&self, kind: PieceId) -> impl Iterator<Item = &Leg> {
        let patterns = self.lines(kind).iter().filter_map(|line| match &line.way {
            Way::Pattern(pattern) => Some(pattern),
            _ => None,
        });
        patterns.flat_map(|pattern| pattern.first.iter().map(|&id| pattern.leg(id)))
    }

    /// The squares worth showing the piece on, the most central first. Where its moves depend on
    /// its square, those are the ones that it can walk to from its start.
    fn squares_for(&self, kind: PieceId) -> Vec<Square> {
        let mut squares = self.squares_by_centrality();
        let is_local = self.lines(kind).iter().any(|line| line.condition.reads().intersects(Reads::FROM | Reads::TO))
            || self.first_legs(kind).any(|leg| leg.distance == Distance::OwnHalf);
        if !is_local {
            squares.truncate(1);
            return squares;
        }
        let homes = self.game().facts.kind(kind).homes[Side::White];
        let (mut reached, mut unvisited) = (homes, homes);
        while let Some(from) = unvisited.pop() {
            let onward = SquareSet::of(self.quiet_moves(Subject { kind, from }).map(|(_, to)| to)) & !reached;
            reached |= onward;
            unvisited |= onward;
        }
        squares.retain(|&square| reached == homes || reached.has(square));
        squares
    }

    /// The line and destination of each move on an empty board.
    fn quiet_moves(&self, subject: Subject) -> impl Iterator<Item = (usize, Square)> + use<> {
        self.moves(&self.alone(subject), subject, Status::FRESH).into_iter().map(|(line, played)| (line, played.to))
    }

    /// Where the lines that work from anywhere give most moves.
    fn best_square(&self, kind: PieceId, squares: &[Square]) -> Option<Subject> {
        let is_general = |line: usize| !self.lines(kind)[line].condition.reads().contains(Reads::FROM);
        let subjects = squares.iter().map(|&from| Subject { kind, from });
        subjects.min_by_key(|&subject| Reverse(self.quiet_moves(subject).filter(|&(line, _)| is_general(line)).count()))
    }

    /// A diagram for each line that works only from other squares.
    fn on_other_squares(&self, subject: Subject, squares: &[Square]) -> Vec<Diagram> {
        let mut shown: Vec<usize> = self.quiet_moves(subject).map(|(line, _)| line).collect();
        let mut diagrams = Vec::new();
        for &from in squares {
            let elsewhere = Subject { from, ..subject };
            let new: Vec<usize> =
                self.quiet_moves(elsewhere).map(|(line, _)| line).filter(|line| !shown.contains(line)).collect();
            if !new.is_empty() && diagrams.len() < MOST_OF_A_SORT {
                shown.extend(new);
                let caption = format!("From {}", self.game().geometry.name(from));
                diagrams.push(self.surveyed(caption, self.alone(elsewhere), elsewhere));
            }
        }
        diagrams
    }

    fn across_the_edge(&self, subject: Subject) -> Option<Diagram> {
        let geometry = &self.game().geometry;
        self.first_legs(subject.kind).find(|leg| leg.wrap > geometry.wrap())?;
        let at_edge = Subject { from: geometry.square(0, geometry.rank(subject.from))?, ..subject };
        Some(self.surveyed("From the edge".to_string(), self.alone(at_edge), at_edge))
    }

    fn with_hurdles(&self, subject: Subject) -> Option<Diagram> {
        let hurdle = |leg: &Leg| {
            let needs_one = leg.landing.intersects(Landing::HOP) && !leg.landing.contains(Landing::EMPTY);
            let offset = match leg.distance {
                Distance::Leaps { min, max } if needs_one => leg.leap * min.max(max.min(2)) as i16,
                _ => leg.hurdle?,
            };
            let side = if leg.landing & Landing::HOP == Landing::HOP_ENEMY { Side::Black } else { Side::White };
            Some((self.game().geometry.shift(subject.from, offset).filter(|&square| square != subject.from)?, side))
        };
        let hurdles: Vec<(Square, Side)> = self.first_legs(subject.kind).filter_map(hurdle).collect();
        // Two that point different ways show the idea, and leave the other lines clear.
        let chosen = [*hurdles.first()?, hurdles[hurdles.len() * 3 / 8]];
        let scene = chosen.iter().fold(self.alone(subject), |scene, &(square, side)| self.with(&scene, side, square));
        Some(self.surveyed("With something to hop over".to_string(), scene, subject))
    }

    fn with_blocker(&self, subject: Subject, plain: &Diagram) -> Option<Diagram> {
        let needed = |leg: &Leg| {
            let must_be_empty = !leg.next.is_empty() && leg.landing == Landing::EMPTY;
            leg.clear.first().copied().or(must_be_empty.then_some(leg.leap))
        };
        let mut offsets = self.first_legs(subject.kind).filter_map(needed);
        let square =
            offsets.find_map(|by| self.game().geometry.shift(subject.from, by).filter(|&to| to != subject.from))?;
        let scene = self.with(&plain.position, Side::White, square);
        let mut diagram = self.surveyed("With a piece in its way".to_string(), scene, subject);
        for &lost in plain.signs.keys().filter(|&&lost| lost != square) {
            diagram.signs.entry(lost).or_insert(Sign::Blocked);
        }
        diagram.key().contains(&Sign::Blocked).then_some(diagram)
    }

    fn imitating(&self, subject: Subject) -> Option<Diagram> {
        self.lines(subject.kind).iter().find(|line| matches!(line.way, Way::LikeLastMover))?;
        let mut scene = self.alone(subject);
        scene.state.last_mover = Some(self.extra);
        Some(self.surveyed(format!("After {} has moved", indefinite(&name(self.game(), self.extra))), scene, subject))
    }
}
