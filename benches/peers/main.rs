//! Times perft against Fairy-Stockfish and, for chess, cozy-chess, and checks that the counts agree.
//!
//! `cargo bench --bench peers [-- GAME…]`. `WAZIR_PEER` names another UCI program that has `go perft`.

mod loading;
mod uci;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use wazir::Variant;

/// The quickest run stands. Runs are spread over rounds, because a shared machine is slow for seconds on end.
const ROUNDS: usize = 5;
/// In each round, a count is repeated for at least this long.
const DURATION: Duration = Duration::from_millis(700);

/// One line of `cases.txt`.
struct Case {
    game: &'static str,
    has_peer: bool,
    depth: u8,
    /// `None` for the start.
    fen: Option<&'static str>,
}

#[derive(Clone, Copy)]
struct Timing {
    nodes: u64,
    /// In millions of nodes a second.
    speed: f64,
}

#[derive(Clone, Default)]
struct Timings {
    ours: Option<Timing>,
    peer: Option<Timing>,
    cozy: Option<Timing>,
}

fn cases() -> impl Iterator<Item = Case> {
    include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        Case {
            game: fields[0],
            has_peer: fields[1] == "peer",
            depth: fields[2].parse().expect("a depth"),
            fen: Some(fields[3]).filter(|&fen| fen != "start"),
        }
    })
}

/// Improves on `best`, if it can.
fn time(best: &mut Option<Timing>, mut count: impl FnMut() -> u64) {
    let first_start = Instant::now();
    while first_start.elapsed() < DURATION {
        let start = Instant::now();
        let nodes = count();
        let speed = nodes as f64 / start.elapsed().as_secs_f64() / 1e6;
        if best.is_none_or(|best| speed > best.speed) {
            *best = Some(Timing { nodes, speed });
        }
    }
}

fn cozy_perft(board: &cozy_chess::Board, depth: u8) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            count += moves.len() as u64;
            return false;
        }
        for played in moves {
            let mut after = board.clone();
            after.play_unchecked(played);
            count += cozy_perft(&after, depth - 1);
        }
        false
    });
    count
}

fn measure(case: &Case, peer: Option<&mut uci::Peer>, best: &mut Timings) {
    let variant = Variant::shipped(case.game, &[]).expect("a shipped game");
    let position = case.fen.map_or_else(|| variant.start(), |fen| variant.position(fen).expect("a valid FEN"));
    time(&mut best.ours, || position.perft(case.depth));
    if let Some(peer) = peer.filter(|_| case.has_peer) {
        peer.set_up(case.game, case.fen);
        time(&mut best.peer, || peer.perft(case.depth));
    }
    if case.game == "chess" {
        let board = position.to_string().parse().expect("a chess FEN");
        time(&mut best.cozy, || cozy_perft(&board, case.depth));
    }
}

/// Prints the table, and returns whether all counts agree.
fn report(cases: &[Case], timings: &[Timings]) -> bool {
    let mut agree = true;
    let mut chess_speeds = [None; 2];
    println!("Speeds are in millions of nodes a second.\n");
    println!("| Game | Position | Depth | Nodes | Wazir | Share of chess | Peer | Ratio |");
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (case, best) in cases.iter().zip(timings) {
        let ours = best.ours.expect("every case is timed");
        let chess_speed = &mut chess_speeds[usize::from(case.fen.is_some())];
        if case.game == "chess" {
            *chess_speed = Some(ours.speed);
        }
        let share = chess_speed.map_or(String::new(), |chess| format!("{:.2}", ours.speed / chess));
        let place = if case.fen.is_some() { "middlegame" } else { "start" };
        let cozy = best.cozy.map(|cozy| ("chess, against cozy-chess", Some(cozy)));
        for (name, theirs) in [(case.game, best.peer)].into_iter().chain(cozy) {
            let compared =
                theirs.map_or("|".to_owned(), |peer| format!("{:.1} | {:.1}", peer.speed, ours.speed / peer.speed));
            println!(
                "| {name} | {place} | {} | {} | {:.0} | {share} | {compared} |",
                case.depth, ours.nodes, ours.speed
            );
            if let Some(theirs) = theirs.filter(|theirs| theirs.nodes != ours.nodes) {
                eprintln!("{name}: the peer counts {} nodes", theirs.nodes);
                agree = false;
            }
        }
    }
    agree
}

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    let cases: Vec<Case> = cases().filter(|case| is_wanted(case.game)).collect();
    let (mut peer, mut timings) = (uci::Peer::start(), vec![Timings::default(); cases.len()]);
    for round in 1..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        cases.iter().zip(&mut timings).for_each(|(case, best)| measure(case, peer.as_mut(), best));
    }
    let agree = report(&cases, &timings);
    if is_wanted("loading") {
        loading::report();
    }
    if agree { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
