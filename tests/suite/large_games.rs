//! Games at the edge of what the language allows.

use std::collections::HashSet;
use std::fmt::Write;

use wazir::{Game, Variant};

/// A hundred symbols of two letters: AA to DV.
fn symbol(index: u8) -> String {
    [index / 26, index % 26].map(|letter| char::from(b'A' + letter)).iter().collect()
}

/// 26 × 26 squares, with a King and 99 other kinds on each side's first four ranks.
fn hundred_kinds() -> String {
    let rank = |rank: u8| (0..25).map(|file| format!("({})", symbol(rank * 25 + file))).collect::<String>() + "1";
    let black = (0..4).map(|index| rank(index).to_lowercase());
    let ranks: Vec<String> = black.chain(vec!["26".to_owned(); 18]).chain((0..4).rev().map(rank)).collect();
    let mut text = format!("variant \"Vast\"\nsetup \"{} w\"\npiece King AA {{ royal; move K }}\n", ranks.join("/"));
    for index in 1..100 {
        let slide = ["W", "F", "R4", "B3", "fQ"][usize::from(index % 5)];
        let (name, leap) = (symbol(index), format!("({},{})", index % 10, 1 + index / 10));
        writeln!(text, "piece Kind{name} {name} {{ move {slide} {leap} }}").expect("a string grows");
    }
    text + "rules { lose if checkmated }\n"
}

#[test]
fn a_game_of_26_by_26_squares_and_100_kinds_is_played() {
    let variant = Variant::from_text(&hundred_kinds(), &[]).unwrap_or_else(|error| panic!("{error}"));
    let (mut game, mut random) = (Game::new(variant.start()), fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        let played = random.choice(game.position().legal_moves()).expect("the game goes on");
        assert!(game.position().read_move(&played.to_string()).is_ok_and(|read| read == played), "{played}");
        game.play(&played).expect("the move is legal");
        let fen = game.position().to_string();
        assert_eq!(variant.position(&fen).expect("its own FEN is read").to_string(), fen);
    }
    while game.undo().is_some() {}
    assert_eq!(game.position().to_string(), variant.start().to_string());
}

#[test]
fn a_position_may_have_more_than_5000_moves() {
    let setup = format!("25x/{}XXXXXXXXXX16 w", "26/".repeat(24));
    let text = format!("variant \"Anywhere\"\nsetup \"{setup}\"\npiece Teleporter X {{ move U }}\n");
    let position = Variant::from_text(&text, &[]).unwrap_or_else(|error| panic!("{error}")).start();
    let texts: HashSet<String> = position.legal_moves().iter().map(ToString::to_string).collect();
    // Each of the ten goes to any square that no friend holds.
    assert_eq!(texts.len(), 10 * (26 * 26 - 10));
    assert_eq!(position.perft(1), 6660);
}
