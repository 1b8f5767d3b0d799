//! The castling field: `KQkq` for the outermost partners, or the partners' files.

use super::{FenError, Field};
use crate::board::{Bits, Side, Square, SquareSet};
use crate::diagnostic::quoted;
use crate::interp::{Position, Status};
use crate::ir::{Castle, Definition};

/// The squares of the pieces that may castle.
pub(super) fn rights(position: &Position) -> SquareSet {
    SquareSet::of(position.pieces().filter(|(_, piece)| piece.is(Status::MAY_CASTLE)).map(|(square, _)| square))
}

pub(super) fn set_rights(position: &mut Position, rights: SquareSet) {
    for square in position.occupied().squares() {
        let piece = position.at(square).map(|piece| piece.without(Status::MAY_CASTLE));
        position
            .set(square, piece.map(|piece| if rights.has(square) { piece.with(Status::MAY_CASTLE) } else { piece }));
    }
}

pub(super) fn read(game: &Definition, position: &Position, field: Field<'_>) -> Result<SquareSet, FenError> {
    let mut rights = SquareSet::EMPTY;
    for (index, letter) in field.text.char_indices().filter(|_| field.text != "-") {
        let place = field.part(index..index + letter.len_utf8());
        let written = quoted(place.text);
        if !letter.is_ascii_alphabetic() {
            return place.fault(format!("{written} is no right to castle: write letters such as `KQkq`, or `-`"));
        }
        if field.text[..index].contains(letter) {
            return place.fault(format!("the right to castle {written} is given twice"));
        }
        if !game.piece_ids().any(|kind| game.facts.kind(kind).leads_castling) {
            return place.fault("this game has no castling: write `-`");
        }
        let Some(granted) = granted_by(game, position, letter) else {
            let side = side_of(letter);
            return place.fault(format!("{written} lets {side} castle, but the pieces for that are not in place"));
        };
        rights |= granted;
    }
    Ok(rights)
}

/// The field, and the pieces whose rights its letters cannot show.
pub(super) fn write(game: &Definition, position: &Position) -> (String, SquareSet) {
    let rights = rights(position);
    let (mut field, mut shown) = (String::new(), SquareSet::EMPTY);
    for side in Side::BOTH {
        let mut squares: Vec<Square> = (rights & position.side(side)).squares().collect();
        let leads = |square| position.at(square).is_some_and(|piece| game.facts.kind(piece.kind()).leads_castling);
        squares.sort_by_key(|&square| (leads(square), std::cmp::Reverse(game.geometry.file(square))));
        for square in squares {
            let file = char::from(b'A' + game.geometry.file(square));
            let letters = if game.setup.shuffle.is_some() { [file, 'K', 'Q'] } else { ['K', 'Q', file] };
            for letter in letters.map(|letter| if side == Side::White { letter } else { letter.to_ascii_lowercase() }) {
                let granted = granted_by(game, position, letter).unwrap_or_default();
                if !shown.has(square) && granted.has(square) && !granted.meets(!rights) {
                    field.push(letter);
                    shown |= granted;
                }
            }
        }
    }
    (if field.is_empty() { "-".to_owned() } else { field }, rights & !shown)
}

fn side_of(letter: char) -> Side {
    if letter.is_ascii_uppercase() { Side::White } else { Side::Black }
}

/// The pieces that one letter speaks of. A leader that stands where its kind starts comes before any other.
fn granted_by(game: &Definition, position: &Position, letter: char) -> Option<SquareSet> {
    let side = side_of(letter);
    let letter = letter.to_ascii_uppercase();
    let mut leaders: Vec<_> = position
        .pieces()
        .filter(|(_, piece)| piece.side() == side && game.facts.kind(piece.kind()).leads_castling)
        .collect();
    leaders.sort_by_key(|&(square, piece)| !game.facts.kind(piece.kind()).homes[side].has(square));
    leaders.into_iter().find_map(|(leader, piece)| {
        let kind = game.piece(piece.kind());
        let partners = |line: &Castle| line.partners(game, position, side, leader).collect::<Vec<_>>();
        let on_wing = |right: bool| kind.castles.iter().filter(move |line| line.is_to_the_right() == right);
        let partner = match letter {
            'K' => on_wing(true).flat_map(partners).max(),
            'Q' => on_wing(false).flat_map(partners).min(),
            _ => {
                kind.castles.iter().flat_map(partners).find(|&square| b'A' + game.geometry.file(square) == letter as u8)
            }
        };
        let castles_alone = letter == 'K' && kind.moves.iter().any(|line| line.castling);
        Some(SquareSet::of([leader, partner.or(castles_alone.then_some(leader))?]))
    })
}
