//! Pictures of pieces, each in a square of 100 by 100.

use super::letters::{HEIGHT, WIDTH, strokes};
use crate::board::Side;
use crate::ir::{Definition, PieceId};

const INK: &str = "#1f1b18";

/// A shape to fill, from back to front, and lines to draw on top of it.
struct Figure {
    glyphs: [char; 2],
    body: &'static [&'static str],
    detail: &'static str,
}

const FOOT: &str = "M24 88v-5q0-6 7-7h38q7 1 7 7v5z";

const FIGURES: [Figure; 6] = [
    Figure {
        glyphs: ['♚', '♔'],
        body: &[
            "M46.5 8h7v7h7v7h-7v12h-7V22h-7v-7h7z",
            "M50 58C40 44 40 31 50 31s10 13 0 27z",
            "M31 76C29 66 15 62 15 49c0-15 26-19 35 5 9-24 35-20 35-5 0 13-14 17-16 27z",
            FOOT,
        ],
        detail: "M50 55v12M33 68h34M32 76h36",
    },
    Figure {
        glyphs: ['♛', '♕'],
        body: &[
            "M31 76 15 33l18 21-1-32 12 29 6-34 6 34 12-29-1 32 18-21-16 43z",
            "M15 25a5 5 0 1 0 .01 0zM32 15a5 5 0 1 0 .01 0zM50 10a5 5 0 1 0 .01 0zM68 15a5 5 0 1 0 .01 0zM85 25a5 5 0 1 0 .01 0z",
            FOOT,
        ],
        detail: "M32 67q18-5 36 0M32 76h36",
    },
    Figure {
        glyphs: ['♜', '♖'],
        body: &["M31 76l4-35-8-7V17h11v8h7v-8h10v8h7v-8h11v17l-8 7 4 35z", FOOT],
        detail: "M37 41h26M35 68h30M32 76h36",
    },
    Figure {
        glyphs: ['♝', '♗'],
        body: &["M36 76l4-11C24 56 31 35 50 21c19 14 26 35 10 44l4 11z", "M50 10a6 6 0 1 0 .01 0z", FOOT],
        detail: "M57 35 48 50M41 65h18M32 76h36",
    },
    Figure {
        glyphs: ['♞', '♘'],
        body: &[
            "M32 76c0-14 14-18 16-30-5 4-11 4-15 7-3 3-4 7-9 6-6-1-10-6-8-11l14-21 4-4V11l10 8c24-1 33 25 28 57z",
            FOOT,
        ],
        detail: "M35 33l-1 2M53 27c11 6 13 22 12 40M32 76h36",
    },
    Figure {
        glyphs: ['♟', '♙'],
        body: &[
            "M34 76c6-7 9-15 9-24h14c0 9 3 17 9 24z",
            "M39 44h22a4 4 0 0 1 0 9H39a4 4 0 0 1 0-9z",
            "M50 19a13 13 0 1 0 .01 0z",
            "M28 88v-5q0-6 7-7h30q7 1 7 7v5z",
        ],
        detail: "M36 76h28",
    },
];

/// The SVG elements that draw a piece.
pub(super) fn picture(game: &Definition, kind: PieceId, side: Side) -> String {
    let (fill, lines) = match side {
        Side::White => ("#fffdf7", INK),
        Side::Black => ("#37312d", "#eee6d8"),
    };
    let drawing = match figure(game, kind) {
        Some(figure) => {
            let body: String = figure.body.iter().map(|path| format!(r#"<path d="{path}"/>"#)).collect();
            format!(r#"{body}<path d="{}" fill="none" stroke="{lines}" stroke-width="2.5"/>"#, figure.detail)
        }
        None => token(game, kind, side, lines),
    };
    format!(
        r#"<g fill="{fill}" stroke="{INK}" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{drawing}</g>"#
    )
}

/// The orthodox shape that a piece's glyph asks for, unless an earlier piece has taken it.
fn figure(game: &Definition, kind: PieceId) -> Option<&'static Figure> {
    let asks_for = |kind: PieceId, figure: &Figure| {
        game.piece(kind).glyph.as_ref().is_some_and(|glyph| glyph.starts_with(figure.glyphs))
    };
    FIGURES.iter().find(|figure| game.piece_ids().find(|&other| asks_for(other, figure)) == Some(kind))
}

/// A disc with the piece's symbol: in red if that marks a promotion, and ringed in gold if it is royal.
fn token(game: &Definition, kind: PieceId, side: Side, lines: &str) -> String {
    let piece = game.piece(kind);
    let colour = match side {
        _ if !piece.symbol.starts_with('+') => lines,
        Side::White => "#b3261e",
        Side::Black => "#ff9c8a",
    };
    let ring = if piece.royal.is_some() {
        r##"stroke="#d19a1f" stroke-width="4.5""##.to_string()
    } else {
        format!(r#"stroke="{colour}" stroke-width="1.2" opacity=".55""#)
    };
    let advance = WIDTH + 7.0;
    let width = advance * piece.symbol.chars().count() as f64 - 7.0;
    let scale = (1.25_f64).min(56.0 / width.hypot(HEIGHT) * 0.95);
    let letters: String = (0..)
        .zip(piece.symbol.chars())
        .map(|(index, letter)| {
            format!(r#"<path transform="translate({})" d="{}"/>"#, f64::from(index) * advance, strokes(letter))
        })
        .collect();
    format!(
        r#"<circle cx="50" cy="50" r="41"/><circle cx="50" cy="50" r="34.5" fill="none" {ring}/><g transform="translate(50 50) scale({scale:.2}) translate({} {})" fill="none" stroke="{colour}" stroke-width="5">{letters}</g>"#,
        -width / 2.0,
        -HEIGHT / 2.0,
    )
}
