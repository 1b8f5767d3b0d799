//! `wazir playtest`: the computer plays a game against itself many times, and reports on it.

mod merge;
mod run;

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, output};
use crate::lab::playtest::{Plan, Report, Series, Shard};
use crate::lab::text;
use crate::text::fingerprint;

const MAX_GAMES: i64 = 1_000_000;
const MAX_PLIES: i64 = 10_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .variant file, or the name of a game from `wazir list`. With --from, the games may name it
    #[arg(value_hint = clap::ValueHint::FilePath, required_unless_present = "from")]
    game: Option<String>,
    /// Turn on these options of the game
    #[arg(long, value_name = "OPTION,…", value_delimiter = ',')]
    with: Vec<String>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Play these moves first, in either notation
    #[arg(long)]
    moves: Option<String>,
    /// How many games to play, of each set of options [default: 400]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: Option<u32>,
    /// Pick another series of games [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many positions the players look at for each move [default: 4000, or 1000 with --values]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop a game after this many moves of either side, and score it as a draw [default: 400]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PLIES))]
    max_plies: Option<u32>,
    /// Set the game beside each of its options, or beside those listed; `+` joins options into one set
    #[arg(long, value_name = "A,B+C,…", value_delimiter = ',', num_args = 0..=1)]
    compare: Option<Vec<String>>,
    /// Estimate what each piece is worth, with further games that start at odds
    #[arg(long)]
    values: bool,
    /// Keep the games in this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Overwrite that file, even if no play-test wrote it
    #[arg(long, requires = "pgn")]
    force: bool,
    /// Play only one part of the games, such as the second of eight: 2/8
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Report on the games that --pgn kept in these files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["shard", "pgn"])]
    from: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// A play-test's games, played or read.
struct Gathered {
    plan: Plan,
    series: Vec<Series>,
    /// Whether `--pgn` could keep them.
    saved: Result<(), Failure>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let Gathered { plan, series, saved } = match &args.game {
        Some(game) if args.from.is_empty() => run::play(&args, game)?,
        _ => merge::gather(&args)?,
    };
    // A file that could not be written is no reason to lose the report as well.
    let shown = show(&args, &plan, &series);
    saved.and(shown)
}

fn show(args: &Args, plan: &Plan, series: &[Series]) -> Result<(), Failure> {
    let report = Report::of(plan, series, args.values);
    let report = report.ok_or_else(|| Failure::new("no game was finished, so there is nothing to report"))?;
    let text = match args.json {
        true => format!("{}\n", serde_json::json!(report)),
        false => text::playtest::report(&report, output::stdout_has_colour()),
    };
    Ok(output::stdout().write_all(text.as_bytes())?)
}

impl Args {
    /// `usual`, with the settings that are given.
    fn plan(&self, usual: Plan) -> Plan {
        let names_start = self.fen.is_some() || self.moves.is_some();
        let start = || fingerprint([&self.fen, &self.moves].map(|text| text.as_deref().unwrap_or_default()));
        Plan {
            seed: self.seed.unwrap_or(usual.seed),
            games: self.games.unwrap_or(usual.games),
            nodes: self.nodes.unwrap_or(usual.nodes),
            max_plies: self.max_plies.unwrap_or(usual.max_plies),
            start: if names_start { start() } else { usual.start },
            ..usual
        }
    }
}
