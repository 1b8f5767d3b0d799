//! Puts composed games through all that an inventor would do with one.

use std::collections::HashSet;
use std::time::Instant;

use fastrand::Rng;

use super::answers::{Checked, checked, same_answers, within_limits};
use super::generators::play_both;
use super::respelling::{Ways, respelt};
use super::{Verdict, definitions, each_in_parallel, guarded, patience, rounds, same, setting};
use crate::board::Bits;
use crate::compile::{Entry, NoFiles, compile};
use crate::game::{Game, Variant};
use crate::render::sheet;
use crate::syntax::format;

const GAMES: usize = 2;

/// A move costs the reference generator far more on a large board.
fn game_length(variant: &Variant) -> usize {
    if variant.definition().geometry.squares().count() <= 72 { 24 } else { 6 }
}

/// Returns how many moves both generators played and were to play, or `None` if the game is past a stated limit.
fn try_out(text: &str, random: &mut Rng) -> Verdict<Option<(usize, usize)>> {
    let options = if text.contains("option extra") { vec!["extra".to_owned()] } else { Vec::new() };
    let Some(game) = checked(text, &options)? else { return Ok(None) };
    let (variant, start) = (&game.variant, game.variant.shuffled_start(0));
    // Each part draws from a fork, so that cutting one short changes no other.
    texts_read_back(variant, &mut random.fork())?;
    words_are_found(&game, &mut random.fork())?;

    let tidy = format(text).map_err(|faults| format!("`fmt` refuses it: {faults:?}"))?;
    same("formatted twice", format(&tidy).ok().as_ref(), Some(&tidy))?;
    let reloaded = compile(Entry::File { path: "tidy.variant", bytes: tidy.as_bytes() }, &options, &NoFiles).definition;
    same("formatted", reloaded.map(|game| game.to_string()), Some(variant.definition().to_string()))?;

    // The reference generator and a search each cost some hundreds of lists of moves.
    let (length, listing) = (game_length(variant), Instant::now());
    start.legal_moves();
    if listing.elapsed() > patience() / 10 {
        return Ok(Some((0, GAMES * length)));
    }
    let play = |_| play_both(variant.rules(), start.board(), length, &mut random.fork());
    let played = (0..GAMES).map(play).sum::<Verdict<usize>>()?;
    let ways = Ways::from_bits_truncate(random.u8(..));
    within_limits(&respelt(text, ways), &options)
        .and_then(|second| same_answers(&game, &second, length, random))
        .map_err(|it| format!("respelt, {ways:?}: {it}"))?;
    Ok(Some((played, GAMES * length)))
}

/// Plays a game in which every FEN, and some moves in both notations, must read back as what they were.
fn texts_read_back(variant: &Variant, random: &mut Rng) -> Verdict {
    let mut game = Game::new(variant.shuffled_start(1));
    for _ in rounds(game_length(variant)) {
        let position = game.position().clone();
        let at = |fault| format!("{fault}\nin {position}");
        same("FEN", variant.position(&position.to_string()).as_ref(), Ok(&position)).map_err(at)?;
        let moves = position.legal_moves();
        let texts: HashSet<_> = moves.iter().map(ToString::to_string).collect();
        same("different move texts", texts.len(), moves.len()).map_err(at)?;
        let Some(played) = random.choice(&moves).filter(|_| game.outcome().is_none()) else { break };
        let longest = moves.iter().max_by_key(|played| played.to_string().len());
        for played in longest.into_iter().chain([played]) {
            for text in [played.to_string(), position.algebraic(played).map_err(|error| error.to_string())?] {
                same(&format!("the move {text}"), position.read_move(&text).as_ref(), Ok(played)).map_err(at)?;
            }
        }
        game.play(played).map_err(|error| at(error.to_string()))?;
    }
    Ok(())
}

/// What `check` and `explain` print.
fn words_are_found(Checked { variant, check }: &Checked, random: &mut Rng) -> Verdict {
    let (game, mut check) = (variant.definition(), check.clone());
    check.finish();
    for finding in &check.findings {
        same(&format!("{}\nhas a place", finding.render(false)), finding.diagnostic.span().is_some(), true)?;
    }
    let mut kinds: Vec<_> = game.piece_ids().collect();
    random.shuffle(&mut kinds);
    for kind in rounds(kinds.len()).map(|index| kinds[index]) {
        same("a piece has words", sheet::piece(game, kind).contains(&game.piece(kind).name), true)?;
    }
    let sheet = sheet::game(game, false);
    let missing = game.pieces.iter().find(|piece| !sheet.contains(&piece.name));
    missing.map_or(Ok(()), |piece| Err(format!("`explain` leaves out {}", piece.name)))
}

#[test]
fn composed_games_give_no_disagreement() {
    let (first, count) = (setting("WAZIR_FIRST_SEED", 0), setting("WAZIR_DEFINITIONS", 40));
    let results = each_in_parallel((first..first + count).collect(), |&seed| {
        let mut random = Rng::with_seed(seed);
        let text = definitions::compose(&mut random);
        if count == 1 {
            println!("{text}");
        }
        guarded(|| try_out(&text, &mut random)).map_err(|fault| format!("{fault}\n---- seed {seed}\n{text}"))
    });
    let (played, planned): (Vec<usize>, Vec<usize>) = results.iter().flatten().copied().unzip();
    let (loaded, moves) = (played.len(), played.iter().sum::<usize>());
    println!(
        "{loaded} of {} games were within the limits; {moves} moves were played on both generators",
        results.len()
    );
    // Games that are refused, or over at once, would agree whatever was wrong.
    if results.len() >= 40 {
        assert!(loaded * 10 >= results.len() * 9, "too many games are past a limit");
        assert!(moves * 2 >= planned.iter().sum(), "too many games end early");
    }
}
