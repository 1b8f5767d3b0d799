//! Plays the games on all cores, until they are done or a signal ends the run.

use std::fs::File;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Args, Gathered};
use crate::cli::arguments::PositionArgs;
use crate::cli::files::{self, Overwrite};
use crate::cli::{Failure, VariantArgs, output, signals};
use crate::diagnostic::quoted;
use crate::game::pgn::{Records, with_rules};
use crate::game::{Game, Position, Variant};
use crate::lab::playtest::{Label, Plan, SelfPlay, Series, Shard, Summary};

struct Played {
    set: usize,
    number: u32,
    summary: Summary,
    pgn: Option<String>,
}

pub(super) fn play(args: &Args, game: &str) -> Result<Gathered, Failure> {
    let variants = variants(args, game)?;
    let usual = if args.values { Plan::lighter() } else { Plan::default() };
    let plan = args.plan(Plan { sets: variants.len(), ..usual });
    let numbers: Vec<u32> = args.shard.unwrap_or(Shard::WHOLE).numbers(plan.games).collect();
    if numbers.is_empty() {
        return Err(Failure::Usage(format!("this shard is empty, since there are only {} games", plan.games)));
    }
    let overwrite = Overwrite::Own(&is_own_archive).or_forced(args.force);
    args.pgn.iter().try_for_each(|path| files::check_writable(path, overwrite))?;
    let tables = variants.iter().map(|variant| Ok(SelfPlay::new(variant.clone(), start(args, variant)?)));
    let played = play_all(&plan, &tables.collect::<Result<Vec<_>, Failure>>()?, &numbers, args);

    let pgn: String = played.iter().filter_map(|game| game.pgn.as_deref()).collect();
    let pgn = with_rules(&pgn, &variants[0]);
    let path = args.pgn.as_ref().filter(|_| !played.is_empty());
    let saved = path.map_or(Ok(()), |path| files::write(path, pgn.as_bytes(), overwrite));
    let mut series: Vec<_> = variants.into_iter().map(|variant| Series { variant, rounds: Vec::new() }).collect();
    played.into_iter().for_each(|game| series[game.set].rounds.push(game.summary));
    Ok(Gathered { plan, series, saved })
}

/// The game as it was asked for, and then each set of options that it is compared with.
pub(super) fn variants(args: &Args, game: &str) -> Result<Vec<Variant>, Failure> {
    let load = |more: &str| {
        let with = args.with.iter().map(String::as_str).chain(more.split('+')).map(str::to_owned).collect();
        VariantArgs { game: game.to_owned(), with }.load()
    };
    let base = load("")?;
    let about = base.definition().about.clone();
    let mut variants = vec![base];
    let Some(listed) = &args.compare else { return Ok(variants) };
    for set in listed {
        let variant = load(set)?;
        if variants.iter().any(|other| other.definition().about.chosen == variant.definition().about.chosen) {
            return Err(Failure::Usage(format!("{} would be compared with itself", quoted(set))));
        }
        variants.push(variant);
    }
    for option in about.options.keys().filter(|option| listed.is_empty() && !about.chosen.contains(option)) {
        match load(option) {
            Err(_) if !about.chosen.is_empty() => {
                output::warn(&format!("note: {} is left out, as it does not go with --with\n", quoted(option)));
            }
            loaded => variants.push(loaded?),
        }
    }
    if variants.len() == 1 {
        return Err(Failure::new(format!("{} has no further options to compare", about.name)));
    }
    Ok(variants)
}

/// The position that `--fen` and `--moves` ask for, if either is given.
fn start(args: &Args, variant: &Variant) -> Result<Option<Position>, Failure> {
    let set_up = PositionArgs { fen: args.fen.clone(), moves: args.moves.clone(), seed: None }.set_up(variant)?;
    let position = set_up.position().clone();
    let is_given = args.fen.is_some() || args.moves.is_some();
    match Game::new(position.clone()).outcome() {
        Some(outcome) => Err(Failure::new(format!("the game is over before it starts: {outcome}"))),
        None => Ok(is_given.then_some(position)),
    }
}

/// Whether a file holds the games of a play-test and nothing else.
fn is_own_archive(file: File) -> bool {
    let mut records = Records::new(Box::new(file));
    records.all(|record| record.is_ok_and(|record| Label::read(&record).is_ok())) && !records.has_notes
}

/// The finished games, by set and number. The sets take turns, so that all have games if play is cut short.
fn play_all(plan: &Plan, tables: &[SelfPlay], numbers: &[u32], args: &Args) -> Vec<Played> {
    let is_ended = signals::asked_to_end();
    let wanted = numbers.len() * tables.len();
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left (Ctrl-C reports on those done)");
    let progress = ProgressBar::new(wanted as u64).with_style(style.expect("the template is sound"));
    progress.tick();
    let next = AtomicUsize::new(0);
    let play_next = || {
        let turn = next.fetch_add(1, Relaxed);
        let (set, number) = (turn % tables.len(), *numbers.get(turn / tables.len())?);
        let stop = || is_ended.load(Relaxed);
        let (game, mut summary) = tables[set].play(plan, number, &stop)?;
        if args.values {
            tables[set].play_at_odds(plan, number, game.start(), &mut summary, &stop)?;
        }
        let label = Label { plan: plan.clone(), set, number, quick: summary.quick };
        progress.inc(1);
        Some(Played { set, number, summary, pgn: args.pgn.is_some().then(|| label.write(&game)) })
    };
    let by_thread = rayon::broadcast(|_| std::iter::from_fn(&play_next).collect::<Vec<_>>());
    progress.finish_and_clear();
    let mut played: Vec<Played> = by_thread.into_iter().flatten().collect();
    played.sort_unstable_by_key(|game| (game.set, game.number));
    if played.len() < wanted {
        output::warn(&format!("\ninterrupted after {} of {wanted} games\n", played.len()));
    }
    played
}
