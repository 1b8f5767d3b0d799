//! The squares that a move must change before it can leave its own side in check.
//!
//! A *simple* move shifts or drops one piece that cannot be royal, and may remove others. If it avoids the
//! witnesses, it is legal without a test.

use std::ops::ControlFlow::Continue;

use smallvec::SmallVec;

use super::Tables;
use super::strikes::Strike;
use super::threats::{Threat, Title};
use crate::board::{Bits, Side, Square};
use crate::interp::Board;
use crate::ir::Definition;

pub(super) struct Witnesses<B> {
    /// The mover's pieces that could be royal.
    pub royals: B,
    /// Pieces whose every move must be tested.
    pub pinned: B,
    /// Squares on which every landing must be tested: all of them if a strike is open.
    pub screens: B,
    /// Where a piece must land to stop the checks that are firm, unless it captures aside, has an aura, or is one
    /// of the `hurdles` that they hop over.
    pub parries: B,
    pub hurdles: B,
    /// For each blocked strike, its blockers. Kept only in games whose moves remove pieces aside.
    pub blockers: SmallVec<[B; 8]>,
    /// Whether one piece moving away and some enemies being captured could open a strike.
    pub is_fragile: bool,
    /// Whether there are attacks that strikes do not cover, so that only the referee can judge a move.
    pub is_blind: bool,
}

impl<B: Bits> Witnesses<B> {
    /// Whether every blocked strike stays so when these squares are emptied.
    #[inline(always)]
    pub fn stay_blocked_without(&self, emptied: B) -> bool {
        self.blockers.iter().all(|&blockers| blockers.meets(!emptied))
    }
}

impl<B: Bits> Tables<B> {
    #[inline(always)]
    pub(super) fn witnesses(&self, game: &Definition, board: &Board<B>, side: Side) -> Witnesses<B> {
        let (friends, occupied) = (board.side(side), board.occupied());
        let royals = board.kinds(&game.facts.royals) & friends;
        let is_blind = self.may_be_blind && !royals.is_empty() && has_unlisted_attacks(game, board, royals);
        let mut found = Witnesses {
            royals,
            pinned: B::EMPTY,
            screens: if is_blind { !B::EMPTY } else { B::EMPTY },
            parries: !B::EMPTY,
            hurdles: B::EMPTY,
            blockers: SmallVec::new(),
            is_fragile: false,
            is_blind,
        };
        for target in royals.squares() {
            let _ = self.threats_on::<()>(
                game,
                board,
                (!side, board.side(!side)),
                target,
                #[inline(always)]
                |threat| {
                    for strike in threat.strikes {
                        let (blockers, missing) = (strike.clear & occupied, strike.filled & !occupied);
                        // A move fills one square at most, and without effects it empties one at most.
                        let is_remote = several(missing) || !self.removes_aside && several(blockers);
                        if !is_remote {
                            self.add_witnesses(game, board, threat, strike, friends, &mut found);
                        }
                    }
                    Continue(())
                },
            );
        }
        found
    }

    #[inline]
    fn add_witnesses(
        &self,
        game: &Definition,
        board: &Board<B>,
        threat: &Threat<'_, B>,
        strike: &Strike<B>,
        friends: B,
        found: &mut Witnesses<B>,
    ) {
        let (blockers, missing) = (strike.clear & board.occupied(), strike.filled & !board.occupied());
        let is_plain = strike.is_certain && threat.title == Title::Own;
        let could_work = || is_plain || self.could_work(game, board, threat, strike, None);
        if !blockers.is_empty() {
            let is_pin = !several(blockers) && blockers.meets(friends);
            let is_fragile = self.removes_aside && !is_pin && !several(blockers & friends);
            // Forecasts are slow, so they are kept for strikes that would cost tests.
            if (is_pin || is_fragile) && !could_work() {
                return;
            }
            found.pinned |= if is_pin { blockers } else { B::EMPTY };
            found.is_fragile |= is_fragile;
            if self.destroys || self.removes_aside && (is_pin || is_fragile) {
                found.blockers.push(blockers);
            }
        } else if !could_work() {
        } else if !missing.is_empty() {
            found.screens |= missing;
        } else if let Some(movers) = self.movers_that_lend(game, board, threat, strike) {
            found.pinned |= movers & friends;
        } else {
            found.screens = !B::EMPTY;
            if is_plain && self.is_firm(game, board, threat, strike) {
                found.parries &= strike.clear | B::single(threat.source);
                found.hurdles |= strike.filled;
            }
        }
    }

    /// For a strike that only `like last mover` can give: the pieces whose moves would leave it in force.
    fn movers_that_lend(
        &self,
        game: &Definition,
        board: &Board<B>,
        threat: &Threat<'_, B>,
        strike: &Strike<B>,
    ) -> Option<B> {
        let Title::Copied(model) = threat.title else { return None };
        if game.facts.has_hands || self.could_work(game, board, threat, strike, Some(None)) {
            return None;
        }
        let imitators = if board.state.last_mover == Some(model) { board.kinds(&self.copier_kinds) } else { B::EMPTY };
        Some(board.kind(model) | imitators)
    }
}

#[inline(always)]
fn several<B: Bits>(set: B) -> bool {
    set.meets(set.minus(B::single(Square(0))))
}

/// Whether a royal piece could be captured by a drop, or en passant.
pub(super) fn has_unlisted_attacks<B: Bits>(game: &Definition, board: &Board<B>, royals: B) -> bool {
    game.facts.drops_can_capture || board.state.passages().any(|(_, victim)| royals.has(victim))
}
