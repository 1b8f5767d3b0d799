//! The lab's long work, on one thread. The page stops it by ending the worker, so what is known is sent as it grows.

use std::fmt::Display;

use serde_json::{Value, json};

use super::{Answer, Request};
use crate::game::{Position, Variant};
use crate::lab::playtest::{Plan, Report, SelfPlay, Series};
use crate::lab::solve::{self, Crew, Material, assumptions};
use crate::lab::text;
use crate::problem::{self, Host, Problem, Stipulation};

const PROBLEM_MEMORY: usize = 128 << 20;
/// The seconds between reports, which take work to make.
const PLAYTEST_PAUSE: f64 = 1.0;

fn findings(done: Option<f64>, status: &str, report: &str) -> Value {
    json!({"done": done, "status": status, "report": report})
}

pub(super) fn playtest(variant: &Variant, request: &Request) -> Answer {
    let plan = Plan { seed: request.get("seed")?, games: request.get("games")?, ..Plan::lighter() };
    let (with_values, table) = (request.get("values")?, SelfPlay::new(variant.clone(), None));
    let mut series = [Series { variant: variant.clone(), rounds: Vec::new() }];
    let so_far = |series: &[Series]| {
        let report = Report::of(&plan, series, with_values).map(|report| text::playtest::report(&report, false));
        let (played, all) = (series[0].rounds.len(), plan.games);
        findings(
            Some(played as f64 / f64::from(all)),
            &format!("{played} of {all} games played."),
            &report.unwrap_or_default(),
        )
    };
    let mut told = f64::MIN;
    for number in 1..=plan.games {
        let Some((game, mut summary)) = table.play(&plan, number, &|| false) else { break };
        if with_values {
            table.play_at_odds(&plan, number, game.start(), &mut summary, &|| false);
        }
        series[0].rounds.push(summary);
        if request.shell.now() - told > 1000.0 * PLAYTEST_PAUSE {
            request.progress(so_far(&series));
            told = request.shell.now();
        }
    }
    Ok(so_far(&series))
}

/// Tells the page how far one ending of the table has come.
struct Solving<'a> {
    request: &'a Request<'a>,
    ending: String,
    /// Which ending this is, from 0, and of how many.
    place: (usize, usize),
    table: String,
}

impl Crew for Solving<'_> {
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..jobs).for_each(job);
    }

    fn report(&self, progress: solve::Progress) {
        let (share, work) = match progress {
            solve::Progress::Exploring { done, most } => (done as f64 / most.max(1) as f64, "listing moves".to_owned()),
            solve::Progress::Solving { moves, won, all } => {
                (1.0 + won as f64 / all.max(1) as f64, format!("wins in {moves}"))
            }
        };
        let done = (self.place.0 as f64 + share / 2.0) / self.place.1 as f64;
        self.request.progress(findings(Some(done), &format!("{}: {work}.", self.ending), &self.table));
    }
}

pub(super) fn mates(variant: &Variant, request: &Request) -> Answer {
    let game = variant.definition();
    let refused = |cause: &dyn Display| format!("Cannot solve {}: {cause}.", variant.name());
    let endings = Material::against_bare_king(game, None).map_err(|error| refused(&error))?;
    let assumed = assumptions(game, &endings).map_err(|refusal| refused(&refusal))?;
    let (mut results, mut table) = (Vec::new(), String::new());
    for (index, material) in endings.iter().enumerate() {
        let crew = Solving { request, ending: material.text(game), place: (index, endings.len()), table };
        results.push(solve::solve(variant.rules(), material, &crew));
        table = text::endings::mating_pieces(variant, &endings, &results, &assumed, false);
    }
    Ok(findings(None, "", &table))
}

impl Host for Request<'_> {
    fn report(&self, problem::Progress { stage, tried, first_moves }: problem::Progress) {
        let status = format!("Trying {stage}: {tried} of {first_moves} first moves.");
        self.progress(findings(Some(tried as f64 / first_moves.max(1) as f64), &status, ""));
    }
}

pub(super) fn problem(position: &Position, request: &Request) -> Answer {
    let stipulation: Stipulation = request.get::<String>("stipulation")?.trim().parse()?;
    let problem = Problem { game: position.variant().definition(), start: position.board(), stipulation, intended: 1 };
    let answer =
        problem.solve(PROBLEM_MEMORY, request).map_err(|refusal| format!("Cannot solve {stipulation}: {refusal}."))?;
    Ok(findings(None, "", &answer.to_string()))
}
