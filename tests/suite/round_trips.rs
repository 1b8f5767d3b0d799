//! Seeded random games of every shipped variant: texts survive round trips, and undo restores.

use std::collections::HashSet;

use fastrand::Rng;
use wazir::{Game, MoveErrorKind, Position, Variant};

const GAMES: u64 = 2;
const PLIES: usize = 120;

/// Reading a move lists them all, so only some moves of each position are read back.
const MOVES_READ: usize = 3;

fn random_games(check: impl Fn(&Position, &mut Rng)) {
    for name in Variant::shipped_names() {
        let variant = Variant::shipped(name, &[]).unwrap();
        (0..GAMES).for_each(|seed| random_game(&variant, seed, &check));
    }
}

fn random_game(variant: &Variant, seed: u64, check: &impl Fn(&Position, &mut Rng)) {
    let mut random = Rng::with_seed(seed);
    let mut game = Game::new(variant.shuffled_start(seed));
    let mut trail = Vec::new();
    while trail.len() < PLIES && game.outcome().is_none() {
        check(game.position(), &mut random);
        let played = random.choice(game.position().legal_moves()).expect("a game that goes on has moves");
        trail.push((game.position().clone(), played.clone()));
        game.play(&played).unwrap();
    }
    for (before, played) in trail.into_iter().rev() {
        assert_eq!(game.undo(), Some(played), "{variant:?}, seed {seed}");
        assert_eq!(*game.position(), before, "{variant:?}, seed {seed}");
    }
}

fn check_texts(position: &Position, random: &mut Rng) {
    let context = format!("{:?} at {position}", position.variant());
    assert_eq!(position.variant().position(&position.to_string()).as_ref(), Ok(position), "{context}");
    let moves = position.legal_moves();
    assert_eq!(moves.iter().map(ToString::to_string).collect::<HashSet<_>>().len(), moves.len(), "{context}");
    // The longest text is the likeliest to have a promotion or a suffix.
    let longest = moves.iter().max_by_key(|played| played.to_string().len());
    for played in (0..MOVES_READ).filter_map(|_| random.choice(&moves)).chain(longest) {
        for text in [played.to_string(), position.algebraic(played).unwrap()] {
            assert_eq!(position.read_move(&text).as_ref(), Ok(played), "{text} in {context}");
        }
    }
}

#[test]
fn texts_survive_round_trips_and_undo_restores() {
    random_games(check_texts);
}

#[test]
fn so_they_do_where_notation_is_hardest() {
    // Files called `x`, a piece called `X`, long symbols, `+P`, several counters, and moves that only a number parts.
    let text = r#"variant "Awkward"
        setup "k18(dk)2xxx1/20pppppp/26/26/20PPPPPP/K18(DK)2XXX1[] w"
        piece King K { royal; move K }
        piece Pawn P { move mK cF; may promote to Tokin, Ex, Dragon if to in rank 4..6 }
        piece Tokin +P { move K; may promote to Pawn if to in rank 1..3 }
        piece Ex X { move mK; move mK { capture to + step }; move mW { put Pawn on from } }
        piece Dragon DK { move K caK; move N once { again with to }; move D if unmoved }
        rules {
          captures go to hand
          counter spent counts my moves if dropping
          counter takes counts my moves if any victims
          counter lull counts moves if no victims since dropping
          forbid if to in previous (from)
        }"#;
    let variant = Variant::from_text(text, &[]).unwrap_or_else(|error| panic!("{error}"));
    let check_all = |position: &Position, random: &mut Rng| (0..4).for_each(|_| check_texts(position, random));
    (0..3).for_each(|seed| random_game(&variant, seed, &check_all));
}

/// Moves that were legal a moment ago are near misses, which reach the deeper reasons.
#[test]
fn every_illegal_move_has_a_reason_of_its_own() {
    let earlier = std::cell::RefCell::new(Vec::<String>::new());
    random_games(|position, random| {
        let mut earlier = earlier.borrow_mut();
        if let Some(Err(error)) = random.choice(earlier.iter()).map(|text| position.read_move(text)) {
            let is_vague = error.kind() == MoveErrorKind::Illegal && error.to_string().contains("has no such move");
            assert!(!is_vague, "{error} in {:?} at {position}", position.variant());
        }
        let own = position.legal_moves().into_iter().map(|played| played.to_string());
        let next: Vec<String> = own.filter(|_| random.bool()).collect();
        earlier.extend(next);
        let surplus = earlier.len().saturating_sub(100);
        earlier.drain(..surplus);
    });
}
