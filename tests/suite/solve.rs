//! `wazir solve`, against published figures. The endings of four pieces are in `benches/endings.rs`.

use serde_json::Value;

use crate::program::wazir;

fn solved(args: &[&str]) -> Value {
    serde_json::from_str(&wazir(&[&["solve", "--json"], args].concat()).ok()).unwrap()
}

/// Each row as its ending, won positions, legal positions and longest win.
fn table(game: &str) -> Vec<String> {
    let row = |row: &Value| format!("{} {} {} {}", row["ending"], row["won"], row["legal"], row["longest"]);
    solved(&[game])["endings"].as_array().unwrap().iter().map(|ending| row(ending).replace('"', "")).collect()
}

// The figures come from a separate solver, written for this game alone.
#[test]
fn every_piece_of_ultimajor_can_force_mate() {
    let expected = [
        "KAvK 168028 168028 14",
        "KEvK 190908 190908 13",
        "KRvK 155216 155216 12",
        "KCvK 223944 223944 17",
        "KPvK 180408 195984 26",
        "KFvK 200424 200424 18",
    ];
    assert_eq!(table("ultimajor"), expected);
}

#[test]
fn chess_has_its_known_figures() {
    let expected = [
        "KQvK 144508 144508 10",
        "KRvK 175168 175168 16",
        "KBvK 0 193284 null",
        "KNvK 0 205496 null",
        "KPvK 124960 163328 28",
    ];
    assert_eq!(table("chess"), expected);
}

#[test]
fn the_longest_line_can_be_played_and_mates() {
    let ending = solved(&["chess", "KRvK"]);
    let line: Vec<_> = ending["line"].as_array().unwrap().iter().map(|played| played.as_str().unwrap()).collect();
    assert_eq!(line.len(), 2 * 16 - 1);
    let end = wazir(&["show", "chess", "--fen", ending["fen"].as_str().unwrap(), "--moves", &line.join(" ")]).ok();
    assert!(end.contains("White wins by checkmate"), "{end}");
}

#[test]
fn an_ending_is_shown_with_its_line_and_assumptions() {
    insta::assert_snapshot!(wazir(&["solve", "leapers", "KQvK"]).ok());
}

#[test]
fn refusals_give_their_reason() {
    let cases = [
        ["chess", "KQRvKR"].as_slice(),
        &["chess", "KQK"],
        &["chess", "KQv"],
        &["chess", "KZvK"],
        &["chess", "K\u{1b}vK"],
        &["crazyhouse", "KQvK"],
        &["rococo"],
        &["antichess"],
        &["xiangqi", "KRvKN"],
    ];
    let refusals: String = cases.iter().map(|args| wazir(&[&["solve"], *args].concat()).refused()).collect();
    insta::assert_snapshot!(refusals);
}
