//! The rows beside a board that show a side's hand and its other reserves.

use super::ground::LIGHT;
use crate::board::{Point, Side};
use crate::interp::Position;
use crate::ir::{Definition, PieceId, ReserveId};
use crate::render::markup::escaped;

/// What fills one cell of a row.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    /// Of the reserve that follows. The hand needs none.
    Name(&'a str),
    Pieces(PieceId, Side, u32),
}

/// Rows of at most `abreast` items. Each reserve that holds anything starts a new one.
pub(super) fn of<'a>(game: &'a Definition, position: &Position, side: Side, abreast: usize) -> Vec<Vec<Item<'a>>> {
    let names = std::iter::once(None).chain(game.rules.reserves.iter().map(|name| Some(Item::Name(name))));
    let mut rows = Vec::new();
    for (reserve, name) in (0..).map(ReserveId).zip(names) {
        let colour = if game.holds_captives(reserve) { !side } else { side };
        let counts = game.piece_ids().map(|kind| (kind, position.stock(reserve, side, kind)));
        let pieces = counts.filter(|&(_, count)| count > 0).map(|(kind, count)| Item::Pieces(kind, colour, count));
        let items: Vec<Item<'_>> = name.into_iter().chain(pieces).collect();
        if matches!(items.last(), Some(Item::Pieces(..))) {
            rows.extend(items.chunks(abreast).map(<[_]>::to_vec));
        }
    }
    rows
}

impl Item<'_> {
    pub fn drawn(self, (x, y): Point, piece: impl FnOnce(PieceId, Side) -> String) -> String {
        match self {
            Item::Name(name) => {
                let size = (170 / name.chars().count().max(1)).min(26);
                text((x + 50.0, y + 58.0), size, LIGHT, &escaped(name))
            }
            Item::Pieces(kind, colour, count) => {
                let (left, top) = (x + 3.0, y + 3.0);
                let tile = format!(r#"<rect x="{left}" y="{top}" width="94" height="94" rx="12" fill="{LIGHT}"/>"#);
                let disc = format!(r##"<circle cx="{}" cy="{}" r="19" fill="#b3261e"/>"##, x + 80.0, y + 80.0);
                let badge = disc + &text((x + 80.0, y + 89.0), 26, "#fff", &count.to_string());
                tile + &piece(kind, colour) + if count > 1 { &badge } else { "" }
            }
        }
    }
}

fn text((x, y): Point, size: usize, colour: &str, words: &str) -> String {
    format!(
        r#"<text x="{x}" y="{y}" font-family="sans-serif" font-size="{size}" text-anchor="middle" fill="{colour}">{words}</text>"#
    )
}
