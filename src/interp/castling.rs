//! Castling with a partner.

use super::draft::Draft;
use super::generate::Mover;
use super::influence::Influence;
use super::walk::Route;
use super::{Board, Move, Referee, Role, Status};
use crate::board::{Bits, Geometry, Side, Square, Vector};
use crate::ir::{Castle, Definition};

/// The squares of one castling.
#[derive(Clone, Copy)]
pub(crate) struct Castling<B> {
    pub to: Square,
    pub partner: Square,
    pub partner_to: Square,
    /// Strictly between the leader's ends.
    pub crossed: B,
    /// What must be empty: all that either piece crosses or lands on, but for their own squares.
    pub clear: B,
}

impl Castle {
    /// Whether the partner comes from the right, as White sees the board.
    #[inline]
    pub fn is_to_the_right(&self) -> bool {
        self.partner_to[Side::White] < self.to[Side::White]
    }

    /// The friends of the partner's kind on this line's wing, outermost first, whether or not they may castle.
    #[inline]
    pub fn partners<B: Bits>(
        &self,
        game: &Definition,
        board: &Board<B>,
        side: Side,
        leader: Square,
    ) -> impl Iterator<Item = Square> {
        let rank = B::narrowed(&game.facts.ranks[usize::from(game.geometry.rank(self.to[side]))]);
        let to_the_left = B::single(leader).minus(B::single(Square(0)));
        let wing = if self.is_to_the_right() { !(to_the_left | B::single(leader)) } else { to_the_left };
        let mut partners =
            if rank.has(leader) { board.kind(self.partner) & board.side(side) & rank & wing } else { B::EMPTY };
        let outermost = if self.is_to_the_right() { B::highest } else { B::lowest };
        std::iter::from_fn(move || outermost(partners).inspect(|&square| partners.toggle(square)))
    }
}

/// The cells from `a` to `b` on one rank, both included.
#[inline]
fn span<B: Bits>(a: Square, b: Square) -> B {
    let highest = B::single(a.max(b));
    highest | highest.minus(B::single(a.min(b)))
}

impl<B: Bits> Referee<'_, B> {
    /// The squares of a castling whose two pieces have the right to it.
    #[inline]
    pub fn castling(self, board: &Board<B>, line: &Castle, mover: Mover) -> Option<Castling<B>> {
        let side = mover.piece.side();
        let may_castle = |&square: &Square| board.at(square).is_some_and(|piece| piece.is(Status::MAY_CASTLE));
        let partner = line.partners(self.game, board, side, mover.from).find(may_castle)?;
        let (to, partner_to) = (line.to[side], line.partner_to[side]);
        let own_squares = B::single(mover.from) | B::single(partner);
        Some(Castling {
            to,
            partner,
            partner_to,
            crossed: span::<B>(mover.from, to) & !(B::single(mover.from) | B::single(to)),
            clear: (span::<B>(mover.from, to) | span(partner, partner_to)) & !own_squares,
        })
    }

    /// Whether the piece has the right to castle, and is not a royal one in check.
    pub fn may_start_castling(self, board: &mut Board<B>, mover: Mover) -> bool {
        mover.piece.is(Status::MAY_CASTLE) && !self.is_in_check_on(board, mover, mover.from)
    }

    /// Whether a royal piece's side would be in check if it stood on `square`.
    pub fn is_in_check_on(self, board: &mut Board<B>, mover: Mover, square: Square) -> bool {
        if !self.game.facts.royals.has(mover.piece.kind()) {
            return false;
        }
        board.set(mover.from, None);
        let displaced = board.set(square, Some(mover.piece));
        let checked = self.in_check(board, mover.piece.side());
        board.set(square, displaced);
        board.set(mover.from, Some(mover.piece));
        checked
    }

    /// Adds a piece's castlings. The square that it ends on is judged later, as for any move.
    pub fn castling_moves(
        self,
        board: &mut Board<B>,
        influence: &Influence<'_, B>,
        mover: Mover,
        moves: &mut Vec<Move>,
    ) {
        if !mover.piece.is(Status::MAY_CASTLE) || influence.frozen.has(mover.from) {
            return;
        }
        for line in &self.game.piece(mover.piece.kind()).castles {
            let Some(castling) = self.castling(board, line, mover) else { continue };
            if castling.clear.meets(board.occupied() | !self.everywhere())
                || !self.may_start_castling(board, mover)
                || castling.crossed.squares().any(|square| self.is_in_check_on(board, mover, square))
            {
                continue;
            }
            let step = step_towards(&self.game.geometry, mover.from, castling.to);
            let route = Route { step, path: castling.crossed, ..Route::to(castling.to) };
            let prey = influence.prey(Some(mover.from)).anyhow;
            let role = Role::Castle(castling.partner);
            if let Some(mut draft) = Draft::begin(board, mover.piece, Some(mover.from), role, &route, prey) {
                draft.finish_castling(board, castling.partner, castling.partner_to);
                self.complete(board, draft, &[&line.condition], &mut |played| moves.push(played));
            }
        }
    }
}

fn step_towards(geometry: &Geometry, from: Square, to: Square) -> Option<Vector> {
    (from != to).then(|| Vector::new(geometry.between(from, to).right.signum(), 0))
}
