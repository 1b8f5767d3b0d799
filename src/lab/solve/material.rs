//! The pieces of an ending, written as in `KQvKR`.

use crate::board::{PerSide, Side};
use crate::ir::{Definition, PieceId};

/// Neither side is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Material(PerSide<Vec<PieceId>>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MaterialError {
    #[error("an ending is written as White's pieces, a small `v`, and Black's pieces, as in `KQvKR`")]
    Shape,
    #[error("no piece has the symbol `{}`; the game has {known}", symbol.escape_debug())]
    Unknown { symbol: String, known: String },
    #[error("{0} starts without a royal piece, so there is no bare King to mate; name an ending, as in `QRvN`")]
    NoRoyal(Side),
}

impl Material {
    pub fn parse(game: &Definition, text: &str) -> Result<Material, MaterialError> {
        let symbols = symbols(text).ok_or(MaterialError::Shape)?;
        let sides: Vec<_> = symbols.split(|symbol| *symbol == "v").collect();
        let [white @ [_, ..], black @ [_, ..]] = sides[..] else { return Err(MaterialError::Shape) };
        let kinds = |side: &[&str]| side.iter().map(|symbol| kind(game, symbol)).collect::<Result<_, _>>();
        Ok(Material(PerSide([kinds(white)?, kinds(black)?])))
    }

    /// For each piece that is not royal: that piece and White's King against Black's bare King.
    pub fn against_bare_king(game: &Definition) -> Result<Vec<(PieceId, Material)>, MaterialError> {
        let king = |side: Side| {
            let starts = |&kind: &PieceId| game.facts.kind(kind).start_count[side] > 0;
            game.facts.royals.iter().find(starts).ok_or(MaterialError::NoRoyal(side))
        };
        let (white, black) = (king(Side::White)?, king(Side::Black)?);
        let others = game.piece_ids().filter(|&kind| kind != white && kind != black);
        Ok(others.map(|kind| (kind, Material(PerSide([vec![white, kind], vec![black]])))).collect())
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Side, PieceId)> + '_ {
        Side::BOTH.into_iter().flat_map(|side| self.0[side].iter().map(move |&kind| (side, kind)))
    }

    pub fn text(&self, game: &Definition) -> String {
        Side::BOTH.map(|side| self.0[side].iter().map(|&kind| written(game, kind)).collect::<String>()).join("v")
    }
}

/// Splits text into symbols as FEN writes them: `N`, `+P`, `(DK)`, `+(DK)`.
fn symbols(mut text: &str) -> Option<Vec<&str>> {
    let mut symbols = Vec::new();
    while !text.is_empty() {
        let bare = text.strip_prefix('+').unwrap_or(text);
        let length = if bare.starts_with('(') { bare.find(')')? + 1 } else { bare.chars().next()?.len_utf8() };
        let (symbol, rest) = text.split_at(text.len() - bare.len() + length);
        symbols.push(symbol);
        text = rest;
    }
    Some(symbols)
}

fn kind(game: &Definition, symbol: &str) -> Result<PieceId, MaterialError> {
    game.piece_with_symbol(&symbol.replace(['(', ')'], "")).ok_or_else(|| MaterialError::Unknown {
        symbol: symbol.to_owned(),
        known: game.piece_ids().map(|kind| written(game, kind)).collect::<Vec<_>>().join(" "),
    })
}

fn written(game: &Definition, kind: PieceId) -> String {
    let symbol = &game.piece(kind).symbol;
    let letters = symbol.trim_start_matches('+');
    if letters.chars().count() > 1 { symbol.replace(letters, &format!("({letters})")) } else { symbol.clone() }
}
