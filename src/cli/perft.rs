//! `wazir perft`: counts the sequences of legal moves of a given length.

use std::io::Write;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{Failure, GameArgs, output};
use crate::game::{MAX_PERFT_DEPTH, Position};
use crate::interp::Move;

const MAX_THREADS: i64 = 1024;

/// From this depth the work is shared out by the first two moves, so that no thread is left with a long tail.
const SPLIT_DEPTH: u32 = 4;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many moves each sequence has, up to 64
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    /// How many threads to count with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: u16,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let game = args.game.load()?;
    let position = game.position();
    let mut out = output::stdout();
    let Some(rest) = args.depth.checked_sub(1) else { return Ok(writeln!(out, "1")?) };
    let list = position.move_list();
    let first_moves = list.in_reading_order();
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.into())
        .stack_size(8 << 20)
        .use_current_thread()
        .build();
    let threads = threads.map_err(|error| Failure::new(format!("cannot start {} threads: {error}", args.threads)))?;
    let progress = progress_bar(first_moves.len());
    let count = |first: &&Move| {
        let count = count_after(position, first, rest);
        progress.inc(1);
        count
    };
    let counts: Vec<u64> = threads.install(|| first_moves.par_iter().with_max_len(1).map(count).collect());
    progress.finish_and_clear();
    if args.divide {
        for (first, count) in first_moves.iter().zip(&counts) {
            writeln!(out, "{}: {count}", list.coordinate(first))?;
        }
    }
    Ok(writeln!(out, "{}", counts.iter().sum::<u64>())?)
}

fn count_after(position: &Position, first: &Move, depth: u32) -> u64 {
    let rules = position.variant().rules();
    let after = rules.play(position.board(), first);
    if depth < SPLIT_DEPTH {
        return rules.cursor(&after).perft(depth);
    }
    rules.legal_moves(&after).par_iter().map(|second| rules.cursor(&rules.play(&after, second)).perft(depth - 1)).sum()
}

/// Drawn on standard error, and only on a terminal.
fn progress_bar(first_moves: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:40} {pos}/{len} first moves, {eta} left").expect("the template is sound");
    ProgressBar::new(first_moves as u64).with_style(style)
}
