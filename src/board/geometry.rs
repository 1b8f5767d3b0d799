//! The shape of a board, and arithmetic on its squares.

use std::ops::{Add, Mul, Neg};

use super::{Bits, Side, SquareSet};

/// The most files, and the most ranks, that a board may have.
pub(crate) const MAX_SIDE: u8 = 26;

/// A cell of one board, counted along the ranks from a1. Only its [`Geometry`] knows its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square(pub u16);

impl Square {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A displacement. In the IR it is seen from the mover's seat; on a board, from White's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Vector {
    pub right: i16,
    pub forward: i16,
}

impl Vector {
    pub const fn new(right: i16, forward: i16) -> Self {
        Vector { right, forward }
    }

    /// Turns a vector from `side`'s seat into one on the board, or back.
    #[inline]
    pub fn for_side(self, side: Side) -> Self {
        match side {
            Side::White => self,
            Side::Black => -self,
        }
    }

    /// The points that a leap along a rank, file or diagonal passes straight over.
    pub fn straight_over(self) -> impl Iterator<Item = Vector> {
        let (wide, high) = (self.right.abs(), self.forward.abs());
        let straight = wide == 0 || high == 0 || wide == high;
        let unit = Vector::new(self.right.signum(), self.forward.signum());
        (1..if straight { wide.max(high) } else { 0 }).map(move |n| unit * n)
    }
}

// Saturating, so that any sum a file can write is merely off the board.
impl Add for Vector {
    type Output = Vector;

    fn add(self, other: Vector) -> Vector {
        Vector::new(self.right.saturating_add(other.right), self.forward.saturating_add(other.forward))
    }
}

impl Mul<i16> for Vector {
    type Output = Vector;

    fn mul(self, times: i16) -> Vector {
        Vector::new(self.right.saturating_mul(times), self.forward.saturating_mul(times))
    }
}

impl Neg for Vector {
    type Output = Vector;

    fn neg(self) -> Vector {
        self * -1
    }
}

/// Which edges are joined. Each variant includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Wrap {
    #[default]
    None,
    Files,
    FilesAndRanks,
}

/// A rectangle of cells, some of which may be missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    files: u8,
    ranks: u8,
    wrap: Wrap,
    squares: SquareSet,
    /// Each cell's file and rank, to spare a division on every shift.
    coordinates: Vec<(u8, u8)>,
}

impl Geometry {
    /// A full rectangle. Both sides must be in `1..=MAX_SIDE`.
    pub fn new(files: u8, ranks: u8) -> Self {
        assert!((1..=MAX_SIDE).contains(&files) && (1..=MAX_SIDE).contains(&ranks));
        let coordinates: Vec<_> = (0..ranks).flat_map(|rank| (0..files).map(move |file| (file, rank))).collect();
        let squares = SquareSet::of((0..u16::from(files) * u16::from(ranks)).map(Square));
        Geometry { files, ranks, wrap: Wrap::None, squares, coordinates }
    }

    pub fn without(mut self, missing: SquareSet) -> Self {
        self.squares &= !missing;
        self
    }

    pub fn wrapped(self, wrap: Wrap) -> Self {
        Geometry { wrap, ..self }
    }

    pub fn files(&self) -> u8 {
        self.files
    }

    pub fn ranks(&self) -> u8 {
        self.ranks
    }

    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The size of the rectangle, missing squares included.
    pub fn cell_count(&self) -> usize {
        self.coordinates.len()
    }

    /// The squares that exist.
    #[inline]
    pub fn squares(&self) -> &SquareSet {
        &self.squares
    }

    /// The cell at a zero-based file and rank inside the rectangle. It may be a missing square.
    #[inline]
    pub fn cell(&self, file: u8, rank: u8) -> Square {
        Square(u16::from(rank) * u16::from(self.files) + u16::from(file))
    }

    /// The square at a zero-based file and rank, if there is one.
    #[inline]
    pub fn square(&self, file: u8, rank: u8) -> Option<Square> {
        (file < self.files && rank < self.ranks).then(|| self.cell(file, rank)).filter(|&cell| self.squares.has(cell))
    }

    #[inline]
    pub fn file(&self, square: Square) -> u8 {
        self.coordinates[square.index()].0
    }

    #[inline]
    pub fn rank(&self, square: Square) -> u8 {
        self.coordinates[square.index()].1
    }

    /// Whether the square has the other colour than a1.
    pub fn is_light(&self, square: Square) -> bool {
        (self.file(square) + self.rank(square)) % 2 == 1
    }

    /// The cell that `side` means when it says `square`.
    pub fn for_side(&self, square: Square, side: Side) -> Square {
        match side {
            Side::White => square,
            Side::Black => self.cell(self.file(square), self.ranks - 1 - self.rank(square)),
        }
    }

    /// The vector from one square to another, never across a joined edge.
    pub fn between(&self, from: Square, to: Square) -> Vector {
        Vector::new(
            i16::from(self.file(to)) - i16::from(self.file(from)),
            i16::from(self.rank(to)) - i16::from(self.rank(from)),
        )
    }

    /// The square that lies `by` from `square`, if there is one.
    #[inline]
    pub fn shift(&self, square: Square, by: Vector) -> Option<Square> {
        self.shift_wrapping(square, by, Wrap::None)
    }

    /// As [`shift`](Self::shift), with at least the edges of `wrap` joined.
    #[inline(always)]
    pub fn shift_wrapping(&self, square: Square, by: Vector, wrap: Wrap) -> Option<Square> {
        let (file, rank) = self.coordinates[square.index()];
        let mut file = i32::from(file) + i32::from(by.right);
        let mut rank = i32::from(rank) + i32::from(by.forward);
        let wrap = wrap.max(self.wrap);
        if wrap != Wrap::None {
            (file, rank) = self.round_the_edges(file, rank, wrap);
        }
        self.square(u8::try_from(file).ok()?, u8::try_from(rank).ok()?)
    }

    #[inline(never)]
    fn round_the_edges(&self, file: i32, rank: i32, wrap: Wrap) -> (i32, i32) {
        let rank = if wrap == Wrap::FilesAndRanks { rank.rem_euclid(i32::from(self.ranks)) } else { rank };
        (file.rem_euclid(i32::from(self.files)), rank)
    }

    /// The squares for which `keep` holds.
    pub fn select<B: Bits>(&self, keep: impl Fn(Square) -> bool) -> B {
        B::of(self.squares.squares().filter(|&square| keep(square)))
    }

    /// A name such as `e4` or `a10`.
    pub fn name(&self, square: Square) -> String {
        format!("{}{}", char::from(b'a' + self.file(square)), self.rank(square) + 1)
    }

    /// The square with this name, if the board has it.
    pub fn named(&self, name: &str) -> Option<Square> {
        let (&letter, digits) = name.as_bytes().split_first()?;
        if !letter.is_ascii_lowercase() || !matches!(digits.first(), Some(b'1'..=b'9')) {
            return None;
        }
        self.square(letter - b'a', name[1..].parse::<u8>().ok()? - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_a_round_trip() {
        let board = Geometry::new(26, 26);
        for square in board.squares().squares() {
            assert_eq!(board.named(&board.name(square)), Some(square));
        }
        for bad in ["", "a", "a0", "a01", "a27", "a+1", "A1", "é1", "a999"] {
            assert_eq!(board.named(bad), None, "{bad}");
        }
    }

    #[test]
    fn shifts_stop_at_edges_and_holes_unless_wrapped() {
        let board = Geometry::new(4, 4).without(SquareSet::single(Square(5)));
        assert_eq!(board.shift(Square(0), Vector::new(1, 1)), None);
        assert_eq!(board.shift(Square(0), Vector::new(2, 2)), Some(Square(10)));
        assert_eq!(board.shift(Square(0), Vector::new(-1, 0)), None);
        assert_eq!(board.wrapped(Wrap::Files).shift(Square(0), Vector::new(-1, 0)), Some(Square(3)));
    }
}
