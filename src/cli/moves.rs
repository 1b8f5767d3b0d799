//! `wazir moves`: the legal moves, one a line.

use std::io::Write;

use super::{Failure, GameArgs, output};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Write algebraic notation (Nf3) and not coordinates (g1f3)
    #[arg(long)]
    san: bool,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let game = args.game.load()?;
    let list = game.position().move_list();
    let text = |played| if args.san { list.algebraic(played) } else { list.coordinate(played) };
    let lines: String = list.in_reading_order().into_iter().map(|played| text(played) + "\n").collect();
    Ok(output::stdout().write_all(lines.as_bytes())?)
}
