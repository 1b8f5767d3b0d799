//! Saving and loading games. The files in `pgn_samples` must go on opening, whatever else changes.

use std::fs;
use std::path::Path;

use crate::program::{folder_with, wazir_in};

fn last_line(text: String) -> String {
    text.lines().last().unwrap().to_owned()
}

fn fen_after_loading(folder: &Path, args: &[&str]) -> String {
    last_line(wazir_in(folder, &[&["play", "--load"], args].concat(), "fen\n").ok())
}

/// Each game has a tag `Expected` with its last position. python-chess wrote `foreign.pgn` and its
/// positions; the others are what `save` wrote.
#[test]
fn stored_games_reach_their_positions() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/pgn_samples");
    let mut count = 0;
    for file in ["foreign.pgn", "saved.pgn", "shipped.pgn", "carried.pgn"] {
        let text = fs::read_to_string(folder.join(file)).unwrap();
        let expected = text.lines().filter_map(|line| line.strip_prefix("[Expected \"")?.strip_suffix("\"]"));
        for (number, fen) in (1..).zip(expected) {
            assert_eq!(
                fen_after_loading(&folder, &[file, "--number", &format!("{number}")]),
                fen,
                "{file}, game {number}"
            );
            count += 1;
        }
    }
    assert!(count >= 10);
}

#[test]
fn every_shipped_game_has_a_stored_game() {
    let stored = include_str!("pgn_samples/shipped.pgn");
    for name in wazir::Variant::shipped_names() {
        assert!(stored.contains(&format!("[Variant \"{name}\"]")), "add a saved game of {name} to shipped.pgn");
    }
}

#[test]
fn a_saved_game_reopens_with_its_rules_options_seed_and_start() {
    let folder =
        folder_with(&[("my game.variant", "variant \"The \\ Best\"\nextends chess\nchange King { also move N }\n")]);
    let sessions = [
        (&["leapers", "--with", "waffles,squirrel"][..], "go\ngo\ngo"),
        (&["chess960"], "go\ngo"),
        (&["chess", "--fen", "4k3/8/8/8/8/8/4P3/4K3 b - - 7 40"], "Kd8 e4\nresign"),
        (&["marseillais"], "e4 e5 d5 Nf3"),
        (&["my game.variant"], "Kf3"),
    ];
    for (args, lines) in sessions {
        let args = [&["play", "--depth", "1"], args].concat();
        let fen = last_line(wazir_in(folder.path(), &args, &format!("{lines}\nsave first.pgn\nfen\n")).ok());
        assert_eq!(fen_after_loading(folder.path(), &["first.pgn"]), fen);
        wazir_in(folder.path(), &["play", "xiangqi"], "load first.pgn\nsave second.pgn\n").ok();
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read("first.pgn"), read("second.pgn"));
    }
}

#[test]
fn real_pgn_is_read_in_spite_of_its_notes() {
    let text = "\u{feff}% exported\r\n[White \"A \\\"B\\\" ]\"]\r\n[Black \"C \"D\" E\"]\r\n\r\n{(no} 1.e4!? $1 e5 ; 2. d4 {\r\n\
                2. Nf3 (2. f4 {)} exf4 (2... d5) 3. Nf3) 2... Nc6 +- 3.Bb5 a6 4. 0-0 1-0\r\n\r\n[Event \"second\"]\r\n1. d4 *";
    let folder = folder_with(&[("games.pgn", text)]);
    let shown = wazir_in(folder.path(), &["play", "--load", "games.pgn"], "save copy.pgn\nhistory\n").ok();
    assert!(shown.contains("the first of 2 games"), "{shown}");
    assert_eq!(last_line(shown), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O 1-0");
    let copy = fs::read_to_string(folder.path().join("copy.pgn")).unwrap();
    assert!(copy.contains("[White \"A \\\"B\\\" ]\"]\n[Black \"C \\\"D\\\" E\"]\n[Result \"1-0\"]\n"), "{copy}");
    assert!(fen_after_loading(folder.path(), &["games.pgn", "--number", "2"]).contains("/3P4/"));
}

#[test]
fn a_failed_load_or_save_loses_nothing() {
    let files = [
        ("illegal.pgn", "1. e4 e5\n2. Nf3 Nf3 *"),
        ("comment.pgn", "1. e4\n{ e5 *"),
        ("variation.pgn", "1. e4 (1. d4\n d5 *"),
        ("tag.pgn", "[Event ?]\n1. e4 *"),
        ("fen.pgn", "[Event \"?\"]\n[FEN \"8/8 w\"]\n*"),
        ("unknown.pgn", "[Variant \"Nonesuch\"]\n1. e4 *"),
        ("empty.pgn", ""),
        ("notes.pgn", "[Event \"?\"]\n1. e4 {best by test} *"),
        ("mine.variant", "variant \"Mine\"\n"),
    ];
    let folder = folder_with(&files);
    let loads: String = files[..7].iter().map(|(name, _)| format!("load {name}\n")).collect();
    let lines = format!(
        "{loads}load missing.pgn\nload notes.pgn 2\nsave\nsave notes.pgn\nsave mine.variant\nsave no/such.pgn\nsave .\nhistory\n"
    );
    let shown = wazir_in(folder.path(), &["play", "chess", "--moves", "d4"], &lines).ok();
    insta::with_settings!({filters => [(r"\(built in\):\d+:", "(built in):LINE:")]}, { insta::assert_snapshot!(shown) });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len());
    assert!(files.iter().all(|(name, text)| fs::read_to_string(folder.path().join(name)).unwrap() == *text));
}

#[test]
fn a_game_is_not_loaded_under_other_rules() {
    let folder = folder_with(&[("game.pgn", "[Variant \"Atomic\"]\n1. e4 *")]);
    let refusal = wazir_in(folder.path(), &["play", "chess", "--load", "game.pgn"], "").refused();
    assert_eq!(refusal, "error: game.pgn: this is a game of `Atomic`, not of `Chess`\n");
}

#[test]
fn a_game_opens_under_its_own_file_after_that_was_moved_and_renamed() {
    let folder = folder_with(&[
        ("new.variant", "variant \"New\"\nextends chess\nchange King { also move N }\n"),
        ("game.pgn", "[Variant \"Old\"]\n[VariantFile \"old.variant\"]\n1. Kf3 *"),
        ("atomic.pgn", "[Variant \"Atomic\"]\n1. e4 *"),
    ]);
    let refusal = wazir_in(folder.path(), &["play", "--load", "game.pgn"], "").refused();
    assert!(refusal.contains("name their file: `wazir play FILE --load game.pgn`"), "{refusal}");
    let shown = wazir_in(folder.path(), &["play", "new.variant", "--load", "game.pgn"], "history\n").ok();
    assert!(shown.contains("The file calls this a game of `Old`.") && shown.contains("1. Kf3"), "{shown}");
    wazir_in(folder.path(), &["play", "new.variant", "--load", "atomic.pgn"], "").refused();
}

#[test]
fn games_saved_by_xboard_open_by_its_names_for_them() {
    for (tag, title) in [("fischerandom", "Chess960"), ("Giveaway", "Antichess"), ("wazir-leapers", "Leapers Chess")] {
        let folder = folder_with(&[("game.pgn", &format!("[Variant \"{tag}\"]\n*"))]);
        let shown = wazir_in(folder.path(), &["play", "--load", "game.pgn"], "").ok();
        assert!(shown.starts_with(title) && !shown.contains("The file calls"), "{shown}");
    }
}
