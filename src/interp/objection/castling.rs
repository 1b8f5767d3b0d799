//! Why a piece cannot castle.

use super::{Draft, Mover, Objection, Route};
use crate::board::{Bits, Square, SquareSet};
use crate::interp::{Position, Referee, Role, Status};
use crate::ir::{Castle, Limits};

impl<'a> Referee<'a, SquareSet> {
    /// Why the piece on `from` cannot castle by one of its lines, if it cannot.
    pub fn object_to_castling(self, board: &mut Position, from: Square, line: &'a Castle) -> Option<Objection<'a>> {
        let mover = Mover { piece: board.at(from)?, from };
        if let Some(bound) = board.state.bound_to::<SquareSet>().filter(|bound| !bound.has(from)) {
            return Some(Objection::Bound(bound));
        }
        let Some(castling) = self.castling(board, line, mover).filter(|_| mover.piece.is(Status::MAY_CASTLE)) else {
            return Some(Objection::NoCastlingRight(line.span));
        };
        let influence = self.influence(board);
        if influence.frozen.has(from) {
            return Some(self.limited(board, from, Limits::MOVE));
        }
        if castling.clear.meets(!self.everywhere()) {
            return Some(Objection::OutOfReach);
        }
        if let Some(blocker) =
            (castling.clear & board.occupied()).squares().min_by_key(|square| square.0.abs_diff(from.0))
        {
            return Some(Objection::Blocked(blocker));
        }
        let mut stops = [from].into_iter().chain(castling.crossed.squares());
        if let Some(square) = stops.find(|&square| self.is_in_check_on(board, mover, square)) {
            return self.object_to_standing(board, mover, square);
        }
        let role = Role::Castle(castling.partner);
        let mut moves = Vec::new();
        self.castling_moves(board, &influence, mover, &mut moves);
        if let Some(played) = moves.iter().find(|played| played.role == role && played.to == castling.to) {
            return self.object_to_result(board, played);
        }
        let route = Route { path: castling.crossed, ..Route::to(castling.to) };
        let mut draft = Draft::begin(board, mover.piece, Some(from), role, &route, influence.prey(Some(from)).anyhow)?;
        draft.finish_castling(board, castling.partner, castling.partner_to);
        self.object_to_draft(board, draft, &route, &[(&line.condition, &[], line.span)])
    }

    /// The check that a castling piece would be in on `square`.
    pub(super) fn object_to_standing(self, board: &Position, mover: Mover, square: Square) -> Option<Objection<'a>> {
        let mut board = board.clone();
        board.set(mover.from, None);
        board.set(square, Some(mover.piece));
        let attack = self.checks(&mut board, mover.piece.side()).into_iter().next()?;
        Some(Objection::CastlesInCheck(square, attack))
    }
}
