//! Times perft against Fairy-Stockfish and, for chess, cozy-chess, and checks that the counts agree.
//!
//! `cargo bench --bench peers [-- GAME…]`. `WAZIR_PEER` names another UCI program that has `go perft`.

mod loading;
mod uci;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use wazir::Variant;

/// Each count is repeated at least this often and this long, and the quickest run stands.
const RUNS: usize = 3;
const DURATION: Duration = Duration::from_secs(3);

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

fn time(mut count: impl FnMut() -> u64) -> Timing {
    let first_start = Instant::now();
    let runs = (0..).take_while(|&run| run < RUNS || first_start.elapsed() < DURATION).map(|_| {
        let start = Instant::now();
        let nodes = count();
        Timing { nodes, speed: nodes as f64 / start.elapsed().as_secs_f64() / 1e6 }
    });
    runs.max_by(|a, b| a.speed.total_cmp(&b.speed)).expect("at least one run")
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

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    let mut peer = uci::Peer::start();
    let mut agree = true;
    let mut chess_speeds = [None; 2];
    println!("Speeds are in millions of nodes a second.\n");
    println!("| Game | Position | Depth | Nodes | Wazir | Share of chess | Peer | Ratio |");
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for case in cases().filter(|case| is_wanted(case.game)) {
        let variant = Variant::shipped(case.game, &[]).expect("a shipped game");
        let position = case.fen.map_or_else(|| variant.start(), |fen| variant.position(fen).expect("a valid FEN"));
        let ours = time(|| position.perft(case.depth));
        let chess_speed = &mut chess_speeds[usize::from(case.fen.is_some())];
        let mut peers = Vec::new();
        if let Some(peer) = peer.as_mut().filter(|_| case.has_peer) {
            peer.set_up(case.game, case.fen);
            peers.push((case.game.to_owned(), Some(time(|| peer.perft(case.depth)))));
        } else {
            peers.push((case.game.to_owned(), None));
        }
        if case.game == "chess" {
            *chess_speed = Some(ours.speed);
            let board = position.to_string().parse().expect("a chess FEN");
            peers.push(("chess, against cozy-chess".to_owned(), Some(time(|| cozy_perft(&board, case.depth)))));
        }
        let share = chess_speed.map_or(String::new(), |chess| format!("{:.2}", ours.speed / chess));
        for (name, theirs) in peers {
            let place = if case.fen.is_some() { "middlegame" } else { "start" };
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
    if is_wanted("loading") {
        loading::report();
    }
    if agree { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
