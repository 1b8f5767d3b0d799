//! Property tests that hold the fast generator to the reference one, over seeded random games.
//!
//! `WAZIR_DEFINITIONS=10000 cargo test --release --lib agreement` tries more random definitions, and
//! `WAZIR_FIRST_SEED` starts elsewhere.

mod definitions;

use fastrand::Rng;

use crate::board::Side;
use crate::compile::{Entry, NoFiles, compile, shipped};
use crate::interp::{Cursor, Interpreter, Move, Position, Repetition};
use crate::notation::fen;

fn sorted(fill: impl FnOnce(&mut Vec<Move>)) -> Vec<Move> {
    let mut moves = Vec::new();
    fill(&mut moves);
    moves.sort();
    moves
}

fn same_moves(what: &str, fast: &[Move], reference: &[Move]) -> Result<(), String> {
    let lacking =
        |a: &[Move], b: &[Move]| a.iter().filter(|played| !b.contains(played)).take(3).cloned().collect::<Vec<_>>();
    if fast == reference {
        return Ok(());
    }
    let (extra, missing) = (lacking(fast, reference), lacking(reference, fast));
    Err(format!("{what}: {} against {}\nextra {extra:?}\nmissing {missing:?}", fast.len(), reference.len()))
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, fast: T, reference: T) -> Result<(), String> {
    if fast == reference { Ok(()) } else { Err(format!("{what}: {fast:?} against {reference:?}")) }
}

/// Compares all that the two can be asked about one position, and returns its moves.
fn compare(fast: &mut dyn Cursor, reference: &mut dyn Cursor) -> Result<Vec<Move>, String> {
    let moves = sorted(|moves| reference.legal_moves(moves));
    same_moves("legal moves", &sorted(|moves| fast.legal_moves(moves)), &moves)?;
    let forcing: Vec<Move> = moves.iter().filter(|played| played.is_forcing()).cloned().collect();
    same_moves("forcing moves", &sorted(|moves| fast.forcing_moves(moves)), &forcing)?;
    same("count", fast.perft(1), moves.len() as u64)?;
    for side in Side::BOTH {
        same("check", fast.in_check(side), reference.in_check(side))?;
    }
    let has_moves = (!moves.is_empty()).then_some(true);
    same("ending", fast.finish(None, Repetition::FIRST_TIME), reference.finish(has_moves, Repetition::FIRST_TIME))?;
    same("position", fast.position(), reference.position())?;
    Ok(moves)
}

/// Plays one game on both generators, then takes it back. Returns how many positions were compared.
fn play_both(interpreter: &Interpreter, start: &Position, plies: usize, random: &mut Rng) -> Result<usize, String> {
    let (mut fast, mut reference) = (interpreter.cursor(start), interpreter.reference_cursor(start));
    let mut history = Vec::new();
    for _ in 0..plies {
        let position = reference.position();
        let at = |fault: String| format!("{fault}\nin {}", fen::write(interpreter, &position));
        same("running hash", fast.hash(), interpreter.cursor(&position).hash()).map_err(at)?;
        let moves = compare(&mut *fast, &mut *reference).map_err(at)?;
        // Leaning towards captures and the like reaches the odd rules sooner.
        let only_forcing = random.u8(..4) == 0 && moves.iter().any(Move::is_forcing);
        let choices: Vec<&Move> = moves.iter().filter(|played| !only_forcing || played.is_forcing()).collect();
        let Some(played) = random.choice(choices).cloned() else { break };
        fast.make(&played);
        reference.make(&played);
        history.push((played, position));
    }
    for (played, position) in history.iter().rev() {
        fast.unmake(played);
        same("position after undoing", &fast.position(), position)?;
    }
    Ok(history.len() + 1)
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

#[test]
fn generators_agree_on_every_shipped_game() {
    for name in shipped::names() {
        let interpreter = Interpreter::new(compile(Entry::Shipped(name), &[], &NoFiles).definition.expect(name));
        for seed in 0..setting("WAZIR_GAMES", 2) {
            let start = interpreter.shuffled(&Position::set_up(interpreter.game()), seed).expect(name);
            if let Err(fault) = play_both(&interpreter, &start, 80, &mut Rng::with_seed(seed)) {
                panic!("{name}, seed {seed}: {fault}");
            }
        }
    }
}

#[test]
fn generators_agree_on_pieces_with_very_many_routes() {
    let patterns = [
        "(a)K",
        "aaaaaW",
        "aaQ",
        "(mpa)N",
        "aanN",
        "oaoaoR",
        "acaK",
        "aaibQ",
        "(a)fsW",
        "(pa)K",
        "(tpa)K",
        "[R2-R2-R2-R2-cR2]",
        "(a)W if not to in rank 2",
        "aaaaaW if count path < 4",
        "aaaaaW { capture to + step }",
        "(a)kK",
        "(a)K; aura W on pieces { cannot capture by displacement }",
    ];
    for (seed, pattern) in (0..).zip(patterns) {
        let text = format!(
            "variant \"Routes\"\nsetup \"k1px/pppx/pp*p/4/PPPP/XPPP/XPXK w\"\npiece King K {{ royal; move K }}\n\
             piece Pawn P {{ move fmW fcF }}\npiece Rover X {{ move {pattern} }}\n"
        );
        let compiled = compile(Entry::File { path: "routes.variant", bytes: text.as_bytes() }, &[], &NoFiles);
        let interpreter = Interpreter::new(compiled.definition.expect(pattern));
        let mut random = Rng::with_seed(seed);
        for _ in 0..4 {
            play_both(&interpreter, &Position::set_up(interpreter.game()), 20, &mut random)
                .unwrap_or_else(|fault| panic!("{pattern}: {fault}"));
        }
    }
}

#[test]
fn generators_agree_on_random_definitions() {
    let first = setting("WAZIR_FIRST_SEED", 0);
    let mut positions = 0;
    for seed in first..first + setting("WAZIR_DEFINITIONS", 200) {
        let mut random = Rng::with_seed(seed);
        let text = definitions::random(&mut random);
        let compiled = compile(Entry::File { path: "random.variant", bytes: text.as_bytes() }, &[], &NoFiles);
        let Some(definition) = compiled.definition else {
            panic!("seed {seed}:\n{text}\n{}", compiled.diagnostics[0].render(&compiled.sources, false));
        };
        let interpreter = Interpreter::new(definition);
        for _ in 0..2 {
            positions += play_both(&interpreter, &Position::set_up(interpreter.game()), 25, &mut random)
                .unwrap_or_else(|fault| panic!("seed {seed}:\n{text}\n{fault}"));
        }
    }
    println!("{positions} positions compared");
    assert!(positions > 0);
}
