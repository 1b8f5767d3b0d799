//! `wazir show`: a position, as a picture or as JSON.

use std::io::Write;

use serde_json::json;

use super::{Failure, GameArgs, output};
use crate::game::{Game, Outcome, result_text};
use crate::render::svg;
use crate::render::text::{self, View};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print the FEN, check and result as JSON
    #[arg(long)]
    json: bool,
    /// Print an SVG picture of the position
    #[arg(long, conflicts_with = "json")]
    svg: bool,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let game = args.game.load()?;
    let position = game.position();
    let mut out = output::stdout();
    if args.json {
        let outcome = game.outcome();
        let (result, reason) = (result_text(outcome.as_ref()), outcome.as_ref().map(Outcome::reason));
        writeln!(
            out,
            "{}",
            json!({"fen": position.to_string(), "check": position.is_check(), "result": result, "reason": reason})
        )?;
    } else if args.svg {
        write!(out, "{}", svg::position(game.variant().definition(), game.board()))?;
    } else {
        let view = View { colour: output::stdout_has_colour(), glyphs: output::has_glyphs(), ..View::default() };
        writeln!(out, "{}\n{}\n{position}", picture(&game, view), status(&game))?;
    }
    Ok(())
}

/// The board, with its last move marked.
pub(super) fn picture(game: &Game, view: View<'_>) -> String {
    text::board(game.variant().definition(), game.board(), View { last_move: game.moves().last(), ..view })
}

/// The result, or else whose move it is.
pub(super) fn status(game: &Game) -> String {
    let position = game.position();
    if let Some(outcome) = game.outcome() {
        return format!("{outcome} ({}).", result_text(Some(&outcome)));
    }
    let again = if position.board().state.is_continuing() { " again" } else { "" };
    let check = if position.is_check() { ", in check" } else { "" };
    format!("{} to move{again}{check}.", position.turn())
}
