//! What a report needs to know of one game.

use crate::board::{Bits, Side};
use crate::game::{Game, Outcome};
use crate::interp::{Move, Position};
use crate::ir::{Definition, PieceId};

/// Material counts as settled if no move this near, before or after, changes it.
const SETTLED_PLIES: usize = 2;

/// For each kind, how many more White has than Black, beyond what it had more at the start.
pub(super) type Imbalance = Box<[i16]>;

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    /// `None` if the game was stopped at the most plies allowed.
    pub(super) outcome: Option<Outcome>,
    pub(super) plies: u64,
    /// The legal moves of all positions that were moved from.
    pub(super) choices: u64,
    /// Indexed by kind.
    pub(super) pieces: Box<[Tally]>,
    /// Each imbalance that the game settled into, in turn. The first is none.
    pub(super) imbalances: Vec<Imbalance>,
}

/// What pieces of one kind did, on both sides together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    /// How many stood in the set-up, or came later by promotion, drop or effect.
    pub appeared: u64,
    pub removed: u64,
    pub moves: u64,
    pub captures: u64,
}

impl Summary {
    pub fn of(game: &Game) -> Summary {
        let variant = game.variant();
        let mut pieces: Box<[Tally]> = variant.definition().piece_ids().map(|_| Tally::default()).collect();
        game.start().board().pieces().for_each(|(_, piece)| pieces[piece.kind().index()].appeared += 1);
        game.moves().iter().for_each(|played| tally(&mut pieces, played));
        Summary {
            outcome: game.outcome(),
            plies: game.moves().len() as u64,
            choices: game.plies().map(|(position, _)| variant.rules().cursor(position.board()).perft(1)).sum(),
            pieces,
            imbalances: settled_imbalances(game),
        }
    }

    /// White's points. A game that was stopped counts as a draw.
    pub(super) fn score(&self) -> f64 {
        match self.outcome.as_ref().and_then(Outcome::winner) {
            Some(Side::White) => 1.0,
            Some(Side::Black) => 0.0,
            None => 0.5,
        }
    }
}

fn tally(pieces: &mut [Tally], played: &Move) {
    let mover = &mut pieces[played.piece.kind().index()];
    mover.moves += 1;
    mover.captures += played.victims().count() as u64;
    played.removed().for_each(|(_, piece)| pieces[piece.kind().index()].removed += 1);
    let staying = played.edits.iter().filter(|edit| !edit.is_removal()).filter_map(|edit| edit.before);
    let mut staying: Vec<PieceId> = staying.map(|piece| piece.kind()).collect();
    for kind in played.edits.iter().filter_map(|edit| edit.after).map(|piece| piece.kind()) {
        match staying.iter().position(|&stayer| stayer == kind) {
            Some(index) => drop(staying.swap_remove(index)),
            None => pieces[kind.index()].appeared += 1,
        }
    }
}

fn settled_imbalances(game: &Game) -> Vec<Imbalance> {
    let definition = game.variant().definition();
    let at_start = surplus(definition, game.start().board());
    let all: Vec<Imbalance> = (game.boards())
        .map(|board| surplus(definition, board).iter().zip(&at_start).map(|(now, then)| now - then).collect())
        .collect();
    let stretches = all.chunk_by(|a, b| a == b).enumerate();
    let settled = stretches.filter(|(number, stretch)| *number == 0 || stretch.len() > 2 * SETTLED_PLIES);
    let mut imbalances: Vec<_> = settled.map(|(_, stretch)| stretch[0].clone()).collect();
    imbalances.dedup();
    imbalances
}

/// For each kind, White's pieces less Black's, on the board and in hand.
fn surplus(game: &Definition, board: &Position) -> Imbalance {
    let owned =
        |side, kind| ((board.kind(kind) & board.side(side)).count() + board.held(side, kind)).min(10_000) as i16;
    game.piece_ids().map(|kind| owned(Side::White, kind) - owned(Side::Black, kind)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    fn summary(moves: &str) -> Summary {
        let mut game = Game::new(Variant::shipped("chess", &[]).unwrap().start());
        moves.split(' ').for_each(|text| game.play_on(text).unwrap());
        Summary::of(&game)
    }

    #[test]
    fn pieces_are_tallied() {
        let summary = summary("e4 d5 exd5 c6 dxc6 Nf6 cxb7 Nd5 bxa8=Q Nb6 Qxb8");
        let [_, queen, rook, _, knight, pawn] = summary.pieces[..] else { panic!("chess has six kinds") };
        assert_eq!(pawn, Tally { appeared: 16, removed: 3, moves: 7, captures: 4 });
        assert_eq!(queen, Tally { appeared: 3, removed: 0, moves: 1, captures: 1 });
        assert_eq!((rook.removed, knight.removed, knight.moves), (1, 1, 3));
    }

    #[test]
    fn only_settled_material_is_sampled() {
        let summary = summary("e4 d5 exd5 Qxd5 Qf3 Qxa2 Nc3 Nc6 Nh3 Nh6");
        assert_eq!(summary.imbalances, [[0; 6].into(), [0, 0, 0, 0, 0, -1].into()]);
        assert_eq!(summary.plies, 10);
    }
}
