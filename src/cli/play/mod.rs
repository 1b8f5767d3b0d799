//! `wazir play`: a game at the terminal, or over a pipe.

mod asking;
mod commands;
mod computer;
mod input;
mod narration;
mod saving;
mod session;

use std::path::PathBuf;

use super::arguments::PositionArgs;
use super::{Failure, VariantArgs};
use crate::board::{PerSide, Side};
use computer::{Computer, Effort};
use input::Input;
use session::Session;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .variant file, or the name of a game from `wazir list`
    #[arg(required_unless_present = "load", value_hint = clap::ValueHint::FilePath)]
    game: Option<String>,
    /// Turn on these options of the game
    #[arg(long, value_name = "OPTION,…", value_delimiter = ',')]
    with: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Go on with a saved game, which names its own rules, options and start
    #[arg(long, value_name = "PGN", conflicts_with = "fen")]
    load: Option<PathBuf>,
    /// Which game of the file to load
    #[arg(long, value_name = "N", requires = "load")]
    number: Option<std::num::NonZeroUsize>,
    /// Who plays White
    #[arg(long, value_name = "PLAYER", default_value = "human")]
    white: Player,
    /// Who plays Black
    #[arg(long, value_name = "PLAYER", default_value = "human")]
    black: Player,
    #[command(flatten)]
    effort: Effort,
    /// Draw the board in letters, without colour
    #[arg(long)]
    plain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Player {
    Human,
    Engine,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let mut session = open(args)?;
    let mut input = Input::new();
    session.welcome()?;
    while let Some(lines) = input.read(&session)? {
        // A pasted block arrives as one.
        for line in lines.lines() {
            match commands::run(&mut session, line) {
                Ok(()) if session.has_quit => return Ok(()),
                Ok(()) => {}
                Err(Failure::ClosedPipe) => return Ok(()),
                Err(fault) => session.print(&fault.render(session.view.colour))?,
            }
        }
    }
    Ok(())
}

fn open(args: Args) -> Result<Session, Failure> {
    let rules = args.game.map(|game| VariantArgs { game, with: args.with.clone() });
    let players = PerSide([args.white, args.black]);
    let computer = Computer::new(PerSide::from_fn(|side| players[side] == Player::Engine), args.effort);
    let seed = args.position.seed;
    let mut session = match (&args.load, rules) {
        (Some(path), rules) => {
            let mut loaded = saving::read_game(path, args.number, rules.as_ref(), saving::OtherGame::Refuse)?;
            saving::insist_on_options(&loaded.game, &args.with)?;
            args.position.play_moves(&mut loaded.game)?;
            let mut session = Session::new(loaded.rules.clone(), loaded.game.clone(), seed, computer);
            session.adopt(loaded);
            session
        }
        (None, Some(rules)) => {
            let variant = rules.load()?;
            let position = PositionArgs {
                seed: session::seed_for(&variant, seed).filter(|_| args.position.fen.is_none()).or(seed),
                ..args.position
            };
            Session::new(rules, position.set_up(&variant)?, seed, computer)
        }
        (None, None) => unreachable!("the parser wants a game or `--load`"),
    };
    session.view.colour &= !args.plain;
    session.view.flipped = players[Side::White] == Player::Engine && players[Side::Black] == Player::Human;
    Ok(session)
}
