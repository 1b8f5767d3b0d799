//! `wazir solve`: one ending worked out exactly, or a table of which pieces can force mate.

use std::io::Write;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::columns::{self, Align, grouped, percent, title};
use super::{Failure, VariantArgs, output, show};
use crate::diagnostic::{printable, quoted};
use crate::game::pgn::numbered_moves;
use crate::game::{Game, Position, Variant};
use crate::lab::solve::{Crew, Line, Material, Progress, Refusal, Solution, assumptions, solve};
use crate::render::text::View;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// White's pieces and Black's, as in KQvKR. Without it, each piece is tried against a bare King
    ending: Option<String>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let variant = args.variant.load()?;
    let text = match &args.ending {
        Some(ending) => one_ending(&variant, ending, args.json)?,
        None => each_piece(&variant, args.json)?,
    };
    Ok(output::stdout().write_all(text.as_bytes())?)
}

fn one_ending(variant: &Variant, ending: &str, as_json: bool) -> Result<String, Failure> {
    let game = variant.definition();
    let place = format!("cannot solve {}", quoted(ending));
    let material = Material::parse(game, ending).map_err(|error| Failure::new(error.to_string()).within(&place))?;
    let refused = |refusal| failure(&refusal).within(&place);
    let assumed = assumptions(game, [&material]).map_err(refused)?;
    let name = material.text(game);
    let solution = solve(variant.rules(), &material, &Threads::for_ending(&name)).map_err(refused)?;
    if as_json {
        let mut figures = figures(variant, &name, &solution);
        figures["assumptions"] = assumed.into();
        return Ok(format!("{figures}\n"));
    }
    let (won, legal) = (grouped(solution.won), grouped(solution.legal));
    let heading = output::styled(output::STRONG, &format!("{name} in {}", title(variant)), output::stdout_has_colour());
    let findings = match &solution.longest {
        None => format!("White can force a win in none of the {legal} positions.\n"),
        Some(line) => {
            let share = percent(share_won(&solution));
            format!("White wins {won} of {legal} positions ({share}).\n{}", longest_win(variant, line))
        }
    };
    Ok(format!("{heading}\n{findings}\n{}", small_print(&assumed)))
}

fn each_piece(variant: &Variant, as_json: bool) -> Result<String, Failure> {
    let game = variant.definition();
    let place = format!("cannot solve {}", variant.name());
    let endings = Material::against_bare_king(game).map_err(|error| Failure::new(error.to_string()).within(&place))?;
    let assumed = assumptions(game, endings.iter().map(|(_, material)| material));
    let assumed = assumed.map_err(|refusal| failure(&refusal).within(&place))?;
    let results = endings.iter().map(|(kind, material)| {
        let name = material.text(game);
        let result = solve(variant.rules(), material, &Threads::for_ending(&name));
        (game.piece(*kind).name.clone(), name, result)
    });
    if as_json {
        let rows = results.map(|(piece, name, result)| {
            let mut row = match result {
                Ok(solution) => figures(variant, &name, &solution),
                Err(refusal) => json!({"ending": name, "refused": refusal.to_string()}),
            };
            row["piece"] = piece.into();
            row
        });
        return Ok(format!("{}\n", json!({"endings": rows.collect::<Vec<_>>(), "assumptions": assumed})));
    }
    let rows = results.map(|(piece, name, result)| match result {
        Ok(solution) => {
            let longest = solution.longest.as_ref().map_or("-".to_owned(), |line| line.length.to_string());
            vec![piece, name, grouped(solution.won), grouped(solution.legal), percent(share_won(&solution)), longest]
        }
        Err(refusal) => vec![piece, name, format!("not solved: {refusal}")],
    });
    let figures = ["Won", "Legal", "Share", "Longest win"].map(|heading| (heading, Align::Right));
    let table =
        columns::table(&[[("Piece", Align::Left), ("Ending", Align::Left)].as_slice(), &figures].concat(), rows);
    Ok(format!(
        "Each piece and its King against a bare King, in {}\n\n{table}\n{}",
        title(variant),
        small_print(&assumed)
    ))
}

fn failure(refusal: &Refusal) -> Failure {
    let failure = Failure::new(refusal.to_string());
    match refusal {
        Refusal::History(_) | Refusal::PerpetualCheck(_) | Refusal::TurnNumber => {
            failure.help("to solve it without that rule, leave the rule out of a copy of the game")
        }
        _ => failure,
    }
}

fn share_won(solution: &Solution) -> f64 {
    solution.won as f64 / solution.legal.max(1) as f64
}

fn small_print(assumed: &[String]) -> String {
    let points: String = assumed.iter().map(|sentence| format!("- {}\n", printable(sentence))).collect();
    format!("Assumed:\n{points}")
}

fn replayed(variant: &Variant, line: &Line) -> Game {
    let mut game = Game::new(Position::new(variant.clone(), line.start.clone()));
    line.moves.iter().for_each(|played| game.push(played.clone()));
    game
}

fn figures(variant: &Variant, name: &str, solution: &Solution) -> Value {
    let game = solution.longest.as_ref().map(|line| replayed(variant, line));
    let plies = game.iter().flat_map(Game::plies);
    json!({
        "ending": name,
        "legal": solution.legal,
        "won": solution.won,
        "longest": solution.longest.as_ref().map(|line| line.length),
        "fen": game.as_ref().map(|game| game.start().to_string()),
        "line": plies.map(|(position, played)| position.move_list().coordinate(played)).collect::<Vec<_>>(),
    })
}

/// The line's start on a board, and its moves.
fn longest_win(variant: &Variant, line: &Line) -> String {
    let game = replayed(variant, line);
    let view = View { colour: output::stdout_has_colour(), glyphs: output::has_glyphs(), ..View::default() };
    let mut rows = vec![numbered_moves(&game, "")];
    // A line may outlast a move counter, which was set aside. Its draw is then no news.
    rows.extend(game.outcome().filter(|outcome| outcome.winner().is_some()).map(|outcome| format!("{outcome}.")));
    format!(
        "The longest win takes {} {}, from this position:\n\n{}\n{}\n\n{}\n",
        line.length,
        if line.length == 1 { "move" } else { "moves" },
        show::picture(&Game::new(game.start().clone()), view),
        game.start(),
        rows.join("\n"),
    )
}

/// All cores, and a progress bar that is drawn on standard error if that is a terminal.
struct Threads(ProgressBar);

impl Threads {
    fn for_ending(name: &str) -> Threads {
        let style = ProgressStyle::with_template("{prefix} {bar:30} {msg}").expect("the template is sound");
        Threads(ProgressBar::new(1).with_style(style).with_prefix(name.to_owned()))
    }
}

impl Crew for Threads {
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..jobs).into_par_iter().with_max_len(1).for_each(job);
    }

    fn report(&self, progress: Progress) {
        let (done, all, message) = match progress {
            Progress::Exploring { done, most } => (done, most, format!("listing moves: {} positions", grouped(done))),
            Progress::Solving { moves, won, all } => (won, all, format!("working back: wins in {moves}")),
        };
        self.0.set_length(all);
        self.0.set_position(done);
        self.0.set_message(message);
    }
}
