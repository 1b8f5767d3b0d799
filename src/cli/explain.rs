//! `wazir explain`: a game's rules, or one piece's, in words and diagrams.

use std::io::Write;

use super::{Failure, VariantArgs, output};
use crate::diagnostic::{did_you_mean, listed, quoted};
use crate::ir::{Definition, PieceId};
use crate::render::sheet;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: VariantArgs,
    /// A piece's name or symbol; without it, the whole game
    piece: Option<String>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let variant = args.game.load()?;
    let game = variant.definition();
    let text = match &args.piece {
        Some(word) => sheet::piece(game, find_piece(game, word)?),
        None => sheet::game(game, true),
    };
    Ok(write!(output::stdout(), "{text}")?)
}

/// The piece with this name, however it is spaced or capitalised, or else with this symbol.
fn find_piece(game: &Definition, word: &str) -> Result<PieceId, Failure> {
    let loosely = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let named = |same: &dyn Fn(&str) -> bool| game.piece_ids().find(|&kind| same(&game.piece(kind).name));
    let found = named(&|name| name == word).or_else(|| named(&|name| loosely(name) == loosely(word)));
    found.or_else(|| game.piece_with_symbol(word)).ok_or_else(|| {
        let names = game.pieces.iter().map(|piece| &piece.name);
        let help =
            did_you_mean(word, names.clone()).unwrap_or_else(|| format!("its pieces are {}", listed(names, "and")));
        Failure::new(format!("{} has no piece called {}", game.about.name, quoted(word))).help(help)
    })
}
