//! All that is said of a game in English: its rules, and what they make of a position or a move.
//!
//! Every rule is read for one side, so the words address that side as "you". They may hold any
//! character that the file does: whoever shows them must escape them.

mod castling;
mod conditions;
mod courses;
mod effects;
mod grammar;
mod leaps;
mod narrator;
mod notes;
mod numbers;
mod patterns;
mod pieces;
mod places;
mod promotion;
mod regions;
mod results;
mod rulebook;
mod rules;
mod terms;
mod who;

use crate::analysis::{Forecast, Truth};
use crate::board::{Side, SquareSet};
use crate::diagnostic::listed;
use crate::ir::{Condition, Definition, PieceId};
pub(crate) use grammar::{indefinite, paragraphs, sentence};
pub(crate) use narrator::{Narrator, Reason};
pub(crate) use results::{reason, result, whose_move};
pub(crate) use rulebook::Rulebook;
pub(crate) use rules::{credits, title};
use terms::Terms;

/// A piece's name as it is spoken: `CannonPawn` is "Cannon Pawn".
pub(crate) fn name(game: &Definition, kind: PieceId) -> String {
    game.piece(kind).spoken_name()
}

/// What a phrase is about, which decides its pronouns.
#[derive(Clone, Copy)]
struct Voice<'a> {
    game: &'a Definition,
    /// Whether "it" is the moving piece, as in a piece's own lines, or else a move.
    of_piece: bool,
    /// Whether the board is the one after the move, where the mover has left its starting square.
    is_after: bool,
    /// The side that the rule is read for, if it is always the same.
    side: Option<Side>,
    /// Where the inventor's names are noted to be explained. Without it they are quoted as the file has them.
    terms: Option<&'a Terms>,
}

impl<'a> Voice<'a> {
    fn of_move(game: &'a Definition) -> Self {
        Voice { game, of_piece: false, is_after: false, side: None, terms: None }
    }

    fn sides(self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(move |&side| self.side.is_none_or(|only| only == side))
    }

    /// The answer, if it is the same whenever the condition is read.
    fn is_certain(self, condition: &Condition) -> Truth {
        let answers = self.sides().map(|side| Forecast::<SquareSet>::new(self.game, side).truth(condition));
        answers.reduce(|a, b| a.filter(|_| a == b))?
    }

    fn mover(self) -> &'static str {
        if self.of_piece { "it" } else { "the moving piece" }
    }

    /// "Queen, Rook or Bishop"
    fn names(self, kinds: impl IntoIterator<Item = PieceId>, last: &str) -> String {
        listed(kinds.into_iter().map(|kind| name(self.game, kind)), last)
    }
}
