//! How a game has ended.

use std::fmt;

use crate::board::Side;
use crate::english;
use crate::interp::Finish;
use crate::ir::Definition;

/// How a game has ended. It displays as a sentence such as "White wins by checkmate".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    winner: Option<Side>,
    reason: String,
    /// The index of the ending in the rules and the side that it holds for, if one decided the game.
    pub(crate) ending: Option<(usize, Side)>,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// What ended the game, such as "checkmate".
    pub fn reason(&self) -> &str {
        &self.reason
    }

    pub(crate) fn of(game: &Definition, finish: Finish) -> Outcome {
        let reason = english::reason(finish.ending.map(|(index, _)| &game.rules.endings[index]));
        Outcome { winner: finish.winner, reason, ending: finish.ending }
    }

    /// A result that comes from the players or an arbiter, not from the rules.
    pub(crate) fn declared(winner: Option<Side>, reason: &str) -> Outcome {
        Outcome { winner, reason: reason.to_owned(), ending: None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&english::result(self.winner, &self.reason))
    }
}

/// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game that goes on.
pub(crate) fn result_text(outcome: Option<&Outcome>) -> &'static str {
    match outcome.map(Outcome::winner) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Side::White)) => "1-0",
        Some(Some(Side::Black)) => "0-1",
    }
}
