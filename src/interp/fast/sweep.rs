//! One pass over a position, which counts or lists its moves.

use super::Tables;
use super::gait::targets;
use super::repertoire::{Repertoire, Tally};
use super::witnesses::Witnesses;
use crate::board::{Bits, Side};
use crate::interp::generate::Mover;
use crate::interp::influence::Influence;
use crate::interp::{Board, Move, Referee};

/// With `COUNTING`, moves are added to `count`, and `moves` is only scratch space.
pub(super) struct Sweep<'a, 'b, B: Bits, const COUNTING: bool> {
    pub tables: &'a Tables<B>,
    pub referee: Referee<'a, B>,
    pub board: &'b mut Board<B>,
    pub moves: &'b mut Vec<Move>,
    pub count: u64,
    pub side: Side,
    pub enemies: B,
    pub occupied: B,
    pub empty: B,
    /// Where a piece can be taken en passant.
    pub passages: B,
    pub influence: Influence<'a, B>,
    pub witnesses: Witnesses<B>,
    /// Whether moves that surely neither capture nor promote may be left out.
    pub forcing_only: bool,
}

impl<'a, 'b, B: Bits, const COUNTING: bool> Sweep<'a, 'b, B, COUNTING> {
    /// Returns the count.
    #[inline(always)]
    pub fn run(
        tables: &'a Tables<B>,
        referee: Referee<'a, B>,
        board: &'b mut Board<B>,
        moves: &'b mut Vec<Move>,
        forcing_only: bool,
    ) -> u64 {
        let side = board.turn();
        let occupied = board.occupied();
        let mut sweep = Sweep::<B, COUNTING> {
            influence: tables.tabled_influence(referee, board),
            witnesses: tables.witnesses(referee.game, board, side),
            enemies: board.side(!side),
            empty: referee.everywhere() & !occupied,
            passages: B::of(board.state.passages().map(|(square, _)| square)),
            count: 0,
            tables,
            referee,
            board,
            moves,
            side,
            occupied,
            forcing_only,
        };
        let bound_to = if referee.game.facts.has_again { sweep.board.state.bound_to::<B>() } else { None };
        let mut pieces = sweep.board.side(side) & bound_to.unwrap_or(!B::EMPTY);
        if COUNTING && sweep.witnesses.screens.is_empty() {
            pieces = sweep.count_undisturbed(pieces);
        }
        for from in pieces.squares() {
            if let Some(piece) = sweep.board.at(from) {
                sweep.piece(Mover { piece, from });
            }
        }
        if referee.game.facts.has_hands && bound_to.is_none() {
            sweep.drops();
        }
        sweep.count
    }

    /// Counts the moves of the pieces whose destinations are all legal as they come. Returns the other pieces.
    #[inline(always)]
    fn count_undisturbed(&mut self, pieces: B) -> B {
        let influence = &self.influence;
        let mut rest = pieces
            & (self.witnesses.pinned
                | influence.frozen
                | influence.harmless
                | influence.unable_to_displace
                | influence.unable_to_check);
        for (_, borrowers) in &influence.loans {
            rest |= pieces & *borrowers;
        }
        let undisturbed = pieces & !rest;
        let mut count = 0;
        for (repertoire, &of_kind) in self.tables.repertoires[self.side].iter().zip(self.board.by_kind()) {
            let of_kind = of_kind & undisturbed;
            if !of_kind.is_empty() {
                rest |= self.count_kind(repertoire, of_kind, &mut count);
            }
        }
        self.count += u64::from(count);
        rest
    }

    #[inline(always)]
    fn count_kind(&self, repertoire: &Repertoire<B>, pieces: B, count: &mut u32) -> B {
        if repertoire.strikes_aside && self.witnesses.is_fragile {
            return pieces;
        }
        let targets = targets(self.empty, self.enemies & !self.influence.immune);
        let mut rest = B::EMPTY;
        if !repertoire.passage_takers.is_empty() {
            for square in self.passages.squares() {
                rest |= pieces & repertoire.passage_takers[square.index()];
            }
        }
        match &repertoire.tally {
            Tally::Together { formation, awkward } => {
                rest |= pieces & *awkward;
                if repertoire.minds_captures {
                    rest |= formation.threatening(pieces, self.enemies);
                }
                *count += formation.count(pieces & !rest, self.occupied, &targets);
            }
            Tally::Singly => {
                let gait = &repertoire.groups[0].gait;
                let minded = if repertoire.minds_captures { self.enemies } else { B::EMPTY };
                for from in (pieces & !rest).squares() {
                    let destinations = gait.destinations(from, self.occupied, &targets);
                    let zone = repertoire.promotion_zones.get(from.index()).copied().unwrap_or(B::EMPTY);
                    if destinations.meets(minded | zone) {
                        rest.add(from);
                    } else {
                        *count += destinations.count();
                    }
                }
            }
            Tally::Carefully => rest = pieces,
        }
        rest
    }
}
