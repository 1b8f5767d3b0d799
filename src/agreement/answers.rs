//! No answer may depend on how a rule is spelt.

use std::cell::Cell;

use fastrand::Rng;

use super::respelling::{Ways, respelt};
use super::{Verdict, each_in_parallel, rounds, same, setting};
use crate::board::Bits;
use crate::check::Check;
use crate::compile::{Entry, NoFiles, shipped};
use crate::diagnostic::Code;
use crate::game::{Game, Variant};
use crate::lab::solve::{Crew, Material, Progress, solve};
use crate::search::{Advice, Budget, Opponent};

/// A game that loads, with what `wazir check` has found so far.
pub(super) struct Checked {
    pub variant: Variant,
    pub check: Check,
}

/// `None` for a game that is past one of the stated limits.
pub(super) fn checked(text: &str, options: &[String]) -> Verdict<Option<Checked>> {
    let check = Check::start(Entry::File { path: "game.variant", bytes: text.as_bytes() }, options, &NoFiles);
    match (check.variant.clone(), check.findings.iter().find(|finding| finding.diagnostic.code != Code::Limit)) {
        (None, Some(error)) => Err(error.render(false)),
        (variant, _) => Ok(variant.map(|variant| Checked { variant, check })),
    }
}

pub(super) fn within_limits(text: &str, options: &[String]) -> Verdict<Checked> {
    checked(text, options)?.ok_or_else(|| "it is past a limit".to_owned())
}

/// An opponent that has studied the game for a fixed number of steps.
fn opponent(variant: &Variant) -> Opponent {
    let (mut opponent, steps) = (Opponent::new(variant.rules(), Opponent::SMALL_TABLE), Cell::new(0));
    opponent.study(variant.rules(), &|| steps.replace(steps.get() + 1) >= 100);
    opponent
}

fn search(game: &Game, opponent: &mut Opponent) -> Option<Advice> {
    opponent.think(game, &Budget { nodes: Some(100), depth: Some(2), ..Budget::default() }, &|| false, None)
}

/// Expects the same warnings of two games, and the same moves, results and scores along one random line of play.
pub(super) fn same_answers(first: &Checked, second: &Checked, most: usize, random: &mut Rng) -> Verdict {
    let [codes, expected] = [second, first].map(|it| {
        let mut codes: Vec<_> = it.check.findings.iter().map(|finding| finding.diagnostic.code).collect();
        // That one is about how words read, which names and brackets do change.
        codes.retain(|&code| code != Code::EitherSide);
        codes.sort();
        // That one is given where a condition is written, and a name writes it once for all its uses.
        codes.dedup_by(|a, b| a == b && *a == Code::BeforeMove);
        codes
    });
    same("warnings", codes, expected)?;
    let mut games = [first, second].map(|it| Game::new(it.variant.start()));
    let mut opponents = [first, second].map(|it| opponent(&it.variant));
    for ply in rounds(most + 1) {
        let at = |fault| format!("{fault}\nin {}", games[0].position());
        let [moves, others] = games.each_ref().map(|game| game.position().legal_moves());
        let [texts, other_texts] = [&moves, &others].map(|it| it.iter().map(ToString::to_string).collect::<Vec<_>>());
        same("moves", other_texts, texts).map_err(at)?;
        let [winner, other_winner] = games.each_ref().map(|game| game.outcome().map(|outcome| outcome.winner()));
        same("result", other_winner, winner).map_err(at)?;
        if winner.is_some() {
            break;
        }
        if ply % 10 == 0 {
            let [report, other] = [0, 1].map(|index| search(&games[index], &mut opponents[index]));
            let report = report.ok_or_else(|| at("the search found no move".to_owned()))?;
            same("the search's move is legal", games[0].position().move_list().contains(report.best()), true)?;
            same("score", other.map(|other| other.score), Some(report.score)).map_err(at)?;
        }
        let index = random.usize(..moves.len());
        for (game, moves) in games.iter_mut().zip([moves, others]) {
            game.play(&moves[index]).map_err(|error| error.to_string())?;
        }
    }
    Ok(())
}

struct Alone;

impl Crew for Alone {
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..jobs).for_each(job);
    }

    fn report(&self, _: Progress) {}
}

/// The won positions and the legal ones, or the kind of refusal.
fn figures(variant: &Variant, material: &Material) -> Result<(u64, u64), impl PartialEq + std::fmt::Debug + use<>> {
    let solution = solve(variant.rules(), material, &Alone);
    solution.map(|solution| (solution.won, solution.legal)).map_err(|refusal| std::mem::discriminant(&refusal))
}

/// A royal piece against itself, with one helper on a small board.
fn small_ending(variant: &Variant) -> Option<Material> {
    let game = variant.definition();
    if u64::from(game.geometry.squares().count()) <= setting("WAZIR_SOLVED_SQUARES", 36) {
        return Material::against_bare_king(game, None).ok()?.into_iter().next();
    }
    let royal = &game.piece(game.facts.royals.iter().next()?).symbol;
    Material::parse(game, &format!("{royal}v{royal}"), None).ok()
}

#[test]
fn shipped_games_give_the_same_answers_when_respelt() {
    each_in_parallel(shipped::names().collect(), |name| {
        let text = shipped::text(name).expect("a shipped game");
        let (first, second) = (within_limits(text, &[])?, within_limits(&respelt(text, Ways::all()), &[])?);
        same_answers(&first, &second, 10, &mut Rng::with_seed(0))?;
        let depth = if first.variant.start().perft(1) < 200 { 2 } else { 1 };
        same("count", second.variant.start().perft(depth), first.variant.start().perft(depth))?;
        small_ending(&first.variant).map_or(Ok(()), |ending| {
            same("solver's figures", figures(&second.variant, &ending), figures(&first.variant, &ending))
        })
    });
}

fn derived(base: &str, statements: &str) -> Variant {
    Variant::from_text(&format!("variant \"Derived\"\nextends {base}\n{statements}"), &[]).unwrap()
}

#[test]
fn a_named_zone_leaves_the_solver_exact() {
    let statements = "zone rival = enemy General\nchange General { move W if to in palace; move fcR if to in rival }";
    let variant = derived("xiangqi", statements);
    let ending = Material::parse(variant.definition(), "KRvK", None).unwrap();
    assert_eq!(figures(&variant, &ending).unwrap(), (3834, 3834));
}

#[test]
fn the_opponent_keeps_its_aim_when_operands_are_swapped() {
    let [left, right, none] = ["count friend = 1", "1 = count friend", "count friend = 40"].map(|goal| {
        let variant = derived("chess", &format!("remove material\nrules {{ win if {goal} }}"));
        let game = Game::new(variant.position("4k3/p7/8/8/8/8/P7/1R2K3 w").unwrap());
        search(&game, &mut opponent(&variant)).unwrap().score
    });
    assert_eq!(left, right);
    assert_ne!(left, none, "the goal must count for something");
}

#[test]
fn files_ranks_and_colours_are_found_on_a_board_with_a_hole() {
    // A Knight on b1 has a3, c3 and d2, and a King's step to those of a1, c1, a2, b2 and c2 that are on its line.
    for (line, steps) in [("file", 1), ("rank", 2), ("colour", 2)] {
        let board = "setup \"7k/8/8/8/3*4/8/8/1N5K w -\"\nremove material";
        let knight = format!("change Knight {{ move N; move K if to in {line} of from }}");
        let text = format!("variant \"Hole\"\nextends chess\n{board}\n{knight}");
        let moves = within_limits(&text, &[]).unwrap().variant.start().legal_moves();
        assert_eq!(moves.iter().filter(|played| played.to_string().starts_with("b1")).count(), 3 + steps, "{line}");
    }
}
