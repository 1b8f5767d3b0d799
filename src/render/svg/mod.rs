//! Positions and diagrams as SVG, on a board of any shape. A piece is 100 units wide.

pub(crate) mod ground;
mod letters;
mod marks;
mod pieces;
mod shelves;
mod signs;

use std::collections::{BTreeMap, BTreeSet};

use super::diagram::{Diagram, Sign};
use super::markup::escaped;
use crate::board::{CELL, Drawing, Point, Side, Square};
use crate::english::name;
use crate::interp::{Piece, Position};
use crate::ir::{Definition, PieceId};
use ground::{FRAME, ground, short};
pub(crate) use marks::Marks;
pub(crate) use pieces::{PieceSet, ownerless};

/// From the frame to the first piece in hand, and the height of a row of them.
const HAND_MARGIN: f64 = 44.0;
const HAND_ROW: f64 = 110.0;

/// A position as a complete SVG file.
pub(crate) fn position(game: &Definition, position: &Position) -> String {
    let mut painter = Painter::new(game);
    let (width, height, body) = painter.board(&Diagram::of(position, &game.about.name));
    let size = format!(r#"width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}""#, width / 2.0, height / 2.0);
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} role=\"img\">\n{body}{}</svg>\n", painter.definitions())
}

/// Draws any number of pictures that share one definition of each piece.
pub(super) struct Painter<'a> {
    game: &'a Definition,
    used: BTreeSet<(PieceId, Side)>,
}

impl<'a> Painter<'a> {
    pub fn new(game: &'a Definition) -> Self {
        Painter { game, used: BTreeSet::new() }
    }

    /// An `svg` element for a page.
    pub fn diagram(&mut self, diagram: &Diagram) -> String {
        let (width, height, body) = self.board(diagram);
        format!(r#"<svg viewBox="0 0 {width} {height}" role="img">{body}</svg>"#)
    }

    pub fn piece_icon(&mut self, kind: PieceId, side: Side) -> String {
        icon(&self.piece(kind, side, (0.0, 0.0)))
    }

    pub fn sign_icon(sign: Sign) -> String {
        icon(signs::picture(sign))
    }

    /// The pieces drawn so far, to be included once.
    pub fn definitions(&self) -> String {
        let set = PieceSet::of(self.game);
        let define = |&(kind, side): &(PieceId, Side)| {
            format!("<g id=\"{}\">{}</g>\n", identifier(kind, side), set.draw(Piece::new(side, kind), Side::White))
        };
        format!("<defs>\n{}</defs>\n", self.used.iter().map(define).collect::<String>())
    }

    /// The width, height and elements of a board with its pieces, signs and reserves.
    fn board(&mut self, diagram: &Diagram) -> (f64, f64, String) {
        let geometry = &self.game.geometry;
        let drawing = Drawing::of(geometry, diagram.shown(geometry), Side::White);
        let abreast = (((drawing.width - 2.0 * HAND_MARGIN) / CELL) as usize).max(1);
        let shelves = Side::BOTH.map(|side| shelves::of(self.game, &diagram.position, side, abreast));
        let hand_height = HAND_ROW * shelves.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let (width, height) = (drawing.width, drawing.height + 2.0 * hand_height);

        let mut body = format!("<title>{}</title>\n", escaped(&diagram.caption));
        let board = self.contents(diagram, &drawing);
        if hand_height == 0.0 {
            return (width, height, body + &board);
        }
        body += &format!("<rect width=\"{width}\" height=\"{height}\" rx=\"18\" fill=\"{FRAME}\"/>\n");
        body += &format!("<g transform=\"translate(0 {hand_height})\">{board}</g>\n");
        for (side, top) in [(Side::White, height - hand_height - 6.0), (Side::Black, 16.0)] {
            for (row, shelf) in shelves[side as usize].iter().enumerate() {
                for (column, item) in shelf.iter().enumerate() {
                    let corner = (HAND_MARGIN + column as f64 * CELL, top + row as f64 * HAND_ROW);
                    body += &item.drawn(corner, |kind, colour| self.piece(kind, colour, corner));
                }
            }
        }
        (width, height, body)
    }

    fn contents(&mut self, diagram: &Diagram, drawing: &Drawing) -> String {
        let centre = |square: Square| drawing.tile(square).map(|tile| tile.centre);
        let corner = |square| centre(square).map(|(x, y)| (short(x - CELL / 2.0), short(y - CELL / 2.0)));
        let mut body = ground(self.game, drawing);
        let marks = Marks::of(self.game, &diagram.position);
        let holes = marks.holes.iter().filter_map(|&square| drawing.tile(square));
        body.extend(holes.map(|tile| format!("<path fill=\"{FRAME}\" d=\"{}\"/>\n", ground::outline(tile))));
        for &(square, token) in &marks.tokens {
            body.extend(corner(square).map(|corner| placed(corner, &ownerless(self.game.paintwork.tokens[token].1))));
        }
        let ends = diagram.arrow.filter(|(from, to)| from != to).and_then(|(from, to)| centre(from).zip(centre(to)));
        body.extend(ends.map(|(from, to)| arrow(from, to)));
        for (square, piece) in diagram.position.pieces() {
            body.extend(corner(square).map(|corner| self.piece(piece.kind(), piece.side(), corner)));
        }
        let mut numbers: BTreeMap<Square, Vec<String>> = BTreeMap::new();
        for &(square, _, value) in &marks.numbers {
            numbers.entry(square).or_default().push(value.to_string());
        }
        for (square, values) in numbers {
            body.extend(corner(square).map(|corner| placed(corner, &signs::numbers(&values.join(" ")))));
        }
        for (&square, &sign) in &diagram.signs {
            body.extend(corner(square).map(|corner| placed(corner, signs::picture(sign))));
        }
        body
    }

    fn piece(&mut self, kind: PieceId, side: Side, (x, y): Point) -> String {
        self.used.insert((kind, side));
        let title = escaped(&name(self.game, kind));
        format!("<use href=\"#{}\" x=\"{x}\" y=\"{y}\"><title>{side} {title}</title></use>\n", identifier(kind, side))
    }
}

fn placed((x, y): Point, drawing: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">{drawing}</g>\n")
}

fn icon(body: &str) -> String {
    format!(r#"<svg class="icon" viewBox="0 0 100 100" aria-hidden="true">{body}</svg>"#)
}

fn identifier(kind: PieceId, side: Side) -> String {
    format!("{}-{}", if side == Side::White { "white" } else { "black" }, kind.0)
}

fn arrow((x, y): Point, (to_x, to_y): Point) -> String {
    let (across, down) = (to_x - x, to_y - y);
    let (neck, angle) = (across.hypot(down) - 36.0, down.atan2(across).to_degrees());
    format!(
        "<path transform=\"translate({x:.0} {y:.0}) rotate({angle:.1})\" d=\"M0-8H{neck:.0}v-16l44 24-44 24V8H0z\" fill=\"#1d6b4f\"/>\n"
    )
}
