//! Holds the fast generator to the reference one, move for move.

use fastrand::Rng;

use super::{Verdict, each_in_parallel, rounds, same, setting};
use crate::board::Side;
use crate::compile::shipped;
use crate::game::Variant;
use crate::interp::{Cursor, Interpreter, Move, Position, Repetition};
use crate::notation::fen;

fn sorted(fill: impl FnOnce(&mut Vec<Move>)) -> Vec<Move> {
    let mut moves = Vec::new();
    fill(&mut moves);
    moves.sort();
    moves
}

fn same_moves(what: &str, fast: &[Move], reference: &[Move]) -> Verdict {
    let lacking =
        |a: &[Move], b: &[Move]| a.iter().filter(|played| !b.contains(played)).take(3).cloned().collect::<Vec<_>>();
    if fast == reference {
        return Ok(());
    }
    let (extra, missing) = (lacking(fast, reference), lacking(reference, fast));
    Err(format!("{what}: {} against {}\nextra {extra:?}\nmissing {missing:?}", fast.len(), reference.len()))
}

/// Compares all that the two can be asked about one position, and returns its moves.
fn compare(fast: &mut dyn Cursor, reference: &mut dyn Cursor) -> Verdict<Vec<Move>> {
    let moves = sorted(|moves| reference.legal_moves(moves));
    same_moves("legal moves", &sorted(|moves| fast.legal_moves(moves)), &moves)?;
    let forcing: Vec<Move> = moves.iter().filter(|played| played.is_forcing()).cloned().collect();
    same_moves("forcing moves", &sorted(|moves| fast.forcing_moves(moves)), &forcing)?;
    same("count", fast.perft(1), moves.len() as u64)?;
    for side in Side::BOTH {
        same("check", fast.in_check(side), reference.in_check(side))?;
    }
    let has_moves = !moves.is_empty() || reference.has_moves();
    same("having a move", fast.has_moves(), has_moves)?;
    let ending = reference.finish(Some(has_moves), Repetition::FIRST_TIME);
    same("ending", fast.finish(None, Repetition::FIRST_TIME), ending)?;
    same("position after the questions", fast.position(), reference.position())?;
    Ok(moves)
}

/// Plays one game on both generators, then takes it back. Returns how many moves were played.
pub(super) fn play_both(rules: &Interpreter, start: &Position, most: usize, random: &mut Rng) -> Verdict<usize> {
    let (mut fast, mut reference) = (rules.cursor(start), rules.reference_cursor(start));
    let mut history = Vec::new();
    for _ in rounds(most) {
        let position = reference.position();
        let at = |fault: String| format!("{fault}\nin {}", fen::write(rules, &position));
        let hash = rules.cursor(&position).hash();
        same("running hash", fast.hash(), hash).map_err(at)?;
        let moves = compare(&mut *fast, &mut *reference).map_err(at)?;
        // Leaning towards captures and the like reaches the odd rules sooner.
        let only_forcing = random.u8(..4) == 0 && moves.iter().any(Move::is_forcing);
        let choices: Vec<&Move> = moves.iter().filter(|played| !only_forcing || played.is_forcing()).collect();
        let Some(played) = random.choice(choices).cloned() else { break };
        let is_listed_as_check =
            sorted(|moves| fast.checking_moves(moves)).contains(&played) && fast.may_check(&played);
        fast.make(&played);
        reference.make(&played);
        same("position after a move", fast.position(), reference.position()).map_err(at)?;
        if !is_listed_as_check && reference.in_check(!position.turn()) {
            return Err(at(format!("{played:?} gives check, but is not among the checking moves")));
        }
        history.push((played, position, hash));
    }
    for (played, position, hash) in history.iter().rev() {
        fast.unmake(played);
        same("position after undoing", &fast.position(), position)?;
        same("hash after undoing", fast.hash(), *hash)?;
    }
    Ok(history.len())
}

#[test]
fn generators_agree_on_every_shipped_game() {
    each_in_parallel(shipped::names().collect(), |name| {
        let variant = Variant::shipped(name, &[]).map_err(|error| error.to_string())?;
        (0..setting("WAZIR_GAMES", 2)).try_for_each(|seed| {
            let played =
                play_both(variant.rules(), variant.shuffled_start(seed).board(), 80, &mut Rng::with_seed(seed))?;
            if played == 0 { Err("no move was played".to_owned()) } else { Ok(()) }
        })
    });
}

#[test]
fn generators_agree_on_pieces_with_very_many_routes() {
    let patterns = [
        "(a)K",
        "aaaaaW",
        "aaQ",
        "(mpa)N",
        "aanN",
        "oaoaoR",
        "acaK",
        "aaibQ",
        "(a)fsW",
        "(pa)K",
        "(tpa)K",
        "[R2-R2-R2-R2-cR2]",
        "(a)W if not to in rank 2",
        "aaaaaW if count path < 4",
        "aaaaaW { capture to + step }",
        "(a)kK",
        "(a)K; aura W on pieces { cannot capture by displacement }",
    ];
    each_in_parallel((0..).zip(patterns).collect(), |&(seed, pattern)| {
        let text = format!(
            "variant \"Routes\"\nsetup \"k1px/pppx/pp*p/4/PPPP/XPPP/XPXK w\"\npiece King K {{ royal; move K }}\n\
             piece Pawn P {{ move fmW fcF }}\npiece Rover X {{ move {pattern} }}\n"
        );
        let variant = Variant::from_text(&text, &[]).map_err(|error| error.to_string())?;
        let mut random = Rng::with_seed(seed);
        (0..4).try_for_each(|_| play_both(variant.rules(), variant.start().board(), 20, &mut random).map(drop))
    });
}

#[test]
fn generators_agree_on_the_rules_that_have_shortcuts() {
    let rules = [
        "change Knight { move qN }; change Bishop { move zB }; change Queen { move FyafsF }",
        "change Queen { move mQ cafmQ }; change Pawn { also move fcafmF }; rules { must capture }",
        "change Queen { move Q if after (to + K in pieces) }; change Rook { move R if not path in attacked }",
        "change King { also castle alone mD mN if not to + K in enemy }",
        "rules { compel if after (enemy in check); compel most count victims }",
        "rules { forbid if to in attacked and no victims and from in Queen }",
        "rules { forbid if after (enemy King in reach Q from friend King) or to + step in enemy Rook }",
        "rules { forbid if stalemated and from in Pawn }",
        "rules { forbid if can move (any victims) }",
        "rules { on move { carry to + step onto to + 2 * step } }",
        "rules { on move { put enemy Knight on from & rank 3..6; become enemy if to in file a } }",
        "rules { on move { put Pawn on from & rank 2..7; convert (to + W) except King } }",
        "rules { on move { become Rook if from in Knight; again if not continuing } }",
        "rules { require distance != 2; require after (to + K in pieces) if from in Queen }",
        "rules { require from in attacked by (friend except from) if any victims }",
        "rules { on capture { require not to in file d..e; destroy to } }",
        "rules { forbid if in check and from in King; forbid if count Pawn > 9 and to in rank 4 }",
        "rules { on move { carry to onto from if count enemy > count friend and no victims } }",
        "rules { on move { choose s in to + W & empty if unmoved { put Knight on s } } }",
        "rules { counter age on pieces; on move { set age of to = 1 if from in Knight }; forbid if victims in age }",
        "piece Stray S { neutral; move R N }; change Pawn { promote to Stray if to in rank 4 }",
        "rules { control enemy Knight }",
        "change Queen { move mQ; move cQ if unmoved; require after (enemy in check) }",
        "change King { also castle alone mD if castling; also castle alone mN if not castling }",
        "rules { on move { choose k in Rook | King { become k } } }",
        "rules { lose if no friend Queen or count enemy Pawn <= 2; win if friend King in rank 3 and White }",
    ];
    each_in_parallel((0..).zip(rules).collect(), |&(seed, rule)| {
        let text = format!(
            "variant \"V\"\nextends chess\nsetup \"r1bqk2r/pp1p1ppp/2n5/8/8/5N2/PPP1P1PP/R2QKB1R w KQkq\"\n{rule}"
        );
        let variant = Variant::from_text(&text, &[]).map_err(|error| error.to_string())?;
        play_both(variant.rules(), variant.start().board(), 30, &mut Rng::with_seed(seed)).map(drop)
    });
}
