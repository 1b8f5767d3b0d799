//! Feeds the readers of files, Betza, FEN and moves with damaged text. None may panic, and what they
//! accept must be usable. `FUZZ_ROUNDS=1000000 cargo test --test suite fuzz` runs longer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use wazir::{Position, Variant};

use crate::program::shipped_files;

#[rustfmt::skip]
const ODDITIES: [&str; 44] = [
    "{", "}", "(", ")", "[", "]", "\"", "“", ";", ",", "#", "##", "\n", "\r", " ", "\u{a0}", "\0", "\u{1b}", "é", "龍", "\u{202e}",
    "+", "-", "*", "~", "/", "@", "=", "..", "|", "&", "x", "0", "1", "26", "27", "255", "256", "65536", "4294967296",
    "99999999999999999999", "z26", "a0", "\\",
];

fn damaged(random: &mut Rng, text: &str, donor: &str) -> String {
    let slice = |random: &mut Rng, text: &str| {
        let start = text.floor_char_boundary(random.usize(..=text.len()));
        let longest = [1, 3, 12, 60][random.usize(..4)];
        let range = start..text.floor_char_boundary(start + random.usize(..=longest));
        // Whole words get further into a reader than torn ones.
        let words = text[..range.start].rfind([' ', '\n']).map_or(0, |gap| gap + 1)
            ..text[range.end..].find([' ', '\n']).map_or(text.len(), |gap| range.end + gap);
        if random.bool() { range } else { words }
    };
    let mut text = text.to_owned();
    for _ in 0..random.usize(1..=3) {
        let (target, source) = (slice(random, &text), slice(random, donor));
        match random.u8(..5) {
            0 => text.replace_range(target, ""),
            1 => text.replace_range(target, &donor[source]),
            2 => text.insert_str(target.start, &donor[source]),
            3 => text.replace_range(target, ODDITIES[random.usize(..ODDITIES.len())]),
            _ => text.insert_str(target.start, ODDITIES[random.usize(..ODDITIES.len())]),
        }
    }
    text
}

/// Runs `usual` rounds unless more are asked for, and shows the input of one that fails.
fn fuzz<T>(usual: u64, mut make: impl FnMut(&mut Rng) -> (T, String), read: impl Fn(T, &str)) {
    let asked = std::env::var("FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok());
    let mut failures = Vec::new();
    for round in 0..asked.unwrap_or(usual) {
        let (context, input) = make(&mut Rng::with_seed(round));
        if catch_unwind(AssertUnwindSafe(|| read(context, &input))).is_err() {
            eprintln!("round {round} failed on {input:?}");
            failures.push(round);
        }
        if asked.is_some() && round % 1000 == 0 {
            eprintln!("round {round}");
        }
    }
    assert!(failures.is_empty(), "these rounds failed: {failures:?}");
}

fn load_and_play(text: &str) {
    match Variant::from_text(text, &[]) {
        Ok(variant) => use_position(&variant.start()),
        Err(error) => assert!(!error.to_string().contains(['\u{1b}', '\0', '\r', '\u{202e}'])),
    }
}

fn use_position(position: &Position) {
    let fen = position.to_string();
    assert_eq!(position.variant().position(&fen).map(|again| again.to_string()).ok(), Some(fen));
    if let Some(first) = position.legal_moves().first() {
        position.play(first).expect("a legal move can be played");
    }
}

/// Positions from a short random game of each shipped variant.
fn positions() -> Vec<Position> {
    let mut random = Rng::with_seed(1);
    let mut positions = Vec::new();
    for name in Variant::shipped_names() {
        let next = |position: &Position| position.play(&random.choice(position.legal_moves())?).ok();
        let start = Variant::shipped(name, &[]).unwrap().start();
        positions.extend(std::iter::successors(Some(start), next).take(40).step_by(6));
    }
    positions
}

#[test]
fn files() {
    let rules = |text: &str| text.split("\ntest ").take(2).collect::<Vec<_>>().join("\ntest ");
    let texts: Vec<String> = shipped_files().iter().map(|(_, text)| rules(text)).collect();
    let make = |random: &mut Rng| {
        let (text, donor) = (&texts[random.usize(..texts.len())], &texts[random.usize(..texts.len())]);
        let donor = if random.bool() { text } else { donor };
        ((), damaged(random, text, donor))
    };
    fuzz(200, make, |(), text| load_and_play(text));
}

#[test]
fn betza() {
    const PATTERNS: &str = "fmWfceF ifmnD mRcpR gQ FyafsF (af)W [F?R] [W-B] s(4,0) zB qN oR ooB udK caibQ cafmF \
                            fmW* jR NN W3 U kR tQ hrN mpafN WX NY aflafrK cabK (az)N ifmW2";
    let make = |random: &mut Rng| {
        let words: Vec<&str> = PATTERNS.split(' ').collect();
        let word = words[random.usize(..words.len())];
        ((), damaged(random, word, &PATTERNS.replace(' ', "")).chars().take(24).collect())
    };
    fuzz(200, make, |(), betza| {
        load_and_play(&format!(
            "variant \"B\"\nsetup \"2s2/1S3/2X1s/5/s3S\"\npiece Stone S {{ }}\npiece X X {{ move {betza} }}"
        ));
    });
}

#[test]
fn fen() {
    let positions = positions();
    let make = |random: &mut Rng| {
        let (position, donor) =
            (&positions[random.usize(..positions.len())], &positions[random.usize(..positions.len())]);
        (position.variant(), damaged(random, &position.to_string(), &donor.to_string()))
    };
    fuzz(2000, make, |variant, fen| match variant.position(fen) {
        Ok(position) => use_position(&position),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    });
}

#[test]
fn moves() {
    let positions = positions();
    let make = |random: &mut Rng| {
        let position = &positions[random.usize(..positions.len())];
        let moves = position.legal_moves();
        let mut any = || match random.choice(&moves) {
            Some(played) if random.bool() => played.to_string(),
            Some(played) => position.algebraic(played).unwrap(),
            None => "O-O".to_owned(),
        };
        let (text, donor) = (any(), any());
        (position, damaged(random, &text, &donor))
    };
    fuzz(500, make, |position, text| match position.read_move(text) {
        Ok(played) => assert!(position.legal_moves().contains(&played)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    });
}
