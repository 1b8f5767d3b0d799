//! One pass over a position, which counts or lists its moves.

use super::Tables;
use super::gait::targets;
use super::witnesses::Witnesses;
use crate::board::{Bits, Side};
use crate::interp::generate::Mover;
use crate::interp::influence::Influence;
use crate::interp::{Board, Mark, Move, Referee};

/// With `COUNTING`, moves are added to `count`, and `moves` is only scratch space.
pub(super) struct Sweep<'a, 'b, B: Bits, const COUNTING: bool> {
    pub tables: &'a Tables<B>,
    pub referee: Referee<'a, B>,
    pub board: &'b mut Board<B>,
    pub moves: &'b mut Vec<Move>,
    pub influence: &'b Influence<'a, B>,
    pub witnesses: &'b Witnesses<B>,
    pub count: u64,
    pub side: Side,
    pub enemies: B,
    pub occupied: B,
    pub empty: B,
    /// Where a piece can be taken en passant.
    pub passages: B,
    /// Whether moves that surely neither capture nor promote may be left out.
    pub forcing_only: bool,
}

impl<'a, B: Bits, const COUNTING: bool> Sweep<'a, '_, B, COUNTING> {
    /// Returns the count.
    #[inline(always)]
    pub fn run(
        tables: &'a Tables<B>,
        referee: Referee<'a, B>,
        board: &mut Board<B>,
        moves: &mut Vec<Move>,
        forcing_only: bool,
    ) -> u64 {
        let game = referee.game;
        let side = board.turn();
        let royals = board.kinds(&game.facts.royals);
        let mut influence = Influence::none(royals);
        if tables.has_influence {
            tables.add_influence(referee, board, &mut influence);
        }
        let mut witnesses = Witnesses::none(royals & board.side(side));
        tables.find_witnesses(game, board, side, &mut witnesses);
        let mut passages = B::EMPTY;
        for mark in &board.state.marks {
            if let Mark::Passage { square, .. } = mark {
                passages.add(*square);
            }
        }
        let bound_to = if game.facts.has_again { board.state.bound_to::<B>() } else { None };
        let mut pieces = board.side(side) & bound_to.unwrap_or(!B::EMPTY);
        let mut sweep = Sweep::<B, COUNTING> {
            influence: &influence,
            witnesses: &witnesses,
            enemies: board.side(!side),
            occupied: board.occupied(),
            empty: referee.everywhere() & !board.occupied(),
            count: 0,
            passages,
            tables,
            referee,
            board,
            moves,
            side,
            forcing_only,
        };
        if COUNTING && witnesses.screens.is_empty() {
            pieces = sweep.count_undisturbed(pieces);
        }
        for from in pieces.squares() {
            if let Some(piece) = sweep.board.at(from) {
                sweep.piece(Mover { piece, from });
            }
        }
        if game.facts.has_hands && bound_to.is_none() {
            sweep.drops();
        }
        sweep.count
    }

    /// Counts the moves of the pieces whose destinations are all legal as they come. Returns the other pieces.
    #[inline(always)]
    fn count_undisturbed(&mut self, pieces: B) -> B {
        let (census, influence) = (&self.tables.censuses[self.side], self.influence);
        let mut disturbed = self.witnesses.pinned;
        if self.tables.has_influence {
            disturbed |=
                influence.frozen | influence.harmless | influence.unable_to_displace | influence.unable_to_check;
            influence.loans.iter().for_each(|(_, borrowers)| disturbed |= *borrowers);
        }
        if self.witnesses.is_fragile {
            census.strikers.iter().for_each(|&kind| disturbed |= self.board.kind(kind));
        }
        for square in self.passages.squares() {
            for &kind in &census.passage_takers {
                let takers = self.tables.repertoires[self.side][kind.index()].passage_takers[square.index()];
                disturbed |= self.board.kind(kind) & takers;
            }
        }
        let mut uncounted = pieces & !disturbed;
        let targets = targets(self.empty, self.enemies & !influence.immune);
        self.count += u64::from(census.count(self.board, &mut uncounted, &targets, self.enemies));
        uncounted | (pieces & disturbed)
    }
}
