//! How a game stands, as text: its board, and its result or whose move it is.

use super::text::{self, View};
use crate::english::whose_move;
use crate::game::{Game, result_text};

/// The board, the status and the FEN, without colour or a last line end.
pub(crate) fn plain(game: &Game) -> String {
    format!("{}{}\n{}", picture(game, View::default()), status(game), game.position())
}

/// The board, with its last move marked.
pub(crate) fn picture(game: &Game, view: View<'_>) -> String {
    text::board(game.variant().definition(), game.board(), View { last_move: game.moves().last(), ..view })
}

/// The result, or else whose move it is.
pub(crate) fn status(game: &Game) -> String {
    match game.outcome() {
        Some(outcome) => format!("{outcome} ({}).", result_text(Some(&outcome))),
        None => whose_move(game.board(), game.position().is_check()),
    }
}
