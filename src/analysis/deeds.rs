//! What effects can do.

use bitflags::bitflags;

use crate::ir::{Definition, Duty, Effect, KindSet, Landing, Part, Squares, SquaresNode};

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Deeds: u32 {
        const CAPTURE = 1;
        const DESTROY = 1 << 1;
        /// Other pieces change sides.
        const CONVERT = 1 << 2;
        /// New pieces appear.
        const CREATE = 1 << 3;
        /// Victims come back.
        const REVIVE = 1 << 4;
        const CARRY = 1 << 5;
        /// The mover becomes another kind.
        const TRANSFORM = 1 << 6;
        /// The mover changes sides.
        const DEFECT = 1 << 7;
        const AGAIN = 1 << 8;
        /// The mover can be taken en passant.
        const EXPOSE = 1 << 9;
        /// Pieces gain the right to castle.
        const ENTITLE = 1 << 16;
        /// Other pieces become other kinds, or count as moved.
        const REMAKE = 1 << 10;
        /// Squares close or open.
        const RESHAPE = 1 << 11;
        /// Counters, or what lies off the board, change.
        const RECORD = 1 << 12;
        /// There may be no such move.
        const REFUSE = 1 << 13;
        /// There may be several moves in place of one.
        const FORK = 1 << 14;
        /// Pieces go under squares, or come up.
        const BURY = 1 << 15;

        /// What changes no piece.
        const MARKS = Self::AGAIN.bits() | Self::EXPOSE.bits();
    }
}

impl Deeds {
    pub fn of<'a>(effects: impl IntoIterator<Item = &'a Effect>) -> Deeds {
        effects.into_iter().map(Effect::deeds).collect()
    }

    /// Whether there are none but these. Asking so is safe when the language gains a deed.
    pub fn are_only(self, allowed: Deeds) -> bool {
        allowed.contains(self)
    }
}

impl Effect {
    pub fn deeds(&self) -> Deeds {
        match self {
            Effect::Capture(_) => Deeds::CAPTURE,
            Effect::Destroy(_) => Deeds::DESTROY,
            Effect::Convert(_) => Deeds::CONVERT,
            Effect::Put(..) => Deeds::CREATE,
            Effect::PutVictims(_) => Deeds::REVIVE,
            Effect::Carry(..) => Deeds::CARRY,
            Effect::Drop(..) => Deeds::CREATE | Deeds::RECORD,
            Effect::Push(..) => Deeds::CARRY | Deeds::DESTROY,
            Effect::Turn(set, _) if *set == SquaresNode::Mover => Deeds::TRANSFORM,
            Effect::Turn(..) | Effect::Disturb(_) => Deeds::TRANSFORM | Deeds::REMAKE,
            Effect::Close(_) => Deeds::RESHAPE | Deeds::DESTROY,
            Effect::Open(_) => Deeds::RESHAPE,
            Effect::Bury => Deeds::BURY | Deeds::RECORD,
            Effect::Give(..) | Effect::Set(..) => Deeds::RECORD,
            Effect::Raise(_) => Deeds::REVIVE | Deeds::BURY | Deeds::RECORD,
            Effect::Take(..) => Deeds::RECORD | Deeds::REFUSE,
            Effect::Require(_) => Deeds::REFUSE,
            Effect::Choose(choice, effects) if choice.duty == Duty::Must => {
                Deeds::of(effects) | Deeds::FORK | Deeds::REFUSE
            }
            Effect::Choose(_, effects) => Deeds::of(effects) | Deeds::FORK,
            Effect::ChangeSide => Deeds::DEFECT,
            Effect::Again(_) => Deeds::AGAIN,
            Effect::AllowCastling => Deeds::ENTITLE,
            Effect::AllowEnPassant => Deeds::EXPOSE,
            Effect::If(_, effect) => effect.deeds(),
            Effect::For(_, effects) | Effect::ForEach(_, effects) | Effect::Block(_, effects) => Deeds::of(effects),
        }
    }

    pub fn can_capture(&self) -> bool {
        self.deeds().contains(Deeds::CAPTURE)
    }
}

/// The kinds that effects may create, give to a hand, or turn a piece into.
pub(crate) fn made_kinds<'a>(game: &Definition, effects: impl IntoIterator<Item = &'a Effect>) -> KindSet {
    let parts = Part::within(effects.into_iter().map(Part::Effect));
    let made = parts.into_iter().filter_map(|part| match part {
        Part::Effect(
            Effect::Put(_, kinds, _) | Effect::Drop(kinds, _) | Effect::Turn(_, kinds) | Effect::Give(kinds, _),
        ) => Some(kinds),
        _ => None,
    });
    made.flat_map(|kinds| Vec::from_iter(kinds.possible_kinds(game).iter())).collect()
}

impl Squares {
    /// At least the kinds that it can name.
    pub fn possible_kinds(&self, game: &Definition) -> KindSet {
        let of_any = |parts: &mut dyn Iterator<Item = &Squares>| {
            parts.flat_map(|part| Vec::from_iter(part.possible_kinds(game).iter())).collect()
        };
        match self.node() {
            SquaresNode::Kinds(kinds) => kinds.clone(),
            SquaresNode::Either(parts) => of_any(&mut parts.iter()),
            SquaresNode::When(_, a, b) => of_any(&mut [a, b].into_iter()),
            SquaresNode::Except(all, _) => all.possible_kinds(game),
            _ if self.is_nowhere() => KindSet::default(),
            _ => game.piece_ids().collect(),
        }
    }
}

/// Whether pieces get about by other means than their own lines, so that any of them may be anywhere.
pub(crate) fn moves_pieces_about(game: &Definition) -> bool {
    let in_place = Deeds::MARKS | Deeds::CAPTURE | Deeds::DESTROY | Deeds::CREATE | Deeds::TRANSFORM;
    let in_place = in_place | Deeds::REMAKE | Deeds::RESHAPE | Deeds::RECORD | Deeds::REFUSE | Deeds::FORK;
    game.pieces.iter().flat_map(|piece| &piece.auras).any(|aura| !aura.lends.is_empty())
        || game.facts.moves_others
        || game.move_lines().any(|line| line.lands(Landing::UNLOAD))
        || !Deeds::of(game.effects()).are_only(in_place)
}
