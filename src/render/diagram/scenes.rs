//! Chooses the scenes that show what is special about a piece.

use std::cmp::Reverse;

use super::illustrator::Scene;
use super::{Diagram, Illustrator, Sign};
use crate::board::{Bits, Side, Square, SquareSet, Vector};
use crate::english::{indefinite, name};
use crate::interp::{Mark, Piece};
use crate::ir::{Distance, Landing, Leg, MoveLine, PieceId, Reads, Way};

/// The most diagrams of one sort, for a piece with very many lines.
pub(super) const MOST_OF_A_SORT: usize = 3;

impl Illustrator {
    /// The piece on an empty board, and then whatever needs another square or other pieces to show.
    pub fn diagrams(&self, kind: PieceId) -> Vec<Diagram> {
        let sides = self.armies.sides(kind);
        let Some(middle) = self.squares.first().map(|&from| self.alone(sides[0], kind, from)) else {
            return Vec::new();
        };
        self.begin_piece();
        let in_full = (!self.has_too_many_routes(&middle)).then(|| self.in_full(kind, &sides));
        in_full.filter(|_| !self.is_spent()).unwrap_or_else(|| self.outline(&middle).into_iter().collect())
    }

    fn in_full(&self, kind: PieceId, sides: &[Side]) -> Vec<Diagram> {
        let stands: Vec<Vec<Scene>> = sides.iter().map(|&side| self.stands(side, kind)).collect();
        let Some(scene) = self.most_open(&stands[0]) else { return Vec::new() };
        let plain = self.surveyed("On an empty board", scene);
        let mut others = self.for_other_lines(scene, &stands.concat());
        others.extend(self.in_company(scene).filter(|_| self.legal_moves(scene).is_empty()));
        others.extend(self.across_the_edge(scene));
        others.extend(self.with_hurdles(scene).filter(|diagram| diagram.signs != plain.signs));
        others.extend(self.with_blocker(scene, &plain));
        others.extend(self.imitating(scene));
        if self.is_spent() {
            return Vec::new();
        }
        others.extend(self.examples(scene));
        others.push(self.aura(scene));
        std::iter::once(plain)
            .chain(others)
            .filter(|diagram| !diagram.signs.is_empty() || diagram.arrow.is_some())
            .collect()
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

    /// The piece alone on each square worth showing it on, the most central first. Where its moves
    /// depend on its square, those are the ones that it can walk to from its start.
    fn stands(&self, side: Side, kind: PieceId) -> Vec<Scene> {
        let game = self.game();
        let reads: Reads = self.lines(kind).iter().map(|line| line.condition.reads()).collect();
        let is_local = reads.intersects(Reads::FROM | Reads::TO)
            || self.first_legs(kind).any(|leg| leg.distance == Distance::OwnHalf);
        let homes = game.facts.kind(kind).homes[side];
        let (mut reached, mut unvisited) = (homes, if is_local { homes } else { SquareSet::EMPTY });
        while let Some(from) = unvisited.pop() {
            let moves = self.legal_moves(&self.alone(side, kind, from));
            let onward = moves.iter().filter(|played| played.promotion.is_none()).map(|played| played.to);
            let onward = SquareSet::of(onward) & !reached;
            reached |= onward;
            unvisited |= onward;
        }
        let is_stand = |&(index, square): &(usize, Square)| {
            reached.has(square) || if is_local { reached == homes } else { index == 0 }
        };
        let squares = self.squares.iter().map(|&square| game.geometry.for_side(square, side));
        let squares = squares.filter(|&square| game.geometry.squares().has(square)).enumerate().filter(is_stand);
        squares.map(|(_, from)| self.alone(side, kind, from)).collect()
    }

    /// Where the lines that work from anywhere give most moves.
    fn most_open<'a>(&self, stands: &'a [Scene]) -> Option<&'a Scene> {
        stands.iter().min_by_key(|scene| {
            let reads = |line: usize| self.lines(scene.kind())[line].condition.reads();
            let moves = self.moves_by_line(scene).into_iter();
            let general = moves.filter(|(line, _)| !reads(*line).intersects(Reads::FROM | Reads::UNMOVED));
            Reverse(SquareSet::of(general.map(|(_, played)| played.to)).count())
        })
    }

    /// A diagram for each line that works only from another square, for the other side, or later in a turn.
    fn for_other_lines(&self, first: &Scene, stands: &[Scene]) -> Vec<Diagram> {
        let caption = |scene: &Scene| match self.game().geometry.name(scene.mover.from) {
            square if scene.side() == first.side() => format!("From {square}"),
            square => format!("For {}, from {square}", scene.side()),
        };
        let mut again = first.clone();
        again.board.state.marks.push(Mark::Again(Some(first.mover.from)));
        let again = self.game().facts.has_again.then(|| (&again, "When it moves again in one turn".to_owned()));
        let mut shown: Vec<usize> = self.moves_by_line(first).into_iter().map(|(line, _)| line).collect();
        let mut shows_more = |scene: &Scene| {
            let count = shown.len();
            for (line, _) in self.moves_by_line(scene) {
                shown.extend((!shown.contains(&line)).then_some(line));
            }
            shown.len() > count
        };
        let scenes = stands.iter().map(|scene| (scene, caption(scene))).chain(again);
        let telling = scenes.filter(|(scene, _)| shows_more(scene)).take(MOST_OF_A_SORT);
        telling.map(|(scene, caption)| self.surveyed(&caption, scene)).collect()
    }

    /// For a piece that cannot move on its own: with the neighbour that gives it most moves.
    fn in_company(&self, scene: &Scene) -> Option<Diagram> {
        let is_near = |&&square: &&Square| (1..=2).contains(&self.distance(scene.mover.from, square));
        let scenes =
            self.squares.iter().filter(is_near).map(|&square| scene.with(square, self.bystander(scene.side())));
        let counted = scenes.map(|scene| (self.legal_moves(&scene).len(), scene));
        let (_, best) = counted.filter(|(count, _)| *count > 0).min_by_key(|(count, _)| Reverse(*count))?;
        self.hurdles(scene).is_empty().then(|| self.surveyed("With another piece near", &best))
    }

    fn across_the_edge(&self, scene: &Scene) -> Option<Diagram> {
        let geometry = &self.game().geometry;
        let crossings = |from: Square| {
            let crosses = |leg: &&Leg| {
                let leap = geometry.facing(scene.side(), leg.leap);
                geometry.shift(from, leap) != geometry.shift_wrapping(from, leap, leg.wrap)
            };
            self.first_legs(scene.kind()).filter(crosses).count()
        };
        self.first_legs(scene.kind()).find(|leg| leg.wrap | geometry.wrap() != geometry.wrap())?;
        let from = self.squares.iter().copied().min_by_key(|&from| Reverse(crossings(from)))?;
        Some(self.surveyed("From the edge", &self.alone(scene.side(), scene.kind(), from)))
    }

    /// The square that lies so far from the watched piece, seen from its seat.
    fn beside(&self, scene: &Scene, by: Vector) -> Option<Square> {
        let geometry = &self.game().geometry;
        geometry.shift(scene.mover.from, geometry.facing(scene.side(), by)).filter(|&to| to != scene.mover.from)
    }

    /// For each way in which the piece hops, a piece that it could hop over.
    fn hurdles(&self, scene: &Scene) -> Vec<(Square, Piece)> {
        let hurdle = |leg: &Leg| {
            let needs_one = leg.landing.intersects(Landing::HOP) && !leg.landing.contains(Landing::EMPTY);
            let offset = match leg.distance {
                Distance::Leaps { min, max } if needs_one => leg.leap * min.max(max.min(2)) as i16,
                _ => leg.hurdle?,
            };
            let side = if leg.landing & Landing::HOP == Landing::HOP_ENEMY { !scene.side() } else { scene.side() };
            Some((self.beside(scene, offset)?, self.bystander(side)))
        };
        self.first_legs(scene.kind()).filter_map(hurdle).collect()
    }

    fn with_hurdles(&self, scene: &Scene) -> Option<Diagram> {
        let hurdles = self.hurdles(scene);
        // Two that point different ways show the idea, and leave the other lines clear.
        let chosen = [*hurdles.first()?, hurdles[hurdles.len() * 3 / 8]];
        let scene = chosen.iter().fold(scene.clone(), |scene, &(square, piece)| scene.with(square, piece));
        Some(self.surveyed("With something to hop over", &scene))
    }

    fn with_blocker(&self, scene: &Scene, plain: &Diagram) -> Option<Diagram> {
        let needed = |leg: &Leg| {
            let must_be_empty = !leg.next.is_empty() && leg.landing == Landing::EMPTY;
            leg.clear.first().copied().or(must_be_empty.then_some(leg.leap))
        };
        let square = self.first_legs(scene.kind()).filter_map(needed).find_map(|by| self.beside(scene, by))?;
        let mut diagram = self.surveyed("With a piece in its way", &scene.with(square, self.bystander(scene.side())));
        for &lost in plain.signs.keys().filter(|&&lost| lost != square) {
            diagram.signs.entry(lost).or_insert(Sign::Blocked);
        }
        diagram.key().contains(&Sign::Blocked).then_some(diagram)
    }

    fn imitating(&self, scene: &Scene) -> Option<Diagram> {
        let model = self.bystander(!scene.side()).kind();
        let mut scene = self.game().facts.kind(scene.kind()).imitates.then(|| scene.clone())?;
        scene.board.state.last_mover = Some(model);
        Some(self.surveyed(&format!("After {} has moved", indefinite(&name(self.game(), model))), &scene))
    }
}
