//! Numbers the placements of some pieces, so that all images of a placement under symmetry share one index.

use smallvec::SmallVec;

use super::MAX_PIECES;
use super::symmetry::Symmetry;
use crate::board::{Bits, Geometry, Square};
use crate::interp::{Mark, Piece, State, Status};

/// One piece of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot {
    pub piece: Piece,
    /// The one square that it stands on throughout the table.
    pub pin: Option<Square>,
}

/// In order, so that equal pieces are neighbours.
pub(super) type Slots = SmallVec<[Slot; MAX_PIECES]>;
/// The square of each slot, and a1 for those past the last.
pub(super) type Placement = [Square; MAX_PIECES];
/// Pieces and where they stand, in any order.
pub(super) type Pieces = SmallVec<[(Piece, Square); MAX_PIECES + 2]>;

/// Sorts at most [`MAX_PIECES`] into slots. A piece that is unmoved, or that the state points to, is pinned:
/// a table for each such square is far smaller than one for every combination.
pub(super) fn arrange(pieces: &Pieces, state: &State) -> (Slots, Placement) {
    let is_marked = |square| state.marks.iter().any(|mark| marked_square(mark) == Some(square));
    let pin = |piece: Piece, square| (piece.is(Status::FRESH) || is_marked(square)).then_some(square);
    let mut placed: SmallVec<[_; MAX_PIECES]> =
        pieces.iter().map(|&(piece, square)| (Slot { piece, pin: pin(piece, square) }, square)).collect();
    placed.sort_unstable();
    let placement = std::array::from_fn(|slot| placed.get(slot).map_or(Square(0), |&(_, square)| square));
    (placed.iter().map(|&(slot, _)| slot).collect(), placement)
}

pub(super) fn marked_square(mark: &Mark) -> Option<Square> {
    match *mark {
        Mark::Passage { victim: square, .. } | Mark::Memory(_, square) => Some(square),
        Mark::Again(square) => square,
    }
}

pub(super) struct Layout {
    /// For each symmetry, the image of each cell.
    images: Vec<Box<[Square]>>,
    /// For each cell of the first slot, the symmetries that could give the least image of a placement.
    worth_trying: Vec<SmallVec<[u8; 8]>>,
    digits: Vec<Digit>,
    /// Bit `n` is set if slot `n` is the same as the one before it.
    twins: u8,
}

/// One slot's share of an index.
struct Digit {
    squares: Vec<Square>,
    /// For each cell, its place among `squares`.
    values: Vec<u16>,
}

impl Layout {
    pub fn new(geometry: &Geometry, slots: &[Slot], symmetries: &[Symmetry]) -> Layout {
        let cells = || (0..geometry.cell_count() as u16).map(Square);
        let images: Vec<Box<[Square]>> =
            symmetries.iter().map(|symmetry| cells().map(|cell| symmetry.square(geometry, cell)).collect()).collect();
        let least = |cell: Square| images.iter().map(|image| image[cell.index()]).min();
        let twins = (1..slots.len()).filter(|&slot| slots[slot] == slots[slot - 1]).map(|slot| 1 << slot).sum();
        let worth_trying = cells().map(|cell| {
            let may_be_least = |&n: &u8| twins & 2 != 0 || Some(images[usize::from(n)][cell.index()]) == least(cell);
            (0..images.len() as u8).filter(may_be_least).collect()
        });
        let digits = slots.iter().enumerate().map(|(number, slot)| {
            let is_open = |&at: &Square| slot.pin.map_or(number > 0 || least(at) == Some(at), |pin| pin == at);
            let squares: Vec<_> = geometry.squares().squares().filter(is_open).collect();
            let values = cells().map(|cell| squares.binary_search(&cell).unwrap_or(0) as u16).collect();
            Digit { squares, values }
        });
        Layout { worth_trying: worth_trying.collect(), digits: digits.collect(), images, twins }
    }

    /// How many indices there are. Some stand for no placement, or for one that is not the least of its images.
    pub fn size(&self) -> u64 {
        self.digits.iter().map(|digit| digit.squares.len() as u64).product()
    }

    /// Each symmetry as the image of each cell.
    pub fn symmetries(&self) -> &[Box<[Square]>] {
        &self.images
    }

    #[inline]
    pub fn index(&self, placement: &Placement) -> usize {
        self.index_of_least(&self.least(placement))
    }

    #[inline]
    pub fn index_of_least(&self, placement: &Placement) -> usize {
        let digits = self.digits.iter().zip(placement);
        digits.fold(0, |index, (digit, square)| index * digit.squares.len() + usize::from(digit.values[square.index()]))
    }

    #[inline]
    pub fn placement(&self, index: usize) -> Placement {
        let (mut placement, mut rest) = ([Square(0); MAX_PIECES], index as u32);
        for (digit, square) in self.digits.iter().zip(&mut placement).rev() {
            let base = digit.squares.len() as u32;
            *square = digit.squares[(rest % base) as usize];
            rest /= base;
        }
        placement
    }

    /// The image that stands for them all.
    #[inline]
    pub fn least(&self, placement: &Placement) -> Placement {
        let image = |&n: &u8| self.image(&self.images[usize::from(n)], placement);
        match &self.worth_trying[placement[0].index()][..] {
            [only] => image(only),
            several => several.iter().map(image).min().unwrap_or(*placement),
        }
    }

    /// The least image, and a symmetry that gives it.
    pub fn way_to_least(&self, placement: &Placement) -> (&[Square], Placement) {
        let ways = self.images.iter().map(|image| (&**image, self.image(image, placement)));
        ways.min_by_key(|&(_, moved)| moved).expect("the identity is always there")
    }

    /// How many different placements are images of this least one, itself included.
    pub fn image_count(&self, placement: &Placement) -> u64 {
        let fixing = self.images.iter().filter(|image| self.image(image, placement) == *placement);
        (self.images.len() / fixing.count()) as u64
    }

    /// Equal pieces are put in order of square.
    #[inline]
    fn image(&self, image: &[Square], placement: &Placement) -> Placement {
        let mut moved = *placement;
        for square in &mut moved[..self.digits.len()] {
            *square = image[square.index()];
        }
        if self.twins != 0 {
            for mut slot in 1..self.digits.len() {
                while self.twins & 1 << slot != 0 && moved[slot] < moved[slot - 1] {
                    moved.swap(slot, slot - 1);
                    slot -= 1;
                }
            }
        }
        moved
    }
}
