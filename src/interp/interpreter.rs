//! One game, ready to be played.

use super::cursor::Driven;
use super::reference::Reference;
use super::{Cursor, Finish, Move, Position, Referee, Repetition};
use crate::board::{Side, SquareSet};
use crate::ir::Definition;

pub(crate) struct Interpreter {
    game: Definition,
}

impl Interpreter {
    pub fn new(game: Definition) -> Self {
        Interpreter { game }
    }

    pub fn game(&self) -> &Definition {
        &self.game
    }

    /// A cursor on the fast generator.
    pub fn cursor(&self, position: &Position) -> Box<dyn Cursor + '_> {
        self.reference_cursor(position)
    }

    pub fn reference_cursor(&self, position: &Position) -> Box<dyn Cursor + '_> {
        Box::new(Driven::<SquareSet, _>::new(&self.game, &Reference, position))
    }

    /// The rules step by step, for explaining them.
    pub fn referee(&self) -> Referee<'_, SquareSet> {
        Referee::new(&self.game, &Reference)
    }

    /// The legal moves, in an order that depends only on the position.
    pub fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.cursor(position).legal_moves(&mut moves);
        moves.sort_unstable();
        moves
    }

    /// The position after a legal move.
    pub fn play(&self, position: &Position, played: &Move) -> Position {
        let mut cursor = self.cursor(position);
        cursor.make(played);
        let mut after = cursor.position();
        after.tidy_castling_rights(&self.game);
        after
    }

    pub fn in_check(&self, position: &Position, side: Side) -> bool {
        self.cursor(position).in_check(side)
    }

    pub fn finish(&self, position: &Position, repetition: Repetition) -> Option<Finish> {
        self.cursor(position).finish(None, repetition)
    }

    /// `start` with the game's `shuffle`, if any, applied. `None` if no arrangement meets its condition.
    pub fn shuffled(&self, start: &Position, seed: u64) -> Option<Position> {
        match &self.game.setup.shuffle {
            Some(shuffle) => self.referee().shuffled(start, shuffle, seed),
            None => Some(start.clone()),
        }
    }
}
