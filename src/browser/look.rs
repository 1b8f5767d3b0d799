//! What stays the same through a game: its names, its board and its pieces' pictures.

use serde_json::{Value, json};

use crate::board::{Bits, CELL, Drawing, Side, Square};
use crate::english;
use crate::game::Variant;
use crate::interp::Piece;
use crate::ir::{Definition, Figure, PieceId, Reserve, ReserveId, Site};
use crate::render::prose;
use crate::render::svg::ground::{ground, outline, short};
use crate::render::svg::{self, PieceSet};

/// Levels stand side by side on a narrow screen only if they have no more files than this together.
const FILES_ON_A_PHONE: u8 = 10;

/// The page numbers the squares that the board has, in order.
pub(super) struct Cells(Vec<Square>);

impl Cells {
    pub fn of(game: &Definition) -> Cells {
        Cells(game.geometry.squares().squares().collect())
    }

    pub fn number(&self, square: Square) -> usize {
        self.0.partition_point(|&other| other < square)
    }

    pub fn square(&self, number: usize) -> Result<Square, &'static str> {
        self.0.get(number).copied().ok_or("the board has no such cell")
    }
}

/// The page numbers each kind of piece once for each side.
pub(super) fn piece_number(piece: Piece) -> usize {
    2 * piece.kind().index() + piece.side() as usize
}

pub(super) fn numbered_pieces(game: &Definition) -> impl Iterator<Item = Piece> + use<> {
    game.piece_ids().flat_map(|kind: PieceId| Side::BOTH.map(|side| Piece::new(side, kind)))
}

pub(super) fn reserves(game: &Definition) -> impl Iterator<Item = ReserveId> + use<> {
    let (has_hands, all) = (game.facts.has_hands, (0..=game.rules.reserves.len() as u8).map(ReserveId));
    all.filter(move |&reserve| has_hands || reserve != Reserve::HAND.id)
}

/// The number of the picture for a piece in its side's reserve.
pub(super) fn held_number(game: &Definition, reserve: ReserveId, piece: Piece) -> usize {
    piece_number(if game.holds_captives(reserve) { Piece::new(!piece.side(), piece.kind()) } else { piece })
}

/// The hand needs no name.
pub(super) fn reserve_name(game: &Definition, reserve: ReserveId) -> &str {
    if reserve == Reserve::HAND.id { "" } else { game.rules.reserve_name(reserve) }
}

pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
    }
}

fn summary(description: &str) -> String {
    prose::plain(&english::paragraphs(description).into_iter().next().unwrap_or_default())
}

/// A game's card in the gallery.
pub(super) fn listing(variant: &Variant) -> Value {
    let game = variant.definition();
    let picture = svg::position(game, variant.start().board());
    json!({"title": game.about.name, "summary": summary(&game.about.description), "picture": picture})
}

pub(super) fn look(variant: &Variant) -> Value {
    let game = variant.definition();
    let (geometry, set) = (&game.geometry, PieceSet::of(game));
    let options =
        game.about.options.iter().map(|(name, about)| json!({"name": name, "description": prose::plain(about)}));
    let pieces = numbered_pieces(game).map(|piece| {
        let description = summary(&game.piece(piece.kind()).description);
        json!({"name": english::name(game, piece.kind()), "side": (!game.piece(piece.kind()).is_neutral).then(|| side_name(piece.side())), "description": description})
    });
    let reserve = |id| json!({"name": reserve_name(game, id), "holdsCaptives": game.holds_captives(id)});
    let views = |draw: &dyn Fn(Side) -> Drawing| -> Value {
        Side::BOTH.into_iter().map(|bottom| (side_name(bottom), view(game, &set, &draw(bottom), bottom))).collect()
    };
    json!({
        "title": english::title(game),
        "credits": prose::plain(&english::credits(game).join(" ")),
        "summary": summary(&game.about.description),
        "options": options.collect::<Value>(),
        "pieces": pieces.collect::<Value>(),
        "tokens": game.paintwork.tokens.iter().map(|&token| token_name(game, token)).collect::<Value>(),
        "closedToken": game.paintwork.token(Site::Closed),
        "closesCells": game.facts.closes_squares,
        "reserves": reserves(game).map(reserve).collect::<Value>(),
        "views": views(&|bottom| Drawing::of(geometry, *geometry.squares(), bottom)),
        "tallViews": (geometry.levels() > 1).then(|| views(&|bottom| Drawing::within(geometry, *geometry.squares(), bottom, FILES_ON_A_PHONE))),
    })
}

fn token_name<'a>(game: &'a Definition, (site, figure): (Site, &Figure)) -> &'a str {
    match site {
        Site::Closed => figure.name(),
        Site::Counted(counter) => &game.rules.counter(counter).name,
    }
}

fn view(game: &Definition, set: &PieceSet, drawing: &Drawing, bottom: Side) -> Value {
    let cells = drawing.tiles.iter().map(|tile| {
        let (name, (x, y)) = (game.geometry.name(tile.square), tile.centre);
        json!({"name": name, "x": short(x), "y": short(y), "size": CELL, "outline": outline(tile)})
    });
    let pictures = numbered_pieces(game)
        .map(|piece| format!(r#"<g id="piece-{}">{}</g>"#, piece_number(piece), set.draw(piece, bottom)));
    let tokens = game.paintwork.tokens.iter().enumerate();
    let tokens = tokens.map(|(index, (_, figure))| format!(r#"<g id="token-{index}">{}</g>"#, svg::ownerless(figure)));
    json!({
        "width": drawing.width,
        "height": drawing.height,
        "cells": cells.collect::<Value>(),
        "ground": ground(game, drawing),
        "pictures": format!("<defs>{}</defs>", pictures.chain(tokens).collect::<String>()),
    })
}
