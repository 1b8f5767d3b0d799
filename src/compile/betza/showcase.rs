//! A game made up to show a bare pattern.

use std::sync::Arc;

use super::{BetzaError, Term, check_work, compile, leaps};
use crate::board::{Geometry, MAX_SIDE, Vector};
use crate::diagnostic::Span;
use crate::ir::{About, ConditionNode, Definition, Effect, Facts, MoveLine, PieceType, Rules, Setup, Way};

/// How far the board stretches from its middle: at least, for a pattern without end, and at most.
const SMALLEST_RADIUS: i16 = 3;
const RIDER_RADIUS: i16 = 4;
const LARGEST_RADIUS: i16 = (MAX_SIDE as i16 - 1) / 2;

/// An empty board that suits the pattern, a first piece that moves by it, and a second that has no moves.
pub(crate) fn showcase(text: &str) -> Result<Definition, BetzaError> {
    let side = 2 * radius(text)? as u8 + 1;
    showcase_on(text, Geometry::new(side, side))
}

/// The same on a given board.
pub(crate) fn showcase_on(text: &str, geometry: Geometry) -> Result<Definition, BetzaError> {
    let terms = compile(text, &geometry)?;
    for term in &terms {
        check_work(&term.pattern, &geometry, false).map_err(|error| error.kind.at(0..text.len()))?;
    }
    let piece = |symbol: &str, moves| PieceType {
        name: "piece".to_string(),
        symbol: symbol.to_string(),
        moves,
        ..PieceType::default()
    };
    let pieces = vec![piece("@", terms.into_iter().map(line).collect()), piece("P", Vec::new())];
    let (placed, held, marked, state) = Default::default();
    let setup = Setup {
        placed,
        held,
        marked,
        has_hands: false,
        state,
        shuffle: None,
        may_be_slow: false,
        span: Span::default(),
    };
    let (about, rules, facts) = (About::default(), Rules::default(), Facts::default());
    let mut game =
        Definition { about, geometry, pieces, setup, rules, paintwork: Default::default(), tests: Vec::new(), facts };
    game.facts = Facts::derive(&game);
    Ok(game)
}

/// Enough for every move if the pattern has an end, and otherwise for its shortest ones.
fn radius(text: &str) -> Result<i16, BetzaError> {
    let largest = Geometry::new(MAX_SIDE, MAX_SIDE);
    let length = |leap: &Vector| leap.right.abs().max(leap.forward.abs());
    let needs = |term: &Term| {
        let ends = leaps(&term.pattern, &largest).vectors;
        match ends.iter().map(length).max() {
            Some(furthest) if furthest <= LARGEST_RADIUS => furthest,
            _ => ends.iter().map(length).min().unwrap_or(0).clamp(RIDER_RADIUS, LARGEST_RADIUS),
        }
    };
    Ok(compile(text, &largest)?.iter().map(needs).fold(SMALLEST_RADIUS, i16::max))
}

fn line(term: Term) -> MoveLine {
    MoveLine {
        way: Way::Pattern(Arc::new(term.pattern)),
        once: false,
        action: None,
        castling: false,
        condition: if term.unmoved_only { ConditionNode::Unmoved } else { ConditionNode::Always(true) }.into(),
        effects: if term.allows_en_passant { vec![Effect::AllowEnPassant] } else { Vec::new() },
        span: Span::default(),
    }
}
