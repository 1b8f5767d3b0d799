//! Where a piece may stand when an ending begins: anywhere that the rules do not plainly keep it from.

use std::collections::HashSet;

use super::parts::{self, Part};
use crate::board::{Bits, Square, SquareSet};
use crate::interp::{Interpreter, Move, Piece, Position, Role, Scope};
use crate::ir::{Condition, Definition, Distance, Effect, Landing, Pattern, Reads, Squares, Way};

/// All squares, but those where the piece would have promoted and those to which it can never come.
pub(super) fn standing_room(interpreter: &Interpreter, piece: Piece) -> SquareSet {
    let game = interpreter.game();
    let everywhere = *game.geometry.squares();
    let homes = game.facts.kind(piece.kind()).homes[piece.side()];
    let mut probe = Probe { interpreter, piece, board: Position::empty(game) };
    let mut room = SquareSet::of(everywhere.squares().filter(|&to| homes.has(to) || !probe.must_promote_on(to)));
    if homes.is_empty() || !arrives_unaided(game, piece) {
        return room;
    }
    let steps: Vec<_> = everywhere.squares().map(|from| (from, probe.destinations(from))).collect();
    // Peeling squares off, rather than spreading from the set-up, keeps both colours for a colour-bound piece.
    loop {
        let entered = steps.iter().filter(|(from, _)| room.has(*from)).fold(homes, |all, (_, to)| all | *to);
        if room & entered == room {
            return room;
        }
        room &= entered;
    }
}

/// Whether a piece gets to a square only from the set-up, by its own patterns.
fn arrives_unaided(game: &Definition, piece: Piece) -> bool {
    let kind = piece.kind();
    let is_promotion = game.pieces.iter().flat_map(|other| &other.promotions).any(|line| line.choices.contains(&kind));
    let borrows = game.piece(kind).moves.iter().any(|line| matches!(line.way, Way::Like(_) | Way::LikeLastMover));
    let may_borrow = game.pieces.iter().flat_map(|other| &other.auras).any(|aura| !aura.lends.is_empty());
    let may_be_placed = parts::of_play(game).into_iter().any(|part| match part {
        Part::Effect(Effect::Put(_, made, _) | Effect::Become(made)) => *made == kind,
        Part::Effect(Effect::Carry(..) | Effect::Convert(_) | Effect::ChangeSide | Effect::PutVictims(_)) => true,
        Part::Pattern(pattern) => pattern.legs.iter().any(|leg| leg.landing.contains(Landing::UNLOAD)),
        _ => false,
    });
    let castles = game.facts.kind(kind).partners_castling || !game.piece(kind).castles.is_empty();
    !(is_promotion || borrows || may_borrow || may_be_placed || castles)
}

/// Whether a condition is like `to in enemy King`. A line with one gives check, but is never played.
fn lands_on_a_royal(game: &Definition, test: &Condition) -> bool {
    let Condition::In(Squares::To, Squares::Both(a, b)) = test else { return false };
    let is_royal = |kind| game.piece(kind).royal == Some(Condition::Always(true));
    let are_royal = |set: &Squares| matches!(set, Squares::Kinds(kinds) if kinds.iter().all(is_royal));
    !game.rules.check_needs_all_royals && (are_royal(a) || are_royal(b))
}

/// Asks about one piece's moves, as far as their two ends alone can tell.
struct Probe<'a> {
    interpreter: &'a Interpreter,
    piece: Piece,
    board: Position,
}

impl Probe<'_> {
    fn holds(&mut self, condition: &Condition, from: Square, to: Square) -> bool {
        let (edits, marks) = Default::default();
        let step = Move { from: Some(from), to, piece: self.piece, role: Role::Plain, promotion: None, edits, marks };
        self.interpreter.referee().holds(&mut self.board, &Scope::of_move(&step), condition)
    }

    fn must_promote_on(&mut self, to: Square) -> bool {
        let lines = &self.interpreter.game().piece(self.piece.kind()).promotions;
        let changes_kind = lines.iter().all(|line| !line.choices.contains(&self.piece.kind()));
        let mut forced = lines.iter().filter(|line| line.forced && Reads::TO.contains(line.condition.reads()));
        changes_kind && forced.any(|line| self.holds(&line.condition, to, to))
    }

    /// At least every square that the piece can move to.
    fn destinations(&mut self, from: Square) -> SquareSet {
        let game = self.interpreter.game();
        let mut all = SquareSet::EMPTY;
        for line in &game.piece(self.piece.kind()).moves {
            let Way::Pattern(pattern) = &line.way else { continue };
            let mut tests = parts::conjuncts(&line.condition);
            if tests.iter().any(|test| lands_on_a_royal(game, test)) {
                continue;
            }
            tests.retain(|test| (Reads::FROM | Reads::TO).contains(test.reads()));
            let ends = self.ends(pattern, from).squares();
            all |= SquareSet::of(ends.filter(|&to| to != from && tests.iter().all(|test| self.holds(test, from, to))));
        }
        all
    }

    /// Where a pattern could end, if the other pieces stood just where it needs them.
    fn ends(&self, pattern: &Pattern, from: Square) -> SquareSet {
        let geometry = &self.interpreter.game().geometry;
        let mut ends = SquareSet::EMPTY;
        let mut pending: Vec<_> = pattern.first.iter().map(|&leg| (leg, from)).collect();
        let mut seen: HashSet<_> = pending.iter().copied().collect();
        while let Some((id, start)) = pending.pop() {
            let leg = pattern.leg(id);
            let most = if let Distance::Leaps { max, .. } = leg.distance { max } else { Distance::UNLIMITED };
            let leap = |&at: &Square| geometry.shift_wrapping(at, leg.leap.for_side(self.piece.side()), leg.wrap);
            for to in std::iter::successors(leap(&start), leap).take(usize::from(most).min(geometry.cell_count())) {
                if leg.next.is_empty() {
                    ends.add(to);
                }
                pending.extend(leg.next.iter().map(|&next| (next, to)).filter(|&state| seen.insert(state)));
            }
        }
        ends
    }
}
