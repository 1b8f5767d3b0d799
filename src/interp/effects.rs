//! Carries out effects on a move in the making.

use smallvec::SmallVec;

use super::draft::Draft;
use super::evaluate::{Bound, Scope, Variables};
use super::referee::Asking;
use super::{Board, Change, Fate, Mark, Pick, Piece, Referee, Status};
use crate::analysis::Deeds;
use crate::board::{Bits, Side, Vector};
use crate::ir::{Choice, Duty, Effect, Holder, PieceId, Reads, Reserve, Squares};

/// What one option counts for, where a game's work is being measured.
const CHOICE_STEPS: usize = 20;

impl<B: Bits> Referee<'_, B> {
    #[inline]
    pub(super) fn run_effects(self, board: &mut Board<B>, draft: &mut Draft<B>, effects: &[Effect]) {
        for effect in effects {
            let mut referee = self;
            // An effect that asks about attacks could ask for ever. It is left out of an attack, unless it is a
            // `require` that no other is waiting for.
            if self.game.facts.effects_ask_about_attacks && effect.reads().contains(Reads::ATTACKS) {
                let requires = effect.deeds() == Deeds::REFUSE;
                if self.asking.contains(Asking::ATTACKS) && (!requires || self.asking.contains(Asking::REQUIREMENT)) {
                    continue;
                }
                referee = if requires { self.while_asking(Asking::REQUIREMENT) } else { self };
            }
            referee.run_block(board, draft, std::slice::from_ref(effect), Variables::NONE);
        }
    }

    /// Runs effects on a draft and on each of its alternatives.
    fn run_block(self, board: &mut Board<B>, draft: &mut Draft<B>, effects: &[Effect], variables: Variables<'_>) {
        for effect in effects {
            let mut earlier = std::mem::take(&mut draft.alternatives);
            if !draft.is_refused {
                draft.record_counts(self.game, board);
                self.run_effect(board, draft, effect, variables);
            }
            if !earlier.is_empty() {
                let effect = std::slice::from_ref(effect);
                earlier.iter_mut().for_each(|other| self.run_block(board, other, effect, variables));
                draft.alternatives.append(&mut earlier);
            }
        }
    }

    fn run_effect(self, board: &mut Board<B>, draft: &mut Draft<B>, effect: &Effect, variables: Variables<'_>) {
        let (game, side) = (self.game, draft.played.side());
        let scope = Scope { variables, ..draft.scope() };
        let squares = |board: &mut Board<B>, set: &Squares| self.squares(board, &scope, set);
        let kind = |board: &mut Board<B>, kinds: &Squares| self.kinds(board, &scope, kinds).only();
        match effect {
            Effect::Capture(set) => {
                let edited = B::of(draft.played.edits.iter().map(|edit| edit.square));
                for square in self.squares_within(board, &scope, set, board.prey_of(side) | edited).squares() {
                    if draft.holds_prey(board, square) {
                        draft.remove(board, square, Fate::Captured);
                    }
                }
            }
            Effect::Destroy(set) => {
                squares(board, set).squares().for_each(|at| draft.remove(board, at, Fate::Destroyed))
            }
            Effect::Convert(set) => {
                for square in squares(board, set).squares() {
                    draft.change(
                        board,
                        square,
                        |piece| if piece.belongs_to(!side) { piece.converted() } else { piece },
                    );
                }
            }
            Effect::Put(whose, kinds, set) => {
                let (Some(kind), targets) = (kind(board, kinds), squares(board, set)) else { return };
                for square in targets.squares() {
                    draft.put(board, square, Piece::created(game, whose.seen_by(side), kind, square));
                }
            }
            Effect::Drop(kinds, set) => {
                let (Some(kind), targets) = (kind(board, kinds), squares(board, set)) else { return };
                for square in targets.squares() {
                    if draft.stock(board, Reserve::HAND, kind) > 0
                        && draft.put(board, square, Piece::of(game, side, kind))
                    {
                        draft.add_stock(game, Reserve::HAND, kind, -1);
                    }
                }
            }
            Effect::PutVictims(set) => {
                let targets = squares(board, set);
                draft.return_victims(game, board, targets);
            }
            Effect::Carry(source, target) => {
                if let (Some(source), Some(target)) = (squares(board, source).only(), squares(board, target).only()) {
                    draft.carry(board, source, target);
                }
            }
            Effect::Push(set, offset) => {
                if let (pushed, Some(by)) = (squares(board, set), self.vector(board, &scope, offset)) {
                    draft.push(&game.geometry, board, pushed, by);
                }
            }
            Effect::Turn(set, kinds) => {
                let (Some(kind), turned) = (kind(board, kinds), squares(board, set)) else { return };
                for square in turned.squares() {
                    draft.remake(board, square, |piece| {
                        Piece::created(game, piece.acting_for(side).side(), kind, square)
                    });
                }
            }
            Effect::ChangeSide => {
                let Some(square) = draft.mover_at else { return };
                draft.remake(board, square, |mover| {
                    Piece::created(game, !mover.side(), mover.kind(), square).with(mover.status() - Status::FRESH)
                });
            }
            Effect::Disturb(set) => {
                squares(board, set)
                    .squares()
                    .for_each(|at| draft.change(board, at, |piece| piece.without(Status::FRESH)));
            }
            Effect::Close(set) => squares(board, set).squares().for_each(|at| draft.set_closed(board, at, true)),
            Effect::Open(set) => squares(board, set).squares().for_each(|at| draft.set_closed(board, at, false)),
            Effect::Bury => draft.bury_victims(),
            Effect::Raise(set) => squares(board, set).squares().for_each(|at| draft.raise(board, at)),
            Effect::Give(kinds, reserve) => {
                let given = self.kinds(board, &scope, kinds);
                given.iter().for_each(|kind| draft.add_stock(game, *reserve, kind, 1));
            }
            Effect::Take(kinds, reserve) => {
                for kind in self.kinds(board, &scope, kinds).iter() {
                    draft.is_refused |= draft.stock(board, *reserve, kind) == 0;
                    draft.add_stock(game, *reserve, kind, -1);
                }
            }
            Effect::Set(whose, id, on, value) => {
                let value = self.number(board, &scope, value).clamp(0, u16::MAX.into()) as u16;
                let holders = on.as_ref().map_or(B::EMPTY, |set| squares(board, set));
                match game.rules.counter(*id).holder {
                    Holder::Game => draft.note(Change::Counter(*id, Side::White, value)),
                    Holder::EachSide => draft.note(Change::Counter(*id, whose.seen_by(side), value)),
                    Holder::Squares => {
                        holders
                            .squares()
                            .for_each(|at| draft.note(Change::Flip(*id, at, value ^ board.count_on(*id, at))));
                    }
                    Holder::Pieces => holders.squares().for_each(|at| draft.set_count(board, at, *id, value)),
                }
            }
            Effect::Again(None) => draft.played.marks.push(Mark::Again(None)),
            Effect::Again(Some(set)) => {
                for square in squares(board, set).squares() {
                    if draft.may_move_from(game, board, square) {
                        draft.played.marks.push(Mark::Again(Some(square)));
                    }
                }
            }
            Effect::AllowCastling => draft.allow_castling(game, board),
            Effect::AllowEnPassant => draft.allows_en_passant = true,
            Effect::Require(condition) => draft.is_refused = !self.holds(board, &scope, condition),
            Effect::If(condition, effect) => {
                if self.holds(board, &scope, condition) {
                    self.run_effect(board, draft, effect, variables);
                }
            }
            Effect::Block(_, effects) => self.run_block(board, draft, effects, variables),
            Effect::For(leaps, effects) => {
                let mut loops = SmallVec::<[Vector; 4]>::from_slice(variables.loops);
                for &leap in &leaps.vectors {
                    loops.push(game.geometry.facing(side, leap));
                    self.run_block(board, draft, effects, Variables { loops: &loops, ..variables });
                    loops.pop();
                }
            }
            Effect::ForEach(set, effects) => {
                for square in squares(board, set).squares() {
                    let bound = Bound { pick: Pick::Square(square), outer: variables.bound };
                    self.run_block(board, draft, effects, Variables { bound: Some(&bound), ..variables });
                }
            }
            Effect::Choose(choice, effects) => {
                let options = self.options(board, &scope, choice);
                self.choose(board, draft, (&options, choice.duty), effects, variables);
            }
        }
    }

    fn options(self, board: &mut Board<B>, scope: &Scope<'_, B>, choice: &Choice) -> SmallVec<[Pick; 32]> {
        if choice.is_of_kinds {
            self.kinds(board, scope, &choice.among).iter().map(Pick::Kind).collect()
        } else {
            self.squares(board, scope, &choice.among).squares().map(Pick::Square).collect()
        }
    }

    fn choose(
        self,
        board: &mut Board<B>,
        draft: &mut Draft<B>,
        (options, duty): (&[Pick], Duty),
        effects: &[Effect],
        variables: Variables<'_>,
    ) {
        // The only piece that could be meant needs no naming.
        let goes_unsaid =
            matches!(options, [Pick::Square(only)] if duty != Duty::May && draft.at(board, *only).is_some());
        let mut ways = Vec::with_capacity(options.len());
        for &pick in options.iter().take_while(|_| self.affords(CHOICE_STEPS)) {
            let way = ways.push_mut(draft.fork());
            if !goes_unsaid {
                way.pick(pick);
            }
            let bound = Bound { pick, outer: variables.bound };
            self.run_block(board, way, effects, Variables { bound: Some(&bound), ..variables });
        }
        draft.alternatives = ways;
        draft.is_refused = duty == Duty::Must || duty == Duty::IfAble && !options.is_empty();
    }

    /// Each promotion is a choice, of which the lines decide the options.
    pub(super) fn promotion_choices(self, board: &mut Board<B>, draft: &Draft<B>) -> (bool, SmallVec<[PieceId; 8]>) {
        let (mut may_stay, mut choices) = (true, SmallVec::new());
        let piece = draft.played.piece;
        let lines = &self.game.piece(piece.kind()).promotions;
        // Only a rule that can refuse the move makes an attack depend on what the piece becomes.
        let is_attack = self.asking.contains(Asking::ATTACKS);
        if is_attack && !self.game.facts.triggers_can_refuse
            || draft.played.from.is_none()
            || draft.mover(board).is_none_or(|mover| mover.kind() != piece.kind())
        {
            return (may_stay, choices);
        }
        for line in lines.iter().filter(|line| !(is_attack && line.condition.reads().contains(Reads::ATTACKS))) {
            if self.holds(board, &draft.scope(), &line.condition) {
                may_stay &= !line.forced;
                for &kind in &line.choices {
                    if !choices.contains(&kind) && (!line.lost_only || self.has_lost(board, piece, kind)) {
                        choices.push(kind);
                    }
                }
            }
        }
        // Promotion cancels no attack, not even by leaving its side without a royal piece.
        let is_royal = |&kind: &PieceId| self.game.facts.royals.has(kind);
        let abdicates = is_attack && is_royal(&piece.kind()) && !choices.iter().all(is_royal);
        (may_stay || abdicates || is_attack && choices.is_empty(), choices)
    }
}
