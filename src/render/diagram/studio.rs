//! A copy of a game in which one piece can be watched without the rest of the rules interfering.

use std::cmp::Reverse;

use super::{Sign, Signs};
use crate::board::{Bits, Side, Square};
use crate::interp::{Interpreter, Move, Mover, Piece, Position, Status};
use crate::ir::{Definition, PieceId};

pub(crate) struct Studio {
    interpreter: Interpreter,
    /// The most ordinary kind, which plays victims, hurdles and blockers.
    pub(super) extra: PieceId,
}

/// A White piece on a square.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub kind: PieceId,
    pub from: Square,
}

impl Studio {
    pub fn new(game: &Definition) -> Studio {
        let ordinariness = |&kind: &PieceId| {
            let piece = game.piece(kind);
            let count = game.facts.kind(kind).start_count[Side::Black];
            (piece.auras.is_empty(), piece.limits.is_empty(), piece.royal.is_none(), count)
        };
        let extra = game.piece_ids().max_by_key(ordinariness).unwrap_or(PieceId(0));
        let mut bare = game.clone();
        bare.rules.forbids.clear();
        bare.rules.triggers.retain(|rule| rule.movers.is_some());
        bare.pieces.iter_mut().for_each(|piece| piece.promotions.clear());
        Studio { interpreter: Interpreter::new(bare), extra }
    }

    pub(super) fn game(&self) -> &Definition {
        self.interpreter.game()
    }

    /// The subject on an otherwise empty board.
    pub(super) fn alone(&self, subject: Subject) -> Position {
        let mut scene = Position::empty(self.game());
        scene.set(subject.from, Some(Piece::new(Side::White, subject.kind)));
        scene
    }

    /// The scene with one more piece.
    pub(super) fn with(&self, scene: &Position, side: Side, square: Square) -> Position {
        let mut fuller = scene.clone();
        fuller.set(square, Some(Piece::new(side, self.extra)));
        fuller
    }

    /// The board's squares, the nearest to its middle first.
    pub(super) fn squares_by_centrality(&self) -> Vec<Square> {
        let geometry = &self.game().geometry;
        let off = |line: u8, side: u8| (2 * i32::from(line) + 1 - i32::from(side)).pow(2);
        let mut squares: Vec<Square> = geometry.squares().squares().collect();
        squares.sort_by_key(|&at| off(geometry.file(at), geometry.files()) + off(geometry.rank(at), geometry.ranks()));
        squares
    }

    /// The subject's moves, each with the index of its line, as a piece with this status.
    pub(super) fn moves(&self, scene: &Position, subject: Subject, status: Status) -> Vec<(usize, Move)> {
        let (referee, mut board) = (self.interpreter.referee(), scene.clone());
        let mover = Mover { piece: Piece::new(Side::White, subject.kind).with(status), from: subject.from };
        board.set(subject.from, Some(mover.piece));
        let influence = referee.influence(&mut board);
        let lines = &self.game().piece(subject.kind).moves;
        let mut found = Vec::new();
        for usage in referee.usages(&mut board, &influence, mover) {
            let own = usage.copier.unwrap_or(usage.line);
            let Some(index) = lines.iter().position(|line| std::ptr::eq(line, own)) else { continue };
            let mut moves = Vec::new();
            referee.line_moves(&mut board, &influence, usage, mover, &mut moves);
            found.extend(moves.into_iter().map(|played| (index, played)));
        }
        found
    }

    /// Where the subject can go in this scene, and where it could capture an enemy by landing on it.
    pub(super) fn survey(&self, scene: &Position, subject: Subject) -> Signs {
        let mut signs = self.survey_as(scene, subject, Status::SPENT);
        let facts = self.game().facts.kind(subject.kind);
        if facts.tracks_unmoved || facts.tracks_spent || facts.leads_castling {
            for square in self.survey_as(scene, subject, Status::FRESH).into_keys() {
                signs.entry(square).or_insert(Sign::Special);
            }
        }
        signs
    }

    fn survey_as(&self, scene: &Position, subject: Subject, status: Status) -> Signs {
        let moves = self.moves(scene, subject, status);
        let sign = |square: Square| {
            let hunted = self.moves(&self.with(scene, Side::Black, square), subject, status);
            let lands_on = |moves: &[(usize, Move)]| moves.iter().any(|(_, played)| played.to == square);
            match (scene.at(square).is_none() && lands_on(&moves), lands_on(&hunted)) {
                (true, true) => Some(Sign::MoveOrCapture),
                (true, false) => Some(Sign::Move),
                (false, true) => Some(Sign::Capture),
                (false, false) => None,
            }
        };
        let open = *self.game().geometry.squares() & !scene.side(Side::White);
        open.squares().filter_map(|square| Some((square, sign(square)?))).collect()
    }

    /// The squares on which one of the subject's auras would act on a piece of either side.
    pub(super) fn aura_signs(&self, subject: Subject) -> Signs {
        let (referee, alone) = (self.interpreter.referee(), self.alone(subject));
        let owner = Piece::new(Side::White, subject.kind);
        let mut kinds: Vec<PieceId> = self.game().piece_ids().collect();
        kinds.sort_by_key(|&kind| Reverse(kind == self.extra));
        let mut signs = Signs::new();
        for aura in &self.game().piece(subject.kind).auras {
            let felt_by = |piece: Piece| {
                let feels = |&square: &Square| {
                    let mut scene = alone.clone();
                    scene.set(square, Some(piece));
                    square != subject.from && referee.aura_reaches(&mut scene, aura, owner, subject.from).has(square)
                };
                self.game().geometry.squares().squares().filter(feels).collect::<Vec<_>>()
            };
            let pieces = kinds.iter().flat_map(|&kind| Side::BOTH.map(|side| Piece::new(side, kind)));
            let felt = pieces.map(felt_by).find(|squares| !squares.is_empty());
            signs.extend(felt.into_iter().flatten().map(|square| (square, Sign::Aura)));
        }
        signs
    }
}
