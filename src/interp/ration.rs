//! The reference generator with an allowance, for a search that may as well be given up.

use super::allowance::Allowance;
use super::referee::{Asking, Generator};
use super::reference::Reference;
use super::{Board, Move, Referee};
use crate::board::{Bits, Side, SquareSet};
use crate::ir::Definition;

pub(crate) struct Ration(Allowance);

impl Ration {
    pub fn of(steps: u64) -> Ration {
        Ration(Allowance::of(steps))
    }

    pub fn left(&self) -> u64 {
        self.0.left()
    }

    /// One whose answers may lack something once the steps have run out.
    pub fn referee<'a>(&'a self, game: &'a Definition) -> Referee<'a, SquareSet> {
        Referee::new(game, self).while_asking(Asking::COST)
    }

    /// What `ask` finds out, unless the steps run out first.
    pub fn spend_on<T>(&self, game: &Definition, ask: impl FnOnce(Referee<'_, SquareSet>) -> T) -> Option<T> {
        let referee = self.referee(game);
        referee.affords(1).then(|| ask(referee)).filter(|_| referee.affords(0))
    }
}

impl<B: Bits> Generator<B> for Ration {
    fn attacked(&self, referee: Referee<'_, B>, board: &mut Board<B>, by: Side, attackers: B, targets: B) -> B {
        Reference.attacked(referee, board, by, attackers, targets)
    }

    fn permitted_moves(&self, referee: Referee<'_, B>, board: &mut Board<B>, moves: &mut Vec<Move>) {
        Reference.permitted_moves(referee, board, moves);
    }

    fn spend(&self, steps: usize) -> bool {
        self.0.spend::<B>(steps)
    }
}
