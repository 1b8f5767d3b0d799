//! The board as text, for terminals and messages.

use unicode_width::UnicodeWidthStr;

use crate::board::{Bits, Side, Square, SquareSet};
use crate::diagnostic::printable;
use crate::interp::{Move, Piece, Position};
use crate::ir::{Definition, PieceId};

/// The widest picture that may have room on both sides of each piece.
const ROOMY_WIDTH: usize = 76;

// Backgrounds from the 256-colour palette, for dark and light squares. All are mid-tones, so that
// white and black pieces stand out on them whatever the terminal's own colours are.
const PLAIN: [u8; 2] = [95, 137];
const LAST_MOVE: [u8; 2] = [64, 100];
const MARKED: [u8; 2] = [31, 67];
const WHITE_INK: u8 = 231;
const BLACK_INK: u8 = 16;

/// How to draw a board. The default is plain letters with White at the bottom.
#[derive(Clone, Copy, Default)]
pub(crate) struct View<'a> {
    pub colour: bool,
    /// Only with colour, which is all that tells the sides' glyphs apart.
    pub glyphs: bool,
    pub flipped: bool,
    /// The squares that it changed are tinted, or in plain text put in `[ ]`.
    pub last_move: Option<&'a Move>,
    /// These are tinted, or in plain text put in `( )`.
    pub marked: SquareSet,
}

/// The board with its coordinates, and the hands if the game has them. It ends with a line end.
pub(crate) fn board(game: &Definition, position: &Position, view: View<'_>) -> String {
    let mut picture = Picture { game, position, view, width: 0 };
    picture.width = game.piece_ids().map(|kind| picture.face(kind, Side::White).width()).max().unwrap_or(1);
    let bottom = if view.flipped { Side::Black } else { Side::White };
    let mut lines: Vec<String> = picture.hand(!bottom).into_iter().collect();
    lines.extend(ordered(game.geometry.ranks(), !view.flipped).map(|rank| picture.rank(rank)));
    lines.push(picture.file_letters());
    lines.extend(picture.hand(bottom));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn ordered(count: u8, backwards: bool) -> impl Iterator<Item = u8> {
    (0..count).map(move |index| if backwards { count - 1 - index } else { index })
}

struct Picture<'a> {
    game: &'a Definition,
    position: &'a Position,
    view: View<'a>,
    /// Of the widest piece.
    width: usize,
}

impl Picture<'_> {
    fn face(&self, kind: PieceId, side: Side) -> String {
        let piece = self.game.piece(kind);
        let is_fit = |glyph: &&String| {
            self.view.colour && self.view.glyphs && printable(glyph) == **glyph && (1..=2).contains(&glyph.width())
        };
        match piece.glyph.as_ref().filter(is_fit) {
            Some(glyph) => glyph.clone(),
            None if side == Side::White => piece.symbol.clone(),
            None => piece.symbol.to_ascii_lowercase(),
        }
    }

    fn padded(&self, text: &str) -> String {
        " ".repeat(self.width.saturating_sub(text.width())) + text
    }

    fn content(&self, square: Square, empty: &str) -> String {
        match self.position.at(square) {
            Some(piece) => self.padded(&self.face(piece.kind(), piece.side())),
            None => self.padded(if self.game.geometry.squares().has(square) { empty } else { "" }),
        }
    }

    fn was_changed(&self, square: Square) -> bool {
        let changes = |played: &Move| played.to == square || played.edits.iter().any(|edit| edit.square == square);
        self.view.last_move.is_some_and(changes)
    }

    /// What stands before each piece on a coloured board.
    fn margin(&self) -> &'static str {
        let is_roomy = (self.width + 2) * usize::from(self.game.geometry.files()) <= ROOMY_WIDTH;
        if is_roomy { " " } else { "" }
    }

    fn rank(&self, rank: u8) -> String {
        let geometry = &self.game.geometry;
        let squares = ordered(geometry.files(), self.view.flipped).map(|file| geometry.cell(file, rank));
        let cells =
            if self.view.colour { squares.map(|square| self.tinted(square)).collect() } else { self.plain(squares) };
        format!("{:>2} {cells}", rank + 1)
    }

    fn tinted(&self, square: Square) -> String {
        let is_marked = self.view.marked.has(square);
        let cell = format!("{}{} ", self.margin(), self.content(square, if is_marked { "*" } else { "" }));
        if !self.game.geometry.squares().has(square) {
            return cell;
        }
        let tints = match () {
            _ if is_marked => MARKED,
            _ if self.was_changed(square) => LAST_MOVE,
            _ => PLAIN,
        };
        let tint = tints[usize::from(self.game.geometry.is_light(square))];
        let ink = if self.position.at(square).map(Piece::side) == Some(Side::Black) { BLACK_INK } else { WHITE_INK };
        format!("\u{1b}[1;38;5;{ink};48;5;{tint}m{cell}\u{1b}[0m")
    }

    /// Brackets go in the gaps between squares, so that they never shift a column.
    fn plain(&self, squares: impl Iterator<Item = Square>) -> String {
        let (mut line, mut closing) = (String::new(), None);
        for square in squares {
            let brackets = match () {
                _ if self.view.marked.has(square) => Some(('(', ')')),
                _ if self.was_changed(square) => Some(('[', ']')),
                _ => None,
            };
            line.push(match (closing, brackets) {
                (Some(_), Some(_)) => '|',
                (Some(bracket), None) | (None, Some((bracket, _))) => bracket,
                (None, None) => ' ',
            });
            line += &self.content(square, ".");
            closing = brackets.map(|(_, closing)| closing);
        }
        line.extend(closing);
        line
    }

    fn file_letters(&self) -> String {
        let (before, after) = if self.view.colour { (self.margin(), " ") } else { (" ", "") };
        let letters = ordered(self.game.geometry.files(), self.view.flipped)
            .map(|file| format!("{before}{}{after}", self.padded(&char::from(b'a' + file).to_string())));
        format!("   {}", letters.collect::<String>())
    }

    fn hand(&self, side: Side) -> Option<String> {
        let held = self.game.piece_ids().filter_map(|kind| match self.position.held(side, kind) {
            0 => None,
            1 => Some(self.game.piece(kind).symbol.clone()),
            count => Some(format!("{count} {}", self.game.piece(kind).symbol)),
        });
        let held: Vec<String> = held.collect();
        let held = if held.is_empty() { "nothing".to_owned() } else { held.join(", ") };
        self.game.facts.has_hands.then(|| format!("{side} holds {held}"))
    }
}
