//! How long a game takes from its text to its first list of moves.

use std::fmt::Write;
use std::time::{Duration, Instant};

use wazir::Variant;

/// The quickest of this many stands.
const RUNS: usize = 20;

fn time_to_first_moves(load: impl Fn() -> Variant) -> Duration {
    let runs = (0..RUNS).map(|_| {
        let start = Instant::now();
        assert!(load().start().perft(1) > 0);
        start.elapsed()
    });
    runs.min().expect("at least one run")
}

/// 26 × 26, with 100 kinds of piece that each ride as a Queen and have a leap of their own.
fn largest_game() -> String {
    let symbol = |index: u8| format!("{}{}", char::from(b'A' + index / 26), char::from(b'A' + index % 26));
    let rank = |first: u8| (first..first + 25).map(|index| format!("({})", symbol(index))).collect::<String>() + "1";
    let white = [75, 50, 25, 0].map(rank).join("/");
    let black = [0, 25, 50, 75].map(rank).join("/").to_lowercase();
    let mut text =
        format!("variant \"Large\"\nsetup \"{black}/{}{white}\"\nrules {{ lose if checkmated }}\n", "26/".repeat(18));
    for index in 0..100 {
        let royal = if index == 12 { "royal;" } else { "" };
        let leap = format!("({},{})", 1 + index % 10, 11 + index / 10);
        writeln!(text, "piece Piece{index} {} {{ {royal} move Q {leap} }}", symbol(index))
            .expect("writing to a string");
    }
    text
}

pub fn report() {
    let shipped =
        Variant::shipped_names().map(|name| (time_to_first_moves(|| Variant::shipped(name, &[]).expect(name)), name));
    let (slowest, name) = shipped.max().expect("a shipped game");
    println!("\nThe slowest shipped game to load is {name}: {slowest:.1?}.");
    let text = largest_game();
    let large = time_to_first_moves(|| Variant::from_text(&text, &[]).expect("a valid game"));
    println!("26 × 26 with 100 piece types: {large:.1?}.");
}
