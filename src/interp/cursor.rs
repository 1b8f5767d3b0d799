//! A position that moves are made on and taken back, for searches. It hides the width of its sets.

use super::hash::{changes_hash, material_change, material_hash, piece_key, state_hash};
use super::referee::Generator;
use super::{Board, Finish, Move, Piece, Position, Referee, Repetition, State};
use crate::board::{Bits, PerSide, Side, Square};
use crate::ir::Definition;

/// Methods that only ask take `&mut self` to try moves, and leave the position as it was.
pub(crate) trait Cursor: Send {
    /// Adds the legal moves: none after an ending that perft does not play on through.
    fn legal_moves(&mut self, moves: &mut Vec<Move>);
    /// Adds those legal moves that are [forcing](Move::is_forcing).
    fn forcing_moves(&mut self, moves: &mut Vec<Move>);
    /// Adds at least those legal moves after which the other side is in check.
    fn checking_moves(&mut self, moves: &mut Vec<Move>);
    /// False only if the other side is surely not in check after this move.
    fn may_check(&self, played: &Move) -> bool;
    /// Whether the side to move has a legal move, or would have if the game were not over.
    fn has_moves(&mut self) -> bool;
    fn perft(&mut self, depth: u32) -> u64;

    fn make(&mut self, played: &Move);
    /// Takes back the last move, which must be `played`.
    fn unmake(&mut self, played: &Move);
    /// Hands the turn over without a move.
    fn pass(&mut self);
    fn unpass(&mut self);

    fn in_check(&mut self, side: Side) -> bool;
    /// How the game has ended, if it has. `has_moves` saves working that out, if the caller knows.
    fn finish(&mut self, has_moves: Option<bool>, repetition: Repetition) -> Option<Finish>;
    /// [`Repetition::refrains_kept`] for moves that lead from this position back to it.
    fn refrains_kept(&mut self, cycle: &[Move]) -> PerSide<u8>;

    /// Covers everything but move counters.
    fn hash(&self) -> u64;
    fn state(&self) -> &State;
    /// Indexed by square.
    fn cells(&self) -> &[Option<Piece>];
    /// Indexed by kind.
    fn hands(&self) -> &[PerSide<u32>];
    fn position(&self) -> Position;

    /// Edits the position. Take back any moves first.
    fn set(&mut self, square: Square, piece: Option<Piece>);
    fn state_mut(&mut self) -> &mut State;
}

/// What a [`Cursor`] needs of a generator. The defaults are the plain way to do each.
pub(super) trait Driver<B: Bits>: Generator<B> + Sized {
    fn is_halted(&self, referee: Referee<'_, B>, board: &mut Board<B>) -> bool {
        referee.is_halted(board)
    }

    fn play(&self, referee: Referee<'_, B>, board: &mut Board<B>, played: &Move) -> State {
        referee.play(board, played)
    }

    fn finish(
        &self,
        referee: Referee<'_, B>,
        board: &mut Board<B>,
        has_moves: Option<bool>,
        repetition: Repetition,
    ) -> Option<Finish> {
        referee.finish(board, has_moves, repetition)
    }

    fn legal_moves(&self, referee: Referee<'_, B>, board: &mut Board<B>, moves: &mut Vec<Move>) {
        referee.legal_moves(board, moves);
    }

    /// Adds at least the legal moves that give check.
    fn checking_moves(&self, referee: Referee<'_, B>, board: &mut Board<B>, moves: &mut Vec<Move>) {
        referee.legal_moves(board, moves);
    }

    fn may_check(&self, _: &Definition, _: &Board<B>, _: &Move) -> bool {
        true
    }

    /// Adds at least the legal moves that are forcing.
    fn forcing_moves(&self, referee: Referee<'_, B>, board: &mut Board<B>, moves: &mut Vec<Move>) {
        referee.legal_moves(board, moves);
    }

    /// The number of legal moves. `scratch` is left as it was.
    fn count_moves(&self, referee: Referee<'_, B>, board: &mut Board<B>, scratch: &mut Vec<Move>) -> u64 {
        let start = scratch.len();
        referee.legal_moves(board, scratch);
        scratch.drain(start..).len() as u64
    }
}

pub(super) struct Driven<'a, B: Bits, D> {
    game: &'a Definition,
    driver: &'a D,
    board: Board<B>,
    material_hash: u64,
    history: Vec<(State, u64)>,
}

impl<'a, B: Bits, D: Driver<B>> Driven<'a, B, D> {
    pub fn new(game: &'a Definition, driver: &'a D, position: &Position) -> Self {
        let board = position.resized();
        Driven { game, driver, material_hash: material_hash(game, &board), board, history: Vec::new() }
    }

    #[inline]
    fn referee(&self) -> Referee<'a, B> {
        Referee::new(self.game, self.driver)
    }

    /// `lists` holds a move list for each ply still to go.
    fn count_sequences(&mut self, lists: &mut [Vec<Move>]) -> u64 {
        let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
        let referee = self.referee();
        if self.driver.is_halted(referee, &mut self.board) {
            return 0;
        }
        if deeper.is_empty() {
            return self.driver.count_moves(referee, &mut self.board, moves);
        }
        moves.clear();
        self.driver.legal_moves(referee, &mut self.board, moves);
        let mut count = 0;
        for played in moves.iter() {
            let before = self.driver.play(referee, &mut self.board, played);
            count += self.count_sequences(deeper);
            self.board.revert(self.game, played, before);
        }
        count
    }
}

impl<B: Bits, D: Driver<B>> Cursor for Driven<'_, B, D> {
    fn legal_moves(&mut self, moves: &mut Vec<Move>) {
        let referee = self.referee();
        if !self.driver.is_halted(referee, &mut self.board) {
            self.driver.legal_moves(referee, &mut self.board, moves);
        }
    }

    fn forcing_moves(&mut self, moves: &mut Vec<Move>) {
        let (referee, start) = (self.referee(), moves.len());
        if !self.driver.is_halted(referee, &mut self.board) {
            self.driver.forcing_moves(referee, &mut self.board, moves);
            moves.extract_if(start.., |played| !played.is_forcing()).for_each(drop);
        }
    }

    fn checking_moves(&mut self, moves: &mut Vec<Move>) {
        let referee = self.referee();
        if !self.driver.is_halted(referee, &mut self.board) {
            self.driver.checking_moves(referee, &mut self.board, moves);
        }
    }

    fn may_check(&self, played: &Move) -> bool {
        self.driver.may_check(self.game, &self.board, played)
    }

    fn has_moves(&mut self) -> bool {
        self.driver.has_moves(self.referee(), &mut self.board)
    }

    fn perft(&mut self, depth: u32) -> u64 {
        self.count_sequences(&mut vec![Vec::new(); depth as usize])
    }

    fn make(&mut self, played: &Move) {
        let before = self.driver.play(self.referee(), &mut self.board, played);
        self.history.push((before, self.material_hash));
        self.material_hash = self.material_hash.wrapping_add(material_change(self.game, played));
    }

    fn unmake(&mut self, played: &Move) {
        let (before, material_hash) = self.history.pop().expect("a move was made");
        self.board.revert(self.game, played, before);
        self.material_hash = material_hash;
    }

    fn pass(&mut self) {
        self.history.push((self.board.pass(), self.material_hash));
    }

    fn unpass(&mut self) {
        (self.board.state, _) = self.history.pop().expect("the turn was passed");
    }

    fn in_check(&mut self, side: Side) -> bool {
        self.referee().in_check(&mut self.board, side)
    }

    fn finish(&mut self, has_moves: Option<bool>, repetition: Repetition) -> Option<Finish> {
        self.driver.finish(self.referee(), &mut self.board, has_moves, repetition)
    }

    fn refrains_kept(&mut self, cycle: &[Move]) -> PerSide<u8> {
        self.referee().refrains_kept(&mut self.board.clone(), cycle)
    }

    fn hash(&self) -> u64 {
        let changes = if self.game.facts.has_changes { changes_hash(self.game, &self.board) } else { 0 };
        self.material_hash.wrapping_add(state_hash(self.game, &self.board.state)).wrapping_add(changes)
    }

    fn state(&self) -> &State {
        &self.board.state
    }

    fn cells(&self) -> &[Option<Piece>] {
        self.board.cells()
    }

    fn hands(&self) -> &[PerSide<u32>] {
        self.board.hands()
    }

    fn position(&self) -> Position {
        self.board.resized()
    }

    fn set(&mut self, square: Square, piece: Option<Piece>) {
        let before = self.board.set(square, piece);
        self.material_hash =
            self.material_hash.wrapping_add(piece_key(square, piece)).wrapping_sub(piece_key(square, before));
    }

    fn state_mut(&mut self) -> &mut State {
        &mut self.board.state
    }
}
