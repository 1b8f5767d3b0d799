//! Limits and auras, from tables.

use super::Tables;
use super::gait::{Gait, SharedLines, targets};
use super::group::whole_gait;
use super::sieve::{Sieve, SieveMaker, Sifting};
use crate::board::{Bits, PerSide, Side, Square};
use crate::interp::evaluate::Scope;
use crate::interp::influence::Influence;
use crate::interp::{Board, Referee};
use crate::ir::{Aura, Definition, Landing, Limits, Pattern, PieceId};

pub(super) struct AuraTable<B> {
    owner: PieceId,
    /// An index into the owner's `auras`.
    index: usize,
    /// Where it reaches, if tables can say; and which of those pieces it acts on.
    reach: PerSide<Option<(Gait<B>, Sieve<B>)>>,
}

pub(super) fn aura_tables<B: Bits>(game: &Definition, shared: &mut SharedLines<B>) -> Vec<AuraTable<B>> {
    let mut tables = Vec::new();
    for owner in game.facts.aura_owners.iter() {
        for (index, aura) in game.piece(owner).auras.iter().enumerate() {
            tables.push(AuraTable { owner, index, reach: PerSide::from_fn(|side| reach(game, side, aura, shared)) });
        }
    }
    tables
}

fn reach<B: Bits>(
    game: &Definition,
    side: Side,
    aura: &Aura,
    shared: &mut SharedLines<B>,
) -> Option<(Gait<B>, Sieve<B>)> {
    let mut pattern = Pattern::clone(&aura.pattern);
    for leg in pattern.legs.iter_mut().filter(|leg| leg.next.is_empty()) {
        leg.landing = Landing::TAKE_ENEMY;
    }
    let maker = SieveMaker::new(game, side);
    Some((whole_gait(&game.geometry, &pattern, side, shared)?, maker.destinations_in(&aura.on)))
}

impl<B: Bits> Tables<B> {
    /// Adds to an influence that so far has only the pieces that could be royal.
    #[inline]
    pub(super) fn add_influence<'a>(
        &self,
        referee: Referee<'a, B>,
        board: &mut Board<B>,
        influence: &mut Influence<'a, B>,
    ) {
        let game = referee.game;
        if !self.royalty_is_fixed {
            influence.royals = referee.royals(board, Side::White) | referee.royals(board, Side::Black);
        }
        for &(kind, limits) in &self.limited_kinds {
            influence.limit(board.kind(kind), limits);
        }
        let occupied = board.occupied();
        for table in &self.auras {
            let aura = &game.piece(table.owner).auras[table.index];
            for from in board.kind(table.owner).squares() {
                let Some(owner) = board.at(from) else { continue };
                let reached = match &table.reach[owner.side()] {
                    Some((gait, Sieve::ToSide(side))) => {
                        gait.destinations(from, occupied, &targets(B::EMPTY, board.side(*side)))
                    }
                    Some((gait, sieve)) => {
                        let near = gait.destinations(from, occupied, &targets(B::EMPTY, occupied));
                        let scope = Scope::of_piece(owner, from);
                        sieve.sift(&mut Sifting { referee, board, scope, checking_drops: B::EMPTY }, near).sure
                    }
                    None => referee.aura_reaches(board, aura, owner, from),
                };
                influence.add_aura(aura, reached);
            }
        }
    }

    /// Whether a limit could stop a capture, wherever pieces without auras move to.
    pub(super) fn may_be_limited(&self, game: &Definition, board: &Board<B>, attacker: Square) -> bool {
        let by_kind = self.limited_kinds.iter().any(|&(kind, limits)| {
            limits.contains(Limits::BE_CAPTURED) && game.facts.royals.has(kind)
                || limits != Limits::BE_CAPTURED && board.kind(kind).has(attacker)
        });
        by_kind
            || self.auras.iter().any(|table| {
                let limits = game.piece(table.owner).auras[table.index].limits;
                let may_reach = |side: Side, from: Square| {
                    limits.contains(Limits::BE_CAPTURED)
                        || table.reach[side].as_ref().is_none_or(|(gait, _)| gait.horizon(from).has(attacker))
                };
                let mut owners =
                    board.kind(table.owner).squares().filter_map(|from| Some((board.at(from)?.side(), from)));
                !limits.is_empty() && owners.any(|(side, from)| may_reach(side, from))
            })
    }
}
