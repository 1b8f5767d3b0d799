//! A walk over every part of a game's rules.

use crate::ir::{
    Condition, Definition, Effect, KindSet, MoveLine, Number, Offset, Pattern, PieceId, PieceType, Squares, Way,
};

#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Line(&'a MoveLine),
    Pattern(&'a Pattern),
    Squares(&'a Squares),
    Offset(&'a Offset),
    Condition(&'a Condition),
    Number(&'a Number),
    Effect(&'a Effect),
}

/// These parts and all that lie inside them.
pub(super) fn within<'a>(outermost: impl IntoIterator<Item = Part<'a>>) -> Vec<Part<'a>> {
    let mut parts: Vec<Part<'a>> = outermost.into_iter().collect();
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        parts.extend(part.children());
        next += 1;
    }
    parts
}

/// What a piece is and does to others just by standing on the board.
pub(super) fn of_presence(piece: &PieceType) -> impl Iterator<Item = Part<'_>> {
    let auras = piece.auras.iter().flat_map(|aura| {
        [Part::Pattern(&aura.pattern), Part::Squares(&aura.on)].into_iter().chain(aura.lends.iter().map(Part::Line))
    });
    auras.chain(piece.royal.iter().map(Part::Condition))
}

/// All that governs the moves of one kind, but for castling and drops.
pub(super) fn of_kind(game: &Definition, kind: PieceId) -> impl Iterator<Item = Part<'_>> {
    let piece = game.piece(kind);
    let applies = move |movers: &Option<KindSet>| movers.as_ref().is_none_or(|movers| movers.has(kind));
    let forbids = game.rules.forbids.iter().filter(move |rule| applies(&rule.movers));
    let triggers = game.rules.triggers.iter().filter(move |rule| applies(&rule.movers));
    (piece.moves.iter().filter(|line| !line.castling).map(Part::Line))
        .chain(of_presence(piece))
        .chain(piece.promotions.iter().map(|line| Part::Condition(&line.condition)))
        .chain(forbids.map(|rule| Part::Condition(&rule.condition)))
        .chain(triggers.flat_map(|rule| &rule.effects).map(Part::Effect))
}

/// The rules that hold whichever pieces there are, but for the endings.
pub(super) fn of_rules(game: &Definition) -> impl Iterator<Item = Part<'_>> {
    let rules = &game.rules;
    (rules.compulsions.iter().map(|rule| Part::Number(&rule.score)))
        .chain(rules.counters.iter().flat_map(|counter| [&counter.counts, &counter.resets]).map(Part::Condition))
        .chain(rules.memories.iter().map(Part::Squares))
}

/// Every part of the game, but for the endings and drops.
pub(super) fn of_play(game: &Definition) -> Vec<Part<'_>> {
    let castling = game.pieces.iter().flat_map(|piece| {
        let alone = piece.moves.iter().filter(|line| line.castling).map(Part::Line);
        alone.chain(piece.castles.iter().map(|line| Part::Condition(&line.condition)))
    });
    within(game.piece_ids().flat_map(|kind| of_kind(game, kind)).chain(castling).chain(of_rules(game)))
}

impl<'a> Part<'a> {
    fn children(self) -> Vec<Part<'a>> {
        match self {
            Part::Line(line) => {
                let way = match &line.way {
                    Way::Pattern(pattern) => Some(Part::Pattern(pattern)),
                    Way::Like(set) => Some(Part::Squares(set)),
                    Way::Stay | Way::LikeLastMover => None,
                };
                line.effects.iter().map(Part::Effect).chain(way).chain([Part::Condition(&line.condition)]).collect()
            }
            Part::Pattern(_) => Vec::new(),
            Part::Squares(set) => in_squares(set),
            Part::Offset(offset) => match offset {
                Offset::Step | Offset::Variable(_) => Vec::new(),
                Offset::Between(a, b) => vec![Part::Squares(a), Part::Squares(b)],
                Offset::Scaled(a, _) => vec![Part::Offset(a)],
                Offset::Sum(a, b) => vec![Part::Offset(a), Part::Offset(b)],
            },
            Part::Condition(condition) => in_condition(condition),
            Part::Number(number) => match number {
                Number::Constant(_) | Number::Held(..) | Number::Counter(..) | Number::Turn => Vec::new(),
                Number::Count(a) | Number::Row(a, _) => vec![Part::Squares(a)],
                Number::Holds(a) => vec![Part::Condition(a)],
                Number::Sum(a, b) | Number::Difference(a, b) | Number::Product(a, b) => {
                    vec![Part::Number(a), Part::Number(b)]
                }
            },
            Part::Effect(effect) => in_effect(effect),
        }
    }
}

// No wildcards below: a new kind of expression must not be passed over unseen.

fn in_squares(set: &Squares) -> Vec<Part<'_>> {
    use Squares::*;
    match set {
        Fixed(_) | Side(_) | Empty | Kinds(_) | Promoted | From | To | Path | Victims | Previous(_) => Vec::new(),
        Spread(a, _) | FileOf(a) | RankOf(a) | ColourOf(a) | FirstOf(a) | AttackedBy(a) | After(a) | Named(_, a) => {
            vec![Part::Squares(a)]
        }
        Shift(a, offset) => vec![Part::Squares(a), Part::Offset(offset)],
        Run(a, offset, b) => vec![Part::Squares(a), Part::Offset(offset), Part::Squares(b)],
        Reach(a, pattern) => vec![Part::Squares(a), Part::Pattern(pattern)],
        Both(a, b) | Either(a, b) | Except(a, b) => vec![Part::Squares(a), Part::Squares(b)],
        When(condition, a, b) => vec![Part::Condition(condition), Part::Squares(a), Part::Squares(b)],
    }
}

fn in_condition(condition: &Condition) -> Vec<Part<'_>> {
    use Condition::*;
    match condition {
        Always(_) | Unmoved | MoveIs(_) | Continuing | Plays(_) | MyTurn | InCheck(_) | Checkmated(_)
        | Stalemated(_) | Occurs(_) | PerpetualCheck => Vec::new(),
        Any(a) => vec![Part::Squares(a)],
        In(a, b) | AllIn(a, b) => vec![Part::Squares(a), Part::Squares(b)],
        Compare(a, _, b) => vec![Part::Number(a), Part::Number(b)],
        CanMove(a) | After(a) | Not(a) | Named(_, a) => vec![Part::Condition(a)],
        And(parts) | Or(parts) => parts.iter().map(Part::Condition).collect(),
    }
}

fn in_effect(effect: &Effect) -> Vec<Part<'_>> {
    use Effect::*;
    match effect {
        Become(_) | ChangeSide | AllowEnPassant | Again(None) => Vec::new(),
        Capture(a) | Destroy(a) | Convert(a) | Put(_, _, a) | PutVictims(a) | Again(Some(a)) => vec![Part::Squares(a)],
        Carry(a, b) => vec![Part::Squares(a), Part::Squares(b)],
        If(condition, effect) => vec![Part::Condition(condition), Part::Effect(effect)],
        For(_, effects) => effects.iter().map(Part::Effect).collect(),
    }
}

/// The conditions that must all hold for this one to.
pub(super) fn conjuncts(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::Named(_, inner) => conjuncts(inner),
        Condition::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}
