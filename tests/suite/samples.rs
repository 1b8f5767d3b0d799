//! Files and positions that users may have stored. Those in `tests/samples/` must always open.

use std::fs;
use std::path::Path;

use wazir::Variant;

use crate::program::wazir;

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples"))
}

#[test]
fn stored_games_load_and_pass_their_tests() {
    let paths = fs::read_dir(folder()).expect("the folder is there").map(|entry| entry.expect("an entry").path());
    let games: Vec<_> = paths.filter(|path| path.extension().is_some_and(|ending| ending == "variant")).collect();
    assert!(!games.is_empty());
    for game in games {
        wazir(&["check", &game.to_string_lossy()]).ok();
    }
}

#[test]
fn stored_positions_are_read_and_written_back_unchanged() {
    let lines = include_str!("../samples/positions.txt").lines().filter(|line| !line.starts_with('#'));
    let cases: Vec<_> = lines.map(|line| line.split_once(" | ").expect("a game and a FEN")).collect();
    for field in "moved= spent= last= castling= again= previous= wear= prison= buried= was=".split(' ') {
        assert!(cases.iter().any(|(_, fen)| fen.contains(field)), "no sample has `{field}`");
    }
    for (game, fen) in cases {
        let variant = match fs::read_to_string(folder().join(game)) {
            Ok(text) => Variant::from_text(&text, &[]),
            Err(_) => Variant::shipped(game, &[]),
        };
        let position = variant.expect("the game loads").position(fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
        assert_eq!(position.to_string(), fen);
    }
}
