//! The reference generator: walks every line of every piece, and tests every move by making it.
//! It has no tables or shortcuts, and the fast generator is held to it.

use super::cursor::Driver;
use super::evaluate::Scope;
use super::generate::Mover;
use super::influence::Influence;
use super::moves::merge_ways;
use super::referee::Generator;
use super::{Board, Move, Piece, Referee};
use crate::board::{Bits, Side};
use crate::ir::Hands;

pub(super) struct Reference;

impl<B: Bits> Generator<B> for Reference {
    fn attacked(&self, referee: Referee<'_, B>, board: &mut Board<B>, _: Side, attackers: B, targets: B) -> B {
        let influence = referee.influence(board);
        attackers.squares().fold(B::EMPTY, |all, from| all | referee.attacked_from(board, &influence, from, targets))
    }

    fn permitted_moves(&self, referee: Referee<'_, B>, board: &mut Board<B>, moves: &mut Vec<Move>) {
        referee.add_moves(board, moves, usize::MAX);
    }

    fn has_moves(&self, referee: Referee<'_, B>, board: &mut Board<B>) -> bool {
        let mut moves = Vec::new();
        referee.add_moves(board, &mut moves, 1);
        !moves.is_empty()
    }
}

impl<B: Bits> Driver<B> for Reference {}

impl<'a, B: Bits> Referee<'a, B> {
    /// Adds the permitted moves of one piece after another, until the list has `enough`.
    fn add_moves(self, board: &mut Board<B>, moves: &mut Vec<Move>, enough: usize) {
        let influence = self.influence(board);
        let side = board.turn();
        let bound_to = board.state.bound_to::<B>();
        for from in (self.movable(board) & bound_to.unwrap_or(!B::EMPTY)).squares() {
            let Some(piece) = board.at(from).map(|piece| piece.acting_for(side)) else { continue };
            let start = moves.len();
            self.piece_moves(board, &influence, Mover { piece, from }, moves);
            self.keep_safe_results(board, moves, start);
            if moves.len() >= enough {
                return;
            }
        }
        for kind in self.game.piece_ids() {
            if bound_to.is_none() && (board.held(side, kind) > 0 || self.game.facts.drops_from_reserves) {
                let start = moves.len();
                self.drop_moves(board, &influence, Piece::new(side, kind), self.everywhere(), moves);
                self.keep_safe_results(board, moves, start);
            }
        }
    }

    /// The pieces that the side to move may move: its own, neutral ones, and those that it controls.
    pub fn movable(self, board: &mut Board<B>) -> B {
        let (scope, enemies) = (Scope::of_side(board.turn()), board.side(!board.turn()));
        let own = board.prey_of(!board.turn());
        self.game
            .rules
            .controls
            .iter()
            .fold(own, |all, rule| all | self.squares_within(board, &scope, &rule.pieces, enemies))
    }

    /// Adds a piece's moves, safe or not, once for each way of making them.
    pub fn piece_moves(self, board: &mut Board<B>, influence: &Influence<'a, B>, mover: Mover, moves: &mut Vec<Move>) {
        for usage in self.usages(board, influence, mover) {
            self.line_moves(board, influence, usage, mover, moves);
        }
        if mover.piece.side() == board.turn() || self.game.rules.controls.is_empty() {
            self.castling_moves(board, influence, mover, moves);
        }
    }

    /// Reduces `moves[start..]`, all of one piece, to one move for each safe result.
    fn keep_safe_results(self, board: &mut Board<B>, moves: &mut Vec<Move>, start: usize) {
        merge_ways(moves, start, self.game.rules.hands != Hands::Discarded);
        moves.extract_if(start.., |played| !self.is_safe(board, played)).for_each(drop);
    }
}
